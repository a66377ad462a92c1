// Resolving samples, and a pass's copies.
#include "rules.h"

texel resolved(kt_format format, const texel *samples, int32_t count) {
    if (count == 1 || is_integer(format)) {
        return samples[0];
    }
    if (is_unorm(format)) {
        static const uint64_t equal[KT_MAX_SAMPLES] = {1, 1, 1, 1, 1, 1, 1, 1};
        return mean(format, samples, equal, count);
    }
    rgba average;
    for (int k = 0; k < 4; k++) {
        float sum = decode(format, samples[0]).c[k];
        for (int32_t n = 1; n < count; n++) {
            sum += decode(format, samples[n]).c[k];
        }
        average.c[k] = sum * (1 / (float)count);
    }
    return encode(format, average);
}

// False where the pixel's centre lies outside the rectangle, or its image outside the source.
static bool source_at(int32_t pixel, double to0, double to1, double from0, double from1,
                      int32_t size, double *at) {
    const double centre = pixel + 0.5;
    if ((centre < to0) == (centre < to1) || from0 == from1) {
        return false;
    }
    *at = from0 + (centre - to0) * (from1 - from0) / (to1 - to0);
    return *at >= 0 && *at < size;
}

static bool stretches(const kt_copy *copy) {
    const kt_corners a = copy->from, b = copy->to;
    return fabs((double)a.x1 - a.x0) != fabs((double)b.x1 - b.x0) ||
           fabs((double)a.y1 - a.y0) != fabs((double)b.y1 - b.y0);
}

// A texel keeps its bits where the formats agree, even those of a NaN.
static texel converted(kt_format from, kt_format to, texel source) {
    return from == to ? source : encode_for(to, decode(from, source));
}

static void copy_pixel(const drawing *d, const kt_copy *copy, double x, double y, sample *samples) {
    const oracle_image *image = image_of(d->o, copy->source);
    const oracle_level *level = &image->levels[copy->slice.level];
    const int32_t count = image->kind == KT_TEXTURE_SAMPLES ? level->layers : 1;
    texel texels[KT_MAX_SAMPLES] = {0};
    for (int32_t n = 0; n < count; n++) {
        texels[n] = *texel_in(level, (int32_t)x, (int32_t)y, (int32_t)copy->slice.layer + n);
    }
    const bool each = count == d->sample_count;
    const bool filters =
        copy->linear && count == 1 && !is_integer(image->format) && stretches(copy);
    for (int32_t n = 0; n < d->sample_count; n++) {
        const texel own = texels[each ? n : 0];
        if (copy->target == KT_DEPTH_TARGET) {
            samples[n].depth = sat(float_of(own.c[0]));
        } else if (copy->target == KT_STENCIL_TARGET) {
            samples[n].stencil = (uint8_t)own.c[0];
        } else if (filters) {
            samples[n].colors[copy->target] =
                encode_for(d->formats[copy->target],
                           filter_layer(image, copy->slice, (float)(x / level->width),
                                        (float)(y / level->height)));
            d->o->counts->filtered_copies++;
        } else {
            samples[n].colors[copy->target] =
                converted(image->format, d->formats[copy->target],
                          each ? own : resolved(image->format, texels, count));
            d->o->counts->resolved_copies += !each && count > 1;
        }
    }
    d->o->counts->copied[copy->target]++;
}

void make_copy(const drawing *d, const kt_copy *copy) {
    const oracle_level *level = &image_of(d->o, copy->source)->levels[copy->slice.level];
    const kt_corners from = copy->from, to = copy->to;
    for (int32_t index = 0; index < d->width * d->height; index++) {
        const int32_t i = index % d->width, j = index / d->width;
        double x, y;
        if ((!copy->scissor_test || contains(copy->scissor, i, j)) &&
            source_at(i, to.x0, to.x1, from.x0, from.x1, level->width, &x) &&
            source_at(j, to.y0, to.y1, from.y0, from.y1, level->height, &y)) {
            copy_pixel(d, copy, x, y, &d->samples[index * d->sample_count]);
        }
    }
}
