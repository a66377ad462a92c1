// The mode that looks at a scene, a model or a fragment shader.
#include "viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL_WIDTH = 124, CLICK_SLACK = 4 };

static const char *const tool_names[] = {"Orbit", "Fly", "Inspect", NULL};

static void destroy(void *self) {
    kt_viewer *viewer = self;
    kt_document_close(&viewer->document);
    free(viewer->trace);
    kt_taps_forget(viewer);
    free(viewer->tap_names);
    free(viewer);
}

static void attach(kt_viewer *viewer) {
    if (viewer->document.frag) {
        kt_viewer_attach_frag(viewer);
    } else {
        kt_rig_attach(&viewer->rig, viewer->document.host, viewer->document.scene);
    }
}

static void *create(kt_host *host, const kt_mode_request *request, kt_error *error) {
    kt_viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    if (!kt_document_open(&viewer->document, host, request, error)) {
        destroy(viewer);
        return NULL;
    }
    attach(viewer);
    const kt_point size = host->size;
    viewer->crosshair = (kt_point){size.x / 2, size.y / 2};
    return viewer;
}

static void steer_by_keys(kt_viewer *viewer, const kt_controls *controls) {
    const kt_vec2 move = kt_movement(controls->held | controls->pressed);
    const bool shifted = kt_held(controls, KT_ACTION_CONFIRM);
    const float degrees = 1.5f, share = 0.015f;
    kt_rig *rig = &viewer->rig;
    if (viewer->tool == KT_FLY) {
        kt_rig_turn(rig, shifted ? (kt_vec2){0, move.y * degrees} : (kt_vec2){move.x * degrees, 0},
                    false);
        kt_rig_slide(rig,
                     shifted ? (kt_vec3){move.x * share, 0, 0} : (kt_vec3){0, 0, move.y * share});
    } else if (shifted) {
        kt_rig_zoom(rig, move.y * 2 * share);
        kt_rig_slide(rig, (kt_vec3){move.x * share, 0, 0});
    } else {
        kt_rig_turn(rig, (kt_vec2){-move.x * degrees, -move.y * degrees}, true);
    }
}

// The first button turns the camera once the mouse has moved, and until then it may be a click.
static void steer(kt_viewer *viewer, const kt_controls *controls) {
    const bool down = kt_held(controls, KT_ACTION_CLICK);
    const kt_eye before = viewer->rig.eye;
    if (kt_pressed(controls, KT_ACTION_CLICK)) {
        viewer->dragged = 0;
    } else if (down && viewer->dragged <= CLICK_SLACK) {
        viewer->dragged += abs(controls->motion.x) + abs(controls->motion.y);
    }
    if (viewer->document.frag) {
        kt_viewer_tick_frag(viewer, controls, down && viewer->dragged > CLICK_SLACK);
        return;
    }
    const uint32_t panning = 1u << KT_ACTION_RIGHT_CLICK | 1u << KT_ACTION_MIDDLE_CLICK;
    kt_rig_steer(&viewer->rig, controls, down && viewer->dragged > CLICK_SLACK,
                 controls->held & ~controls->pressed & panning, viewer->tool != KT_FLY);
    if (viewer->tool != KT_INSPECT) {
        steer_by_keys(viewer, controls);
    }
    const bool moved = kt_vec3_length(kt_vec3_sub(before.position, viewer->rig.eye.position)) > 0 ||
                       kt_vec3_length(kt_vec3_sub(before.look_at, viewer->rig.eye.look_at)) > 0 ||
                       before.ortho_height != viewer->rig.eye.ortho_height;
    kt_taps_tick(viewer, moved);
    if (moved) {
        kt_inspector_close(viewer);
    }
}

// A fragment shader has no camera to fly.
static int32_t next_tool(const kt_viewer *viewer) {
    const int32_t next = (viewer->tool + 1) % KT_VIEWER_TOOLS;
    return viewer->document.frag && next == KT_FLY ? KT_INSPECT : next;
}

static bool tick(void *self, const kt_controls *controls, kt_error *error) {
    kt_viewer *viewer = self;
    steer(viewer, controls);
    if (kt_pressed(controls, KT_ACTION_OTHER)) {
        viewer->in_panel = true;
        kt_inspector_close(viewer);
    } else if (kt_pressed(controls, KT_ACTION_CANCEL) && viewer->trace) {
        kt_inspector_close(viewer);
    } else if (kt_pressed(controls, KT_ACTION_CANCEL)) {
        viewer->tool = next_tool(viewer);
    }
    if (kt_released(controls, KT_ACTION_CLICK) && controls->pointing &&
        viewer->dragged <= CLICK_SLACK) {
        viewer->in_panel = false;
        viewer->dragged = CLICK_SLACK + 1;
        return kt_inspect(viewer, controls->pointer, error);
    }
    return viewer->tool != KT_INSPECT || kt_inspector_tick(viewer, controls, error);
}

static bool set_side(kt_scene *scene, const char *name, int32_t pixels, kt_error *error) {
    char text[16];
    snprintf(text, sizeof text, "%d", pixels);
    return kt_entity_set(kt_scene_root(scene), KT_COMPONENT_SCENE, name, text, error);
}

// To a new file, with the camera and the size that are on screen.
static bool save_view(void *self, const char *unused, kt_error *error) {
    kt_viewer *viewer = self;
    kt_document *document = &viewer->document;
    const kt_point size = kt_host_scene_size(document->host);
    char path[KT_PATH_BYTES];
    (void)unused;
    if (document->frag) {
        return KT_FAIL(error, "a fragment shader has no view to save");
    }
    kt_undo_begin(document->undo);
    const bool saved = kt_document_new_path(document, "-view", path, error) &&
                       kt_rig_store(&viewer->rig, error) &&
                       set_side(document->scene, "width", size.x, error) &&
                       set_side(document->scene, "height", size.y, error) &&
                       kt_scene_save(document->scene, path, error);
    kt_undo_cancel(document->undo);
    if (saved) {
        kt_host_notify(document->host, "Saved the view as %s", kt_base_name(path));
    }
    return saved;
}

static bool panel(kt_viewer *viewer, kt_ui *ui, kt_error *error) {
    const kt_rect screen = kt_ui_screen(ui);
    kt_ui_begin(ui, "viewer", kt_base_name(viewer->document.path),
                (kt_rect){screen.width - PANEL_WIDTH - 4, 4, PANEL_WIDTH, screen.height},
                KT_PANEL_FIT | (viewer->in_panel ? KT_PANEL_FOCUSED : 0));
    if (viewer->in_panel) {
        kt_panel_hints(ui);
    }
    const bool has_camera = !viewer->document.frag;
    if (has_camera) {
        kt_ui_choice(ui, NULL, &viewer->tool, tool_names);
    } else {
        kt_viewer_frag_widgets(viewer, ui);
    }
    bool done = !kt_ui_button(ui, "Taps") || kt_taps_open(viewer, error);
    if (has_camera && kt_ui_button(ui, "Reset view")) {
        kt_inspector_close(viewer);
        kt_taps_forget(viewer);
        done = kt_rig_release(&viewer->rig, error);
    }
    if (has_camera && kt_ui_button(ui, "Save view")) {
        done = save_view(viewer, NULL, error);
    }
    viewer->in_panel &= !kt_ui_end(ui);
    return done;
}

static void hints(const kt_viewer *viewer, kt_ui *ui) {
    static const char *const texts[KT_VIEWER_TOOLS][2] = {
        {"Orbit", "Hold to zoom and pan"}, {"Fly", "Hold to tilt and sidestep"}, {"Aim", "Trace"}};
    const bool is_frag = viewer->document.frag;
    if (!is_frag || viewer->tool == KT_INSPECT) {
        kt_ui_hint(ui, KT_ACTION_UP, texts[viewer->tool][0]);
        kt_ui_hint(ui, KT_ACTION_CONFIRM, texts[viewer->tool][1]);
    } else if (viewer->animates) {
        kt_ui_hint(ui, KT_ACTION_CONFIRM, viewer->paused ? "Play" : "Pause");
    }
    kt_ui_hint(ui, KT_ACTION_CANCEL,
               viewer->trace                           ? "Close"
               : is_frag && viewer->tool == KT_INSPECT ? "Watch"
                                                       : tool_names[next_tool(viewer)]);
    kt_ui_hint(ui, KT_ACTION_OTHER, "Panel");
    kt_ui_hint(ui, KT_ACTION_CLICK, "Trace");
}

static bool describe(void *self, kt_ui *ui, kt_error *error) {
    kt_viewer *viewer = self;
    const kt_rect screen = kt_ui_screen(ui);
    const char *problem = viewer->document.problem.message;
    if (viewer->trace || viewer->tool == KT_INSPECT) {
        kt_inspector_crosshair(viewer, ui);
    }
    if (viewer->trace ? !viewer->reading : !viewer->in_panel && !viewer->choosing) {
        hints(viewer, ui);
    }
    bool done = true;
    if (viewer->trace) {
        done = kt_inspector_panel(viewer, ui, error);
    } else if (viewer->choosing) {
        kt_taps_panel(viewer, ui);
    } else {
        done = panel(viewer, ui, error);
    }
    kt_document_show(&viewer->document, ui, (kt_rect){4, 4, screen.width - 166, screen.height / 2},
                     KT_INK_BAD, *problem ? problem : viewer->tap_problem.message);
    return done;
}

static kt_scene *scene_of(void *self) {
    return ((kt_viewer *)self)->document.scene;
}

static const kt_frame *frame_of(void *self, const kt_frame_options *options, kt_error *error) {
    return kt_document_frame(&((kt_viewer *)self)->document, options, error);
}

// An open trace follows the file, so that an edit's effect on one pixel can be watched.
static bool poll_files(void *self, kt_error *error) {
    kt_viewer *viewer = self;
    if (!kt_document_poll(&viewer->document)) {
        return true;
    }
    attach(viewer);
    kt_taps_forget(viewer);
    free(viewer->tap_names);
    viewer->tap_names = NULL;
    viewer->choosing = false;
    return !viewer->trace || kt_inspect(viewer, viewer->crosshair, error);
}

const kt_mode *kt_viewer_mode(void) {
    static const kt_mode mode = {.create = create,
                                 .destroy = destroy,
                                 .tick = tick,
                                 .ui = describe,
                                 .scene = scene_of,
                                 .frame = frame_of,
                                 .paint = kt_taps_paint,
                                 .poll = poll_files,
                                 .save = save_view};
    return &mode;
}
