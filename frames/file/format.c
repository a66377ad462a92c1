#include "format.h"

#include "../frame_facts.h"

#include <string.h>

_Static_assert(sizeof(kt_compare) == sizeof(uint32_t), "enumerations are copied as 32 bits");

// Files hold these words, so none may change its meaning.
#define WORDS(name, ...) static const char *const name[] = {__VA_ARGS__, NULL}

WORDS(compares, "always", "less", "less_equal", "equal", "greater_equal", "greater", "not_equal",
      "never");
WORDS(stencil_ops, "keep", "zero", "replace", "increment", "decrement", "invert", "increment_wrap",
      "decrement_wrap");
WORDS(blend_factors, "zero", "one", "src_color", "one_minus_src_color", "dst_color",
      "one_minus_dst_color", "src_alpha", "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha",
      "constant_color", "one_minus_constant_color", "constant_alpha", "one_minus_constant_alpha",
      "src_alpha_saturate", "src1_color", "one_minus_src1_color", "src1_alpha",
      "one_minus_src1_alpha");
WORDS(blend_ops, "add", "subtract", "reverse_subtract", "min", "max");
WORDS(culls, "none", "back", "front");
WORDS(fills, "solid", "edges", "corners");
WORDS(conventions, "d3d11", "d3d9", "opengl", "vulkan");
WORDS(filters, "trilinear", "linear", "nearest", "linear_mip_nearest", "nearest_mip_linear",
      "nearest_mip_nearest");
WORDS(mag_filters, "as_filter", "linear", "nearest");
WORDS(texture_kinds, "2d", "cube", "3d", "array", "samples");
WORDS(wraps, "repeat", "clamp", "mirror");
WORDS(swizzles, "same", "red", "green", "blue", "alpha", "zero", "one");
WORDS(number_types, "float32", "float16", "fixed32", "int8", "uint8", "int16", "uint16", "int32",
      "uint32", "int_2_10_10_10", "uint_2_10_10_10");
WORDS(integer_uses, "as_float", "normalized", "as_bits");
WORDS(topologies, "triangles", "lines", "points", "triangle_strip", "triangle_fan", "line_strip",
      "line_loop");
WORDS(attributes, "position", "normal", "uv", "color", "uv2", "custom0", "custom1", "custom2",
      "custom3", "custom4", "custom5", "custom6", "custom7", "custom8", "custom9", "custom10");

const kt_words kt_frame_words = {compares,   blend_factors, blend_ops,    filters,
                                 attributes, topologies,    number_types, integer_uses};

_Static_assert(sizeof attributes / sizeof *attributes == KT_ATTRIBUTE_COUNT + 1,
               "an attribute has no word");

// A key has the name of its field in the struct OWNER.
#define AT(field) offsetof(OWNER, field)
#define FIELD(what, field) .name = #field, .kind = KT_KEY_##what, .offset = AT(field)
#define ADDED(what, field) \
    FIELD(what, field), .added_bytes = sizeof(__typeof__(((OWNER *)0)->field))
#define LIST(field, count, type, table) \
    FIELD(LIST, field), .partner = AT(count), .size = sizeof(type), .keys = table

#define OWNER kt_depth_state
static const kt_key depth_keys[] = {
    {FIELD(ENUM, test), .words = compares},
    {FIELD(BOOL, write)},
    {FIELD(FLOAT, bias)},
    {FIELD(FLOAT, slope_bias)},
    {FIELD(FLOAT, bias_limit)},
    {0},
};

#undef OWNER
#define OWNER kt_stencil_face
static const kt_key face_keys[] = {
    {FIELD(ENUM, test), .words = compares},
    {FIELD(ENUM, fail), .words = stencil_ops},
    {FIELD(ENUM, depth_fail), .words = stencil_ops},
    {FIELD(ENUM, pass), .words = stencil_ops},
    {0},
};

#undef OWNER
#define OWNER kt_stencil_state
static const kt_key stencil_keys[] = {
    {FIELD(BOOL, enabled)},
    {FIELD(U8, reference)},
    {FIELD(U8, ignore_bits)},
    {FIELD(U8, protect_bits)},
    {FIELD(OBJECT, front), .keys = face_keys},
    {FIELD(OBJECT, back), .keys = face_keys},
    {ADDED(BOOL, back_differs)},
    {ADDED(U8, back_reference)},
    {ADDED(U8, back_ignore_bits)},
    {ADDED(U8, back_protect_bits)},
    {0},
};

#undef OWNER
#define OWNER kt_blend_equation
static const kt_key equation_keys[] = {
    {FIELD(ENUM, source), .words = blend_factors},
    {FIELD(ENUM, destination), .words = blend_factors},
    {FIELD(ENUM, op), .words = blend_ops},
    {0},
};

#undef OWNER
#define OWNER kt_blend_state
static const kt_key blend_keys[] = {
    {FIELD(BOOL, enabled)},
    {FIELD(OBJECT, color), .keys = equation_keys},
    {FIELD(OBJECT, alpha), .keys = equation_keys},
    {FIELD(FLOAT, constant), .length = 4},
    {0},
};

#undef OWNER
#define OWNER kt_sampler_extras
#define SWIZZLE(channel, index) \
    .name = #channel, .kind = KT_KEY_BYTE_ENUM, .offset = (index), .words = swizzles
static const kt_key swizzle_keys[] = {
    {SWIZZLE(red, 0)}, {SWIZZLE(green, 1)}, {SWIZZLE(blue, 2)}, {SWIZZLE(alpha, 3)}, {0}};
static const kt_key sampler_extra_keys[] = {
    {ADDED(FLOAT, lod_bias)},
    {ADDED(BOOL, limits_lod)},
    {ADDED(FLOAT, min_lod)},
    {ADDED(FLOAT, max_lod)},
    {ADDED(U32, first_level)},
    {ADDED(U32, level_count)},
    {ADDED(U32, anisotropy)},
    {ADDED(OBJECT, swizzle), .keys = swizzle_keys},
    {ADDED(U8, bordered_axes)},
    {ADDED(FLOAT, border), .length = 4},
    {0},
};

#undef OWNER
#define OWNER kt_sampler
const kt_key kt_sampler_keys[] = {
    {FIELD(TEXTURE, texture)},
    {FIELD(ENUM, filter), .words = filters, .first_words = KT_NEAREST + 1},
    {FIELD(ENUM, wrap_u), .words = wraps},
    {FIELD(ENUM, wrap_v), .words = wraps},
    {FIELD(BOOL, undecoded)},
    {ADDED(BYTE_ENUM, mag_filter), .words = mag_filters},
    {ADDED(BYTE_ENUM, wrap_w), .words = wraps},
    {ADDED(BYTE_ENUM, compare), .words = compares},
    {ADDED(POINTER, extras), .size = sizeof(kt_sampler_extras), .keys = sampler_extra_keys},
    {0},
};

#undef OWNER
#define OWNER kt_typed_stream
static const kt_key stream_keys[] = {
    {FIELD(BYTES, data), .partner = AT(size)},
    {FIELD(U32, stride)},
    {FIELD(U32, divisor)},
    {FIELD(U8, components)},
    {FIELD(BYTE_ENUM, number), .words = number_types},
    {FIELD(BYTE_ENUM, use), .words = integer_uses},
    {0},
};

#undef OWNER
#define OWNER kt_streams
static const kt_key streams_keys[] = {
    {LIST(attributes, attribute_count, kt_typed_stream, stream_keys)},
    {FIELD(ENUM, topology), .words = topologies},
    {FIELD(U32, count)},
    {FIELD(U32, index_bytes)},
    {FIELD(INDICES, indices)},
    {FIELD(BOOL, restarts)},
    {FIELD(I32, base_vertex)},
    {FIELD(U32, instance_count)},
    {0},
};

#undef OWNER
#define OWNER kt_feedback
static const kt_key feedback_keys[] = {
    {FIELD(FEEDBACK, data), .partner = AT(size)}, {FIELD(U32, first)}, {FIELD(U32, count)}, {0}};

#undef OWNER
#define OWNER kt_draw_extras
static const kt_key draw_extra_keys[] = {
    {ADDED(BOOL, maps_depth)},
    {ADDED(FLOAT, near_depth)},
    {ADDED(FLOAT, far_depth)},
    {ADDED(BOOL, line_rectangles)},
    {ADDED(U8, masked_samples)},
    {ADDED(BOOL, alpha_to_coverage)},
    {ADDED(U8, masked_channels), .length = KT_MAX_COLORS},
    {ADDED(U8, unblended_targets)},
    {ADDED(BOOL, only_vertices)},
    {ADDED(ARRAY, feedback), .length = KT_MAX_FEEDBACK, .size = sizeof(kt_feedback),
     .keys = feedback_keys},
    {ADDED(TEXT, warnings)},
    {ADDED(BYTE_ENUM, front_fill), .words = fills},
    {ADDED(BYTE_ENUM, back_fill), .words = fills},
    {ADDED(BOOL, first_provokes)},
    {ADDED(BOOL, clamps_depth)},
    {ADDED(U8, idle_distances)},
    {ADDED(BOOL, fixed_point_size)},
    {ADDED(BOOL, flips_points)},
    {ADDED(BOOL, alpha_to_one)},
    {ADDED(BOOL, has_logic_op)},
    {ADDED(U8, logic_op)},
    {ADDED(BOOL, has_gaps)},
    {0},
};

#undef OWNER
#define OWNER kt_draw
const kt_key kt_draw_keys[] = {
    {FIELD(TEXT, name)},
    {FIELD(MESH, mesh)},
    {FIELD(U32, first)},
    {FIELD(U32, count)},
    {FIELD(FLOAT, transform), .length = 16},
    {FIELD(BOOL, window_space)},
    {FIELD(SHADER, shader)},
    {FIELD(UNIFORMS, uniforms)},
    {FIELD(RECORDS, records)},
    {FIELD(SAMPLERS, samplers), .keys = kt_sampler_keys},
    {FIELD(I32, viewport), .length = 4},
    {FIELD(BOOL, scissor_test)},
    {FIELD(I32, scissor), .length = 4},
    {FIELD(ENUM, cull), .words = culls},
    {FIELD(BOOL, clockwise)},
    {FIELD(FLOAT, size)},
    {FIELD(OBJECT, depth), .keys = depth_keys},
    {FIELD(OBJECT, stencil), .keys = stencil_keys},
    {FIELD(OBJECT, blend), .keys = blend_keys},
    {FIELD(U8, masked_channels)},
    {ADDED(POINTER, streams), .size = sizeof(kt_streams), .keys = streams_keys},
    {ADDED(POINTER, extras), .size = sizeof(kt_draw_extras), .keys = draw_extra_keys},
    {.name = "glsl", .kind = KT_KEY_GLSL},
    {0},
};

#undef OWNER
#define OWNER kt_slice
static const kt_key slice_keys[] = {{FIELD(U32, level)}, {FIELD(U32, layer)}, {0}};

#undef OWNER
#define OWNER kt_target
static const kt_key target_keys[] = {
    {FIELD(BOOL, keep)},
    {FIELD(TARGET, texture), .partner = AT(keep)},
    {FIELD(OBJECT, slice), .keys = slice_keys},
    {FIELD(FLOAT, clear), .length = 4},
    {0},
};

#undef OWNER
#define OWNER kt_copy
static const kt_key copy_keys[] = {
    {FIELD(TEXTURE, source)},
    {FIELD(OBJECT, slice), .keys = slice_keys},
    {FIELD(U32, target)},
    {FIELD(I32, from), .length = 4},
    {FIELD(I32, to), .length = 4},
    {FIELD(BOOL, linear)},
    {FIELD(BOOL, scissor_test)},
    {FIELD(I32, scissor), .length = 4},
    {0},
};

#undef OWNER
#define OWNER kt_pass
const kt_key kt_pass_keys[] = {
    {FIELD(TEXT, name)},
    {FIELD(BOOL, keep_color)},
    {FIELD(BOOL, keep_depth)},
    {FIELD(TARGET, color), .partner = AT(keep_color)},
    {FIELD(TARGET, depth), .partner = AT(keep_depth)},
    {FIELD(BOOL, depth_only)},
    {FIELD(U32, samples)},
    {FIELD(ENUM, convention), .words = conventions},
    {FIELD(FLOAT, clear_color), .length = 4},
    {FIELD(FLOAT, clear_depth)},
    {FIELD(U8, clear_stencil)},
    {ADDED(BOOL, keep_stencil)},
    {ADDED(TARGET, stencil), .partner = AT(keep_stencil)},
    {ADDED(OBJECT, color_slice), .keys = slice_keys},
    {ADDED(OBJECT, depth_slice), .keys = slice_keys},
    {ADDED(OBJECT, stencil_slice), .keys = slice_keys},
    {ADDED(ARRAY, more_colors), .length = KT_MAX_COLORS - 1, .size = sizeof(kt_target),
     .keys = target_keys},
    {ADDED(U32, width)},
    {ADDED(U32, height)},
    {ADDED(LIST, copies), .partner = AT(copy_count), .size = sizeof(kt_copy), .keys = copy_keys},
    {ADDED(U32, made_levels)},
    {ADDED(BOOL, unencoded)},
    {ADDED(BOOL, centred_samples)},
    {LIST(draws, draw_count, kt_draw, kt_draw_keys)},
    {0},
};

#undef OWNER
#define OWNER kt_frame
const kt_key kt_frame_keys[] = {
    {.name = "format", .kind = KT_KEY_OUTER},
    {.name = "version", .kind = KT_KEY_OUTER},
    {FIELD(U32, width)},
    {FIELD(U32, height)},
    {FIELD(BOOL, srgb)},
    {ADDED(TEXT, warnings)},
    {LIST(passes, pass_count, kt_pass, kt_pass_keys)},
    {.name = "meshes", .kind = KT_KEY_OUTER},
    {.name = "textures", .kind = KT_KEY_OUTER},
    {.name = "record_sets", .kind = KT_KEY_OUTER},
    {.name = "buffers", .kind = KT_KEY_OUTER},
    {.name = "programs", .kind = KT_KEY_OUTER},
    {0},
};

#undef OWNER
#define OWNER kt_stored_attribute
static const kt_key attribute_keys[] = {{FIELD(U32, components)}, {FIELD(U32, offset)}, {0}};

#undef OWNER
#define OWNER kt_stored_mesh
static const kt_key mesh_keys[] = {
    {FIELD(ENUM, topology), .words = topologies},
    {FIELD(U32, vertex_count)},
    {FIELD(U32, stride)},
    {FIELD(ATTRIBUTES, attributes), .words = attributes, .first_words = KT_CUSTOM2 + 1,
     .keys = attribute_keys},
    {FIELD(TEXT, vertices)},
    {FIELD(U32, index_count)},
    {FIELD(TEXT, indices)},
    {0},
};

#undef OWNER
#define OWNER kt_stored_level
static const kt_key level_keys[] = {
    {FIELD(U32, width)}, {FIELD(U32, height)}, {ADDED(U32, layers)}, {FIELD(TEXT, texels)}, {0}};

#undef OWNER
#define OWNER kt_stored_texture
static const kt_key texture_keys[] = {
    {FIELD(FORMAT, format), .first_words = KT_DEPTH32F + 1},
    {ADDED(ENUM, kind), .words = texture_kinds},
    {ADDED(BOOL, supplied)},
    {LIST(levels, level_count, kt_stored_level, level_keys)},
    {0},
};

#undef OWNER
#define OWNER kt_stored_records
static const kt_key record_set_keys[] = {{FIELD(SHADER, shader)}, {FIELD(VALUES, values)}, {0}};

#undef OWNER
#define OWNER kt_stored_buffer
static const kt_key buffer_keys[] = {{FIELD(TEXT, bytes)}, {FIELD(U32, size)}, {0}};

#undef OWNER
#define OWNER kt_stored_part
const kt_key kt_part_keys[] = {{FIELD(U32, buffer)}, {FIELD(U32, offset)}, {FIELD(U32, size)}, {0}};

const char *const kt_resource_names[] = {"meshes", "textures", "record_sets", "buffers"};
const kt_key *const kt_resource_keys[] = {mesh_keys, texture_keys, record_set_keys, buffer_keys};

kt_key kt_key_of_uniform(const kt_uniform *field) {
    const uint32_t words = kt_uniform_words(field->type) * field->count;
    const kt_uniform_type scalar = kt_uniform_shape_of(field->type).scalar;
    return (kt_key){.name = field->name,
                    .kind = scalar == KT_UNIFORM_FLOAT ? KT_KEY_FLOAT
                            : scalar == KT_UNIFORM_INT ? KT_KEY_I32
                                                       : KT_KEY_U32,
                    .offset = field->offset,
                    .length = words > 1 ? words : 0,
                    .may_grow = field->count > 1};
}

const kt_shader *kt_stock_shader_named(const char *name) {
    const kt_shader *const *shader = kt_stock_shaders();
    while (*shader && strcmp((*shader)->name, name) != 0) {
        shader++;
    }
    return *shader;
}

void kt_swap_file_order(void *numbers, size_t size, size_t unit) {
    uint8_t *bytes = numbers;
    for (size_t at = 0; KT_BIG_ENDIAN && at < size; at++) {
        const size_t mirror = at ^ (unit - 1);
        if (at < mirror) {
            const uint8_t kept = bytes[at];
            bytes[at] = bytes[mirror];
            bytes[mirror] = kept;
        }
    }
}
