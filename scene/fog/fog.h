// Fog of war: its cages, what they hide, and their draws.
#ifndef KT_SCENE_FOG_H
#define KT_SCENE_FOG_H

#include "../stage/stage.h"
#include "../world/fog_component.h"

#define KT_ROOT_3 1.7320508075688772

typedef struct kt_fog {
    const kt_fog_state *state; // NULL: the scene has no fog of war
    kt_mat4 to_world, from_world;

    kt_digest source; // of all that these were made from
    kt_fog_map map;
    kt_mesh *cages[KT_UNSEEN + 1]; // by kt_sight; NULL where no cell has it

    kt_surface_uniforms black, white, shade;
    kt_surface_uniforms counter; // its draws count every wall, so the far plane must not clip them
} kt_fog;

// cages.c: one closed shell around all the cells of that sight; `*mesh` is NULL without any.
bool kt_cages_create(const kt_fog_map *map, const kt_fog_state *state, kt_sight sight,
                     kt_mesh **mesh, kt_error *error);

// hiding.c
bool kt_fog_prepare(kt_scene *scene, kt_error *error);
// Accepts NULL.
void kt_fog_destroy(kt_fog *fog);
// Whether the entity moves and stands where fog of war is, so that it must enter no pass.
bool kt_fog_hides(const kt_stage *stage, const kt_entity *entity);
// Tells apart the sets of entities that it hides.
kt_digest kt_fog_hidden_movers(const kt_scene *scene);
// Sets each surface's `concealed`, once its place and bounds are final.
void kt_fog_conceal(kt_stage *stage, bool only_moving);
// Whether the near plane may cut a cage of that sight open.
bool kt_fog_is_near(const kt_stage *stage, kt_sight sight);

// draws.c. `fog_surfaces` says that meshes with blend="fog" come between the last two.
bool kt_fog_draw_unseen(kt_stage *stage, kt_error *error);
bool kt_fog_draw_visited(kt_stage *stage, bool fog_surfaces, kt_error *error);
bool kt_fog_restore_alpha(kt_stage *stage, bool fog_surfaces, kt_error *error);

#endif
