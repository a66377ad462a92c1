// Recognises a building whose point is its inside, and finds the most open view there.
#include "probe.h"

#include <stdlib.h>

enum { X, Y, Z, N = KT_PROBE_CELLS };

// A building is mostly room, and nearly all its triangles are behind its walls. Something stands
// in it, or it is only a solid turned inside out.
static const float least_room_share = 0.35f, least_hidden_share = 0.9f;
static const float least_cluttered_share = 0.005f;

// What a cell sees along each axis, backwards and forwards.
typedef struct outlook {
    kt_cell cell;
    kt_hit hits[3][2];
} outlook;

typedef struct survey {
    uint32_t room_cells;
    double best_score;
    outlook best;
    int best_axis;
} survey;

static outlook look_around(const kt_probe *probe, kt_cell cell) {
    outlook seen = {.cell = cell};
    for (int axis = 0; axis < 3; axis++) {
        seen.hits[axis][0] = kt_probe_cast(probe, cell, axis, -1);
        seen.hits[axis][1] = kt_probe_cast(probe, cell, axis, 1);
    }
    return seen;
}

static int count_walls(const outlook *seen, kt_face face) {
    return (seen->hits[X][0].face == face) + (seen->hits[X][1].face == face) +
           (seen->hits[Z][0].face == face) + (seen->hits[Z][1].face == face);
}

static kt_cell cell_numbered(int number) {
    return (kt_cell){{number / (N * N), number / N % N, number % N}};
}

static bool hides_its_triangles(const kt_probe *probe) {
    uint64_t all = 0, hidden = 0;
    for (int i = 0; i < N * N * N; i++) {
        const uint32_t triangles = kt_probe_triangles(probe, cell_numbered(i));
        if (triangles) {
            const outlook seen = look_around(probe, cell_numbered(i));
            all += triangles;
            hidden += count_walls(&seen, KT_NO_FACE) ? 0 : triangles;
        }
    }
    return (float)hidden >= least_hidden_share * (float)all;
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

// Favours a long view down the building's middle, with space to both sides and above, from a
// little over the floor.
static double score_view(const outlook *seen, int axis, float eye_height) {
    const kt_hit *along = seen->hits[axis], *across = seen->hits[Z - axis];
    const double ahead = (double)along[1].distance, behind = (double)along[0].distance;
    const double floor = (double)seen->hits[Y][0].distance, wanted = (double)eye_height;
    const double stance = smaller(floor / wanted, wanted / floor);
    const int column = seen->cell.at[Z - axis];
    const double inset = smaller(column + 1, N - column);
    return inset * inset * ahead * smaller(behind, ahead / 8) *
           smaller((double)across[0].distance, (double)across[1].distance) *
           (double)seen->hits[Y][1].distance * stance * stance;
}

static void survey_cell(survey *all, const kt_probe *probe, kt_cell cell, float eye_height) {
    const outlook seen = look_around(probe, cell);
    // From inside a solid, the faces around are back faces.
    if (count_walls(&seen, KT_FRONT_FACE) < 4 || seen.hits[Y][0].face != KT_FRONT_FACE) {
        return;
    }
    all->room_cells++;
    for (int axis = X; axis <= Z; axis += Z) {
        const double score = score_view(&seen, axis, eye_height);
        if (score > all->best_score) {
            all->best_score = score;
            all->best = seen;
            all->best_axis = axis;
        }
    }
}

static kt_shot shot_along(const kt_probe *probe, const outlook *seen, int axis, float size) {
    const float ahead = seen->hits[axis][1].distance, headroom = seen->hits[Y][1].distance;
    const float rise = (float)smaller((double)ahead / 7, (double)headroom / 4);
    const kt_vec3 eye = kt_probe_centre(probe, seen->cell);
    const kt_vec3 sight = {axis == X ? ahead : 0, rise, axis == Z ? ahead : 0};
    return (kt_shot){.eye = eye,
                     .target = kt_vec3_add(eye, sight),
                     .fov = 60,
                     .min_aspect = 0.75f,
                     .z_near = size / 500,
                     .z_far = size * 4,
                     .indoors = true};
}

// Whether the sky is out of sight from the whole line of the view.
static bool is_roofed(const kt_probe *probe, kt_cell cell, int axis) {
    const float ahead = kt_probe_cast(probe, cell, axis, 1).distance;
    const kt_vec3 start = kt_probe_centre(probe, cell);
    for (; cell.at[axis] < N; cell.at[axis]++) {
        if (kt_vec3_length(kt_vec3_sub(kt_probe_centre(probe, cell), start)) < ahead &&
            kt_probe_cast(probe, cell, Y, 1).face == KT_NO_FACE) {
            return false;
        }
    }
    return true;
}

bool kt_shot_of_interior(const kt_model *model, kt_shot *shot, kt_error *error) {
    const kt_vec3 extent = kt_vec3_sub(model->bounds.max, model->bounds.min);
    if (kt_box_is_empty(model->bounds) || !(extent.x > 0 && extent.y > 0 && extent.z > 0)) {
        return true;
    }
    kt_probe *probe = kt_probe_create(model);
    if (!probe) {
        return KT_NO_MEMORY(error);
    }
    survey all = {0};
    const bool may_be =
        kt_probe_cluttered_share(probe) >= least_cluttered_share && hides_its_triangles(probe);
    for (int i = 0; may_be && i < N * N * N; i++) {
        survey_cell(&all, probe, cell_numbered(i), extent.y / 9);
    }
    if (all.best_score > 0 && (float)all.room_cells >= least_room_share * (N * N * N)) {
        *shot = shot_along(probe, &all.best, all.best_axis, kt_vec3_length(extent));
        shot->roofed = is_roofed(probe, all.best.cell, all.best_axis);
    }
    free(probe);
    return true;
}
