// Hexagonal grids and fog of war. docs/fog.md has the formulas.
#ifndef KARAT_SCENE_HEX_H
#define KARAT_SCENE_HEX_H

#include "world.h"

enum {
    KT_HEX_SIDES = 6,
    KT_MAX_HEX = 1 << 24,  // coordinates stay within plus and minus this
    KT_MAX_FOG_SIDE = 1024 // columns, and rows
};

// Axial coordinates. Cells lie in the XZ plane with a corner towards Z; q runs along +X.
typedef struct kt_hex {
    int32_t q, r;
} kt_hex;

// Side 0 faces +X, and the others follow towards +Z. Any number is taken modulo 6.
kt_hex kt_hex_neighbor(kt_hex cell, int side);
int32_t kt_hex_distance(kt_hex a, kt_hex b);
// `radius` reaches from the centre to a corner. The centre has y = 0.
kt_vec3 kt_hex_center(kt_hex cell, float radius);
// The cell above or below a point.
kt_hex kt_hex_at(kt_vec3 point, float radius);
// In a rectangle of cells whose odd rows stand half a cell towards +X. The row is r.
kt_hex kt_hex_in_row(int32_t column, int32_t row);
int32_t kt_hex_column(kt_hex cell);

// Cell `step`, from 0 to the distance, of the straight path from `a` to `b`. Where the line runs
// between two cells, `other_side` chooses the second.
kt_hex kt_hex_line(kt_hex a, kt_hex b, int32_t step, bool other_side);

typedef bool kt_hex_blocks(kt_hex cell, void *user);
// Whether either path is clear. The ends never block, and swapping them changes nothing.
bool kt_hex_sees(kt_hex a, kt_hex b, kt_hex_blocks *blocks, void *user);

typedef enum kt_sight { KT_VISIBLE, KT_VISITED, KT_UNSEEN } kt_sight;

// The cells of a <fog-of-war>, laid out as by kt_hex_in_row().
typedef struct kt_fog_map {
    uint32_t columns, rows;
    uint8_t *cells; // kt_sight, row by row
} kt_fog_map;

// NULL outside the map.
uint8_t *kt_fog_map_cell(const kt_fog_map *map, kt_hex cell);
// Cells outside the map are visible.
kt_sight kt_fog_map_sight(const kt_fog_map *map, kt_hex cell);

// These convert to and from the component's `cells`. Setting the same cells rebuilds nothing.
bool kt_fog_set(kt_component *fog, const kt_fog_map *map, kt_error *error);
// Free `map->cells` with free().
bool kt_fog_get(const kt_component *fog, kt_fog_map *map, kt_error *error);

#endif
