// The lights of the automatic scene: Karat's three, and then the model's own.
#include "automatic.h"

#include <math.h>
#include <stdio.h>

#define PI 3.14159265f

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

// Metals have nothing to show but their surroundings, so those are brighter.
static const lighting pbr_studio = {
    {"sun", "1 0.97 0.92", 0.58f, {-0.6f, 0.85f, 0.75f}},
    {"fill", "0.85 0.92 1", 0.05f, {1, 0.05f, 0.2f}},
    {"ambient", "1 1 1", 0.4f, {0, 0, 0}},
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

static kt_entity *add_light(kt_scene *scene, const lamp *light, const char *kind, float exposure,
                            kt_error *error) {
    const float intensity = floorf(light->intensity * exposure * 100 + 0.5f) / 100;
    kt_entity *entity = kt_entity_create(scene, light->name, error);
    const bool added = entity && kt_entity_set(entity, KT_COMPONENT_LIGHT, "kind", kind, error) &&
                       kt_entity_set(entity, KT_COMPONENT_LIGHT, "color", light->color, error) &&
                       kt_write_number(entity, KT_COMPONENT_LIGHT, "intensity", intensity, error);
    return added ? entity : NULL;
}

// The lamps stand around the camera, so that no view is of the dark side.
static kt_mat4 rig_of(const kt_shot *shot) {
    const kt_vec3 sight = kt_vec3_sub(shot->target, shot->eye), origin = {0}, up = {0, 1, 0};
    if (shot->tilt == 0) {
        return kt_mat4_facing(origin, (kt_vec3){sight.x, 0, sight.z}, up);
    }
    const kt_mat4 camera =
        kt_mat4_facing(origin, sight, kt_vec3_length(shot->up) > 0 ? shot->up : up);
    return kt_mat4_mul(camera, kt_mat4_rotation((kt_vec3){1, 0, 0}, KT_USUAL_ELEVATION));
}

// Files state lights for all sorts of exposures. Together they may give a typical place in the
// model this much light and no more.
static float dimming_for(const kt_model *model) {
    const float most = 2, size = kt_box_size(model->bounds);
    const kt_vec3 middle = kt_vec3_scale(kt_vec3_add(model->bounds.min, model->bounds.max), 0.5f);
    float sum = 0;
    for (uint32_t i = 0; i < model->light_count; i++) {
        const kt_model_light *light = &model->lights[i];
        const kt_vec3 at = kt_mat4_point(light->transform, (kt_vec3){0});
        const float distance = kt_larger(kt_vec3_length(kt_vec3_sub(at, middle)), size / 4);
        const bool fades = light->kind != KT_MODEL_DIRECTIONAL_LIGHT;
        sum += light->intensity / PI / (fades ? distance * distance : 1);
    }
    return sum > most ? most / sum : 1;
}

static bool set_reach(kt_entity *entity, const kt_model_light *light, kt_error *error) {
    const float endless = 1e18f, cone = kt_smaller(kt_larger(2 * light->outer_degrees, 0.1f), 180);
    const float softness = kt_smaller(kt_larger(1 - 2 * light->inner_degrees / cone, 0), 1);
    return kt_entity_set(entity, KT_COMPONENT_LIGHT, "falloff", "inverse-square", error) &&
           kt_write_number(entity, KT_COMPONENT_LIGHT, "radius",
                           light->range > 0 ? kt_smaller(light->range, endless) : endless, error) &&
           (light->kind != KT_MODEL_SPOT_LIGHT ||
            (kt_write_number(entity, KT_COMPONENT_LIGHT, "cone", cone, error) &&
             kt_write_number(entity, KT_COMPONENT_LIGHT, "softness", softness, error)));
}

// A scene's light of 1 shows white as 1, which takes pi lux.
static bool add_own_light(kt_scene *scene, const kt_model_light *light, uint32_t number,
                          float dimming, kt_error *error) {
    static const char *const kinds[] = {[KT_MODEL_POINT_LIGHT] = "point",
                                        [KT_MODEL_SPOT_LIGHT] = "spot",
                                        [KT_MODEL_DIRECTIONAL_LIGHT] = "directional"};
    const kt_vec3 own = light->color;
    const float peak = kt_larger(kt_larger(own.x, own.y), kt_larger(own.z, 1));
    const kt_vec3 color = {kt_larger(own.x / peak, 0), kt_larger(own.y / peak, 0),
                           kt_larger(own.z / peak, 0)};
    char name[32];
    (void)snprintf(name, sizeof name, "light-%u", number);
    kt_entity *entity = kt_entity_create(scene, name, error);
    return entity && kt_write_matrix(entity, light->transform, error) &&
           kt_entity_set(entity, KT_COMPONENT_LIGHT, "kind", kinds[light->kind], error) &&
           kt_write_vector(entity, KT_COMPONENT_LIGHT, "color", color, error) &&
           kt_write_number(entity, KT_COMPONENT_LIGHT, "intensity",
                           kt_larger(light->intensity * dimming * peak / PI, 0), error) &&
           (light->kind == KT_MODEL_DIRECTIONAL_LIGHT || set_reach(entity, light, error));
}

bool kt_add_lights(kt_scene *scene, const kt_model *model, const kt_shot *shot, bool pbr,
                   kt_error *error) {
    const lighting *lights = shot->indoors && !shot->roofed ? &daylight
                             : pbr                          ? &pbr_studio
                                                            : &studio;
    // Dimmer lamps let the model's own show.
    const float exposure =
        (shot->indoors ? exposure_for(model) : 1) * (model->light_count ? 0.5f : 1);
    const kt_mat4 rig = rig_of(shot);
    const kt_vec3 origin = {0};
    kt_entity *sun = add_light(scene, &lights->sun, "directional", exposure, error);
    kt_entity *fill = sun ? add_light(scene, &lights->fill, "directional", exposure, error) : NULL;
    kt_entity *ambient =
        fill ? add_light(scene, &lights->ambient, "ambient", exposure, error) : NULL;
    bool added =
        ambient && kt_write_place(sun, kt_mat4_point(rig, lights->sun.from), origin, error) &&
        kt_write_place(fill, kt_mat4_point(rig, lights->fill.from), origin, error) &&
        (shot->roofed || kt_entity_set(sun, KT_COMPONENT_LIGHT, "shadow", "pcf", error)) &&
        (!pbr || (kt_entity_set(ambient, KT_COMPONENT_LIGHT, "environment", "studio", error) &&
                  kt_write_matrix(ambient, rig, error)));
    const float dimming = dimming_for(model);
    for (uint32_t i = 0; added && i < model->light_count; i++) {
        added = add_own_light(scene, &model->lights[i], i, dimming, error);
    }
    return added;
}
