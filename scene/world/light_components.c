// The reflection tables of lights and of the light filter.
#include "table.h"

// clang-format off
CHOICES(filter_targets, "sum", "light");
CHOICES(filter_modes, "peak", "channel");
CHOICES(ambient_modes, "added", "filtered");
CHOICES(light_kinds, "point", "directional", "spot", "ambient");
CHOICES(falloffs, "linear-squared", "inverse-square");
CHOICES(environments, "even", "studio");
CHOICES(shadows, "none", "hard", "pcf", "esm", "vsm");

#define STATE kt_filter_state
static const kt_property light_filter[] = {
    {LIST("pivots", pivots, 1, "The levels of light: 1 to 8, rising."), RANGE(FLT_MIN, 1), .initial = FLOATS(1.0f / 3, 2.0f / 3, 1)},
    {FLOAT("ramp", ramp, 0.05f, "The width of the slope below each pivot, at most the smallest gap."), RANGE(0, 1)},
    {BOOL("clamp", clamp, true, "When false, the last ramp keeps climbing above 1.")},
    {ENUM("apply", per_light, 0, filter_targets, "Filter the sum of the lights, or each light.")},
    {ENUM("mode", per_channel, 0, filter_modes, "Filter the brightest channel and keep the hue, or each channel.")},
    {ENUM("ambient", filters_ambient, 0, ambient_modes, "Add ambient light after the filter, or filter it too.")},
};
#undef STATE

#define STATE kt_light_state
static const kt_property light_properties[] = {
    {ENUM("kind", kind, KT_POINT_LIGHT, light_kinds, "Directional and spot lights shine along -Z.")},
    {COLOR("color", color, "Its alpha is ignored.", 1, 1, 1, 1)},
    {FLOAT("intensity", intensity, 1, "Multiplies the colour."), RANGE(0, FLT_MAX)},
    {FLOAT("radius", radius, 10, "Where a point or spot light has faded to nothing."), POSITIVE, .when = "kind=point,spot"},
    {ENUM("falloff", inverse_square, 0, falloffs, "How it fades on the way there. `inverse-square` is glTF's."), .when = "kind=point,spot"},
    {ENUM("environment", studio, 0, environments, "Where an ambient light comes from, for `pbr`. `studio` has a sky and three lamps, which turn with the entity."), .when = "kind=ambient"},
    {FLOAT("cone", cone, 45, "A spot light's full angle, in degrees."), RANGE(0.1f, 180), .when = "kind=spot"},
    {FLOAT("softness", softness, 0.2f, "The outer share of the cone's angle over which it fades."), RANGE(0, 1), .when = "kind=spot"},
    {ENUM("shadow", shadow, KT_SHADOW_NONE, shadows, "The shadow filter. `esm` is soft and suits most scenes."), .when = "!kind=ambient"},
    {INT("shadow-size", shadow_size, 1024, "The side of the shadow map, or of each of its faces, in texels. When unset, 1024 for a directional light and 512 for others, or less if there are very many."), RANGE(8, KT_MAX_SIZE), .optional = true, .when = "!shadow=none"},
    {FLOAT("shadow-extent", shadow_extent, 1, "The width that a directional light's map covers, around its axis. Fitted to the static meshes when unset."), POSITIVE, .optional = true, .when = "!shadow=none kind=directional"},
    {FLOAT("shadow-bias", shadow_bias, 0.5f, "How far a caster must be in front of a surface, in texel widths. When unset, 0.5 for `hard` and `pcf` and 0 for the others."), RANGE(0, 1000), .optional = true, .when = "!shadow=none"},
    {FLOAT("shadow-slope-bias", shadow_slope_bias, 1, "For `hard` and `pcf`: pushes casters back by this many times their change of depth per texel."), RANGE(0, 1000), .when = "shadow=hard,pcf"},
    {FLOAT("shadow-normal-offset", shadow_normal_offset, 1, "Lifts the tested point along its normal, in texel widths."), RANGE(0, 1000), .when = "!shadow=none"},
    {FLOAT("shadow-gain", shadow_gain, 1, "Multiplies the filter's result, which narrows the shadow's edge."), RANGE(1, 1000), .when = "!shadow=none"},
    {BOOL("shadow-clamp", shadow_clamp, true, "When false, the gain brightens the light too."), .when = "!shadow=none"},
    {FLOAT("shadow-exponent", shadow_exponent, 80, "For `esm`: how fast light dies behind a caster, over the map's whole depth. Follows the texel size when unset."), RANGE(1, 1e6f), .optional = true, .when = "shadow=esm"},
    {FLOAT("shadow-over-darkening", shadow_over_darkening, 4, "For `esm`: raises the result to this power. More leaks less light, and hardens the edge."), RANGE(0.1f, 32), .when = "shadow=esm"},
    {FLOAT("shadow-min-variance", shadow_min_variance, 2e-5f, "For `vsm`: the least variance of depth."), RANGE(1e-12f, 1), .when = "shadow=vsm"},
    {FLOAT("shadow-bleed-reduction", shadow_bleed_reduction, 0.2f, "For `vsm`: results below this become full shadow."), RANGE(0, 0.999f), .when = "shadow=vsm"},
    {BOOL("baked", baked, false, "Lights static meshes through their lightmaps, and moving ones per pixel.")},
};
#undef STATE

const kt_component_type kt_light_filter_type = TYPE("light-filter", kt_filter_state, light_filter, true, "Directly inside `scene`: the steps of `cel` shading.");
const kt_component_type kt_light_type = TYPE("light", kt_light_state, light_properties, false, "A scene has no light that it does not list.");
// clang-format on

bool kt_check_light_filter(const kt_component *component, kt_error *error) {
    const kt_filter_state *filter = (const void *)component->state;
    if (filter->pivots.count < 1 || filter->pivots.count > KT_MAX_PIVOTS) {
        return KT_FAIL(error, "<light-filter> needs 1 to %d pivots, not %u", KT_MAX_PIVOTS,
                       filter->pivots.count);
    }
    const float rounding = 1e-6f;
    for (uint32_t i = 0; i < filter->pivots.count; i++) {
        const float gap = filter->pivots.values[i] - (i ? filter->pivots.values[i - 1] : 0);
        if (gap <= 0) {
            return KT_FAIL(error, "<light-filter> pivots must rise");
        }
        if (filter->ramp > gap + rounding) {
            return KT_FAIL(error, "<light-filter> ramp is wider than the gap below pivot %u",
                           i + 1);
        }
    }
    return true;
}

bool kt_check_light(const kt_component *component, kt_error *error) {
    const kt_light_state *light = (const void *)component->state;
    return light->shadow == KT_SHADOW_NONE || light->kind != KT_AMBIENT_LIGHT ||
           KT_FAIL(error, "<light> shadow: an ambient light casts no shadow");
}
