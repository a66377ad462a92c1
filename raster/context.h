// The inside of a kt_context.
#ifndef KT_RASTER_CONTEXT_H
#define KT_RASTER_CONTEXT_H

#include "arena.h"
#include "pool.h"

typedef enum kt_code_entry { KT_ENTRY_VERTICES, KT_ENTRY_TEST, KT_ENTRY_SHADE } kt_code_entry;

// What one thread works in. Each has a cache line to itself.
typedef struct kt_workspace {
    _Alignas(64) kt_arena arena;
    kt_buffer bins;           // a kt_bin for each tile
    kt_buffer tile;           // the tile being drawn, and its queues
    kt_buffer passed_samples; // a uint64_t for each draw, if the pass counts them
    // For shaders, and who had it last.
    kt_buffer scratch;
    const struct kt_draw_plan *scratch_draw;
    kt_code_entry scratch_entry;
} kt_workspace;

struct kt_context {
    kt_isa isa;
    uint32_t thread_count;
    kt_pool *pool;
    kt_slab_store slabs;
    kt_buffer draw_plans, jobs, vertex_jobs, shaded_vertices, indices;
    kt_workspace workspaces[];
};

#endif
