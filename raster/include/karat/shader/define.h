// KT_SHADER turns a vertex and a pixel function into a kt_shader:
//
//     static void vertex(const kt_vertex *in, const uniforms *u, varyings *out);
//     static kt_float4 pixel(const kt_pixel *px, const uniforms *u, const varyings *in);
//
//     static const kt_uniform fields[] = {KT_UNIFORM(uniforms, tint)};
//     KT_SHADER(my_shader, uniforms, varyings, vertex, pixel, KT_DERIVES_ANYTHING,
//               .name = "mine", .uniforms = KT_LAYOUT(uniforms, fields));
//
// `varyings` is a struct of kt_float, kt_float2, kt_float3 and kt_float4, and starts as zeros.
// Traces name them if the shader has `.varyings = KT_VARYINGS(KT_VARYING(varyings, uv), ...)`.
#ifndef KARAT_SHADER_DEFINE_H
#define KARAT_SHADER_DEFINE_H

#include "sampling.h"

// clang-format off
#define KT_UNIFORM_TYPE(value)                                                                     \
    _Generic(value, int32_t: KT_UNIFORM_INT, float: KT_UNIFORM_FLOAT, kt_vec2: KT_UNIFORM_VEC2,    \
             kt_vec3: KT_UNIFORM_VEC3, kt_vec4: KT_UNIFORM_VEC4, kt_mat4: KT_UNIFORM_MAT4)
#define KT_UNIFORM(type, field)                                                                    \
    {#field, KT_UNIFORM_TYPE(((type *)0)->field), offsetof(type, field), 1}
#define KT_UNIFORM_ARRAY(type, field)                                                              \
    {#field, KT_UNIFORM_TYPE(((type *)0)->field[0]), offsetof(type, field),                        \
     sizeof(((type *)0)->field) / sizeof(((type *)0)->field[0])}
#define KT_LAYOUT(type, fields) {fields, sizeof(fields) / sizeof((fields)[0]), sizeof(type)}
#define KT_VARYING(type, field)                                                                    \
    {#field, offsetof(type, field) / sizeof(kt_float), KT_FLOATS_IN(((type *)0)->field)}
// For `.flat` and `.noperspective`.
#define KT_VARYING_BITS(type, field)                                                               \
    (UINT64_MAX >> (64 - KT_FLOATS_IN(((type *)0)->field))                                         \
                << offsetof(type, field) / sizeof(kt_float))
#define KT_VARYINGS(...) (const kt_varying[]){__VA_ARGS__, {NULL, 0, 0}}
// clang-format on

// --- Between the pipeline and a shader's code ----------------------------------------------------

typedef struct kt_shader_code {
    uint32_t varying_count;
    int32_t derives;
    void (*position)(const kt_vertex *in, kt_float4 *position); // NULL: the draw's transform
    void (*vertex)(const kt_vertex *in, kt_float *varyings);
    void (*shade)(kt_pixel_batch *batch);
    // The same pixel function with its colour unused, so the compiler keeps only the discard.
    // NULL if it never discards.
    void (*test)(kt_pixel_batch *batch);

    // Not NULL: this shades each vertex once, in place of `position` and `vertex`.
    void (*shade_vertices)(kt_vertex_batch *batch);
    uint32_t attribute_bits; // those that it reads; the other rows hold anything
    bool sizes_points;       // in place of the draw's size
    size_t scratch_bytes;
    uint32_t captured_count; // floats that it gives only to a kt_feedback
    bool ignores_place;      // equal varyings give equal colours, wherever the pixel lies
} kt_shader_code;

KT_INLINE kt_pixel kt_batch_pixel(const kt_pixel_batch *batch, size_t index, uint32_t varying_count,
                                  int32_t derives) {
    const kt_block *block = &batch->blocks[index];
    const kt_float *inputs = batch->inputs + index * kt_input_count(varying_count, derives);
    return (kt_pixel){
        .x = kt_to_float(block->x + KT_LANE_VALUES(KT_LANE_COLUMN)) + 0.5f,
        .y = kt_to_float(block->y + KT_LANE_VALUES(KT_LANE_ROW)) + 0.5f,
        .front_facing = kt_mask_of_bits(block->front_facing),
        .needed = kt_mask_of_bits(derives == KT_DERIVES_ANYTHING ? KT_ALL_LANES : block->needed),
        .draw = batch->draw,
        .attribute_bits = batch->attribute_bits,
        .varyings = inputs,
        .gradients = inputs + varying_count,
        .derives = derives,
        .block = (uint32_t)index,
        .taps = batch->taps,
        .builtins = batch->builtins,
        .colors = batch->colors,
    };
}

// Vector by vector, or GCC calls on a string instruction that is slow to start.
KT_INLINE void kt_clear_lanes(kt_float *vectors, uint32_t count) {
#pragma GCC unroll 32
    for (uint32_t index = 0; index < count; index++) {
        vectors[index] = (kt_float){0};
    }
}

// --- Defining a shader ---------------------------------------------------------------------------

#define KT_FLOATS_IN(type) ((uint32_t)(sizeof(type) / (sizeof(float) * KT_LANES)))

// Names in these macros start with kt_, so that they hide none of the shader's.
#define KT_PIXEL_LOOP(entry, varyings_type, pixel_function, derives, keeps_color, simple)          \
    static __attribute__((flatten, noinline)) void entry(kt_pixel_batch *kt_shared) {              \
        KT_ENTER(kt_shared);                                                                       \
        const kt_pixel_batch kt_own = *kt_shared, *kt_batch = &kt_own;                             \
        kt_batch_reads kt_reads;                                                                   \
        kt_begin_batch_reads(&kt_reads, kt_shared, KT_FLOATS_IN(varyings_type));                   \
        for (size_t kt_index = 0; kt_index < kt_batch->count; kt_index++) {                        \
            kt_pixel kt_current =                                                                  \
                kt_batch_pixel(kt_batch, kt_index, KT_FLOATS_IN(varyings_type), derives);          \
            kt_current.misdeclared = &kt_shared->misdeclared;                                      \
            kt_current.run = &kt_shared->run;                                                      \
            kt_current.wants_color = keeps_color;                                                  \
            kt_current.is_simple = simple;                                                         \
            kt_current.reads = &kt_reads;                                                          \
            const kt_float4 kt_color = pixel_function(&kt_current, kt_batch->draw->uniforms,       \
                                                      (const varyings_type *)kt_current.varyings); \
            kt_batch->blocks[kt_index].discarded = kt_mask_bits(kt_current.discarded);             \
            if (keeps_color) {                                                                     \
                kt_batch->colors[kt_index] = kt_color;                                             \
            }                                                                                      \
        }                                                                                          \
    }

// A file may define this anew, to single out the draws for which its pixel function has little to
// do. They get a loop of their own, in which the pixel's `is_simple` is a constant.
#define KT_IS_SIMPLE(uniforms) false

#define KT_PIXEL_ENTRY(entry, ...)                                     \
    KT_PIXEL_LOOP(entry##_of_any, __VA_ARGS__, false)                  \
    KT_PIXEL_LOOP(entry##_of_simple, __VA_ARGS__, true)                \
    static void entry(kt_pixel_batch *kt_shared) {                     \
        if (!KT_IS_SMALL && KT_IS_SIMPLE(kt_shared->draw->uniforms)) { \
            entry##_of_simple(kt_shared);                              \
        } else {                                                       \
            entry##_of_any(kt_shared);                                 \
        }                                                              \
    }

// A file compiled once has code for one instruction set. With KT_EVERY_ISA it is compiled for
// each, and the portable object holds the kt_shader that lists them.
#if !defined(KT_EVERY_ISA)
#define KT_CODE_DECLARATIONS(code) extern const kt_shader_code KT_PER_ISA(code)
#define KT_CODE_LIST KT_FOR_THIS_ISA
#else
#define KT_CODE_DECLARATIONS(code)                                                      \
    extern const kt_shader_code code##_portable, code##_neon, code##_sse2, code##_avx2, \
        code##_avx512
#define KT_CODE_LIST KT_FOR_EACH_ISA
#endif

// Compiling the file once more, with KT_TRACE and no instruction set flags, adds the code with
// taps. A file compiled once may do without.
#ifdef KT_EVERY_ISA
#define KT_TRACE_DECLARATION(code) extern const kt_shader_code code##_trace
#else
#define KT_TRACE_DECLARATION(code) extern const kt_shader_code code##_trace __attribute__((weak))
#endif

#if (!defined(KT_EVERY_ISA) || defined(KT_PORTABLE)) && !defined(KT_TRACE)
#define KT_DESCRIPTOR(symbol) const kt_shader symbol
#else
#define KT_DESCRIPTOR(symbol) static const kt_shader symbol##_unlisted __attribute__((unused))
#endif

// clang-format off
#define KT_MAY_DISCARD(pixel_function, uniforms_type, varyings_type)                               \
    _Generic(&(pixel_function),                                                                    \
             kt_float4 (*)(const kt_pixel *, const uniforms_type *, const varyings_type *): false, \
             default: true)
// clang-format on

#define KT_SHADER_WITH(symbol, position_entry, uniforms_type, varyings_type, vertex_function,      \
                       pixel_function, derives, ...)                                               \
    _Static_assert(KT_FLOATS_IN(varyings_type) <= KT_MAX_VARYINGS, "too many varyings");           \
    _Static_assert((derives) <= (int32_t)KT_FLOATS_IN(varyings_type), "too few varyings");         \
    static __attribute__((flatten)) void symbol##_vertex_entry(const kt_vertex *kt_in,             \
                                                               kt_float *kt_out) {                 \
        KT_ENTER(kt_in);                                                                           \
        varyings_type kt_written;                                                                  \
        kt_clear_lanes((kt_float *)&kt_written, KT_FLOATS_IN(varyings_type));                      \
        vertex_function(kt_in, kt_in->draw->uniforms, &kt_written);                                \
        *(varyings_type *)kt_out = kt_written;                                                     \
    }                                                                                              \
    KT_PIXEL_ENTRY(symbol##_shade_entry, varyings_type, pixel_function, derives, true)             \
    KT_PIXEL_ENTRY(symbol##_test_entry, varyings_type, pixel_function, derives, false)             \
    KT_TRACE_DECLARATION(symbol##_code);                                                           \
    KT_CODE_DECLARATIONS(symbol##_code);                                                           \
    const kt_shader_code KT_PER_ISA(symbol##_code) = {                                             \
        KT_FLOATS_IN(varyings_type),                                                               \
        derives,                                                                                   \
        position_entry,                                                                            \
        symbol##_vertex_entry,                                                                     \
        symbol##_shade_entry,                                                                      \
        .test = KT_MAY_DISCARD(pixel_function, uniforms_type, varyings_type) ? symbol##_test_entry \
                                                                             : NULL};              \
    KT_DESCRIPTOR(symbol) = {.discards =                                                           \
                                 KT_MAY_DISCARD(pixel_function, uniforms_type, varyings_type),     \
                             .code = {KT_CODE_LIST(symbol##_code)},                                \
                             .trace = &symbol##_code_trace,                                        \
                             .is_small = KT_IS_SMALL,                                              \
                             __VA_ARGS__}

#define KT_SHADER(symbol, ...) KT_SHADER_WITH(symbol, NULL, __VA_ARGS__)

// For a shader that places its vertices itself. `position_function` takes the kt_vertex and the
// uniforms, and returns the clip-space position. Its meshes cannot be culled by their bounds.
#define KT_DISPLACING_SHADER(symbol, position_function, ...)                             \
    static __attribute__((flatten)) void symbol##_position_entry(const kt_vertex *kt_in, \
                                                                 kt_float4 *kt_out) {    \
        KT_ENTER(kt_in);                                                                 \
        *kt_out = position_function(kt_in, kt_in->draw->uniforms);                       \
    }                                                                                    \
    KT_SHADER_WITH(symbol, symbol##_position_entry, __VA_ARGS__)

#endif
