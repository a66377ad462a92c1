// What takes the place of a model or a picture that cannot be loaded, where that is allowed.
#include "../builtin/builtin.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

static const kt_vec4 magenta = {1, 0, 1, 1};

void kt_scene_allow_stand_ins(kt_scene *scene) {
    scene->allows_stand_ins = true;
}

uint32_t kt_scene_stand_ins(const kt_scene *scene, kt_error *first) {
    uint32_t count = 0;
    for (uint32_t i = 0; scene->stage && i < scene->stage->resources.used.count; i++) {
        const char *fault = ((kt_resource *const *)scene->stage->resources.used.items)[i]->fault;
        if (fault && count++ == 0) {
            kt_error_set(first, "%s", fault);
        }
    }
    return count;
}

static kt_model *magenta_cube(kt_error *error) {
    kt_model *model = calloc(1, sizeof *model);
    if (model && (model->parts = calloc(1, sizeof *model->parts)) &&
        (model->materials = calloc(1, sizeof *model->materials))) {
        const kt_mesh_state cube = {.shape = KT_CUBE, .segments = 3, .uv_scale = {1, 1}};
        model->part_count = model->material_count = 1;
        *model->materials = (kt_model_material){.color = magenta, .unlit = true};
        *model->parts = (kt_model_part){strdup("stand-in"), kt_shape_create(&cube, error),
                                        kt_mat4_identity(), 0};
        if (model->parts->name && model->parts->mesh) {
            return model;
        }
    }
    kt_model_free(model);
    kt_error_set(error, "out of memory");
    return NULL;
}

void kt_stand_in(const kt_scene *scene, kt_resource *resource, bool is_model, const kt_error *why,
                 kt_error *error) {
    const kt_pattern_state chequer = {.kind = KT_CHECKER,
                                      .color_a = magenta,
                                      .color_b = {0, 0, 0, 1},
                                      .tiling = {4, 4},
                                      .size = 64};
    free(resource->fault);
    resource->fault = scene->allows_stand_ins ? strdup(why->message) : NULL;
    if (!resource->fault) {
        kt_error_set(error, "%s", why->message);
    } else if (is_model) {
        resource->model = magenta_cube(error);
    } else {
        resource->texture = kt_pattern_create(scene->context, &chequer, false, error);
    }
}
