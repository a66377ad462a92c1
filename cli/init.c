#include "command.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

// "models/statue.glb" gives "statue.xml".
static const char *name_after(const char *model, char path[PATH_MAX]) {
    const char *slash = strrchr(model, '/'), *name = slash ? slash + 1 : model;
    const char *dot = strrchr(name, '.');
    (void)snprintf(path, PATH_MAX, "%.*s.xml", dot ? (int)(dot - name) : INT_MAX, name);
    return path;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    char path[PATH_MAX];
    const char *model = options->operands[0];
    const char *output = options->output ? options->output : name_after(model, path);
    struct stat status;
    if (!(options->given & KT_OPTION_FORCE) && stat(output, &status) == 0 &&
        S_ISREG(status.st_mode)) {
        kt_error_set(error, "%s exists: choose another name with -o, or replace it with --force",
                     output);
        return KT_TROUBLE;
    }
    kt_scene *scene = kt_renderer_open(renderer, model, error);
    if (!scene) {
        return KT_TROUBLE;
    }
    const bool done = kt_scene_frame(scene, NULL, error) &&
                      kt_output_is_safe(output, model, scene, error) &&
                      kt_scene_save(scene, output, error);
    if (done) {
        kt_print_warnings(scene);
        (void)fprintf(stderr, "karat: wrote %s\n", output);
    }
    kt_scene_destroy(scene);
    return done ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_init_command = {
    .name = "init",
    .usage = "karat init MODEL",
    .summary = "Write a model's automatic scene, to edit, as NAME.xml in the current folder.",
    .example = "karat init statue.glb -o scenes/statue.xml",
    .operand_count = 1,
    .options = KT_OPTION_OUTPUT | KT_OPTION_FORCE | KT_SCENE_OPTIONS,
    .run = run};
