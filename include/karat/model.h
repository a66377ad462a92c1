// A model file, decoded into meshes, materials and textures.
#ifndef KARAT_MODEL_H
#define KARAT_MODEL_H

#include <karat/raster.h>

#define KT_MAX_MODEL_BYTES ((size_t)4000 << 20) // for each file
enum { KT_MAX_MODEL_PARTS = 1 << 20, KT_MAX_MODEL_DEPTH = 1024 };
// Vertices that a file only declares take no room in it, so nothing else bounds them.
enum { KT_MAX_MODEL_ZEROS = 1 << 20 };
enum { KT_MAX_ASSIMP_SECONDS = 60 }; // and one more for each megabyte that it reads

// What a part's mesh may hold beyond the attributes that the pipeline names.
#define KT_TANGENT KT_CUSTOM0 // x y z along u, and w: the bitangent is cross(normal, tangent) * w
#define KT_UV3 KT_CUSTOM1
#define KT_UV4 KT_CUSTOM2

typedef enum kt_alpha_mode { KT_ALPHA_OPAQUE, KT_ALPHA_MASK, KT_ALPHA_BLEND } kt_alpha_mode;

// A texture that is read at (dot(u, p), dot(v, p)), where p is the attribute `uvs` and then 1.
typedef struct kt_model_map {
    kt_sampler sampler; // without a texture, the material lacks this map and the rest is unset
    kt_attribute uvs;   // KT_UV, KT_UV2, KT_UV3 or KT_UV4
    kt_vec3 u, v;
} kt_model_map;

typedef enum kt_model_map_kind {
    KT_MAP_SURFACE, // roughness in green and metal in blue, or specular colour and glossiness
    KT_MAP_NORMAL,
    KT_MAP_OCCLUSION, // in red
    KT_MAP_EMISSIVE,
    KT_MAP_COUNT
} kt_model_map_kind;

// KT_WORKFLOW_PLAIN has a colour and its texture, and nothing more.
typedef enum kt_workflow {
    KT_WORKFLOW_PLAIN,
    KT_WORKFLOW_METAL_ROUGHNESS,
    KT_WORKFLOW_SPECULAR_GLOSSINESS
} kt_workflow;

// Colours are linear. Each factor multiplies its map.
typedef struct kt_model_material {
    char *name;
    kt_vec4 color;
    kt_sampler sampler; // the colour texture, with mips, or none; read at KT_UV
    kt_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided;
    bool unlit;
    kt_workflow workflow;
    float metallic, roughness;
    kt_vec3 specular;
    float glossiness;
    float normal_scale, occlusion_strength;
    kt_vec3 emissive; // may pass 1
    kt_model_map maps[KT_MAP_COUNT];
} kt_model_material;

// One mesh at one place. Parts may share a mesh.
typedef struct kt_model_part {
    char *name;
    // Triangles have normals, and KT_TANGENT under a normal map. Lines and points may lack both.
    // KT_UV is where the colour texture is read, and KT_UV2 is the file's second set.
    kt_mesh *mesh;
    kt_mat4 transform;
    uint32_t material;
} kt_model_part;

typedef struct kt_model_camera {
    char *name;
    kt_mat4 transform; // in the model's space, facing along -Z
    bool orthographic;
    float fov_degrees; // vertical
    float ortho_height;
    float z_near, z_far; // z_far may be infinite
} kt_model_camera;

typedef enum kt_model_light_kind {
    KT_MODEL_POINT_LIGHT,
    KT_MODEL_SPOT_LIGHT,
    KT_MODEL_DIRECTIONAL_LIGHT
} kt_model_light_kind;

typedef struct kt_model_light {
    char *name;
    kt_mat4 transform; // in the model's space, shining along -Z
    kt_model_light_kind kind;
    kt_vec3 color;
    float intensity;                    // candela, or lux if directional
    float range;                        // may be infinite
    float inner_degrees, outer_degrees; // from a spot's axis
} kt_model_light;

typedef enum kt_axis {
    KT_PLUS_Y,
    KT_MINUS_Y,
    KT_PLUS_Z,
    KT_MINUS_Z,
    KT_PLUS_X,
    KT_MINUS_X
} kt_axis;

typedef struct kt_model {
    kt_model_part *parts;
    kt_model_material *materials;
    kt_model_camera *cameras;
    char **files;   // every path that was read
    char **missing; // a sentence for each material file or texture that could not be read
    char *ignored;  // a sentence that names what the file holds and Karat does not draw, or NULL
    uint32_t part_count, material_count, camera_count, file_count, missing_count;
    kt_box bounds;
    kt_model_light *lights;
    char **ignored_names; // what `ignored` lists, one by one
    uint32_t light_count, ignored_count;
    kt_axis up; // by the file or its format's custom; nothing has been turned
    // Zero, unless the model lies so far out that floats would blur it. Its meshes then count from
    // this point, and each part's transform moves them there.
    kt_vec3 origin;
    float duration; // of the first animation, in seconds
} kt_model;

typedef struct kt_model_options {
    bool srgb;     // textures that hold colours become KT_SRGBA8
    bool animated; // pose it at `time` seconds of its first animation, and not as it is stored
    float time;
    const char *variant;        // the name of a set of materials, or NULL
    const char *const *allowed; // folders that it may read, beside its own
    uint32_t allowed_count;
} kt_model_options;

// Several threads may load at once. Decodes textures on the context's threads.
kt_model *kt_model_load_with(kt_context *context, const char *path, const kt_model_options *options,
                             kt_error *error);
kt_model *kt_model_load(kt_context *context, const char *path, bool srgb, kt_error *error);
void kt_model_free(kt_model *model);

#endif
