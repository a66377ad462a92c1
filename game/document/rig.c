// The free camera. It keeps vectors and no angles, so it starts from any camera exactly.
#include "rig.h"

#include "game/level/level.h"

#include <math.h>

#define DEGREES_PER_WINDOW 200.0f

static kt_vec3 along(kt_vec3 from, kt_vec3 direction, float distance) {
    return kt_vec3_add(from, kt_vec3_scale(direction, distance));
}

float kt_rig_distance(const kt_rig *rig) {
    return kt_vec3_length(kt_vec3_sub(rig->eye.look_at, rig->eye.position));
}

kt_vec3 kt_rig_axis(const kt_rig *rig, int axis) {
    const kt_mat4 place = kt_mat4_facing(rig->eye.position, rig->eye.look_at, rig->eye.up);
    return (kt_vec3){place.m[axis][0], place.m[axis][1], place.m[axis][2]};
}

// The planes only ever move apart, to keep the meshes between them.
static void apply(kt_rig *rig) {
    kt_eye *eye = &rig->eye;
    const float near = kt_rig_distance(rig) / 20;
    eye->z_near = !eye->orthographic && near < rig->z_near ? near : rig->z_near;
    eye->z_far = rig->z_far;
    for (int i = 0; i < 8 && !kt_box_is_empty(rig->bounds); i++) {
        const float far = kt_vec3_length(kt_vec3_sub(kt_box_corner(rig->bounds, i), eye->position));
        eye->z_far = far > eye->z_far ? far : eye->z_far;
    }
    if (rig->scene) {
        kt_scene_look_from(rig->scene, eye);
    }
    kt_host_redraw(rig->host);
}

// Refuses a place where floats could no longer tell the eye from what it looks at.
static void move_to(kt_rig *rig, kt_vec3 position, kt_vec3 look_at) {
    const float distance = kt_vec3_length(kt_vec3_sub(look_at, position));
    if (rig->movable && distance > 1e-4f * kt_vec3_length(position) && distance > 1e-12f &&
        distance < 1e12f) {
        rig->eye.position = position;
        rig->eye.look_at = look_at;
        if (!rig->moved) {
            rig->eye.up = rig->pole;
        }
        rig->moved = true;
        apply(rig);
    }
}

static void take_scene_camera(kt_rig *rig) {
    kt_eye *eye = &rig->eye;
    const kt_entity *camera = kt_scene_camera(rig->scene);
    const kt_vec3 forward = kt_vec3_normalize(kt_vec3_sub(eye->look_at, eye->position));
    kt_vec3 focus = along(kt_vec3_scale(rig->bounds.min, 0.5f), rig->bounds.max, 0.5f);
    kt_transform_get(camera, "look-at", &focus);
    const float distance = kt_vec3_dot(kt_vec3_sub(focus, eye->position), forward);
    const float fallback = kt_vec3_length(kt_vec3_sub(rig->bounds.max, rig->bounds.min)) / 4;
    eye->look_at = along(eye->position, forward,
                         distance > fabsf(eye->z_near)  ? distance
                         : kt_box_is_empty(rig->bounds) ? 5
                                                        : fallback + fabsf(eye->z_near));
    rig->pole = (kt_vec3){0, 1, 0};
    kt_transform_get(camera, "up", &rig->pole);
    rig->z_near = eye->z_near;
    rig->z_far = eye->z_far;
}

void kt_rig_attach(kt_rig *rig, kt_host *host, kt_scene *scene) {
    kt_eye eye;
    rig->host = host;
    rig->scene = scene;
    rig->bounds = kt_scene_bounds(scene, NULL);
    rig->movable = kt_scene_eye(scene, &eye);
    if (rig->movable && !rig->moved) {
        rig->eye = eye;
        take_scene_camera(rig);
    } else if (rig->moved) {
        apply(rig);
    }
}

bool kt_rig_release(kt_rig *rig, kt_error *error) {
    rig->moved = false;
    kt_scene_look_from(rig->scene, NULL);
    kt_host_redraw(rig->host);
    if (!kt_host_scene_frame(rig->host, error)) {
        return false;
    }
    kt_rig_attach(rig, rig->host, rig->scene);
    return true;
}

static bool store_lens(kt_entity *camera, const char *name, float value, kt_error *error) {
    return kt_set_numbers(camera, KT_COMPONENT_CAMERA, name, &value, 1, error);
}

static bool unset_transform(const kt_entity *entity, const char *name, kt_error *error) {
    return kt_property_unset(kt_entity_component(entity, KT_COMPONENT_TRANSFORM),
                             kt_property_find(KT_COMPONENT_TRANSFORM, name, NULL), error);
}

bool kt_rig_store(const kt_rig *rig, kt_error *error) {
    const kt_eye *eye = &rig->eye;
    kt_entity *camera = kt_scene_camera(rig->scene);
    return !rig->moved || !rig->movable ||
           (kt_set_vector(camera, KT_COMPONENT_TRANSFORM, "position", eye->position, error) &&
            kt_set_vector(camera, KT_COMPONENT_TRANSFORM, "look-at", eye->look_at, error) &&
            kt_set_vector(camera, KT_COMPONENT_TRANSFORM, "up", eye->up, error) &&
            unset_transform(camera, "scale", error) && unset_transform(camera, "matrix", error) &&
            kt_entity_set(camera, KT_COMPONENT_CAMERA, "projection",
                          eye->orthographic ? "orthographic" : "perspective", error) &&
            (eye->orthographic ? store_lens(camera, "ortho-height", eye->ortho_height, error)
                               : store_lens(camera, "fov", eye->fov, error)) &&
            store_lens(camera, "min-aspect", eye->min_aspect, error) &&
            store_lens(camera, "near", eye->z_near, error) &&
            store_lens(camera, "far", eye->z_far, error));
}

// In small steps, so that it stops short of the pole instead of jumping over it.
static kt_vec3 pitched(kt_vec3 view, kt_vec3 right, kt_vec3 pole, float degrees) {
    const int steps = (int)(fabsf(degrees) / 4) + 1;
    const kt_mat4 step = kt_mat4_rotation(right, degrees / (float)steps);
    for (int i = 0; i < steps; i++) {
        const kt_vec3 next = kt_mat4_point(step, view);
        const float height = kt_vec3_dot(kt_vec3_normalize(next), kt_vec3_normalize(pole));
        view = fabsf(height) > 0.997f && height * degrees > 0 ? view : next;
    }
    return view;
}

void kt_rig_turn(kt_rig *rig, kt_vec2 degrees, bool orbit) {
    if (!rig->movable || (degrees.x == 0 && degrees.y == 0)) {
        return;
    }
    const kt_vec3 position = rig->eye.position, look_at = rig->eye.look_at;
    kt_vec3 view = kt_vec3_sub(look_at, position);
    view = pitched(view, kt_rig_axis(rig, 0), rig->pole, degrees.y);
    view = kt_mat4_point(kt_mat4_rotation(rig->pole, -degrees.x), view);
    move_to(rig, orbit ? kt_vec3_sub(look_at, view) : position,
            orbit ? look_at : kt_vec3_add(position, view));
}

void kt_rig_shift(kt_rig *rig, kt_vec3 offset) {
    if (kt_vec3_length(offset) > 0) {
        move_to(rig, kt_vec3_add(rig->eye.position, offset), kt_vec3_add(rig->eye.look_at, offset));
    }
}

void kt_rig_slide(kt_rig *rig, kt_vec3 amounts) {
    kt_vec3 offset = kt_vec3_scale(kt_rig_axis(rig, 0), amounts.x);
    offset = along(along(offset, kt_rig_axis(rig, 1), amounts.y), kt_rig_axis(rig, 2), -amounts.z);
    kt_rig_shift(rig, kt_vec3_scale(offset, kt_rig_distance(rig)));
}

void kt_rig_zoom(kt_rig *rig, float inwards) {
    kt_eye *eye = &rig->eye;
    if (inwards == 0) {
        return;
    }
    const float factor = inwards > 0 ? 1 / (1 + inwards) : 1 - inwards;
    const float height = eye->ortho_height * factor;
    eye->ortho_height = height > 1e-12f && height < 1e12f ? height : eye->ortho_height;
    const kt_vec3 back = kt_vec3_sub(eye->position, eye->look_at);
    move_to(rig, along(eye->look_at, back, eye->orthographic ? 1 : factor), eye->look_at);
}

// The world's length of one pixel, at a depth in front of the eye.
static float pixel_size(const kt_rig *rig, float depth) {
    const kt_eye *eye = &rig->eye;
    const kt_point size = rig->host->size;
    const float aspect = (float)size.x / (float)size.y;
    const float height =
        eye->orthographic ? eye->ortho_height : 2 * depth * kt_tan_degrees(eye->fov / 2);
    return height * (aspect < eye->min_aspect ? eye->min_aspect / aspect : 1) / (float)size.y;
}

void kt_rig_steer(kt_rig *rig, const kt_controls *controls, bool turning, bool panning,
                  bool orbit) {
    const kt_vec2 drag = {(float)controls->motion.x, -(float)controls->motion.y};
    const float rate = turning ? DEGREES_PER_WINDOW / (float)rig->host->size.y : 0;
    const float inwards = 0.15f * (float)controls->wheel + 0.03f * controls->zoom;
    if (!rig->movable) {
        return;
    }
    kt_rig_turn(rig, (kt_vec2){drag.x * rate + 2 * controls->turn, drag.y * rate}, orbit);
    const float pan = panning ? -pixel_size(rig, kt_rig_distance(rig)) / kt_rig_distance(rig) : 0;
    kt_rig_slide(rig, (kt_vec3){drag.x * pan, drag.y * pan, orbit ? 0 : inwards});
    kt_rig_zoom(rig, orbit ? inwards : 0);
}

kt_pick_ray kt_rig_ray(const kt_rig *rig, kt_point pixel) {
    const kt_point size = rig->host->size;
    const kt_vec2 at = {(float)pixel.x + 0.5f, (float)pixel.y + 0.5f};
    if (!rig->movable) {
        const float scale = (float)kt_host_scene_size(rig->host).y / (float)size.y;
        return (kt_pick_ray){{at.x * scale, at.y * scale, -1}, {0, 0, 1}};
    }
    const float unit = pixel_size(rig, 1);
    const kt_vec3 forward = kt_vec3_scale(kt_rig_axis(rig, 2), -1);
    kt_vec3 aside = kt_vec3_scale(kt_rig_axis(rig, 0), (at.x - (float)size.x / 2) * unit);
    aside = along(aside, kt_rig_axis(rig, 1), ((float)size.y / 2 - at.y) * unit);
    const bool parallel = rig->eye.orthographic;
    const kt_vec3 direction = along(forward, aside, parallel ? 0 : 1);
    return (kt_pick_ray){
        along(along(rig->eye.position, aside, parallel ? 1 : 0), direction, rig->eye.z_near),
        direction};
}

static kt_vec3 as_seen(const kt_eye *eye, kt_vec3 point) {
    return kt_mat4_point(kt_mat4_look_at(eye->position, eye->look_at, eye->up), point);
}

float kt_rig_pixel_size(const kt_rig *rig, kt_vec3 point) {
    return pixel_size(rig, -as_seen(&rig->eye, point).z);
}

bool kt_rig_place(const kt_rig *rig, kt_vec3 point, kt_vec2 *place) {
    const kt_point size = rig->host->size;
    const kt_vec3 seen = as_seen(&rig->eye, point);
    const float unit = pixel_size(rig, -seen.z);
    *place = (kt_vec2){(float)size.x / 2 + seen.x / unit, (float)size.y / 2 - seen.y / unit};
    return rig->movable && -seen.z > rig->eye.z_near;
}

bool kt_rig_project(const kt_rig *rig, kt_vec3 point, kt_point *pixel) {
    const kt_point size = rig->host->size;
    kt_vec2 at;
    const bool inside = kt_rig_place(rig, point, &at) && at.x >= 0 && at.x < (float)size.x &&
                        at.y >= 0 && at.y < (float)size.y;
    *pixel = inside ? (kt_point){(int32_t)at.x, (int32_t)at.y} : (kt_point){0};
    return inside;
}
