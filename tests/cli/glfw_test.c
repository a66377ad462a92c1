// karat run: a GLFW program in a window, through GLX.
#include "build_settings.h"
#include "run.h"

#include <stdlib.h>

static uint32_t color_at(const kt_image *image, uint32_t x, uint32_t y) {
    const uint8_t *own = image->pixels + 4 * ((size_t)y * image->width + x);
    return (uint32_t)own[0] << 16 | (uint32_t)own[1] << 8 | own[2];
}

// The colours are worked out from its shaders. Frame 1 is the black one that GLFW itself shows.
static void a_glfw_program_draws_on_karat_and_is_captured(void **state) {
    (void)state;
    char *gem = KT_HAVE_DRIVER ? realpath(KT_BUILD_DIR "/examples/glfw/gem", NULL) : NULL;
    const bool is_built = gem && setenv("GEM", gem, true) == 0;
    free(gem);
    if (!is_built) {
        assert_null(getenv("KARAT_REQUIRE_XVFB"));
        print_message("GLFW or the driver is missing, so this test is skipped\n");
        skip();
    }
    require_program("xvfb-run", "KARAT_REQUIRE_XVFB");
    assert_contains(SHELL(0,
                          "ASAN_OPTIONS=verify_asan_link_order=0 xvfb-run -a \"$0\" run --clock "
                          "60 --frame 2 --frame 9 --screenshot gem.png --capture gem -- \"$GEM\"")
                        .out,
                    "GL_RENDERER: Karat");
    kt_image image = read_png("gem-2.png");
    assert_true(image.width == 640 && image.height == 480);
    assert_int_equal(color_at(&image, 266, 172), 0x19C997); // the middle of an upper face
    assert_int_equal(color_at(&image, 302, 444), 0x14171F); // of a lower one, where it is clipped
    kt_image_free(&image);
    KARAT(1, "compare", "gem-2.png", "gem-9.png");
    SHELL(0, "\"$0\" render gem-9 -o again.png && cmp again.png gem-9.png");
    assert_contains(KARAT(0, "trace", "gem-2", "302", "444").out, "gl_ClipDistance[0] is negative");
    require_gl();
    KARAT(0, "test", "gem-9", "--backend", "gl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glfw_program_draws_on_karat_and_is_captured)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
