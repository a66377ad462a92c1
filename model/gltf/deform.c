// Morph targets and skins.
#include "meshes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Four joints for each vertex, and their weights.
typedef struct influence {
    const kt_gltf_accessor *joints, *weights;
} influence;

bool kt_gltf_deforms(const kt_gltf_node *node) {
    return node->skin != KT_GLTF_NONE || node->weights.values ||
           json_object_get(node->json, "weights");
}

bool kt_gltf_is_skinned(const kt_gltf_node *node, const json_t *primitive) {
    return node->skin != KT_GLTF_NONE &&
           json_object_get(json_object_get(primitive, "attributes"), "JOINTS_0");
}

static float weight_of(const kt_gltf_draft *draft, uint32_t target) {
    kt_gltf *file = draft->file;
    const kt_gltf_node *node = draft->node;
    float weight = 0;
    if (node->weights.values) {
        if (target < node->weights.width) {
            kt_gltf_sample(&node->weights, target, &weight);
        }
        return weight;
    }
    const json_t *own = kt_gltf_array(file, node->json, "weights");
    const json_t *mesh = kt_gltf_item(file, KT_GLTF_MESHES, node->mesh);
    const json_t *weights = own ? own : kt_gltf_array(file, mesh, "weights");
    const json_t *value = json_array_get(weights, target);
    if (value && !json_is_number(value)) {
        kt_gltf_fail(file, weights, NULL, "item %u must be a number", target);
    }
    return (float)json_number_value(value);
}

static void add_target(kt_gltf_draft *draft, const json_t *target, kt_attribute attribute,
                       float weight) {
    const uint32_t most = draft->layout[attribute].floats;
    const kt_gltf_accessor *steps =
        kt_gltf_accessor_of(draft->file, target, draft->layout[attribute].name,
                            most == 4 ? 3 : most, most, draft->source_count);
    for (uint32_t i = 0; steps && i < draft->vertex_count; i++) {
        float step[4], *value = kt_gltf_value(draft, i, attribute);
        kt_gltf_floats(steps, draft->sources[i], step);
        for (uint32_t k = 0; k < steps->components; k++) {
            value[k] += weight * step[k];
        }
    }
}

bool kt_gltf_morph(kt_gltf_draft *draft) {
    const json_t *targets = kt_gltf_objects(draft->file, draft->primitive, "targets");
    for (uint32_t i = 0; !draft->file->failed && i < json_array_size(targets); i++) {
        const float weight = weight_of(draft, i);
        for (kt_attribute attribute = 0; weight != 0 && attribute < KT_ATTRIBUTE_COUNT;
             attribute++) {
            if (draft->layout[attribute].name[0]) {
                add_target(draft, json_array_get(targets, i), attribute, weight);
            }
        }
    }
    return !draft->file->failed;
}

// The list ends with an empty one, and is the caller's to free.
static influence *list_influences(const kt_gltf_draft *draft) {
    kt_gltf *file = draft->file;
    influence *list = calloc(json_object_size(draft->attributes) + 1, sizeof *list);
    for (uint32_t set = 0; list; set++) {
        char name[24];
        snprintf(name, sizeof name, "JOINTS_%u", set);
        list[set].joints =
            kt_gltf_accessor_of(file, draft->attributes, name, 4, 4, draft->source_count);
        if (!list[set].joints) {
            return list;
        }
        snprintf(name, sizeof name, "WEIGHTS_%u", set);
        kt_gltf_require(file, draft->attributes, name);
        list[set].weights =
            kt_gltf_accessor_of(file, draft->attributes, name, 4, 4, draft->source_count);
    }
    kt_gltf_no_memory(file);
    return NULL;
}

static void add_scaled(kt_mat4 *sum, const kt_mat4 *matrix, float weight) {
    for (int i = 0; i < 16; i++) {
        sum->m[i / 4][i % 4] += weight * matrix->m[i / 4][i % 4];
    }
}

// Weights need not sum to one, and a vertex that has none follows its node.
static kt_mat4 blend_joints(const kt_gltf_draft *draft, const influence *list, uint32_t source,
                            const kt_mat4 *joints, uint32_t joint_count) {
    kt_mat4 sum = {0}, blend = {0};
    float total = 0;
    for (; list->joints; list++) {
        float numbers[4], weights[4];
        kt_gltf_floats(list->joints, source, numbers);
        kt_gltf_floats(list->weights, source, weights);
        for (int i = 0; i < 4; i++) {
            if (weights[i] == 0) {
                continue;
            }
            if (!(numbers[i] >= 0 && (double)numbers[i] < joint_count)) {
                kt_gltf_fail(draft->file, draft->attributes, NULL,
                             "vertex %u refers to joint %.0f, but its skin has only %u", source,
                             (double)numbers[i], joint_count);
                return sum;
            }
            add_scaled(&sum, &joints[(uint32_t)numbers[i]], weights[i]);
            total += weights[i];
        }
    }
    if (!(total > 0)) {
        return draft->node->world;
    }
    add_scaled(&blend, &sum, 1 / total);
    return blend;
}

static void move(const kt_gltf_draft *draft, uint32_t vertex, kt_attribute attribute,
                 kt_mat4 matrix) {
    const kt_vec3 v = kt_gltf_vector(draft, vertex, attribute);
    const kt_vec4 moved =
        kt_mat4_apply(matrix, (kt_vec4){v.x, v.y, v.z, attribute == KT_POSITION ? 1 : 0});
    memcpy(kt_gltf_value(draft, vertex, attribute), &moved, sizeof(kt_vec3));
}

// Returns whether the matrix mirrors.
static bool move_vertex(const kt_gltf_draft *draft, uint32_t vertex, kt_mat4 matrix) {
    const bool mirrors = kt_mat4_mirrors(matrix);
    move(draft, vertex, KT_POSITION, matrix);
    if (draft->layout[KT_NORMAL].name[0]) {
        move(draft, vertex, KT_NORMAL, kt_mat4_for_normals(matrix));
    }
    if (draft->layout[KT_TANGENT].name[0]) {
        move(draft, vertex, KT_TANGENT, matrix);
        kt_gltf_value(draft, vertex, KT_TANGENT)[3] *= mirrors ? -1 : 1;
    }
    return mirrors;
}

static void turn_over(kt_gltf_draft *draft) {
    for (uint32_t *corner = draft->corners; corner < draft->corners + draft->corner_count;
         corner += 3) {
        const uint32_t second = corner[1];
        corner[1] = corner[2];
        corner[2] = second;
    }
}

bool kt_gltf_skin(kt_gltf_draft *draft) {
    kt_gltf *file = draft->file;
    if (!kt_gltf_is_skinned(draft->node, draft->primitive)) {
        return true;
    }
    uint32_t joint_count, mirrored = 0;
    const kt_mat4 *joints = kt_gltf_joints(file, draft->node->skin, &joint_count);
    influence *list = list_influences(draft);
    for (uint32_t i = 0; list && !file->failed && i < draft->vertex_count; i++) {
        mirrored += move_vertex(draft, i,
                                blend_joints(draft, list, draft->sources[i], joints, joint_count));
    }
    free(list);
    // The part's matrix will not show that the skeleton is mirrored.
    if (draft->topology == KT_TRIANGLES && mirrored > draft->vertex_count / 2) {
        turn_over(draft);
    }
    return !file->failed;
}
