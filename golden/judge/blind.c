// Finds where the legal images differ so much that a wrong one would pass, and why.
#include "inquiry.h"
#include "owners.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOSE_LEVELS = 64, // a range this wide tells next to nothing
    LOOSE_SIDE = 12,   // and a square of such pixels is a region, not an edge
    JUMP_LEVELS = 12,  // more than rounding sets two opposite runs apart
    TIE_SIDE = 4
};

// The spare images. MASKS holds three, with a byte for each pixel.
enum { RENDERED, MASKS };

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
    for (size_t pixel = width; pixel < trial->pixels; pixel++) {
        if (mask[pixel] && pixel % width > 0) {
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
    for (size_t pixel = trial->pixels; pixel-- > 0;) {
        const bool right = (pixel + 1) % width > 0, below = pixel + width < trial->pixels;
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
        found = kt_gap(trial, trial->runs[run], trial->runs[run + 1], pixel) > JUMP_LEVELS;
    }
    return found;
}

static const char *name_of(const kt_pass *pass, uint32_t owner) {
    return owner == 0                    ? "the background"
           : pass->draws[owner - 1].name ? pass->draws[owner - 1].name
                                         : "an unnamed draw";
}

static const uint8_t *render_owners(kt_inquiry *inquiry, uint32_t pass, uint32_t run) {
    kt_variant *variant = &inquiry->trial->variant;
    kt_set_run(variant, inquiry->trial->profile, run);
    kt_paint_owners(variant, pass);
    return kt_inquiry_render(inquiry, RENDERED);
}

// The runs also differ in the shape and size of a wide line or point, which is no tie.
static bool has_one_shape(const kt_pass *pass, uint32_t owner) {
    return owner == 0 || kt_draw_topology(&pass->draws[owner - 1]) == KT_TRIANGLES;
}

// Narrows the mask to the squares in which the runs show different draws.
static uint64_t find_ties(kt_inquiry *inquiry, uint8_t *mask) {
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
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        const uint8_t *image = render_owners(inquiry, pass, run);
        for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
            const uint32_t owner = kt_owner_at(image, pixel) + 1;
            owners[pixel][run > 0 && owner != owners[pixel][0]] = owner;
        }
    }
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = mask[pixel] && owners[pixel][1] &&
                      has_one_shape(&frame->passes[pass], owners[pixel][0] - 1) &&
                      has_one_shape(&frame->passes[pass], owners[pixel][1] - 1);
    }
    const uint64_t count = inquiry->failed ? 0 : keep_squares(trial, mask, TIE_SIDE);
    if (count > 0) {
        size_t first = 0;
        while (!mask[first]) {
            first++;
        }
        const uint32_t a = owners[first][0] - 1, b = owners[first][1] - 1;
        kt_name_cause(inquiry->judgement, "depth-tie",
                      "The depths of \"%.80s\" and \"%.80s\" tie, so a GPU may show either.",
                      name_of(&frame->passes[pass], a < b ? a : b),
                      name_of(&frame->passes[pass], a < b ? b : a));
        kt_give_evidence(inquiry->judgement, "Move them apart, give one a depth bias, or move the "
                                             "camera's near plane further out.");
    }
    free(owners);
    return count;
}

static bool drop_shadows(kt_variant *variant) {
    return kt_edit_shadowed_lights(variant, kt_drop_shadow, 0);
}

static bool drop_textures(kt_variant *variant) {
    return kt_edit_draws(variant, kt_drop_texture, 0);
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
                kt_gap(trial, trial->runs[run], trial->runs[0], pixel) > JUMP_LEVELS;
        }
    }
    int64_t lead = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        lead += !mask[pixel] ? 0 : unsettled[pixel] ? -1 : 1;
    }
    return lead > 0;
}

static void explain_looseness(kt_inquiry *inquiry, const uint8_t *mask) {
    static const struct {
        bool (*drop)(kt_variant *);
        const char *cause, *sentence, *cure;
    } causes[] = {
        {drop_shadows, "shadow-tie",
         "A surface's depth ties with the shadow map's, so a GPU may light it or not.",
         "Raise the light's shadow bias or the map's size."},
        {drop_textures, "aliasing",
         "A texture changes so fast that the least error picks other texels.",
         "Filter it with mips, make it coarser, or keep texel borders off the pixels' centres."},
        {NULL, "unstable", "The least legal error changes the colours completely.",
         "Look for triangles that overlap in one plane or are smaller than a pixel, and for a "
         "shader that magnifies rounding, as a hash of floats does."}};
    size_t index = 0;
    while (causes[index].drop && !settles(inquiry, causes[index].drop, mask)) {
        index++;
    }
    kt_name_cause(inquiry->judgement, causes[index].cause, "%s", causes[index].sentence);
    kt_give_evidence(inquiry->judgement, "%s", causes[index].cure);
}

bool kt_find_blind_regions(kt_trial *trial, kt_judgement *judgement) {
    if (trial->wide == 0) {
        return true;
    }
    uint8_t *ties = memset(mask_of(trial, 0), 0, 2 * trial->pixels), *loose = mask_of(trial, 1);
    // The minimum's 1/16 texel spans that much on any smooth slope from black to white.
    const int loose_levels = trial->profile == KT_PROFILE_MINIMUM ? 2 * LOOSE_LEVELS : LOOSE_LEVELS;
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->is_wide[pixel]) {
            ties[pixel] = jumps(trial, pixel);
            loose[pixel] = kt_gap(trial, trial->low, trial->high, pixel) >= loose_levels;
            count += loose[pixel];
        }
    }
    count = 2 * count > judgement->judged ? count : keep_squares(trial, loose, LOOSE_SIDE);

    kt_inquiry inquiry = {.trial = trial, .judgement = judgement};
    const uint64_t tied = keep_squares(trial, ties, TIE_SIDE) ? find_ties(&inquiry, ties) : 0;
    const uint8_t *region = tied ? ties : loose;
    if (!tied && count) {
        explain_looseness(&inquiry, loose);
        inquiry.failed = inquiry.failed || (strcmp(judgement->cause, "unstable") == 0 &&
                                            !kt_name_chaotic_line(trial, loose, count, judgement));
    }
    judgement->unjudged = tied ? tied : count;
    for (size_t pixel = 0; judgement->unjudged && pixel < trial->pixels; pixel++) {
        trial->standings[pixel] = region[pixel] ? KT_OUTSIDE : KT_INSIDE;
    }
    return !inquiry.failed;
}
