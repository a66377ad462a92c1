// Makes a level from a seed: rooms, corridors, furniture, torches, loot and guards.
#include "rules.h"

#include <string.h>

enum { MOST_ROOMS = 7, ROOM_ATTEMPTS = 400, TORCH_SPACING = 3, SAFE_DISTANCE = KT_SIGHT_RANGE + 2 };

typedef struct builder {
    kt_map *level;
    uint32_t random;
    int32_t centers[MOST_ROOMS], room_count;
    uint8_t rooms[KT_CELLS]; // 1 + the room's number, or 0
} builder;

static int32_t any_cell(builder *b) {
    return kt_roll(&b->random, 0, KT_CELLS - 1);
}

// A room is every cell within `radius` of either of two centres.
static int32_t gap_to_room(int32_t cell, const int32_t ends[2], int32_t radius) {
    const int32_t first = kt_cell_distance(cell, ends[0]), second = kt_cell_distance(cell, ends[1]);
    return (first < second ? first : second) - radius;
}

static void try_room(builder *b, int32_t first_hue) {
    const int32_t radius = b->room_count % 2 ? 2 : 3, center = any_cell(b);
    const int32_t ends[2] = {center, kt_cell_beside(center, kt_roll(&b->random, 0, 5))};
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        const bool border = !kt_cell_is_inner(cell);
        if ((border || b->rooms[cell]) && gap_to_room(cell, ends, radius) <= (border ? 0 : 1)) {
            return;
        }
    }
    const bool carpeted = radius == 3;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        const int32_t gap = gap_to_room(cell, ends, radius);
        if (gap <= 0) {
            b->rooms[cell] = (uint8_t)(b->room_count + 1);
            b->level->tiles[cell] = carpeted && gap <= -2 ? KT_TILE_CARPET : KT_TILE_FLOOR;
            b->level->hues[cell] = (uint8_t)(1 + (first_hue + b->room_count) % (KT_HUES - 1));
        }
    }
    b->centers[b->room_count++] = center;
}

static void dig(builder *b, int32_t from, int32_t to) {
    for (int32_t step = 0; step <= kt_cell_distance(from, to); step++) {
        const int32_t cell =
            kt_cell_at(kt_hex_line(kt_cell_hex(from), kt_cell_hex(to), step, false));
        if (b->level->tiles[cell] == KT_TILE_WALL) {
            b->level->tiles[cell] = KT_TILE_FLOOR;
        }
    }
}

// Joins the nearest outside room to those that are joined, until none is left.
static void join_rooms(builder *b) {
    bool joined[MOST_ROOMS] = {true};
    for (int32_t count = 1; count < b->room_count; count++) {
        int32_t least = INT32_MAX, from = 0, to = 0;
        for (int32_t i = 0; i < b->room_count; i++) {
            for (int32_t j = 0; joined[i] && j < b->room_count; j++) {
                const int32_t distance = kt_cell_distance(b->centers[i], b->centers[j]);
                if (!joined[j] && distance < least) {
                    least = distance;
                    from = i;
                    to = j;
                }
            }
        }
        dig(b, b->centers[from], b->centers[to]);
        joined[to] = true;
    }
}

static void place_stairs(builder *b) {
    kt_map *level = b->level;
    uint8_t steps[KT_CELLS];
    level->stairs = level->start = b->centers[0];
    kt_map_steps_from(level, NULL, level->start, steps);
    for (int32_t i = 1; i < b->room_count; i++) {
        level->stairs = steps[b->centers[i]] > steps[level->stairs] ? b->centers[i] : level->stairs;
    }
    level->tiles[level->stairs] = KT_TILE_STAIRS;
}

// If a cell's open neighbours form one arc, every path through it can go round instead.
static bool can_block(const kt_map *level, int32_t cell) {
    int arcs = 0;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        arcs += kt_map_is_open(level, kt_cell_beside(cell, side)) &&
                !kt_map_is_open(level, kt_cell_beside(cell, side + 1));
    }
    return arcs <= 1;
}

static int count_beside(const kt_map *level, int32_t cell, kt_tile least, kt_tile most) {
    int count = 0;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const uint8_t tile = level->tiles[kt_cell_beside(cell, side)];
        count += tile >= least && tile <= most;
    }
    return count;
}

static void furnish(builder *b, int32_t room, kt_tile tile, bool by_wall) {
    kt_map *level = b->level;
    const int32_t first = any_cell(b), stride = 127; // shares no factor with KT_CELLS
    for (int32_t i = 0; i < KT_CELLS; i++) {
        const int32_t cell = (first + i * stride) % KT_CELLS;
        if (b->rooms[cell] == room + 1 && level->tiles[cell] == KT_TILE_FLOOR &&
            !level->torches[cell] && kt_cell_distance(cell, level->start) > 1 &&
            by_wall == (count_beside(level, cell, KT_TILE_WALL, KT_TILE_WALL) > 0) &&
            (by_wall || !count_beside(level, cell, KT_TILE_STAIRS, KT_TILE_PILLAR)) &&
            can_block(level, cell)) {
            level->tiles[cell] = (uint8_t)tile;
            return;
        }
    }
}

static void furnish_room(builder *b, int32_t room) {
    const bool large = room % 2 == 0;
    if (large) {
        furnish(b, room, KT_TILE_BRAZIER, false);
        furnish(b, room, KT_TILE_PILLAR, false);
        furnish(b, room, KT_TILE_PILLAR, false);
    }
    furnish(b, room, KT_TILE_CRYSTAL, true);
    for (int32_t i = 0; i < (large ? 6 : 3); i++) {
        furnish(b, room, (kt_tile)(KT_TILE_BARREL + (room + i) % 3), true);
    }
    furnish(b, room, room % 2 ? KT_TILE_POTION : KT_TILE_CHEST, true);
}

static bool has_torch_near(const kt_map *level, int32_t cell) {
    for (int32_t other = 0; other < KT_CELLS; other++) {
        if (level->torches[other] && kt_cell_distance(cell, other) < TORCH_SPACING) {
            return true;
        }
    }
    return false;
}

static void hang_torches(builder *b) {
    kt_map *level = b->level;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (level->tiles[cell] != KT_TILE_FLOOR || has_torch_near(level, cell)) {
            continue;
        }
        const int first = kt_roll(&b->random, 0, 5);
        for (int side = first; side < first + KT_HEX_SIDES; side++) {
            if (level->tiles[kt_cell_beside(cell, side)] == KT_TILE_WALL) {
                level->torches[cell] = (uint8_t)(1 + side % KT_HEX_SIDES);
            }
        }
    }
}

// They stand in pairs, and the first pair by the stairs.
static void post_guards(builder *b, kt_unit *guards, int32_t depth) {
    static const kt_role roles[] = {KT_WARDEN,   KT_MARKSMAN, KT_SPEARMAN,
                                    KT_SPEARMAN, KT_SPEARMAN, KT_MARKSMAN};
    const kt_map *level = b->level;
    bool taken[KT_CELLS] = {0};
    int32_t count = 0, near = level->stairs;
    for (int32_t attempt = 0; attempt < 50 * KT_CELLS && count < 6 + 2 * depth; attempt++) {
        const int32_t cell = any_cell(b);
        if (b->rooms[cell] && level->tiles[cell] <= KT_TILE_CARPET && !taken[cell] &&
            kt_cell_distance(cell, level->start) >= SAFE_DISTANCE &&
            (near == KT_NOWHERE || kt_cell_distance(cell, near) <= 3)) {
            const int32_t role = (int32_t)roles[count % 6];
            guards[count++] =
                (kt_unit){.role = role, .cell = cell, .health = kt_traits_of(role)->health};
            taken[cell] = true;
            near = count % 2 ? cell : KT_NOWHERE;
        }
    }
}

void kt_map_generate(kt_map *level, kt_unit guards[KT_UNITS - KT_SQUAD], uint32_t seed,
                     int32_t depth) {
    builder b = {.level = level, .random = kt_scramble(kt_scramble(seed) + (uint32_t)depth)};
    memset(level, 0, sizeof *level);
    memset(level->tiles, KT_TILE_WALL, KT_CELLS);
    memset(guards, 0, (KT_UNITS - KT_SQUAD) * sizeof *guards);
    for (int32_t i = 0; b.room_count < MOST_ROOMS && (i < ROOM_ATTEMPTS || b.room_count < 4); i++) {
        try_room(&b, 2 * depth);
    }
    join_rooms(&b);
    place_stairs(&b);
    hang_torches(&b);
    for (int32_t room = 0; room < b.room_count; room++) {
        furnish_room(&b, room);
    }
    post_guards(&b, guards, depth);
}
