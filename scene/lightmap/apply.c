// The step of a build that bakes, if anything that the last bake depends on has changed.
#include "lightmap.h"

#define ADD(digest, value) kt_digest_add(digest, &(value), sizeof(value))
#define IS_SET(scene, field) \
    KT_IS_SET((scene)->root->components[KT_COMPONENT_LIGHTMAPS], kt_lightmaps_state, field)

struct kt_lightmaps *kt_lightmaps_of(kt_stage *stage, kt_error *error) {
    if (!stage->lightmaps && !(stage->lightmaps = calloc(1, sizeof *stage->lightmaps))) {
        kt_error_set(error, "out of memory");
    }
    return stage->lightmaps;
}

static void release_casters(struct kt_lightmaps *kept) {
    const kt_held *held = kept->held.items;
    for (uint32_t i = 0; i < kept->held.count; i++) {
        kt_mesh_release(held[i].mesh);
        kt_texture_release(held[i].texture);
    }
    kept->held.count = 0;
    kept->lit = (kt_digest){0};
}

static void forget(struct kt_lightmaps *kept) {
    release_casters(kept);
    kt_atlas_free(&kept->atlas);
    kt_lightmaps_drop_notes(kept);
    kept->planned = (kt_digest){0};
}

void kt_lightmaps_destroy(struct kt_lightmaps *lightmaps) {
    if (lightmaps) {
        forget(lightmaps);
        free(lightmaps->held.items);
        free(lightmaps->notes.items);
        free(lightmaps->lights.items);
        free(lightmaps->lamps.items);
        free(lightmaps);
    }
}

static kt_lightmaps_state settings_of(const kt_scene *scene) {
    const kt_lightmaps_state *state = kt_state(scene->root, KT_COMPONENT_LIGHTMAPS);
    return state ? *state : kt_lightmaps_defaults;
}

// A light that a moving mesh carries would renew the bake in every frame.
static bool is_baked(const kt_entity *lamp) {
    const kt_light_state *light = kt_state(lamp, KT_COMPONENT_LIGHT);
    const kt_mesh_state *mesh = kt_state(lamp, KT_COMPONENT_MESH);
    return light->baked && !(mesh && mesh->moving);
}

static bool has_baked_light(const kt_stage *stage) {
    const kt_entity *const *lamps = stage->lamps.items;
    for (uint32_t i = 0; i < stage->lamps.count; i++) {
        if (is_baked(lamps[i])) {
            return true;
        }
    }
    return false;
}

static bool put_baked_lights_last(kt_stage *stage, struct kt_lightmaps *kept, kt_error *error) {
    kt_light *lights = stage->lights.items;
    const kt_entity **lamps = stage->lamps.items;
    uint32_t dynamic = 0;
    kept->lights.count = kept->lamps.count = 0;
    for (uint32_t i = 0; i < stage->lights.count; i++) {
        const bool baked = is_baked(lamps[i]);
        kt_light *light = baked ? KT_PUSH(&kept->lights, kt_light, error) : &lights[dynamic];
        const kt_entity **lamp =
            baked ? KT_PUSH(&kept->lamps, const kt_entity *, error) : &lamps[dynamic++];
        if (!light || !lamp) {
            return false;
        }
        *light = lights[i];
        *lamp = lamps[i];
    }
    for (uint32_t i = 0; i < kept->lights.count; i++) {
        lights[dynamic + i] = ((const kt_light *)kept->lights.items)[i];
        lamps[dynamic + i] = ((const kt_entity **)kept->lamps.items)[i];
    }
    return true;
}

static kt_digest add_shape(kt_digest digest, const kt_surface *surface) {
    const struct {
        uint64_t mesh, revision, cull;
        kt_mat4 world;
    } shape = {(uintptr_t)surface->mesh, kt_mesh_revision(surface->mesh), surface->cull,
               surface->uniforms.world};
    return ADD(digest, shape);
}

// Also points each instance at its surface, whose index changes as other entities come and go.
static kt_digest digest_plan(kt_atlas *atlas, const kt_scene *scene) {
    const kt_surface *surfaces = scene->stage->surfaces.items;
    kt_lightmaps_state settings = settings_of(scene);
    settings.headroom = 0;
    kt_digest digest = ADD(((kt_digest){IS_SET(scene, density), 0}), settings);
    for (uint32_t i = 0, instance = 0; i < scene->stage->surfaces.count; i++) {
        if (kt_surface_is_baked(&surfaces[i])) {
            digest = add_shape(digest, &surfaces[i]);
            if (instance < atlas->instance_count) {
                atlas->instances[instance++].surface = i;
            }
        }
    }
    return digest;
}

static kt_digest add_casters(kt_digest digest, const kt_stage *stage) {
    const kt_surface *surfaces = stage->surfaces.items;
    for (const kt_surface *surface = surfaces; surface < surfaces + stage->surfaces.count;
         surface++) {
        const bool casts = kt_surface_casts_baked(surface);
        if (casts || kt_surface_is_baked(surface)) {
            const kt_surface_uniforms *uniforms = &surface->uniforms;
            const bool has_holes = uniforms->alpha_cutoff > 0 || surface->blending != KT_OPAQUE;
            const struct {
                uint64_t texture;
                uint32_t modes[6];
                float alpha, cutoff;
            } role = {has_holes ? (uintptr_t)surface->sampler.texture : 0,
                      {casts, kt_surface_is_baked(surface), uniforms->ignores_shadows != 0,
                       surface->blending, surface->sampler.wrap_u, surface->sampler.wrap_v},
                      uniforms->color.w,
                      uniforms->alpha_cutoff};
            digest = ADD(add_shape(digest, surface), role);
        }
    }
    return digest;
}

static kt_digest digest_light(const kt_scene *scene, kt_bake_lights lights) {
    const float headroom = IS_SET(scene, headroom) ? settings_of(scene).headroom : 0;
    kt_digest digest = kt_digest_add(XXH3_128bits(&headroom, sizeof headroom), lights.items,
                                     lights.count * sizeof(kt_light));
    bool shadows = false;
    for (uint32_t i = 0; i < lights.count; i++) {
        if (kt_lamp_has_shadow(lights.lamps[i])) {
            digest = ADD(digest, i);
            shadows = true;
        }
    }
    return shadows ? add_casters(digest, scene->stage) : digest;
}

static bool hold_casters(struct kt_lightmaps *kept, const kt_stage *stage, kt_error *error) {
    const kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (kt_surface_casts_baked(&surfaces[i])) {
            kt_held *held = KT_PUSH(&kept->held, kt_held, error);
            if (!held) {
                return false;
            }
            *held = (kt_held){kt_mesh_retain(surfaces[i].mesh),
                              kt_texture_retain(surfaces[i].sampler.texture)};
        }
    }
    return true;
}

static bool light(struct kt_lightmaps *kept, const kt_scene *scene, kt_bake_lights lights,
                  kt_error *error) {
    kt_atlas *atlas = &kept->atlas;
    float *headroom = &atlas->settings.headroom;
    release_casters(kept);
    *headroom = settings_of(scene).headroom;
    if (!hold_casters(kept, scene->stage, error) ||
        !kt_atlas_light(atlas, scene, lights, kept->watcher, error)) {
        return false;
    }
    if (IS_SET(scene, headroom) || atlas->peak <= *headroom) {
        return true;
    }
    while (*headroom < atlas->peak && *headroom < KT_MOST_HEADROOM) {
        *headroom *= 2;
    }
    return kt_atlas_light(atlas, scene, lights, kept->watcher, error);
}

static void tell(const struct kt_lightmaps *kept, float done) {
    if (kept->watcher.progress) {
        kept->watcher.progress(kept->watcher.user, done);
    }
}

static bool refresh(struct kt_lightmaps *kept, const kt_scene *scene, kt_error *error) {
    const kt_bake_lights lights = {kept->lights.items, kept->lamps.items, kept->lights.count};
    const kt_digest planned = digest_plan(&kept->atlas, scene), lit = digest_light(scene, lights);
    if (XXH128_isEqual(planned, kept->planned) && XXH128_isEqual(lit, kept->lit)) {
        return true;
    }
    tell(kept, 0);
    if (!XXH128_isEqual(planned, kept->planned)) {
        forget(kept);
        kept->atlas.settings = settings_of(scene);
        if (!kt_atlas_plan(&kept->atlas, scene, !IS_SET(scene, density), error) ||
            !kt_lightmaps_write_notes(kept, scene, error)) {
            return false;
        }
    }
    if (!light(kept, scene, lights, error)) {
        return false;
    }
    kept->planned = planned;
    kept->lit = lit;
    tell(kept, 1);
    return true;
}

bool kt_lightmaps_apply(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    if (!has_baked_light(stage) || !settings_of(scene).enabled) {
        if (stage->lightmaps) {
            forget(stage->lightmaps);
        }
        return true;
    }
    struct kt_lightmaps *kept = kt_lightmaps_of(stage, error);
    if (!kept) {
        return false;
    }
    if (!put_baked_lights_last(stage, kept, error) || !refresh(kept, scene, error)) {
        forget(kept);
        return false;
    }
    const kt_atlas *atlas = &kept->atlas;
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        kt_surface *surface = (kt_surface *)stage->surfaces.items + atlas->instances[i].surface;
        surface->mesh = atlas->layouts[atlas->instances[i].layout].mesh;
        surface->lightmap = atlas->pages[atlas->places[i].page].texture;
        surface->uniforms.lightmap = kt_atlas_placement(atlas, i);
        surface->light_count = stage->lights.count - kept->lights.count;
    }
    return true;
}
