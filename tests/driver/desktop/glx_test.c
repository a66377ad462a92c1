// GLX. The program starts itself again, on an X server of its own.
#include "build_settings.h"
#include "desktop_testing.h"

#include <GL/glx.h>
#include <stdlib.h>
#include <unistd.h>

static bool has_server;
static Display *display;

static void connect_to_server(void) {
    if (!has_server) {
        assert_null(getenv("KARAT_REQUIRE_XVFB"));
        print_message("Xvfb is not installed, so this test is skipped\n");
        skip();
    }
    assert_non_null(display = XOpenDisplay(NULL));
}

static int disconnect(void **state) {
    (void)state;
    return display && !(glXMakeCurrent(display, None, NULL) && XCloseDisplay(display) == 0);
}

static Window open_window(XVisualInfo *visual) {
    const Window root = DefaultRootWindow(display);
    const Window window = XCreateWindow(
        display, root, 0, 0, SIDE, SIDE, 0, visual->depth, InputOutput, visual->visual, CWColormap,
        &(XSetWindowAttributes){.colormap =
                                    XCreateColormap(display, root, visual->visual, AllocNone)});
    XMapWindow(display, window);
    XFree(visual);
    return window;
}

// As 0xRRGGBBAA, with rows from the top.
static uint32_t shown_at(Window window, int x, int y) {
    glXWaitGL();
    XImage *image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    const uint32_t color = (uint32_t)XGetPixel(image, 0, 0) << 8 | 0xFF;
    XDestroyImage(image);
    return color;
}

static void fill(GLfloat red, GLfloat green, GLfloat blue) {
    assert_string_equal(glGetString(GL_RENDERER), "Karat");
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){red, green, blue, 1});
}

static GLXFBConfig choose_config(const int *wishes) {
    GLXFBConfig *all = glXChooseFBConfig(display, 0, wishes, &(int){0});
    GLXFBConfig first = all ? all[0] : NULL;
    XFree(all);
    return first;
}

static GLXContext create_version(GLXFBConfig config, GLXContext shared, int major, int minor) {
    const PFNGLXCREATECONTEXTATTRIBSARBPROC create =
        (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress(
            (const GLubyte *)"glXCreateContextAttribsARB");
    return create(
        display, config, shared, True,
        (int[]){GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor, None});
}

static void a_swap_shows_the_frame_and_takes_the_new_size(void **state) {
    (void)state;
    connect_to_server();
    GLXFBConfig config = choose_config((int[]){GLX_DOUBLEBUFFER, True, GLX_SAMPLES, 2, None});
    const Window window = open_window(glXGetVisualFromFBConfig(display, config));
    const GLXWindow drawable = glXCreateWindow(display, config, window, NULL);
    GLXContext context = create_version(config, NULL, 3, 2);
    assert_true(glXMakeContextCurrent(display, drawable, drawable, context));
    assert_contains((const char *)glGetString(GL_VERSION), "3.3 (Core Profile)");
    GLint samples;
    glGetIntegerv(GL_SAMPLES, &samples);
    assert_int_equal(samples, 4);

    fill(1, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    fill(0, 0, 1);
    glDisable(GL_SCISSOR_TEST);
    assert_int_not_equal(shown_at(window, 0, 0), RED);
    glXSwapBuffers(display, drawable);
    assert_int_equal(shown_at(window, 0, 0), RED);
    assert_int_equal(shown_at(window, 0, SIDE - 1), BLUE);

    XResizeWindow(display, window, 2 * SIDE, SIDE);
    fill(0, 1, 0);
    glXSwapBuffers(display, drawable);
    assert_int_equal(shown_at(window, 2 * SIDE - 1, 0), GREEN);
    glXDestroyContext(display, context);
}

static void a_single_buffer_shows_at_a_flush(void **state) {
    (void)state;
    connect_to_server();
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DEPTH_SIZE, 1, None});
    GLXContext context = glXCreateContext(display, visual, NULL, True);
    const Window window = open_window(visual);
    assert_true(glXMakeCurrent(display, window, context));
    assert_contains((const char *)glGetString(GL_VERSION), "Compatibility");
    fill(0, 1, 0);
    glFlush();
    assert_int_equal(shown_at(window, 0, 0), GREEN);
    glXDestroyContext(display, context);
}

static void contexts_share_textures_and_a_pbuffer(void **state) {
    (void)state;
    connect_to_server();
    GLXFBConfig config = choose_config((int[]){GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None});
    const GLXPbuffer pbuffer = glXCreatePbuffer(
        display, config, (int[]){GLX_PBUFFER_WIDTH, 3, GLX_PBUFFER_HEIGHT, 2, None});
    GLXContext first = create_version(config, NULL, 3, 3);
    GLXContext second = create_version(config, first, 2, 1);
    assert_true(glXMakeCurrent(display, pbuffer, first));
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    fill(0, 0, 1);
    assert_true(glXMakeCurrent(display, pbuffer, second));
    glXDestroyContext(display, first);
    assert_true(glIsTexture(texture));
    assert_pixel(2, 1, BLUE);
    glXDestroyContext(display, second);
}

static void what_karat_lacks_is_refused(void **state) {
    (void)state;
    connect_to_server();
    assert_null(choose_config((int[]){GLX_STEREO, True, None}));
    assert_null(choose_config((int[]){GLX_ACCUM_RED_SIZE, 1, None}));
    assert_null(create_version(choose_config(NULL), NULL, 4, 0));
}

int main(int argc, char **argv) {
    has_server = argc > 1;
    if (!has_server) {
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 64x64x24 -noreset", "env",
               "__GLX_VENDOR_LIBRARY_NAME=karat", "LD_LIBRARY_PATH=" KT_BUILD_DIR, argv[0], "again",
               NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_swap_shows_the_frame_and_takes_the_new_size, disconnect),
        cmocka_unit_test_teardown(a_single_buffer_shows_at_a_flush, disconnect),
        cmocka_unit_test_teardown(contexts_share_textures_and_a_pbuffer, disconnect),
        cmocka_unit_test_teardown(what_karat_lacks_is_refused, disconnect)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
