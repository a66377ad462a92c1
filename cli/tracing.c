#include "tracing.h"

bool kt_traced_input_open(kt_traced_input *traced, const kt_renderer *renderer, const char *path,
                          kt_error *error) {
    traced->input = kt_input_open(renderer, path, error);
    const kt_frame *frame = traced->input ? kt_input_frame(traced->input, NULL, error) : NULL;
    traced->tracer = frame ? kt_tracer_create(renderer->context, frame, error) : NULL;
    if (!traced->tracer) {
        kt_input_close(traced->input);
        return false;
    }
    kt_print_input_warnings(traced->input);
    return true;
}

void kt_traced_input_close(const kt_traced_input *traced) {
    kt_tracer_destroy(traced->tracer);
    kt_input_close(traced->input);
}

bool kt_parse_pixel(const char *command, char *const *words, kt_trace_request *request,
                    kt_error *error) {
    uint32_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        if (!kt_parse_number(words[axis], 0, KT_MAX_SIZE - 1, &at[axis], error)) {
            return KT_FAIL(error, "%s: %s: %s", command, axis ? "Y" : "X", error->message);
        }
    }
    request->x = (int32_t)at[0];
    request->y = (int32_t)at[1];
    return true;
}
