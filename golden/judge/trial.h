// One image on trial: the frame's ranges, and which pixels lie outside them.
#ifndef KT_JUDGE_TRIAL_H
#define KT_JUDGE_TRIAL_H

#include "mixture.h"
#include "runs.h"

enum {
    KT_WIDE_LEVELS = 4,
    KT_JUMP_LEVELS = 12, // more than rounding sets two opposite runs apart
    KT_SPARE_IMAGES = 5
};

typedef enum kt_standing { KT_INSIDE, KT_OUTSIDE, KT_IGNORED } kt_standing;

// Pixels that are out of range at all, and by more than KT_WIDE_LEVELS.
typedef struct kt_misses {
    uint64_t all, far;
} kt_misses;

// The images are RGBA8, and padded with zeros so that loops may run over whole vectors.
typedef struct kt_trial {
    kt_context *context;
    kt_variant variant;
    kt_profile profile;
    bool may_be_coarse; // nothing says that the GPU has over 4 sub-pixel bits
    uint32_t width, height;
    size_t pixels, padded_bytes;
    int channels; // that are judged: 3 or 4

    uint8_t *actual, *reference, *low, *high;
    uint8_t *runs[KT_RUNS], *spare[KT_SPARE_IMAGES];
    uint8_t *standings; // a kt_standing for each pixel
    uint8_t *is_wide;   // for each pixel that is judged
    uint64_t outside, wide;
    kt_misses missed;        // of the random runs together, by the ranges of the limit runs
    bool targets_are_karats; // the last render left the frame's targets as kt_render() does
    kt_error *error;
} kt_trial;

// Draws the variant as it stands.
bool kt_trial_render(kt_trial *trial, uint8_t *image);

// Sets `runs`, `reference`, `low`, `high` and `missed`.
bool kt_find_ranges(kt_trial *trial);

// Sets the standings, `is_wide`, `outside`, `wide`, and the judgement's shares and bias.
void kt_measure(kt_trial *trial, kt_judgement *judgement);
// Sets the judgement's bounds, and its worst pixel if it has some outside.
void kt_locate_outside(const kt_trial *trial, kt_judgement *judgement);

// Whether the pixels outside, if any, are few, scattered and each explicable.
bool kt_has_only_strays(const kt_trial *trial);
// Draws more runs for as long as that helps, and lets in the pixels that they give.
bool kt_try_further_runs(kt_trial *trial);
// Lets in the pixels that would be in range if a driver had rounded its mips otherwise.
bool kt_allow_for_rounded_mips(kt_trial *trial);

// These give the variant the grids or the mips that bring the reference nearest to the actual
// image, if any do. `subpixel_bits` are the backend's, or 0.
bool kt_fit_grids(kt_trial *trial, uint32_t subpixel_bits);
bool kt_fit_mips(kt_trial *trial);
// Half floats move many pixels by a level or so. `may` is false if the actual image lacks that
// grain.
bool kt_may_have_half_floats(kt_trial *trial, bool *may);
kt_capabilities kt_capabilities_of(const kt_trial *trial);

// Looks for regions where no image could fail. If there are any, they become the pixels outside,
// and the judgement gets their count and cause.
bool kt_find_blind_regions(kt_trial *trial, kt_judgement *judgement);

// Narrows a mask to the pixels where Karat's `own` image has something that the actual one
// lacks, and counts them. None are left unless some lie together, as an object's do.
uint64_t kt_keep_lost(const kt_trial *trial, const uint8_t *own, uint8_t *mask);

// As kt_find_blind_regions(), and before it, for the pixels that a hash in GLSL leaves to chance.
bool kt_find_chaos(kt_trial *trial, bool fails, kt_judgement *judgement);
// Gives the judgement a new cause, if a line of GLSL is why so many pixels of the mask are
// unstable.
bool kt_name_chaotic_line(kt_trial *trial, const uint8_t *mask, uint64_t count,
                          kt_judgement *judgement);
bool kt_uses_glsl(const kt_variant *variant);
bool kt_uses_mediump(const kt_variant *variant);

// The largest difference between two pixels' judged channels.
static inline int kt_gap(const kt_trial *trial, const uint8_t *a, const uint8_t *b, size_t pixel) {
    int gap = 0;
    for (size_t at = 4 * pixel; at < 4 * pixel + (size_t)trial->channels; at++) {
        const int own = a[at] > b[at] ? a[at] - b[at] : b[at] - a[at];
        gap = own > gap ? own : gap;
    }
    return gap;
}

// The pixel's colours in the reference and the runs.
kt_palette kt_palette_of(const kt_trial *trial, size_t pixel);
// Adds the image's 3x3 pixels around that one.
void kt_add_neighbours(const kt_trial *trial, const uint8_t *image, size_t pixel,
                       kt_palette *palette);
// By how many levels a pixel of the actual image is outside a range, or else its mixtures.
int kt_excess(const kt_trial *trial, size_t pixel);
int kt_excess_over(const kt_trial *trial, const uint8_t *low, const uint8_t *high,
                   const uint8_t *color);

// The pixels within `reach` of one along both axes, as far as the image goes. The ends are past it.
typedef struct kt_vicinity {
    size_t left, top, right, bottom;
} kt_vicinity;

static inline kt_vicinity kt_vicinity_of(const kt_trial *trial, size_t pixel, size_t reach) {
    const size_t x = pixel % trial->width, y = pixel / trial->width;
    return (kt_vicinity){x > reach ? x - reach : 0, y > reach ? y - reach : 0,
                         x + reach < trial->width ? x + reach + 1 : trial->width,
                         y + reach < trial->height ? y + reach + 1 : trial->height};
}

bool kt_draw_standings(const kt_trial *trial, kt_image *picture);

// Sets `pass` to the first one whose target is out of range, or to -1 if the backend cannot tell.
// In a capture, `draw` is likewise the one that puts it out.
bool kt_find_first_pass(kt_trial *trial, const kt_backend *backend, int64_t *pass, int64_t *draw);

// Sets the cause, sentence and evidence. `first_pass` may be NULL.
bool kt_diagnose(kt_trial *trial, const kt_pass *first_pass, kt_judgement *judgement);

#endif
