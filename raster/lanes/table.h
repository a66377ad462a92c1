// Finds the varyings at the corners of the queue's triangles, and tabulates what interpolating them
// needs.
#ifndef KT_LANES_TABLE_H
#define KT_LANES_TABLE_H

#include "planes.h"
#include "tile.h"
#include "vertices.h"

// A vector of the queue's triangles.
typedef struct corners {
    kt_int x[3], y[3];
    kt_lane_records triangles, vertices[3];
    kt_mask is_piece;
    kt_float w[3], s[3], t[3]; // of pieces
} corners;

KT_INLINE kt_mask flagged(const kt_lane_records *records, uint32_t flag) {
    return (kt_load_fields(records, offsetof(kt_triangle, z_high)).words[1] & flag) != 0;
}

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

KT_INLINE void read_corners(const queue *q, vertex_array vertices, uint32_t first, corners *c) {
    const kt_draw_plan *draw = q->draw;
    const kt_lane_records records = triangle_lanes(&q->triangles[first], q->triangle_count - first);
    c->triangles = records;
    // Lines and points repeat their first vertex.
    const uint32_t second = draw->corner_count > 1, third = draw->corner_count > 2 ? 2 : 0;
    uint32_t pieces = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const kt_triangle *triangle = (const kt_triangle *)records.at[lane];
        const uint32_t *indices = indices_of(draw, triangle);
        const bool swapped = triangle->flags & KT_TRIANGLE_SWAPPED;
        c->vertices[0].at[lane] = vertex_record(vertices, indices[0]);
        c->vertices[1].at[lane] = vertex_record(vertices, indices[second + swapped]);
        c->vertices[2].at[lane] = vertex_record(vertices, indices[third - swapped]);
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
        c->is_piece = flagged(&records, KT_TRIANGLE_PIECE);
        read_pieces(&records, c);
    }
}

KT_INLINE weight_slopes fill_weight_rows(const corners *c, uint32_t lanes, const kt_float q[3],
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
    return weights;
}

// A bit for each varying that is, on any triangle, other than zero or other than constant.
typedef struct variety {
    uint64_t nonzero, sloped;
} variety;

// What the shader makes of the vertices of a vector of primitives.
typedef struct corner_values {
    kt_float w[3], varyings[3][KT_MAX_VARYINGS];
} corner_values;

KT_INLINE void read_shaded(const kt_lane_records *records, uint32_t count, kt_float *varyings) {
    for (uint32_t first = 0; first < count; first += 4) {
        const kt_four_words read =
            kt_load_fields(records, (KT_SHADED_VARYINGS + first) * sizeof(float));
        memcpy(&varyings[first], read.words, sizeof read.words);
    }
}

// Fills a varying's three rows. The corners of pieces lie at `s` and `t` in their primitives.
KT_INLINE void fill_varying(const corners *c, bool has_pieces, const kt_float s[3],
                            const kt_float t[3], const corner_values *values, uint64_t varying,
                            kt_float *own) {
    kt_float at[3] = {values->varyings[0][varying], values->varyings[1][varying],
                      values->varyings[2][varying]};
    if (has_pieces) {
        const kt_float base = at[0], along_s = at[1] - base, along_t = at[2] - base;
        for (int corner = 0; corner < 3; corner++) {
            at[corner] = kt_select(c->is_piece, base + (s[corner] * along_s + t[corner] * along_t),
                                   at[corner]);
        }
    }
    own[0] = at[0];
    own[1] = at[1] - at[0];
    own[2] = at[2] - at[0];
}

KT_INLINE void fill_extra_rows(const kt_draw_plan *draw, const corners *c,
                               const corner_values *values, uint64_t extra, kt_float *rows) {
    const kt_shader *shader = draw->draw->shader;
    // A line's last vertex is at corner 1, as is that of a triangle whose corners were swapped.
    const kt_mask ends_early =
        flagged(&c->triangles, KT_TRIANGLE_SWAPPED) | -(draw->corner_count < 3);
    for (EACH_BIT_64(varying, extra & shader->flat)) {
        rows[ROW_VARYINGS + 3 * varying] =
            draw->extras->first_provokes
                ? values->varyings[0][varying]
                : (kt_float)kt_select_int(ends_early, (kt_int)values->varyings[1][varying],
                                          (kt_int)values->varyings[2][varying]);
    }
    const bool has_pieces = kt_any(c->is_piece);
    kt_float s[3] = {0}, t[3] = {0};
    for (int corner = 0; has_pieces && corner < 3; corner++) {
        s[corner] = c->s[corner] * values->w[1] / c->w[corner];
        t[corner] = c->t[corner] * values->w[2] / c->w[corner];
    }
    for (EACH_BIT_64(varying, extra & shader->noperspective & ~shader->flat)) {
        fill_varying(c, has_pieces, s, t, values, varying, &rows[ROW_VARYINGS + 3 * varying]);
    }
}

// Fills the table's rows for a vector of triangles. `plain` is a constant: the draw has neither a
// vertex stage nor extras.
KT_INLINE void fill_rows(tile *self, bool plain, varying_layout layout, uint32_t first,
                         variety *found) {
    const kt_draw_plan *draw = self->queue.draw;
    const uint32_t lanes = first_lanes(self->queue.triangle_count - first);
    kt_float *rows = &self->table[first / KT_LANES * layout.table_rows];
    corners c;
    read_corners(&self->queue, plain ? mesh_vertices(draw->draw->mesh) : drawn_vertices(draw),
                 first, &c);
    const bool has_pieces = kt_any(c.is_piece);

    corner_values values;
    kt_float q[3];
    for (int corner = 0; corner < 3; corner++) {
        if (!plain && draw->shaded) {
            values.w[corner] = (kt_float)kt_load_fields(&c.vertices[corner], 0).words[3];
            read_shaded(&c.vertices[corner], layout.varying_count, values.varyings[corner]);
        } else {
            fetch_vertices(&self->vertex, self->vertex.attribute_bits, &c.vertices[corner]);
            values.w[corner] = vertex_position(draw, &self->vertex).w;
            draw->code->vertex(&self->vertex, values.varyings[corner]);
        }
        const kt_float w = values.w[corner];
        q[corner] = 1.0f / (has_pieces ? kt_select(c.is_piece, c.w[corner], w) : w);
        if (kt_is_skewed(draw->draw) && draw->draw->skew->affine) {
            q[corner] = kt_splat(1.0f);
        }
    }
    const weight_slopes weights = fill_weight_rows(&c, lanes, q, rows);

    for (uint32_t varying = 0; varying < layout.varying_count; varying++) {
        kt_float *own = &rows[ROW_VARYINGS + 3 * varying];
        fill_varying(&c, has_pieces, c.s, c.t, &values, varying, own);
        // A constant -0 counts as sloped, because adding zeros to it may give either zero.
        const kt_int slopes = (kt_int)own[1] | (kt_int)own[2] | ((kt_int)own[0] == INT32_MIN);
        found->sloped |= (uint64_t)(kt_equal_bits(slopes, 0) != KT_ALL_LANES) << varying;
        found->nonzero |= (uint64_t)(kt_equal_bits((kt_int)own[0], 0) != KT_ALL_LANES) << varying;
    }
    if (!plain && layout.extra) {
        fill_extra_rows(draw, &c, &values, layout.extra, rows);
        memcpy(&rows[layout.screen_row], &weights, sizeof weights);
    }
}

KT_OUT_OF_LINE void fill_any_rows(tile *self, varying_layout layout, uint32_t first,
                                  variety *found) {
    fill_rows(self, false, layout, first, found);
}

// Asking for all the vertices at once hides most of the wait for memory.
KT_INLINE void prefetch_vertices(const queue *q, vertex_array vertices) {
    const kt_draw_plan *draw = q->draw;
    for (uint32_t slot = KT_LANES; slot < q->triangle_count && draw->corner_count == 3; slot++) {
        const uint32_t *indices = indices_of(draw, q->triangles[slot]);
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            __builtin_prefetch(vertex_record(vertices, indices[corner]));
        }
    }
}

KT_INLINE uint64_t first_varyings(uint32_t count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

KT_INLINE varying_layout fill_table(tile *self) {
    const kt_draw_plan *draw = self->queue.draw;
    const kt_shader_code *code = draw->code;
    if (draw->shaded) {
        prefetch_vertices(&self->queue, drawn_vertices(draw));
    } else {
        prefetch_vertices(&self->queue, mesh_vertices(draw->draw->mesh));
    }
    if (self->vertex_draw != draw && !draw->shaded) {
        begin_vertices(&self->vertex, draw,
                       self->vertex_draw ? self->vertex.attribute_bits : ALL_ATTRIBUTES);
        self->vertex_draw = draw;
    }
    varying_layout layout = {.input_count = kt_input_count(code->varying_count, code->derives),
                             .varying_count = code->varying_count};
    layout.table_rows = layout.screen_row = ROW_VARYINGS + 3 * code->varying_count;
    if (draw->has_extras) {
        const kt_shader *shader = draw->draw->shader;
        const uint64_t centroid = self->samples > 1 ? shader->centroid : 0;
        layout.extra =
            (shader->flat | shader->noperspective | centroid) & first_varyings(code->varying_count);
        layout.table_rows += SCREEN_ROWS;
    }
    variety found = {0};
    for (uint32_t first = 0; first < self->queue.triangle_count; first += KT_LANES) {
        if (KT_IS_SMALL || draw->shaded || layout.extra) {
            fill_any_rows(self, layout, first, &found);
        } else {
            fill_rows(self, true, layout, first, &found);
        }
    }
    const uint64_t sloped = found.sloped & ~layout.extra, nonzero = found.nonzero & ~layout.extra;
    const uint64_t derived = first_varyings((uint32_t)positive_part(code->derives));
    layout.sloped = sloped;
    layout.plain = sloped & ~derived;
    layout.derived = (sloped | nonzero) & derived;
    layout.constant = nonzero & ~sloped & ~derived;
    return layout;
}

#endif
