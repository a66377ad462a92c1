// The state of a property that is a list.
#ifndef KT_SCENE_NUMBERS_H
#define KT_SCENE_NUMBERS_H

#include "scene/scene.h"

typedef struct kt_numbers {
    float *values;
    uint32_t count;
} kt_numbers;

#endif
