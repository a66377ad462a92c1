// GLSL's functions for any mix of kt_float to kt_float4, kt_vec2 to kt_vec4 and plain numbers.
// Each argument is evaluated once and widened to four components, and the result has the widest
// argument's type. The widths are constants, so unused components are never computed.
#ifndef KARAT_SHADER_GENERIC_H
#define KARAT_SHADER_GENERIC_H

#include "more_functions.h"

// --- Widening and narrowing ----------------------------------------------------------------------

typedef struct kt_nothing {
    char unused;
} kt_nothing;

#define KT_DEFINE_WIDEN(name, type, ...)          \
    KT_INLINE kt_float4 kt_widen_##name(type v) { \
        return (void)v, __VA_ARGS__;              \
    }

// clang-format off
KT_DEFINE_WIDEN(nothing, kt_nothing, (kt_float4){.x = {0}})
KT_DEFINE_WIDEN(number, float, kt_splat4((kt_vec4){v, v, v, v}))
KT_DEFINE_WIDEN(int, int, kt_widen_number((float)v))
KT_DEFINE_WIDEN(double, double, kt_widen_number((float)v))
KT_DEFINE_WIDEN(float, kt_float, (kt_float4){v, v, v, v})
KT_DEFINE_WIDEN(float2, kt_float2, (kt_float4){.x = v.x, .y = v.y})
KT_DEFINE_WIDEN(float3, kt_float3, kt_with_w(v, 0.0f))
KT_DEFINE_WIDEN(float4, kt_float4, v)
KT_DEFINE_WIDEN(vec2, kt_vec2, kt_splat4((kt_vec4){v.x, v.y, 0, 0}))
KT_DEFINE_WIDEN(vec3, kt_vec3, kt_splat4((kt_vec4){v.x, v.y, v.z, 0}))

#define KT_WIDEN(v)                                                                                \
    _Generic(v, kt_nothing: kt_widen_nothing, kt_float: kt_widen_float,                            \
             kt_float2: kt_widen_float2, kt_float3: kt_widen_float3, kt_float4: kt_widen_float4,   \
             kt_vec2: kt_widen_vec2, kt_vec3: kt_widen_vec3, kt_vec4: kt_splat4,                   \
             int: kt_widen_int, double: kt_widen_double, default: kt_widen_number)(v)
#define KT_WIDTH(v)                                                                                \
    _Generic(v, kt_nothing: 0, kt_float2: 2, kt_vec2: 2, kt_float3: 3, kt_vec3: 3, kt_float4: 4,   \
             kt_vec4: 4, default: 1)
#define KT_NARROW(width, v)                                                                        \
    __builtin_choose_expr((width) == 1, (v).x, __builtin_choose_expr((width) == 2, kt_xy(v),       \
                          __builtin_choose_expr((width) == 3, kt_xyz(v), v)))

#define KT_NOTHING ((kt_nothing){0})
#define KT_VECTOR_BIT(v) (1 << KT_WIDTH(v) & 28)

// Gives `body` the widened arguments, and `result` to fill. `id` keeps nested calls' names apart.
#define KT_GENERIC(...) KT_GENERIC_NUMBERED(__COUNTER__, __VA_ARGS__)
#define KT_GENERIC_NUMBERED(...) KT_GENERIC_AS(__VA_ARGS__)
#define KT_GENERIC_AS(id, body, f, a, b, c)                                                        \
    __extension__({                                                                                \
        const __auto_type kt_a##id = (a);                                                          \
        const __auto_type kt_b##id = (b);                                                          \
        const __auto_type kt_c##id = (c);                                                          \
        enum {                                                                                     \
            kt_bits##id =                                                                          \
                KT_VECTOR_BIT(kt_a##id) | KT_VECTOR_BIT(kt_b##id) | KT_VECTOR_BIT(kt_c##id),       \
            kt_width##id = kt_bits##id >= 16 ? 4 : kt_bits##id / 4 + 1                             \
        };                                                                                         \
        _Static_assert((kt_bits##id & (kt_bits##id - 1)) == 0, "the vectors differ in size");      \
        const __attribute__((unused)) kt_float4 kt_wa##id = KT_WIDEN(kt_a##id),                    \
            kt_wb##id = KT_WIDEN(kt_b##id), kt_wc##id = KT_WIDEN(kt_c##id);                        \
        body(f, kt_width##id, kt_result##id, kt_wa##id, kt_wb##id, kt_wc##id);                     \
    })

#define KT_EACH(call, f, width, result, ...)                                                       \
    const kt_float4 result = {call(f, x, __VA_ARGS__),                                             \
                              (width) > 1 ? call(f, y, __VA_ARGS__) : (kt_float){0},               \
                              (width) > 2 ? call(f, z, __VA_ARGS__) : (kt_float){0},               \
                              (width) > 3 ? call(f, w, __VA_ARGS__) : (kt_float){0}};              \
    KT_NARROW(width, result)
#define KT_CALL1(f, part, a, b, c) (f)((a).part)
#define KT_CALL2(f, part, a, b, c) (f)((a).part, (b).part)
#define KT_CALL3(f, part, a, b, c) (f)((a).part, (b).part, (c).part)
#define KT_CALL_DDX(pixel, part, a, b, c) kt_derivatives(pixel, (a).part).x
#define KT_CALL_DDY(pixel, part, a, b, c) kt_derivatives(pixel, (a).part).y
#define KT_CALL_FWIDTH(pixel, part, a, b, c) kt_lanes_fwidth(pixel, (a).part)
#define KT_EACH1(...) KT_EACH(KT_CALL1, __VA_ARGS__)
#define KT_EACH2(...) KT_EACH(KT_CALL2, __VA_ARGS__)
#define KT_EACH3(...) KT_EACH(KT_CALL3, __VA_ARGS__)
#define KT_EACH_DDX(...) KT_EACH(KT_CALL_DDX, __VA_ARGS__)
#define KT_EACH_DDY(...) KT_EACH(KT_CALL_DDY, __VA_ARGS__)
#define KT_EACH_FWIDTH(...) KT_EACH(KT_CALL_FWIDTH, __VA_ARGS__)
#define KT_TO_FLOAT(f, width, result, a, b, c) f(width, a, b)
#define KT_TO_VECTOR(f, width, result, a, b, c)                                                    \
    const kt_float4 result = f(width, a, b, (c).x);                                                \
    KT_NARROW(width, result)

#define KT_MAP1(f, ...) KT_GENERIC(KT_EACH1, f, (__VA_ARGS__), 0.0f, 0.0f)
#define KT_MAP2(f, a, b) KT_GENERIC(KT_EACH2, f, a, b, 0.0f)
#define KT_MAP3(f, a, b, c) KT_GENERIC(KT_EACH3, f, a, b, c)
// clang-format on

// With taps on, a function that can make a NaN or an infinity taps it where it is called.
#ifdef KT_TRACE
KT_INLINE bool kt_wide_is_finite(kt_float4 v) {
    return !kt_any(
        ~(kt_is_finite(v.x) & kt_is_finite(v.y) & kt_is_finite(v.z) & kt_is_finite(v.w)));
}

KT_INLINE bool kt_wide_is_number(kt_float4 v) {
    return !kt_any(kt_is_nan(v.x) | kt_is_nan(v.y) | kt_is_nan(v.z) | kt_is_nan(v.w));
}

KT_INLINE kt_float kt_lanes_same(kt_float x) {
    return x;
}

#define KT_CHECKED(...) KT_CHECKED_NUMBERED(__COUNTER__, kt_wide_is_finite, __VA_ARGS__)
#define KT_CHECKED_NUMBERED(...) KT_CHECKED_AS(__VA_ARGS__)
#define KT_CHECKED_AS(id, is_sound, name, ...)                                       \
    __extension__({                                                                  \
        const __auto_type kt_made##id = (__VA_ARGS__);                               \
        KT_TAP_IF(!is_sound(KT_WIDEN(kt_made##id)), &kt_running, name, kt_made##id); \
        kt_made##id;                                                                 \
    })
// C's own operators cannot tap what they make, so a function that would hide it taps its argument.
#define KT_GIVEN(is_sound, name, ...)                            \
    KT_CHECKED_NUMBERED(__COUNTER__, is_sound, name ".argument", \
                        KT_MAP1(kt_lanes_same, __VA_ARGS__))
#else
#define KT_CHECKED(name, ...) __VA_ARGS__
#define KT_GIVEN(is_sound, name, ...) __VA_ARGS__
#endif
#define KT_FINITE(...) KT_GIVEN(kt_wide_is_finite, __VA_ARGS__)
// A search for the least or the most may well start from an infinity.
#define KT_NUMBER(...) KT_GIVEN(kt_wide_is_number, __VA_ARGS__)

// --- Constructors --------------------------------------------------------------------------------

// The first `count` components of `head`, and then those of `tail`.
KT_INLINE kt_float4 kt_append(kt_float4 head, int count, kt_float4 tail) {
    return count == 1   ? (kt_float4){head.x, tail.x, tail.y, tail.z}
           : count == 2 ? (kt_float4){head.x, head.y, tail.x, tail.y}
           : count == 3 ? (kt_float4){head.x, head.y, head.z, tail.x}
                        : head;
}

// clang-format off
#define KT_MAKE(...) KT_MAKE_AS(__VA_ARGS__, KT_NOTHING, KT_NOTHING, KT_NOTHING, KT_NOTHING, 0)
#define KT_MAKE_AS(id, width, a, b, c, d, extra, ...)                                              \
    __extension__({                                                                                \
        const __auto_type kt_a##id = (a);                                                          \
        const __auto_type kt_b##id = (b);                                                          \
        const __auto_type kt_c##id = (c);                                                          \
        const __auto_type kt_d##id = (d);                                                          \
        enum {                                                                                     \
            kt_one##id = KT_WIDTH(kt_a##id), kt_two##id = kt_one##id + KT_WIDTH(kt_b##id),         \
            kt_three##id = kt_two##id + KT_WIDTH(kt_c##id),                                        \
            kt_all##id = kt_three##id + KT_WIDTH(kt_d##id) + KT_WIDTH(extra)                       \
        };                                                                                         \
        _Static_assert(kt_all##id == (width) || kt_all##id == 1 ||                                 \
                           (kt_all##id == kt_one##id && kt_one##id > (width)),                     \
                       "the wrong number of components");                                          \
        const kt_float4 kt_result##id = kt_all##id == kt_one##id ? KT_WIDEN(kt_a##id) :            \
            kt_append(kt_append(kt_append(KT_WIDEN(kt_a##id), kt_one##id, KT_WIDEN(kt_b##id)),     \
                                kt_two##id, KT_WIDEN(kt_c##id)), kt_three##id, KT_WIDEN(kt_d##id));\
        KT_NARROW(width, kt_result##id);                                                           \
    })
// clang-format on

// From parts that add up to the size, from one number for all, or from the start of a longer one.
#define kt_make2(...) KT_MAKE(__COUNTER__, 2, __VA_ARGS__)
#define kt_make3(...) KT_MAKE(__COUNTER__, 3, __VA_ARGS__)
#define kt_make4(...) KT_MAKE(__COUNTER__, 4, __VA_ARGS__)

// --- Geometry ------------------------------------------------------------------------------------

KT_INLINE kt_float kt_wide_dot(int width, kt_float4 a, kt_float4 b) {
    const kt_float4 p = kt_mul4(a, b);
    return width == 1   ? p.x
           : width == 2 ? p.x + p.y
           : width == 3 ? p.x + p.y + p.z
                        : p.x + p.y + p.z + p.w;
}

// a - b * factor
KT_INLINE kt_float4 kt_wide_less(kt_float4 a, kt_float4 b, kt_float factor) {
    return (kt_float4){a.x - b.x * factor, a.y - b.y * factor, a.z - b.z * factor,
                       a.w - b.w * factor};
}

KT_INLINE kt_float kt_wide_distance(int width, kt_float4 a, kt_float4 b) {
    const kt_float4 between = kt_wide_less(a, b, kt_splat(1.0f));
    return kt_sqrt(kt_wide_dot(width, between, between));
}

KT_INLINE kt_float4 kt_wide_normalize(int width, kt_float4 v, kt_float4 zero, kt_float one) {
    return kt_mul4(v, kt_widen_float(one / kt_wide_distance(width, v, zero)));
}

KT_INLINE kt_float4 kt_wide_reflect(int width, kt_float4 ray, kt_float4 normal, kt_float two) {
    return kt_wide_less(ray, normal, two * kt_wide_dot(width, normal, ray));
}

// Zero under total internal reflection.
KT_INLINE kt_float4 kt_wide_refract(int width, kt_float4 ray, kt_float4 normal, kt_float eta) {
    const kt_float cosine = kt_wide_dot(width, normal, ray);
    const kt_float k = 1.0f - eta * eta * (1.0f - cosine * cosine);
    const kt_float4 bent = kt_wide_less(kt_mul4(ray, kt_widen_float(eta)), normal,
                                        eta * cosine + kt_sqrt(kt_max(k, 0.0f)));
    return kt_mul4(bent, kt_widen_float(kt_one_if(k >= 0.0f)));
}

#define kt_dot(a, b) KT_GENERIC(KT_TO_FLOAT, kt_wide_dot, a, b, 0.0f)
#define kt_distance(a, b) KT_GENERIC(KT_TO_FLOAT, kt_wide_distance, a, b, 0.0f)
#define kt_length(v) kt_distance(v, 0.0f)
#define kt_normalize(v) \
    KT_CHECKED("kt_normalize", KT_GENERIC(KT_TO_VECTOR, kt_wide_normalize, v, 0.0f, 1.0f))
#define kt_normalize3(...) KT_CHECKED("kt_normalize3", (kt_normalize3)(__VA_ARGS__))
#define kt_reflect(ray, normal) KT_GENERIC(KT_TO_VECTOR, kt_wide_reflect, ray, normal, 2.0f)
#define kt_refract(ray, normal, eta) KT_GENERIC(KT_TO_VECTOR, kt_wide_refract, ray, normal, eta)
#define kt_cross(a, b) (kt_cross)(kt_make3(a), kt_make3(b))

// --- Component by component ----------------------------------------------------------------------

#undef kt_min
#undef kt_max
#undef kt_clamp
#undef kt_select
#undef kt_ddx
#undef kt_ddy

#define kt_abs(...) KT_MAP1(kt_abs, __VA_ARGS__)
#define kt_floor(...) KT_MAP1(kt_floor, __VA_ARGS__)
#define kt_round(...) KT_MAP1(kt_round, __VA_ARGS__)
#define kt_fract(...) KT_MAP1(kt_fract, __VA_ARGS__)
#define kt_sat(...) KT_MAP1(kt_sat, KT_FINITE("kt_sat", __VA_ARGS__))
#define kt_sqrt(...) KT_CHECKED("kt_sqrt", KT_MAP1(kt_sqrt, __VA_ARGS__))
#define kt_exp(...) KT_MAP1(kt_exp, __VA_ARGS__)
#define kt_exp2(...) KT_MAP1(kt_exp2, __VA_ARGS__)
#define kt_log(...) KT_CHECKED("kt_log", KT_MAP1(kt_log, __VA_ARGS__))
#define kt_log2(...) KT_CHECKED("kt_log2", KT_MAP1(kt_log2, __VA_ARGS__))
#define kt_sin(...) KT_MAP1(kt_sin, __VA_ARGS__)
#define kt_cos(...) KT_MAP1(kt_cos, __VA_ARGS__)
#define kt_srgb_encode(...) KT_MAP1(kt_srgb_encode, __VA_ARGS__)
#define kt_neg(...) KT_MAP1(kt_lanes_neg, __VA_ARGS__)
#define kt_sign(...) KT_MAP1(kt_lanes_sign, KT_NUMBER("kt_sign", __VA_ARGS__))
#define kt_ceil(...) KT_MAP1(kt_lanes_ceil, __VA_ARGS__)
#define kt_trunc(...) KT_MAP1(kt_lanes_trunc, __VA_ARGS__)
#define kt_inversesqrt(...) KT_CHECKED("kt_inversesqrt", KT_MAP1(kt_lanes_inversesqrt, __VA_ARGS__))
#define kt_radians(...) KT_MAP1(kt_lanes_radians, __VA_ARGS__)
#define kt_degrees(...) KT_MAP1(kt_lanes_degrees, __VA_ARGS__)
#define kt_tan(...) KT_MAP1(kt_lanes_tan, __VA_ARGS__)
#define kt_atan(...) KT_MAP1(kt_lanes_atan, __VA_ARGS__)
#define kt_asin(...) KT_CHECKED("kt_asin", KT_MAP1(kt_lanes_asin, __VA_ARGS__))
#define kt_acos(...) KT_CHECKED("kt_acos", KT_MAP1(kt_lanes_acos, __VA_ARGS__))
#define kt_add(a, b) KT_MAP2(kt_lanes_add, a, b)
#define kt_sub(a, b) KT_MAP2(kt_lanes_sub, a, b)
#define kt_mul(a, b) KT_MAP2(kt_lanes_mul, a, b)
#define kt_div(a, b) KT_CHECKED("kt_div", KT_MAP2(kt_lanes_div, a, b))
#define kt_mod(a, b) KT_CHECKED("kt_mod", KT_MAP2(kt_lanes_mod, a, b))
#define kt_min(a, b) KT_MAP2(kt_lanes_min, KT_NUMBER("kt_min", a), KT_NUMBER("kt_min", b))
#define kt_max(a, b) KT_MAP2(kt_lanes_max, KT_NUMBER("kt_max", a), KT_NUMBER("kt_max", b))
#define kt_step(edge, x) KT_MAP2(kt_lanes_step, KT_NUMBER("kt_step", edge), KT_NUMBER("kt_step", x))
#define kt_atan2(y, x) KT_MAP2(kt_lanes_atan2, y, x)
#define kt_pow(base, exponent) KT_MAP2(kt_pow, base, exponent)
#define kt_mix(a, b, share) KT_MAP3(kt_mix, a, b, share)
#define kt_clamp(x, low, high) KT_MAP3(kt_lanes_clamp, KT_FINITE("kt_clamp", x), low, high)
#define kt_smoothstep(from, to, x) \
    KT_MAP3(kt_lanes_smoothstep, from, to, KT_FINITE("kt_smoothstep", x))
#define kt_select(mask, yes, no) KT_MAP3(KT_SELECTOR, kt_mask_as_float(mask), yes, no)
#define kt_ddx(pixel, v) KT_GENERIC(KT_EACH_DDX, pixel, v, 0.0f, 0.0f)
#define kt_ddy(pixel, v) KT_GENERIC(KT_EACH_DDY, pixel, v, 0.0f, 0.0f)
#define kt_fwidth(pixel, v) KT_GENERIC(KT_EACH_FWIDTH, pixel, v, 0.0f, 0.0f)

// The tap is 1 where a NaN or an infinity is passed over, which excuses the function that made it.
#ifdef KT_TRACE
#define KT_SELECTOR kt_tapped_select
KT_INLINE kt_float kt_tapped_select(kt_float mask, kt_float yes, kt_float no) {
    const kt_float taken = kt_lanes_select(mask, yes, no);
    const kt_mask spared = kt_is_finite(taken) & ~(kt_is_finite(yes) & kt_is_finite(no));
    KT_TAP_IF(kt_any(spared), &kt_running, "kt_select", kt_one_if(spared));
    return taken;
}
#else
#define KT_SELECTOR kt_lanes_select
#endif

// Takes a mask only, so that a number in its place does not compile.
KT_INLINE kt_float kt_mask_as_float(kt_mask mask) {
    return (kt_float)mask;
}

#endif
