// Cuts a mesh into charts: patches that lie flat on a plane without overlapping.
#include "bake.h"

#include <float.h>
#include <math.h>

// Cosines of 45, 60 and 30 degrees, a little lower so that rounding cannot decide those angles.
#define CREASE_COSINE 0.7070f
#define TILT_COSINE 0.4999f
#define HARD_EDGE_COSINE 0.8659f

typedef enum mark { FREE, CANDIDATE, PLACED, DONE } mark;

typedef struct grower {
    const kt_mesh_desc *mesh;
    uint32_t *twins;
    kt_vec3 *normals;
    uint8_t *marks;
    kt_overlaps candidates; // for the current chart
} grower;

// Twice the area long.
static kt_vec3 triangle_normal(const kt_mesh_desc *mesh, uint32_t triangle, const kt_mat4 *matrix) {
    const size_t corner = 3 * (size_t)triangle;
    const kt_vec3 a = kt_mesh_read3(mesh, KT_POSITION, corner);
    const kt_vec3 b = kt_vec3_sub(kt_mesh_read3(mesh, KT_POSITION, corner + 1), a);
    const kt_vec3 c = kt_vec3_sub(kt_mesh_read3(mesh, KT_POSITION, corner + 2), a);
    return matrix ? kt_vec3_cross(kt_turn(matrix, b), kt_turn(matrix, c)) : kt_vec3_cross(b, c);
}

double kt_triangle_area(const kt_mesh_desc *mesh, uint32_t triangle, const kt_mat4 *matrix) {
    const float length = kt_vec3_length(triangle_normal(mesh, triangle, matrix));
    return length <= FLT_MAX ? (double)length / 2 : 0;
}

kt_flat_triangle kt_chart_project(const kt_chart *chart, const kt_mesh_desc *mesh,
                                  uint32_t triangle) {
    kt_flat_triangle flat;
    for (size_t i = 0; i < 3; i++) {
        const kt_vec3 p =
            kt_vec3_sub(kt_mesh_read3(mesh, KT_POSITION, 3 * (size_t)triangle + i), chart->origin);
        flat.corners[i] = (kt_vec2){kt_vec3_dot(p, chart->u), kt_vec3_dot(p, chart->v)};
    }
    return flat;
}

// Filtering would smear the step in the light at an edge that was modelled to look sharp.
static bool is_hard_edge(const kt_mesh_desc *mesh, uint32_t corner, uint32_t twin) {
    const uint32_t facing = kt_next_corner(twin);
    if (mesh->indices[corner] == mesh->indices[facing]) {
        return false;
    }
    return kt_vec3_dot(kt_vec3_normalize(kt_mesh_read3(mesh, KT_NORMAL, corner)),
                       kt_vec3_normalize(kt_mesh_read3(mesh, KT_NORMAL, facing))) <
           HARD_EDGE_COSINE;
}

static bool is_placed(void *marks, uint32_t triangle) {
    return ((const uint8_t *)marks)[triangle] == PLACED;
}

// Goes breadth-first from queue[0] and raises each mark from `from` to the next. Returns the count.
static uint32_t spread(grower *g, uint32_t *queue, mark from) {
    const kt_vec3 plane = g->normals[queue[0]];
    uint32_t count = 1;
    g->marks[queue[0]]++;
    for (uint32_t at = 0; at < count; at++) {
        for (uint32_t corner = 3 * queue[at]; corner < 3 * queue[at] + 3; corner++) {
            const uint32_t twin = g->twins[corner], next = twin / 3;
            if (twin != KT_NONE && g->marks[next] == from &&
                kt_vec3_dot(g->normals[next], g->normals[queue[at]]) >= CREASE_COSINE &&
                kt_vec3_dot(g->normals[next], plane) >= TILT_COSINE &&
                !is_hard_edge(g->mesh, corner, twin) &&
                (from == FREE || !kt_overlaps_any(&g->candidates, next, is_placed, g->marks))) {
                g->marks[next]++;
                queue[count++] = next;
            }
        }
    }
    return count;
}

static void index_candidates(grower *g, const kt_chart *chart, const uint32_t *triangles,
                             uint32_t count) {
    kt_overlaps *index = &g->candidates;
    index->tree.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        kt_overlaps_add(index, triangles[i], kt_chart_project(chart, g->mesh, triangles[i]));
    }
    kt_overlaps_build(index);
    const kt_bounds *all = &index->tree.nodes[0].bounds;
    index->tolerance = 1e-6 * (double)(all->max[0] - all->min[0] + all->max[1] - all->min[1]);
}

// The size of the chart's box when `axis`, of unit length, is its u.
static kt_vec2 size_along(const grower *g, const uint32_t *triangles, uint32_t count,
                          kt_vec2 axis) {
    kt_bounds box = {0};
    for (uint32_t i = 0; i < 3 * count; i++) {
        const kt_vec2 p = g->candidates.flats[triangles[i / 3]].corners[i % 3];
        box = kt_bounds_join(box, kt_bounds_at((kt_vec3){p.x * axis.x + p.y * axis.y,
                                                         p.y * axis.x - p.x * axis.y, 0}));
    }
    return (kt_vec2){box.max[0] - box.min[0], box.max[1] - box.min[1]};
}

// Turns the chart in its plane to whichever of the mesh's axes and its first edges boxes it best.
static void straighten(const grower *g, kt_chart *chart, const uint32_t *triangles) {
    const kt_vec3 u = chart->u, v = chart->v;
    const kt_vec2 *first = g->candidates.flats[triangles[0]].corners;
    const kt_vec3 axes[] = {{u.x, v.x, 0},
                            {u.y, v.y, 0},
                            {u.z, v.z, 0},
                            {1, 0, 0},
                            {first[2].x, first[2].y, 0},
                            {first[2].x - first[1].x, first[2].y - first[1].y, 0}};
    float least = INFINITY;
    for (size_t i = 0; i < KT_COUNT(axes); i++) {
        const kt_vec3 axis = kt_vec3_normalize(axes[i]);
        const kt_vec2 size = size_along(g, triangles, chart->count, (kt_vec2){axis.x, axis.y});
        if (size.x * size.y > 0 && size.x * size.y < least * 0.999f) {
            least = size.x * size.y;
            chart->u = kt_vec3_add(kt_vec3_scale(u, axis.x), kt_vec3_scale(v, axis.y));
            chart->v = kt_vec3_sub(kt_vec3_scale(v, axis.x), kt_vec3_scale(u, axis.y));
        }
    }
}

static kt_vec2 bend_of(const kt_mesh_desc *mesh, const kt_chart *chart, const uint32_t *triangles) {
    kt_bounds range = {0};
    for (uint32_t i = 0; i < 3 * chart->count; i++) {
        const kt_vec3 normal =
            kt_vec3_normalize(kt_mesh_read3(mesh, KT_NORMAL, 3 * (size_t)triangles[i / 3] + i % 3));
        const kt_bounds at = kt_bounds_at(
            (kt_vec3){kt_vec3_dot(normal, chart->u), kt_vec3_dot(normal, chart->v), 0});
        range = i ? kt_bounds_join(range, at) : at;
    }
    return (kt_vec2){range.max[0] - range.min[0], range.max[1] - range.min[1]};
}

// Spreads twice: first without the overlap test, to learn which triangles that test must index.
static kt_chart grow_chart(grower *g, uint32_t *queue, uint32_t seed) {
    kt_chart chart = {.origin = kt_mesh_read3(g->mesh, KT_POSITION, 3 * (size_t)seed)};
    chart.u = kt_vec3_normalize(
        kt_vec3_sub(kt_mesh_read3(g->mesh, KT_POSITION, 3 * (size_t)seed + 1), chart.origin));
    chart.v = kt_vec3_cross(g->normals[seed], chart.u);
    queue[0] = seed;
    index_candidates(g, &chart, queue, spread(g, queue, FREE));
    chart.count = spread(g, queue, CANDIDATE);
    for (uint32_t i = 0; i < g->candidates.tree.count; i++) {
        uint8_t *state = &g->marks[g->candidates.tree.items[i].id];
        *state = *state == PLACED ? DONE : FREE;
    }
    straighten(g, &chart, queue);
    chart.bend = bend_of(g->mesh, &chart, queue);
    return chart;
}

static void grow_all(grower *g, kt_charts *charts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        g->normals[i] = kt_vec3_normalize(triangle_normal(g->mesh, i, NULL));
        g->marks[i] = kt_vec3_dot(g->normals[i], g->normals[i]) > 0.5f ? FREE : DONE;
    }
    for (uint32_t seed = 0, placed = 0; seed < count; seed++) {
        if (g->marks[seed] == FREE) {
            kt_chart *chart = &charts->items[charts->count++];
            *chart = grow_chart(g, charts->triangles + placed, seed);
            chart->first = placed;
            placed += chart->count;
        }
    }
}

bool kt_charts_grow(kt_charts *charts, const kt_mesh_desc *mesh) {
    const uint32_t count = mesh->index_count / 3;
    *charts = (kt_charts){KT_NEW(kt_chart, count), KT_NEW(uint32_t, count), 0};
    grower g = {.mesh = mesh,
                .twins = kt_find_twins(mesh, KT_POSITION),
                .normals = KT_NEW(kt_vec3, count),
                .marks = KT_NEW(uint8_t, count)};
    const bool ready = kt_overlaps_reserve(&g.candidates, count) && g.twins && g.normals &&
                       g.marks && charts->items && charts->triangles;
    if (ready) {
        grow_all(&g, charts, count);
    }
    kt_overlaps_free(&g.candidates);
    free(g.twins);
    free(g.normals);
    free(g.marks);
    return ready;
}

void kt_charts_free(kt_charts *charts) {
    free(charts->items);
    free(charts->triangles);
}
