// Each triangle is marked on the grid lines that cross it, so casting a ray is a short walk.
#include "probe.h"

#include <math.h>
#include <stdlib.h>

enum { N = KT_PROBE_CELLS };

typedef struct crossing {
    float at;
    int8_t normal; // the sign of the face's normal along the line; 0: no crossing
} crossing;

// The stretch of a line between two cell centres.
typedef struct stretch {
    crossing lowest, highest;
} stretch;

// Grid space has the centre of cell i at i.
struct kt_probe {
    float origin[3], step[3];
    stretch lines[3][N][N][N + 1];
    uint32_t triangles[N][N][N];
};

static int clamped(float index, int last) {
    return index > 0 ? index < (float)last ? (int)index : last : 0;
}

static void mark(stretch *line, crossing hit) {
    stretch *between = &line[clamped(hit.at + 1, N)];
    if (!between->lowest.normal || hit.at < between->lowest.at) {
        between->lowest = hit;
    }
    if (!between->highest.normal || hit.at > between->highest.at) {
        between->highest = hit;
    }
}

// The grid lines within the triangle's extent along an axis.
static bool lines_within(float corners[3][3], int axis, int *first, int *last) {
    float low = corners[0][axis], high = low;
    for (int i = 1; i < 3; i++) {
        low = corners[i][axis] < low ? corners[i][axis] : low;
        high = corners[i][axis] > high ? corners[i][axis] : high;
    }
    *first = clamped(low + 1, N);
    *last = clamped(high + 1, N) - 1;
    return *first <= *last;
}

static void mark_triangle(kt_probe *probe, float corners[3][3], int axis, bool mirrored) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    int first_i, last_i, first_j, last_j;
    if (!lines_within(corners, u, &first_i, &last_i) ||
        !lines_within(corners, v, &first_j, &last_j)) {
        return;
    }
    for (int i = first_i; i <= last_i; i++) {
        for (int j = first_j; j <= last_j; j++) {
            float area = 0, sum = 0;
            bool positive = false, negative = false;
            for (int k = 0; k < 3; k++) {
                const float *a = corners[(k + 1) % 3], *b = corners[(k + 2) % 3];
                const float weight =
                    (a[u] - (float)i) * (b[v] - (float)j) - (a[v] - (float)j) * (b[u] - (float)i);
                positive |= weight > 0;
                negative |= weight < 0;
                area += weight;
                sum += weight * corners[k][axis];
            }
            if (positive != negative) {
                mark(probe->lines[axis][i][j],
                     (crossing){sum / area, positive != mirrored ? 1 : -1});
            }
        }
    }
}

static void add_part(kt_probe *probe, const kt_model_part *part, kt_mat4 to_grid) {
    const kt_mat4 matrix = kt_mat4_mul(to_grid, part->transform);
    const bool mirrored = kt_mat4_mirrors(part->transform);
    const kt_mesh_desc *mesh = kt_mesh_describe(part->mesh);
    for (uint32_t first = 0; first < kt_triangle_corners(mesh); first += 3) {
        float corners[3][3];
        for (uint32_t k = 0; k < 3; k++) {
            const kt_vec3 point =
                kt_mat4_point(matrix, kt_vertex_position(mesh, mesh->indices[first + k]));
            memcpy(corners[k], &point, sizeof point);
        }
        int cell[3];
        for (int axis = 0; axis < 3; axis++) {
            const float middle = (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3;
            cell[axis] = clamped(middle + 0.5f, N - 1);
            mark_triangle(probe, corners, axis, mirrored);
        }
        probe->triangles[cell[0]][cell[1]][cell[2]]++;
    }
}

kt_probe *kt_probe_create(const kt_model *model) {
    kt_probe *probe = calloc(1, sizeof *probe);
    if (!probe) {
        return NULL;
    }
    const kt_vec3 step = kt_vec3_scale(kt_vec3_sub(model->bounds.max, model->bounds.min), 1.0f / N);
    const kt_vec3 origin = kt_vec3_add(model->bounds.min, kt_vec3_scale(step, 0.5f));
    memcpy(probe->step, &step, sizeof step);
    memcpy(probe->origin, &origin, sizeof origin);
    const kt_mat4 to_grid =
        kt_mat4_mul(kt_mat4_scaling((kt_vec3){1 / step.x, 1 / step.y, 1 / step.z}),
                    kt_mat4_translation(kt_vec3_scale(origin, -1)));
    for (uint32_t i = 0; i < model->part_count; i++) {
        add_part(probe, &model->parts[i], to_grid);
    }
    return probe;
}

kt_hit kt_probe_cast(const kt_probe *probe, kt_cell from, int axis, int sign) {
    const stretch *line = probe->lines[axis][from.at[(axis + 1) % 3]][from.at[(axis + 2) % 3]];
    crossing hit = {sign > 0 ? N - 0.5f : -0.5f, 0};
    for (int i = from.at[axis] + (sign > 0); i >= 0 && i <= N && !hit.normal; i += sign) {
        hit = !line[i].lowest.normal ? hit : sign > 0 ? line[i].lowest : line[i].highest;
    }
    return (kt_hit){!hit.normal          ? KT_NO_FACE
                    : hit.normal == sign ? KT_BACK_FACE
                                         : KT_FRONT_FACE,
                    fabsf(hit.at - (float)from.at[axis]) * probe->step[axis]};
}

float kt_probe_cluttered_share(const kt_probe *probe) {
    uint32_t cluttered = 0;
    for (int i = 0; i < 3 * N * N; i++) {
        const stretch *line = probe->lines[i / (N * N)][i / N % N][i % N];
        int walls = 0;
        for (int at = 0; at <= N; at++) {
            walls += line[at].lowest.normal != 0;
        }
        cluttered += walls > 2;
    }
    return (float)cluttered / (3 * N * N);
}

kt_vec3 kt_probe_centre(const kt_probe *probe, kt_cell cell) {
    return (kt_vec3){probe->origin[0] + (float)cell.at[0] * probe->step[0],
                     probe->origin[1] + (float)cell.at[1] * probe->step[1],
                     probe->origin[2] + (float)cell.at[2] * probe->step[2]};
}

uint32_t kt_probe_triangles(const kt_probe *probe, kt_cell cell) {
    return probe->triangles[cell.at[0]][cell.at[1]][cell.at[2]];
}
