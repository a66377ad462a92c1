// What the squad knows, and where an order would take its leader.
#include "rules.h"

const kt_traits *kt_traits_of(int32_t role) {
    static const kt_traits traits[KT_ROLE_COUNT] = {
        [KT_KNIGHT] = {"Brakka", 18, 4, 1, 4, 6},    [KT_ARCHER] = {"Wren", 10, 5, 5, 2, 4},
        [KT_MAGE] = {"Odo", 12, 3, 3, 3, 4},         [KT_SPEARMAN] = {"Spearman", 7, 4, 1, 1, 3},
        [KT_MARKSMAN] = {"Marksman", 5, 3, 4, 1, 2}, [KT_WARDEN] = {"Warden", 16, 3, 1, 2, 5}};
    return &traits[role];
}

int32_t kt_quest_unit_at(const kt_quest *quest, int32_t cell) {
    for (int32_t i = 0; i < KT_UNITS; i++) {
        if (quest->units[i].health > 0 && quest->units[i].cell == cell) {
            return i;
        }
    }
    return -1;
}

bool kt_quest_shows(const kt_quest *quest, int32_t unit) {
    return quest->units[unit].health > 0 && quest->sight[quest->units[unit].cell] == KT_VISIBLE;
}

bool kt_quest_reaches(const kt_quest *quest, int32_t unit, int32_t from, int32_t cell) {
    return kt_cell_distance(from, cell) <= kt_traits_of(quest->units[unit].role)->reach &&
           kt_map_sees(&quest->level, from, cell);
}

// Hidden guards bar nothing, or a route would give them away.
void kt_quest_leader_steps(const kt_quest *quest, uint8_t steps[KT_CELLS]) {
    bool barred[KT_CELLS];
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        barred[cell] = quest->sight[cell] == KT_UNSEEN;
    }
    for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
        barred[quest->units[i].cell] |= kt_quest_shows(quest, i);
    }
    kt_map_steps_from(&quest->level, barred, quest->units[quest->leader].cell, steps);
}

static bool holds_friend(const kt_quest *quest, int32_t cell) {
    const int32_t unit = kt_quest_unit_at(quest, cell);
    return unit >= 0 && unit < KT_SQUAD;
}

// The nearest cell from which the leader can strike, and a free one if that is in this round's
// range. Failing that, the reachable cell that is nearest to the goal.
static int32_t firing_place(const kt_quest *quest, const uint8_t *steps, int32_t goal) {
    const int32_t moves = quest->units[quest->leader].moves;
    int32_t best = KT_NOWHERE, least = INT32_MAX;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (steps[cell] == KT_FAR) {
            continue;
        }
        const bool swaps = steps[cell] > 0 && holds_friend(quest, cell);
        const int32_t rank = !kt_quest_reaches(quest, quest->leader, cell, goal)
                                 ? 2 + kt_cell_distance(cell, goal)
                             : steps[cell] > moves ? 2
                                                   : swaps;
        if (rank * KT_FAR + steps[cell] < least) {
            least = rank * KT_FAR + steps[cell];
            best = cell;
        }
    }
    return best;
}

// Of the cells that are a step nearer, one without a friend in it if there is any.
static int32_t step_back(const kt_quest *quest, const uint8_t *steps, int32_t cell) {
    int32_t best = KT_NOWHERE;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const int32_t next = kt_cell_beside(cell, side);
        if (steps[next] + 1 == steps[cell] && (best == KT_NOWHERE || !holds_friend(quest, next))) {
            best = next;
        }
    }
    return best;
}

bool kt_quest_route(const kt_quest *quest, int32_t goal, kt_route *route) {
    uint8_t steps[KT_CELLS];
    kt_quest_leader_steps(quest, steps);
    const int32_t unit = kt_quest_unit_at(quest, goal), moves = quest->units[quest->leader].moves;
    const bool attacks = unit >= KT_SQUAD && kt_quest_shows(quest, unit);
    const int32_t end = attacks ? firing_place(quest, steps, goal) : goal;
    *route = (kt_route){.target = attacks ? unit : -1};
    if (steps[end] == KT_FAR) {
        return false;
    }
    route->length = steps[end];
    route->walked = quest->phase != KT_EXPLORING && moves < route->length ? moves : route->length;
    route->strikes = attacks && route->walked == route->length &&
                     kt_quest_reaches(quest, quest->leader, end, goal);
    for (int32_t cell = end; steps[cell] > 0; cell = step_back(quest, steps, cell)) {
        route->cells[steps[cell] - 1] = cell;
    }
    return true;
}

static int32_t list_targets(const kt_quest *quest, int32_t goals[KT_UNITS]) {
    const int32_t from = quest->units[quest->leader].cell;
    int32_t count = 0;
    for (int32_t distance = 1; distance < KT_LEVEL_COLUMNS + KT_LEVEL_ROWS; distance++) {
        for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
            if (kt_quest_shows(quest, i) &&
                kt_cell_distance(from, quest->units[i].cell) == distance) {
                goals[count++] = quest->units[i].cell;
            }
        }
    }
    goals[count++] = from;
    return count;
}

typedef enum interest { LOOT, STAIRS, UNKNOWN, NO_INTEREST } interest;

static bool is_anyone_hurt(const kt_quest *quest) {
    bool hurt = false;
    for (const kt_unit *unit = quest->units; unit < quest->units + KT_SQUAD; unit++) {
        hurt |= unit->health > 0 && unit->health < kt_traits_of(unit->role)->health;
    }
    return hurt;
}

static interest interest_of(const kt_quest *quest, int32_t cell, bool thirsty) {
    const uint8_t tile = quest->level.tiles[cell];
    if (tile >= KT_TILE_STAIRS && (tile != KT_TILE_POTION || thirsty)) {
        return tile == KT_TILE_STAIRS ? STAIRS : LOOT;
    }
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        if (quest->sight[kt_cell_beside(cell, side)] == KT_UNSEEN) {
            return UNKNOWN;
        }
    }
    return NO_INTEREST;
}

int32_t kt_quest_suggest(const kt_quest *quest, int32_t goals[KT_UNITS]) {
    if (quest->phase != KT_EXPLORING) {
        return list_targets(quest, goals);
    }
    uint8_t steps[KT_CELLS];
    kt_quest_leader_steps(quest, steps);
    int32_t nearest[NO_INTEREST + 1] = {KT_NOWHERE}, count = 0;
    const bool thirsty = is_anyone_hurt(quest);
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        const interest kind =
            steps[cell] == KT_FAR ? NO_INTEREST : interest_of(quest, cell, thirsty);
        nearest[kind] = steps[cell] < steps[nearest[kind]] ? cell : nearest[kind];
    }
    for (int kind = 0; kind < NO_INTEREST; kind++) {
        goals[count] = nearest[kind];
        count += nearest[kind] != KT_NOWHERE;
    }
    return count;
}
