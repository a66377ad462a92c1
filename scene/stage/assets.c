// Models, textures and meshes, each made once for everything that describes it the same way.
#include "../builtin/builtin.h"
#include "base/base.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

typedef enum asset_kind { MODEL, IMAGE, PATTERN, SHAPE, LISTED } asset_kind;

static kt_resource *use_asset(kt_scene *scene, asset_kind kind, const void *description,
                              size_t size, kt_error *error) {
    const kt_digest seed = {kind, (uint64_t)kt_settings(scene)->srgb};
    kt_stage *stage = kt_stage_of(scene, error);
    return stage
               ? kt_resources_use(&stage->resources, kt_digest_add(seed, description, size), error)
               : NULL;
}

static kt_resource *use_file(kt_scene *scene, asset_kind kind, const char *src, kt_error *error) {
    kt_resource *resource = use_asset(scene, kind, src, strlen(src), error);
    if (resource && !resource->path &&
        !(resource->path = kt_path_meant(&scene->stage->resources.listings, scene->path, src))) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    return resource;
}

const kt_model *kt_stage_model(kt_scene *scene, const char *src, kt_error *error) {
    kt_resource *resource = use_file(scene, MODEL, src, error);
    if (resource && !resource->model) {
        const kt_model_options options = {.srgb = kt_settings(scene)->srgb,
                                          .allowed = scene->allowed,
                                          .allowed_count = scene->allowed_count};
        resource->model = kt_model_load_with(scene->context, resource->path, &options, error);
    }
    return resource ? resource->model : NULL;
}

const kt_texture *kt_stage_image(kt_scene *scene, const char *src, kt_error *error) {
    kt_resource *resource = use_file(scene, IMAGE, src, error);
    if (resource && !resource->texture) {
        resource->texture = kt_texture_load(resource->path, kt_settings(scene)->srgb, error);
    }
    return resource ? resource->texture : NULL;
}

const kt_texture *kt_stage_pattern(kt_scene *scene, const kt_pattern_state *pattern,
                                   kt_error *error) {
    kt_resource *resource = use_asset(scene, PATTERN, pattern, sizeof *pattern, error);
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
    kt_resource *resource =
        use_asset(scene, is_shape ? SHAPE : LISTED, &geometry, sizeof geometry, error);
    if (resource && !resource->mesh) {
        resource->mesh =
            is_shape ? kt_shape_create(state, error) : kt_listed_mesh_create(state, error);
    }
    return resource ? resource->mesh : NULL;
}
