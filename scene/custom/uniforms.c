// Gives surfaces their users' shaders, and fills those shaders' uniforms.
#include "custom.h"

#include <stdlib.h>
#include <string.h>

// In the stage's `custom_blocks`, this precedes each surface's uniforms.
typedef struct block_header {
    alignas(max_align_t) const kt_surface *surface;
    kt_sampler samplers[KT_MAX_SHADER_TEXTURES];
} block_header;

static kt_vec4 depth_to_distance(const kt_view *view) {
    kt_mat4 inverse = kt_mat4_identity();
    (void)kt_mat4_invert(view->projection, &inverse);
    const kt_vec4 k = {-inverse.m[2][2], -inverse.m[3][2], inverse.m[2][3], inverse.m[3][3]};
    return view->window_space              ? (kt_vec4){1, 0, 0, 1}
           : view->convention == KT_OPENGL ? (kt_vec4){2 * k.x, k.y - k.x, 2 * k.z, k.w - k.z}
                                           : k;
}

kt_scene_uniforms kt_camera_uniforms(const kt_stage *stage, float turn_degrees) {
    const kt_mat4 view = kt_stage_to_view(stage, turn_degrees);
    kt_mat4 to_world = kt_mat4_identity();
    (void)kt_mat4_invert(view, &to_world);
    return (kt_scene_uniforms){
        .view = view,
        .camera_position = kt_matrix_column(&to_world, 3),
        .resolution = {(float)stage->frame.width, (float)stage->frame.height},
        .depth_to_distance = depth_to_distance(&stage->view)};
}

void kt_fill_uniforms(const kt_component *component, const kt_scene_uniforms *given,
                      void *uniforms) {
    const kt_shader_type *type = (const kt_shader_type *)component->type;
    const kt_layout *layout = &type->listed.shader->uniforms;
    if (type->glsl) {
        kt_fill_glsl_uniforms(component, given, uniforms);
        return;
    }
    if (type->listed.defaults) {
        memcpy(uniforms, type->listed.defaults, layout->size);
    }
    for (const kt_uniform_copy *copy = type->copies; copy < type->copies + layout->field_count;
         copy++) {
        const unsigned char *from = copy->from_scene ? (const void *)given : component->state;
        memcpy((char *)uniforms + copy->to, from + copy->from, copy->size);
    }
}

bool kt_load_own_textures(const kt_component *component, kt_sampler *samplers, kt_error *error) {
    const kt_shader_type *type = (const kt_shader_type *)component->type;
    for (uint32_t i = 0; i < KT_MAX_SHADER_TEXTURES; i++) {
        const kt_property *file = type->textures[i].file;
        const char *path = file ? kt_property_get(component, file).text : NULL;
        samplers[i] = (kt_sampler){0};
        if (!kt_names_a_file(path)) {
            continue;
        }
        const bool is_raw = kt_property_get(component, type->textures[i].raw).integer;
        if (!(samplers[i].texture =
                  kt_stage_image(component->entity->scene, path, !is_raw, error))) {
            return kt_blame_component(component, error);
        }
    }
    return true;
}

static void fill_surface(kt_scene_uniforms *given, const kt_surface *surface) {
    given->surface = surface->uniforms;
    kt_fill_uniforms(surface->entity->components[KT_COMPONENT_SHADER], given,
                     surface->custom_uniforms);
}

static size_t block_size(const kt_shader_type *type) {
    const size_t unit = alignof(block_header);
    return type ? sizeof(block_header) + (1 + type->listed.shader->uniforms.size / unit) * unit : 0;
}

bool kt_custom_measure_surfaces(kt_scene *scene, bool only_moving, kt_error *error) {
    kt_stage *stage = scene->stage;
    kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; stage->custom_size && i < stage->surfaces.count; i++) {
        kt_surface *surface = &surfaces[i];
        if (!surface->custom || (only_moving && !surface->moving) ||
            !kt_shader_displaces(surface->custom->listed.shader)) {
            continue;
        }
        kt_scene_uniforms given = kt_camera_uniforms(stage, 0);
        given.resolution = (kt_vec2){(float)stage->width, (float)stage->height};
        fill_surface(&given, surface);
        if (!kt_measure_displaced(surface, error)) {
            return kt_blame_component(surface->entity->components[KT_COMPONENT_SHADER], error);
        }
    }
    return true;
}

bool kt_custom_attach(kt_scene *scene, kt_error *error) {
    if (!kt_custom_load_post_textures(scene, error)) {
        return false;
    }
    kt_stage *stage = scene->stage;
    kt_surface *surfaces = stage->surfaces.items;
    size_t size = 0;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        surfaces[i].custom = kt_entity_shader(surfaces[i].entity, KT_SURFACE_SHADER);
        size += block_size(surfaces[i].custom);
    }
    free(stage->custom_blocks);
    char *block = stage->custom_blocks = size ? calloc(1, size) : NULL;
    stage->custom_size = block ? size : 0;
    if (!block) {
        return size == 0 || KT_NO_MEMORY(error);
    }
    for (kt_surface *surface = surfaces; surface < surfaces + stage->surfaces.count; surface++) {
        const kt_shader_type *type = surface->custom;
        if (type) {
            block_header *header = (void *)block;
            header->surface = surface;
            surface->custom_uniforms = header + 1;
            surface->custom_samplers = header->samplers;
            if (!kt_load_own_textures(surface->entity->components[KT_COMPONENT_SHADER],
                                      header->samplers, error)) {
                return false;
            }
            const bool displaces = kt_shader_displaces(type->listed.shader);
            surface->reshaped = displaces || type->listed.shader->discards;
            surface->convex &= !displaces;
            block += block_size(type);
        }
    }
    return kt_custom_measure_surfaces(scene, false, error);
}

const kt_surface *kt_custom_surface_of(const kt_stage *stage, const kt_draw *draw) {
    const bool is_custom =
        (uintptr_t)draw->uniforms - (uintptr_t)stage->custom_blocks < stage->custom_size;
    return is_custom ? ((const block_header *)draw->uniforms - 1)->surface : NULL;
}

void kt_custom_aim_surfaces(kt_stage *stage, float turn_degrees) {
    if (!stage->custom_size) {
        return;
    }
    kt_scene_uniforms given = kt_camera_uniforms(stage, turn_degrees);
    const kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (surfaces[i].custom) {
            fill_surface(&given, &surfaces[i]);
        }
    }
}
