// Resolves a light's shadow properties against the defaults and the scene's preset.
#include "shadows.h"

enum { SUN_SIZE = 1024, LAMP_SIZE = 512, SMALLEST_SIZE = 8 };
// What the maps of default size may hold between them.
enum { TEXEL_BUDGET = 1 << 25 };
// One projection would spread a wider cone's texels too unevenly.
enum { WIDEST_FLAT_CONE = 120 };

#define IS_SET(component, field) KT_IS_SET(component, kt_light_state, field)

static bool needs_cube(const kt_light_state *state) {
    return state->kind == KT_POINT_LIGHT ||
           (state->kind == KT_SPOT_LIGHT && state->cone > WIDEST_FLAT_CONE);
}

static int32_t default_size(const kt_light_state *state, int halvings) {
    const int32_t size = (state->kind == KT_DIRECTIONAL_LIGHT ? SUN_SIZE : LAMP_SIZE) >> halvings;
    return size > SMALLEST_SIZE ? size : SMALLEST_SIZE;
}

static int size_halvings(const kt_stage *stage) {
    const kt_entity *const *lamps = stage->lamps.items;
    uint64_t texels = 0;
    for (uint32_t i = 0; i < stage->lamps.count; i++) {
        const kt_component *component = lamps[i]->components[KT_COMPONENT_LIGHT];
        const kt_light_state *state = (const void *)component->state;
        if (state->shadow != KT_SHADOW_NONE && !IS_SET(component, shadow_size)) {
            const uint64_t size = (uint64_t)default_size(state, 0);
            texels += size * size * (needs_cube(state) ? KT_CUBE_FACES : 1);
        }
    }
    int halvings = 0;
    for (; texels > TEXEL_BUDGET; texels /= 4) {
        halvings++;
    }
    return halvings;
}

// Fog counts because it takes moving meshes away, and that must not move the maps.
static bool things_may_move(const kt_scene *scene) {
    const kt_surface *surfaces = scene->stage->surfaces.items;
    for (uint32_t i = 0; i < scene->stage->surfaces.count; i++) {
        if (surfaces[i].moving) {
            return true;
        }
    }
    const kt_entity *entity = scene->first;
    while (entity && !entity->components[KT_COMPONENT_FOG]) {
        entity = entity->next;
    }
    return entity;
}

kt_shadow_policy kt_shadow_policy_of(const kt_scene *scene) {
    return (kt_shadow_policy){size_halvings(scene->stage), things_may_move(scene)};
}

static void apply_legacy_preset(kt_shadow_map *map) {
    const kt_component *component = map->component;
    kt_shadow_options *options = &map->options;
    kt_shadow *shadow = &map->light->shadow;
    if (!IS_SET(component, shadow_bias)) {
        options->bias = 0;
        options->depth_bias = 0.0005f;
    }
    options->slope_bias = IS_SET(component, shadow_slope_bias) ? options->slope_bias : 0;
    options->normal_offset = IS_SET(component, shadow_normal_offset) ? options->normal_offset : 0;
    if (shadow->kind == KT_SHADOW_PCF) {
        shadow->gain = IS_SET(component, shadow_gain) ? shadow->gain : 10;
        shadow->unclamped |= !IS_SET(component, shadow_clamp);
    }
}

void kt_shadow_configure(const kt_scene *scene, kt_shadow_policy policy, kt_shadow_map *map) {
    const kt_component *component = map->component;
    const kt_light_state *state = (const void *)component->state;
    kt_shadow *shadow = &map->light->shadow;
    map->options = (kt_shadow_options){
        .extent = IS_SET(component, shadow_extent) ? state->shadow_extent : 0,
        .bias = state->shadow_bias,
        .slope_bias = state->shadow_slope_bias,
        .normal_offset = state->shadow_normal_offset,
    };
    *shadow = (kt_shadow){
        .kind = state->shadow,
        .size = IS_SET(component, shadow_size) ? state->shadow_size
                                               : default_size(state, policy.halvings),
        .texel_centre = kt_scene_convention(scene) == KT_D3D9 ? 0 : 0.5f,
        .gain = state->shadow_gain,
        .unclamped = !state->shadow_clamp,
        .cube = needs_cube(state),
        .exponent = IS_SET(component, shadow_exponent) ? state->shadow_exponent : 0,
        .over_darkening = state->shadow_over_darkening,
        .min_variance = state->shadow_min_variance,
        .bleed_reduction = state->shadow_bleed_reduction,
    };
    if (kt_shadow_is_blurred(shadow)) {
        // The blur keeps planes clear of acne, and a bias would only thin the shadows.
        map->options.slope_bias = 0;
        map->options.bias = IS_SET(component, shadow_bias) ? state->shadow_bias : 0;
    } else if (kt_settings(scene)->legacy) {
        apply_legacy_preset(map);
    }
    map->options.spans_all = kt_shadow_brightens(shadow) || policy.things_move;
}
