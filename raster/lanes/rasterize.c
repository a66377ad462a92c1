// Finds the samples that triangles cover in a tile, tests them, and lists what must be shaded.
// The stamps of a vector of triangles go through one loop, so their sizes cost no branch.
#include "tests.h"
#include "walk.h"

// What happens to a covered sample. The fast cases are constants of their own copy of the loop.
typedef struct treatment {
    uint32_t samples;
    // A stamp's side, in blocks. Four blocks share their set-up, and give the CPU four chains of
    // steps to overlap. Several samples do the same, so one block is enough for them.
    int32_t span;
    kt_tests tests;
    bool tests_now;   // otherwise the shader must first run
    bool rejects_now; // even so, a sample that fails the depth test now cannot pass it later
    bool waits, owns; // for the shader, within this draw; for deferred shading
    bool crops;       // the draw's extent ends within the tile
    int32_t first_place, last_place; // of that extent
    uint32_t masked_samples;
    bool counts;        // the samples that pass
    bool is_plain;      // it has no stencil, and neither crops, masks nor counts
    bool is_inner;      // the stamp lies within the triangle
    bool ignores_depth; // and the draw neither tests nor writes it
} treatment;

// One triangle at one block.
typedef struct visit {
    const walks *walks;
    size_t lane;
    const kt_triangle *triangle;
    // Copies that no store to the tile can change, so they stay in registers.
    depth_plane depth;
    kt_float2 to_sample;
    int32_t owner_id;
    kt_int places, edges[3];
    kt_float2 from_corner;
} visit;

// Returns the lanes that are left.
KT_INLINE uint32_t draw_sample(tile *self, treatment how, const visit *at, size_t block,
                               uint32_t sample) {
    if (how.masked_samples >> sample & 1) {
        return 0;
    }
    kt_int negative = {0};
    kt_float2 to_sample = at->from_corner;
    if (how.crops) {
        negative = negative_half((at->places - how.first_place) | (how.last_place - at->places));
    }
#pragma GCC unroll 3
    for (int side = 0; side < 3; side++) {
        const kt_int *shift = &at->walks->edges[side].sample_shifts[sample];
        if (!how.is_inner) {
            negative |= sample ? at->edges[side] + spread(shift, at->lane) : at->edges[side];
        }
    }
    if (sample > 0) {
        to_sample.x += self->plan->sample_steps[sample].x;
        to_sample.y += self->plan->sample_steps[sample].y;
    }
    kt_lane_set alive = how.is_inner && !how.crops ? EVERY_LANE : kt_set_without_sign(negative);
    const kt_float z = depth_at(at->depth, to_sample);
    const size_t index = block * how.samples + sample;
    if (how.ignores_depth) {
        if (how.owns) {
            self->owners[index] = kt_splat_int(at->owner_id);
        }
        return KT_ALL_LANES;
    }
    if (how.tests_now) {
        const uint32_t passed =
            test_and_write(self, how.tests, at->triangle, index, z, alive, how.owns, at->owner_id);
        if (how.counts) {
            count_passed(self, self->draw, passed);
        }
        return passed;
    }
    if (how.rejects_now) {
        alive = passing(alive, how.tests.depth_window, (kt_int)z, (kt_int)self->depth[index]);
    }
    return kt_set_bits(alive);
}

// Where the next listed fragment goes.
typedef struct listing {
    fragment *fragments;
    uint32_t *lanes;
    coverage *covered;
    size_t count;
} listing;

KT_INLINE void draw_block(tile *self, treatment how, const visit *at, size_t block, fragment own,
                          listing *out) {
    coverage survivors = {{0, 0}};
    enum { UNROLLED = KT_FULL_OR_SMALL(KT_MAX_SAMPLES, 1) };
#pragma GCC unroll UNROLLED
    for (uint32_t sample = 0; sample < how.samples; sample++) {
        survivors = with_sample(survivors, sample, draw_sample(self, how, at, block, sample));
    }
    if (how.waits && how.samples == 1) {
        out->lanes[out->count] = (uint32_t)survivors.bits[0];
    } else if (how.waits) {
        out->covered[out->count] = survivors;
    }
    if (how.waits || how.owns) {
        out->fragments[out->count] = own;
        out->count += any_sample(survivors);
    }
}

// `index` is the triangle's in the list.
KT_INLINE void draw_stamp(tile *self, treatment how, visit at, uint32_t place, uint32_t index,
                          listing *out) {
    const size_t column = column_of_place(place) / KT_BLOCK_WIDTH;
    const size_t row = row_of_place(place) / KT_BLOCK_HEIGHT;
    const size_t first_block = row * TILE_COLUMNS + column;
    const fragment first_fragment = fragment_of(index, (uint32_t)first_block);
    const kt_int places = (int32_t)place + KT_LANE_VALUES(LANE_PLACE);
    kt_int edges[3], across[3], down[3];
#pragma GCC unroll 3
    for (int side = 0; side < 3; side++) {
        const edge_lanes *e = &at.walks->edges[side];
        edges[side] = spread(&e->first, at.lane) + edge_change(e, at.lane, places);
        across[side] = spread(&e->block_steps[0], at.lane);
        down[side] = spread(&e->block_steps[1], at.lane);
    }
    const kt_float *columns = &self->column_centres[column], *rows = &self->row_centres[row];
    const kt_float dx[2] = {at.to_sample.x + columns[0], at.to_sample.x + columns[how.span - 1]};
    const kt_float dy[2] = {at.to_sample.y + rows[0], at.to_sample.y + rows[how.span - 1]};
#pragma GCC unroll 4
    for (int32_t part = 0; part < how.span * how.span; part++) {
        const int32_t x = part % 2, y = part / 2;
        at.places = places + PLACE(x * KT_BLOCK_WIDTH, y * KT_BLOCK_HEIGHT);
        at.from_corner = (kt_float2){dx[x], dy[y]};
#pragma GCC unroll 3
        for (int side = 0; side < 3; side++) {
            at.edges[side] = edges[side] + down[side] * y + across[side] * x;
        }
        const uint32_t further = (uint32_t)(y * TILE_COLUMNS + x);
        draw_block(self, how, &at, first_block + further, first_fragment + further, out);
    }
}

KT_INLINE visit visit_of(const walks *w, const kt_lane_records *records, uint32_t lane,
                         uint32_t first_id) {
    const kt_triangle *triangle = (const kt_triangle *)records->at[lane];
    return (visit){w,
                   lane,
                   triangle,
                   depth_plane_of(triangle),
                   {spread_float(&w->to_sample.x, lane), spread_float(&w->to_sample.y, lane)},
                   .owner_id = (int32_t)(first_id + lane)};
}

// Draws the tile's inner stamps, up to `end`.
KT_INLINE void draw_inner_stamps(tile *self, treatment how, visit at, const stamp *end,
                                 uint32_t index, listing *out) {
    how.is_inner = true;
    if (how.is_plain && how.span > 1 && how.tests_now && !how.tests.writes_depth &&
        self->draw->depth_test == KT_ALWAYS) {
        how.ignores_depth = true;
        for (const stamp *next = self->inner_stamps; next < end; next++) {
            draw_stamp(self, how, at, place_of_stamp(*next), index, out);
        }
        return;
    }
    for (const stamp *next = self->inner_stamps; next < end; next++) {
        draw_stamp(self, how, at, place_of_stamp(*next), index, out);
    }
}

KT_INLINE void draw_lanes(tile *self, treatment how, const kt_triangle *const *triangles,
                          uint32_t count) {
    const kt_lane_records records = triangle_lanes(triangles, count);
    walks w;
    begin_walks(self, how.samples, how.span, &records, &w);
    fragment_list *list = &self->list;
    const uint32_t first_index = list->triangle_count, first_id = list->first_owner + first_index;
    listing out = {&list->fragments[list->count], &list->lanes[list->count],
                   &list->covered[list->count - list->first_waiting], 0};
    // Each turn takes the triangles up to the next large one, or to the end.
    uint32_t stops = (larger_than(&w, patches_of(how.span)) & first_lanes(count)) | 1U << count;
    for (uint32_t first = 0, last; first < count; first = last + 1, stops &= stops - 1) {
        last = (uint32_t)__builtin_ctz(stops);
        stamp *end = add_small(&w, first, last, how.span, self->stamps);
        stamp *inner_end = self->inner_stamps;
        if (last < count) {
            end = add_large(&w, last, how.span, end, &inner_end);
        }
        const ptrdiff_t stamp_count = (end - self->stamps) + (inner_end - self->inner_stamps);
        self->occlusion.blocks_drawn += (uint32_t)(stamp_count * how.span * how.span);
        for (const stamp *next = self->stamps; next < end; next++) {
            const uint32_t lane = lane_of_stamp(*next);
            draw_stamp(self, how, visit_of(&w, &records, lane, first_id), place_of_stamp(*next),
                       first_index + lane, &out);
        }
        if (inner_end > self->inner_stamps) {
            draw_inner_stamps(self, how, visit_of(&w, &records, last, first_id), inner_end,
                              first_index + last, &out);
        }
    }
    if (out.count) {
        memcpy(&list->triangles[first_index], &records, sizeof records);
        list->triangle_count += count;
        list->count += (uint32_t)out.count;
        list->first_waiting = how.waits ? list->first_waiting : list->count;
    }
}

KT_INLINE void draw_triangles(tile *self, treatment how, triangle_run run) {
    for (uint32_t first = 0; first < run.count; first += KT_LANES) {
        kt_make_room(self);
        const uint32_t rest = run.count - first;
        draw_lanes(self, how, &run.triangles[first], rest < KT_LANES ? rest : KT_LANES);
    }
}

// A copy of the loop, with these fields constant, for draws that need none of the others. With a
// `test` other than KT_ALWAYS, they have that one and write depth.
#define PLAIN_LOOP(name, test, ...)                                                  \
    KT_OUT_OF_LINE void name(tile *self, triangle_run run) {                         \
        const kt_tests *tests = &self->draw->tests;                                  \
        const treatment how = {.tests = {tests->depth_window,                        \
                                         (test) != KT_ALWAYS || tests->writes_depth, \
                                         .known = (test)},                           \
                               .is_plain = true,                                     \
                               __VA_ARGS__};                                         \
        draw_triangles(self, how, run);                                              \
    }

PLAIN_LOOP(draw_depth, KT_ALWAYS, .samples = 1, .span = 2, .tests_now = true)
PLAIN_LOOP(draw_greater_depth, KT_GREATER, .samples = 1, .span = 2, .tests_now = true)
PLAIN_LOOP(draw_blended, KT_ALWAYS, .samples = 1, .span = 2, .tests_now = true, .waits = true)
PLAIN_LOOP(draw_cutout, KT_ALWAYS, .samples = 1, .span = 2, .rejects_now = true, .waits = true)
PLAIN_LOOP(draw_opaque, KT_ALWAYS, .samples = 1, .span = 2, .tests_now = true, .owns = true)
PLAIN_LOOP(draw_less, KT_LESS, .samples = 1, .span = 2, .tests_now = true, .owns = true)
#define OPAQUE_SAMPLES(count) .samples = (count), .span = 1, .tests_now = true, .owns = true
PLAIN_LOOP(draw_opaque_4x, KT_ALWAYS, OPAQUE_SAMPLES(4))
PLAIN_LOOP(draw_less_4x, KT_LESS, OPAQUE_SAMPLES(4))
PLAIN_LOOP(draw_less_8x, KT_LESS, OPAQUE_SAMPLES(8))
PLAIN_LOOP(draw_opaque_samples, KT_ALWAYS, OPAQUE_SAMPLES(self->samples))

KT_INLINE int32_t within_tile(int32_t offset) {
    return offset < KT_TILE_SIZE ? positive_part(offset) : KT_TILE_SIZE - 1;
}

// Whether BEYOND_TARGET keeps the draw's shader from the pixels there. Cropping would too, but the
// tiles at the target's edge would then lose the plain loops.
KT_INLINE bool stops_at_target(const kt_draw_plan *draw) {
    return draw->depth_order != KT_UNORDERED ||
           (!draw->tests_late && draw->depth_test != KT_NOT_EQUAL);
}

KT_INLINE bool crops(const tile *self, kt_extent extent) {
    const bool ends_across = extent.right < self->x + KT_TILE_SIZE - 1;
    const bool ends_down = extent.bottom < self->y + KT_TILE_SIZE - 1;
    return extent.left > self->x || extent.top > self->y ||
           (ends_across && extent.right < self->plan->width - 1) ||
           (ends_down && extent.bottom < self->plan->height - 1) ||
           ((ends_across || ends_down) && !stops_at_target(self->draw));
}

KT_INLINE bool waits(const kt_draw_plan *draw) {
    return draw->tests_late || draw->route == KT_ROUTE_FORWARD;
}

KT_INLINE treatment any_treatment(const tile *self, uint32_t samples, int32_t span) {
    const kt_draw_plan *draw = self->draw;
    const kt_extent extent = draw->extent;
    return (treatment){
        .samples = samples,
        .span = span,
        .tests = {draw->tests.depth_window, draw->tests.writes_depth, draw->tests.stencil,
                  KT_ALWAYS},
        .tests_now = !draw->tests_late,
        .rejects_now = draw->depth_order != KT_UNORDERED,
        .waits = waits(draw),
        .owns = draw->route == KT_ROUTE_DEFERRED,
        .crops = crops(self, extent),
        .first_place = PLACE(within_tile(extent.left - self->x), within_tile(extent.top - self->y)),
        .last_place =
            PLACE(within_tile(extent.right - self->x), within_tile(extent.bottom - self->y)),
    };
}

// Scissors and stencils, as interfaces have them.
KT_OUT_OF_LINE void draw_one_sample(tile *self, triangle_run run) {
    draw_triangles(self, any_treatment(self, 1, 2), run);
}

#ifdef KT_SMALL
__attribute__((cold)) // so that it is compiled for size
#endif
KT_OUT_OF_LINE void
draw_anyhow(tile *self, triangle_run run) {
    treatment how = any_treatment(self, self->samples, 1);
    how.masked_samples = self->draw->extras->masked_samples;
    how.counts = self->draw->extras->counts != NULL;
    draw_triangles(self, how, run);
}

void kt_rasterize(tile *self, triangle_run run) {
    const kt_draw_plan *draw = self->draw;
    const uint32_t samples = self->samples;
    const bool is_rare = draw->extras->masked_samples || draw->extras->counts;
    const bool plain = !is_rare && !draw->tests.stencil && !crops(self, draw->extent) &&
                       (!draw->tests_late || draw->depth_order != KT_UNORDERED);
    const bool opaque = plain && draw->route == KT_ROUTE_DEFERRED && !waits(draw);
    const kt_compare known =
        !KT_IS_SMALL && draw->tests.writes_depth ? draw->depth_test : KT_ALWAYS;
    if (opaque && samples == 1) {
        (known == KT_LESS ? draw_less : draw_opaque)(self, run);
    } else if (!KT_IS_SMALL && opaque && samples == 4) {
        (known == KT_LESS ? draw_less_4x : draw_opaque_4x)(self, run);
    } else if (!KT_IS_SMALL && opaque) {
        (known == KT_LESS && samples == 8 ? draw_less_8x : draw_opaque_samples)(self, run);
    } else if (!KT_IS_SMALL && plain && samples == 1) {
        (draw->tests_late      ? draw_cutout
         : waits(draw)         ? draw_blended
         : known == KT_GREATER ? draw_greater_depth
                               : draw_depth)(self, run);
    } else if (!KT_IS_SMALL && samples == 1 && !is_rare) {
        draw_one_sample(self, run);
    } else {
        draw_anyhow(self, run);
    }
}
