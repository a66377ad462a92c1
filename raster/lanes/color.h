// From a shader's colour to a target's words: blending, masks and formats.
#ifndef KT_LANES_COLOR_H
#define KT_LANES_COLOR_H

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

KT_INLINE kt_uint srgb_byte(kt_float linear) {
    return kt_to_unorm(kt_srgb_encode(linear), 255);
}

KT_INLINE packed pack(kt_format format, kt_float4 c) {
    switch (format) {
    case KT_RGBA8: return (packed){{kt_to_bytes(c)}};
    case KT_RGBA16F:
        return (packed){{kt_pack_halves(kt_float_to_half(c.x), kt_float_to_half(c.y)),
                         kt_pack_halves(kt_float_to_half(c.z), kt_float_to_half(c.w))}};
    case KT_SRGBA8:
        return (packed){
            {pack_bytes(srgb_byte(c.x), srgb_byte(c.y), srgb_byte(c.z), kt_to_unorm(c.w, 255))}};
    case KT_RGBA16:
        return (packed){{kt_pack_halves(kt_to_unorm(c.x, 65535), kt_to_unorm(c.y, 65535)),
                         kt_pack_halves(kt_to_unorm(c.z, 65535), kt_to_unorm(c.w, 65535))}};
    default:
        return (packed){
            {kt_float_bits(c.x), kt_float_bits(c.y), kt_float_bits(c.z), kt_float_bits(c.w)}};
    }
}

KT_INLINE bool packs_inline(kt_format format) {
    return kt_reads_inline(format) || format == KT_RGBA16F;
}

// The words that a target stores for a colour, whatever its format.
#define kt_pack_any KT_PER_ISA(kt_pack_any)
packed kt_pack_any(const kt_target_plan *target, const kt_float4 *color);

// In place of a format that a loop could have as a constant.
#define ANY_FORMAT KT_FORMAT_COUNT

KT_INLINE kt_format plain_format(const kt_target_plan *target) {
    return packs_inline(target->format) && !target->narrow ? target->format : ANY_FORMAT;
}

// `format` is plain_format(target).
KT_INLINE packed pack_for(const kt_target_plan *target, kt_format format, kt_float4 c) {
    if (format == ANY_FORMAT) {
        const kt_float4 in_memory = c;
        return kt_pack_any(target, &in_memory);
    }
    packed out = pack(format, c);
    if (kt_has_bytes(format)) {
        out.words[0] = (out.words[0] & target->kept_bits) | target->set_bits;
    }
    return out;
}

// A level of a small float is its last bit.
KT_INLINE kt_float4 skew_channels(const kt_format_info *format, kt_channels c, kt_float levels) {
    for (int channel = 0; channel < 4 && !kt_is_integer(format->type); channel++) {
        const uint32_t bits = format->bits[channel];
        if (bits > 0 && format->type == KT_CHANNEL_UNORM) {
            c.of[channel] = kt_skew_unorm(c.of[channel], levels, (float)kt_low_bits(bits));
        } else if (bits > 0 && bits < 32 && format->type == KT_CHANNEL_FLOAT) {
            const float step = 1.0f / (float)(1 << (bits == 16 ? 10 : bits - 5));
            c.of[channel] += kt_abs(c.of[channel]) * kt_before_rounding(levels) * step;
        }
    }
    return c.color;
}

KT_OUT_OF_LINE kt_float4 skew_stored(const kt_draw *draw, const kt_target_plan *target,
                                     const kt_float4 *c) {
    const kt_skew *skew = draw->skew;
    const kt_float share =
        skew->noisy ? kt_abs(kt_skew_noise(skew, (kt_int)c->x, (kt_int)c->y)) : kt_splat(1.0f);
    const kt_float levels = share * (draw->blend.enabled ? skew->blend : skew->store);
    const uint32_t bits = target->integer ? 0 : skew->dropped_store_bits;
    const kt_float4 kept = {without_bits(c->x, bits), without_bits(c->y, bits),
                            without_bits(c->z, bits), without_bits(c->w, bits)};
    if (kt_reads_inline(target->format) && !target->narrow) {
        return kt_skew_color(kept, target->format, levels);
    }
    return skew_channels(target->narrow ? target->narrow : kt_format_describe(target->format),
                         (kt_channels){kept}, levels);
}

// What a draw stores for a colour.
KT_INLINE packed pack_drawn(const kt_draw *draw, const kt_target_plan *target, kt_format format,
                            kt_float4 c) {
    if (kt_is_skewed(draw)) {
        const kt_float4 in_memory = c;
        c = skew_stored(draw, target, &in_memory);
    }
    return pack_for(target, format, c);
}

KT_INLINE kt_float4 unpack(kt_format format, const kt_uint *words) {
    if (format == KT_RGBA8) {
        return (kt_float4){kt_unit_of_byte(*words, 0), kt_unit_of_byte(*words, 1),
                           kt_unit_of_byte(*words, 2), kt_unit_of_byte(*words, 3)};
    }
    if (format == KT_RGBA16F) {
        return kt_unpack_other(format, words);
    }
    return kt_divide4(kt_unpack_undivided(format, kt_srgb_table, words), kt_format_scale(format));
}

KT_OUT_OF_LINE kt_float4 unpack_any(kt_format format, const kt_uint *words) {
    return kt_reads_inline(format) ? unpack(format, words) : kt_unpack_other(format, words);
}

// The bits of a pixel's word that belong to the given channels.
KT_INLINE uint32_t channel_bits(kt_format format, uint32_t channels, uint32_t word) {
    uint32_t bits = 0;
    for (EACH_BIT(channel, channels)) {
        const uint32_t size = kt_format_describe(format)->bits[0];
        const uint32_t shift = size == 8    ? KT_BYTE_SHIFT(channel)
                               : size == 16 ? KT_HALF_SHIFT(channel)
                                            : 0;
        bits |= channel * size / 32 == word ? kt_low_bits(size) << shift : 0;
    }
    return bits;
}

typedef struct blend_inputs {
    kt_float4 source, destination, constant, second;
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
    case KT_SRC1_COLOR: return in->second;
    case KT_ONE_MINUS_SRC1_COLOR: return one_minus(in->second);
    case KT_SRC1_ALPHA: return all_four(in->second.w);
    case KT_ONE_MINUS_SRC1_ALPHA: return all_four(one - in->second.w);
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

KT_INLINE kt_uint apply_logic(uint32_t cases, kt_uint source, kt_uint destination) {
    return (source & destination & -(uint32_t) !!(cases & KT_BOTH_BITS)) |
           (source & ~destination & -(uint32_t) !!(cases & KT_SOURCE_BIT)) |
           (~source & destination & -(uint32_t) !!(cases & KT_DESTINATION_BIT)) |
           (~source & ~destination & -(uint32_t) !!(cases & KT_NEITHER_BIT));
}

KT_INLINE bool has_logic_op(const kt_draw *draw, const kt_target_plan *target) {
    return draw->extras && draw->extras->has_logic_op &&
           (target->integer || is_unorm(target->format));
}

// Channels that the target lacks keep their bits.
KT_INLINE packed combined(const kt_draw *draw, const kt_target_plan *target, packed source,
                          const kt_uint *stored) {
    uint32_t lacked = 0;
    for (int channel = 0; target->narrow && channel < 4; channel++) {
        lacked |= (uint32_t)!target->narrow->bits[channel] << channel;
    }
    for (uint32_t word = 0; word < target->words; word++) {
        const uint32_t own = ~channel_bits(target->format, lacked, word) & target->kept_bits;
        source.words[word] =
            (apply_logic(draw->extras->logic_op, source.words[word], stored[word]) & own) |
            (stored[word] & ~own);
    }
    return source;
}

#endif
