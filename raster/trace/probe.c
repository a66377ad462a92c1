// A probe's geometry: vertices, edges and barycentrics.
#include "probe.h"

bool kt_probe_begin(kt_probe *self, const kt_tracer *tracer, uint32_t pass, kt_pass_plan *plan,
                    uint32_t thread) {
    self->tracer = tracer;
    self->pass = pass;
    self->tile = kt_buffer_reserve(&plan->context->workspaces[thread].tile, 1,
                                   sizeof(tile) + kt_tile_color_bytes(plan));
    if (!self->tile) {
        atomic_store(&plan->out_of_memory, true);
        return false;
    }
    self->tile->plan = plan;
    self->tile->workspace = &plan->context->workspaces[thread];
    self->tile->samples = plan->samples;
    self->tile->blank = false;
    self->tile->vertex_draw = NULL;
    self->tile->cleared = (varying_layout){0};
    self->tile->vertex.taps = NULL;
    return true;
}

void kt_probe_end(kt_probe *self) {
    for (int index = 0; index < 4; index++) {
        kt_recorder *recorder = index < 3 ? &self->vertex_steps[index] : &self->pixel_steps;
        if (recorder->out_of_memory) {
            atomic_store(&self->tile->plan->out_of_memory, true);
        }
        kt_recorder_free(recorder);
    }
}

void kt_probe_load_tile(kt_probe *self, kt_offset pixel) {
    self->tile->x = pixel.x / KT_TILE_SIZE * KT_TILE_SIZE;
    self->tile->y = pixel.y / KT_TILE_SIZE * KT_TILE_SIZE;
    kt_load_tile(self->tile);
}

static void trace_functions(const kt_draw_plan *draw, const kt_vertex *in, kt_traced_vertex *out) {
    out->clip = kt_lane_of(vertex_position(draw, in), 0);
    if (draw->code) {
        kt_float varyings[KT_MAX_VARYINGS];
        draw->code->vertex(in, varyings);
        for (uint32_t varying = 0; varying < draw->code->varying_count; varying++) {
            out->varyings[varying] = varyings[varying][0];
        }
    }
}

// Shades the vertex once more for its steps.
static void trace_stage(kt_probe *self, kt_vertex_job one, kt_traced_vertex *out) {
    tile *in = self->tile;
    const kt_draw_plan *draw = &in->plan->draws[one.draw];
    if (!has_stopped(in->plan)) {
        shade_rows(&in->vertex_rows, in->plan, in->workspace, one, in->vertex_rows.vertex.taps);
    }
    const float *shaded = (const float *)vertex_record(drawn_vertices(draw), one.first);
    memcpy(&out->clip, shaded, sizeof out->clip);
    memcpy(out->varyings, shaded + KT_SHADED_VARYINGS,
           (draw->code ? draw->code->varying_count : 0) * sizeof(float));
}

void kt_probe_set_primitive(kt_probe *self, kt_cursor source) {
    const kt_draw_plan *draw = &self->tile->plan->draws[source.draw];
    self->source = source;
    vertex_rows *rows = &self->tile->vertex_rows;
    kt_vertex *vertex = &rows->vertex;
    begin_vertices(vertex, draw, ALL_ATTRIBUTES);
    for (uint32_t corner = 0; corner < draw->corner_count; corner++) {
        kt_recorder *recorder = &self->vertex_steps[corner];
        kt_traced_vertex *out = &self->vertices[corner];
        vertex->taps = kt_recorder_begin(recorder, self->tracer, self->pass, source, 0);
        const kt_vertex_job one = {
            source.draw, draw->indices[(size_t)source.primitive * draw->corner_count + corner], 1};
        fetch_vector(rows, draw, ALL_ATTRIBUTES, one, 0);
        *out = (kt_traced_vertex){.index = (uint32_t)rows->indices[0][0],
                                  .instance = (uint32_t)rows->instances[0][0]};
        for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
            out->attributes[attribute] = kt_lane_of(vertex->attributes[attribute], 0);
        }
        if (draw->shaded) {
            trace_stage(self, one, out);
        } else {
            trace_functions(draw, vertex, out);
        }
        out->steps = recorder->steps;
        out->step_count = recorder->count;
    }
}

void kt_probe_set_triangle(kt_probe *self, const kt_triangle *triangle) {
    self->triangle = triangle;
    self->has_table = false;
}

static int64_t edge_value(const kt_triangle *triangle, int side, kt_offset pixel,
                          kt_offset within) {
    return edge_at(triangle, side, pixel.x * KT_SUBPIXELS + within.x,
                   pixel.y * KT_SUBPIXELS + within.y)
        .value;
}

uint32_t kt_covered_samples(const kt_pass_plan *plan, const kt_triangle *triangle,
                            kt_offset pixel) {
    uint32_t covered = 0;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        const kt_offset at = plan->sample_positions[sample];
        const int64_t signs = edge_value(triangle, 0, pixel, at) |
                              edge_value(triangle, 1, pixel, at) |
                              edge_value(triangle, 2, pixel, at);
        covered |= (uint32_t)(signs >= 0) << sample;
    }
    return covered;
}

// A corner of the triangle: its w, and the weights of the primitive's second and third vertex.
static kt_vec3 corner_in_primitive(const kt_probe *self, int corner) {
    if (self->triangle->flags & KT_TRIANGLE_PIECE) {
        const kt_piece *piece = (const kt_piece *)self->triangle;
        return (kt_vec3){piece->s[corner], piece->t[corner], piece->w[corner]};
    }
    const int own = self->triangle->flags & KT_TRIANGLE_SWAPPED && corner ? 3 - corner : corner;
    return (kt_vec3){own == 1 ? 1 : 0, own == 2 ? 1 : 0, self->vertices[own].clip.w};
}

static kt_vec3 barycentrics_at(const kt_probe *self, kt_offset pixel) {
    const kt_triangle *triangle = self->triangle;
    const kt_offset centre = {KT_HALF_PIXEL, KT_HALF_PIXEL};
    double sum = 0, s = 0, t = 0;
    for (int corner = 0; corner < 3; corner++) {
        const int opposite = (corner + 1) % 3;
        const int64_t fill_rule =
            edge_at(triangle, opposite, triangle->x[opposite], triangle->y[opposite]).value;
        const kt_vec3 own = corner_in_primitive(self, corner);
        const double weight =
            (double)(edge_value(triangle, opposite, pixel, centre) - fill_rule) / (double)own.z;
        sum += weight;
        s += weight * (double)own.x;
        t += weight * (double)own.y;
    }
    return (kt_vec3){(float)((sum - s - t) / sum), (float)(s / sum), (float)(t / sum)};
}

void kt_probe_cover(kt_probe *self, kt_offset pixel, kt_fate fate) {
    const kt_pass_plan *plan = self->tile->plan;
    const kt_draw_plan *draw = &plan->draws[self->source.draw];
    const kt_triangle *triangle = self->triangle;
    kt_fragment *out = &self->fragment;
    *out = (kt_fragment){.pass = self->pass,
                         .draw = self->source.draw,
                         .primitive = self->source.primitive,
                         .x = pixel.x,
                         .y = kt_flip_row(plan, pixel.y),
                         .fate = fate,
                         .writes_color = draw->colors >> self->tracer->followed & 1,
                         .vertices = self->vertices,
                         .vertex_count = draw->corner_count,
                         .varying_count = draw->code ? draw->code->varying_count : 0};
    const uint32_t covered = triangle ? kt_covered_samples(plan, triangle, pixel) : UINT32_MAX;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        out->samples[sample].fate = covered >> sample & 1 ? fate : KT_FATE_OUTSIDE;
    }
    if (!triangle) {
        return;
    }
    out->back_facing = triangle->flags & KT_TRIANGLE_BACK;
    out->is_piece = triangle->flags & KT_TRIANGLE_PIECE;
    out->barycentrics = barycentrics_at(self, pixel);
    for (int side = 0; side < 3; side++) {
        out->window[side] = (kt_vec2){(float)triangle->x[side] / KT_SUBPIXELS,
                                      (float)triangle->y[side] / KT_SUBPIXELS};
        for (uint32_t sample = 0; sample < plan->samples; sample++) {
            out->samples[sample].edges[side] =
                edge_value(triangle, side, pixel, plan->sample_positions[sample]);
        }
    }
}

const char *kt_fate_name(kt_fate fate) {
    static const char *const names[] = {"clipped",        "no area",      "outside an edge",
                                        "culled",         "scissored",    "discarded",
                                        "failed stencil", "failed depth", "kept"};
    return fate <= KT_FATE_KEPT ? names[fate] : "unknown";
}
