// Welding and smoothing, in time linear in the size of the mesh.
#ifndef KT_MODEL_GEOMETRY_H
#define KT_MODEL_GEOMETRY_H

#include <karat/raster.h>

// Numbers distinct vertices in the order in which they first appear.
typedef struct kt_welder {
    float *vertices;
    uint32_t *slots; // a vertex's number plus one, or 0
    size_t mask;
    uint32_t floats, count;
} kt_welder;

// Free the welder after a failure too.
bool kt_welder_init(kt_welder *welder, uint32_t floats, uint32_t capacity);
uint32_t kt_welder_add(kt_welder *welder, const float *vertex);
void kt_welder_free(kt_welder *welder);

// A unit normal for each of `corners`, which index `positions` (x y z each) three to a triangle.
// NULL when out of memory.
kt_vec3 *kt_smooth_normals(const float *positions, uint32_t position_count, const uint32_t *corners,
                           uint32_t corner_count);

#endif
