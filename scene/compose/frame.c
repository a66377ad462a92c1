// Builds a scene's frame, and keeps it until the scene changes.
#include "../custom/custom.h"
#include "../fog/fog.h"
#include "../lightmap/lightmap.h"
#include "../post/post.h"
#include "../shadows/shadows.h"
#include "compose.h"

#include <string.h>

static bool add_passes(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const kt_scene_state *settings = kt_settings(scene);
    stage->frame = (kt_frame){.width = stage->width,
                              .height = stage->height,
                              .srgb = settings->srgb,
                              .passes = stage->passes};
    memset(stage->light_samplers, 0, sizeof stage->light_samplers);
    stage->scene_target = NULL;
    if (!kt_shadow_add_passes(scene, error) || !kt_post_prepare(scene, error) ||
        !kt_compose_main_pass(scene, error) || !kt_custom_add_passes(scene, error)) {
        return false;
    }
    kt_post_finish(scene);
    return true;
}

static bool look(kt_scene *scene, kt_error *error) {
    return kt_scene_check(scene, error) && kt_stage_find_view(scene, error) &&
           kt_fog_prepare(scene, error);
}

static bool build(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    stage->layout = 0;
    kt_resources_begin(&stage->resources);
    if (!look(scene, error) || !kt_compose_lights(scene, error) ||
        !kt_compose_surfaces(scene, error) || !kt_custom_attach(scene, error)) {
        return false;
    }
    kt_fog_conceal(stage, false);
    if (!kt_lightmaps_apply(scene, error) || !add_passes(scene, error) ||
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
    kt_compose_moves(stage);
    if (!looking || !kt_custom_measure_surfaces(scene, true, error)) {
        return false;
    }
    kt_fog_conceal(stage, true);
    return add_passes(scene, error);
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
    // Aiming is all that a frame of an unchanged scene repeats.
    const float turn_degrees = options ? options->turn_degrees : 0;
    kt_compose_aim(stage, turn_degrees);
    kt_custom_aim_surfaces(stage, turn_degrees);
    kt_post_aim(stage, turn_degrees);
    kt_custom_aim_passes(stage, turn_degrees);
    return &stage->frame;
}

static bool rebuild_with(kt_scene *scene, uint64_t edition, kt_error *error) {
    const kt_frame_options size = {.width = scene->stage->width, .height = scene->stage->height};
    scene->stage->resources.edition = edition;
    scene->revision++;
    return kt_scene_frame(scene, &size, error);
}

bool kt_scene_reload_files(kt_scene *scene, kt_error *error) {
    if (!kt_stage_of(scene, error)) {
        return false;
    }
    const kt_resources before = scene->stage->resources;
    // A build that fails frees nothing, so try without stand-ins unless the scene has some.
    const bool allowed = scene->allows_stand_ins;
    scene->allows_stand_ins = kt_scene_stand_ins(scene, NULL) > 0;
    const bool loaded = rebuild_with(scene, before.build + 1, error);
    scene->allows_stand_ins = allowed;
    if (!loaded) {
        (void)rebuild_with(scene, before.edition, NULL);
    }
    return loaded;
}

bool kt_scene_bake(kt_scene *scene, kt_bake_progress *progress, void *user, kt_bake_report *report,
                   kt_error *error) {
    kt_stage *stage = kt_stage_of(scene, error);
    struct kt_lightmaps *kept = stage ? kt_lightmaps_of(stage, error) : NULL;
    if (!kept) {
        return false;
    }
    kept->watcher = (kt_bake_watcher){progress, user};
    const bool built = kt_scene_frame(scene, NULL, error);
    kept->watcher = (kt_bake_watcher){0};
    *report = kt_lightmaps_report(kept);
    return built;
}

void kt_compose_forget(kt_stage *stage) {
    if (stage) {
        kt_shadow_maps_destroy(stage->shadow_maps);
        kt_lightmaps_destroy(stage->lightmaps);
        kt_post_destroy(stage->post);
        kt_fog_destroy(stage->fog);
        kt_custom_post_destroy(stage->custom_post);
        kt_stage_destroy(stage);
    }
}
