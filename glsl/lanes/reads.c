// Texture reads. The commonest are made here from the filters' own steps, as C shaders make them,
// and the rest by the pipeline's reader.
#include "machine.h"

// The words of a bilinear or nearest read of a row, on their way.
typedef struct row_read {
    const kt_sampler *sampler;
    const kt_texels *texels;
    kt_format format;
    uint32_t count;
    source u, v;
    kt_float *to[4]; // for each of the texture's channels, or NULL
} row_read;

#define EACH_VECTOR(read)                    \
    uint32_t index = 0, end = (read)->count; \
    index < end;                             \
    index++

KT_INLINE void put_divided(kt_float *const to[4], uint32_t index, kt_float4 sum, float divisor) {
    const kt_float channels[4] = {sum.x, sum.y, sum.z, sum.w};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        if (to[channel]) {
            to[channel][index] = channels[channel] / divisor;
        }
    }
}

// --- One texel for each lane ---------------------------------------------------------------------

// For every byte, these two products round as the quotient by 255 does, in less time.
KT_INLINE kt_float unit_of_byte(kt_uint word, int channel) {
    return kt_to_float(kt_byte_channel(word, channel)) * 3.0f * (1.0f / 765);
}

#define FIRST_OF_FOUR(lane) ((lane) / 4 * 4)
#define PLACE_IN_FOUR(lane) ((lane) % 4)

// An image that is drawn at its own size has a row of texels for each row of a block. Once a vector
// is not `straight`, the others are not tried.
KT_INLINE kt_uint words_at(const uint32_t *words, const kt_int *at, bool *straight) {
    const int32_t *own = (const int32_t *)KT_STORED(*at);
    *straight =
        *straight && !kt_any(*at != KT_SHUFFLE(*at, FIRST_OF_FOUR) + KT_LANE_VALUES(PLACE_IN_FOUR));
    return *straight ? kt_load_fours(words + own[0], words + own[4 % KT_LANES],
                                     words + own[8 % KT_LANES], words + own[12 % KT_LANES])
                     : kt_gather_stored_pairs(words, (const kt_int *)own).first;
}

KT_OUT_OF_LINE void fetch_bytes(const row_read *r, const kt_int *at) {
    const uint32_t *words = r->texels->words;
    kt_float *const to[4] = {r->to[0], r->to[1], r->to[2], r->to[3]};
    bool straight = true;
    for (EACH_VECTOR(r)) {
        const kt_uint word = words_at(words, &at[index], &straight);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++) {
            if (to[channel]) {
                to[channel][index] = unit_of_byte(word, channel);
            }
        }
    }
}

KT_OUT_OF_LINE void fetch_floats(const row_read *r, const kt_int *at) {
    const uint32_t *words = r->texels->words;
    kt_float *const to[4] = {r->to[0], r->to[1], r->to[2], r->to[3]};
    bool straight = true;
    for (EACH_VECTOR(r)) {
        const kt_uint word = words_at(words, &at[index], &straight);
        put_divided(to, index, kt_unpack_undivided(KT_R32F, NULL, &word), 1.0f);
    }
}

KT_OUT_OF_LINE void fetch_halves(const row_read *r, const kt_int *at) {
    for (EACH_VECTOR(r)) {
        const kt_word_pair pair = kt_gather_pairs(r->texels->words, at[index] * 2);
        const kt_uint words[2] = {pair.first, pair.second};
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++) {
            if (r->to[channel]) {
                r->to[channel][index] = (kt_float)from_half(UINT(kt_half_channel(words, channel)));
            }
        }
    }
}

KT_OUT_OF_LINE void fetch_others(const row_read *r, const kt_int *at) {
    for (EACH_VECTOR(r)) {
        const kt_float4 texel = kt_read_undivided(r->texels, r->format, at[index]);
        put_divided(r->to, index, kt_divide4(texel, kt_format_scale(r->format)), 1.0f);
    }
}

KT_INLINE void fetch(const row_read *r, const kt_int *at) {
    switch (r->format) {
    case KT_RGBA8: fetch_bytes(r, at); break;
    case KT_R32F:
    case KT_DEPTH32F: fetch_floats(r, at); break;
    case KT_RGBA16F: fetch_halves(r, at); break;
    default: fetch_others(r, at); break;
    }
}

// Calls a function with the commonest pairs of wraps as constants.
#define WITH_WRAPS(function, r, ...)                                              \
    ((r)->sampler->wrap_u == KT_CLAMP && (r)->sampler->wrap_v == KT_CLAMP         \
         ? function(r, (kt_sampler){.wrap_u = KT_CLAMP, KT_CLAMP}, __VA_ARGS__)   \
     : (r)->sampler->wrap_u == KT_REPEAT && (r)->sampler->wrap_v == KT_REPEAT     \
         ? function(r, (kt_sampler){.wrap_u = KT_REPEAT, KT_REPEAT}, __VA_ARGS__) \
         : function(r, *(r)->sampler, __VA_ARGS__))

KT_INLINE kt_float2 wrapped_at(const row_read *r, const kt_sampler *wraps, uint32_t index) {
    return kt_wrapped(wraps, (kt_float2){vector_of(r->u, index), vector_of(r->v, index)});
}

KT_INLINE void find_nearest(const row_read *given, kt_sampler wraps, kt_int *at) {
    const row_read r = *given;
    const kt_int origin = kt_splat_int(r.texels->origin[0]);
    const kt_int width = kt_splat_int(r.texels->width[0]);
    const kt_int height = kt_splat_int(r.texels->height[0]);
    for (EACH_VECTOR(&r)) {
        const kt_float2 uv = wrapped_at(&r, &wraps, index);
        at[index] = kt_texel_index(
            origin, width, kt_min_int(kt_truncate_in_range(uv.x * kt_to_float(width)), width - 1),
            kt_min_int(kt_truncate_in_range(uv.y * kt_to_float(height)), height - 1));
    }
}

KT_OUT_OF_LINE void read_nearest(const row_read *r) {
    kt_int at[ROW];
    WITH_WRAPS(find_nearest, r, at);
    fetch(r, at);
}

KT_OUT_OF_LINE void read_at_texels(const row_read *r) {
    const int32_t width = r->texels->width[0], height = r->texels->height[0];
    kt_int at[ROW];
    for (EACH_VECTOR(r)) {
        at[index] = kt_texel_index(kt_splat_int(r->texels->origin[0]), kt_splat_int(width),
                                   kt_clamp_int(INT(vector_of(r->u, index)), 0, width - 1),
                                   kt_clamp_int(INT(vector_of(r->v, index)), 0, height - 1));
    }
    fetch(r, at);
}

// --- Four texels of the first level --------------------------------------------------------------

typedef struct row_of_squares {
    kt_int top[ROW], across[ROW], down[ROW];
} row_of_squares;

// Returns whether any texel but the first of a square has a weight.
KT_INLINE bool find_squares(const row_read *given, kt_sampler wraps, row_of_squares *out) {
    const row_read r = *given;
    const kt_int origin = kt_splat_int(r.texels->origin[0]);
    const kt_int width = kt_splat_int(r.texels->width[0]);
    const kt_int height = kt_splat_int(r.texels->height[0]);
    kt_int weights = {0};
    for (EACH_VECTOR(&r)) {
        const kt_footprint own =
            kt_footprint_of(&wraps, wrapped_at(&r, &wraps, index), origin, width, height);
        out->top[index] = own.top;
        out->across[index] = own.across;
        out->down[index] = own.down;
        weights |= own.across | own.down;
    }
    return kt_any(weights != 0);
}

KT_OUT_OF_LINE void read_linear(const row_read *r) {
    row_of_squares at;
    if (!WITH_WRAPS(find_squares, r, &at) && r->format == KT_RGBA8) {
        fetch_bytes(r, at.top);
        return;
    }
    const int32_t stride = r->texels->width[0] + 2;
    const uint32_t *upper = r->texels->words, *lower = upper + stride;
    kt_float *const to[4] = {r->to[0], r->to[1], r->to[2], r->to[3]};
    for (EACH_VECTOR(r)) {
        const kt_footprint own = {at.top[index], at.top[index] + stride, at.across[index],
                                  at.down[index]};
        if (r->format != KT_RGBA8) {
            const kt_float4 sum = kt_filter_level(r->texels, r->format, own);
            put_divided(to, index, kt_divide_filtered(sum, r->format), 1.0f);
            continue;
        }
        const kt_int *top = &KT_STORED(at)->top[index];
        const kt_byte_square square = {kt_gather_stored_pairs(upper, top),
                                       kt_gather_stored_pairs(lower, top)};
        put_divided(to, index, kt_filter_bytes(square, own), 65536.0f * 255.0f);
    }
}

// --- Levels --------------------------------------------------------------------------------------

// Returns whether any lane shrinks the texture. `steps` are ddx of u and v, and then their ddy.
KT_INLINE bool find_scales(const row_read *r, const source steps[4], kt_float *scales) {
    kt_float largest = {0};
    for (EACH_VECTOR(r)) {
        scales[index] =
            kt_squared_scale(r->texels, KT_LOD_LENGTH,
                             (kt_float2){vector_of(steps[0], index), vector_of(steps[2], index)},
                             (kt_float2){vector_of(steps[1], index), vector_of(steps[3], index)});
        largest = kt_max(scales[index], largest);
    }
    return kt_any(largest > 1.0f);
}

typedef struct row_of_levels {
    kt_int lods[ROW];
    kt_footprint fine[ROW], coarse[ROW];
} row_of_levels;

// Returns a bit for each vector that has a share of the coarser level.
KT_INLINE uint32_t find_levels(const row_read *r, kt_sampler wraps, const kt_float *scales,
                               row_of_levels *out) {
    const bool blends = r->sampler->filter == KT_TRILINEAR;
    wraps.texture = r->sampler->texture;
    for (EACH_VECTOR(r)) {
        const kt_int lod = kt_lod_of_scale(r->texels, scales[index]);
        out->lods[index] = blends ? lod : (lod + 127) & ~255;
    }
    uint32_t blended = 0;
    for (EACH_VECTOR(r)) {
        const kt_float2 uv = wrapped_at(r, &wraps, index);
        const kt_int lod = out->lods[index];
        out->fine[index] = kt_level_footprint(&wraps, uv, lod >> 8);
        if (kt_any((lod & 255) != 0)) {
            out->coarse[index] = kt_level_footprint(&wraps, uv, (lod + 255) >> 8);
            blended |= 1U << index;
        }
    }
    return blended;
}

// All texels are asked for before any is weighed, so that their cache misses overlap.
KT_OUT_OF_LINE void read_levels(const row_read *r, const kt_float *scales) {
    row_of_levels at;
    const uint32_t blended = WITH_WRAPS(find_levels, r, scales, &at);
    kt_byte_square fine[ROW], coarse[ROW];
    for (EACH_VECTOR(r)) {
        fine[index] = kt_gather_square(r->texels, &at.fine[index]);
        if (blended >> index & 1) {
            coarse[index] = kt_gather_square(r->texels, &at.coarse[index]);
        }
    }
    const float divisor = r->format == KT_RGBA8 ? 65536.0f * 255.0f : kt_format_scale(r->format);
    for (EACH_VECTOR(r)) {
        kt_float4 sum = kt_filter_square(r->texels, r->format, fine[index], at.fine[index]);
        if (blended >> index & 1) {
            sum = kt_mix_levels(
                sum, kt_filter_square(r->texels, r->format, coarse[index], at.coarse[index]),
                at.lods[index]);
        }
        put_divided(r->to, index, sum, divisor);
    }
}

// --- Choosing the way ----------------------------------------------------------------------------

enum {
    AT_UV = 3,
    WITH_STEPS = AT_UV << KT_GLSL_READ_DDX | AT_UV << (KT_GLSL_READ_DDX + 3),
    WITH_LOD = 1 << KT_GLSL_READ_LOD,
    FETCHES = 1 << KT_GLSL_READ_FETCHES,
    NO_OFFSETS = 0x888 << KT_GLSL_READ_OFFSETS
};

// `form` is the step's number without its slot and offsets.
KT_INLINE bool filter_row(const machine *m, const row_read *r, uint32_t form,
                          const uint32_t *list) {
    const kt_sampler *sampler = r->sampler;
    if (form == (AT_UV | WITH_LOD | FETCHES) && kt_level_count(sampler) == 1) {
        read_at_texels(r);
        return true;
    }
    if (form & ~(uint32_t)(AT_UV | WITH_STEPS | WITH_LOD)) {
        return false;
    }
    if (form != AT_UV && !kt_glsl_ignores_lod(sampler)) {
        kt_float scales[ROW];
        if (form != (AT_UV | WITH_STEPS) || sampler->extras) {
            return false;
        }
        const source steps[4] = {source_at(m, list[2]), source_at(m, list[3]),
                                 source_at(m, list[4]), source_at(m, list[5])};
        if (find_scales(r, steps, scales)) {
            const bool is_common =
                (sampler->filter == KT_TRILINEAR || sampler->filter == KT_LINEAR_MIP_NEAREST) &&
                sampler->mag_filter != KT_MAG_NEAREST && kt_has_bytes(r->format);
            if (is_common) {
                read_levels(r, scales);
            }
            return is_common;
        }
    } else if (sampler->extras && !kt_glsl_ignores_lod(sampler)) {
        return false;
    }
    if (kt_glsl_magnifies_by_nearest(sampler)) {
        read_nearest(r);
    } else if (r->format != KT_RGBA16F) {
        read_linear(r);
    } else {
        return false;
    }
    return true;
}

// Each channel is read to the first result that wants it, and copied to the others.
KT_OUT_OF_LINE bool filter_swizzled(const machine *m, row_read *r, uint32_t form,
                                    const uint32_t *list) {
    kt_float *results[4];
    int sources[4];
    memcpy(results, r->to, sizeof results);
    memset(r->to, 0, sizeof r->to);
    for (int channel = 3; channel >= 0; channel--) {
        const int swizzle = r->sampler->extras->swizzle[channel];
        sources[channel] = swizzle ? swizzle - KT_SWIZZLE_RED : channel;
        if (results[channel] && swizzle < KT_SWIZZLE_ZERO) {
            r->to[sources[channel]] = results[channel];
        }
    }
    if (!filter_row(m, r, form, list)) {
        return false;
    }
    for (int channel = 0; channel < 4; channel++) {
        const int own = sources[channel];
        const kt_float constant = kt_splat(own == KT_SWIZZLE_ONE - KT_SWIZZLE_RED ? 1.0f : 0.0f);
        for (uint32_t index = 0; results[channel] && index < r->count; index++) {
            results[channel][index] = own < 4 ? r->to[own][index] : constant;
        }
    }
    return true;
}

KT_INLINE kt_float *result_at(const machine *m, uint32_t place) {
    return place == KT_GLSL_NOWHERE ? NULL : m->memory + place;
}

KT_INLINE bool read_commonly(const machine *m, uint32_t number, const uint32_t *list) {
    const kt_sampler *sampler = kt_draw_sampler(m->draw, (int)(number >> KT_GLSL_READ_SLOT));
    const kt_texels *texels = kt_sampler_texels(sampler);
    const kt_sampler_extras *extras = sampler->extras;
    const uint32_t form = (number & ((1U << KT_GLSL_READ_SLOT) - 1)) ^ NO_OFFSETS;
    if (!texels || texels->kind != KT_TEXTURE_2D || m->draw->skew || m->taps ||
        (form & AT_UV) != AT_UV ||
        !(kt_reads_inline(texels->format) || texels->format == KT_RGBA16F) ||
        (extras && (extras->first_level || extras->bordered_axes))) {
        return false;
    }
    const uint32_t *results = list + __builtin_popcount(form & ((1U << KT_GLSL_READ_OPERANDS) - 1));
    row_read r = {sampler,
                  texels,
                  kt_sampler_format(sampler),
                  m->count,
                  source_at(m, list[0]),
                  source_at(m, list[1]),
                  {result_at(m, results[0]), result_at(m, results[1]), result_at(m, results[2]),
                   result_at(m, results[3])}};
    return extras ? filter_swizzled(m, &r, form, list) : filter_row(m, &r, form, list);
}

KT_OUT_OF_LINE void read_anyhow(const machine *m, const kt_glsl_step *step) {
    const uint32_t number = step->number, *list = m->routine->lists + step->in[0];
    kt_float repeated[KT_GLSL_READ_OPERANDS][ROW];
    const kt_float *in[KT_GLSL_READ_OPERANDS] = {0};
    for (uint32_t operand = 0; operand < KT_GLSL_READ_OPERANDS; operand++) {
        if (number >> operand & 1) {
            const source from = source_at(m, *list++);
            for (uint32_t index = 0; !from.stride && index < m->count; index++) {
                repeated[operand][index] = *from.at;
            }
            in[operand] = from.stride ? from.at : repeated[operand];
        }
    }
    kt_read read = {.kind = number >> KT_GLSL_READ_FETCHES & 1 ? KT_FETCH_TEXEL : KT_FETCH_SAMPLE,
                    .slot = (int)(number >> KT_GLSL_READ_SLOT),
                    .count = m->count,
                    .lod = in[KT_GLSL_READ_LOD],
                    .reference = in[KT_GLSL_READ_REFERENCE]};
    for (uint32_t axis = 0; axis < 3; axis++) {
        read.at[axis] = in[axis];
        read.ddx[axis] = in[KT_GLSL_READ_DDX + axis];
        read.ddy[axis] = in[KT_GLSL_READ_DDX + 3 + axis];
        read.offset[axis] = (int32_t)(number >> (KT_GLSL_READ_OFFSETS + 4 * axis) & 15) - 8;
    }
    for (uint32_t channel = 0; channel < 4; channel++) {
        read.result[channel] = result_at(m, list[channel]);
    }
    const kt_glsl_op *op = &m->routine->ir->ops[step->op];
    const kt_glsl_place place = kt_glsl_place_of(m->routine->ir, op->line);
    const bool is_tapped = m->taps && kt_glsl_active_lanes(m, op) & kt_glsl_needed_lanes(m);
    kt_read_texture_at((kt_site){is_tapped ? m->taps : NULL, place.file, place.line}, m->draw,
                       &read);
}

void kt_glsl_read(const machine *m, const kt_glsl_step *step) {
    if (!read_commonly(m, step->number, m->routine->lists + step->in[0])) {
        read_anyhow(m, step);
    }
}
