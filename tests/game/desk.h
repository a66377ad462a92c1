// The editor or the inspector with no window, and a user's hands on it.
#ifndef KT_TESTS_DESK_H
#define KT_TESTS_DESK_H

#include "support/testing.h"

#include "game/app/state.h"
#include "game/editor/editor.h"
#include "game/inspector/inspector.h"

// The pixel at the middle of the last tick's widget with this label. False when there is none.
bool find_widget(const kt_app *app, const char *label, kt_point *middle);

typedef struct desk {
    kt_context *context;
    kt_app *app;
    kt_point size, pointer;
    kt_editor *editor; // these two are the mode's state
    kt_inspector *inspector;
} desk;

// Makes `context` unless it is there. A NULL path is a new level. `shaders` is a C file or NULL.
void desk_open(desk *at, const kt_mode *mode, const char *path, kt_point size, const char *shaders);
void desk_close(desk *at);

void desk_hold(desk *at, uint32_t actions, int ticks);
void desk_press(desk *at, kt_action action);
// With a mouse button. Between two equal points it is a click.
void desk_drag(desk *at, kt_action button, kt_point from, kt_point to);
kt_point desk_widget(const desk *at, const char *label);
void desk_click(desk *at, const char *label);
// Clicks one in a row of tabs, which goes by the label of its first.
void desk_tab(desk *at, const char *first, int32_t index, int32_t count);
// Types over an open entry, and confirms it.
void desk_offer(desk *at, const char *text);
// The same, but gives up an entry that refuses the text.
void desk_type(desk *at, const char *text);
// Through the editor's list.
void desk_select(desk *at, const char *name);

// Writes flat.c, whose shader "flat" has the red of red.h, and returns its path. The compiler then
// waits until the file "gate" exists. All three are in the scratch folder.
test_path desk_gated_shader(void);

// The caller frees these.
uint8_t *desk_window(desk *at);
uint8_t *desk_scene_pixels(desk *at);
uint8_t *desk_file_pixels(const desk *at, const char *path);
char *desk_file_text(const char *path);

// Frees both.
bool desk_same_pixels(const desk *at, uint8_t *a, uint8_t *b);

#endif
