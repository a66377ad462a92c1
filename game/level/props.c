// The factories of figures, loot, furniture and lamps.
#include "level.h"

#include <math.h>
#include <string.h>

#define OUTLINE 0.022f

typedef struct recipe {
    kt_prop prop;
    const char *color, *intensity, *radius; // of a lamp
} recipe;

// A lamp's origin is its light, which hangs above the flame to reach more of the floor.
#define LAMP_HEIGHT 1.55f

static bool make_lamp(kt_entity *entity, const recipe *lamp, kt_error *error) {
    const kt_setting settings[] = {{KT_COMPONENT_LIGHT, "color", lamp->color},
                                   {KT_COMPONENT_LIGHT, "intensity", lamp->intensity},
                                   {KT_COMPONENT_LIGHT, "radius", lamp->radius},
                                   {KT_COMPONENT_LIGHT, "baked", "true"},
                                   {KT_COMPONENT_LIGHT, "shadow", "hard"},
                                   {KT_COMPONENT_MESH, "cast-shadow", "false"},
                                   {KT_COMPONENT_MATERIAL, "shading", "unlit"},
                                   {KT_COMPONENT_MATERIAL, "color", lamp->color},
                                   {0}};
    return kt_set_all(entity, settings, error);
}

static bool initialise(kt_entity *entity, void *user, kt_error *error) {
    const recipe *made = user;
    const bool figure = made->prop < KT_PROP_STAIRS;
    // Loot counts as moving so that taking it needs no new bake.
    const bool moving = figure || made->prop == KT_PROP_POTION || made->prop == KT_PROP_CHEST;
    const float height = made->color ? LAMP_HEIGHT : 0;
    kt_sketch sketch = {0};
    for (const kt_piece *piece = kt_prop_pieces(made->prop); piece->size.y > 0; piece++) {
        kt_sketch_piece(&sketch, piece, -height, 0);
        if (moving && piece->size.x + piece->size.z > 0.13f) {
            kt_sketch_piece(&sketch, piece, 0, OUTLINE);
        }
    }
    if (!kt_sketch_finish(&sketch, entity, false, error) ||
        !kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "position", (kt_vec3){0, height, 0},
                       error)) {
        return false;
    }
    if (made->color) {
        return make_lamp(entity, made, error);
    }
    // An outline would shade what it surrounds.
    static const kt_setting mover[] = {
        {KT_COMPONENT_MESH, "moving", "true"}, {KT_COMPONENT_MESH, "receive-shadow", "false"}, {0}};
    return kt_entity_set(entity, KT_COMPONENT_MATERIAL, "shading", "cel", error) &&
           (!moving || kt_set_all(entity, mover, error)) &&
           (!figure || kt_entity_set(entity, KT_COMPONENT_TRANSFORM, "scale", "1.3", error));
}

// A flame has the colour of its light.
static bool bind_flame(kt_entity *entity, void *user, kt_error *error) {
    (void)user;
    kt_component *material = kt_entity_component(entity, KT_COMPONENT_MATERIAL);
    kt_component *light = kt_entity_component(entity, KT_COMPONENT_LIGHT);
    return !material || !light ||
           kt_property_bind(material, kt_property_find(KT_COMPONENT_MATERIAL, "color", error),
                            light, kt_property_find(KT_COMPONENT_LIGHT, "color", error), error);
}

#define SOLID(type, which) \
    [which] = {type, initialise, NULL, (void *)&(const recipe){.prop = (which)}}
#define LAMP(type, which, ...) \
    [which] = {type, initialise, bind_flame, (void *)&(const recipe){which, __VA_ARGS__}}

static const kt_factory factories[KT_PROP_COUNT] = {
    SOLID("knight", (kt_prop)KT_KNIGHT),
    SOLID("archer", (kt_prop)KT_ARCHER),
    SOLID("mage", (kt_prop)KT_MAGE),
    SOLID("spearman", (kt_prop)KT_SPEARMAN),
    SOLID("marksman", (kt_prop)KT_MARKSMAN),
    SOLID("warden", (kt_prop)KT_WARDEN),
    LAMP("beacon", KT_PROP_STAIRS, "0.6 1 0.8", "2", "5"),
    SOLID("potion", KT_PROP_POTION),
    SOLID("chest", KT_PROP_CHEST),
    SOLID("barrel", KT_PROP_BARREL),
    SOLID("crate", KT_PROP_CRATE),
    SOLID("table", KT_PROP_TABLE),
    LAMP("brazier", KT_PROP_BRAZIER, "1 0.62 0.16", "2.3", "7"),
    LAMP("crystal", KT_PROP_CRYSTAL, "0.3 0.8 1", "1.8", "5.5"),
    SOLID("pillar", KT_PROP_PILLAR),
    LAMP("torch", KT_PROP_TORCH, "1 0.58 0.16", "2", "6")};

const kt_factory *kt_level_factories(size_t *count) {
    *count = KT_PROP_COUNT;
    return factories;
}

kt_entity *kt_prop_spawn(kt_scene *scene, kt_prop prop, kt_vec3 place, float yaw, kt_error *error) {
    kt_entity *entity = kt_scene_spawn(scene, &factories[prop], NULL, error);
    place.y = ((const recipe *)factories[prop].user)->color ? LAMP_HEIGHT : 0;
    const bool placed =
        entity && kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "position", place, error) &&
        kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "rotation", (kt_vec3){0, yaw, 0}, error);
    return placed ? entity : NULL;
}

kt_prop kt_prop_of(const kt_entity *entity) {
    int prop = 0;
    while (prop < KT_PROP_COUNT && strcmp(kt_entity_type(entity), factories[prop].type) != 0) {
        prop++;
    }
    return (kt_prop)prop;
}

int32_t kt_entity_cell(const kt_entity *entity) {
    kt_vec3 at = {0};
    kt_transform_get(entity, "position", &at);
    return fabsf(at.x) + fabsf(at.z) < KT_CELLS ? kt_cell_at(kt_hex_at((kt_vec3){at.x, 0, at.z}, 1))
                                                : KT_NOWHERE;
}
