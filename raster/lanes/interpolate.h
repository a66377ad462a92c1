// Fills a shader's inputs with each fragment's varyings, from its triangle's column of the table.
#ifndef KT_LANES_INTERPOLATE_H
#define KT_LANES_INTERPOLATE_H

#include "table.h"

// Zeroes the inputs that interpolate() leaves alone. That gives flat varyings their derivatives.
KT_INLINE void clear_idle_inputs(tile *self, varying_layout layout) {
    if (memcmp(&layout, &self->cleared, sizeof layout) == 0) {
        return;
    }
    self->cleared = layout;
    const uint64_t all = first_varyings(layout.varying_count);
    for (EACH_VARYING(varying, all & ~(layout.plain | layout.derived | layout.constant))) {
        const uint64_t gradient = layout.varying_count + 2 * varying;
        for (uint32_t block = 0; block < KT_BATCH_BLOCKS; block++) {
            kt_float *inputs = &self->inputs[block * layout.input_count];
            inputs[varying] = (kt_float){0};
            if (gradient < layout.input_count) {
                inputs[gradient] = inputs[gradient + 1] = (kt_float){0};
            }
        }
    }
}

// The table has a column for each triangle, which is one lane of its rows.
KT_INLINE float cell(const float *column, uint32_t row) {
    return column[row * KT_LANES];
}

KT_INLINE const float *rows_of(const float *column, size_t varying) {
    return &column[(ROW_VARYINGS + 3 * varying) * KT_LANES];
}

KT_INLINE kt_float varying_at(const float *column, size_t varying, kt_float2 weights) {
    const float *own = rows_of(column, varying);
    return cell(own, 0) + (weights.x * cell(own, 1) + weights.y * cell(own, 2));
}

// Lane slot % KT_LANES of the vector at slot / KT_LANES * table_rows, without the remainder.
KT_INLINE const float *column_of(const tile *self, varying_layout layout, member own) {
    const size_t slot = own.slot;
    return (const float *)self->table + slot / KT_LANES * KT_LANES * (layout.table_rows - 1) + slot;
}

// To the centres of a block's pixels, in sub-pixels.
KT_INLINE kt_float2 from_first_corner(const float *column, const kt_block *block) {
    const kt_float2 centres = pixel_centres((kt_offset){block->x, block->y});
    return (kt_float2){centres.x - cell(column, ROW_X), centres.y - cell(column, ROW_Y)};
}

KT_INLINE kt_float inverse_w_at(const float *column, kt_float2 offset) {
    return cell(column, ROW_Q) + cell(column, ROW_Q_PER_Y) * offset.y +
           cell(column, ROW_Q_PER_X) * offset.x;
}

KT_INLINE kt_float2 limited_weights(kt_float first, kt_float second) {
    return (kt_float2){kt_clamp(first, -0x1p24f, 0x1p24f), kt_clamp(second, -0x1p24f, 0x1p24f)};
}

KT_INLINE kt_float2 weights_at(const float *column, kt_float2 d) {
    const kt_float w = 1.0f / inverse_w_at(column, d);
    return limited_weights(
        (cell(column, ROW_FIRST_PER_Y) * d.y + cell(column, ROW_FIRST_PER_X) * d.x) * w,
        (cell(column, ROW_SECOND_PER_Y) * d.y + cell(column, ROW_SECOND_PER_X) * d.x) * w);
}

KT_INLINE void put(kt_float *input, uint32_t lanes, kt_float value) {
    kt_store_lanes(input, lanes, (kt_int)value);
}

// Fills the inputs of a batch. The weights are a long chain of steps, so they have a loop of
// their own, in which several members' chains overlap.
KT_OUT_OF_LINE void interpolate(tile *self, varying_layout layout, const kt_block *blocks,
                                const member *members, uint32_t count) {
    const bool sloped = layout.plain | layout.derived;
    for (uint32_t index = 0; sloped && index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own);
        self->weights[index] = weights_at(column, from_first_corner(column, &blocks[own.group]));
    }
    for (uint32_t index = 0; (sloped || layout.constant) && index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own);
        const kt_float2 weights = self->weights[index];
        kt_float *inputs = &self->inputs[own.group * layout.input_count];
        for (EACH_VARYING(varying, layout.derived)) {
            const kt_float value = varying_at(column, varying, weights);
            kt_float *gradient = &inputs[layout.varying_count + (size_t)2 * varying];
            put(&inputs[varying], own.filled, value);
            put(&gradient[0], own.filled, kt_quad_ddx(value));
            put(&gradient[1], own.filled, kt_quad_ddy(value));
        }
        for (EACH_VARYING(varying, layout.plain)) {
            put(&inputs[varying], own.filled, varying_at(column, varying, weights));
        }
        for (EACH_VARYING(varying, layout.constant)) {
            put(&inputs[varying], own.filled, kt_splat(cell(rows_of(column, varying), 0)));
        }
    }
}

#endif
