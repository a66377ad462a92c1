// Wrapping, filtering and the level of detail.
#include "rules.h"

static const rgba white = {{1, 1, 1, 1}};

// A read that has found its texture.
typedef struct reading {
    oracle_read read;
    const kt_sampler *sampler;
    const oracle_image *image; // with only the levels that the sampler sees
    oracle_counts *counts;
    kt_format format;
    int32_t layer; // of a cube or an array
    bool nearest;
    float reads; // N, of an anisotropic one
} reading;

static float wrapped(float u, kt_wrap wrap) {
    if (wrap == KT_MIRROR) {
        const float h = u * 0.5f, m = (h - floorf(h)) * 2;
        return sat(min(m, 2 - m));
    }
    return sat(wrap == KT_REPEAT ? u - floorf(u) : u);
}

static rgba mix(rgba a, rgba b, int32_t weight) {
    for (int k = 0; k < 4; k++) {
        a.c[k] = a.c[k] + (b.c[k] - a.c[k]) * ((float)weight / 256);
    }
    return a;
}

typedef struct texel_pair {
    int32_t first, second, weight;
} texel_pair;

static texel_pair pair_at(const reading *r, int axis, int32_t N) {
    const bool cube = r->image->kind == KT_TEXTURE_CUBE;
    const kt_wrap wraps[3] = {r->sampler->wrap_u, r->sampler->wrap_v, r->sampler->wrap_w};
    const int32_t O = r->read.offset[axis];
    const float u = wrapped(O ? r->read.at[axis] + (float)O / (float)N : r->read.at[axis],
                            cube ? KT_CLAMP : wraps[axis]);
    if (r->nearest) {
        const int32_t only = (int32_t)clamp_int((int64_t)floorf(u * (float)N), 0, N - 1);
        return (texel_pair){only, only, 0};
    }
    int32_t T = rne(u * (float)(256 * N)) - 128;
    if (wraps[axis] != KT_REPEAT && !cube) {
        T = (int32_t)clamp_int(T, 0, 256 * (N - 1));
    }
    T += 256 * N; // so that / and % see no negative number
    const int32_t first = T / 256, weight = T % 256, second = weight ? first + 1 : first;
    return cube ? (texel_pair){first - N, second - N, weight}
                : (texel_pair){first % N, second % N, weight};
}

static rgba entering(const reading *r, const oracle_level *level, int32_t x, int32_t y, int32_t z) {
    const texel stored = r->image->kind == KT_TEXTURE_CUBE
                             ? cube_texel(r->image, level, z, x, y, r->counts)
                             : *texel_in(level, x, y, z);
    if (r->read.compares) {
        const bool is_unorm_depth =
            is_depth(r->image->own_format) && r->image->own_format != KT_DEPTH32F;
        const bool passes = compare(r->sampler->compare,
                                    is_unorm_depth ? sat(r->read.reference) : r->read.reference,
                                    decode(r->format, stored).c[0]);
        return (rgba){{passes ? 1 : 0, 0, 0, 1}};
    }
    return undivided(r->format, stored);
}

static rgba in_layer(const reading *r, const oracle_level *level, int32_t z) {
    const texel_pair x = pair_at(r, 0, level->width), y = pair_at(r, 1, level->height);
    const rgba t00 = entering(r, level, x.first, y.first, z);
    if (r->nearest) {
        return t00;
    }
    return mix(mix(t00, entering(r, level, x.second, y.first, z), x.weight),
               mix(entering(r, level, x.first, y.second, z),
                   entering(r, level, x.second, y.second, z), x.weight),
               y.weight);
}

static rgba in_level(const reading *r, int32_t index) {
    const oracle_level *level = &r->image->levels[index];
    if (r->image->kind != KT_TEXTURE_3D) {
        return in_layer(r, level, r->layer);
    }
    const texel_pair z = pair_at(r, 2, level->layers);
    const rgba first = in_layer(r, level, z.first);
    return z.weight ? mix(first, in_layer(r, level, z.second), z.weight) : first;
}

static float squared_step(const oracle_image *image, const float step[3]) {
    const oracle_level *base = image->levels;
    const float du = step[0] * (float)base->width, dv = step[1] * (float)base->height;
    const float dw = step[2] * (float)base->layers;
    return image->kind == KT_TEXTURE_3D ? du * du + dv * dv + dw * dw : du * du + dv * dv;
}

static int32_t F(float x) {
    return rne(clamp(x, -64, 64) * 256);
}

static int32_t level_of_detail(const reading *r) {
    static const float P[] = {184.653298f, -91.7394769f, 56.3966762f, -28.8131873f, 7.50911228f};
    int32_t L = F(r->read.lod);
    if (r->read.derives) {
        const float p =
            max(squared_step(r->image, r->read.ddx), squared_step(r->image, r->read.ddy)) /
            (r->reads * r->reads);
        int exponent;
        const float m = 2 * frexpf(clamp(p, 0x1p-30f, 0x1p30f), &exponent) - 1;
        L += 128 * (exponent - 1) + rne(m * polynomial(m, P, 5));
    }
    const kt_sampler_extras *extras = r->sampler->extras;
    L += extras ? F(extras->lod_bias) : 0;
    return extras && extras->limits_lod
               ? (int32_t)clamp_int(L, F(extras->min_lod), F(extras->max_lod))
               : L;
}

// Chooses between the two filters, and returns where among the levels to read.
static int32_t choose_filter(reading *r) {
    static const struct {
        bool nearest, mips, nearest_mip;
    } filters[] = {[KT_TRILINEAR] = {false, true, false},
                   [KT_LINEAR] = {false, false, false},
                   [KT_NEAREST] = {true, false, false},
                   [KT_LINEAR_MIP_NEAREST] = {false, true, true},
                   [KT_NEAREST_MIP_LINEAR] = {true, true, false},
                   [KT_NEAREST_MIP_NEAREST] = {true, true, true}};
    const kt_filter filter = r->sampler->filter;
    const bool whole = is_integer(r->format);
    int32_t L = level_of_detail(r);
    r->nearest = filters[filter].nearest;
    if (L <= 0 && r->sampler->mag_filter != KT_MAG_AS_FILTER) {
        r->nearest = r->sampler->mag_filter == KT_MAG_NEAREST;
        r->counts->magnified_otherwise += r->nearest != filters[filter].nearest;
    }
    r->nearest |= whole;
    L = filters[filter].mips ? (int32_t)clamp_int(L, 0, 256 * (r->image->level_count - 1)) : 0;
    return filters[filter].nearest_mip || whole ? (L + 127) / 256 * 256 : L;
}

static const kt_sampler *sampler_in(const kt_draw *draw, int slot) {
    const int beyond = slot - KT_MAX_SAMPLERS;
    const kt_sampler *sampler = beyond < 0 ? &draw->samplers[slot]
                                : beyond < (int)draw->more_sampler_count
                                    ? &draw->more_samplers[beyond]
                                    : NULL;
    return sampler && sampler->texture ? sampler : NULL;
}

static kt_format read_format(const kt_sampler *sampler, const oracle_image *image) {
    return sampler->undecoded && image->format == KT_SRGBA8 ? KT_RGBA8 : image->format;
}

static oracle_image seen_by(oracle *o, const kt_sampler *sampler) {
    oracle_image image = *image_of(o, sampler->texture);
    const kt_sampler_extras *extras = sampler->extras;
    if (extras) {
        image.level_count =
            extras->level_count ? extras->level_count : image.level_count - extras->first_level;
        memmove(image.levels, image.levels + extras->first_level,
                image.level_count * sizeof *image.levels);
        o->counts->from_later_levels += extras->first_level > 0;
    }
    return image;
}

static rgba swizzled(oracle *o, const kt_sampler *sampler, rgba in) {
    const float one = is_integer(image_of(o, sampler->texture)->format) ? float_of(1) : 1;
    rgba out = in;
    for (int k = 0; sampler->extras && k < 4; k++) {
        const float choices[] = {in.c[k], in.c[0], in.c[1], in.c[2], in.c[3], 0, one};
        out.c[k] = choices[sampler->extras->swizzle[k]];
        o->counts->swizzled += sampler->extras->swizzle[k] != KT_SWIZZLE_SAME;
    }
    return out;
}

oracle_level oracle_size(const oracle_pixel *px, int slot, int32_t level) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    if (!sampler) {
        return (oracle_level){1, 1, 1, NULL};
    }
    const oracle_image image = seen_by(px->o, sampler);
    return image.levels[clamp_int(level, 0, image.level_count - 1)];
}

rgba oracle_fetch_from(const oracle_pixel *px, int slot, int32_t level, const int32_t at[3]) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    const oracle_level own = oracle_size(px, slot, level);
    if (!sampler || !own.texels) {
        return white;
    }
    return swizzled(px->o, sampler,
                    decode(read_format(sampler, image_of(px->o, sampler->texture)),
                           *texel_in(&own, (int32_t)clamp_int(at[0], 0, own.width - 1),
                                     (int32_t)clamp_int(at[1], 0, own.height - 1),
                                     (int32_t)clamp_int(at[2], 0, own.layers - 1))));
}

rgba oracle_fetch(const oracle_pixel *px, int slot, int32_t x, int32_t y) {
    return oracle_fetch_from(px, slot, 0, (const int32_t[]){x, y, 0});
}

static void count_read(const reading *r, int slot) {
    oracle_counts *counts = r->counts;
    counts->sampled[r->format][r->sampler->filter]++;
    counts->wraps[r->sampler->wrap_u] += r->read.at[0] < 0 || r->read.at[0] > 1;
    counts->by_kind[r->image->kind]++;
    counts->by_slot[slot]++;
    counts->compared[r->sampler->compare] += r->read.compares;
}

static rgba at_level(const reading *r, int32_t L) {
    rgba S = in_level(r, L / 256);
    if (L % 256 != 0) {
        r->counts->between_levels++;
        S = mix(S, in_level(r, L / 256 + 1), L % 256);
    }
    for (int k = 0; k < 4 && !r->read.compares && is_unorm(r->format); k++) {
        S.c[k] /= format_scale(r->format);
    }
    return S;
}

static bool is_anisotropic(const reading *r) {
    const kt_filter filter = r->sampler->filter;
    return r->sampler->extras && r->sampler->extras->anisotropy > 1 && r->read.derives &&
           r->image->kind != KT_TEXTURE_3D && !is_integer(r->format) &&
           (filter == KT_TRILINEAR || filter == KT_LINEAR || filter == KT_LINEAR_MIP_NEAREST);
}

static rgba along_pixel(reading r) {
    const float px = squared_step(r.image, r.read.ddx), py = squared_step(r.image, r.read.ddy);
    r.reads = ceilf(
        clamp(sqrtf(max(px, py) / max(min(px, py), 1)), 1, (float)r.sampler->extras->anisotropy));
    r.counts->anisotropic += r.reads > 1;
    const int32_t L = choose_filter(&r);
    rgba sum = {{0}};
    for (int i = 0; i < (int)r.reads; i++) {
        const float share = ((float)i + 0.5f) / r.reads - 0.5f;
        reading moved = r;
        for (int axis = 0; axis < 2 && share != 0; axis++) {
            moved.read.at[axis] += (px > py ? r.read.ddx : r.read.ddy)[axis] * share;
        }
        const rgba S = at_level(&moved, L);
        for (int k = 0; k < 4; k++) {
            sum.c[k] += S.c[k];
        }
    }
    for (int k = 0; k < 4; k++) {
        sum.c[k] /= r.reads;
    }
    return sum;
}

rgba oracle_filter(const oracle_pixel *px, int slot, oracle_read read) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    if (!sampler) {
        return white;
    }
    const oracle_image image = seen_by(px->o, sampler);
    reading r = {read, sampler, &image, px->o->counts, read_format(sampler, &image), .reads = 1};
    count_read(&r, slot);
    if (image.kind == KT_TEXTURE_CUBE) {
        r.layer = meet_face(&r.read);
    } else if (image.kind == KT_TEXTURE_ARRAY || image.kind == KT_TEXTURE_SAMPLES) {
        r.layer = (int32_t)clamp(read.at[2] + 0.5f, 0, (float)(image.levels[0].layers - 1));
    }
    if (is_anisotropic(&r)) {
        return swizzled(px->o, sampler, along_pixel(r));
    }
    const int32_t L = choose_filter(&r);
    return swizzled(px->o, sampler, at_level(&r, L));
}

rgba filter_layer(const oracle_image *image, kt_slice slice, float u, float v) {
    oracle_image flat = *image;
    flat.kind = KT_TEXTURE_ARRAY;
    const kt_sampler clamped = {.wrap_u = KT_CLAMP, .wrap_v = KT_CLAMP};
    const reading r = {
        {.at = {u, v}}, &clamped, &flat, .format = flat.format, .layer = (int32_t)slice.layer};
    return at_level(&r, 256 * (int32_t)slice.level);
}

rgba oracle_sample(const oracle_pixel *px, int slot, const float at[2], const float first[2],
                   const float right[2], const float below[2]) {
    return oracle_filter(px, slot,
                         (oracle_read){.at = {at[0], at[1]},
                                       .derives = true,
                                       .ddx = {right[0] - first[0], right[1] - first[1]},
                                       .ddy = {below[0] - first[0], below[1] - first[1]}});
}
