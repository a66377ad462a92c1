// karat-bench-gl is a worker that draws through whichever driver libglvnd gives it.
#include "programs.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    bench_program *run;
    EGLint samples;
} programs[] = {
    {"shader", draw_shader, 0},   {"sprites", draw_sprites, 0},  {"text", draw_text, 0},
    {"uploads", draw_uploads, 0}, {"reads", draw_read_backs, 0}, {"particles", draw_particles, 0},
    {"widgets", draw_widgets, 0}, {"many", draw_many, 0},        {"deferred", draw_deferred, 0},
    {"crowd", draw_crowd, 0},     {"shadows", draw_shadows, 4},  {"scene", draw_scene, 0}};

static EGLDisplay display;
static EGLSurface surface;

static void open_surface(const bench_task *task, EGLint samples) {
    // clang-format off
    const EGLint wishes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                             EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
                             EGL_SAMPLES, samples, EGL_NONE};
    // clang-format on
    const EGLint size[] = {EGL_WIDTH, (EGLint)task->width, EGL_HEIGHT, (EGLint)task->height,
                           EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config;
    EGLint count;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, wishes, &config, 1, &count) || count == 0 ||
        !(surface = eglCreatePbufferSurface(display, config, size)) ||
        !eglMakeCurrent(display, surface, surface,
                        eglCreateContext(display, config, EGL_NO_CONTEXT, version))) {
        bench_gl_fail("EGL gives no context");
    }
}

// Mesa's swap of a pbuffer would leave the frame undrawn, for the next clear to drop.
float next_frame(void) {
    static bool has_drawn;
    if (has_drawn) {
        glFlush();
        eglSwapBuffers(display, surface);
    }
    has_drawn = true;
    bench_gl_await_frame();
    glClearColor(0.4f, 0.6f, 0.9f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return (float)bench_gl_seconds();
}

static void attach(GLuint program, GLenum stage, const char *head, const char *text) {
    const char *version = "#version 300 es\nprecision highp float;\n";
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){version, head, text}, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        bench_gl_fail(log);
    }
    glAttachShader(program, shader);
}

GLuint use_shaders(const char *vertex, const char *fragment) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "layout(location = 0) in vec4 place; layout(location = 1) in vec4 normal;"
           "layout(location = 2) in vec2 uv; out vec2 v_uv;",
           vertex ? vertex
                  : "void main() { v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);"
                    "gl_Position = vec4(2. * v_uv - 1., 0, 1); }");
    attach(program, GL_FRAGMENT_SHADER, "in vec2 v_uv; layout(location = 0) out vec4 result;",
           fragment);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

GLint uniform(const char *name) {
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

void draw_screen(void) {
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

float chance(uint32_t number) {
    number = (number ^ number >> 15) * 0x9E3779B1;
    number = (number ^ number >> 13) * 0x85EBCA77;
    return (float)((number ^ number >> 16) >> 8) * 0x1p-24f;
}

static int wave(int at, int period) {
    return abs(at % period * 510 / period - 255);
}

uint8_t *make_texels(GLsizei width, GLsizei height) {
    uint8_t *texels = calloc((size_t)width * (size_t)height, 4), *next = texels;
    for (int y = 0; texels && y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int across = x % 32 * 2 - 31, down = y % 32 * 2 - 31;
            const int alpha = (900 - across * across - down * down) / 2;
            *next++ = (uint8_t)wave(x + y / 2, 128);
            *next++ = (uint8_t)wave(y, 64);
            *next++ = (uint8_t)wave(x, 256);
            *next++ = (uint8_t)(alpha < 0 ? 0 : alpha > 255 ? 255 : alpha);
        }
    }
    return texels;
}

GLuint make_texture(GLenum format, GLsizei width, GLsizei height, GLenum attachment) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, attachment ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, attachment ? GL_NEAREST : GL_LINEAR);
    if (attachment) {
        glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
        return texture;
    }
    uint8_t *texels = make_texels(width, height);
    for (GLsizei at = 0; texels && format == GL_R8 && at < width * height; at++) {
        texels[at] = texels[4 * at + 3];
    }
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 format == GL_R8 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, texels);
    free(texels);
    return texture;
}

GLuint make_buffer(GLenum target, size_t size, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    return buffer;
}

GLuint make_framebuffer(void) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

void set_floats(GLuint location, GLint count, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
    glEnableVertexAttribArray(location);
}

int main(void) {
    const bench_task *task = bench_gl_task();
    const bench_row *row = bench_find_row(task->row, true);
    for (size_t index = 0; index < sizeof programs / sizeof *programs; index++) {
        if (strcmp(programs[index].name, row->program) == 0) {
            open_surface(task, programs[index].samples);
            programs[index].run(row, (GLsizei)task->width, (GLsizei)task->height);
        }
    }
    bench_gl_fail("there is no such program");
}
