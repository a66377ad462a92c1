#include "show.h"

#include <string.h>
#include <strings.h>

static const kt_flag alpha = {"--alpha", NULL, "write RGBA instead of RGB"};

static bool report(const kt_options *options, const kt_renderer *renderer, const kt_image *image,
                   kt_error *error) {
    return !(options->given & KT_OPTION_JSON) ||
           kt_json_print(json_pack("{sosisiso}", "output", kt_json_text(options->output), "width",
                                   (int)image->width, "height", (int)image->height, "backend",
                                   kt_json_text(renderer->backend.name)),
                         error);
}

static bool names_other_format(const char *path) {
    static const char *const formats[] = {".jpg",  ".jpeg", ".bmp",  ".tga", ".gif",
                                          ".webp", ".tif",  ".tiff", ".exr", ".ppm"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(dot, formats[i]) == 0) {
            return true;
        }
    }
    return false;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char *output = options->output;
    if (output && names_other_format(output)) {
        kt_error_set(error, "%s: render writes PNG only, so name the file .png", output);
        return KT_TROUBLE;
    }
    if (kt_flag_text(options, &kt_show_flag)) {
        return kt_show(options, renderer, error) ? KT_MATCH : KT_TROUBLE;
    }
    if (!kt_needs_no_show(options, error)) {
        return KT_TROUBLE;
    }
    if (!output) {
        kt_error_set(error, "render needs -o OUT.png");
        return KT_TROUBLE;
    }
    kt_input *input = kt_input_open(renderer, options->operands[0], error);
    kt_image image;
    bool done =
        input && kt_input_render(input, &renderer->backend, NULL, &image, error) == KT_RENDERED;
    if (done) {
        image.inputs_hash[0] = '\0'; // which would mark the file as a golden image
        kt_print_input_warnings(input);
        done = kt_input_allows_output(input, output, error) &&
               kt_image_write_png(&image, output, kt_flag_text(options, &alpha), error) &&
               report(options, renderer, &image, error);
        kt_image_free(&image);
    }
    kt_input_close(input);
    return done ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_render_command = {
    .name = "render",
    .usage = "karat render INPUT -o OUT.png",
    .summary = "Render a scene, a frame, or a model with a camera and lights chosen for it.",
    .example = "karat render statue.glb -o statue.png --size 800x600",
    .operand_count = 1,
    .options =
        KT_OPTION_OUTPUT | KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_BACKEND | KT_OPTION_JSON,
    .flags =
        KT_FLAGS(&alpha, &kt_show_flag, &kt_show_pass_flag, &kt_range_flag, &kt_no_legend_flag),
    .run = run};
