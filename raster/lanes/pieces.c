// Clipped triangles, lines and points all become a fan of triangles around a polygon.
#include "../clip.h"
#include "phases.h"
#include "setup.h"

#include <stdlib.h>

// The fan's vertex at a corner of its triangle `index`.
KT_INLINE uint32_t fan_vertex(uint32_t index, uint32_t corner) {
    return corner ? index + corner : 0;
}

// From a line's end to a corner of its rectangle. The line has a length.
KT_OUT_OF_LINE kt_offset at_right_angles(int32_t dx, int32_t dy, int32_t across) {
    const kt_float x = kt_splat((float)dx), y = kt_splat((float)dy);
    const kt_float scale = (float)across / kt_sqrt(x * x + y * y);
    return (kt_offset){kt_round_in_range(-y * scale)[0], kt_round_in_range(x * scale)[0]};
}

static kt_float size_of(const kt_draw_plan *draw, size_t corner) {
    if (draw->shaded && draw->code && draw->code->sizes_points && draw->corner_count == 1 &&
        !draw->extras->fixed_point_size) {
        const float *vertex =
            (const float *)vertex_record(drawn_vertices(draw), draw->indices[corner]);
        return kt_clamp(vertex[kt_point_size_place(draw->code)], 1.0f, (float)KT_MAX_POINT_SIZE);
    }
    return kt_splat(draw->draw->size != 0 ? draw->draw->size : 1.0f);
}

// Pushes the corners of a point's square, or of a line's parallelogram, out from their ends.
static void widen(const kt_draw_plan *draw, kt_float size, triangles *t) {
    const int32_t r = kt_round_in_range(size * 128.0f)[0];
    kt_offset offsets[4] = {{-r, -r}, {r, -r}, {r, r}, {-r, r}};
    if (draw->corner_count == 2) {
        const int32_t dx = t->x[1][0] - t->x[0][0], dy = t->y[1][0] - t->y[0][0];
        const bool rectangle =
            (dx || dy) && (draw->extras->line_rectangles ||
                           (kt_is_skewed(draw->draw) && draw->draw->skew->line_rectangles));
        for (int vertex = 0; vertex < 4; vertex++) {
            const int32_t across = offsets[vertex].y;
            offsets[vertex] = rectangle           ? at_right_angles(dx, dy, across)
                              : abs(dx) < abs(dy) ? (kt_offset){across, 0}
                                                  : (kt_offset){0, across};
        }
    }
    for (uint32_t lane = 0; lane < 2; lane++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            t->x[corner][lane] += offsets[fan_vertex(lane, corner)].x;
            t->y[corner][lane] += offsets[fan_vertex(lane, corner)].y;
        }
    }
}

KT_OUT_OF_LINE void shift_clipped(const kt_skew *skew, triangles *t) {
    const float gain = skew->clipped_gain * KT_SUBPIXELS;
    for (int corner = 0; corner < 3; corner++) {
        const kt_float2 error = vertex_error(skew, t->x[corner], t->y[corner]);
        t->x[corner] += kt_round_in_range(kt_clamp(error.x * gain, -256.0f, 256.0f));
        t->y[corner] += kt_round_in_range(kt_clamp(error.y * gain, -256.0f, 256.0f));
    }
}

static void store_piece(const binner *out, const triangle_records *records, uint32_t lane,
                        const kt_clipped_vertex *polygon, uint32_t index) {
    kt_piece *piece = binner_take(out, sizeof *piece);
    if (!piece) {
        return;
    }
    store_triangle(records, lane, &piece->triangle);
    const bool swapped = piece->triangle.flags & KT_TRIANGLE_SWAPPED;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const kt_clipped_vertex *vertex =
            &polygon[fan_vertex(index, swapped && corner ? 3 - corner : corner)];
        piece->w[corner] = vertex->position.w;
        piece->s[corner] = vertex->s;
        piece->t[corner] = vertex->t;
    }
    piece->triangle.flags =
        (piece->triangle.flags & ~(uint32_t)KT_TRIANGLE_SWAPPED) | KT_TRIANGLE_PIECE;
    bin_triangle(out, &piece->triangle);
}

// A primitive, or an edge or a corner of one.
typedef struct part {
    const kt_draw_plan *draw; // with the part's own `corner_count`
    kt_cursor source;
    size_t corner; // that sizes a point, among the draw's indices
    int32_t flags;
} part;

// Of a vector's worth of the fan's triangles, from `first` on.
static triangles project_fan(const binner *out, const kt_draw_plan *draw,
                             const kt_clipped_vertex *polygon, uint32_t first, uint32_t lanes) {
    triangles t = {0};
    for (uint32_t corner = 0; corner < 3; corner++) {
        kt_float4 p = kt_splat4(polygon[0].position);
        for (EACH_BIT(lane, lanes)) {
            const kt_vec4 position = polygon[fan_vertex(first + lane, corner)].position;
            p.x[lane] = position.x;
            p.y[lane] = position.y;
            p.z[lane] = position.z;
            p.w[lane] = position.w;
        }
        project(draw, out->plan->pass->convention, p, &t, (int)corner);
    }
    return t;
}

static void bin_fan(const binner *out, const part *own, const kt_clipped_vertex *polygon,
                    uint32_t first, uint32_t lanes) {
    const kt_draw_plan *draw = own->draw;
    triangles t = project_fan(out, draw, polygon, first, lanes);
    if (draw->corner_count < 3) {
        widen(draw, size_of(draw, own->corner), &t);
    } else if (kt_is_skewed(draw->draw)) {
        shift_clipped(draw->draw->skew, &t);
    }
    const uint32_t drawn = set_up(out->plan, draw, lanes, &t);
    t.flags |= own->flags;
    const triangle_records records =
        records_of(&t, own->source.draw, kt_splat_int((int32_t)own->source.primitive));
    for (EACH_BIT(lane, drawn)) {
        store_piece(out, &records, lane, polygon, first + lane);
    }
}

static void bin_polygon(const binner *out, const part *own, const kt_clipped_vertex *polygon,
                        uint32_t count) {
    for (uint32_t first = 0; first + 2 < count; first += KT_LANES) {
        bin_fan(out, own, polygon, first, first_lanes(count - 2 - first));
    }
}

// A point has one end twice.
static void bin_ends(const binner *out, const part *own, kt_clipped_vertex start,
                     kt_clipped_vertex end) {
    bin_polygon(out, own, (kt_clipped_vertex[]){start, end, end, start}, 4);
}

static bool shows_back(const binner *out, const kt_draw_plan *draw,
                       const kt_clipped_vertex *polygon, uint32_t count) {
    int64_t area = 0;
    for (uint32_t index = 0; index + 2 < count; index++) {
        const triangles t = project_fan(out, draw, polygon, index, 1);
        area += exact_area(sides_of(t.x, t.y), 0);
    }
    return (area < 0) == ((out->plan->pass->convention == KT_OPENGL) != draw->draw->clockwise);
}

KT_OUT_OF_LINE void bin_outline(const binner *out, part own, const kt_clipped_vertex *polygon,
                                uint32_t count) {
    kt_draw_plan draw = *own.draw;
    const bool is_back = shows_back(out, &draw, polygon, count);
    const kt_fill fill = is_back ? draw.extras->back_fill : draw.extras->front_fill;
    if (draw.draw->cull == (is_back ? KT_CULL_BACK : KT_CULL_FRONT)) {
        return;
    }
    if (fill == KT_FILL_SOLID) {
        bin_polygon(out, &own, polygon, count);
        return;
    }
    draw.corner_count = fill == KT_FILL_EDGES ? 2 : 1;
    for (uint32_t index = 0; index < count; index++) {
        const kt_clipped_vertex at = polygon[index];
        const size_t corner = own.corner + (at.s == 1 ? 1 : at.t == 1 ? 2 : 0);
        bin_ends(out, &(part){&draw, own.source, corner, is_back ? KT_TRIANGLE_BACK : 0}, at,
                 fill == KT_FILL_EDGES ? polygon[(index + 1) % count] : at);
    }
}

void kt_bin_pieces(const binner *out, kt_cursor source, const kt_vec4 corners[3]) {
    const kt_draw_plan *draw = &out->plan->draws[source.draw];
    const uint32_t corner_count = draw->corner_count;
    const part own = {draw, source, (size_t)source.primitive * corner_count, 0};
    kt_clipped_vertex polygon[KT_MAX_CLIPPED];
    const uint32_t count =
        kt_clip(draw, out->plan->pass->convention, corners, corner_count, polygon);
    if (kt_is_skewed(draw->draw)) {
        kt_skew_clipped(draw, corners, polygon, count);
    }
    if (draw->is_solid) {
        bin_polygon(out, &own, polygon, count);
    } else if (corner_count == 3) {
        bin_outline(out, own, polygon, count);
    } else if (count > 0) {
        bin_ends(out, &own, polygon[0], polygon[count - 1]);
    }
}
