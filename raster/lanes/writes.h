// Writes a batch's colours to the samples of its groups.
#ifndef KT_LANES_WRITES_H
#define KT_LANES_WRITES_H

#include "color.h"
#include "tile.h"

KT_INLINE void write_words(kt_uint *stored, packed color, uint32_t word_count, uint32_t lanes,
                           const uint32_t *writable) {
    for (uint32_t word = 0; word < word_count; word++) {
        const kt_uint value =
            writable ? (color.words[word] & writable[word]) | (stored[word] & ~writable[word])
                     : color.words[word];
        kt_store_lanes(&stored[word], lanes, (kt_int)value);
    }
}

// A batch on its way to one target.
typedef struct delivery {
    const kt_draw *draw;
    const kt_target_plan *target;
    kt_uint *vectors;
    const kt_float4 *colors;
    const kt_float4 *seconds; // NULL unless the shader gives a second colour
    const group *groups;
    const coverage *covered; // only with several samples
    uint32_t count, masked_channels;
    bool blends;
} delivery;

KT_INLINE uint32_t words_of(const delivery *to, kt_format format) {
    return format == ANY_FORMAT   ? to->target->words
           : format == KT_RGBA16F ? 2
                                  : (uint32_t)kt_format_words(format);
}

KT_INLINE uint32_t lanes_to_write(const delivery *to, uint32_t samples, uint32_t index,
                                  uint32_t sample) {
    return samples == 1 ? lanes_of_group(to->groups[index])
                        : sample_lanes(to->covered[index], sample);
}

// In these two, `format` is the target's plain_format().
KT_INLINE void replace_colors(const delivery *to, kt_format format, uint32_t samples) {
    const uint32_t words = words_of(to, format);
    for (uint32_t index = 0; index < to->count; index++) {
        const packed color = pack_drawn(to->draw, to->target, format, to->colors[index]);
        kt_uint *stored = &to->vectors[block_of_group(to->groups[index]) * samples * words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            write_words(stored, color, words, lanes_to_write(to, samples, index, sample), NULL);
        }
    }
}

KT_INLINE void blend_colors(const delivery *to, kt_format format, uint32_t samples) {
    const kt_blend_state state = to->draw->blend;
    const uint32_t words = words_of(to, format);
    const bool saturates = is_unorm(format == ANY_FORMAT ? to->target->format : format);
    uint32_t writable[4];
    for (uint32_t word = 0; word < words; word++) {
        writable[word] = ~channel_bits(to->target->format, to->masked_channels, word);
    }
    blend_inputs in;
    in.second = all_four((kt_float){0});
    in.constant = saturates ? sat4(kt_splat4(state.constant)) : kt_splat4(state.constant);
    for (uint32_t index = 0; index < to->count; index++) {
        in.source = saturates ? sat4(to->colors[index]) : to->colors[index];
        if (__builtin_expect(to->seconds != NULL, false)) {
            in.second = saturates ? sat4(to->seconds[index]) : to->seconds[index];
        }
        kt_uint *stored = &to->vectors[block_of_group(to->groups[index]) * samples * words];
        // Inside a surface all samples hold the same colour, and one blend serves them all.
        packed before = {0}, after = {0};
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            kt_uint differs = {0};
            for (uint32_t word = 0; word < words; word++) {
                differs |= stored[word] ^ before.words[word];
                before.words[word] = stored[word];
            }
            if (sample == 0 || kt_any(differs != 0)) {
                in.destination = format == ANY_FORMAT ? unpack_any(to->target->format, stored)
                                                      : unpack(format, stored);
                after = pack_drawn(to->draw, to->target, format,
                                   to->blends ? blend(&state, &in) : in.source);
            }
            write_words(stored, after, words, lanes_to_write(to, samples, index, sample), writable);
        }
    }
}

// A factor that is `constant + slope * alpha`, exactly.
typedef struct alpha_factor {
    float constant, slope;
} alpha_factor;

KT_INLINE bool find_alpha_factor(kt_blend_factor factor, alpha_factor *out) {
    *out = (alpha_factor){factor == KT_ONE || factor == KT_ONE_MINUS_SRC_ALPHA,
                          (float)((factor == KT_SRC_ALPHA) - (factor == KT_ONE_MINUS_SRC_ALPHA))};
    return factor == KT_ZERO || out->constant != 0 || out->slope != 0;
}

// Nearly every blend adds, with such factors: for the source and destination of colour, then alpha.
KT_INLINE bool find_alpha_factors(const kt_blend_state *state, alpha_factor out[4]) {
    return state->color.op == KT_BLEND_ADD && state->alpha.op == KT_BLEND_ADD &&
           find_alpha_factor(state->color.source, &out[0]) &&
           find_alpha_factor(state->color.destination, &out[1]) &&
           find_alpha_factor(state->alpha.source, &out[2]) &&
           find_alpha_factor(state->alpha.destination, &out[3]);
}

// The commonest case of all: one sample of KT_RGBA8, without a skew. No `factors` means no blend.
KT_INLINE void write_bytes(const delivery *given, const alpha_factor *factors) {
    const delivery to = *given;
    const uint32_t masked = channel_bits(KT_RGBA8, to.masked_channels, 0);
    const uint32_t fixed = ~to.target->kept_bits | to.target->set_bits;
    const uint32_t own_bits = ~(masked | fixed), set_bits = to.target->set_bits & ~masked;
    for (size_t index = 0; index < to.count; index++) {
        kt_uint *stored = &to.vectors[block_of_group(to.groups[index])];
        kt_float4 color = to.colors[index];
        if (factors) {
            const kt_float4 s = sat4(color), d = unpack(KT_RGBA8, stored);
            kt_float f[4];
#pragma GCC unroll 4
            for (int which = 0; which < 4; which++) {
                f[which] = factors[which].constant + factors[which].slope * s.w;
            }
            color = (kt_float4){s.x * f[0] + d.x * f[1], s.y * f[0] + d.y * f[1],
                                s.z * f[0] + d.z * f[1], s.w * f[2] + d.w * f[3]};
        }
        kt_uint word = pack(KT_RGBA8, color).words[0];
        if (own_bits != UINT32_MAX) {
            word = (word & own_bits) | set_bits | (*stored & masked);
        }
        kt_store_lanes(stored, to.groups[index], (kt_int)word);
    }
}

KT_OUT_OF_LINE void replace_bytes(const delivery *to) {
    write_bytes(to, NULL);
}

KT_OUT_OF_LINE void blend_bytes(const delivery *to, const alpha_factor given[4]) {
    const alpha_factor factors[4] = {given[0], given[1], given[2], given[3]};
    write_bytes(to, factors);
}

// The commonest formats and sample counts have copies of the loops, in which they are constants.
KT_INLINE void deliver(const delivery *to, uint32_t samples) {
    const kt_format format = plain_format(to->target);
    const bool is_common = format == KT_RGBA8 && samples == 1 && !kt_is_skewed(to->draw);
    alpha_factor factors[4];
    if (is_common && !to->blends) {
        replace_bytes(to);
    } else if (is_common && find_alpha_factors(&to->draw->blend, factors)) {
        blend_bytes(to, factors);
    } else if (KT_IS_SMALL) {
        blend_colors(to, ANY_FORMAT, samples);
    } else if (to->blends || to->masked_channels) {
        if (format == KT_RGBA8) {
            blend_colors(to, KT_RGBA8, samples);
        } else if (format == KT_RGBA16F && samples == 1) {
            blend_colors(to, KT_RGBA16F, 1);
        } else {
            blend_colors(to, format, samples);
        }
    } else if (format == KT_RGBA8) {
        replace_colors(to, KT_RGBA8, samples);
    } else if (format == KT_R32F && samples == 1) {
        replace_colors(to, KT_R32F, 1);
    } else if (format == KT_RG32F && samples == 1) {
        replace_colors(to, KT_RG32F, 1);
    } else {
        replace_colors(to, format, samples);
    }
}

KT_OUT_OF_LINE void combine_bits(const delivery *to, uint32_t samples) {
    const kt_target_plan *target = to->target;
    uint32_t writable[4];
    for (uint32_t word = 0; word < target->words; word++) {
        writable[word] = ~channel_bits(target->format, to->masked_channels, word);
    }
    for (uint32_t index = 0; index < to->count; index++) {
        const packed color = kt_pack_any(target, &to->colors[index]);
        kt_uint *stored = &to->vectors[block_of_group(to->groups[index]) * samples * target->words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += target->words) {
            write_words(stored, combined(to->draw, target, color, stored), target->words,
                        lanes_to_write(to, samples, index, sample), writable);
        }
    }
}

// The colours of a batch that go to a target.
KT_INLINE const kt_float4 *outputs_for(const tile *self, const kt_draw *draw, uint32_t target) {
    return &self->outputs[target && !draw->shader->broadcasts ? target * KT_BATCH_BLOCKS : 0];
}

KT_OUT_OF_LINE void make_opaque(tile *self, uint32_t count) {
    const kt_draw_plan *draw = self->queue.draw;
    for (EACH_BIT(target, draw->colors)) {
        kt_float4 *colors =
            &self->outputs[draw->draw->shader->broadcasts ? 0 : target * KT_BATCH_BLOCKS];
        for (uint32_t index = 0; index < count && !self->plan->targets[target].integer; index++) {
            colors[index].w = kt_splat(1.0f);
        }
    }
}

KT_INLINE void write_colors(tile *self, const group_batch *own) {
    const kt_draw *draw = self->queue.draw->draw;
    if (draw->extras && draw->extras->alpha_to_one) {
        make_opaque(self, own->count);
    }
    for (EACH_BIT(target, self->queue.draw->colors)) {
        const delivery to = {.draw = draw,
                             .target = &self->plan->targets[target],
                             .vectors = vectors_of(self, target),
                             .colors = outputs_for(self, draw, target),
                             .seconds =
                                 draw->shader->outputs & 2 ? outputs_for(self, draw, 1) : NULL,
                             .groups = own->groups,
                             .covered = own->covered,
                             .count = own->count,
                             .masked_channels = kt_masked_channels(draw, target),
                             .blends = kt_blends(self->plan, draw, target)};
        if (has_logic_op(draw, to.target)) {
            combine_bits(&to, self->samples);
        } else {
            deliver(&to, self->samples);
        }
    }
}

#endif
