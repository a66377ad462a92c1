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

static texel resolve(const drawing *d, const sample *samples) {
    if (d->sample_count == 1) {
        return samples->color;
    }
    if (is_unorm(d->format)) {
        static const uint64_t equal[KT_MAX_SAMPLES] = {1, 1, 1, 1, 1, 1, 1, 1};
        texel colors[KT_MAX_SAMPLES];
        for (int32_t n = 0; n < d->sample_count; n++) {
            colors[n] = samples[n].color;
        }
        return mean(d->format, colors, equal, d->sample_count);
    }
    rgba average;
    for (int k = 0; k < 4; k++) {
        float sum = float_of(samples[0].color.c[k]);
        for (int32_t n = 1; n < d->sample_count; n++) {
            sum += float_of(samples[n].color.c[k]);
        }
        average.c[k] = sum * (1 / (float)d->sample_count);
    }
    return encode(d->format, average);
}

typedef struct targets {
    oracle_image *color, *depth;
    const kt_output *output; // NULL unless the pass draws into it
} targets;

static void load(const drawing *d, targets to) {
    const kt_pass *pass = d->pass;
    const kt_vec4 clear = pass->clear_color;
    sample start = {encode(d->format, (rgba){{clear.x, clear.y, clear.z, clear.w}}),
                    sat(pass->clear_depth), pass->clear_stencil};
    for (int32_t i = 0; i < d->width * d->height; i++) {
        if (pass->keep_color && to.color) {
            start.color = to.color->levels[0].texels[i];
        } else if (pass->keep_color && to.output) {
            start.color = read_output(to.output->format, output_pixel(d, to.output, i));
        }
        if (pass->keep_depth && to.depth) {
            start.depth = sat(float_of(to.depth->levels[0].texels[i].c[0]));
        }
        for (int32_t n = 0; n < d->sample_count; n++) {
            d->samples[i * d->sample_count + n] = start;
        }
    }
}

static void store(const drawing *d, targets to) {
    for (int32_t i = 0; i < d->width * d->height; i++) {
        const sample *samples = &d->samples[i * d->sample_count];
        if (to.color) {
            to.color->levels[0].texels[i] = resolve(d, samples);
        } else if (to.output) {
            write_output(to.output->format, output_pixel(d, to.output, i), resolve(d, samples));
            d->o->counts->outputs[to.output->format]++;
        }
        if (to.depth) {
            to.depth->levels[0].texels[i].c[0] = stored_bits(samples->depth);
        }
    }
    if (to.color) {
        remake_mips(to.color);
    }
    if (to.depth) {
        remake_mips(to.depth);
    }
}

static void run_pass(oracle *o, const kt_frame *frame, const kt_pass *pass,
                     const kt_output *output) {
    const targets to = {pass->color ? image_of(o, pass->color) : NULL,
                        pass->depth ? image_of(o, pass->depth) : NULL,
                        pass->color || pass->depth_only ? NULL : output};
    const oracle_image *sized = to.color ? to.color : to.depth;
    drawing d = {.o = o,
                 .pass = pass,
                 .format = to.color      ? to.color->format
                           : frame->srgb ? KT_SRGBA8
                                         : KT_RGBA8,
                 .width = sized ? sized->levels[0].width : (int32_t)frame->width,
                 .height = sized ? sized->levels[0].height : (int32_t)frame->height,
                 .sample_count = pass->samples ? (int32_t)pass->samples : 1};
    d.samples = calloc((size_t)d.width * (size_t)d.height * (size_t)d.sample_count, sizeof(sample));
    if (!d.samples) {
        FAIL_TEST("out of memory");
    }
    load(&d, to);
    for (uint32_t n = 0; n < pass->draw_count; n++) {
        d.draw = &pass->draws[n];
        d.mesh = oracle_mesh_source(o, d.draw->mesh);
        d.twin = d.draw->shader ? oracle_twin_of(d.draw->shader) : NULL;
        const kt_rect view = d.draw->viewport;
        const bool unset = !view.x && !view.y && !view.width && !view.height;
        d.viewport = unset ? (kt_rect){0, 0, d.width, d.height} : view;
        draw_primitives(&d);
    }
    store(&d, to);
    free(d.samples);
}

void oracle_render(oracle *o, const kt_frame *frame, const kt_output *output) {
    for (uint32_t n = 0; n < frame->pass_count; n++) {
        run_pass(o, frame, &frame->passes[n], output);
    }
}
