// What scene/ offers to the folders below it, beyond what users get.
#ifndef KT_SCENE_H
#define KT_SCENE_H

#include "model/model.h"

#include <karat/scene.h>

// The one among `names` that was most likely meant by `word`; NULL when there are none.
const char *kt_nearest_name(const char *word, const char *const *names, size_t count);

// A GLSL shader places vertices itself by calling a function of this name.
#define KT_DISPLACING_FUNCTION "displaced"

// Whether the shader places vertices itself, so that a mesh's bounds say nothing of its draw.
bool kt_shader_displaces(const kt_shader *shader);
// Where such a shader puts one vertex of the draw's mesh. False for any other shader, and for one
// that has only AVX code.
bool kt_draw_displace(const kt_draw *draw, uint32_t index, kt_vec4 *position);

// A component of the program's own type, for its settings and bindings. It is never drawn or
// saved. Destroy it before its entity. Its fields lie at multiples of 4 bytes, below 256.
kt_component *kt_component_create(kt_entity *entity, const kt_component_type *type,
                                  kt_error *error);
// Only for those. Accepts NULL.
void kt_component_destroy(kt_component *component);

// --- For editors ---------------------------------------------------------------------------------

// Reads its file into a new scene, which may still fail kt_scene_check().
bool kt_scene_read(kt_scene *scene, kt_error *error);
// `path`, given beside the file `from`, as seen from the file `to`. Free it.
char *kt_path_relocate(const char *path, const char *from, const char *to, kt_error *error);
// Whether the text of a path property names a file, and is not "none".
bool kt_names_a_file(const char *text);
// So that it is drawn after the others. Not for a scene with a history.
void kt_entity_make_last(kt_entity *entity);

// From now on a model or a picture that cannot be loaded is drawn as something magenta.
void kt_scene_allow_stand_ins(kt_scene *scene);
// How many the latest frame has, and the reason for the first.
uint32_t kt_scene_stand_ins(const kt_scene *scene, kt_error *first);
// Loads its models and pictures anew. If one no longer loads, the old ones stay.
bool kt_scene_reload_files(kt_scene *scene, kt_error *error);
bool kt_undo_has_steps(const kt_undo *undo);
// kt_scene_use_shaders() for a scene with a history. That is emptied, and `*kept` false, only if it
// holds values of a shader whose uniforms have changed.
bool kt_undo_use_shaders(kt_undo *undo, const kt_shader_list *shaders, bool *kept, kt_error *error);

// "" when it has none.
const char *kt_entity_type(const kt_entity *entity);

// --- The latest frame ----------------------------------------------------------------------------

typedef struct kt_draw_origin {
    const kt_entity *entity;
    const char *mesh;     // the name of the model's part, of the shape, or of the topology
    const char *material; // the name of the model's material, else NULL
    kt_mat4 world;
    bool casts_shadow;
    kt_cull shadow_cull; // the faces, as a light sees them, that cast none
    uint32_t number;     // from 1, in the order of the file and of each model's parts
} kt_draw_origin;

// For a draw of a mesh in any pass, or a copy of one. False for other draws, such as cages.
bool kt_scene_draw_origin(const kt_scene *scene, const kt_draw *draw, kt_draw_origin *origin);
// The name of the first entity whose light equals a draw's record; NULL when there is none.
const char *kt_scene_light_name(const kt_scene *scene, const kt_light *record);

#endif
