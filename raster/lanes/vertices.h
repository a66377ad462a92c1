// Reading a mesh's vertices into lanes, and placing them.
#ifndef KT_LANES_VERTICES_H
#define KT_LANES_VERTICES_H

#include "basics.h"

KT_INLINE const uint32_t *indices_of(const kt_draw_plan *plan, const kt_triangle *triangle) {
    return &plan->indices[(size_t)triangle->source.primitive * plan->corner_count];
}

enum { ALL_ATTRIBUTES = (1 << KT_ATTRIBUTE_COUNT) - 1 };

// Sets what stays the same for all vertices of a draw, and resets the attributes in `stale`.
KT_INLINE void begin_vertices(kt_vertex *vertex, const kt_draw_plan *plan, uint32_t stale) {
    const uint32_t present = plan->attribute_bits;
    for (EACH_BIT(attribute, stale)) {
        vertex->attributes[attribute] = kt_splat4((kt_vec4){0, 0, 0, 1});
    }
    const float fill = present >> KT_COLOR & 1 ? 0 : 1;
    vertex->color = kt_splat4((kt_vec4){fill, fill, fill, 1});
    vertex->draw = plan->draw;
    vertex->transform = plan->transform;
    vertex->attribute_bits = present;
    vertex->instance = (kt_int){0};
}

// A mesh's vertices, or what a vertex stage made of them.
typedef struct vertex_array {
    const float *records;
    size_t floats;
    uint32_t first;
} vertex_array;

KT_INLINE vertex_array mesh_vertices(const kt_mesh *mesh) {
    return (vertex_array){mesh->desc.attributes[KT_POSITION].data, mesh->vertex_floats, 0};
}

KT_INLINE vertex_array drawn_vertices(const kt_draw_plan *plan) {
    return plan->shaded ? (vertex_array){plan->shaded, plan->shaded_floats, plan->first_vertex}
                        : mesh_vertices(plan->draw->mesh);
}

KT_INLINE const char *vertex_record(vertex_array vertices, uint32_t index) {
    return (const char *)&vertices.records[(index - vertices.first) * vertices.floats];
}

// The vertices at a corner of the primitives from `first` on. Idle lanes repeat the first.
KT_INLINE kt_lane_records corner_records(const kt_draw_plan *plan, vertex_array vertices,
                                         uint32_t first, uint32_t lanes, uint32_t corner) {
    const uint32_t *indices = &plan->indices[corner < plan->corner_count ? corner : 0];
    kt_lane_records records;
    if (lanes == KT_ALL_LANES && plan->corner_count == 3) {
        indices += (size_t)first * 3;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < KT_LANES; lane++) {
            records.at[lane] = vertex_record(vertices, indices[3 * lane]);
        }
        return records;
    }
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const size_t primitive = first + (lanes >> lane & 1 ? lane : 0);
        records.at[lane] = vertex_record(vertices, indices[primitive * plan->corner_count]);
    }
    return records;
}

KT_INLINE void fetch_vertices(kt_vertex *vertex, uint32_t attribute_bits,
                              const kt_lane_records *records) {
    const kt_stream *streams = vertex->draw->mesh->desc.attributes;
    for (EACH_BIT(attribute, attribute_bits)) {
        const size_t floats = (size_t)(streams[attribute].data - streams[KT_POSITION].data);
        const kt_four_words read = kt_load_fields(records, floats * sizeof(float));
        kt_float *components = (kt_float *)&vertex->attributes[attribute];
        const uint32_t count = streams[attribute].components;
#pragma GCC unroll 4
        for (uint32_t component = 0; component < 4; component++) {
            if (component < count) {
                components[component] = (kt_float)read.words[component];
            }
        }
    }
}

KT_INLINE bool places_own_vertices(const kt_draw_plan *plan) {
    return plan->shaded || (plan->code && plan->code->position);
}

// Without a vertex stage.
KT_INLINE kt_float4 vertex_position(const kt_draw_plan *plan, const kt_vertex *vertex) {
    if (plan->code && plan->code->position) {
        kt_float4 position;
        plan->code->position(vertex, &position);
        return position;
    }
    return kt_transform(plan->transform, vertex->position);
}

// The attributes that corner_positions() reads.
KT_INLINE uint32_t placing_attributes(const kt_draw_plan *plan) {
    return plan->shaded ? 0 : places_own_vertices(plan) ? ALL_ATTRIBUTES : 1U << KT_POSITION;
}

KT_INLINE kt_float4 corner_positions(const kt_draw_plan *plan, kt_vertex *vertex, uint32_t first,
                                     uint32_t lanes, uint32_t corner) {
    const kt_lane_records records =
        corner_records(plan, drawn_vertices(plan), first, lanes, corner);
    if (plan->shaded) {
        const kt_four_words read = kt_load_fields(&records, 0);
        return (kt_float4){(kt_float)read.words[0], (kt_float)read.words[1],
                           (kt_float)read.words[2], (kt_float)read.words[3]};
    }
    fetch_vertices(vertex, placing_attributes(plan) & plan->attribute_bits, &records);
    return vertex_position(plan, vertex);
}

#endif
