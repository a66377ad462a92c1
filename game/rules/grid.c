// Cells, sight, distances and dice.
#include "rules.h"

#include <string.h>

kt_hex kt_cell_hex(int32_t cell) {
    return kt_hex_in_row(cell % KT_LEVEL_COLUMNS, cell / KT_LEVEL_COLUMNS);
}

int32_t kt_cell_at(kt_hex hex) {
    const int32_t column = kt_hex_column(hex);
    const bool inside =
        column >= 0 && column < KT_LEVEL_COLUMNS && hex.r >= 0 && hex.r < KT_LEVEL_ROWS;
    return inside ? hex.r * KT_LEVEL_COLUMNS + column : KT_NOWHERE;
}

int32_t kt_cell_beside(int32_t cell, int side) {
    return kt_cell_at(kt_hex_neighbor(kt_cell_hex(cell), side));
}

int32_t kt_cell_distance(int32_t a, int32_t b) {
    return kt_hex_distance(kt_cell_hex(a), kt_cell_hex(b));
}

bool kt_cell_is_inner(int32_t cell) {
    const int32_t column = cell % KT_LEVEL_COLUMNS, row = cell / KT_LEVEL_COLUMNS;
    return column > 0 && column < KT_LEVEL_COLUMNS - 1 && row > 0 && row < KT_LEVEL_ROWS - 1;
}

bool kt_map_is_open(const kt_map *level, int32_t cell) {
    return level->tiles[cell] < KT_TILE_BARREL;
}

static bool blocks_sight(kt_hex hex, void *level) {
    return ((const kt_map *)level)->tiles[kt_cell_at(hex)] == KT_TILE_WALL;
}

bool kt_map_sees(const kt_map *level, int32_t a, int32_t b) {
    return kt_cell_distance(a, b) <= KT_SIGHT_RANGE &&
           kt_hex_sees(kt_cell_hex(a), kt_cell_hex(b), blocks_sight, (void *)level);
}

void kt_map_spread(const kt_map *level, const bool *barred, uint8_t steps[KT_CELLS]) {
    int32_t queue[KT_CELLS], count = 0;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (steps[cell] == 0) {
            queue[count++] = cell;
        }
    }
    for (int32_t i = 0; i < count && steps[queue[i]] < KT_FAR - 1; i++) {
        for (int side = 0; side < KT_HEX_SIDES; side++) {
            const int32_t next = kt_cell_beside(queue[i], side);
            if (steps[next] == KT_FAR && kt_map_is_open(level, next) && !(barred && barred[next])) {
                steps[next] = (uint8_t)(steps[queue[i]] + 1);
                queue[count++] = next;
            }
        }
    }
}

void kt_map_steps_from(const kt_map *level, const bool *barred, int32_t cell,
                       uint8_t steps[KT_CELLS]) {
    memset(steps, KT_FAR, KT_CELLS);
    steps[cell] = 0;
    kt_map_spread(level, barred, steps);
}

uint32_t kt_scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

int32_t kt_roll(uint32_t *random, int32_t least, int32_t most) {
    *random += 0x9E3779B9u;
    return least + (int32_t)(kt_scramble(*random) % (uint32_t)(most - least + 1));
}
