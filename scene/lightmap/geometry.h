// The geometry that baking needs: box trees, flat triangles, shelves and reading meshes.
#ifndef KT_SCENE_LIGHTMAP_GEOMETRY_H
#define KT_SCENE_LIGHTMAP_GEOMETRY_H

#include "../measures.h"

#include <stdlib.h>

#define KT_NONE UINT32_MAX
// Zeroed, and NULL only when out of memory.
#define KT_NEW(type, count) ((type *)calloc((size_t)(count) + 1, sizeof(type)))

// The library's own are calls, which would dominate the time of a ray.
static inline kt_vec3 kt_minus(kt_vec3 a, kt_vec3 b) {
    return (kt_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline kt_vec3 kt_step_along(kt_vec3 from, kt_vec3 step, float count) {
    return (kt_vec3){from.x + step.x * count, from.y + step.y * count, from.z + step.z * count};
}

static inline float kt_inner(kt_vec3 a, kt_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline kt_vec3 kt_normal_to(kt_vec3 a, kt_vec3 b) {
    return (kt_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A vertex's attribute, with zeros for the components it lacks.
static inline kt_vec4 kt_mesh_read(const kt_mesh_desc *desc, kt_attribute attribute,
                                   size_t corner) {
    const kt_stream *stream = &desc->attributes[attribute];
    const float *at = stream->data + desc->indices[corner] * (stream->stride / sizeof(float));
    const uint32_t count = stream->components;
    return (kt_vec4){at[0], count > 1 ? at[1] : 0, count > 2 ? at[2] : 0, count > 3 ? at[3] : 0};
}

static inline kt_vec3 kt_mesh_read3(const kt_mesh_desc *desc, kt_attribute attribute,
                                    size_t corner) {
    const kt_vec4 value = kt_mesh_read(desc, attribute, corner);
    return (kt_vec3){value.x, value.y, value.z};
}

static inline kt_vec3 kt_turn(const kt_mat4 *matrix, kt_vec3 v) {
    const float(*m)[4] = matrix->m;
    return (kt_vec3){m[0][0] * v.x + m[1][0] * v.y + m[2][0] * v.z,
                     m[0][1] * v.x + m[1][1] * v.y + m[2][1] * v.z,
                     m[0][2] * v.x + m[1][2] * v.y + m[2][2] * v.z};
}

// --- tree.c --------------------------------------------------------------------------------------

enum { KT_TREE_DEPTH = 80 };

typedef struct kt_bounds {
    float min[3], max[3];
} kt_bounds;

// A leaf holds items[first] on; any other node has a count of 0 and children at first, first + 1.
typedef struct kt_tree_node {
    kt_bounds bounds;
    uint32_t first, count;
} kt_tree_node;

typedef struct kt_tree_item {
    kt_bounds bounds;
    uint32_t id;
} kt_tree_item;

typedef struct kt_tree {
    kt_tree_item *items; // the caller fills these between reserving and building
    kt_tree_node *nodes;
    uint32_t count;
} kt_tree;

static inline kt_bounds kt_bounds_at(kt_vec3 point) {
    return (kt_bounds){{point.x, point.y, point.z}, {point.x, point.y, point.z}};
}

static inline kt_bounds kt_bounds_join(kt_bounds a, kt_bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = kt_smaller(b.min[axis], a.min[axis]);
        a.max[axis] = kt_larger(b.max[axis], a.max[axis]);
    }
    return a;
}

bool kt_tree_reserve(kt_tree *tree, uint32_t capacity);
// Returns the number of nodes. Children come after their parent.
uint32_t kt_tree_build(kt_tree *tree);
void kt_tree_free(kt_tree *tree);
// Visits the items that meet `bounds` until a visit returns true, and says whether one did.
// `skips`, which may be NULL, can rule out a node by its index.
typedef bool kt_tree_visitor(void *user, uint32_t id);
bool kt_tree_search(const kt_tree *tree, const kt_bounds *bounds, kt_tree_visitor *skips,
                    kt_tree_visitor *visit, void *user);

// --- flat.c --------------------------------------------------------------------------------------

typedef struct kt_flat_triangle {
    kt_vec2 corners[3];
} kt_flat_triangle;

// Of corners B and C. A has the rest.
typedef struct kt_weights {
    float b, c;
} kt_weights;

// Twice the signed area.
static inline double kt_flat_cross(kt_vec2 origin, kt_vec2 a, kt_vec2 b) {
    const double x = (double)origin.x, y = (double)origin.y;
    return ((double)a.x - x) * ((double)b.y - y) - ((double)a.y - y) * ((double)b.x - x);
}

static inline double kt_flat_area(const kt_flat_triangle *flat) {
    return kt_flat_cross(flat->corners[0], flat->corners[1], flat->corners[2]) / 2;
}

kt_bounds kt_flat_bounds(const kt_flat_triangle *flat);
// The weights of the triangle's point nearest to `point`. Returns the squared distance to it, or
// -1 when the triangle covers `point` by the top-left rule. The area must not be zero.
float kt_flat_nearest(const kt_flat_triangle *flat, kt_vec2 point, kt_weights *weights);
// The columns, from `first` to before `end`, of the texels in row `y` that touch the triangle.
void kt_flat_span(const kt_flat_triangle *flat, int32_t y, int32_t *first, int32_t *end);

// --- overlaps.c ----------------------------------------------------------------------------------

typedef struct kt_overlaps {
    kt_flat_triangle *flats; // by triangle
    kt_tree tree;            // a count of 0 empties the index
    struct kt_fences *fences;
    double tolerance; // how far two triangles may reach into each other
} kt_overlaps;

// For triangles numbered below `count`. Free it even if this fails.
bool kt_overlaps_reserve(kt_overlaps *index, uint32_t count);
void kt_overlaps_add(kt_overlaps *index, uint32_t triangle, kt_flat_triangle flat);
void kt_overlaps_build(kt_overlaps *index);
// Whether `triangle` overlaps one for which `counts` is true.
bool kt_overlaps_any(const kt_overlaps *index, uint32_t triangle, kt_tree_visitor *counts,
                     void *user);
void kt_overlaps_free(kt_overlaps *index);

// --- shelves.c -----------------------------------------------------------------------------------

typedef struct kt_shelved {
    kt_rect rect; // the caller gives the size
    uint32_t page;
} kt_shelved;

// Places the rectangles by falling height, then index, on shelves from left to right and top to
// bottom. One that is larger than a page gets a page to itself. False when out of memory.
bool kt_shelve(kt_shelved *items, uint32_t count, int32_t page_width, int32_t page_height);

#endif
