// A pass: filling the samples, resolving them, and the caller's output.
#include "rules.h"

#include "support/testing.h"

#include <stdlib.h>

static uint8_t *output_pixel(const drawing *d, const kt_output *output, int32_t index) {
    const int32_t row = index / d->width;
    const ptrdiff_t size = output->format == KT_OUTPUT_RGB565 ? 2 : 4;
    const ptrdiff_t stride = output->stride ? output->stride : size * d->width;
    return (uint8_t *)output->pixels + size * (index % d->width) +
           stride * (d->pass->convention == KT_OPENGL ? d->height - 1 - row : row);
}

static texel read_output(kt_output_format format, const uint8_t *bytes) {
    if (format == KT_OUTPUT_RGB565) {
        uint16_t packed;
        memcpy(&packed, bytes, sizeof packed);
        const uint32_t V = packed;
        return (texel){{(V / 2048 * 255 + 15) / 31, (V / 32 % 64 * 255 + 31) / 63,
                        (V % 32 * 255 + 15) / 31, 255}};
    }
    return format == KT_OUTPUT_BGRX8 ? (texel){{bytes[2], bytes[1], bytes[0], 255}}
                                     : oracle_unpack(KT_RGBA8, bytes);
}

static void write_output(kt_output_format format, uint8_t *bytes, texel color) {
    const uint32_t *C = color.c;
    if (format == KT_OUTPUT_RGB565) {
        const uint16_t packed = (uint16_t)((C[0] * 31 + 127) / 255 * 2048 +
                                           (C[1] * 63 + 127) / 255 * 32 + (C[2] * 31 + 127) / 255);
        memcpy(bytes, &packed, sizeof packed);
        return;
    }
    const texel ordered = format == KT_OUTPUT_BGRX8 ? (texel){{C[2], C[1], C[0], 255}} : color;
    for (int k = 0; k < 4; k++) {
        bytes[k] = (uint8_t)ordered.c[k];
    }
}

static texel *texel_of(const oracle_image *image, kt_slice slice, int32_t x, int32_t y, int32_t n) {
    return texel_in(&image->levels[slice.level], x, y,
                    image->kind == KT_TEXTURE_SAMPLES ? n : (int32_t)slice.layer);
}

// `output` is NULL unless it is this target.
static void load(const drawing *d, uint32_t number, const kt_output *output) {
    const kt_target target = kt_pass_target(d->pass, number);
    const oracle_image *image = target.texture ? image_of(d->o, target.texture) : NULL;
    rgba clear;
    memcpy(&clear, &target.clear, sizeof clear);
    texel start = number == KT_DEPTH_TARGET     ? encode(KT_DEPTH32F, clear)
                  : number == KT_STENCIL_TARGET ? (texel){{(uint32_t)clear.c[0]}}
                                                : encode_for(d->formats[number], clear);
    for (int32_t at = 0; at < d->width * d->height * d->sample_count; at++) {
        const int32_t i = at / d->sample_count;
        if (target.keep && image) {
            start =
                *texel_of(image, target.slice, i % d->width, i / d->width, at % d->sample_count);
        } else if (target.keep && output) {
            start = read_output(output->format, output_pixel(d, output, i));
        }
        if (number == KT_DEPTH_TARGET) {
            d->samples[at].depth = sat(float_of(start.c[0]));
        } else if (number == KT_STENCIL_TARGET) {
            d->samples[at].stencil = (uint8_t)start.c[0];
        } else {
            d->samples[at].colors[number] = start;
        }
    }
}

static void store(const drawing *d, uint32_t number, const kt_output *output) {
    const kt_target target = kt_pass_target(d->pass, number);
    oracle_image *image = target.texture ? image_of(d->o, target.texture) : NULL;
    const bool each = image && image->kind == KT_TEXTURE_SAMPLES;
    for (int32_t i = 0; (image || output) && i < d->width * d->height; i++) {
        texel own[KT_MAX_SAMPLES] = {0};
        for (int32_t n = 0; n < d->sample_count; n++) {
            const sample *from = &d->samples[i * d->sample_count + n];
            own[n] = number == KT_DEPTH_TARGET     ? (texel){{stored_bits(from->depth)}}
                     : number == KT_STENCIL_TARGET ? (texel){{from->stencil}}
                                                   : from->colors[number];
        }
        if (number < KT_MAX_COLORS && !each) {
            own[0] = resolved(stored_format(d->formats[number]), own, d->sample_count);
        }
        for (int32_t n = 0; image && n < (each ? d->sample_count : 1); n++) {
            *texel_of(image, target.slice, i % d->width, i / d->width, n) = own[n];
        }
        if (output) {
            write_output(output->format, output_pixel(d, output, i), own[0]);
            d->o->counts->outputs[output->format]++;
        }
        d->o->counts->stored_samples += each;
    }
    if (image) {
        remake_mips(image);
    }
}

// Returns whether the pass draws into the output.
static bool find_targets(drawing *d, const kt_frame *frame) {
    const kt_pass *pass = d->pass;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target target = kt_pass_target(pass, number);
        if (!target.texture) {
            continue;
        }
        const oracle_image *image = image_of(d->o, target.texture);
        d->width = image->levels[target.slice.level].width;
        d->height = image->levels[target.slice.level].height;
        if (number < KT_MAX_COLORS) {
            d->color_bits |= 1U << number;
            d->formats[number] = image->own_format;
        }
    }
    const bool has_output = !d->color_bits && !pass->depth_only;
    if (has_output) {
        d->color_bits = 1;
        d->formats[0] = frame->srgb ? KT_SRGBA8 : KT_RGBA8;
    }
    d->width = has_output ? (int32_t)frame->width : pass->width ? (int32_t)pass->width : d->width;
    d->height = has_output     ? (int32_t)frame->height
                : pass->height ? (int32_t)pass->height
                               : d->height;
    return has_output;
}

static void run_draw(drawing *d, const kt_draw *draw) {
    d->draw = draw;
    d->extras = draw->extras ? *draw->extras : (kt_draw_extras){0};
    d->captured = 0;
    d->mesh = draw->mesh ? oracle_mesh_source(d->o, draw->mesh) : NULL;
    d->twin = draw->shader ? oracle_twin_of(draw->shader) : NULL;
    const kt_rect view = draw->viewport;
    const bool unset = !view.x && !view.y && !view.width && !view.height;
    d->viewport = unset ? (kt_rect){0, 0, d->width, d->height} : view;
    (draw->mesh ? draw_mesh : draw_streams)(d);
}

static void run_pass(oracle *o, const kt_frame *frame, const kt_pass *pass,
                     const kt_output *output) {
    drawing d = {.o = o, .pass = pass, .sample_count = pass->samples ? (int32_t)pass->samples : 1};
    const bool has_output = find_targets(&d, frame);
    d.samples = calloc((size_t)d.width * (size_t)d.height * (size_t)d.sample_count, sizeof(sample));
    if (!d.samples) {
        FAIL_TEST("out of memory");
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        if (number >= KT_MAX_COLORS || d.color_bits >> number & 1) {
            load(&d, number, has_output && number == 0 ? output : NULL);
        }
    }
    for (uint32_t n = 0; n < pass->copy_count; n++) {
        make_copy(&d, &pass->copies[n]);
    }
    for (uint32_t n = 0; n < pass->draw_count; n++) {
        run_draw(&d, &pass->draws[n]);
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        store(&d, number, has_output && number == 0 ? output : NULL);
    }
    if (pass->made_levels) {
        make_levels(image_of(o, pass->color), pass->color_slice.level, pass->made_levels);
        o->counts->made_levels += pass->made_levels;
    }
    free(d.samples);
}

void oracle_render(oracle *o, const kt_frame *frame, const kt_output *output) {
    for (uint32_t n = 0; n < frame->pass_count; n++) {
        run_pass(o, frame, &frame->passes[n], output);
    }
}
