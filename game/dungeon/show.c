// Keeps the scene in step with the rules, and leaves it alone while nothing happens.
#include "dungeon.h"

#include <stdio.h>
#include <string.h>

enum { BANNER_TICKS = 110 };

static bool shade_all(kt_scene *scene, const char *shading, kt_error *error) {
    const kt_property *property = kt_property_find(KT_COMPONENT_MATERIAL, "shading", error);
    for (kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        kt_component *material = kt_entity_component(entity, KT_COMPONENT_MATERIAL);
        if (material &&
            strcmp(property->choices[kt_property_get(material, property).integer], "unlit") != 0 &&
            !kt_property_parse(material, property, shading, error)) {
            return false;
        }
    }
    return true;
}

bool kt_show_effects(const kt_dungeon *dungeon, kt_error *error) {
    const kt_effects *effects = &dungeon->effects;
    char samples[12];
    snprintf(samples, sizeof samples, "%d", effects->msaa);
    const kt_setting root[] = {{KT_COMPONENT_SCENE, "msaa", samples},
                               {KT_COMPONENT_SSAO, "enabled", effects->ssao ? "true" : "false"},
                               {KT_COMPONENT_SSAO, "radius", "0.7"},
                               {KT_COMPONENT_FXAA, "enabled", effects->fxaa ? "true" : "false"},
                               {0}};
    return kt_set_all(kt_scene_root(dungeon->scenery.scene), root, error) &&
           kt_entity_set(dungeon->scenery.moon, KT_COMPONENT_LIGHT, "shadow",
                         effects->shadows ? "esm" : "none", error) &&
           shade_all(dungeon->scenery.scene, effects->cel ? "cel" : "lambert", error);
}

static bool update_fog_and_loot(kt_dungeon *dungeon, kt_error *error) {
    kt_scenery *scenery = &dungeon->scenery;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (scenery->loot[cell] && dungeon->quest.level.tiles[cell] == KT_TILE_FLOOR) {
            kt_entity_destroy(scenery->loot[cell]);
            scenery->loot[cell] = NULL;
        }
    }
    const kt_fog_map map = {KT_LEVEL_COLUMNS, KT_LEVEL_ROWS, dungeon->quest.sight};
    return kt_fog_set(kt_entity_component(scenery->fog, KT_COMPONENT_FOG), &map, error);
}

static bool add_overlays(kt_dungeon *dungeon, kt_error *error) {
    static const kt_setting bolt[] = {{KT_COMPONENT_MESH, "shape", "sphere"},
                                      {KT_COMPONENT_MESH, "segments", "8"},
                                      {KT_COMPONENT_MESH, "moving", "true"},
                                      {KT_COMPONENT_MATERIAL, "shading", "unlit"},
                                      {0}};
    static const kt_setting markers[] = {{KT_COMPONENT_MATERIAL, "shading", "unlit"}, {0}};
    static const kt_setting classic_fog[] = {
        {KT_COMPONENT_FOG, "mode", "multiply"}, {KT_COMPONENT_FOG, "factor", "0.45"}, {0}};
    dungeon->bolt = kt_create_with(dungeon->scenery.scene, "bolt", bolt, error);
    dungeon->markers = kt_create_with(dungeon->scenery.scene, "markers", markers, error);
    return dungeon->bolt && dungeon->markers &&
           (dungeon->host->classic ? kt_set_all(dungeon->scenery.fog, classic_fog, error)
                                   : kt_ghosts_create(dungeon, error)) &&
           kt_entity_set(dungeon->scenery.fog, KT_COMPONENT_FOG, "enabled", "true", error);
}

static bool dress_level(kt_dungeon *dungeon, kt_error *error) {
    const kt_quest *quest = &dungeon->quest;
    for (int32_t i = 0; i < KT_UNITS; i++) {
        dungeon->actors[i] = (kt_actor){.from = quest->units[i].cell};
    }
    memset(dungeon->notes, 0, sizeof dungeon->notes);
    dungeon->deed = (kt_deed){.kind = KT_DEED_NONE};
    dungeon->tick = dungeon->ticks = 0;
    dungeon->banner_ticks = BANNER_TICKS;
    kt_cursor_attend(dungeon);
    return add_overlays(dungeon, error) && kt_show_effects(dungeon, error) &&
           update_fog_and_loot(dungeon, error) && kt_actors_pose(dungeon, &(bool){false}, error) &&
           kt_markers_update(dungeon, error);
}

static void look_at_leader(kt_dungeon *dungeon) {
    dungeon->lens.focus = kt_cell_center(dungeon->quest.units[dungeon->quest.leader].cell);
}

// The editor may have left the camera with any lens.
bool kt_show_edited_level(kt_dungeon *dungeon, kt_error *error) {
    const kt_scenery *scenery = &dungeon->scenery;
    kt_entity_remove(scenery->camera, KT_COMPONENT_TRANSFORM);
    kt_entity_remove(scenery->camera, KT_COMPONENT_CAMERA);
    look_at_leader(dungeon);
    return kt_lens_fit(scenery->camera, error) &&
           kt_lens_apply(&dungeon->lens, scenery->camera, scenery->moon, error) &&
           dress_level(dungeon, error);
}

bool kt_show_level(kt_dungeon *dungeon, kt_error *error) {
    kt_dungeon next = *dungeon;
    look_at_leader(&next);
    if (!kt_scenery_create(&next.scenery, next.host->context, &next.quest, &next.lens, error) ||
        !dress_level(&next, error)) {
        kt_scene_destroy(next.scenery.scene);
        return false;
    }
    kt_scene_destroy(dungeon->scenery.scene);
    *dungeon = next;
    kt_host_redraw(dungeon->host);
    return true;
}

static void follow_deed(kt_dungeon *dungeon) {
    const kt_deed *deed = &dungeon->deed;
    const kt_unit *units = dungeon->quest.units;
    if (deed->kind == KT_DEED_STRIKE) {
        dungeon->wanted_focus = kt_vec3_scale(kt_vec3_add(kt_cell_center(units[deed->actor].cell),
                                                          kt_cell_center(units[deed->target].cell)),
                                              0.5f);
    } else if (deed->kind == KT_DEED_MOVE && dungeon->quest.phase != KT_GUARD_TURN) {
        dungeon->wanted_focus = kt_cell_center(units[deed->actor].cell);
    }
}

// Runs the rules until they have something to show, or wait for the player.
static bool next_deed(kt_dungeon *dungeon, kt_error *error) {
    bool acted = dungeon->deed.kind != KT_DEED_NONE || dungeon->quest.goal != KT_NOWHERE;
    do {
        for (int32_t i = 0; i < KT_UNITS; i++) {
            dungeon->actors[i].from = dungeon->quest.units[i].cell;
        }
        dungeon->deed = kt_quest_step(&dungeon->quest);
        dungeon->tick = 0;
        dungeon->ticks = kt_actors_begin(dungeon);
        acted |= dungeon->deed.kind != KT_DEED_NONE;
        if (dungeon->deed.kind == KT_DEED_DESCEND) {
            return kt_show_level(dungeon, error);
        }
    } while (dungeon->deed.kind != KT_DEED_NONE && dungeon->ticks == 0);
    if (!acted) {
        return true;
    }
    follow_deed(dungeon);
    if (dungeon->deed.kind == KT_DEED_NONE) {
        kt_cursor_attend(dungeon);
    }
    dungeon->stale = true;
    return update_fog_and_loot(dungeon, error);
}

// Returns whether it moved. It ends exactly on its goal, so that the screen comes to rest.
static bool glide(kt_vec3 *focus, kt_vec3 goal) {
    const kt_vec3 way = kt_vec3_sub(goal, *focus);
    const float left = kt_vec3_length(way), step = 0.09f * left + 0.008f;
    *focus = step >= left ? goal : kt_vec3_add(*focus, kt_vec3_scale(way, step / left));
    return left > 0;
}

static void age_words(kt_dungeon *dungeon) {
    bool showing = dungeon->banner_ticks > 0;
    dungeon->banner_ticks -= showing;
    for (int i = 0; i < KT_NOTES; i++) {
        showing |= dungeon->notes[i].ticks_left > 0;
        dungeon->notes[i].ticks_left -= dungeon->notes[i].ticks_left > 0;
    }
    if (showing) {
        kt_host_stay_awake(dungeon->host);
    }
}

bool kt_show_tick(kt_dungeon *dungeon, kt_error *error) {
    if (dungeon->tick >= dungeon->ticks && !next_deed(dungeon, error)) {
        return false;
    }
    bool busy = dungeon->tick < dungeon->ticks;
    dungeon->tick += busy;
    busy |= glide(&dungeon->lens.focus, dungeon->wanted_focus) || dungeon->stale;
    age_words(dungeon);
    const bool shown =
        kt_actors_pose(dungeon, &busy, error) &&
        (!dungeon->stale || kt_markers_update(dungeon, error)) &&
        kt_lens_apply(&dungeon->lens, dungeon->scenery.camera, dungeon->scenery.moon, error);
    if (busy) {
        kt_host_redraw(dungeon->host);
    }
    return shown;
}
