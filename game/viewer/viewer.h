// The viewer's state, for its files and its tests.
#ifndef KT_GAME_VIEWER_H
#define KT_GAME_VIEWER_H

#include "game/document/document.h"
#include "inspect/inspect.h"

typedef enum kt_viewer_tool { KT_ORBIT, KT_FLY, KT_INSPECT, KT_VIEWER_TOOLS } kt_viewer_tool;

typedef struct kt_viewer {
    kt_document document;
    kt_rig rig;
    int32_t tool; // kt_viewer_tool
    bool in_panel;
    int32_t dragged; // pixels since the button went down

    kt_point crosshair; // in the window
    int32_t held_ticks; // it speeds up
    char *trace;        // of the pixel under it; NULL while closed
    kt_point traced;    // that pixel, in the frame
    uint8_t color[4];
    bool everything; // every primitive, step and texel
    bool reading;    // the keys scroll the trace

    char *tap_names; // surveyed once for each load, since that is slow
    bool choosing;
    char tap[160];       // empty: the picture itself
    int32_t rough_ticks; // until the camera counts as still
    kt_image picture, legend;
    kt_point tap_size; // the scene's, when those were drawn
    kt_error tap_problem;

    // For a fragment shader.
    uint32_t clock; // in ticks
    bool animates, paused;
    kt_vec4 mouse;
} kt_viewer;

// frag.c
// Call it for a new or changed shader.
void kt_viewer_attach_frag(kt_viewer *viewer);
void kt_viewer_tick_frag(kt_viewer *viewer, const kt_controls *controls, bool dragging);
void kt_viewer_frag_widgets(kt_viewer *viewer, kt_ui *ui);

// inspector.c
bool kt_inspect(kt_viewer *viewer, kt_point pixel, kt_error *error);
void kt_inspector_close(kt_viewer *viewer);
// Movement steers the crosshair, and the first button traces.
bool kt_inspector_tick(kt_viewer *viewer, const kt_controls *controls, kt_error *error);
void kt_inspector_crosshair(const kt_viewer *viewer, kt_ui *ui);
bool kt_inspector_panel(kt_viewer *viewer, kt_ui *ui, kt_error *error);

// taps.c
bool kt_taps_open(kt_viewer *viewer, kt_error *error);
// The tap's picture is out of date.
void kt_taps_forget(kt_viewer *viewer);
void kt_taps_tick(kt_viewer *viewer, bool moved);
void kt_taps_panel(kt_viewer *viewer, kt_ui *ui);
bool kt_taps_paint(void *self, const kt_frame *frame, const kt_output *output, kt_error *error);

#endif
