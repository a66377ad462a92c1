// Any read of any texture. Each step is taken for all vectors in turn, so that cache misses
// overlap.
#include "places.h"

KT_OUT_OF_LINE kt_float4 swizzled(const lookup *how, const kt_float4 *color) {
    const bool integer = kt_holds_integers(how->format);
    const kt_channels in = {*color};
    kt_channels out;
    for (int channel = 0; channel < 4; channel++) {
        const int swizzle = how->sampler->extras->swizzle[channel];
        out.of[channel] = swizzle >= KT_SWIZZLE_ZERO
                              ? kt_missing_channel(integer, swizzle == KT_SWIZZLE_ONE ? 3 : 0)
                              : in.of[swizzle ? swizzle - KT_SWIZZLE_RED : channel];
    }
    return out.color;
}

KT_INLINE void put_result(const lookup *how, uint32_t index, kt_float4 color) {
    const kt_read *read = how->read;
    if (how->swizzles) {
        const kt_float4 in_memory = color;
        color = swizzled(how, &in_memory);
    }
    const kt_float channels[4] = {color.x, color.y, color.z, color.w};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        if (read->result[channel]) {
            read->result[channel][index] = channels[channel];
        }
    }
}

KT_INLINE kt_float4 select4(kt_mask mask, kt_float4 yes, kt_float4 no) {
    return (kt_float4){kt_select(mask, yes.x, no.x), kt_select(mask, yes.y, no.y),
                       kt_select(mask, yes.z, no.z), kt_select(mask, yes.w, no.w)};
}

// A texel without weight cannot leak an infinity in.
KT_INLINE kt_float4 mix_weighed(kt_float4 first, kt_float4 second, kt_int weight) {
    return select4(weight != 0, kt_mix4(first, second, kt_to_float(weight) * 0x1p-8f), first);
}

KT_INLINE kt_mask passes(kt_compare compare, kt_float reference, kt_float stored) {
    switch (compare) {
    case KT_LESS: return reference < stored;
    case KT_LESS_EQUAL: return reference <= stored;
    case KT_EQUAL: return reference == stored;
    case KT_GREATER_EQUAL: return reference >= stored;
    case KT_GREATER: return reference > stored;
    case KT_NOT_EQUAL: return reference != stored;
    default: return kt_splat_int(-(compare == KT_ALWAYS));
    }
}

KT_INLINE kt_float4 compared(const lookup *how, kt_float reference, kt_float stored) {
    const kt_mask passed = passes(how->sampler->compare,
                                  how->texels->unorm_depth ? kt_sat(reference) : reference, stored);
    return (kt_float4){kt_one_if(passed), {0}, {0}, kt_splat(1.0f)};
}

// What a filter weighs: the answer of a comparison, or a texel in the units of kt_filter_level().
static kt_float4 weighed_at(const lookup *how, kt_int at, const kt_float *reference) {
    if (reference) {
        return compared(how, *reference, decoded_at(how, at).x);
    }
    return kt_divide4(texels_at(how, at), how->format == KT_RGBA8 ? 0x1p-16f : 1.0f);
}

static kt_float4 filter_layer(const lookup *how, const kt_footprint *at, kt_mask nearest,
                              const kt_float *reference) {
    if (kt_mask_bits(nearest) == KT_ALL_LANES) {
        return weighed_at(how, at->top, reference);
    }
    if (!reference && kt_reads_inline(how->format) && !kt_any(nearest)) {
        return kt_filter_level(how->texels, how->format, at);
    }
    const kt_int right = (at->across != 0) & 1;
    const kt_float across = kt_to_float(at->across) * 0x1p-8f;
    const kt_float4 first = weighed_at(how, at->top, reference);
    const kt_float4 upper = kt_mix4(first, weighed_at(how, at->top + right, reference), across);
    const kt_float4 lower = kt_mix4(weighed_at(how, at->bottom, reference),
                                    weighed_at(how, at->bottom + right, reference), across);
    return select4(nearest, first, kt_mix4(upper, lower, kt_to_float(at->down) * 0x1p-8f));
}

KT_OUT_OF_LINE kt_float4 filter_cells(const lookup *how, const cells *own, kt_mask nearest,
                                      const kt_float *reference) {
    const kt_float4 front = filter_layer(how, &own->front, nearest, reference);
    if (!kt_any(own->back_weight != 0)) {
        return front;
    }
    kt_footprint back = own->front;
    back.top += own->to_back;
    back.bottom += own->to_back;
    return mix_weighed(front, filter_layer(how, &back, nearest, reference), own->back_weight);
}

// One vector of a read on its way.
typedef struct pending {
    place place;
    bool blends;
    cells fine, coarse;
} pending;

// The weight that a level's filter gives to texels rather than to the border.
KT_INLINE kt_float share_inside(const lookup *how, const place *p, kt_int level) {
    const int32_t *const sizes[] = {how->texels->width, how->texels->height, how->texels->layers};
    const kt_float along[] = {p->at.x, p->at.y, p->at.z};
    kt_float share = kt_splat(1.0f);
    for (uint32_t rest = how->bordered_axes; rest; rest &= rest - 1) {
        const int axis = __builtin_ctz(rest);
        const kt_float size = kt_to_float(kt_lookup(sizes[axis], level));
        const kt_float at = along[axis] * size + (float)how->read->offset[axis];
        share *= kt_select(p->nearest, kt_one_if((at >= 0.0f) & (at < size)),
                           kt_sat(kt_min(at, size - at) + 0.5f));
    }
    return share;
}

KT_OUT_OF_LINE kt_float4 filter_with_border(const lookup *how, const place *p, const cells *own,
                                            kt_int level, const kt_float *reference) {
    kt_channels border;
    for (int channel = 0; channel < 4; channel++) {
        int32_t bits;
        memcpy(&bits, &how->sampler->extras->border[channel], sizeof bits);
        border.of[channel] = (kt_float)kt_splat_int(bits);
    }
    kt_float4 color = filter_cells(how, own, p->nearest, reference);
    if (reference) {
        border.color = compared(how, *reference, border.of[0]);
    } else {
        color = kt_divide_filtered(color, how->format);
    }
    const kt_float share = share_inside(how, p, level);
    return select4(share == 1.0f, color,
                   select4(share == 0.0f, border.color, kt_mix4(border.color, color, share)));
}

KT_INLINE kt_float4 finish_any(const lookup *how, const pending *own, uint32_t index) {
    const kt_float *reference = how->read->reference ? &how->read->reference[index] : NULL;
    const place *p = &own->place;
    if (how->bordered_axes) {
        const kt_float4 fine = filter_with_border(how, p, &own->fine, p->lod >> 8, reference);
        return !own->blends ? fine
                            : mix_weighed(fine,
                                          filter_with_border(how, p, &own->coarse,
                                                             (p->lod + 255) >> 8, reference),
                                          p->lod & 255);
    }
    kt_float4 sum = filter_cells(how, &own->fine, p->nearest, reference);
    if (own->blends) {
        sum =
            mix_weighed(sum, filter_cells(how, &own->coarse, p->nearest, reference), p->lod & 255);
    }
    if (reference) {
        sum.x = kt_skewed_share(how->skew, sum.x);
        return sum;
    }
    const kt_float4 color = kt_divide_filtered(sum, how->format);
    return kt_skews(how->skew) ? kt_skew_color(color, how->format, p->reach) : color;
}

KT_INLINE kt_float4 finish_plain(const lookup *how, const pending *own) {
    kt_float4 sum = kt_filter_level(how->texels, how->format, &own->fine.front);
    if (own->blends) {
        sum = kt_mix_levels(sum, kt_filter_level(how->texels, how->format, &own->coarse.front),
                            own->place.lod);
    }
    return kt_divide_filtered(sum, how->format);
}

KT_INLINE void find_cells(const lookup *how, pending *own) {
    const kt_int lod = own->place.lod;
    own->blends = kt_any((lod & 255) != 0);
    own->fine = cells_of(how, &own->place, lod >> 8);
    if (own->blends) {
        own->coarse = cells_of(how, &own->place, (lod + 255) >> 8);
    }
}

// `plain` is a constant: the read is of bytes in two dimensions, and neither compares, swizzles nor
// has a skew.
KT_INLINE void sample(const lookup *how, bool plain, uint32_t first, uint32_t count) {
    pending reads[KT_BATCH_BLOCKS];
    for (uint32_t index = 0; index < count; index++) {
        reads[index].place = place_of(how, first + index, NULL);
    }
    for (pending *own = reads; own < reads + count; own++) {
        find_cells(how, own);
    }
    for (pending *own = reads; plain && own < reads + count; own++) {
        kt_prefetch_footprint(how->texels->words, &own->fine.front);
        if (own->blends) {
            kt_prefetch_footprint(how->texels->words, &own->coarse.front);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        put_result(how, first + index,
                   plain ? finish_plain(how, &reads[index])
                         : finish_any(how, &reads[index], first + index));
    }
}

KT_OUT_OF_LINE void sample_any(const lookup *given, uint32_t first, uint32_t count) {
    lookup how = *given;
    how.anisotropy = 0;
    sample(&how, false, first, count);
}

// The mean of a row of reads.
KT_OUT_OF_LINE kt_float4 sample_along(const lookup *how, uint32_t index) {
    row_of_reads row = {0};
    const place middle = place_of(how, index, &row);
    kt_float4 sum = {0};
    for (int32_t step = 0; kt_any(row.count > (float)step); step++) {
        const kt_float share = ((float)step + 0.5f) / row.count - 0.5f;
        pending own = {.place = middle};
        own.place.at.x += kt_select(share != 0.0f, row.side.x * share, 0.0f);
        own.place.at.y += kt_select(share != 0.0f, row.side.y * share, 0.0f);
        find_cells(how, &own);
        sum = select4(row.count > (float)step, kt_sum4(sum, finish_any(how, &own, index)), sum);
    }
    return (kt_float4){sum.x / row.count, sum.y / row.count, sum.z / row.count, sum.w / row.count};
}

KT_OUT_OF_LINE void sample_plain(const lookup *given, uint32_t first, uint32_t count) {
    const kt_sampler sampler = *given->sampler;
    lookup how = *given;
    how.sampler = &sampler;
    how.kind = KT_TEXTURE_2D;
    how.skew = NULL;
    how.swizzles = false;
    how.anisotropy = 0;
    sample(&how, true, first, count);
}

void KT_PER_ISA(kt_reader)(const kt_sampler *sampler, const kt_skew *skew, const kt_read *read) {
    kt_texels room;
    const lookup how = lookup_of(sampler, skew, read, &room);
    if (read->kind != KT_FETCH_SAMPLE || how.anisotropy) {
        for (uint32_t index = 0; index < read->count; index++) {
            put_result(&how, index,
                       read->kind == KT_FETCH_SAMPLE
                           ? sample_along(&how, index)
                           : decoded_at(&how, fetched_index(&how, index)));
        }
        return;
    }
    const bool plain = how.kind == KT_TEXTURE_2D && kt_has_bytes(how.format) && !skew &&
                       !how.swizzles && !how.bordered_axes && !read->reference &&
                       !(how.min_nearest && how.mag_nearest);
    for (uint32_t first = 0; first < read->count; first += KT_BATCH_BLOCKS) {
        const uint32_t rest = read->count - first;
        (plain ? sample_plain : sample_any)(&how, first,
                                            rest < KT_BATCH_BLOCKS ? rest : KT_BATCH_BLOCKS);
    }
}
