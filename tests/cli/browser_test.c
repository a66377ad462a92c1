// A page of three.js in Chromium, whose WebGL runs on the driver.
#include "build_settings.h"
#include "run.h"

// Chromium's own screenshot has the bits of the capture, so the page was drawn by Karat.
#define DRAW(query, name)                                                                      \
    "\"$0\" run --frame last --capture " name " -- chromium --headless --no-sandbox "          \
    "--use-gl=angle --use-angle=gles-egl --ignore-gpu-blocklist --disable-gpu-compositing "    \
    "--disable-background-networking --disable-component-update --user-data-dir=profile "      \
    "--force-prefers-reduced-motion --window-size=480,270 --screenshot=" name ".png "          \
    "\"file://$ROOT/examples/gl/web/garden.html" query "\" > log 2>&1 && \"$0\" compare " name \
    ".png " name

static void require_driver_and_browser(void) {
    // A library with ASan cannot be loaded into a program without.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
    skip();
#endif
#endif
    if (!KT_HAVE_DRIVER) {
        skip();
    }
    require_browser();
}

static void webgl_2_is_captured_traced_and_replayed(void **state) {
    (void)state;
    require_driver_and_browser();
    assert_contains(SHELL(0, DRAW("", "garden")).out, "all 129600 pixels match");
    const outcome result = SHELL(0, "\"$0\" trace garden 100 140 | grep -m 1 diffuseColor");
    assert_contains(result.out, "0.13333 0.33333 0.8 1 "); // the ball's 0x2255cc
    require_gl();
    KARAT(0, "render", "garden", "--backend", "gl", "-o", "gl.png");
    KARAT(0, "compare", "garden", "gl.png");
}

static void webgl_1_is_drawn_too(void **state) {
    (void)state;
    require_driver_and_browser();
    assert_contains(SHELL(0, DRAW("#webgl1", "old")).out, "all 129600 pixels match");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(webgl_2_is_captured_traced_and_replayed),
        cmocka_unit_test(webgl_1_is_drawn_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
