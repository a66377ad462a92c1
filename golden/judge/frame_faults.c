// Faults in drawing, which are tried by altering the frame.
#include "inquiry.h"

#include <math.h>
#include <string.h>

bool kt_has_output_size(const kt_frame *frame, const kt_pass *pass) {
    const kt_rect area = kt_pass_area(pass, frame->width, frame->height);
    return (uint32_t)area.width == frame->width && (uint32_t)area.height == frame->height;
}

bool kt_edit_draws(kt_variant *variant, kt_draw_edit *edit, float amount) {
    bool altered = false;
    for (size_t index = 0; index < variant->draw_count; index++) {
        altered |= edit(&variant->draws[index], amount);
    }
    return altered;
}

// --- Changes of state ----------------------------------------------------------------------------

static bool drop_draw(kt_draw *draw, float amount) {
    (void)amount;
    draw->masked_channels = KT_ALL_CHANNELS;
    return true;
}

static bool set_filter(kt_draw *draw, float filter) {
    kt_sampler *sampler = &draw->samplers[0];
    const bool altered = sampler->texture && (float)sampler->filter < filter;
    sampler->filter = altered ? (kt_filter)filter : sampler->filter;
    return altered;
}

static bool change_trilinear(kt_draw *draw, float filter) {
    kt_sampler *sampler = &draw->samplers[0];
    const bool altered = sampler->texture && sampler->filter == KT_TRILINEAR;
    sampler->filter = altered ? (kt_filter)filter : sampler->filter;
    return altered;
}

static bool skip_decoding(kt_draw *draw, float amount) {
    (void)amount;
    kt_sampler *sampler = &draw->samplers[0];
    sampler->undecoded = true;
    return sampler->texture && kt_texture_format(sampler->texture) == KT_SRGBA8;
}

static bool set_wrap(kt_draw *draw, float wrap) {
    kt_sampler *sampler = &draw->samplers[0];
    sampler->wrap_u = sampler->wrap_v = (kt_wrap)wrap;
    return sampler->texture;
}

static bool turn_winding(kt_draw *draw, float amount) {
    (void)amount;
    draw->clockwise = !draw->clockwise;
    return true;
}

bool kt_drop_depth_test(kt_draw *draw, float amount) {
    (void)amount;
    const bool altered = draw->depth.test != KT_ALWAYS;
    draw->depth.test = KT_ALWAYS;
    return altered;
}

static bool drop_blending(kt_draw *draw, float amount) {
    (void)amount;
    const bool altered = draw->blend.enabled;
    draw->blend.enabled = false;
    return altered;
}

static bool turn_subtraction(kt_draw *draw, float amount) {
    (void)amount;
    const bool altered =
        draw->mesh && draw->blend.enabled && draw->blend.color.op == KT_BLEND_REVERSE_SUBTRACT;
    draw->blend.color.op = altered ? KT_BLEND_SUBTRACT : draw->blend.color.op;
    return altered;
}

static bool rotate_constant(kt_draw *draw, float amount) {
    (void)amount;
    const kt_vec4 was = draw->blend.constant;
    draw->blend.constant = (kt_vec4){was.w, was.x, was.y, was.z};
    return draw->blend.enabled && (was.x != was.y || was.y != was.z || was.z != was.w);
}

static bool drop_sampler(kt_draw *draw, float slot) {
    const bool altered = kt_is_surface_shader(draw->shader) && draw->samplers[(int)slot].texture;
    if (altered) {
        draw->samplers[(int)slot].texture = NULL;
    }
    return altered;
}

bool kt_drop_texture(kt_draw *draw, float amount) {
    (void)amount;
    const bool has = draw->samplers[0].texture && draw->shader != &kt_shader_fxaa;
    draw->samplers[0].texture = has ? NULL : draw->samplers[0].texture;
    return has;
}

bool kt_drop_occlusion(kt_draw *draw, float amount) {
    (void)amount;
    return drop_sampler(draw, KT_SLOT_OCCLUSION);
}

bool kt_drop_fxaa(kt_draw *draw, float amount) {
    (void)amount;
    if (draw->shader == &kt_shader_fxaa) {
        ((kt_fxaa_uniforms *)draw->uniforms)->minimum = 2; // more than any contrast
    }
    return draw->shader == &kt_shader_fxaa;
}

static void propose_states(kt_inquiry *inquiry) {
    static const struct {
        kt_draw_edit *edit;
        float amount;
        const char *cause, *sentence;
    } faults[] = {
        {drop_draw, 0, "blank", "Nothing is drawn: the image is the clear colour."},
        {turn_winding, 0, "winding", "Front and back faces are swapped."},
        {kt_drop_depth_test, 0, "no-depth-test", "The depth test is off."},
        {drop_blending, 0, "no-blending", "Blending is off."},
        {rotate_constant, 0, "blend-constant",
         "The blend's constant is read as ARGB. llvmpipe 26 does that unless LP_PERF is "
         "no_rast_linear."},
        {turn_subtraction, 0, "fog-order",
         "The fog subtracts in the wrong order: source minus destination."},
        {drop_sampler, KT_SLOT_COLOR, "no-texture", "Textures are not applied."},
        {set_filter, KT_LINEAR, "no-mips", "Textures are read without their mips."},
        {set_filter, KT_NEAREST, "nearest", "Textures are read with the nearest filter."},
        {change_trilinear, KT_LINEAR_MIP_NEAREST, "mip-filter",
         "Textures are read from the nearest mip instead of between two."},
        {change_trilinear, KT_NEAREST_MIP_LINEAR, "mip-filter",
         "Each mip is read with the nearest filter."},
        {skip_decoding, 0, "texture-gamma", "sRGB textures are read without decoding."},
        {set_wrap, KT_CLAMP, "wrap", "Textures are clamped where they should wrap."},
        {set_wrap, KT_REPEAT, "wrap", "Textures repeat where they should not."},
        {drop_sampler, KT_SLOT_LIGHTMAP, "no-lightmap", "Baked light is missing."},
        {kt_drop_occlusion, 0, "ssao", "Ambient occlusion has no effect."},
        {kt_drop_fxaa, 0, "fxaa", "FXAA has no effect."},
    };
    kt_variant *variant = &inquiry->trial->variant;
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        kt_variant_reset(variant);
        if (kt_edit_draws(variant, faults[index].edit, faults[index].amount)) {
            (void)kt_propose(inquiry, kt_inquiry_render(inquiry, 0), faults[index].cause, "%s",
                             faults[index].sentence);
        }
    }
    kt_variant_reset(variant);
}

// --- Skews beyond the limits ---------------------------------------------------------------------

// Shadow maps have their own sizes, and a fault in the view may or may not reach them.
static const uint8_t *render_skewed(kt_inquiry *inquiry, kt_skew skew, bool every_pass) {
    kt_variant *variant = &inquiry->trial->variant;
    for (uint32_t pass = 0; pass < variant->frame.pass_count; pass++) {
        if (every_pass || kt_has_output_size(&variant->frame, &variant->passes[pass])) {
            kt_variant_skew(variant, pass, skew);
        }
    }
    return kt_inquiry_render(inquiry, 0);
}

static uint64_t propose_shift(kt_inquiry *inquiry, kt_vec2 shift, bool every_pass) {
    const kt_frame *frame = inquiry->trial->variant.original;
    const bool rows_rise = frame->passes[frame->pass_count - 1].convention == KT_OPENGL;
    const bool half = fabsf(shift.x) < 1 && fabsf(shift.y) < 1;
    const float down = rows_rise ? 0 - shift.y : shift.y; // negating 0 would print as "-0"
    const uint8_t *image = render_skewed(inquiry, (kt_skew){.shift = shift}, every_pass);
    return kt_propose(inquiry, image, half ? "half-pixel" : "shifted",
                      "The image is shifted by %s pixel: %g right and %g down.",
                      half ? "half a" : "one", (double)shift.x, (double)down);
}

// Tries half a pixel in eight directions, and then the best one in every pass and twice as far.
static void propose_shifts(kt_inquiry *inquiry) {
    kt_vec2 best = {0};
    uint64_t least = UINT64_MAX;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            const kt_vec2 shift = {0.5f * (float)x, 0.5f * (float)y};
            const uint64_t residual = x || y ? propose_shift(inquiry, shift, false) : UINT64_MAX;
            if (residual < least) {
                best = shift;
                least = residual;
            }
        }
    }
    (void)propose_shift(inquiry, best, true);
    (void)propose_shift(inquiry, (kt_vec2){2 * best.x, 2 * best.y}, false);
}

static void propose_skews(kt_inquiry *inquiry) {
    enum { HALF_FLOAT_DROPS = 13 };
    (void)kt_propose(inquiry, render_skewed(inquiry, (kt_skew){.affine = true}, true), "affine",
                     "Varyings are interpolated without perspective.");
    (void)kt_propose(inquiry,
                     render_skewed(inquiry, (kt_skew){.dropped_bits = HALF_FLOAT_DROPS}, true),
                     "low-precision", "Varyings have only 16-bit precision, as mediump gives.");
    (void)kt_propose(
        inquiry, render_skewed(inquiry, (kt_skew){.dropped_store_bits = HALF_FLOAT_DROPS}, true),
        "low-precision", "A target has 16-bit floats where the frame asks for more.");
    static const float biases[] = {-2, -1, -0.5f, 0.5f, 1, 2};
    for (size_t index = 0; index < sizeof biases / sizeof *biases; index++) {
        (void)kt_propose(inquiry, render_skewed(inquiry, (kt_skew){.lod = biases[index]}, true),
                         "lod-bias",
                         "Textures are too %s: the level of detail is off by about %+g.",
                         biases[index] > 0 ? "blurred" : "sharp", (double)biases[index]);
    }
}

// --- Samples and lightmaps -----------------------------------------------------------------------

static bool keeps_samples(const kt_pass *pass) {
    bool keeps = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_texture *texture = kt_pass_target(pass, number).texture;
        keeps |= texture && kt_texture_describe(texture).kind == KT_TEXTURE_SAMPLES;
    }
    return keeps;
}

// Draws with one sample, at the centre or where sample 0 lies. NULL if no pass has more.
static uint8_t *render_one_sample(kt_inquiry *inquiry, bool at_sample_0, int spare) {
    static const kt_vec2 to_centre[] = {
        [2] = {-0.25f, -0.25f}, [4] = {0.125f, 0.375f}, [8] = {-0.0625f, 0.1875f}};
    kt_variant *variant = &inquiry->trial->variant;
    bool altered = false;
    for (uint32_t index = 0; index < variant->frame.pass_count; index++) {
        kt_pass *pass = &variant->passes[index];
        if (pass->samples > 1 && at_sample_0) {
            kt_variant_skew(variant, index, (kt_skew){.shift = to_centre[pass->samples]});
        }
        altered |= pass->samples > 1;
        // A program's targets keep their samples.
        pass->centred_samples = true;
        pass->samples = keeps_samples(pass) ? pass->samples : 1;
    }
    return altered ? kt_inquiry_render(inquiry, spare) : NULL;
}

static void propose_resolves(kt_inquiry *inquiry) {
    const kt_trial *trial = inquiry->trial;
    const uint8_t *centre = render_one_sample(inquiry, false, 1);
    uint8_t *first = render_one_sample(inquiry, true, 0);
    if (!centre || !first) {
        return;
    }
    (void)kt_propose(inquiry, centre, "no-msaa", "Edges are not multisampled.");
    // Only coverage moves to the sample. A pixel that one triangle fills is shaded as before.
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        const int edge = kt_gap(trial, centre, trial->reference, pixel);
        if (edge <= KT_WIDE_LEVELS || kt_gap(trial, centre, first, pixel) < edge) {
            memcpy(first + 4 * pixel, centre + 4 * pixel, 4);
        }
    }
    (void)kt_propose(inquiry, first, "msaa-resolve",
                     "The resolve takes sample 0 instead of the mean.");
    (void)kt_propose(inquiry, render_skewed(inquiry, (kt_skew){.mirrored_depths = true}, true),
                     "sample-depth",
                     "The driver takes each sample's depth at its mirror image in the pixel, as "
                     "SwiftShader does. OpenGL and Vulkan ask for the sample's own position.");
}

static void propose_lightmap_uv(kt_inquiry *inquiry) {
    kt_variant *variant = &inquiry->trial->variant;
    bool altered = false;
    for (size_t index = 0; index < variant->draw_count && !inquiry->failed; index++) {
        kt_draw *draw = &variant->draws[index];
        if (draw->mesh && kt_is_surface_shader(draw->shader) &&
            draw->samplers[KT_SLOT_LIGHTMAP].texture) {
            kt_mesh_desc desc = *kt_mesh_describe(draw->mesh);
            desc.attributes[KT_UV2] = desc.attributes[KT_UV];
            draw->mesh = variant->meshes[index] = kt_mesh_create(&desc, inquiry->trial->error);
            inquiry->failed = !draw->mesh;
            altered = true;
        }
    }
    if (altered) {
        (void)kt_propose(inquiry, kt_inquiry_render(inquiry, 0), "lightmap-uv",
                         "The lightmap is read with the first UV set, not the second.");
    }
}

void kt_propose_frame_faults(kt_inquiry *inquiry) {
    if (inquiry->trial->variant.draw_count > 0) {
        propose_states(inquiry);
        propose_shifts(inquiry);
        propose_skews(inquiry);
        propose_resolves(inquiry);
        propose_lightmap_uv(inquiry);
    }
}
