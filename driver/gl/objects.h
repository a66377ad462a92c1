// GL's objects. Each is counted, so one that is deleted lives on while anything is bound to it.
#ifndef KT_DRIVER_GL_OBJECTS_H
#define KT_DRIVER_GL_OBJECTS_H

#include "base/base.h"
#include "formats.h"
#include "gl.h"
#include "glsl/glsl.h"

enum {
    MAX_ATTRIBUTES = KT_ATTRIBUTE_COUNT,
    MAX_UNITS = KT_MAX_SLOTS,
    MAX_STAGE_UNITS = 16,
    MAX_STAGE_BLOCKS = 12,
    MAX_BLOCK_BINDINGS = 36,
    MAX_BLOCK_BYTES = 1 << 16,
    BLOCK_ALIGNMENT = 16,
    MAX_UNIFORM_VECTORS = 1024,
    MAX_3D_SIZE = KT_MAX_LAYERS,
    MAX_SAMPLES = 4,
    MAX_LINE_WIDTH = KT_MAX_POINT_SIZE,
    MAX_LABEL_BYTES = 256,
    MAX_BUFFER_BYTES = INT32_MAX,
    MAX_BUFFER_TEXELS = KT_GLSL_BUFFER_WIDTH * KT_MAX_SIZE,
    MAX_CLIP_DISTANCES = 8,
    MAX_EMITTED_VERTICES = 256,
    MAX_EMITTED_NUMBERS = 1024,
    CUBE_FACES = 6
};

// The attributes that gl_Vertex and its like are.
enum { OLD_VERTEX, OLD_NORMAL = 2, OLD_COLOR, OLD_SECONDARY_COLOR, OLD_FOG, OLD_TEXTURE = 8 };

// --- Names ---------------------------------------------------------------------------------------

// Contexts may share the first ones.
typedef enum name_space {
    BUFFER_NAMES,
    TEXTURE_NAMES,
    RENDERBUFFER_NAMES,
    SAMPLER_NAMES,
    PROGRAM_NAMES, // and shaders
    SYNC_NAMES,
    SHARED_SPACES,
    FRAMEBUFFER_NAMES = SHARED_SPACES,
    VERTEX_ARRAY_NAMES,
    QUERY_NAMES,
    FEEDBACK_NAMES,
    NAME_SPACES
} name_space;

typedef struct gl_class {
    const char *noun;
    name_space space;
    size_t size;
    const void *initial;                        // may be NULL for zeros
    void (*clear)(void *self);                  // frees what it owns; may be NULL
    void (*unbind)(gl_context *gl, void *self); // when it is deleted; may be NULL
} gl_class;

extern const gl_class kt_drv_buffers, kt_drv_textures, kt_drv_renderbuffers, kt_drv_samplers,
    kt_drv_shaders, kt_drv_programs, kt_drv_syncs, kt_drv_framebuffers, kt_drv_vertex_arrays,
    kt_drv_queries, kt_drv_feedbacks;

typedef struct gl_object {
    resource resource;
    const gl_class *class;
    GLuint name;
    bool exists; // it has been bound, and is no longer a mere name
    char *label;
} gl_object;

typedef struct name_table {
    resource resource;
    gl_object **slots;
    uint32_t capacity, count;
    GLuint last_name;
} name_table;

name_table *kt_drv_create_names(void);
// An object without a name.
void *kt_drv_create_object(const gl_class *class);
// NULL if the name is not one of this class's.
void *kt_drv_find(gl_context *gl, const gl_class *class, GLuint name);
// The table holds the result. A name of 0 asks for a fresh one.
void *kt_drv_add_object(gl_context *gl, const gl_class *class, GLuint name);
// The object that a glBind call means, made if need be. NULL for 0, and after an error.
void *kt_drv_bindable(gl_context *gl, const gl_class *class, GLuint name);
// The same where only names from glGen are allowed.
void *kt_drv_generated(gl_context *gl, const gl_class *class, GLuint name);
void kt_drv_forget(gl_context *gl, gl_object *object);
gl_object *kt_drv_find_sync(gl_context *gl, const void *handle);

void kt_drv_generate(gl_context *gl, const gl_class *class, GLsizei count, GLuint *names);
void kt_drv_delete(gl_context *gl, const gl_class *class, GLsizei count, const GLuint *names);
GLboolean kt_drv_exists(gl_context *gl, const gl_class *class, GLuint name);

// Defines glGenThings, glDeleteThings and glIsThing.
#define NAMED_OBJECTS(Thing, class)                                                  \
    void kt_glGen##Thing##s(gl_context *gl, GLsizei count, GLuint *names) {          \
        kt_drv_generate(gl, &(class), count, names);                                 \
    }                                                                                \
    void kt_glDelete##Thing##s(gl_context *gl, GLsizei count, const GLuint *names) { \
        kt_drv_delete(gl, &(class), count, names);                                   \
    }                                                                                \
    GLboolean kt_glIs##Thing(gl_context *gl, GLuint name) {                          \
        return kt_drv_exists(gl, &(class), name);                                    \
    }

static inline GLuint name_of(const void *object) {
    return object ? ((const gl_object *)object)->name : 0;
}

// --- Buffers and vertex arrays -------------------------------------------------------------------

typedef struct gl_buffer {
    gl_object object;
    byte_store *store; // may be NULL
    GLenum usage;
    uint64_t revision; // no other buffer has ever had the same
    // The frame in which a change last forced a copy. Its later draws copy what they read instead.
    uint64_t copied_in;
    GLbitfield access; // 0 unless it is mapped
    GLintptr map_offset;
    GLsizeiptr map_length;
} gl_buffer;

typedef struct gl_range {
    gl_buffer *buffer;
    GLintptr offset;
    GLsizeiptr size; // 0: to the end
} gl_range;

typedef struct gl_attribute {
    gl_buffer *buffer; // NULL: `pointer` is in the program's memory
    const void *pointer;
    kt_typed_stream stream; // without its data
    uint32_t element_bytes;
    GLenum type;
    GLsizei stride;
    bool enabled;
    bool is_offset; // `pointer` was given for a buffer
    bool is_bgra;
} gl_attribute;

typedef struct gl_vertex_array {
    gl_object object;
    gl_attribute attributes[MAX_ATTRIBUTES];
    gl_buffer *indices;
} gl_vertex_array;

// --- Images --------------------------------------------------------------------------------------

typedef struct gl_image {
    const gl_format *format; // NULL: it was never given
    GLenum asked;            // the internal format as the program named it
    GLsizei width, height, depth, samples;
    target_place place;     // of its first layer; an empty image has no store
    bool is_shared;         // through an EGLImage
    bool has_loose_samples; // the program did not ask for fixed places
} gl_image;

typedef struct gl_sampling {
    GLenum min_filter, mag_filter, wraps[3], compare_mode, compare_function;
    GLfloat min_lod, max_lod, anisotropy, lod_bias;
    GLfloat border[4]; // or the bits of integers
} gl_sampling;

typedef struct gl_sampler {
    gl_object object;
    gl_sampling sampling;
} gl_sampler;

// The levels that a texture can be read from.
typedef struct gl_chain {
    bool is_known;
    GLint base, last;
    const char *flaw, *mip_flaw; // why it is incomplete: for any filter, and for one that has mips
    bool is_gathered;
} gl_chain;

enum { TEXTURE_KINDS = KT_TEXTURE_ARRAY + 1 };

// What a texture is bound as. The first are the kinds, and are all that ES has. A 1D texture has
// one row, and an array of them a layer for each.
typedef uint32_t gl_target;
enum {
    TARGET_1D = TEXTURE_KINDS,
    TARGET_1D_ARRAY,
    TARGET_RECTANGLE,
    TARGET_BUFFER,
    TARGET_SAMPLES,
    TARGET_SAMPLES_ARRAY,
    TEXTURE_TARGETS
};

typedef struct gl_texture {
    gl_object object;
    gl_sampling sampling;
    gl_target target;
    kt_texture_kind kind;
    GLenum swizzle[4], depth_mode; // the second is GL_NONE in ES
    GLint base_level, max_level;
    GLint immutable_levels;
    gl_chain chain;
    gl_image (*images)[KT_MAX_LEVELS]; // for each face, once it is bound
    GLint faces;
    gl_buffer *buffer;
    const gl_format *buffer_format;
    uint64_t buffer_revision; // that its image is a copy of
} gl_texture;

typedef struct gl_renderbuffer {
    gl_object object;
    gl_image image;
} gl_renderbuffer;

// --- Framebuffers --------------------------------------------------------------------------------

typedef struct gl_attachment {
    gl_object *object; // a texture, a renderbuffer or NULL
    GLint level, face, layer;
    bool is_layered;
} gl_attachment;

typedef struct gl_framebuffer {
    gl_object object;
    gl_attachment attachments[KT_TARGET_COUNT];
    GLenum draw_buffers[KT_MAX_COLORS], read_buffer;
    gl_surface *surface; // of a default framebuffer; not held
} gl_framebuffer;

struct gl_surface {
    resource resource;
    gl_visual visual;
    gl_renderbuffer *color, *depth_stencil;
    gl_image resolved;
    gl_measure *measure;
    gl_show *show; // may be NULL
    void *window;
    bool is_measured;           // in this frame
    bool was_swapped, was_read; // the second at the end of a frame
};

// --- Programs ------------------------------------------------------------------------------------

enum { STAGES = KT_GLSL_GEOMETRY + 1 };

// What shaders and programs have in common. A deleted one keeps its name while it has users.
typedef struct gl_code {
    gl_object object;
    uint32_t users;
    bool is_deleted, succeeded;
    char *log;
} gl_code;

typedef struct gl_shader {
    gl_code code;
    kt_glsl_stage stage;
    char *source, *compiled_source;
    uint32_t *spirv;
    size_t spirv_words;
} gl_shader;

// An active uniform, attribute or captured varying.
typedef struct gl_variable {
    char *name; // an array's ends with [0]
    GLenum type;
    GLint count, location;
    GLint columns; // of an attribute, each of which has a location
    bool is_array, was_set;
    const kt_glsl_uniform *numbers; // of a uniform, unless it is a sampler
    uint32_t first_sampler;
} gl_variable;

typedef struct gl_block {
    GLuint binding;
    uint64_t revision; // of the buffer whose range was last copied to the executable's values
    GLintptr offset;
    size_t size;
} gl_block;

// The uniforms that the driver sets.
typedef enum own_uniform {
    OWN_NEAR,
    OWN_FAR,
    OWN_DEPTH_SPAN,
    OWN_HEIGHT,
    OWN_LAYER,
    OWN_FIRST_PROVOKES,
    OWN_PRIMITIVES,
    OWN_UNIFORMS
} own_uniform;

// What a link makes, with the values of its uniforms.
typedef struct gl_executable {
    resource resource;
    kt_glsl_program *glsl, *first_half;          // the second is NULL without a geometry shader
    const kt_glsl_interface *interface, *inputs; // of `glsl`, and of the one that has attributes
    kt_array uniforms, attributes, captures;     // of gl_variable
    kt_array locations;                          // of uint32_t: each one's uniform
    uint32_t attribute_bits;
    bool reads_vertex_index, reads_primitive_index, captures_apart;
    bool lacks_fragment;
    uint32_t old_attributes; // a bit for the place of each, such as gl_Color, that it reads
    const char *old_uniform; // one of fixed-function state that it reads, or NULL
    const kt_glsl_uniform *own[OWN_UNIFORMS]; // each may be NULL

    uint32_t *values;
    GLint *units; // for each of the interface's samplers
    gl_block *blocks;
    const void *recorded_values; // their copy in the frame that last used it; NULL once they change
} gl_executable;

typedef struct gl_program {
    gl_code code;
    kt_array shaders;                   // of gl_shader *
    kt_array bindings, output_bindings; // of kt_glsl_binding; the first is for attributes
    kt_array captured;                  // of char *
    GLenum capture_mode;
    bool is_valid, is_retrievable;
    uint32_t capturers;        // the active transform feedbacks that use it
    gl_executable *executable; // of the last link that succeeded
} gl_program;

// --- Queries and transform feedback --------------------------------------------------------------

typedef struct gl_tally {
    resource resource;
    kt_counts counts;
} gl_tally;

typedef struct gl_query {
    gl_object object;
    GLenum target;
    kt_array tallies; // of gl_tally *: its last run has one for each set of active queries
    int64_t nanoseconds;
} gl_query;

typedef struct gl_feedback {
    gl_object object;
    gl_range ranges[KT_MAX_FEEDBACK];
    gl_program *program; // while it is active
    GLenum mode;
    bool is_paused;
    uint64_t vertices; // captured since it began
} gl_feedback;

#endif
