// Small measures that several parts of this library share.
#ifndef KT_SCENE_MEASURES_H
#define KT_SCENE_MEASURES_H

#include <karat/raster.h>

// Unlike fminf() and fmaxf(), these give `b` on every machine where either is NaN.
static inline float kt_smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float kt_larger(float a, float b) {
    return a > b ? a : b;
}

// The length of its diagonal.
static inline float kt_box_size(kt_box box) {
    return kt_box_is_empty(box) ? 0 : kt_vec3_length(kt_vec3_sub(box.max, box.min));
}

#endif
