// Where each triangle has one colour, the shader runs once for the triangle, not for its pixels.
#ifndef KT_LANES_PAINT_H
#define KT_LANES_PAINT_H

#include "extras.h"
#include "writes.h"

KT_INLINE uint32_t front_lanes(const queue *q, uint32_t slot) {
    return q->triangles[slot]->flags & KT_TRIANGLE_BACK ? 0 : KT_ALL_LANES;
}

// No C shader can declare this, because nothing could catch one that did so falsely.
KT_INLINE bool ignores_place(const kt_draw_plan *plan) {
    const kt_draw *draw = plan->draw;
    return plan->code->ignores_place ||
           (draw->shader == &kt_shader_surface && !draw->samplers[KT_SLOT_OCCLUSION].texture);
}

KT_INLINE bool may_paint(const tile *self, varying_layout layout) {
    const kt_draw_plan *draw = self->queue.draw;
    return !KT_IS_SMALL && !layout.sloped && self->queue.task == QUEUE_OWNED && !draw->has_extras &&
           !self->plan->rehearses && !kt_is_skewed(draw->draw) && ignores_place(draw);
}

// Shades the queue's triangles from slot `first` on, one in each lane. Returns how many vectors.
KT_INLINE uint32_t shade_triangles(tile *self, varying_layout layout, uint32_t first) {
    const queue *q = &self->queue;
    kt_block blocks[KT_BATCH_BLOCKS];
    uint32_t count = 0;
    for (; count < KT_BATCH_BLOCKS && first < q->triangle_count; count++, first += KT_LANES) {
        blocks[count] = (kt_block){.needed = first_lanes(q->triangle_count - first)};
        for (EACH_BIT(lane, blocks[count].needed)) {
            blocks[count].front_facing |= front_lanes(q, first + lane) & 1U << lane;
        }
        const kt_float *rows = &self->table[first / KT_LANES * layout.table_rows];
        for (uint32_t input = 0; input < layout.input_count; input++) {
            self->inputs[count * layout.input_count + input] =
                input < layout.varying_count ? rows[ROW_VARYINGS + 3 * input] : (kt_float){0};
        }
    }
    self->cleared = (varying_layout){0};
    kt_pixel_batch pixels = pixel_batch(self, blocks, count, NULL, KT_ENTRY_SHADE);
    run_shader(self, q->draw->code->shade, &pixels);
    if (q->draw->extras->alpha_to_one) {
        make_opaque(self, count);
    }
    return count;
}

// What one target stores for each triangle of a batch.
typedef struct palette {
    uint32_t words[4][KT_BATCH_BLOCKS * KT_LANES];
    uint32_t first_slot;
    kt_uint *vectors;
} palette;

// Takes the queue's fragments from `first` to `end`.
KT_INLINE void paint_fragments(tile *self, uint32_t samples, uint32_t words, const palette *from,
                               size_t first, size_t end) {
    const fragment_list *list = &self->list;
    const size_t listed = self->queue.first_fragment, first_slot = from->first_slot;
    kt_uint *const vectors = from->vectors;
    for (size_t index = first; index < end; index++) {
        const fragment own = list->fragments[listed + index];
        const coverage owned = samples == 1 ? (coverage){{list->lanes[listed + index], 0}}
                                            : owned_by(self, samples, list->first_owner, own);
        const size_t slot = self->queue.slots[index] - first_slot;
        packed color;
        for (uint32_t word = 0; word < words; word++) {
            color.words[word] = from->words[word][slot] + (kt_uint){0};
        }
        kt_uint *stored = &vectors[(size_t)block_of(own) * samples * words];
        for (uint32_t sample = 0; sample < samples; sample++, stored += words) {
            write_words(stored, color, words, sample_lanes(owned, sample), NULL);
        }
    }
}

KT_OUT_OF_LINE void paint_queue(tile *self, varying_layout layout) {
    const queue *q = &self->queue;
    size_t first = 0, end = 0;
    for (uint32_t slot = 0; slot < q->triangle_count && !has_stopped(self->plan); first = end) {
        palette own;
        own.first_slot = slot;
        const uint32_t count = shade_triangles(self, layout, slot);
        slot += count * KT_LANES;
        end = slot < q->triangle_count ? end : q->fragment_count;
        while (end < q->fragment_count && q->slots[end] < slot) {
            end++;
        }
        for (EACH_BIT(number, q->draw->colors)) {
            const kt_target_plan *target = &self->plan->targets[number];
            for (size_t index = 0; index < count; index++) {
                const packed color =
                    kt_pack_any(target, &outputs_for(self, q->draw->draw, number)[index]);
                for (uint32_t word = 0; word < target->words; word++) {
                    memcpy(&own.words[word][index * KT_LANES], &color.words[word], sizeof(kt_uint));
                }
            }
            own.vectors = vectors_of(self, number);
            if (target->words == 1) {
                WITH_SAMPLES(paint_fragments, self, 1, &own, first, end);
            } else {
                paint_fragments(self, self->samples, target->words, &own, first, end);
            }
        }
    }
}

#endif
