// The editor's state, for its files and its tests.
#ifndef KT_GAME_EDITOR_H
#define KT_GAME_EDITOR_H

#include "game/document/document.h"

enum { KT_MAX_SPAWNS = 63, KT_MAX_BRUSH = 5, KT_MAX_BRUSH_CELLS = 61 };

// The last two need a level.
typedef enum kt_tool { KT_SELECT, KT_SPAWN, KT_LOOK, KT_PAINT_FLOOR, KT_PAINT_WALL } kt_tool;
typedef enum kt_grip { KT_NO_GRIP, KT_KEY_GRIP, KT_MOUSE_GRIP, KT_GIZMO_GRIP } kt_grip;

enum { KT_GIZMO_MOVE, KT_GIZMO_TURN, KT_GIZMO_SCALE };
enum { KT_ALL_AXES = 3, KT_NO_HANDLE, KT_MAX_HANDLE_LINES = 40 }; // the first handles are the axes

typedef struct kt_gizmo {
    int32_t mode, handle; // the second is under the pointer, or in its grip
    kt_vec2 run;          // the way on screen that counts as more
    // As they were when it was grabbed.
    kt_point grabbed;
    kt_vec3 origin, axis, scale;
    float done; // steps since then
} kt_gizmo;

typedef struct kt_handle {
    kt_vec3 origin, axis, tip;
    kt_vec3 lines[KT_MAX_HANDLE_LINES][2];
    uint32_t count; // 0: it does not show
} kt_handle;

static inline kt_ink kt_axis_ink(uint32_t axis) {
    return axis == 0 ? 0xFF6A5CFF : axis == 1 ? 0x7CDC6CFF : axis == 2 ? 0x6CA8FFFF : KT_INK_TEXT;
}

// The editor's own entity and its cursor, in a scene that is drawn over the edited one.
typedef struct kt_overlay {
    kt_scene *scene;
    kt_entity *self, *cursor, *outline, *gizmo;
    kt_component *settings;
    kt_component_type type;
    kt_property properties[6];
    const kt_factory *factories[KT_MAX_SPAWNS];
    const char *choices[KT_MAX_SPAWNS + 1];
} kt_overlay;

// Starts as zeros.
typedef struct kt_compiler {
    kt_worker *worker; // NULL unless it has been started
    kt_context *context;
    kt_mode_shaders shaders;
    bool failed;
    kt_error error;
} kt_compiler;

typedef struct kt_editor {
    kt_document document;
    kt_compiler compiler;
    kt_rig rig;
    kt_overlay overlay;
    bool is_level;
    kt_entity *selected; // may be the scene's root
    const void *gesture; // edits that name it join the last step
    kt_error refusal;
    int32_t stairs; // their cell, when the step began

    int32_t tool;   // kt_tool
    kt_vec3 aim;    // on the ground
    kt_vec3 cursor; // the same, on the grid
    kt_point pointer;
    kt_grip grip;
    kt_gizmo gizmo;
    bool lifting; // movement raises and turns what is carried
    float grip_height;
    kt_vec3 grip_cursor; // where the stroke or the carried entity last was
    int32_t dragged;     // pixels since the button went down

    bool in_panel, listing;
    kt_component_kind open; // the section that shows its properties
    uint32_t item, page;    // of a long list of numbers, and of entities
    char filter[64];
    char help[512]; // about the current row
} kt_editor;

// edits.c. Each is one step to undo. One that leaves a scene that cannot be drawn is taken back,
// and `refusal` says why.

void kt_editor_select(kt_editor *editor, kt_entity *entity);
// `text` is as in a file. Without it `value` is set, and without either the property is unset.
// The selection's component is added if need be.
bool kt_edit_property(kt_editor *editor, kt_component_kind kind, const kt_property *property,
                      const char *text, const kt_value *value);
bool kt_edit_add(kt_editor *editor, kt_component_kind kind);
bool kt_edit_remove(kt_editor *editor, kt_component_kind kind);
bool kt_edit_spawn(kt_editor *editor);
bool kt_edit_duplicate(kt_editor *editor);
bool kt_edit_delete(kt_editor *editor);
// These four join one step until the grip ends.
bool kt_edit_move(kt_editor *editor, kt_vec3 offset, float degrees);
bool kt_edit_turn(kt_editor *editor, kt_vec3 axis, float degrees);
bool kt_edit_scale(kt_editor *editor, kt_vec3 scale);
bool kt_edit_paint(kt_editor *editor, kt_hex from, kt_hex to);
bool kt_edit_store_view(kt_editor *editor);
void kt_edit_undo(kt_editor *editor, bool redo);
void kt_editor_bind(const kt_editor *editor);

// overlay.c
bool kt_overlay_create(kt_overlay *overlay, const kt_host *host, bool is_level, kt_error *error);
void kt_overlay_destroy(kt_overlay *overlay);
const kt_factory *kt_overlay_factory(const kt_overlay *overlay);
void kt_overlay_choose_factory(kt_overlay *overlay, kt_ui *ui);
bool kt_overlay_has_sliders(const kt_overlay *overlay);
bool kt_overlay_shows_all(const kt_overlay *overlay);
size_t kt_brush_cells(const kt_overlay *overlay, kt_hex centre, kt_hex cells[KT_MAX_BRUSH_CELLS]);
bool kt_overlay_paint(void *self, const kt_frame *frame, const kt_output *output, kt_error *error);

// compiler.c
// Whether kt_document_poll() should wait, since its changed shaders are being compiled.
bool kt_compiler_poll(kt_compiler *compiler, kt_document *document);
bool kt_compiler_is_busy(const kt_compiler *compiler);
// Waits for it.
void kt_compiler_end(kt_compiler *compiler);

// factories.c: what any scene can spawn.
const kt_factory *kt_basic_factories(size_t *count);

// cursor.c
// The distance between the places that the cursor can take.
float kt_cursor_step(const kt_editor *editor);
void kt_cursor_centre(kt_editor *editor);
// Where the pixel's ray meets the level plane at `height`.
void kt_cursor_point(kt_editor *editor, kt_point pixel, float height);
// One step, as seen from the camera, which follows.
void kt_cursor_walk(kt_editor *editor, kt_vec2 direction);
void kt_cursor_visit(kt_editor *editor, const kt_entity *entity);
kt_vec3 kt_entity_position(const kt_entity *entity);
bool kt_is_terrain(const kt_editor *editor, const kt_entity *entity);
// An entity without a mesh shows as a marker.
bool kt_marker_of(const kt_editor *editor, const kt_entity *entity, kt_point *pixel);
bool kt_marker_is_at(const kt_editor *editor, kt_point marker, kt_point pixel);
kt_entity *kt_pick_by_pointer(const kt_editor *editor, kt_point pixel, float *height);
kt_entity *kt_pick_by_cursor(const kt_editor *editor);

// gizmo.c
kt_handle kt_gizmo_handle(const kt_editor *editor, int which);
void kt_gizmo_point(kt_editor *editor, kt_point pixel);
// False when no handle is there.
bool kt_gizmo_grab(kt_editor *editor, kt_point pixel);
void kt_gizmo_drag(kt_editor *editor, kt_point pixel);

// tools.c
bool kt_tools_tick(void *self, const kt_controls *controls, kt_error *error);
void kt_tools_hint(const kt_editor *editor, kt_ui *ui);

// panel.c
int32_t kt_panel_width(const kt_editor *editor);
bool kt_editor_panel(kt_editor *editor, kt_ui *ui, kt_error *error);

// rows.c: widgets for each property in the component's table.
void kt_property_rows(kt_editor *editor, kt_ui *ui, const kt_component *component);
// Explains the widget just made, if it is the current one.
void kt_editor_explain(kt_editor *editor, const kt_ui *ui, const char *name, const char *doc);

#endif
