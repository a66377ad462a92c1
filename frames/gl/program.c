// Compiles a twin for each way in which draws use it, and feeds it their values.
#include "gl.h"

#if KT_HAVE_GL
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef enum origin { FROM_PLACEMENT, FROM_UNIFORMS, FROM_RECORDS, ORIGIN_COUNT } origin;

// A uniform that survived compilation.
typedef struct input {
    GLint location;
    kt_uniform field;
    origin from;
    void *held; // the value that the program has
    bool is_held;
} input;

typedef struct program {
    kt_gl_entry entry;
    GLuint name;
    bool is_glsl; // so its text declares its uniforms and samplers, and may give them values
    uint64_t unit_bits, shadow_bits;
    GLint record_count;   // its location
    kt_gl_blocks *blocks; // NULL without any
    input *inputs;
    uint32_t input_count, input_room;
} program;

// --- Compiling -----------------------------------------------------------------------------------

static bool attach_stage(kt_gl *gl, GLuint name, GLenum stage, const char *text) {
    if (!text) {
        return KT_FAIL(gl->error, "out of memory");
    }
    const GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    char log[768] = "";
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(name, shader);
    glDeleteShader(shader);
    return compiled || KT_FAIL(gl->error, "the GLSL does not compile: %s", log);
}

// Deletes the program if it fails.
static GLuint link_stages(kt_gl *gl, GLuint name, bool are_attached) {
    if (are_attached) {
        GLint linked = 0;
        glLinkProgram(name);
        glGetProgramiv(name, GL_LINK_STATUS, &linked);
        if (linked) {
            return name;
        }
        char log[768] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        kt_error_set(gl->error, "the GLSL does not link: %s", log);
    }
    glDeleteProgram(name);
    return 0;
}

GLuint kt_gl_link(kt_gl *gl, const char *vertex, const char *fragment) {
    const GLuint name = glCreateProgram();
    return link_stages(gl, name,
                       attach_stage(gl, name, GL_VERTEX_SHADER, vertex) &&
                           attach_stage(gl, name, GL_FRAGMENT_SHADER, fragment));
}

static bool attach_own(kt_gl *gl, GLuint name, GLenum stage, const kt_glsl_program *own,
                       int32_t layer) {
    const bool vertex = stage != GL_FRAGMENT_SHADER;
    bool attached = true;
    for (uint32_t unit = 0; attached && unit < kt_gl_own_units(vertex, own); unit++) {
        char *text = kt_gl_own_text(vertex, own, unit, layer);
        attached = attach_stage(gl, name, stage, text);
        free(text);
    }
    return attached;
}

// The only one that a geometry shader draws into, or -1.
static int32_t layer_of(const kt_glsl_program *own, const kt_draw *draw) {
    const kt_glsl_uniform *chosen = kt_glsl_find(own, KT_GLSL_LAYER);
    int32_t layer = -1;
    if (chosen && kt_glsl_describe(own)->geometry.chooses_layer) {
        kt_glsl_get(draw->uniforms, chosen, &layer);
    }
    return layer;
}

static GLuint link_own_text(kt_gl *gl, const kt_glsl_program *own, int32_t layer) {
    const kt_glsl_interface *has = kt_glsl_describe(own);
    const kt_glsl_program *first = gl->first_half ? gl->first_half : own;
    const kt_glsl_interface *takes = kt_glsl_describe(first);
    GLuint name = glCreateProgram();
    glBindAttribLocation(name, KT_POSITION, KT_GL_POSITION_NAME);
    for (uint32_t index = 0; index < takes->attribute_count + has->output_count; index++) {
        const bool is_output = index >= takes->attribute_count;
        const kt_glsl_port *port =
            is_output ? &has->outputs[index - takes->attribute_count] : &takes->attributes[index];
        // An array or a matrix is bound as a whole, by its first part.
        kt_gl_name whole;
        const int length = (int)strcspn(port->name, "[");
        (void)snprintf(whole.text, sizeof whole.text, "%.*s", length, port->name);
        if (strncmp(whole.text, "gl_", 3) == 0 ||
            (port->name[length] && strcmp(port->name + length, "[0]") != 0)) {
            continue;
        }
        if (is_output) {
            glBindFragDataLocationIndexed(name, port->is_second_source ? 0 : port->location,
                                          port->is_second_source, whole.text);
        } else {
            glBindAttribLocation(name, port->location, whole.text);
        }
    }
    glTransformFeedbackVaryings(name, (GLsizei)has->capture_count, kt_glsl_desc_of(own)->captured,
                                GL_INTERLEAVED_ATTRIBS);
    return link_stages(gl, name,
                       attach_own(gl, name, GL_VERTEX_SHADER, first, -1) &&
                           (first == own || attach_own(gl, name, GL_GEOMETRY_SHADER, own, layer)) &&
                           attach_own(gl, name, GL_FRAGMENT_SHADER, own, -1));
}

static GLuint link_twin(kt_gl *gl, const kt_draw *draw, const kt_gl_variant *variant) {
    char *vertex = kt_gl_draw_text(true, draw, variant, &gl->desc.shaders);
    char *fragment = kt_gl_draw_text(false, draw, variant, &gl->desc.shaders);
    const GLuint name = kt_gl_link(gl, vertex, fragment);
    free(vertex);
    free(fragment);
    return name;
}

static size_t bytes_of(const kt_uniform *field) {
    return sizeof(uint32_t) * kt_uniform_words(field->type) * field->count;
}

// A twin's uniform starts as zeros, and so does its copy.
static bool find_inputs(program *self, const kt_layout *layout, origin from, int32_t record) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        kt_uniform field = layout->fields[index];
        const kt_gl_name name = kt_gl_uniform_name(&field, record);
        const GLint location = glGetUniformLocation(
            self->name, self->is_glsl && from == FROM_UNIFORMS ? field.name : name.text);
        if (location < 0) {
            continue;
        }
        input *grown =
            kt_room_for_one(self->inputs, self->input_count, &self->input_room, sizeof *grown);
        if (!grown) {
            return false;
        }
        self->inputs = grown;
        field.offset += record > 0 ? (uint32_t)record * layout->size : 0;
        grown[self->input_count] =
            (input){location, field, from, calloc(1, bytes_of(&field)), !self->is_glsl};
        if (!grown[self->input_count++].held) {
            return false;
        }
    }
    return true;
}

static bool find_all_inputs(program *self, const kt_shader *shader, uint32_t record_count) {
    bool found = find_inputs(self, &kt_gl_placement_layout, FROM_PLACEMENT, -1) &&
                 (!shader || find_inputs(self, &shader->uniforms, FROM_UNIFORMS, -1));
    for (uint32_t record = 0; shader && found && record < record_count; record++) {
        found = find_inputs(self, &shader->record, FROM_RECORDS, (int32_t)record);
    }
    return found;
}

static void assign_units(kt_gl *gl, program *self) {
    glUseProgram(gl->bound.program = self->name);
    for (GLint unit = 0; unit < KT_GL_RECORD_UNIT; unit++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%d", unit < KT_GL_COMPARE_UNIT ? "slot" : "compare",
                       unit % KT_MAX_SLOTS);
        const GLint location = glGetUniformLocation(self->name, name);
        glUniform1i(location, unit);
        self->unit_bits |= (uint64_t)(location >= 0) << unit;
    }
}

static void assign_own_units(kt_gl *gl, program *self, const kt_glsl_interface *has) {
    glUseProgram(gl->bound.program = self->name);
    for (uint32_t index = 0; index < has->sampler_count; index++) {
        const kt_glsl_sampler *own = &has->samplers[index];
        if (own->slot >= 0) {
            const GLint location = glGetUniformLocation(self->name, own->name);
            glUniform1i(location, own->slot);
            // Among Karat's uniforms, a buffer sampler's name stands for its size.
            for (input *in = self->inputs; in < self->inputs + self->input_count; in++) {
                in->location = in->location == location ? -1 : in->location;
            }
            self->unit_bits |= (uint64_t)1 << own->slot;
            self->shadow_bits |= (uint64_t)own->shadow << own->slot;
        }
    }
}

static void destroy_program(kt_gl_entry *entry) {
    program *self = (program *)entry;
    glDeleteProgram(self->name);
    for (uint32_t index = 0; index < self->input_count; index++) {
        free(self->inputs[index].held);
    }
    free(self->inputs);
    kt_gl_blocks_destroy(self->blocks);
    *self = (program){.entry = *entry};
}

static bool build(kt_gl *gl, program *self, const kt_shader *shader, const kt_draw *draw,
                  const kt_gl_variant *variant) {
    const kt_glsl_program *own = kt_gl_own_program(shader, &gl->desc.shaders);
    self->is_glsl = own;
    self->name = own ? link_own_text(gl, own, layer_of(own, draw)) : link_twin(gl, draw, variant);
    if (!self->name) {
        return false;
    }
    const bool has_blocks = own && kt_glsl_describe(own)->block_count > 0;
    if (!find_all_inputs(self, shader, variant->record_count) ||
        (has_blocks && !(self->blocks = kt_gl_blocks_create(self->name, kt_glsl_describe(own))))) {
        destroy_program(&self->entry);
        return KT_FAIL(gl->error, "out of memory");
    }
    if (own) {
        assign_own_units(gl, self, kt_glsl_describe(own));
    } else {
        assign_units(gl, self);
    }
    self->record_count = -1;
    if (shader && shader->record.size > 0) {
        glUniform1i(glGetUniformLocation(self->name, "records"), KT_GL_RECORD_UNIT);
        self->record_count = glGetUniformLocation(self->name, "record_count");
    }
    return true;
}

// --- Feeding -------------------------------------------------------------------------------------

static void set_input(input *in, const void *value) {
    if (!kt_gl_differs(in->held, value, bytes_of(&in->field)) && in->is_held) {
        return;
    }
    in->is_held = true;
    const GLsizei count = (GLsizei)in->field.count;
    const kt_uniform_shape shape = kt_uniform_shape_of(in->field.type);
    const uint32_t last = shape.rows - 1;
    if (shape.columns > 1) {
        const PFNGLUNIFORMMATRIX2FVPROC set[3][3] = {
            {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
            {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
            {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
        set[shape.columns - 2][shape.rows - 2](in->location, count, GL_FALSE, value);
    } else if (shape.scalar == KT_UNIFORM_FLOAT) {
        const PFNGLUNIFORM1FVPROC set[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        set[last](in->location, count, value);
    } else if (shape.scalar == KT_UNIFORM_UINT) {
        const PFNGLUNIFORM1UIVPROC set[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                            glUniform4uiv};
        set[last](in->location, count, value);
    } else {
        const PFNGLUNIFORM1IVPROC set[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        set[last](in->location, count, value);
    }
}

static bool upload_records(kt_gl *gl, const program *self, const kt_draw *draw) {
    const size_t size = draw->shader->record.size, texels = kt_gl_record_texels(draw->shader);
    if (texels * draw->record_count > (size_t)gl->device.max_buffer_texels) {
        return KT_GL_LACKS(gl, "the driver's buffers cannot hold %u records", draw->record_count);
    }
    glUniform1i(self->record_count, (GLint)draw->record_count);
    const uint64_t hash = XXH3_64bits_withSeed(draw->records, size * draw->record_count, size);
    if (!kt_gl_differs(&gl->record_hash, &hash, sizeof hash)) {
        return true;
    }
    size_t packed_size;
    void *packed = kt_gl_pack_records(draw, &packed_size);
    if (!packed) {
        gl->record_hash = 0;
        return KT_FAIL(gl->error, "out of memory");
    }
    // A block's buffer must be as large as its declaration.
    const size_t block_size = 16 * (size_t)gl->device.block_texels;
    const size_t room = packed_size > block_size ? packed_size : block_size;
    glNamedBufferData(gl->record_buffer, (GLsizeiptr)room, NULL, GL_STREAM_DRAW);
    glNamedBufferSubData(gl->record_buffer, 0, (GLsizeiptr)packed_size, packed);
    free(packed);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gl->record_buffer);
    glTextureBuffer(gl->record_texture, GL_RGBA32I, gl->record_buffer);
    glBindTextureUnit(KT_GL_RECORD_UNIT, gl->record_texture);
    return true;
}

static bool bind_unit(kt_gl *gl, const kt_draw *draw, GLuint unit, bool compares) {
    const kt_sampler *wanted = kt_draw_sampler(draw, (int)(unit % KT_MAX_SLOTS));
    GLuint texture = gl->white, sampler = 0;
    if (wanted->texture) {
        texture = kt_gl_sampled_texture(gl, wanted);
        sampler =
            unit < KT_GL_COMPARE_UNIT ? kt_gl_sampler(gl, wanted, compares) : gl->compare_sampler;
        if (!texture || !sampler) {
            return false;
        }
    }
    if (KT_GL_CHANGES(gl, textures[unit], texture)) {
        glBindTextureUnit(unit, texture);
    }
    if (KT_GL_CHANGES(gl, samplers[unit], sampler)) {
        glBindSampler(unit, sampler);
    }
    return true;
}

static bool feed(kt_gl *gl, const program *self, const kt_draw *draw,
                 const kt_gl_placement *placement) {
    if (KT_GL_CHANGES(gl, program, self->name)) {
        glUseProgram(self->name);
    }
    const void *const values[ORIGIN_COUNT] = {placement, draw->uniforms, draw->records};
    for (uint32_t index = 0; index < self->input_count; index++) {
        input *in = &self->inputs[index];
        set_input(in, (const char *)values[in->from] + in->field.offset);
    }
    for (GLuint unit = 0; self->unit_bits >> unit; unit++) {
        if ((self->unit_bits >> unit & 1) &&
            !bind_unit(gl, draw, unit, self->shadow_bits >> unit & 1)) {
            return false;
        }
    }
    if (self->is_glsl && !kt_gl_bind_shapes(gl, draw)) {
        return false;
    }
    if (self->blocks) {
        kt_gl_blocks_feed(self->blocks, draw);
    }
    return self->record_count < 0 || upload_records(gl, self, draw);
}

bool kt_gl_use_shader(kt_gl *gl, const kt_draw *draw, const kt_gl_placement *placement,
                      bool depth_only) {
    const kt_glsl_program *own = kt_gl_own_program(draw->shader, &gl->desc.shaders);
    const kt_shader *shader = own ? draw->shader : kt_gl_shader_of(draw, depth_only);
    kt_gl_variant variant = kt_gl_variant_of(draw, depth_only, placement->depth_bias != 0);
    if (variant.record_count > KT_GL_UNROLLED_RECORDS &&
        kt_gl_record_texels(shader) * draw->record_count <= gl->device.block_texels) {
        variant.block_texels = gl->device.block_texels;
    }
    // A program's address may have been another's, so its text tells it.
    const kt_gl_key key = own ? (kt_gl_key){kt_gl_own_hash(own) + (uint32_t)layer_of(own, draw), 1}
                              : (kt_gl_key){kt_gl_program_hash(draw, &variant), (uintptr_t)shader};
    program *self = kt_gl_cache_get(&gl->programs, key, sizeof *self, destroy_program, gl->error);
    return self && (self->name || build(gl, self, shader, draw, &variant)) &&
           feed(gl, self, draw, placement);
}
#endif
