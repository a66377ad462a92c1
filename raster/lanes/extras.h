// The inputs that few shaders have: flat varyings, those without perspective, and built-ins.
#ifndef KT_LANES_EXTRAS_H
#define KT_LANES_EXTRAS_H

#include "interpolate.h"
#include "tests.h"

KT_INLINE kt_float2 screen_weights(const float *column, varying_layout layout, kt_float2 offset) {
    const float *slopes = &column[layout.screen_row * KT_LANES];
    return limited_weights(cell(slopes, 1) * offset.y + cell(slopes, 0) * offset.x,
                           cell(slopes, 3) * offset.y + cell(slopes, 2) * offset.x);
}

// Both halves of a point's square start at its first corner.
KT_INLINE kt_float2 place_in_point(const kt_triangle *half, kt_convention convention,
                                   kt_float2 offset) {
    const float side = (float)(half->x[1] - half->x[0]);
    const kt_float t = offset.y / side;
    return (kt_float2){offset.x / side, convention == KT_OPENGL ? 1.0f - t : t};
}

KT_INLINE void put_builtins(tile *self, member own, const float *column, kt_float2 offset) {
    const kt_triangle *triangle = self->queue.triangles[own.slot];
    const kt_float z = depth_at(depth_plane_of(triangle), offset);
    const kt_float2 point = self->queue.draw->draw->mesh->desc.topology == KT_POINTS
                                ? place_in_point(triangle, self->plan->pass->convention, offset)
                                : (kt_float2){{0}, {0}};
    kt_builtins *out = &self->builtins[own.group];
    put(&out->z, own.filled, z);
    put(&out->inverse_w, own.filled, inverse_w_at(column, offset));
    put(&out->point.x, own.filled, point.x);
    put(&out->point.y, own.filled, point.y);
    put(&out->depth, own.filled, z);
}

KT_INLINE bool has_builtins(const kt_shader *shader) {
    return shader->reads_builtins || shader->writes_depth;
}

// Returns the batch's built-ins, or NULL.
KT_OUT_OF_LINE kt_builtins *interpolate_extras(tile *self, varying_layout layout,
                                               const kt_block *blocks, const member *members,
                                               uint32_t count) {
    const kt_shader *shader = self->queue.draw->draw->shader;
    const uint64_t flat = layout.extra & shader->flat, sloped = layout.extra & ~flat;
    for (uint32_t index = 0; index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own);
        const kt_float2 offset = from_first_corner(column, &blocks[own.group]);
        kt_float *inputs = &self->inputs[own.group * layout.input_count];
        for (EACH_VARYING(varying, flat)) {
            int32_t bits;
            memcpy(&bits, rows_of(column, varying), sizeof bits);
            put(&inputs[varying], own.filled, (kt_float)kt_splat_int(bits));
        }
        const kt_float2 weights = sloped ? screen_weights(column, layout, offset) : offset;
        for (EACH_VARYING(varying, sloped)) {
            const kt_float value = varying_at(column, varying, weights);
            const uint64_t gradient = layout.varying_count + 2 * varying;
            put(&inputs[varying], own.filled, value);
            if (gradient < layout.input_count) {
                put(&inputs[gradient], own.filled, kt_quad_ddx(value));
                put(&inputs[gradient + 1], own.filled, kt_quad_ddy(value));
            }
        }
        if (has_builtins(shader)) {
            put_builtins(self, own, column, offset);
        }
    }
    return has_builtins(shader) ? self->builtins : NULL;
}

// For the blocks whose inputs are filled.
KT_INLINE kt_pixel_batch pixel_batch(tile *self, kt_block *blocks, uint32_t count,
                                     kt_builtins *builtins, kt_code_entry entry) {
    const kt_draw_plan *draw = self->queue.draw;
    return (kt_pixel_batch){.draw = draw->draw,
                            .attribute_bits = draw->draw->mesh->attribute_bits,
                            .count = count,
                            .blocks = blocks,
                            .inputs = self->inputs,
                            .colors = self->outputs,
                            .convention = self->plan->pass->convention,
                            .target_height = self->plan->height,
                            .builtins = builtins,
                            .run = begin_run(self->plan, self->workspace, draw, entry)};
}

#endif
