// The camera, and the ways between the screen and the floor.
#include "level.h"

#include <math.h>

kt_lens kt_lens_at(kt_vec3 focus) {
    return (kt_lens){.focus = focus, .yaw = 20, .pitch = 50, .distance = 22};
}

kt_vec3 kt_lens_along(const kt_lens *lens, float right, float up) {
    const float sine = kt_sin_degrees(lens->yaw), cosine = kt_cos_degrees(lens->yaw);
    return (kt_vec3){right * cosine - up * sine, 0, -right * sine - up * cosine};
}

static kt_vec3 eye_of(const kt_lens *lens) {
    kt_vec3 back = kt_lens_along(lens, 0, -kt_cos_degrees(lens->pitch));
    back.y = kt_sin_degrees(lens->pitch);
    return kt_vec3_add(lens->focus, kt_vec3_scale(back, lens->distance));
}

static float snapped(float value, float step) {
    return floorf(value / step + 0.5f) * step;
}

// The light moves in steps, since a frame in which only the camera moves is quicker to build.
static bool place_moon(const kt_lens *lens, kt_entity *moon, kt_error *error) {
    const float extent = snapped(lens->distance * 1.5f + 2, 8);
    const kt_vec3 middle = kt_vec3_add(lens->focus, kt_lens_along(lens, 0, lens->distance / 12));
    const kt_vec3 place = {snapped(middle.x, 2), 0, snapped(middle.z, 2)};
    return kt_set_vector(moon, KT_COMPONENT_TRANSFORM, "position", place, error) &&
           kt_set_numbers(moon, KT_COMPONENT_LIGHT, "shadow-extent", &extent, 1, error);
}

bool kt_lens_fit(kt_entity *camera, kt_error *error) {
    static const kt_setting planes[] = {
        {KT_COMPONENT_CAMERA, "near", "1"}, {KT_COMPONENT_CAMERA, "far", "200"}, {0}};
    const float degrees = KT_LENS_DEGREES;
    return kt_set_all(camera, planes, error) &&
           kt_set_numbers(camera, KT_COMPONENT_CAMERA, "fov", &degrees, 1, error);
}

bool kt_lens_apply(const kt_lens *lens, kt_entity *camera, kt_entity *moon, kt_error *error) {
    return kt_set_vector(camera, KT_COMPONENT_TRANSFORM, "position", eye_of(lens), error) &&
           kt_set_vector(camera, KT_COMPONENT_TRANSFORM, "look-at", lens->focus, error) &&
           place_moon(lens, moon, error);
}

// In pixels.
static float focal_length(kt_vec2 screen_size) {
    return screen_size.y / 2 / kt_tan_degrees(KT_LENS_DEGREES / 2.0f);
}

kt_vec2 kt_lens_project(const kt_lens *lens, kt_vec2 screen_size, kt_vec3 point) {
    const kt_mat4 view = kt_mat4_look_at(eye_of(lens), lens->focus, (kt_vec3){0, 1, 0});
    const kt_vec3 seen = kt_mat4_point(view, point);
    const float scale = focal_length(screen_size) / (seen.z < -1 ? -seen.z : 1);
    return (kt_vec2){screen_size.x / 2 + seen.x * scale, screen_size.y / 2 - seen.y * scale};
}

kt_vec3 kt_lens_pick(const kt_lens *lens, kt_vec2 screen_size, kt_vec2 pixel, float y) {
    const kt_vec3 eye = eye_of(lens);
    const kt_vec4 ray =
        kt_mat4_apply(kt_mat4_facing(eye, lens->focus, (kt_vec3){0, 1, 0}),
                      (kt_vec4){pixel.x - screen_size.x / 2, screen_size.y / 2 - pixel.y,
                                -focal_length(screen_size), 0});
    const float along = (eye.y - y) / (ray.y < -1 ? -ray.y : 1);
    return (kt_vec3){eye.x + ray.x * along, y, eye.z + ray.z * along};
}
