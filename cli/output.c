#include "command.h"

#include <stdlib.h>

void kt_print_warnings(const kt_scene *scene) {
    if (!scene) {
        return;
    }
    const char *const *const lists[] = {kt_scene_missing(scene), kt_scene_ignored(scene),
                                        kt_scene_bake_notes(scene)};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const char *const *sentence = lists[i]; *sentence; sentence++) {
            (void)fprintf(stderr, "karat: warning: %s\n", *sentence);
        }
    }
}

void kt_print_input_warnings(const kt_input *input) {
    kt_print_warnings(kt_input_scene(input));
    for (const char *const *note = kt_input_notes(input); *note; note++) {
        (void)fprintf(stderr, "karat: warning: %s\n", *note);
    }
}

bool kt_json_print(json_t *value, kt_error *error) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(value);
    if (!text) {
        return KT_FAIL(error, "out of memory");
    }
    puts(text);
    free(text);
    return true;
}
