// Finds the first pass whose target a backend leaves out of range, and the draw that does it.
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// One target of one pass. `texels` receives each reading, and the ranges have a float per channel.
typedef struct probe {
    kt_trial *trial;
    const kt_backend *backend, *cpu;
    uint32_t pass, target, draw_count;
    kt_texture *copy; // that a target is read through, unless it is a plain 2D one
    kt_pass *passes;  // room for the frame's, and one more

    kt_format format;
    float step, relative_step; // between the target's values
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
    const bool is_depth = of->target == KT_DEPTH_TARGET;
    const kt_target source = kt_pass_target(&frame->passes[of->pass], of->target);
    const kt_rect area = kt_pass_area(&frame->passes[of->pass], frame->width, frame->height);
    const kt_corners all = {0, 0, area.width, area.height};
    const kt_copy copy = {
        source.texture,
        source.slice,
        is_depth ? KT_DEPTH_TARGET : 0,
        all,
        all,
        .skew = frame->passes[of->pass].draw_count ? frame->passes[of->pass].draws->skew : NULL};
    kt_frame start = *frame;
    start.passes = memcpy(of->passes, frame->passes, (of->pass + 1) * sizeof *of->passes);
    start.pass_count = of->pass + (of->copy ? 2 : 1);
    of->passes[of->pass].draw_count = of->draw_count;
    of->passes[of->pass + 1] = (kt_pass){.color = is_depth ? NULL : of->copy,
                                         .depth = is_depth ? of->copy : NULL,
                                         .depth_only = is_depth,
                                         .copies = &copy,
                                         .copy_count = 1};
    return kt_backend_read_pass(backend, backend->read_pass ? frame : &start, start.pass_count - 1,
                                is_depth ? NULL : texels, is_depth ? texels : NULL, error);
}

// With the same margin as the output's ranges. A NaN is never outside.
static uint64_t count_outside(const probe *of, const void *texels) {
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < of->pixels; pixel++) {
        bool outside = false;
        for (size_t at = pixel * of->channels; at < (pixel + 1) * of->channels; at++) {
            const float step = of->step + fabsf(of->high[at]) * of->relative_step;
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

static finding run_probe(probe *of) {
    kt_trial *trial = of->trial;
    kt_error unread;
    kt_variant_reset(&trial->variant);
    if (read_into(of, of->backend, trial->variant.original, of->actual, &unread) != KT_RENDERED) {
        return UNREADABLE;
    }
    // A few texels may stray here too, and would draw the blame from the pass that deserves it.
    const uint64_t few =
        of->pixels / 2048 < trial->outside / 2 ? of->pixels / 2048 : trial->outside / 2;
    uint64_t missed = 0;
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_set_run(&trial->variant, trial->profile, run);
        if (read_into(of, of->cpu, &trial->variant.frame, of->texels, trial->error) !=
            KT_RENDERED) {
            return TROUBLE;
        }
        missed += run < KT_LIMIT_RUNS ? 0 : count_outside(of, of->texels);
        include(of, run == 0);
        // Further runs only widen the ranges.
        if (count_outside(of, of->actual) <= missed + few) {
            return IN_RANGE;
        }
    }
    return OUT_OF_RANGE;
}

// A very wrong image may not show that its GPU has few bits, and a pass must not take the blame.
static finding run_probes(probe *of) {
    kt_variant *variant = &of->trial->variant;
    const kt_grids fitted = variant->grids;
    finding found = run_probe(of);
    for (int clips = 0; clips <= 1 && of->trial->may_be_coarse && found == OUT_OF_RANGE; clips++) {
        variant->grids = (kt_grids){.pixel_step = 0x1p-4f, .clips_to_viewport = clips};
        found = run_probe(of);
    }
    variant->grids = fitted;
    kt_variant_reset(variant);
    return found;
}

static void choose_format(probe *of, kt_format own) {
    const kt_format_info *info = kt_format_describe(own);
    const int bits = info->bits[2] ? info->bits[2] : info->bits[0];
    of->format = info->stored <= KT_DEPTH32F ? info->stored : KT_RGBA32F;
    of->channels = is_unorm(of->format) ? 4 : kt_format_bytes(of->format) / sizeof(float);
    if (info->type == KT_CHANNEL_FLOAT) {
        of->relative_step = bits == 32 ? 0x1p-20f : bits == 16 ? 0x1p-10f : 0x1p-5f;
        of->step = bits == 32 ? 0 : 0x1p-14f;
    } else {
        const int kept = kt_format_describe(of->format)->bits[0];
        of->step = ldexpf(1, (is_unorm(of->format) ? kept : 0) - (bits < 20 ? bits : 20));
    }
}

// Nothing is said of integers.
static finding check_target(probe of) {
    const kt_frame *frame = of.trial->variant.original;
    const kt_pass *pass = &frame->passes[of.pass];
    const kt_texture *target = kt_pass_target(pass, of.target).texture;
    const kt_rect area = kt_pass_area(pass, frame->width, frame->height);
    const kt_texture_desc desc =
        target ? kt_texture_describe(target)
               : (kt_texture_desc){frame->width, frame->height, .format = KT_RGBA8};
    const bool is_plain = desc.format <= KT_DEPTH32F && desc.kind == KT_TEXTURE_2D &&
                          desc.supplied_levels <= 1 && of.target % KT_DEPTH_TARGET == 0;
    if (kt_holds_integers(desc.format) || (!is_plain && of.backend->read_pass)) {
        return of.backend->read_pass ? UNREADABLE : IN_RANGE;
    }
    choose_format(&of, desc.format);
    const kt_texture_desc read =
        is_plain
            ? desc
            : (kt_texture_desc){(uint32_t)area.width, (uint32_t)area.height, .format = of.format};
    of.pixels = (size_t)read.width * read.height;
    of.copy = is_plain ? NULL : kt_texture_create(&read, NULL);
    of.passes = calloc(of.pass + 2, sizeof *of.passes);
    of.texels = calloc(of.pixels, kt_format_bytes(of.format));
    of.actual = calloc(of.pixels, kt_format_bytes(of.format));
    of.low = calloc(of.pixels * of.channels, sizeof(float));
    of.high = calloc(of.pixels * of.channels, sizeof(float));
    finding found = TROUBLE;
    if ((is_plain || of.copy) && of.passes && of.texels && of.actual && of.low && of.high) {
        found = run_probes(&of);
    } else {
        kt_error_set(of.trial->error, "out of memory to judge pass %u", of.pass);
    }
    kt_texture_release(of.copy);
    free(of.passes);
    free(of.texels);
    free(of.actual);
    free(of.low);
    free(of.high);
    return found;
}

// It leaves the probe at the target that it stopped at.
static finding check_pass(probe *of) {
    const kt_pass *pass = &of->trial->variant.original->passes[of->pass];
    const uint32_t targets = kt_pass_textures(pass) | kt_pass_uses_output(pass);
    of->draw_count = pass->draw_count;
    for (of->target = 0; of->target <= KT_DEPTH_TARGET; of->target++) {
        const finding found = targets >> of->target & 1 ? check_target(*of) : IN_RANGE;
        if (found != IN_RANGE) {
            return found;
        }
    }
    return IN_RANGE;
}

// The fewest draws that put the target out of range. With none, its clear or its copies do.
static finding find_draw(probe of, int64_t *draw) {
    int64_t in_range = -1, out_of_range = of.draw_count;
    while (out_of_range - in_range > 1) {
        of.draw_count = (uint32_t)((in_range + out_of_range) / 2);
        const finding found = check_target(of);
        if (found != IN_RANGE && found != OUT_OF_RANGE) {
            return found;
        }
        *(found == IN_RANGE ? &in_range : &out_of_range) = of.draw_count;
    }
    *draw = in_range;
    return OUT_OF_RANGE;
}

bool kt_find_first_pass(kt_trial *trial, const kt_backend *backend, int64_t *pass, int64_t *draw) {
    const kt_frame *frame = trial->variant.original;
    kt_backend cpu;
    *pass = *draw = -1;
    if (!(backend->read_target || backend->read_pass) || frame->pass_count == 0) {
        return true;
    }
    if (!kt_backend_open_cpu(&cpu, trial->context, trial->error)) {
        return false;
    }
    // The output is out of range, so if no earlier pass is, the last one is. A capture's only
    // copies.
    finding found = IN_RANGE;
    probe of = {trial, backend, .cpu = &cpu};
    while (of.pass + 1 < frame->pass_count && (found = check_pass(&of)) == IN_RANGE) {
        of.pass++;
    }
    const bool is_capture = kt_frame_is_capture(frame);
    *pass = found == UNREADABLE || (found == IN_RANGE && is_capture) ? -1 : (int64_t)of.pass;
    if (found == OUT_OF_RANGE && is_capture && !backend->read_pass) {
        found = find_draw(of, draw);
    }
    kt_backend_close(&cpu);
    return found != TROUBLE;
}
