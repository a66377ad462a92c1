// The pass that draws the surfaces: opaque ones, then blended ones, then fog.
#include "../custom/custom.h"
#include "../fog/fog.h"
#include "compose.h"

enum { OPAQUE_GROUP, BLENDED_GROUP, FOG_GROUP };

static const int groups[] = {[KT_OPAQUE] = OPAQUE_GROUP,
                             [KT_ALPHA_BLENDED] = BLENDED_GROUP,
                             [KT_ADDITIVE] = BLENDED_GROUP,
                             [KT_FOG] = FOG_GROUP};

static bool add_group(kt_stage *stage, int group, kt_error *error) {
    const kt_surface *surfaces = stage->surfaces.items;
    bool added = true;
    for (uint32_t i = 0; added && i < stage->surfaces.count; i++) {
        added = groups[surfaces[i].blending] != group || surfaces[i].concealed ||
                kt_stage_add_draw(stage, kt_stage_surface_draw(stage, &surfaces[i]), error);
    }
    return added;
}

static bool has_fog_surface(const kt_stage *stage) {
    const kt_surface *surfaces = stage->surfaces.items;
    uint32_t i = 0;
    while (i < stage->surfaces.count && surfaces[i].blending != KT_FOG) {
        i++;
    }
    return i < stage->surfaces.count;
}

// Unseen cages are solid, so they precede the blended surfaces that may stand in front of them.
static bool add_draws(kt_stage *stage, bool fog_surfaces, kt_error *error) {
    stage->draws.count = 0;
    return add_group(stage, OPAQUE_GROUP, error) && kt_fog_draw_unseen(stage, error) &&
           add_group(stage, BLENDED_GROUP, error) &&
           kt_fog_draw_visited(stage, fog_surfaces, error) && add_group(stage, FOG_GROUP, error) &&
           kt_fog_restore_alpha(stage, fog_surfaces, error);
}

bool kt_compose_main_pass(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const bool fog_surfaces = has_fog_surface(stage);
    const kt_scene_state *settings = kt_settings(scene);
    // Under MSAA a pixel may be shaded far outside its triangle, where any light may reach.
    if (!add_draws(stage, fog_surfaces, error) ||
        (!settings->msaa && !kt_compose_narrow_lights(stage, error))) {
        return false;
    }
    kt_pass pass = kt_stage_camera_pass(stage, "scene");
    pass.color = stage->scene_target;
    pass.samples = 1u << settings->msaa;
    pass.clear_color = settings->background;
    // Fog needs an alpha of 1 under it.
    pass.clear_color.w = fog_surfaces || stage->fog->state ? 1 : pass.clear_color.w;
    pass.draws = stage->draws.items;
    pass.draw_count = stage->draws.count;
    kt_stage_add_pass(stage, pass);
    return true;
}

void kt_compose_aim(kt_stage *stage, float turn_degrees) {
    const kt_mat4 to_clip = kt_stage_to_clip(stage, turn_degrees);
    const kt_mat4 to_deep = kt_stage_to_deep_clip(stage, turn_degrees);
    kt_draw *draws = stage->draws.items;
    for (uint32_t i = 0; i < stage->draws.count; i++) {
        if (draws[i].mesh != stage->screen) {
            const kt_surface *custom = kt_custom_surface_of(stage, &draws[i]);
            const kt_surface_uniforms *uniforms = custom ? &custom->uniforms : draws[i].uniforms;
            draws[i].transform =
                kt_mat4_mul(uniforms == &stage->fog->counter ? to_deep : to_clip, uniforms->world);
        }
    }
}
