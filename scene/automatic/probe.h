// Rays along the three axes, from every cell of a grid over a model.
#ifndef KT_SCENE_PROBE_H
#define KT_SCENE_PROBE_H

#include "automatic.h"

// Odd, so that a ray runs down the middle of a symmetric hall.
enum { KT_PROBE_CELLS = 33 };

typedef struct kt_cell {
    int at[3];
} kt_cell;

typedef enum kt_face { KT_NO_FACE, KT_FRONT_FACE, KT_BACK_FACE } kt_face;

typedef struct kt_hit {
    kt_face face;
    float distance; // in the model's units; to the bounds when there is no face
} kt_hit;

typedef struct kt_probe kt_probe;

// The model's bounds must have a volume. Free it with free(); NULL when out of memory.
kt_probe *kt_probe_create(const kt_model *model);
// `sign` is 1 or -1.
kt_hit kt_probe_cast(const kt_probe *probe, kt_cell from, int axis, int sign);
// Of the grid's lines, those that meet more than a way in and a way out.
float kt_probe_cluttered_share(const kt_probe *probe);
kt_vec3 kt_probe_centre(const kt_probe *probe, kt_cell cell);
// How many triangles have their middle in the cell.
uint32_t kt_probe_triangles(const kt_probe *probe, kt_cell cell);

#endif
