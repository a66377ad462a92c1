// Poses skinned meshes.
#include "scene.h"

#include <stdlib.h>

bool kt_assimp_is_skinned(const kt_assimp_scene *scene, const kt_answer_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->bone_count; i++) {
        if (!kt_assimp_node(scene, mesh->bones[i].name)) {
            return false;
        }
    }
    return mesh->bone_count > 0;
}

// Each vertex's matrices, summed by weight. So m[3][3] is the total weight.
static void add_bone(const kt_answer_bone *bone, kt_mat4 pose, kt_mat4 *sums, uint32_t count) {
    for (uint32_t i = 0; i < bone->weight_count; i++) {
        const kt_wire_weight weight = bone->weights[i];
        for (int k = 0; k < 16 && weight.vertex < count; k++) {
            sums[weight.vertex].m[k / 4][k % 4] += pose.m[k / 4][k % 4] * weight.weight;
        }
    }
}

static void move(float *v, kt_mat4 m, float w) {
    const kt_vec4 moved = kt_mat4_apply(m, (kt_vec4){v[0], v[1], v[2], w});
    const float total = w > 0 ? moved.w : 1;
    v[0] = moved.x / total;
    v[1] = moved.y / total;
    v[2] = moved.z / total;
}

bool kt_assimp_pose(const kt_assimp_scene *scene, kt_answer_mesh *mesh, kt_mat4 node) {
    kt_mat4 *sums = calloc((size_t)mesh->vertex_count + 1, sizeof *sums);
    if (!sums) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->bone_count; i++) {
        const kt_answer_bone *bone = &mesh->bones[i];
        const kt_mat4 *joint = kt_assimp_node(scene, bone->name);
        add_bone(bone, kt_mat4_mul(joint ? *joint : node, bone->offset), sums, mesh->vertex_count);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const kt_mat4 m = sums[i].m[3][3] > 0 ? sums[i] : node;
        move(mesh->positions + 3 * i, m, 1);
        if (mesh->normals) {
            move(mesh->normals + 3 * i, kt_mat4_for_normals(m), 0);
        }
    }
    free(sums);
    return true;
}
