// From a program's shaders to an executable, and from the compiler's description of it to GL's.
#include "programs.h"
#include "textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VECTORS(scalar, vector, name)                                       \
    [KT_UNIFORM_##scalar] = (name), [KT_UNIFORM_##vector##2] = name##_VEC2, \
    [KT_UNIFORM_##vector##3] = name##_VEC3, [KT_UNIFORM_##vector##4] = name##_VEC4
#define MATRIX(own, name) [KT_UNIFORM_MAT##own] = GL_FLOAT_MAT##name

static const GLenum number_types[KT_UNIFORM_TYPE_COUNT] = {VECTORS(FLOAT, VEC, GL_FLOAT),
                                                           VECTORS(INT, IVEC, GL_INT),
                                                           VECTORS(UINT, UVEC, GL_UNSIGNED_INT),
                                                           VECTORS(BOOL, BVEC, GL_BOOL),
                                                           MATRIX(2, 2),
                                                           MATRIX(2X3, 2x3),
                                                           MATRIX(2X4, 2x4),
                                                           MATRIX(3X2, 3x2),
                                                           MATRIX(3, 3),
                                                           MATRIX(3X4, 3x4),
                                                           MATRIX(4X2, 4x2),
                                                           MATRIX(4X3, 4x3),
                                                           MATRIX(4, 4)};

static GLenum type_of_sampler(const kt_glsl_sampler *sampler) {
#define SAMPLERS(kind, shadow) \
    { GL_SAMPLER_##kind, GL_INT_SAMPLER_##kind, GL_UNSIGNED_INT_SAMPLER_##kind, shadow }
    static const GLenum types[TEXTURE_TARGETS][4] = {
        [KT_TEXTURE_2D] = SAMPLERS(2D, GL_SAMPLER_2D_SHADOW),
        [KT_TEXTURE_CUBE] = SAMPLERS(CUBE, GL_SAMPLER_CUBE_SHADOW),
        [KT_TEXTURE_3D] = SAMPLERS(3D, GL_NONE),
        [KT_TEXTURE_ARRAY] = SAMPLERS(2D_ARRAY, GL_SAMPLER_2D_ARRAY_SHADOW),
        [TARGET_1D] = SAMPLERS(1D, GL_SAMPLER_1D_SHADOW),
        [TARGET_1D_ARRAY] = SAMPLERS(1D_ARRAY, GL_SAMPLER_1D_ARRAY_SHADOW),
        [TARGET_RECTANGLE] = SAMPLERS(2D_RECT, GL_SAMPLER_2D_RECT_SHADOW),
        [TARGET_BUFFER] = SAMPLERS(BUFFER, GL_NONE),
        [TARGET_SAMPLES] = SAMPLERS(2D_MULTISAMPLE, GL_NONE),
        [TARGET_SAMPLES_ARRAY] = SAMPLERS(2D_MULTISAMPLE_ARRAY, GL_NONE)};
    return types[target_of_sampler(sampler)][sampler->shadow ? 3
                                             : sampler->scalar == KT_UNIFORM_UINT
                                                 ? 2
                                                 : sampler->scalar == KT_UNIFORM_INT];
}

static void free_variables(kt_array *variables) {
    for (uint32_t index = 0; index < variables->count; index++) {
        free(variable_at(variables, index)->name);
    }
    free(variables->items);
}

static void clear_executable(void *self) {
    gl_executable *executable = self;
    free_variables(&executable->uniforms);
    free_variables(&executable->attributes);
    free_variables(&executable->captures);
    free(executable->locations.items);
    free(executable->values);
    free(executable->units);
    free(executable->blocks);
    kt_glsl_destroy(executable->glsl);
    kt_glsl_destroy(executable->first_half);
}

// Its name is so many characters of `name`, and then `suffix`.
static bool add_variable(kt_array *variables, gl_variable variable, const char *name, size_t length,
                         const char *suffix) {
    const size_t size = length + strlen(suffix) + 1;
    variable.name = malloc(size);
    gl_variable *slot = variable.name ? KT_PUSH(variables, gl_variable, NULL) : NULL;
    if (!slot) {
        free(variable.name);
        return false;
    }
    (void)snprintf(variable.name, size, "%.*s%s", (int)length, name, suffix);
    *slot = variable;
    return true;
}

// Whether it names an element or a column other than the first.
static bool is_later_part(const char *name) {
    const size_t length = strlen(name);
    return length > 3 && name[length - 1] == ']' && strcmp(name + length - 3, "[0]") != 0;
}

// --- Uniforms ------------------------------------------------------------------------------------

static bool add_locations(gl_executable *executable, GLint count) {
    for (GLint element = 0; element < count; element++) {
        uint32_t *slot = KT_PUSH(&executable->locations, uint32_t, NULL);
        if (!slot) {
            return false;
        }
        *slot = executable->uniforms.count - 1;
    }
    return true;
}

// No call can change the old matrices, so they are all the identity.
static void set_old_uniform(gl_executable *executable, const kt_glsl_uniform *own) {
    const kt_uniform_shape shape = kt_uniform_shape_of(own->type);
    const uint32_t size = shape.columns * shape.rows;
    if (shape.columns == 1 && own->used) {
        executable->old_uniform = own->name;
    }
    for (uint32_t at = 0; shape.columns > 1 && at < own->count * size; at++) {
        kt_drv_set_word(executable, own->offset + 4 * at,
                        &(float){at % size % (shape.rows + 1) == 0});
    }
}

static bool list_numbers(gl_executable *executable, const kt_glsl_uniform *own) {
    static const char *const own_names[OWN_UNIFORMS] = {
        "gl_DepthRange.near", "gl_DepthRange.far",    "gl_DepthRange.diff", KT_GLSL_HEIGHT,
        KT_GLSL_LAYER,        KT_GLSL_FIRST_PROVOKES, KT_GLSL_PRIMITIVES};
    for (size_t index = 0; index < OWN_UNIFORMS; index++) {
        if (strcmp(own->name, own_names[index]) == 0) {
            executable->own[index] = own;
            return true;
        }
    }
    if (strncmp(own->name, "gl_", 3) == 0) {
        set_old_uniform(executable, own);
        return true;
    }
    const bool is_loose = own->block < 0;
    const gl_variable variable = {.type = number_types[own->type],
                                  .count = (GLint)own->count,
                                  .location = is_loose ? (GLint)executable->locations.count : -1,
                                  .is_array = own->array_stride > 0,
                                  .was_set = own->has_initial_value,
                                  .numbers = own};
    // The members of an array of blocks are listed once, under the block's name.
    const char *block = is_loose ? "" : executable->interface->blocks[own->block].name;
    const size_t stem = strcspn(block, "[");
    char name[1024];
    (void)snprintf(name, sizeof name, "%.*s%s", (int)(block[stem] ? stem : 0), block,
                   block[stem] ? own->name + strlen(block) : own->name);
    return (is_loose ? !own->used : is_later_part(block)) ||
           (add_variable(&executable->uniforms, variable, name, strlen(name),
                         variable.is_array ? "[0]" : "") &&
            add_locations(executable, is_loose ? variable.count : 0));
}

static bool list_sampler(gl_executable *executable, uint32_t index) {
    const kt_glsl_sampler *own = &executable->interface->samplers[index];
    const size_t length = strlen(own->name);
    const gl_variable variable = {.type = type_of_sampler(own),
                                  .count = 1,
                                  .location = (GLint)executable->locations.count,
                                  .is_array = own->name[length - 1] == ']',
                                  .first_sampler = index};
    if (own->slot < 0) {
        return true;
    }
    if (is_later_part(own->name)) {
        variable_at(&executable->uniforms, executable->uniforms.count - 1)->count++;
    } else if (!add_variable(&executable->uniforms, variable, own->name, length, "")) {
        return false;
    }
    return add_locations(executable, 1);
}

static bool list_uniforms(gl_executable *executable) {
    const kt_glsl_interface *interface = executable->interface;
    executable->values = malloc(interface->size + 1);
    executable->units = calloc(interface->sampler_count + 1, sizeof *executable->units);
    executable->blocks = calloc(interface->block_count + 1, sizeof *executable->blocks);
    bool is_listed = executable->values && executable->units && executable->blocks;
    if (is_listed && interface->size > 0) {
        memcpy(executable->values, interface->defaults, interface->size);
    }
    for (uint32_t index = 0; is_listed && index < interface->uniform_count; index++) {
        is_listed = list_numbers(executable, &interface->uniforms[index]);
    }
    for (uint32_t index = 0; is_listed && index < interface->sampler_count; index++) {
        is_listed = list_sampler(executable, index);
    }
    return is_listed;
}

const char *kt_drv_sampler_conflict(const gl_executable *executable) {
    const kt_glsl_interface *interface = executable->interface;
    const kt_glsl_sampler *readers[MAX_UNITS];
    uint32_t taken = 0;
    for (uint32_t index = 0; index < interface->sampler_count; index++) {
        const kt_glsl_sampler *sampler = &interface->samplers[index];
        const GLint unit = executable->units[index];
        if (sampler->slot < 0) {
            continue;
        }
        if (taken >> unit & 1 && type_of_sampler(readers[unit]) != type_of_sampler(sampler)) {
            return "samplers of two types read one texture unit; give each its own with "
                   "glUniform1i";
        }
        readers[unit] = sampler;
        taken |= 1U << unit;
    }
    return NULL;
}

// --- Attributes and varyings ---------------------------------------------------------------------

static kt_uniform_type matrix_of(uint32_t columns, uint32_t rows) {
    kt_uniform_type type = 0;
    while (kt_uniform_shape_of(type).columns != columns || kt_uniform_shape_of(type).rows != rows) {
        type++;
    }
    return type;
}

static const kt_glsl_type *type_of_attribute(const kt_glsl_ir *ir, const kt_glsl_port *port) {
    for (uint32_t index = 0; index < ir->assignment_count; index++) {
        if (strcmp(ir->assignments[index].name, port->name) == 0) {
            return ir->assignments[index].variable->type;
        }
    }
    return NULL;
}

// The compiler lists each element of an array, and each column of a matrix.
static bool list_attributes(gl_executable *executable, const kt_glsl_ir *ir) {
    const kt_glsl_port *ports = executable->inputs->attributes;
    const uint32_t count = executable->inputs->attribute_count;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const kt_glsl_port *own = &ports[first];
        const size_t length = strcspn(own->name, "[");
        do {
            executable->attribute_bits |= 1U << ports[end++].location;
        } while (end < count && own->name[length] &&
                 strncmp(ports[end].name, own->name, length + 1) == 0);
        const kt_glsl_type *whole = own->name[length] ? type_of_attribute(ir, own) : NULL;
        const bool is_array = whole && whole->kind == KT_GLSL_ARRAY;
        const uint32_t elements = is_array ? whole->count : 1, columns = (end - first) / elements;
        const kt_uniform_type type =
            columns > 1 ? matrix_of(columns, kt_uniform_shape_of(own->type).rows) : own->type;
        const bool is_old = strncmp(own->name, "gl_", 3) == 0;
        const gl_variable variable = {.type = number_types[type],
                                      (GLint)elements,
                                      is_old ? -1 : (GLint)own->location,
                                      (GLint)columns,
                                      is_array};
        executable->old_attributes |= is_old ? 1U << own->location : 0;
        if (!add_variable(&executable->attributes, variable, own->name, length,
                          is_array ? "[0]" : "")) {
            return false;
        }
    }
    return true;
}

static bool list_captures(gl_executable *executable) {
    bool is_listed = true;
    for (uint32_t index = 0; is_listed && index < executable->interface->capture_count; index++) {
        const kt_glsl_capture *own = &executable->interface->captures[index];
        const gl_variable variable = {.type = number_types[own->type], .count = (GLint)own->count};
        is_listed = add_variable(&executable->captures, variable, own->name, strlen(own->name), "");
    }
    return is_listed;
}

static bool reads_builtin(const kt_glsl_program *glsl, kt_glsl_stage stage, uint32_t builtin) {
    return kt_glsl_has_op(kt_glsl_ir_of(glsl, stage), KT_GLSL_BUILTIN, builtin);
}

// Desktop OpenGL counts these among the attributes.
static bool list_index(gl_executable *executable, const kt_glsl_program *glsl, uint32_t builtin,
                       const char *name) {
    const gl_variable variable = {.type = GL_INT, .count = 1, .location = -1};
    return !reads_builtin(glsl, KT_GLSL_VERTEX, builtin) ||
           add_variable(&executable->attributes, variable, name, strlen(name), "");
}

// --- The link ------------------------------------------------------------------------------------

static bool check_limits(const gl_executable *executable, kt_error *error) {
    const kt_glsl_interface *interface = executable->interface;
    for (uint32_t index = 0; index < interface->block_count; index++) {
        const kt_glsl_block *block = &interface->blocks[index];
        if (block->size > MAX_BLOCK_BYTES) {
            return KT_FAIL(error, "the uniform block %s passes the limit of %d bytes", block->name,
                           MAX_BLOCK_BYTES);
        }
    }
    const uint32_t most = (executable->first_half ? STAGES : STAGES - 1) * MAX_STAGE_BLOCKS;
    return (interface->block_count <= most ||
            KT_FAIL(error, "the uniform blocks pass the limit of %u", most)) &&
           (interface->geometry.max_vertices <= MAX_EMITTED_VERTICES ||
            KT_FAIL(error, "max_vertices passes the limit of %d", MAX_EMITTED_VERTICES));
}

// About what it takes, and a frame may be all that keeps it alive.
static uint64_t bytes_of(const gl_executable *executable) {
    enum { LEAST_BYTES = 192 << 10, OPERATION_BYTES = 512 };
    uint64_t bytes = LEAST_BYTES + (uint64_t)executable->interface->size;
    for (kt_glsl_stage stage = 0; stage < KT_GLSL_STAGE_COUNT; stage++) {
        const kt_glsl_ir *ir = kt_glsl_ir_of(executable->glsl, stage);
        bytes += ir ? (uint64_t)ir->op_count * OPERATION_BYTES : 0;
    }
    return bytes;
}

gl_executable *kt_drv_link(const gl_context *gl, const gl_program *program, kt_error *error) {
    kt_error_set(error, "out of memory");
    gl_executable *executable = kt_drv_create(sizeof *executable, clear_executable);
    if (!executable || !kt_drv_compile(gl, program, executable, error)) {
        kt_drv_release(executable);
        return NULL;
    }
    const kt_glsl_program *first =
        executable->first_half ? executable->first_half : executable->glsl;
    executable->interface = kt_glsl_describe(executable->glsl);
    executable->inputs = kt_glsl_describe(first);
    executable->reads_vertex_index = reads_builtin(first, KT_GLSL_VERTEX, KT_GLSL_VERTEX_INDEX);
    executable->reads_primitive_index =
        reads_builtin(executable->glsl, KT_GLSL_FRAGMENT, KT_GLSL_PRIMITIVE);
    executable->captures_apart = program->capture_mode == GL_SEPARATE_ATTRIBS;
    if (!list_uniforms(executable) ||
        !list_attributes(executable, kt_glsl_ir_of(first, KT_GLSL_VERTEX)) ||
        (is_desktop(gl) &&
         !(list_index(executable, first, KT_GLSL_VERTEX_INDEX, "gl_VertexID") &&
           list_index(executable, first, KT_GLSL_INSTANCE_INDEX, "gl_InstanceID"))) ||
        !list_captures(executable) || !check_limits(executable, error)) {
        kt_drv_release(executable);
        return NULL;
    }
    kt_drv_weigh(bytes_of(executable));
    return executable;
}
