#include "history.h"

#include "../copy.h"
#include "../lanes/resolve.h"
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

static void mark_visible(kt_chronicle *self, const kt_pass_plan *plan, uint32_t target,
                         uint32_t sample) {
    for (uint32_t index = self->history.fragment_count; index-- > 0;) {
        kt_fragment *own = &self->fragments[index];
        const kt_draw_plan *draw = &plan->draws[own->draw];
        const bool writes = self->history.has_color ? own->writes_color : draw->draw->depth.write;
        if (own->samples[sample].fate == KT_FATE_KEPT && writes) {
            own->visible = true;
            if (!self->history.has_color ||
                (!kt_blends(plan, draw->draw, target) && !kt_masked_channels(draw->draw, target))) {
                return;
            }
        }
    }
}

static void resolve(kt_history *history, const kt_probe *probe, kt_offset pixel) {
    const tile *drawn = probe->tile;
    const uint32_t number = probe->tracer->followed;
    const kt_target_plan *target = &drawn->plan->targets[number];
    kt_uint *words = &vectors_of(drawn, number)[kt_place_of(drawn, pixel, 0) * target->words];
    finish_block(drawn->plan, target->format, words, target->words);
    history->color = kt_stored_color(probe, pixel, 0);
    if (kt_has_bytes(target->format)) {
        const uint32_t word = words[0][kt_lane_at(pixel)];
        memcpy(history->bytes, &word, sizeof word);
    }
}

static void find_copy(kt_history *history, const kt_tracer *tracer, kt_offset pixel) {
    const kt_pass *pass = &tracer->frame->passes[history->pass];
    for (uint32_t index = 0; index < pass->copy_count; index++) {
        const kt_copy *copy = &pass->copies[index];
        const kt_extent own = {pixel.x, pixel.y, pixel.x, pixel.y};
        if (copy->target != (history->has_color ? tracer->followed : KT_DEPTH_TARGET) ||
            kt_extent_is_empty(kt_copied_extent(copy, own))) {
            continue;
        }
        const double x = kt_source_position(kt_stretch_of(copy, 0), pixel.x);
        const double y = kt_source_position(kt_stretch_of(copy, 1), pixel.y);
        if (x >= 0 && y >= 0) {
            history->copy = copy;
            history->copied_from = (kt_vec2){(float)x, (float)y};
        }
    }
}

static void tell(kt_chronicle *self, kt_probe *probe, kt_offset pixel) {
    tile *drawn = probe->tile;
    const kt_pass_plan *plan = drawn->plan;
    kt_history *history = &self->history;
    kt_probe_load_tile(probe, pixel);
    const kt_float *depth = &drawn->depth[kt_place_of(drawn, pixel, 0)];
    history->first_depth = (*depth)[kt_lane_at(pixel)];
    history->first_color = history->has_color ? kt_stored_color(probe, pixel, 0) : (kt_vec4){0};
    find_copy(history, probe->tracer, pixel);
    for (uint32_t draw = 0; draw < plan->pass->draw_count; draw++) {
        kt_trace_draw(probe, draw, pixel, self);
    }
    history->depth = (*depth)[kt_lane_at(pixel)];
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        const kt_offset at = plan->sample_positions[sample];
        history->sample_positions[sample] =
            (kt_vec2){(float)at.x / KT_SUBPIXELS, (float)at.y / KT_SUBPIXELS};
        if (history->has_color) {
            history->sample_colors[sample] = kt_stored_color(probe, pixel, sample);
        }
        mark_visible(self, plan, probe->tracer->followed, sample);
    }
    if (history->has_color) {
        resolve(history, probe, pixel);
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
    history->target = tracer->followed;
    history->has_color = plan.colors >> tracer->followed & 1;
    history->format = history->has_color ? plan.targets[tracer->followed].format : KT_DEPTH32F;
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
