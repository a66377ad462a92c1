// Before phase one: shades a job's vertices, each once, into the pass's vertex buffer.
#include "tile.h"

enum { BATCH_VERTICES = KT_BATCH_BLOCKS * KT_LANES };

static void store_rows(const vertex_rows *rows, const kt_draw_plan *draw, kt_vertex_job part) {
    const size_t floats = draw->shaded_floats;
    float *records = draw->shaded + (part.first - draw->first_vertex) * floats;
    for (uint32_t vector = 0; vector < vectors_for(part.count); vector++) {
        for (size_t row = 0; row < floats; row += 4) {
            const kt_vertex_row *own = &rows->outputs[row];
            const kt_four_words turned =
                kt_transposed((kt_four_words){{(kt_uint)own[0][vector], (kt_uint)own[1][vector],
                                               (kt_uint)own[2][vector], (kt_uint)own[3][vector]}});
#pragma GCC unroll 16
            for (uint32_t lane = 0; lane < KT_LANES; lane++) {
                kt_store_fields(&turned, lane, &records[lane * floats + row]);
            }
        }
        records += KT_LANES * floats;
    }
}

void kt_shade_vertices(void *user, uint32_t index, uint32_t thread) {
    kt_pass_plan *plan = user;
    kt_workspace *workspace = &plan->context->workspaces[thread];
    _Static_assert(sizeof(vertex_rows) <= sizeof(tile), "the rows borrow the tile's memory");
    vertex_rows *rows = workspace->tile.data;
    const kt_vertex_job job = plan->vertex_jobs[index];
    const kt_draw_plan *draw = &plan->draws[job.draw];
    if (draw->draw->streams && job.first == 0) {
        kt_assemble_streams(draw);
    }
    begin_vertices(&rows->vertex, draw, attributes_to_shade(draw));
    for (uint32_t done = 0; done < job.count && !has_stopped(plan); done += BATCH_VERTICES) {
        const uint32_t rest = job.count - done;
        const kt_vertex_job part = {job.draw, job.first + done,
                                    rest < BATCH_VERTICES ? rest : BATCH_VERTICES};
        shade_rows(rows, plan, workspace, part, NULL);
        store_rows(rows, draw, part);
    }
}
