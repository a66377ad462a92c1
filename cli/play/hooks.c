// Each hook is a call into golden/.
#include "hooks.h"

#include "inspect/inspect.h"
#include <stdlib.h>
#include <string.h>

enum { LEGEND_WIDTH = 320 };

// The window gets the compiler's first error, and the terminal all that it printed.
static void report(const char *messages, kt_error *error) {
    const char *line = strstr(messages, "error: ");
    (void)fputs(messages, stderr);
    while (line && line > messages && line[-1] != '\n') {
        line--;
    }
    if (line) {
        kt_error_set(error, "%.*s", (int)strcspn(line, "\n"), line);
    }
}

static bool load_shaders(void *user, kt_loaded_shaders *shaders, kt_error *error) {
    const kt_play_tools *tools = user;
    char *messages = NULL;
    size_t size;
    FILE *stream = open_memstream(&messages, &size);
    if (!stream) {
        return KT_FAIL(error, "out of memory");
    }
    kt_shader_file *file = kt_shader_file_load(tools->context, tools->shaders, stream, error);
    if (fclose(stream) == 0) {
        report(messages, file ? NULL : error);
    }
    free(messages);
    if (file) {
        *shaders =
            (kt_loaded_shaders){kt_shader_file_list(file), kt_shader_file_inputs(file), file};
    }
    return file;
}

static void unload_shaders(void *user, void *handle) {
    (void)user;
    kt_shader_file_close(handle);
}

static bool trace_color(kt_tracer *tracer, int32_t x, int32_t y, uint8_t color[4],
                        kt_error *error) {
    kt_history **chain = kt_trace_chain(tracer, x, y, error);
    const bool traced = chain;
    for (size_t i = 0; chain && chain[i]; i++) {
        memcpy(color, chain[i]->bytes, sizeof chain[i]->bytes);
    }
    kt_chain_free(chain);
    return traced;
}

static char *trace_pixel(void *user, const kt_scene *scene, const kt_frame *frame, int32_t x,
                         int32_t y, bool everything, uint8_t color[4], kt_error *error) {
    const kt_play_tools *tools = user;
    kt_tracer *tracer = kt_tracer_create(tools->context, frame, error);
    kt_trace *trace =
        tracer && trace_color(tracer, x, y, color, error)
            ? kt_trace_create(tracer, scene, &(kt_trace_request){.x = x, .y = y}, error)
            : NULL;
    char *text = trace ? kt_trace_text(trace, everything ? KT_SHOW_EVERYTHING : 0, error) : NULL;
    kt_trace_destroy(trace);
    kt_tracer_destroy(tracer);
    return text;
}

static char *list_taps(void *user, const kt_frame *frame, kt_error *error) {
    const kt_play_tools *tools = user;
    return kt_view_names(tools->context, frame, error);
}

static bool draw_tap(void *user, const kt_scene *scene, const kt_frame *frame, const char *tap,
                     kt_image *picture, kt_image *legend, kt_error *error) {
    const kt_play_tools *tools = user;
    kt_view *view =
        kt_view_create(tools->context, frame, scene, &(kt_view_request){.name = tap}, error);
    const bool drawn = view && kt_view_picture(view, picture, error) &&
                       kt_view_legend(view, LEGEND_WIDTH, legend, error);
    kt_view_destroy(view);
    return drawn;
}

kt_hooks kt_play_hooks(kt_play_tools *tools) {
    return (kt_hooks){.user = tools,
                      .load_shaders = tools->shaders ? load_shaders : NULL,
                      .unload_shaders = unload_shaders,
                      .trace = trace_pixel,
                      .list_taps = list_taps,
                      .draw_tap = draw_tap};
}
