// Rehearses a pass with the taps of its C shaders on, to find the few pixels that are worth a
// probe. It may suspect too many, but never too few.
#include "hazards.h"

#include <karat/shader.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct screen {
    bool *suspects;
    kt_rect area;
    bool flips;
    atomic_bool suspects_all;
} screen;

typedef struct stand_in {
    kt_shader shader;
    kt_shader_code code;
    const kt_shader_code *real;
    screen *all;
} stand_in;

// What one call of a shader has shown.
typedef struct hearing {
    const kt_draw *draw;
    bool is_suspect;
    kt_float shadow_depth, shadow_bias;
} hearing;

static bool are_finite(const kt_float *values, size_t count) {
    kt_float zero = {0};
    for (size_t index = 0; index < count; index++) {
        zero += values[index] * 0.0f;
    }
    return !kt_any(zero != 0.0f);
}

static bool is(const char *name, const char *other) {
    return name[0] == other[0] && name[1] == other[1] && strcmp(name, other) == 0;
}

static void hear_tap(void *user, const char *name, const char *file, int line, const float *values,
                     size_t components) {
    (void)file, (void)line;
    hearing *self = user;
    const kt_float *lanes = (const kt_float *)values;
    self->is_suspect |= !are_finite(lanes, components) || is(name, "pow.negative") ||
                        (is(name, "discard") && components > 1 && kt_any(lanes[1] != 0.0f));
    if (is(name, "shadow.depth")) {
        self->shadow_depth = lanes[0];
    } else if (is(name, "shadow.bias")) {
        self->shadow_bias = lanes[0];
    } else if (is(name, "pcf.stored") || is(name, "hard.stored")) {
        for (size_t texel = 0; texel < components; texel++) {
            const kt_float margin = self->shadow_depth - (lanes[texel] - self->shadow_bias);
            self->is_suspect |= kt_any(kt_abs(margin) <= KT_SHADOW_TOLERANCE);
        }
    }
}

static bool holds_floats(const kt_texture *texture) {
    return texture && kt_format_describe(kt_texture_format(texture))->type == KT_CHANNEL_FLOAT;
}

static void hear_fetch(void *user, const char *file, int line, const kt_fetch_report *report) {
    (void)file, (void)line;
    hearing *self = user;
    self->is_suspect |= report->read
                            ? holds_floats(kt_draw_sampler(self->draw, report->slot)->texture)
                            : !are_finite(&report->result.x, 4);
}

static const stand_in *stand_in_of(const kt_draw *draw) {
    return (const stand_in *)draw->shader;
}

static void vertex(const kt_vertex *in, kt_float *varyings) {
    const stand_in *self = stand_in_of(in->draw);
    hearing heard = {.draw = in->draw};
    kt_vertex tapped = *in;
    tapped.taps = &(kt_tap_sink){hear_tap, hear_fetch, &heard, NULL};
    self->real->vertex(&tapped, varyings);
    kt_float4 position;
    if (self->real->position) {
        self->real->position(&tapped, &position);
    }
    if (heard.is_suspect || !are_finite(varyings, self->code.varying_count)) {
        self->all->suspects_all = true;
    }
}

static void shade(kt_pixel_batch *batch) {
    const stand_in *self = stand_in_of(batch->draw);
    const screen *all = self->all;
    hearing heard = {.draw = batch->draw};
    batch->taps = &(kt_tap_sink){hear_tap, hear_fetch, &heard, NULL};
    self->real->shade(batch);
    batch->taps = NULL;
    const size_t inputs = kt_input_count(self->code.varying_count, self->code.derives);
    if (!heard.is_suspect && are_finite(&batch->colors->x, (size_t)4 * batch->count) &&
        are_finite(batch->inputs, inputs * batch->count)) {
        return;
    }
    for (const kt_block *block = batch->blocks; block < batch->blocks + batch->count; block++) {
        for (uint32_t lanes = block->needed; lanes; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes), y = block->y + KT_LANE_ROW(lane);
            all->suspects[(size_t)(all->flips ? all->area.height - 1 - y : y) *
                              (size_t)all->area.width +
                          (size_t)(block->x + KT_LANE_COLUMN(lane))] = true;
        }
    }
}

// False if only a probe can tell.
static bool cast(stand_in *self, const kt_shader *real, screen *all) {
    const kt_shader_code *code = real->trace ? real->trace : real->code[KT_THIS_ISA];
    if (!code || code->shade_vertices) {
        return false;
    }
    *self = (stand_in){*real, *code, code, all};
    self->code.vertex = vertex;
    self->code.shade = shade;
    self->code.test = code->test ? shade : NULL;
    memset(self->shader.code, 0, sizeof self->shader.code);
    self->shader.code[KT_ISA_PORTABLE] = &self->code;
    self->shader.code[KT_THIS_ISA] = &self->code;
    return true;
}

bool kt_screen_pass(kt_tracer *tracer, uint32_t index, const bool *in_c, bool *suspects,
                    kt_error *error) {
    const kt_pass *pass = &kt_tracer_frame(tracer)->passes[index];
    screen all = {suspects, kt_tracer_area(tracer, index),
                  kt_tracer_texel_row(tracer, index, 0) != 0, false};
    kt_draw *draws = calloc(pass->draw_count + 1, sizeof *draws);
    stand_in *stand_ins = calloc(pass->draw_count + 1, sizeof *stand_ins);
    bool done = (draws && stand_ins) || KT_FAIL(error, "out of memory"), has_any = false;
    for (uint32_t draw = 0; done && draw < pass->draw_count; draw++) {
        const kt_draw *own = &pass->draws[draw];
        draws[draw].shader = in_c[draw] ? &stand_ins[draw].shader : own->shader;
        has_any |= in_c[draw];
        // A blend of floats can overflow.
        if (in_c[draw] && (!cast(&stand_ins[draw], own->shader, &all) ||
                           (own->blend.enabled && holds_floats(pass->color)))) {
            all.suspects_all = true;
        }
    }
    done =
        done && (!has_any || all.suspects_all || kt_tracer_rehearse(tracer, index, draws, error));
    if (all.suspects_all) {
        memset(suspects, true, (size_t)all.area.width * (size_t)all.area.height);
    }
    free(draws);
    free(stand_ins);
    return done;
}
