// The commonest texture reads. Where each vector reads is found for the whole row first, which
// keeps the chains of steps short and lets cache misses overlap.
#include "words.h"

#define EACH_VECTOR(read)                  \
    size_t index = 0, end = (read)->count; \
    index < end;                           \
    index++

// Where the results go. The channels in `certain`, a constant, are the only ones that are wanted.
// Without any, each may be.
typedef struct results {
    kt_float *to[4];
    uint32_t certain;
} results;

KT_INLINE results results_of(const kt_row_read *r, uint32_t certain) {
    return (results){{r->result[0], r->result[1], r->result[2], r->result[3]}, certain};
}

KT_INLINE void put(results out, size_t index, kt_float4 color) {
    const kt_float channels[4] = {color.x, color.y, color.z, color.w};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        if (out.certain ? out.certain >> channel & 1 : out.to[channel] != NULL) {
            out.to[channel][index] = channels[channel];
        }
    }
}

KT_INLINE bool wants(const kt_row_read *r, uint32_t channels) {
    uint32_t wanted = 0;
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        wanted |= (uint32_t)(r->result[channel] != NULL) << channel;
    }
    return !KT_IS_SMALL && wanted == channels;
}

enum { RED = 1, COLOR = 7, ALPHA = 8, ALL = 15 };

// These call a function with the commonest sets of channels, or pairs of wraps, as constants.
#define WITH_RESULTS(function, r, ...)                                  \
    (wants(r, ALL)     ? function(r, results_of(r, ALL), __VA_ARGS__)   \
     : wants(r, COLOR) ? function(r, results_of(r, COLOR), __VA_ARGS__) \
     : wants(r, ALPHA) ? function(r, results_of(r, ALPHA), __VA_ARGS__) \
     : wants(r, RED)   ? function(r, results_of(r, RED), __VA_ARGS__)   \
                       : function(r, results_of(r, 0), __VA_ARGS__))

KT_INLINE bool has_wrap(const kt_sampler *sampler, kt_wrap wrap) {
    return !KT_IS_SMALL && sampler->wrap_u == wrap && sampler->wrap_v == wrap;
}

#define WRAPPING(sampler, u, v)                                     \
    (kt_sampler) {                                                  \
        .texture = (sampler)->texture, .wrap_u = (u), .wrap_v = (v) \
    }
#define WITH_WRAPS(function, sampler, ...)                                                         \
    (has_wrap(sampler, KT_REPEAT) ? function(WRAPPING(sampler, KT_REPEAT, KT_REPEAT), __VA_ARGS__) \
     : has_wrap(sampler, KT_CLAMP)                                                                 \
         ? function(WRAPPING(sampler, KT_CLAMP, KT_CLAMP), __VA_ARGS__)                            \
         : function(WRAPPING(sampler, (sampler)->wrap_u, (sampler)->wrap_v), __VA_ARGS__))

typedef struct coordinates {
    kt_row u, v;
} coordinates;

KT_INLINE kt_float2 folded_at(const kt_sampler *wraps, coordinates at, size_t index) {
    return kt_folded2(wraps, (kt_float2){kt_vector_of(at.u, index), kt_vector_of(at.v, index)});
}

typedef struct level {
    kt_int origin, width, height;
} level;

KT_INLINE level first_level(const kt_sampler *sampler) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    return (level){kt_splat_int(texels->origin[0]), kt_splat_int(texels->width[0]),
                   kt_splat_int(texels->height[0])};
}

// --- One texel for each lane ---------------------------------------------------------------------

// `at` has a stride.
KT_INLINE void put_bytes(const kt_row_read *r, results out, const uint32_t *words, const kt_int *at,
                         size_t stride) {
    bool straight = true;
    for (EACH_VECTOR(r)) {
        const kt_uint word = words_at(words, &at[index * stride], &straight);
        put(out, index,
            (kt_float4){kt_unit_of_byte(word, 0), kt_unit_of_byte(word, 1),
                        kt_unit_of_byte(word, 2), kt_unit_of_byte(word, 3)});
    }
}

KT_OUT_OF_LINE void fetch_bytes(const kt_row_read *r, const uint32_t *words, const kt_int *at,
                                size_t stride) {
    WITH_RESULTS(put_bytes, r, words, at, stride);
}

KT_INLINE void fetch_others(const kt_row_read *r, const kt_texels *texels, kt_format format,
                            const kt_int *at) {
    const results out = results_of(r, 0);
    const uint32_t *words = texels->words;
    bool straight = true;
    for (EACH_VECTOR(r)) {
        if (format == KT_R32F) {
            const kt_uint word = words_at(words, &at[index], &straight);
            put(out, index, kt_unpack_undivided(format, NULL, &word));
        } else if (format == KT_RGBA16F) {
            const kt_word_pair pair = kt_gather_pairs(words, at[index] * 2);
            put(out, index, kt_unpack_other(format, (const kt_uint[]){pair.first, pair.second}));
        } else {
            put(out, index,
                kt_divide4(kt_read_undivided(texels, format, at[index]), kt_format_scale(format)));
        }
    }
}

KT_INLINE void find_nearest(kt_sampler wraps, const kt_row_read *r, kt_int *at) {
    const level own = first_level(&wraps);
    const coordinates from = {r->u, r->v};
    for (EACH_VECTOR(r)) {
        const kt_float2 uv = folded_at(&wraps, from, index);
        at[index] = kt_texel_index(own.origin, own.width, kt_nearest_texel(uv.x, own.width),
                                   kt_nearest_texel(uv.y, own.height));
    }
}

KT_OUT_OF_LINE void read_texels(const kt_sampler *sampler, const kt_row_read *r) {
    kt_int at[KT_BATCH_BLOCKS];
    if (r->filter == KT_ROW_NEAREST) {
        WITH_WRAPS(find_nearest, sampler, r, at);
    } else {
        const level own = first_level(sampler);
        for (EACH_VECTOR(r)) {
            at[index] =
                kt_texel_index(own.origin, own.width,
                               kt_clamp_int((kt_int)kt_vector_of(r->u, index), 0, own.width - 1),
                               kt_clamp_int((kt_int)kt_vector_of(r->v, index), 0, own.height - 1));
        }
    }
    const kt_texels *texels = kt_sampler_texels(sampler);
    switch (kt_sampler_format(sampler)) {
    case KT_RGBA8: fetch_bytes(r, texels->words, at, 1); break;
    case KT_R32F:
    case KT_DEPTH32F: fetch_others(r, texels, KT_R32F, at); break;
    case KT_RGBA16F: fetch_others(r, texels, KT_RGBA16F, at); break;
    default: fetch_others(r, texels, kt_sampler_format(sampler), at); break;
    }
}

// --- Four texels, of one level or of two ---------------------------------------------------------

typedef struct footprints {
    kt_footprint fine[KT_BATCH_BLOCKS], coarse[KT_BATCH_BLOCKS];
    bool blends[KT_BATCH_BLOCKS]; // whether the vector has a share of the coarse level
} footprints;

// Returns whether any texel but the first of a square has a weight.
KT_INLINE bool find_squares(kt_sampler wraps, const kt_row_read *r, footprints *out) {
    const level own = first_level(&wraps);
    const coordinates from = {r->u, r->v};
    kt_int weights = {0};
    for (EACH_VECTOR(r)) {
        const kt_footprint found = kt_footprint_of(&wraps, folded_at(&wraps, from, index),
                                                   own.origin, own.width, own.height);
        out->fine[index] = found;
        weights |= found.across | found.down;
    }
    return kt_any(weights != 0);
}

// Every level is below `levels`.
KT_INLINE void find_levels(kt_sampler wraps, const kt_row_read *r, int levels, footprints *out) {
    const coordinates from = {r->u, r->v};
    const kt_int *lods = r->lods;
    for (EACH_VECTOR(r)) {
        const kt_float2 uv = folded_at(&wraps, from, index);
        const kt_int lod = lods[index];
        out->fine[index] = kt_level_footprint(&wraps, uv, lod >> 8, levels);
        out->coarse[index] = kt_level_footprint(&wraps, uv, (lod + 255) >> 8, levels);
        out->blends[index] = kt_any((lod & 255) > 0);
    }
}

KT_OUT_OF_LINE void find_and_prefetch_levels(const kt_sampler *sampler, const kt_row_read *r,
                                             footprints *out) {
    kt_int highest = {0};
    for (EACH_VECTOR(r)) {
        highest = kt_max_int(highest, r->lods[index]);
    }
    if (KT_LANES != 8 || kt_any(highest > 7 << 8)) {
        WITH_WRAPS(find_levels, sampler, r, 16, out);
    } else {
        WITH_WRAPS(find_levels, sampler, r, 8, out);
    }
    const uint32_t *words = kt_sampler_texels(sampler)->words;
    for (EACH_VECTOR(r)) {
        kt_prefetch_footprint(words, &out->fine[index]);
        kt_prefetch_footprint(words, &out->coarse[index]);
    }
}

// `lods` may be NULL.
KT_INLINE void filter(const kt_row_read *r, results out, const kt_texels *texels, kt_format format,
                      const footprints *at, const kt_int *lods) {
    for (EACH_VECTOR(r)) {
        kt_float4 sum = kt_filter_level(texels, format, &at->fine[index]);
        if (lods && at->blends[index]) {
            sum = kt_mix_levels(sum, kt_filter_level(texels, format, &at->coarse[index]),
                                lods[index]);
        }
        put(out, index, kt_divide_filtered(sum, format));
    }
}

KT_OUT_OF_LINE void filter_bytes(const kt_row_read *r, const kt_texels *given,
                                 const footprints *at) {
    const kt_texels texels = {.words = given->words};
    WITH_RESULTS(filter, r, &texels, KT_RGBA8, at, NULL);
}

KT_OUT_OF_LINE void filter_byte_levels(const kt_row_read *r, const kt_texels *given,
                                       const footprints *at) {
    const kt_texels texels = {.words = given->words};
    WITH_RESULTS(filter, r, &texels, KT_RGBA8, at, r->lods);
}

KT_OUT_OF_LINE void read_linear(const kt_sampler *sampler, const kt_row_read *r) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const kt_format format = kt_sampler_format(sampler);
    footprints at;
    bool has_weights = true;
    if (r->lods) {
        find_and_prefetch_levels(sampler, r, &at);
    } else {
        has_weights = WITH_WRAPS(find_squares, sampler, r, &at);
    }
    if (KT_IS_SMALL || format != KT_RGBA8) {
        filter(r, results_of(r, 0), texels, format, &at, r->lods);
    } else if (!has_weights) {
        fetch_bytes(r, texels->words, &at.fine->top, sizeof(kt_footprint) / sizeof(kt_int));
    } else {
        (r->lods ? filter_byte_levels : filter_bytes)(r, texels, &at);
    }
}

void KT_PER_ISA(kt_row_reader)(const kt_sampler *sampler, const kt_row_read *read) {
    if (read->filter == KT_ROW_LINEAR) {
        read_linear(sampler, read);
    } else {
        read_texels(sampler, read);
    }
}
