// Finds where the legal images differ so much that a wrong one would pass, and why.
#include "inquiry.h"
#include "owners.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOSE_LEVELS = 64, // a range this wide tells next to nothing
    LOOSE_SIDE = 12,   // and a square of such pixels is a region, not an edge
    TIE_SIDE = 4
};

#define TIE_CURE \
    "Move them apart, give one a depth bias, or move the camera's near plane further out."

// The spare images. MASKS holds three, with a byte for each pixel.
enum { RENDERED, MASKS, FINE };

static uint8_t *mask_of(const kt_trial *trial, size_t index) {
    return trial->spare[MASKS] + index * trial->pixels;
}

static uint8_t smaller(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

// Of a mask of ones, keeps the pixels that lie in a whole square of that side, and counts them.
static uint64_t keep_squares(const kt_trial *trial, uint8_t *mask, uint32_t wanted) {
    const size_t width = trial->width;
    const uint32_t shorter = trial->width < trial->height ? trial->width : trial->height;
    const uint8_t side = (uint8_t)(wanted < shorter ? wanted : shorter);
    bool any = false;
    // Each pixel gets the side of the square that ends there.
    for (size_t pixel = width, x = 0; pixel < trial->pixels;
         pixel++, x = x + 1 < width ? x + 1 : 0) {
        if (mask[pixel] && x > 0) {
            const uint8_t above = smaller(mask[pixel - width], mask[pixel - width - 1]);
            mask[pixel] = smaller((uint8_t)(smaller(above, mask[pixel - 1]) + 1), side);
            any |= mask[pixel] == side;
        }
    }
    if (!any && side > 1) {
        memset(mask, 0, trial->pixels);
        return 0;
    }
    // Then how much further such a square reaches, up and to the left.
    uint64_t count = 0;
    for (size_t pixel = trial->pixels, x = 0; pixel-- > 0;) {
        x = (x ? x : width) - 1;
        const bool right = x + 1 < width, below = pixel + width < trial->pixels;
        const uint8_t reach =
            larger(larger(right ? mask[pixel + 1] : 0, below ? mask[pixel + width] : 0),
                   right && below ? mask[pixel + width + 1] : 0);
        mask[pixel] = mask[pixel] == side ? side : (uint8_t)(larger(reach, 1) - 1);
        count += mask[pixel] != 0;
    }
    return count;
}

// Opposite runs differ in their noise and rounding, but little in their level of detail.
static bool jumps(const kt_trial *trial, size_t pixel) {
    bool found = false;
    for (uint32_t run = 0; run < KT_RUNS && !found; run += 2) {
        found = kt_gap(trial, trial->runs[run], trial->runs[run + 1], pixel) > KT_JUMP_LEVELS;
    }
    return found;
}

static const char *name_of(const kt_pass *pass, uint32_t owner) {
    return owner == 0                    ? "the background"
           : pass->draws[owner - 1].name ? pass->draws[owner - 1].name
                                         : "an unnamed draw";
}

// A coarse grid may have been believed only because it hides what the image lacks. So Karat's own
// image counts beside the runs. This resets the variant to that.
static void reset_to_fine(kt_variant *variant) {
    const kt_grids grids = variant->grids;
    variant->grids = (kt_grids){0};
    kt_variant_reset(variant);
    variant->grids = grids;
}

static const uint8_t *fine_image(const kt_trial *trial) {
    return kt_variant_is_coarse(&trial->variant) ? trial->spare[FINE] : trial->reference;
}

// The run after the last is Karat's own image.
static const uint8_t *render_owners(kt_inquiry *inquiry, uint32_t pass, uint32_t run) {
    kt_variant *variant = &inquiry->trial->variant;
    if (run < KT_RUNS) {
        kt_set_run(variant, inquiry->trial->profile, run);
    } else {
        reset_to_fine(variant);
    }
    kt_paint_owners(variant, pass);
    return kt_inquiry_render(inquiry, RENDERED);
}

// The runs also differ in the shape and size of a wide line or point, so its squares are no tie.
static bool has_one_shape(const kt_pass *pass, uint32_t owner) {
    return owner == 0 || kt_draw_topology(&pass->draws[owner - 1]) == KT_TRIANGLES;
}

static void name_tie(kt_judgement *judgement, const char *first, const char *second) {
    if (strcmp(first, second) == 0) {
        kt_name_cause(judgement, "depth-tie",
                      "The depths of two parts of \"%.80s\" tie, so a GPU may show either.", first);
    } else {
        kt_name_cause(judgement, "depth-tie",
                      "The depths of \"%.80s\" and \"%.80s\" tie, so a GPU may show either.", first,
                      second);
    }
    kt_give_evidence(judgement, TIE_CURE);
}

// Narrows the mask to the squares in which the runs show different draws.
static uint64_t keep_ties(kt_inquiry *inquiry, uint8_t *mask, uint32_t side) {
    const kt_trial *trial = inquiry->trial;
    const kt_frame *frame = trial->variant.original;
    const uint32_t pass = kt_main_pass_of(frame);
    if (pass == frame->pass_count) {
        return 0;
    }
    // The first two owners that each pixel has had, plus 1.
    uint32_t(*owners)[2] = calloc(trial->pixels, sizeof *owners);
    if (!owners) {
        inquiry->failed = !KT_FAIL(trial->error, "out of memory to look for ties");
        return 0;
    }
    for (uint32_t run = 0; run <= KT_RUNS; run++) {
        const uint8_t *image = render_owners(inquiry, pass, run);
        for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
            const uint32_t owner = kt_owner_at(image, pixel) + 1;
            owners[pixel][run > 0 && owner != owners[pixel][0]] = owner;
        }
    }
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = mask[pixel] && owners[pixel][1] &&
                      (side == 1 || (has_one_shape(&frame->passes[pass], owners[pixel][0] - 1) &&
                                     has_one_shape(&frame->passes[pass], owners[pixel][1] - 1)));
    }
    const uint64_t count = inquiry->failed ? 0 : keep_squares(trial, mask, side);
    if (count > 0) {
        size_t first = 0;
        while (!mask[first]) {
            first++;
        }
        const uint32_t a = owners[first][0] - 1, b = owners[first][1] - 1;
        name_tie(inquiry->judgement, name_of(&frame->passes[pass], a < b ? a : b),
                 name_of(&frame->passes[pass], a < b ? b : a));
    }
    free(owners);
    return count;
}

static bool drop_shadows(kt_variant *variant) {
    return kt_edit_shadowed_lights(variant, kt_drop_shadow, 0);
}

static bool drop_textures(kt_variant *variant) {
    if (!kt_frame_is_capture(variant->original)) {
        return kt_edit_draws(variant, kt_drop_texture, 0);
    }
    // A program has them in any slot, beside the pictures that its passes hand on.
    bool altered = false;
    for (kt_draw *draw = variant->draws; draw < variant->draws + variant->draw_count; draw++) {
        for (uint32_t slot = 0; slot < kt_draw_slot_count(draw); slot++) {
            kt_sampler *sampler = kt_variant_sampler(draw, slot);
            bool is_given = sampler->texture;
            for (uint32_t pass = 0; is_given && pass < variant->frame.pass_count; pass++) {
                is_given = !kt_pass_draws_into(&variant->passes[pass], sampler->texture);
            }
            *sampler = is_given ? (kt_sampler){0} : *sampler;
            altered |= is_given;
        }
    }
    return altered;
}

static bool drop_depth_tests(kt_variant *variant) {
    return kt_edit_draws(variant, kt_drop_depth_test, 0);
}

// Whether the limit runs agree on most of the region once something is taken out of the frame.
static bool settles(kt_inquiry *inquiry, bool (*drop)(kt_variant *), const uint8_t *mask) {
    kt_trial *trial = inquiry->trial;
    uint8_t *unsettled = memset(mask_of(trial, 2), 0, trial->pixels);
    for (uint32_t run = 0; run < KT_LOWERED_RUN; run++) {
        kt_set_run(&trial->variant, trial->profile, run);
        if (!drop(&trial->variant)) {
            return false;
        }
        // The runs themselves have served their purpose.
        inquiry->failed = inquiry->failed || !kt_trial_render(trial, trial->runs[run]);
        for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
            unsettled[pixel] |=
                kt_gap(trial, trial->runs[run], trial->runs[0], pixel) > KT_JUMP_LEVELS;
        }
    }
    int64_t lead = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        lead += !mask[pixel] ? 0 : unsettled[pixel] ? -1 : 1;
    }
    return lead > 0;
}

typedef struct suspect {
    bool (*drop)(kt_variant *); // what the runs agree without, if anything
    const char *cause, *sentence, *cure;
} suspect;

static const suspect shadow_tie = {
    drop_shadows, "shadow-tie",
    "A surface's depth ties with the shadow map's, so a GPU may light it or not.",
    "Raise the light's shadow bias or the map's size."};
static const suspect aliasing = {
    drop_textures, "aliasing", "A texture changes so fast that the least error picks other texels.",
    "Filter it with mips, make it coarser, or keep texel borders off the pixels' centres."};
static const suspect depth_tie = {drop_depth_tests, "depth-tie",
                                  "The depths of two surfaces tie, so a GPU may show either.",
                                  TIE_CURE};
static const suspect unstable = {
    NULL, "unstable", "The least legal error changes the colours completely.",
    "Look for triangles that are smaller than a pixel, and for a shader that magnifies rounding, "
    "as a hash of floats does."};
static const suspect too_thin = {
    NULL, "too-thin",
    "The image lacks something so thin that a GPU may leave out any of its pixels.",
    "Make it wider, or keep its edges off the pixels' centres."};

static const suspect *find_culprit(kt_inquiry *inquiry, const uint8_t *mask) {
    static const suspect *const suspects[] = {&shadow_tie, &aliasing, &depth_tie, &unstable};
    const suspect *const *list = suspects;
    while ((*list)->drop && !settles(inquiry, (*list)->drop, mask)) {
        list++;
    }
    return *list;
}

static void accuse(kt_inquiry *inquiry, const suspect *culprit) {
    kt_name_cause(inquiry->judgement, culprit->cause, "%s", culprit->sentence);
    kt_give_evidence(inquiry->judgement, "%s", culprit->cure);
}

// Each of these fills the mask, and returns how many pixels it holds, or 0.
typedef uint64_t finder(kt_inquiry *inquiry, uint8_t *mask);

// A tie that makes no run jump is worth looking for only if the image makes use of it.
static uint64_t find_ties(kt_inquiry *inquiry, uint8_t *mask, int levels, uint32_t side) {
    const kt_trial *trial = inquiry->trial;
    const uint8_t *fine = fine_image(trial);
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        const bool may_differ = trial->is_wide[pixel] ||
                                (fine != trial->reference && trial->standings[pixel] != KT_IGNORED);
        mask[pixel] = (may_differ && kt_gap(trial, fine, trial->actual, pixel) > levels) ||
                      (trial->is_wide[pixel] && jumps(trial, pixel));
    }
    return keep_squares(trial, mask, side) ? keep_ties(inquiry, mask, side) : 0;
}

static uint64_t find_plain_ties(kt_inquiry *inquiry, uint8_t *mask) {
    return find_ties(inquiry, mask, KT_JUMP_LEVELS, TIE_SIDE);
}

static uint64_t find_faint_ties(kt_inquiry *inquiry, uint8_t *mask) {
    return find_ties(inquiry, mask, KT_WIDE_LEVELS, LOOSE_SIDE);
}

static uint64_t find_loose(kt_inquiry *inquiry, uint8_t *mask) {
    kt_trial *trial = inquiry->trial;
    // The minimum's 1/16 texel spans that much on any smooth slope from black to white.
    const int levels = trial->profile == KT_PROFILE_MINIMUM ? 2 * LOOSE_LEVELS : LOOSE_LEVELS;
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] =
            trial->is_wide[pixel] && kt_gap(trial, trial->low, trial->high, pixel) >= levels;
        count += mask[pixel];
    }
    count = 2 * count > inquiry->judgement->judged ? count : keep_squares(trial, mask, LOOSE_SIDE);
    const suspect *culprit = count ? find_culprit(inquiry, mask) : NULL;
    if (culprit) {
        accuse(inquiry, culprit);
    }
    if (culprit == &unstable) {
        inquiry->failed =
            inquiry->failed || !kt_name_chaotic_line(trial, mask, count, inquiry->judgement);
    }
    return count;
}

static uint64_t find_lost(kt_inquiry *inquiry, uint8_t *mask) {
    const kt_trial *trial = inquiry->trial;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = trial->is_wide[pixel] && jumps(trial, pixel);
    }
    const uint64_t count = kt_keep_lost(trial, fine_image(trial), mask);
    if (count == 0) {
        return 0;
    }
    if (2 * keep_ties(inquiry, memcpy(mask_of(trial, 1), mask, trial->pixels), 1) > count) {
        if (!settles(inquiry, drop_depth_tests, mask)) {
            accuse(inquiry, &too_thin);
        }
        return count;
    }
    // On one surface, a row of other texels, a glint or a texel of a shadow map is no object.
    const suspect *culprit = find_culprit(inquiry, mask);
    accuse(inquiry, culprit);
    return culprit == &depth_tie  ? count
           : culprit == &aliasing ? keep_squares(trial, mask, TIE_SIDE)
                                  : 0;
}

bool kt_find_blind_regions(kt_trial *trial, kt_judgement *judgement) {
    static finder *const finders[] = {find_plain_ties, find_faint_ties, find_loose, find_lost,
                                      NULL};
    kt_inquiry inquiry = {.trial = trial, .judgement = judgement};
    const kt_judgement passed = *judgement;
    uint8_t *region = mask_of(trial, 0);
    if (kt_variant_is_coarse(&trial->variant)) {
        reset_to_fine(&trial->variant);
        (void)kt_inquiry_render(&inquiry, FINE);
    } else if (trial->wide == 0) {
        return true;
    }
    for (finder *const *find = finders; *find && !inquiry.failed && !judgement->unjudged; find++) {
        judgement->unjudged = (*find)(&inquiry, region);
    }
    *judgement = judgement->unjudged ? *judgement : passed;
    for (size_t pixel = 0; judgement->unjudged && pixel < trial->pixels; pixel++) {
        trial->standings[pixel] = region[pixel] ? KT_OUTSIDE : KT_INSIDE;
    }
    return !inquiry.failed;
}
