// From a block's samples to its pixels.
#ifndef KT_LANES_RESOLVE_H
#define KT_LANES_RESOLVE_H

#include "color.h"

// The rounded mean of a field of each sample's word. `mask` may pick two bytes at once.
KT_INLINE kt_uint mean_field(const kt_uint *words, uint32_t step, uint32_t samples, int shift,
                             uint32_t mask) {
    kt_uint sum = (kt_uint){0} + (0x10001 & mask) * (samples / 2);
    for (uint32_t sample = 0; sample < samples; sample++) {
        sum += words[sample * step] >> shift & mask;
    }
    return sum >> __builtin_ctz(samples) & mask;
}

KT_INLINE kt_uint mean_bytes(const kt_uint *words, uint32_t samples) {
    return mean_field(words, 1, samples, 0, 0xFF00FF) | mean_field(words, 1, samples, 8, 0xFF00FF)
                                                            << 8;
}

KT_OUT_OF_LINE kt_uint mean_srgb(const kt_uint *words, uint32_t samples) {
    kt_uint differs = {0}, bytes[3];
    for (uint32_t sample = 1; sample < samples; sample++) {
        differs |= words[sample] ^ words[0];
    }
    if (!kt_any(differs != 0)) {
        return words[0]; // every byte survives decoding and encoding
    }
    for (int channel = 0; channel < 3; channel++) {
        kt_int sum = kt_splat_int((int32_t)samples / 2);
        for (uint32_t sample = 0; sample < samples; sample++) {
            sum += kt_srgb_channel(kt_srgb_table, words[sample], channel);
        }
        bytes[channel] = srgb_byte(kt_to_float(sum >> __builtin_ctz(samples)) / 65535.0f);
    }
    return pack_bytes(bytes[0], bytes[1], bytes[2], byte_of(mean_bytes(words, samples), 3));
}

KT_INLINE kt_uint mean_word(kt_format format, const kt_uint *words, uint32_t step,
                            uint32_t samples) {
    switch (format) {
    case KT_RGBA8: return mean_bytes(words, samples);
    case KT_SRGBA8: return mean_srgb(words, samples);
    case KT_RGBA16:
        return mean_field(words, step, samples, 0, 0xFFFF) |
               mean_field(words, step, samples, 16, 0xFFFF) << 16;
    default: break;
    }
    kt_float sum = (kt_float)words[0];
    for (uint32_t sample = 1; sample < samples; sample++) {
        sum += (kt_float)words[sample * step];
    }
    return kt_float_bits(sum * (1.0f / (float)samples));
}

// Leaves the mean in the first sample's words. Integers have none, and keep the first sample's.
KT_INLINE void resolve_block(kt_format format, kt_uint *words, uint32_t count, uint32_t samples) {
    if (format == KT_RGBA16F) {
        kt_float4 sum = unpack(format, words);
        for (uint32_t sample = 1; sample < samples; sample++) {
            sum = kt_sum4(sum, unpack(format, &words[sample * count]));
        }
        const packed mean = pack(format, kt_divide4(sum, (float)samples));
        memcpy(words, &mean, 2 * sizeof *words);
    }
    for (uint32_t word = 0; kt_reads_inline(format) && word < count; word++) {
        words[word] = mean_word(format, &words[word], count, samples);
    }
}

// Makes all samples their mean, rounded as a skew says. Equal samples have nothing to round.
KT_OUT_OF_LINE void skew_samples(kt_format format, kt_uint *words, uint32_t samples, float store) {
    kt_uint differs = {0};
    for (uint32_t sample = 1; sample < samples; sample++) {
        differs |= words[sample] ^ words[0];
    }
    if (!kt_any(differs != 0)) {
        return;
    }
    kt_float4 sum = unpack(format, words);
    for (uint32_t sample = 1; sample < samples; sample++) {
        sum = kt_sum4(sum, unpack(format, &words[sample]));
    }
    const kt_float4 mean = kt_skew_color(kt_divide4(sum, (float)samples), format, kt_splat(store));
    const kt_int word =
        kt_select_int(differs != 0, (kt_int)pack(format, mean).words[0], (kt_int)words[0]);
    for (uint32_t sample = 0; sample < samples; sample++) {
        words[sample] = (kt_uint)word;
    }
}

KT_INLINE void resolve_skewed(const kt_skew *skew, kt_format format, kt_uint *words, uint32_t count,
                              uint32_t samples) {
    if (kt_skews(skew) && skew->store != 0 && kt_has_bytes(format)) {
        skew_samples(format, words, samples, skew->store);
    }
    resolve_block(format, words, count, samples);
}

// Resolves a block of a pass's target, under the skew of its first draw.
KT_INLINE void finish_block(const kt_pass_plan *plan, kt_format format, kt_uint *words,
                            uint32_t count) {
    if (plan->samples > 1) {
        resolve_skewed(plan->pass->draw_count ? plan->pass->draws[0].skew : NULL, format, words,
                       count, plan->samples);
    }
}

#endif
