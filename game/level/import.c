// Reads an edited level back into the state of the rules.
#include "level.h"

#include <string.h>

typedef struct reader {
    kt_scenery *scenery;
    kt_quest *quest;
    int32_t guards;
} reader;

static bool take_figure(reader *self, kt_entity *entity, int32_t role, kt_error *error) {
    kt_quest *quest = self->quest;
    const char *type = kt_entity_type(entity);
    const int32_t cell = kt_entity_cell(entity);
    const int32_t slot = role < KT_SQUAD ? role : KT_SQUAD + self->guards++;
    if (slot >= KT_UNITS) {
        return KT_FAIL(error, "A level has room for %d guards.", KT_UNITS - KT_SQUAD);
    }
    if (self->scenery->figures[slot]) {
        return KT_FAIL(error, "The squad has room for one %s.", type);
    }
    if (!kt_map_is_open(&quest->level, cell) || kt_quest_unit_at(quest, cell) >= 0) {
        return KT_FAIL(error, "This %s needs a floor cell of its own.", type);
    }
    self->scenery->figures[slot] = entity;
    quest->units[slot] =
        (kt_unit){.role = role, .cell = cell, .health = kt_traits_of(role)->health};
    return true;
}

static void take_furniture(reader *self, kt_entity *entity, kt_prop prop) {
    const int32_t cell = kt_entity_cell(entity);
    uint8_t *tile = &self->quest->level.tiles[cell];
    if (prop > KT_PROP_STAIRS && prop < KT_PROP_TORCH && *tile <= KT_TILE_CARPET) {
        *tile = (uint8_t)(KT_TILE_STAIRS + prop - KT_PROP_STAIRS);
        self->scenery->loot[cell] = prop <= KT_PROP_CHEST ? entity : NULL;
    }
}

static bool find_parts(kt_scenery *scenery, kt_error *error) {
    scenery->camera = kt_scene_camera(scenery->scene);
    scenery->moon = kt_scene_find(scenery->scene, "moon", NULL);
    scenery->fog = kt_scene_find(scenery->scene, "fog", NULL);
    return (scenery->camera && scenery->moon && scenery->fog &&
            kt_entity_component(scenery->fog, KT_COMPONENT_FOG)) ||
           KT_FAIL(error, "A level needs the entities \"moon\" and \"fog\" that it began with.");
}

static bool check_way(kt_quest *quest, kt_error *error) {
    const kt_unit *first = quest->units;
    while (first < quest->units + KT_SQUAD && first->health == 0) {
        first++;
    }
    if (first == quest->units + KT_SQUAD) {
        return KT_FAIL(error, "A level needs a knight, an archer or a mage.");
    }
    uint8_t steps[KT_CELLS];
    quest->level.start = first->cell;
    kt_map_steps_from(&quest->level, NULL, first->cell, steps);
    return steps[quest->level.stairs] != KT_FAR ||
           KT_FAIL(error, "No way leads from the squad to the stairs.");
}

bool kt_scenery_read(kt_scenery *scenery, kt_scene *scene, kt_quest *quest, kt_entity **culprit,
                     kt_error *error) {
    *scenery = (kt_scenery){.scene = scene};
    *quest = (kt_quest){.random = 1, .depth = KT_LEVEL_COUNT - 1};
    *culprit = NULL;
    if (!kt_terrain_read(scene, &quest->level, error) || !find_parts(scenery, error)) {
        return false;
    }
    if (quest->level.tiles[quest->level.stairs] != KT_TILE_STAIRS) {
        return KT_FAIL(error, "A level needs stairs: put a beacon on a floor cell.");
    }
    reader self = {scenery, quest, 0};
    for (kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        take_furniture(&self, entity, kt_prop_of(entity));
    }
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        quest->units[i].role = i;
    }
    for (kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        const kt_prop prop = kt_prop_of(entity);
        if (prop < KT_PROP_STAIRS && !take_figure(&self, entity, (int32_t)prop, error)) {
            *culprit = entity;
            return false;
        }
    }
    if (!check_way(quest, error)) {
        return false;
    }
    kt_quest_set_out(quest);
    return true;
}
