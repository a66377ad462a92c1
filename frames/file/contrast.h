// Comparing the parts of two frames. Each call tells of every difference that it finds.
#ifndef KT_FRAMES_CONTRAST_H
#define KT_FRAMES_CONTRAST_H

#include "writer.h"

#include <stdio.h>

typedef struct kt_contrast {
    const kt_frame *frames[2];
    uint32_t pass;      // in both
    bool heeds_carried; // also compares what earlier frames left in targets
    FILE *stream;       // NULL: it only counts
    uint32_t count;
    kt_names equal_textures; // by their addresses
    bool is_out_of_memory;
} kt_contrast;

// Without their draws.
void kt_contrast_passes(kt_contrast *self, const kt_pass *a, const kt_pass *b);
void kt_contrast_draws(kt_contrast *self, const kt_draw *a, const kt_draw *b);

#endif
