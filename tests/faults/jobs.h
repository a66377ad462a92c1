// Steps and files that several jobs share.
#ifndef KT_TESTS_FAULTS_JOBS_H
#define KT_TESTS_FAULTS_JOBS_H

#include "allocations.h"

#include "scene/scene.h"

// A few pixels of a lit cube on a floor.
extern const char small_scene[];
// As small, but with every stage: shadows, lightmaps, fog, SSAO, FXAA and MSAA.
extern const char full_scene[];

// Of one thread, so that allocations come in one order.
kt_context *open_context(void);
kt_scene *open_scene(kt_context *context, const char *path);
const kt_frame *build_frame(kt_scene *scene);
// Renders it, at up to 128x128.
void note_frame(kt_context *context, const kt_frame *frame);
// Also frees it.
void note_image(kt_image *image);

#endif
