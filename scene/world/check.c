// The rules that involve more than one value.
#include "table.h"

static bool check_transform(const kt_component *component, kt_error *error) {
    const kt_transform_state *transform = (const void *)component->state;
    const float(*m)[4] = transform->matrix.m;
    if (m[0][3] != 0 || m[1][3] != 0 || m[2][3] != 0 || m[3][3] != 1) {
        return KT_FAIL(error, "<transform> matrix must be affine and written column by column, so "
                              "that its 4th, 8th, 12th and 16th numbers are 0 0 0 1");
    }
    if (!KT_IS_SET(component, kt_transform_state, look_at)) {
        return !KT_IS_SET(component, kt_transform_state, up) ||
               KT_FAIL(error, "<transform> up needs look-at");
    }
    if (kt_vec3_length(kt_vec3_sub(transform->look_at, transform->position)) == 0) {
        return KT_FAIL(error, "<transform> look-at is the same point as position");
    }
    return kt_vec3_length(transform->up) > 0 || KT_FAIL(error, "<transform> up has no length");
}

static bool check_camera(const kt_component *component, kt_error *error) {
    const kt_camera_state *camera = (const void *)component->state;
    if (camera->view && !camera->model) {
        return KT_FAIL(error, "<camera> view needs model, the name of an entity");
    }
    if (camera->projection == KT_PERSPECTIVE && camera->z_near <= 0) {
        return KT_FAIL(error, "<camera> near must be above 0 under perspective");
    }
    return camera->z_near < camera->z_far ||
           KT_FAIL(error, "<camera> near (%g) must be less than far (%g)", (double)camera->z_near,
                   (double)camera->z_far);
}

static bool check_corners(const char *name, kt_numbers list, uint32_t corners, uint32_t width,
                          kt_error *error) {
    return !list.count || list.count == corners * width ||
           KT_FAIL(error, "<mesh> %s has %u numbers, but %u corners need %u", name, list.count,
                   corners, corners * width);
}

static bool check_mesh(const kt_component *component, kt_error *error) {
    const kt_mesh_state *mesh = (const void *)component->state;
    if (!mesh->src && !KT_IS_SET(component, kt_mesh_state, shape) &&
        !KT_IS_SET(component, kt_mesh_state, positions)) {
        return KT_FAIL(error, "<mesh> needs src, shape or positions");
    }
    if (mesh->shape == KT_TORUS && mesh->thickness > 0.5f) {
        return KT_FAIL(error, "<mesh> thickness of a torus is at most 0.5");
    }
    static const struct {
        const char *name;
        uint32_t numbers;
    } needs[] = {
        [KT_TRIANGLES] = {"triangle", 9}, [KT_LINES] = {"line", 6}, [KT_POINTS] = {"point", 3}};
    if (mesh->positions.count % needs[mesh->topology].numbers) {
        return KT_FAIL(error, "<mesh> positions has %u numbers, but each %s needs %u",
                       mesh->positions.count, needs[mesh->topology].name,
                       needs[mesh->topology].numbers);
    }
    const uint32_t corners = mesh->positions.count / 3;
    return check_corners("normals", mesh->normals, corners, 3, error) &&
           check_corners("uvs", mesh->uvs, corners, 2, error) &&
           (mesh->colors.count == corners * 3 ||
            check_corners("colors", mesh->colors, corners, 4, error));
}

static bool check_entity(const kt_entity *entity, kt_error *error) {
    static kt_component_check *const checks[KT_COMPONENT_KIND_COUNT] = {
        [KT_COMPONENT_LIGHT_FILTER] = kt_check_light_filter,
        [KT_COMPONENT_TRANSFORM] = check_transform,
        [KT_COMPONENT_CAMERA] = check_camera,
        [KT_COMPONENT_LIGHT] = kt_check_light,
        [KT_COMPONENT_FOG] = kt_check_fog,
        [KT_COMPONENT_MESH] = check_mesh,
        [KT_COMPONENT_SHADER] = kt_check_shader,
    };
    for (int kind = 0; kind < KT_COMPONENT_KIND_COUNT; kind++) {
        const kt_component *component = entity->components[kind];
        if (component && checks[kind] && !checks[kind](component, error)) {
            return kt_blame_component(component, error);
        }
    }
    return true;
}

const kt_entity *kt_active_camera(const kt_scene *scene, kt_error *error) {
    const kt_entity *active = NULL;
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_camera_state *camera = kt_state(entity, KT_COMPONENT_CAMERA);
        if (!camera || !camera->active) {
            continue;
        }
        if (active) {
            kt_error_set(error, "a second active camera, after '%.64s'; give one active=\"false\"",
                         kt_entity_name(active));
            kt_blame_component(entity->components[KT_COMPONENT_CAMERA], error);
            return NULL;
        }
        active = entity;
    }
    if (!active) {
        kt_error_set(error, "the scene has no active camera; give one entity a <camera/>");
        kt_blame_component(scene->root->components[KT_COMPONENT_SCENE], error);
    }
    return active;
}

bool kt_scene_check(const kt_scene *scene, kt_error *error) {
    KT_STANDARD_MODE;
    bool valid = check_entity(scene->root, error);
    for (const kt_entity *entity = scene->first; valid && entity; entity = entity->next) {
        valid = check_entity(entity, error);
    }
    return valid && kt_active_camera(scene, error);
}
