// Builds a scene's frame, and keeps it until the scene changes.
#include "stage.h"

#include <stdlib.h>
#include <string.h>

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
    if (stage) {
        kt_resources_free(&stage->resources);
        kt_shadow_maps_destroy(stage->shadow_maps);
        kt_lightmaps_destroy(stage->lightmaps);
        kt_post_destroy(stage->post);
        kt_fog_destroy(stage->fog);
        kt_custom_post_destroy(stage->custom_post);
        free(stage->custom_blocks);
        kt_mesh_release(stage->screen);
        free(stage->surfaces.items);
        free(stage->surface_names);
        free(stage->lights.items);
        free(stage->lamps.items);
        free(stage->draws.items);
        free(stage->reaching_lights.items);
        free(stage);
    }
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

kt_convention kt_scene_convention(const kt_scene *scene) {
    const kt_scene_state *settings = kt_settings(scene);
    const bool chosen =
        KT_IS_SET(scene->root->components[KT_COMPONENT_SCENE], kt_scene_state, convention);
    return settings->legacy && !chosen ? KT_D3D9 : (kt_convention)settings->convention;
}

static bool add_passes(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const kt_scene_state *settings = kt_settings(scene);
    stage->frame = (kt_frame){.width = stage->width,
                              .height = stage->height,
                              .srgb = settings->srgb,
                              .passes = stage->passes};
    memset(stage->light_samplers, 0, sizeof stage->light_samplers);
    stage->scene_target = NULL;
    if (!kt_stage_add_shadow_passes(scene, error) || !kt_stage_prepare_post(scene, error) ||
        !kt_stage_add_main_pass(scene, error) || !kt_stage_add_post_shaders(scene, error)) {
        return false;
    }
    kt_stage_finish_post(scene);
    return true;
}

static bool look(kt_scene *scene, kt_error *error) {
    return kt_scene_check(scene, error) && kt_stage_find_view(scene, error) &&
           kt_stage_prepare_fog(scene, error);
}

static bool build(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    stage->layout = 0;
    kt_resources_begin(&stage->resources);
    if (!look(scene, error) || !kt_stage_gather_lights(scene, error) ||
        !kt_stage_gather_surfaces(scene, error) || !kt_stage_attach_shaders(scene, error) ||
        !kt_stage_apply_lightmaps(scene, error) || !add_passes(scene, error) ||
        !kt_resources_end(&stage->resources, error)) {
        return false;
    }
    stage->layout = scene->revision - scene->moves;
    stage->hidden_movers = kt_fog_hidden_movers(scene);
    return true;
}

// Moves keep the lights, the surfaces and their lightmaps, unless one enters or leaves the fog.
static bool update(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    if (stage->layout != scene->revision - scene->moves ||
        !XXH128_isEqual(stage->hidden_movers, kt_fog_hidden_movers(scene))) {
        return build(scene, error);
    }
    // A model's camera uses that model once more, which must not show in the inputs' hash.
    const kt_digest order = stage->resources.order;
    const bool looking = look(scene, error);
    stage->resources.order = order;
    kt_stage_move_surfaces(stage);
    return looking && kt_stage_measure_displaced(scene, true, error) && add_passes(scene, error);
}

// Like a move, a new size keeps the surfaces and their lightmaps.
static void choose_size(kt_scene *scene, const kt_frame_options *options) {
    kt_stage *stage = scene->stage;
    const kt_scene_state *settings = kt_settings(scene);
    const uint32_t width = options && options->width ? options->width : (uint32_t)settings->width;
    const uint32_t height =
        options && options->height ? options->height : (uint32_t)settings->height;
    if (width != stage->width || height != stage->height) {
        stage->width = width;
        stage->height = height;
        scene->revision++;
        scene->moves++;
    }
}

const kt_frame *kt_scene_frame(kt_scene *scene, const kt_frame_options *options, kt_error *error) {
    KT_STANDARD_MODE;
    kt_stage *stage = kt_stage_of(scene, error);
    if (!stage) {
        return NULL;
    }
    choose_size(scene, options);
    if (stage->revision != scene->revision && !update(scene, error)) {
        return NULL;
    }
    stage->revision = scene->revision;
    const float turn_degrees = options ? options->turn_degrees : 0;
    kt_stage_aim(stage, turn_degrees);
    kt_stage_aim_custom(stage, turn_degrees);
    kt_stage_aim_post(stage, turn_degrees);
    kt_stage_aim_post_shaders(stage, turn_degrees);
    return &stage->frame;
}
