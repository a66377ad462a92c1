// The handles that move, turn and scale the selection with the mouse.
#include "editor.h"

#include <math.h>

enum { RING_STEPS = KT_MAX_HANDLE_LINES, TURN_DEGREES = 5, SCALE_STEPS = 20 };

static const kt_vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static kt_vec3 along(kt_vec3 from, kt_vec3 direction, float distance) {
    return kt_vec3_add(from, kt_vec3_scale(direction, distance));
}

static float dot(kt_vec2 a, kt_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static kt_vec2 way(kt_vec2 from, kt_vec2 to) {
    return (kt_vec2){to.x - from.x, to.y - from.y};
}

static kt_vec2 as_floats(kt_point pixel) {
    return (kt_vec2){(float)pixel.x, (float)pixel.y};
}

static float pixels_long(const kt_editor *editor) {
    return (float)editor->document.host->size.y / 7;
}

// Each ring changes one angle of `rotation`, and so lies where the later ones have put it.
static kt_vec3 axis_of(const kt_editor *editor, int axis) {
    kt_vec3 angles = {0}, target;
    kt_transform_get(editor->selected, "rotation", &angles);
    const bool scales = editor->gizmo.mode == KT_GIZMO_SCALE;
    if (kt_transform_get(editor->selected, "look-at", &target) && scales) {
        const kt_vec3 origin = kt_entity_position(editor->selected);
        const kt_vec3 end = kt_mat4_point(kt_entity_matrix(editor->selected), world_axes[axis]);
        return kt_vec3_normalize(kt_vec3_sub(end, origin));
    }
    kt_vec3 result = world_axes[axis];
    if (editor->gizmo.mode == KT_GIZMO_MOVE) {
        return result;
    }
    result = kt_mat4_point(kt_mat4_rotation(world_axes[2], scales ? angles.z : 0), result);
    result =
        kt_mat4_point(kt_mat4_rotation(world_axes[0], scales || axis == 2 ? angles.x : 0), result);
    return kt_mat4_point(kt_mat4_rotation(world_axes[1], angles.y), result);
}

static bool has_gizmo(const kt_editor *editor) {
    const kt_entity *entity = editor->selected;
    return entity && editor->tool == KT_SELECT && editor->grip != KT_KEY_GRIP &&
           !editor->document.host->classic && !kt_is_terrain(editor, entity) &&
           (kt_entity_component(entity, KT_COMPONENT_TRANSFORM) ||
            kt_entity_component(entity, KT_COMPONENT_MESH));
}

static void add(kt_handle *to, kt_vec3 a, kt_vec3 b) {
    to->lines[to->count][0] = a;
    to->lines[to->count++][1] = b;
}

// A square across the axis at `base`, whose corners lead to `tip`.
static void add_point(kt_handle *to, kt_vec3 base, kt_vec3 tip, kt_vec3 u, kt_vec3 v, float size) {
    const kt_vec3 corners[] = {along(base, u, size), along(base, v, size), along(base, u, -size),
                               along(base, v, -size)};
    for (int i = 0; i < 4; i++) {
        add(to, corners[i], corners[(i + 1) % 4]);
        add(to, corners[i], tip);
    }
}

static void add_knob(kt_handle *to, kt_vec3 middle, kt_vec3 u, kt_vec3 v, float size) {
    add_point(to, middle, along(middle, to->axis, size), u, v, size);
    add_point(to, middle, along(middle, to->axis, -size), u, v, size);
}

kt_handle kt_gizmo_handle(const kt_editor *editor, int which) {
    kt_handle handle = {.count = 0};
    const int32_t mode = editor->gizmo.mode;
    kt_vec2 place;
    if (!has_gizmo(editor) || (which == KT_ALL_AXES && mode != KT_GIZMO_SCALE)) {
        return handle;
    }
    kt_transform_get(editor->selected, "position", &handle.origin);
    if (!kt_rig_place(&editor->rig, handle.origin, &place)) {
        return handle;
    }
    const kt_vec3 origin = handle.origin, axis = handle.axis = axis_of(editor, which % 3);
    const float length = pixels_long(editor) * kt_rig_pixel_size(&editor->rig, origin);
    const kt_vec3 u = kt_vec3_normalize(kt_vec3_cross(axis, world_axes[fabsf(axis.x) > 0.7f]));
    const kt_vec3 v = kt_vec3_cross(axis, u);
    handle.tip = along(origin, axis, length);
    if (which == KT_ALL_AXES) {
        add_knob(&handle, origin, u, v, length / 9);
    } else if (mode == KT_GIZMO_TURN) {
        kt_vec3 last = along(origin, u, length);
        for (int i = 1; i <= RING_STEPS; i++) {
            const float degrees = 360.0f * (float)i / RING_STEPS;
            const kt_vec3 next = along(along(origin, u, length * kt_cos_degrees(degrees)), v,
                                       length * kt_sin_degrees(degrees));
            add(&handle, last, next);
            last = next;
        }
    } else {
        // The middle stays free, to drag the entity itself.
        add(&handle, along(origin, axis, length / 4), handle.tip);
        if (mode == KT_GIZMO_MOVE) {
            add_point(&handle, along(origin, axis, 0.8f * length), handle.tip, u, v, length / 16);
        } else {
            add_knob(&handle, handle.tip, u, v, length / 14);
        }
    }
    return handle;
}

// The square of the pixel's distance from the line, and the way that this runs on screen.
static float gap_to(const kt_rig *rig, const kt_vec3 line[2], kt_vec2 pixel, kt_vec2 *run) {
    kt_vec2 from, to;
    if (!kt_rig_place(rig, line[0], &from) || !kt_rig_place(rig, line[1], &to)) {
        return INFINITY;
    }
    *run = way(from, to);
    const kt_vec2 offset = way(from, pixel);
    const float share = dot(offset, *run) / (dot(*run, *run) + 1e-6f);
    const float t = share < 0 ? 0 : share > 1 ? 1 : share;
    const kt_vec2 gap = {offset.x - t * run->x, offset.y - t * run->y};
    return dot(gap, gap);
}

void kt_gizmo_point(kt_editor *editor, kt_point pixel) {
    kt_gizmo *gizmo = &editor->gizmo;
    const int32_t before = gizmo->handle;
    const float reach = pixels_long(editor) / 14 + 2;
    float least = reach * reach;
    gizmo->handle = KT_NO_HANDLE;
    for (int which = 0; which <= KT_ALL_AXES; which++) {
        const kt_handle handle = kt_gizmo_handle(editor, which);
        for (uint32_t i = 0; i < handle.count; i++) {
            kt_vec2 run = {0};
            const float gap = gap_to(&editor->rig, handle.lines[i], as_floats(pixel), &run);
            if (gap < least) {
                least = gap;
                gizmo->handle = which;
                gizmo->run = run;
            }
        }
    }
    if (gizmo->handle != before) {
        kt_host_redraw(editor->document.host);
    }
}

bool kt_gizmo_grab(kt_editor *editor, kt_point pixel) {
    kt_gizmo *gizmo = &editor->gizmo;
    kt_gizmo_point(editor, pixel);
    if (gizmo->handle == KT_NO_HANDLE) {
        return false;
    }
    const kt_handle handle = kt_gizmo_handle(editor, gizmo->handle);
    gizmo->grabbed = pixel;
    gizmo->origin = handle.origin;
    gizmo->axis = handle.axis;
    gizmo->done = 0;
    gizmo->scale = (kt_vec3){1, 1, 1};
    kt_transform_get(editor->selected, "scale", &gizmo->scale);
    if (gizmo->handle == KT_ALL_AXES) {
        gizmo->run = (kt_vec2){1, -1};
    } else if (gizmo->mode == KT_GIZMO_SCALE) {
        (void)gap_to(&editor->rig, handle.lines[0], as_floats(pixel), &gizmo->run);
    }
    return true;
}

// Where the pixel's ray comes nearest to the axis. NaN when it runs along it.
static float place_on_axis(const kt_editor *editor, kt_point pixel) {
    const kt_pick_ray ray = kt_rig_ray(&editor->rig, pixel);
    const kt_vec3 axis = editor->gizmo.axis, sight = kt_vec3_normalize(ray.direction);
    const kt_vec3 offset = kt_vec3_sub(editor->gizmo.origin, ray.origin);
    const float lean = kt_vec3_dot(axis, sight), room = 1 - lean * lean;
    return room < 1e-3f ? NAN
                        : (lean * kt_vec3_dot(sight, offset) - kt_vec3_dot(axis, offset)) / room;
}

// In the steps that the drag snaps to.
static float steps_dragged(const kt_editor *editor, kt_point pixel, float step) {
    const kt_gizmo *gizmo = &editor->gizmo;
    if (gizmo->mode == KT_GIZMO_MOVE) {
        return (place_on_axis(editor, pixel) - place_on_axis(editor, gizmo->grabbed)) / step;
    }
    const float lengths = dot(way(as_floats(gizmo->grabbed), as_floats(pixel)), gizmo->run) /
                          sqrtf(dot(gizmo->run, gizmo->run)) / pixels_long(editor);
    return lengths * (gizmo->mode == KT_GIZMO_TURN ? 57.29578f / TURN_DEGREES : SCALE_STEPS);
}

static kt_vec3 scaled(const kt_gizmo *gizmo, float steps) {
    const float factor = (steps > 1 - SCALE_STEPS ? SCALE_STEPS + steps : 1) / SCALE_STEPS;
    const bool all = gizmo->handle == KT_ALL_AXES;
    return (kt_vec3){gizmo->scale.x * (all || gizmo->handle == 0 ? factor : 1),
                     gizmo->scale.y * (all || gizmo->handle == 1 ? factor : 1),
                     gizmo->scale.z * (all || gizmo->handle == 2 ? factor : 1)};
}

void kt_gizmo_drag(kt_editor *editor, kt_point pixel) {
    kt_gizmo *gizmo = &editor->gizmo;
    const float step = editor->is_level ? 0.125f : kt_cursor_step(editor) / 4;
    const float steps = floorf(steps_dragged(editor, pixel, step) + 0.5f),
                more = steps - gizmo->done;
    if (!(fabsf(more) >= 1)) {
        return;
    }
    const bool made = gizmo->mode == KT_GIZMO_MOVE
                          ? kt_edit_move(editor, kt_vec3_scale(gizmo->axis, more * step), 0)
                      : gizmo->mode == KT_GIZMO_TURN
                          ? kt_edit_turn(editor, world_axes[gizmo->handle], more * TURN_DEGREES)
                          : kt_edit_scale(editor, scaled(gizmo, steps));
    gizmo->done = made ? steps : gizmo->done;
}
