// Baked light. kt_scene_frame() bakes when it has to; these calls watch and inspect that.
#ifndef KARAT_SCENE_LIGHTMAP_H
#define KARAT_SCENE_LIGHTMAP_H

#include "world.h"

#include <karat/image.h>

typedef struct kt_bake_report {
    uint32_t lights, instances, charts, pages;
    uint64_t texels; // that lie on a surface
    uint64_t bytes;  // of all pages
    float density;   // the one used, in texels per unit
    float headroom;
} kt_bake_report;

// Called on the caller's thread: with 0 once the models are loaded, and last with 1.
typedef void kt_bake_progress(void *user, float done);

// Builds the scene's frame and describes its lightmaps. The report is all zeros when the scene
// has nothing to bake. `progress` may be NULL, and is not called when the last bake still holds.
bool kt_scene_bake(kt_scene *scene, kt_bake_progress *progress, void *user, kt_bake_report *report,
                   kt_error *error);

// These describe the latest frame.

// A sentence for each second UV set that was replaced, and for a lowered density. Ends with NULL.
const char *const *kt_scene_bake_notes(const kt_scene *scene);
// All pages in one picture, where white is a light of 1 and unused texels have an alpha of 0.
bool kt_scene_atlas_image(const kt_scene *scene, kt_image *image, kt_error *error);

#endif
