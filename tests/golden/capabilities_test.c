// With no option, the judge finds what a GPU can do, and gives it no other freedom.
#include "subject.h"

#include <string.h>

#define SWIFTSHADER "tests/golden/swiftshader/"
#define MIPS SUITE "06-textures/8-mips.xml"
#define SHADOWS SUITE "11-shadows/2-pcf.xml"

static void assert_says(const subject *s, const char *words) {
    char text[KT_DESCRIPTION_BYTES];
    kt_judgement_describe(&s->judgement, text, sizeof text);
    assert_contains(text, words);
}

static void draw_on(subject *s, kt_grids grids, kt_skew skew) {
    s->variant.grids = grids;
    for (uint32_t pass = 0; pass < s->frame->pass_count; pass++) {
        kt_variant_skew(&s->variant, pass, skew);
    }
    draw_subject(s);
}

// The WebGL example drew these in Chromium.
static void swiftshader_passes_or_has_its_fault_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {SUITE "05-clipping/3-behind-camera.xml", SWIFTSHADER "3-behind-camera.png", "none"},
        {SHADOWS, SWIFTSHADER "2-pcf.png", "none"},
        {SUITE "15-msaa/4-samples.xml", SWIFTSHADER "4-samples.png", "sample-depth"},
        {SUITE "18-ssao/8-msaa.xml", SWIFTSHADER "8-msaa.png", "sample-depth"},
        {SUITE "16-shadow-filters/point-hard.xml", SWIFTSHADER "point-hard.png", "w-zero"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        subject s;
        open_subject(&s, cases[index][0]);
        read_image(&s, cases[index][1]);
        assert_string_equal(cause_of(&s), cases[index][2]);
        if (strcmp(cases[index][2], "none") == 0) {
            assert_says(&s, "4 sub-pixel bits");
            assert_int_equal(s.judgement.capabilities.subtexel_bits, 8);
        }
        close_subject(&s);
    }
}

static void bits_are_found(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    draw_on(&s, (kt_grids){.pixel_step = 1.0f / 32}, (kt_skew){0});
    assert_string_equal(cause_of(&s), "none");
    assert_int_equal(s.judgement.capabilities.subpixel_bits, 5);
    draw_on(&s, (kt_grids){.pixel_step = 1.0f / 4}, (kt_skew){0});
    assert_string_not_equal(cause_of(&s), "none");
    close_subject(&s);

    open_subject(&s, SUITE "06-textures/2-linear.xml");
    for (int truncates = 0; truncates <= 1; truncates++) {
        draw_on(&s, (kt_grids){.texel_step = 1.0f / 16, .truncates_texels = truncates},
                (kt_skew){0});
        assert_string_equal(cause_of(&s), "none");
        assert_says(&s, "(desktop profile; 4 sub-texel bits;");
    }
    draw_on(&s, (kt_grids){.texel_step = 1.0f / 4}, (kt_skew){0});
    assert_string_not_equal(cause_of(&s), "none");
    close_subject(&s);
}

static void a_profile_or_a_backend_fixes_the_bits(void **state) {
    (void)state;
    subject s;
    open_subject(&s, SHADOWS);
    read_image(&s, SWIFTSHADER "2-pcf.png");
    const kt_backend coarse = {.subpixel_bits = 4}, fine = {.subpixel_bits = 8};
    assert_int_equal(judge_with(&s, (kt_judge_desc){.profile = KT_PROFILE_DESKTOP}), KT_DIFFERENT);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.profile = KT_PROFILE_MINIMUM}), KT_MATCH);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &fine}), KT_DIFFERENT);
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &coarse}), KT_MATCH);
    assert_int_equal(s.judgement.profile, KT_PROFILE_DESKTOP);
    draw_on(&s, (kt_grids){0}, (kt_skew){.shift = {0.5f, 0}});
    assert_int_equal(judge_with(&s, (kt_judge_desc){.backend = &coarse}), KT_DIFFERENT);
    assert_int_equal(s.judgement.capabilities.subpixel_bits, 8); // it has more than it reports
    close_subject(&s);
}

// Each error is within the minimum profile, but is not what fewer bits do.
static void fewer_bits_excuse_nothing_else(void **state) {
    (void)state;
    static const struct {
        const char *scene;
        kt_skew skew;
    } cases[] = {{MIPS, {.lod_rule = KT_LOD_SUM}},
                 {MIPS, {.texel = {1.0f / 16, -1.0f / 16}}},
                 {SHADOWS, {.shift = {1.0f / 16, 1.0f / 16}}},
                 {SHADOWS, {.comparison = {1, 1}}}};
    for (size_t index = 0; index < 2 * COUNT_OF(cases); index++) {
        subject s;
        open_subject(&s, cases[index / 2].scene);
        draw_on(&s, (kt_grids){.pixel_step = (float)(index % 2) / 16}, cases[index / 2].skew);
        if (judge_with(&s, (kt_judge_desc){0}) != KT_DIFFERENT) {
            FAIL_TEST("case %zu passes", index);
        }
        if (index % 2 == 0) {
            assert_int_equal(judge_with(&s, (kt_judge_desc){.profile = KT_PROFILE_MINIMUM}),
                             KT_MATCH);
        }
        close_subject(&s);
    }
}

static void a_multisampled_line_is_shaded_within_its_pixel(void **state) {
    (void)state;
    subject s;
    open_subject(&s, "tests/golden/verdicts/msaa-line.xml");
    draw_on(&s, (kt_grids){0}, (kt_skew){.line_rectangles = true, .line_slide = 0.5f});
    assert_string_equal(cause_of(&s), "none");
    draw_on(&s, (kt_grids){0}, (kt_skew){.line_rectangles = true, .line_slide = 2});
    assert_string_not_equal(cause_of(&s), "none");
    close_subject(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swiftshader_passes_or_has_its_fault_named),
        cmocka_unit_test(bits_are_found),
        cmocka_unit_test(a_profile_or_a_backend_fixes_the_bits),
        cmocka_unit_test(fewer_bits_excuse_nothing_else),
        cmocka_unit_test(a_multisampled_line_is_shaded_within_its_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
