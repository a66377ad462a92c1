// Wrong images that lie within wide ranges, or are wrong in few pixels, must not pass.
#include "subject.h"

#include <stdlib.h>
#include <string.h>

#define CASES "tests/golden/verdicts/"

static void a_tie_is_shown_and_named(void **state) {
    (void)state;
    subject s;
    kt_image picture;
    open_subject(&s, CASES "poster.xml");
    read_image(&s, CASES "poster-missing.png");
    assert_int_equal(judge_with(&s, (kt_judge_desc){.picture = &picture}), KT_TROUBLE);
    assert_string_equal(s.judgement.cause, "depth-tie");
    assert_contains(s.error.message, "\"wall\" and \"poster\" tie");
    assert_contains(s.error.message, "near plane");
    assert_memory_equal(&s.judgement.bounds, (&(kt_rect){114, 41, 94, 99}), sizeof(kt_rect));
    assert_int_equal(pixel_at(&picture, 160, 90)[0], 255);
    assert_true(pixel_at(&picture, 100, 90)[0] < 128);
    kt_image_free(&picture);
    close_subject(&s);
}

// Karat's own image gets the verdict, since the fault is the scene's.
static void each_cure_makes_a_scene_judgeable(void **state) {
    (void)state;
    static const struct {
        const char *scene, *assignments[4], *cause;
    } cases[] = {
        {CASES "poster.xml", {"poster.transform.scale=2"}, "depth-tie"},
        {CASES "poster.xml", {"poster.material.color=0.17 0.17 0.17"}, "depth-tie"},
        {CASES "poster.xml", {"scene.msaa=4", "fxaa.enabled=true"}, "depth-tie"},
        {CASES "poster.xml", {"camera.camera.near=10"}, "none"},
        {CASES "poster.xml", {"poster.material.depth-bias=-0.0001"}, "none"},
        {CASES "rug.xml", {NULL}, "depth-tie"},
        {CASES "rug.xml", {"rug.transform.position=0 0.01 0"}, "none"},
        {CASES "checker.xml", {NULL}, "aliasing"},
        {CASES "checker.xml", {"q.pattern.color-b=0.7 0.7 0.7"}, "aliasing"},
        {CASES "checker.xml", {"q.transform.scale=0.25"}, "aliasing"},
        {CASES "checker.xml", {"q.material.filter=trilinear"}, "none"},
        {SUITE "16-shadow-filters/deep-pcf.xml", {"tile.transform.rotation=0 0 0"}, "shadow-tie"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        subject s;
        open_subject_with(&s, cases[index].scene, cases[index].assignments);
        if (strcmp(cause_of(&s), cases[index].cause) != 0) {
            FAIL_TEST("case %zu gives %s", index, cause_of(&s));
        }
        close_subject(&s);
    }
}

#define FAR_VIEW \
    "<entity><transform position='30 20 100' look-at='0 0 0'/><camera fov='20'/></entity>"
#define NEAR_VIEW                                                                                \
    "<entity><transform position='4.59 -2.65 1.68' look-at='0 0 0'/><camera fov='10' near='1'/>" \
    "</entity>"
#define WALL                                                          \
    "<entity name='wall'><transform scale='40'/><mesh shape='quad'/>" \
    "<material shading='unlit' color='0.1 0.1 0.1'/></entity>"
#define DECAL(z, scale, color)                                                                     \
    "<entity name='decal'><transform position='0 0 " z "' scale='" scale "'/><mesh shape='quad'/>" \
    "<material shading='unlit' color='" color "'/></entity>"

// The image lacks the last triangles of the last draw, and is in range all the same.
static void what_is_in_doubt_cannot_be_lost_unnoticed(void **state) {
    (void)state;
    static const struct {
        const char *entities, *cause, *words;
        uint32_t triangles_left;
    } cases[] = {
        {FAR_VIEW WALL DECAL("0.01", "30 0.6 1", "1 1 1"), "depth-tie", "\"decal\" tie", 0},
        {FAR_VIEW WALL DECAL("0.01", "30 0.3 1", "1 1 1"), "depth-tie", "\"decal\" tie", 0},
        {FAR_VIEW WALL DECAL("0.01", "20", "0.14 0.14 0.14"), "depth-tie", "\"decal\" tie", 0},
        {NEAR_VIEW WALL DECAL("0.0001", "0.2", "1 1 1"), "depth-tie", "sub-pixel bits", 0},
        {FAR_VIEW "<entity><material shading='unlit'/><mesh positions='-20 -20 0 20 -20 0 0 20 0 "
                  "-5 -5 .01 5 -5 .01 0 5 .01' colors='.1 .1 .1 1 .1 .1 .1 1 .1 .1 .1 1 "
                  ".2 .2 .2 1 .2 .2 .2 1 .2 .2 .2 1'/></entity>",
         "depth-tie", "two surfaces", 1},
        {"<entity><camera projection='pixel'/></entity><entity><material shading='unlit'/>"
         "<mesh positions='9 9.5 .5 9 10.5 .5 25 9.5 .5 25 9.5 .5 9 10.5 .5 25 10.5 .5'/></entity>",
         "too-thin", "16 of 16384 pixels", 0},
        {"<entity><camera projection='pixel'/></entity><entity><material shading='unlit'/>"
         "<mesh topology='lines' positions='9 10 .5 99 10 .5'/></entity>",
         "too-thin", "so thin", 0}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char text[1024];
        snprintf(text, sizeof text, "<scene version='1' width='128' height='128'>%s</scene>",
                 cases[index].entities);
        subject s;
        open_subject(&s, scratch_text("lost.xml", text).text);
        kt_draw *last = &s.variant.draws[s.variant.draw_count - 1];
        last->count = cases[index].triangles_left;
        last->depth.test = last->count ? last->depth.test : KT_NEVER;
        draw_subject(&s);
        assert_string_equal(cause_of(&s), cases[index].cause);
        assert_true(s.judgement.unjudged > 0);
        assert_contains(s.error.message, cases[index].words);
        close_subject(&s);
    }
}

static void the_minimum_profile_can_judge_a_smooth_texture(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SUITE "06-textures/2-linear.xml");
    assert_int_equal(judge_with(&s, (kt_judge_desc){.profile = KT_PROFILE_MINIMUM}), KT_MATCH);
    close_subject(&s);
}

static void a_mask_leaves_a_tie_out(void **state) {
    (void)state;
    subject s;
    kt_image mask;
    open_subject(&s, CASES "poster.xml");
    assert_succeeds(kt_image_create(&mask, s.image.width, s.image.height, &s.error), s.error);
    for (size_t y = 41; y < 41 + 99; y++) {
        memset(pixel_at(&mask, 114, y), 255, (size_t)4 * 94);
    }
    assert_int_equal(judge_with(&s, (kt_judge_desc){.ignore = &mask}), KT_MATCH);
    kt_image_free(&mask);
    close_subject(&s);
}

// --- One object ----------------------------------------------------------------------------------

static size_t count_plain_changes(const kt_image *a, const kt_image *b) {
    enum { PLAIN_LEVELS = 16 };
    const uint8_t *first = a->pixels, *second = b->pixels;
    size_t count = 0;
    for (size_t at = 0; at < (size_t)4 * a->width * a->height; at += 4) {
        bool differs = false;
        for (size_t channel = at; channel < at + 3; channel++) {
            differs |= abs(first[channel] - second[channel]) >= PLAIN_LEVELS;
        }
        count += differs;
    }
    return count;
}

static kt_draw *random_object(kt_variant *variant, random_source *random) {
    for (;;) {
        kt_draw *draw = &variant->draws[random_below(random, (uint32_t)variant->draw_count)];
        if (kt_is_surface_shader(draw->shader)) {
            return draw;
        }
    }
}

// The suite's objects are large, so most are cut down to a speck or a wire.
static void cut_down(kt_draw *object, const kt_frame *frame, random_source *random) {
    static const kt_rect shapes[] = {{0, 0, 4, 4}, {0, 0, 16, 1}, {0, 0, 1, 16}, {0, 0, 9, 2}};
    object->scissor_test = random_below(random, 8) > 0;
    object->scissor = shapes[random_below(random, COUNT_OF(shapes))];
    object->scissor.x = (int32_t)random_below(random, frame->width);
    object->scissor.y = (int32_t)random_below(random, frame->height);
}

static void spoil(kt_draw *object, random_source *random) {
    kt_vec4 *color = &((kt_surface_uniforms *)object->uniforms)->color;
    if (random_below(random, 2)) {
        object->depth.test = KT_NEVER;
    } else {
        *color = (kt_vec4){random_between(random, 0, 1), random_between(random, 0, 1),
                           random_between(random, 0, 1), color->w};
    }
}

// Whether the change was large enough to try. The GPU errs legally too, and may have 4 bits.
static bool try_object(subject *s, uint32_t seed, random_source *random) {
    kt_variant_reset(&s->variant);
    kt_draw *object = random_object(&s->variant, random);
    cut_down(object, s->frame, random);
    draw_subject(s);
    kt_image right = s->image;
    s->image = (kt_image){0};
    kt_variant gpu;
    assert_succeeds(kt_variant_create(&gpu, &s->variant.frame, &s->error), s->error);
    const random_source before = *random;
    spoil(&gpu.draws[object - s->variant.draws], random);
    assert_int_equal(kt_backend_render(&s->cpu, NULL, &gpu.frame, &s->image, &s->error),
                     KT_RENDERED);
    const size_t changed = count_plain_changes(&right, &s->image);
    if (changed >= 16) {
        gpu.grids.pixel_step = seed % 4 == 0 ? 1.0f / 16 : 0;
        kt_set_run(&gpu, KT_PROFILE_DESKTOP, 100 + seed);
        spoil(&gpu.draws[object - s->variant.draws], &(random_source){before.state});
        const kt_output output = {.pixels = s->image.pixels};
        assert_succeeds(kt_render(s->context, &gpu.frame, &output, &s->error), s->error);
        const kt_judge_desc desc = {&s->variant.frame, .actual = &s->image};
        if (kt_judge(s->context, &desc, &s->judgement, &s->error) == KT_MATCH) {
            FAIL_TEST("seed %u: %zu pixels of \"%s\" pass", seed, changed, object->name);
        }
    }
    kt_variant_destroy(&gpu);
    kt_image_free(&right);
    return changed >= 16;
}

static void no_object_can_go_or_change_colour(void **state) {
    (void)state;
    static const char *const scenes[] = {SUITE "01-triangles/4-slivers.xml",
                                         SUITE "05-clipping/3-behind-camera.xml",
                                         SUITE "06-textures/8-mips.xml",
                                         SUITE "06-textures/6-minified-nearest.xml",
                                         SUITE "07-blending/6-alpha-test.xml",
                                         SUITE "09-lights/6-many.xml",
                                         SUITE "10-cel/2-point.xml",
                                         SUITE "11-shadows/6-cut-out.xml",
                                         SUITE "14-patterns/bricks.xml",
                                         SUITE "18-ssao/1-ambient.xml",
                                         SUITE "31-lines-and-points/1-lines.xml"};
    for (uint32_t seed = 0; seed < seed_count(4 * COUNT_OF(scenes)); seed++) {
        subject s;
        random_source random = {seed};
        const uint32_t setting = seed / COUNT_OF(scenes);
        open_subject_with(&s, scenes[seed % COUNT_OF(scenes)],
                          (const char *[]){setting & 1 ? "fxaa.enabled=true" : "fxaa.enabled=false",
                                           setting & 2 ? "scene.msaa=4" : "scene.msaa=1", NULL});
        for (int attempt = 0; !try_object(&s, seed, &random); attempt++) {
            assert_in_range(attempt, 0, 1000);
        }
        close_subject(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tie_is_shown_and_named),
        cmocka_unit_test(each_cure_makes_a_scene_judgeable),
        cmocka_unit_test(what_is_in_doubt_cannot_be_lost_unnoticed),
        cmocka_unit_test(the_minimum_profile_can_judge_a_smooth_texture),
        cmocka_unit_test(a_mask_leaves_a_tie_out),
        cmocka_unit_test(no_object_can_go_or_change_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
