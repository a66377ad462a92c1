// The mode that edits a level or any other scene.
#include "editor.h"

#include <stdio.h>
#include <stdlib.h>

static void destroy(void *self) {
    kt_editor *editor = self;
    kt_compiler_end(&editor->compiler);
    kt_overlay_destroy(&editor->overlay);
    kt_document_close(&editor->document);
    free(editor);
}

static void take_scene(kt_editor *editor) {
    editor->is_level = kt_level_has_plan(editor->document.scene);
    editor->tool = editor->is_level || editor->tool < KT_PAINT_FLOOR ? editor->tool : KT_SELECT;
    editor->selected = NULL;
    editor->grip = KT_NO_GRIP;
    editor->gesture = NULL;
    editor->refusal.message[0] = '\0';
    kt_editor_bind(editor);
    kt_rig_attach(&editor->rig, editor->document.host, editor->document.scene);
}

static void *create(kt_host *host, const kt_mode_request *request, kt_error *error) {
    kt_editor *editor = calloc(1, sizeof *editor);
    if (!editor) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    const bool is_frag = request->path && kt_path_is_frag(request->path);
    if (is_frag) {
        kt_error_set(error, "%s: a shader is edited as text, and the inspector follows it",
                     request->path);
    }
    if (is_frag || !kt_document_edit(&editor->document, host, request, host->recovered, error) ||
        !kt_overlay_create(&editor->overlay, host, kt_level_has_plan(editor->document.scene),
                           error)) {
        destroy(editor);
        return NULL;
    }
    editor->gizmo.handle = KT_NO_HANDLE;
    editor->open = KT_COMPONENT_TRANSFORM;
    take_scene(editor);
    kt_cursor_centre(editor);
    return editor;
}

static void markers(const kt_editor *editor, kt_ui *ui) {
    const int32_t scale = kt_ui_scale(ui);
    for (const kt_entity *e = kt_scene_first(editor->document.scene); e; e = kt_entity_next(e)) {
        kt_point pixel;
        if (!kt_marker_of(editor, e, &pixel)) {
            continue;
        }
        const int32_t x = pixel.x / scale, y = pixel.y / scale;
        const kt_ink ink = e == editor->selected ? KT_INK_ACCENT : KT_INK_TEXT;
        kt_ui_fill(ui, (kt_rect){x - 3, y - 3, 7, 7}, KT_INK_SHADE);
        kt_ui_fill(ui, (kt_rect){x - 2, y - 2, 5, 5}, ink);
        if (e == editor->selected || kt_marker_is_at(editor, pixel, editor->pointer)) {
            kt_ui_text(ui, x + 6, y - 4, ink, kt_entity_name(e));
        }
    }
}

static void name_axes(const kt_editor *editor, kt_ui *ui) {
    static const char *const names[] = {"x", "y", "z"};
    const int32_t scale = kt_ui_scale(ui);
    for (int axis = 0; axis < 3 && editor->gizmo.mode != KT_GIZMO_TURN; axis++) {
        const kt_handle handle = kt_gizmo_handle(editor, axis);
        const kt_vec3 beyond =
            kt_vec3_add(handle.tip, kt_vec3_scale(kt_vec3_sub(handle.tip, handle.origin), 0.2f));
        kt_point pixel;
        if (handle.count && kt_rig_project(&editor->rig, beyond, &pixel)) {
            kt_ui_text(ui, pixel.x / scale - 2, pixel.y / scale - 4, kt_axis_ink((uint32_t)axis),
                       names[axis]);
        }
    }
}

static bool describe(void *self, kt_ui *ui, kt_error *error) {
    kt_editor *editor = self;
    const kt_rect screen = kt_ui_screen(ui);
    markers(editor, ui);
    name_axes(editor, ui);
    if (editor->in_panel) {
        kt_panel_hints(ui);
        kt_ui_hint(ui, KT_ACTION_OTHER, "Set or unset");
    } else {
        kt_tools_hint(editor, ui);
    }
    editor->help[0] = '\0';
    const bool done = kt_editor_panel(editor, ui, error);
    if (!editor->grip && !kt_ui_adjusting(ui)) {
        editor->gesture = NULL;
    }
    const char *trouble =
        *editor->refusal.message ? editor->refusal.message : editor->document.problem.message;
    kt_document_show(&editor->document, ui,
                     (kt_rect){4, 4, screen.width - kt_panel_width(editor) - 12, screen.height / 2},
                     *trouble ? KT_INK_BAD : KT_INK_TEXT, *trouble ? trouble : editor->help);
    return done;
}

static kt_scene *scene_of(void *self) {
    return ((kt_editor *)self)->document.scene;
}

static bool menu(void *self, kt_ui *ui, kt_error *error) {
    kt_editor *editor = self;
    kt_host *host = editor->document.host;
    bool done = true;
    if (kt_ui_button(ui, "Put the camera here")) {
        kt_edit_store_view(editor);
        kt_host_close_menu(host);
    }
    if (kt_ui_button(ui, "Look from the camera")) {
        done = kt_rig_release(&editor->rig, error);
        kt_host_close_menu(host);
    }
    if (kt_ui_button(ui, "Reload the file")) {
        kt_host_close_menu(host);
        kt_host_restart(host, &(kt_mode_request){.path = editor->document.path});
    }
    return done;
}

// The selection goes to the entity that now has its name.
static bool poll_files(void *self, kt_error *error) {
    kt_editor *editor = self;
    char name[KT_MAX_TEXT_BYTES + 1];
    (void)error;
    snprintf(name, sizeof name, "%s", editor->selected ? kt_entity_name(editor->selected) : "");
    const kt_scene *before = editor->document.scene;
    if (kt_compiler_poll(&editor->compiler, &editor->document) ||
        !kt_document_poll(&editor->document)) {
        return true;
    }
    if (editor->document.scene == before) {
        editor->gesture = NULL;
        kt_rig_attach(&editor->rig, editor->document.host, editor->document.scene);
    } else {
        take_scene(editor);
        editor->selected = *name ? kt_scene_find(editor->document.scene, name, NULL) : NULL;
    }
    return true;
}

static bool unsaved(const void *self) {
    return kt_document_unsaved(&((const kt_editor *)self)->document);
}

static bool save(void *self, const char *unused, kt_error *error) {
    (void)unused;
    return kt_document_save(&((kt_editor *)self)->document, error);
}

static bool can_be_played(kt_editor *editor, kt_error *error) {
    kt_scenery scenery;
    kt_quest quest;
    kt_entity *culprit;
    const bool playable =
        kt_scenery_read(&scenery, editor->document.scene, &quest, &culprit, error);
    if (culprit) {
        kt_editor_select(editor, culprit);
        kt_cursor_visit(editor, culprit);
    }
    return playable;
}

static bool snapshot(void *self, const char *path, bool to_play, kt_error *error) {
    kt_editor *editor = self;
    kt_undo_begin(editor->document.undo);
    const bool written =
        (to_play ? can_be_played(editor, error) : kt_rig_store(&editor->rig, error)) &&
        kt_scene_save(editor->document.scene, path, error);
    kt_undo_cancel(editor->document.undo);
    return written;
}

static kt_matter shows(const void *self) {
    return ((const kt_editor *)self)->is_level ? KT_A_LEVEL : KT_A_SCENE;
}

static bool is_busy(void *self) {
    return kt_compiler_is_busy(&((kt_editor *)self)->compiler);
}

static kt_document *document_of(void *self) {
    return &((kt_editor *)self)->document;
}

const kt_mode *kt_editor_mode(void) {
    static const kt_mode mode = {.create = create,
                                 .destroy = destroy,
                                 .tick = kt_tools_tick,
                                 .ui = describe,
                                 .scene = scene_of,
                                 .paint = kt_overlay_paint,
                                 .menu = menu,
                                 .poll = poll_files,
                                 .unsaved = unsaved,
                                 .save = save,
                                 .snapshot = snapshot,
                                 .shows = shows,
                                 .is_busy = is_busy,
                                 .document = document_of,
                                 .way_back = "Back to the editor",
                                 .dense = true};
    return &mode;
}
