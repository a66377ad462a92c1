// From a frame's draws and lights back to the entities that they came from.
#include "stage.h"

#include <stdlib.h>
#include <string.h>

bool kt_stage_name_surfaces(kt_stage *stage, kt_error *error) {
    kt_surface *surfaces = stage->surfaces.items;
    size_t size = 1;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        size += strlen(kt_entity_name(surfaces[i].entity)) + 1;
    }
    char *names = realloc(stage->surface_names, size);
    if (!names) {
        return KT_NO_MEMORY(error);
    }
    stage->surface_names = names;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        surfaces[i].name = names;
        names = stpcpy(names, kt_entity_name(surfaces[i].entity)) + 1;
    }
    return true;
}

static const char *mesh_name(const kt_surface *surface) {
    if (surface->part) {
        return surface->part->name;
    }
    const kt_component *mesh = surface->entity->components[KT_COMPONENT_MESH];
    const char *name = KT_IS_SET(mesh, kt_mesh_state, shape) ? "shape" : "topology";
    const kt_property *property = kt_property_find(KT_COMPONENT_MESH, name, NULL);
    return property->choices[kt_property_get(mesh, property).integer];
}

// NULL once the scene has changed, since its entities may be gone.
static const kt_stage *current_stage(const kt_scene *scene) {
    return scene->stage && scene->stage->revision == scene->revision ? scene->stage : NULL;
}

// The names lie in one block, in the order of the surfaces.
static int by_name_address(const void *name, const void *surface) {
    const uintptr_t wanted = *(const uintptr_t *)name;
    const uintptr_t own = (uintptr_t)((const kt_surface *)surface)->name;
    return (wanted > own) - (wanted < own);
}

bool kt_scene_draw_origin(const kt_scene *scene, const kt_draw *draw, kt_draw_origin *origin) {
    const kt_stage *stage = current_stage(scene);
    if (!stage || !stage->surfaces.count) {
        return false;
    }
    const uintptr_t name = (uintptr_t)draw->name;
    const kt_surface *all = stage->surfaces.items;
    const kt_surface *surface =
        bsearch(&name, all, stage->surfaces.count, sizeof *all, by_name_address);
    if (surface) {
        *origin = (kt_draw_origin){.entity = surface->entity,
                                   .mesh = mesh_name(surface),
                                   .material = surface->material_name,
                                   .world = surface->uniforms.world,
                                   .casts_shadow = surface->casts_shadow,
                                   .shadow_cull = kt_surface_shadow_cull(surface),
                                   .number = (uint32_t)(surface - all) + 1};
    }
    return surface;
}

const char *kt_scene_light_name(const kt_scene *scene, const kt_light *record) {
    const kt_stage *stage = current_stage(scene);
    for (uint32_t i = 0; stage && i < stage->lights.count; i++) {
        // Records are copied whole, so their bytes are what must match.
        const void *light = (const kt_light *)stage->lights.items + i;
        if (memcmp(light, (const unsigned char *)record, sizeof *record) == 0) {
            return kt_entity_name(((const kt_entity *const *)stage->lamps.items)[i]);
        }
    }
    return NULL;
}
