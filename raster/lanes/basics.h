// Small helpers for every file of this folder.
#ifndef KT_LANES_BASICS_H
#define KT_LANES_BASICS_H

#include "../plan.h"

// For `for (EACH_BIT(lane, bits))`, from the lowest set bit up.
#define EACH_BIT(name, bits)                                            \
    uint32_t name##_rest = (bits), name;                                \
    name##_rest && (name = (uint32_t)__builtin_ctz(name##_rest), true); \
    name##_rest &= name##_rest - 1

// The same for 64 bits.
#define EACH_BIT_64(name, bits)                                           \
    uint64_t name##_rest = (bits), name;                                  \
    name##_rest && (name = (uint32_t)__builtin_ctzll(name##_rest), true); \
    name##_rest &= name##_rest - 1

#define EVERY_LANE kt_set_of_bits(KT_ALL_LANES)

KT_INLINE uint32_t first_lanes(uint32_t count) {
    return count < KT_LANES ? (1U << count) - 1 : KT_ALL_LANES;
}

// Nothing is read, so the bytes need not exist.
KT_INLINE void prefetch_bytes(const void *base, size_t offset, size_t bytes) {
#pragma GCC unroll 9
    for (size_t at = offset; at < offset + bytes; at += 64) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)((uintptr_t)base + at));
    }
}

// Rounds so many low bits, up to 23, off a float.
KT_INLINE kt_float without_bits(kt_float value, uint32_t bits) {
    const uint32_t step = 1U << (bits < 23 ? bits : 23);
    return (kt_float)(((kt_uint)value + step / 2) & -step);
}

KT_INLINE int32_t positive_part(int32_t value) {
    return value > 0 ? value : 0;
}

KT_INLINE kt_int positive_parts(kt_int values) {
    return values & ~(values >> 31);
}

#endif
