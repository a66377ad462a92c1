// Legal ranges and diagnosis, with Karat itself playing the GPU.
#include "subject.h"

#include <stdlib.h>
#include <string.h>

#define SHADOWS SUITE "11-shadows/2-pcf.xml"

static const char *const varied_scenes[] = {SUITE "05-clipping/3-behind-camera.xml",
                                            SUITE "07-blending/2-alpha.xml",
                                            SUITE "08-srgb/3-mips.xml",
                                            SUITE "11-shadows/6-cut-out.xml",
                                            SUITE "11-shadows/8-cel.xml",
                                            SUITE "15-msaa/4-samples.xml"};

static void a_skew_of_zeros_changes_no_bit(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(varied_scenes); index++) {
        subject s;
        open_subject(&s, varied_scenes[index]);
        kt_image plain = s.image;
        s.image = (kt_image){0};
        for (uint32_t pass = 0; pass < s.frame->pass_count; pass++) {
            kt_variant_skew(&s.variant, pass, (kt_skew){0});
        }
        draw_subject(&s);
        kt_difference difference;
        assert_int_equal(kt_image_compare(&plain, &s.image, &difference), KT_MATCH);
        kt_image_free(&plain);
        close_subject(&s);
    }
}

static void runs_are_the_same_on_every_instruction_set(void **state) {
    (void)state;
    subject s;
    kt_error error;
    kt_backend portable;
    open_subject(&s, SUITE "11-shadows/6-cut-out.xml");
    kt_context *context = kt_context_create(&(kt_context_desc){1, KT_ISA_PORTABLE}, &error);
    assert_succeeds(context && kt_backend_open_cpu(&portable, context, &error), error);
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_set_run(&s.variant, KT_PROFILE_MINIMUM, run);
        assert_true(share_beyond(&s.cpu, &portable, &s.variant.frame, 0) == 0);
    }
    kt_backend_close(&portable);
    kt_context_destroy(context);
    close_subject(&s);
}

static void further_legal_settings_pass(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(varied_scenes); index++) {
        subject s;
        open_subject(&s, varied_scenes[index]);
        for (uint32_t run = KT_RUNS; run < KT_RUNS + 8; run++) {
            const kt_profile profile = run & 4 ? KT_PROFILE_MINIMUM : KT_PROFILE_DESKTOP;
            kt_set_run(&s.variant, profile, run);
            draw_subject(&s);
            if (judge_with(&s, (kt_judge_desc){.profile = profile}) != KT_MATCH) {
                FAIL_TEST("%s, run %u: %s", varied_scenes[index], run, s.judgement.evidence);
            }
        }
        close_subject(&s);
    }
}

// FXAA spreads one tie over a whole stair, which the minimum's larger shifts pass by.
static void what_desktop_allows_the_minimum_does(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SUITE "19-fxaa/3-preset-39.xml");
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_set_run(&s.variant, KT_PROFILE_DESKTOP, run);
        draw_subject(&s);
        assert_int_equal(judge_with(&s, (kt_judge_desc){.profile = KT_PROFILE_MINIMUM}), KT_MATCH);
    }
    close_subject(&s);
}

static void one_wrong_pixel_fails_without_a_guess(void **state) {
    (void)state;
    subject s;
    kt_image picture;
    open_subject(&s, SHADOWS);
    memcpy(pixel_at(&s.image, 80, 100), (uint8_t[]){255, 0, 255, 255}, 4);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.picture = &picture}), KT_DIFFERENT);
    assert_int_equal(s.judgement.outside, 1);
    assert_memory_equal(&s.judgement.bounds, (&(kt_rect){80, 100, 1, 1}), sizeof(kt_rect));
    assert_string_equal(s.judgement.cause, "unknown");
    assert_int_equal(pixel_at(&picture, 80, 100)[0], 255);
    assert_true(pixel_at(&picture, 81, 100)[0] < 128);
    char text[2048];
    kt_judgement_describe(&s.judgement, text, sizeof text);
    assert_contains(text, "The worst pixel is (80, 100): 255 0 255 255");
    kt_image_free(&picture);
    close_subject(&s);
}

static void a_mask_hides_its_pixels_only(void **state) {
    (void)state;
    subject s;
    kt_image mask;
    kt_error error;
    open_subject(&s, SHADOWS);
    assert_succeeds(kt_image_create(&mask, s.image.width, s.image.height, &error), error);
    pixel_at(&s.image, 3, 4)[1] = pixel_at(&mask, 3, 4)[2] = 255;
    assert_int_equal(judge_with(&s, (kt_judge_desc){.ignore = &mask}), KT_MATCH);
    assert_int_equal(s.judgement.judged, s.image.width * s.image.height - 1);
    pixel_at(&s.image, 4, 4)[1] = 255;
    assert_int_equal(judge_with(&s, (kt_judge_desc){.ignore = &mask}), KT_DIFFERENT);

    const kt_judge_desc desc = {s.frame, &s.image, .ignore = &mask};
    memset(mask.pixels, 255, 4 * (size_t)mask.width * mask.height);
    assert_int_equal(kt_judge(s.context, &desc, &s.judgement, &error), KT_TROUBLE);
    assert_contains(error.message, "every pixel");
    mask.height--;
    assert_int_equal(kt_judge(s.context, &desc, &s.judgement, &error), KT_TROUBLE);
    assert_contains(error.message, "160x119");
    kt_image_free(&mask);
    close_subject(&s);
}

static void size_depth_and_alpha_are_respected(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    const size_t count = 4 * (size_t)s.image.width * s.image.height;
    uint16_t *deep = malloc(2 * count);
    assert_non_null(deep);
    for (size_t at = 0; at < count; at++) {
        deep[at] = at % 4 == 3 ? 0 : (uint16_t)(257 * ((uint8_t *)s.image.pixels)[at]);
    }
    free(s.image.pixels);
    s.image = (kt_image){s.image.width, s.image.height, 16, .pixels = deep};
    assert_string_equal(cause_of(&s), "none");
    s.image.alpha = true;
    assert_string_equal(cause_of(&s), "alpha");
    s.image.height--;
    assert_string_equal(cause_of(&s), "size");
    assert_contains(s.judgement.sentence, "expected 160x120, actual 160x119");
    close_subject(&s);
}

static void an_image_one_level_dark_is_biased(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    scale_and_add(&s, (double[]){1, 1, 1}, -1);
    assert_string_equal(cause_of(&s), "too-dark");
    assert_int_equal(s.judgement.outside, 0);
    assert_near(s.judgement.bias[0], -1, 0.01);
    close_subject(&s);
}

static void gains_are_measured(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    scale_and_add(&s, (double[]){0.9, 0.9, 0.9}, 0);
    assert_string_equal(cause_of(&s), "too-dark");
    assert_contains(s.judgement.sentence, "0.90");
    draw_subject(&s);
    scale_and_add(&s, (double[]){1, 1, 1.08}, 0);
    assert_string_equal(cause_of(&s), "tinted");
    assert_contains(s.judgement.sentence, "1.00, 1.00 and 1.08");
    draw_subject(&s);
    scale_and_add(&s, (double[]){1, 1, 1}, 4);
    assert_string_equal(cause_of(&s), "too-bright");
    assert_contains(s.judgement.sentence, "4.0 levels");
    close_subject(&s);
}

static void an_error_in_part_of_the_image_is_no_curve(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    const uint32_t height = s.image.height;
    s.image.height = height * 7 / 8;
    scale_and_add(&s, (double[]){0.985, 0.985, 0.985}, 0);
    s.image.height = height;
    assert_string_equal(cause_of(&s), "unknown");
    close_subject(&s);
}

static void noise_has_no_known_cause(void **state) {
    (void)state;
    subject s;
    random_source source = {7};
    open_subject(&s, SHADOWS);
    for (int count = 0; count < 2000; count++) {
        const uint32_t x = random_below(&source, s.image.width);
        const uint32_t y = random_below(&source, s.image.height);
        pixel_at(&s.image, x, y)[count % 3] = (uint8_t)random_bits(&source);
    }
    assert_string_equal(cause_of(&s), "unknown");
    close_subject(&s);
}

// Such an image is much nearer to a blank one, or to one of unlit back faces, than to the
// reference.
static void a_fault_that_only_comes_near_is_not_named(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SUITE "10-cel/1-steps.xml");
    for (kt_draw *draw = s.variant.draws; draw < s.variant.draws + s.variant.draw_count; draw++) {
        ((kt_surface_uniforms *)draw->uniforms)->color = (kt_vec4){0.05f, 0.05f, 0.05f, 1};
    }
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "unknown");
    close_subject(&s);
}

static void faults_that_look_alike_are_not_told_apart(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SUITE "06-textures/9-modulated.xml");
    s.variant.draws[0].samplers[0].filter = KT_LINEAR;
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "unknown");
    assert_contains(s.judgement.evidence, "no-mips and");
    close_subject(&s);

    open_subject(&s, SUITE "06-textures/1-file.xml");
    for (size_t y = 0; y < s.image.height / 2; y++) {
        uint8_t row[4 * 160], *top = pixel_at(&s.image, 0, y);
        uint8_t *bottom = pixel_at(&s.image, 0, s.image.height - 1 - y);
        memcpy(row, top, sizeof row);
        memcpy(top, bottom, sizeof row);
        memcpy(bottom, row, sizeof row);
    }
    assert_string_equal(cause_of(&s), "flipped");
    assert_contains(s.judgement.sentence, "or else its textures");
    close_subject(&s);
}

static bool harden_penumbrae(kt_variant *variant) {
    bool found = false;
    for (size_t index = 0; index < variant->block_count; index++) {
        if (variant->blocks[index].layout == &kt_shader_surface.record) {
            ((kt_light *)variant->blocks[index].data)->shadow.gain = 8;
            found = true;
        }
    }
    return found;
}

static void regions_are_named(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    const kt_draw *last = &s.variant.draws[s.variant.draw_count - 1];
    ((kt_surface_uniforms *)last->uniforms)->color = (kt_vec4){1, 0, 1, 1};
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "material");
    assert_contains(s.judgement.sentence, last->name);

    kt_variant_reset(&s.variant);
    s.variant.passes[s.frame->pass_count - 1].clear_color = (kt_vec4){0, 1, 0, 1};
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "background");

    kt_variant_reset(&s.variant);
    assert_true(harden_penumbrae(&s.variant));
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "shadow-edges");
    close_subject(&s);

    open_subject(&s, SUITE "33-fog/2-subtract.xml");
    for (kt_draw *cage = s.variant.draws; cage < s.variant.draws + s.variant.draw_count; cage++) {
        if (cage->blend.color.op == KT_BLEND_REVERSE_SUBTRACT) {
            ((kt_surface_uniforms *)cage->uniforms)->color.x = 0;
        }
    }
    draw_subject(&s);
    assert_string_equal(cause_of(&s), "fog");
    close_subject(&s);
}

// A backend that leaves the last draw out of the shadow map.
static const kt_backend *honest;

static kt_outcome render_forgetfully(void *state, const kt_frame *frame, kt_error *error) {
    kt_pass passes[2] = {0};
    kt_frame altered = *frame;
    altered.passes = memcpy(passes, frame->passes, frame->pass_count * sizeof *passes);
    passes[0].draw_count -= passes[0].depth_only;
    return honest->render(state, &altered, error);
}

static void the_first_wrong_pass_is_named(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    assert_int_equal(s.frame->pass_count, 2);
    honest = &s.cpu;
    kt_backend forgetful = s.cpu;
    forgetful.render = render_forgetfully;
    s.variant.passes[0].draw_count--;
    draw_subject(&s);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &forgetful}), KT_DIFFERENT);
    assert_string_equal(s.judgement.first_pass, s.frame->passes[0].name);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &s.cpu}), KT_DIFFERENT);
    assert_string_equal(s.judgement.first_pass, s.frame->passes[1].name);
    assert_int_equal(judge_with(&s, (kt_judge_desc){0}), KT_DIFFERENT);
    assert_string_equal(s.judgement.first_pass, "");
    close_subject(&s);
}

static kt_outcome render_coarsely(void *state, const kt_frame *frame, kt_error *error) {
    kt_variant variant;
    assert_succeeds(kt_variant_create(&variant, frame, error), *error);
    variant.grids.pixel_step = 1.0f / 16;
    kt_variant_reset(&variant);
    const kt_outcome outcome = honest->render(state, &variant.frame, error);
    kt_variant_destroy(&variant);
    return outcome;
}

// A black image cannot show that its GPU has 4 sub-pixel bits.
static void a_coarse_shadow_map_is_not_blamed(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    honest = &s.cpu;
    kt_backend coarse = s.cpu;
    coarse.render = render_coarsely;
    coarse.subpixel_bits = 0;
    scale_and_add(&s, (double[]){0, 0, 0}, 0);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &coarse}), KT_DIFFERENT);
    assert_string_equal(s.judgement.first_pass, s.frame->passes[1].name);
    close_subject(&s);
}

// Each run must start from what the target held, and the last must leave one frame's worth.
static void a_target_that_carries_over_is_drawn_into_once(void **state) {
    (void)state;
    kt_error error;
    kt_surface_uniforms dim = kt_surface_uniforms_default(), white = dim;
    dim.color = (kt_vec4){0.2f, 0.2f, 0.2f, 1};
    kt_mesh *square = square_mesh();
    kt_texture *sum = blank_texture(KT_RGBA8, 4, 4, false);
    const kt_blend_equation add = {KT_ONE, KT_ONE, KT_BLEND_ADD};
    const kt_draw draws[] = {
        {.mesh = square,
         .shader = &kt_shader_surface,
         &dim,
         .blend = {true, add, add, {0, 0, 0, 0}}},
        {.mesh = square, .shader = &kt_shader_surface, &white, .samplers[0].texture = sum}};
    const kt_pass passes[] = {{.color = sum, .keep_color = true, .draws = draws, .draw_count = 1},
                              {.draws = draws + 1, .draw_count = 1}};
    const kt_frame frame = {4, 4, false, passes, .pass_count = 2};
    uint8_t pixels[64];
    const kt_image actual = {4, 4, 8, .pixels = memset(pixels, 51, sizeof pixels)};
    kt_context *context = kt_context_create(NULL, &error);
    kt_judgement judgement;
    assert_int_equal(
        kt_judge(context, &(kt_judge_desc){&frame, .actual = &actual}, &judgement, &error),
        KT_MATCH);
    assert_int_equal(*(const uint8_t *)kt_texture_level(sum, 0).pixels, 51);
    kt_context_destroy(context);
    kt_texture_release(sum);
    kt_mesh_release(square);
}

static void assert_driver_passes(subject *s, const kt_backend *gl, const char *assignment) {
    kt_error error;
    assert_succeeds(kt_scene_assign(s->scene, assignment, &error) &&
                        (s->frame = kt_scene_frame(s->scene, NULL, &error)),
                    error);
    kt_image_free(&s->image);
    assert_succeeds(kt_backend_render(gl, NULL, s->frame, &s->image, &error) == KT_RENDERED, error);
    s->image.alpha = true;
    assert_int_equal(judge_with(s, (kt_judge_desc){.backend = gl}), KT_MATCH);
}

// Subtracting fog magnifies the error in decoding the target.
static void the_driver_passes_when_it_blends_srgb(void **state) {
    (void)state;
    kt_backend gl = open_gl((kt_gl_desc){0});
    subject s;
    open_subject(&s, SUITE "34-combined/1-everything.xml");
    assert_driver_passes(&s, &gl, "scene.srgb=true");
    close_subject(&s);
    kt_backend_close(&gl);
}

static void the_driver_passes(void **state) {
    (void)state;
    kt_backend gl = open_gl((kt_gl_desc){0});
    for (size_t index = 0; index < 2 * COUNT_OF(varied_scenes); index++) {
        subject s;
        open_subject(&s, varied_scenes[index / 2]);
        assert_driver_passes(&s, &gl, index % 2 ? "fxaa.enabled=true" : "fxaa.enabled=false");
        close_subject(&s);
    }
    kt_backend_close(&gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skew_of_zeros_changes_no_bit),
        cmocka_unit_test(runs_are_the_same_on_every_instruction_set),
        cmocka_unit_test(further_legal_settings_pass),
        cmocka_unit_test(what_desktop_allows_the_minimum_does),
        cmocka_unit_test(one_wrong_pixel_fails_without_a_guess),
        cmocka_unit_test(a_mask_hides_its_pixels_only),
        cmocka_unit_test(size_depth_and_alpha_are_respected),
        cmocka_unit_test(an_image_one_level_dark_is_biased),
        cmocka_unit_test(gains_are_measured),
        cmocka_unit_test(an_error_in_part_of_the_image_is_no_curve),
        cmocka_unit_test(noise_has_no_known_cause),
        cmocka_unit_test(a_fault_that_only_comes_near_is_not_named),
        cmocka_unit_test(faults_that_look_alike_are_not_told_apart),
        cmocka_unit_test(regions_are_named),
        cmocka_unit_test(the_first_wrong_pass_is_named),
        cmocka_unit_test(a_coarse_shadow_map_is_not_blamed),
        cmocka_unit_test(a_target_that_carries_over_is_drawn_into_once),
        cmocka_unit_test(the_driver_passes_when_it_blends_srgb),
        cmocka_unit_test(the_driver_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
