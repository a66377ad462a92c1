// Axial coordinates, and line of sight in exact integers.
#include "fog.h"

#include <math.h>
#include <stdlib.h>

kt_hex kt_hex_neighbor(kt_hex cell, int side) {
    static const kt_hex steps[KT_HEX_SIDES] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    const kt_hex step = steps[(side % KT_HEX_SIDES + KT_HEX_SIDES) % KT_HEX_SIDES];
    return (kt_hex){cell.q + step.q, cell.r + step.r};
}

int32_t kt_hex_distance(kt_hex a, kt_hex b) {
    const int32_t dq = a.q - b.q, dr = a.r - b.r;
    return (abs(dq) + abs(dr) + abs(dq + dr)) / 2;
}

kt_vec3 kt_hex_center(kt_hex cell, float radius) {
    KT_STANDARD_MODE;
    const double r = cell.r;
    return (kt_vec3){(float)(KT_ROOT_3 * (double)radius * (cell.q + r / 2)), 0,
                     (float)(1.5 * (double)radius * r)};
}

static int64_t floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

kt_hex kt_hex_in_row(int32_t column, int32_t row) {
    return (kt_hex){column - (int32_t)floor_divide(row, 2), row};
}

int32_t kt_hex_column(kt_hex cell) {
    return cell.q + (int32_t)floor_divide(cell.r, 2);
}

uint8_t *kt_fog_map_cell(const kt_fog_map *map, kt_hex cell) {
    const uint32_t column = (uint32_t)kt_hex_column(cell), row = (uint32_t)cell.r;
    return column < map->columns && row < map->rows ? &map->cells[row * map->columns + column]
                                                    : NULL;
}

kt_sight kt_fog_map_sight(const kt_fog_map *map, kt_hex cell) {
    const uint8_t *sight = kt_fog_map_cell(map, cell);
    return sight ? (kt_sight)*sight : KT_VISIBLE;
}

// Rounds (q, r, s) / divisor, and then recomputes the coordinate that moved most.
static kt_hex round_to_cell(int64_t q, int64_t r, int64_t divisor) {
    const int64_t exact[3] = {q, r, -q - r};
    int64_t whole[3], moved[3];
    int most = 0;
    for (int i = 0; i < 3; i++) {
        whole[i] = floor_divide(2 * exact[i] + divisor, 2 * divisor);
        moved[i] = llabs(whole[i] * divisor - exact[i]);
        most = moved[i] > moved[most] ? i : most;
    }
    whole[most] -= whole[0] + whole[1] + whole[2];
    return (kt_hex){(int32_t)whole[0], (int32_t)whole[1]};
}

enum { FRACTIONS = 1 << 30 };

// NaN gives the lower limit.
static int64_t to_fractions(double cells) {
    const double limited =
        cells > -KT_MAX_HEX ? cells < KT_MAX_HEX ? cells : KT_MAX_HEX : -KT_MAX_HEX;
    return (int64_t)(limited * FRACTIONS);
}

kt_hex kt_hex_at(kt_vec3 point, float radius) {
    KT_STANDARD_MODE;
    const double r = (double)point.z / (1.5 * (double)radius);
    const double q = (double)point.x / (KT_ROOT_3 * (double)radius) - r / 2;
    return round_to_cell(to_fractions(q), to_fractions(r), FRACTIONS);
}

kt_hex kt_hex_line(kt_hex a, kt_hex b, int32_t step, bool other_side) {
    const int64_t steps = kt_hex_distance(a, b), left = steps - step, nudge = other_side ? -1 : 1;
    if (step <= 0 || left <= 0) {
        return step <= 0 ? a : b;
    }
    return round_to_cell(16 * (left * a.q + (int64_t)step * b.q) + nudge,
                         16 * (left * a.r + (int64_t)step * b.r) + 2 * nudge, 16 * steps);
}

static bool is_clear(kt_hex a, kt_hex b, bool other_side, kt_hex_blocks *blocks, void *user) {
    const int32_t steps = kt_hex_distance(a, b);
    int32_t step = 1;
    while (step < steps && !blocks(kt_hex_line(a, b, step, other_side), user)) {
        step++;
    }
    return step >= steps;
}

bool kt_hex_sees(kt_hex a, kt_hex b, kt_hex_blocks *blocks, void *user) {
    KT_STANDARD_MODE;
    return is_clear(a, b, false, blocks, user) || is_clear(a, b, true, blocks, user);
}
