// The whole program but for its window: input goes in, and pixels come out.
#ifndef KARAT_GAME_APP_H
#define KARAT_GAME_APP_H

#include "controls.h"
#include "modes.h"

#include <karat/scene.h>

typedef struct kt_app kt_app;

typedef struct kt_app_desc {
    kt_context *context;
    kt_point size;
    const kt_mode *mode;
    kt_mode_request request;
    bool title;              // start at the title menu
    const char *data_folder; // NULL: nothing can be saved there
    const char *config_path; // NULL: default options, which are not kept
    kt_mode_shaders shaders;
    bool temporary;     // whatever is saved goes to a temporary folder, as in a replay
    const char *actual; // a PNG that the inspector checks by the request's file; may be NULL
    bool windowed;      // the inspector works on another thread, and ticks do not wait for it
} kt_app_desc;

kt_app *kt_app_create(const kt_app_desc *desc, kt_error *error);
// Accepts NULL.
void kt_app_destroy(kt_app *app);
void kt_app_tick(kt_app *app, const kt_tick *tick);
// Draws the whole window.
bool kt_app_draw(kt_app *app, const kt_output *output, kt_error *error);

// --- For the loop that runs a window -------------------------------------------------------------

// False when the event must wait for the next tick, so that its order is not lost.
bool kt_app_feed(kt_app *app, const kt_event *event);
// What was fed since the last call.
kt_tick kt_app_gather(kt_app *app);
// Lets the mode look at its files.
void kt_app_poll(kt_app *app);
// How long the last frame took, for the display and the automatic render scale.
void kt_app_report_frame(kt_app *app, double milliseconds);

// The picture differs from the one last drawn.
bool kt_app_needs_draw(const kt_app *app);
// Another tick is needed even without input.
bool kt_app_is_awake(const kt_app *app);
bool kt_app_has_quit(const kt_app *app);
kt_point kt_app_window_size(const kt_app *app);
// The message on screen, or NULL.
const char *kt_app_message(const kt_app *app);
// The present mode's.
kt_scene *kt_app_scene(const kt_app *app);
// The last frame lacks its scene, and a message says why.
bool kt_app_scene_failed(const kt_app *app);

#endif
