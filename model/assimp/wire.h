// What Karat and the child process that runs Assimp say to each other, over one socket.
//
// The child sends messages. It may ask for any number of files, and each reply is a uint64_t size
// and the bytes. Its last message is a failure or a scene, and runs to the end of the stream.
// Everything is padded to four bytes. A text is a uint32_t length, the letters and a zero.
#ifndef KT_MODEL_ASSIMP_WIRE_H
#define KT_MODEL_ASSIMP_WIRE_H

#include <stdint.h>

#define KT_WIRE_NO_FILE UINT64_MAX
enum { KT_WIRE_SETS = 8 }; // of colours, and of UVs

// A text follows the first two.
typedef enum kt_wire_message { KT_WIRE_FILE = 1, KT_WIRE_FAILURE, KT_WIRE_SCENE } kt_wire_message;

// Then come the materials, meshes, nodes, cameras and images, each of which starts with its name.
typedef struct kt_wire_scene {
    uint32_t material_count, mesh_count, node_count, camera_count, image_count;
    uint32_t animation_count, light_count;
    int32_t up_axis, up_sign; // 0 to 2 for X to Z; the sign is 0 if the file does not say
} kt_wire_scene;

typedef enum kt_wire_map_kind {
    KT_WIRE_COLOR,
    KT_WIRE_OPACITY,
    KT_WIRE_NORMAL,
    KT_WIRE_EMISSIVE,
    KT_WIRE_OCCLUSION,
    KT_WIRE_ROUGHNESS,
    KT_WIRE_METAL,
    KT_WIRE_SPECULAR,
    KT_WIRE_REFLECTION,
    KT_WIRE_BUMP,
    KT_WIRE_DISPLACEMENT,
    KT_WIRE_MAP_COUNT
} kt_wire_map_kind;

typedef enum kt_wire_wrap { KT_WIRE_REPEAT, KT_WIRE_CLAMP, KT_WIRE_MIRROR } kt_wire_wrap;

typedef struct kt_wire_map {
    uint32_t layers, projected, uv_set, wraps[2];
    float offset[2], scale[2], radians;
} kt_wire_map;

// Then the name of each map's image. A number that the file lacks is negative.
typedef struct kt_wire_material {
    float color[4], emissive[3];
    float opacity, metallic, roughness;
    uint32_t two_sided;
    kt_wire_map maps[KT_WIRE_MAP_COUNT];
} kt_wire_material;

// Then positions, normals, colours, UVs, the size of each face, their corners, and the bones.
typedef struct kt_wire_mesh {
    uint32_t vertex_count, face_count, corner_count, bone_count, morph_count, material;
    uint32_t has_normals, color_sets, uv_sets; // a bit for each set
} kt_wire_mesh;

// It starts with its name, and its weights follow. Matrices are stored by rows.
typedef struct kt_wire_bone {
    float offset[4][4];
    uint32_t weight_count;
} kt_wire_bone;

typedef struct kt_wire_weight {
    uint32_t vertex;
    float weight;
} kt_wire_weight;

// Then the numbers of its meshes. The root is first, and parents come before their children.
typedef struct kt_wire_node {
    float transform[4][4];
    uint32_t parent, mesh_count;
} kt_wire_node;

typedef struct kt_wire_camera {
    float position[3], direction[3], up[3];
    float horizontal_radians, aspect, half_width, z_near, z_far;
} kt_wire_camera;

// Then BGRA texels or, if the height is 0, an image file of `width` bytes.
typedef struct kt_wire_image {
    uint32_t width, height;
} kt_wire_image;

#endif
