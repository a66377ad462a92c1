#include "history.h"

#include "../lanes/color.h"
#include "../validate.h"

#include <stdlib.h>

typedef struct kt_kept {
    struct kt_kept *next;
    max_align_t data[];
} kt_kept;

static void *keep(kt_chronicle *self, const void *data, size_t bytes) {
    kt_kept *block = bytes ? malloc(sizeof *block + bytes) : NULL;
    if (!block) {
        self->out_of_memory |= bytes > 0;
        return NULL;
    }
    block->next = self->kept;
    self->kept = block;
    return memcpy(block->data, data, bytes);
}

static const kt_step *keep_steps(kt_chronicle *self, const kt_step *steps, uint32_t count) {
    kt_step *copies = keep(self, steps, count * sizeof *steps);
    for (uint32_t index = 0; copies && index < count; index++) {
        if (steps[index].fetch) {
            copies[index].fetch = keep(self, steps[index].fetch, sizeof(kt_traced_fetch));
        }
    }
    return copies;
}

void kt_chronicle_add(kt_chronicle *self, const kt_fragment *added) {
    if (self->history.fragment_count == self->capacity) {
        const uint32_t capacity = self->capacity ? 2 * self->capacity : 8;
        kt_fragment *fragments = realloc(self->fragments, capacity * sizeof *fragments);
        if (!fragments) {
            self->out_of_memory = true;
            return;
        }
        self->history.fragments = self->fragments = fragments;
        self->capacity = capacity;
    }
    kt_fragment *copy = &self->fragments[self->history.fragment_count++];
    *copy = *added;
    copy->steps = keep_steps(self, added->steps, added->step_count);
    kt_traced_vertex *vertices =
        keep(self, added->vertices, added->vertex_count * sizeof *vertices);
    for (uint32_t index = 0; vertices && index < added->vertex_count; index++) {
        vertices[index].steps = keep_steps(self, vertices[index].steps, vertices[index].step_count);
    }
    copy->vertices = vertices;
}

void kt_history_free(kt_history *history) {
    kt_chronicle *self = (kt_chronicle *)history;
    while (self && self->kept) {
        kt_kept *block = self->kept;
        self->kept = block->next;
        free(block);
    }
    free(self ? self->fragments : NULL);
    free(self);
}

static void mark_visible(kt_chronicle *self, const kt_pass_plan *plan, uint32_t sample) {
    for (uint32_t index = self->history.fragment_count; index-- > 0;) {
        kt_fragment *own = &self->fragments[index];
        const kt_draw_plan *draw = &plan->draws[own->draw];
        const bool writes = self->history.has_color ? own->writes_color : draw->draw->depth.write;
        if (own->samples[sample].fate == KT_FATE_KEPT && writes) {
            own->visible = true;
            if (draw->route != KT_ROUTE_FORWARD) {
                return;
            }
        }
    }
}

// Lets the pipeline resolve the tile, into memory of our own.
static void resolve(kt_chronicle *self, tile *drawn, kt_offset pixel) {
    const size_t words = drawn->color_words, stride = KT_TILE_SIZE * words * sizeof(uint32_t);
    uint32_t *pixels = malloc(KT_TILE_SIZE * stride);
    if (!pixels) {
        self->out_of_memory = true;
        return;
    }
    const uint32_t *own =
        &pixels[(size_t)((pixel.y - drawn->y) * KT_TILE_SIZE + pixel.x - drawn->x) * words];
    kt_pass_plan *plan = drawn->plan;
    plan->width = plan->height = KT_TILE_SIZE;
    plan->color = (kt_rows){(char *)pixels, (ptrdiff_t)stride};
    plan->depth = (kt_rows){0};
    drawn->x = drawn->y = 0;
    kt_store_tile(drawn);
    kt_uint lanes[4] = {{0}};
    for (size_t word = 0; word < words; word++) {
        lanes[word][0] = own[word];
    }
    self->history.color = kt_lane_of(unpack(plan->format, lanes), 0);
    if (plan->format == KT_RGBA8 || plan->format == KT_SRGBA8) {
        memcpy(self->history.bytes, own, sizeof self->history.bytes);
    }
    free(pixels);
}

static void tell(kt_chronicle *self, kt_probe *probe, kt_offset pixel) {
    tile *drawn = probe->tile;
    const kt_pass_plan *plan = drawn->plan;
    kt_history *history = &self->history;
    kt_probe_load_tile(probe, pixel);
    const kt_float *depth = &drawn->depth[kt_place_of(drawn, pixel, 0)];
    history->first_depth = (*depth)[kt_lane_at(pixel)];
    history->first_color = history->has_color ? kt_stored_color(drawn, pixel, 0) : (kt_vec4){0};
    for (uint32_t draw = 0; draw < plan->pass->draw_count; draw++) {
        kt_trace_draw(probe, draw, pixel, self);
    }
    history->depth = (*depth)[kt_lane_at(pixel)];
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        const kt_offset at = plan->sample_positions[sample];
        history->sample_positions[sample] =
            (kt_vec2){(float)at.x / KT_SUBPIXELS, (float)at.y / KT_SUBPIXELS};
        if (history->has_color) {
            history->sample_colors[sample] = kt_stored_color(drawn, pixel, sample);
        }
        mark_visible(self, plan, sample);
    }
    if (history->has_color) {
        resolve(self, drawn, pixel);
    }
}

static bool trace_pixel(kt_tracer *tracer, kt_chronicle *self, kt_error *error) {
    kt_history *history = &self->history;
    kt_pass_plan plan;
    if (!kt_tracer_plan(tracer, history->pass, &plan, error) || !kt_plan_taps(&plan, error)) {
        return false;
    }
    if (history->x < 0 || history->y < 0 || history->x >= plan.width || history->y >= plan.height) {
        return KT_FAIL(error, "pixel (%d, %d) lies outside the %dx%d %s", history->x, history->y,
                       plan.width, plan.height,
                       kt_pass_uses_output(plan.pass) ? "image" : "target");
    }
    history->sample_count = plan.samples;
    history->has_color = plan.color.pixels != NULL;
    history->format = history->has_color ? plan.format : KT_DEPTH32F;
    kt_probe probe = {0};
    if (kt_probe_begin(&probe, tracer, history->pass, &plan, 0)) {
        tell(self, &probe, (kt_offset){history->x, kt_flip_row(&plan, history->y)});
        kt_probe_end(&probe);
    }
    return kt_plan_succeeded(&plan, error) &&
           (!self->out_of_memory || KT_FAIL(error, "out of memory"));
}

kt_history *kt_trace_pixel(kt_tracer *tracer, uint32_t pass, int32_t x, int32_t y,
                           kt_error *error) {
    kt_chronicle *self = malloc(sizeof *self);
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    *self = (kt_chronicle){.history = {.pass = pass, .x = x, .y = y}};
    KT_STANDARD_MODE;
    if (!trace_pixel(tracer, self, error)) {
        kt_history_free(&self->history);
        return NULL;
    }
    return &self->history;
}
