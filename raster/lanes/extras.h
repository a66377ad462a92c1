// The inputs that few shaders have: flat and centroid varyings, those without perspective, clip
// distances and built-ins.
#ifndef KT_LANES_EXTRAS_H
#define KT_LANES_EXTRAS_H

#include "interpolate.h"
#include "tests.h"

KT_INLINE kt_float2 screen_weights(const float *column, varying_layout layout, kt_float2 offset) {
    const float *slopes = &column[layout.screen_row * KT_LANES];
    return limited_weights(cell(slopes, 1) * offset.y + cell(slopes, 0) * offset.x,
                           cell(slopes, 3) * offset.y + cell(slopes, 2) * offset.x);
}

KT_INLINE uint32_t lanes_inside(const kt_triangle *triangle, const kt_block *block,
                                kt_offset within) {
    uint32_t outside = 0;
    for (int side = 0; side < 3; side++) {
        const edge e = edge_at(triangle, side, block->x * KT_SUBPIXELS + within.x,
                               block->y * KT_SUBPIXELS + within.y);
        for (int lane = 0; lane < KT_LANES; lane++) {
            const int64_t change =
                (int64_t)e.x * KT_LANE_COLUMN(lane) + (int64_t)e.y * KT_LANE_ROW(lane);
            outside |= (uint32_t)(e.value + change * KT_SUBPIXELS < 0) << lane;
        }
    }
    return KT_ALL_LANES & ~outside;
}

// Moves each pixel that the triangle covers in part from its centre to its first covered sample.
KT_INLINE kt_float2 at_centroids(const kt_pass_plan *plan, const kt_triangle *triangle,
                                 const kt_block *block, kt_float2 centres) {
    kt_float2 moved = centres;
    uint32_t whole = KT_ALL_LANES;
    for (uint32_t sample = plan->samples; sample-- > 0;) {
        const kt_offset at = plan->sample_positions[sample];
        const uint32_t inside = lanes_inside(triangle, block, at);
        whole &= inside;
        put(&moved.x, inside, centres.x + (float)(at.x - KT_HALF_PIXEL));
        put(&moved.y, inside, centres.y + (float)(at.y - KT_HALF_PIXEL));
    }
    put(&moved.x, whole, centres.x);
    put(&moved.y, whole, centres.y);
    return moved;
}

// Puts varyings of one kind, whose derivatives come from the centres wherever they are taken.
KT_OUT_OF_LINE void put_sloped(tile *self, varying_layout layout, member own, uint64_t varyings,
                               bool perspective, const kt_float2 *centres, const kt_float2 *taken) {
    const float *column = column_of(self, layout, own.slot);
    kt_float2 weights[2];
    for (int which = 0; which < 2; which++) {
        const kt_float2 at = which ? *taken : *centres;
        weights[which] =
            perspective ? weights_at(weighing_of(column), at) : screen_weights(column, layout, at);
    }
    kt_float *inputs = &self->inputs[own.group * layout.input_count];
    for (EACH_BIT_64(varying, varyings)) {
        const uint64_t gradient = layout.varying_count + 2 * varying;
        put(&inputs[varying], own.filled, varying_at(column, varying, weights[1]));
        if (gradient < layout.input_count) {
            const kt_float value = varying_at(column, varying, weights[0]);
            put(&inputs[gradient], own.filled, kt_quad_ddx(value));
            put(&inputs[gradient + 1], own.filled, kt_quad_ddy(value));
        }
    }
}

// Those whose sample lies where one of the clip distances with these bits is negative.
KT_OUT_OF_LINE uint32_t clipped_lanes(const tile *self, const float *column, const kt_block *block,
                                      uint32_t sample, uint32_t clip_bits) {
    const kt_offset within = self->plan->sample_positions[sample];
    const kt_float2 centres = from_first_corner(column, block);
    const kt_float2 at = {centres.x + (float)(within.x - KT_HALF_PIXEL),
                          centres.y + (float)(within.y - KT_HALF_PIXEL)};
    const kt_float2 weights = weights_at(weighing_of(column), at);
    const uint8_t *varyings = self->queue.draw->draw->shader->clip_distances;
    uint32_t lanes = 0;
    for (EACH_BIT(index, clip_bits)) {
        lanes |= kt_mask_bits(varying_at(column, varyings[index], weights) < 0.0f);
    }
    return lanes;
}

// Both halves of a point's square start at its first corner.
KT_INLINE kt_float2 place_in_point(const kt_triangle *half, bool flips, kt_float2 offset) {
    const float side = (float)(half->x[1] - half->x[0]);
    const kt_float t = offset.y / side;
    return (kt_float2){offset.x / side, flips ? 1.0f - t : t};
}

KT_INLINE int32_t number_in_instance(const kt_draw_plan *draw, const kt_triangle *triangle) {
    const kt_streams *streams = draw->draw->streams;
    const uint32_t number = triangle->source.primitive - draw->first;
    return (int32_t)(streams && streams->instance_count > 1
                         ? number % (draw->last / streams->instance_count)
                         : number);
}

KT_INLINE void put_builtins(tile *self, member own, const float *column, kt_float2 offset) {
    const kt_triangle *triangle = self->queue.triangles[own.slot];
    const kt_float z = depth_at(depth_plane_of(triangle), offset);
    const kt_draw_plan *draw = self->queue.draw;
    const bool flips = (self->plan->pass->convention == KT_OPENGL) != draw->extras->flips_points;
    const kt_float2 point =
        draw->corner_count == 1 ? place_in_point(triangle, flips, offset) : (kt_float2){{0}, {0}};
    kt_builtins *out = &self->builtins[own.group];
    put(&out->z, own.filled, z);
    put(&out->inverse_w, own.filled, inverse_w_at(weighing_of(column), offset));
    put(&out->point.x, own.filled, point.x);
    put(&out->point.y, own.filled, point.y);
    put(&out->depth, own.filled, z);
    put(&out->primitive, own.filled, (kt_float)kt_splat_int(number_in_instance(draw, triangle)));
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
    const uint64_t centroid = self->samples > 1 ? sloped & shader->centroid : 0;
    for (uint32_t index = 0; index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own.slot);
        const kt_float2 offset = from_first_corner(column, &blocks[own.group]);
        kt_float *inputs = &self->inputs[own.group * layout.input_count];
        for (EACH_BIT_64(varying, flat)) {
            int32_t bits;
            memcpy(&bits, rows_of(column, varying), sizeof bits);
            put(&inputs[varying], own.filled, (kt_float)kt_splat_int(bits));
        }
        if (sloped & ~centroid) {
            put_sloped(self, layout, own, sloped & ~centroid, false, &offset, &offset);
        }
        if (centroid) {
            const kt_float2 moved = at_centroids(self->plan, self->queue.triangles[own.slot],
                                                 &blocks[own.group], offset);
            put_sloped(self, layout, own, centroid & shader->noperspective, false, &offset, &moved);
            put_sloped(self, layout, own, centroid & ~shader->noperspective, true, &offset, &moved);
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
                            .attribute_bits = draw->attribute_bits,
                            .count = count,
                            .blocks = blocks,
                            .inputs = self->inputs,
                            .colors = self->outputs,
                            .convention = self->plan->pass->convention,
                            .target_height = self->plan->height,
                            .builtins = builtins,
                            .run = begin_run(self->plan, self->workspace, draw, entry)};
}

// Keeps the first draw, so that the message does not depend on the threads' timing.
KT_OUT_OF_LINE void note_misdeclared(kt_pass_plan *plan, uint32_t draw) {
    uint32_t noted = atomic_load(&plan->misdeclared_draw);
    while ((noted == 0 || draw + 1 < noted) &&
           !atomic_compare_exchange_weak(&plan->misdeclared_draw, &noted, draw + 1)) {
    }
}

KT_INLINE void run_shader(tile *self, void (*entry)(kt_pixel_batch *), kt_pixel_batch *pixels) {
    entry(pixels);
    end_run(self->plan, self->queue.draw, &pixels->run);
    if (pixels->misdeclared) {
        note_misdeclared(self->plan, (uint32_t)(self->queue.draw - self->plan->draws));
    }
}

#endif
