// Phase two: draws one tile from every thread's bin, in the order of submission.
#include "tile.h"

enum { USUAL_UNIFORM_BYTES = 256 };

// The triangles of a bin that are yet to be drawn.
typedef struct reader {
    const kt_bin *bin;
    const kt_bin_chunk *chunk;
    uint32_t index;
} reader;

KT_INLINE uint64_t order_of(const kt_triangle *triangle) {
    return (uint64_t)triangle->source.draw << 32 | triangle->source.primitive;
}

KT_INLINE uint64_t next_order(const reader *from) {
    return order_of(from->chunk->triangles[from->index]);
}

KT_INLINE void prefetch_chunk(const kt_bin_chunk *chunk) {
    if (chunk) {
        prefetch_bytes(chunk, 0, sizeof *chunk);
    }
}

// Another core may have written the chunk's triangles, so they are asked for well before their
// turn.
KT_INLINE void prefetch_triangles(const kt_bin *bin, const kt_bin_chunk *chunk) {
    if (chunk) {
        for (uint32_t index = 0; index < kt_chunk_count(bin, chunk); index++) {
            __builtin_prefetch(chunk->triangles[index]);
        }
        prefetch_chunk(kt_next_chunk(bin, chunk));
    }
}

static void begin_draw(tile *self, const kt_draw_plan *draw) {
    if (draw->route == KT_ROUTE_FORWARD) {
        kt_shade_listed(self);
    } else {
        kt_shade_waiting(self);
    }
    self->draw = draw;
    // Its shader comes later, and with many small draws it would miss the cache.
    if (draw->route != KT_ROUTE_COLORLESS) {
        prefetch_bytes(draw->draw, 0, sizeof *draw->draw);
        prefetch_bytes(draw->uniforms, 0, USUAL_UNIFORM_BYTES);
    }
}

// Draws the reader's next triangles, as far as they share a draw and a chunk and come before
// `limit`. Returns whether it has more.
static bool draw_run(tile *self, reader *from, uint64_t limit) {
    const kt_triangle *const *triangles = from->chunk->triangles;
    const uint32_t filled = kt_chunk_count(from->bin, from->chunk);
    const kt_bin_chunk *next = kt_next_chunk(from->bin, from->chunk);
    const uint32_t draw = triangles[from->index]->source.draw;
    const uint64_t next_draw = ((uint64_t)draw + 1) << 32;
    limit = next_draw < limit ? next_draw : limit;
    uint32_t end = from->index + 1;
    while (end < filled && order_of(triangles[end]) < limit) {
        end++;
    }
    if (end < filled) {
        prefetch_bytes(&self->plan->draws[triangles[end]->source.draw], 0, sizeof(kt_draw_plan));
    }
    if (self->draw != &self->plan->draws[draw]) {
        begin_draw(self, &self->plan->draws[draw]);
    }
    if (from->index == 0) {
        prefetch_triangles(from->bin, next);
    }
    const triangle_run run = {&triangles[from->index], end - from->index};
    const kt_triangle *spare[KT_CHUNK_TRIANGLES + 1];
    // The regions of a small tile are too narrow to measure.
    kt_rasterize(self, KT_IS_SMALL ? run : kt_keep_unoccluded(self, run, spare));
    *from = end < filled ? (reader){from->bin, from->chunk, end} : (reader){from->bin, next, 0};
    return from->chunk;
}

// Each bin is in order, because a thread takes its jobs in order. This merges them.
static void draw_bins(tile *self, uint32_t tile_index) {
    const kt_context *context = self->plan->context;
    reader readers[KT_FULL_OR_SMALL(KT_MAX_THREADS, 1)];
    uint32_t count = 0;
    for (uint32_t thread = 0; thread < context->thread_count; thread++) {
        const kt_bin *bin = kt_bin_of(self->plan, thread, tile_index);
        if (bin->first) {
            readers[count++] = (reader){bin, bin->first, 0};
        }
    }
    while (count > 0) {
        uint32_t earliest = 0;
        uint64_t lowest = UINT64_MAX, runner_up = UINT64_MAX;
        for (uint32_t index = 0; index < count; index++) {
            const uint64_t order = next_order(&readers[index]);
            if (order < lowest) {
                runner_up = lowest;
                lowest = order;
                earliest = index;
            } else if (order < runner_up) {
                runner_up = order;
            }
        }
        if (!draw_run(self, &readers[earliest], runner_up)) {
            readers[earliest] = readers[--count];
        }
    }
}

KT_INLINE uint32_t targets_to_store(const kt_pass_plan *plan, uint32_t index, bool busy) {
    const uint32_t untouched = busy ? ~plan->drawn : UINT32_MAX;
    uint32_t stores = plan->stored & ~(plan->lossless & untouched);
    for (EACH_BIT(number, stores)) {
        bool *cleared = plan->targets[number].cleared_tiles;
        const bool ends_clear = (untouched & ~plan->kept) >> number & 1;
        if (cleared) {
            stores &= ~((uint32_t)(ends_clear && cleared[index]) << number);
            cleared[index] = ends_clear;
        }
    }
    return stores;
}

// Returns whether anything is drawn or copied there.
static bool begin_tile(tile *self, kt_pass_plan *plan, uint32_t index) {
    self->plan = plan;
    self->x = (int32_t)(index % plan->tile_columns) * KT_TILE_SIZE;
    self->y = (int32_t)(index / plan->tile_columns) * KT_TILE_SIZE;
    self->samples = plan->samples;
    bool busy = plan->pass->copy_count > 0 && kt_has_copies(self);
    for (uint32_t writer = 0; writer < plan->context->thread_count; writer++) {
        busy |= kt_bin_of(plan, writer, index)->first != NULL;
    }
    self->stores = targets_to_store(plan, index, busy);
    self->blank = !busy && !(self->stores & plan->kept);
    return busy;
}

static void begin_drawing(tile *self) {
    self->draw = self->vertex_draw = NULL;
    // Filling these for each tile costs less than working them out for each stamp.
    const kt_float2 first = pixel_centres((kt_offset){self->x, self->y});
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        self->column_centres[column] = first.x + (float)(column * KT_BLOCK_WIDTH * KT_SUBPIXELS);
    }
    for (int32_t row = 0; row < TILE_ROWS; row++) {
        const int32_t down = row * KT_BLOCK_HEIGHT * KT_SUBPIXELS;
        self->row_centres[row] = first.y + (float)down;
    }
    self->occlusion = (occlusion){.order = KT_UNORDERED};
    self->cleared = (varying_layout){0};
    self->list.triangle_count = self->list.count = self->list.first_waiting = 0;
    self->list.first_owner = 1;
    self->queue.first_number = NO_GROUP; // so its first filling starts anew
}

// The next tile is most often this thread's too. Its first chunks are asked for early, so that they
// have arrived when it is time to ask for their triangles.
KT_INLINE void prefetch_next_tile(const kt_pass_plan *plan, uint32_t index, bool triangles) {
    const uint32_t bins =
        index + 1 < plan->tile_columns * plan->tile_rows ? plan->context->thread_count : 0;
    for (uint32_t writer = 0; writer < bins; writer++) {
        const kt_bin *bin = kt_bin_of(plan, writer, index + 1);
        if (triangles) {
            prefetch_triangles(bin, bin->first);
        } else {
            prefetch_chunk(bin->first);
        }
    }
}

static void draw_tile(void *user, uint32_t index, uint32_t thread) {
    kt_pass_plan *plan = user;
    if (has_stopped(plan)) {
        return;
    }
    tile *self = plan->context->workspaces[thread].tile.data;
    self->workspace = &plan->context->workspaces[thread];
    if (!begin_tile(self, plan, index) && !self->stores) {
        return;
    }
    prefetch_next_tile(plan, index, false);
    kt_load_tile(self);
    if (self->blank) {
        prefetch_next_tile(plan, index, true);
    } else {
        begin_drawing(self);
        draw_bins(self, index);
        prefetch_next_tile(plan, index, true);
        kt_shade_listed(self);
    }
    if (!plan->rehearses) {
        kt_store_tile(self);
    }
}

const kt_pipeline KT_PER_ISA(kt_pipeline) = {kt_shade_vertices, kt_bin_primitives, draw_tile,
                                             sizeof(tile)};
