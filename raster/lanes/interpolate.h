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
    for (EACH_BIT_64(varying, all & ~(layout.plain | layout.derived | layout.constant))) {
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

KT_INLINE const float *rows_of(const float *column, uint64_t varying) {
    return &column[(ROW_VARYINGS + 3 * varying) * KT_LANES];
}

// A value at a triangle's first corner, and its change with each of two others.
typedef struct linear_form {
    float base, per_x, per_y;
} linear_form;

KT_INLINE linear_form form_at(const float *rows) {
    return (linear_form){cell(rows, 0), cell(rows, 1), cell(rows, 2)};
}

KT_INLINE kt_float weighed(linear_form varying, kt_float2 weights) {
    return varying.base + (weights.x * varying.per_x + weights.y * varying.per_y);
}

KT_INLINE kt_float varying_at(const float *column, uint64_t varying, kt_float2 weights) {
    return weighed(form_at(rows_of(column, varying)), weights);
}

// Lane slot % KT_LANES of the vector at slot / KT_LANES * table_rows, without the remainder.
KT_INLINE const float *column_of(const tile *self, varying_layout layout, size_t slot) {
    return (const float *)self->table + slot / KT_LANES * KT_LANES * (layout.table_rows - 1) + slot;
}

// The rows of a column that its weights need. No store can change this copy, so in a loop it stays
// in registers.
typedef struct weighing {
    kt_vec2 corner;
    linear_form q;
    kt_vec2 first, second;
} weighing;

KT_INLINE weighing weighing_of(const float *column) {
    return (weighing){{cell(column, ROW_X), cell(column, ROW_Y)},
                      form_at(&column[(size_t)ROW_Q * KT_LANES]),
                      {cell(column, ROW_FIRST_PER_X), cell(column, ROW_FIRST_PER_Y)},
                      {cell(column, ROW_SECOND_PER_X), cell(column, ROW_SECOND_PER_Y)}};
}

KT_INLINE kt_float2 offset_to(weighing of, kt_float2 centres) {
    return (kt_float2){centres.x - of.corner.x, centres.y - of.corner.y};
}

// To the centres of a block's pixels, in sub-pixels.
KT_INLINE kt_float2 from_first_corner(const float *column, const kt_block *block) {
    return offset_to(weighing_of(column), pixel_centres((kt_offset){block->x, block->y}));
}

KT_INLINE kt_float inverse_w_at(weighing of, kt_float2 offset) {
    return of.q.base + of.q.per_y * offset.y + of.q.per_x * offset.x;
}

KT_INLINE kt_float2 limited_weights(kt_float first, kt_float second) {
    return (kt_float2){kt_clamp(first, -0x1p24f, 0x1p24f), kt_clamp(second, -0x1p24f, 0x1p24f)};
}

KT_INLINE kt_float2 weights_with(weighing of, kt_float2 d, kt_float w) {
    return limited_weights((of.first.y * d.y + of.first.x * d.x) * w,
                           (of.second.y * d.y + of.second.x * d.x) * w);
}

KT_INLINE kt_float2 weights_at(weighing of, kt_float2 d) {
    return weights_with(of, d, 1.0f / inverse_w_at(of, d));
}

KT_INLINE void put(kt_float *input, uint32_t lanes, kt_float value) {
    if (__builtin_constant_p(lanes) && lanes == KT_ALL_LANES) {
        *input = value;
    } else {
        kt_store_lanes(input, lanes, (kt_int)value);
    }
}

KT_INLINE void put_derived(kt_float *inputs, varying_layout layout, uint64_t varying,
                           uint32_t lanes, kt_float value) {
    kt_float *gradient = &inputs[layout.varying_count + 2 * varying];
    put(&inputs[varying], lanes, value);
    put(&gradient[0], lanes, kt_quad_ddx(value));
    put(&gradient[1], lanes, kt_quad_ddy(value));
}

// Under ASan, Clang 14 would pass the weights themselves at a misaligned address.
KT_INLINE void put_varyings(kt_float *inputs, varying_layout layout, const float *column,
                            uint32_t lanes, const kt_float2 *given) {
    const kt_float2 weights = *given;
    for (EACH_BIT_64(varying, layout.derived)) {
        put_derived(inputs, layout, varying, lanes, varying_at(column, varying, weights));
    }
    for (EACH_BIT_64(varying, layout.plain)) {
        put(&inputs[varying], lanes, varying_at(column, varying, weights));
    }
    for (EACH_BIT_64(varying, layout.constant)) {
        put(&inputs[varying], lanes, kt_splat(cell(rows_of(column, varying), 0)));
    }
}

KT_INLINE bool has_slopes(varying_layout layout) {
    return layout.plain | layout.derived;
}

// Fills the members' lanes. The weights are a long chain of steps, so they have a loop of their
// own, in which several members' chains overlap.
KT_OUT_OF_LINE void interpolate_members(tile *self, varying_layout layout, const kt_block *blocks,
                                        const member *members, uint32_t count) {
    for (uint32_t index = 0; has_slopes(layout) && index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own.slot);
        self->weights[index] =
            weights_at(weighing_of(column), from_first_corner(column, &blocks[own.group]));
    }
    for (uint32_t index = 0; index < count; index++) {
        const member own = members[index];
        put_varyings(&self->inputs[own.group * layout.input_count], layout,
                     column_of(self, layout, own.slot), own.filled, &self->weights[index]);
    }
}

// The same for a batch's leaders.
KT_OUT_OF_LINE void interpolate_leaders(tile *self, varying_layout layout,
                                        const group_batch *given) {
    const group_batch own = *given;
    for (size_t index = 0; has_slopes(layout) && index < own.count; index++) {
        const weighing of = weighing_of(column_of(self, layout, slot_of(own.leaders[index])));
        self->weights[index] =
            weights_at(of, offset_to(of, centres_of(self, block_of_group(own.groups[index]))));
    }
    kt_float *inputs = self->inputs;
    for (size_t index = 0; index < own.count; index++, inputs += layout.input_count) {
        put_varyings(inputs, layout, column_of(self, layout, slot_of(own.leaders[index])),
                     KT_ALL_LANES, &self->weights[index]);
    }
}

#define EACH_OF_RUN(first, end) \
    _Pragma("GCC unroll 4") for (size_t index = (first); index < (end); index++)

// The same for the groups from `first` to `end`, which one triangle leads: a varying at a time.
KT_OUT_OF_LINE void interpolate_run(tile *self, varying_layout layout, const group_batch *own,
                                    size_t first, size_t end) {
    const float *column = column_of(self, layout, slot_of(own->leaders[first]));
    const weighing of = weighing_of(column);
    const group *groups = own->groups;
    kt_float2 *weights = self->weights;
    if (has_slopes(layout) && of.q.per_x == 0 && of.q.per_y == 0) {
        const kt_float w = kt_splat(1.0f / of.q.base);
        for (size_t index = first; index < end; index++) {
            const kt_float2 centres = centres_of(self, block_of_group(groups[index]));
            weights[index] = weights_with(of, offset_to(of, centres), w);
        }
    } else if (has_slopes(layout)) {
        for (size_t index = first; index < end; index++) {
            const kt_float2 centres = centres_of(self, block_of_group(groups[index]));
            weights[index] = weights_at(of, offset_to(of, centres));
        }
    }
    const size_t step = layout.input_count;
    for (EACH_BIT_64(varying, layout.derived)) {
        const linear_form values = form_at(rows_of(column, varying));
        for (size_t index = first; index < end; index++) {
            put_derived(&self->inputs[index * step], layout, varying, KT_ALL_LANES,
                        weighed(values, weights[index]));
        }
    }
    for (EACH_BIT_64(varying, layout.plain)) {
        const linear_form values = form_at(rows_of(column, varying));
        EACH_OF_RUN(first, end) {
            self->inputs[index * step + varying] = weighed(values, weights[index]);
        }
    }
    for (EACH_BIT_64(varying, layout.constant)) {
        const kt_float value = kt_splat(cell(rows_of(column, varying), 0));
        EACH_OF_RUN(first, end) {
            self->inputs[index * step + varying] = value;
        }
    }
}

// Fills the inputs of a batch.
KT_INLINE void interpolate(tile *self, varying_layout layout, const group_batch *own,
                           const kt_block *blocks) {
    enum { SHORTEST_MEAN_RUN = 8 };
    if (!has_slopes(layout) && !layout.constant) {
        return;
    }
    const uint32_t last_slot = slot_of(own->leaders[own->count - 1]);
    if ((last_slot + 1 - slot_of(own->leaders[0])) * SHORTEST_MEAN_RUN > own->count) {
        interpolate_leaders(self, layout, own);
    } else {
        for (size_t first = 0, end; first < own->count; first = end) {
            const uint32_t slot = slot_of(own->leaders[first]);
            end = slot == last_slot ? own->count : first + 1;
            while (end < own->count && slot_of(own->leaders[end]) == slot) {
                end++;
            }
            interpolate_run(self, layout, own, first, end);
        }
    }
    if (own->joiner_count > 0) {
        interpolate_members(self, layout, blocks, own->joiners, own->joiner_count);
    }
}

#endif
