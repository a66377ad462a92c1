// Displays, configs, surfaces and contexts, without a window.
#include "gl_testing.h"

#include <pthread.h>

#define assert_egl_error(call, error)           \
    do {                                        \
        assert_false(call);                     \
        assert_int_equal(eglGetError(), error); \
    } while (0)

static const EGLint es3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};

static EGLint attribute_of(const gl_rig *rig, EGLConfig config, EGLint name) {
    EGLint value;
    assert_true(eglGetConfigAttrib(rig->display, config, name, &value));
    return value;
}

static EGLSurface enter_pbuffer(const gl_rig *rig, EGLConfig config, EGLint color_space) {
    EGLSurface surface = eglCreatePbufferSurface(
        rig->display, config,
        (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_GL_COLORSPACE, color_space, EGL_NONE});
    assert_true(eglMakeCurrent(rig->display, surface, surface, rig->context));
    // It lives on while it is current.
    assert_true(eglDestroySurface(rig->display, surface));
    return surface;
}

static void each_config_is_what_it_says(void **state) {
    const gl_rig *rig = *state;
    static const EGLint names[][2] = {{EGL_RED_SIZE, GL_RED_BITS},
                                      {EGL_ALPHA_SIZE, GL_ALPHA_BITS},
                                      {EGL_DEPTH_SIZE, GL_DEPTH_BITS},
                                      {EGL_STENCIL_SIZE, GL_STENCIL_BITS},
                                      {EGL_SAMPLES, GL_SAMPLES}};
    EGLConfig configs[64];
    EGLint count;
    assert_true(eglGetConfigs(rig->display, configs, COUNT_OF(configs), &count) && count >= 16);
    use_color_program();
    glUniform4f(0, 0.5f, 0, 1, 0);
    for (EGLint at = 0; at < 2 * count; at++) {
        EGLConfig config = configs[at / 2];
        enter_pbuffer(rig, config, at % 2 ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR);
        for (size_t index = 0; index < COUNT_OF(names); index++) {
            GLint own;
            glGetIntegerv((GLenum)names[index][1], &own);
            assert_int_equal(own, attribute_of(rig, config, names[index][0]));
        }
        draw_quad();
        assert_pixel(3, 3,
                     (at % 2 ? 0xBC00FF00 : 0x8000FF00) |
                         (attribute_of(rig, config, EGL_ALPHA_SIZE) ? 0 : 0xFF));
    }
}

static void the_least_config_that_will_do_comes_first(void **state) {
    const gl_rig *rig = *state;
    EGLint wishes[] = {EGL_DEPTH_SIZE, 17, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE}, count;
    EGLConfig config;
    assert_true(eglChooseConfig(rig->display, wishes, &config, 1, &count) && count == 1);
    assert_int_equal(attribute_of(rig, config, EGL_DEPTH_SIZE), 24);
    assert_int_equal(attribute_of(rig, config, EGL_STENCIL_SIZE), 0);
    assert_int_equal(attribute_of(rig, config, EGL_SAMPLES), 0);
    wishes[1] = 33;
    assert_true(eglChooseConfig(rig->display, wishes, &config, 1, &count) && count == 0);
    wishes[0] = EGL_WIDTH;
    assert_egl_error(eglChooseConfig(rig->display, wishes, &config, 1, &count), EGL_BAD_ATTRIBUTE);
}

static void wrong_handles_get_errors(void **state) {
    const gl_rig *rig = *state;
    EGLDisplay display = rig->display;
    assert_egl_error(eglCreateContext(display, state, EGL_NO_CONTEXT, es3), EGL_BAD_CONFIG);
    assert_egl_error(eglCreateContext(display, rig->config, rig->surface, es3), EGL_BAD_CONTEXT);
    assert_egl_error(eglCreateContext(display, rig->config, EGL_NO_CONTEXT, NULL), EGL_BAD_MATCH);
    assert_egl_error(eglSwapBuffers(display, rig->context), EGL_BAD_SURFACE);
    assert_egl_error(eglMakeCurrent(display, rig->surface, NULL, rig->context), EGL_BAD_MATCH);
    assert_egl_error(eglDestroySync(display, state), EGL_BAD_PARAMETER);
    assert_egl_error(
        eglCreatePbufferSurface(display, rig->config,
                                (EGLint[]){EGL_WIDTH, 1 << 30, EGL_HEIGHT, 1, EGL_NONE}),
        EGL_BAD_ALLOC);
}

static void *paint_texture(void *user) {
    const gl_rig *rig = user;
    const bool is_guarded =
        !eglMakeCurrent(rig->display, NULL, NULL, rig->context) && eglGetError() == EGL_BAD_ACCESS;
    EGLContext own = eglCreateContext(rig->display, rig->config, rig->context, es3);
    if (!is_guarded || !eglMakeCurrent(rig->display, NULL, NULL, own)) {
        return NULL;
    }
    make_framebuffer(0, 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 1, 0, 1});
    return eglReleaseThread() && eglDestroyContext(rig->display, own) ? user : NULL;
}

static void another_thread_draws_into_a_shared_texture(void **state) {
    use_program(NULL, "uniform sampler2D t; out vec4 o; void main() { o = texture(t, vec2(0)); }");
    assert_int_equal(make_texture(GL_TEXTURE_2D), 1);
    fill_level(0, 2, RED);
    draw_quad();
    pthread_t thread;
    void *result = NULL;
    assert_true(!pthread_create(&thread, NULL, paint_texture, *state) &&
                !pthread_join(thread, &result) && result);
    assert_false(glIsFramebuffer(1));
    draw_quad_in(0, 0, 1, 1);
    assert_pixel(0, 0, GREEN);
    assert_pixel(1, 1, RED);
}

static void the_device_has_a_display_whose_context_outlives_it(void **state) {
    (void)state;
    choose_karat();
    EGLDeviceEXT device;
    EGLint count;
    assert_true(
        ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count));
    gl_rig rig = {.display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL)};
    assert_egl_error(eglGetConfigs(rig.display, &rig.config, 1, &count), EGL_NOT_INITIALIZED);
    assert_true(eglInitialize(rig.display, NULL, NULL) &&
                eglGetConfigs(rig.display, &rig.config, 1, &count));
    rig.context = eglCreateContext(rig.display, rig.config, EGL_NO_CONTEXT, es3);
    enter_pbuffer(&rig, rig.config, EGL_GL_COLORSPACE_LINEAR);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 1, 0, 1});
    assert_true(eglTerminate(rig.display));
    assert_pixel(0, 0, GREEN);
    assert_true(eglReleaseThread());
}

// It is what a program gets that names no size.
static void a_pbuffer_of_no_size_takes_every_call(void **state) {
    const gl_rig *rig = *state;
    EGLSurface empty = eglCreatePbufferSurface(rig->display, rig->config, NULL);
    assert_true(eglMakeCurrent(rig->display, empty, empty, rig->context));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    use_color_program();
    draw_quad();
    glBlitFramebuffer(0, 0, 1, 1, 1, 1, 2, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 1, 1, 0);
    assert_pixel(0, 0, 0x01020304); // as it was before the read
    assert_true(eglSwapBuffers(rig->display, empty));
    assert_true(eglDestroySurface(rig->display, empty));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_TEST(a_pbuffer_of_no_size_takes_every_call),
        GL_TEST(each_config_is_what_it_says),
        GL_TEST(the_least_config_that_will_do_comes_first),
        GL_TEST(wrong_handles_get_errors),
        GL_TEST(another_thread_draws_into_a_shared_texture),
        cmocka_unit_test(the_device_has_a_display_whose_context_outlives_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
