// What shows of the active figure and its route where something stands before them.
//
// Each is drawn where it fails the usual depth test. The figures come after that, so that none
// counts as hiding itself.
#include "dungeon.h"

static const kt_setting look[] = {{KT_COMPONENT_MESH, "moving", "true"},
                                  {KT_COMPONENT_MESH, "cast-shadow", "false"},
                                  {KT_COMPONENT_MATERIAL, "shading", "unlit"},
                                  {KT_COMPONENT_MATERIAL, "depth-test", "greater"},
                                  {KT_COMPONENT_MATERIAL, "depth-write", "false"},
                                  {KT_COMPONENT_MATERIAL, "color", "0.75 0.75 0.75"},
                                  {0}};

bool kt_ghosts_create(kt_dungeon *dungeon, kt_error *error) {
    kt_scene *scene = dungeon->scenery.scene;
    dungeon->hidden_route = kt_create_with(scene, "hidden route", look, error);
    dungeon->ghost = kt_create_with(scene, "hidden figure", look, error);
    dungeon->ghost_unit = -1;
    kt_entity_make_last(dungeon->markers);
    for (int32_t i = 0; i < KT_UNITS; i++) {
        if (dungeon->scenery.figures[i]) {
            kt_entity_make_last(dungeon->scenery.figures[i]);
        }
    }
    return dungeon->hidden_route && dungeon->ghost;
}

static bool copy(kt_entity *to, const kt_entity *from, kt_component_kind kind, const char *name,
                 kt_error *error) {
    const kt_property *property = kt_property_find(kind, name, NULL);
    const kt_component *source = kt_entity_component(from, kind);
    kt_component *target = kt_entity_add(to, kind, error);
    return target &&
           (!source || kt_property_set(target, property, kt_property_get(source, property), error));
}

bool kt_ghosts_follow(kt_dungeon *dungeon, kt_error *error) {
    static const kt_rgb colors[KT_SQUAD + 1] = {0x4C7CE0, 0x48A850, 0x9060D8, 0xD04838};
    const kt_quest *quest = &dungeon->quest;
    const bool guard_acts = quest->phase == KT_GUARD_TURN && dungeon->deed.actor >= KT_SQUAD &&
                            kt_quest_shows(quest, dungeon->deed.actor);
    const int32_t unit = guard_acts ? dungeon->deed.actor : quest->leader;
    const kt_entity *figure = dungeon->scenery.figures[unit];
    kt_entity *ghost = dungeon->ghost;
    if (!ghost || !figure) {
        return true;
    }
    if (unit != dungeon->ghost_unit &&
        !(copy(ghost, figure, KT_COMPONENT_MESH, "positions", error) &&
          copy(ghost, figure, KT_COMPONENT_TRANSFORM, "scale", error) &&
          kt_set_vector(ghost, KT_COMPONENT_MATERIAL, "color",
                        kt_rgb_color(colors[unit < KT_SQUAD ? unit : KT_SQUAD]), error))) {
        return false;
    }
    dungeon->ghost_unit = unit;
    return copy(ghost, figure, KT_COMPONENT_TRANSFORM, "position", error) &&
           copy(ghost, figure, KT_COMPONENT_TRANSFORM, "rotation", error);
}
