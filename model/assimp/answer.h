// Has Assimp read a file in a process of its own, and checks all that comes back.
#ifndef KT_MODEL_ASSIMP_ANSWER_H
#define KT_MODEL_ASSIMP_ANSWER_H

#include "../import.h"
#include "wire.h"

typedef struct kt_answer_material {
    const char *name, *images[KT_WIRE_MAP_COUNT];
    const kt_wire_material *values;
} kt_answer_material;

// Its vertices are not checked.
typedef struct kt_answer_bone {
    const char *name;
    kt_mat4 offset;
    const kt_wire_weight *weights;
    uint32_t weight_count;
} kt_answer_bone;

// Vertices keep Assimp's order. An attribute that the mesh lacks is NULL.
typedef struct kt_answer_mesh {
    const char *name;
    uint32_t vertex_count, face_count, corner_count, material;
    float *positions, *normals;  // 3 each
    float *colors[KT_WIRE_SETS]; // 4 each
    float *uvs[KT_WIRE_SETS];    // 3 each, with v upwards
    const uint32_t *face_sizes, *corners;
    kt_answer_bone *bones;
    uint32_t bone_count, morph_count;
} kt_answer_mesh;

typedef struct kt_answer_node {
    const char *name;
    kt_mat4 transform; // in the model's space
    const uint32_t *meshes;
    uint32_t mesh_count, depth;
} kt_answer_node;

typedef struct kt_answer_camera {
    const char *name;
    const kt_wire_camera *values;
} kt_answer_camera;

typedef struct kt_answer_image {
    const char *name;
    kt_bytes bytes;       // with no zero after them
    uint32_t texel_width; // not 0: the bytes are BGRA texels
} kt_answer_image;

typedef struct kt_answer {
    kt_bytes bytes; // all else points into these
    const kt_wire_scene *scene;
    kt_answer_material *materials;
    kt_answer_mesh *meshes;
    kt_answer_node *nodes; // at least the root
    kt_answer_camera *cameras;
    kt_answer_image *images;
    uint32_t mesh_count;
} kt_answer;

// The extension of `name` picks the format. Free the answer after a failure too.
bool kt_assimp_ask(kt_import *import, const char *name, kt_bytes file, kt_answer *answer);
void kt_answer_free(kt_answer *answer);

// The two steps of that. The child gets `seconds`, and more for each byte that it is given.
bool kt_assimp_run(kt_import *import, const char *name, kt_bytes file, double seconds,
                   kt_bytes *last_message);
bool kt_answer_parse(kt_import *import, kt_answer *answer);

#endif
