// The dungeon's rules: integers only, and nothing about how they are shown.
#ifndef KT_GAME_RULES_H
#define KT_GAME_RULES_H

#include "scene/scene.h"

#include <karat/game/level.h>

// A cell is row * KT_LEVEL_COLUMNS + column. The grid's border is always wall.
enum {
    KT_CELLS = KT_LEVEL_COLUMNS * KT_LEVEL_ROWS,
    KT_NOWHERE = 0, // a corner of the border, where nothing can stand
    KT_SQUAD = 3,
    KT_UNITS = KT_SQUAD + 10,
    KT_SIGHT_RANGE = 6,
    KT_HUES = 6, // 0 is for corridors
    KT_FAR = 255,
    KT_MOST_SCORE = 1 << 24
};

// Saves store these numbers.
typedef enum kt_tile {
    KT_TILE_FLOOR,
    KT_TILE_CARPET,
    KT_TILE_STAIRS,
    KT_TILE_POTION,
    KT_TILE_CHEST,
    KT_TILE_BARREL, // from here on, they stop movement
    KT_TILE_CRATE,
    KT_TILE_TABLE,
    KT_TILE_BRAZIER,
    KT_TILE_CRYSTAL,
    KT_TILE_PILLAR,
    KT_TILE_WALL, // stops sight too
    KT_TILE_COUNT
} kt_tile;

typedef struct kt_map {
    uint8_t tiles[KT_CELLS];
    uint8_t hues[KT_CELLS];    // the colour of the room's light
    uint8_t torches[KT_CELLS]; // on a floor cell: 1 + the side whose wall holds one, or 0
    int32_t start, stairs;
} kt_map;

typedef enum kt_role {
    KT_KNIGHT,
    KT_ARCHER,
    KT_MAGE,
    KT_SPEARMAN,
    KT_MARKSMAN,
    KT_WARDEN,
    KT_ROLE_COUNT
} kt_role;

typedef struct kt_traits {
    const char *name;
    int32_t health, moves, reach, least_damage, most_damage;
} kt_traits;

typedef struct kt_unit {
    int32_t role, cell;
    int32_t health; // 0: fallen, or an unused place
    int32_t moves;  // left in this round
    int32_t ready;  // has yet to strike or wait in this round
    int32_t alert;  // a guard that has seen the squad
} kt_unit;

typedef enum kt_phase { KT_EXPLORING, KT_SQUAD_TURN, KT_GUARD_TURN, KT_WON, KT_LOST } kt_phase;

typedef struct kt_quest {
    uint32_t seed, random;
    int32_t depth, phase, gold, kills;
    int32_t leader; // the mercenary that takes orders
    int32_t goal;   // of the order being carried out, or KT_NOWHERE
    kt_map level;
    kt_unit units[KT_UNITS]; // the squad, then the guards
    uint8_t sight[KT_CELLS]; // kt_sight
} kt_quest;

typedef enum kt_deed_kind {
    KT_DEED_NONE, // the rules wait for an order
    KT_DEED_MOVE, // any number of units took one step
    KT_DEED_STRIKE,
    KT_DEED_HEAL,
    KT_DEED_GOLD,
    KT_DEED_ROUND, // the turn passed to someone else
    KT_DEED_DESCEND
} kt_deed_kind;

typedef struct kt_deed {
    kt_deed_kind kind;
    int32_t actor, target, amount;
} kt_deed;

// What an order would do, going only by what the squad knows.
typedef struct kt_route {
    int32_t cells[KT_FAR]; // without the leader's own
    int32_t length;
    int32_t walked; // the steps that fit into this round
    int32_t target; // the guard at the goal, or -1
    bool strikes;
} kt_route;

// grid.c
kt_hex kt_cell_hex(int32_t cell);
// KT_NOWHERE outside the grid.
int32_t kt_cell_at(kt_hex hex);
int32_t kt_cell_beside(int32_t cell, int side);
int32_t kt_cell_distance(int32_t a, int32_t b);
bool kt_cell_is_inner(int32_t cell);
bool kt_map_is_open(const kt_map *level, int32_t cell);
bool kt_map_sees(const kt_map *level, int32_t a, int32_t b);
// Replaces each KT_FAR that can be walked to from a 0 with its steps. `barred` may be NULL.
void kt_map_spread(const kt_map *level, const bool *barred, uint8_t steps[KT_CELLS]);
void kt_map_steps_from(const kt_map *level, const bool *barred, int32_t cell,
                       uint8_t steps[KT_CELLS]);
uint32_t kt_scramble(uint32_t bits);
int32_t kt_roll(uint32_t *random, int32_t least, int32_t most);

// generate.c: the level and its guards.
void kt_map_generate(kt_map *level, kt_unit guards[KT_UNITS - KT_SQUAD], uint32_t seed,
                     int32_t depth);

// route.c
const kt_traits *kt_traits_of(int32_t role);
// The living unit in a cell, or -1.
int32_t kt_quest_unit_at(const kt_quest *quest, int32_t cell);
bool kt_quest_shows(const kt_quest *quest, int32_t unit);
bool kt_quest_reaches(const kt_quest *quest, int32_t unit, int32_t from, int32_t cell);
void kt_quest_leader_steps(const kt_quest *quest, uint8_t steps[KT_CELLS]);
// False when there is no known way.
bool kt_quest_route(const kt_quest *quest, int32_t goal, kt_route *route);
// In a fight, the guards in sight from the nearest on, then the leader. Otherwise the nearest
// loot, the stairs and the nearest edge of the unseen, where known. Returns how many.
// Potions are loot only while someone is hurt.
int32_t kt_quest_suggest(const kt_quest *quest, int32_t goals[KT_UNITS]);

// quest.c
void kt_quest_begin(kt_quest *quest, uint32_t seed, int32_t depth);
// Starts the play, once the level and the units are in place.
void kt_quest_set_out(kt_quest *quest);
bool kt_quest_takes_orders(const kt_quest *quest);
// To walk to a cell, or to attack the guard there. In a fight, the leader's own cell means to wait.
bool kt_quest_order(kt_quest *quest, int32_t goal);
bool kt_quest_select(kt_quest *quest, int32_t mercenary);
void kt_quest_select_next(kt_quest *quest);
void kt_quest_end_turn(kt_quest *quest);
kt_deed kt_quest_step(kt_quest *quest);

// save.c
bool kt_quest_save(const kt_quest *quest, const char *path, kt_error *error);
// Leaves `quest` alone on failure.
bool kt_quest_load(kt_quest *quest, const char *path, kt_error *error);

#endif
