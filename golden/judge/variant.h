// A copy of a frame that may be altered, down to its uniforms and records.
#ifndef KT_JUDGE_VARIANT_H
#define KT_JUDGE_VARIANT_H

#include "driver_mips.h"

#include "golden/golden.h"

// Uniforms or records. Consecutive draws that shared them still do.
typedef struct kt_variant_block {
    const kt_shader *shader;
    const kt_layout *layout;
    char *data;
    uint32_t count;
} kt_variant_block;

// A target that the frame reads before it draws there, and what it held at first.
typedef struct kt_carried_target {
    kt_texture *texture, *original;
} kt_carried_target;

// The same for the memory of a feedback.
typedef struct kt_carried_bytes {
    void *data, *original;
    size_t size;
} kt_carried_bytes;

typedef struct kt_variant {
    const kt_frame *original;
    kt_frame frame;
    kt_pass *passes;
    kt_skew *skews; // one for each pass, for its draws to point to
    kt_draw *draws; // of all passes, in order
    size_t draw_count;
    kt_variant_block *blocks;
    size_t block_count;

    char *memory;
    kt_mesh **meshes; // for each draw, one that the variant owns, or NULL
    kt_carried_target *carried;
    size_t carried_count;
    kt_carried_bytes *feedback;
    size_t feedback_count;
    kt_copy *copies;                // of all passes, in order
    kt_sampler *more_samplers;      // of all draws, in order
    kt_sampler_extras *anisotropic; // room for those of each such sampler

    // The GPU that it stands for. A reset keeps these.
    kt_grids grids;
    kt_driver_mips mips;
    bool half_floats; // for GLSL's mediump
} kt_variant;

// The frame must be valid. Destroy the variant even if this fails.
bool kt_variant_create(kt_variant *variant, const kt_frame *frame, kt_error *error);
void kt_variant_destroy(kt_variant *variant);
// Undoes every alteration, and what rendering did to targets that carry over between frames.
void kt_variant_reset(kt_variant *variant);
// The same, but its mips drift if the driver's go that way.
void kt_variant_reset_drifting(kt_variant *variant, kt_mip_drift drift);

kt_draw *kt_variant_draws(const kt_variant *variant, uint32_t pass);
// Gives all draws of the pass this skew, on the variant's grids.
void kt_variant_skew(kt_variant *variant, uint32_t pass, kt_skew skew);

static inline bool kt_variant_is_coarse(const kt_variant *variant) {
    return variant->grids.pixel_step != 0 || variant->grids.texel_step != 0;
}

static inline bool kt_is_anisotropic(const kt_sampler *sampler) {
    return sampler->extras && sampler->extras->anisotropy > 1;
}

// Of a variant's draw, whose further samplers are its own too.
static inline kt_sampler *kt_variant_sampler(kt_draw *draw, uint32_t slot) {
    return (kt_sampler *)kt_draw_sampler(draw, (int)slot);
}

#endif
