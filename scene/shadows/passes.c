// Lays shadow maps out in an atlas for each kind of storage, and adds the passes that fill them.
#include "shadows.h"

#include <math.h>
#include <stdlib.h>

enum { DEPTH_ATLAS, ESM_ATLAS, VSM_ATLAS, ATLAS_COUNT };
enum { ALONG_ROWS, ALONG_COLUMNS, BLUR_COUNT };

static const struct {
    int slot;
    const kt_shader *blur;
    kt_format format;
    const char *depth_pass, *blur_passes[BLUR_COUNT];
} storage[ATLAS_COUNT] = {
    {KT_SLOT_DEPTH_SHADOWS, NULL, KT_DEPTH32F, "shadows", {NULL, NULL}},
    {KT_SLOT_ESM_SHADOWS, &kt_shader_esm_blur, KT_R32F, "esm depth", {"esm rows", "esm columns"}},
    {KT_SLOT_VSM_SHADOWS, &kt_shader_vsm_blur, KT_RG32F, "vsm depth", {"vsm rows", "vsm columns"}},
};

typedef struct blur_pass {
    kt_texture *target;
    kt_array uniforms; // of kt_shadow_blur
    kt_array draws;    // of kt_draw
} blur_pass;

typedef struct shadow_atlas {
    kt_array maps;    // of kt_shadow_map
    kt_array casters; // of kt_draw
    int32_t width, height;
    kt_texture *depth;
    blur_pass blurs[BLUR_COUNT];
} shadow_atlas;

struct kt_shadow_maps {
    shadow_atlas atlases[ATLAS_COUNT];
    kt_array boxes; // of kt_box: each surface's bounds in the world
};

void kt_shadow_maps_destroy(struct kt_shadow_maps *maps) {
    if (!maps) {
        return;
    }
    for (shadow_atlas *atlas = maps->atlases; atlas < maps->atlases + ATLAS_COUNT; atlas++) {
        for (blur_pass *blur = atlas->blurs; blur < atlas->blurs + BLUR_COUNT; blur++) {
            kt_texture_release(blur->target);
            free(blur->uniforms.items);
            free(blur->draws.items);
        }
        kt_texture_release(atlas->depth);
        free(atlas->maps.items);
        free(atlas->casters.items);
    }
    free(maps->boxes.items);
    free(maps);
}

// Measures once for all lights, and not at all for a scene without shadows.
static bool measure_surfaces(const kt_stage *stage, kt_array *boxes, kt_error *error) {
    const kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = boxes->count; i < stage->surfaces.count; i++) {
        kt_box *box = KT_PUSH(boxes, kt_box, error);
        if (!box) {
            return false;
        }
        *box = kt_box_transform(surfaces[i].bounds, surfaces[i].uniforms.world);
    }
    return true;
}

static bool add_map(kt_scene *scene, uint32_t index, kt_shadow_policy policy, bool counting,
                    kt_error *error) {
    kt_stage *stage = scene->stage;
    const kt_entity *lamp = ((const kt_entity **)stage->lamps.items)[index];
    const int32_t kind = ((const kt_light_state *)kt_state(lamp, KT_COMPONENT_LIGHT))->shadow;
    if (kind == KT_SHADOW_NONE) {
        return true;
    }
    shadow_atlas *atlas = &stage->shadow_maps->atlases[kind == KT_SHADOW_ESM   ? ESM_ATLAS
                                                       : kind == KT_SHADOW_VSM ? VSM_ATLAS
                                                                               : DEPTH_ATLAS];
    kt_shadow_map *map = KT_PUSH(&atlas->maps, kt_shadow_map, error);
    if (!map || !measure_surfaces(stage, &stage->shadow_maps->boxes, error)) {
        return false;
    }
    *map = (kt_shadow_map){.light = (kt_light *)stage->lights.items + index,
                           .component = lamp->components[KT_COMPONENT_LIGHT],
                           .index = index,
                           .counting = counting};
    kt_shadow_configure(scene, policy, map);
    const kt_box *boxes = stage->shadow_maps->boxes.items;
    if (kt_shadow_fit(stage, boxes, map) &&
        !kt_shadow_add_casters(stage, boxes, map, &atlas->casters, error)) {
        return kt_blame_component(map->component, error);
    }
    if (map->face_count == 0) {
        map->light->shadow = (kt_shadow){0};
        atlas->maps.count--;
    }
    return true;
}

static bool comes_before(const kt_shadow_map *a, const kt_shadow_map *b) {
    const int32_t difference = a->light->shadow.size - b->light->shadow.size;
    return difference ? difference > 0 : a->index < b->index;
}

// Shell's sort, since qsort() would allocate in every frame.
static void sort_by_falling_size(kt_shadow_map *maps, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t next = gap; next < count; next++) {
            for (uint32_t i = next; i >= gap && comes_before(&maps[i], &maps[i - gap]); i -= gap) {
                const kt_shadow_map map = maps[i];
                maps[i] = maps[i - gap];
                maps[i - gap] = map;
            }
        }
    }
}

static int32_t width_of(const kt_shadow_map *map) {
    return (int32_t)map->face_count * map->light->shadow.size;
}

// Maps fill shelves, largest first, in an atlas that comes out roughly square.
static bool place_maps(shadow_atlas *atlas, kt_error *error) {
    kt_shadow_map *maps = atlas->maps.items;
    float area = 0;
    for (uint32_t i = 0; i < atlas->maps.count; i++) {
        area += (float)width_of(&maps[i]) * (float)maps[i].light->shadow.size;
    }
    sort_by_falling_size(maps, atlas->maps.count);
    int32_t x = 0, y = 0;
    for (const kt_shadow_map *map = maps; map < maps + atlas->maps.count; map++) {
        kt_shadow *shadow = &map->light->shadow;
        const int32_t end = x + width_of(map);
        if (y > 0 ? end > atlas->width : (float)x >= sqrtf(area) || end > KT_MAX_SIZE) {
            x = 0;
            y = atlas->height;
        }
        shadow->x = x;
        shadow->y = y;
        x += width_of(map);
        atlas->width = x > atlas->width ? x : atlas->width;
        atlas->height = y + shadow->size > atlas->height ? y + shadow->size : atlas->height;
        if (atlas->width > KT_MAX_SIZE || atlas->height > KT_MAX_SIZE) {
            kt_error_set(error, "the shadow maps overflow their atlas of %dx%d; lower shadow-size",
                         KT_MAX_SIZE, KT_MAX_SIZE);
            return kt_blame_component(map->component, error);
        }
        for (uint32_t i = 0; i < map->draw_count; i++) {
            kt_draw *draw = (kt_draw *)atlas->casters.items + map->first_draw + i;
            draw->viewport.x += shadow->x;
            draw->viewport.y += shadow->y;
        }
    }
    return true;
}

// An empty atlas has no texture.
static bool resize(kt_texture **texture, const shadow_atlas *atlas, kt_format format,
                   kt_error *error) {
    const kt_texture_desc desc = {
        .width = (uint32_t)atlas->width, .height = (uint32_t)atlas->height, .format = format};
    const kt_level old = *texture ? kt_texture_level(*texture, 0) : (kt_level){0};
    if (old.width == desc.width && old.height == desc.height) {
        return true;
    }
    kt_texture_release(*texture);
    *texture = desc.width ? kt_texture_create(&desc, error) : NULL;
    return !desc.width || *texture;
}

static bool add_blur(blur_pass *pass, int direction, const kt_shadow_map *map, int32_t face,
                     kt_draw common, kt_error *error) {
    kt_shadow_blur *uniforms = KT_PUSH(&pass->uniforms, kt_shadow_blur, error);
    kt_draw *draw = KT_PUSH(&pass->draws, kt_draw, error);
    if (!uniforms || !draw) {
        return false;
    }
    const kt_shadow *shadow = &map->light->shadow;
    *draw = common;
    draw->viewport =
        (kt_rect){shadow->x + face * shadow->size, shadow->y, shadow->size, shadow->size};
    const kt_vec2 first = {(float)draw->viewport.x, (float)draw->viewport.y};
    const float size = (float)shadow->size, middle = size / 2 - shadow->texel_centre;
    const bool radial = map->light->kind != KT_DIRECTIONAL_LIGHT;
    *uniforms = (kt_shadow_blur){.along_columns = direction == ALONG_COLUMNS,
                                 .first = first,
                                 .last = {first.x + size - 1, first.y + size - 1},
                                 .exponent = shadow->exponent,
                                 .radial = radial,
                                 .near_share = radial ? map->z_near / map->z_far : 1,
                                 .axis = {first.x + middle, first.y + middle},
                                 .texel_slope = map->texel_slope};
    return true;
}

static bool add_blur_pass(kt_stage *stage, int kind, int direction, kt_error *error) {
    shadow_atlas *atlas = &stage->shadow_maps->atlases[kind];
    blur_pass *pass = &atlas->blurs[direction];
    const kt_texture *source =
        direction == ALONG_ROWS ? atlas->depth : atlas->blurs[ALONG_ROWS].target;
    const kt_draw common = {.name = "shadow blur",
                            .mesh = stage->screen,
                            .shader = storage[kind].blur,
                            .samplers[0] = {source, KT_NEAREST, KT_CLAMP, .wrap_v = KT_CLAMP}};
    const kt_shadow_map *maps = atlas->maps.items;
    pass->uniforms.count = pass->draws.count = 0;
    for (const kt_shadow_map *map = maps; map < maps + atlas->maps.count; map++) {
        for (int32_t face = 0; face < (int32_t)map->face_count; face++) {
            if (!add_blur(pass, direction, map, face, common, error)) {
                return false;
            }
        }
    }
    kt_draw *draws = pass->draws.items;
    for (uint32_t i = 0; i < pass->draws.count; i++) {
        draws[i].uniforms = (const kt_shadow_blur *)pass->uniforms.items + i;
    }
    kt_stage_add_pass(stage, (kt_pass){.name = storage[kind].blur_passes[direction],
                                       .color = pass->target,
                                       .draws = draws,
                                       .draw_count = pass->draws.count});
    return true;
}

static bool add_atlas(kt_scene *scene, int kind, kt_error *error) {
    kt_stage *stage = scene->stage;
    shadow_atlas *atlas = &stage->shadow_maps->atlases[kind];
    const int blur_count = storage[kind].blur ? BLUR_COUNT : 0;
    atlas->width = atlas->height = 0;
    bool added = (atlas->maps.count == 0 || place_maps(atlas, error)) &&
                 resize(&atlas->depth, atlas, KT_DEPTH32F, error);
    for (int direction = 0; added && direction < blur_count; direction++) {
        added = resize(&atlas->blurs[direction].target, atlas, storage[kind].format, error);
    }
    if (!added || atlas->maps.count == 0) {
        return added;
    }
    const bool d3d9 = kt_scene_convention(scene) == KT_D3D9;
    kt_stage_add_pass(stage, (kt_pass){.name = storage[kind].depth_pass,
                                       .depth = atlas->depth,
                                       .depth_only = true,
                                       .convention = d3d9 ? KT_D3D9 : KT_D3D11,
                                       .draws = atlas->casters.items,
                                       .draw_count = atlas->casters.count});
    for (int direction = 0; added && direction < blur_count; direction++) {
        added = add_blur_pass(stage, kind, direction, error);
    }
    // The shaders fetch texels themselves, but VSM's twin lets the driver filter.
    stage->light_samplers[storage[kind].slot] =
        (kt_sampler){blur_count ? atlas->blurs[ALONG_COLUMNS].target : atlas->depth,
                     kind == VSM_ATLAS ? KT_LINEAR : KT_NEAREST, KT_CLAMP, .wrap_v = KT_CLAMP};
    return added;
}

static bool begin(kt_stage *stage, kt_error *error) {
    if (!stage->shadow_maps && !(stage->shadow_maps = calloc(1, sizeof *stage->shadow_maps))) {
        return KT_NO_MEMORY(error);
    }
    struct kt_shadow_maps *maps = stage->shadow_maps;
    maps->boxes.count = 0;
    for (int kind = 0; kind < ATLAS_COUNT; kind++) {
        maps->atlases[kind].maps.count = maps->atlases[kind].casters.count = 0;
    }
    return kt_stage_screen_mesh(stage, error);
}

static bool add_maps(kt_scene *scene, bool counting, kt_error *error) {
    const kt_shadow_policy policy = kt_shadow_policy_of(scene);
    bool added = begin(scene->stage, error);
    for (uint32_t i = 0; added && i < scene->stage->lights.count; i++) {
        added = add_map(scene, i, policy, counting, error);
    }
    return added;
}

// Draws that could pass their limit are counted before any memory is spent on them.
bool kt_shadow_add_passes(kt_scene *scene, kt_error *error) {
    const kt_stage *stage = scene->stage;
    const uint64_t most = (uint64_t)stage->surfaces.count * stage->lights.count * KT_CUBE_FACES;
    bool added = (most <= KT_MAX_SCENE_DRAWS || add_maps(scene, true, error)) &&
                 add_maps(scene, false, error);
    for (int kind = 0; added && kind < ATLAS_COUNT; kind++) {
        added = add_atlas(scene, kind, error);
    }
    return added;
}
