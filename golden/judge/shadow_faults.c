// Faults in shadows, which are tried by altering the lights.
#include "inquiry.h"

#include <math.h>

bool kt_edit_shadowed_lights(kt_variant *variant, kt_light_edit *edit, float amount) {
    bool altered = false;
    for (size_t index = 0; index < variant->block_count; index++) {
        const kt_variant_block *block = &variant->blocks[index];
        if (!kt_is_surface_shader(block->shader) || block->layout != &block->shader->record) {
            continue;
        }
        kt_light *lights = (kt_light *)block->data;
        for (kt_light *light = lights; light < lights + block->count; light++) {
            altered |= light->shadow.kind != KT_SHADOW_NONE && edit(light, amount);
        }
    }
    return altered;
}

bool kt_drop_shadow(kt_light *light, float amount) {
    (void)amount;
    light->shadow.kind = KT_SHADOW_NONE;
    return true;
}

static bool put_out(kt_light *light, float amount) {
    (void)amount;
    light->color = (kt_vec3){0};
    return true;
}

// The row becomes `scale` times itself plus `offset` times w.
static bool remap_row(kt_light *light, int row, float scale, float offset) {
    for (int column = 0; column < 4; column++) {
        float *cells = light->shadow.matrix.m[column];
        cells[row] = scale * cells[row] + offset * cells[3];
    }
    return true;
}

bool kt_move_shadow_lookup(kt_light *light, float texels) {
    light->shadow.texel_centre -= texels;
    return true;
}

static bool move_along_x(kt_light *light, float texels) {
    return remap_row(light, 0, 1, 2 * texels / (float)light->shadow.size);
}

static bool move_along_y(kt_light *light, float texels) {
    return remap_row(light, 1, 1, 2 * texels / (float)light->shadow.size);
}

static bool move_aslant(kt_light *light, float texels) {
    return move_along_x(light, texels) && move_along_y(light, texels);
}

static bool flip_map(kt_light *light, float amount) {
    (void)amount;
    return remap_row(light, 1, -1, 0);
}

static bool remap_depth(kt_light *light, float scale) {
    return remap_row(light, 2, scale, 1 - scale);
}

static bool take_one_tap(kt_light *light, float amount) {
    (void)amount;
    const bool filtered = light->shadow.kind == KT_SHADOW_PCF;
    light->shadow.kind = filtered ? KT_SHADOW_HARD : light->shadow.kind;
    return filtered;
}

static bool scale_exponent(kt_light *light, float factor) {
    light->shadow.exponent *= factor;
    return light->shadow.kind == KT_SHADOW_ESM;
}

static bool scale_darkening(kt_light *light, float factor) {
    light->shadow.over_darkening *= factor;
    return light->shadow.kind == KT_SHADOW_ESM;
}

static bool scale_lookup_bias(kt_light *light, float factor) {
    light->shadow.bias *= factor;
    light->shadow.normal_offset *= factor;
    return true;
}

static bool scale_map_bias(kt_draw *draw, float factor) {
    draw->depth.bias *= factor;
    draw->depth.slope_bias *= factor;
    return true;
}

static bool add_bias(kt_light *light, float bias) {
    light->shadow.bias += bias;
    return true;
}

static void propose_lookups(kt_inquiry *inquiry) {
    static const char offset[] = "Shadow maps are read half a texel off.";
    static const char range[] = "The light's depth is remapped wrongly between -1..1 and 0..1.";
    static const char base[] = "The exponential shadow uses exp2 where it should use exp.";
    static const struct {
        kt_light_edit *edit;
        float amount;
        const char *cause, *sentence;
    } faults[] = {
        {kt_drop_shadow, 0, "no-shadows",
         "Shadows are missing, as when the light's depth is not remapped from -1..1 or its map is "
         "not bound."},
        {remap_depth, 2, "shadow-depth", range},
        {remap_depth, 0.5f, "shadow-depth", range},
        {flip_map, 0, "shadow-flipped", "Shadow maps are read upside down."},
        {take_one_tap, 0, "shadow-one-tap",
         "Shadows take one comparison instead of blending four."},
        {kt_move_shadow_lookup, 0.5f, "shadow-offset", offset},
        {kt_move_shadow_lookup, -0.5f, "shadow-offset", offset},
        {move_aslant, 0.5f, "shadow-offset", offset},
        {move_aslant, -0.5f, "shadow-offset", offset},
        {move_along_x, 0.5f, "shadow-offset", offset},
        {move_along_x, -0.5f, "shadow-offset", offset},
        {move_along_y, 0.5f, "shadow-offset", offset},
        {move_along_y, -0.5f, "shadow-offset", offset},
        {scale_exponent, 0.693147f, "esm-base", base},
        {scale_darkening, 0.693147f, "esm-base", base},
    };
    kt_variant *variant = &inquiry->trial->variant;
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        if (kt_edit_shadowed_lights(variant, faults[index].edit, faults[index].amount)) {
            (void)kt_propose(inquiry, kt_inquiry_render(inquiry, 0), faults[index].cause, "%s",
                             faults[index].sentence);
        }
        kt_variant_reset(variant);
    }
}

// The bias has two parts: one in the lookup, and one in drawing the map.
static void propose_lost_biases(kt_inquiry *inquiry) {
    static const struct {
        float lookup, map;
    } factors[] = {{0, 0}, {0, 1}, {1, 0}, {0.25f, 0.25f}, {0.5f, 0.5f}};
    kt_variant *variant = &inquiry->trial->variant;
    for (size_t index = 0; index < sizeof factors / sizeof *factors; index++) {
        (void)kt_edit_shadowed_lights(variant, scale_lookup_bias, factors[index].lookup);
        (void)kt_edit_draws(variant, scale_map_bias, factors[index].map);
        (void)kt_propose(inquiry, kt_inquiry_render(inquiry, 0), "shadow-bias-small",
                         "The shadow bias is too small, so surfaces shadow themselves: about %g of "
                         "the lookup's part and %g of the map's is left.",
                         (double)factors[index].lookup, (double)factors[index].map);
    }
}

// A negative bias takes the place of the lookup's own.
static uint64_t propose_bias(kt_inquiry *inquiry, float bias) {
    (void)kt_edit_shadowed_lights(&inquiry->trial->variant, scale_lookup_bias, bias < 0 ? 0 : 1);
    (void)kt_edit_shadowed_lights(&inquiry->trial->variant, add_bias, bias);
    return kt_propose(inquiry, kt_inquiry_render(inquiry, 0),
                      bias > 0 ? "shadow-bias-large" : "shadow-bias-small",
                      bias > 0
                          ? "The shadow bias is too large, by about %.2g of the light's depth."
                          : "The shadow bias is too small: it is about %.2g of the light's depth.",
                      (double)bias);
}

typedef struct best_bias {
    float bias;
    uint64_t residual;
} best_bias;

static void try_bias(kt_inquiry *inquiry, float bias, best_bias *best) {
    const uint64_t residual = propose_bias(inquiry, bias);
    if (residual < best->residual) {
        *best = (best_bias){bias, residual};
    }
}

// Tries sizes a factor of 4 apart, and then closes in on the best.
static void search_biases(kt_inquiry *inquiry, float sign) {
    static const float sizes[] = {0x1p-12f, 0x1p-10f, 0x1p-8f, 0x1p-6f, 0x1p-4f, 0x1p-2f};
    // A large negative bias shadows everything, as most faults in a map do.
    const size_t count = sizeof sizes / sizeof *sizes - (sign < 0 ? 2 : 0);
    best_bias best = {.residual = UINT64_MAX};
    for (size_t index = 0; index < count; index++) {
        try_bias(inquiry, sign * sizes[index], &best);
    }
    float factor = 2;
    for (int round = 0; round < 4; round++) {
        const float centre = best.bias;
        try_bias(inquiry, centre / factor, &best);
        try_bias(inquiry, centre * factor, &best);
        factor = sqrtf(factor);
    }
}

// Plain grey without steps, so that the image is linear in the shadow.
static bool make_linear(kt_draw *draw, float amount) {
    (void)amount;
    kt_surface_uniforms *uniforms = (kt_surface_uniforms *)draw->uniforms;
    if (!kt_is_surface_shader(draw->shader) || uniforms->shading != KT_CEL) {
        return false;
    }
    uniforms->shading = KT_LAMBERT;
    uniforms->color = (kt_vec4){0.5f, 0.5f, 0.5f, uniforms->color.w};
    draw->samplers[KT_SLOT_COLOR].texture = NULL;
    return true;
}

static uint8_t *render_lights(kt_inquiry *inquiry, bool linear, kt_light_edit *edit, int spare) {
    kt_variant *variant = &inquiry->trial->variant;
    if (linear) {
        (void)kt_edit_draws(variant, make_linear, 0);
    }
    if (edit) {
        (void)kt_edit_shadowed_lights(variant, edit, 0);
    }
    return kt_inquiry_render(inquiry, spare);
}

// With the steps first, a penumbra runs evenly from the shadow's colour to the lit one.
static void propose_cel_order(kt_inquiry *inquiry) {
    if (!kt_edit_draws(&inquiry->trial->variant, make_linear, 0)) {
        return;
    }
    const uint8_t *partial = render_lights(inquiry, true, NULL, 0);
    const uint8_t *none = render_lights(inquiry, true, put_out, 1);
    const uint8_t *full = render_lights(inquiry, true, kt_drop_shadow, 2);
    const uint8_t *lit = render_lights(inquiry, false, kt_drop_shadow, 3);
    uint8_t *image = render_lights(inquiry, false, put_out, 4);
    for (size_t pixel = 0; pixel < inquiry->trial->pixels; pixel++) {
        const int span = kt_brightness(full, pixel) - kt_brightness(none, pixel);
        const int share = kt_brightness(partial, pixel) - kt_brightness(none, pixel);
        for (size_t at = 4 * pixel; span > 0 && at < 4 * pixel + 3; at++) {
            image[at] = share >= span ? lit[at]
                                      : (uint8_t)(image[at] + (lit[at] - image[at]) * share / span);
        }
    }
    (void)kt_propose(inquiry, image, "cel-order",
                     "The cel steps come before the shadow, and should come after it.");
}

void kt_propose_shadow_faults(kt_inquiry *inquiry) {
    const bool has_shadows = kt_edit_shadowed_lights(&inquiry->trial->variant, add_bias, 0);
    if (has_shadows) {
        propose_lookups(inquiry);
        propose_lost_biases(inquiry);
        search_biases(inquiry, 1);
        search_biases(inquiry, -1);
        propose_cel_order(inquiry);
    }
}
