// Fits shadow maps to the static geometry, without regard to the camera.
#include "shadows.h"

#include <float.h>
#include <math.h>

// Room around the casters for filter taps and the normal offset, and for a blur.
enum { BORDER_TEXELS = 2, BLURRED_BORDER_TEXELS = 4 };

// A floor is vast when it is this many times as wide as what stands on it.
enum { VAST = 8 };

static float breadth(kt_box box) {
    return kt_box_is_empty(box) ? 0 : (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

static bool shows_shadows(const kt_surface *surface) {
    return !surface->uniforms.ignores_shadows && surface->uniforms.shading != KT_UNLIT;
}

// What a map is fitted to: the static surfaces that take part, or the moving ones if none does.
typedef struct subject {
    const kt_stage *stage;
    const kt_shadow_map *map;
    bool moving;
} subject;

static bool belongs(const subject *fitted, const kt_surface *surface) {
    return surface->moving == fitted->moving && (surface->casts_shadow || shows_shadows(surface));
}

static kt_shadow_bounds world_bounds(const subject *fitted, const kt_box *boxes) {
    const kt_surface *surfaces = fitted->stage->surfaces.items;
    kt_box ground = kt_box_empty(), others = ground;
    float clearance = FLT_MAX;
    for (uint32_t i = 0; i < fitted->stage->surfaces.count; i++) {
        if (belongs(fitted, &surfaces[i])) {
            const bool is_ground =
                surfaces[i].convex && kt_box_size(boxes[i]) > kt_box_size(ground);
            others = kt_box_union(others, is_ground ? ground : boxes[i]);
            ground = is_ground ? boxes[i] : ground;
            const float distance = kt_distance_to_box(fitted->map->light->position, boxes[i]);
            clearance = surfaces[i].casts_shadow ? kt_smaller(clearance, distance) : clearance;
        }
    }
    const kt_box all = kt_box_union(ground, others);
    return (kt_shadow_bounds){all, kt_box_is_empty(others) ? all : others, clearance, fitted->stage,
                              boxes};
}

// Bounds in the light's space, whose -Z is the way the light travels.
typedef struct reach {
    kt_box casters, all;
} reach;

static kt_box seen_by_light(const kt_surface *surface, kt_mat4 to_light) {
    return kt_box_transform(surface->bounds, kt_mat4_mul(to_light, surface->uniforms.world));
}

// `box`, no further than `distance` from `centre` across the light.
static kt_box cropped(kt_box box, kt_vec3 centre, float distance) {
    return (kt_box){{kt_larger(box.min.x, centre.x - distance),
                     kt_larger(box.min.y, centre.y - distance), box.min.z},
                    {kt_smaller(box.max.x, centre.x + distance),
                     kt_smaller(box.max.y, centre.y + distance), box.max.z}};
}

static float distance_across(kt_vec3 centre, kt_box box) {
    return kt_larger(kt_larger(box.max.x - centre.x, centre.x - box.min.x),
                     kt_larger(box.max.y - centre.y, centre.y - box.min.y));
}

// A moving mesh may turn up anywhere, so the map covers all that is static unless the floor is
// vast. That is halved towards what stands on it, which leaves the map still between two halvings.
static kt_box playing_field(const subject *fitted, kt_mat4 to_light, kt_box all, kt_box standing) {
    const kt_box anchor = kt_box_is_empty(standing) ? all : standing;
    const kt_vec3 centre = kt_vec3_scale(kt_vec3_add(anchor.min, anchor.max), 0.5f);
    const kt_surface *surfaces = fitted->stage->surfaces.items;
    for (uint32_t i = 0; i < fitted->stage->surfaces.count; i++) {
        if (surfaces[i].moving && surfaces[i].casts_shadow) {
            standing = kt_box_union(standing, seen_by_light(&surfaces[i], to_light));
        }
    }
    const float needed = kt_box_is_empty(standing) ? 0 : distance_across(centre, standing);
    float distance = distance_across(centre, all);
    if (!(needed > 0 && distance > VAST * needed && distance < FLT_MAX)) {
        return all;
    }
    while (distance / 2 >= 1.25f * needed) {
        distance /= 2;
    }
    return cropped(all, centre, distance);
}

// The broadest convex surface is usually the floor. It cannot shadow itself, so the map needs to
// cover it only where something else is above or below.
static reach measure(const subject *fitted, kt_mat4 to_light) {
    kt_box casters = kt_box_empty(), ground = casters, others = casters;
    const kt_surface *surfaces = fitted->stage->surfaces.items;
    for (uint32_t i = 0; i < fitted->stage->surfaces.count; i++) {
        const kt_surface *surface = &surfaces[i];
        if (!belongs(fitted, surface)) {
            continue;
        }
        const kt_box box = seen_by_light(surface, to_light);
        const bool is_ground = surface->convex && breadth(box) > breadth(ground);
        casters = surface->casts_shadow ? kt_box_union(casters, box) : casters;
        others = kt_box_union(others, is_ground ? ground : box);
        ground = is_ground ? box : ground;
    }
    const kt_box all = kt_box_union(ground, others);
    if (kt_shadow_brightens(&fitted->map->light->shadow)) {
        return (reach){all, all};
    }
    if (fitted->map->options.spans_all) {
        return (reach){playing_field(fitted, to_light, all, others), all};
    }
    const kt_box overlap = {{kt_larger(casters.min.x, others.min.x),
                             kt_larger(casters.min.y, others.min.y), casters.min.z},
                            {kt_smaller(casters.max.x, others.max.x),
                             kt_smaller(casters.max.y, others.max.y), casters.max.z}};
    const bool overlaps = overlap.min.x < overlap.max.x && overlap.min.y < overlap.max.y;
    return (reach){overlaps ? overlap : casters, all};
}

// The most that rounding can move a point of the box.
static float rounding_error(kt_box box) {
    return 4 * FLT_EPSILON * kt_larger(kt_vec3_length(box.min), kt_vec3_length(box.max));
}

static float snap(float value, float step) {
    return step * floorf(value / step);
}

typedef struct window {
    kt_vec2 centre, size;
} window;

static window window_around(kt_box casters, float texels, float border) {
    const float padded = texels / kt_larger(texels - 2 * border, 4),
                least = rounding_error(casters);
    const kt_vec3 size = kt_vec3_sub(casters.max, casters.min);
    return (window){{casters.min.x + size.x / 2, casters.min.y + size.y / 2},
                    {kt_larger(size.x, least) * padded, kt_larger(size.y, least) * padded}};
}

// Moves in whole texels, so that shadows keep still when the light's entity follows a player.
static window window_on_axis(kt_vec3 position, float extent, float texels) {
    return (window){{snap(position.x, extent / texels), snap(position.y, extent / texels)},
                    {extent, extent}};
}

// Along the light's Z.
typedef struct span {
    float nearest, farthest;
} span;

// Narrows `depths` to where the window's rays are between two planes across a world axis.
// `axis` is that axis in the light's space.
static span between_planes(span depths, window area, kt_vec3 axis, float low, float high) {
    if (fabsf(axis.z) < 0.01f) {
        return depths;
    }
    const float centre = axis.x * area.centre.x + axis.y * area.centre.y;
    const float spread = (fabsf(axis.x) * area.size.x + fabsf(axis.y) * area.size.y) / 2;
    const float a = (low - centre - spread) / axis.z, b = (high - centre + spread) / axis.z;
    const span narrowed = {kt_smaller(depths.nearest, kt_larger(a, b)),
                           kt_larger(depths.farthest, kt_smaller(a, b))};
    return narrowed.nearest >= narrowed.farthest ? narrowed : depths;
}

// ESM and VSM leak in proportion to the map's depth, so theirs leaves out most of a wide floor.
static span within_box(span depths, window area, kt_box world, const kt_mat4 *to_light) {
    depths = between_planes(depths, area, kt_matrix_column(to_light, 0), world.min.x, world.max.x);
    depths = between_planes(depths, area, kt_matrix_column(to_light, 1), world.min.y, world.max.y);
    return between_planes(depths, area, kt_matrix_column(to_light, 2), world.min.z, world.max.z);
}

static bool fit_directional(const subject *fitted, kt_box world, kt_shadow_map *map) {
    const kt_light *light = map->light;
    const kt_shadow_options *options = &map->options;
    kt_shadow *shadow = &map->light->shadow;
    const kt_mat4 to_light = kt_mat4_look_at((kt_vec3){0}, light->direction, (kt_vec3){0, 1, 0});
    const reach bounds = measure(fitted, to_light);
    if (kt_box_is_empty(bounds.casters)) {
        return false;
    }
    const bool blurred = kt_shadow_is_blurred(shadow);
    const float texels = (float)shadow->size,
                border = blurred ? BLURRED_BORDER_TEXELS : BORDER_TEXELS;
    const window area =
        options->extent > 0
            ? window_on_axis(kt_mat4_point(to_light, light->position), options->extent, texels)
            : window_around(bounds.casters, texels, border);
    span depths = {bounds.casters.max.z, bounds.all.min.z};
    depths = blurred ? within_box(depths, area, world, &to_light) : depths;

    const float width = kt_larger(area.size.x, area.size.y), texel = width / texels;
    const float noise = rounding_error(bounds.all),
                room_to_move = options->spans_all ? width / 4 : 0;
    const float margin = texel * (border + options->normal_offset) + noise + room_to_move;
    const float nearest = depths.nearest + margin, depth = nearest - depths.farthest + margin;
    if (!(texel > FLT_MIN && depth < FLT_MAX)) {
        return false;
    }

    const kt_mat4 centred = kt_mat4_mul(
        kt_mat4_translation((kt_vec3){-area.centre.x, -area.centre.y, -nearest}), to_light);
    map->to_clip[0] =
        kt_mat4_mul(kt_mat4_orthographic(area.size.x, area.size.y, depth, 0), centred);
    map->texel_depth = texel / depth;
    shadow->matrix = kt_mat4_mul(kt_mat4_orthographic(area.size.x, area.size.y, 0, depth), centred);
    shadow->bias =
        options->depth_bias > 0 ? options->depth_bias : (options->bias * texel + noise) / depth;
    shadow->normal_offset = options->normal_offset * texel;
    kt_shadow_choose_exponent(shadow, map->texel_depth);
    return true;
}

static bool is_received(const kt_stage *stage, const kt_box *boxes, const kt_shadow_map *map) {
    const kt_light *light = map->light;
    const kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (shows_shadows(&surfaces[i]) && map->index < surfaces[i].light_count &&
            (light->kind == KT_DIRECTIONAL_LIGHT ||
             kt_distance_to_box(light->position, boxes[i]) < light->radius)) {
            return true;
        }
    }
    return false;
}

bool kt_shadow_fit(const kt_stage *stage, const kt_box *boxes, kt_shadow_map *map) {
    if (!is_received(stage, boxes, map)) {
        return false;
    }
    subject fitted = {stage, map, false};
    kt_shadow_bounds world = world_bounds(&fitted, boxes);
    if (kt_box_is_empty(world.all)) {
        fitted.moving = true;
        world = world_bounds(&fitted, boxes);
    }
    return map->light->kind == KT_DIRECTIONAL_LIGHT ? fit_directional(&fitted, world.all, map)
                                                    : kt_shadow_fit_perspective(world, map);
}
