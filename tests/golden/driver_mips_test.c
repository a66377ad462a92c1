// A program that has the driver make its mips passes, and a dark image still does not.
#include "build_settings.h"
#include "subject.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#if KT_HAVE_GL
#include <epoxy/egl.h>
#include <epoxy/gl.h>

static void upload_and_generate(GLuint texture, GLint level, GLint x, GLint y, GLsizei width,
                                GLsizei height, GLenum format, GLenum type, const void *pixels) {
    if (level == 0) {
        ((PFNGLTEXTURESUBIMAGE2DPROC)eglGetProcAddress("glTextureSubImage2D"))(
            texture, level, x, y, width, height, format, type, pixels);
    } else if (level == 1) {
        glGenerateTextureMipmap(texture);
    }
}

static void generate_mips(void) {
    epoxy_glTextureSubImage2D = upload_and_generate;
}
#else
static void generate_mips(void) {}
#endif

static void try_scene(const char *path, const char *const *assignments) {
    static const double dark[3] = {0.97, 0.97, 0.97};
    kt_backend gl = open_gl((kt_gl_desc){0});
    generate_mips();
    subject s;
    open_subject_with(&s, path, assignments);
    scale_and_add(&s, dark, 0);
    assert_string_equal(cause_of(&s), "too-dark");

    kt_image_free(&s.image);
    assert_succeeds(kt_backend_render(&gl, NULL, s.frame, &s.image, &s.error) == KT_RENDERED,
                    s.error);
    const kt_verdict verdict = judge_with(&s, (kt_judge_desc){0});
    char text[KT_DESCRIPTION_BYTES];
    kt_judgement_describe(&s.judgement, text, sizeof text);
    if (verdict != KT_MATCH) {
        FAIL_TEST("%s: %s", path, text);
    }
    scale_and_add(&s, dark, 0);
    assert_int_equal(judge_with(&s, (kt_judge_desc){0}), KT_DIFFERENT);
    close_subject(&s);
    kt_backend_close(&gl);
}

static void noise_passes_at_even_and_odd_sizes(void **state) {
    (void)state;
    static const char *const settings[] = {"floor.pattern.size=1024", "floor.pattern.size=333",
                                           "scene.srgb=true"};
    for (size_t index = 0; index < COUNT_OF(settings); index++) {
        try_scene(SUITE "06-textures/8-mips.xml",
                  (const char *[]){"floor.pattern.kind=noise", "floor.pattern.size=512",
                                   settings[index], NULL});
    }
}

// llvmpipe 26.2.3 drew it. Its mips have no drift, but are not Karat's either.
static void mips_may_round_without_a_bias(void **state) {
    (void)state;
    subject s;
    open_subject_with(
        &s, SUITE "06-textures/8-mips.xml",
        (const char *[]){"floor.pattern.kind=noise", "floor.pattern.size=1024", NULL});
    read_image(&s, "tests/golden/verdicts/own-mips-llvmpipe.png");
    assert_string_equal(cause_of(&s), "none");
    assert_true(s.judgement.capabilities.own_mips);
    scale_and_add(&s, (double[]){0.97, 0.97, 0.97}, 0);
    assert_string_not_equal(cause_of(&s), "none");
    close_subject(&s);
}

static void sponza_passes(void **state) {
    (void)state;
    char model[PATH_MAX], text[PATH_MAX + 512];
    assert_non_null(realpath(asset_path("models/sponza/sponza.gltf").text, model));
    (void)snprintf(text, sizeof text,
                   "<scene width='320' height='180'>"
                   "<entity><transform position='-9 2 0' look-at='0 3 0'/><camera/></entity>"
                   "<entity><light kind='ambient'/></entity>"
                   "<entity><mesh src='%s'/></entity></scene>",
                   model);
    try_scene(scratch_text("sponza.xml", text).text, (const char *[]){NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_passes_at_even_and_odd_sizes),
        cmocka_unit_test(mips_may_round_without_a_bias),
        cmocka_unit_test(sponza_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
