// Where the cursor is, and what lies under it or under the pointer.
#include "editor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

kt_vec3 kt_entity_position(const kt_entity *entity) {
    return kt_mat4_point(kt_entity_matrix(entity), (kt_vec3){0});
}

// Outside levels it is a power of two, so that sums of steps are exact and short in the file.
float kt_cursor_step(const kt_editor *editor) {
    const kt_eye *eye = &editor->rig.eye;
    const float wanted =
        (eye->orthographic ? eye->ortho_height : kt_rig_distance(&editor->rig)) / 32;
    int exponent;
    (void)frexpf(wanted, &exponent);
    return editor->is_level ? kt_hex_center((kt_hex){1, 0}, 1).x : ldexpf(1, exponent);
}

static void aim_at(kt_editor *editor, kt_vec3 aim) {
    const float step = kt_cursor_step(editor);
    if (!(kt_vec3_length(aim) < 1e5f * step)) {
        return;
    }
    const kt_vec3 snapped = editor->is_level ? kt_hex_center(kt_hex_at(aim, 1), 1)
                                             : (kt_vec3){floorf(aim.x / step + 0.5f) * step, 0,
                                                         floorf(aim.z / step + 0.5f) * step};
    if (snapped.x != editor->cursor.x || snapped.z != editor->cursor.z) {
        kt_host_redraw(editor->document.host);
    }
    editor->aim = (kt_vec3){aim.x, 0, aim.z};
    editor->cursor = snapped;
}

void kt_cursor_point(kt_editor *editor, kt_point pixel, float height) {
    const kt_pick_ray ray = kt_rig_ray(&editor->rig, pixel);
    const float distance = ray.direction.y != 0 ? (height - ray.origin.y) / ray.direction.y : -1;
    if (distance > 0 && distance < 20 * kt_rig_distance(&editor->rig)) {
        aim_at(editor, kt_vec3_add(ray.origin, kt_vec3_scale(ray.direction, distance)));
    }
}

void kt_cursor_centre(kt_editor *editor) {
    aim_at(editor, editor->rig.eye.look_at);
}

// The panel covers up to two fifths of the window, on the right.
static bool is_well_in_view(const kt_editor *editor, kt_vec3 point) {
    const kt_point size = editor->document.host->size;
    kt_point pixel;
    return kt_rig_project(&editor->rig, point, &pixel) && pixel.x > size.x / 12 &&
           pixel.x < size.x * 7 / 12 && pixel.y > size.y / 8 && pixel.y < size.y * 7 / 8;
}

static kt_vec3 ground_direction(const kt_editor *editor, kt_vec2 direction) {
    kt_vec3 right = kt_rig_axis(&editor->rig, 0);
    if (editor->is_level) {
        right.y = 0;
    } else {
        right =
            fabsf(right.x) >= fabsf(right.z) ? (kt_vec3){right.x, 0, 0} : (kt_vec3){0, 0, right.z};
    }
    right = kt_vec3_normalize(right);
    return (kt_vec3){right.x * direction.x + right.z * direction.y, 0,
                     right.z * direction.x - right.x * direction.y};
}

// Among hexagons the aim keeps to a straight line, and the cursor zigzags along it.
void kt_cursor_walk(kt_editor *editor, kt_vec2 direction) {
    const kt_vec3 from = editor->cursor;
    const kt_vec3 stride =
        kt_vec3_scale(ground_direction(editor, direction), kt_cursor_step(editor) * 0.75f);
    editor->aim = editor->is_level ? editor->aim : from;
    for (int i = 0; i < 3 && editor->cursor.x == from.x && editor->cursor.z == from.z; i++) {
        aim_at(editor, kt_vec3_add(editor->aim, stride));
    }
    if (!is_well_in_view(editor, editor->cursor)) {
        kt_rig_shift(&editor->rig, kt_vec3_sub(editor->cursor, from));
    }
}

void kt_cursor_visit(kt_editor *editor, const kt_entity *entity) {
    const kt_vec3 position = kt_entity_position(entity);
    if (!kt_entity_component(entity, KT_COMPONENT_MESH) ||
        !kt_entity_component(entity, KT_COMPONENT_TRANSFORM)) {
        return;
    }
    aim_at(editor, position);
    if (!is_well_in_view(editor, position)) {
        kt_rig_shift(&editor->rig, kt_vec3_sub(position, editor->rig.eye.look_at));
    }
}

bool kt_marker_of(const kt_editor *editor, const kt_entity *entity, kt_point *pixel) {
    return kt_entity_component(entity, KT_COMPONENT_TRANSFORM) &&
           !kt_entity_component(entity, KT_COMPONENT_MESH) &&
           kt_rig_project(&editor->rig, kt_entity_position(entity), pixel);
}

bool kt_marker_is_at(const kt_editor *editor, kt_point marker, kt_point pixel) {
    const int32_t reach = editor->document.host->size.y / 70 + 2;
    return abs(marker.x - pixel.x) <= reach && abs(marker.y - pixel.y) <= reach;
}

bool kt_is_terrain(const kt_editor *editor, const kt_entity *entity) {
    return editor->is_level && (strcmp(kt_entity_type(entity), "terrain") == 0 ||
                                strcmp(kt_entity_name(entity), "plan") == 0);
}

// The nearest to the cursor among those that stand within its reach; of equals, the latest.
static kt_entity *standing_at_cursor(const kt_editor *editor) {
    kt_entity *nearest = NULL;
    float least = editor->is_level ? 0.95f : kt_cursor_step(editor);
    for (kt_entity *e = kt_scene_first(editor->document.scene); e; e = kt_entity_next(e)) {
        const kt_vec3 at = kt_entity_position(e);
        const float distance =
            kt_vec3_length(kt_vec3_sub((kt_vec3){at.x, 0, at.z}, editor->cursor));
        if (distance <= least && kt_entity_component(e, KT_COMPONENT_TRANSFORM) &&
            !kt_is_terrain(editor, e)) {
            nearest = e;
            least = distance;
        }
    }
    return nearest;
}

kt_entity *kt_pick_by_pointer(const kt_editor *editor, kt_point pixel, float *height) {
    for (kt_entity *e = kt_scene_first(editor->document.scene); e; e = kt_entity_next(e)) {
        kt_point marker;
        if (kt_marker_of(editor, e, &marker) && kt_marker_is_at(editor, marker, pixel)) {
            *height = kt_entity_position(e).y;
            return e;
        }
    }
    const kt_pick_ray ray = kt_rig_ray(&editor->rig, pixel);
    float distance;
    kt_entity *hit = kt_scene_pick(editor->document.scene, ray, &distance);
    const bool usable = hit && !kt_is_terrain(editor, hit);
    *height = usable ? ray.origin.y + ray.direction.y * distance : 0;
    return usable ? hit : editor->is_level ? standing_at_cursor(editor) : NULL;
}

kt_entity *kt_pick_by_cursor(const kt_editor *editor) {
    kt_entity *standing = standing_at_cursor(editor);
    kt_point pixel;
    float height;
    return standing || !kt_rig_project(&editor->rig, editor->cursor, &pixel)
               ? standing
               : kt_pick_by_pointer(editor, pixel, &height);
}
