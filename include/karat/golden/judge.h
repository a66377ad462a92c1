// Judges an image of a frame by what a conforming GPU may produce, and says why it is wrong.
#ifndef KARAT_GOLDEN_JUDGE_H
#define KARAT_GOLDEN_JUDGE_H

#include "compare.h"

// How much freedom a GPU has. docs/judging.md lists the figures.
typedef enum kt_profile {
    KT_PROFILE_AUTOMATIC, // desktop, with the sub-pixel and sub-texel bits that fit the image
    KT_PROFILE_DESKTOP,
    KT_PROFILE_MINIMUM // the least that the OpenGL and Vulkan specs ask
} kt_profile;

// "automatic", "desktop" or "minimum".
const char *kt_profile_name(kt_profile profile);

// What the GPU was taken to do. All else is the profile's.
typedef struct kt_capabilities {
    uint32_t subpixel_bits, subtexel_bits; // 4 to 8
    bool own_mips;                         // it made the textures' mips itself
    bool half_floats;                      // it took GLSL's mediump at its word
} kt_capabilities;

typedef struct kt_judge_desc {
    const kt_frame *frame;
    const kt_image *actual; // its alpha is judged only if `alpha` is set
    kt_profile profile;
    const kt_backend *backend; // that drew it, and may be asked to draw its passes; or NULL
    const kt_image *ignore;    // of the frame's size: pixels that are not black are not judged
    kt_image *picture; // receives a picture of what is wrong, for the caller to free; or NULL
    kt_image *range;   // likewise two images: each pixel's lowest and highest legal values
} kt_judge_desc;

typedef struct kt_judgement {
    kt_profile profile; // never automatic
    uint64_t judged;    // pixels, without the ignored ones; 0 if the sizes differ
    uint64_t outside;   // those with a channel outside its range
    uint64_t strays;    // pixels just outside, if few enough to forgive; `outside` is then 0
    double wide_share;  // of pixels whose range spans more than 4 levels, from 0 to 1
    double bias[4];     // each channel's mean error, in levels, where the range is narrow
    bool biased;        // that is more than rounding explains
    kt_rect bounds;     // around the pixels outside, or the unjudged ones
    struct {
        uint32_t x, y, excess; // the first pixel that is furthest outside, and by how many levels
        uint8_t low[4], high[4], actual[4];
    } worst;

    // These are set for KT_DIFFERENT, and the first three if some pixels are unjudged.
    const char *cause;   // a fixed name, such as "flipped"; "unknown" when no cause fits
    char sentence[256];  // what is probably wrong
    char evidence[512];  // why that is thought, or the cure
    char first_pass[96]; // the first pass out of range; empty if the backend cannot tell

    kt_capabilities capabilities;
    uint64_t unjudged;    // pixels in regions where no image could fail, which makes it KT_TROUBLE
    char first_draw[128]; // in a capture, the draw that puts `first_pass` out of range; or empty
} kt_judgement;

// Renders the frame several times on `context`, and leaves its targets as kt_render() does.
// Sets `judgement`, and for KT_TROUBLE also `error`.
kt_verdict kt_judge(kt_context *context, const kt_judge_desc *desc, kt_judgement *judgement,
                    kt_error *error);

// The figures, and for a failure its cause and evidence, as lines with no final line break.
void kt_judgement_describe(const kt_judgement *judgement, char *text, size_t size);

#endif
