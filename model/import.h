// The state of one model while it loads, and the steps that fill it.
#ifndef KT_MODEL_IMPORT_H
#define KT_MODEL_IMPORT_H

#include "appender.h"
#include "build_settings.h"

#include "model/model.h"

struct aiMatrix4x4;
struct aiMesh;
struct aiScene;

// The formats that need special care.
typedef enum kt_model_format {
    KT_MODEL_OTHER,
    KT_MODEL_GLTF,
    KT_MODEL_OBJ,
    KT_MODEL_X,
    KT_MODEL_STL,
    KT_MODEL_OFF,
    KT_MODEL_3DS
} kt_model_format;

// Which of a mesh's UV sets a material reads, and the affine map that it applies first.
typedef struct kt_uv_mapping {
    uint32_t set;
    bool moved;
    kt_vec3 u, v;
} kt_uv_mapping;

typedef struct kt_image_source {
    char *name;           // a path, or a description when embedded; NULL: no image
    kt_appender embedded; // an image file's bytes, or BGRA texels
    uint32_t texel_width; // not 0: texels
} kt_image_source;

// What becomes one texture.
typedef struct kt_texture_source {
    kt_image_source color, opacity;
} kt_texture_source;

typedef struct kt_placed_node {
    const char *name;
    kt_mat4 transform;
} kt_placed_node;

typedef struct kt_import {
    kt_context *context;
    const char *path;
    const char *alias; // the name that Assimp gets, if the file was turned into another format
    kt_model_format format;
    kt_model_options options;
    kt_error *error;
    kt_model *model;
    kt_names noted;
    kt_listings listings;
    const struct aiScene *scene;
    kt_appender side_file;   // made for Assimp: an OBJ's materials, or a glTF's expanded attributes
    bool lost_a_note;        // of what is ignored, for lack of memory
    bool gltf_rgb_colors;    // some vertex colours have three channels
    kt_appender x_uvs;       // kt_vec2: the UVs of a .x file that Assimp skips
    kt_appender nodes;       // kt_placed_node
    kt_appender part_meshes; // uint32_t: each part's mesh in `scene`
    kt_uv_mapping *mappings; // one for each material
    kt_texture_source *textures; // one for each material
} kt_import;

// Assimp's name for `side_file`.
#define KT_SIDE_FILE_NAME "karat-side-file.mtl"
// In an OBJ's `side_file`, this follows a map's file name and precedes its scale and offset.
#define KT_OBJ_MAP_OPTIONS '|'

// An OBJ material that a file defines gets this index of refraction, to tell it from one that
// Assimp makes up.
#define KT_OBJ_DEFINED_MARK 7

#define KT_SPACES " \t\r\n"

#define KT_IMPORT_FAIL(import, format, ...) \
    KT_FAIL((import)->error, "%s: " format, (import)->path, __VA_ARGS__)
#define KT_IMPORT_NO_MEMORY(import) KT_IMPORT_FAIL(import, "%s", "out of memory")
#define KT_IMPORT_TRUNCATED(import) KT_IMPORT_FAIL(import, "%s", "the file is truncated")
#define KT_IMPORT_NO_TRIANGLES(import) KT_IMPORT_FAIL(import, "%s", "the model holds no triangles")
#define KT_IMPORT_TOO_DEEP(import) \
    KT_IMPORT_FAIL(import, "nodes nest deeper than the limit of %d", KT_MAX_MODEL_DEPTH)
#define KT_IMPORT_TOO_MANY_PARTS(import) \
    KT_IMPORT_FAIL(import, "more than the limit of %d parts", KT_MAX_MODEL_PARTS)

static inline uint32_t kt_little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

// These add to the model's lists, once for each text.
bool kt_import_note_file(kt_import *import, const char *path);
bool kt_import_note_missing(kt_import *import, const char *sentence);
// `name` completes "drawn without its".
void kt_import_note_ignored(kt_import *import, const char *name);
bool kt_import_describe_ignored(kt_import *import);

// Where a file that a model names may lie, beside the allowed folders. Only images and material
// files reach the parent.
typedef enum kt_reach { KT_OWN_FOLDER, KT_PARENT_FOLDER } kt_reach;

// Like kt_path_locate(), but fails for a file out of reach. One that is absent leaves `found`
// empty.
bool kt_import_find(kt_import *import, const char *from, const char *written, kt_reach reach,
                    char found[KT_PATH_BYTES]);
// The same for an image or a material file. One that is absent is noted as a missing `kind`.
bool kt_import_locate(kt_import *import, const char *from, const char *written, const char *kind,
                      char found[KT_PATH_BYTES]);
// For a path that has been found.
bool kt_import_read(kt_import *import, const char *path, kt_bytes *bytes);

// The model's file, as Assimp is to see it.
bool kt_import_prepare(kt_import *import, kt_bytes *bytes);
bool kt_import_check_counts(kt_import *import, uint64_t vertices, uint64_t triangles);

// Each refuses a header that passes a limit. `head` may be only the start of `length` bytes.
bool kt_off_check_head(kt_import *import, kt_bytes head, size_t length);
bool kt_ply_check_head(kt_import *import, kt_bytes head);
bool kt_stl_check_head(kt_import *import, kt_bytes head, size_t length);
bool kt_xfile_check_head(kt_import *import, kt_bytes head);
bool kt_stl_is_whole_binary(kt_bytes bytes);

// Each replaces `bytes` with what Assimp reads correctly.
bool kt_markup_prepare(kt_import *import, kt_bytes *bytes);
bool kt_obj_normalize(kt_import *import, kt_bytes *bytes);
bool kt_off_prepare(kt_import *import, kt_bytes *bytes);
bool kt_ply_prepare(kt_import *import, kt_bytes *bytes);
bool kt_stl_prepare(kt_import *import, kt_bytes *bytes);
bool kt_xfile_expose_uvs(kt_import *import, kt_bytes *bytes);
// The UV, with its origin at the top left, for one that Assimp delivered.
kt_vec2 kt_xfile_uv(const kt_import *import, kt_vec2 delivered);

// Everything that needs Assimp: leaves only the textures to decode.
bool kt_import_scene(kt_import *import);
bool kt_import_materials(kt_import *import);
bool kt_import_nodes(kt_import *import);
bool kt_import_cameras(kt_import *import);
void kt_import_mend_colors(kt_import *import);
bool kt_import_meshes(kt_import *import);
bool kt_import_ignored(kt_import *import);
bool kt_import_textures(kt_import *import);

kt_mat4 kt_import_matrix(const struct aiMatrix4x4 *m);
// NULL when no node has that name.
const kt_mat4 *kt_import_node_transform(const kt_import *import, const char *name);
// Whether the mesh has a skeleton, which places it instead of its node.
bool kt_import_is_skinned(const kt_import *import, const struct aiMesh *mesh);
// Moves the vertices to where the skeleton holds them. Those without a bone follow `node`.
bool kt_import_pose(const kt_import *import, struct aiMesh *mesh, kt_mat4 node);

#endif
