// The editor's own entity. Its cursor and outlines live in a second scene, so that they never
// enter the edited one's file, shadows or bake.
#include "editor.h"

#include <stddef.h>
#include <string.h>

typedef struct settings {
    int32_t spawn, brush_size, sliders, all_fields;
    kt_vec3 cursor_scale;
    kt_vec4 cursor_color;
} settings;

enum { SPAWN, BRUSH_SIZE, CURSOR_SCALE, CURSOR_COLOR, SLIDERS, ALL_FIELDS };

static const float unit_scale[] = {1, 1, 1}, amber[] = {1, 0.77f, 0.36f, 0.45f};
static const char *const booleans[] = {"false", "true", NULL};

// clang-format off
static const kt_property properties[] = {
    {"spawn", "The type of entity that the Spawn tool makes.", KT_PROPERTY_ENUM, offsetof(settings, spawn), .width = 0},
    {"brush-size", "The cells from the brush's middle to its edge.", KT_PROPERTY_INT, offsetof(settings, brush_size), .initial.integer = 1, .min = 1, .max = KT_MAX_BRUSH},
    {"cursor-scale", "The cursor's model follows this.", KT_PROPERTY_FACTORS, offsetof(settings, cursor_scale), 3, {.count = 3, .numbers = unit_scale}, .min = 0, .max = 8},
    {"cursor-color", "Of the cursor and of the selection's box.", KT_PROPERTY_COLOR, offsetof(settings, cursor_color), 4, {.count = 4, .numbers = amber}, .min = 0, .max = 1},
    {"sliders", "When off, every number can be typed.", KT_PROPERTY_BOOL, offsetof(settings, sliders), .initial.integer = true, .choices = booleans},
    {"all-fields", "Also show the properties that have no effect at present.", KT_PROPERTY_BOOL, offsetof(settings, all_fields), .choices = booleans}};
// clang-format on

static int32_t setting(const kt_overlay *overlay, int which) {
    return kt_property_get(overlay->settings, &overlay->properties[which]).integer;
}

const kt_factory *kt_overlay_factory(const kt_overlay *overlay) {
    return overlay->factories[setting(overlay, SPAWN)];
}

void kt_overlay_choose_factory(kt_overlay *overlay, kt_ui *ui) {
    enum { COLUMNS = 3 };
    for (int32_t i = 0; overlay->choices[i]; i++) {
        if (i % COLUMNS == 0) {
            kt_ui_columns(ui, COLUMNS);
        }
        if (kt_ui_item(ui, overlay->choices[i], i == setting(overlay, SPAWN))) {
            (void)kt_property_set(overlay->settings, &overlay->properties[SPAWN],
                                  (kt_value){.integer = i}, NULL);
        }
    }
    kt_ui_columns(ui, 0);
}

bool kt_overlay_has_sliders(const kt_overlay *overlay) {
    return setting(overlay, SLIDERS);
}

bool kt_overlay_shows_all(const kt_overlay *overlay) {
    return overlay->type.property_count <= ALL_FIELDS || setting(overlay, ALL_FIELDS);
}

size_t kt_brush_cells(const kt_overlay *overlay, kt_hex centre, kt_hex cells[KT_MAX_BRUSH_CELLS]) {
    const int32_t reach = setting(overlay, BRUSH_SIZE) - 1;
    size_t count = 0;
    for (int32_t r = centre.r - reach; r <= centre.r + reach; r++) {
        for (int32_t q = centre.q - reach; q <= centre.q + reach; q++) {
            if (kt_hex_distance(centre, (kt_hex){q, r}) <= reach) {
                cells[count++] = (kt_hex){q, r};
            }
        }
    }
    return count;
}

static void describe_settings(kt_overlay *overlay, bool is_level, bool classic) {
    size_t level_count = 0, basic_count;
    const kt_factory *level = is_level ? kt_level_factories(&level_count) : NULL;
    const kt_factory *basic = kt_basic_factories(&basic_count);
    for (size_t i = 0; i < level_count + basic_count && i < KT_MAX_SPAWNS; i++) {
        overlay->factories[i] = i < level_count ? &level[i] : &basic[i - level_count];
        overlay->choices[i] = overlay->factories[i]->type;
    }
    memcpy(overlay->properties, properties, sizeof properties);
    overlay->properties[SPAWN].choices = overlay->choices;
    overlay->properties[BRUSH_SIZE].when = is_level ? NULL : "!spawn"; // never
    overlay->type = (kt_component_type){.name = "editor",
                                        .doc = "",
                                        .size = sizeof(settings),
                                        .properties = overlay->properties,
                                        .property_count = classic ? ALL_FIELDS : ALL_FIELDS + 1};
}

// Binding changes no value, so the follower starts at the source's.
static bool follow(kt_overlay *overlay, int which, kt_entity *entity, kt_component_kind kind,
                   const char *name, kt_error *error) {
    const kt_property *source = &overlay->properties[which];
    const kt_property *property = kt_property_find(kind, name, NULL);
    kt_component *follower = kt_entity_add(entity, kind, error);
    return follower && kt_property_set(follower, property, source->initial, error) &&
           kt_property_bind(follower, property, overlay->settings, source, error);
}

bool kt_overlay_create(kt_overlay *overlay, const kt_host *host, bool is_level, kt_error *error) {
    static const char *const assignments[] = {"editor.camera.active=true",
                                              "cursor.mesh.shape=hex-prism",
                                              "cursor.mesh.moving=true",
                                              "cursor.material.shading=unlit",
                                              "cursor.material.blend=alpha",
                                              "cursor.material.depth-test=always",
                                              "outline.mesh.topology=lines",
                                              "outline.mesh.size=2",
                                              "outline.material.depth-test=always",
                                              "gizmo.mesh.topology=lines",
                                              "gizmo.material.depth-test=always"};
    describe_settings(overlay, is_level, host->classic);
    kt_scene *scene = overlay->scene = kt_scene_create(host->context, "editor", error);
    overlay->self = scene ? kt_entity_create(scene, "editor", error) : NULL;
    overlay->cursor = overlay->self ? kt_entity_create(scene, "cursor", error) : NULL;
    overlay->outline = overlay->cursor ? kt_entity_create(scene, "outline", error) : NULL;
    overlay->gizmo = overlay->outline ? kt_entity_create(scene, "gizmo", error) : NULL;
    overlay->settings =
        overlay->gizmo ? kt_component_create(overlay->self, &overlay->type, error) : NULL;
    bool made = overlay->settings;
    for (size_t i = 0; made && i < sizeof assignments / sizeof *assignments; i++) {
        made = kt_scene_assign(scene, assignments[i], error);
    }
    return made &&
           follow(overlay, CURSOR_SCALE, overlay->cursor, KT_COMPONENT_TRANSFORM, "scale", error) &&
           follow(overlay, CURSOR_COLOR, overlay->cursor, KT_COMPONENT_MATERIAL, "color", error) &&
           follow(overlay, CURSOR_COLOR, overlay->outline, KT_COMPONENT_MATERIAL, "color", error);
}

void kt_overlay_destroy(kt_overlay *overlay) {
    kt_component_destroy(overlay->settings);
    kt_scene_destroy(overlay->scene);
}

typedef struct lines {
    float numbers[(KT_MAX_BRUSH_CELLS * KT_HEX_SIDES + 12) * 6];
    uint32_t count;
} lines;

static void add_line(lines *to, kt_vec3 a, kt_vec3 b) {
    const float numbers[] = {a.x, a.y, a.z, b.x, b.y, b.z};
    memcpy(to->numbers + to->count, numbers, sizeof numbers);
    to->count += 6;
}

static void add_hexagon(lines *to, kt_vec3 centre, float radius) {
    kt_vec3 last = centre;
    for (int i = 0; i <= KT_HEX_SIDES; i++) {
        const float degrees = 60 * (float)i;
        const kt_vec3 corner = {centre.x + radius * kt_sin_degrees(degrees), centre.y,
                                centre.z + radius * kt_cos_degrees(degrees)};
        if (i) {
            add_line(to, last, corner);
        }
        last = corner;
    }
}

static void add_box(lines *to, kt_box box) {
    for (int corner = 0; corner < 8 && !kt_box_is_empty(box); corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                add_line(to, kt_box_corner(box, corner), kt_box_corner(box, corner | axis));
            }
        }
    }
}

static bool draw_outline(const kt_editor *editor, float radius, kt_error *error) {
    lines all = {.count = 0};
    if (editor->tool >= KT_PAINT_FLOOR) {
        kt_hex cells[KT_MAX_BRUSH_CELLS];
        const size_t count = kt_brush_cells(&editor->overlay, kt_hex_at(editor->cursor, 1), cells);
        for (size_t i = 0; i < count; i++) {
            add_hexagon(&all, kt_hex_center(cells[i], 1), 1);
        }
    } else {
        add_hexagon(&all, editor->cursor, radius);
    }
    if (editor->selected) {
        add_box(&all, kt_scene_bounds(editor->document.scene, editor->selected));
    }
    return kt_set_numbers(editor->overlay.outline, KT_COMPONENT_MESH, "positions", all.numbers,
                          all.count, error);
}

static bool draw_gizmo(const kt_editor *editor, kt_error *error) {
    lines all = {.count = 0}, colors = {.count = 0};
    for (int which = 0; which <= KT_ALL_AXES; which++) {
        const kt_handle handle = kt_gizmo_handle(editor, which);
        const kt_vec3 color = kt_rgb_color(
            which == editor->gizmo.handle ? 0xFFF090 : kt_axis_ink((uint32_t)which) >> 8);
        for (uint32_t i = 0; i < handle.count; i++) {
            add_line(&all, handle.lines[i][0], handle.lines[i][1]);
            add_line(&colors, color, color);
        }
    }
    kt_entity *gizmo = editor->overlay.gizmo;
    const float width = 1 + (float)kt_host_scene_size(editor->document.host).y / 360;
    return kt_set_numbers(gizmo, KT_COMPONENT_MESH, "size", &width, 1, error) &&
           kt_set_numbers(gizmo, KT_COMPONENT_MESH, "positions", all.numbers, all.count, error) &&
           kt_set_numbers(gizmo, KT_COMPONENT_MESH, "colors", colors.numbers, colors.count, error);
}

static bool arrange(const kt_editor *editor, kt_error *error) {
    const kt_overlay *overlay = &editor->overlay;
    const float radius = editor->is_level ? 1 : kt_cursor_step(editor);
    const kt_mat4 size = kt_mat4_scaling((kt_vec3){1.5f * radius, 0.1f * radius, 1.5f * radius});
    float matrix[16];
    memcpy(matrix, &size, sizeof matrix);
    // The cursor may stand beyond the meshes, which the far plane is fitted to.
    kt_eye eye = editor->rig.eye;
    eye.z_far += 4 * (kt_rig_distance(&editor->rig) +
                      kt_vec3_length(kt_vec3_sub(editor->cursor, eye.position)));
    kt_scene_look_from(overlay->scene, &eye);
    return kt_set_vector(overlay->cursor, KT_COMPONENT_TRANSFORM, "position", editor->cursor,
                         error) &&
           kt_set_numbers(overlay->cursor, KT_COMPONENT_TRANSFORM, "matrix", matrix, 16, error) &&
           draw_outline(editor, radius, error) && draw_gizmo(editor, error);
}

bool kt_overlay_paint(void *self, const kt_frame *frame, const kt_output *output, kt_error *error) {
    const kt_editor *editor = self;
    kt_context *context = editor->document.host->context;
    if (!kt_render(context, frame, output, error)) {
        return false;
    }
    if (!editor->rig.movable) {
        return true;
    }
    const kt_frame_options options = {.width = frame->width, .height = frame->height};
    const kt_frame *own =
        arrange(editor, error) ? kt_scene_frame(editor->overlay.scene, &options, error) : NULL;
    if (!own) {
        return false;
    }
    kt_pass pass = own->passes[own->pass_count - 1];
    pass.keep_color = true;
    return kt_render(context, &(kt_frame){own->width, own->height, false, &pass, .pass_count = 1},
                     output, error);
}
