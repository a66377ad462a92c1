// Varyings: the vertex shader runs on the queue's triangles, and each fragment interpolates them.
#ifndef KT_LANES_INTERPOLATE_H
#define KT_LANES_INTERPOLATE_H

#include "planes.h"
#include "tile.h"

// A vector of the queue's triangles.
typedef struct corners {
    kt_int x[3], y[3];
    kt_lane_records vertices[3];
    kt_mask is_piece;
    kt_float w[3], s[3], t[3]; // of pieces
} corners;

KT_INLINE void read_pieces(const kt_lane_records *records, corners *c) {
    for (int corner = 0; corner < 3; corner++) {
        c->w[corner] = c->s[corner] = c->t[corner] = (kt_float){0};
        for (EACH_BIT(lane, kt_mask_bits(c->is_piece))) {
            const kt_piece *piece = (const kt_piece *)records->at[lane];
            c->w[corner][lane] = piece->w[corner];
            c->s[corner][lane] = piece->s[corner];
            c->t[corner][lane] = piece->t[corner];
        }
    }
}

KT_INLINE void read_corners(const queue *q, uint32_t first, corners *c) {
    const kt_mesh *mesh = q->draw->draw->mesh;
    const kt_lane_records records = triangle_lanes(&q->triangles[first], q->triangle_count - first);
    // Lines and points repeat their first vertex.
    const uint32_t second = mesh->corner_count > 1, third = mesh->corner_count > 2 ? 2 : 0;
    uint32_t pieces = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const kt_triangle *triangle = (const kt_triangle *)records.at[lane];
        const uint32_t *indices = indices_of(mesh, triangle);
        const bool swapped = triangle->flags & KT_TRIANGLE_SWAPPED;
        c->vertices[0].at[lane] = vertex_record(mesh, indices[0]);
        c->vertices[1].at[lane] = vertex_record(mesh, indices[second + swapped]);
        c->vertices[2].at[lane] = vertex_record(mesh, indices[third - swapped]);
        pieces |= triangle->flags & KT_TRIANGLE_PIECE;
    }
    const kt_four_words x = kt_load_fields(&records, offsetof(kt_triangle, x));
    const kt_four_words y = kt_load_fields(&records, offsetof(kt_triangle, y));
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        c->x[corner] = (kt_int)x.words[corner];
        c->y[corner] = (kt_int)y.words[corner];
    }
    c->is_piece = (kt_mask){0};
    if (pieces) {
        const kt_uint flags = kt_load_fields(&records, offsetof(kt_triangle, z_high)).words[1];
        c->is_piece = (flags & KT_TRIANGLE_PIECE) != 0;
        read_pieces(&records, c);
    }
}

KT_INLINE void fill_weight_rows(const corners *c, uint32_t lanes, const kt_float q[3],
                                kt_float *rows) {
    const sides s = sides_of(c->x, c->y);
    const weight_slopes weights = weight_slopes_of(s, signed_area(s, lanes));
    const kt_float2 q_slope = slope_of(weights, q);
    rows[ROW_X] = kt_to_float(c->x[0]);
    rows[ROW_Y] = kt_to_float(c->y[0]);
    rows[ROW_Q] = q[0];
    rows[ROW_Q_SLOPE] = q_slope.x;
    rows[ROW_Q_SLOPE + 1] = q_slope.y;
    rows[ROW_FIRST] = weights.first.x * q[1];
    rows[ROW_FIRST + 1] = weights.first.y * q[1];
    rows[ROW_SECOND] = weights.second.x * q[2];
    rows[ROW_SECOND + 1] = weights.second.y * q[2];
}

// A bit for each varying that is, on any triangle, other than zero or other than constant.
typedef struct variety {
    uint32_t nonzero, sloped;
} variety;

// Fills the table's rows for a vector of triangles.
KT_INLINE void fill_rows(tile *self, uint32_t first, kt_float *rows, variety *found) {
    const kt_draw_plan *draw = self->queue.draw;
    const uint32_t lanes = first_lanes(self->queue.triangle_count - first);
    corners c;
    read_corners(&self->queue, first, &c);
    const kt_mask is_piece = c.is_piece;
    const bool has_pieces = kt_any(is_piece);

    kt_float q[3], varyings[3][KT_MAX_VARYINGS];
    for (int corner = 0; corner < 3; corner++) {
        fetch_vertices(&self->vertex, self->vertex.attribute_bits, &c.vertices[corner]);
        const kt_float w = vertex_position(draw, &self->vertex).w;
        q[corner] = 1.0f / (has_pieces ? kt_select(is_piece, c.w[corner], w) : w);
        if (kt_is_skewed(draw->draw) && draw->draw->skew->affine) {
            q[corner] = kt_splat(1.0f);
        }
        draw->code->vertex(&self->vertex, varyings[corner]);
    }
    fill_weight_rows(&c, lanes, q, rows);

    for (uint32_t varying = 0; varying < draw->code->varying_count; varying++) {
        kt_float at[3] = {varyings[0][varying], varyings[1][varying], varyings[2][varying]};
        if (has_pieces) {
            const kt_float base = at[0], along_s = at[1] - base, along_t = at[2] - base;
            for (int corner = 0; corner < 3; corner++) {
                at[corner] = kt_select(
                    is_piece, base + (c.s[corner] * along_s + c.t[corner] * along_t), at[corner]);
            }
        }
        kt_float *own = &rows[ROW_VARYINGS + 3 * varying];
        own[0] = at[0];
        own[1] = at[1] - at[0];
        own[2] = at[2] - at[0];
        // Adding zeros to -0 may give either zero.
        const kt_int slopes = (kt_int)own[1] | (kt_int)own[2] | ((kt_int)own[0] == INT32_MIN);
        found->sloped |= (uint32_t)(kt_equal_bits(slopes, 0) != KT_ALL_LANES) << varying;
        found->nonzero |= (uint32_t)(kt_equal_bits((kt_int)own[0], 0) != KT_ALL_LANES) << varying;
    }
}

// Asking for all the vertices at once hides most of the wait for memory.
KT_INLINE void prefetch_vertices(const queue *q) {
    const kt_mesh *mesh = q->draw->draw->mesh;
    const float *vertices = mesh->desc.attributes[KT_POSITION].data;
    for (uint32_t slot = KT_LANES; slot < q->triangle_count && mesh->corner_count == 3; slot++) {
        const uint32_t *indices = indices_of(mesh, q->triangles[slot]);
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            __builtin_prefetch(&vertices[(size_t)indices[corner] * mesh->vertex_floats]);
        }
    }
}

KT_INLINE varying_layout fill_table(tile *self) {
    prefetch_vertices(&self->queue);
    const kt_draw_plan *draw = self->queue.draw;
    const kt_shader_code *code = draw->code;
    if (self->vertex_draw != draw) {
        self->vertex_draw = draw;
        begin_vertices(&self->vertex, draw);
    }
    const uint32_t table_rows = ROW_VARYINGS + 3 * code->varying_count;
    variety found = {0};
    for (uint32_t first = 0; first < self->queue.triangle_count; first += KT_LANES) {
        fill_rows(self, first, &self->table[first / KT_LANES * table_rows], &found);
    }
    const uint32_t derived = code->derives > 0 ? (uint32_t)(((uint64_t)1 << code->derives) - 1) : 0;
    return (varying_layout){table_rows,
                            kt_input_count(code->varying_count, code->derives),
                            code->varying_count,
                            found.sloped & ~derived,
                            (found.sloped | found.nonzero) & derived,
                            found.nonzero & ~found.sloped & ~derived};
}

// Zeroes the inputs that interpolate() leaves alone.
KT_INLINE void clear_idle_inputs(tile *self, varying_layout layout) {
    if (memcmp(&layout, &self->cleared, sizeof layout) == 0) {
        return;
    }
    self->cleared = layout;
    const uint32_t all = (uint32_t)(((uint64_t)1 << layout.varying_count) - 1);
    for (EACH_BIT(varying, all & ~(layout.plain | layout.derived | layout.level))) {
        const uint32_t gradient = layout.varying_count + 2 * varying;
        for (uint32_t block = 0; block < KT_BATCH_BLOCKS; block++) {
            kt_float *inputs = &self->inputs[block * layout.input_count];
            inputs[varying] = (kt_float){0};
            if (gradient < layout.input_count) {
                inputs[gradient] = inputs[gradient + 1] = (kt_float){0};
            }
        }
    }
}

// A triangle's column of the table.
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

KT_INLINE const float *column_of(const tile *self, varying_layout layout, member own) {
    const size_t slot = own.slot;
    return (const float *)self->table + slot / KT_LANES * KT_LANES * (layout.table_rows - 1) + slot;
}

KT_INLINE kt_float2 weights_at(const float *column, const kt_block *block) {
    const kt_float2 centres = pixel_centres((kt_offset){block->x, block->y});
    const kt_float dx = centres.x - cell(column, ROW_X), dy = centres.y - cell(column, ROW_Y);
    const kt_float w = 1.0f / (cell(column, ROW_Q) + cell(column, ROW_Q_SLOPE + 1) * dy +
                               cell(column, ROW_Q_SLOPE) * dx);
    const kt_float first = (cell(column, ROW_FIRST + 1) * dy + cell(column, ROW_FIRST) * dx) * w;
    const kt_float second = (cell(column, ROW_SECOND + 1) * dy + cell(column, ROW_SECOND) * dx) * w;
    return (kt_float2){kt_clamp(first, -0x1p24f, 0x1p24f), kt_clamp(second, -0x1p24f, 0x1p24f)};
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
        self->weights[index] = weights_at(column_of(self, layout, own), &blocks[own.group]);
    }
    for (uint32_t index = 0; (sloped || layout.level) && index < count; index++) {
        const member own = members[index];
        const float *column = column_of(self, layout, own);
        const kt_float2 weights = self->weights[index];
        kt_float *inputs = &self->inputs[own.group * layout.input_count];
        for (EACH_BIT(varying, layout.derived)) {
            const kt_float value = varying_at(column, varying, weights);
            kt_float *gradient = &inputs[layout.varying_count + (size_t)2 * varying];
            put(&inputs[varying], own.filled, value);
            put(&gradient[0], own.filled, kt_quad_ddx(value));
            put(&gradient[1], own.filled, kt_quad_ddy(value));
        }
        for (EACH_BIT(varying, layout.plain)) {
            put(&inputs[varying], own.filled, varying_at(column, varying, weights));
        }
        for (EACH_BIT(varying, layout.level)) {
            put(&inputs[varying], own.filled, kt_splat(cell(rows_of(column, varying), 0)));
        }
    }
}

#endif
