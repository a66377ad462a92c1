// Writes the entities of the automatic scene.
#include "../stage/stage.h"
#include "automatic.h"
#include "base/base.h"

#include <math.h>
#include <stdlib.h>

// The turn that brings each axis to +Y. A model that is Z-up shows its front to -Y.
static const struct {
    const char *name;
    kt_vec3 rotation;
} axes[] = {
    [KT_PLUS_Y] = {"+y", {0, 0, 0}},   [KT_MINUS_Y] = {"-y", {0, 0, 180}},
    [KT_PLUS_Z] = {"+z", {-90, 0, 0}}, [KT_MINUS_Z] = {"-z", {90, 0, 0}},
    [KT_PLUS_X] = {"+x", {0, 0, 90}},  [KT_MINUS_X] = {"-x", {0, 0, -90}},
};

static bool find_axis(const char *name, kt_axis *axis, kt_error *error) {
    for (size_t i = 0; i < KT_COUNT(axes); i++) {
        if (kt_same_name(name, axes[i].name) || kt_same_name(name, axes[i].name + 1)) {
            *axis = (kt_axis)i;
            return true;
        }
    }
    return KT_FAIL(error, "the axis that points up is +x, -x, +y, -y, +z or -z, not '%.64s'", name);
}

static bool check_wish(const kt_arrangement *wish, kt_axis *up, kt_error *error) {
    if (!isfinite(wish->azimuth + wish->turn) || !isfinite(wish->time)) {
        return KT_FAIL(error, "a view's angles and time must be finite");
    }
    if (!(fabsf(wish->elevation) <= 90)) {
        return KT_FAIL(error, "a view's elevation is from -90 to 90 degrees, not %g",
                       (double)wish->elevation);
    }
    return !wish->up || find_axis(wish->up, up, error);
}

// Where the scene puts the model.
typedef struct stance {
    kt_axis up;
    kt_mat4 matrix;
} stance;

// Floats are coarse far from the origin, so a model that lies there is brought home.
static kt_vec3 home_of(const kt_model *model) {
    const float far_in_sizes = 256;
    const kt_vec3 first =
        model->part_count ? kt_matrix_column(&model->parts->transform, 3) : (kt_vec3){0};
    const kt_vec3 middle = kt_vec3_scale(kt_vec3_add(model->bounds.min, model->bounds.max), 0.5f);
    const bool is_far = kt_vec3_length(middle) > far_in_sizes * kt_box_size(model->bounds) &&
                        kt_vec3_length(kt_vec3_sub(middle, first)) < kt_vec3_length(middle) / 2;
    return is_far ? first : model->origin;
}

static stance stance_of(const kt_model *model, kt_axis up) {
    const kt_vec3 angles = axes[up].rotation;
    const kt_mat4 turn = angles.x != 0 ? kt_mat4_rotation((kt_vec3){1, 0, 0}, angles.x)
                                       : kt_mat4_rotation((kt_vec3){0, 0, 1}, angles.z);
    return (stance){
        up, kt_mat4_mul(turn, kt_mat4_translation(kt_vec3_sub((kt_vec3){0}, home_of(model))))};
}

// Animations hide a part by a scale of 0, often far from the rest.
static bool is_shrunk_away(const kt_model_part *part) {
    const kt_box box = kt_box_transform(kt_mesh_bounds(part->mesh), part->transform);
    return kt_triangle_corners(kt_mesh_describe(part->mesh)) > 0 && kt_box_size(box) == 0;
}

// A shallow copy of the model as the scene places it. Free its parts and lights, after failure too.
static bool place_copy(const kt_model *model, kt_mat4 matrix, kt_model *placed, kt_error *error) {
    *placed = *model;
    placed->parts = calloc(model->part_count + 1, sizeof *model->parts);
    placed->lights = calloc(model->light_count + 1, sizeof *model->lights);
    if (!placed->parts || !placed->lights) {
        return KT_NO_MEMORY(error);
    }
    placed->bounds = kt_box_empty();
    placed->part_count = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (is_shrunk_away(&model->parts[i])) {
            continue;
        }
        kt_model_part *part = &placed->parts[placed->part_count++];
        *part = model->parts[i];
        part->transform = kt_mat4_mul(matrix, part->transform);
        placed->bounds = kt_box_union(
            placed->bounds, kt_box_transform(kt_mesh_bounds(part->mesh), part->transform));
    }
    for (uint32_t i = 0; i < model->light_count; i++) {
        placed->lights[i] = model->lights[i];
        placed->lights[i].transform = kt_mat4_mul(matrix, model->lights[i].transform);
    }
    return true;
}

// A turn takes the camera round an object, and on the spot in a building.
static bool choose_shot(const kt_model *model, const kt_arrangement *wish, kt_shot *shot,
                        kt_error *error) {
    if (!wish->has_view && !kt_shot_of_interior(model, shot, error)) {
        return false;
    }
    if (!shot->indoors) {
        *shot = kt_shot_of_object(model, wish);
    } else if (wish->turn != 0) {
        const kt_mat4 turn = kt_mat4_rotation((kt_vec3){0, 1, 0}, wish->turn);
        shot->target =
            kt_vec3_add(shot->eye, kt_mat4_point(turn, kt_vec3_sub(shot->target, shot->eye)));
    }
    return true;
}

static bool add_camera(kt_scene *scene, const kt_shot *shot, kt_error *error) {
    kt_entity *entity = kt_entity_create(scene, "camera", error);
    return entity && kt_write_place(entity, shot->eye, shot->target, error) &&
           (kt_vec3_length(shot->up) == 0 ||
            kt_write_vector(entity, KT_COMPONENT_TRANSFORM, "up", shot->up, error)) &&
           kt_write_number(entity, KT_COMPONENT_CAMERA, "fov", shot->fov, error) &&
           kt_write_number(entity, KT_COMPONENT_CAMERA, "near", shot->z_near, error) &&
           kt_write_number(entity, KT_COMPONENT_CAMERA, "far", shot->z_far, error) &&
           kt_write_number(entity, KT_COMPONENT_CAMERA, "min-aspect", shot->min_aspect, error);
}

typedef struct contents {
    uint32_t pbr_parts, triangle_parts;
} contents;

static contents contents_of(const kt_model *model) {
    contents found = {0};
    for (uint32_t i = 0; i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        found.pbr_parts += kt_shading_of(&model->materials[part->material]) == KT_PBR;
        found.triangle_parts += kt_triangle_corners(kt_mesh_describe(part->mesh)) > 0;
    }
    return found;
}

static kt_entity *add_model(kt_scene *scene, const char *src, const kt_arrangement *wish,
                            const stance *at, kt_error *error) {
    const kt_vec3 position = kt_matrix_column(&at->matrix, 3);
    kt_entity *entity = kt_entity_create(scene, "model", error);
    const bool added =
        entity && kt_entity_set(entity, KT_COMPONENT_MESH, "src", src, error) &&
        (!wish->animated ||
         kt_write_number(entity, KT_COMPONENT_MESH, "time", wish->time, error)) &&
        (!wish->variant ||
         kt_entity_set(entity, KT_COMPONENT_MESH, "variant", wish->variant, error)) &&
        (kt_vec3_length(position) == 0 ||
         kt_write_vector(entity, KT_COMPONENT_TRANSFORM, "position", position, error)) &&
        (at->up == KT_PLUS_Y ||
         kt_write_vector(entity, KT_COMPONENT_TRANSFORM, "rotation", axes[at->up].rotation, error));
    return added ? entity : NULL;
}

// A building's walls face inwards, and must keep the sun out all the same.
static bool dress_model(kt_entity *entity, const kt_model *model, contents found,
                        const kt_shot *shot, kt_error *error) {
    const char *shading = found.pbr_parts == model->part_count ? "pbr" : "model";
    return (!found.pbr_parts ||
            kt_entity_set(entity, KT_COMPONENT_MATERIAL, "shading", shading, error)) &&
           (found.triangle_parts || kt_entity_set(entity, KT_COMPONENT_MESH, "size", "2", error)) &&
           (shot->show_backs ? kt_entity_set(entity, KT_COMPONENT_MATERIAL, "cull", "none", error)
                             : shot->indoors || kt_entity_set(entity, KT_COMPONENT_MESH,
                                                              "cull-shadow", "true", error));
}

static bool furnish(kt_scene *scene, const char *src, const kt_model *model,
                    const kt_arrangement *wish, const stance *at, kt_error *error) {
    kt_shot shot = {0};
    if (!choose_shot(model, wish, &shot, error)) {
        return false;
    }
    const contents found = contents_of(model);
    const char *background = wish->transparent ? "0 0 0 0"
                             : shot.indoors    ? "0.45 0.62 0.9"
                                               : "0.045 0.05 0.062";
    const bool lit =
        kt_entity_set(scene->root, KT_COMPONENT_SCENE, "background", background, error) &&
        (!found.pbr_parts ||
         kt_entity_set(scene->root, KT_COMPONENT_SCENE, "tone-mapping", "neutral", error)) &&
        add_camera(scene, &shot, error) &&
        kt_add_lights(scene, model, &shot, found.pbr_parts, error);
    kt_entity *entity = lit ? add_model(scene, src, wish, at, error) : NULL;
    return entity && dress_model(entity, model, found, &shot, error);
}

bool kt_scene_arrange(kt_scene *scene, const kt_arrangement *arrangement, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_arrangement wish = arrangement ? *arrangement : (kt_arrangement){0};
    const kt_model_options pose = {
        .animated = wish.animated, .time = wish.time, .variant = wish.variant};
    const char *src = scene->path + kt_folder_length(scene->path);
    kt_axis up = KT_PLUS_Y;
    const bool ready = check_wish(&wish, &up, error) &&
                       kt_entity_set(scene->root, KT_COMPONENT_SCENE, "srgb", "true", error);
    const kt_model *model = ready ? kt_stage_model(scene, src, pose, error) : NULL;
    if (!model) {
        return false;
    }
    while (scene->first) {
        kt_entity_destroy(scene->first);
    }
    const stance at = stance_of(model, wish.up ? up : model->up);
    kt_model placed;
    const bool furnished = place_copy(model, at.matrix, &placed, error) &&
                           furnish(scene, src, &placed, &wish, &at, error);
    free(placed.parts);
    free(placed.lights);
    return furnished ||
           (error && KT_FAIL(error, "%s: cannot frame the model: %s", scene->path, error->message));
}
