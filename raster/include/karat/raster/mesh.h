// Vertices and indices, copied into the layout that the pipeline reads fastest.
#ifndef KARAT_RASTER_MESH_H
#define KARAT_RASTER_MESH_H

#include "error.h"
#include "math.h"

#include <stddef.h>
#include <stdint.h>

enum { KT_MAX_PRIMITIVES = 1 << 27, KT_MAX_VERTICES = 3 << 27 };

// A shader reads missing components as (0, 0, 0, 1), and a missing KT_COLOR as white.
typedef enum kt_attribute {
    KT_POSITION,
    KT_NORMAL,
    KT_UV,
    KT_COLOR,
    KT_UV2,
    KT_CUSTOM0,
    KT_CUSTOM1,
    KT_CUSTOM2, // KT_CUSTOM0 + 3 and so on follow
    KT_ATTRIBUTE_COUNT = 16
} kt_attribute;

typedef enum kt_topology {
    KT_TRIANGLES,
    KT_LINES,
    KT_POINTS,
    // Only kt_streams have the rest.
    KT_TRIANGLE_STRIP,
    KT_TRIANGLE_FAN,
    KT_LINE_STRIP,
    KT_LINE_LOOP
} kt_topology;

typedef struct kt_stream {
    const float *data;   // NULL: the mesh lacks this attribute
    uint32_t components; // 1 to 4
    size_t stride;       // bytes between vertices; 0: tightly packed
} kt_stream;

typedef struct kt_mesh_desc {
    kt_topology topology;
    uint32_t vertex_count;
    kt_stream attributes[KT_ATTRIBUTE_COUNT];
    const uint32_t *indices; // NULL: the vertices in order
    uint32_t index_count;
} kt_mesh_desc;

typedef struct kt_mesh kt_mesh;

kt_mesh *kt_mesh_create(const kt_mesh_desc *desc, kt_error *error);
// Replaces the contents, reusing the memory when it is large enough. A failure changes nothing.
// `desc` must not point into the mesh itself.
bool kt_mesh_update(kt_mesh *mesh, const kt_mesh_desc *desc, kt_error *error);
// Creation gives one reference, and the last release frees the mesh. Both accept NULL.
kt_mesh *kt_mesh_retain(const kt_mesh *mesh);
void kt_mesh_release(kt_mesh *mesh);

// The mesh's own copy: always indexed, with all attributes interleaved after the position.
const kt_mesh_desc *kt_mesh_describe(const kt_mesh *mesh);
uint32_t kt_mesh_primitive_count(const kt_mesh *mesh);
// Around the finite positions that the primitives use.
kt_box kt_mesh_bounds(const kt_mesh *mesh);
// Rises with each update, so that a backend knows when to upload again.
uint64_t kt_mesh_revision(const kt_mesh *mesh);

#endif
