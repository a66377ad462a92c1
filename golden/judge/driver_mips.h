// Copies of a frame's textures, with the mips that a driver might make.
#ifndef KT_JUDGE_DRIVER_MIPS_H
#define KT_JUDGE_DRIVER_MIPS_H

#include "frames/frames.h"

// A filter in 8 bits rounds after each axis, so its error grows with each level.
typedef enum kt_mip_drift { KT_DRIFT_DOWN = -1, KT_DRIFT_NONE, KT_DRIFT_UP } kt_mip_drift;

typedef struct kt_mip_recipe {
    bool bilinear; // reads two texels along an axis of odd size, where Karat's box reads three
    kt_mip_drift drift;
} kt_mip_recipe;

typedef struct kt_texture_copies {
    const kt_texture *original;
    kt_texture *steady, *drifted; // each NULL where it would be the same as the one before
} kt_texture_copies;

typedef struct kt_driver_mips {
    kt_texture_copies *textures; // in order of the originals' addresses
    size_t count;
    kt_mip_recipe recipe;
} kt_driver_mips;

// Makes none if no texture needs them, or if a bilinear recipe would meet no odd size.
// Free them even if this fails.
bool kt_driver_mips_make(kt_driver_mips *mips, kt_context *context, const kt_frame *frame,
                         kt_mip_recipe recipe, kt_error *error);
void kt_driver_mips_free(kt_driver_mips *mips);

// With the recipe's filter, and its drift or none. The texture itself if it has no such copy.
const kt_texture *kt_driver_mips_find(const kt_driver_mips *mips, const kt_texture *texture,
                                      bool drifted);

#endif
