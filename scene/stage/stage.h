// What a scene keeps between frames, and what the steps that build a frame share.
#ifndef KT_SCENE_STAGE_H
#define KT_SCENE_STAGE_H

#include "../world/world.h"

#include "base/base.h"
#include "scene/scene.h"

#include <xxhash.h>

typedef XXH128_hash_t kt_digest;
kt_digest kt_digest_add(kt_digest digest, const void *data, size_t size);
// These give one result in either byte order. Each number has `unit` bytes.
kt_digest kt_digest_add_numbers(kt_digest digest, const void *numbers, size_t size, size_t unit);
uint64_t kt_hash_vector(uint64_t seed, const float *components, uint32_t count);

// Something loaded or generated. Every entity that asks for the same thing shares it.
typedef struct kt_resource {
    kt_digest key;
    kt_model *model;
    kt_mesh *mesh;
    kt_texture *texture;
    char *path;       // of a model or an image
    char *fault;      // why that has a stand-in, if it has
    uint64_t build;   // the latest that used it
    uint32_t ordinal; // its place among that build's resources
    struct kt_resource *next;
} kt_resource;

typedef struct kt_resources {
    kt_resource **buckets;
    uint32_t bucket_count, count;
    uint64_t build;
    uint64_t edition; // files that were loaded under another are loaded anew
    kt_array used;    // of kt_resource *, in order of first use
    kt_digest order;  // of all uses
    kt_array files, missing, ignored, ignored_names; // of const char *, ending with NULL
    kt_listings listings;                            // of this build
} kt_resources;

// One mesh at one place, with its material resolved.
typedef struct kt_surface {
    const kt_entity *entity;
    const char *name; // a copy of the entity's, whose address identifies the surface's draws
    const kt_mesh *mesh;
    const kt_model_part *part; // NULL unless it comes from a model
    const char *material_name;
    kt_surface_uniforms uniforms;
    kt_sampler sampler;
    uint32_t pbr; // its place among the stage's `pbr_surfaces`, if that is its shading
    const kt_texture *lightmap;
    uint32_t light_count; // it is lit per pixel by this many of the stage's lights, from the first
    kt_blending blending;
    kt_cull cull;
    kt_depth_state depth; // as if depth were not reversed
    kt_stencil_state stencil;
    uint8_t masked_channels;
    float size; // of lines and points
    bool mirrored, casts_shadow, culls_shadow, moving;
    bool concealed; // by unseen cages, so that the camera's passes leave it out
    bool convex;    // known never to shadow itself
    kt_surface_uniforms shadow_uniforms; // for a caster with holes
    kt_box bounds;                       // of the mesh, as its shader places it
    const kt_shader_type *custom;        // NULL: the stock shader
    void *custom_uniforms;
    const kt_sampler *custom_samplers; // its shader's own; may be NULL
    bool reshaped;                     // its custom shader displaces or discards
} kt_surface;

// What a surface needs beyond that for `pbr`.
typedef struct kt_pbr_surface {
    kt_pbr_uniforms uniforms;
    kt_sampler maps[KT_MAP_COUNT];
    uint32_t surface;
} kt_pbr_surface;

// Where a mesh keeps its second UVs when a lightmap's have taken their place.
#define KT_DISPLACED_UV2 (KT_UV4 + 1)

// Gives the draw the KT_MAX_SHADER_TEXTURES samplers of a GLSL shader, which it borrows. Accepts
// NULL.
void kt_draw_take_own_samplers(kt_draw *draw, const kt_sampler *own);

// A shadow has no partial cover, so a blended surface casts where it is mostly solid. 0: no holes.
static inline float kt_surface_shadow_cutoff(const kt_surface *surface) {
    return surface->uniforms.alpha_cutoff > 0      ? surface->uniforms.alpha_cutoff
           : surface->blending == KT_ALPHA_BLENDED ? 0.5f
                                                   : 0;
}

static inline kt_cull kt_surface_shadow_cull(const kt_surface *surface) {
    return surface->culls_shadow ? surface->cull : KT_CULL_NONE;
}

// What a model's material asks for.
static inline kt_shading kt_shading_of(const kt_model_material *material) {
    return material->unlit ? KT_UNLIT : material->workflow ? KT_PBR : KT_LAMBERT;
}

// A camera, whether the scene's own or a model's.
typedef struct kt_view {
    kt_mat4 from_world;
    kt_mat4 projection;      // to the convention's clip space, or to its window space
    kt_mat4 deep_projection; // the same, with the far plane beyond all cages
    kt_camera_state lens;
    kt_box near_plane; // around the part in view, in the world
    kt_convention convention;
    bool window_space, mirrored, reversed;
    uint8_t clear_stencil;
} kt_view;

enum { KT_MAX_STAGE_PASSES = 32 };

struct kt_stage {
    uint64_t revision; // of the scene, when all this was built from it
    uint64_t layout;   // the scene's changes other than moves, when its surfaces were gathered
    kt_digest hidden_movers;
    uint32_t width, height; // of the frame that is wanted
    kt_resources resources;

    kt_view view;
    kt_array surfaces;     // of kt_surface, in the order of the file
    kt_array pbr_surfaces; // of kt_pbr_surface
    char *surface_names;
    kt_array lights; // of kt_light
    kt_array lamps;  // of const kt_entity *: where each of those came from
    kt_vec3 ambient;
    kt_environment environment;
    kt_light_filter filter;

    kt_sampler light_samplers[KT_MAX_SAMPLERS]; // the shadow maps and occlusion, for lit surfaces

    // What the folders above this one keep between builds. Each is opaque here.
    struct kt_shadow_maps *shadow_maps;
    struct kt_lightmaps *lightmaps;
    struct kt_post *post;
    struct kt_fog *fog;
    struct kt_custom_post *custom_post;
    void *custom_blocks; // the uniforms of surfaces with custom shaders
    size_t custom_size;
    kt_texture *scene_target; // where the main pass draws; NULL: the output

    kt_array draws;           // of kt_draw; all but those of `screen` follow the camera
    kt_array reaching_lights; // of kt_light: the records of the draws that few lights reach
    kt_array blended;         // main_pass.c sorts a model's parts in it
    kt_mesh *screen;

    kt_pass passes[KT_MAX_STAGE_PASSES];
    kt_frame frame;
};

// stage.c
kt_stage *kt_stage_of(kt_scene *scene, kt_error *error);
// Leaves the opaque parts to their owners.
void kt_stage_destroy(kt_stage *stage);
// The scene's, or the preset's when it is unset.
kt_convention kt_scene_convention(const kt_scene *scene);
// A pass without targets or draws, in the scene's convention, that clears depth to the far plane.
kt_pass kt_stage_camera_pass(const kt_stage *stage, const char *name);
void kt_stage_add_pass(kt_stage *stage, kt_pass pass);
// Makes `*image` a texture of the frame's size, unless it is one, or else releases it.
bool kt_stage_keep_image(const kt_stage *stage, kt_texture **image, bool wanted, kt_format format,
                         kt_error *error);
// One triangle over the whole target, under any convention.
const kt_mesh *kt_stage_screen_mesh(kt_stage *stage, kt_error *error);
// To the main pass.
bool kt_stage_add_draw(kt_stage *stage, kt_draw draw, kt_error *error);

// surface_draw.c: the main pass's draw of a surface, but for its transform.
kt_draw kt_stage_surface_draw(const kt_stage *stage, const kt_surface *surface);

// resources.c. A build asks for all it needs between begin and end, which frees the rest.
void kt_resources_begin(kt_resources *resources);
// The entry for `key`, which is empty the first time.
kt_resource *kt_resources_use(kt_resources *resources, kt_digest key, kt_error *error);
// Takes back the uses since that copy was made, and keeps what they loaded.
void kt_resources_rewind(kt_resources *resources, const kt_resources *earlier);
bool kt_resources_end(kt_resources *resources, kt_error *error);
void kt_resources_free(kt_resources *resources);

// assets.c
// Only the time and the variant of `pose` count.
const kt_model *kt_stage_model(kt_scene *scene, const char *src, kt_model_options pose,
                               kt_error *error);
const kt_model *kt_stage_model_of(kt_scene *scene, const kt_component *mesh, kt_error *error);
// An image that holds no colours is never decoded from sRGB.
const kt_texture *kt_stage_image(kt_scene *scene, const char *src, bool holds_colors,
                                 kt_error *error);
const kt_texture *kt_stage_pattern(kt_scene *scene, const kt_pattern_state *pattern,
                                   kt_error *error);
// A shape, or the primitives that the component lists.
const kt_mesh *kt_stage_mesh(kt_scene *scene, const kt_component *mesh, kt_error *error);

// kt_remapped_mesh_create() for one of the stage's own meshes.
const kt_mesh *kt_stage_remapped(kt_scene *scene, const kt_mesh *mesh, kt_attribute made,
                                 const kt_model_map *map, kt_error *error);

// stand_ins.c: fills the resource of a file that failed to load, or else passes on why it did.
void kt_stand_in(const kt_scene *scene, kt_resource *resource, bool is_model, const kt_error *why,
                 kt_error *error);

// placement.c
kt_vec3 kt_matrix_column(const kt_mat4 *matrix, int column);
bool kt_stage_find_view(kt_scene *scene, kt_error *error);
// Sets the view's deep projection to one whose far plane lies beyond `box`.
void kt_stage_look_past(kt_scene *scene, kt_box box);
// From the world to the space of the turned camera, and on to clip or window space.
kt_mat4 kt_stage_to_view(const kt_stage *stage, float turn_degrees);
kt_mat4 kt_stage_to_clip(const kt_stage *stage, float turn_degrees);
kt_mat4 kt_stage_to_deep_clip(const kt_stage *stage, float turn_degrees);

// origin.c
bool kt_stage_name_surfaces(kt_stage *stage, kt_error *error);

static inline const kt_scene_state *kt_settings(const kt_scene *scene) {
    return kt_state(scene->root, KT_COMPONENT_SCENE);
}

#endif
