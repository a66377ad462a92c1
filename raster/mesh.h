// The inside of a kt_mesh.
#ifndef KT_RASTER_MESH_H
#define KT_RASTER_MESH_H

#include <karat/raster.h>

#include <stdatomic.h>

enum { KT_PACKET_TRIANGLES = 16, KT_CLUSTER_TRIANGLES = 64 };

// Positions without indices. Transforming each corner again costs less than gathering it.
typedef struct kt_packet {
    _Alignas(64) float coordinates[3][3][KT_PACKET_TRIANGLES]; // corner, axis, triangle
} kt_packet;

struct kt_mesh {
    kt_mesh_desc desc;
    uint32_t primitive_count;
    uint32_t corner_count; // of a primitive
    uint32_t attribute_bits;
    uint32_t vertex_floats;
    uint32_t lowest_index, highest_index;
    kt_box bounds;
    bool is_finite; // so its bounds leave no position out

    // Only for triangles whose positions have no w. A cluster is a run of triangles in order.
    kt_packet *packets;
    kt_box *cluster_bounds;

    void *memory;
    size_t capacity;
    uint64_t revision;
    atomic_uint references;
};

#endif
