// A driver may lay out a block that is not std140 as it likes, so each member is moved by itself.
#include "gl.h"

#if KT_HAVE_GL
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Binding 0 is that of a twin's records.
enum { FIRST_BINDING = 1 };

typedef struct block {
    GLuint buffer; // 0: the driver has dropped the block
    GLint size;
} block;

struct kt_gl_blocks {
    block *blocks;
    kt_glsl_uniform *members; // for each uniform, its place in the driver's block, or a count of 0
    void *numbers, *bytes;    // room for any member, and for any block
    uint32_t block_count;
};

static GLint ask(GLuint program, GLuint uniform, GLenum question) {
    GLint answer = 0;
    glGetActiveUniformsiv(program, 1, &uniform, question, &answer);
    return answer;
}

// OpenGL lists the members of an array of blocks once, without the index.
static kt_glsl_uniform find_member(GLuint program, const char *block_name, kt_glsl_uniform own) {
    const size_t stem = strcspn(block_name, "[");
    char name[1024];
    (void)snprintf(name, sizeof name, "%.*s%s", (int)(block_name[stem] ? stem : 0), block_name,
                   block_name[stem] ? own.name + strlen(block_name) : own.name);
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program, 1, &(const GLchar *){name}, &index);
    if (index == GL_INVALID_INDEX) {
        return (kt_glsl_uniform){0};
    }
    own.count = (uint32_t)ask(program, index, GL_UNIFORM_SIZE);
    own.offset = (uint32_t)ask(program, index, GL_UNIFORM_OFFSET);
    own.array_stride = (uint32_t)ask(program, index, GL_UNIFORM_ARRAY_STRIDE);
    own.matrix_stride = (uint32_t)ask(program, index, GL_UNIFORM_MATRIX_STRIDE);
    own.row_major = ask(program, index, GL_UNIFORM_IS_ROW_MAJOR);
    return own;
}

kt_gl_blocks *kt_gl_blocks_create(GLuint program, const kt_glsl_interface *has) {
    kt_gl_blocks *self = calloc(1, sizeof *self);
    if (!self || !(self->blocks = calloc(has->block_count + 1, sizeof *self->blocks)) ||
        !(self->members = calloc(has->uniform_count + 1, sizeof *self->members))) {
        kt_gl_blocks_destroy(self);
        return NULL;
    }
    GLint largest = 1;
    for (; self->block_count < has->block_count; self->block_count++) {
        block *own = &self->blocks[self->block_count];
        const GLuint index = glGetUniformBlockIndex(program, has->blocks[self->block_count].name);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, FIRST_BINDING + self->block_count);
            glGetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &own->size);
            glCreateBuffers(1, &own->buffer);
            largest = own->size > largest ? own->size : largest;
        }
    }
    for (uint32_t index = 0; index < has->uniform_count; index++) {
        const kt_glsl_uniform *own = &has->uniforms[index];
        if (own->block >= 0) {
            self->members[index] = find_member(program, has->blocks[own->block].name, *own);
        }
    }
    self->numbers = malloc((size_t)has->size + 1);
    self->bytes = calloc((size_t)largest, 1);
    if (!self->numbers || !self->bytes) {
        kt_gl_blocks_destroy(self);
        return NULL;
    }
    return self;
}

void kt_gl_blocks_destroy(kt_gl_blocks *self) {
    if (!self) {
        return;
    }
    for (uint32_t index = 0; index < self->block_count; index++) {
        glDeleteBuffers(1, &self->blocks[index].buffer);
    }
    free(self->blocks);
    free(self->members);
    free(self->numbers);
    free(self->bytes);
    free(self);
}

void kt_gl_blocks_feed(const kt_gl_blocks *self, const kt_draw *draw) {
    const kt_glsl_interface *has = kt_glsl_describe(kt_glsl_program_of(draw->shader));
    for (uint32_t number = 0; number < self->block_count; number++) {
        const block *own = &self->blocks[number];
        if (!own->buffer) {
            continue;
        }
        for (uint32_t index = 0; index < has->uniform_count; index++) {
            if (has->uniforms[index].block == (int32_t)number && self->members[index].count) {
                kt_glsl_get(draw->uniforms, &has->uniforms[index], self->numbers);
                kt_glsl_set(self->bytes, &self->members[index], self->numbers,
                            has->uniforms[index].count);
            }
        }
        glNamedBufferData(own->buffer, own->size, self->bytes, GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, FIRST_BINDING + number, own->buffer);
    }
}
#endif
