// The benchmark's own GL programs, and what they share.
#ifndef KT_TESTS_BENCH_GL_PROGRAMS_H
#define KT_TESTS_BENCH_GL_PROGRAMS_H

#include "turns.h"

#include <GLES3/gl3.h>

// Its context is current, and it draws for as long as next_frame() returns.
typedef void bench_program(const bench_row *row, GLsizei width, GLsizei height);

bench_program draw_shader, draw_sprites, draw_text, draw_uploads, draw_read_backs, draw_particles,
    draw_widgets;                                                             // flat.c
bench_program draw_many, draw_deferred, draw_crowd, draw_shadows, draw_scene; // solid.c

// Ends the frame before, clears the surface, and gives the time.
float next_frame(void);

// GLSL ES 3.00, and the result is in use. A vertex shader has `place`, `normal` and `uv`, at
// locations 0 to 2. Without one, `v_uv` runs across draw_screen().
GLuint use_shaders(const char *vertex, const char *fragment);
GLint uniform(const char *name);
void draw_screen(void);

// From 0 to 1, and the same for each number.
float chance(uint32_t number);
// Soft blobs of colour, in discs of alpha. The caller frees them.
uint8_t *make_texels(GLsizei width, GLsizei height);
// It is bound. With an `attachment` it is empty, and a target of the bound framebuffer.
GLuint make_texture(GLenum format, GLsizei width, GLsizei height, GLenum attachment);
GLuint make_buffer(GLenum target, size_t size, const void *data);
GLuint make_framebuffer(void);
void set_floats(GLuint location, GLint count, size_t stride, size_t offset);

#endif
