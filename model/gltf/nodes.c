// Reads the nodes, and places each of them and each skin's joints in the model's space.
#include "pose.h"

typedef struct skin_state {
    kt_mat4 *joints;
    uint32_t count;
} skin_state;

// Quantised and interpolated quaternions are not quite of unit length, which this divides out.
kt_mat4 kt_gltf_matrix(kt_gltf_trs trs) {
    const double x = (double)trs.rotation.x, y = (double)trs.rotation.y;
    const double z = (double)trs.rotation.z, w = (double)trs.rotation.w;
    const double square = x * x + y * y + z * z + w * w, s = square == 0 ? 0 : 2 / square;
    const double axes[3][3] = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                               {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                               {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    const float scale[] = {trs.scale.x, trs.scale.y, trs.scale.z};
    kt_mat4 matrix = kt_mat4_translation(trs.translation);
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            matrix.m[column][row] = (float)(axes[column][row] * (double)scale[column]);
        }
    }
    return matrix;
}

static void read_node(kt_gltf *file, const json_t *json, kt_gltf_node *node) {
    *node = (kt_gltf_node){.json = json, .parent = KT_GLTF_NONE, .trs = KT_GLTF_UNMOVED};
    node->children = kt_gltf_array(file, json, "children");
    node->mesh = kt_gltf_index(file, json, "mesh", KT_GLTF_MESHES);
    node->skin = kt_gltf_index(file, json, "skin", KT_GLTF_SKINS);
    node->camera = kt_gltf_index(file, json, "camera", KT_GLTF_CAMERAS);
    node->light = kt_gltf_index(file, kt_gltf_extension(file, json, "KHR_lights_punctual"), "light",
                                KT_GLTF_LIGHTS);
    node->visible =
        kt_gltf_flag(file, kt_gltf_extension(file, json, "KHR_node_visibility"), "visible", true);
    kt_gltf_numbers(file, json, "translation", &node->trs.translation, sizeof(kt_vec3));
    kt_gltf_numbers(file, json, "rotation", &node->trs.rotation, sizeof(kt_vec4));
    kt_gltf_numbers(file, json, "scale", &node->trs.scale, sizeof(kt_vec3));
}

// glTF gives a node one parent. Where a file gives more, it is drawn under each, and a skin follows
// the first.
static void link_node(kt_gltf *file, kt_gltf_node *nodes, uint32_t index) {
    kt_gltf_node *node = &nodes[index];
    if (!kt_gltf_numbers(file, node->json, "matrix", &node->local, sizeof node->local)) {
        node->local = kt_gltf_matrix(node->trs);
    }
    for (size_t i = 0; i < json_array_size(node->children); i++) {
        const uint32_t child = kt_gltf_index_at(file, node->children, i, KT_GLTF_NODES);
        if (child != KT_GLTF_NONE && nodes[child].parent == KT_GLTF_NONE) {
            nodes[child].parent = index;
        }
    }
}

static bool place_node(kt_gltf *file, kt_gltf_node *nodes, uint32_t index, uint32_t below) {
    kt_gltf_node *node = &nodes[index];
    if (node->entered) {
        return node->placed || kt_gltf_fail(file, node->json, NULL, "it is inside itself");
    }
    node->entered = true;
    node->world = node->local;
    if (node->parent != KT_GLTF_NONE && below <= KT_MAX_MODEL_DEPTH) {
        if (!place_node(file, nodes, node->parent, below + 1)) {
            return false;
        }
        node->world = kt_mat4_mul(nodes[node->parent].world, node->local);
        node->ancestors = nodes[node->parent].ancestors + 1;
    }
    node->placed = true;
    return node->ancestors + below <= KT_MAX_MODEL_DEPTH ||
           kt_gltf_check(file, KT_IMPORT_TOO_DEEP(file->import));
}

const kt_gltf_node *kt_gltf_pose_nodes(kt_gltf *file) {
    const uint32_t count = kt_gltf_count(file, KT_GLTF_NODES);
    kt_gltf_node *nodes = KT_GLTF_STATE(file, KT_GLTF_NODES, 0, kt_gltf_node);
    if (!nodes) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        read_node(file, kt_gltf_item(file, KT_GLTF_NODES, i), &nodes[i]);
    }
    kt_gltf_animate(file, nodes);
    for (uint32_t i = 0; i < count; i++) {
        link_node(file, nodes, i);
    }
    for (uint32_t i = 0; !file->failed && i < count; i++) {
        place_node(file, nodes, i, 0);
    }
    return file->failed ? NULL : nodes;
}

static void read_skin(kt_gltf *file, const json_t *json, skin_state *skin) {
    const kt_gltf_node *nodes = file->states[KT_GLTF_NODES];
    kt_gltf_require(file, json, "joints");
    const json_t *joints = kt_gltf_array(file, json, "joints");
    skin->count = (uint32_t)json_array_size(joints);
    const kt_gltf_accessor *inverses =
        kt_gltf_accessor_of(file, json, "inverseBindMatrices", 16, 16, skin->count);
    skin->joints = kt_gltf_allocate(file, skin->count, sizeof *skin->joints);
    for (uint32_t i = 0; skin->joints && i < skin->count; i++) {
        const uint32_t node = kt_gltf_index_at(file, joints, i, KT_GLTF_NODES);
        kt_mat4 inverse = kt_mat4_identity();
        if (inverses) {
            kt_gltf_floats(inverses, i, &inverse);
        }
        skin->joints[i] = node == KT_GLTF_NONE ? inverse : kt_mat4_mul(nodes[node].world, inverse);
    }
}

const kt_mat4 *kt_gltf_joints(kt_gltf *file, uint32_t skin, uint32_t *count) {
    skin_state *state = KT_GLTF_STATE(file, KT_GLTF_SKINS, skin, skin_state);
    if (state && !state->joints) {
        read_skin(file, kt_gltf_item(file, KT_GLTF_SKINS, skin), state);
    }
    *count = state ? state->count : 0;
    return state && !file->failed ? state->joints : NULL;
}
