// The calls between the files of this folder. Each instruction set has its own copy.
#ifndef KT_LANES_PHASES_H
#define KT_LANES_PHASES_H

#include "binning.h"

#define kt_shade_vertices KT_PER_ISA(kt_shade_vertices)
kt_job kt_shade_vertices;

#define kt_bin_primitives KT_PER_ISA(kt_bin_primitives)
kt_job kt_bin_primitives;

// Clips a triangle, line or point and bins its pieces.
#define kt_bin_pieces KT_PER_ISA(kt_bin_pieces)
void kt_bin_pieces(const binner *out, kt_cursor source, const kt_vec4 corners[3]);

struct tile;

// Fills the tile from its targets or their clear values, and writes it back.
#define kt_load_tile KT_PER_ISA(kt_load_tile)
void kt_load_tile(struct tile *self);
#define kt_store_tile KT_PER_ISA(kt_store_tile)
void kt_store_tile(struct tile *self);

// Whether any of the pass's copies reaches the tile, and making those that do.
#define kt_has_copies KT_PER_ISA(kt_has_copies)
bool kt_has_copies(const struct tile *self);
#define kt_make_copies KT_PER_ISA(kt_make_copies)
void kt_make_copies(struct tile *self);

// Consecutive triangles of the tile's current draw.
typedef struct triangle_run {
    const kt_triangle *const *triangles;
    uint32_t count;
} triangle_run;

// Returns those that may show: `run` itself, or a list in `spare`, which has room for one more.
#define kt_keep_unoccluded KT_PER_ISA(kt_keep_unoccluded)
triangle_run kt_keep_unoccluded(struct tile *self, triangle_run run, const kt_triangle **spare);

// Tests the samples that the triangles cover, and lists what must be shaded.
#define kt_rasterize KT_PER_ISA(kt_rasterize)
void kt_rasterize(struct tile *self, triangle_run run);

// Makes room in the list for what a vector of triangles can add.
#define kt_make_room KT_PER_ISA(kt_make_room)
void kt_make_room(struct tile *self);

// Runs the shader on the fragments that wait for it.
#define kt_shade_waiting KT_PER_ISA(kt_shade_waiting)
void kt_shade_waiting(struct tile *self);

// Shades all that is listed, and empties the list.
#define kt_shade_listed KT_PER_ISA(kt_shade_listed)
void kt_shade_listed(struct tile *self);

// Fills the queue with listed fragments from `first` on, as far as they fit and share a draw.
// Returns where it stopped.
#define kt_fill_queue KT_PER_ISA(kt_fill_queue)
uint32_t kt_fill_queue(struct tile *self, uint32_t first);

// Packs the queued fragments into groups.
#define kt_group_queue KT_PER_ISA(kt_group_queue)
void kt_group_queue(struct tile *self);

// Shades the queued fragments and writes them to the tile.
#define kt_shade_queue KT_PER_ISA(kt_shade_queue)
void kt_shade_queue(struct tile *self);

#endif
