// The saved game. One list of fields serves for both writing and reading.
#include "rules.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "Karat dungeon\n"

enum {
    VERSION = 1,
    SIGNATURE_BYTES = sizeof SIGNATURE - 1,
    // The version, the numbers of the quest, its level and its units, and the checksum.
    SAVE_BYTES = SIGNATURE_BYTES + 4 * (1 + 10 + 6 * KT_UNITS + 1) + 4 * KT_CELLS,
    FILE_LIMIT = 1 << 20
};

typedef struct codec {
    uint8_t *at;
    bool reading;
    const char *fault; // the first field that is out of range
} codec;

static void require(codec *c, bool holds, const char *name) {
    c->fault = c->fault || holds ? c->fault : name;
}

// Little-endian.
static void code_bits(codec *c, uint32_t *value) {
    uint32_t read = 0;
    for (int shift = 0; shift < 32; shift += 8, c->at++) {
        *c->at = c->reading ? *c->at : (uint8_t)(*value >> shift);
        read |= (uint32_t)*c->at << shift;
    }
    *value = read;
}

static void code_number(codec *c, int32_t *value, int32_t most, const char *name) {
    uint32_t bits = (uint32_t)*value;
    code_bits(c, &bits);
    require(c, bits <= (uint32_t)most, name);
    *value = c->fault ? 0 : (int32_t)bits;
}

static void code_cells(codec *c, uint8_t *cells, uint8_t most, const char *name) {
    memcpy(c->reading ? cells : c->at, c->reading ? c->at : cells, KT_CELLS);
    c->at += KT_CELLS;
    for (int32_t i = 0; i < KT_CELLS; i++) {
        require(c, cells[i] <= most, name);
    }
}

static void code_unit(codec *c, kt_unit *unit) {
    code_number(c, &unit->role, KT_ROLE_COUNT - 1, "a unit's role");
    code_number(c, &unit->cell, KT_CELLS - 1, "a unit's cell");
    code_number(c, &unit->health, kt_traits_of(unit->role)->health, "a unit's health");
    code_number(c, &unit->moves, kt_traits_of(unit->role)->moves, "a unit's moves");
    code_number(c, &unit->ready, 1, "a unit's turn");
    code_number(c, &unit->alert, 1, "a guard's alarm");
}

static void code_quest(codec *c, kt_quest *quest) {
    code_bits(c, &quest->seed);
    code_bits(c, &quest->random);
    code_number(c, &quest->depth, KT_LEVEL_COUNT - 1, "the depth");
    code_number(c, &quest->phase, KT_LOST, "the turn");
    code_number(c, &quest->gold, KT_MOST_SCORE, "the gold");
    code_number(c, &quest->kills, KT_MOST_SCORE, "the count of beaten guards");
    code_number(c, &quest->leader, KT_SQUAD - 1, "the leader");
    code_number(c, &quest->goal, KT_CELLS - 1, "the goal");
    code_number(c, &quest->level.start, KT_CELLS - 1, "the start");
    code_number(c, &quest->level.stairs, KT_CELLS - 1, "the stairs' cell");
    code_cells(c, quest->level.tiles, KT_TILE_COUNT - 1, "a tile");
    code_cells(c, quest->level.hues, KT_HUES - 1, "a room's colour");
    code_cells(c, quest->level.torches, KT_HEX_SIDES, "a torch");
    code_cells(c, quest->sight, KT_UNSEEN, "a cell's fog");
    for (int32_t i = 0; i < KT_UNITS; i++) {
        code_unit(c, &quest->units[i]);
    }
}

static void check_whole(codec *c, const kt_quest *quest) {
    const kt_map *level = &quest->level;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        require(c, kt_cell_is_inner(cell) || level->tiles[cell] == KT_TILE_WALL, "the outer wall");
    }
    require(c, level->tiles[level->stairs] == KT_TILE_STAIRS, "the stairs' cell");
    for (int32_t i = 0; i < KT_UNITS; i++) {
        const kt_unit *unit = &quest->units[i];
        const bool stands =
            kt_map_is_open(level, unit->cell) && kt_quest_unit_at(quest, unit->cell) == i;
        require(c, unit->health == 0 || stands, "a unit's cell");
        require(c, i < KT_SQUAD ? unit->role == i : !unit->health || unit->role >= KT_SQUAD,
                "a unit's role");
    }
    require(c, quest->phase > KT_SQUAD_TURN || quest->units[quest->leader].health > 0,
            "the leader");
}

static uint32_t checksum(const uint8_t *bytes) {
    uint32_t sum = 0;
    for (size_t i = 0; i < SAVE_BYTES - 4; i++) {
        sum = kt_scramble(sum + bytes[i] + 1);
    }
    return sum;
}

bool kt_quest_save(const kt_quest *quest, const char *path, kt_error *error) {
    uint8_t bytes[SAVE_BYTES] = SIGNATURE;
    kt_quest copy = *quest;
    codec c = {.at = bytes + SIGNATURE_BYTES};
    code_bits(&c, &(uint32_t){VERSION});
    code_quest(&c, &copy);
    code_bits(&c, &(uint32_t){checksum(bytes)});
    return kt_file_write(path, bytes, sizeof bytes, error);
}

static bool decode(kt_quest *quest, kt_bytes file, const char *path, kt_error *error) {
    if (file.size < SIGNATURE_BYTES + 4 || memcmp(file.data, SIGNATURE, SIGNATURE_BYTES) != 0) {
        return KT_FAIL(error, "%s: not a saved game", path);
    }
    codec c = {.at = file.data + SIGNATURE_BYTES, .reading = true};
    uint32_t version = 0, sum = 0;
    code_bits(&c, &version);
    if (version != VERSION) {
        return KT_FAIL(error, "%s: the saved game has version %u, and this Karat reads version %d",
                       path, version, VERSION);
    }
    if (file.size != SAVE_BYTES) {
        return KT_FAIL(error, "%s: the saved game is damaged: it has %zu bytes instead of %d", path,
                       file.size, SAVE_BYTES);
    }
    code_quest(&c, quest);
    code_bits(&c, &sum);
    require(&c, sum == checksum(file.data), "its checksum");
    if (!c.fault) {
        check_whole(&c, quest);
    }
    return !c.fault || KT_FAIL(error, "%s: the saved game is damaged: %s is wrong", path, c.fault);
}

bool kt_quest_load(kt_quest *quest, const char *path, kt_error *error) {
    kt_bytes file;
    if (!kt_file_read(path, FILE_LIMIT, &file, error)) {
        return false;
    }
    kt_quest loaded = {0};
    const bool sound = decode(&loaded, file, path, error);
    free(file.data);
    if (sound) {
        *quest = loaded;
    }
    return sound;
}
