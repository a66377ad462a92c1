// Models, textures and meshes, each made once for everything that describes it the same way.
#include "../builtin/builtin.h"
#include "base/base.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

typedef enum asset_kind { MODEL, IMAGE, SRGB_IMAGE, PATTERN, SHAPE, LISTED, REMAPPED } asset_kind;

static kt_digest key_of(const kt_scene *scene, asset_kind kind, const void *description,
                        size_t size) {
    return kt_digest_add((kt_digest){kind, (uint64_t)kt_settings(scene)->srgb}, description, size);
}

static kt_resource *use_asset(kt_scene *scene, kt_digest key, kt_error *error) {
    kt_stage *stage = kt_stage_of(scene, error);
    return stage ? kt_resources_use(&stage->resources, key, error) : NULL;
}

static kt_resource *use_file(kt_scene *scene, kt_digest key, const char *src, kt_error *error) {
    const uint64_t edition = scene->stage ? scene->stage->resources.edition : 0;
    kt_resource *resource = use_asset(scene, kt_digest_add(key, &edition, sizeof edition), error);
    if (resource && !resource->path &&
        !(resource->path = kt_path_meant(&scene->stage->resources.listings, scene->path, src))) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    return resource;
}

const kt_model *kt_stage_model(kt_scene *scene, const char *src, kt_model_options pose,
                               kt_error *error) {
    kt_digest key = key_of(scene, MODEL, src, strlen(src));
    key = kt_digest_add(key, &pose.time, pose.animated ? sizeof pose.time : 0);
    key = pose.variant ? kt_digest_add(key, pose.variant, strlen(pose.variant)) : key;
    kt_resource *resource = use_file(scene, key, src, error);
    if (resource && !resource->model) {
        pose.srgb = kt_settings(scene)->srgb;
        pose.allowed = scene->allowed;
        pose.allowed_count = scene->allowed_count;
        kt_error why;
        if (!(resource->model = kt_model_load_with(scene->context, resource->path, &pose, &why))) {
            kt_stand_in(scene, resource, true, &why, error);
        }
    }
    return resource ? resource->model : NULL;
}

const kt_model *kt_stage_model_of(kt_scene *scene, const kt_component *mesh, kt_error *error) {
    const kt_mesh_state *state = (const void *)mesh->state;
    const kt_model_options pose = {.animated = KT_IS_SET(mesh, kt_mesh_state, time),
                                   .time = state->time,
                                   .variant = state->variant};
    return kt_stage_model(scene, state->src, pose, error);
}

const kt_texture *kt_stage_image(kt_scene *scene, const char *src, bool holds_colors,
                                 kt_error *error) {
    const bool srgb = holds_colors && kt_settings(scene)->srgb;
    const kt_digest key = key_of(scene, srgb ? SRGB_IMAGE : IMAGE, src, strlen(src));
    kt_resource *resource = use_file(scene, key, src, error);
    kt_error why;
    if (resource && !resource->texture &&
        !(resource->texture = kt_texture_load(resource->path, srgb, &why))) {
        kt_stand_in(scene, resource, false, &why, error);
    }
    return resource ? resource->texture : NULL;
}

const kt_texture *kt_stage_pattern(kt_scene *scene, const kt_pattern_state *pattern,
                                   kt_error *error) {
    kt_resource *resource =
        use_asset(scene, key_of(scene, PATTERN, pattern, sizeof *pattern), error);
    if (resource && !resource->texture) {
        resource->texture =
            kt_pattern_create(scene->context, pattern, kt_settings(scene)->srgb, error);
    }
    return resource ? resource->texture : NULL;
}

static kt_digest digest_geometry(const kt_mesh_state *state) {
    const float shape[] = {(float)state->shape, (float)state->segments, state->thickness,
                           state->uv_scale.x,   state->uv_scale.y,      (float)state->topology};
    const kt_numbers lists[] = {state->positions, state->normals, state->uvs, state->colors};
    kt_digest digest = XXH3_128bits(shape, sizeof shape);
    for (size_t i = 0; state->positions.count && i < KT_COUNT(lists); i++) {
        digest = kt_digest_add(digest, lists[i].values, lists[i].count * sizeof(float));
    }
    return digest;
}

const kt_mesh *kt_stage_mesh(kt_scene *scene, const kt_component *mesh, kt_error *error) {
    const kt_mesh_state *state = (const void *)mesh->state;
    const bool is_shape = KT_IS_SET(mesh, kt_mesh_state, shape);
    const kt_digest geometry = digest_geometry(state);
    kt_resource *resource = use_asset(
        scene, key_of(scene, is_shape ? SHAPE : LISTED, &geometry, sizeof geometry), error);
    if (resource && !resource->mesh) {
        resource->mesh =
            is_shape ? kt_shape_create(state, error) : kt_listed_mesh_create(state, error);
    }
    return resource ? resource->mesh : NULL;
}

// The original's address names it, since no build keeps the copy without it.
const kt_mesh *kt_stage_remapped(kt_scene *scene, const kt_mesh *mesh, kt_attribute made,
                                 const kt_model_map *map, kt_error *error) {
    const struct {
        uint64_t mesh;
        uint32_t made, uvs;
        kt_vec3 u, v;
    } recipe = {(uintptr_t)mesh, made, map->uvs, map->u, map->v};
    kt_resource *resource =
        use_asset(scene, key_of(scene, REMAPPED, &recipe, sizeof recipe), error);
    if (resource && !resource->mesh) {
        resource->mesh = kt_remapped_mesh_create(mesh, made, map, error);
    }
    return resource ? resource->mesh : NULL;
}
