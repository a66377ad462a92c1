// The passes of SSAO and FXAA, and what they keep between frames.
#ifndef KT_SCENE_POST_H
#define KT_SCENE_POST_H

#include "../stage/stage.h"
#include "../world/post_components.h"

// Occlusion passes take turns at their two images.
enum { KT_GEOMETRY_IMAGE, KT_EVEN_IMAGE, KT_ODD_IMAGE, KT_SCENE_IMAGE, KT_POST_IMAGE_COUNT };
enum { KT_MAX_SCREEN_PASSES = 4 };

struct kt_post {
    kt_texture *images[KT_POST_IMAGE_COUNT];
    kt_draw screen_draws[KT_MAX_SCREEN_PASSES];
    uint32_t screen_draw_count;

    kt_ssao_uniforms ssao;
    kt_ssao_blur_uniforms blurs[2];
    kt_fxaa_uniforms fxaa;

    kt_array geometry_draws; // of kt_draw
    kt_array placements;     // the uniforms of each, and its surface
};

// post.c. The main pass and users' post shaders come between the first two.
bool kt_post_prepare(kt_scene *scene, kt_error *error);
void kt_post_finish(kt_scene *scene);
// Accepts NULL.
void kt_post_destroy(struct kt_post *post);

// geometry_pass.c: draws the opaque surfaces into KT_GEOMETRY_IMAGE.
bool kt_post_add_geometry_pass(kt_scene *scene, kt_error *error);
void kt_post_aim(kt_stage *stage, float turn_degrees);

#endif
