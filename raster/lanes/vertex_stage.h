// One batch of vertices through a shader's vertex stage.
#ifndef KT_LANES_VERTEX_STAGE_H
#define KT_LANES_VERTEX_STAGE_H

#include "runs.h"
#include "vertices.h"

typedef struct vertex_rows {
    kt_vertex vertex; // prepared for the draw
    kt_int indices[KT_BATCH_BLOCKS];
    kt_vertex_row attributes[4 * KT_ATTRIBUTE_COUNT];
    kt_vertex_row outputs[KT_SHADED_VARYINGS + KT_MAX_VARYINGS + 4]; // as a shaded vertex has them
} vertex_rows;

KT_INLINE uint32_t vectors_for(uint32_t vertex_count) {
    return (vertex_count + KT_LANES - 1) / KT_LANES;
}

KT_INLINE void fetch_rows(vertex_rows *rows, const kt_draw_plan *draw, kt_vertex_job part) {
    const vertex_array mesh = mesh_vertices(draw->draw->mesh);
    const uint32_t wanted = draw->code->attribute_bits & ALL_ATTRIBUTES;
    for (uint32_t vector = 0; vector < vectors_for(part.count); vector++) {
        const kt_int indices =
            kt_min_int((int32_t)(part.first + vector * KT_LANES) + KT_LANE_VALUES(KT_LANE_ITSELF),
                       kt_splat_int((int32_t)(part.first + part.count - 1)));
        rows->indices[vector] = indices;
        kt_lane_records records;
        for (uint32_t lane = 0; lane < KT_LANES; lane++) {
            records.at[lane] = vertex_record(mesh, (uint32_t)rows->indices[vector][lane]);
        }
        fetch_vertices(&rows->vertex, wanted & rows->vertex.attribute_bits, &records);
        for (EACH_BIT(attribute, wanted)) {
            const kt_float4 value = rows->vertex.attributes[attribute];
            kt_vertex_row *own = &rows->attributes[(size_t)4 * attribute];
            own[0][vector] = value.x;
            own[1][vector] = value.y;
            own[2][vector] = value.z;
            own[3][vector] = value.w;
        }
    }
}

// Fills the outputs for a batch's worth of vertices at most.
KT_INLINE void shade_rows(vertex_rows *rows, kt_pass_plan *plan, kt_workspace *workspace,
                          kt_vertex_job part, const kt_tap_sink *taps) {
    const kt_draw_plan *draw = &plan->draws[part.draw];
    fetch_rows(rows, draw, part);
    kt_vertex_batch batch = {.draw = draw->draw,
                             .transform = draw->transform,
                             .count = vectors_for(part.count),
                             .indices = rows->indices,
                             .attributes = rows->attributes,
                             .position = rows->outputs,
                             .varyings = &rows->outputs[KT_SHADED_VARYINGS],
                             .point_size =
                                 rows->outputs[KT_SHADED_VARYINGS + draw->code->varying_count],
                             .taps = taps,
                             .run = begin_run(plan, workspace, draw, KT_ENTRY_VERTICES)};
    draw->code->shade_vertices(&batch);
    end_run(plan, draw, &batch.run);
}

#endif
