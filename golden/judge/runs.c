#include "runs.h"

#include <math.h>
#include <string.h>

typedef struct lod_limit {
    kt_lod_rule rule;
    float offset;
} lod_limit;

// In the units of kt_skew. docs/judging.md gives each figure's source.
typedef struct limits {
    float sub_pixel, depth, arithmetic, steeper_slope;
    lod_limit sharpest, softest;
    float line_shift, sub_texel, comparison, filter_down, filter_up, store, decode, blend;
} limits;

// The softest level of detail has 1/16 for rounding, and the rest for approximating the ellipse.
static const limits desktop = {.sub_pixel = 0x1p-8f,
                               .depth = 0x1p-22f,
                               .arithmetic = 0x1p-21f,
                               .steeper_slope = 1,
                               .sharpest = {KT_LOD_LENGTH, -0x1p-4f},
                               .softest = {KT_LOD_ELLIPSE, 21.0f / 256},
                               .sub_texel = 0x1p-8f,
                               .comparison = 0x1p-8f,
                               .filter_down = 3,
                               .filter_up = 1.5f,
                               .store = 0.6f,
                               .decode = 0.5f,
                               .blend = 1.5f};

static const limits minimum = {.sub_pixel = 0x1p-4f,
                               .depth = 1e-5f,
                               .arithmetic = 1e-5f,
                               .steeper_slope = 1.41421356f,
                               .sharpest = {KT_LOD_LARGEST_PART, -0x1p-4f},
                               .softest = {KT_LOD_SUM, 0x1p-4f},
                               .sub_texel = 0x1p-4f,
                               .comparison = 1,
                               .line_shift = 1,
                               .filter_down = 3,
                               .filter_up = 3,
                               .store = 1,
                               .decode = 0.5f,
                               .blend = 1.5f};

// Where a run stands between the two ends of each limit, from -1 to 1.
typedef struct stance {
    uint32_t seed;
    bool random, rare_lines, spares_inverting_blends;
    kt_vec2 shift, texel;
    float scatter, noise, lod, rounding, filter, extent, size, fewer_reads;
} stance;

static float noise(uint32_t seed, uint32_t key) {
    uint32_t bits = (key + seed * 0x632BE5ABU) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (float)(bits >> 8) * 0x1p-23f - 1;
}

// The first four runs take each diagonal, and each end of the LOD with each way of rounding. The
// other two shift by half as much, so as not to step over thin triangles, and their filters have
// the mean error of always rounding one way. Their lines have the rarer of the two shapes.
static stance limit_stance(uint32_t run) {
    const float a = kt_run_rounds_up(run) ? 1.0f : -1.0f, b = run & 2 ? 1.0f : -1.0f;
    if (run >= KT_LOWERED_RUN) {
        return (stance){.seed = 1 + run / 2,
                        .rare_lines = true,
                        .shift = {a / 2, -a / 2},
                        .texel = {a, a},
                        .scatter = a / 2,
                        .noise = a,
                        .rounding = a,
                        .filter = a * 2 / 3,
                        .extent = -a,
                        .size = a};
    }
    return (stance){.seed = 1 + run / 2,
                    .shift = {a, b},
                    .texel = {a * b, b},
                    .noise = a,
                    .lod = b,
                    .rounding = a,
                    .filter = a,
                    .extent = a * b,
                    .size = b,
                    .fewer_reads = a * b,
                    .spares_inverting_blends = a != b};
}

// Runs come in pairs of opposites.
static stance random_stance(uint32_t run) {
    const uint32_t seed = 1 + run / 2;
    const float sign = kt_run_rounds_up(run) ? 1.0f : -1.0f;
    return (stance){.seed = seed,
                    .random = true,
                    .texel = {sign * noise(seed, 1), sign * noise(seed, 2)},
                    .scatter = sign,
                    .noise = sign,
                    .lod = sign * noise(seed, 3),
                    .rounding = sign,
                    .filter = sign,
                    .extent = sign * noise(seed, 4),
                    .size = sign * noise(seed, 5),
                    .fewer_reads = sign * noise(seed, 6)};
}

static kt_skew skew_of(const limits *most, const stance *at) {
    const lod_limit lod = at->lod < 0 ? most->sharpest : most->softest;
    const bool usual_rule = fabsf(at->lod) < 0.5f;
    return (kt_skew){
        .seed = at->seed,
        .noisy = at->random,
        .shift = {at->shift.x * most->sub_pixel, at->shift.y * most->sub_pixel},
        .scatter = at->scatter * most->sub_pixel,
        .line_ends = at->extent,
        .line_shift = at->shift.y * most->line_shift,
        .depth = at->noise * most->depth,
        .arithmetic = at->noise * most->arithmetic,
        .far_derivatives = at->extent > 0,
        .lod_rule = usual_rule ? KT_LOD_LENGTH : lod.rule,
        .lod = lod.offset * fabsf(at->lod),
        .texel = {at->texel.x * most->sub_texel, at->texel.y * most->sub_texel},
        .comparison = {at->texel.x * most->comparison, at->texel.y * most->comparison},
        .filter = at->filter * (at->filter < 0 ? most->filter_down : most->filter_up),
        .store = at->rounding * most->store,
        .blend = at->rounding * most->blend,
        .compared = at->rounding * most->sub_texel,
    };
}

// An error in a shader's arithmetic, its functions or its comparisons is the same as a small error
// in its inputs. That reaches every step of any shader without knowing it.
static void blur_floats(const kt_variant_block *block, uint32_t seed, float amount) {
    const kt_layout *layout = block->layout;
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const kt_uniform *field = &layout->fields[index];
        const uint32_t floats =
            kt_uniform_has_floats(field->type) ? kt_uniform_words(field->type) : 0;
        for (uint32_t part = 0; part < floats * field->count; part++) {
            const uint32_t offset = field->offset + part * (uint32_t)sizeof(float);
            const float factor = 1 + amount * noise(seed, offset);
            for (size_t record = 0; record < block->count; record++) {
                *(float *)(block->data + record * layout->size + offset) *= factor;
            }
        }
    }
}

static float skew_channel(float value, bool srgb, float levels) {
    const float slope = srgb ? fmaxf(2.275f * sqrtf(fmaxf(value, 0)), 1 / 12.92f) : 1;
    return value > 0 && value < 1 ? value + levels * slope / 255 : value;
}

static kt_vec4 skew_color(kt_vec4 c, bool srgb, float levels) {
    return (kt_vec4){skew_channel(c.x, srgb, levels), skew_channel(c.y, srgb, levels),
                     skew_channel(c.z, srgb, levels), skew_channel(c.w, false, levels)};
}

// A driver may hold a blend's constant in the target's 8 bits.
static void skew_constants(kt_draw *draws, uint32_t count, float levels) {
    for (uint32_t index = 0; index < count; index++) {
        kt_blend_state *blend = &draws[index].blend;
        blend->constant = skew_color(blend->constant, false, levels);
    }
}

// A driver takes the nearest size that it has, in steps of a pixel or less, and a tie goes either
// way. This is the furthest of those on one side.
static float rounded_size(float size, bool larger) {
    float furthest = size;
    for (int bits = 0; bits <= 8; bits++) {
        const float scale = (float)(1 << bits), exact = size * scale;
        const float steps = larger ? floorf(exact + 0.5f) : -floorf(0.5f - exact);
        const float rounded = fmaxf(steps, 1) / scale;
        furthest = larger ? fmaxf(furthest, rounded) : fminf(furthest, rounded);
    }
    return furthest;
}

static void skew_state(kt_draw *draw, const limits *most, const stance *at) {
    if (at->extent > 0) {
        draw->depth.slope_bias *= 1 + (most->steeper_slope - 1) * at->extent;
    }
    // Points have one shape, so the runs for the rarer one keep their exact size.
    const bool exact = at->rare_lines && kt_draw_topology(draw) == KT_POINTS;
    if (draw->size != floorf(draw->size) && !exact) {
        // Each edge goes two steps further, since few runs have this size to shift it in.
        const float rounded = rounded_size(draw->size, at->size > 0);
        const float reach = fabsf(rounded - draw->size) + 4 * most->sub_pixel;
        draw->size = fminf(fmaxf(draw->size + at->size * reach, 0x1p-7f), KT_MAX_POINT_SIZE);
    }
}

// OpenGL leaves an anisotropic filter to the driver. So one end is half a level sharper than Karat.
// Towards the other the reads get fewer, down to the one of a plain filter, which the softest runs
// make twice as wide. A Gaussian is so even where it magnifies.
static void skew_anisotropy(kt_sampler_extras *own, const stance *at) {
    const float fewer = fmaxf(at->fewer_reads, 0), wider = fewer * fmaxf(at->lod, 0);
    own->anisotropy -= (uint32_t)(fewer * (float)(own->anisotropy - 1));
    own->lod_bias += wider + fminf(at->fewer_reads, 0) / 2;
    own->max_lod = own->limits_lod ? own->max_lod : KT_MAX_LEVELS;
    own->min_lod = fminf(own->limits_lod ? fmaxf(own->min_lod, wider) : wider, own->max_lod);
    own->limits_lod = true;
}

static void skew_samplers(kt_variant *variant, const stance *at) {
    kt_sampler_extras *own = variant->anisotropic;
    for (kt_draw *draw = variant->draws; draw < variant->draws + variant->draw_count; draw++) {
        for (uint32_t slot = 0; slot < kt_draw_slot_count(draw); slot++) {
            kt_sampler *sampler = kt_variant_sampler(draw, slot);
            if (kt_is_anisotropic(sampler)) {
                *own = *sampler->extras;
                skew_anisotropy(own, at);
                sampler->extras = own++;
            }
        }
    }
}

static bool falls_as_target_rises(kt_blend_factor factor) {
    return factor == KT_ONE_MINUS_DST_COLOR || factor == KT_ONE_MINUS_DST_ALPHA ||
           factor == KT_SRC_ALPHA_SATURATE;
}

static bool inverts(const kt_blend_equation *equation) {
    return equation->op == KT_BLEND_SUBTRACT || equation->op == KT_BLEND_REVERSE_SUBTRACT ||
           falls_as_target_rises(equation->source) || falls_as_target_rises(equation->destination);
}

// Whether a blend turns an earlier error over, so that errors of one sign would cancel.
static bool inverts_errors(const kt_pass *pass) {
    bool any = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_blend_state *blend = &pass->draws[index].blend;
        any |= blend->enabled && (inverts(&blend->color) || inverts(&blend->alpha));
    }
    return any;
}

static bool reads_its_target(const kt_pass *pass) {
    bool reads = pass->samples > 1;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        reads |= pass->draws[index].blend.enabled;
    }
    return reads;
}

// On a coarser grid the shadow sampler, and a trilinear filter's second level, err by a step.
static limits limits_of(kt_profile profile, kt_grids grids) {
    limits most = profile == KT_PROFILE_MINIMUM ? minimum : desktop;
    most.sub_texel = fmaxf(most.sub_texel, grids.texel_step / 2);
    most.comparison = fmaxf(most.comparison, grids.texel_step);
    return most;
}

void kt_set_run(kt_variant *variant, kt_profile profile, uint32_t run) {
    const limits own_limits = limits_of(profile, variant->grids), *most = &own_limits;
    const stance at = run < KT_LIMIT_RUNS ? limit_stance(run) : random_stance(run);
    const kt_skew skew = skew_of(most, &at);
    kt_variant_reset_drifting(variant, kt_run_rounds_up(run) ? KT_DRIFT_UP : KT_DRIFT_DOWN);
    for (uint32_t pass = 0; pass < variant->frame.pass_count; pass++) {
        kt_pass *own = &variant->passes[pass];
        const kt_format output = variant->frame.srgb ? KT_SRGBA8 : KT_RGBA8;
        const kt_format format = own->color ? kt_texture_format(own->color) : output;
        kt_skew stored = skew;
        stored.dropped_bits = variant->half_floats;
        // An error in decoding sRGB, for a blend or a resolve, is as if the store had made it.
        if (format == KT_SRGBA8 && reads_its_target(own)) {
            stored.store += at.rounding * most->decode;
        }
        // The ranges then add the blend's own level, on the side to which it turned the error.
        if (at.spares_inverting_blends && inverts_errors(own)) {
            stored.blend = 0;
        }
        // Multisampled lines are rectangles as a rule, and others seldom.
        stored.line_rectangles = (own->samples > 1) != at.rare_lines;
        // Their varyings may be taken anywhere in the pixel.
        stored.line_slide = own->samples > 1 ? at.size / 2 : 0;
        // Guard bands differ, and with them the vertices that clipping makes and a GPU rounds.
        stored.clipped_gain =
            variant->grids.clips_to_viewport ? 0 : variant->grids.pixel_step / most->sub_pixel;
        kt_variant_skew(variant, pass, stored);
        if (format == KT_RGBA8 || format == KT_SRGBA8) {
            own->clear_color = skew_color(own->clear_color, format == KT_SRGBA8,
                                          at.rounding * (most->store - 0.5f));
            skew_constants(kt_variant_draws(variant, pass), own->draw_count, at.rounding / 2);
        }
    }
    for (size_t draw = 0; draw < variant->draw_count; draw++) {
        skew_state(&variant->draws[draw], most, &at);
    }
    skew_samplers(variant, &at);
    // A program's passes rely on getting the same uniforms, and each of its operations errs anyway.
    for (size_t block = 0; !kt_frame_is_capture(variant->original) && block < variant->block_count;
         block++) {
        blur_floats(&variant->blocks[block], skew.seed, skew.arithmetic);
    }
}
