// Finds the first pass whose target a backend leaves out of range.
#include "trial.h"

#include <math.h>
#include <stdlib.h>

// One target of one pass. `texels` receives each reading, and the ranges have a float per channel.
typedef struct probe {
    uint32_t pass;
    bool depth;
    kt_format format;
    size_t pixels, channels;
    void *texels, *actual;
    float *low, *high;
} probe;

static bool is_unorm(kt_format format) {
    return format == KT_RGBA8 || format == KT_SRGBA8 || format == KT_RGBA16;
}

static float value_at(const probe *of, const void *texels, size_t at) {
    return of->format == KT_RGBA16 ? (float)((const uint16_t *)texels)[at]
           : is_unorm(of->format)  ? (float)((const uint8_t *)texels)[at]
                                   : ((const float *)texels)[at];
}

static kt_outcome read_into(const probe *of, const kt_backend *backend, const kt_frame *frame,
                            void *texels, kt_error *error) {
    return kt_backend_read_pass(backend, frame, of->pass, of->depth ? NULL : texels,
                                of->depth ? texels : NULL, error);
}

// With the same margin as the output's ranges. A NaN is never outside.
static uint64_t count_outside(const probe *of, const void *texels) {
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < of->pixels; pixel++) {
        bool outside = false;
        for (size_t at = pixel * of->channels; at < (pixel + 1) * of->channels; at++) {
            const float step = is_unorm(of->format) ? 1 : fabsf(of->high[at]) * 0x1p-20f;
            const float margin = (of->high[at] - of->low[at]) / 2 + step;
            const float value = value_at(of, texels, at);
            outside |= value < of->low[at] - margin || value > of->high[at] + margin;
        }
        count += outside;
    }
    return count;
}

static void include(probe *of, bool first) {
    for (size_t at = 0; at < of->pixels * of->channels; at++) {
        const float value = value_at(of, of->texels, at);
        of->low[at] = first || value < of->low[at] ? value : of->low[at];
        of->high[at] = first || value > of->high[at] ? value : of->high[at];
    }
}

typedef enum finding { IN_RANGE, OUT_OF_RANGE, UNREADABLE, TROUBLE } finding;

static finding run_probe(kt_trial *trial, const kt_backend *backend, const kt_backend *cpu,
                         probe *of) {
    kt_error unread;
    kt_variant_reset(&trial->variant);
    if (read_into(of, backend, trial->variant.original, of->actual, &unread) != KT_RENDERED) {
        return UNREADABLE;
    }
    uint64_t missed = 0;
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_set_run(&trial->variant, trial->profile, run);
        if (read_into(of, cpu, &trial->variant.frame, of->texels, trial->error) != KT_RENDERED) {
            return TROUBLE;
        }
        missed += run < KT_LIMIT_RUNS ? 0 : count_outside(of, of->texels);
        include(of, run == 0);
    }
    // A few texels may stray here too, and would draw the blame from the pass that deserves it.
    return count_outside(of, of->actual) > missed + of->pixels / 2048 ? OUT_OF_RANGE : IN_RANGE;
}

// A very wrong image may not show that its GPU has few bits, and a pass must not take the blame.
static finding run_probes(kt_trial *trial, const kt_backend *backend, const kt_backend *cpu,
                          probe *of) {
    const kt_grids fitted = trial->variant.grids;
    finding found = run_probe(trial, backend, cpu, of);
    for (int clips = 0; clips <= 1 && trial->may_be_coarse && found == OUT_OF_RANGE; clips++) {
        trial->variant.grids = (kt_grids){.pixel_step = 0x1p-4f, .clips_to_viewport = clips};
        found = run_probe(trial, backend, cpu, of);
    }
    trial->variant.grids = fitted;
    kt_variant_reset(&trial->variant);
    return found;
}

static finding check_target(kt_trial *trial, const kt_backend *backend, const kt_backend *cpu,
                            uint32_t pass, const kt_texture *target, bool depth) {
    const kt_texture_desc desc = target ? kt_texture_describe(target) : (kt_texture_desc){0};
    if (desc.format > KT_DEPTH32F || desc.kind != KT_TEXTURE_2D || desc.supplied_levels > 1) {
        return UNREADABLE;
    }
    const kt_level level = target ? kt_texture_level(target, 0)
                                  : (kt_level){.width = trial->width, .height = trial->height};
    probe of = {pass, depth, target ? kt_texture_format(target) : KT_RGBA8,
                .pixels = (size_t)level.width * level.height};
    const size_t bytes = kt_format_bytes(of.format);
    of.channels = is_unorm(of.format) ? 4 : bytes / sizeof(float);
    of.texels = calloc(of.pixels, bytes);
    of.actual = calloc(of.pixels, bytes);
    of.low = calloc(of.pixels * of.channels, sizeof(float));
    of.high = calloc(of.pixels * of.channels, sizeof(float));
    finding found = TROUBLE;
    if (of.texels && of.actual && of.low && of.high) {
        found = run_probes(trial, backend, cpu, &of);
    } else {
        kt_error_set(trial->error, "out of memory to judge pass %u", pass);
    }
    free(of.texels);
    free(of.actual);
    free(of.low);
    free(of.high);
    return found;
}

bool kt_find_first_pass(kt_trial *trial, const kt_backend *backend, int64_t *pass) {
    const kt_frame *frame = trial->variant.original;
    kt_backend cpu;
    *pass = -1;
    if (!(backend->read_target || backend->read_pass) || frame->pass_count == 0) {
        return true;
    }
    if (!kt_backend_open_cpu(&cpu, trial->context, trial->error)) {
        return false;
    }
    // The output is out of range, so if no earlier pass is, the last one is.
    finding found = IN_RANGE;
    uint32_t index = 0;
    while (found == IN_RANGE && index + 1 < frame->pass_count) {
        const kt_pass *own = &frame->passes[index];
        if (!own->depth_only) {
            found = check_target(trial, backend, &cpu, index, own->color, false);
        }
        if (found == IN_RANGE && own->depth) {
            found = check_target(trial, backend, &cpu, index, own->depth, true);
        }
        index += found == IN_RANGE;
    }
    kt_backend_close(&cpu);
    *pass = found == UNREADABLE ? -1 : (int64_t)index;
    return found != TROUBLE;
}
