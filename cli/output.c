#include "command.h"

#include <stdlib.h>

static json_t *with_sentences(json_t *warnings, const char *const *sentences) {
    for (; *sentences; sentences++) {
        warnings = kt_json_append(warnings, kt_json_text(*sentences));
    }
    return warnings;
}

static json_t *scene_warnings(const kt_scene *scene) {
    json_t *warnings = with_sentences(json_array(), kt_scene_missing(scene));
    return with_sentences(with_sentences(warnings, kt_scene_ignored(scene)),
                          kt_scene_bake_notes(scene));
}

json_t *kt_warnings_of(const kt_input *input) {
    const kt_scene *scene = kt_input_scene(input);
    return with_sentences(scene ? scene_warnings(scene) : json_array(), kt_input_notes(input));
}

void kt_print_warning_list(const json_t *warnings) {
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        (void)fprintf(stderr, "karat: warning: %s\n",
                      json_string_value(json_array_get(warnings, i)));
    }
}

void kt_print_warnings(const kt_scene *scene) {
    json_t *warnings = scene_warnings(scene);
    kt_print_warning_list(warnings);
    json_decref(warnings);
}

void kt_print_input_warnings(const kt_input *input) {
    json_t *warnings = kt_warnings_of(input);
    kt_print_warning_list(warnings);
    json_decref(warnings);
}

void kt_progress_show(uint32_t done, uint32_t total) {
    static const char bar[] = "##############################";
    const int width = sizeof bar - 1;
    (void)fprintf(stderr, "[%-*.*s] %u of %u", width, (int)((uint64_t)width * done / total), bar,
                  done, total);
}

void kt_progress_erase(void) {
    (void)fputs("\r\033[K", stderr);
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
