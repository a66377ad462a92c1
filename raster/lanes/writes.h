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

KT_INLINE void replace_colors(tile *self, kt_format format, uint32_t samples, const group *groups,
                              uint32_t count) {
    const uint32_t words = (uint32_t)kt_format_words(format);
    for (uint32_t index = 0; index < count; index++) {
        const packed color = pack_drawn(self->queue.draw->draw, format, self->outputs[index]);
        const coverage covered = groups[index].covered;
        kt_uint *stored = &self->color[groups[index].block * samples * words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            write_words(stored, color, words, sample_lanes(covered, sample), NULL);
        }
    }
}

KT_INLINE void blend_colors(tile *self, kt_format format, uint32_t samples, const group *groups,
                            uint32_t count) {
    const kt_draw *draw = self->queue.draw->draw;
    const kt_blend_state state = draw->blend;
    const uint32_t words = (uint32_t)kt_format_words(format);
    uint32_t writable[4];
    for (uint32_t word = 0; word < words; word++) {
        writable[word] = ~channel_bits(format, draw->masked_channels, word);
    }
    blend_inputs in;
    in.constant = is_unorm(format) ? sat4(kt_splat4(state.constant)) : kt_splat4(state.constant);
    for (uint32_t index = 0; index < count; index++) {
        in.source = is_unorm(format) ? sat4(self->outputs[index]) : self->outputs[index];
        kt_uint *stored = &self->color[groups[index].block * samples * words];
        // Inside a surface all samples hold the same colour, and one blend serves them all.
        packed before = {0}, after = {0};
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            kt_uint differs = {0};
            for (uint32_t word = 0; word < words; word++) {
                differs |= stored[word] ^ before.words[word];
                before.words[word] = stored[word];
            }
            if (sample == 0 || kt_any(differs != 0)) {
                in.destination = unpack(format, stored);
                after = pack_drawn(draw, format, state.enabled ? blend(&state, &in) : in.source);
            }
            write_words(stored, after, words, sample_lanes(groups[index].covered, sample),
                        writable);
        }
    }
}

// The commonest formats and sample counts have copies of the loops, in which they are constants.
KT_INLINE void write_colors(tile *self, const group *groups, uint32_t count) {
    const kt_format format = self->plan->format;
    if (self->queue.draw->route == KT_ROUTE_FORWARD) {
        if (format == KT_RGBA8 && self->samples == 1) {
            blend_colors(self, KT_RGBA8, 1, groups, count);
        } else if (format == KT_RGBA8) {
            blend_colors(self, KT_RGBA8, self->samples, groups, count);
        } else {
            blend_colors(self, format, self->samples, groups, count);
        }
    } else if (format == KT_RGBA8 && self->samples == 1) {
        replace_colors(self, KT_RGBA8, 1, groups, count);
    } else if (format == KT_RGBA8) {
        replace_colors(self, KT_RGBA8, self->samples, groups, count);
    } else if (format == KT_R32F && self->samples == 1) {
        replace_colors(self, KT_R32F, 1, groups, count);
    } else if (format == KT_RG32F && self->samples == 1) {
        replace_colors(self, KT_RG32F, 1, groups, count);
    } else {
        replace_colors(self, format, self->samples, groups, count);
    }
}

#endif
