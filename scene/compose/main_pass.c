// The pass that draws the surfaces: opaque ones, then blended ones, then fog.
#include "../custom/custom.h"
#include "../fog/fog.h"
#include "../measures.h"
#include "compose.h"

#include <float.h>
#include <stdlib.h>

enum { OPAQUE_GROUP, BLENDED_GROUP, FOG_GROUP };

static const int groups[] = {[KT_OPAQUE] = OPAQUE_GROUP,
                             [KT_ALPHA_BLENDED] = BLENDED_GROUP,
                             [KT_ADDITIVE] = BLENDED_GROUP,
                             [KT_FOG] = FOG_GROUP};

typedef struct placed_part {
    float depth;
    const kt_surface *surface;
} placed_part;

static int farthest_first(const void *first, const void *second) {
    const placed_part *a = first, *b = second;
    const int by_depth = (a->depth < b->depth) - (a->depth > b->depth);
    return by_depth ? by_depth : (a->surface > b->surface) - (a->surface < b->surface);
}

// Of the middle of its bounds. Never NaN, which has no order.
static float depth_of(const kt_view *view, const kt_surface *surface) {
    const kt_vec3 middle =
        kt_vec3_scale(kt_vec3_add(surface->bounds.min, surface->bounds.max), 0.5f);
    const float z =
        kt_mat4_point(view->from_world, kt_mat4_point(surface->uniforms.world, middle)).z;
    return kt_larger(view->window_space ? z : -z, -FLT_MAX);
}

// Draws the parts that wait in `stage->blended`.
static bool add_sorted_parts(kt_stage *stage, kt_error *error) {
    placed_part *parts = stage->blended.items;
    const uint32_t count = stage->blended.count;
    stage->blended.count = 0;
    if (count > 1) {
        qsort(parts, count, sizeof *parts, farthest_first);
    }
    bool added = true;
    for (uint32_t i = 0; added && i < count; i++) {
        added = kt_stage_add_draw(stage, kt_stage_surface_draw(stage, parts[i].surface), error);
    }
    return added;
}

// Entities keep the order of the file, and each one's parts go from far to near.
static bool add_blended(kt_stage *stage, kt_error *error) {
    const kt_surface *surfaces = stage->surfaces.items;
    const kt_entity *entity = NULL;
    stage->blended.count = 0;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        const kt_surface *each = &surfaces[i];
        if (groups[each->blending] != BLENDED_GROUP || each->concealed) {
            continue;
        }
        if (each->entity != entity && !add_sorted_parts(stage, error)) {
            return false;
        }
        entity = each->entity;
        placed_part *part = KT_PUSH(&stage->blended, placed_part, error);
        if (!part) {
            return false;
        }
        const bool order_shows = each->part && each->blending == KT_ALPHA_BLENDED;
        *part = (placed_part){order_shows ? depth_of(&stage->view, each) : 0, each};
    }
    return add_sorted_parts(stage, error);
}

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
           add_blended(stage, error) && kt_fog_draw_visited(stage, fog_surfaces, error) &&
           add_group(stage, FOG_GROUP, error) && kt_fog_restore_alpha(stage, fog_surfaces, error);
}

bool kt_compose_main_pass(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const bool fog_surfaces = has_fog_surface(stage);
    const kt_scene_state *settings = kt_settings(scene);
    kt_compose_refresh_pbr(stage);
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
