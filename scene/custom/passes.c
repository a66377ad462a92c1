// A pass for each post shader, in the order of the file, between the main pass and FXAA.
#include "../world/post_components.h"
#include "custom.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHADERS = 8 };

struct kt_custom_post {
    kt_texture *images[2], *depth; // the passes take turns at the images
    const kt_component *components[MOST_SHADERS];
    void *uniforms[MOST_SHADERS];
    size_t uniform_bytes[MOST_SHADERS];
    kt_sampler samplers[MOST_SHADERS][KT_MAX_SHADER_TEXTURES];
    kt_draw draws[MOST_SHADERS];
    uint32_t count;
};

void kt_custom_post_destroy(struct kt_custom_post *post) {
    if (post) {
        kt_texture_release(post->images[0]);
        kt_texture_release(post->images[1]);
        kt_texture_release(post->depth);
        for (int i = 0; i < MOST_SHADERS; i++) {
            free(post->uniforms[i]);
        }
        free(post);
    }
}

// Keeps the memory, so that a steady frame allocates nothing.
static bool clear_uniforms(struct kt_custom_post *post, uint32_t index, size_t bytes) {
    if (!post->uniforms[index] || post->uniform_bytes[index] != bytes) {
        free(post->uniforms[index]);
        post->uniforms[index] = malloc(bytes);
        post->uniform_bytes[index] = bytes;
    }
    return post->uniforms[index] && memset(post->uniforms[index], 0, bytes);
}

// The pass before it draws into an image instead, and hands over its target.
static bool add_pass(kt_stage *stage, const kt_component *component, const kt_shader *shader,
                     kt_error *error) {
    struct kt_custom_post *post = stage->custom_post;
    const uint32_t index = post->count;
    if (index == MOST_SHADERS) {
        return KT_FAIL_AT(component, error, "a scene may have at most %d post shaders",
                          MOST_SHADERS);
    }
    kt_texture **image = &post->images[index % 2];
    if (!clear_uniforms(post, index, shader->uniforms.size + 1)) {
        return KT_NO_MEMORY(error);
    }
    if (!kt_stage_screen_mesh(stage, error) ||
        !kt_stage_keep_image(stage, &post->depth, true, KT_DEPTH32F, error) ||
        !kt_stage_keep_image(stage, image, true, stage->frame.srgb ? KT_SRGBA8 : KT_RGBA8, error)) {
        return false;
    }
    post->components[post->count++] = component;
    post->draws[index] = (kt_draw){
        .name = shader->name,
        .mesh = stage->screen,
        .shader = shader,
        .uniforms = post->uniforms[index],
        .samplers[KT_SLOT_IMAGE] = {.texture = *image,
                                    .filter = KT_LINEAR,
                                    .wrap_u = KT_CLAMP,
                                    .wrap_v = KT_CLAMP},
        .samplers[KT_SLOT_DEPTH] = {
            .texture = post->depth, .filter = KT_NEAREST, .wrap_u = KT_CLAMP, .wrap_v = KT_CLAMP}};
    kt_draw_take_own_samplers(&post->draws[index], post->samplers[index]);
    kt_pass *previous = &stage->passes[stage->frame.pass_count - 1];
    kt_stage_add_pass(stage, (kt_pass){.name = shader->name,
                                       .color = previous->color,
                                       .convention = stage->view.convention,
                                       .draws = &post->draws[index],
                                       .draw_count = 1});
    previous->color = *image;
    previous->depth = index == 0 ? post->depth : NULL;
    return true;
}

bool kt_custom_load_post_textures(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    if (!stage->custom_post && !(stage->custom_post = calloc(1, sizeof *stage->custom_post))) {
        return KT_NO_MEMORY(error);
    }
    uint32_t count = 0;
    for (const kt_entity *entity = scene->first; entity && count < MOST_SHADERS;
         entity = entity->next) {
        if (kt_entity_shader(entity, KT_POST_SHADER) &&
            !kt_load_own_textures(entity->components[KT_COMPONENT_SHADER],
                                  stage->custom_post->samplers[count++], error)) {
            return false;
        }
    }
    return true;
}

bool kt_custom_add_passes(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    stage->custom_post->count = 0;
    const kt_ssao_state *ssao = kt_state(scene->root, KT_COMPONENT_SSAO);
    if (!scene->shader_types || (ssao && ssao->enabled && ssao->show)) {
        return true;
    }
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_shader_type *type = kt_entity_shader(entity, KT_POST_SHADER);
        if (type &&
            !add_pass(stage, entity->components[KT_COMPONENT_SHADER], type->listed.shader, error)) {
            return false;
        }
    }
    return true;
}

void kt_custom_aim_passes(kt_stage *stage, float turn_degrees) {
    const struct kt_custom_post *post = stage->custom_post;
    for (uint32_t i = 0; i < post->count; i++) {
        const kt_scene_uniforms given = kt_camera_uniforms(stage, turn_degrees);
        kt_fill_uniforms(post->components[i], &given, post->uniforms[i]);
    }
}
