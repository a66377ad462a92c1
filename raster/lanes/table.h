// Runs the vertex function on the queue's triangles, and tabulates what interpolating them needs.
#ifndef KT_LANES_TABLE_H
#define KT_LANES_TABLE_H

#include "planes.h"
#include "tile.h"
#include "vertices.h"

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
    rows[ROW_Q_PER_X] = q_slope.x;
    rows[ROW_Q_PER_Y] = q_slope.y;
    rows[ROW_FIRST_PER_X] = weights.first.x * q[1];
    rows[ROW_FIRST_PER_Y] = weights.first.y * q[1];
    rows[ROW_SECOND_PER_X] = weights.second.x * q[2];
    rows[ROW_SECOND_PER_Y] = weights.second.y * q[2];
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
        // A constant -0 counts as sloped, because adding zeros to it may give either zero.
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

KT_INLINE uint32_t first_varyings(uint32_t count) {
    return (uint32_t)(((uint64_t)1 << count) - 1);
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
    const uint32_t derived = first_varyings((uint32_t)positive_part(code->derives));
    return (varying_layout){.table_rows = table_rows,
                            .input_count = kt_input_count(code->varying_count, code->derives),
                            .varying_count = code->varying_count,
                            .plain = found.sloped & ~derived,
                            .derived = (found.sloped | found.nonzero) & derived,
                            .constant = found.nonzero & ~found.sloped & ~derived};
}

#endif
