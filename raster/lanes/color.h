// From a shader's colour to a target's words: blending, masks and formats.
#ifndef KT_LANES_COLOR_H
#define KT_LANES_COLOR_H

#include "../texture.h"
#include "basics.h"

typedef struct packed {
    kt_uint words[4];
} packed;

KT_INLINE bool is_unorm(kt_format format) {
    return kt_format_scale(format) != 1.0f;
}

KT_INLINE kt_float4 sat4(kt_float4 c) {
    return (kt_float4){kt_sat(c.x), kt_sat(c.y), kt_sat(c.z), kt_sat(c.w)};
}

KT_INLINE kt_uint pack_bytes(kt_uint r, kt_uint g, kt_uint b, kt_uint a) {
    return r << KT_BYTE_SHIFT(0) | g << KT_BYTE_SHIFT(1) | b << KT_BYTE_SHIFT(2) |
           a << KT_BYTE_SHIFT(3);
}

KT_INLINE kt_uint byte_of(kt_uint word, int channel) {
    return (kt_uint)kt_byte_channel(word, channel);
}

// A NaN's sign and payload depend on the CPU.
KT_INLINE kt_uint float_bits(kt_float value) {
    return (kt_uint)kt_select_int(kt_is_nan(value), kt_splat_int(0x7FC00000), (kt_int)value);
}

KT_INLINE kt_uint srgb_byte(kt_float linear) {
    return kt_to_unorm(kt_srgb_encode(linear), 255);
}

KT_INLINE packed pack(kt_format format, kt_float4 c) {
    switch (format) {
    case KT_RGBA8:
        return (packed){{pack_bytes(kt_to_unorm(c.x, 255), kt_to_unorm(c.y, 255),
                                    kt_to_unorm(c.z, 255), kt_to_unorm(c.w, 255))}};
    case KT_SRGBA8:
        return (packed){
            {pack_bytes(srgb_byte(c.x), srgb_byte(c.y), srgb_byte(c.z), kt_to_unorm(c.w, 255))}};
    case KT_RGBA16:
        return (packed){{kt_pack_halves(kt_to_unorm(c.x, 65535), kt_to_unorm(c.y, 65535)),
                         kt_pack_halves(kt_to_unorm(c.z, 65535), kt_to_unorm(c.w, 65535))}};
    default: return (packed){{float_bits(c.x), float_bits(c.y), float_bits(c.z), float_bits(c.w)}};
    }
}

KT_OUT_OF_LINE kt_float4 skew_stored(const kt_draw *draw, kt_format format, const kt_float4 *c) {
    const kt_skew *skew = draw->skew;
    const kt_float share =
        skew->noisy ? kt_abs(kt_skew_noise(skew, (kt_int)c->x, (kt_int)c->y)) : kt_splat(1.0f);
    const uint32_t bits = skew->dropped_store_bits;
    const kt_float4 kept = {without_bits(c->x, bits), without_bits(c->y, bits),
                            without_bits(c->z, bits), without_bits(c->w, bits)};
    return kt_skew_color(kept, format, share * (draw->blend.enabled ? skew->blend : skew->store));
}

// What a draw stores for a colour.
KT_INLINE packed pack_drawn(const kt_draw *draw, kt_format format, kt_float4 c) {
    if (kt_is_skewed(draw)) {
        const kt_float4 in_memory = c;
        c = skew_stored(draw, format, &in_memory);
    }
    return pack(format, c);
}

KT_INLINE kt_float4 unpack(kt_format format, const kt_uint *words) {
    return kt_divide4(kt_unpack_undivided(format, kt_srgb_table, words), kt_format_scale(format));
}

// The bits of a pixel's word that belong to the given channels.
KT_INLINE uint32_t channel_bits(kt_format format, uint32_t channels, uint32_t word) {
    uint32_t bits = 0;
    for (uint32_t channel = 0; channel < 4; channel++) {
        if (!(channels >> channel & 1)) {
            continue;
        }
        if (format == KT_RGBA8 || format == KT_SRGBA8) {
            bits |= 0xFFU << KT_BYTE_SHIFT(channel);
        } else if (format == KT_RGBA16) {
            bits |= channel / 2 == word ? 0xFFFFU << KT_HALF_SHIFT(channel) : 0;
        } else {
            bits |= channel == word ? UINT32_MAX : 0;
        }
    }
    return bits;
}

typedef struct blend_inputs {
    kt_float4 source, destination, constant;
} blend_inputs;

KT_INLINE kt_float4 all_four(kt_float value) {
    return (kt_float4){value, value, value, value};
}

KT_INLINE kt_float4 one_minus(kt_float4 c) {
    return (kt_float4){1.0f - c.x, 1.0f - c.y, 1.0f - c.z, 1.0f - c.w};
}

KT_INLINE kt_float4 blend_factor(kt_blend_factor factor, const blend_inputs *in) {
    const kt_float one = kt_splat(1.0f);
    switch (factor) {
    case KT_ZERO: return all_four((kt_float){0});
    case KT_ONE: return all_four(one);
    case KT_SRC_COLOR: return in->source;
    case KT_ONE_MINUS_SRC_COLOR: return one_minus(in->source);
    case KT_DST_COLOR: return in->destination;
    case KT_ONE_MINUS_DST_COLOR: return one_minus(in->destination);
    case KT_SRC_ALPHA: return all_four(in->source.w);
    case KT_ONE_MINUS_SRC_ALPHA: return all_four(one - in->source.w);
    case KT_DST_ALPHA: return all_four(in->destination.w);
    case KT_ONE_MINUS_DST_ALPHA: return all_four(one - in->destination.w);
    case KT_CONSTANT_COLOR: return in->constant;
    case KT_ONE_MINUS_CONSTANT_COLOR: return one_minus(in->constant);
    case KT_CONSTANT_ALPHA: return all_four(in->constant.w);
    case KT_ONE_MINUS_CONSTANT_ALPHA: return all_four(one - in->constant.w);
    default: return kt_join4(kt_xyz(all_four(kt_min(in->source.w, one - in->destination.w))), one);
    }
}

KT_INLINE kt_float blend_channel(kt_blend_op op, kt_float source, kt_float source_factor,
                                 kt_float destination, kt_float destination_factor) {
    const kt_float s = source * source_factor, d = destination * destination_factor;
    switch (op) {
    case KT_BLEND_ADD: return s + d;
    case KT_BLEND_SUBTRACT: return s - d;
    case KT_BLEND_REVERSE_SUBTRACT: return d - s;
    case KT_BLEND_MIN: return kt_min(source, destination);
    default: return kt_max(source, destination);
    }
}

KT_INLINE kt_float4 blend(const kt_blend_state *state, const blend_inputs *in) {
    const kt_float4 s = in->source, d = in->destination;
    const kt_float4 fs = blend_factor(state->color.source, in);
    const kt_float4 fd = blend_factor(state->color.destination, in);
    const kt_blend_op op = state->color.op;
    return (kt_float4){blend_channel(op, s.x, fs.x, d.x, fd.x),
                       blend_channel(op, s.y, fs.y, d.y, fd.y),
                       blend_channel(op, s.z, fs.z, d.z, fd.z),
                       blend_channel(state->alpha.op, s.w, blend_factor(state->alpha.source, in).w,
                                     d.w, blend_factor(state->alpha.destination, in).w)};
}

#endif
