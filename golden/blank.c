// Tells a picture in which nothing shows.
#include "golden.h"

#include <stdlib.h>
#include <string.h>

static bool is_one_color(const kt_image *image) {
    const size_t pixel = image->bits / 2, size = pixel * image->width * image->height;
    return memcmp(image->pixels, (const char *)image->pixels + pixel, size - pixel) == 0;
}

// One flat surface may fill the picture, so it is held against the frame without the scene's draws.
static bool is_background(const kt_frame *frame, kt_context *context, const kt_image *image,
                          bool *same, kt_error *error) {
    const kt_pass *scene = kt_frame_scene_pass(frame);
    kt_pass *passes = calloc(frame->pass_count, sizeof *passes);
    kt_frame bare = *frame;
    kt_image background = {0};
    bool drawn = (passes || KT_FAIL(error, "out of memory")) &&
                 kt_image_create(&background, frame->width, frame->height, error);
    if (drawn) {
        bare.passes = memcpy(passes, frame->passes, frame->pass_count * sizeof *passes);
        passes[scene - frame->passes].draw_count = 0;
        drawn = kt_render(context, &bare, &(kt_output){.pixels = background.pixels}, error);
        *same = drawn && memcmp(background.pixels, image->pixels, 4) == 0;
    }
    kt_image_free(&background);
    free(passes);
    return drawn;
}

bool kt_input_shows(kt_input *input, const kt_renderer *renderer, const kt_image *image,
                    bool *blank, kt_error *error) {
    const kt_scene *scene = kt_input_scene(input);
    *blank = false;
    if (!scene || !is_one_color(image)) {
        return true;
    }
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    if (!frame || !is_background(frame, renderer->context, image, blank, error)) {
        return false;
    }
    const char *path = kt_input_path(input);
    const kt_overrides *given = &renderer->overrides;
    const bool automatic = kt_path_is_model(path) && !given->assignment_count &&
                           !given->arrangement.has_view && given->arrangement.turn == 0;
    return !*blank || !automatic ||
           KT_FAIL(error,
                   "%s: " KT_NOTHING_SHOWS ": all of it is transparent, out of view, or too thin",
                   path);
}
