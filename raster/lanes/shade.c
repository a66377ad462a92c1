// Runs the shader on a tile's queue, a batch of blocks at a time, and writes what it gives.
#include "color.h"
#include "skew.h"
#include "tests.h"

KT_INLINE void prepare_blocks(const tile *self, uint32_t samples, const group *groups,
                              uint32_t count, kt_block *blocks) {
    for (uint32_t index = 0; index < count; index++) {
        const kt_offset at = block_position(self, groups[index].block);
        const coverage covered = groups[index].covered;
        blocks[index] =
            (kt_block){at.x, at.y, samples == 1 ? (uint32_t)covered.bits[0] : pixel_lanes(covered),
                       KT_ALL_LANES, 0};
    }
}

static void mark_back_faces(const queue *q, uint32_t batch, kt_block *blocks) {
    for (uint32_t index = 0; index < q->member_counts[batch]; index++) {
        const member own = q->members[batch][index];
        const uint32_t front = (q->triangles[own.slot]->flags & KT_TRIANGLE_BACK) - 1;
        blocks[own.group].front_facing ^= (blocks[own.group].front_facing ^ front) & own.filled;
    }
}

// Tests the samples whose pixels the shader kept, and leaves each group with those that pass.
KT_INLINE void test_late(tile *self, uint32_t samples, uint32_t batch, const kt_block *blocks) {
    queue *q = &self->queue;
    const fragment_list *list = &self->list;
    const kt_tests state = q->draw->tests;
    const bool owns = q->draw->route == KT_ROUTE_DEFERRED;
    for (uint32_t index = 0; index < q->member_counts[batch]; index++) {
        const member own = q->members[batch][index];
        const fragment listed = list->fragments[own.fragment];
        const coverage covered = list->covered[own.fragment - list->first_waiting];
        const kt_triangle *triangle = q->triangles[own.slot];
        const kt_block *block = &blocks[own.group];
        coverage failed = covered;
        for (uint32_t sample = 0; sample < samples; sample++) {
            const kt_offset position = self->plan->sample_positions[sample];
            const int32_t dx = block->x * KT_SUBPIXELS + position.x - triangle->x[0];
            const int32_t dy = block->y * KT_SUBPIXELS + position.y - triangle->y[0];
            const kt_float2 from_corner = {lane_offsets().x + (float)dx,
                                           lane_offsets().y + (float)dy};
            const kt_float z = depth_at(depth_plane_of(triangle), from_corner);
            const kt_lane_set kept =
                kt_set_of_bits(sample_lanes(covered, sample) & ~block->discarded);
            const uint32_t passed =
                test_and_write(self, state, triangle, block_of(listed) * samples + sample, z, kept,
                               owns, (int32_t)(list->first_owner + triangle_of(listed)));
            failed = without(failed, with_sample((coverage){{0, 0}}, sample, passed));
        }
        if (q->task == QUEUE_TEST_AND_COLOR) {
            group *tested = &q->groups[batch * KT_BATCH_BLOCKS + own.group];
            tested->covered = without(tested->covered, failed);
        }
    }
}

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

static void write_colors(tile *self, const group *groups, uint32_t count) {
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

// Keeps the first draw, so that the message does not depend on the threads' timing.
static void note_misdeclared(kt_pass_plan *plan, uint32_t draw) {
    uint32_t noted = atomic_load(&plan->misdeclared_draw);
    while ((noted == 0 || draw + 1 < noted) &&
           !atomic_compare_exchange_weak(&plan->misdeclared_draw, &noted, draw + 1)) {
    }
}

KT_INLINE void shade_batch(tile *self, varying_layout layout, uint32_t index, bool has_backs) {
    const queue *q = &self->queue;
    const kt_draw_plan *draw = q->draw;
    const group *groups = &q->groups[index * KT_BATCH_BLOCKS];
    const uint32_t rest = q->group_count - index * KT_BATCH_BLOCKS;
    const uint32_t count = rest < KT_BATCH_BLOCKS ? rest : KT_BATCH_BLOCKS;
    kt_block blocks[KT_BATCH_BLOCKS];
    WITH_SAMPLES(prepare_blocks, self, groups, count, blocks);
    if (has_backs) {
        mark_back_faces(q, index, blocks);
    }
    interpolate(self, layout, blocks, q->members[index], q->member_counts[index]);
    if (kt_is_skewed(draw->draw)) {
        skew_inputs(self, layout, index, count);
    }
    kt_pixel_batch batch = {.draw = draw->draw,
                            .attribute_bits = draw->draw->mesh->attribute_bits,
                            .count = count,
                            .blocks = blocks,
                            .inputs = self->inputs,
                            .colors = self->outputs};
    (q->task == QUEUE_TEST ? draw->code->test : draw->code->shade)(&batch);
    if (batch.misdeclared) {
        note_misdeclared(self->plan, (uint32_t)(draw - self->plan->draws));
    }
    if (q->task == QUEUE_TEST || q->task == QUEUE_TEST_AND_COLOR) {
        WITH_SAMPLES(test_late, self, index, blocks);
    }
    if (q->task != QUEUE_TEST) {
        write_colors(self, groups, count);
    }
}

void kt_shade_queue(tile *self) {
    const queue *q = &self->queue;
    const varying_layout layout = fill_table(self);
    clear_idle_inputs(self, layout);
    uint32_t flags = 0;
    for (uint32_t slot = 0; slot < q->triangle_count; slot++) {
        flags |= q->triangles[slot]->flags;
    }
    for (uint32_t index = 0; index * KT_BATCH_BLOCKS < q->group_count; index++) {
        shade_batch(self, layout, index, flags & KT_TRIANGLE_BACK);
    }
}
