// A context's state, and how its calls check their arguments and answer.
#ifndef KT_DRIVER_GL_CONTEXT_H
#define KT_DRIVER_GL_CONTEXT_H

#include "objects.h"

#include <string.h>

// kt_glFoo(gl, ...) is glFoo(...).
#define PROTOTYPE(result, name, parameters) result kt_##name parameters;
#include "gl_registry.inc"
#undef PROTOTYPE

// For calls that come with one to four numbers.
#define PARAMETERS_1(number) number x
#define PARAMETERS_2(number) number x, number y
#define PARAMETERS_3(number) number x, number y, number z
#define PARAMETERS_4(number) number x, number y, number z, number w
#define ARGUMENTS_1 x
#define ARGUMENTS_2 x, y
#define ARGUMENTS_3 x, y, z
#define ARGUMENTS_4 x, y, z, w

enum { FRONT, BACK, FACES };

typedef struct gl_stencil_face {
    GLenum function, fail, depth_fail, pass;
    GLint reference, value_mask, write_mask;
} gl_stencil_face;

typedef struct gl_blending {
    GLenum source, destination, equation;
} gl_blending;

// What the fixed stages of a draw go by, as the program gave it.
typedef struct gl_state {
    bool blend[KT_MAX_COLORS], cull_face, depth_test, dither, polygon_offset_fill,
        primitive_restart, rasterizer_discard, alpha_to_coverage, sample_coverage, scissor_test,
        stencil_test;
    kt_rect viewport, scissor;
    GLfloat depth_range[2], line_width, offset_factor, offset_units, coverage;
    bool inverts_coverage, depth_mask, color_masks[KT_MAX_COLORS][4];
    GLenum culled_face, front_face, depth_function;
    gl_stencil_face stencil[FACES];
    gl_blending blend_color, blend_alpha;
    kt_vec4 blend_constant, clear_color;
    GLfloat clear_depth;
    GLint clear_stencil;
    GLenum hints[5];

    // ES cannot change these, and starts with the values that give its behaviour.
    bool multisample, alpha_to_one, masks_samples, depth_clamp, has_logic_op, framebuffer_srgb,
        program_point_size, polygon_offset_line, polygon_offset_point, restarts_at_index,
        line_smooth, polygon_smooth, seamless_cubes, clears_integers,
        clip_distances[MAX_CLIP_DISTANCES];
    GLenum polygon_modes[FACES], provoking_vertex, logic_op, point_origin, clamps_reads;
    GLuint restart_index, sample_mask;
    GLfloat point_size, point_fade;
} gl_state;

typedef struct gl_packing {
    GLint alignment, row_length, image_height, skip_pixels, skip_rows, skip_images;
    GLint swaps_bytes, lowest_bit_first;
    gl_buffer *buffer;
} gl_packing;

// What an attribute has while its array is off.
typedef struct gl_constant {
    GLenum type; // GL_FLOAT, GL_INT or GL_UNSIGNED_INT; 0: floats that the program never set
    union {
        GLfloat floats[4];
        GLint ints[4];
        GLuint uints[4];
    };
} gl_constant;

typedef struct gl_unit {
    gl_texture *textures[TEXTURE_TARGETS];
    gl_sampler *sampler;
} gl_unit;

enum { MAX_MESSAGE_BYTES = 1024, MAX_LOGGED_MESSAGES = 64, MAX_GROUP_DEPTH = 64 };

typedef struct gl_message {
    GLenum source, type, severity;
    GLuint id;
    char *text;
} gl_message;

typedef struct gl_debug {
    bool output, synchronous;
    GLDEBUGPROC callback;
    const void *user;
    kt_array rules;
    gl_message log[MAX_LOGGED_MESSAGES], groups[MAX_GROUP_DEPTH]; // group 0 has no message
    GLint logged, depth;
} gl_debug;

enum { OCCLUSION_QUERY, FEEDBACK_QUERY, PRIMITIVES_QUERY, TIME_QUERY, QUERY_KINDS };

// A pointer to an object holds it.
struct gl_context {
    resource resource;
    gl_options options;
    const char *call; // that it is in
    GLenum error, reset_status;
    listener *listener;
    bool is_lost, has_had_surface;
    name_table *names[NAME_SPACES];

    gl_state state;
    gl_packing pack, unpack;
    gl_buffer *array_buffer, *copy_source, *copy_destination, *uniform_buffer, *feedback_buffer,
        *texture_buffer;
    gl_range uniform_ranges[MAX_BLOCK_BINDINGS];
    gl_vertex_array *vertex_array, *default_vertex_array;
    gl_constant constants[MAX_ATTRIBUTES];
    GLenum active_unit;
    gl_unit units[MAX_UNITS];
    gl_texture *default_textures[TEXTURE_TARGETS];
    gl_image proxies[TEXTURE_TARGETS];     // without stores
    texel_store *blanks[TEXTURE_KINDS][2]; // what incomplete textures read: floats, and integers
    texel_store *spare_depth;              // the target of draws that have none
    gl_renderbuffer *renderbuffer;
    gl_framebuffer *draw_framebuffer, *read_framebuffer, *default_draw, *default_read;
    gl_program *program;
    gl_feedback *feedback, *default_feedback;
    gl_query *queries[QUERY_KINDS];
    gl_tally *tally; // of the active queries that count, or NULL
    bool is_conditional, skips_drawing;
    gl_debug debug;

    bool textured[TARGET_BUFFER], point_sprite; // old switches, which shaders override
    GLuint client_unit;
};

static inline bool is_desktop(const gl_context *gl) {
    return gl->options.api != ES_API;
}

static inline bool is_core(const gl_context *gl) {
    return gl->options.api == CORE_API;
}

// The internal format that this context has by a name, or NULL.
const gl_format *kt_drv_format_in(const gl_context *gl, GLenum name);
bool kt_drv_is_drawable(const gl_context *gl, const gl_format *format);

// Takes the lock and gives this thread's context, or NULL without the lock.
gl_context *kt_drv_enter(const char *call);
void kt_drv_leave(gl_context *gl);

// --- Errors --------------------------------------------------------------------------------------

// Sets GL's error, and gives the reason to whoever listens.
void kt_drv_error(gl_context *gl, GLenum error, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));
void kt_drv_lack_memory(gl_context *gl) __attribute__((cold));
// For a mistake that GL has no error for.
void kt_drv_warn(gl_context *gl, const char *format, ...)
    __attribute__((cold, format(printf, 2, 3)));
bool kt_drv_is_heard(const gl_context *gl);

// Each is true if its condition holds. Otherwise it raises its error in `gl`, with the reason.
#define CHECK(condition, error, ...) ((condition) || (kt_drv_error(gl, error, __VA_ARGS__), false))
#define VALUE(condition, ...) CHECK(condition, GL_INVALID_VALUE, __VA_ARGS__)
#define ALLOWED(condition, ...) CHECK(condition, GL_INVALID_OPERATION, __VA_ARGS__)
#define KNOWN(condition, name) \
    CHECK(condition, GL_INVALID_ENUM, "%s cannot be %s", #name, ENUM(name))
#define NOT_NEGATIVE(number) \
    VALUE((number) >= 0, "%s is negative: %lld", #number, (long long)(number))
#define BELOW(number, limit)                                                                   \
    VALUE((uint64_t)(number) < (uint64_t)(limit), "%s is %lld; it must be 0 to %lld", #number, \
          (long long)(number), (long long)(limit)-1)
#define GIVEN(pointer) VALUE(pointer, "%s is NULL", #pointer)
#define ALLOCATED(result) ((result) || (kt_drv_lack_memory(gl), false))

typedef struct gl_words {
    char text[MAX_LABEL_BYTES + 32];
} gl_words;

gl_words kt_drv_enum_words(GLenum value);
gl_words kt_drv_object_words(const void *object);
// Such as GL_TEXTURE_2D, and such as: texture 3 "grass". They last for one expression.
#define ENUM(value) (kt_drv_enum_words((GLenum)(value)).text)
#define TITLE(object) (kt_drv_object_words(object).text)

// Sends a message to the callback or the log, if the program's filters let it through.
void kt_drv_send(gl_context *gl, gl_message message);
void kt_drv_clear_debug(gl_debug *debug);

// --- Enums ---------------------------------------------------------------------------------------

// A list of GL's names, each at the index that is Karat's number for it.
typedef struct gl_choices {
    uint32_t count;
    GLenum names[20];
} gl_choices;

#define CHOICES(...)                                 \
    {                                                \
        COUNT_OF(((const GLenum[]){__VA_ARGS__})), { \
            __VA_ARGS__                              \
        }                                            \
    }

extern const gl_choices kt_drv_comparisons, kt_drv_stencil_ops, kt_drv_blend_factors,
    kt_drv_blend_ops, kt_drv_filters, kt_drv_wraps, kt_drv_swizzles, kt_drv_texture_targets,
    kt_drv_proxy_targets, kt_drv_hints;

// The count, if it is not among them.
static inline uint32_t index_in(const gl_choices *choices, GLenum name) {
    uint32_t index = 0;
    while (index < choices->count && choices->names[index] != name) {
        index++;
    }
    return index;
}

#define AMONG(choices, name) KNOWN(index_in(&(choices), name) < (choices).count, name)
// ES has only so many of the first.
#define AMONG_FOR_API(choices, of_es, name) \
    KNOWN(index_in(&(choices), name) < (is_desktop(gl) ? (choices).count : (of_es)), name)
#define IS_ONE_OF(name, ...) \
    (index_in(&(gl_choices)CHOICES(__VA_ARGS__), name) < COUNT_OF(((const GLenum[]){__VA_ARGS__})))
#define ONE_OF(name, ...) KNOWN(IS_ONE_OF(name, __VA_ARGS__), name)

// --- Answers -------------------------------------------------------------------------------------

// A query's numbers, before they take the type that the program asked for.
typedef struct gl_answer {
    uint32_t count;   // 0: the query failed
    bool is_fraction; // as an integer, 1 becomes the largest
    double numbers[48];
} gl_answer;

static inline gl_answer one_number(double number) {
    return (gl_answer){.count = 1, .numbers = {number}};
}

// With its NUL, or 0 for NULL.
static inline gl_answer size_of_text(const char *text) {
    return one_number(text ? (double)strlen(text) + 1 : 0);
}

#define NO_ANSWER ((gl_answer){0})

// Within these limits. NaN gives 0.
double kt_drv_nearest(double number, double lowest, double highest);
// Raises GL_INVALID_ENUM.
gl_answer kt_drv_unknown_query(gl_context *gl, GLenum name);

typedef enum gl_number { AS_BOOLEAN, AS_INT, AS_UINT, AS_INT64, AS_FLOAT, AS_DOUBLE } gl_number;

void kt_drv_reply(gl_context *gl, gl_answer answer, gl_number type, void *result);
// Copies as much as fits, and tells its length. `text`, `length` and `result` may be NULL.
void kt_drv_reply_text(gl_context *gl, const char *text, GLsizei room, GLsizei *length,
                       GLchar *result);

static inline float saturated(float value) {
    return value > 0 ? value < 1 ? value : 1 : 0;
}

// The switch of glEnable, or NULL.
bool *kt_drv_capability(gl_context *gl, GLenum name);
bool *kt_drv_old_switch(gl_context *gl, GLenum name);
bool kt_drv_is_fixed_function_switch(GLenum name);
// What GL_TIMESTAMP gives.
int64_t kt_drv_nanoseconds(void);

#endif
