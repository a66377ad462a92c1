// One batch of vertices through a shader's vertex stage, or through its vertex functions.
#ifndef KT_LANES_VERTEX_STAGE_H
#define KT_LANES_VERTEX_STAGE_H

#include "runs.h"
#include "streams.h"
#include "vertices.h"

typedef struct vertex_rows {
    kt_vertex vertex; // prepared for the draw
    kt_int indices[KT_BATCH_BLOCKS], instances[KT_BATCH_BLOCKS];
    kt_vertex_row attributes[4 * KT_ATTRIBUTE_COUNT];
    kt_vertex_row
        outputs[KT_SHADED_VARYINGS + 2 * KT_MAX_VARYINGS + 4]; // as a shaded vertex has them
} vertex_rows;

KT_INLINE uint32_t vectors_for(uint32_t vertex_count) {
    return (vertex_count + KT_LANES - 1) / KT_LANES;
}

KT_INLINE bool has_stage(const kt_draw_plan *draw) {
    return draw->code && draw->code->shade_vertices;
}

KT_INLINE uint32_t attributes_to_shade(const kt_draw_plan *draw) {
    return has_stage(draw) ? draw->code->attribute_bits & ALL_ATTRIBUTES : ALL_ATTRIBUTES;
}

KT_INLINE kt_int places_of(kt_vertex_job part, uint32_t vector) {
    return kt_min_int((int32_t)(part.first + vector * KT_LANES) + KT_LANE_VALUES(KT_LANE_ITSELF),
                      kt_splat_int((int32_t)(part.first + part.count - 1)));
}

// Reads one vector of a job's vertices into `rows->vertex`.
KT_INLINE void fetch_vector(vertex_rows *rows, const kt_draw_plan *draw, uint32_t wanted,
                            kt_vertex_job part, uint32_t vector) {
    const kt_int places = places_of(part, vector);
    const vertex_ids ids = draw->draw->streams ? ids_in_streams(draw, (kt_uint)places)
                                               : (vertex_ids){.index = (kt_uint)places};
    rows->indices[vector] = (kt_int)ids.index;
    rows->instances[vector] = rows->vertex.instance = (kt_int)ids.instance;
    if (draw->draw->streams) {
        fetch_streams(&rows->vertex, draw->draw->streams, wanted & draw->attribute_bits, ids);
        return;
    }
    const vertex_array mesh = mesh_vertices(draw->draw->mesh);
    kt_lane_records records;
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        records.at[lane] = vertex_record(mesh, (uint32_t)rows->indices[vector][lane]);
    }
    fetch_vertices(&rows->vertex, wanted & draw->attribute_bits, &records);
}

KT_INLINE void run_functions(vertex_rows *rows, const kt_draw_plan *draw, uint32_t vector) {
    const kt_channels position = {vertex_position(draw, &rows->vertex)};
    kt_float varyings[KT_MAX_VARYINGS];
    if (draw->code) {
        draw->code->vertex(&rows->vertex, varyings);
    }
    for (uint32_t row = 0; row < kt_point_size_place(draw->code); row++) {
        rows->outputs[row][vector] =
            row < KT_SHADED_VARYINGS ? position.of[row] : varyings[row - KT_SHADED_VARYINGS];
    }
}

// How many whole vectors from a batch's start hold neighbouring vertices of one instance.
KT_INLINE uint32_t straight_vectors(const kt_draw_plan *draw, kt_vertex_job part) {
    const uint32_t left = draw->instance_vertices - part.first % draw->instance_vertices;
    return draw->shades_places ? 0 : (left < part.count ? left : part.count) / KT_LANES;
}

// Of a stage that reads streams, one attribute after the other.
KT_INLINE void fill_from_streams(vertex_rows *rows, const kt_draw_plan *draw, kt_vertex_job part) {
    const uint32_t vectors = vectors_for(part.count), straight = straight_vectors(draw, part);
    for (uint32_t vector = 0; vector < vectors; vector++) {
        const vertex_ids ids = ids_in_streams(draw, (kt_uint)places_of(part, vector));
        rows->indices[vector] = (kt_int)ids.index;
        rows->instances[vector] = (kt_int)ids.instance;
    }
    const uint64_t first = (uint32_t)rows->indices[0][0];
    for (EACH_BIT(attribute, attributes_to_shade(draw))) {
        kt_vertex_row *own = &rows->attributes[(size_t)4 * attribute];
        if (!(draw->attribute_bits >> attribute & 1)) {
            for (uint32_t at = 0; at < 4 * vectors; at++) {
                own[at % 4][at / 4] =
                    ((const kt_float *)&rows->vertex.attributes[attribute])[at % 4];
            }
            continue;
        }
        const kt_typed_stream *stream = &draw->draw->streams->attributes[attribute];
        uint32_t done = stream->number == KT_FLOAT32 && !stream->divisor ? straight : 0;
        for (uint64_t last;
             done > 0 && ((last = first + (uint64_t)done * KT_LANES - 1) > UINT32_MAX ||
                          last * stream->stride + 16 > stream->size);) {
            done--;
        }
        if (done > 0) {
            fetch_float_run(stream, (uint32_t)first, done, own);
        }
        for (; done < vectors; done++) {
            const vertex_ids ids = {(kt_uint)rows->indices[done], (kt_uint)rows->instances[done]};
            fetch_stream(stream, ids, &own[0][done], KT_BATCH_BLOCKS);
        }
    }
}

// Fills the rows of attributes for a stage, and otherwise those of the outputs.
KT_INLINE void fill_vertex_rows(vertex_rows *rows, const kt_draw_plan *draw, kt_vertex_job part) {
    if (draw->draw->streams && has_stage(draw)) {
        fill_from_streams(rows, draw, part);
        return;
    }
    const uint32_t wanted = attributes_to_shade(draw);
    for (uint32_t vector = 0; vector < vectors_for(part.count); vector++) {
        fetch_vector(rows, draw, wanted, part, vector);
        if (!has_stage(draw)) {
            run_functions(rows, draw, vector);
            continue;
        }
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
    rows->vertex.taps = taps;
    fill_vertex_rows(rows, draw, part);
    if (!has_stage(draw)) {
        return;
    }
    kt_vertex_batch batch = {.draw = draw->draw,
                             .transform = draw->transform,
                             .count = vectors_for(part.count),
                             .indices = rows->indices,
                             .instances = rows->instances,
                             .attributes = rows->attributes,
                             .position = rows->outputs,
                             .varyings = &rows->outputs[KT_SHADED_VARYINGS],
                             .point_size = rows->outputs[kt_point_size_place(draw->code)],
                             .taps = taps,
                             .run = begin_run(plan, workspace, draw, KT_ENTRY_VERTICES)};
    draw->code->shade_vertices(&batch);
    end_run(plan, draw, &batch.run);
}

#endif
