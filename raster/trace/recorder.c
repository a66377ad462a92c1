#include "recorder.h"

#include "../lanes/places.h"

#include <stdlib.h>

// Returns the items, moved if they had no room for one more, or NULL.
static void *with_room(kt_recorder *self, void *items, uint32_t count, uint32_t *capacity,
                       size_t size) {
    if (count < *capacity) {
        return items;
    }
    const uint32_t wider = *capacity ? 2 * *capacity : 64;
    items = realloc(items, wider * size);
    self->out_of_memory |= !items;
    *capacity = items ? wider : *capacity;
    return items;
}

// NULL if it cannot be kept.
static kt_step *add_step(kt_recorder *self) {
    kt_step *steps = self->count < KT_MAX_STEPS
                         ? with_room(self, self->steps, self->count, &self->capacity, sizeof *steps)
                         : NULL;
    self->steps = steps ? steps : self->steps;
    return steps ? &steps[self->count++] : NULL;
}

// For the latest step.
static kt_traced_fetch *add_fetch(kt_recorder *self) {
    const uint32_t capacity = self->fetch_capacity;
    kt_traced_fetch *fetches =
        with_room(self, self->fetches, self->fetch_count, &self->fetch_capacity, sizeof *fetches);
    if (!fetches) {
        return NULL;
    }
    self->fetches = fetches;
    for (kt_step *step = self->steps;
         capacity != self->fetch_capacity && step < self->steps + self->count; step++) {
        step->fetch = step->fetch ? fetches++ : NULL;
    }
    self->steps[self->count - 1].fetch = &self->fetches[self->fetch_count];
    return &self->fetches[self->fetch_count++];
}

static void record_step(void *user, const kt_step *made) {
    kt_step *step = add_step(user);
    if (step) {
        *step = *made;
    }
}

static void record_tap(void *user, const char *name, const char *file, int line,
                       const float *values, size_t components) {
    kt_recorder *self = user;
    kt_step step = {name, file, line, .components = components < 4 ? (uint32_t)components : 4};
    for (uint32_t component = 0; component < step.components; component++) {
        step.value[component] = values[component * KT_LANES + self->lane];
    }
    record_step(self, &step);
}

// One lane of a read, whose texels are being listed.
typedef struct listing {
    const lookup *how;
    uint32_t lane;
    kt_traced_fetch *fetch;
} listing;

// A texel of a border is named after the one that it copies. A cube's corner copies none.
static kt_cube_texel origin_of(const kt_texels *texels, int32_t level, int32_t index) {
    const int32_t width = texels->width[level], height = texels->height[level];
    const int32_t from_start = index - texels->origin[level] + width + 3;
    const int32_t row = from_start / (width + 2);
    const kt_cube_texel at = {row / (height + 2), from_start % (width + 2) - 1,
                              row % (height + 2) - 1};
    if (texels->kind != KT_TEXTURE_CUBE) {
        return (kt_cube_texel){at.face, (at.x + width) % width, (at.y + height) % height};
    }
    const bool beyond_x = at.x < 0 || at.x == width, beyond_y = at.y < 0 || at.y == height;
    return beyond_x != beyond_y ? kt_across_edge(at, width) : at;
}

static void add_texel(listing to, int32_t level, int32_t index, float weight) {
    const kt_cube_texel at = origin_of(to.how->texels, level, index);
    to.fetch->texels[to.fetch->texel_count++] =
        (kt_traced_texel){(uint32_t)(level + kt_first_level(to.how->sampler)),
                          at.x,
                          at.y,
                          weight,
                          kt_lane_of(decoded_at(to.how, kt_splat_int(index)), 0),
                          (uint32_t)at.face};
}

static void add_level(listing to, const place *p, kt_int level, int32_t share) {
    const cells own = cells_of(to.how, p, level);
    const int32_t weights[3] = {own.front.across[to.lane], own.front.down[to.lane],
                                own.back_weight[to.lane]};
    for (int32_t corner = 0; corner < 8; corner++) {
        int64_t weight = share;
        for (int axis = 0; axis < 3; axis++) {
            weight *= corner >> axis & 1 ? weights[axis] : 256 - weights[axis];
        }
        const kt_int index = (corner & 2 ? own.front.bottom : own.front.top) + (corner & 1) +
                             own.to_back * (corner >> 2);
        if (weight > 0) {
            add_texel(to, level[to.lane], index[to.lane], (float)weight * 0x1p-32f);
        }
    }
}

static void add_texels(listing to) {
    if (to.fetch->kind == KT_FETCH_SAMPLE) {
        row_of_reads row = {.count = kt_splat(1.0f)};
        const place p = place_of(to.how, 0, &row);
        to.fetch->reads = (uint32_t)row.count[to.lane];
        const int32_t lod = p.lod[to.lane];
        to.fetch->lod = (float)lod / 256;
        add_level(to, &p, p.lod >> 8, 256 - (lod & 255));
        add_level(to, &p, (p.lod + 255) >> 8, lod & 255);
        return;
    }
    // One texel, or 2x2 that the shader weighs.
    const int32_t side = to.fetch->kind == KT_FETCH_SQUARE ? 2 : 1;
    const int32_t level = fetched_level(to.how, 0)[to.lane];
    const int32_t first = fetched_index(to.how, 0)[to.lane];
    to.fetch->lod = (float)level;
    for (int32_t index = 0; index < side * side; index++) {
        add_texel(to, level,
                  first + index % side + index / side * (to.how->texels->width[level] + 2),
                  side == 1 ? 1 : 0);
    }
}

// Turns the report of a short form into a read. `texel` is room for its coordinates.
static kt_read read_of(const kt_fetch_report *report, kt_float2 *texel) {
    if (report->read) {
        return *report->read;
    }
    const kt_float2 *at = &report->at;
    if (report->kind != KT_FETCH_SAMPLE) {
        *texel = (kt_float2){(kt_float)kt_truncate_in_range(kt_clamp(at->x, -0x1p30f, 0x1p30f)),
                             (kt_float)kt_truncate_in_range(kt_clamp(at->y, -0x1p30f, 0x1p30f))};
        at = texel;
    }
    return (kt_read){.kind = report->kind,
                     .at = {&at->x, &at->y},
                     .ddx = {report->has_derivatives ? &report->du.x : NULL, &report->dv.x},
                     .ddy = {&report->du.y, &report->dv.y}};
}

static kt_float4 result_of(const kt_sampler *sampler, kt_read read) {
    kt_float4 result = kt_splat4((kt_vec4){1, 1, 1, 1});
    kt_float *const channels[4] = {&result.x, &result.y, &result.z, &result.w};
    memcpy(read.result, channels, sizeof channels);
    read.count = 1;
    if (sampler->texture) {
        kt_call_reader(sampler, NULL, &read);
    }
    return result;
}

static float number_at(const kt_float *row, uint32_t lane, bool integer) {
    return integer ? (float)((kt_int)input_at(row, 0))[lane] : input_at(row, 0)[lane];
}

static void describe(const kt_read *read, uint32_t lane, kt_traced_fetch *fetch) {
    kt_vec2 *const changes[3] = {&fetch->du, &fetch->dv, &fetch->dw};
    float *const coordinates[3] = {&fetch->at.x, &fetch->at.y, &fetch->w};
    for (int axis = 0; axis < 3; axis++) {
        *coordinates[axis] = number_at(read->at[axis], lane, read->kind != KT_FETCH_SAMPLE);
        *changes[axis] = (kt_vec2){number_at(read->ddx[axis], lane, false),
                                   number_at(read->ddy[axis], lane, false)};
    }
    fetch->compares = read->reference != NULL;
    fetch->reference = number_at(read->reference, lane, false);
}

static void record_fetch(void *user, const char *file, int line, const kt_fetch_report *report) {
    kt_recorder *self = user;
    const kt_tracer *tracer = self->tracer;
    const uint32_t draw = self->source.draw;
    const kt_sampler named =
        *kt_draw_sampler(&tracer->frame->passes[self->pass].draws[draw], report->slot);
    const kt_sampler *sampler = kt_draw_sampler(&tracer->replayed.draws[draw], report->slot);
    kt_float2 texel;
    const kt_read read = read_of(report, &texel);
    const kt_float4 result = report->read ? result_of(sampler, read) : report->result;
    const uint32_t count = self->count;
    record_tap(user, "fetch", file, line, (const float *)&result, 4);
    kt_traced_fetch *fetch = self->count > count ? add_fetch(self) : NULL;
    if (!fetch) {
        return;
    }
    *fetch = (kt_traced_fetch){.kind = report->kind,
                               .slot = (uint32_t)report->slot,
                               .sampler = named,
                               .writer = KT_NO_PASS};
    describe(&read, self->lane, fetch);
    if (sampler->texture) {
        kt_sampler used = *sampler;
        used.extras = report->kind == KT_FETCH_SQUARE ? NULL : used.extras;
        kt_texels room;
        const lookup how = lookup_of(&used, NULL, &read, &room);
        add_texels((listing){&how, self->lane, fetch});
        const kt_slice slice = {fetch->texels[0].level, fetch->texels[0].layer};
        fetch->writer =
            kt_tracer_slice_writer(tracer, named.texture, slice, self->pass, &fetch->writer_target);
    }
}

const kt_tap_sink *kt_recorder_begin(kt_recorder *self, const kt_tracer *tracer, uint32_t pass,
                                     kt_cursor source, uint32_t lane) {
    self->sink = (kt_tap_sink){record_tap, record_fetch, self, record_step};
    self->tracer = tracer;
    self->pass = pass;
    self->source = source;
    self->lane = lane;
    self->count = self->fetch_count = 0;
    return &self->sink;
}

void kt_recorder_free(kt_recorder *self) {
    free(self->steps);
    free(self->fetches);
}

const kt_step *kt_step_named(const kt_step *steps, uint32_t count, const char *name) {
    for (uint32_t index = 0; index < count; index++) {
        if (strcmp(steps[index].name, name) == 0) {
            return &steps[index];
        }
    }
    return NULL;
}

kt_vec4 kt_sampler_value(const kt_sampler *sampler, kt_vec2 uv) {
    KT_STANDARD_MODE;
    const kt_float2 at = {kt_splat(uv.x), kt_splat(uv.y)};
    // Volatile, so that the arithmetic ends before the mode does.
    const volatile kt_vec4 value =
        kt_lane_of(result_of(sampler, (kt_read){.kind = KT_FETCH_SAMPLE, .at = {&at.x, &at.y}}), 0);
    return value;
}
