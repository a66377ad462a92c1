// The static triangles that cast baked shadows, and rays through them.
#include "bake.h"

#include <math.h>
#include <string.h>

enum { MOST_TRIANGLES = 1 << 25 };
// Trying each triangle of such a surface is quicker than a search among those of its neighbours.
enum { FEW_TRIANGLES = 128 };

bool kt_surface_casts_baked(const kt_surface *surface) {
    return surface->casts_shadow && !surface->moving &&
           kt_mesh_describe(surface->mesh)->topology == KT_TRIANGLES;
}

static void add_surface(kt_casters *casters, uint32_t index) {
    const kt_surface *surface = &casters->surfaces[index];
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    for (uint32_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        kt_vec3 p[3];
        for (size_t i = 0; i < 3; i++) {
            p[i] = kt_mat4_point(surface->uniforms.world,
                                 kt_mesh_read3(mesh, KT_POSITION, 3 * (size_t)triangle + i));
        }
        if (kt_triangle_area(mesh, triangle, &surface->uniforms.world) > 0) {
            const uint32_t id = casters->tree.count++;
            casters->triangles[id] = (kt_caster){p[0], kt_vec3_sub(p[1], p[0]),
                                                 kt_vec3_sub(p[2], p[0]), index, triangle};
            casters->tree.items[id] = (kt_tree_item){
                kt_bounds_join(kt_bounds_join(kt_bounds_at(p[0]), kt_bounds_at(p[1])),
                               kt_bounds_at(p[2])),
                id};
        }
    }
}

// A search comes to the leaves from last to first, and to the items of each from first to last.
static void sort_by_surface(kt_casters *casters, uint32_t node) {
    const kt_tree_node *own = &casters->tree.nodes[node];
    if (own->count == 0) {
        sort_by_surface(casters, own->first + 1);
        sort_by_surface(casters, own->first);
    }
    for (uint32_t item = own->first; item < own->first + own->count; item++) {
        const uint32_t surface = casters->triangles[casters->tree.items[item].id].surface;
        casters->by_surface[casters->starts[surface + 1]++] = item;
    }
}

bool kt_casters_gather(kt_casters *casters, const kt_stage *stage, kt_error *error) {
    const kt_surface *surfaces = stage->surfaces.items;
    uint64_t count = 0;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        count +=
            kt_surface_casts_baked(&surfaces[i]) ? kt_mesh_primitive_count(surfaces[i].mesh) : 0;
    }
    if (count > MOST_TRIANGLES) {
        return KT_FAIL(error, "%llu triangles cast baked shadows; the limit is %d",
                       (unsigned long long)count, MOST_TRIANGLES);
    }
    *casters = (kt_casters){.surfaces = surfaces,
                            .triangles = KT_NEW(kt_caster, count),
                            .starts = KT_NEW(uint32_t, stage->surfaces.count + 1),
                            .by_surface = KT_NEW(uint32_t, count)};
    if (!kt_tree_reserve(&casters->tree, (uint32_t)count) || !casters->triangles ||
        !casters->starts || !casters->by_surface) {
        return KT_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        casters->starts[i + 1] = casters->tree.count; // sorting moves it to the surface's end
        if (kt_surface_casts_baked(&surfaces[i])) {
            add_surface(casters, i);
        }
    }
    if (kt_tree_build(&casters->tree) > 0) {
        sort_by_surface(casters, 0);
    }
    return true;
}

void kt_casters_free(kt_casters *casters) {
    kt_tree_free(&casters->tree);
    free(casters->triangles);
    free(casters->starts);
    free(casters->by_surface);
}

static kt_vec4 interpolate(const kt_mesh_desc *mesh, kt_attribute attribute, uint32_t triangle,
                           kt_weights at) {
    const size_t corner = 3 * (size_t)triangle;
    const kt_vec4 a = kt_mesh_read(mesh, attribute, corner),
                  b = kt_mesh_read(mesh, attribute, corner + 1),
                  c = kt_mesh_read(mesh, attribute, corner + 2);
    return (kt_vec4){.x = a.x + (b.x - a.x) * at.b + (c.x - a.x) * at.c,
                     .y = a.y + (b.y - a.y) * at.b + (c.y - a.y) * at.c,
                     .w = a.w + (b.w - a.w) * at.b + (c.w - a.w) * at.c};
}

static size_t nearest_texel(float at, kt_wrap wrap, uint32_t size) {
    if (wrap == KT_REPEAT) {
        at -= floorf(at);
    } else if (wrap == KT_MIRROR) {
        at = 1 - fabsf(at - 2 * floorf(at / 2) - 1);
    }
    return (size_t)kt_smaller(kt_larger(at * (float)size, 0), (float)(size - 1));
}

static bool is_solid(const kt_surface *surface, uint32_t triangle, kt_weights at) {
    const float cutoff = kt_surface_shadow_cutoff(surface);
    if (cutoff == 0) {
        return true;
    }
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    const kt_sampler *sampler = &surface->sampler;
    float alpha = surface->uniforms.color.w;
    if (mesh->attributes[KT_COLOR].data && mesh->attributes[KT_COLOR].components == 4) {
        alpha *= interpolate(mesh, KT_COLOR, triangle, at).w;
    }
    if (sampler->texture) {
        const kt_vec4 uv =
            mesh->attributes[KT_UV].data ? interpolate(mesh, KT_UV, triangle, at) : (kt_vec4){0};
        const kt_level level = kt_texture_level(sampler->texture, 0);
        const uint8_t *row =
            (const uint8_t *)level.pixels +
            nearest_texel(uv.y, sampler->wrap_v, level.height) * (size_t)level.stride;
        alpha *= (float)row[4 * nearest_texel(uv.x, sampler->wrap_u, level.width) + 3] / 255;
    }
    return alpha >= cutoff;
}

static inline float volume(kt_vec3 a, kt_vec3 b, kt_vec3 c) {
    return kt_inner(a, kt_normal_to(b, c));
}

// Cramer's rule for origin + t * direction = corner + b * to_b + c * to_c.
static inline float distance_to(const kt_caster *caster, const kt_ray *ray, kt_weights *at) {
    const kt_vec3 from = kt_minus(ray->origin, caster->corner);
    const float inverse = 1 / volume(caster->to_b, ray->direction, caster->to_c);
    *at = (kt_weights){volume(from, ray->direction, caster->to_c) * inverse,
                       volume(ray->direction, from, caster->to_b) * inverse};
    return at->b >= -KT_CASTER_OVERLAP && at->c >= -KT_CASTER_OVERLAP &&
                   at->b + at->c <= 1 + KT_CASTER_OVERLAP
               ? volume(caster->to_c, from, caster->to_b) * inverse
               : -1;
}

float kt_caster_distance(const kt_casters *casters, uint32_t id, const kt_ray *ray) {
    kt_weights at;
    return distance_to(&casters->triangles[id], ray, &at);
}

bool kt_caster_blocks(const kt_casters *casters, uint32_t id, const kt_ray *ray) {
    const kt_caster *caster = &casters->triangles[id];
    kt_weights at;
    const float t = distance_to(caster, ray, &at);
    return t > 0 && t < ray->reach && caster->surface != ray->ignored_surface &&
           is_solid(&casters->surfaces[caster->surface], caster->triangle, at);
}

// Where a bundle of rays passes one side of a box.
typedef struct side {
    size_t offset; // of that side in a kt_bounds
    float origin, inverse;
} side;

// The rays from a box of origins. Those to a point converge, so they may enter by fewer sides
// than three.
typedef struct bundle {
    side sides[6]; // those that it enters by come first
    int entries;
    float reach;
} bundle;

static float inverse_of(float value) {
    return 1 / (fabsf(value) > 1e-30f ? value : 1e-30f);
}

static bundle bundle_of(const kt_ray *ray, const kt_bounds *origins) {
    const float from[3] = {ray->origin.x, ray->origin.y, ray->origin.z},
                direction[3] = {ray->direction.x, ray->direction.y, ray->direction.z};
    bundle rays = {.reach = ray->reach};
    int exits = 0;
    for (size_t i = 0; i < 6; i++) {
        const size_t axis = i % 3;
        const float origin = i < 3 ? origins->max[axis] : origins->min[axis];
        const float inverse = inverse_of(direction[axis] + (from[axis] - origin) / ray->reach);
        const bool enters = (inverse > 0) == (i < 3);
        rays.sides[enters ? rays.entries++ : 5 - exits++] =
            (side){i * sizeof(float), origin, inverse};
    }
    return rays;
}

static inline float distance_to_side(const side *s, const kt_bounds *box) {
    float at;
    memcpy(&at, (const char *)box + s->offset, sizeof at);
    return (at - s->origin) * s->inverse;
}

static inline bool crosses(const bundle *rays, const kt_bounds *box) {
    float enters = 0, leaves = rays->reach;
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        const float t = distance_to_side(&rays->sides[i], box);
        if (i < rays->entries) {
            enters = kt_larger(t, enters);
        } else {
            leaves = kt_smaller(t, leaves);
        }
    }
    return enters <= leaves * (1 + KT_CASTER_OVERLAP);
}

bool kt_casters_along(const kt_casters *casters, const kt_ray *ray, const kt_bounds *origins,
                      kt_tree_visitor *visit, void *user) {
    const kt_tree *tree = &casters->tree;
    const bundle line = bundle_of(ray, origins);
    uint32_t stack[KT_TREE_DEPTH];
    stack[0] = 0;
    for (uint32_t top = tree->count > 0; top > 0;) {
        const kt_tree_node *node = &tree->nodes[stack[--top]];
        if (!crosses(&line, &node->bounds)) {
            continue;
        }
        if (node->count == 0) {
            stack[top++] = node->first;
            stack[top++] = node->first + 1;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (crosses(&line, &tree->items[i].bounds) && visit(user, tree->items[i].id)) {
                return true;
            }
        }
    }
    return false;
}

bool kt_surface_along(const kt_casters *casters, uint32_t surface, const kt_ray *ray,
                      kt_tree_visitor *visit, void *user) {
    const kt_bounds origin = kt_bounds_at(ray->origin);
    const uint32_t first = casters->starts[surface], end = casters->starts[surface + 1];
    if (end - first > FEW_TRIANGLES) {
        return kt_casters_along(casters, ray, &origin, visit, user);
    }
    const bundle line = bundle_of(ray, &origin);
    for (uint32_t i = first; i < end; i++) {
        const kt_tree_item *item = &casters->tree.items[casters->by_surface[i]];
        if (crosses(&line, &item->bounds) && visit(user, item->id)) {
            return true;
        }
    }
    return false;
}
