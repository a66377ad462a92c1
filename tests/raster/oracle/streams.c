// Typed streams, and the primitives that their indices make.
#include "rules.h"

#include "support/testing.h"

#include <stdlib.h>

static uint32_t word_at(const void *array, size_t bytes, size_t index) {
    const uint8_t *at = (const uint8_t *)array + bytes * index;
    uint16_t half;
    uint32_t word;
    return bytes == 1   ? *at
           : bytes == 2 ? *(uint16_t *)memcpy(&half, at, bytes)
                        : *(uint32_t *)memcpy(&word, at, bytes);
}

static const struct {
    size_t bytes;
    bool has_sign;
} numbers[] = {
    [KT_FLOAT32] = {4, false},       [KT_FLOAT16] = {2, false},        [KT_FIXED32] = {4, true},
    [KT_INT8] = {1, true},           [KT_UINT8] = {1, false},          [KT_INT16] = {2, true},
    [KT_UINT16] = {2, false},        [KT_INT32] = {4, true},           [KT_UINT32] = {4, false},
    [KT_INT_2_10_10_10] = {4, true}, [KT_UINT_2_10_10_10] = {4, false}};

static float component(const kt_typed_stream *stream, const uint8_t *element, int k) {
    const bool packed = stream->number >= KT_INT_2_10_10_10;
    const size_t bytes = numbers[stream->number].bytes;
    const int64_t range = packed ? (k < 3 ? 1024 : 4) : (int64_t)1 << 8 * bytes;
    const bool has_sign = numbers[stream->number].has_sign;
    int64_t whole =
        packed ? (word_at(element, 4, 0) >> 10 * k) % range : word_at(element, bytes, (size_t)k);
    whole -= has_sign && whole >= range / 2 ? range : 0;
    const int64_t largest = (has_sign ? range / 2 : range) - 1;
    switch (stream->number) {
    case KT_FLOAT32: return float_of((uint32_t)whole);
    case KT_FLOAT16: return small_value((uint32_t)whole, 10);
    case KT_FIXED32: return (float)whole / 65536;
    default:
        return stream->use == KT_AS_BITS    ? float_of((uint32_t)whole)
               : stream->use == KT_AS_FLOAT ? (float)whole
                                            : max((float)whole / (float)largest, -1);
    }
}

rgba stream_attribute(const drawing *d, kt_attribute attribute, uint32_t index, uint32_t instance) {
    const kt_streams *streams = d->draw->streams;
    if (attribute >= streams->attribute_count || streams->attributes[attribute].components == 0) {
        return oracle_attribute(&(kt_mesh_desc){0}, attribute, 0);
    }
    const kt_typed_stream *stream = &streams->attributes[attribute];
    const uint64_t start =
        (uint64_t)stream->stride * (stream->divisor ? instance / stream->divisor : index);
    const size_t bytes = numbers[stream->number].bytes *
                         (stream->number >= KT_INT_2_10_10_10 ? 1 : stream->components);
    uint8_t element[16] = {0};
    if (start + bytes <= stream->size) {
        memcpy(element, (const uint8_t *)stream->data + start, bytes);
    }
    d->o->counts->beyond_streams += start + bytes > stream->size;
    d->o->counts->numbers[stream->number]++;
    rgba value = {{0, 0, 0, stream->use == KT_AS_BITS ? float_of(1) : 1}};
    for (int k = 0; k < stream->components; k++) {
        value.c[k] = component(stream, element, k);
    }
    return value;
}

// Draws what the latest of the `n` vertices since a restart completes.
static void add_vertex(drawing *d, const uint32_t *v, uint32_t n, uint32_t instance) {
    const kt_topology topology = d->draw->streams->topology;
    if (topology == KT_POINTS) {
        draw_corners(d, &v[n - 1], instance);
    } else if (d->topology == KT_LINES && n >= 2 && (topology != KT_LINES || n % 2 == 0)) {
        draw_corners(d, &v[n - 2], instance);
    } else if (topology == KT_TRIANGLE_FAN && n >= 3) {
        draw_corners(d, (const uint32_t[]){v[0], v[n - 2], v[n - 1]}, instance);
    } else if (topology == KT_TRIANGLE_STRIP && n >= 3 && n % 2 == 0) {
        draw_corners(d, (const uint32_t[]){v[n - 2], v[n - 3], v[n - 1]}, instance);
    } else if (n >= 3 &&
               (topology == KT_TRIANGLE_STRIP || (topology == KT_TRIANGLES && n % 3 == 0))) {
        draw_corners(d, &v[n - 3], instance);
    }
}

void draw_streams(drawing *d) {
    static const kt_topology primitives[] = {KT_TRIANGLES, KT_LINES, KT_POINTS, KT_TRIANGLES,
                                             KT_TRIANGLES, KT_LINES, KT_LINES};
    const kt_streams *s = d->draw->streams;
    d->topology = primitives[s->topology];
    uint32_t *vertices = calloc(s->count + 1, sizeof *vertices);
    if (!vertices) {
        FAIL_TEST("out of memory");
    }
    for (uint32_t instance = 0; instance == 0 || instance < s->instance_count; instance++) {
        for (uint32_t place = 0, n = 0; place <= s->count; place++) {
            const bool ends = place == s->count;
            const uint32_t index =
                s->indices && !ends ? word_at(s->indices, s->index_bytes, place) : place;
            if (!ends &&
                !(s->indices && s->restarts && index == UINT32_MAX >> (32 - 8 * s->index_bytes))) {
                vertices[n++] = index + (uint32_t)s->base_vertex;
                add_vertex(d, vertices, n, instance);
                continue;
            }
            if (s->topology == KT_LINE_LOOP && n >= 2) {
                draw_corners(d, (const uint32_t[]){vertices[n - 1], vertices[0]}, instance);
            }
            d->o->counts->restarts += !ends;
            n = 0;
        }
    }
    free(vertices);
}
