// Texture reads. The commonest go to the pipeline's reader of rows, and the rest to its general
// one.
#include "machine.h"

enum {
    AT_UV = 3,
    WITH_STEPS = AT_UV << KT_GLSL_READ_DDX | AT_UV << (KT_GLSL_READ_DDX + 3),
    WITH_LOD = 1 << KT_GLSL_READ_LOD,
    FETCHES = 1 << KT_GLSL_READ_FETCHES,
    NO_OFFSETS = 0x888 << KT_GLSL_READ_OFFSETS
};

// `form` is the step's number without its slot and offsets. Returns false for a rarer read.
KT_INLINE bool filter_row(const machine *m, const kt_sampler *sampler, kt_row_read *r,
                          uint32_t form, const uint32_t *list) {
    const kt_format format = kt_sampler_format(sampler);
    kt_int lods[KT_BATCH_BLOCKS];
    r->filter = kt_glsl_magnifies_by_nearest(sampler) ? KT_ROW_NEAREST : KT_ROW_LINEAR;
    if (form == (AT_UV | WITH_LOD | FETCHES) && kt_level_count(sampler) == 1) {
        r->filter = KT_ROW_FETCH;
    } else if (form & ~(uint32_t)(AT_UV | WITH_STEPS | WITH_LOD)) {
        return false;
    } else if ((form != AT_UV || sampler->extras) && !kt_glsl_ignores_lod(sampler)) {
        if (form != (AT_UV | WITH_STEPS) || sampler->extras) {
            return false;
        }
        const source steps[4] = {source_at(m, list[2]), source_at(m, list[3]),
                                 source_at(m, list[4]), source_at(m, list[5])};
        if (kt_find_lods(kt_sampler_texels(sampler), steps, r->count, lods)) {
            const bool rounds = sampler->filter == KT_LINEAR_MIP_NEAREST;
            if ((!rounds && sampler->filter != KT_TRILINEAR) || r->filter != KT_ROW_LINEAR ||
                !kt_has_bytes(format)) {
                return false;
            }
            for (uint32_t index = 0; rounds && index < r->count; index++) {
                lods[index] = (lods[index] + 127) & ~255;
            }
            r->lods = lods;
        }
    }
    const bool is_common = r->filter != KT_ROW_LINEAR || format != KT_RGBA16F;
    if (is_common) {
        kt_read_row(sampler, r);
    }
    r->lods = NULL;
    return is_common;
}

// Each channel is read to the first result that wants it, and copied to the others.
KT_OUT_OF_LINE bool filter_swizzled(const machine *m, const kt_sampler *sampler, kt_row_read *r,
                                    uint32_t form, const uint32_t *list) {
    kt_float *results[4];
    int sources[4];
    memcpy(results, r->result, sizeof results);
    memset(r->result, 0, sizeof r->result);
    for (int channel = 3; channel >= 0; channel--) {
        const int swizzle = sampler->extras->swizzle[channel];
        sources[channel] = swizzle ? swizzle - KT_SWIZZLE_RED : channel;
        if (results[channel] && swizzle < KT_SWIZZLE_ZERO) {
            r->result[sources[channel]] = results[channel];
        }
    }
    if (!filter_row(m, sampler, r, form, list)) {
        return false;
    }
    for (int channel = 0; channel < 4; channel++) {
        const int own = sources[channel];
        const kt_float constant = kt_splat(own == KT_SWIZZLE_ONE - KT_SWIZZLE_RED ? 1.0f : 0.0f);
        for (uint32_t index = 0; results[channel] && index < r->count; index++) {
            results[channel][index] = own < 4 ? r->result[own][index] : constant;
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
    kt_row_read r = {.count = m->count,
                     .u = source_at(m, list[0]),
                     .v = source_at(m, list[1]),
                     .result = {result_at(m, results[0]), result_at(m, results[1]),
                                result_at(m, results[2]), result_at(m, results[3])}};
    return extras ? filter_swizzled(m, sampler, &r, form, list)
                  : filter_row(m, sampler, &r, form, list);
}

KT_OUT_OF_LINE void read_anyhow(const machine *m, const kt_glsl_step *step) {
    const uint32_t number = step->number, *list = m->routine->lists + step->in[0];
    kt_float repeated[KT_GLSL_READ_OPERANDS][KT_BATCH_BLOCKS];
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
