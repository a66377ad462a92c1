#include "gauges.h"

#include <math.h>
#include <string.h>

static bool scalar(float value, kt_named *out) {
    out->components = 1;
    out->value[0] = value;
    return true;
}

static kt_vec3 xyz(kt_vec4 v) {
    return (kt_vec3){v.x, v.y, v.z};
}

static kt_vec3 interpolated(const kt_fragment *fragment, const kt_vec3 corners[3]) {
    const float weights[3] = {fragment->barycentrics.x, fragment->barycentrics.y,
                              fragment->barycentrics.z};
    kt_vec3 sum = {0};
    for (uint32_t corner = 0; corner < fragment->vertex_count && corner < 3; corner++) {
        sum = kt_vec3_add(sum, kt_vec3_scale(corners[corner], weights[corner]));
    }
    return sum;
}

// The (x, y, w) of each corner, and of the pixel.
static kt_vec3 project(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_vec3 out[3]) {
    for (uint32_t corner = 0; corner < 3; corner++) {
        const kt_vec4 clip = fragment->vertices[corner % fragment->vertex_count].clip;
        out[corner] = (kt_vec3){clip.x, clip.y, draw->draw->window_space ? 1 : clip.w};
    }
    return interpolated(fragment, out);
}

static bool read_depth(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    return draw->draw->depth.write && scalar(fragment->samples[0].depth, out);
}

static bool read_distance(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    kt_vec3 corners[3];
    return draw->draw->depth.write && scalar(project(draw, fragment, corners).z, out);
}

static kt_vec3 attribute_at(const kt_fragment *fragment, kt_attribute attribute) {
    kt_vec3 corners[3];
    for (uint32_t corner = 0; corner < 3; corner++) {
        corners[corner] =
            xyz(fragment->vertices[corner % fragment->vertex_count].attributes[attribute]);
    }
    return interpolated(fragment, corners);
}

// Only an orthographic camera leaves w at 1.
static bool read_eye_depth(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    kt_vec3 corners[3];
    const kt_vec4 plane = draw->to_eye_depth;
    return draw->part &&
           scalar(draw->orthographic
                      ? kt_vec3_dot(xyz(plane), attribute_at(fragment, KT_POSITION)) + plane.w
                      : project(draw, fragment, corners).z,
                  out);
}

static bool read_part(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    (void)fragment;
    return draw->part && scalar((float)draw->part, out);
}

static bool read_normal(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    if (!kt_draw_components(draw->draw, KT_NORMAL)) {
        return false;
    }
    const kt_vec3 own = attribute_at(fragment, KT_NORMAL);
    const kt_vec3 normal =
        kt_vec3_normalize(xyz(kt_mat4_apply(draw->for_normals, (kt_vec4){own.x, own.y, own.z, 0})));
    *out = (kt_named){"", "", 3, {normal.x, normal.y, normal.z}};
    return true;
}

// Works before the division by w, so that clipping adds no edges.
static bool read_edges(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    kt_vec3 corners[3];
    const kt_vec3 at = project(draw, fragment, corners);
    float nearest = fragment->vertex_count == 3 ? INFINITY : 0;
    for (int side = 0; side < 3; side++) {
        const kt_vec3 line = kt_vec3_cross(corners[side], corners[(side + 1) % 3]);
        const float across = line.x / draw->pixels_per_unit.x,
                    up = line.y / draw->pixels_per_unit.y;
        const float distance =
            fabsf(kt_vec3_dot(line, at) / at.z) / sqrtf(across * across + up * up);
        nearest = distance < nearest ? distance : nearest;
    }
    // A blended triangle over the whole screen, such as fog's, is no part of the geometry.
    return (draw->solid || draw->draw->depth.test != KT_ALWAYS) && scalar(nearest, out);
}

static bool read_side(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    return draw->solid && scalar(fragment->back_facing ? 1 : 0, out);
}

static bool read_one(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    (void)draw, (void)fragment;
    return scalar(1, out);
}

static bool read_mip(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out) {
    (void)draw;
    for (uint32_t index = 0; index < fragment->step_count; index++) {
        const kt_traced_fetch *fetch = fragment->steps[index].fetch;
        if (fetch && fetch->kind == KT_FETCH_SAMPLE && fetch->sampler.texture) {
            return scalar(fetch->lod, out);
        }
    }
    return false;
}

const kt_gauge kt_gauges[] = {
    {"depth", "as the depth test has it", .read = read_depth},
    {"distance", "the w of clip space", .read = read_distance},
    {"eye-depth", "along the camera's axis", .read = read_eye_depth},
    {"parts", "a number for each surface", .style = KT_VIEW_LEVELS, .read = read_part},
    {"normals", "which way the surfaces face", .read = read_normal},
    {"wireframe", "the triangles' edges", .style = KT_VIEW_EDGES, .read = read_edges},
    {"backfaces", "which side shows, before culling", .style = KT_VIEW_SIDES, .sees_culled = true,
     .read = read_side},
    {"overdraw", "fragments that reach the depth test", .style = KT_VIEW_LEVELS, .sums = true,
     .read = read_one},
    {"mip", "the level of the first filtered fetch", .style = KT_VIEW_LEVELS, .needs_shading = true,
     .read = read_mip},
    {.name = NULL}};

static bool pick_step(const kt_selector *selector, float light, const kt_step *steps,
                      uint32_t count, kt_named *out) {
    bool within = light < 0, found = false;
    for (uint32_t index = 0, times = 0; index < count; index++) {
        if (light >= 0 && strcmp(steps[index].name, "light.index") == 0) {
            within = steps[index].value[0] == light;
        }
        if (within && steps[index].name[0] == selector->name[0]) {
            kt_named named = kt_named_step(&steps[index]);
            if (kt_selector_picks(selector, &named) && ++times >= selector->time) {
                *out = named;
                found = true;
                // A variable of GLSL stands for its last value.
                if (selector->time || !steps[index].origin.operation) {
                    break;
                }
            }
        }
    }
    return found;
}

static bool pick_vertex_step(const kt_selector *selector, const kt_fragment *fragment,
                             kt_named *out) {
    kt_named corners[3] = {{0}};
    for (uint32_t corner = 0; corner < fragment->vertex_count && corner < 3; corner++) {
        const kt_traced_vertex *vertex = &fragment->vertices[corner];
        if (!pick_step(selector, -1, vertex->steps, vertex->step_count, &corners[corner])) {
            return false;
        }
    }
    *out = corners[0];
    for (int i = 0; i < 4; i++) {
        const kt_vec3 values = {corners[0].value[i], corners[1].value[i], corners[2].value[i]};
        out->value[i] = kt_vec3_dot(values, fragment->barycentrics);
    }
    return true;
}

bool kt_gauge_selected(const kt_selector *selector, const kt_gauged_draw *draw,
                       const kt_fragment *fragment, kt_named *out) {
    if (pick_step(selector, draw->light, fragment->steps, fragment->step_count, out) ||
        pick_vertex_step(selector, fragment, out)) {
        return true;
    }
    kt_named values[KT_MAX_FRAGMENT_VALUES];
    uint32_t count = kt_name_varyings(draw->draw->shader, fragment->varyings,
                                      fragment->shaded ? fragment->varying_count : 0, values);
    count += kt_name_results(draw->draw, fragment, 0, values + count);
    for (uint32_t index = 0; index < count; index++) {
        *out = values[index];
        if (kt_selector_picks(selector, out)) {
            return true;
        }
    }
    return false;
}
