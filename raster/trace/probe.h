// Takes one triangle through one pixel of a real tile, and writes down all that happens.
#ifndef KT_TRACE_PROBE_H
#define KT_TRACE_PROBE_H

#include "../lanes/extras.h"
#include "recorder.h"

typedef struct kt_probe {
    const kt_tracer *tracer;
    uint32_t pass;
    tile *tile;
    bool skips_color; // as if the draw wrote none

    // The current primitive, and the current one of its triangles.
    kt_cursor source;
    kt_traced_vertex vertices[3];
    const kt_triangle *triangle;
    bool has_table; // for interpolating across it
    varying_layout layout;

    kt_recorder vertex_steps[3], pixel_steps;
    kt_fragment fragment; // the latest result, which points into the probe
} kt_probe;

// Works in a thread's tile memory. `self` starts as zeros. False when out of memory.
bool kt_probe_begin(kt_probe *self, const kt_tracer *tracer, uint32_t pass, kt_pass_plan *plan,
                    uint32_t thread);
// Notes in the plan if memory ran out.
void kt_probe_end(kt_probe *self);

// Pixels below are in the pipeline's rows.
void kt_probe_load_tile(kt_probe *self, kt_offset pixel);
void kt_probe_set_primitive(kt_probe *self, kt_cursor source);
// `triangle` is of the current primitive, or NULL if it has none.
void kt_probe_set_triangle(kt_probe *self, const kt_triangle *triangle);

// A bit for each sample of the pixel that lies inside the triangle.
uint32_t kt_covered_samples(const kt_pass_plan *plan, const kt_triangle *triangle, kt_offset pixel);

// Starts the fragment. Its covered samples get `fate`, as do all when there is no triangle.
void kt_probe_cover(kt_probe *self, kt_offset pixel, kt_fate fate);
// Tests, shades and blends the covered samples.
void kt_probe_draw(kt_probe *self, kt_offset pixel);

// Where a sample lies in the tile's arrays.
KT_INLINE uint32_t kt_place_of(const tile *self, kt_offset pixel, uint32_t sample) {
    const int32_t column = (pixel.x - self->x) / KT_BLOCK_WIDTH;
    const int32_t row = (pixel.y - self->y) / KT_BLOCK_HEIGHT;
    return (uint32_t)(row * TILE_COLUMNS + column) * self->samples + sample;
}

KT_INLINE uint32_t kt_lane_at(kt_offset pixel) {
    return (uint32_t)(pixel.y % KT_BLOCK_HEIGHT * KT_BLOCK_WIDTH + pixel.x % KT_BLOCK_WIDTH);
}

// Of the target that the tracer follows.
kt_vec4 kt_stored_color(const kt_probe *self, kt_offset pixel, uint32_t sample);

// Runs the pixel function for the pixel at (x, y) of the target. It is a place for breakpoints.
void kt_shade_traced(const kt_shader_code *code, kt_pixel_batch *batch, int32_t x, int32_t y);

#endif
