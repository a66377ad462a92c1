// A model file, decoded into meshes, materials and textures.
#ifndef KARAT_MODEL_H
#define KARAT_MODEL_H

#include <karat/raster.h>

#define KT_MAX_MODEL_BYTES ((size_t)4000 << 20) // for each file
enum { KT_MAX_MODEL_PARTS = 1 << 20, KT_MAX_MODEL_DEPTH = 1024 };

typedef enum kt_alpha_mode { KT_ALPHA_OPAQUE, KT_ALPHA_MASK, KT_ALPHA_BLEND } kt_alpha_mode;

typedef struct kt_model_material {
    char *name;
    kt_vec4 color;
    kt_sampler sampler; // the colour texture, with mips, or none
    kt_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided;
    bool unlit;
} kt_model_material;

// One mesh at one place. Parts may share a mesh.
typedef struct kt_model_part {
    char *name;
    kt_mesh *mesh; // triangles with normals; KT_UV is the set that the colour texture uses
    kt_mat4 transform;
    uint32_t material;
} kt_model_part;

typedef struct kt_model_camera {
    char *name;
    kt_mat4 transform; // in the model's space, facing along -Z
    bool orthographic;
    float fov_degrees; // vertical
    float ortho_height;
    float z_near, z_far;
} kt_model_camera;

typedef struct kt_model {
    kt_model_part *parts;
    kt_model_material *materials;
    kt_model_camera *cameras;
    char **files;   // every path that was read
    char **missing; // a sentence for each material file or texture that could not be read
    char *ignored;  // a sentence that names what the file holds and Karat does not draw, or NULL
    uint32_t part_count, material_count, camera_count, file_count, missing_count;
    kt_box bounds;
} kt_model;

// Several threads may load at once. Decodes textures on the context's threads, as KT_SRGBA8 when
// `srgb`.
kt_model *kt_model_load(kt_context *context, const char *path, bool srgb, kt_error *error);
void kt_model_free(kt_model *model);

// For a signal handler: the file that Assimp is reading on this thread, or NULL. Assimp can crash
// on a damaged file. A handler installed with SA_ONSTACK runs even if it overflows the stack.
const char *kt_model_being_read(void);

#endif
