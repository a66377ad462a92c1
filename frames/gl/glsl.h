// A draw's GLSL and its inputs, for the OpenGL backend and for exported frames. It needs no driver.
// Text and buffers that are returned are the caller's to free, and NULL when out of memory.
#ifndef KT_FRAMES_GLSL_H
#define KT_FRAMES_GLSL_H

#include "../frame_facts.h"

#include "frames/frames.h"
#include "glsl/glsl.h"

enum { KT_GL_UNROLLED_RECORDS = 16 };

// The text of NAME.glsl with its includes, or NULL. A shader's twin is the file of its name.
const char *kt_gl_source(const char *name);

// Everything, apart from integer uniforms, that a program is specialised for.
typedef struct kt_gl_variant {
    uint32_t attributes, textures, depth_textures; // a bit for each
    uint32_t record_count;
    uint32_t block_texels; // of the uniform block with its records; 0: they are in a texture
    uint32_t window_space, depth_only, depth_bias; // 0 or 1
} kt_gl_variant;

// Why no twin can draw this, or NULL.
const char *kt_gl_lack(const kt_draw *draw);

// Why no shader of any kind can read this, or NULL.
const char *kt_gl_read_lack(const kt_texture *texture);
// Whether any of its streams is KT_AS_BITS.
bool kt_gl_keeps_bits(const kt_draw *draw);

// own_text.c: a GLSL program that has no twin runs as it is. NULL for any other shader.
const kt_glsl_program *kt_gl_own_program(const kt_shader *shader, const kt_user_shaders *shaders);
// Why the backend cannot draw this with it, or NULL.
const char *kt_gl_own_lack(const kt_glsl_program *program, const kt_pass *pass,
                           const kt_draw *draw);
// A program without a vertex stage gets one, whose attribute has this name.
#define KT_GL_POSITION_NAME "kt_position"
// Of the program that reads the draw's vertices.
const char *kt_gl_attribute_lack(const kt_glsl_program *program);
// How many shaders a stage is linked from, and the text of one. A geometry shader is the vertex
// stage of its half, and gives only the primitives of `layer`, unless that is negative.
uint32_t kt_gl_own_units(bool vertex, const kt_glsl_program *program);
char *kt_gl_own_text(bool vertex, const kt_glsl_program *program, uint32_t unit, int32_t layer);
// Of all that the program was compiled from.
uint64_t kt_gl_own_hash(const kt_glsl_program *program);

// An integer is a choice, such as a kind of light, and is compiled in as a constant.
static inline bool kt_gl_is_choice(const kt_uniform *field) {
    return field->type == KT_UNIFORM_INT && field->count == 1;
}

static inline int32_t kt_gl_choice(const kt_uniform *field, const void *values) {
    return *(const int32_t *)((const char *)values + field->offset);
}

static inline const void *kt_gl_record(const kt_shader *shader, const kt_draw *draw,
                                       uint32_t index) {
    return (const char *)draw->records + (size_t)index * shader->record.size;
}

// Whether a choice is the same in all of the draw's records.
bool kt_gl_records_agree(const kt_shader *shader, const kt_draw *draw, const kt_uniform *field);

typedef struct kt_gl_name {
    char text[128];
} kt_gl_name;

// The GLSL name of a uniform (`record` -1) or of a field of an unrolled record.
kt_gl_name kt_gl_uniform_name(const kt_uniform *field, int32_t record);
// The defines and declarations that precede a twin.
char *kt_gl_declarations(const kt_shader *shader, const kt_draw *draw,
                         const kt_gl_variant *variant);

// NULL where the program only places vertices.
const kt_shader *kt_gl_shader_of(const kt_draw *draw, bool depth_only);
kt_gl_variant kt_gl_variant_of(const kt_draw *draw, bool depth_only, bool biased);
// Equal for draws of one shader that share a program.
uint64_t kt_gl_program_hash(const kt_draw *draw, const kt_gl_variant *variant);

// One stage's whole source, from parts that end with NULL.
char *kt_gl_stage_text(bool vertex, const char *const *parts);
// The same for a draw, whose shader has a twin.
char *kt_gl_draw_text(bool vertex, const kt_draw *draw, const kt_gl_variant *variant,
                      const kt_user_shaders *shaders);

// Records that are too many to unroll each start on a texel of four words.
static inline size_t kt_gl_record_texels(const kt_shader *shader) {
    return ((size_t)shader->record.size + 15) / 16;
}

void *kt_gl_pack_records(const kt_draw *draw, size_t *size);

// How a draw's vertices reach OpenGL's clip space.
typedef struct kt_gl_placement {
    kt_mat4 transform;
    kt_vec4 scale_offset; // of x and y
    float depth_bias, near_plane, point_size;
} kt_gl_placement;

extern const kt_layout kt_gl_placement_layout;

static inline bool kt_gl_is_depth_only(const kt_pass *pass, const kt_draw *draw) {
    return pass->depth_only || draw->masked_channels == KT_ALL_CHANNELS;
}

// Without a bias. `area` is the draw's viewport in pixels, and `viewport` is OpenGL's.
kt_gl_placement kt_gl_place(const kt_draw *draw, kt_convention convention, kt_rect area,
                            kt_rect viewport);
// For a GLSL program, which knows only the transform.
void kt_gl_fold_placement(kt_gl_placement *placement);

#endif
