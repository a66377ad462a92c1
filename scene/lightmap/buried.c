// Filtering would spread the darkness of a texel under a crate onto the floor around it, and the
// light of one under a wall into the next room. So a ray that would start just inside a solid
// starts outside its nearest side instead.
#include "bake.h"

#include <math.h>

// In texels: as far as a ray's origin can be from a point whose filter reads it.
#define DEEPEST 1.8f
#define CLEARANCE 0.05f
#define SMALLEST_SIDE 2.0f

// The nearest way out for one origin.
typedef struct way_out {
    float distance;
    uint32_t caster;
} way_out;

typedef struct digging {
    const kt_origins *origins;
    const kt_casters *casters;
    way_out ways[KT_ORIGINS];
    float firsts[3][KT_LIGHT_POINTS]; // each texel's first origin, laid out for vector code
} digging;

static kt_vec3 front_of(const kt_casters *casters, uint32_t id) {
    const kt_caster *caster = &casters->triangles[id];
    const kt_vec3 normal = kt_normal_to(caster->to_b, caster->to_c);
    return casters->surfaces[caster->surface].mirrored ? kt_minus((kt_vec3){0}, normal) : normal;
}

// Along the lit surface. Its length is the sine of the angle between the two.
static kt_vec3 sideways(kt_vec3 front, kt_vec3 normal) {
    return kt_step_along(front, normal, -kt_inner(front, normal));
}

// Detail that is finer than the texels hides none of them.
static bool is_clutter(void *user, uint32_t node) {
    const digging *dig = user;
    const kt_bounds *box = &dig->casters->tree.nodes[node].bounds;
    const float size = kt_larger(kt_larger(box->max[0] - box->min[0], box->max[1] - box->min[1]),
                                 box->max[2] - box->min[2]);
    return size < SMALLEST_SIDE * dig->origins->texel;
}

static kt_bounds bounds_of(const kt_caster *caster) {
    const kt_bounds b = kt_bounds_at(kt_step_along(caster->corner, caster->to_b, 1)),
                    c = kt_bounds_at(kt_step_along(caster->corner, caster->to_c, 1));
    return kt_bounds_join(kt_bounds_at(caster->corner), kt_bounds_join(b, c));
}

// This has no branch, so that a loop of it becomes vector code.
static inline int32_t is_beside(const kt_bounds *box, kt_vec3 point, float reach) {
    return (point.x > box->min[0] - reach) & (point.x < box->max[0] + reach) &
           (point.y > box->min[1] - reach) & (point.y < box->max[1] + reach) &
           (point.z > box->min[2] - reach) & (point.z < box->max[2] + reach);
}

// A triangle that may be a solid's side.
typedef struct wall {
    uint32_t id;
    kt_vec3 corner, front;
    kt_bounds box;
} wall;

static void try_wall(digging *dig, const wall *side, uint32_t point) {
    const kt_origins *origins = dig->origins;
    const float cosine = kt_inner(side->front, origins->normals[point]);
    // A solid's top or bottom does not lead out along the surface.
    if (fabsf(cosine) > 0.9f) {
        return;
    }
    const kt_vec3 along = sideways(side->front, origins->normals[point]);
    const float sine = sqrtf(1 - cosine * cosine);
    for (uint32_t i = KT_TEXEL_RAYS * point; i < KT_TEXEL_RAYS * (point + 1); i++) {
        const kt_ray ray = {.origin = origins->points[i], .direction = along};
        const float distance = kt_inner(side->front, kt_minus(side->corner, ray.origin)) / sine;
        if (distance >= 0 && distance < dig->ways[i].distance &&
            is_beside(&side->box, kt_step_along(ray.origin, along, distance / sine),
                      CLEARANCE * origins->texel) &&
            kt_caster_distance(dig->casters, side->id, &ray) >= 0) {
            dig->ways[i] = (way_out){distance, side->id};
        }
    }
}

// Lists the texels that lie close behind the wall, and returns their number.
static uint32_t find_near(const digging *dig, wall side, uint32_t *restrict near) {
    const float texel = dig->origins->texel, reach = (DEEPEST + 1) * texel;
    int32_t is_near[KT_LIGHT_POINTS], any = 0;
    for (uint32_t i = 0; i < KT_LIGHT_POINTS; i++) {
        const kt_vec3 first = {dig->firsts[0][i], dig->firsts[1][i], dig->firsts[2][i]};
        const float height = kt_inner(side.front, kt_minus(first, side.corner));
        is_near[i] = (height < texel) & (height > -reach) & is_beside(&side.box, first, reach);
        any |= is_near[i];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; any && i < dig->origins->count; i++) {
        near[count] = i;
        count += (uint32_t)is_near[i];
    }
    return count;
}

static bool try_way_out(void *user, uint32_t id) {
    digging *dig = user;
    const kt_origins *origins = dig->origins;
    const kt_caster *caster = &dig->casters->triangles[id];
    const kt_surface *surface = &dig->casters->surfaces[caster->surface];
    if (caster->surface == origins->ignored_surface || surface->cull != KT_CULL_BACK ||
        kt_surface_shadow_cutoff(surface) > 0) {
        return false;
    }
    const wall side = {id, caster->corner, kt_vec3_normalize(front_of(dig->casters, id)),
                       bounds_of(caster)};
    uint32_t near[KT_LIGHT_POINTS];
    for (uint32_t i = 0, count = find_near(dig, side, near); i < count; i++) {
        try_wall(dig, &side, near[i]);
    }
    return false;
}

typedef struct probe {
    const kt_casters *casters;
    kt_ray ray;
    uint32_t surface;
    bool from_behind; // the nearest triangle of that surface is met
} probe;

static bool keep_nearest(void *user, uint32_t id) {
    probe *p = user;
    const float distance = p->casters->triangles[id].surface == p->surface
                               ? kt_caster_distance(p->casters, id, &p->ray)
                               : -1;
    if (distance >= 0 && distance < p->ray.reach) {
        p->ray.reach = distance;
        p->from_behind = kt_inner(front_of(p->casters, id), p->ray.direction) > 0;
    }
    return false;
}

// A point behind a lone, one-sided wall is not inside anything.
static bool is_inside(const kt_casters *casters, uint32_t index, kt_vec3 point, kt_vec3 inwards) {
    const kt_surface *surface = &casters->surfaces[index];
    const kt_box box = kt_box_transform(surface->bounds, surface->uniforms.world);
    const float across = kt_vec3_length(kt_minus(box.max, box.min));
    probe p = {casters, {.origin = point, .direction = inwards, .reach = across}, index, false};
    (void)kt_surface_along(casters, index, &p.ray, keep_nearest, &p);
    return p.from_behind;
}

void kt_origins_dig_out(kt_origins *origins, const kt_casters *casters) {
    const float deepest = DEEPEST * origins->texel;
    const uint32_t count = KT_TEXEL_RAYS * origins->count;
    digging dig = {.origins = origins, .casters = casters};
    for (uint32_t i = 0; i < count; i++) {
        dig.ways[i] = (way_out){deepest, KT_NONE};
    }
    for (size_t point = 0; point < origins->count; point++) {
        const kt_vec3 first = origins->points[KT_TEXEL_RAYS * point];
        dig.firsts[0][point] = first.x;
        dig.firsts[1][point] = first.y;
        dig.firsts[2][point] = first.z;
    }
    kt_bounds around = origins->bounds;
    for (int axis = 0; axis < 3; axis++) {
        around.min[axis] -= deepest;
        around.max[axis] += deepest;
    }
    (void)kt_tree_search(&casters->tree, &around, is_clutter, try_way_out, &dig);

    bool moved = false;
    for (uint32_t i = 0; i < count; i++) {
        const way_out way = dig.ways[i];
        if (way.caster == KT_NONE) {
            continue;
        }
        const kt_vec3 out = kt_vec3_normalize(
            sideways(front_of(casters, way.caster), origins->normals[i / KT_TEXEL_RAYS]));
        kt_vec3 *point = &origins->points[i];
        if (is_inside(casters, casters->triangles[way.caster].surface, *point,
                      kt_vec3_scale(out, -1))) {
            *point = kt_step_along(*point, out, way.distance + CLEARANCE * origins->texel);
            moved = true;
        }
    }
    if (moved) {
        kt_origins_measure(origins);
    }
}
