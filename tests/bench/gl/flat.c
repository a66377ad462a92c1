// Programs that draw in two dimensions.
#include "programs.h"

#include <math.h>
#include <stdlib.h>

static const char textured[] =
    "uniform sampler2D image; void main() { result = texture(image, v_uv); }";

void draw_shader(const bench_row *row, GLsizei width, GLsizei height) {
    char body[8192] = "", text[sizeof body + 256];
    FILE *file = fopen(row->frag, "r");
    if (!file || !fread(body, 1, sizeof body - 1, file) || fclose(file) != 0) {
        bench_gl_fail("cannot read its shader");
    }
    (void)snprintf(text, sizeof text,
                   "uniform vec3 iResolution; uniform float iTime;\n%s\n"
                   "void main() { mainImage(result, gl_FragCoord.xy); }",
                   body);
    use_shaders(NULL, text);
    glUniform3f(uniform("iResolution"), (float)width, (float)height, 1);
    for (;;) {
        glUniform1f(uniform("iTime"), next_frame());
        draw_screen();
    }
}

// --- Streamed rectangles -------------------------------------------------------------------------

enum { BATCH = 500, ATLAS = 512, CELL = 32 };

typedef struct corner {
    uint8_t color[4];
    float x, y, u, v;
} corner;

typedef struct batch {
    corner corners[BATCH][4];
    int count;
} batch;

static batch *begin_batches(GLsizei width, GLsizei height, const char *fragment) {
    static batch self;
    static uint16_t indices[BATCH][6];
    for (int at = 0; at < 6 * BATCH; at++) {
        indices[at / 6][at % 6] = (uint16_t)(at / 6 * 4 + "\0\1\2\2\1\3"[at % 6]);
    }
    use_shaders("uniform vec2 size; out vec4 tint; void main() { v_uv = uv; tint = normal;"
                "gl_Position = vec4(place.xy / size * 2. - 1., 0, 1); }",
                fragment);
    glUniform2f(uniform("size"), (float)width, (float)height);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    make_buffer(GL_ARRAY_BUFFER, sizeof self.corners, NULL);
    set_floats(0, 2, sizeof(corner), offsetof(corner, x));
    set_floats(2, 2, sizeof(corner), offsetof(corner, u));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(corner), NULL);
    glEnableVertexAttribArray(1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return &self;
}

static void flush(batch *self) {
    glBufferSubData(GL_ARRAY_BUFFER, 0, self->count * (GLsizeiptr)sizeof *self->corners,
                    self->corners);
    glDrawElements(GL_TRIANGLES, 6 * self->count, GL_UNSIGNED_SHORT, NULL);
    self->count = 0;
}

// `number` picks its cell of the atlas, and its tint.
static void add(batch *self, uint32_t number, kt_vec2 at, kt_vec2 size) {
    const uint32_t cell = (uint32_t)(chance(number) * 256), cells = ATLAS / CELL;
    for (uint32_t index = 0; index < 4; index++) {
        const uint32_t right = index % 2, up = index / 2;
        const uint32_t column = cell % cells + right, row = cell / cells + up;
        self->corners[self->count][index] =
            (corner){{255, (uint8_t)(128 + number % 128), (uint8_t)cell, 255},
                     at.x + size.x * (float)right,
                     at.y + size.y * (float)up,
                     (float)column / (float)cells,
                     (float)row / (float)cells};
    }
    if (++self->count == BATCH) {
        flush(self);
    }
}

static const char tinted[] = "uniform sampler2D image; in vec4 tint;"
                             "void main() { result = tint * texture(image, v_uv); }";
static const char glyph[] = "uniform sampler2D image; in vec4 tint; void main() {"
                            "result = vec4(tint.rgb, tint.a * texture(image, v_uv).r); }";

void draw_sprites(const bench_row *row, GLsizei width, GLsizei height) {
    batch *sprites = begin_batches(width, height, tinted);
    make_texture(GL_RGBA8, ATLAS, ATLAS, 0);
    for (;;) {
        const float time = next_frame();
        for (uint32_t index = 0; index < (uint32_t)row->count; index++) {
            const float x = chance(3 * index) + 0.05f * time * chance(3 * index + 1);
            const kt_vec2 at = {(x - floorf(x)) * (float)(width - CELL),
                                chance(3 * index + 2) * (float)(height - CELL)};
            add(sprites, index, at, (kt_vec2){CELL, CELL});
        }
        flush(sprites);
    }
}

// Each line is a draw.
static void write_lines(batch *glyphs, kt_rect box, uint32_t first) {
    for (int y = box.y; y + 16 <= box.y + box.height; y += 16) {
        for (int x = box.x; x + 8 <= box.x + box.width; x += 8) {
            add(glyphs, first++, (kt_vec2){(float)x, (float)y}, (kt_vec2){8, 14});
        }
        flush(glyphs);
    }
}

void draw_text(const bench_row *row, GLsizei width, GLsizei height) {
    (void)row;
    batch *glyphs = begin_batches(width, height, glyph);
    make_texture(GL_R8, ATLAS, ATLAS, 0);
    for (;;) {
        write_lines(glyphs, (kt_rect){0, 0, width, height}, (uint32_t)(1000 * next_frame()));
    }
}

// Panels over one another, each with a scissor, a rounded shape in the stencil, and text.
void draw_widgets(const bench_row *row, GLsizei width, GLsizei height) {
    const GLuint shape =
        use_shaders(NULL, "uniform vec4 color; void main() { vec2 d = max(abs(v_uv - .5) - .4, 0.);"
                          "if (dot(d, d) > .01) discard; result = color * (.7 + .3 * v_uv.y); }");
    const GLint color = uniform("color");
    batch *glyphs = begin_batches(width, height, glyph);
    GLint text;
    glGetIntegerv(GL_CURRENT_PROGRAM, &text);
    make_texture(GL_R8, ATLAS, ATLAS, 0);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (;;) {
        const int scroll = (int)(20 * next_frame()) % 16;
        glEnable(GL_SCISSOR_TEST);
        for (uint32_t index = 1; index <= (uint32_t)row->count; index++) {
            const kt_rect box = {(int)(chance(index) * 0.8f * (float)width),
                                 (int)(chance(~index) * 0.8f * (float)height), width / 5,
                                 height / 5};
            glScissor(box.x, box.y, box.width, box.height);
            glViewport(box.x, box.y, box.width, box.height);
            glUseProgram(shape);
            glUniform4f(color, 0.2f, 0.3f * chance(7 * index), 0.4f, 0.95f);
            glStencilFunc(GL_ALWAYS, (GLint)index, 255);
            draw_screen();
            glViewport(0, 0, width, height);
            glUseProgram((GLuint)text);
            glStencilFunc(GL_EQUAL, (GLint)index, 255);
            write_lines(glyphs, (kt_rect){box.x, box.y + scroll, box.width, box.height}, index);
        }
        glDisable(GL_SCISSOR_TEST);
    }
}

void draw_particles(const bench_row *row, GLsizei width, GLsizei height) {
    (void)width, (void)height;
    kt_vec4 *seeds = calloc((size_t)row->count, sizeof *seeds);
    for (uint32_t index = 0; seeds && index < (uint32_t)row->count; index++) {
        seeds[index] = (kt_vec4){chance(4 * index), chance(4 * index + 1), chance(4 * index + 2),
                                 chance(4 * index + 3)};
    }
    make_buffer(GL_ARRAY_BUFFER, (size_t)row->count * sizeof *seeds, seeds);
    free(seeds);
    set_floats(0, 4, 0, 0);
    glVertexAttribDivisor(0, 1);
    use_shaders(
        "uniform float time; out float age; void main() {"
        "age = fract(place.z + .1 * time); v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);"
        "vec2 at = vec2((place.x - .5) * 2., (4. + 3. * place.y) * (1. - age)) * age;"
        "gl_Position = vec4(at + (v_uv - .5) * vec2(.02, .035) * place.w - vec2(0, .9), 0, 1); }",
        "in float age; void main() { float glow = max(1. - 2. * length(v_uv - .5), 0.);"
        "result = glow * vec4(.3, .2 - .2 * age, .05, 0); }");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (;;) {
        glUniform1f(uniform("time"), next_frame());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, row->count);
    }
}

// --- Transfers -----------------------------------------------------------------------------------

// As a video player does.
void draw_uploads(const bench_row *row, GLsizei width, GLsizei height) {
    (void)row;
    enum { SPARE_ROWS = 64 };
    use_shaders(NULL, textured);
    make_texture(GL_RGBA8, width, height, 0);
    const uint8_t *film = make_texels(width, height + SPARE_ROWS);
    for (;;) {
        const ptrdiff_t first_row = (ptrdiff_t)(1000 * next_frame()) % SPARE_ROWS;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        film + 4 * first_row * width);
        draw_screen();
    }
}

// As a screenshot test does.
void draw_read_backs(const bench_row *row, GLsizei width, GLsizei height) {
    (void)row;
    use_shaders(NULL, "uniform float time; void main() { result = vec4(v_uv, fract(time), 1); }");
    uint8_t *pixels = make_texels(width, height);
    for (;;) {
        glUniform1f(uniform("time"), next_frame());
        draw_screen();
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
}
