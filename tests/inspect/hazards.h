// A shader that has each hazard on request.
#ifndef KT_TESTS_HAZARDS_H
#define KT_TESTS_HAZARDS_H

#include <karat/raster.h>

typedef struct hazard_uniforms {
    float vertex_divisor; // of u, which is the tap "test.vertex"
    float discard_below;  // an x
    float pow_from;       // the base is x less this
    float pole;           // the tap "test.ratio" is 1 / (y - pole)
    int32_t derives_late;
} hazard_uniforms;

extern const kt_shader hazard_shader, checked_shader;

#endif
