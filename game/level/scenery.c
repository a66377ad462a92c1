// Turns the state of the rules into an ordinary scene.
#include "level.h"

static bool add_surroundings(kt_scenery *scenery, const kt_lens *lens, kt_error *error) {
    static const kt_setting root[] = {
        {KT_COMPONENT_LIGHT_FILTER, "pivots", "0.1 0.2 0.32 0.46 0.62 0.8 1"},
        {KT_COMPONENT_LIGHT_FILTER, "ramp", "0.03"},
        {KT_COMPONENT_LIGHTMAPS, "density", "5"},
        {KT_COMPONENT_LIGHTMAPS, "gutter", "1"},
        {KT_COMPONENT_LIGHTMAPS, "headroom", "4"},
        {0}};
    static const kt_setting ambient[] = {{KT_COMPONENT_LIGHT, "kind", "ambient"},
                                         {KT_COMPONENT_LIGHT, "color", "0.19 0.18 0.29"},
                                         {0}};
    static const kt_setting moon[] = {{KT_COMPONENT_TRANSFORM, "rotation", "-47 -48 0"},
                                      {KT_COMPONENT_LIGHT, "kind", "directional"},
                                      {KT_COMPONENT_LIGHT, "color", "0.42 0.44 0.54"},
                                      {KT_COMPONENT_LIGHT, "shadow", "esm"},
                                      {KT_COMPONENT_LIGHT, "shadow-size", "448"},
                                      {0}};
    // Nothing static is taller or deeper than the cages. They take more red than blue, which leaves
    // a remembered room cold and keeps its shape.
    static const kt_setting fog[] = {{KT_COMPONENT_FOG, "enabled", "false"},
                                     {KT_COMPONENT_FOG, "base", "-1.1"},
                                     {KT_COMPONENT_FOG, "height", "1.3"},
                                     {KT_COMPONENT_FOG, "color", "0.17 0.15 0.1"},
                                     {0}};
    kt_scene *scene = scenery->scene;
    scenery->camera = kt_entity_create(scene, "camera", error);
    scenery->moon = kt_create_with(scene, "moon", moon, error);
    scenery->fog = kt_create_with(scene, "fog", fog, error);
    return scenery->camera && scenery->moon && scenery->fog &&
           kt_create_with(scene, "ambient", ambient, error) &&
           kt_set_all(kt_scene_root(scene), root, error) && kt_lens_fit(scenery->camera, error) &&
           kt_lens_apply(lens, scenery->camera, scenery->moon, error);
}

// For each of a room's hues: its torches, and its crystal.
static const char *const lamp_colors[KT_HUES][2] = {
    {"1 0.55 0.16", "0.3 0.8 1"}, {"1 0.58 0.16", "0.25 0.75 1"}, {"0.2 0.6 1", "1 0.4 0.8"},
    {"0.4 1 0.3", "0.7 0.4 1"},   {"1 0.32 0.12", "0.3 1 0.85"},  {"0.82 0.34 1", "0.4 1 0.5"}};

static bool add_torch(kt_scene *scene, const kt_map *level, int32_t cell, kt_error *error) {
    const float side = 60 * (float)(level->torches[cell] - 1), offset = 0.366f;
    const kt_vec3 outwards = {offset * kt_cos_degrees(side), 0, offset * kt_sin_degrees(side)};
    kt_entity *torch = kt_prop_spawn(
        scene, KT_PROP_TORCH, kt_vec3_add(kt_cell_center(cell), outwards), -90 - side, error);
    return torch && kt_entity_set(torch, KT_COMPONENT_LIGHT, "color",
                                  lamp_colors[level->hues[cell]][0], error);
}

static bool add_furniture(kt_scenery *scenery, const kt_map *level, int32_t cell, kt_error *error) {
    const uint8_t tile = level->tiles[cell];
    if (tile < KT_TILE_STAIRS || tile == KT_TILE_WALL) {
        return true;
    }
    const kt_prop prop = (kt_prop)(KT_PROP_STAIRS + tile - KT_TILE_STAIRS);
    const bool loot = prop == KT_PROP_POTION || prop == KT_PROP_CHEST;
    const float yaw = loot ? 0 : (float)(kt_scramble((uint32_t)cell) % 24 * 15);
    kt_entity *entity = kt_prop_spawn(scenery->scene, prop, kt_cell_center(cell), yaw, error);
    scenery->loot[cell] = loot ? entity : NULL;
    if (entity && prop == KT_PROP_CRYSTAL) {
        return kt_entity_set(entity, KT_COMPONENT_LIGHT, "color", lamp_colors[level->hues[cell]][1],
                             error);
    }
    return entity && (prop != KT_PROP_STAIRS ||
                      kt_entity_set(entity, KT_COMPONENT_ENTITY, "name", "stairs", error));
}

// Figures and furniture come before the terrain that they hide.
static bool populate(kt_scenery *scenery, const kt_quest *quest, kt_error *error) {
    const kt_map *level = &quest->level;
    for (int32_t i = 0; i < KT_UNITS; i++) {
        const kt_unit *unit = &quest->units[i];
        if (unit->health > 0) {
            scenery->figures[i] = kt_prop_spawn(scenery->scene, (kt_prop)unit->role,
                                                kt_cell_center(unit->cell), 0, error);
            if (!scenery->figures[i]) {
                return false;
            }
        }
    }
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (!add_furniture(scenery, level, cell, error) ||
            (level->torches[cell] && !add_torch(scenery->scene, level, cell, error))) {
            return false;
        }
    }
    return kt_terrain_create(scenery->scene, level, quest->depth, error);
}

bool kt_scenery_create(kt_scenery *scenery, kt_context *context, const kt_quest *quest,
                       const kt_lens *lens, kt_error *error) {
    *scenery = (kt_scenery){.scene = kt_scene_create(context, "level.xml", error)};
    if (scenery->scene && add_surroundings(scenery, lens, error) &&
        populate(scenery, quest, error)) {
        return true;
    }
    kt_scene_destroy(scenery->scene);
    scenery->scene = NULL;
    return false;
}

kt_scene *kt_level_scene(kt_context *context, uint32_t seed, int32_t depth, kt_error *error) {
    KT_STANDARD_MODE;
    if (depth < 0 || depth >= KT_LEVEL_COUNT) {
        kt_error_set(error, "a level's depth is from 0 to %d, not %d", KT_LEVEL_COUNT - 1, depth);
        return NULL;
    }
    kt_quest quest;
    kt_quest_begin(&quest, seed, depth);
    const kt_lens lens = kt_lens_at(kt_cell_center(quest.level.start));
    kt_scenery scenery;
    kt_scenery_create(&scenery, context, &quest, &lens, error);
    return scenery.scene;
}

kt_scene *kt_level_blank(kt_context *context, kt_error *error) {
    enum { RADIUS = 3, MIDDLE = KT_LEVEL_ROWS / 2 * KT_LEVEL_COLUMNS + KT_LEVEL_COLUMNS / 2 };
    kt_quest quest = {.level = {.start = MIDDLE - 2, .stairs = MIDDLE + 2}};
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        quest.level.tiles[cell] =
            kt_cell_distance(cell, MIDDLE) <= RADIUS ? KT_TILE_FLOOR : KT_TILE_WALL;
    }
    quest.level.tiles[quest.level.stairs] = KT_TILE_STAIRS;
    quest.level.tiles[MIDDLE - 2 * KT_LEVEL_COLUMNS] = KT_TILE_BRAZIER;
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        quest.units[i] = (kt_unit){
            .role = i, .cell = quest.level.start + (i - 1) * KT_LEVEL_COLUMNS, .health = 1};
    }
    const kt_lens lens = kt_lens_at(kt_cell_center(MIDDLE + 2));
    kt_scenery scenery;
    kt_scenery_create(&scenery, context, &quest, &lens, error);
    return scenery.scene;
}
