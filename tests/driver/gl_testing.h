// The driver's tests are ordinary programs, which reach it through libglvnd.
#ifndef KT_TESTS_GL_TESTING_H
#define KT_TESTS_GL_TESTING_H

#include "support/testing.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>

#include <GLES2/gl2ext.h>

enum { SIDE = 16 };

// As 0xRRGGBBAA.
#define BLACK 0x000000FFU
#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
#define WHITE 0xFFFFFFFFU

typedef struct gl_rig {
    EGLDisplay display;
    EGLConfig config;
    EGLSurface surface;
    EGLContext context;
} gl_rig;

// Makes libglvnd load this build's driver. It must come before any call of EGL.
void choose_karat(void);
EGLDisplay open_display(void);
// A current context, which is checked to be Karat's, with a pbuffer of SIDE x SIDE.
gl_rig open_rig(EGLContext shared, EGLint samples, const EGLint *context_attributes);
void close_rig(gl_rig rig);

// A test with a fresh debug context, which must leave no error behind. Its state is the gl_rig.
int begin_gl_test(void **state);
int end_gl_test(void **state);
#define GL_TEST(name) cmocka_unit_test_setup_teardown(name, begin_gl_test, end_gl_test)

// The messages since the last call, one a line.
const char *take_messages(void);
#define assert_refused(call, error, reason)       \
    do {                                          \
        (void)take_messages();                    \
        call;                                     \
        assert_int_equal(glGetError(), error);    \
        assert_contains(take_messages(), reason); \
    } while (0)

// Text without a #version is GLSL ES 3.00 with high precision, or on the desktop GLSL 3.30.
void attach_shader(GLuint program, GLenum stage, const char *text);
// The program may have failed.
GLuint try_program(const char *vertex, const char *fragment, const char *captured);
GLuint use_linked(GLuint program);
// It is in use. Without a vertex shader, `uv` runs from 0 to 1 across draw_quad(), at depth `z`.
GLuint use_program(const char *vertex, const char *fragment);
// Its colour is the uniform at location 0.
GLuint use_color_program(void);
// Covers the viewport, from attribute 0.
void draw_quad(void);
void draw_quad_in(GLint x, GLint y, GLsizei width, GLsizei height);

// It is bound, and filters by GL_NEAREST.
GLuint make_texture(GLenum target);
// Gives a level of the bound 2D texture one colour.
void fill_level(GLint level, GLsizei side, uint32_t color);
GLuint make_buffer(GLenum target, GLsizeiptr size, const void *data);
// It is bound, with a renderbuffer of SIDE x SIDE for each format that is not 0.
GLuint make_framebuffer(GLenum color, GLenum depth_stencil, GLsizei samples);

uint32_t pixel_at(GLint x, GLint y);
#define assert_pixel(x, y, color) assert_int_equal(pixel_at(x, y), color)

#endif
