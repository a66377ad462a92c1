// Turns a draw's streams into a plain list of primitives, whose corners are shaded vertices.
#include "plan.h"

// How the indices are read. Without any, each is its place in the list.
typedef struct reading {
    const void *indices;
    uint32_t bytes; // a constant; 0: no indices
    uint32_t lowest;
} reading;

// Calls a function with the size of an index as a constant, in the first argument.
#define WITH_INDICES(function, indices, bytes, lowest, ...)                \
    (!(indices)     ? function((reading){NULL, 0, 0}, __VA_ARGS__)         \
     : (bytes) == 1 ? function((reading){indices, 1, lowest}, __VA_ARGS__) \
     : (bytes) == 2 ? function((reading){indices, 2, lowest}, __VA_ARGS__) \
                    : function((reading){indices, 4, lowest}, __VA_ARGS__))

KT_INLINE uint32_t vertex_at(reading from, uint32_t place) {
    return from.bytes ? kt_index_at(from.indices, from.bytes, place) - from.lowest : place;
}

enum { SPAN = 4 };
typedef int32_t span __attribute__((vector_size(4 * SPAN)));

// The vertices at some places in a row.
KT_INLINE span indices_at(reading from, uint32_t place) {
    uint8_t bytes __attribute__((vector_size(SPAN)));
    uint16_t halves __attribute__((vector_size(2 * SPAN)));
    uint32_t words __attribute__((vector_size(4 * SPAN))) = {0, 1, 2, 3};
    if (!from.bytes) {
        return (span)(words + place);
    }
    memcpy(from.bytes == 1   ? (void *)&bytes
           : from.bytes == 2 ? (void *)&halves
                             : (void *)&words,
           (const char *)from.indices + (size_t)place * from.bytes, (size_t)SPAN * from.bytes);
    words = from.bytes == 1   ? __builtin_convertvector(bytes, __typeof__(words))
            : from.bytes == 2 ? __builtin_convertvector(halves, __typeof__(words))
                              : words;
    return (span)(words - from.lowest);
}

// The place of the first restart from `first` on, or the count.
KT_INLINE uint32_t run_end(reading from, const kt_streams *streams, uint32_t first) {
    if (!streams->restarts || !from.bytes) {
        return streams->count;
    }
    while (first < streams->count && vertex_at(from, first) != kt_low_bits(8 * from.bytes)) {
        first++;
    }
    return first;
}

static uint32_t end_of_run(const kt_streams *streams, uint32_t first) {
    return WITH_INDICES(run_end, streams->indices, streams->index_bytes, 0, streams, first);
}

static uint32_t primitives_in(kt_topology topology, uint32_t vertices) {
    switch (topology) {
    case KT_TRIANGLES: return vertices / 3;
    case KT_LINES: return vertices / 2;
    case KT_POINTS: return vertices;
    case KT_LINE_STRIP: return vertices < 2 ? 0 : vertices - 1;
    case KT_LINE_LOOP: return vertices < 2 ? 0 : vertices;
    default: return vertices < 3 ? 0 : vertices - 2;
    }
}

typedef struct range {
    uint32_t lowest, highest;
} range;

KT_INLINE range widened(range used, uint32_t index) {
    return (range){index < used.lowest ? index : used.lowest,
                   index > used.highest ? index : used.highest};
}

KT_INLINE range widen_range(reading from, range used, uint32_t first, uint32_t end) {
    if (!from.bytes) {
        return (range){0, end - 1};
    }
    uint32_t place = first;
    if (end - first >= 4 * SPAN) {
        // Numbers with a sign compare in one instruction on every CPU.
        span lowest = indices_at(from, place) ^ INT32_MIN, highest = lowest;
        for (; place + SPAN <= end; place += SPAN) {
            const span own = indices_at(from, place) ^ INT32_MIN;
            lowest ^= (lowest ^ own) & (own < lowest);
            highest ^= (highest ^ own) & (own > highest);
        }
        for (int lane = 0; lane < SPAN; lane++) {
            used = widened(widened(used, (uint32_t)(lowest[lane] ^ INT32_MIN)),
                           (uint32_t)(highest[lane] ^ INT32_MIN));
        }
    }
    for (; place < end; place++) {
        used = widened(used, vertex_at(from, place));
    }
    return used;
}

void kt_measure_streams(kt_draw_plan *draw) {
    const kt_streams *streams = draw->draw->streams;
    draw->corner_count = 3 - (uint32_t)kt_draw_topology(draw->draw);
    for (uint32_t attribute = 0; attribute < streams->attribute_count; attribute++) {
        draw->attribute_bits |= (uint32_t)(streams->attributes[attribute].components > 0)
                                << attribute;
    }
    range used = {UINT32_MAX, 0};
    uint32_t primitives = 0;
    for (uint32_t first = 0, end; first < streams->count; first = end + 1) {
        end = end_of_run(streams, first);
        primitives += primitives_in(streams->topology, end - first);
        used =
            WITH_INDICES(widen_range, streams->indices, streams->index_bytes, 0, used, first, end);
    }
    draw->last = primitives * kt_instances_of(streams);
    draw->shades_places = used.highest - used.lowest >= streams->count;
    draw->lowest_index = used.lowest;
    draw->instance_vertices = !primitives           ? 0
                              : draw->shades_places ? streams->count
                                                    : used.highest - used.lowest + 1;
}

// Each primitive ends with the last vertex that it adds, and keeps the first one's winding. Where
// the first vertex provokes, a strip's odd triangles and a fan's are turned to start with theirs.
KT_INLINE uint32_t *add_run(reading from, const kt_draw_plan *draw, uint32_t first, uint32_t end,
                            uint32_t *out) {
    const kt_topology topology = draw->draw->streams->topology;
    const uint32_t count = primitives_in(topology, end - first);
    if (topology <= KT_POINTS) {
        const uint32_t corners = count * draw->corner_count;
        uint32_t corner = 0;
        for (; corner + SPAN <= corners; corner += SPAN) {
            const span own = indices_at(from, first + corner);
            memcpy(&out[corner], &own, sizeof own);
        }
        for (; corner < corners; corner++) {
            out[corner] = vertex_at(from, first + corner);
        }
        return out + corners;
    }
    for (uint32_t at = first; at < first + count; at++) {
        if (topology >= KT_LINE_STRIP) {
            *out++ = vertex_at(from, at);
            *out++ = vertex_at(from, at + 1 < end ? at + 1 : first);
            continue;
        }
        const uint32_t turns = topology == KT_TRIANGLE_STRIP ? (at - first) % 2 : 0;
        *out++ = vertex_at(from, topology == KT_TRIANGLE_FAN ? first : at + turns);
        *out++ = vertex_at(from, at + 1 - turns);
        *out++ = vertex_at(from, at + 2);
        if (draw->extras->first_provokes && (turns || topology == KT_TRIANGLE_FAN)) {
            memcpy(out - 3, (uint32_t[]){out[-2], out[-1], out[-3]}, 3 * sizeof *out);
        }
    }
    return out;
}

void kt_assemble_streams(const kt_draw_plan *draw) {
    uint32_t *indices = (uint32_t *)draw->indices;
    const kt_streams *streams = draw->draw->streams;
    const void *read = draw->shades_places ? NULL : streams->indices;
    uint32_t *out = indices;
    for (uint32_t first = 0, end; first < streams->count; first = end + 1) {
        end = end_of_run(streams, first);
        out = WITH_INDICES(add_run, read, streams->index_bytes, draw->lowest_index, draw, first,
                           end, out);
    }
    const size_t each = (size_t)(out - indices), all = each * kt_instances_of(streams);
    const uint32_t step = draw->instance_vertices;
    for (size_t corner = each; corner < all; corner++) {
        indices[corner] = indices[corner - each] + step;
    }
}
