#include "recorder.h"

#include <stdlib.h>

static bool grow(kt_recorder *self) {
    const uint32_t capacity = self->capacity ? 2 * self->capacity : 64;
    kt_step *steps = realloc(self->steps, capacity * sizeof *steps);
    self->steps = steps ? steps : self->steps;
    kt_traced_fetch *fetches = steps ? realloc(self->fetches, capacity * sizeof *fetches) : NULL;
    if (!fetches) {
        self->out_of_memory = true;
        return false;
    }
    self->fetches = fetches;
    self->capacity = capacity;
    for (uint32_t index = 0; index < self->count; index++) {
        steps[index].fetch = steps[index].fetch ? &fetches[index] : NULL;
    }
    return true;
}

static void record_tap(void *user, const char *name, const char *file, int line,
                       const float *values, size_t components) {
    kt_recorder *self = user;
    if (self->count == self->capacity && !grow(self)) {
        return;
    }
    kt_step *step = &self->steps[self->count++];
    *step = (kt_step){name, file, line, components < 4 ? (uint32_t)components : 4, {0}, NULL};
    for (uint32_t component = 0; component < step->components; component++) {
        step->value[component] = values[component * KT_LANES + self->lane];
    }
}

// A texel beyond the level's edge is a copy of the opposite one.
static void add_texel(kt_traced_fetch *fetch, const kt_sampler *sampler, int32_t level, int32_t x,
                      int32_t y, float weight) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const int32_t width = texels->width[level], height = texels->height[level];
    const kt_format format = kt_sampler_format(sampler);
    const kt_int index = kt_texel_index(kt_splat_int(texels->origin[level]), kt_splat_int(width),
                                        kt_splat_int(x), kt_splat_int(y));
    const kt_float4 value =
        kt_divide4(kt_read_undivided(texels, format, index), kt_format_scale(format));
    fetch->texels[fetch->texel_count++] = (kt_traced_texel){
        (uint32_t)level, (x + width) % width, (y + height) % height, weight, kt_lane_of(value, 0)};
}

static int32_t clamped(float position, int32_t size) {
    return kt_truncate_in_range(kt_clamp(position, 0.0f, (float)(size - 1)))[0];
}

// One texel, or 2x2 that the shader weighs.
static void add_square(kt_traced_fetch *fetch, const kt_sampler *sampler, kt_vec2 at,
                       int32_t side) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const int32_t x = clamped(at.x, texels->width[0]), y = clamped(at.y, texels->height[0]);
    for (int32_t index = 0; index < side * side; index++) {
        add_texel(fetch, sampler, 0, x + index % side, y + index / side, side == 1 ? 1 : 0);
    }
}

static void add_level(kt_traced_fetch *fetch, const kt_sampler *sampler, kt_float2 wrapped,
                      int32_t level, int32_t share) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const int32_t x =
        kt_fixed_coordinate(wrapped.x, kt_splat_int(texels->width[level]), sampler->wrap_u)[0];
    const int32_t y =
        kt_fixed_coordinate(wrapped.y, kt_splat_int(texels->height[level]), sampler->wrap_v)[0];
    for (int32_t index = 0; index < 4; index++) {
        const int32_t across = index % 2 ? x & 255 : 256 - (x & 255);
        const int32_t down = index / 2 ? y & 255 : 256 - (y & 255);
        const int32_t weight = across * down * share;
        if (weight > 0) {
            add_texel(fetch, sampler, level, (x >> 8) + index % 2, (y >> 8) + index / 2,
                      (float)weight * 0x1p-24f);
        }
    }
}

static kt_float2 splat2(kt_vec2 v) {
    return (kt_float2){kt_splat(v.x), kt_splat(v.y)};
}

static void add_filtered(kt_traced_fetch *fetch, const kt_sampler *sampler) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const kt_float2 wrapped = {kt_wrap_coordinate(kt_splat(fetch->at.x), sampler->wrap_u),
                               kt_wrap_coordinate(kt_splat(fetch->at.y), sampler->wrap_v)};
    if (sampler->filter == KT_NEAREST) {
        const kt_vec2 at = {wrapped.x[0] * (float)texels->width[0],
                            wrapped.y[0] * (float)texels->height[0]};
        add_square(fetch, sampler, at, 1);
        return;
    }
    const int32_t lod = kt_sampler_has_mips(sampler)
                            ? kt_fixed_lod(texels, splat2(fetch->du), splat2(fetch->dv))[0]
                            : 0;
    fetch->lod = (float)lod / 256;
    add_level(fetch, sampler, wrapped, lod >> 8, 256 - (lod & 255));
    add_level(fetch, sampler, wrapped, (lod + 255) >> 8, lod & 255);
}

static void record_fetch(void *user, const char *file, int line, const kt_fetch_report *report) {
    kt_recorder *self = user;
    record_tap(user, "fetch", file, line, (const float *)&report->result, 4);
    if (self->out_of_memory) {
        return;
    }
    const kt_tracer *tracer = self->tracer;
    const uint32_t lane = self->lane, draw = self->source.draw;
    const kt_sampler named = tracer->frame->passes[self->pass].draws[draw].samplers[report->slot];
    const kt_sampler *read = &tracer->replayed.draws[draw].samplers[report->slot];
    kt_traced_fetch *fetch = &self->fetches[self->count - 1];
    self->steps[self->count - 1].fetch = fetch;
    *fetch = (kt_traced_fetch){
        .kind = report->kind,
        .slot = (uint32_t)report->slot,
        .sampler = named,
        .writer = named.texture ? kt_tracer_writer(tracer, named.texture, self->pass) : KT_NO_PASS,
        .at = {report->at.x[lane], report->at.y[lane]},
        .du = {report->du.x[lane], report->du.y[lane]},
        .dv = {report->dv.x[lane], report->dv.y[lane]}};
    if (read->texture && report->kind == KT_FETCH_SAMPLE) {
        add_filtered(fetch, read);
    } else if (read->texture) {
        add_square(fetch, read, fetch->at, report->kind == KT_FETCH_SQUARE ? 2 : 1);
    }
}

const kt_tap_sink *kt_recorder_begin(kt_recorder *self, const kt_tracer *tracer, uint32_t pass,
                                     kt_cursor source, uint32_t lane) {
    self->sink = (kt_tap_sink){record_tap, record_fetch, self};
    self->tracer = tracer;
    self->pass = pass;
    self->source = source;
    self->lane = lane;
    self->count = 0;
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
    // Volatile, so that the arithmetic ends before the mode does.
    const volatile kt_vec4 value =
        kt_lane_of(kt_sampler_read(sampler, splat2(uv), (kt_int){0}, (kt_mask){0}), 0);
    return value;
}
