// The one copy of the long way from a colour to a target's words.
#include "color.h"

// For the stored formats that pack() does not know, which hold integers.
KT_INLINE packed pack_other(kt_format format, kt_channels c) {
    const uint32_t bits = kt_format_describe(format)->bits[0], mask = kt_low_bits(bits);
    const kt_uint r = c.bits[0] & mask, g = c.bits[1] & mask;
    const kt_uint b = c.bits[2] & mask, a = c.bits[3] & mask;
    return bits == 8    ? (packed){{pack_bytes(r, g, b, a)}}
           : bits == 16 ? (packed){{kt_pack_halves(r, g), kt_pack_halves(b, a)}}
                        : (packed){{r, g, b, a}};
}

packed kt_pack_any(const kt_target_plan *target, const kt_float4 *color) {
    kt_channels c = {*color};
    if (target->narrow) {
        c = kt_narrowed(target->narrow, &c);
    }
    packed out = packs_inline(target->format) ? pack(target->format, c.color)
                                              : pack_other(target->format, c);
    out.words[0] = (out.words[0] & target->kept_bits) | target->set_bits;
    return out;
}
