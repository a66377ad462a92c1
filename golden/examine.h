// Giving one image its verdict, by value or by legal ranges.
#ifndef KT_GOLDEN_EXAMINE_H
#define KT_GOLDEN_EXAMINE_H

#include "golden/golden.h"

typedef struct kt_exam {
    const kt_image *expected, *actual;
    // If one of those is a rendering: that as it was drawn, and the other one.
    const kt_image *rendering, *stored;
    const char *mask; // a file, or NULL
    uint32_t tolerance;
    // With a frame, its legal ranges decide, and `expected` is Karat's image of it.
    const kt_frame *frame;
    const kt_backend *backend; // that rendered the frame last, or NULL
    kt_profile profile;
    const char *scene; // the file behind either image, or NULL
    const kt_overrides *overrides;
    kt_image *picture; // receives a picture of the difference, for the caller to free; or NULL
    kt_image *range;   // as kt_judge_desc's
    bool draw_match;   // otherwise a match leaves the picture empty
} kt_exam;

kt_verdict kt_examine(kt_context *context, const kt_exam *exam, kt_comparison *comparison,
                      kt_error *error);

// Karat's own image of an input, with its hash. A model's missing texture is an error here.
bool kt_input_reference(kt_input *input, kt_context *context, kt_image *image, kt_error *error);

#endif
