#include "settings.h"

#include "lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 1 << 20 };

typedef struct option {
    const char *name;
    size_t offset;
    int32_t least, most; // zeros: a switch
} option;

static const option options[] = {
    {"cel", offsetof(kt_settings, effects.cel), 0, 0},
    {"shadows", offsetof(kt_settings, effects.shadows), 0, 0},
    {"ssao", offsetof(kt_settings, effects.ssao), 0, 0},
    {"fxaa", offsetof(kt_settings, effects.fxaa), 0, 0},
    {"msaa", offsetof(kt_settings, effects.msaa), 1, KT_MAX_SAMPLES},
    {"automatic-scale", offsetof(kt_settings, automatic_scale), 0, 0},
    {"render-scale", offsetof(kt_settings, render_scale), KT_LEAST_RENDER_SCALE, 100},
    {"ui-scale", offsetof(kt_settings, ui_scale), 0, KT_MOST_UI_SCALE},
    {"frame-time", offsetof(kt_settings, frame_time), 0, 0},
};
enum { OPTION_COUNT = sizeof options / sizeof *options };

static const char *const devices[] = {"key", "button"};

kt_settings kt_settings_default(void) {
    return (kt_settings){.effects = {.cel = true, .shadows = true, .msaa = 1},
                         .automatic_scale = true,
                         .render_scale = 100,
                         .bindings = kt_bindings_default()};
}

void kt_settings_print(const kt_settings *settings, const char *prefix, FILE *to) {
    for (const option *each = options; each < options + OPTION_COUNT; each++) {
        const void *value = (const char *)settings + each->offset;
        if (each->most) {
            (void)fprintf(to, "%s%s %d\n", prefix, each->name, *(const int32_t *)value);
        } else {
            (void)fprintf(to, "%s%s %s\n", prefix, each->name, *(const bool *)value ? "on" : "off");
        }
    }
    for (int pad = 0; pad < 2; pad++) {
        for (kt_action action = 0; action < (kt_action)KT_BOUND_ACTIONS; action++) {
            const char *name = kt_bindings_shown(&settings->bindings, action, pad);
            (void)fprintf(to, "%s%s %s%s%s\n", prefix, devices[pad], kt_action_word(action),
                          *name ? " " : "", name);
        }
    }
}

static bool parse_binding(kt_bindings *bindings, bool pad, char *line, kt_error *error) {
    const char *word = kt_take_word(&line);
    char name[KT_TYPED_BYTES];
    if (snprintf(name, sizeof name, "%s%s", pad && *line ? "Pad " : "", line) >= KT_TYPED_BYTES) {
        return KT_FAIL(error, "the name of the %s is too long", devices[pad]);
    }
    for (kt_action action = 0; action < (kt_action)KT_BOUND_ACTIONS; action++) {
        if (strcasecmp(word, kt_action_word(action)) == 0) {
            memcpy(bindings->names[action][pad], name, strlen(name) + 1);
            return true;
        }
    }
    return KT_FAIL(error, "unknown action \"%.40s\"", word);
}

static bool parse_value(const option *which, void *value, char *text, kt_error *error) {
    if (!which->most) {
        const bool on = strcasecmp(text, "on") == 0;
        if (!on && strcasecmp(text, "off") != 0) {
            return KT_FAIL(error, "\"%.40s\" is neither on nor off", text);
        }
        *(bool *)value = on;
        return true;
    }
    int64_t number;
    if (!kt_take_number(&text, which->least, which->most, &number, error)) {
        return false;
    }
    if (which->offset == offsetof(kt_settings, effects.msaa) && number & (number - 1)) {
        return KT_FAIL(error, "it must be 1, 2, 4 or 8");
    }
    *(int32_t *)value = (int32_t)number;
    return true;
}

bool kt_settings_parse(kt_settings *settings, char *line, kt_error *error) {
    const char *word = kt_take_word(&line), *names[OPTION_COUNT];
    for (int pad = 0; pad < 2; pad++) {
        if (strcasecmp(word, devices[pad]) == 0) {
            return parse_binding(&settings->bindings, pad, line, error);
        }
    }
    for (int i = 0; i < OPTION_COUNT; i++) {
        names[i] = options[i].name;
        if (strcasecmp(word, names[i]) == 0) {
            return parse_value(&options[i], (char *)settings + options[i].offset, line, error) ||
                   KT_FAIL(error, "%s: %s", names[i], error->message);
        }
    }
    return KT_FAIL(error, "unknown option \"%.40s\"; did you mean \"%s\"?", word,
                   kt_nearest_name(word, names, OPTION_COUNT));
}

bool kt_settings_load(kt_settings *settings, const char *path, kt_error *error) {
    if (access(path, F_OK) != 0) {
        return true;
    }
    kt_lines lines;
    const bool opened = kt_lines_open(&lines, path, MAX_FILE_BYTES, error);
    bool sound = opened;
    for (char *line; opened && (line = kt_lines_next(&lines));) {
        kt_error cause;
        if (!kt_settings_parse(settings, line, &cause) && sound) {
            sound = KT_FAIL(error, "%s:%u: %s", path, lines.number, cause.message);
        }
    }
    free(lines.bytes.data);
    return sound;
}

static void print_file(const void *settings, FILE *to) {
    kt_settings_print(settings, "", to);
}

bool kt_settings_save(const kt_settings *settings, const char *path, kt_error *error) {
    return kt_make_parents(path, error) && kt_print_file(path, print_file, settings, error);
}
