// Checking one PNG file against another, or against a scene.
#ifndef KARAT_GOLDEN_COMPARISON_H
#define KARAT_GOLDEN_COMPARISON_H

#include "judge.h"

typedef struct kt_comparison_desc {
    const char *expected; // a PNG, or a scene, model or frame
    const char *actual;   // a PNG or a frame; a scene's alpha counts if a PNG has it or is golden
    const char *picture;  // where to draw the difference, or NULL
    const char *mask;     // a PNG whose pixels that are not black are ignored, or NULL
    uint32_t tolerance;   // for two PNGs, in levels of 255
    kt_profile profile;   // for a scene
    bool exact;           // a scene allows only Karat's own image, not its legal ranges
} kt_comparison_desc;

typedef struct kt_comparison {
    kt_difference difference; // from the expected PNG, or from Karat's image of the scene
    bool judged;              // the verdict came from legal ranges
    kt_judgement judgement;
    char trace[1024];   // the command that explains a scene's worst pixel, or empty
    bool premultiplied; // the PNG differs from a scene's image only as its alpha is not straight
    char parting[1536]; // for two frames: the first pass or draw in which they differ, or empty
} kt_comparison;

// Sets `error` for KT_TROUBLE, and `comparison` otherwise. The renderer's backend is not used.
kt_verdict kt_compare_files(const kt_renderer *renderer, const kt_comparison_desc *desc,
                            kt_comparison *comparison, kt_error *error);

enum { KT_DESCRIPTION_BYTES = 2048 };

// The judgement if there is one, otherwise the difference.
void kt_comparison_describe(const kt_comparison *comparison, char *text, size_t size);

#endif
