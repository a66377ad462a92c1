// Lightmaps as a step of a frame's build, and what a scene keeps of its latest bake.
#ifndef KT_SCENE_LIGHTMAP_H
#define KT_SCENE_LIGHTMAP_H

#include "bake.h"

// A caster's mesh and texture. Holding them keeps their addresses from naming anything else.
typedef struct kt_held {
    kt_mesh *mesh;
    kt_texture *texture;
} kt_held;

struct kt_lightmaps {
    kt_atlas atlas;
    kt_digest planned, lit; // the inputs of those two steps; zero until they succeed
    kt_array held;          // of kt_held
    kt_array notes;         // of char *, ending with NULL
    kt_array lights, lamps; // the baked ones
    kt_bake_watcher watcher;
};

// apply.c
struct kt_lightmaps *kt_lightmaps_of(kt_stage *stage, kt_error *error);
bool kt_lightmaps_apply(kt_scene *scene, kt_error *error);
// Accepts NULL.
void kt_lightmaps_destroy(struct kt_lightmaps *lightmaps);

// report.c
bool kt_lightmaps_write_notes(struct kt_lightmaps *kept, const kt_scene *scene, kt_error *error);
void kt_lightmaps_drop_notes(struct kt_lightmaps *kept);
kt_bake_report kt_lightmaps_report(const struct kt_lightmaps *kept);

#endif
