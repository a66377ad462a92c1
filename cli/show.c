#include "show.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const kt_flag kt_show_flag = {
    "--show", "NAME", "draw a variable, a tap, a pass, depth and so on; \"list\" names them all"};
const kt_flag kt_show_pass_flag = {"--pass", "NAME", "the pass to show it in (the main one)"};
const kt_flag kt_range_flag = {"--range", "LOW:HIGH", "the ends of its scale (automatic)"};
const kt_flag kt_no_legend_flag = {"--no-legend", NULL, "leave out its legend"};

static bool is_pfm(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && strcasecmp(dot, ".pfm") == 0;
}

bool kt_needs_no_show(const kt_options *options, kt_error *error) {
    for (const kt_flag *const *flag =
             KT_FLAGS(&kt_show_pass_flag, &kt_range_flag, &kt_no_legend_flag);
         *flag; flag++) {
        if (kt_flag_text(options, *flag)) {
            return KT_FAIL(error, "render: %s needs --show NAME", (*flag)->name);
        }
    }
    return !is_pfm(options->output) ||
           KT_FAIL(error, "%s: raw floats need --show NAME, such as --show depth", options->output);
}

static bool parse_range(const char *text, kt_vec2 *range, kt_error *error) {
    float ends[2] = {0};
    const bool parsed = kt_parse_floats(text, ends, 2);
    *range = (kt_vec2){ends[0], ends[1]};
    return (parsed && isfinite(ends[1] - ends[0]) && ends[0] != ends[1]) ||
           KT_FAIL(error, "render: --range: \"%s\" is not two different numbers, such as 0:1",
                   text);
}

static bool list_names(const kt_options *options, kt_context *context, const kt_frame *frame,
                       kt_error *error) {
    char *names = kt_view_names(context, frame, error);
    bool printed = names != NULL;
    if (names && options->given & KT_OPTION_JSON) {
        json_t *list = json_array();
        for (char *name = names, *end; (end = strchr(name, '\n')) != NULL; name = end + 1) {
            *end = '\0';
            printed &= json_array_append_new(list, kt_json_text(name)) == 0;
        }
        printed = kt_json_print(json_pack("{so}", "names", list), error) && printed;
    } else if (names) {
        (void)fputs(names, stdout);
    }
    free(names);
    return printed;
}

static bool write_view(const kt_options *options, kt_context *context, const kt_view *view,
                       kt_error *error) {
    if (is_pfm(options->output)) {
        return kt_view_write_pfm(view, options->output, error);
    }
    kt_image image;
    if (!(kt_flag_text(options, &kt_no_legend_flag) ? kt_view_picture : kt_view_image)(view, &image,
                                                                                       error)) {
        return false;
    }
    const bool written = kt_image_write_png_on(context, &image, options->output, false, error);
    kt_image_free(&image);
    return written;
}

static bool report(const kt_options *options, const kt_view *view, kt_error *error) {
    return !(options->given & KT_OPTION_JSON) ||
           kt_json_print(
               json_pack(
                   "{so si si si si sf sf sf sf sI sI sI}", "output", kt_json_text(options->output),
                   "width", (int)view->width, "height", (int)view->height, "pass", (int)view->pass,
                   "components", (int)view->components, "least", (double)view->least, "most",
                   (double)view->most, "low", (double)view->low, "high", (double)view->high, "nan",
                   (json_int_t)view->nan_count, "infinite", (json_int_t)view->infinite_count,
                   "no_value", (json_int_t)view->untouched_count),
               error);
}

static bool show_frame(const kt_options *options, kt_context *context, const kt_frame *frame,
                       const kt_scene *scene, kt_error *error) {
    const char *range_text = kt_flag_text(options, &kt_range_flag);
    kt_vec2 range = {0};
    if (range_text && !parse_range(range_text, &range, error)) {
        return false;
    }
    const kt_view_request request = {kt_flag_text(options, &kt_show_flag),
                                     kt_flag_text(options, &kt_show_pass_flag)};
    kt_view *view = kt_view_create(context, frame, scene, &request, error);
    if (!view) {
        return KT_FAIL(error, "%s: %s\n\"--show list\" names all that it can show.",
                       options->operands[0], error->message);
    }
    if (range_text) {
        view->low = range.x;
        view->high = range.y;
    }
    const bool done = write_view(options, context, view, error) && report(options, view, error);
    kt_view_destroy(view);
    return done;
}

bool kt_show(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const bool lists = strcmp(kt_flag_text(options, &kt_show_flag), "list") == 0;
    if (options->gl) {
        return KT_FAIL(error,
                       "render: --show looks inside Karat's own pipeline, so leave out --backend");
    }
    if (!lists && !options->output) {
        return KT_FAIL(error, "render needs -o OUT.png or -o OUT.pfm");
    }
    kt_input *input = kt_input_open(renderer, options->operands[0], error);
    const kt_frame *frame = input ? kt_input_frame(input, NULL, error) : NULL;
    bool done = false;
    if (frame) {
        kt_print_input_warnings(input);
        done =
            lists ? list_names(options, renderer->context, frame, error)
                  : kt_input_allows_output(input, options->output, error) &&
                        show_frame(options, renderer->context, frame, kt_input_scene(input), error);
    }
    kt_input_close(input);
    return done;
}
