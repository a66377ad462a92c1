// Names the part of the picture that holds the error, when no known fault accounts for it.
#include "inquiry.h"
#include "owners.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// The spare images. A mask has a byte for each pixel.
enum { RENDERED, MASK };

static bool is_near_mask(const kt_trial *trial, const uint8_t *mask, size_t pixel) {
    const kt_vicinity around = kt_vicinity_of(trial, pixel, 1);
    bool near = false;
    for (size_t row = around.top; row < around.bottom; row++) {
        for (size_t column = around.left; column < around.right; column++) {
            near |= mask[row * trial->width + column] != 0;
        }
    }
    return near;
}

// Takes the region if it describes the error, and is the smallest so far. Clears the mask.
static void propose_mask(kt_inquiry *inquiry, const char *cause, const char *region) {
    const kt_trial *trial = inquiry->trial;
    uint8_t *mask = trial->spare[MASK];
    uint64_t size = 0, held = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        size += mask[pixel] != 0;
        held += trial->standings[pixel] == KT_OUTSIDE && is_near_mask(trial, mask, pixel);
    }
    memset(mask, 0, trial->pixels);
    const bool holds_the_error = 20 * held >= 19 * trial->outside;
    const bool is_well_filled = 8 * held >= size;
    const bool leaves_some_out = 4 * size <= 3 * trial->pixels;
    if (holds_the_error && is_well_filled && leaves_some_out && size < inquiry->residual) {
        inquiry->residual = size;
        kt_name_cause(inquiry->judgement, cause, "The error is confined to %s.", region);
        kt_give_evidence(inquiry->judgement,
                         "That is %.1f%% of the image, and holds %" PRIu64 " of the %" PRIu64
                         " pixels out of range.",
                         100 * (double)size / (double)trial->pixels, held, trial->outside);
    }
}

// Adds the pixels that the variant's alteration changes.
static void mask_changes(kt_inquiry *inquiry) {
    const kt_trial *trial = inquiry->trial;
    const uint8_t *image = kt_inquiry_render(inquiry, RENDERED);
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        trial->spare[MASK][pixel] |= kt_gap(trial, image, trial->reference, pixel) > 0;
    }
}

static bool drop_fog(kt_draw *draw, float amount) {
    (void)amount;
    const bool fog = (draw->blend.enabled && draw->blend.color.op == KT_BLEND_REVERSE_SUBTRACT) ||
                     (draw->name && strstr(draw->name, " cages"));
    if (fog && draw->mesh) {
        draw->depth.test = KT_NEVER;
    }
    return fog && draw->mesh;
}

static void propose_effects(kt_inquiry *inquiry) {
    static const struct {
        kt_draw_edit *drop;
        const char *cause, *region;
    } effects[] = {{drop_fog, "fog", "the fog"},
                   {kt_drop_occlusion, "ssao", "where ambient occlusion darkens"},
                   {kt_drop_fxaa, "fxaa", "the edges that FXAA smooths"}};
    kt_variant *variant = &inquiry->trial->variant;
    for (size_t index = 0; index < sizeof effects / sizeof *effects; index++) {
        if (kt_edit_draws(variant, effects[index].drop, 0)) {
            mask_changes(inquiry);
            propose_mask(inquiry, effects[index].cause, effects[index].region);
        }
    }
    if (kt_edit_shadowed_lights(variant, kt_drop_shadow, 0)) {
        mask_changes(inquiry);
        propose_mask(inquiry, "shadows", "the shadows");
        for (int side = -1; side <= 1; side += 2) {
            (void)kt_edit_shadowed_lights(variant, kt_move_shadow_lookup, (float)side);
            mask_changes(inquiry);
        }
        propose_mask(inquiry, "shadow-edges", "the edges of shadows");
    }
}

// Whether the error lies where such triangles could show, or cast a shadow, at any depth.
static bool blame_corners_at_eye(kt_inquiry *inquiry) {
    kt_trial *trial = inquiry->trial;
    const float depths[] = {0x1p-16f, 1 - 0x1p-16f};
    for (size_t index = 0; index < 2; index++) {
        for (uint32_t pass = 0; pass < trial->variant.frame.pass_count; pass++) {
            kt_variant_skew(&trial->variant, pass, (kt_skew){.depth_at_eye = depths[index]});
        }
        mask_changes(inquiry);
    }
    propose_mask(inquiry, "w-zero",
                 "triangles with a corner at w = 0, level with the eye or a lamp. OpenGL and "
                 "Vulkan clip them like any other, but SwiftShader gives them wrong depths");
    return inquiry->judgement->cause;
}

// --- By what each pixel shows --------------------------------------------------------------------

uint32_t kt_main_pass_of(const kt_frame *frame) {
    // A program's draws place their own vertices, so they cannot be drawn with another shader.
    if (kt_frame_is_capture(frame)) {
        return frame->pass_count;
    }
    uint32_t best = frame->pass_count;
    bool best_tests = false;
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        const kt_pass *pass = &frame->passes[index];
        const bool tests = pass->draw_count && pass->draws[0].depth.test != KT_ALWAYS;
        const bool draws_view = !pass->depth_only && kt_has_output_size(frame, pass);
        if (draws_view && (tests || !best_tests)) {
            best = index;
            best_tests = tests;
        }
    }
    return best;
}

static bool is_same_material(const kt_draw *a, const kt_draw *b) {
    if (a->shader != b->shader || a->samplers[0].texture != b->samplers[0].texture) {
        return false;
    }
    if (!kt_is_surface_shader(a->shader)) {
        return true;
    }
    const kt_surface_uniforms *u = a->uniforms, *v = b->uniforms;
    return u->shading == v->shading && u->color.x == v->color.x && u->color.y == v->color.y &&
           u->color.z == v->color.z && u->color.w == v->color.w;
}

// An owner is a draw's index plus 1, or 0 for the background.
static bool is_same_owner(const kt_pass *pass, uint32_t a, uint32_t b) {
    return a == b || (a && b && is_same_material(&pass->draws[a - 1], &pass->draws[b - 1]));
}

// The owner of most pixels out of range, if one has most, by Boyer and Moore's vote.
static uint32_t chief_owner(const kt_trial *trial, const kt_pass *pass, const uint8_t *owners) {
    uint32_t chief = 0;
    int64_t lead = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_OUTSIDE) {
            chief = lead == 0 ? kt_owner_at(owners, pixel) : chief;
            lead += is_same_owner(pass, chief, kt_owner_at(owners, pixel)) ? 1 : -1;
        }
    }
    return chief;
}

static bool only_alpha_is_wrong(const kt_trial *trial) {
    kt_trial colour = *trial;
    colour.channels = 3;
    uint64_t wrong = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        wrong += trial->standings[pixel] == KT_OUTSIDE && kt_excess(&colour, pixel) > 0;
    }
    return 20 * wrong <= trial->outside;
}

static void blame_alpha(kt_judgement *judgement, bool in_background) {
    if (in_background) {
        kt_name_cause(judgement, "alpha-not-cleared", "Alpha is not cleared to the background's.");
        kt_give_evidence(judgement, "Red, green and blue are in range, and the wrong alpha lies "
                                    "where nothing opaque is drawn.");
    } else {
        kt_name_cause(judgement, "alpha", "Only alpha is wrong.");
        kt_give_evidence(judgement, "Red, green and blue are in range.");
    }
}

static void propose_owners(kt_inquiry *inquiry, uint32_t pass_index, bool only_alpha) {
    kt_trial *trial = inquiry->trial;
    const kt_pass *pass = &trial->variant.original->passes[pass_index];
    (void)kt_edit_draws(&trial->variant, drop_fog, 0);
    kt_paint_owners(&trial->variant, pass_index);
    const uint8_t *owners = kt_inquiry_render(inquiry, RENDERED);
    if (inquiry->failed) {
        return;
    }
    const uint32_t chief = chief_owner(trial, pass, owners);
    if (only_alpha) {
        blame_alpha(inquiry->judgement, chief == 0);
        return;
    }
    bool has_others = false;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        const uint32_t owner = kt_owner_at(owners, pixel);
        trial->spare[MASK][pixel] = is_same_owner(pass, chief, owner);
        has_others |= owner && !trial->spare[MASK][pixel];
    }
    if (has_others && chief == 0) {
        propose_mask(inquiry, "background", "the background");
    } else if (has_others) {
        const char *name = pass->draws[chief - 1].name;
        char region[160];
        (void)snprintf(region, sizeof region, "one material, that of draw %u (%s)", chief - 1,
                       name ? name : "unnamed");
        propose_mask(inquiry, "material", region);
    }
}

void kt_propose_regions(kt_inquiry *inquiry) {
    kt_trial *trial = inquiry->trial;
    const bool only_alpha = only_alpha_is_wrong(trial);
    const uint32_t pass = kt_main_pass_of(trial->variant.original);
    memset(trial->spare[MASK], 0, trial->pixels);
    kt_variant_reset(&trial->variant);
    if (!only_alpha) {
        if (blame_corners_at_eye(inquiry)) {
            return;
        }
        propose_effects(inquiry);
    }
    if (pass < trial->variant.original->pass_count) {
        propose_owners(inquiry, pass, only_alpha);
    }
}
