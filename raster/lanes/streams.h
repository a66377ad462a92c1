// Reading a draw's typed streams into lanes.
#ifndef KT_LANES_STREAMS_H
#define KT_LANES_STREAMS_H

#include "basics.h"

// Near the end of a stream, each element is copied, so that nothing is read beyond it.
KT_OUT_OF_LINE kt_four_words load_last_elements(const kt_typed_stream *stream,
                                                const kt_uint *elements) {
    const uint32_t bytes = kt_element_bytes(stream);
    char copies[KT_LANES][16] = {0};
    kt_lane_records records;
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const uint64_t at = (uint64_t)(*elements)[lane] * stream->stride;
        const bool repeats = lane > 0 && (*elements)[lane] == (*elements)[lane - 1];
        records.at[lane] = repeats                   ? records.at[lane - 1]
                           : at + 16 <= stream->size ? (const char *)stream->data + at
                           : at + bytes <= stream->size
                               ? memcpy(copies[lane], (const char *)stream->data + at, bytes)
                               : copies[lane];
    }
    return kt_load_fields(&records, 0);
}

// The 16 bytes from each element's start.
KT_INLINE kt_four_words load_elements(const kt_typed_stream *stream, const kt_uint *elements) {
    kt_lane_records records;
    bool fit = true;
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const uint64_t at = (uint64_t)((const uint32_t *)elements)[lane] * stream->stride;
        fit &= at + 16 <= stream->size;
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        records.at[lane] = (const char *)((uintptr_t)stream->data + (uintptr_t)at);
    }
    return fit ? kt_load_fields(&records, 0) : load_last_elements(stream, elements);
}

KT_INLINE kt_float use_integer(kt_integer_use use, bool has_sign, uint32_t bits, kt_uint field) {
    const kt_int whole = has_sign ? kt_sign_extended(field, bits) : (kt_int)field;
    if (use == KT_AS_BITS) {
        return (kt_float)whole;
    }
    const kt_float value =
        has_sign || bits < 32 ? kt_to_float(whole) : __builtin_convertvector(field, kt_float);
    return use == KT_AS_FLOAT ? value : kt_max(value / (float)kt_low_bits(bits - has_sign), -1.0f);
}

KT_OUT_OF_LINE kt_float decode_component(const kt_typed_stream *stream, const kt_uint *words,
                                         int component) {
    const kt_number number = stream->number;
    const kt_integer_use use = stream->use;
    switch (number) {
    case KT_FLOAT16: return kt_half_to_float(kt_half_channel(words, component));
    case KT_FIXED32: return kt_to_float((kt_int)words[component]) * 0x1p-16f;
    case KT_INT8:
    case KT_UINT8:
        return use_integer(use, number == KT_INT8, 8,
                           (kt_uint)kt_byte_channel(words[0], component));
    case KT_INT16:
    case KT_UINT16:
        return use_integer(use, number == KT_INT16, 16, (kt_uint)kt_half_channel(words, component));
    case KT_INT32:
    case KT_UINT32: return use_integer(use, number == KT_INT32, 32, words[component]);
    default:
        return use_integer(use, number == KT_INT_2_10_10_10, component < 3 ? 10 : 2,
                           words[0] >> 10 * component & 1023);
    }
}

// Of a vector of vertices.
typedef struct vertex_ids {
    kt_uint index, instance;
} vertex_ids;

// From their places in the pass's vertex buffer, which do not descend.
KT_INLINE vertex_ids ids_in_streams(const kt_draw_plan *draw, kt_uint places) {
    const kt_streams *streams = draw->draw->streams;
    const uint32_t each = draw->instance_vertices, first = places[0] < each ? 0 : places[0] / each;
    vertex_ids ids = {places - first * each, (kt_uint){0} + first};
    for (kt_mask beyond; kt_any(beyond = (kt_int)ids.index >= (int32_t)each);) {
        ids.index -= (kt_uint)beyond & each;
        ids.instance -= (kt_uint)beyond;
    }
    if (draw->shades_places) {
        for (uint32_t lane = 0; lane < KT_LANES; lane++) {
            ids.index[lane] = kt_index_at(streams->indices, streams->index_bytes, ids.index[lane]);
        }
    } else {
        ids.index += draw->lowest_index;
    }
    ids.index += (uint32_t)streams->base_vertex;
    return ids;
}

// Component c goes to `components[c * step]`.
KT_INLINE void fetch_stream(const kt_typed_stream *stream, vertex_ids ids, kt_float *components,
                            size_t step) {
    const kt_uint elements = stream->divisor > 1 ? ids.instance / stream->divisor
                             : stream->divisor   ? ids.instance
                                                 : ids.index;
    const kt_four_words read = load_elements(stream, KT_STORED(elements));
#pragma GCC unroll 4
    for (int component = 0; component < 4; component++) {
        components[(size_t)component * step] =
            component >= stream->components
                ? kt_missing_channel(stream->use == KT_AS_BITS, component)
            : stream->number == KT_FLOAT32 ? (kt_float)read.words[component]
                                           : decode_component(stream, read.words, component);
    }
}

KT_INLINE void fetch_streams(kt_vertex *vertex, const kt_streams *streams, uint32_t attribute_bits,
                             vertex_ids ids) {
    for (EACH_BIT(attribute, attribute_bits)) {
        fetch_stream(&streams->attributes[attribute], ids,
                     (kt_float *)&vertex->attributes[attribute], 1);
    }
}

// The commonest case of fetch_stream(): floats of neighbouring vertices, well inside their stream.
KT_INLINE void fetch_float_run(const kt_typed_stream *stream, uint32_t first, uint32_t vectors,
                               kt_vertex_row *rows) {
    const size_t stride = stream->stride;
    const int count = stream->components;
    const kt_float last = kt_missing_channel(stream->use == KT_AS_BITS, 3);
    const char *next = (const char *)stream->data + first * stride;
    for (uint32_t vector = 0; vector < vectors; vector++, next += KT_LANES * stride) {
        kt_lane_records records;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < KT_LANES; lane++) {
            records.at[lane] = next + lane * stride;
        }
        const kt_four_words read = kt_load_fields(&records, 0);
        rows[0][vector] = (kt_float)read.words[0];
        rows[1][vector] = count > 1 ? (kt_float)read.words[1] : (kt_float){0};
        rows[2][vector] = count > 2 ? (kt_float)read.words[2] : (kt_float){0};
        rows[3][vector] = count > 3 ? (kt_float)read.words[3] : last;
    }
}

#endif
