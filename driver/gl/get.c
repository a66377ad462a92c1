// glGet and glGetString: section 6.1.1 and the state tables of ES 3.0.
#include "framebuffers.h"

#include <stddef.h>

// --- Limits --------------------------------------------------------------------------------------

enum {
    STAGE_COMPONENTS = 4 * MAX_UNIFORM_VECTORS,
    COMBINED_COMPONENTS = STAGE_COMPONENTS + MAX_STAGE_BLOCKS * MAX_BLOCK_BYTES / 4
};

static const char *const es_extensions[] = {
#define ES_EXTENSION(name) name,
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
#undef ES_EXTENSION
};

// Only an old-style context has the last.
static const char *const desktop_extensions[] = {
#define DESKTOP_EXTENSION(name) name,
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
#undef DESKTOP_EXTENSION
    "GL_ARB_compatibility"};

static size_t extension_count(const gl_context *gl) {
    return is_desktop(gl) ? COUNT_OF(desktop_extensions) - is_core(gl) : COUNT_OF(es_extensions);
}

// Those with a second value have two.
static const struct limit {
    GLenum name;
    int64_t values[2];
} limits[] = {{GL_MAJOR_VERSION, {3}},
              {GL_MINOR_VERSION, {0}},
              {GL_SUBPIXEL_BITS, {8}},
              {GL_MAX_TEXTURE_SIZE, {KT_MAX_SIZE}},
              {GL_MAX_CUBE_MAP_TEXTURE_SIZE, {KT_MAX_SIZE}},
              {GL_MAX_RENDERBUFFER_SIZE, {KT_MAX_SIZE}},
              {GL_MAX_VIEWPORT_DIMS, {KT_MAX_SIZE, KT_MAX_SIZE}},
              {GL_MAX_3D_TEXTURE_SIZE, {MAX_3D_SIZE}},
              {GL_MAX_ARRAY_TEXTURE_LAYERS, {KT_MAX_LAYERS}},
              {GL_MAX_TEXTURE_LOD_BIAS, {16}},
              {GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, {KT_MAX_ANISOTROPY}},
              {GL_MIN_PROGRAM_TEXEL_OFFSET, {-8}},
              {GL_MAX_PROGRAM_TEXEL_OFFSET, {7}},
              {GL_MAX_DRAW_BUFFERS, {KT_MAX_COLORS}},
              {GL_MAX_COLOR_ATTACHMENTS, {KT_MAX_COLORS}},
              {GL_MAX_SAMPLES, {MAX_SAMPLES}},
              {GL_ALIASED_POINT_SIZE_RANGE, {1, KT_MAX_POINT_SIZE}},
              {GL_ALIASED_LINE_WIDTH_RANGE, {1, MAX_LINE_WIDTH}},
              {GL_MAX_ELEMENT_INDEX, {INT32_MAX}},
              {GL_MAX_ELEMENTS_INDICES, {1 << 20}},
              {GL_MAX_ELEMENTS_VERTICES, {1 << 20}},
              {GL_MAX_SERVER_WAIT_TIMEOUT, {INT32_MAX}},
              {GL_SHADER_COMPILER, {GL_TRUE}},
              {GL_NUM_SHADER_BINARY_FORMATS, {0}},
              {GL_NUM_PROGRAM_BINARY_FORMATS, {0}},
              {GL_MAX_VERTEX_ATTRIBS, {MAX_ATTRIBUTES}},
              {GL_MAX_VERTEX_UNIFORM_VECTORS, {MAX_UNIFORM_VECTORS}},
              {GL_MAX_FRAGMENT_UNIFORM_VECTORS, {MAX_UNIFORM_VECTORS}},
              {GL_MAX_VERTEX_UNIFORM_COMPONENTS, {STAGE_COMPONENTS}},
              {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, {STAGE_COMPONENTS}},
              {GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS, {COMBINED_COMPONENTS}},
              {GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS, {COMBINED_COMPONENTS}},
              {GL_MAX_VERTEX_UNIFORM_BLOCKS, {MAX_STAGE_BLOCKS}},
              {GL_MAX_FRAGMENT_UNIFORM_BLOCKS, {MAX_STAGE_BLOCKS}},
              {GL_MAX_COMBINED_UNIFORM_BLOCKS, {(STAGES - 1) * MAX_STAGE_BLOCKS}},
              {GL_MAX_UNIFORM_BUFFER_BINDINGS, {MAX_BLOCK_BINDINGS}},
              {GL_MAX_UNIFORM_BLOCK_SIZE, {MAX_BLOCK_BYTES}},
              {GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, {BLOCK_ALIGNMENT}},
              {GL_MAX_VERTEX_OUTPUT_COMPONENTS, {KT_MAX_VARYINGS}},
              {GL_MAX_FRAGMENT_INPUT_COMPONENTS, {KT_MAX_VARYINGS}},
              {GL_MAX_VARYING_COMPONENTS, {KT_MAX_VARYINGS}},
              {GL_MAX_VARYING_VECTORS, {KT_MAX_VARYINGS / 4}},
              {GL_MAX_TEXTURE_IMAGE_UNITS, {MAX_STAGE_UNITS}},
              {GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, {MAX_STAGE_UNITS}},
              {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, {MAX_UNITS}},
              {GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, {KT_MAX_VARYINGS}},
              {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, {KT_MAX_FEEDBACK}},
              {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, {KT_MAX_VARYINGS / KT_MAX_FEEDBACK}},
              {GL_MAX_DEBUG_MESSAGE_LENGTH, {MAX_MESSAGE_BYTES}},
              {GL_MAX_DEBUG_LOGGED_MESSAGES, {MAX_LOGGED_MESSAGES}},
              {GL_MAX_DEBUG_GROUP_STACK_DEPTH, {MAX_GROUP_DEPTH}},
              {GL_MAX_LABEL_LENGTH, {MAX_LABEL_BYTES}}};

// These come before those.
static const struct limit desktop_limits[] = {
    {GL_MINOR_VERSION, {3}},
    {GL_MAX_COMBINED_UNIFORM_BLOCKS, {STAGES * MAX_STAGE_BLOCKS}},
    {GL_MAX_RECTANGLE_TEXTURE_SIZE, {KT_MAX_SIZE}},
    {GL_MAX_TEXTURE_BUFFER_SIZE, {MAX_BUFFER_TEXELS}},
    {GL_MAX_CLIP_DISTANCES, {MAX_CLIP_DISTANCES}},
    {GL_MAX_DUAL_SOURCE_DRAW_BUFFERS, {1}},
    {GL_MAX_SAMPLE_MASK_WORDS, {1}},
    {GL_MAX_COLOR_TEXTURE_SAMPLES, {MAX_SAMPLES}},
    {GL_MAX_DEPTH_TEXTURE_SAMPLES, {MAX_SAMPLES}},
    {GL_MAX_INTEGER_SAMPLES, {MAX_SAMPLES}},
    {GL_POINT_SIZE_RANGE, {1, KT_MAX_POINT_SIZE}},
    {GL_LINE_WIDTH_RANGE, {1, MAX_LINE_WIDTH}},
    {GL_MAX_GEOMETRY_INPUT_COMPONENTS, {KT_MAX_VARYINGS}},
    {GL_MAX_GEOMETRY_OUTPUT_COMPONENTS, {KT_MAX_VARYINGS}},
    {GL_MAX_GEOMETRY_OUTPUT_VERTICES, {MAX_EMITTED_VERTICES}},
    {GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS, {MAX_EMITTED_NUMBERS}},
    {GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS, {MAX_STAGE_UNITS}},
    {GL_MAX_GEOMETRY_UNIFORM_BLOCKS, {MAX_STAGE_BLOCKS}},
    {GL_MAX_GEOMETRY_UNIFORM_COMPONENTS, {STAGE_COMPONENTS}},
    {GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS, {COMBINED_COMPONENTS}},
    {GL_MAX_TEXTURE_COORDS, {MAX_ATTRIBUTES - OLD_TEXTURE}},
    {GL_MAX_TEXTURE_UNITS, {MAX_ATTRIBUTES - OLD_TEXTURE}},
    {GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION, {GL_FALSE}},
    {GL_STEREO, {GL_FALSE}}};

// What programs ask an old-style context about its window.
static const struct limit old_limits[] = {{GL_RGBA_MODE, {GL_TRUE}}, {GL_INDEX_MODE, {GL_FALSE}},
                                          {GL_INDEX_BITS, {0}},      {GL_AUX_BUFFERS, {0}},
                                          {GL_ACCUM_RED_BITS, {0}},  {GL_ACCUM_GREEN_BITS, {0}},
                                          {GL_ACCUM_BLUE_BITS, {0}}, {GL_ACCUM_ALPHA_BITS, {0}}};

// --- The context's fields ------------------------------------------------------------------------

typedef enum field_type { BOOLS, INTS, MASK, FLOATS, FRACTIONS, OBJECT } field_type;

#define FIELD(name, type, count, field) \
    { GL_##name, type, count, offsetof(gl_context, field) }
#define STATE(name, type, count, field) FIELD(name, type, count, state.field)
#define STENCIL(name, type, field)                        \
    STATE(STENCIL_##name, type, 1, stencil[FRONT].field), \
        STATE(STENCIL_BACK_##name, type, 1, stencil[BACK].field)
#define PACKING(name, field) \
    FIELD(PACK_##name, INTS, 1, pack.field), FIELD(UNPACK_##name, INTS, 1, unpack.field)
#define BINDING(name, field) FIELD(name##_BINDING, OBJECT, 1, field)

static const struct field {
    GLenum name;
    field_type type;
    uint32_t count;
    size_t offset;
} fields[] = {STATE(VIEWPORT, INTS, 4, viewport),
              STATE(SCISSOR_BOX, INTS, 4, scissor),
              STATE(DEPTH_RANGE, FRACTIONS, 2, depth_range),
              STATE(LINE_WIDTH, FLOATS, 1, line_width),
              STATE(CULL_FACE_MODE, INTS, 1, culled_face),
              STATE(FRONT_FACE, INTS, 1, front_face),
              STATE(POLYGON_OFFSET_FACTOR, FLOATS, 1, offset_factor),
              STATE(POLYGON_OFFSET_UNITS, FLOATS, 1, offset_units),
              STATE(SAMPLE_COVERAGE_VALUE, FLOATS, 1, coverage),
              STATE(SAMPLE_COVERAGE_INVERT, BOOLS, 1, inverts_coverage),
              STENCIL(FUNC, INTS, function),
              STENCIL(REF, INTS, reference),
              STENCIL(VALUE_MASK, MASK, value_mask),
              STENCIL(WRITEMASK, MASK, write_mask),
              STENCIL(FAIL, INTS, fail),
              STENCIL(PASS_DEPTH_FAIL, INTS, depth_fail),
              STENCIL(PASS_DEPTH_PASS, INTS, pass),
              STATE(DEPTH_FUNC, INTS, 1, depth_function),
              STATE(DEPTH_WRITEMASK, BOOLS, 1, depth_mask),
              STATE(COLOR_WRITEMASK, BOOLS, 4, color_masks),
              STATE(BLEND_SRC_RGB, INTS, 1, blend_color.source),
              STATE(BLEND_DST_RGB, INTS, 1, blend_color.destination),
              STATE(BLEND_EQUATION_RGB, INTS, 1, blend_color.equation),
              STATE(BLEND_SRC_ALPHA, INTS, 1, blend_alpha.source),
              STATE(BLEND_DST_ALPHA, INTS, 1, blend_alpha.destination),
              STATE(BLEND_EQUATION_ALPHA, INTS, 1, blend_alpha.equation),
              STATE(BLEND_COLOR, FRACTIONS, 4, blend_constant),
              STATE(COLOR_CLEAR_VALUE, FRACTIONS, 4, clear_color),
              STATE(DEPTH_CLEAR_VALUE, FRACTIONS, 1, clear_depth),
              STATE(STENCIL_CLEAR_VALUE, INTS, 1, clear_stencil),
              STATE(GENERATE_MIPMAP_HINT, INTS, 1, hints[0]),
              STATE(FRAGMENT_SHADER_DERIVATIVE_HINT, INTS, 1, hints[1]),
              PACKING(ALIGNMENT, alignment),
              PACKING(ROW_LENGTH, row_length),
              PACKING(SKIP_PIXELS, skip_pixels),
              PACKING(SKIP_ROWS, skip_rows),
              FIELD(UNPACK_IMAGE_HEIGHT, INTS, 1, unpack.image_height),
              FIELD(UNPACK_SKIP_IMAGES, INTS, 1, unpack.skip_images),
              FIELD(ACTIVE_TEXTURE, INTS, 1, active_unit),
              FIELD(CURRENT_PROGRAM, OBJECT, 1, program),
              BINDING(ARRAY_BUFFER, array_buffer),
              BINDING(COPY_READ_BUFFER, copy_source),
              BINDING(COPY_WRITE_BUFFER, copy_destination),
              BINDING(PIXEL_PACK_BUFFER, pack.buffer),
              BINDING(PIXEL_UNPACK_BUFFER, unpack.buffer),
              BINDING(UNIFORM_BUFFER, uniform_buffer),
              BINDING(TRANSFORM_FEEDBACK_BUFFER, feedback_buffer),
              BINDING(TRANSFORM_FEEDBACK, feedback),
              BINDING(VERTEX_ARRAY, vertex_array),
              BINDING(RENDERBUFFER, renderbuffer),
              BINDING(DRAW_FRAMEBUFFER, draw_framebuffer),
              BINDING(READ_FRAMEBUFFER, read_framebuffer),
              FIELD(DEBUG_LOGGED_MESSAGES, INTS, 1, debug.logged),
              FIELD(DEBUG_GROUP_STACK_DEPTH, INTS, 1, debug.depth),
              FIELD(CONTEXT_ROBUST_ACCESS_KHR, BOOLS, 1, options.robust_access)};

static const struct field desktop_fields[] = {
    STATE(POINT_SIZE, FLOATS, 1, point_size),
    STATE(POINT_FADE_THRESHOLD_SIZE, FLOATS, 1, point_fade),
    STATE(POINT_SPRITE_COORD_ORIGIN, INTS, 1, point_origin),
    STATE(POLYGON_MODE, INTS, 2, polygon_modes),
    STATE(PROVOKING_VERTEX, INTS, 1, provoking_vertex),
    STATE(LOGIC_OP_MODE, INTS, 1, logic_op),
    STATE(CLAMP_READ_COLOR, INTS, 1, clamps_reads),
    STATE(PRIMITIVE_RESTART_INDEX, INTS, 1, restart_index),
    STATE(BLEND_SRC, INTS, 1, blend_color.source),
    STATE(BLEND_DST, INTS, 1, blend_color.destination),
    STATE(LINE_SMOOTH_HINT, INTS, 1, hints[2]),
    STATE(POLYGON_SMOOTH_HINT, INTS, 1, hints[3]),
    STATE(TEXTURE_COMPRESSION_HINT, INTS, 1, hints[4]),
    PACKING(SWAP_BYTES, swaps_bytes),
    PACKING(LSB_FIRST, lowest_bit_first),
    FIELD(PACK_IMAGE_HEIGHT, INTS, 1, pack.image_height),
    FIELD(PACK_SKIP_IMAGES, INTS, 1, pack.skip_images),
    BINDING(TEXTURE_BUFFER, texture_buffer)};

static gl_answer value_of(const gl_context *gl, const struct field *field) {
    const void *first = (const char *)gl + field->offset;
    gl_answer answer = {field->count, .is_fraction = field->type == FRACTIONS};
    for (uint32_t at = 0; at < field->count; at++) {
        answer.numbers[at] = field->type == BOOLS    ? ((const bool *)first)[at]
                             : field->type == INTS   ? ((const GLint *)first)[at]
                             : field->type == MASK   ? *(const GLint *)first & INT32_MAX
                             : field->type == OBJECT ? (double)name_of(*(void *const *)first)
                                                     : (double)((const GLfloat *)first)[at];
    }
    return answer;
}

// --- What is worked out --------------------------------------------------------------------------

static gl_answer compressed_formats(void) {
    gl_answer answer = NO_ANSWER;
    for (const gl_format *format = kt_drv_formats; format->name; format++) {
        if (is_compressed(format)) {
            answer.numbers[answer.count++] = format->name;
        }
    }
    return answer;
}

static gl_answer reading_format(gl_context *gl, GLenum name) {
    const gl_framebuffer *framebuffer = gl->read_framebuffer;
    const gl_format *format = kt_drv_attached_format(framebuffer, kt_drv_read_target(framebuffer));
    return ALLOWED(format && kt_drv_is_drawable(gl, format), "%s has no colour to read",
                   TITLE(framebuffer))
               ? one_number(name == GL_IMPLEMENTATION_COLOR_READ_TYPE ? format->types[0]
                                                                      : format->external)
               : NO_ANSWER;
}

static gl_answer bits_of(const gl_context *gl, uint32_t target, uint32_t component) {
    return one_number(kt_drv_bits(kt_drv_drawn_format(gl->draw_framebuffer, target), component));
}

static bool draws_integers(const gl_framebuffer *framebuffer) {
    bool does = false;
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        const gl_format *format = kt_drv_attached_format(framebuffer, target);
        does |= format && holds_integers(format);
    }
    return does;
}

static gl_answer work_out_for_desktop(gl_context *gl, GLenum name) {
    const gl_texture *texture = gl->units[gl->active_unit - GL_TEXTURE0].textures[TARGET_BUFFER];
    const gl_surface *surface = gl->draw_framebuffer->surface;
    switch (is_desktop(gl) ? name : GL_NONE) {
    case GL_CONTEXT_PROFILE_MASK:
        return one_number(is_core(gl) ? GL_CONTEXT_CORE_PROFILE_BIT
                                      : GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    case GL_DRAW_BUFFER: return one_number(gl->draw_framebuffer->draw_buffers[0]);
    case GL_DOUBLEBUFFER: return one_number(surface && !surface->visual.is_single);
    case GL_RGBA_INTEGER_MODE_EXT: return one_number(draws_integers(gl->draw_framebuffer));
    case GL_POINT_SIZE_GRANULARITY:
    case GL_LINE_WIDTH_GRANULARITY: return one_number(1.0 / 128);
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return one_number(name_of(texture->buffer));
    case GL_TIMESTAMP: return one_number((double)kt_drv_nanoseconds());
    default: return kt_drv_unknown_query(gl, name);
    }
}

static gl_answer work_out(gl_context *gl, GLenum name) {
    static const gl_choices bindings =
        CHOICES(GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_BINDING_3D,
                GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_1D, GL_TEXTURE_BINDING_1D_ARRAY,
                GL_TEXTURE_BINDING_RECTANGLE, GL_TEXTURE_BINDING_BUFFER,
                GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY);
    const gl_unit *unit = &gl->units[gl->active_unit - GL_TEXTURE0];
    const gl_options *options = &gl->options;
    if (index_in(&bindings, name) < (is_desktop(gl) ? bindings.count : TEXTURE_KINDS)) {
        return one_number(name_of(unit->textures[index_in(&bindings, name)]));
    }
    switch (name) {
    case GL_NUM_EXTENSIONS: return one_number((double)extension_count(gl));
    case GL_SAMPLER_BINDING: return one_number(name_of(unit->sampler));
    case GL_ELEMENT_ARRAY_BUFFER_BINDING: return one_number(name_of(gl->vertex_array->indices));
    case GL_TRANSFORM_FEEDBACK_ACTIVE: return one_number(gl->feedback->program != NULL);
    case GL_TRANSFORM_FEEDBACK_PAUSED: return one_number(gl->feedback->is_paused);
    case GL_DRAW_BUFFER0 ... GL_DRAW_BUFFER0 + KT_MAX_COLORS - 1:
        return one_number(gl->draw_framebuffer->draw_buffers[name - GL_DRAW_BUFFER0]);
    case GL_READ_BUFFER: return one_number(gl->read_framebuffer->read_buffer);
    case GL_RED_BITS ... GL_ALPHA_BITS: return bits_of(gl, 0, name - GL_RED_BITS);
    case GL_DEPTH_BITS: return bits_of(gl, KT_DEPTH_TARGET, name - GL_RED_BITS);
    case GL_STENCIL_BITS: return bits_of(gl, KT_STENCIL_TARGET, name - GL_RED_BITS);
    case GL_SAMPLES: return one_number(kt_drv_sample_count(gl));
    case GL_SAMPLE_BUFFERS: return one_number(kt_drv_sample_count(gl) > 0);
    case GL_IMPLEMENTATION_COLOR_READ_FORMAT:
    case GL_IMPLEMENTATION_COLOR_READ_TYPE: return reading_format(gl, name);
    case GL_COMPRESSED_TEXTURE_FORMATS: return compressed_formats();
    case GL_NUM_COMPRESSED_TEXTURE_FORMATS: return one_number(compressed_formats().count);
    case GL_SHADER_BINARY_FORMATS:
    case GL_PROGRAM_BINARY_FORMATS: return NO_ANSWER;
    case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH: return size_of_text(gl->debug.log[0].text);
    case GL_CONTEXT_FLAGS:
        return one_number(options->debug * GL_CONTEXT_FLAG_DEBUG_BIT |
                          options->is_forward_compatible * GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT |
                          options->robust_access * GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT);
    case GL_RESET_NOTIFICATION_STRATEGY:
        return one_number(options->reports_resets ? GL_LOSE_CONTEXT_ON_RESET
                                                  : GL_NO_RESET_NOTIFICATION);
    default: return work_out_for_desktop(gl, name);
    }
}

static gl_answer look_up(const gl_context *gl, GLenum name, const struct field *own_fields,
                         size_t field_count, const struct limit *own_limits, size_t limit_count) {
    for (const struct field *field = own_fields; field < own_fields + field_count; field++) {
        if (field->name == name) {
            return value_of(gl, field);
        }
    }
    for (const struct limit *limit = own_limits; limit < own_limits + limit_count; limit++) {
        if (limit->name == name) {
            return (gl_answer){limit->values[1] ? 2 : 1,
                               .numbers = {(double)limit->values[0], (double)limit->values[1]}};
        }
    }
    return NO_ANSWER;
}

static gl_answer get(gl_context *gl, GLenum name) {
    const bool *capability = kt_drv_capability(gl, name);
    gl_answer answer = capability ? one_number(*capability)
                       : is_desktop(gl)
                           ? look_up(gl, name, desktop_fields, COUNT_OF(desktop_fields),
                                     desktop_limits, COUNT_OF(desktop_limits))
                           : NO_ANSWER;
    answer = answer.count ? answer
                          : look_up(gl, name, fields, COUNT_OF(fields), limits, COUNT_OF(limits));
    if (!answer.count && gl->options.api == OLD_API) {
        answer = look_up(gl, name, fields, 0, old_limits, COUNT_OF(old_limits));
    }
    return answer.count ? answer : work_out(gl, name);
}

void kt_glGetBooleanv(gl_context *gl, GLenum name, GLboolean *result) {
    kt_drv_reply(gl, get(gl, name), AS_BOOLEAN, result);
}

void kt_glGetIntegerv(gl_context *gl, GLenum name, GLint *result) {
    kt_drv_reply(gl, get(gl, name), AS_INT, result);
}

void kt_glGetInteger64v(gl_context *gl, GLenum name, GLint64 *result) {
    kt_drv_reply(gl, get(gl, name), AS_INT64, result);
}

void kt_glGetFloatv(gl_context *gl, GLenum name, GLfloat *result) {
    kt_drv_reply(gl, get(gl, name), AS_FLOAT, result);
}

void kt_glGetDoublev(gl_context *gl, GLenum name, GLdouble *result) {
    kt_drv_reply(gl, get(gl, name), AS_DOUBLE, result);
}

static gl_answer get_of_draw_buffer(gl_context *gl, GLenum name, GLuint index) {
    if (!BELOW(index, name == GL_SAMPLE_MASK_VALUE ? 1 : KT_MAX_COLORS)) {
        return NO_ANSWER;
    }
    const bool *mask = gl->state.color_masks[index];
    return name == GL_COLOR_WRITEMASK
               ? (gl_answer){4, .numbers = {mask[0], mask[1], mask[2], mask[3]}}
               : one_number(name == GL_BLEND ? gl->state.blend[index]
                                             : (GLint)gl->state.sample_mask);
}

static gl_answer get_indexed(gl_context *gl, GLenum name, GLuint index) {
    if (is_desktop(gl) && IS_ONE_OF(name, GL_BLEND, GL_COLOR_WRITEMASK, GL_SAMPLE_MASK_VALUE)) {
        return get_of_draw_buffer(gl, name, index);
    }
    static const gl_choices names =
        CHOICES(GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE,
                GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, GL_TRANSFORM_FEEDBACK_BUFFER_START,
                GL_TRANSFORM_FEEDBACK_BUFFER_SIZE);
    const uint32_t place = index_in(&names, name);
    if (!AMONG(names, name) || !BELOW(index, place < 3 ? MAX_BLOCK_BINDINGS : KT_MAX_FEEDBACK)) {
        return NO_ANSWER;
    }
    const gl_range *range = place < 3 ? &gl->uniform_ranges[index] : &gl->feedback->ranges[index];
    const double values[] = {name_of(range->buffer), (double)range->offset, (double)range->size};
    return one_number(values[place % 3]);
}

void kt_glGetBooleani_v(gl_context *gl, GLenum name, GLuint index, GLboolean *result) {
    kt_drv_reply(gl, get_indexed(gl, name, index), AS_BOOLEAN, result);
}

void kt_glGetIntegeri_v(gl_context *gl, GLenum name, GLuint index, GLint *result) {
    kt_drv_reply(gl, get_indexed(gl, name, index), AS_INT, result);
}

void kt_glGetInteger64i_v(gl_context *gl, GLenum name, GLuint index, GLint64 *result) {
    kt_drv_reply(gl, get_indexed(gl, name, index), AS_INT64, result);
}

// --- Strings -------------------------------------------------------------------------------------

// None tells of the machine, so that a program that shows them draws the same everywhere.
const GLubyte *kt_glGetString(gl_context *gl, GLenum name) {
    static const gl_choices names =
        CHOICES(GL_VENDOR, GL_RENDERER, GL_VERSION, GL_SHADING_LANGUAGE_VERSION, GL_EXTENSIONS);
    static const char of_es[] =
#define ES_EXTENSION(name) name " "
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
#undef ES_EXTENSION
        ;
    static const char of_desktop[] = "GL_ARB_compatibility "
#define DESKTOP_EXTENSION(name) name " "
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
        ;
    static const char *const strings[][6] = {
        [ES_API] = {"Karat", "Karat", ("OpenGL ES 3.0 Karat " KT_VERSION), "OpenGL ES GLSL ES 3.00",
                    of_es},
        [CORE_API] = {"Karat", "Karat", ("3.3 (Core Profile) Karat " KT_VERSION), "3.30"},
        [OLD_API] = {"Karat", "Karat", ("3.3 (Compatibility Profile) Karat " KT_VERSION), "3.30",
                     of_desktop}};
    const char *text = strings[gl->options.api][index_in(&names, name)];
    return KNOWN(text, name) ? (const GLubyte *)text : NULL;
}

const GLubyte *kt_glGetStringi(gl_context *gl, GLenum name, GLuint index) {
    return ONE_OF(name, GL_EXTENSIONS) && BELOW(index, extension_count(gl))
               ? (const GLubyte *)(is_desktop(gl) ? desktop_extensions : es_extensions)[index]
               : NULL;
}
