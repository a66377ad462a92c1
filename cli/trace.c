#include "tracing.h"

#include <stdlib.h>
#include <string.h>

static const kt_flag dropped = {"--dropped", NULL, "list every primitive that touches the pixel"};
static const kt_flag geometry = {"--geometry", NULL, "show vertices, edges and barycentrics"};
static const kt_flag steps = {"--steps", NULL, "show every step of every pass"};
static const kt_flag texels = {"--texels", NULL, "show each fetch's texels and weights"};
static const kt_flag uniforms = {"--uniforms", NULL, "show the shaders' uniforms and lights"};
static const kt_flag all = {"--all", NULL, "show all of those"};
static const kt_flag pass = {"--pass", "NAME",
                             "trace in this pass, by name or number; NAME:1 for a second colour"};
static const kt_flag follow = {"--follow", NULL, "also trace the texels read from earlier passes"};

static unsigned shown(const kt_options *options) {
    static const kt_flag *const flags[] = {&dropped, &geometry, &steps, &texels, &uniforms};
    unsigned show = kt_flag_text(options, &all) ? KT_SHOW_EVERYTHING : 0;
    for (unsigned bit = 0; bit < sizeof flags / sizeof(kt_flag *); bit++) {
        show |= kt_flag_text(options, flags[bit]) ? 1U << bit : 0;
    }
    return show;
}

// A trace runs four lanes, so with a fault between the lanes it may contradict the picture.
static kt_trace *trace_input(const kt_renderer *renderer, const char *path,
                             const kt_trace_request *request, bool *unsound, kt_error *error) {
    kt_traced_input traced;
    if (!kt_traced_input_open(&traced, renderer, path, error)) {
        return NULL;
    }
    kt_trace *trace = kt_trace_create(traced.tracer, kt_input_scene(traced.input), request, error);
    kt_lane_fault fault;
    if (!trace || !kt_find_lane_fault(traced.input, renderer, &fault, error)) {
        kt_error_set(error, "%s: %s", path, error->message);
        kt_trace_destroy(trace);
        trace = NULL;
    } else if (fault.count > 0) {
        kt_error message;
        kt_lane_fault_describe(&fault, &message);
        (void)fprintf(stderr, "karat: %s: %s\n", path, message.message);
        *unsound = true;
    }
    kt_traced_input_close(&traced);
    return trace;
}

// Saved traces come first, because without X and Y they tell which pixel a scene is traced at.
static bool gather(const kt_options *options, const kt_renderer *renderer, kt_trace *traces[2],
                   bool *unsound, kt_error *error) {
    const bool has_pixel = options->operand_count > 2;
    const int count = options->operand_count % 2 ? 1 : 2; // of inputs
    kt_trace_request request = {-1, -1, kt_flag_text(options, &pass),
                                .follow = kt_flag_text(options, &follow) != NULL};
    if (has_pixel && !kt_parse_pixel("trace", &options->operands[count], &request, error)) {
        return false;
    }
    for (int index = 0; index < count; index++) {
        const char *path = options->operands[index];
        // With no other source for the pixel, loading a .json file tells what is wrong with it.
        const char *extension = strrchr(path, '.');
        const bool is_needed =
            request.x < 0 && index + 1 == count && extension && strcmp(extension, ".json") == 0;
        if (!is_needed && !kt_path_is_trace(path)) {
            continue;
        }
        traces[index] = kt_trace_load(path, error);
        if (!traces[index]) {
            return false;
        }
        const kt_trace_request saved = kt_trace_request_of(traces[index]);
        if (has_pixel && (saved.x != request.x || saved.y != request.y)) {
            return KT_FAIL(error, "%s is a trace of pixel (%d, %d)", path, saved.x, saved.y);
        }
        request = saved;
    }
    if (request.x < 0) {
        return KT_FAIL(error, "trace needs the pixel: karat trace INPUT X Y");
    }
    for (int index = 0; index < count; index++) {
        if (!traces[index] && !(traces[index] = trace_input(renderer, options->operands[index],
                                                            &request, unsound, error))) {
            return false;
        }
    }
    return true;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    kt_trace *traces[2] = {NULL, NULL};
    const bool json = options->given & KT_OPTION_JSON;
    bool parted = false, unsound = false;
    char *text = NULL;
    if (gather(options, renderer, traces, &unsound, error)) {
        text = traces[1] ? kt_trace_difference(traces[0], traces[1], &parted, error)
               : json    ? kt_trace_json(traces[0], error)
                         : kt_trace_text(traces[0], shown(options), error);
    }
    bool printed = text != NULL;
    if (text && json && traces[1]) {
        printed = kt_json_print(
            json_pack("{sb so}", "parted", parted, "explanation", kt_json_text(text)), error);
    } else if (text) {
        printf("%s%s", text, json ? "\n" : "");
    }
    free(text);
    kt_trace_destroy(traces[0]);
    kt_trace_destroy(traces[1]);
    return !printed ? KT_TROUBLE : parted || unsound ? KT_DIFFERENT : KT_MATCH;
}

const kt_command kt_trace_subcommand = {
    .name = "trace",
    .usage = "karat trace INPUT [OTHER] X Y",
    .summary = "Explain a pixel, or find where it parts between two scenes or saved traces.",
    .example = "karat trace scene.xml 320 200 --steps",
    .operand_count = 1,
    .optional_operands = 3,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_JSON,
    .flags = KT_FLAGS(&dropped, &geometry, &steps, &texels, &uniforms, &all, &pass, &follow),
    .run = run};
