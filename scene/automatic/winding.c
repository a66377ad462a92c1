// Finds meshes whose triangles disagree on which side is the front, as those for printing often do.
// Neighbours that agree run along their shared edge in opposite directions.
#include "automatic.h"

#include "../stage/stage.h"

// A large mesh is judged by a sample of its edges, chosen by their ends.
enum { MOST_SLOTS = 8192 };
// One triangle that is turned over has three such edges.
enum { FEWEST_CLASHES = 3, EDGES_A_CLASH = 1000 };

typedef struct edge {
    uint32_t key; // 0: the slot is free
    uint16_t runs[2];
} edge;

typedef struct census {
    edge slots[MOST_SLOTS];
    uint32_t size, count, skipping; // `size` and `skipping` are powers of two
} census;

static void note_edge(census *all, uint64_t from, uint64_t to) {
    const uint64_t sum = from + to;
    if (from == to || (sum >> 32 & (all->skipping - 1)) != 0 || all->count == all->size - 1) {
        return;
    }
    const uint32_t key = (uint32_t)sum | 1;
    uint32_t slot = key / 2 & (all->size - 1);
    while (all->slots[slot].key && all->slots[slot].key != key) {
        slot = (slot + 1) & (all->size - 1);
    }
    all->count += !all->slots[slot].key;
    all->slots[slot].key = key;
    all->slots[slot].runs[from < to]++;
}

bool kt_is_wound_both_ways(const kt_mesh_desc *mesh) {
    const uint32_t corners = kt_triangle_corners(mesh);
    census all;
    all.count = 0;
    for (all.size = all.skipping = 1; (uint64_t)all.size * all.skipping <= corners;) {
        *(all.size < MOST_SLOTS ? &all.size : &all.skipping) *= 2;
    }
    memset(all.slots, 0, all.size * sizeof *all.slots);
    for (uint32_t first = 0; first < corners; first += 3) {
        uint64_t ends[3];
        for (uint32_t k = 0; k < 3; k++) {
            const kt_vec3 at = kt_vertex_position(mesh, mesh->indices[first + k]);
            ends[k] = kt_hash_vector(0, (const float[]){at.x, at.y, at.z}, 3);
        }
        for (uint32_t k = 0; k < 3; k++) {
            note_edge(&all, ends[k], ends[(k + 1) % 3]);
        }
    }
    uint32_t clashes = 0;
    for (uint32_t i = 0; i < all.size; i++) {
        const uint16_t *runs = all.slots[i].runs;
        clashes += runs[0] + runs[1] == 2 && runs[0] != 1;
    }
    return clashes >= FEWEST_CLASHES && clashes * EDGES_A_CLASH >= all.count;
}
