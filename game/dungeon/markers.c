// The lines on the floor: the cursor, its route, the leader's range and who is who.
#include "dungeon.h"

enum { GO = 0xB8F4FF, TOO_FAR = 0x6C7488, RANGE = 0x58B8FF, LEADER = 0xFFD860, ENEMY = 0xFF4838 };

// The fog hides a moving mesh by its origin, so this one's is outside the grid.
static const kt_vec3 origin = {-4, 0, -4};

static kt_vec3 spot(const kt_dungeon *dungeon, int32_t cell, float lift) {
    kt_vec3 center = kt_vec3_sub(kt_cell_center(cell), origin);
    center.y =
        lift + (dungeon->quest.level.tiles[cell] == KT_TILE_WALL ? KT_WALL_HEIGHT + 0.17f : 0);
    return center;
}

static void add_ring(kt_sketch *sketch, kt_vec3 center, float inner, float outer, kt_rgb color) {
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        kt_sketch_edge(sketch, center, side, inner, outer, kt_rgb_color(color));
    }
}

static void add_range(kt_sketch *sketch, const kt_dungeon *dungeon) {
    const kt_quest *quest = &dungeon->quest;
    const int32_t moves = quest->units[quest->leader].moves;
    uint8_t steps[KT_CELLS];
    kt_quest_leader_steps(quest, steps);
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        for (int side = 0; steps[cell] <= moves && side < KT_HEX_SIDES; side++) {
            if (steps[kt_cell_beside(cell, side)] > moves) {
                kt_sketch_edge(sketch, spot(dungeon, cell, 0.02f), side, 0.93f, 1,
                               kt_rgb_color(RANGE));
            }
        }
    }
}

static void add_route(kt_sketch *sketch, const kt_dungeon *dungeon) {
    const kt_cursor *cursor = &dungeon->cursor;
    const kt_route *route = &cursor->route;
    for (int32_t i = 0; i < route->length; i++) {
        const bool last = i == route->walked - 1;
        add_ring(sketch, spot(dungeon, route->cells[i], 0.04f), last ? 0.2f : 0,
                 last ? 0.34f : 0.17f, i < route->walked ? GO : TOO_FAR);
    }
    const bool arrives = cursor->reachable && route->walked == route->length;
    const kt_rgb color = route->strikes ? ENEMY : arrives && route->target < 0 ? GO : TOO_FAR;
    add_ring(sketch, spot(dungeon, cursor->cell, 0.05f), 0.8f, 0.94f, color);
}

static bool finish(kt_sketch *sketch, kt_entity *entity, kt_error *error) {
    static const kt_setting settings[] = {
        {KT_COMPONENT_MESH, "moving", "true"}, {KT_COMPONENT_MESH, "cast-shadow", "false"}, {0}};
    return kt_sketch_finish(sketch, entity, false, error) &&
           kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "position", origin, error) &&
           kt_set_all(entity, settings, error);
}

static bool update_hidden_route(const kt_dungeon *dungeon, kt_error *error) {
    kt_sketch sketch = {0};
    if (kt_dungeon_is_idle(dungeon)) {
        add_route(&sketch, dungeon);
    }
    return finish(&sketch, dungeon->hidden_route, error);
}

bool kt_markers_update(kt_dungeon *dungeon, kt_error *error) {
    const kt_quest *quest = &dungeon->quest;
    kt_sketch sketch = {0};
    if (kt_dungeon_is_idle(dungeon)) {
        for (int32_t i = 0; i < KT_UNITS; i++) {
            if (i == quest->leader || (i >= KT_SQUAD && kt_quest_shows(quest, i))) {
                add_ring(&sketch, spot(dungeon, quest->units[i].cell, 0.03f), 0.64f, 0.72f,
                         i < KT_SQUAD ? LEADER : ENEMY);
            }
        }
        if (quest->phase == KT_SQUAD_TURN) {
            add_range(&sketch, dungeon);
        }
        add_route(&sketch, dungeon);
    }
    dungeon->stale = false;
    return finish(&sketch, dungeon->markers, error) &&
           (!dungeon->hidden_route || update_hidden_route(dungeon, error));
}
