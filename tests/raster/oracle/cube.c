// The faces of a cube, and what lies beyond their edges.
#include "rules.h"

// The rules' table: (s, t, m) of a vector on a face.
static rgba seen_on(int32_t face, const float v[3]) {
    const float x = v[0], y = v[1], z = v[2];
    const rgba seen[6] = {{{-z, -y, x}}, {{z, -y, -x}}, {{x, z, y}},
                          {{x, -z, -y}}, {{x, -y, z}},  {{-x, -y, -z}}};
    return seen[face];
}

static int32_t face_of(const float direction[3]) {
    const float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
    const int32_t axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    return 2 * axis + (direction[axis] < 0);
}

int32_t meet_face(oracle_read *read) {
    const int32_t face = face_of(read->at);
    const rgba at = seen_on(face, read->at);
    const rgba ddx = seen_on(face, read->ddx), ddy = seen_on(face, read->ddy);
    const float m = at.c[2];
    for (int k = 0; k < 2; k++) {
        read->at[k] = at.c[k] / m * 0.5f + 0.5f;
        read->ddx[k] = (ddx.c[k] - at.c[k] / m * ddx.c[2]) / m * 0.5f;
        read->ddy[k] = (ddy.c[k] - at.c[k] / m * ddy.c[2]) / m * 0.5f;
        read->offset[k] = 0;
    }
    return face;
}

// The line of sight through the centre of a texel just beyond an edge meets the one that touches
// it.
static texel seen_through(const oracle_level *level, int32_t face, int32_t x, int32_t y) {
    const float N = (float)level->width;
    const float s = (float)(2 * x + 1) / N - 1, t = (float)(2 * y + 1) / N - 1;
    const float directions[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                    {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    oracle_read read = {0};
    memcpy(read.at, directions[face], sizeof read.at);
    const int32_t met = meet_face(&read);
    return *texel_in(level, (int32_t)(read.at[0] * N), (int32_t)(read.at[1] * N), met);
}

texel cube_texel(const oracle_image *image, const oracle_level *level, int32_t face, int32_t x,
                 int32_t y, oracle_counts *counts) {
    const int32_t own_x = (int32_t)clamp_int(x, 0, level->width - 1);
    const int32_t own_y = (int32_t)clamp_int(y, 0, level->width - 1);
    const texel own = *texel_in(level, own_x, own_y, face);
    if (x == own_x && y == own_y) {
        return own;
    }
    if (x == own_x || y == own_y) {
        counts->beyond_edges++;
        return seen_through(level, face, x, y);
    }
    counts->beyond_corners++;
    const texel three[3] = {own, seen_through(level, face, x, own_y),
                            seen_through(level, face, own_x, y)};
    return mean(image->format, three, (const uint64_t[]){1, 1, 1}, 3);
}
