// The player's options and bindings, and their text.
#ifndef KT_GAME_SETTINGS_H
#define KT_GAME_SETTINGS_H

#include "game/input/input.h"
#include "scene/scene.h"

#include <stdio.h>

enum { KT_LEAST_RENDER_SCALE = 25, KT_MOST_UI_SCALE = 8 };

// The effects on the options screen. The dungeon applies them; files are shown as they are written.
typedef struct kt_effects {
    bool cel, shadows, ssao, fxaa;
    int32_t msaa; // 1, 2, 4 or 8
} kt_effects;

typedef struct kt_settings {
    kt_effects effects;
    bool automatic_scale, frame_time;
    int32_t render_scale; // in per cent, unless automatic
    int32_t ui_scale;     // 0: automatic
    kt_bindings bindings;
} kt_settings;

kt_settings kt_settings_default(void);
// One line for each setting, after `prefix`.
void kt_settings_print(const kt_settings *settings, const char *prefix, FILE *to);
// Takes one such line. A refused one changes nothing.
bool kt_settings_parse(kt_settings *settings, char *line, kt_error *error);

// A missing file is no fault. Takes every line that it can, and reports the first that it cannot.
bool kt_settings_load(kt_settings *settings, const char *path, kt_error *error);
bool kt_settings_save(const kt_settings *settings, const char *path, kt_error *error);

#endif
