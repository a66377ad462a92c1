// Between the steps that fit shadow maps, choose their casters and draw them.
#ifndef KT_SCENE_SHADOWS_H
#define KT_SCENE_SHADOWS_H

#include "../measures.h"
#include "../stage/stage.h"

enum { KT_CUBE_FACES = 6 };

// What holds for all of a scene's maps.
typedef struct kt_shadow_policy {
    int halvings; // of the default sizes, so that the maps fit in memory
    bool things_move;
} kt_shadow_policy;

// A light's shadow properties, with the defaults and the preset applied.
typedef struct kt_shadow_options {
    float extent;                          // 0: fitted
    float bias, slope_bias, normal_offset; // in texels
    float depth_bias;                      // in units of depth
    bool spans_all; // any part of the static geometry may be shadowed, or brightened
} kt_shadow_options;

// One light's map.
typedef struct kt_shadow_map {
    kt_light *light;
    const kt_component *component;
    uint32_t index; // of the light
    bool counting;  // its draws only raise their array's count
    kt_shadow_options options;

    kt_mat4 to_clip[KT_CUBE_FACES];   // from the world, with reversed depth: +X, -X, +Y and so on
    float texel_depth;                // of a directional light: a texel's width in units of depth
    float z_near, z_far, texel_slope; // in perspective

    uint32_t face_count;             // of the faces that have casters
    uint32_t first_draw, draw_count; // in its atlas
} kt_shadow_map;

static inline bool kt_shadow_is_blurred(const kt_shadow *shadow) {
    return shadow->kind >= KT_SHADOW_ESM;
}

static inline bool kt_shadow_brightens(const kt_shadow *shadow) {
    return shadow->unclamped && shadow->gain > 1;
}

// Unless it is set, ESM's exponent keeps the leak behind a caster to a few texels.
static inline void kt_shadow_choose_exponent(kt_shadow *shadow, float texel_depth) {
    shadow->exponent =
        shadow->exponent > 0 ? shadow->exponent : kt_larger(80, 0.125f / texel_depth);
}

// options.c
kt_shadow_policy kt_shadow_policy_of(const kt_scene *scene);
// Fills in the options, and the part of the light's shadow that does not depend on geometry.
void kt_shadow_configure(const kt_scene *scene, kt_shadow_policy policy, kt_shadow_map *map);

// fit.c. Fills in the projections. `boxes` are the surfaces' bounds in the world.
// False when nothing receives the light, or there is nothing to fit to.
bool kt_shadow_fit(const kt_stage *stage, const kt_box *boxes, kt_shadow_map *map);

// perspective.c
typedef struct kt_shadow_bounds {
    kt_box all;      // of the static geometry
    kt_box detail;   // the same without the floor, if there is more than that
    float clearance; // from the light to the nearest caster's box
    const kt_stage *stage;
    const kt_box *boxes; // of its surfaces
} kt_shadow_bounds;

// From `point` to the nearest point of the box.
float kt_distance_to_box(kt_vec3 point, kt_box box);
// The same as kt_shadow_fit(), for a point or spot light.
bool kt_shadow_fit_perspective(kt_shadow_bounds bounds, kt_shadow_map *map);

// nearest.c. The distance to the nearest triangle of any caster that is beyond `least`, or `most`.
float kt_nearest_caster(const kt_shadow_bounds *bounds, kt_vec3 lamp, float least, float most);

// casters.c. Appends the map's draws, with viewports as if it lay at the atlas's origin.
bool kt_shadow_add_casters(kt_stage *stage, const kt_box *boxes, kt_shadow_map *map,
                           kt_array *draws, kt_error *error);

// passes.c
bool kt_shadow_add_passes(kt_scene *scene, kt_error *error);
// Accepts NULL.
void kt_shadow_maps_destroy(struct kt_shadow_maps *maps);

#endif
