// What a new scene starts with.
#include "document.h"

static const kt_setting camera[] = {{KT_COMPONENT_TRANSFORM, "position", "5 5 8"},
                                    {KT_COMPONENT_TRANSFORM, "look-at", "0 0 0"},
                                    {KT_COMPONENT_CAMERA, "fov", "45"},
                                    {0}};
static const kt_setting sun[] = {{KT_COMPONENT_TRANSFORM, "position", "-3 3 0"},
                                 {KT_COMPONENT_TRANSFORM, "rotation", "-55 -25 0"},
                                 {KT_COMPONENT_LIGHT, "kind", "directional"},
                                 {KT_COMPONENT_LIGHT, "intensity", "0.8"},
                                 {KT_COMPONENT_LIGHT, "shadow", "pcf"},
                                 {0}};
static const kt_setting ambient[] = {
    {KT_COMPONENT_LIGHT, "kind", "ambient"}, {KT_COMPONENT_LIGHT, "color", "0.28 0.3 0.36"}, {0}};
// Each tile is one unit wide.
static const kt_setting grid[] = {{KT_COMPONENT_TRANSFORM, "scale", "16"},
                                  {KT_COMPONENT_MESH, "shape", "plane"},
                                  {KT_COMPONENT_MESH, "uv-scale", "8"},
                                  {KT_COMPONENT_PATTERN, "kind", "tiles"},
                                  {KT_COMPONENT_PATTERN, "color-a", "0.36 0.37 0.4"},
                                  {KT_COMPONENT_PATTERN, "color-b", "0.6 0.62 0.66"},
                                  {KT_COMPONENT_PATTERN, "tiling", "2"},
                                  {KT_COMPONENT_PATTERN, "gap", "0.03"},
                                  {0}};

static bool has_camera(const kt_scene *scene) {
    const kt_entity *entity = kt_scene_first(scene);
    while (entity && !kt_entity_component(entity, KT_COMPONENT_CAMERA)) {
        entity = kt_entity_next(entity);
    }
    return entity;
}

bool kt_scene_furnish(kt_scene *scene, kt_error *error) {
    const bool empty = !kt_scene_first(scene);
    return (has_camera(scene) || kt_create_with(scene, "camera", camera, error)) &&
           (!empty || (kt_create_with(scene, "sun", sun, error) &&
                       kt_create_with(scene, "ambient", ambient, error) &&
                       kt_create_with(scene, "grid", grid, error)));
}
