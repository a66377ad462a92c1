// What movement, the three buttons and the mouse do in the scene.
#include "editor.h"

#include <stdlib.h>

enum { CLICK_SLACK = 4, TURN_DEGREES = 15 };

static bool paints(const kt_editor *editor) {
    return editor->tool >= KT_PAINT_FLOOR;
}

static void take_grip(kt_editor *editor, kt_grip grip) {
    editor->grip = grip;
    editor->gesture = NULL;
    editor->lifting = false;
    editor->grip_cursor = editor->cursor;
    if (paints(editor)) {
        kt_edit_paint(editor, kt_hex_at(editor->cursor, 1), kt_hex_at(editor->cursor, 1));
    }
}

// The stroke or the carried entity catches up with the cursor.
static void pull(kt_editor *editor) {
    const kt_vec3 offset = kt_vec3_sub(editor->cursor, editor->grip_cursor);
    if (!editor->grip || editor->grip == KT_GIZMO_GRIP || kt_vec3_length(offset) == 0) {
        return;
    }
    if (paints(editor)) {
        kt_edit_paint(editor, kt_hex_at(editor->grip_cursor, 1), kt_hex_at(editor->cursor, 1));
    } else {
        kt_edit_move(editor, offset, 0);
    }
    editor->grip_cursor = editor->cursor;
}

static void press_mouse(kt_editor *editor, kt_point pointer) {
    editor->in_panel = false;
    editor->dragged = 0;
    editor->grip_height = 0;
    if (kt_gizmo_grab(editor, pointer)) {
        take_grip(editor, KT_GIZMO_GRIP);
        return;
    }
    kt_cursor_point(editor, pointer, 0);
    if (editor->tool == KT_SELECT) {
        kt_editor_select(editor, kt_pick_by_pointer(editor, pointer, &editor->grip_height));
        kt_cursor_point(editor, pointer, editor->grip_height);
    } else if (editor->tool == KT_SPAWN && kt_edit_spawn(editor) && editor->rig.movable) {
        take_grip(editor, KT_MOUSE_GRIP);
        editor->gesture = &editor->grip; // dragging it into place belongs to the same step
    }
    if (paints(editor) || (editor->selected && editor->tool == KT_SELECT && editor->rig.movable)) {
        take_grip(editor, KT_MOUSE_GRIP);
    }
}

static void use_mouse(kt_editor *editor, const kt_controls *controls) {
    const int32_t motion = abs(controls->motion.x) + abs(controls->motion.y);
    if (kt_pressed(controls, KT_ACTION_CLICK) && controls->pointing) {
        press_mouse(editor, controls->pointer);
    } else if (motion && editor->grip == KT_GIZMO_GRIP) {
        kt_gizmo_drag(editor, controls->pointer);
    } else if (motion && editor->grip == KT_MOUSE_GRIP) {
        editor->dragged += editor->dragged > CLICK_SLACK ? 0 : motion;
        if (editor->dragged > CLICK_SLACK) {
            kt_cursor_point(editor, controls->pointer, editor->grip_height);
        }
    } else if (motion && controls->pointing) {
        kt_cursor_point(editor, controls->pointer, 0);
        kt_gizmo_point(editor, controls->pointer);
    }
    pull(editor);
    if (editor->grip >= KT_MOUSE_GRIP && !kt_held(controls, KT_ACTION_CLICK)) {
        editor->grip = KT_NO_GRIP;
    }
}

static void move_by_keys(kt_editor *editor, const kt_controls *controls) {
    const kt_vec2 held = kt_movement(controls->held | controls->pressed);
    const kt_vec2 step = kt_movement(controls->repeated);
    if (editor->tool == KT_LOOK && kt_held(controls, KT_ACTION_CONFIRM)) {
        kt_rig_zoom(&editor->rig, 0.03f * held.y);
    } else if (editor->tool == KT_LOOK) {
        kt_rig_turn(&editor->rig, (kt_vec2){-1.5f * held.x, -1.5f * held.y}, true);
    } else if (step.x == 0 && step.y == 0) {
        return;
    } else if (editor->grip == KT_KEY_GRIP && editor->lifting) {
        const float rise = editor->is_level ? 0.125f : kt_cursor_step(editor) / 2;
        kt_edit_move(editor, (kt_vec3){0, step.y * rise, 0}, step.x * TURN_DEGREES);
    } else if (editor->rig.movable) {
        kt_cursor_walk(editor, step);
        pull(editor);
    }
}

static bool carries(const kt_editor *editor) {
    return editor->grip == KT_KEY_GRIP && !paints(editor);
}

static void confirm(kt_editor *editor) {
    if (carries(editor)) {
        editor->grip = KT_NO_GRIP;
    } else if (paints(editor)) {
        take_grip(editor, KT_KEY_GRIP);
    } else if (editor->tool == KT_SPAWN) {
        kt_edit_spawn(editor);
    } else if (editor->tool == KT_SELECT) {
        kt_entity *found = kt_pick_by_cursor(editor);
        if (found && found == editor->selected) {
            take_grip(editor, KT_KEY_GRIP);
        }
        kt_editor_select(editor, found);
    }
}

static void cancel(kt_editor *editor) {
    if (editor->grip && editor->gesture == &editor->grip) {
        kt_edit_undo(editor, false);
    } else if (editor->grip) {
        editor->grip = KT_NO_GRIP;
    } else if (editor->selected) {
        kt_editor_select(editor, NULL);
    } else if (editor->tool != KT_SELECT) {
        editor->tool = KT_SELECT;
        kt_host_redraw(editor->document.host);
    } else {
        kt_host_open_menu(editor->document.host);
    }
}

static void use_buttons(kt_editor *editor, const kt_controls *controls) {
    if (kt_pressed(controls, KT_ACTION_CONFIRM)) {
        confirm(editor);
    } else if (kt_pressed(controls, KT_ACTION_CANCEL)) {
        cancel(editor);
    } else if (kt_pressed(controls, KT_ACTION_OTHER) && carries(editor)) {
        editor->lifting = !editor->lifting;
    } else if (kt_pressed(controls, KT_ACTION_OTHER)) {
        editor->in_panel = true;
    } else if (kt_repeated(controls, KT_ACTION_UNDO) || kt_repeated(controls, KT_ACTION_REDO)) {
        kt_edit_undo(editor, kt_repeated(controls, KT_ACTION_REDO));
    } else if (kt_pressed(controls, KT_ACTION_DUPLICATE)) {
        kt_edit_duplicate(editor);
    } else if (kt_pressed(controls, KT_ACTION_DELETE)) {
        kt_edit_delete(editor);
    }
    if (paints(editor) && editor->grip == KT_KEY_GRIP && !kt_held(controls, KT_ACTION_CONFIRM)) {
        editor->grip = KT_NO_GRIP;
    }
}

bool kt_tools_tick(void *self, const kt_controls *controls, kt_error *error) {
    kt_editor *editor = self;
    const uint32_t down = controls->held & ~controls->pressed;
    const bool turning = down >> KT_ACTION_RIGHT_CLICK & 1 ||
                         (editor->tool == KT_LOOK && down >> KT_ACTION_CLICK & 1);
    const bool panning = down >> KT_ACTION_MIDDLE_CLICK & 1;
    const bool picks =
        kt_pressed(controls, KT_ACTION_CLICK) || kt_pressed(controls, KT_ACTION_CONFIRM);
    // Picking reads the latest frame, which must not depend on when the app last drew.
    if (picks && !kt_host_scene_frame(editor->document.host, error)) {
        return false;
    }
    const kt_grip grip = editor->grip;
    editor->pointer = controls->pointer;
    kt_rig_steer(&editor->rig, controls, turning, panning, true);
    if (!turning && !panning) {
        use_mouse(editor, controls);
    }
    use_buttons(editor, controls);
    move_by_keys(editor, controls);
    if (grip != editor->grip) { // the gizmo hides while keys carry
        kt_host_redraw(editor->document.host);
    }
    return true;
}

void kt_tools_hint(const kt_editor *editor, kt_ui *ui) {
    static const char *const uses[] = {"Select", "Spawn", "Hold to zoom", "Hold to paint",
                                       "Hold to paint"};
    if (carries(editor)) {
        kt_ui_hint(ui, KT_ACTION_UP, editor->lifting ? "Raise and turn" : "Carry");
        kt_ui_hint(ui, KT_ACTION_CONFIRM, "Drop");
        kt_ui_hint(ui, KT_ACTION_CANCEL, "Put back");
        kt_ui_hint(ui, KT_ACTION_OTHER, editor->lifting ? "Carry" : "Raise and turn");
        return;
    }
    const bool can_carry = editor->selected && editor->tool == KT_SELECT;
    kt_ui_hint(ui, KT_ACTION_UP, editor->tool == KT_LOOK ? "Orbit" : "Cursor");
    kt_ui_hint(ui, KT_ACTION_CONFIRM, can_carry ? "Select, or pick up" : uses[editor->tool]);
    kt_ui_hint(ui, KT_ACTION_CANCEL,
               editor->selected ? "Deselect"
               : editor->tool   ? "Back"
                                : "Menu");
    kt_ui_hint(ui, KT_ACTION_OTHER, "Panel");
}
