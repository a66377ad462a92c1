// A kt_skew's errors in varyings, made after the usual interpolation so that it pays nothing.
#ifndef KT_LANES_SKEW_H
#define KT_LANES_SKEW_H

#include "interpolate.h"

KT_INLINE void take_far_derivatives(tile *self, varying_layout layout, const kt_block *blocks,
                                    member own) {
    const float *column = column_of(self, layout, own.slot);
    const kt_float2 weights =
        weights_at(weighing_of(column), from_first_corner(column, &blocks[own.group]));
    kt_float *gradients = &self->inputs[own.group * layout.input_count + layout.varying_count];
    for (EACH_BIT_64(varying, layout.derived)) {
        const kt_float2 far = kt_far_derivatives(varying_at(column, varying, weights));
        put(&gradients[2 * varying], own.filled, far.x);
        put(&gradients[2 * varying + 1], own.filled, far.y);
    }
}

KT_OUT_OF_LINE void skew_inputs(tile *self, varying_layout layout, const group_batch *own,
                                const kt_block *blocks, const member *members) {
    const queue *q = &self->queue;
    const kt_skew *skew = q->draw->draw->skew;
    const uint32_t count = own->count;
    for (uint32_t index = 0; skew->far_derivatives && index < count + own->joiner_count; index++) {
        take_far_derivatives(self, layout, blocks, members[index]);
    }
    const uint64_t without_perspective = layout.extra & ~q->draw->draw->shader->flat;
    for (EACH_BIT_64(varying,
                     layout.plain | layout.derived | layout.constant | without_perspective)) {
        const kt_int key = kt_splat_int((int32_t)varying);
        const kt_float factor = 1.0f + skew->arithmetic * kt_skew_noise(skew, key, key);
        for (uint32_t index = 0; index < count; index++) {
            kt_float *value = &self->inputs[index * layout.input_count + varying];
            *value = without_bits(*value * factor, skew->dropped_bits);
        }
    }
}

#endif
