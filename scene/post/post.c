// Chooses the passes of ambient occlusion and FXAA, and keeps the images between them.
#include "post.h"

#include <math.h>
#include <stdlib.h>

void kt_post_destroy(struct kt_post *post) {
    if (post) {
        for (int image = 0; image < KT_POST_IMAGE_COUNT; image++) {
            kt_texture_release(post->images[image]);
        }
        free(post->geometry_draws.items);
        free(post->placements.items);
        free(post);
    }
}

// A stage that is absent or disabled is NULL.
typedef struct stages {
    const kt_ssao_state *ssao;
    const kt_fxaa_state *fxaa;
    bool smooths_occlusion, smooths_frame;
} stages;

static stages stages_of(const kt_scene *scene) {
    const kt_ssao_state *ssao = kt_state(scene->root, KT_COMPONENT_SSAO);
    const kt_fxaa_state *fxaa = kt_state(scene->root, KT_COMPONENT_FXAA);
    stages wanted = {.ssao = ssao && ssao->enabled ? ssao : NULL,
                     .fxaa = fxaa && fxaa->enabled ? fxaa : NULL};
    if (wanted.fxaa) {
        // Under MSAA, only the occlusion still has jagged edges.
        const bool after_msaa = fxaa->apply == KT_FXAA_AUTO && kt_settings(scene)->msaa > 0;
        wanted.smooths_occlusion =
            wanted.ssao && (fxaa->apply == KT_FXAA_AO || after_msaa || ssao->show);
        wanted.smooths_frame = !wanted.smooths_occlusion && fxaa->apply != KT_FXAA_AO;
    }
    return wanted;
}

static bool keep_image(kt_stage *stage, int which, bool wanted, kt_format format, kt_error *error) {
    return kt_stage_keep_image(stage, &stage->post->images[which], wanted, format, error);
}

static bool keep_resources(kt_stage *stage, const stages *wanted, kt_error *error) {
    if (!stage->post && !(stage->post = calloc(1, sizeof *stage->post))) {
        return KT_NO_MEMORY(error);
    }
    return kt_stage_screen_mesh(stage, error) &&
           keep_image(stage, KT_GEOMETRY_IMAGE, wanted->ssao, KT_RG32F, error) &&
           keep_image(stage, KT_EVEN_IMAGE, wanted->ssao, KT_RGBA8, error) &&
           keep_image(stage, KT_ODD_IMAGE, wanted->ssao, KT_RGBA8, error) &&
           keep_image(stage, KT_SCENE_IMAGE, wanted->smooths_frame,
                      stage->frame.srgb ? KT_SRGBA8 : KT_RGBA8, error);
}

static kt_sampler sampler_of(const kt_texture *image) {
    return (kt_sampler){image, KT_LINEAR, KT_CLAMP, KT_CLAMP, .undecoded = true};
}

// Shades every pixel from `source`, and returns the occlusion image that it does so into.
static const kt_texture *add_screen_pass(kt_scene *scene, const char *name, const kt_shader *shader,
                                         const void *uniforms, const kt_texture *source) {
    struct kt_post *post = scene->stage->post;
    kt_texture *target = post->images[KT_EVEN_IMAGE + post->screen_draw_count % 2];
    kt_draw *draw = &post->screen_draws[post->screen_draw_count++];
    *draw = (kt_draw){
        .name = name,
        .mesh = scene->stage->screen,
        .shader = shader,
        .uniforms = uniforms,
        .samplers[KT_SLOT_IMAGE] = sampler_of(source),
        .samplers[KT_SLOT_GEOMETRY] = {post->images[KT_GEOMETRY_IMAGE], .filter = KT_NEAREST}};
    kt_stage_add_pass(scene->stage, (kt_pass){.name = name,
                                              .color = target,
                                              .convention = scene->stage->view.convention,
                                              .draws = draw,
                                              .draw_count = 1});
    return target;
}

static kt_ssao_uniforms ssao_uniforms(const kt_scene *scene, const kt_ssao_state *state) {
    const kt_mat4 *projection = &scene->stage->view.projection;
    const kt_convention convention = scene->stage->view.convention;
    const float width = (float)scene->stage->frame.width,
                height = (float)scene->stage->frame.height;
    const float shift = convention == KT_D3D9 ? 0.5f : 0, rise = convention == KT_OPENGL ? 2 : -2;
    const bool in_units =
        KT_IS_SET(scene->root->components[KT_COMPONENT_SSAO], kt_ssao_state, radius);
    return (kt_ssao_uniforms){.centre = {width / 2 + shift, height / 2 + shift},
                              .pixel_size = {2 / (width * projection->m[0][0]),
                                             rise / (height * fabsf(projection->m[1][1]))},
                              .orthographic = projection->m[2][3] == 0,
                              .radius_in_pixels = !in_units,
                              .radius = in_units ? state->radius : state->screen_radius * height,
                              .bias = state->bias,
                              .strength = state->strength};
}

static bool add_occlusion(kt_scene *scene, const stages *wanted, kt_error *error) {
    struct kt_post *post = scene->stage->post;
    if (scene->stage->view.window_space) {
        return KT_FAIL_AT(scene->root->components[KT_COMPONENT_SSAO], error,
                          "<ssao> needs a perspective or orthographic camera, not a pixel one");
    }
    if (!kt_post_add_geometry_pass(scene, error)) {
        return false;
    }
    post->ssao = ssao_uniforms(scene, wanted->ssao);
    const kt_texture *image = add_screen_pass(scene, "ssao", &kt_shader_ssao, &post->ssao, NULL);
    for (int32_t vertical = 0; wanted->ssao->blur != KT_NO_BLUR && vertical < 2; vertical++) {
        post->blurs[vertical] =
            (kt_ssao_blur_uniforms){vertical, wanted->ssao->blur == KT_BOX_BLUR};
        image = add_screen_pass(scene, vertical ? "ssao blur down" : "ssao blur across",
                                &kt_shader_ssao_blur, &post->blurs[vertical], image);
    }
    if (wanted->smooths_occlusion) {
        image = add_screen_pass(scene, "ssao fxaa", &kt_shader_fxaa, &post->fxaa, image);
    }
    scene->stage->light_samplers[KT_SLOT_OCCLUSION] = sampler_of(image);
    return true;
}

bool kt_post_prepare(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const stages wanted = stages_of(scene);
    if (!wanted.ssao && !wanted.smooths_frame) {
        kt_post_destroy(stage->post);
        stage->post = NULL;
        return true;
    }
    if (!keep_resources(stage, &wanted, error)) {
        return false;
    }
    stage->post->screen_draw_count = 0;
    stage->post->geometry_draws.count = stage->post->placements.count = 0;
    stage->post->fxaa = wanted.fxaa ? wanted.fxaa->quality : (kt_fxaa_uniforms){0};
    stage->scene_target = stage->post->images[KT_SCENE_IMAGE];
    return !wanted.ssao || add_occlusion(scene, &wanted, error);
}

void kt_post_finish(kt_scene *scene) {
    kt_stage *stage = scene->stage;
    const stages wanted = stages_of(scene);
    if (wanted.smooths_frame) {
        add_screen_pass(scene, "fxaa", &kt_shader_fxaa, &stage->post->fxaa, stage->scene_target);
    } else if (wanted.ssao && wanted.ssao->show) {
        stage->frame.pass_count--; // the main pass
    } else {
        return;
    }
    // The last pass fills the output, with bytes that must not be encoded again.
    stage->passes[stage->frame.pass_count - 1].color = NULL;
    stage->frame.srgb = false;
}
