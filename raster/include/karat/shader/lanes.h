// The lane types, at the native width of the instruction set being compiled for, and the few
// operations that C's operators do not cover. This is the only file with intrinsics. Each
// operation gives the same bits on every branch.
#ifndef KARAT_SHADER_LANES_H
#define KARAT_SHADER_LANES_H

#include "exact.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if !defined(KT_PORTABLE) && defined(__x86_64__)
#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define KT_AVX512
#define KT_THIS_ISA KT_ISA_AVX512
#define KT_PER_ISA(name) name##_avx512
#define KT_LANES 16
#define KT_X86(operation) _mm512_##operation
#include <immintrin.h>
typedef __m512i kt_x86_int;
#elif defined(__AVX2__)
#define KT_AVX2
#define KT_THIS_ISA KT_ISA_AVX2
#define KT_PER_ISA(name) name##_avx2
#define KT_LANES 8
#define KT_X86(operation) _mm256_##operation
#include <immintrin.h>
typedef __m256i kt_x86_int;
#else
#define KT_SSE2
#define KT_THIS_ISA KT_ISA_SSE2
#define KT_PER_ISA(name) name##_sse2
#define KT_LANES 4
#define KT_X86(operation) _mm_##operation
#include <emmintrin.h>
typedef __m128i kt_x86_int;
#endif
#elif !defined(KT_PORTABLE) && defined(__aarch64__)
#define KT_NEON
#define KT_THIS_ISA KT_ISA_NEON
#define KT_PER_ISA(name) name##_neon
#define KT_LANES 4
#include <arm_neon.h>
#else
#define KT_THIS_ISA KT_ISA_PORTABLE
#define KT_PER_ISA(name) name##_portable
#define KT_LANES 4
#endif

// These fill a table that a kt_isa indexes with the addresses of a name's copies.
#define KT_FOR_THIS_ISA(name) \
    [KT_THIS_ISA] = &KT_PER_ISA(name) // NOLINT(bugprone-macro-parentheses)
#if defined(KT_SMALL)
#define KT_FOR_EACH_ISA KT_FOR_THIS_ISA
#elif defined(__x86_64__)
#define KT_FOR_EACH_ISA(name)                                           \
    [KT_ISA_PORTABLE] = &name##_portable, [KT_ISA_SSE2] = &name##_sse2, \
    [KT_ISA_AVX2] = &name##_avx2, [KT_ISA_AVX512] = &name##_avx512
#elif defined(__aarch64__)
#define KT_FOR_EACH_ISA(name) [KT_ISA_PORTABLE] = &name##_portable, [KT_ISA_NEON] = &name##_neon
#else
#define KT_FOR_EACH_ISA(name) [KT_ISA_PORTABLE] = &name##_portable
#endif

// An unoptimised build calls these functions, which keeps its frames small and steppable. So does
// one that is optimised for size.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define KT_INLINE static inline __attribute__((always_inline, unused))
#else
#define KT_INLINE static inline __attribute__((unused))
#endif
// For long code with several callers, of which the small library keeps one copy.
#ifdef KT_SMALL
#define KT_INLINE_UNLESS_SMALL KT_OUT_OF_LINE
#else
#define KT_INLINE_UNLESS_SMALL KT_INLINE
#endif
// Keeps rare or long code out of its caller's loop.
#define KT_OUT_OF_LINE static __attribute__((noinline, unused))
// The same for a function with no effect but its result, so that an unused call can go.
#define KT_PURE_CALL KT_OUT_OF_LINE __attribute__((pure))

typedef float kt_float __attribute__((vector_size(4 * KT_LANES)));
typedef int32_t kt_int __attribute__((vector_size(4 * KT_LANES)));
typedef uint32_t kt_uint __attribute__((vector_size(4 * KT_LANES)));
typedef uint16_t kt_uint16x2 __attribute__((vector_size(4 * KT_LANES)));
// What a comparison gives: all ones or all zeros in each lane.
typedef kt_int kt_mask;

// A block of pixels fills the lanes row by row. KT_EACH_LANE lists f(lane) for every lane.
#define KT_FOUR_LANES(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#if KT_LANES == 16
#define KT_BLOCK_WIDTH 4
#define KT_EACH_LANE(f) \
    KT_FOUR_LANES(f, 0), KT_FOUR_LANES(f, 4), KT_FOUR_LANES(f, 8), KT_FOUR_LANES(f, 12)
#elif KT_LANES == 8
#define KT_BLOCK_WIDTH 4
#define KT_EACH_LANE(f) KT_FOUR_LANES(f, 0), KT_FOUR_LANES(f, 4)
#else
#define KT_BLOCK_WIDTH 2
#define KT_EACH_LANE(f) KT_FOUR_LANES(f, 0)
#endif
#define KT_BLOCK_HEIGHT (KT_LANES / KT_BLOCK_WIDTH)
#define KT_ALL_LANES ((1U << KT_LANES) - 1)

#define KT_LANE_ITSELF(lane) (lane)
#define KT_LANE_BIT(lane) (1 << (lane))
#define KT_LANE_COLUMN(lane) ((lane) % KT_BLOCK_WIDTH)
#define KT_LANE_ROW(lane) ((lane) / KT_BLOCK_WIDTH)
#define KT_QUAD_FIRST(lane) ((lane) & ~(KT_BLOCK_WIDTH + 1))
#define KT_QUAD_RIGHT(lane) (KT_QUAD_FIRST(lane) + 1)
#define KT_QUAD_BELOW(lane) (KT_QUAD_FIRST(lane) + KT_BLOCK_WIDTH)
#define KT_LANE_VALUES(f) ((kt_int){KT_EACH_LANE(f)})

#ifdef __clang__
#define KT_SHUFFLE_TWO(a, b, f) __builtin_shufflevector(a, b, KT_EACH_LANE(f))
#else
#define KT_SHUFFLE_TWO(a, b, f) __builtin_shuffle(a, b, KT_LANE_VALUES(f))
#endif
#define KT_SHUFFLE(value, f) KT_SHUFFLE_TWO(value, value, f)

// Takes a number or lanes. Subtracting zero changes nothing, not even -0.
#define kt_splat(value) ((value) - (kt_float){0})
#define kt_splat_int(value) ((value) - (kt_int){0})

KT_INLINE kt_float kt_to_float(kt_int value) {
    return __builtin_convertvector(value, kt_float);
}

// Bit i is the sign of lane i.
KT_INLINE uint32_t kt_mask_bits(kt_mask mask) {
#if defined(KT_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(KT_X86)
    return (uint32_t)KT_X86(movemask_ps)((kt_float)mask);
#elif defined(KT_NEON)
    return vaddvq_u32((uint32x4_t)((mask >> 31) & KT_LANE_VALUES(KT_LANE_BIT)));
#else
    const kt_int bits = (mask >> 31) & KT_LANE_VALUES(KT_LANE_BIT);
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

KT_INLINE kt_mask kt_mask_of_bits(uint32_t bits) {
#ifdef KT_AVX512
    return (kt_mask)_mm512_movm_epi32((__mmask16)bits);
#else
    return ((int32_t)bits & KT_LANE_VALUES(KT_LANE_BIT)) == KT_LANE_VALUES(KT_LANE_BIT);
#endif
}

KT_INLINE bool kt_any(kt_mask mask) {
    return kt_mask_bits(mask) != 0;
}

KT_INLINE kt_int kt_select_int(kt_mask mask, kt_int yes, kt_int no) {
#ifdef KT_AVX2
    return (kt_int)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
#else
    return (mask & yes) | (~mask & no);
#endif
}

#define kt_select(mask, yes, no) \
    ((kt_float)kt_select_int(mask, (kt_int)kt_splat(yes), (kt_int)kt_splat(no)))

KT_INLINE kt_float kt_select_odd(kt_uint number, kt_float odd, kt_float even) {
#ifdef KT_AVX2
    return _mm256_blendv_ps(even, odd, (__m256)(number << 31));
#else
    return kt_select((kt_int)(number << 31) >> 31, odd, even);
#endif
}

KT_INLINE kt_float kt_by_parity(kt_uint number, float even, float odd) {
#ifdef KT_AVX2
    return _mm256_permutevar_ps((kt_float){even, odd, even, odd, even, odd, even, odd},
                                (__m256i)number);
#else
    return kt_select_odd(number, kt_splat(odd), kt_splat(even));
#endif
}

// A set of lanes in the CPU's own form. In a short loop, GCC's trips between AVX-512's mask
// registers and a kt_mask cost as much as the work. With AVX2, only each lane's sign counts.
#ifdef KT_AVX512
typedef __mmask16 kt_lane_set;
#else
typedef kt_mask kt_lane_set;
#endif

KT_INLINE kt_lane_set kt_set_of_bits(uint32_t bits) {
#ifdef KT_AVX512
    return (__mmask16)bits;
#elif defined(KT_AVX2)
    return (kt_int)((bits + (kt_uint){0}) << (kt_uint)(31 - KT_LANE_VALUES(KT_LANE_ITSELF)));
#else
    return kt_mask_of_bits(bits);
#endif
}

KT_INLINE uint32_t kt_set_bits(kt_lane_set set) {
#ifdef KT_AVX512
    // If it may fuse the widening with a compare, GCC 12 spills 16 bits and reloads 32.
    __asm__("" : "+k"(set));
    return set;
#else
    return kt_mask_bits(set);
#endif
}

// The lanes of the set where a < b.
KT_INLINE kt_lane_set kt_set_where_less(kt_lane_set set, kt_int a, kt_int b) {
#ifdef KT_AVX512
    return _mm512_mask_cmplt_epi32_mask(set, (__m512i)a, (__m512i)b);
#else
    return set & (a < b);
#endif
}

// The lanes that are not negative.
KT_INLINE kt_lane_set kt_set_without_sign(kt_int value) {
#ifdef KT_AVX2
    return ~value;
#else
    return kt_set_where_less(kt_set_of_bits(KT_ALL_LANES), kt_splat_int(-1), value);
#endif
}

KT_INLINE kt_int kt_set_select(kt_lane_set set, kt_int yes, kt_int no) {
#ifdef KT_AVX512
    return (kt_int)_mm512_mask_blend_epi32(set, (__m512i)no, (__m512i)yes);
#else
    return kt_select_int(set, yes, no);
#endif
}

// Replaces the lanes of `*stored` whose bits are set.
KT_INLINE void kt_store_lanes(void *stored, uint32_t bits, kt_int value) {
#ifdef KT_AVX512
    _mm512_mask_store_epi32(stored, (__mmask16)bits, (__m512i)value);
#else
    kt_int old;
    memcpy(&old, __builtin_assume_aligned(stored, sizeof old), sizeof old);
    value = kt_set_select(kt_set_of_bits(bits), value, old);
    memcpy(__builtin_assume_aligned(stored, sizeof old), &value, sizeof old);
#endif
}

KT_INLINE uint32_t kt_equal_bits(kt_int a, int32_t b) {
#ifdef KT_AVX512
    return kt_set_bits(_mm512_cmpeq_epi32_mask((__m512i)a, _mm512_set1_epi32(b)));
#else
    return kt_mask_bits(a == b);
#endif
}

// a < b ? a : b, so a NaN in `a` gives `b`.
KT_INLINE kt_float kt_lanes_min(kt_float a, kt_float b) {
#ifdef KT_X86
    return KT_X86(min_ps)(a, b);
#else
    return kt_select(a < b, a, b);
#endif
}

KT_INLINE kt_float kt_lanes_max(kt_float a, kt_float b) {
#ifdef KT_X86
    return KT_X86(max_ps)(a, b);
#else
    return kt_select(a > b, a, b);
#endif
}

#define kt_min(a, b) kt_lanes_min(kt_splat(a), kt_splat(b))
#define kt_max(a, b) kt_lanes_max(kt_splat(a), kt_splat(b))
#define kt_clamp(value, low, high) kt_min(kt_max(value, low), high)

KT_INLINE kt_int kt_min_int(kt_int a, kt_int b) {
#if defined(KT_AVX512) || defined(KT_AVX2)
    return (kt_int)KT_X86(min_epi32)((kt_x86_int)a, (kt_x86_int)b);
#else
    return kt_select_int(a < b, a, b);
#endif
}

KT_INLINE kt_int kt_max_int(kt_int a, kt_int b) {
#if defined(KT_AVX512) || defined(KT_AVX2)
    return (kt_int)KT_X86(max_epi32)((kt_x86_int)a, (kt_x86_int)b);
#else
    return kt_select_int(a > b, a, b);
#endif
}

#define kt_clamp_int(value, low, high) \
    kt_min_int(kt_max_int(value, kt_splat_int(low)), kt_splat_int(high))

KT_INLINE kt_float kt_abs(kt_float value) {
    return (kt_float)((kt_int)value & INT32_MAX);
}

// The magnitude must not be negative.
KT_INLINE kt_float kt_with_sign_of(kt_float magnitude, kt_float sign) {
    return (kt_float)((kt_int)magnitude | ((kt_int)sign & INT32_MIN));
}

KT_INLINE kt_float kt_sqrt(kt_float value) {
#if defined(KT_X86)
    return KT_X86(sqrt_ps)(value);
#elif defined(KT_NEON)
    return (kt_float)vsqrtq_f32((float32x4_t)value);
#else
    for (int lane = 0; lane < KT_LANES; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

// To the nearest whole number, ties to even.
KT_INLINE kt_float kt_round(kt_float value) {
#if defined(KT_AVX512) && defined(__OPTIMIZE__)
    return _mm512_roundscale_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(KT_AVX2)
    return _mm256_round_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(KT_NEON)
    return (kt_float)vrndnq_f32((float32x4_t)value);
#else
    const kt_float size = kt_abs(value);
    return kt_select(size < 0x1p23f, kt_with_sign_of(size + 0x1p23f - 0x1p23f, value), value);
#endif
}

KT_INLINE kt_float kt_floor(kt_float value) {
#if defined(KT_AVX512) || defined(KT_AVX2)
    return KT_X86(floor_ps)(value);
#elif defined(KT_NEON)
    return (kt_float)vrndmq_f32((float32x4_t)value);
#else
    const kt_float nearest = kt_round(value);
    return nearest - (kt_float)((nearest > value) & (kt_int)kt_splat(1.0f));
#endif
}

// CPUs disagree on NaN and on values beyond int32_t, so clamp before these two.
KT_INLINE kt_int kt_truncate_in_range(kt_float value) {
    return __builtin_convertvector(value, kt_int);
}

KT_INLINE kt_int kt_round_in_range(kt_float value) {
#if defined(KT_X86)
    return (kt_int)KT_X86(cvtps_epi32)(value);
#elif defined(KT_NEON)
    return (kt_int)vcvtnq_s32_f32((float32x4_t)value);
#else
    return kt_truncate_in_range(kt_round(value));
#endif
}

// Towards zero. NaN and all that lies beyond int32_t give its lowest value.
KT_INLINE kt_int kt_truncate_or_lowest(kt_float value) {
#ifdef KT_X86
    return (kt_int)KT_X86(cvttps_epi32)(value);
#else
    return kt_truncate_in_range(kt_select(kt_abs(value) < 0x1p31f, value, -0x1p31f));
#endif
}

// Reads each lane as two int16_t, multiplies them pairwise and adds the two products.
KT_INLINE kt_int kt_dot_halves(kt_int a, kt_int b) {
#ifdef KT_X86
    return (kt_int)KT_X86(madd_epi16)((kt_x86_int)a, (kt_x86_int)b);
#else
    const kt_int low_a = (kt_int)((kt_uint)a << 16) >> 16, low_b = (kt_int)((kt_uint)b << 16) >> 16;
    return low_a * low_b + (a >> 16) * (b >> 16);
#endif
}

// Where these instructions exist, work on bytes has shorter ways. They see runs of four lanes.
#if defined(KT_AVX512) || defined(KT_AVX2)
#define KT_BYTE_INSTRUCTIONS
#define KT_ON_WORDS(operation, a, b) (kt_uint) KT_X86(operation)((kt_x86_int)(a), (kt_x86_int)(b))

// Reads each lane as four bytes, those of `b` with a sign, and adds the products two by two.
KT_INLINE kt_uint kt_dot_byte_pairs(kt_uint a, kt_uint b) {
    return KT_ON_WORDS(maddubs_epi16, a, b);
}

// Lane j of each run takes the bytes that `first + j*step` names, of the run's sixteen.
KT_INLINE kt_uint kt_pick_bytes(kt_uint words, int32_t first, int32_t step) {
    return KT_ON_WORDS(shuffle_epi8, words,
                       first + 0x01010101 * step * (KT_LANE_VALUES(KT_LANE_ITSELF) % 4));
}

// Each lane takes the word of its run that `place` names, from 0 to 3.
KT_INLINE kt_uint kt_pick_words(kt_uint words, kt_int place) {
    return (kt_uint)KT_X86(permutevar_ps)((kt_float)words, (kt_x86_int)place);
}

// The four as each lane's bytes, limited to 0..255.
KT_INLINE kt_uint kt_join_bytes(kt_int a, kt_int b, kt_int c, kt_int d) {
    const kt_uint runs =
        KT_ON_WORDS(packus_epi16, KT_ON_WORDS(packs_epi32, a, b), KT_ON_WORDS(packs_epi32, c, d));
    return kt_pick_bytes(runs, 0x0C080400, 1);
}
#endif

// Between floats and the half floats in each lane's low bits. A NaN may change its payload.
#if defined(KT_AVX512) && defined(__OPTIMIZE__)
#define KT_HALF_INSTRUCTIONS
KT_INLINE kt_uint kt_narrow_floats(kt_float value) {
    return (kt_uint)_mm512_cvtepu16_epi32(_mm512_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
}

KT_INLINE kt_float kt_widen_halves(kt_int half) {
    return _mm512_cvtph_ps(_mm512_cvtepi32_epi16((__m512i)half));
}
#elif defined(KT_AVX2) && defined(__F16C__)
#define KT_HALF_INSTRUCTIONS
KT_INLINE kt_uint kt_narrow_floats(kt_float value) {
    return (kt_uint)_mm256_cvtepu16_epi32(_mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
}

KT_INLINE kt_float kt_widen_halves(kt_int half) {
    const __m256i low = (__m256i)(half & 0xFFFF);
    return _mm256_cvtph_ps(
        _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
}
#endif

KT_INLINE kt_uint kt_gather(const uint32_t *words, kt_int index) {
#if defined(KT_AVX512) && defined(__OPTIMIZE__)
    return (kt_uint)_mm512_i32gather_epi32((__m512i)index, words, 4);
#else
#define KT_GATHER_LANE(lane) words[index[lane]]
    return (kt_uint){KT_EACH_LANE(KT_GATHER_LANE)};
#endif
}

// words[index] and words[index + 1].
typedef struct kt_word_pair {
    kt_uint first, second;
} kt_word_pair;

#ifdef KT_X86
// The run of four lanes that starts at lane i gets the pairs of words at a[i] and b[i]. Plain loads
// beat the gather instructions.
KT_INLINE kt_uint kt_load_two_pairs(const uint32_t *words, const int32_t *a, const int32_t *b) {
#define KT_PAIR(index) _mm_loadl_epi64((const __m128i *)(words + (index)))
#if defined(KT_AVX512)
#define KT_TWO(i) \
    _mm512_mask_broadcastq_epi64(_mm512_broadcastq_epi64(KT_PAIR(a[i])), 0xAA, KT_PAIR(b[i]))
#define KT_FOUR(i) _mm512_mask_blend_epi64(0xCC, KT_TWO(i), KT_TWO((i) + 4))
    return (kt_uint)_mm512_mask_blend_epi64(0xF0, KT_FOUR(0), KT_FOUR(8));
#elif defined(KT_AVX2)
#define KT_TWO(i)                                              \
    _mm256_blend_epi32(_mm256_broadcastq_epi64(KT_PAIR(a[i])), \
                       _mm256_broadcastq_epi64(KT_PAIR(b[i])), 0xCC)
    return (kt_uint)_mm256_blend_epi32(KT_TWO(0), KT_TWO(4), 0xF0);
#else
    return (kt_uint)_mm_loadh_pi((__m128)KT_PAIR(a[0]), (const __m64 *)(words + b[0]));
#endif
}
#endif

// For indices that are in memory already.
KT_INLINE kt_word_pair kt_gather_stored_pairs(const uint32_t *words, const kt_int *index) {
#ifdef KT_X86
    const int32_t *at = (const int32_t *)index;
    const kt_float low = (kt_float)kt_load_two_pairs(words, at, at + 1);
    const kt_float high = (kt_float)kt_load_two_pairs(words, at + 2, at + 3);
    return (kt_word_pair){(kt_uint)KT_X86(shuffle_ps)(low, high, 0x88),
                          (kt_uint)KT_X86(shuffle_ps)(low, high, 0xDD)};
#else
    return (kt_word_pair){kt_gather(words, *index), kt_gather(words + 1, *index)};
#endif
}

// A variable's address, for reading its lanes back from memory. The compiler would rather extract
// them, which costs more.
#ifdef KT_X86
#define KT_STORED(variable)                                               \
    __extension__({                                                       \
        __typeof__(variable) *kt_address;                                 \
        __asm__("" : "=r"(kt_address) : "0"(&(variable)), "m"(variable)); \
        kt_address;                                                       \
    })
#else
#define KT_STORED(variable) (&(variable))
#endif

KT_INLINE kt_word_pair kt_gather_pairs(const uint32_t *words, kt_int index) {
    return kt_gather_stored_pairs(words, KT_STORED(index));
}

// Four words from each of the first KT_LANES / 4 addresses, which need only a word's alignment.
KT_INLINE kt_uint kt_load_fours(const void *a, const void *b, const void *c, const void *d) {
#if defined(KT_AVX512)
    const __m512i two = _mm512_castsi256_si512(_mm256_loadu2_m128i(b, a));
    return (kt_uint)_mm512_inserti32x4(_mm512_inserti32x4(two, _mm_loadu_si128(c), 2),
                                       _mm_loadu_si128(d), 3);
#elif defined(KT_AVX2)
    (void)c, (void)d;
    return (kt_uint)_mm256_loadu2_m128i(b, a);
#else
    (void)b, (void)c, (void)d;
    kt_uint words;
    memcpy(&words, a, sizeof words);
    return words;
#endif
}

// The entries for the byte that starts at this bit of each word.
KT_INLINE kt_int kt_lookup_byte(const uint16_t table[256], kt_uint words, int shift) {
#if defined(KT_AVX512)
    const kt_int index = (kt_int)(words >> shift & 255);
    kt_int quarters[4];
#pragma GCC unroll 4
    for (int at = 0; at < 4; at++) {
        quarters[at] = (kt_int)_mm512_maskz_permutex2var_epi16(
            0x55555555, _mm512_loadu_si512(table + 64 * at), (__m512i)index,
            _mm512_loadu_si512(table + 64 * at + 32));
    }
    const kt_mask odd = (index & 64) != 0;
    return kt_select_int(index > 127, kt_select_int(odd, quarters[3], quarters[2]),
                         kt_select_int(odd, quarters[1], quarters[0]));
#else
    const kt_uint index = words >> shift & 255;
#define KT_LOOKUP_LANE(lane) table[index[lane]]
    return (kt_int){KT_EACH_LANE(KT_LOOKUP_LANE)};
#endif
}

// table[index], for an index below `end`, which is at most 16.
KT_INLINE kt_int kt_lookup_below(const int32_t table[16], kt_int index, int end) {
    (void)end;
#if defined(KT_AVX512)
    return (kt_int)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
#elif defined(KT_AVX2)
    const __m256i *halves = (const __m256i *)table;
    const kt_int low =
        (kt_int)_mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves), (__m256i)index);
    const kt_int high =
        (kt_int)_mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves + 1), (__m256i)index);
    return end <= 8 ? low : kt_select_int(index > 7, high, low);
#else
    return (kt_int)kt_gather((const uint32_t *)table, index);
#endif
}

KT_INLINE kt_int kt_lookup(const int32_t table[16], kt_int index) {
    return kt_lookup_below(table, index, 16);
}

#endif
