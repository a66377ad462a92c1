// Runs the shader on a tile's queue, a batch of blocks at a time.
#include "extras.h"
#include "skew.h"
#include "writes.h"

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
        const uint32_t front = -(uint32_t) !(q->triangles[own.slot]->flags & KT_TRIANGLE_BACK);
        blocks[own.group].front_facing ^= (blocks[own.group].front_facing ^ front) & own.filled;
    }
}

// Tests the samples whose pixels the shader kept, and leaves each group with those that pass.
KT_INLINE void test_late(tile *self, uint32_t samples, uint32_t batch, const kt_block *blocks) {
    queue *q = &self->queue;
    const fragment_list *list = &self->list;
    const kt_tests state = q->draw->tests;
    const bool owns = q->draw->route == KT_ROUTE_DEFERRED;
    const bool own_depth = q->draw->draw->shader->writes_depth;
    const bool by_alpha = samples > 1 && q->draw->extras->alpha_to_coverage;
    const bool counts = q->draw->extras->counts;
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
            const kt_float z = own_depth ? kt_sat(self->builtins[own.group].depth)
                                         : depth_at(depth_plane_of(triangle), from_corner);
            const uint32_t dropped =
                block->discarded |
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
        if (q->task == QUEUE_TEST_AND_COLOR) {
            group *tested = &q->groups[batch * KT_BATCH_BLOCKS + own.group];
            tested->covered = without(tested->covered, failed);
        }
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
    kt_builtins *builtins =
        draw->has_extras
            ? interpolate_extras(self, layout, blocks, q->members[index], q->member_counts[index])
            : NULL;
    if (kt_is_skewed(draw->draw)) {
        skew_inputs(self, layout, index, count);
    }
    const bool only_tests =
        q->task == QUEUE_TEST && draw->code->test && !kt_covers_by_alpha(self->plan, draw->extras);
    kt_pixel_batch batch =
        pixel_batch(self, blocks, count, builtins, only_tests ? KT_ENTRY_TEST : KT_ENTRY_SHADE);
    (only_tests ? draw->code->test : draw->code->shade)(&batch);
    end_run(self->plan, draw, &batch.run);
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
    for (uint32_t index = 0; index * KT_BATCH_BLOCKS < q->group_count && !has_stopped(self->plan);
         index++) {
        shade_batch(self, layout, index, flags & KT_TRIANGLE_BACK);
    }
}
