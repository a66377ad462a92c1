// Wrapping, filtering and the level of detail.
#include "rules.h"

static const rgba white = {{1, 1, 1, 1}};

// A read that has found its texture.
typedef struct reading {
    oracle_read read;
    const kt_sampler *sampler;
    const oracle_image *image;
    oracle_counts *counts;
    kt_format format;
    int32_t layer; // of a cube or an array
    bool nearest;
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
        const bool passes =
            compare(r->sampler->compare, r->read.reference, decode(r->format, stored).c[0]);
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
            max(squared_step(r->image, r->read.ddx), squared_step(r->image, r->read.ddy));
        int exponent;
        const float m = 2 * frexpf(clamp(p, 0x1p-30f, 0x1p30f), &exponent) - 1;
        L += 128 * (exponent - 1) + rne(m * polynomial(m, P, 5));
    }
    const kt_sampler_extras *lod = r->sampler->extras;
    return lod ? (int32_t)clamp_int(L + F(lod->lod_bias), F(lod->min_lod), F(lod->max_lod)) : L;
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

oracle_level oracle_size(const oracle_pixel *px, int slot, int32_t level) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    if (!sampler) {
        return (oracle_level){1, 1, 1, NULL};
    }
    const oracle_image *image = image_of(px->o, sampler->texture);
    return image->levels[clamp_int(level, 0, image->level_count - 1)];
}

rgba oracle_fetch_from(const oracle_pixel *px, int slot, int32_t level, const int32_t at[3]) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    const oracle_level own = oracle_size(px, slot, level);
    if (!sampler || !own.texels) {
        return white;
    }
    return decode(read_format(sampler, image_of(px->o, sampler->texture)),
                  *texel_in(&own, (int32_t)clamp_int(at[0], 0, own.width - 1),
                            (int32_t)clamp_int(at[1], 0, own.height - 1),
                            (int32_t)clamp_int(at[2], 0, own.layers - 1)));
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

rgba oracle_filter(const oracle_pixel *px, int slot, oracle_read read) {
    const kt_sampler *sampler = sampler_in(px->draw, slot);
    if (!sampler) {
        return white;
    }
    const oracle_image *image = image_of(px->o, sampler->texture);
    reading r = {read, sampler, image, px->o->counts, .format = read_format(sampler, image)};
    count_read(&r, slot);
    if (image->kind == KT_TEXTURE_CUBE) {
        r.layer = meet_face(&r.read);
    } else if (image->kind == KT_TEXTURE_ARRAY) {
        r.layer = (int32_t)clamp(read.at[2] + 0.5f, 0, (float)(image->levels[0].layers - 1));
    }
    const int32_t L = choose_filter(&r);
    rgba S = in_level(&r, L / 256);
    if (L % 256 != 0) {
        r.counts->between_levels++;
        S = mix(S, in_level(&r, L / 256 + 1), L % 256);
    }
    for (int k = 0; k < 4 && !read.compares && is_unorm(r.format); k++) {
        S.c[k] /= format_scale(r.format);
    }
    return S;
}

rgba oracle_sample(const oracle_pixel *px, int slot, const float at[2], const float first[2],
                   const float right[2], const float below[2]) {
    return oracle_filter(px, slot,
                         (oracle_read){.at = {at[0], at[1]},
                                       .derives = true,
                                       .ddx = {right[0] - first[0], right[1] - first[1]},
                                       .ddy = {below[0] - first[0], below[1] - first[1]}});
}
