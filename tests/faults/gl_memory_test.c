// The GL driver when memory runs out. It is linked into this program, so that its allocations can
// be made to fail.
#include "../driver/random/random_calls.h"
#include "allocations.h"
#include "heap.h"

#include <stdlib.h>

static gl_rig rig;

static int open_own_driver(void **state) {
    (void)state;
    // An empty name is the program itself.
    const test_path vendor = scratch_text(
        "own.json", "{\"file_format_version\": \"1.0.0\", \"ICD\": {\"library_path\": \"\"}}");
    assert_int_equal(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendor.text, 1), 0);
    // So allocations come in one order.
    assert_int_equal(setenv("KARAT_THREADS", "1", 1), 0);
    rig = open_rig(EGL_NO_CONTEXT, 4, NULL);
    return 0;
}

// The driver keeps its lists for the life of the process, so only a sanitizer can tell a leak.
static void end_job(bool lacked_memory) {
    if (lacked_memory && accept_failure("out of memory", "the driver")) {
        give_up();
    }
    (void)heap_unwatch();
}

// Later errors may follow from the first, which is the one that GL keeps.
static void end_gl_job(void) {
    const uint32_t pixels[] = {pixel_at(1, 1), pixel_at(SIDE - 2, SIDE - 2)};
    note(pixels, sizeof pixels);
    const GLenum first = glGetError();
    assert_true(first == GL_NO_ERROR || first == GL_OUT_OF_MEMORY);
    end_job(first == GL_OUT_OF_MEMORY);
}

static void fail_each_after_a_first_run(void (*job)(void)) {
    job();
    fail_each_allocation(job);
}

static void make_a_context(void) {
    EGLContext context = eglCreateContext(rig.display, rig.config, rig.context,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    EGLSurface surface =
        context ? eglCreatePbufferSurface(rig.display, rig.config,
                                          (EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE})
                : EGL_NO_SURFACE;
    assert_int_equal(eglGetError(), surface ? EGL_SUCCESS : EGL_BAD_ALLOC);
    (void)eglDestroySurface(rig.display, surface);
    (void)eglDestroyContext(rig.display, context);
    end_job(!surface);
}

static void contexts_and_surfaces(void **state) {
    (void)state;
    fail_each_after_a_first_run(make_a_context);
}

static void link_and_draw(void) {
    const GLuint program = try_program(NULL, "out vec4 o; void main() { o = vec4(1); }", "uv");
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program);
    draw_quad();
    glUseProgram(0);
    glDeleteProgram(program);
    end_gl_job();
}

static void shaders_and_programs(void **state) {
    (void)state;
    fail_each_after_a_first_run(link_and_draw);
}

// Each change comes while the frame holds what it changes.
static void draw_through_a_texture(void) {
    GLuint framebuffer, query, passed = 0;
    const GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, 16, (GLfloat[]){0, 0, 1, 0});
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(0, SIDE, RED);
    glGenerateMipmap(GL_TEXTURE_2D);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    draw_quad();
    glDeleteFramebuffers(1, &framebuffer);
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    draw_quad();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    fill_level(0, SIDE, BLACK);
    glBufferSubData(GL_UNIFORM_BUFFER, 4, 4, &(GLfloat){1});
    draw_quad_in(0, 0, 4, 4);
    assert_true(eglSwapBuffers(rig.display, rig.surface));
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
    note(&passed, sizeof passed);
    glDeleteQueries(1, &query);
    glDeleteTextures(1, &texture);
    glDeleteBuffers(1, &buffer);
    end_gl_job();
}

static void objects_and_frames(void **state) {
    (void)state;
    use_program(NULL, "uniform sampler2D t; uniform B { vec4 more; }; in vec2 uv; out vec4 o;"
                      "void main() { o = texture(t, uv) + more; }");
    draw_through_a_texture();
    assert_pixel(1, 1, GREEN | BLUE);
    assert_pixel(SIDE - 2, SIDE - 2, RED | BLUE);
    fail_each_allocation(draw_through_a_texture);
}

static random_source scarcity;
static uint32_t failures;

static bool fails_at_times(void) {
    const bool fails = random_below(&scarcity, 8) == 0;
    failures += fails;
    return fails;
}

static void random_calls_do_not_crash(void **state) {
    (void)state;
    static uint8_t given[GIVEN_BYTES], answer[ANSWER_BYTES];
    sequence self = {.given = given, .answer = answer};
    for (uint32_t seed = 1; seed <= seed_count(3); seed++) {
        self.random = scarcity = (random_source){seed};
        const gl_rig own = open_rig(EGL_NO_CONTEXT, seed % 2 ? 0 : 4, NULL);
        glDisable(GL_DEBUG_OUTPUT);
        furnish_context(&self);
        heap_watch(fails_at_times);
        for (int step = 0; step < 1000; step++) {
            (one_in(&self, 2) ? make_any_move : make_any_call)(&self);
        }
        close_rig(own);
        (void)heap_unwatch();
    }
    assert_true(failures > 100 && self.draws > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contexts_and_surfaces), cmocka_unit_test(shaders_and_programs),
        cmocka_unit_test(objects_and_frames), cmocka_unit_test(random_calls_do_not_crash)};
    return cmocka_run_group_tests(tests, open_own_driver, NULL);
}
