// Moves the figures through the rules' deeds.
#include "dungeon.h"

#include <math.h>
#include <stdio.h>

enum {
    STROLL_TICKS = 7,
    STEP_TICKS = 9,
    IMPACT_TICK = 12,
    FLASH_TICKS = 8,
    STRIKE_TICKS = 26,
    FALL_TICKS = 38,
    PAUSE_TICKS = 10
};

// Where a moving mesh is always in the fog, and so left out.
static const kt_vec3 offstage = {0, 0, 0};

static void add_note(kt_dungeon *dungeon, int32_t unit, kt_ink ink, const char *before,
                     const char *after) {
    kt_note *note = dungeon->notes;
    for (int i = 1; i < KT_NOTES; i++) {
        note = dungeon->notes[i].ticks_left < note->ticks_left ? &dungeon->notes[i] : note;
    }
    *note =
        (kt_note){.ink = ink, .cell = dungeon->quest.units[unit].cell, .ticks_left = KT_NOTE_TICKS};
    snprintf(note->text, sizeof note->text, "%s%d%s", before, dungeon->deed.amount, after);
}

// To the nearest 15 degrees.
static float yaw_between(int32_t from, int32_t to) {
    const kt_vec3 way = kt_vec3_sub(kt_cell_center(to), kt_cell_center(from));
    float best = 0, most = 0;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const float yaw = (float)degrees;
        const float along = way.x * kt_sin_degrees(yaw) + way.z * kt_cos_degrees(yaw);
        best = along > most ? yaw : best;
        most = along > most ? along : most;
    }
    return best;
}

// Steps that nobody sees take no time.
static int32_t begin_steps(kt_dungeon *dungeon) {
    const kt_quest *quest = &dungeon->quest;
    bool seen = false;
    for (int32_t i = 0; i < KT_UNITS; i++) {
        kt_actor *actor = &dungeon->actors[i];
        if (actor->from != quest->units[i].cell) {
            actor->wanted_yaw = yaw_between(actor->from, quest->units[i].cell);
            seen |= kt_quest_shows(quest, i) || quest->sight[actor->from] == KT_VISIBLE;
        }
    }
    return !seen ? 0 : quest->phase == KT_EXPLORING ? STROLL_TICKS : STEP_TICKS;
}

int32_t kt_actors_begin(kt_dungeon *dungeon) {
    const kt_deed *deed = &dungeon->deed;
    const kt_unit *units = dungeon->quest.units;
    switch (deed->kind) {
    case KT_DEED_MOVE: return begin_steps(dungeon);
    case KT_DEED_STRIKE:
        dungeon->actors[deed->actor].wanted_yaw =
            yaw_between(units[deed->actor].cell, units[deed->target].cell);
        dungeon->actors[deed->target].wanted_yaw =
            yaw_between(units[deed->target].cell, units[deed->actor].cell);
        return units[deed->target].health > 0 ? STRIKE_TICKS : FALL_TICKS;
    case KT_DEED_GOLD:
        add_note(dungeon, deed->actor, KT_INK_ACCENT, "+", " gold");
        return PAUSE_TICKS;
    case KT_DEED_HEAL:
        for (int32_t i = 0; i < KT_SQUAD; i++) {
            if (units[i].health > 0) {
                add_note(dungeon, i, KT_INK_GOOD, "+", "");
            }
        }
        return PAUSE_TICKS;
    default: return 0;
    }
}

// From 0 at the tick `first` to 1 at the tick `last`.
static float progress(const kt_dungeon *dungeon, int32_t first, int32_t last) {
    return dungeon->tick >= last    ? 1
           : dungeon->tick <= first ? 0
                                    : (float)(dungeon->tick - first) / (float)(last - first);
}

static kt_vec3 between(int32_t from, int32_t to, float share) {
    return kt_vec3_add(kt_vec3_scale(kt_cell_center(from), 1 - share),
                       kt_vec3_scale(kt_cell_center(to), share));
}

static bool turn(kt_actor *actor, float most) {
    float gap = actor->wanted_yaw - actor->yaw;
    gap -= 360 * floorf(gap / 360 + 0.5f);
    actor->yaw = fabsf(gap) <= most ? actor->wanted_yaw : actor->yaw + (gap > 0 ? most : -most);
    return gap != 0;
}

typedef struct pose {
    kt_vec3 place;
    float lean; // forwards, in degrees
    bool flashes;
} pose;

static void act_out_strike(const kt_dungeon *dungeon, int32_t unit, pose *p) {
    const kt_actor *actor = &dungeon->actors[unit];
    const kt_vec3 ahead = {kt_sin_degrees(actor->wanted_yaw), 0, kt_cos_degrees(actor->wanted_yaw)};
    const bool shoots = kt_traits_of(dungeon->quest.units[unit].role)->reach > 1;
    float lunge = 0;
    if (unit == dungeon->deed.actor) {
        lunge = (progress(dungeon, IMPACT_TICK - 4, IMPACT_TICK) -
                 progress(dungeon, IMPACT_TICK, STRIKE_TICKS)) *
                (shoots ? -0.12f : 0.7f);
    } else if (unit == dungeon->deed.target) {
        lunge = -0.35f * kt_sin_degrees(180 * progress(dungeon, IMPACT_TICK, STRIKE_TICKS));
        p->flashes = dungeon->tick >= IMPACT_TICK && dungeon->tick < IMPACT_TICK + FLASH_TICKS;
        if (actor->health == 0) {
            p->lean = -85 * progress(dungeon, IMPACT_TICK, STRIKE_TICKS);
            p->place.y -= 0.7f * progress(dungeon, STRIKE_TICKS, FALL_TICKS);
        }
    }
    p->place = kt_vec3_add(p->place, kt_vec3_scale(ahead, lunge));
    p->lean += 30 * lunge;
}

static pose pose_of(const kt_dungeon *dungeon, int32_t unit) {
    const kt_actor *actor = &dungeon->actors[unit];
    const int32_t cell = dungeon->quest.units[unit].cell;
    const float share = progress(dungeon, 0, dungeon->ticks);
    pose p = {.place = between(actor->from, cell, actor->from == cell ? 1 : share)};
    p.place.y = actor->from == cell ? 0 : 0.16f * kt_sin_degrees(180 * share);
    const bool striking = dungeon->deed.kind == KT_DEED_STRIKE && share < 1;
    if (striking) {
        act_out_strike(dungeon, unit, &p);
    }
    if (actor->health == 0 && !(striking && unit == dungeon->deed.target)) {
        p.place = offstage;
    }
    return p;
}

static bool apply(kt_entity *figure, pose p, float yaw, kt_error *error) {
    const kt_vec3 tint = p.flashes ? (kt_vec3){1, 0.15f, 0.1f} : (kt_vec3){1, 1, 1};
    return kt_set_vector(figure, KT_COMPONENT_TRANSFORM, "position", p.place, error) &&
           kt_set_vector(figure, KT_COMPONENT_TRANSFORM, "rotation", (kt_vec3){p.lean, yaw, 0},
                         error) &&
           kt_set_vector(figure, KT_COMPONENT_MATERIAL, "color", tint, error);
}

static bool pose_bolt(const kt_dungeon *dungeon, kt_error *error) {
    const kt_unit *actor = &dungeon->quest.units[dungeon->deed.actor];
    const float share = progress(dungeon, 2, IMPACT_TICK);
    if (dungeon->deed.kind != KT_DEED_STRIKE || kt_traits_of(actor->role)->reach == 1 ||
        share == 0 || share == 1) {
        return kt_set_vector(dungeon->bolt, KT_COMPONENT_TRANSFORM, "position", offstage, error);
    }
    const bool magic = actor->role == KT_MAGE;
    kt_vec3 place = between(actor->cell, dungeon->quest.units[dungeon->deed.target].cell, share);
    place.y = 1 + 0.4f * kt_sin_degrees(180 * share);
    const kt_vec3 rotation = {0, dungeon->actors[dungeon->deed.actor].wanted_yaw, 0};
    const kt_setting look[] = {
        {KT_COMPONENT_TRANSFORM, "scale", magic ? "0.5 0.5 0.8" : "0.1 0.1 1.2"},
        {KT_COMPONENT_MATERIAL, "color", magic ? "0.5 1 1" : "1 0.95 0.7"},
        {0}};
    return kt_set_all(dungeon->bolt, look, error) &&
           kt_set_vector(dungeon->bolt, KT_COMPONENT_TRANSFORM, "position", place, error) &&
           kt_set_vector(dungeon->bolt, KT_COMPONENT_TRANSFORM, "rotation", rotation, error);
}

bool kt_actors_pose(kt_dungeon *dungeon, bool *busy, kt_error *error) {
    const kt_deed *deed = &dungeon->deed;
    const bool strikes = deed->kind == KT_DEED_STRIKE;
    if (strikes && dungeon->tick == IMPACT_TICK) {
        add_note(dungeon, deed->target, deed->target < KT_SQUAD ? KT_INK_BAD : KT_INK_TEXT, "-",
                 "");
    }
    for (int32_t i = 0; i < KT_UNITS; i++) {
        kt_actor *actor = &dungeon->actors[i];
        if (!strikes || dungeon->tick >= IMPACT_TICK) {
            actor->health = dungeon->quest.units[i].health;
        }
        const bool shown = kt_quest_shows(&dungeon->quest, i);
        *busy |= turn(actor, shown ? 24 : 360) && shown;
        const pose p = pose_of(dungeon, i);
        actor->place = p.place;
        if (dungeon->scenery.figures[i] &&
            !apply(dungeon->scenery.figures[i], p, actor->yaw, error)) {
            return false;
        }
    }
    return pose_bolt(dungeon, error) && kt_ghosts_follow(dungeon, error);
}
