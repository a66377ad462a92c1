// Rehearses a pass with a watch for each GLSL shader, and a stand-in for each other one that hides.
#include "program.h"

#include <karat/shader.h>

#include <stdlib.h>

typedef struct stand_in {
    kt_shader shader;
    kt_shader_code codes[KT_ISA_COUNT];
    const kt_shader *real;
    const kt_stakeout *stakeout;
} stand_in;

// What was made for one draw. Most borrow an earlier draw's.
typedef struct role {
    kt_glsl_watch *watch;
    stand_in *stand_in;
} role;

static const kt_pass *pass_of(const kt_stakeout *self) {
    return &kt_tracer_frame(self->tracer)->passes[self->pass];
}

static size_t place_at(const kt_stakeout *self, int32_t x, int32_t y) {
    return (size_t)(self->flips ? self->area.height - 1 - y : y) * (size_t)self->area.width +
           (size_t)x;
}

size_t kt_stakeout_place(const kt_stakeout *stakeout, const kt_glsl_moment *moment, uint32_t lane) {
    return place_at(stakeout, moment->x + (int32_t)(lane % moment->width),
                    moment->y + (int32_t)(lane / moment->width));
}

static void cover(kt_pixel_batch *batch, kt_isa isa) {
    const stand_in *self = (const stand_in *)batch->draw->shader;
    const int32_t width = isa >= KT_ISA_AVX2 ? 4 : 2;
    self->real->code[isa]->shade(batch);
    for (const kt_block *block = batch->blocks; block < batch->blocks + batch->count; block++) {
        for (uint32_t lanes = block->needed & ~block->discarded; lanes; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            self->stakeout->cover(self->stakeout, place_at(self->stakeout, block->x + lane % width,
                                                           block->y + lane / width));
        }
    }
}

#define COVER(isa)                                   \
    static void cover_##isa(kt_pixel_batch *batch) { \
        cover(batch, KT_ISA_##isa);                  \
    }
COVER(PORTABLE)
COVER(NEON)
COVER(SSE2)
COVER(AVX2)
COVER(AVX512)

static stand_in *create_stand_in(const kt_stakeout *stakeout, const kt_shader *real) {
    static void (*const covers[KT_ISA_COUNT])(kt_pixel_batch *) = {[KT_ISA_PORTABLE] =
                                                                       cover_PORTABLE,
                                                                   [KT_ISA_NEON] = cover_NEON,
                                                                   [KT_ISA_SSE2] = cover_SSE2,
                                                                   [KT_ISA_AVX2] = cover_AVX2,
                                                                   [KT_ISA_AVX512] = cover_AVX512};
    stand_in *self = malloc(sizeof *self);
    if (self) {
        *self = (stand_in){.shader = *real, .real = real, .stakeout = stakeout};
    }
    for (int isa = 0; self && isa < KT_ISA_COUNT; isa++) {
        if (real->code[isa]) {
            self->codes[isa] = *real->code[isa];
            self->codes[isa].shade = covers[isa];
            self->shader.code[isa] = &self->codes[isa];
        }
    }
    return self;
}

static bool cast(kt_stakeout *self, uint32_t index, role *own, kt_error *error) {
    const kt_pass *pass = pass_of(self);
    const kt_draw *draw = &pass->draws[index];
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    const kt_shader **shader = &self->draws[index].shader;
    if (program && index > 0 && draw[-1].shader == draw->shader) {
        *shader = self->draws[index - 1].shader;
    } else if (program) {
        own->watch = kt_glsl_watch_create(program, self->interest, self->watcher, self, error);
        *shader = own->watch ? kt_glsl_watch_shader(own->watch) : NULL;
    } else if (draw->shader && kt_draw_hides(draw, pass) && pass->samples <= 1) {
        own->stand_in = create_stand_in(self, draw->shader);
        *shader = own->stand_in ? &own->stand_in->shader : NULL;
    } else {
        *shader = draw->shader;
    }
    return *shader || !draw->shader || KT_FAIL(error, "out of memory");
}

bool kt_stakeout_run(kt_stakeout *self, kt_error *error) {
    const uint32_t count = pass_of(self)->draw_count;
    self->area = kt_tracer_area(self->tracer, self->pass);
    self->flips = kt_tracer_texel_row(self->tracer, self->pass, 0) != 0;
    self->draws = calloc(count + 1, sizeof *self->draws);
    role *roles = calloc(count + 1, sizeof *roles);
    bool done = (self->draws && roles) || KT_FAIL(error, "out of memory");
    for (uint32_t index = 0; done && index < count; index++) {
        done = cast(self, index, &roles[index], error);
    }
    done = done && kt_tracer_rehearse(self->tracer, self->pass, self->draws, error);
    for (uint32_t index = 0; roles && index < count; index++) {
        kt_glsl_watch_destroy(roles[index].watch);
        free(roles[index].stand_in);
    }
    free(roles);
    free(self->draws);
    return done;
}

bool kt_pass_has_glsl(const kt_pass *pass) {
    bool has = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        has |= kt_glsl_program_of(pass->draws[index].shader) != NULL;
    }
    return has;
}

bool *kt_draws_in_c(const kt_pass *pass) {
    bool *flags = calloc(pass->draw_count + 1, sizeof *flags);
    for (uint32_t index = 0; flags && index < pass->draw_count; index++) {
        flags[index] = pass->draws[index].shader && !kt_glsl_program_of(pass->draws[index].shader);
    }
    return flags;
}
