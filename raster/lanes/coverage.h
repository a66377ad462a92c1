// A set of the samples of one block.
#ifndef KT_LANES_COVERAGE_H
#define KT_LANES_COVERAGE_H

#include <karat/shader.h>

// 16 bits for each sample, one for each lane.
typedef struct coverage {
    uint64_t bits[2];
} coverage;

KT_INLINE coverage with_sample(coverage c, uint32_t sample, uint32_t lanes) {
    const uint64_t shifted = (uint64_t)lanes << 16 * (sample % 4);
    return (coverage){
        {c.bits[0] | (sample < 4 ? shifted : 0), c.bits[1] | (sample < 4 ? 0 : shifted)}};
}

KT_INLINE uint32_t sample_lanes(coverage c, uint32_t sample) {
    return (uint32_t)((sample < 4 ? c.bits[0] : c.bits[1]) >> 16 * (sample % 4)) & 0xFFFF;
}

// The lanes with any sample.
KT_INLINE uint32_t pixel_lanes(coverage c) {
    const uint64_t four = c.bits[0] | c.bits[1], two = four | four >> 32;
    return (uint32_t)(two | two >> 16) & 0xFFFF;
}

KT_INLINE bool any_sample(coverage c) {
    return (c.bits[0] | c.bits[1]) != 0;
}

KT_INLINE coverage either(coverage a, coverage b) {
    return (coverage){{a.bits[0] | b.bits[0], a.bits[1] | b.bits[1]}};
}

KT_INLINE coverage without(coverage a, coverage b) {
    return (coverage){{a.bits[0] & ~b.bits[0], a.bits[1] & ~b.bits[1]}};
}

KT_INLINE bool overlap(coverage a, coverage b) {
    return ((a.bits[0] & b.bits[0]) | (a.bits[1] & b.bits[1])) != 0;
}

#endif
