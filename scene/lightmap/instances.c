// Finds the surfaces to bake, and which of them can share charts and a layout.
#include "../world/shader_component.h"
#include "bake.h"

#include <math.h>
#include <string.h>

// Numbers keys in the order of their first appearance.
typedef struct numbering {
    kt_digest *keys;
    uint32_t *slots; // a number plus 1; 0: empty
    uint32_t count, slot_count;
} numbering;

static numbering numbering_for(uint32_t capacity) {
    return (numbering){KT_NEW(kt_digest, capacity), KT_NEW(uint32_t, 2 * capacity + 1), 0,
                       2 * capacity + 1};
}

static uint32_t number_of(numbering *table, const void *data, size_t size) {
    const kt_digest key = XXH3_128bits(data, size);
    uint32_t at = (uint32_t)(key.low64 % table->slot_count);
    while (table->slots[at] && !XXH128_isEqual(table->keys[table->slots[at] - 1], key)) {
        at = (at + 1) % table->slot_count;
    }
    if (!table->slots[at]) {
        table->keys[table->count++] = key;
        table->slots[at] = table->count;
    }
    return table->slots[at] - 1;
}

bool kt_surface_is_baked(const kt_surface *surface) {
    if (surface->moving || surface->uniforms.shading == KT_UNLIT ||
        (surface->custom && !surface->custom->takes_lightmap)) {
        return false;
    }
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    return mesh->topology == KT_TRIANGLES && mesh->index_count > 0 &&
           mesh->attributes[KT_NORMAL].data;
}

// The lengths of the matrix's axes and the angles between them, rounded so that instances that
// are only turned or moved agree.
static void describe_stretch(const kt_mat4 *world, uint32_t key[6]) {
    for (int axis = 0; axis < 3; axis++) {
        const kt_vec3 own = kt_matrix_column(world, axis),
                      next = kt_matrix_column(world, (axis + 1) % 3);
        const float length = kt_larger(kt_vec3_length(own), 0);
        const float cosine = kt_vec3_dot(kt_vec3_normalize(own), kt_vec3_normalize(next));
        memcpy(&key[axis], &length, sizeof length);
        key[axis] = (key[axis] + 0x80) >> 8;
        key[3 + axis] = (uint32_t)(kt_larger(cosine + 1, 0) * 256 + 0.5f);
    }
}

static void add_instance(kt_atlas *atlas, const kt_surface *surface, uint32_t index,
                         numbering *meshes, numbering *layouts) {
    const uintptr_t address = (uintptr_t)surface->mesh;
    uint32_t key[7] = {number_of(meshes, &address, sizeof address)};
    if (key[0] == atlas->unwrap_count) {
        atlas->unwraps[atlas->unwrap_count++].source = kt_mesh_retain(surface->mesh);
    }
    describe_stretch(&surface->uniforms.world, key + 1);
    const uint32_t layout = number_of(layouts, key, sizeof key);
    if (layout == atlas->layout_count) {
        atlas->layouts[atlas->layout_count++] =
            (kt_block_layout){.unwrap = key[0], .world = surface->uniforms.world};
    }
    atlas->instances[atlas->instance_count++] =
        (kt_instance){index, layout, surface->cull == KT_CULL_NONE ? 2 : 1};
}

bool kt_atlas_gather(kt_atlas *atlas, const kt_stage *stage) {
    const kt_surface *surfaces = stage->surfaces.items;
    const uint32_t count = stage->surfaces.count;
    numbering meshes = numbering_for(count), layouts = numbering_for(count);
    atlas->unwraps = KT_NEW(kt_unwrap, count);
    atlas->layouts = KT_NEW(kt_block_layout, count);
    atlas->instances = KT_NEW(kt_instance, count);
    atlas->places = KT_NEW(kt_shelved, count);
    atlas->pages = KT_NEW(kt_page, count);
    const bool ready = meshes.keys && meshes.slots && layouts.keys && layouts.slots &&
                       atlas->unwraps && atlas->layouts && atlas->instances && atlas->places &&
                       atlas->pages;
    for (uint32_t i = 0; ready && i < count; i++) {
        if (kt_surface_is_baked(&surfaces[i])) {
            add_instance(atlas, &surfaces[i], i, &meshes, &layouts);
        }
    }
    free(meshes.keys);
    free(meshes.slots);
    free(layouts.keys);
    free(layouts.slots);
    return ready;
}
