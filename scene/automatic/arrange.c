// Writes the entities of the automatic scene.
#include "../stage/stage.h"
#include "automatic.h"
#include "base/base.h"

#include <math.h>

// `from` is towards the light: to the camera's right, up, and behind the camera.
typedef struct lamp {
    const char *name, *color;
    float intensity;
    kt_vec3 from;
} lamp;

typedef struct lighting {
    lamp sun, fill, ambient;
} lighting;

static const lighting studio = {
    {"sun", "1 0.97 0.92", 0.95f, {-0.6f, 0.85f, 0.75f}},
    {"fill", "0.85 0.92 1", 0.25f, {1, 0.05f, 0.2f}},
    {"ambient", "1 1 1", 0.1f, {0, 0, 0}},
};

// The sun is steep, to fall into a courtyard. The fill stands for light from the sunlit wall.
static const lighting daylight = {
    {"sun", "1 0.95 0.85", 1.1f, {-0.14f, 1, 0.3f}},
    {"fill", "1 0.96 0.92", 0.42f, {0.6f, -0.1f, 0.7f}},
    {"ambient", "0.92 0.96 1", 0.22f, {0, 0, 0}},
};

// The average brightness of a material in linear light, taking sRGB as a square.
static float albedo_of(const kt_model_material *material) {
    const kt_texture *texture = material->sampler.texture;
    const float tint = (material->color.x + material->color.y + material->color.z) / 3;
    if (!texture) {
        return tint;
    }
    const uint8_t *mean = kt_texture_level(texture, kt_texture_level_count(texture) - 1).pixels;
    const float level = (float)(mean[0] + mean[1] + mean[2]) / (3 * 255);
    return tint * level * level;
}

// An interior fills the image, so dark walls need more light. Larger parts count for more.
static float exposure_for(const kt_model *model) {
    const double pale = 0.5, most = 4;
    double sum = 0, weights = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        const kt_box box = kt_box_transform(kt_mesh_bounds(part->mesh), part->transform);
        const double size = (double)kt_box_size(box);
        sum += size * size * (double)albedo_of(&model->materials[part->material]);
        weights += size * size;
    }
    const double exposure = sum * most > pale * weights ? pale * weights / sum : most;
    return exposure > 1 ? (float)exposure : 1;
}

static bool set_numbers(kt_entity *entity, kt_component_kind kind, const char *name,
                        const float *numbers, uint32_t count, kt_error *error) {
    const kt_property *property = kt_property_find(kind, name, error);
    kt_component *component = property ? kt_entity_add(entity, kind, error) : NULL;
    return component && kt_property_set(component, property,
                                        (kt_value){.numbers = numbers, .count = count}, error);
}

static bool place(kt_entity *entity, kt_vec3 at, kt_vec3 target, kt_error *error) {
    const float position[] = {at.x, at.y, at.z}, look_at[] = {target.x, target.y, target.z};
    return set_numbers(entity, KT_COMPONENT_TRANSFORM, "position", position, 3, error) &&
           set_numbers(entity, KT_COMPONENT_TRANSFORM, "look-at", look_at, 3, error);
}

static bool add_camera(kt_scene *scene, const kt_shot *shot, kt_error *error) {
    kt_entity *entity = kt_entity_create(scene, "camera", error);
    return entity && place(entity, shot->eye, shot->target, error) &&
           set_numbers(entity, KT_COMPONENT_CAMERA, "fov", &shot->fov, 1, error) &&
           set_numbers(entity, KT_COMPONENT_CAMERA, "near", &shot->z_near, 1, error) &&
           set_numbers(entity, KT_COMPONENT_CAMERA, "far", &shot->z_far, 1, error) &&
           set_numbers(entity, KT_COMPONENT_CAMERA, "min-aspect", &shot->min_aspect, 1, error);
}

static kt_entity *add_light(kt_scene *scene, const lamp *light, const char *kind, float exposure,
                            kt_error *error) {
    const float intensity = floorf(light->intensity * exposure * 100 + 0.5f) / 100;
    kt_entity *entity = kt_entity_create(scene, light->name, error);
    const bool added = entity && kt_entity_set(entity, KT_COMPONENT_LIGHT, "kind", kind, error) &&
                       kt_entity_set(entity, KT_COMPONENT_LIGHT, "color", light->color, error) &&
                       set_numbers(entity, KT_COMPONENT_LIGHT, "intensity", &intensity, 1, error);
    return added ? entity : NULL;
}

static bool add_lights(kt_scene *scene, const kt_shot *shot, float exposure, kt_error *error) {
    const lighting *lights = shot->indoors && !shot->roofed ? &daylight : &studio;
    const kt_vec3 sight = kt_vec3_sub(shot->target, shot->eye), origin = {0};
    const kt_mat4 heading =
        kt_mat4_facing(origin, (kt_vec3){sight.x, 0, sight.z}, (kt_vec3){0, 1, 0});
    kt_entity *sun = add_light(scene, &lights->sun, "directional", exposure, error);
    kt_entity *fill = add_light(scene, &lights->fill, "directional", exposure, error);
    return sun && fill && add_light(scene, &lights->ambient, "ambient", exposure, error) &&
           place(sun, kt_mat4_point(heading, lights->sun.from), origin, error) &&
           place(fill, kt_mat4_point(heading, lights->fill.from), origin, error) &&
           (shot->roofed || kt_entity_set(sun, KT_COMPONENT_LIGHT, "shadow", "pcf", error));
}

static bool add_model(kt_scene *scene, const char *src, bool show_backs, kt_error *error) {
    kt_entity *entity = kt_entity_create(scene, "model", error);
    return entity && kt_entity_set(entity, KT_COMPONENT_MESH, "src", src, error) &&
           (!show_backs || kt_entity_set(entity, KT_COMPONENT_MATERIAL, "cull", "none", error));
}

bool kt_scene_arrange(kt_scene *scene, kt_error *error) {
    const char *src = scene->path + kt_folder_length(scene->path);
    const kt_model *model = kt_entity_set(scene->root, KT_COMPONENT_SCENE, "srgb", "true", error)
                                ? kt_stage_model(scene, src, error)
                                : NULL;
    kt_shot shot = {0};
    if (!model || !kt_shot_of_interior(model, &shot, error)) {
        return false;
    }
    shot = shot.indoors ? shot : kt_shot_of_object(model);
    const char *background = shot.indoors ? "0.45 0.62 0.9" : "0.045 0.05 0.062";
    if (!kt_entity_set(scene->root, KT_COMPONENT_SCENE, "background", background, error) ||
        !add_camera(scene, &shot, error) ||
        !add_lights(scene, &shot, shot.indoors ? exposure_for(model) : 1, error) ||
        !add_model(scene, src, shot.show_backs, error)) {
        return error &&
               KT_FAIL(error, "%s: cannot frame the model: %s", scene->path, error->message);
    }
    return true;
}
