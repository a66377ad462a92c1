// GLSL or SPIR-V in, a kt_shader and its uniforms' layout out. docs/glsl-rules.md defines every
// result. A program never changes, so any number of threads and contexts may draw with it.
#ifndef KARAT_GLSL_H
#define KARAT_GLSL_H

#include <karat/raster.h>

enum {
    KT_GLSL_MAX_BYTES = 1 << 22,         // of a source, also with its macros expanded
    KT_GLSL_MAX_NESTING = 256,           // of brackets, branches, loops and calls
    KT_GLSL_MAX_OPERATIONS = 1 << 20,    // of a stage, once its calls are inlined
    KT_GLSL_MAX_NUMBERS = 1 << 16,       // in a stage's variables, and in one uniform
    KT_GLSL_MAX_UNIFORM_BYTES = 1 << 20, // with the blocks
    KT_GLSL_MAX_LOOP_WORK = 1 << 27,     // operations that one pixel or vertex spends in loops
    KT_GLSL_MAX_INCLUDES = 64,
    KT_GLSL_MAX_OUTPUTS = 8
};

// The text that #include "NAME" stands for. Lists of these end with a NULL name.
typedef struct kt_glsl_include {
    const char *name, *text;
} kt_glsl_include;

typedef struct kt_glsl_source {
    const char *name; // for messages and traces
    const void *data; // UTF-8 text, or SPIR-V
    size_t size;      // 0: up to a NUL

    // For text only. All may be NULL, and none changes the line numbers of `data`.
    const char *version;  // such as "300 es", for text without #version; NULL: "110"
    const char *prologue; // goes after the #version and #extension lines
    const char *epilogue;
    const kt_glsl_include *includes;
    // What the text was already translated to, which saves doing so again; may be NULL.
    const uint32_t *spirv;
    size_t spirv_words;
} kt_glsl_source;

// Lists of these end with a NULL name.
typedef struct kt_glsl_binding {
    const char *name;
    uint32_t number;
} kt_glsl_binding;

// A geometry shader takes two programs, which have the same uniforms and samplers, and a draw with
// each. docs/glsl-rules.md says how.
typedef enum kt_glsl_half {
    KT_GLSL_WHOLE,
    KT_GLSL_FIRST_HALF, // `partner` is the geometry shader, whose inputs this captures
    KT_GLSL_SECOND_HALF // `vertex` is the geometry shader, and `partner` the vertex shader
} kt_glsl_half;

// Between the texts of a source that are compiled apart and then linked.
#define KT_GLSL_NEXT_UNIT "\n// karat: next unit\n"
// As an output's number: the second source of blending.
enum { KT_GLSL_SECOND_SOURCE = 64 };

typedef struct kt_glsl_desc {
    const char *name;      // of the kt_shader; NULL: the fragment source's
    kt_glsl_source vertex; // without data: the draw's transform places the vertices
    kt_glsl_source fragment;

    // Numbers for what has no layout(location): a kt_attribute, a sampler's slot, an output's
    // location. The rest take the lowest free ones, in the order of their first use.
    const kt_glsl_binding *attributes, *samplers, *outputs;
    uint32_t output; // the location that goes to the pass's first colour target; later ones follow
    // For kt_feedback: outputs of the vertex stage, such as "gl_Position" or "weights[2]", ending
    // with NULL. May be NULL.
    const char *const *captured;
    // Integer attributes and outputs keep their bits, as KT_AS_BITS streams and integer targets
    // have them. Otherwise they are converted from and to floats.
    bool keeps_integers;

    // Set it for passes that are not KT_OPENGL. Where gl_FragCoord.y must run against the pass's
    // rows, the program gets the float uniform KT_GLSL_HEIGHT, for the height of the target.
    bool top_row_first;
    bool relaxed;     // lets through the small errors that most drivers do
    bool interpreted; // makes no machine code, as where the system forbids it: slower, but the same
                      // bits
    uint32_t loop_limit; // a lower one than KT_GLSL_MAX_LOOP_WORK, or 0
    kt_glsl_half half;
    kt_glsl_source partner;
} kt_glsl_desc;

#define KT_GLSL_HEIGHT "kt_target_height"
// Int uniforms that a program gets if it needs them.
#define KT_GLSL_LAYER "kt_layer" // unless it is negative, the only gl_Layer that is drawn
#define KT_GLSL_FIRST_PROVOKES "kt_first_provokes" // as in the draw's extras
#define KT_GLSL_PRIMITIVES "kt_primitives"         // in one instance, for gl_PrimitiveIDIn
// A mat4 uniform of this name is the draw's transform, and takes no room in its uniforms.
#define KT_GLSL_TRANSFORM "kt_transform"

// A uniform, or an array of them. Each member of a struct is one, such as "lights[1].color".
typedef struct kt_glsl_uniform {
    const char *name;
    kt_uniform_type type;
    uint32_t count;
    uint32_t offset;                      // in kt_draw.uniforms; all distances are in bytes
    uint32_t array_stride, matrix_stride; // the second is between columns, or rows if `row_major`
    bool row_major;
    int32_t block; // -1: none, so it is tightly packed, and a field of the shader's kt_layout
    bool used;     // some function names it
    bool has_initial_value;
} kt_glsl_uniform;

// A uniform block lies in kt_draw.uniforms too. In the kt_layout it is an array of uints.
typedef struct kt_glsl_block {
    const char *name;
    uint32_t offset, size;
    bool in_vertex, in_fragment, in_geometry; // which stages declare it
} kt_glsl_block;

// How a sampler sees a 2D texture or an array. One of a buffer has rows of KT_GLSL_BUFFER_WIDTH.
typedef enum kt_glsl_view {
    KT_GLSL_AS_IT_IS,
    KT_GLSL_1D,
    KT_GLSL_RECTANGLE,
    KT_GLSL_BUFFER,
    KT_GLSL_SAMPLES
} kt_glsl_view;
enum { KT_GLSL_BUFFER_WIDTH = 4096 };

typedef struct kt_glsl_sampler {
    const char *name;
    int32_t slot; // -1: no function names it
    kt_texture_kind kind;
    kt_uniform_type scalar; // of its texels
    bool shadow;
    kt_glsl_view view;
    uint32_t offset; // of an int in the uniforms, which is the textureSize() of a buffer
} kt_glsl_sampler;

// An attribute or a colour output that some function names. Each column or element is one.
typedef struct kt_glsl_port {
    const char *name;
    kt_uniform_type type;
    uint32_t location;
    bool is_second_source; // its location is then 1
} kt_glsl_port;

// One of the description's `captured`. Each one's numbers follow those of the one before.
typedef struct kt_glsl_capture {
    const char *name;
    kt_uniform_type type;
    uint32_t count;          // above 1 for a whole array
    uint32_t first, numbers; // for a kt_feedback
} kt_glsl_capture;

// Zeros without a geometry shader.
typedef struct kt_glsl_geometry {
    uint32_t input_corners; // 1, 2 or 3, or 4 or 6 with adjacency
    uint32_t input_numbers; // that the first half captures of each, from 0 on
    uint32_t output_corners, max_vertices;
    bool chooses_layer;
} kt_glsl_geometry;

typedef struct kt_glsl_interface {
    const kt_glsl_uniform *uniforms;
    const kt_glsl_block *blocks;
    const kt_glsl_sampler *samplers;
    const kt_glsl_port *attributes, *outputs;
    uint32_t uniform_count, block_count, sampler_count, attribute_count, output_count;
    const void *defaults; // for kt_draw.uniforms: zeros, and the source's initial values
    uint32_t size;        // of those
    const kt_glsl_capture *captures;
    uint32_t capture_count;
    kt_glsl_geometry geometry;
} kt_glsl_interface;

typedef struct kt_glsl_program kt_glsl_program;

// Errors begin with FILE:LINE. Text needs a Karat that was built with glslang.
kt_glsl_program *kt_glsl_compile(const kt_glsl_desc *desc, kt_error *error);
// Accepts NULL.
void kt_glsl_destroy(kt_glsl_program *program);

// These last as long as the program.
const kt_shader *kt_glsl_shader(const kt_glsl_program *program);
const kt_glsl_interface *kt_glsl_describe(const kt_glsl_program *program);
// NULL if there is none.
const kt_glsl_uniform *kt_glsl_find(const kt_glsl_program *program, const char *name);

// Copies the first `count` elements, tightly packed in `numbers`, to their places in `uniforms`.
void kt_glsl_set(void *uniforms, const kt_glsl_uniform *uniform, const void *numbers,
                 uint32_t count);

#endif
