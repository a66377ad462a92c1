#include "command.h"

#include <unistd.h>

typedef struct stopwatch {
    double started, seconds;
    int shown; // the percentage on the terminal
    bool is_terminal;
} stopwatch;

static void show_progress(void *user, float done) {
    stopwatch *watch = user;
    const double now = kt_now_ms() / 1000;
    const int percent = (int)(done * 100);
    watch->started = done == 0 ? now : watch->started;
    watch->seconds = now - watch->started;
    if (watch->is_terminal && percent != watch->shown) {
        watch->shown = percent;
        (void)fprintf(stderr, "\rbaking %3d%%", percent);
    }
}

static bool report(const kt_options *options, const kt_bake_report *bake, double seconds,
                   kt_error *error) {
    if (options->given & KT_OPTION_JSON) {
        return kt_json_print(json_pack("{sosisisisisIsIsfsfsf}", "output",
                                       kt_json_text(options->output), "lights", (int)bake->lights,
                                       "instances", (int)bake->instances, "charts",
                                       (int)bake->charts, "pages", (int)bake->pages, "texels",
                                       (json_int_t)bake->texels, "bytes", (json_int_t)bake->bytes,
                                       "density", (double)bake->density, "headroom",
                                       (double)bake->headroom, "seconds", seconds),
                             error);
    }
    printf("baked %llu texels at %g per unit in %.3f s\nlights %u, instances %u, charts %u, "
           "pages %u (%.1f MiB), headroom %g\n",
           (unsigned long long)bake->texels, (double)bake->density, seconds, bake->lights,
           bake->instances, bake->charts, bake->pages, (double)bake->bytes / (1 << 20),
           (double)bake->headroom);
    return true;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char *input = options->operands[0], *output = options->output;
    if (!output) {
        kt_error_set(error, "bake needs -o ATLAS.png");
        return KT_TROUBLE;
    }
    kt_scene *scene = kt_renderer_open(renderer, input, error);
    if (!scene) {
        return KT_TROUBLE;
    }
    stopwatch watch = {.shown = -1, .is_terminal = isatty(STDERR_FILENO)};
    kt_bake_report bake;
    kt_image image;
    bool done = kt_scene_bake(scene, show_progress, &watch, &bake, error);
    if (watch.shown >= 0) {
        (void)fputs("\r           \r", stderr);
    }
    done = done && kt_scene_atlas_image(scene, &image, error);
    if (done) {
        kt_print_warnings(scene);
        done = kt_output_is_safe(output, input, scene, error) &&
               kt_image_write_png_on(renderer->context, &image, output, false, error) &&
               report(options, &bake, watch.seconds, error);
        kt_image_free(&image);
    }
    kt_scene_destroy(scene);
    return done ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_bake_command = {
    .name = "bake",
    .usage = "karat bake SCENE -o ATLAS.png",
    .summary = "Bake a scene's lightmaps, and write their atlas for a look.",
    .example = "karat bake level.xml -o atlas.png --set lightmaps.density=16",
    .operand_count = 1,
    .options = KT_OPTION_OUTPUT | KT_OPTION_SET | KT_OPTION_SHADERS | KT_OPTION_ALLOW |
               KT_CPU_OPTIONS | KT_OPTION_JSON,
    .run = run};
