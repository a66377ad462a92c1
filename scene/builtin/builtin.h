// Meshes and textures that need no file.
#ifndef KT_SCENE_BUILTIN_H
#define KT_SCENE_BUILTIN_H

#include "../world/world.h"

kt_mesh *kt_shape_create(const kt_mesh_state *state, kt_error *error);
kt_mesh *kt_listed_mesh_create(const kt_mesh_state *state, kt_error *error);
// A copy whose KT_UV is where the map is read, or whose KT_TANGENT suits it: that is `made`.
kt_mesh *kt_remapped_mesh_create(const kt_mesh *mesh, kt_attribute made, const kt_model_map *map,
                                 kt_error *error);
// With `srgb` the pattern's colours are linear, like the others of the scene.
kt_texture *kt_pattern_create(kt_context *context, const kt_pattern_state *pattern, bool srgb,
                              kt_error *error);

#endif
