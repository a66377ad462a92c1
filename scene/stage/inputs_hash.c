// A hash of what went into a frame, which tells a changed input from a changed renderer.
#include "stage.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// For values made of 32-bit numbers, and of 64-bit ones.
#define ADD(digest, value) kt_digest_add_numbers(digest, &(value), sizeof(value), 4)
#define ADD_WIDE(digest, value) kt_digest_add_numbers(digest, &(value), sizeof(value), 8)

static kt_digest add_text(kt_digest digest, const char *text) {
    return kt_digest_add(digest, text, strlen(text));
}

// Only set properties count, by name, so a release that adds one keeps old hashes. Paths,
// tags and entity names do not, so files may move.
static kt_digest add_component(kt_digest digest, const kt_component *component) {
    const kt_component_type *type = component->type;
    const char *source = component->entity->scene->shader_hash;
    digest = add_text(digest, type->name);
    digest = component->kind == KT_COMPONENT_SHADER && source ? add_text(digest, source) : digest;
    for (uint32_t i = 0; component->kind != KT_COMPONENT_ENTITY && i < type->property_count; i++) {
        const kt_property *property = &type->properties[i];
        const bool is_tags = component->kind == KT_COMPONENT_SCENE &&
                             property->offset == offsetof(kt_scene_state, tags);
        if (is_tags || !kt_property_is_set(component, property)) {
            continue;
        }
        const kt_value value = kt_property_get(component, property);
        digest = add_text(digest, property->name);
        if (property->choices) {
            digest = add_text(digest, property->choices[value.integer]);
        } else if (property->type == KT_PROPERTY_INT) {
            digest = ADD(digest, value.integer);
        } else if (!value.text) {
            digest = kt_digest_add_numbers(digest, value.numbers, value.count * sizeof(float), 4);
        } else if (property->type == KT_PROPERTY_TEXT || !kt_names_a_file(value.text)) {
            digest = add_text(digest, value.text);
        }
    }
    return digest;
}

static kt_digest add_entity(kt_digest digest, const kt_entity *entity) {
    for (int kind = 0; kind < KT_COMPONENT_KIND_COUNT; kind++) {
        digest =
            entity->components[kind] ? add_component(digest, entity->components[kind]) : digest;
    }
    return digest;
}

static kt_digest add_mesh(kt_digest digest, const kt_mesh *mesh) {
    const kt_mesh_desc *desc = kt_mesh_describe(mesh);
    for (uint32_t attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &desc->attributes[attribute];
        uint64_t hash = attribute;
        for (uint32_t i = 0; stream->data && i < desc->vertex_count; i++) {
            hash = kt_hash_vector(hash, stream->data + i * (stream->stride / sizeof(float)),
                                  stream->components);
        }
        digest = stream->data ? ADD_WIDE(digest, hash) : digest;
    }
    const uint32_t topology = desc->topology;
    digest = topology == KT_TRIANGLES ? digest : ADD(digest, topology);
    return kt_digest_add_numbers(digest, desc->indices, desc->index_count * sizeof(uint32_t), 4);
}

static kt_digest add_texture(kt_digest digest, const kt_texture *texture) {
    const kt_level level = kt_texture_level(texture, 0);
    const size_t row = level.width * kt_format_bytes(kt_texture_format(texture));
    for (uint32_t y = 0; y < level.height; y++) {
        digest =
            kt_digest_add(digest, (const char *)level.pixels + (ptrdiff_t)y * level.stride, row);
    }
    return digest;
}

// Many materials may share a few large textures.
typedef struct known_textures {
    struct {
        const kt_texture *texture;
        kt_digest digest;
    } slots[251];
} known_textures;

static kt_digest add_sampler(kt_digest digest, const kt_sampler *sampler, known_textures *known) {
    const size_t slot = (uintptr_t)sampler->texture % KT_COUNT(known->slots);
    if (known->slots[slot].texture != sampler->texture) {
        known->slots[slot].texture = sampler->texture;
        known->slots[slot].digest = add_texture((kt_digest){0}, sampler->texture);
    }
    const uint32_t modes[] = {sampler->filter, sampler->mag_filter, sampler->wrap_u,
                              sampler->wrap_v};
    return ADD_WIDE(ADD(digest, modes), known->slots[slot].digest);
}

static kt_digest add_finish(kt_digest digest, const kt_model_material *material,
                            known_textures *known) {
    const float factors[] = {(float)material->workflow, material->metallic,
                             material->roughness,       material->glossiness,
                             material->normal_scale,    material->occlusion_strength};
    digest = ADD(ADD(ADD(digest, factors), material->specular), material->emissive);
    digest = material->sampler.texture ? add_sampler(digest, &material->sampler, known) : digest;
    for (uint32_t kind = 0; kind < KT_MAP_COUNT; kind++) {
        const kt_model_map *map = &material->maps[kind];
        if (map->sampler.texture) {
            const uint32_t place[] = {kind, map->uvs};
            digest =
                add_sampler(ADD(ADD(ADD(digest, place), map->u), map->v), &map->sampler, known);
        }
    }
    return digest;
}

static kt_digest add_material(kt_digest digest, const kt_model_material *material,
                              known_textures *known) {
    const kt_sampler *sampler = &material->sampler;
    const uint32_t modes[] = {material->alpha_mode, material->two_sided, material->unlit,
                              sampler->filter,      sampler->wrap_u,     sampler->wrap_v};
    digest = ADD(ADD(ADD(digest, modes), material->color), material->alpha_cutoff);
    if (material->workflow || sampler->mag_filter) {
        return add_finish(digest, material, known);
    }
    return sampler->texture ? add_texture(digest, sampler->texture) : digest;
}

static kt_digest add_light(kt_digest digest, const kt_model_light *light) {
    const float numbers[] = {(float)light->kind, light->intensity, light->range,
                             light->inner_degrees, light->outer_degrees};
    return ADD(ADD(ADD(digest, light->transform), light->color), numbers);
}

// What a model lacks adds nothing, so that a release which reads more keeps other models' hashes.
static kt_digest add_model(kt_digest digest, const kt_model *model) {
    known_textures known = {0};
    for (uint32_t i = 0; i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        digest = add_mesh(ADD(ADD(digest, part->transform), part->material), part->mesh);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        digest = add_material(digest, &model->materials[i], &known);
    }
    for (uint32_t i = 0; i < model->camera_count; i++) {
        const kt_model_camera *camera = &model->cameras[i];
        const float lens[] = {camera->orthographic ? -camera->ortho_height : camera->fov_degrees,
                              camera->z_near, camera->z_far};
        digest = ADD(ADD(digest, camera->transform), lens);
    }
    for (uint32_t i = 0; i < model->light_count; i++) {
        digest = add_light(digest, &model->lights[i]);
    }
    for (uint32_t i = 0; i < model->ignored_count; i++) {
        digest = add_text(digest, model->ignored_names[i]);
    }
    return digest;
}

// Shapes and patterns are Karat's own work, and their properties already describe them.
static kt_digest add_files(kt_digest digest, const kt_resources *resources) {
    kt_resource *const *used = resources->used.items;
    for (uint32_t i = 0; i < resources->used.count; i++) {
        if (used[i]->model) {
            digest = add_model(digest, used[i]->model);
        } else if (used[i]->path && used[i]->texture) {
            digest = add_texture(digest, used[i]->texture);
        }
    }
    return ADD_WIDE(digest, resources->order);
}

void kt_scene_inputs_hash(const kt_scene *scene, char hex[33]) {
    KT_STANDARD_MODE;
    kt_digest digest = add_entity((kt_digest){0}, scene->root);
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        digest = add_entity(digest, entity);
    }
    if (scene->stage) {
        digest = add_files(digest, &scene->stage->resources);
    }
    snprintf(hex, 33, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
}
