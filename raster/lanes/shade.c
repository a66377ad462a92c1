// Runs the shader on a tile's queue, a batch of blocks at a time.
#include "paint.h"
#include "skew.h"

KT_INLINE void prepare_blocks(const tile *self, group_batch own, uint32_t front_facing,
                              kt_block *blocks) {
    const kt_offset first = {self->x, self->y};
#pragma GCC unroll 2
    for (size_t index = 0; index < own.count; index++) {
        const group next = own.groups[index];
        const kt_offset at = block_offset(block_of_group(next));
        blocks[index] =
            (kt_block){first.x + at.x, first.y + at.y, lanes_of_group(next), front_facing, 0};
    }
}

static void mark_faces(const queue *q, const group_batch *own, kt_block *blocks) {
    for (uint32_t index = 0; index < own->count; index++) {
        blocks[index].front_facing = front_lanes(q, slot_of(own->leaders[index]));
    }
    for (uint32_t index = 0; index < own->joiner_count; index++) {
        const member joiner = own->joiners[index];
        uint32_t *front = &blocks[joiner.group].front_facing;
        *front ^= (*front ^ front_lanes(q, joiner.slot)) & joiner.filled;
    }
}

// Merges a batch's leaders and joiners into the order of submission.
static void list_members(const group_batch *own, member *members) {
    uint32_t led = 0;
    for (const member *joiner = own->joiners; joiner < own->joiners + own->joiner_count; joiner++) {
        for (; led < own->count && slot_of(own->leaders[led]) <= joiner->slot; led++) {
            *members++ = member_of(own->leaders[led], led, KT_ALL_LANES);
        }
        *members++ = *joiner;
    }
    for (; led < own->count; led++) {
        *members++ = member_of(own->leaders[led], led, KT_ALL_LANES);
    }
}

KT_INLINE coverage coverage_of(const fragment_list *list, uint32_t samples, member own) {
    return samples == 1 ? (coverage){{list->lanes[own.fragment], 0}}
                        : list->covered[own.fragment - list->first_waiting];
}

// The shader needs no pixel that is cut off whole, so what it would do there is no hazard.
KT_OUT_OF_LINE void spare_clipped(const tile *self, varying_layout layout, kt_block *blocks,
                                  const member *members, uint32_t count) {
    for (const member *own = members; own < members + count; own++) {
        const coverage covered = coverage_of(&self->list, self->samples, *own);
        uint32_t kept = ~pixel_lanes(covered);
        for (uint32_t sample = 0; sample < self->samples; sample++) {
            kept |= sample_lanes(covered, sample) &
                    ~clipped_lanes(self, column_of(self, layout, own->slot), &blocks[own->group],
                                   sample, self->queue.draw->clip_bits);
        }
        blocks[own->group].needed &= kept;
    }
}

// Tests the samples whose pixels the shader kept, and leaves each group with those that pass.
KT_INLINE void test_late(tile *self, uint32_t samples, varying_layout layout,
                         const group_batch *tested, const kt_block *blocks, const member *members) {
    const queue *q = &self->queue;
    const fragment_list *list = &self->list;
    const kt_tests state = q->draw->tests;
    const bool owns = q->draw->route == KT_ROUTE_DEFERRED;
    const bool own_depth = q->draw->draw->shader->writes_depth;
    const bool by_alpha = samples > 1 && q->draw->extras->alpha_to_coverage;
    const bool counts = q->draw->extras->counts;
    const uint32_t clip_bits = q->draw->clip_bits;
    for (uint32_t index = 0; index < tested->count + tested->joiner_count; index++) {
        const member own = members[index];
        const fragment listed = list->fragments[own.fragment];
        const coverage covered = coverage_of(list, samples, own);
        const kt_triangle *triangle = q->triangles[own.slot];
        const kt_block *block = &blocks[own.group];
        coverage failed = covered;
        for (uint32_t sample = 0; sample < samples; sample++) {
            const kt_offset position = self->plan->sample_positions[sample];
            const int32_t dx = block->x * KT_SUBPIXELS + position.x - triangle->x[0];
            const int32_t dy = block->y * KT_SUBPIXELS + position.y - triangle->y[0];
            const kt_float2 from_corner = {lane_offsets().x + (float)dx,
                                           lane_offsets().y + (float)dy};
            const kt_float z = own_depth ? kt_sat(self->builtins[own.group].depth)
                                         : depth_at(depth_plane_of(triangle), from_corner);
            const uint32_t dropped =
                block->discarded |
                (clip_bits ? clipped_lanes(self, column_of(self, layout, own.slot), block, sample,
                                           clip_bits)
                           : 0) |
                (by_alpha ? dropped_by_alpha(self->outputs[own.group].w, sample, samples) : 0);
            const kt_lane_set kept = kt_set_of_bits(sample_lanes(covered, sample) & ~dropped);
            const uint32_t passed =
                test_and_write(self, state, triangle, block_of(listed) * samples + sample, z, kept,
                               owns, (int32_t)(list->first_owner + triangle_of(listed)));
            if (counts) {
                count_passed(self, q->draw, passed);
            }
            failed = without(failed, with_sample((coverage){{0, 0}}, sample, passed));
        }
        if (samples == 1) {
            tested->groups[own.group] &= ~(uint32_t)failed.bits[0];
        } else {
            tested->covered[own.group] = without(tested->covered[own.group], failed);
        }
    }
}

// Whether test_cutout() will do in place of test_late().
KT_INLINE bool is_plain_cutout(const tile *self, const group_batch *own) {
    const kt_draw_plan *draw = self->queue.draw;
    return self->samples == 1 && own->joiner_count == 0 &&
           slot_of(own->leaders[0]) == slot_of(own->leaders[own->count - 1]) &&
           draw->route == KT_ROUTE_DEFERRED && !draw->tests.stencil && !draw->extras->counts &&
           !draw->draw->shader->writes_depth && !draw->clip_bits;
}

// The commonest case of that: all the blocks are one opaque triangle's.
KT_OUT_OF_LINE void test_cutout(tile *self, const group_batch *given, const kt_block *blocks) {
    const group_batch own = *given;
    const member first = member_of(own.leaders[0], 0, 0);
    const kt_triangle *triangle = self->queue.triangles[first.slot];
    const kt_tests state = {self->queue.draw->tests.depth_window,
                            .writes_depth = self->queue.draw->tests.writes_depth};
    const depth_plane depths = depth_plane_of(triangle);
    const kt_vec2 corner = {(float)triangle->x[0], (float)triangle->y[0]};
    const uint32_t id = self->list.first_owner + triangle_of(self->list.fragments[first.fragment]);
    for (size_t index = 0; index < own.count; index++) {
        const size_t block = block_of_group(own.groups[index]);
        const kt_float2 at = centres_of(self, block);
        (void)test_and_write(self, state, triangle, block,
                             depth_at(depths, (kt_float2){at.x - corner.x, at.y - corner.y}),
                             kt_set_of_bits(blocks[index].needed & ~blocks[index].discarded), true,
                             (int32_t)id);
    }
}

// `backs` is how many of the queue's triangles show their back.
KT_INLINE void shade_batch(tile *self, varying_layout layout, const group_batch *own,
                           uint32_t backs) {
    const queue *q = &self->queue;
    const kt_draw_plan *draw = q->draw;
    kt_block blocks[KT_BATCH_BLOCKS];
    prepare_blocks(self, *own, backs ? 0 : KT_ALL_LANES, blocks);
    if (backs > 0 && backs < q->triangle_count) {
        mark_faces(q, own, blocks);
    }
    const bool tests = q->task == QUEUE_TEST || q->task == QUEUE_TEST_AND_COLOR;
    const bool is_cutout = tests && is_plain_cutout(self, own);
    member members[BATCH_MEMBERS];
    if (draw->has_extras || kt_is_skewed(draw->draw) || (tests && !is_cutout)) {
        list_members(own, members);
    }
    interpolate(self, layout, own, blocks);
    kt_builtins *builtins = draw->has_extras ? interpolate_extras(self, layout, blocks, members,
                                                                  own->count + own->joiner_count)
                                             : NULL;
    if (kt_is_skewed(draw->draw)) {
        skew_inputs(self, layout, own, blocks, members);
    }
    if (tests && draw->clip_bits) {
        spare_clipped(self, layout, blocks, members, own->count + own->joiner_count);
    }
    const bool only_tests =
        q->task == QUEUE_TEST && draw->code->test && !kt_covers_by_alpha(self->plan, draw->extras);
    kt_pixel_batch pixels = pixel_batch(self, blocks, own->count, builtins,
                                        only_tests ? KT_ENTRY_TEST : KT_ENTRY_SHADE);
    run_shader(self, only_tests ? draw->code->test : draw->code->shade, &pixels);
    if (is_cutout) {
        test_cutout(self, own, blocks);
    } else if (tests) {
        WITH_SAMPLES(test_late, self, layout, own, blocks, members);
    }
    if (q->task != QUEUE_TEST) {
        write_colors(self, own);
    }
}

void kt_shade_queue(tile *self) {
    queue *q = &self->queue;
    const varying_layout layout = fill_table(self);
    if (may_paint(self, layout)) {
        paint_queue(self, layout);
        return;
    }
    kt_group_queue(self);
    clear_idle_inputs(self, layout);
    uint32_t backs = 0;
    for (uint32_t slot = 0; slot < q->triangle_count; slot++) {
        backs += q->triangles[slot]->flags & KT_TRIANGLE_BACK;
    }
    for (uint32_t index = 0; index * KT_BATCH_BLOCKS < q->group_count && !has_stopped(self->plan);
         index++) {
        const group_batch own = batch_of(q, index);
        shade_batch(self, layout, &own, backs);
    }
}
