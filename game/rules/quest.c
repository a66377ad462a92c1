// Orders, rounds and blows. The game advances by one deed at a time, so that each can be shown.
#include "rules.h"

#include <string.h>

enum { POTION_HEALS = 6, SHOUT_RANGE = 3 };

static void give_moves(kt_quest *quest, int32_t first, int32_t end) {
    for (int32_t i = first; i < end; i++) {
        kt_unit *unit = &quest->units[i];
        unit->ready = unit->health > 0 && (i < KT_SQUAD || unit->alert);
        unit->moves = unit->ready ? kt_traits_of(unit->role)->moves : 0;
    }
}

// The first who stands takes the lead, unless a fight has only just begun.
static void begin_round(kt_quest *quest, kt_phase phase) {
    const bool ambushed = quest->phase == KT_EXPLORING && phase == KT_SQUAD_TURN;
    quest->phase = (int32_t)phase;
    give_moves(quest, 0, KT_SQUAD);
    if (!ambushed) {
        quest->leader = KT_SQUAD - 1;
        kt_quest_select_next(quest);
    }
}

static bool squad_sees(const kt_quest *quest, int32_t cell) {
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        if (quest->units[i].health > 0 && kt_map_sees(&quest->level, quest->units[i].cell, cell)) {
            return true;
        }
    }
    return false;
}

// A wall shows whenever the floor beside it does.
static void update_sight(kt_quest *quest) {
    const uint8_t *tiles = quest->level.tiles;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        quest->sight[cell] = quest->sight[cell] == KT_UNSEEN ? KT_UNSEEN : KT_VISITED;
    }
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (tiles[cell] != KT_TILE_WALL && squad_sees(quest, cell)) {
            quest->sight[cell] = KT_VISIBLE;
            for (int side = 0; side < KT_HEX_SIDES; side++) {
                const int32_t next = kt_cell_beside(cell, side);
                quest->sight[next] = tiles[next] == KT_TILE_WALL ? KT_VISIBLE : quest->sight[next];
            }
        }
    }
}

static void raise_alarm(kt_quest *quest, int32_t cell) {
    for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
        quest->units[i].alert |= kt_cell_distance(quest->units[i].cell, cell) <= SHOUT_RANGE;
    }
}

// Works out what the squad sees, and whether that starts or ends a fight.
static void look_around(kt_quest *quest) {
    update_sight(quest);
    bool danger = false;
    for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
        if (kt_quest_shows(quest, i)) {
            raise_alarm(quest, quest->units[i].cell);
            danger = true;
        }
    }
    if (quest->phase == (danger ? KT_EXPLORING : KT_SQUAD_TURN)) {
        begin_round(quest, danger ? KT_SQUAD_TURN : KT_EXPLORING);
        quest->goal = KT_NOWHERE;
    }
}

static void heal(kt_unit *unit, int32_t amount) {
    const int32_t most = kt_traits_of(unit->role)->health;
    unit->health = unit->health + amount < most ? unit->health + amount : most;
}

void kt_quest_set_out(kt_quest *quest) {
    memset(quest->sight, KT_UNSEEN, KT_CELLS);
    begin_round(quest, KT_EXPLORING);
    look_around(quest);
}

// The squad rests on the stairs, and the fallen rejoin it.
static void enter_level(kt_quest *quest, int32_t depth) {
    quest->depth = depth;
    quest->goal = KT_NOWHERE;
    kt_map_generate(&quest->level, &quest->units[KT_SQUAD], quest->seed, depth);
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        const int32_t start = quest->level.start;
        quest->units[i].cell = i ? kt_cell_beside(start, 3 * i - 3) : start;
        quest->units[i].health = kt_traits_of(i)->health;
    }
    kt_quest_set_out(quest);
}

void kt_quest_begin(kt_quest *quest, uint32_t seed, int32_t depth) {
    *quest = (kt_quest){.seed = seed, .random = ~seed};
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        quest->units[i] = (kt_unit){.role = i};
    }
    enter_level(quest, depth);
}

bool kt_quest_takes_orders(const kt_quest *quest) {
    return quest->phase <= KT_SQUAD_TURN && quest->goal == KT_NOWHERE;
}

bool kt_quest_select(kt_quest *quest, int32_t mercenary) {
    const bool able = quest->units[mercenary].ready && quest->units[mercenary].health > 0;
    quest->leader = able ? mercenary : quest->leader;
    return able;
}

void kt_quest_select_next(kt_quest *quest) {
    for (int32_t i = 1; i <= KT_SQUAD; i++) {
        if (kt_quest_select(quest, (quest->leader + i) % KT_SQUAD)) {
            return;
        }
    }
}

void kt_quest_end_turn(kt_quest *quest) {
    if (quest->phase == KT_SQUAD_TURN) {
        quest->phase = KT_GUARD_TURN;
        quest->goal = KT_NOWHERE;
        give_moves(quest, KT_SQUAD, KT_UNITS);
    }
}

static void finish_leader(kt_quest *quest) {
    quest->units[quest->leader].ready = quest->units[quest->leader].moves = 0;
    quest->goal = KT_NOWHERE;
    kt_quest_select_next(quest);
    if (!quest->units[quest->leader].ready) {
        kt_quest_end_turn(quest);
    }
}

bool kt_quest_order(kt_quest *quest, int32_t goal) {
    kt_route route;
    if (quest->phase > KT_SQUAD_TURN || !kt_quest_route(quest, goal, &route)) {
        return false;
    }
    if (route.walked > 0 || route.strikes) {
        quest->goal = goal;
        return true;
    }
    const bool waits = quest->phase == KT_SQUAD_TURN && goal == quest->units[quest->leader].cell;
    if (waits) {
        finish_leader(quest);
    }
    return waits;
}

static void score(int32_t *total, int32_t amount) {
    *total = *total + amount < KT_MOST_SCORE ? *total + amount : KT_MOST_SCORE;
}

static kt_deed strike(kt_quest *quest, int32_t actor, int32_t target) {
    const kt_traits *traits = kt_traits_of(quest->units[actor].role);
    const int32_t damage = kt_roll(&quest->random, traits->least_damage, traits->most_damage);
    kt_unit *victim = &quest->units[target];
    victim->health = victim->health > damage ? victim->health - damage : 0;
    score(&quest->kills, target >= KT_SQUAD && victim->health == 0);
    return (kt_deed){KT_DEED_STRIKE, actor, target, damage};
}

// Takes a free cell that is nearer, or as near when a friend is in the way.
static bool approach(kt_quest *quest, kt_unit *unit, const uint8_t *steps, bool sidesteps) {
    int32_t best = KT_NOWHERE, least = steps[unit->cell] + sidesteps;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const int32_t next = kt_cell_beside(unit->cell, side);
        if (steps[next] < least && steps[next] != KT_FAR && kt_quest_unit_at(quest, next) < 0) {
            least = steps[next];
            best = next;
        }
    }
    unit->cell = best == KT_NOWHERE ? unit->cell : best;
    return best != KT_NOWHERE;
}

// The weakest mercenary in a guard's reach, or -1.
static int32_t victim_of(const kt_quest *quest, int32_t guard) {
    int32_t victim = -1;
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        const kt_unit *unit = &quest->units[i];
        if (unit->health > 0 &&
            kt_quest_reaches(quest, guard, quest->units[guard].cell, unit->cell) &&
            (victim < 0 || unit->health < quest->units[victim].health)) {
            victim = i;
        }
    }
    return victim;
}

static bool advance_guards(kt_quest *quest) {
    uint8_t steps[KT_CELLS];
    memset(steps, KT_FAR, sizeof steps);
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        steps[quest->units[i].cell] = quest->units[i].health > 0 ? 0 : steps[quest->units[i].cell];
    }
    kt_map_spread(&quest->level, NULL, steps);
    bool moved = false;
    for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
        kt_unit *guard = &quest->units[i];
        if (guard->moves > 0 && victim_of(quest, i) < 0) {
            moved |= approach(quest, guard, steps, guard->moves % 2 == 0);
            guard->moves--;
        }
    }
    return moved;
}

static void follow_leader(kt_quest *quest) {
    uint8_t steps[KT_CELLS];
    kt_quest_leader_steps(quest, steps);
    bool moved[KT_SQUAD] = {0};
    for (int32_t i = 0; i < 2 * KT_SQUAD; i++) { // twice, since one may make way for another
        kt_unit *unit = &quest->units[i % KT_SQUAD];
        if (!moved[i % KT_SQUAD] && unit->health > 0 && steps[unit->cell] > 1) {
            moved[i % KT_SQUAD] = approach(quest, unit, steps, false);
        }
    }
}

static void walk(kt_quest *quest, int32_t next) {
    kt_unit *leader = &quest->units[quest->leader];
    const int32_t friend = kt_quest_unit_at(quest, next);
    if (friend >= 0) {
        quest->units[friend].cell = leader->cell;
    }
    leader->cell = next;
    if (quest->phase == KT_EXPLORING) {
        follow_leader(quest);
        give_moves(quest, KT_SQUAD, KT_UNITS);
        advance_guards(quest);
    } else {
        leader->moves--;
    }
    look_around(quest);
}

static bool leader_is_spent(const kt_quest *quest) {
    const kt_unit *leader = &quest->units[quest->leader];
    bool spent = quest->phase == KT_SQUAD_TURN && leader->moves == 0;
    for (int32_t i = KT_SQUAD; spent && i < KT_UNITS; i++) {
        spent = !kt_quest_shows(quest, i) ||
                !kt_quest_reaches(quest, quest->leader, leader->cell, quest->units[i].cell);
    }
    return spent;
}

static kt_deed obey(kt_quest *quest) {
    kt_route route;
    kt_deed deed = {KT_DEED_NONE, quest->leader, 0, 0};
    kt_quest_route(quest, quest->goal, &route);
    if (route.walked > 0) {
        walk(quest, route.cells[0]);
        deed.kind = KT_DEED_MOVE;
    } else if (route.strikes) {
        deed = strike(quest, quest->leader, route.target);
        look_around(quest);
        if (quest->phase == KT_SQUAD_TURN) {
            finish_leader(quest);
        }
    } else if (leader_is_spent(quest)) {
        finish_leader(quest);
        deed.kind = KT_DEED_ROUND;
    } else {
        quest->goal = KT_NOWHERE;
    }
    return deed;
}

static kt_deed play_guards(kt_quest *quest) {
    if (advance_guards(quest)) {
        return (kt_deed){.kind = KT_DEED_MOVE};
    }
    for (int32_t i = KT_SQUAD; i < KT_UNITS; i++) {
        const int32_t victim = quest->units[i].ready ? victim_of(quest, i) : -1;
        quest->units[i].ready = quest->units[i].moves = 0;
        if (victim >= 0) {
            return strike(quest, i, victim);
        }
    }
    begin_round(quest, KT_SQUAD_TURN);
    if (quest->units[quest->leader].health == 0) {
        quest->phase = KT_LOST;
    } else {
        look_around(quest);
    }
    return (kt_deed){.kind = KT_DEED_ROUND};
}

static kt_deed pick_up(kt_quest *quest, int32_t finder) {
    uint8_t *tile = &quest->level.tiles[quest->units[finder].cell];
    kt_deed deed = {KT_DEED_HEAL, finder, finder, POTION_HEALS};
    if (*tile == KT_TILE_CHEST) {
        deed.kind = KT_DEED_GOLD;
        deed.amount = 5 * kt_roll(&quest->random, 4, 10) * (quest->depth + 1);
        score(&quest->gold, deed.amount);
    }
    for (int32_t i = 0; deed.kind == KT_DEED_HEAL && i < KT_SQUAD; i++) {
        heal(&quest->units[i], quest->units[i].health > 0 ? POTION_HEALS : 0);
    }
    *tile = KT_TILE_FLOOR;
    return deed;
}

static kt_deed descend(kt_quest *quest) {
    quest->goal = KT_NOWHERE;
    if (quest->depth == KT_LEVEL_COUNT - 1) {
        quest->phase = KT_WON;
        return (kt_deed){.kind = KT_DEED_ROUND};
    }
    enter_level(quest, quest->depth + 1);
    return (kt_deed){.kind = KT_DEED_DESCEND};
}

kt_deed kt_quest_step(kt_quest *quest) {
    if (quest->phase > KT_GUARD_TURN) {
        return (kt_deed){.kind = KT_DEED_NONE};
    }
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        const uint8_t tile = quest->level.tiles[quest->units[i].cell];
        if (quest->units[i].health > 0 && (tile == KT_TILE_POTION || tile == KT_TILE_CHEST)) {
            return pick_up(quest, i);
        }
    }
    if (quest->phase == KT_GUARD_TURN) {
        return play_guards(quest);
    }
    const kt_deed deed = quest->goal == KT_NOWHERE ? (kt_deed){0} : obey(quest);
    // Only stopping on the stairs takes them, and not in a fight.
    const bool leaves = deed.kind == KT_DEED_NONE && quest->phase == KT_EXPLORING &&
                        quest->units[quest->leader].cell == quest->level.stairs;
    return leaves ? descend(quest) : deed;
}
