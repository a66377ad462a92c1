// Turns the controls into moves of the cursor and the camera, and into orders.
#include "dungeon.h"

#include <math.h>

void kt_cursor_place(kt_dungeon *dungeon, int32_t cell) {
    kt_cursor *cursor = &dungeon->cursor;
    cursor->cell = cell;
    cursor->reachable = kt_quest_route(&dungeon->quest, cell, &cursor->route);
    dungeon->stale = true;
}

void kt_cursor_attend(kt_dungeon *dungeon) {
    const kt_quest *quest = &dungeon->quest;
    int32_t goals[KT_UNITS] = {quest->units[quest->leader].cell};
    const kt_vec3 leader = kt_cell_center(goals[0]);
    if (quest->phase == KT_SQUAD_TURN) {
        kt_quest_suggest(quest, goals);
    }
    kt_cursor_place(dungeon, goals[0]);
    dungeon->wanted_focus =
        kt_vec3_add(leader, kt_vec3_scale(kt_vec3_sub(kt_cell_center(goals[0]), leader), 0.4f));
}

// The camera follows once the cursor leaves the middle of the screen.
static void lead_camera(kt_dungeon *dungeon, int32_t cell) {
    const kt_vec3 way = kt_vec3_sub(kt_cell_center(cell), dungeon->wanted_focus);
    const float distance = kt_vec3_length(way), slack = dungeon->lens.distance / 6;
    if (distance > slack) {
        dungeon->wanted_focus =
            kt_vec3_add(dungeon->wanted_focus, kt_vec3_scale(way, 1 - slack / distance));
    }
    kt_cursor_place(dungeon, cell);
}

static int32_t axis(const kt_controls *controls, kt_action less, kt_action more) {
    const uint32_t down = controls->held | controls->pressed;
    return (int32_t)(down >> more & 1) - (int32_t)(down >> less & 1);
}

// A direction between two sides of a hex takes them in turn, and so keeps to its line.
static void step_cursor(kt_dungeon *dungeon, kt_point direction) {
    kt_cursor *cursor = &dungeon->cursor;
    if (direction.x != cursor->direction.x || direction.y != cursor->direction.y) {
        cursor->direction = direction;
        cursor->drift = 0;
    }
    const kt_vec3 ahead =
        kt_vec3_normalize(kt_lens_along(&dungeon->lens, (float)direction.x, (float)direction.y));
    int32_t best = cursor->cell;
    float most = -INFINITY, drift = 0;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const int32_t next = kt_cell_beside(cursor->cell, side);
        const kt_vec3 way = kt_hex_center(kt_hex_neighbor((kt_hex){0, 0}, side), 1);
        const float along = kt_vec3_dot(way, ahead);
        const float aside = cursor->drift + way.x * ahead.z - way.z * ahead.x;
        if (dungeon->quest.sight[next] != KT_UNSEEN && along > 0.5f &&
            along - fabsf(aside) > most) {
            most = along - fabsf(aside);
            best = next;
            drift = aside;
        }
    }
    cursor->drift = drift;
    lead_camera(dungeon, best);
}

static void suggest(kt_dungeon *dungeon) {
    int32_t goals[KT_UNITS], next = 0;
    const int32_t count = kt_quest_suggest(&dungeon->quest, goals);
    for (int32_t i = 0; i < count; i++) {
        next = goals[i] == dungeon->cursor.cell ? (i + 1) % count : next;
    }
    if (count > 0) {
        lead_camera(dungeon, goals[next]);
    }
}

// A figure's body counts as its cell.
static int32_t cell_under(const kt_dungeon *dungeon, kt_point pointer) {
    const kt_point window = dungeon->host->size;
    const kt_vec2 size = {(float)window.x, (float)window.y};
    const kt_vec2 pixel = {(float)pointer.x + 0.5f, (float)pointer.y + 0.5f};
    for (int level = 4;; level--) {
        const kt_vec3 point = kt_lens_pick(&dungeon->lens, size, pixel, 0.35f * (float)level);
        const int32_t cell = kt_cell_at(kt_hex_at(point, 1));
        const int32_t unit = kt_quest_unit_at(&dungeon->quest, cell);
        const kt_vec3 off = kt_vec3_sub(point, kt_cell_center(cell));
        if (level == 0 || (unit >= 0 && kt_quest_shows(&dungeon->quest, unit) &&
                           off.x * off.x + off.z * off.z < 0.2f)) {
            return cell;
        }
    }
}

static float clamped(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

static void pan(kt_dungeon *dungeon, float right, float up) {
    const kt_vec3 corner = kt_cell_center(KT_CELLS - 1);
    const kt_vec3 focus =
        kt_vec3_add(dungeon->lens.focus, kt_lens_along(&dungeon->lens, right, up));
    dungeon->lens.focus = dungeon->wanted_focus =
        (kt_vec3){clamped(focus.x, 0, corner.x), 0, clamped(focus.z, 0, corner.z)};
}

static void steer_camera(kt_dungeon *dungeon, const kt_controls *controls, kt_point direction) {
    kt_lens *lens = &dungeon->lens;
    const float height = (float)dungeon->host->size.y;
    const kt_vec2 drag = {(float)controls->motion.x / height, (float)controls->motion.y / height};
    const bool orbits = kt_held(controls, KT_ACTION_RIGHT_CLICK);
    const bool pans = kt_held(controls, KT_ACTION_MIDDLE_CLICK) && (drag.x != 0 || drag.y != 0);
    const float turn = 2 * (controls->turn + (float)direction.x) - (orbits ? 220 * drag.x : 0);
    const float tilt = orbits ? 120 * drag.y : 0;
    const float zoom =
        0.02f * (controls->zoom + (float)direction.y) + 0.1f * (float)controls->wheel;
    lens->yaw += turn - 360 * floorf((lens->yaw + turn) / 360);
    lens->pitch = clamped(lens->pitch + tilt, 30, 85);
    lens->distance = clamped(lens->distance * (1 - zoom), 9, 64);
    if (pans) {
        pan(dungeon, -0.6f * lens->distance * drag.x, 0.8f * lens->distance * drag.y);
    }
    if (pans || turn != 0 || tilt != 0 || zoom != 0) {
        kt_host_redraw(dungeon->host);
    }
}

// A click on another mercenary selects it, where the first button would swap places.
static void give_order(kt_dungeon *dungeon, bool by_mouse) {
    kt_quest *quest = &dungeon->quest;
    const int32_t unit = kt_quest_unit_at(quest, dungeon->cursor.cell);
    const bool selects = by_mouse && unit >= 0 && unit < KT_SQUAD && unit != quest->leader;
    const bool obeyed =
        selects ? kt_quest_select(quest, unit) : kt_quest_order(quest, dungeon->cursor.cell);
    if (obeyed && kt_quest_takes_orders(quest)) {
        kt_cursor_attend(dungeon);
    }
}

static void point(kt_dungeon *dungeon, const kt_controls *controls) {
    const int32_t cell = cell_under(dungeon, controls->pointer);
    if (dungeon->quest.sight[cell] == KT_UNSEEN) {
        return;
    }
    if (cell != dungeon->cursor.cell) {
        kt_cursor_place(dungeon, cell);
    }
    if (kt_pressed(controls, KT_ACTION_CLICK)) {
        give_order(dungeon, true);
    }
}

void kt_cursor_tick(kt_dungeon *dungeon, const kt_controls *controls) {
    const uint32_t moves =
        1u << KT_ACTION_UP | 1u << KT_ACTION_DOWN | 1u << KT_ACTION_LEFT | 1u << KT_ACTION_RIGHT;
    const kt_point direction = {axis(controls, KT_ACTION_LEFT, KT_ACTION_RIGHT),
                                axis(controls, KT_ACTION_DOWN, KT_ACTION_UP)};
    const bool steering = kt_held(controls, KT_ACTION_OTHER);
    bool *steered = &dungeon->cursor.steered;
    *steered = (*steered && !kt_pressed(controls, KT_ACTION_OTHER)) ||
               (steering && (controls->held & moves));
    steer_camera(dungeon, controls, steering ? direction : (kt_point){0, 0});
    if (!kt_dungeon_is_idle(dungeon)) {
        if (kt_pressed(controls, KT_ACTION_CANCEL)) {
            dungeon->quest.goal = KT_NOWHERE;
        }
    } else if (kt_pressed(controls, KT_ACTION_CONFIRM)) {
        give_order(dungeon, false);
    } else if (kt_pressed(controls, KT_ACTION_CANCEL)) {
        kt_quest_select_next(&dungeon->quest);
        kt_cursor_attend(dungeon);
    } else if (kt_released(controls, KT_ACTION_OTHER) && !*steered) {
        suggest(dungeon);
    } else if (!steering && (controls->repeated & moves)) {
        step_cursor(dungeon, direction);
    } else if (controls->pointing) {
        point(dungeon, controls);
    }
}
