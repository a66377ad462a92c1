// Takes every fragment of a pass through a probe, a tile on each thread.
#include "probe.h"

#include <stdlib.h>

typedef struct survey {
    const kt_tracer *tracer;
    uint32_t pass;
    kt_pass_plan *plan;
    kt_fragment_visitor *visit;
    void *user;
    const bool *draws, *pixels; // the chosen
} survey;

typedef struct listed {
    const kt_triangle *triangle;
    size_t place; // keeps the pieces of a primitive in order
} listed;

static int by_submission(const void *left, const void *right) {
    const listed *a = left, *b = right;
    const kt_cursor p = a->triangle->source, q = b->triangle->source;
    if (p.draw != q.draw || p.primitive != q.primitive) {
        return (p.draw != q.draw ? p.draw < q.draw : p.primitive < q.primitive) ? -1 : 1;
    }
    return (a->place > b->place) - (a->place < b->place);
}

// Counts the tile's triangles, and lists them unless `list` is NULL.
static size_t list_triangles(const kt_pass_plan *plan, uint32_t tile_index, listed *list) {
    size_t count = 0;
    for (uint32_t thread = 0; thread < plan->context->thread_count; thread++) {
        const kt_bin *bin = kt_bin_of(plan, thread, tile_index);
        for (const kt_bin_chunk *chunk = bin->first; chunk; chunk = kt_next_chunk(bin, chunk)) {
            const uint32_t filled = kt_chunk_count(bin, chunk);
            for (uint32_t index = 0; list && index < filled; index++) {
                list[count + index] = (listed){chunk->triangles[index], count + index};
            }
            count += filled;
        }
    }
    return count;
}

// The margin is many times what a GPU's snapping and rounding can move a depth.
static uint32_t lanes_near_stored_depth(const kt_probe *probe, const kt_triangle *triangle,
                                        kt_offset quad) {
    const kt_offset within = probe->tile->plan->sample_positions[0];
    const kt_float2 from_corner = {
        lane_offsets().x + (float)(quad.x * KT_SUBPIXELS + within.x - triangle->x[0]),
        lane_offsets().y + (float)(quad.y * KT_SUBPIXELS + within.y - triangle->y[0])};
    const kt_float gap = depth_at(depth_plane_of(triangle), from_corner) -
                         probe->tile->depth[kt_place_of(probe->tile, quad, 0)];
    const float slope = __builtin_fabsf(triangle->z_per_x) + __builtin_fabsf(triangle->z_per_y);
    return kt_mask_bits(kt_abs(gap) <= 0x1p-20f + 16 * slope);
}

static bool is_chosen(const survey *self, kt_offset at) {
    return !self->pixels ||
           self->pixels[(size_t)kt_flip_row(self->plan, at.y) * (size_t)self->plan->width +
                        (size_t)at.x];
}

static void survey_triangle(const survey *self, kt_probe *probe, const kt_triangle *triangle,
                            uint32_t thread) {
    const int32_t x = probe->tile->x, y = probe->tile->y;
    const kt_draw_plan *draw = &self->plan->draws[triangle->source.draw];
    const bool has_color = !self->draws || self->draws[triangle->source.draw];
    const bool leaves_mark = draw->route == KT_ROUTE_DEFERRED || draw->tests.writes_depth ||
                             draw->tests.stencil ||
                             (draw->draw->shader && draw->draw->shader->writes_depth);
    const bool is_tested = draw->draw->depth.test != KT_ALWAYS;
    bool begun = false;
    kt_offset at;
    for (at.y = triangle->top > y ? triangle->top : y;
         at.y <= triangle->bottom && at.y < y + KT_TILE_SIZE; at.y++) {
        for (at.x = triangle->left > x ? triangle->left : x;
             at.x <= triangle->right && at.x < x + KT_TILE_SIZE; at.x++) {
            probe->skips_color = !has_color || !is_chosen(self, at);
            const bool matters =
                !probe->skips_color || leaves_mark ||
                (is_tested &&
                 lanes_near_stored_depth(probe, triangle, (kt_offset){at.x & ~1, at.y & ~1}) >>
                         kt_lane_at(at) &
                     1);
            if (!matters || !kt_covered_samples(self->plan, triangle, at)) {
                continue;
            }
            if (!begun) {
                kt_probe_set_primitive(probe, triangle->source);
                kt_probe_set_triangle(probe, triangle);
                begun = true;
            }
            kt_probe_draw(probe, at);
            self->visit(self->user, &probe->fragment, thread);
        }
    }
}

static void survey_tile(void *user, uint32_t index, uint32_t thread) {
    const survey *self = user;
    kt_pass_plan *plan = self->plan;
    const size_t count = list_triangles(plan, index, NULL);
    listed *list = malloc((count + 1) * sizeof *list);
    kt_probe probe = {0};
    if (!list || !kt_probe_begin(&probe, self->tracer, self->pass, plan, thread)) {
        atomic_store(&plan->out_of_memory, true);
        free(list);
        return;
    }
    qsort(list, list_triangles(plan, index, list), sizeof *list, by_submission);
    kt_probe_load_tile(&probe, (kt_offset){(int32_t)(index % plan->tile_columns) * KT_TILE_SIZE,
                                           (int32_t)(index / plan->tile_columns) * KT_TILE_SIZE});
    for (size_t at = 0; at < count; at++) {
        survey_triangle(self, &probe, list[at].triangle, thread);
    }
    kt_probe_end(&probe);
    free(list);
}

static bool run_survey(kt_tracer *tracer, survey *self, kt_error *error) {
    kt_pass_plan *plan = self->plan;
    if (!kt_tracer_plan(tracer, self->pass, plan, error)) {
        return false;
    }
    kt_pool_run(tracer->context->pool, plan->job_count, plan->pipeline->bin_primitives, plan);
    if (!kt_plan_succeeded(plan, error) || !kt_plan_taps(plan, error)) {
        return false;
    }
    kt_pool_run(tracer->context->pool, plan->tile_columns * plan->tile_rows, survey_tile, self);
    return kt_plan_succeeded(plan, error);
}

bool kt_trace_chosen(kt_tracer *tracer, uint32_t pass, const bool *draws, const bool *pixels,
                     kt_fragment_visitor *visit, void *user, kt_error *error) {
    kt_pass_plan plan;
    KT_STANDARD_MODE;
    return run_survey(tracer, &(survey){tracer, pass, &plan, visit, user, draws, pixels}, error);
}

bool kt_trace_pass(kt_tracer *tracer, uint32_t pass, kt_fragment_visitor *visit, void *user,
                   kt_error *error) {
    return kt_trace_chosen(tracer, pass, NULL, NULL, visit, user, error);
}
