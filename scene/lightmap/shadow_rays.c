// Casts the rays of some neighbouring texels to one light, a triangle at a time. A triangle's
// shadow is bounded by four planes, and mostly all the rays start on the same side of them.
#include "bake.h"

#include <math.h>
#include <string.h>

enum {
    PLANES = 4,
    // Past this many triangles, and some for each texel, the open rays are cast one by one.
    MOST_TRIANGLES = 64,
    MORE_PER_TEXEL = 12,
};

// A ray stops short of a lamp, which may sit on a surface.
#define LAMP_REACH 0.9999f

// Positive inside, at an offset from the origins' centre.
typedef struct plane {
    kt_vec3 normal;
    float at_centre;
} plane;

typedef struct shaft {
    const kt_origins *origins;
    const kt_casters *casters;
    const kt_light *light;
    int32_t open[KT_ORIGINS];
    uint32_t open_groups; // a bit for each that has an open ray
    uint32_t triangles;   // visited so far
    kt_ray ray;           // when they are cast one by one
    uint32_t latest;      // to block a ray, and so the likeliest to block the next
} shaft;

static kt_bounds bounds_of_group(const kt_origins *origins, uint32_t group) {
    const uint32_t first = group * KT_GROUP_RAYS, end = KT_TEXEL_RAYS * origins->count;
    kt_bounds bounds = kt_bounds_at(origins->points[first]);
    for (uint32_t i = first + 1; i < first + KT_GROUP_RAYS && i < end; i++) {
        bounds = kt_bounds_join(bounds, kt_bounds_at(origins->points[i]));
    }
    return bounds;
}

void kt_origins_measure(kt_origins *origins) {
    const uint32_t count = KT_TEXEL_RAYS * origins->count;
    kt_bounds groups[KT_RAY_GROUPS], all = kt_bounds_at(origins->points[0]);
    for (uint32_t group = 0; group * KT_GROUP_RAYS < count; group++) {
        groups[group] = bounds_of_group(origins, group);
        all = kt_bounds_join(all, groups[group]);
    }
    float centre[3], half[3];
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = (all.max[axis] - all.min[axis]) / 2;
        centre[axis] = all.min[axis] + half[axis];
        for (uint32_t group = 0; group * KT_GROUP_RAYS < count; group++) {
            const float low = groups[group].min[axis] - centre[axis],
                        high = groups[group].max[axis] - centre[axis];
            origins->group_offsets[axis][group] = (low + high) / 2;
            origins->group_half_sizes[axis][group] = (high - low) / 2;
        }
    }
    origins->bounds = all;
    origins->half_size = (kt_vec3){half[0], half[1], half[2]};
    origins->centre = (kt_vec3){centre[0], centre[1], centre[2]};
    for (uint32_t i = 0; i < count; i++) {
        origins->offsets[0][i] = origins->points[i].x - centre[0];
        origins->offsets[1][i] = origins->points[i].y - centre[1];
        origins->offsets[2][i] = origins->points[i].z - centre[2];
    }
}

static inline kt_ray ray_from(const shaft *s, kt_vec3 from) {
    const kt_light *light = s->light;
    const uint32_t ignored = s->origins->ignored_surface;
    return light->kind == KT_DIRECTIONAL_LIGHT
               ? (kt_ray){from, kt_minus((kt_vec3){0}, light->direction), INFINITY, ignored}
               : (kt_ray){from, kt_minus(light->position, from), LAMP_REACH, ignored};
}

// Rounding in a plane through a distant light grows with its distance from the corner that it is
// measured at, so each edge's plane is measured at that edge.
static inline plane edge_plane(const shaft *s, kt_vec3 start, kt_vec3 along, float side) {
    const kt_vec3 normal =
        kt_step_along((kt_vec3){0}, kt_normal_to(ray_from(s, start).direction, along), side);
    return (plane){normal, kt_inner(normal, kt_minus(s->origins->centre, start))};
}

static inline plane mixed(plane a, plane b, float share) {
    return (plane){kt_step_along(a.normal, b.normal, share), a.at_centre + b.at_centre * share};
}

// The most that the plane's value differs, at any origin, from that at the centre.
static inline float spread(const shaft *s, plane p) {
    const kt_vec3 size = {fabsf(p.normal.x), fabsf(p.normal.y), fabsf(p.normal.z)};
    return kt_inner(size, s->origins->half_size) * 1.01f;
}

// False when the shadow misses all the origins.
static bool bound_shadow(const shaft *s, const kt_caster *caster, plane planes[PLANES]) {
    const kt_vec3 a = caster->corner, normal = kt_normal_to(caster->to_b, caster->to_c);
    const float lamp = kt_inner(normal, ray_from(s, a).direction), side = lamp > 0 ? 1.0f : -1.0f;
    const kt_vec3 away = kt_step_along((kt_vec3){0}, normal, -side);
    planes[3] = (plane){away, kt_inner(away, kt_minus(s->origins->centre, a))};
    const float depth = planes[3].at_centre + spread(s, planes[3]);
    const float least = s->light->kind == KT_DIRECTIONAL_LIGHT ? 0 : depth * (1 - LAMP_REACH);
    if (!(depth > 0 && fabsf(lamp) > least)) {
        return false;
    }
    planes[0] = edge_plane(s, a, caster->to_b, side);
    planes[1] = edge_plane(s, a, caster->to_c, -side);
    planes[2] = edge_plane(s, kt_step_along(a, caster->to_b, 1),
                           kt_minus(caster->to_c, caster->to_b), side);
    // Each is a corner's weight times their sum.
    const plane sum = mixed(mixed(planes[0], planes[1], 1), planes[2], 1);
    for (int i = 0; i < 3; i++) {
        planes[i] = mixed(planes[i], sum, KT_CASTER_OVERLAP);
        if (!(planes[i].at_centre + spread(s, planes[i]) >= 0)) {
            return false;
        }
    }
    return true;
}

static inline int32_t is_inside(const kt_origins *origins, plane p, size_t i) {
    return p.normal.x * origins->offsets[0][i] + p.normal.y * origins->offsets[1][i] +
               p.normal.z * origins->offsets[2][i] >
           -p.at_centre;
}

static inline int32_t is_shadowed(const kt_origins *origins, const plane *planes, size_t i) {
    return is_inside(origins, planes[0], i) & is_inside(origins, planes[1], i) &
           is_inside(origins, planes[2], i) & is_inside(origins, planes[3], i);
}

// For each group, the most and the least that its rays can be inside the shadow.
static void measure_groups(const kt_origins *restrict origins, const plane *restrict planes,
                           float *restrict most, float *restrict least) {
    for (size_t i = 0; i < KT_RAY_GROUPS; i++) {
        most[i] = least[i] = INFINITY;
    }
    for (const plane *p = planes; p < planes + PLANES; p++) {
        for (size_t i = 0; i < KT_RAY_GROUPS; i++) {
            const float middle = p->normal.x * origins->group_offsets[0][i] +
                                 p->normal.y * origins->group_offsets[1][i] +
                                 p->normal.z * origins->group_offsets[2][i] + p->at_centre;
            const float reach = fabsf(p->normal.x) * origins->group_half_sizes[0][i] +
                                fabsf(p->normal.y) * origins->group_half_sizes[1][i] +
                                fabsf(p->normal.z) * origins->group_half_sizes[2][i];
            most[i] = kt_smaller(middle + reach, most[i]);
            least[i] = kt_smaller(middle - reach, least[i]);
        }
    }
}

// These two say whether a ray of the group is still open.
static bool close_rays(int32_t *restrict open, const kt_origins *restrict origins,
                       const plane *restrict planes, size_t first) {
    int32_t any = 0;
    for (size_t i = 0; i < KT_GROUP_RAYS; i++) {
        open[first + i] &= ~is_shadowed(origins, planes, first + i);
        any |= open[first + i];
    }
    return any;
}

static bool close_rays_but_for_holes(shaft *s, uint32_t id, const plane *planes, size_t first) {
    int32_t any = 0;
    for (size_t i = first; i < first + KT_GROUP_RAYS; i++) {
        if (s->open[i] && is_shadowed(s->origins, planes, i)) {
            const kt_ray ray = ray_from(s, s->origins->points[i]);
            s->open[i] = !kt_caster_blocks(s->casters, id, &ray);
        }
        any |= s->open[i];
    }
    return any;
}

static void close_groups(shaft *s, uint32_t id, const plane *planes) {
    const kt_surface *surface = &s->casters->surfaces[s->casters->triangles[id].surface];
    const bool holes = kt_surface_shadow_cutoff(surface) > 0;
    float most[KT_RAY_GROUPS], least[KT_RAY_GROUPS];
    measure_groups(s->origins, planes, most, least);
    for (size_t group = 0; s->open_groups >> group; group++) {
        const size_t first = group * KT_GROUP_RAYS;
        if (!(s->open_groups >> group & 1) || most[group] < 0) {
            continue;
        }
        if (holes ? !close_rays_but_for_holes(s, id, planes, first)
                  : least[group] > 0 || !close_rays(s->open, s->origins, planes, first)) {
            memset(&s->open[first], 0, KT_GROUP_RAYS * sizeof *s->open);
            s->open_groups &= ~(1u << group);
            s->latest = id;
        }
    }
}

// True when there is no use in going on.
static bool cast_triangle(void *user, uint32_t id) {
    shaft *s = user;
    const kt_caster *caster = &s->casters->triangles[id];
    plane planes[PLANES];
    if (caster->surface == s->origins->ignored_surface) {
        return false;
    }
    if (bound_shadow(s, caster, planes)) {
        close_groups(s, id, planes);
    }
    return !s->open_groups || ++s->triangles > MOST_TRIANGLES + MORE_PER_TEXEL * s->origins->count;
}

static bool blocks_ray(void *user, uint32_t id) {
    shaft *s = user;
    const bool blocked = kt_caster_blocks(s->casters, id, &s->ray);
    s->latest = blocked ? id : s->latest;
    return blocked;
}

static bool is_open(shaft *s, kt_vec3 origin) {
    const kt_bounds point = kt_bounds_at(origin);
    s->ray = ray_from(s, origin);
    return !(s->latest != KT_NONE && blocks_ray(s, s->latest)) &&
           !kt_casters_along(s->casters, &s->ray, &point, blocks_ray, s);
}

// The two halves of a wall mostly follow each other.
static bool cast_likeliest(shaft *s) {
    const uint32_t id = s->latest, other = id ^ 1;
    return id != KT_NONE &&
           (cast_triangle(s, id) || (other < s->casters->tree.count && cast_triangle(s, other)));
}

void kt_origins_shade(const kt_origins *origins, const kt_casters *casters, const kt_light *light,
                      uint32_t *blocker, float strengths[KT_LIGHT_POINTS]) {
    shaft s = {.origins = origins, .casters = casters, .light = light, .latest = *blocker};
    for (uint32_t point = 0; point < origins->count; point++) {
        const int32_t lit = strengths[point] > 0;
        for (uint32_t i = 0; i < KT_TEXEL_RAYS; i++) {
            s.open[KT_TEXEL_RAYS * point + i] = lit;
        }
        s.open_groups |= (uint32_t)lit << KT_TEXEL_RAYS * point / KT_GROUP_RAYS;
    }
    const kt_ray middle = ray_from(&s, origins->centre);
    const bool stopped = cast_likeliest(&s) ||
                         kt_casters_along(casters, &middle, &origins->bounds, cast_triangle, &s);
    for (uint32_t i = 0; stopped && s.open_groups && i < KT_TEXEL_RAYS * origins->count; i++) {
        s.open[i] = s.open[i] && is_open(&s, origins->points[i]);
    }
    *blocker = s.latest;
    for (size_t point = 0; point < origins->count; point++) {
        const int32_t *open = &s.open[KT_TEXEL_RAYS * point];
        strengths[point] *= (float)(open[0] + open[1] + open[2] + open[3]) / KT_TEXEL_RAYS;
    }
}
