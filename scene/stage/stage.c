// The stage itself, and what any step may add to it: passes, images and draws.
#include "stage.h"

#include <stdlib.h>

kt_stage *kt_stage_of(kt_scene *scene, kt_error *error) {
    if (!scene->stage) {
        scene->stage = calloc(1, sizeof *scene->stage);
    }
    if (!scene->stage) {
        kt_error_set(error, "out of memory");
    }
    return scene->stage;
}

void kt_stage_destroy(kt_stage *stage) {
    kt_resources_free(&stage->resources);
    free(stage->custom_blocks);
    kt_mesh_release(stage->screen);
    free(stage->surfaces.items);
    free(stage->pbr_surfaces.items);
    free(stage->blended.items);
    free(stage->surface_names);
    free(stage->lights.items);
    free(stage->lamps.items);
    free(stage->draws.items);
    free(stage->reaching_lights.items);
    free(stage);
}

kt_convention kt_scene_convention(const kt_scene *scene) {
    const kt_scene_state *settings = kt_settings(scene);
    const bool chosen =
        KT_IS_SET(scene->root->components[KT_COMPONENT_SCENE], kt_scene_state, convention);
    return settings->legacy && !chosen ? KT_D3D9 : (kt_convention)settings->convention;
}

kt_pass kt_stage_camera_pass(const kt_stage *stage, const char *name) {
    return (kt_pass){.name = name,
                     .convention = stage->view.convention,
                     .clear_depth = stage->view.reversed ? 0 : 1,
                     .clear_stencil = stage->view.clear_stencil};
}

void kt_stage_add_pass(kt_stage *stage, kt_pass pass) {
    stage->passes[stage->frame.pass_count++] = pass;
}

bool kt_stage_keep_image(const kt_stage *stage, kt_texture **image, bool wanted, kt_format format,
                         kt_error *error) {
    const kt_texture_desc desc = {stage->frame.width, stage->frame.height, .format = format};
    const kt_level old = *image ? kt_texture_level(*image, 0) : (kt_level){0};
    if (wanted && old.width == desc.width && old.height == desc.height &&
        kt_texture_format(*image) == format) {
        return true;
    }
    kt_texture_release(*image);
    *image = wanted ? kt_texture_create(&desc, error) : NULL;
    return !wanted || *image;
}

const kt_mesh *kt_stage_screen_mesh(kt_stage *stage, kt_error *error) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    const kt_mesh_desc desc = {.vertex_count = 3, .attributes[KT_POSITION] = {corners, 2, 0}};
    return stage->screen ? stage->screen : (stage->screen = kt_mesh_create(&desc, error));
}

bool kt_stage_add_draw(kt_stage *stage, kt_draw draw, kt_error *error) {
    kt_draw *slot = KT_PUSH(&stage->draws, kt_draw, error);
    if (slot) {
        *slot = draw;
    }
    return slot;
}
