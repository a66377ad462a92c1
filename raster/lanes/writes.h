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
    uint32_t count, masked_channels;
    bool blends;
} delivery;

KT_INLINE uint32_t words_of(const delivery *to, kt_format format) {
    return format == ANY_FORMAT ? to->target->words : (uint32_t)kt_format_words(format);
}

// In these two, `format` is the target's plain_format().
KT_INLINE void replace_colors(const delivery *to, kt_format format, uint32_t samples) {
    const uint32_t words = words_of(to, format);
    for (uint32_t index = 0; index < to->count; index++) {
        const packed color = pack_drawn(to->draw, to->target, format, to->colors[index]);
        const coverage covered = to->groups[index].covered;
        kt_uint *stored = &to->vectors[to->groups[index].block * samples * words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            write_words(stored, color, words, sample_lanes(covered, sample), NULL);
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
        kt_uint *stored = &to->vectors[to->groups[index].block * samples * words];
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
            write_words(stored, after, words, sample_lanes(to->groups[index].covered, sample),
                        writable);
        }
    }
}

KT_INLINE void deliver_anyhow(const delivery *to, uint32_t samples) {
    if (to->blends || to->masked_channels) {
        blend_colors(to, ANY_FORMAT, samples);
    } else {
        replace_colors(to, ANY_FORMAT, samples);
    }
}

// The commonest formats and sample counts have copies of the loops, in which they are constants.
KT_INLINE void deliver(const delivery *to, uint32_t samples) {
    const kt_format format = plain_format(to->target);
    if (KT_IS_SMALL && !(format == KT_RGBA8 && samples == 1)) {
        deliver_anyhow(to, samples);
    } else if (to->blends || to->masked_channels) {
        if (format == KT_RGBA8 && samples == 1) {
            blend_colors(to, KT_RGBA8, 1);
        } else if (format == KT_RGBA8) {
            blend_colors(to, KT_RGBA8, samples);
        } else {
            blend_colors(to, format, samples);
        }
    } else if (format == KT_RGBA8 && samples == 1) {
        replace_colors(to, KT_RGBA8, 1);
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
        const packed color = pack_any(target, &to->colors[index]);
        kt_uint *stored = &to->vectors[to->groups[index].block * samples * target->words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += target->words) {
            write_words(stored, combined(to->draw, target, color, stored), target->words,
                        sample_lanes(to->groups[index].covered, sample), writable);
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

KT_INLINE void write_colors(tile *self, const group *groups, uint32_t count) {
    const kt_draw *draw = self->queue.draw->draw;
    if (draw->extras && draw->extras->alpha_to_one) {
        make_opaque(self, count);
    }
    for (EACH_BIT(target, self->queue.draw->colors)) {
        const delivery to = {.draw = draw,
                             .target = &self->plan->targets[target],
                             .vectors = vectors_of(self, target),
                             .colors = outputs_for(self, draw, target),
                             .seconds =
                                 draw->shader->outputs & 2 ? outputs_for(self, draw, 1) : NULL,
                             .groups = groups,
                             .count = count,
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
