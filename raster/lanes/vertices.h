// Reading a mesh's vertices into lanes, and placing them.
#ifndef KT_LANES_VERTICES_H
#define KT_LANES_VERTICES_H

#include "basics.h"

KT_INLINE const uint32_t *indices_of(const kt_mesh *mesh, const kt_triangle *triangle) {
    return &mesh->desc.indices[(size_t)triangle->source.primitive * mesh->corner_count];
}

// Sets what stays the same for all vertices of a draw.
KT_INLINE void begin_vertices(kt_vertex *vertex, const kt_draw_plan *plan) {
    for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const float fill = attribute == KT_COLOR ? 1 : 0;
        vertex->attributes[attribute] = kt_splat4((kt_vec4){fill, fill, fill, 1});
    }
    if (plan->draw->mesh->attribute_bits >> KT_COLOR & 1) {
        vertex->color = kt_splat4((kt_vec4){0, 0, 0, 1});
    }
    vertex->draw = plan->draw;
    vertex->transform = plan->transform;
    vertex->attribute_bits = plan->draw->mesh->attribute_bits;
}

KT_INLINE const char *vertex_record(const kt_mesh *mesh, uint32_t index) {
    return (const char *)&mesh->desc.attributes[KT_POSITION]
        .data[(size_t)index * mesh->vertex_floats];
}

// The vertices at a corner of the primitives from `first` on. Idle lanes repeat the first.
KT_INLINE kt_lane_records corner_records(const kt_mesh *mesh, uint32_t first, uint32_t lanes,
                                         uint32_t corner) {
    const uint32_t *indices = &mesh->desc.indices[corner < mesh->corner_count ? corner : 0];
    kt_lane_records records;
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        const size_t primitive = first + (lanes >> lane & 1 ? lane : 0);
        records.at[lane] = vertex_record(mesh, indices[primitive * mesh->corner_count]);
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
    return plan->code && plan->code->position;
}

KT_INLINE kt_float4 vertex_position(const kt_draw_plan *plan, const kt_vertex *vertex) {
    if (places_own_vertices(plan)) {
        kt_float4 position;
        plan->code->position(vertex, &position);
        return position;
    }
    return kt_transform(plan->transform, vertex->position);
}

#endif
