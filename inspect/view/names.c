// Finds what a frame offers to views.
#include "gauges.h"

#include <stdlib.h>
#include <string.h>

// Most fragments take the steps of an earlier one, which a hash of their names' addresses tells.
typedef struct gatherer {
    kt_name_set set;
    uint64_t seen[1024];
} gatherer;

typedef struct gathering {
    const kt_frame *frame;
    gatherer *threads;
} gathering;

static void gather(void *user, const kt_fragment *fragment, uint32_t thread) {
    const gathering *self = user;
    const kt_draw *draw = kt_draw_of(self->frame, fragment);
    if (fragment->fate != KT_FATE_KEPT || kt_glsl_program_of(draw->shader)) {
        return;
    }
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    uint64_t hash = ((uintptr_t)draw + fragment->samples[0].fate) * odd;
    for (uint32_t index = 0; index < fragment->step_count; index++) {
        hash = ((hash >> 29 | hash << 35) ^ (uintptr_t)fragment->steps[index].name) * odd;
    }
    gatherer *own = &self->threads[thread];
    if (own->seen[hash >> 54] != hash) {
        own->seen[hash >> 54] = hash;
        kt_name_set_add_fragment(&own->set, draw, fragment);
    }
}

static bool gather_pass(kt_tracer *tracer, uint32_t index, gathering *self, kt_error *error) {
    const kt_pass *pass = &self->frame->passes[index];
    for (uint32_t at = 0; at < pass->draw_count; at++) {
        const kt_draw *draw = &pass->draws[at];
        if (kt_glsl_program_of(draw->shader) &&
            (draw == pass->draws || draw[-1].shader != draw->shader)) {
            kt_gather_variable_names(draw, &self->threads->set);
        }
    }
    bool *in_c = kt_draws_in_c(pass);
    const bool done = (in_c || KT_FAIL(error, "out of memory")) &&
                      (!memchr(in_c, true, pass->draw_count) ||
                       kt_trace_chosen(tracer, index, in_c, NULL, gather, self, error));
    free(in_c);
    return done;
}

static int alphabetically(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool kt_gather_shader_names(kt_tracer *tracer, uint32_t threads, kt_name_set *set,
                            kt_error *error) {
    gathering self = {kt_tracer_frame(tracer), calloc(threads, sizeof(gatherer))};
    if (!self.threads) {
        return KT_FAIL(error, "out of memory");
    }
    bool done = true;
    for (uint32_t pass = 0; done && pass < self.frame->pass_count; pass++) {
        done = self.frame->passes[pass].depth_only || gather_pass(tracer, pass, &self, error);
    }
    const size_t first = set->count;
    for (gatherer *each = self.threads; each < self.threads + threads; each++) {
        for (size_t i = 0; i < each->set.count; i++) {
            kt_name_set_add(set, "", each->set.names[i]);
        }
        set->out_of_memory |= each->set.out_of_memory;
        kt_name_set_free(&each->set);
    }
    free(self.threads);
    if (set->count > first) {
        qsort(set->names + first, set->count - first, sizeof *set->names, alphabetically);
    }
    return done && (!set->out_of_memory || KT_FAIL(error, "out of memory"));
}

void kt_gather_fixed_names(const kt_frame *frame, kt_name_set *set) {
    for (const kt_gauge *gauge = kt_gauges; gauge->name; gauge++) {
        kt_name_set_add(set, "", gauge->name);
    }
    kt_name_set_add(set, "", "target");
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        if (frame->passes[pass].name) {
            kt_name_set_add(set, "", frame->passes[pass].name);
        }
    }
}

static char *joined(const kt_name_set *set, kt_error *error) {
    size_t bytes = 1, used = 0;
    for (size_t i = 0; i < set->count; i++) {
        bytes += strlen(set->names[i]) + 1;
    }
    char *text = calloc(bytes, 1);
    for (size_t i = 0; text && i < set->count; i++) {
        used += (size_t)snprintf(text + used, bytes - used, "%s\n", set->names[i]);
    }
    if (!text) {
        kt_error_set(error, "out of memory");
    }
    return text;
}

char *kt_view_names(kt_context *context, const kt_frame *frame, kt_error *error) {
    KT_STANDARD_MODE;
    kt_tracer *tracer = kt_tracer_create(context, frame, error);
    if (!tracer) {
        return NULL;
    }
    kt_name_set set = {0};
    kt_gather_fixed_names(frame, &set);
    char *text = kt_gather_shader_names(tracer, kt_context_threads(context), &set, error)
                     ? joined(&set, error)
                     : NULL;
    kt_name_set_free(&set);
    kt_tracer_destroy(tracer);
    return text;
}
