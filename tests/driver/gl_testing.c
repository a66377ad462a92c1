#include "gl_testing.h"

#include "build_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void choose_karat(void) {
    assert_int_equal(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", KT_BUILD_DIR "/karat-egl.json", 1),
                     0);
}

EGLDisplay open_display(void) {
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    return display;
}

gl_rig open_rig(EGLContext shared, EGLint samples, const EGLint *context_attributes) {
    gl_rig rig = {.display = open_display()};
    const EGLint wishes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_STENCIL_SIZE, 8,
        EGL_SAMPLES,      samples,         EGL_NONE};
    const EGLint usual[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE,
                            EGL_NONE};
    EGLint count;
    assert_true(eglChooseConfig(rig.display, wishes, &rig.config, 1, &count) && count == 1);
    rig.surface = eglCreatePbufferSurface(rig.display, rig.config,
                                          (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    rig.context = eglCreateContext(rig.display, rig.config, shared,
                                   context_attributes ? context_attributes : usual);
    assert_true(eglMakeCurrent(rig.display, rig.surface, rig.surface, rig.context));
    assert_string_equal(glGetString(GL_RENDERER), "Karat");
    return rig;
}

void close_rig(gl_rig rig) {
    assert_true(eglDestroyContext(rig.display, rig.context));
    assert_true(eglDestroySurface(rig.display, rig.surface));
    assert_true(eglReleaseThread());
}

int begin_gl_test(void **state) {
    static gl_rig rig;
    choose_karat();
    rig = open_rig(EGL_NO_CONTEXT, 0, NULL);
    *state = &rig;
    return 0;
}

int end_gl_test(void **state) {
    if (glGetError() != GL_NO_ERROR) {
        FAIL_TEST("an error was left behind:\n%s", take_messages());
    }
    close_rig(*(gl_rig *)*state);
    return 0;
}

const char *take_messages(void) {
    static char text[1 << 16];
    GLsizei length;
    char *end = text;
    while (glGetDebugMessageLog(1, (GLsizei)(text + sizeof text - 1 - end), NULL, NULL, NULL, NULL,
                                &length, end)) {
        end += length;
        end[-1] = '\n';
    }
    *end = '\0';
    return text;
}

// After a fork, a call to EGL would make libglvnd drop the context.
static bool is_desktop(void) {
    return !strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
}

void attach_shader(GLuint program, GLenum stage, const char *text) {
    const char *head = is_desktop()
                           ? "#version 330\n"
                           : "#version 300 es\nprecision highp float; precision highp int;\n";
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){strstr(text, "#version") ? "" : head, text}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint try_program(const char *vertex, const char *fragment, const char *captured) {
    const char *usual =
        "in vec2 corner; out vec2 uv; const float z = 0.5;"
        "void main() { uv = corner; gl_Position = vec4(vec3(corner, z) * 2. - 1., 1); }";
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex ? vertex : usual);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glBindAttribLocation(program, 0, "corner");
    glTransformFeedbackVaryings(program, captured != NULL, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    return program;
}

GLuint use_linked(GLuint program) {
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        FAIL_TEST("%s", take_messages());
    }
    glUseProgram(program);
    return program;
}

GLuint use_program(const char *vertex, const char *fragment) {
    return use_linked(try_program(vertex, fragment, NULL));
}

GLuint use_color_program(void) {
    return use_program(NULL, "uniform vec4 color; out vec4 o; void main() { o = color; }");
}

void draw_quad(void) {
    static const GLubyte corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    const bool has_buffer = is_desktop() && make_buffer(GL_ARRAY_BUFFER, sizeof corners, corners);
    glVertexAttribPointer(0, 2, GL_UNSIGNED_BYTE, GL_FALSE, 0, has_buffer ? NULL : corners);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void draw_quad_in(GLint x, GLint y, GLsizei width, GLsizei height) {
    glViewport(x, y, width, height);
    draw_quad();
    glViewport(0, 0, SIDE, SIDE);
}

GLuint make_texture(GLenum target) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void fill_level(GLint level, GLsizei side, uint32_t color) {
    GLubyte bytes[4 * SIDE * SIDE];
    for (size_t at = 0; at < sizeof bytes; at++) {
        bytes[at] = (GLubyte)(color >> (24 - at % 4 * 8));
    }
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
}

GLuint make_buffer(GLenum target, GLsizeiptr size, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

static void attach_renderbuffer(GLenum attachment, GLenum format, GLsizei samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

GLuint make_framebuffer(GLenum color, GLenum depth_stencil, GLsizei samples) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (color) {
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, color, samples);
    }
    if (depth_stencil) {
        attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, depth_stencil, samples);
    }
    return framebuffer;
}

uint32_t pixel_at(GLint x, GLint y) {
    GLubyte bytes[4] = {1, 2, 3, 4};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}
