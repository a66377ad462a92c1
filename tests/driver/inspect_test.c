// karat run --inspect, on an X server of the test's own. With an argument, this is the GL program.
#include "build_settings.h"
#include "gl_testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <xcb/xcb.h>

static const char *own_path;

// Makes the file, and draws green until it is gone. It fails if it gets a key.
static int draw_while(const char *flag) {
    xcb_connection_t *server = xcb_connect(NULL, NULL);
    xcb_window_t window = xcb_generate_id(server);
    xcb_create_window(server, 0, window, xcb_setup_roots_iterator(xcb_get_setup(server)).data->root,
                      0, 0, SIDE, SIDE, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, 0, XCB_CW_EVENT_MASK,
                      &(uint32_t){XCB_EVENT_MASK_KEY_PRESS});
    xcb_map_window(server, window);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_XCB_EXT, server, NULL);
    EGLConfig config;
    eglInitialize(display, NULL, NULL);
    eglChooseConfig(display, (EGLint[]){EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE}, &config,
                    1, &(EGLint){0});
    EGLSurface surface = eglCreatePlatformWindowSurface(display, config, &window, NULL);
    eglMakeCurrent(display, surface, surface,
                   eglCreateContext(display, config, NULL,
                                    (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE}));
    bool got_key = false;
    (void)fclose(fopen(flag, "w"));
    for (int frame = 0; frame < 3000 && access(flag, F_OK) == 0; frame++) {
        glClearColor(0, 1, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        eglSwapBuffers(display, surface);
        for (xcb_generic_event_t *event; (event = xcb_poll_for_event(server)); free(event)) {
            got_key |= event->response_type == XCB_KEY_PRESS;
        }
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    eglTerminate(display);
    return got_key ? 1 : 7;
}

static void run_on_a_server(const char *script) {
    if (!KT_HAVE_SDL ||
        system("command -v xvfb-run >/dev/null && command -v xdotool >/dev/null") != 0) {
        assert_null(getenv("KARAT_REQUIRE_XVFB"));
        print_message("SDL, Xvfb or xdotool is not installed, so this test is skipped\n");
        skip();
    }
    char *karat = realpath(KT_BUILD_DIR "/karat", NULL), *program = realpath(own_path, NULL);
    assert_true(karat && program && setenv("KARAT", karat, 1) == 0 &&
                setenv("PROGRAM", program, 1) == 0 && setenv("SCRIPT", script, 1) == 0 &&
                setenv("FOLDER", scratch_path(".").text, 1) == 0);
    free(karat);
    free(program);
    assert_int_equal(
        system("cd \"$FOLDER\" && mkdir -p temporary && xvfb-run -a timeout 120 env -u "
               "XDG_RUNTIME_DIR "
               "XDG_CONFIG_HOME=\"$PWD\" XDG_DATA_HOME=\"$PWD\" TMPDIR=\"$PWD/temporary\" "
               "DBUS_SESSION_BUS_ADDRESS=disabled: sh -ec \"$SCRIPT\""),
        0);
}

// Up from the menu's first entry is "Quit".
#define AWAIT_INSPECTOR "xdotool search --sync --onlyvisible --name Karat windowfocus --sync; "
#define CLOSE_INSPECTOR "xdotool key Escape key Up key space; "

static void a_key_opens_a_frame_and_the_program_goes_on(void **state) {
    (void)state;
    run_on_a_server("\"$KARAT\" run --inspect -- \"$PROGRAM\" running 2>log & run=$!; "
                    "until test -e running; do sleep 0.02; done; "
                    "xdotool mousemove 4 4 key F12; " AWAIT_INSPECTOR
                    "\"$KARAT\" trace temporary/*/frame-* 1 1 | grep -q 'is 0 255 0 255'; "
                    "rm running; " CLOSE_INSPECTOR "status=0; wait $run || status=$?; "
                    "test $status = 7; test -z \"$(ls temporary)\"; grep -q F12 log");
}

static void a_numbered_frame_needs_no_key(void **state) {
    (void)state;
    run_on_a_server(
        "\"$KARAT\" run --inspect --frame 2 --capture kept -- \"$PROGRAM\" running & "
        "run=$!; " AWAIT_INSPECTOR CLOSE_INSPECTOR "wait $run; test -e kept/frame.json; "
        "env -u DISPLAY \"$KARAT\" run --inspect -- true 2>&1 | grep -q 'needs a display'");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return draw_while(argv[1]);
    }
    own_path = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_opens_a_frame_and_the_program_goes_on),
        cmocka_unit_test(a_numbered_frame_needs_no_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
