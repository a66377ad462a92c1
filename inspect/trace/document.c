// Makes, saves and loads a trace's document.
#include "base/base.h"
#include "trace.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, MAX_TRACE_BYTES = 1 << 30 };
static const char marker[] = "karat_trace";

typedef struct builder {
    kt_subject subject;
    json_t *passes, *sources;
    kt_error *error;
} builder;

static bool add_history(const builder *self, json_t *list, const kt_history *history) {
    return json_array_append_new(list, kt_json_history(&self->subject, history)) == 0 ||
           KT_FAIL(self->error, "out of memory");
}

// With no texel, whether the list has the pass at all.
static bool lists(const json_t *list, int32_t pass, const kt_traced_texel *texel) {
    bool found = false;
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *own = json_array_get(list, index);
        found |=
            kt_number_at(own, "index") == pass &&
            (!texel || (kt_number_at(own, "x") == texel->x && kt_number_at(own, "y") == texel->y));
    }
    return found;
}

// Beyond the first step it follows only the same texel, since a blur's sources multiply.
static bool follow_texel(const builder *self, int32_t pass, uint32_t target,
                         const kt_traced_texel *texel) {
    while (pass != KT_NO_PASS && texel->level == 0 && !lists(self->sources, pass, texel)) {
        kt_tracer *tracer = self->subject.tracer;
        const int32_t row = kt_tracer_texel_row(tracer, (uint32_t)pass, texel->y);
        kt_history *history =
            kt_trace_target(tracer, (uint32_t)pass, target, texel->x, row, self->error);
        const bool added = history && add_history(self, self->sources, history);
        pass = KT_NO_PASS;
        for (uint32_t index = 0; added && index < history->fragment_count; index++) {
            const kt_fragment *fragment = &history->fragments[index];
            for (uint32_t step = 0; fragment->visible && step < fragment->step_count; step++) {
                const kt_traced_fetch *read = fragment->steps[step].fetch;
                if (read && read->texel_count == 1 && read->texels[0].level == 0 &&
                    read->texels[0].x == texel->x && read->texels[0].y == texel->y) {
                    pass = read->writer;
                    target = read->writer_target;
                }
            }
        }
        kt_history_free(history);
        if (!added) {
            return false;
        }
    }
    return true;
}

static bool follow_fetches(const builder *self, const kt_fragment *fragment) {
    bool followed = true;
    for (uint32_t step = 0; fragment->visible && step < fragment->step_count; step++) {
        const kt_traced_fetch *fetch = fragment->steps[step].fetch;
        if (fetch && !lists(self->passes, fetch->writer, NULL)) {
            for (uint32_t texel = 0; followed && texel < fetch->texel_count; texel++) {
                followed =
                    follow_texel(self, fetch->writer, fetch->writer_target, &fetch->texels[texel]);
            }
        }
    }
    return followed;
}

static bool add_chain(const builder *self, kt_history *const *chain, bool follow) {
    bool added = true;
    for (kt_history *const *at = chain; added && *at; at++) {
        added = add_history(self, self->passes, *at);
    }
    for (kt_history *const *at = chain; follow && *at; at++) {
        for (uint32_t index = 0; added && index < (*at)->fragment_count; index++) {
            added = follow_fetches(self, &(*at)->fragments[index]);
        }
    }
    return added;
}

static kt_history **trace_requested(kt_tracer *tracer, const kt_trace_request *request,
                                    kt_error *error) {
    uint32_t pass, target;
    if (!request->pass) {
        return kt_trace_chain(tracer, request->x, request->y, error);
    }
    if (!kt_find_target(kt_tracer_frame(tracer), request->pass, &pass, &target, error)) {
        return NULL;
    }
    if (request->earlier) {
        return kt_trace_chain_from(tracer, (int32_t)pass, target, request->x, request->y, error);
    }
    kt_history **chain = calloc(2, sizeof(kt_history *));
    if (!chain) {
        kt_error_set(error, "out of memory");
    } else if (!(chain[0] = kt_trace_target(tracer, pass, target, request->x, request->y, error))) {
        free(chain);
        return NULL;
    }
    return chain;
}

// Takes over the root, which is NULL when memory ran out.
static kt_trace *wrap(json_t *root, kt_error *error) {
    kt_trace *trace = root ? malloc(sizeof *trace) : NULL;
    if (!trace) {
        json_decref(root);
        kt_error_set(error, "out of memory");
        return NULL;
    }
    *trace = (kt_trace){root, NULL};
    return trace;
}

kt_trace *kt_trace_with_chain(kt_tracer *tracer, const kt_scene *scene,
                              const kt_trace_request *request, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_frame *frame = kt_tracer_frame(tracer);
    const builder self = {{tracer, frame, scene}, json_array(), json_array(), error};
    kt_trace *trace = NULL;
    kt_history **chain = trace_requested(tracer, request, error);
    if (chain && add_chain(&self, chain, request->follow)) {
        const json_t *last = json_array_get(self.passes, json_array_size(self.passes) - 1);
        trace = wrap(json_pack("{si si si so si si sO sO sO}", marker, VERSION, "x", request->x,
                               "y", request->y, "pass", kt_json_text(request->pass), "width",
                               (int)frame->width, "height", (int)frame->height, "color",
                               json_object_get(last, "bytes"), "passes", self.passes, "sources",
                               self.sources),
                     error);
    }
    json_decref(self.passes);
    json_decref(self.sources);
    if (trace) {
        trace->chain = chain;
    } else {
        kt_chain_free(chain);
    }
    return trace;
}

kt_trace *kt_trace_create(kt_tracer *tracer, const kt_scene *scene, const kt_trace_request *request,
                          kt_error *error) {
    kt_trace *trace = kt_trace_with_chain(tracer, scene, request, error);
    if (trace) {
        kt_chain_free(trace->chain);
        trace->chain = NULL;
    }
    return trace;
}

void kt_trace_destroy(kt_trace *trace) {
    json_decref(trace ? trace->root : NULL);
    kt_chain_free(trace ? trace->chain : NULL);
    free(trace);
}

static int32_t coordinate(const json_t *root, const char *key) {
    const double value = kt_number_at(root, key);
    return value >= 0 && value < KT_MAX_SIZE ? (int32_t)value : -1;
}

kt_trace_request kt_trace_request_of(const kt_trace *trace) {
    KT_STANDARD_MODE;
    const json_t *root = trace->root;
    return (kt_trace_request){coordinate(root, "x"), coordinate(root, "y"),
                              json_string_value(json_object_get(root, "pass")),
                              .follow = kt_count_at(root, "sources") > 0};
}

char *kt_trace_json(const kt_trace *trace, kt_error *error) {
    KT_STANDARD_MODE;
    // Nine digits tell any two floats apart.
    char *text = json_dumps(trace->root, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    if (!text) {
        kt_error_set(error, "out of memory");
    }
    return text;
}

kt_trace *kt_trace_load(const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    json_t *root = kt_json_load(path, MAX_TRACE_BYTES, 0, error);
    if (!root) {
        return NULL;
    }
    const double version = kt_number_at(root, marker);
    if (version == VERSION && kt_count_at(root, "passes") > 0) {
        return wrap(root, error);
    }
    json_decref(root);
    kt_error_set(error, "%s: %s", path,
                 version > VERSION ? "a later release of Karat saved this trace"
                                   : "this is not a trace that \"karat trace --json\" saved");
    return NULL;
}

bool kt_path_is_trace(const char *path) {
    KT_STANDARD_MODE;
    json_t *root =
        kt_path_ends_with(path, ".json") ? kt_json_load(path, MAX_TRACE_BYTES, 0, NULL) : NULL;
    const bool is_trace = json_object_get(root, marker) != NULL;
    json_decref(root);
    return is_trace;
}
