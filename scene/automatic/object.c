// Frames a model from outside, by its vertices, since a box around it would leave wide margins.
#include "automatic.h"

#include <math.h>

static const float widest_half_angle = 17, margin = 1.1f;

typedef struct subject {
    const kt_model *model;
    kt_box core;
    kt_mat4 to_view;
} subject;

typedef kt_vec3 measurement(kt_vec3 point, kt_vec3 parameter);

// The bounds of a measurement over the core's vertices, taken in the camera's axes.
static kt_box measure(const subject *seen, measurement *of, kt_vec3 parameter) {
    const kt_model *model = seen->model;
    kt_box box = kt_box_empty();
    for (uint32_t part = 0; part < model->part_count; part++) {
        const kt_mat4 matrix = model->parts[part].transform;
        const kt_mesh_desc *mesh = kt_mesh_describe(model->parts[part].mesh);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            const kt_vec3 point = kt_mat4_point(matrix, kt_vertex_position(mesh, i));
            if (kt_box_holds(seen->core, point)) {
                box = kt_box_include(box, of(kt_mat4_point(seen->to_view, point), parameter));
            }
        }
    }
    return box;
}

// Where the line from the point, with these slopes in x and y, crosses z = 0.
static kt_vec3 sheared(kt_vec3 point, kt_vec3 slopes) {
    return (kt_vec3){point.x + slopes.x * point.z, point.y + slopes.y * point.z, point.z};
}

static kt_vec3 slopes_from(kt_vec3 point, kt_vec3 eye) {
    const float distance = eye.z - point.z;
    return (kt_vec3){fabsf(point.x - eye.x) / distance, fabsf(point.y - eye.y) / distance, 0};
}

// Slides the four sides of a frustum inwards until they touch the model.
static kt_vec3 nearest_eye(const subject *seen, kt_box box, float size) {
    const kt_vec3 extent = kt_vec3_sub(box.max, box.min);
    const float width = kt_larger(extent.x, size / 20), height = kt_larger(extent.y, size / 20);
    const float slope = kt_tan_degrees(widest_half_angle) / kt_larger(width, height);
    const kt_vec3 slopes = {slope * width, slope * height, 0};
    const kt_vec3 high = measure(seen, sheared, slopes).max;
    const kt_vec3 low = measure(seen, sheared, kt_vec3_scale(slopes, -1)).min;
    const float z = kt_larger((high.x - low.x) / (2 * slopes.x), (high.y - low.y) / (2 * slopes.y));
    return (kt_vec3){(high.x + low.x) / 2, (high.y + low.y) / 2,
                     kt_larger(z, box.max.z + size / 4)};
}

// In tenths of a degree, rounded up.
static float fov_for_slope(float slope) {
    int tenths = 10;
    while (tenths < 1700 && kt_tan_degrees((float)tenths / 20) < slope) {
        tenths++;
    }
    return (float)tenths / 10;
}

kt_shot kt_shot_of_object(const kt_model *model, const kt_arrangement *wish) {
    const kt_box core = kt_core_of(model);
    const kt_approach approach = kt_approach_of(model, core, wish);
    const kt_vec3 origin = {0}, back = kt_towards(approach.azimuth, approach.elevation);
    const kt_vec3 ahead = kt_vec3_scale(back, -1);
    // Near the poles +Y no longer says which way round the picture is.
    const bool is_steep = fabsf(approach.elevation) > 80;
    const kt_vec3 up =
        is_steep ? kt_towards(approach.azimuth, approach.elevation + 90) : (kt_vec3){0, 1, 0};
    const subject seen = {model, core, kt_mat4_look_at(origin, ahead, up)};
    const kt_box box = measure(&seen, sheared, origin);
    const float size = kt_box_size(box);
    if (size == 0) {
        const kt_vec3 point = kt_box_is_empty(core) ? origin : core.min;
        const float distance = kt_larger(kt_vec3_length(point), 1);
        return (kt_shot){.eye = kt_vec3_add(point, kt_vec3_scale(back, distance)),
                         .target = point,
                         .fov = 60,
                         .z_near = distance / 10,
                         .z_far = distance * 1000};
    }
    const kt_vec3 eye = nearest_eye(&seen, box, size);
    const kt_vec3 slopes = kt_vec3_scale(measure(&seen, slopes_from, eye).max, margin);
    const float fov = fov_for_slope(slopes.y);
    const kt_mat4 to_world = kt_mat4_facing(origin, ahead, up);
    // The planes are generous, so that the camera of a saved scene can be moved.
    return (kt_shot){
        .eye = kt_mat4_point(to_world, eye),
        .target = kt_mat4_point(to_world, (kt_vec3){eye.x, eye.y, (box.min.z + box.max.z) / 2}),
        .up = is_steep ? up : origin,
        .tilt = approach.elevation - KT_USUAL_ELEVATION,
        .fov = fov,
        .min_aspect = floorf(100 * slopes.x / kt_tan_degrees(fov / 2) + 1) / 100,
        .z_near = size / 20,
        .z_far = (eye.z - box.min.z) * 10,
        .show_backs = approach.show_backs};
}
