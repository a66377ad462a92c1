// Executes a frame, pass by pass.
#include "plan.h"
#include "validate.h"

static void finish_targets(const kt_pass *pass) {
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target own = kt_pass_target(pass, number);
        if (own.texture) {
            const uint32_t layers =
                own.texture->desc.kind == KT_TEXTURE_SAMPLES ? pass->samples : 1;
            kt_texture_refresh(own.texture, own.slice.level, own.slice.layer,
                               own.slice.layer + layers);
        }
    }
    if (pass->made_levels) {
        kt_texture_make_levels(pass->color, pass->color_slice.level, pass->made_levels);
    }
}

static void finish_draws(const kt_pass_plan *plan, bool counts) {
    for (uint32_t index = 0; index < plan->pass->draw_count; index++) {
        const kt_draw_plan *draw = &plan->draws[index];
        const uint32_t captured = draw->draw->extras ? kt_capture(draw) : 0;
        kt_counts *sums = draw->extras->counts;
        if (!counts || !sums) {
            continue;
        }
        sums->primitives += kt_count_primitives(draw);
        sums->captured_primitives += captured;
        for (uint32_t thread = 0; thread < plan->context->thread_count; thread++) {
            sums->samples +=
                ((const uint64_t *)plan->context->workspaces[thread].passed_samples.data)[index];
        }
    }
}

bool kt_run_pass(kt_context *context, const kt_frame *frame, const kt_pass *pass,
                 const kt_output *output, bool counts, kt_error *error) {
    kt_pass_plan plan;
    if (!kt_plan_pass(&plan, context, frame, pass, output, error)) {
        return false;
    }
    kt_pool_run(context->pool, plan.job_count, plan.pipeline->bin_primitives, &plan);
    if (atomic_load(&plan.out_of_memory)) {
        return KT_FAIL(error, "out of memory for its triangles");
    }
    kt_spare_targets(&plan);
    kt_pool_run(context->pool, plan.tile_columns * plan.tile_rows, plan.pipeline->draw_tile, &plan);
    finish_targets(pass);
    if (!plan.stopped && (plan.counts_samples || plan.vertex_job_count > 0)) {
        finish_draws(&plan, counts);
    }
    const uint32_t misdeclared = atomic_load(&plan.misdeclared_draw);
    if (misdeclared) {
        const kt_draw *draw = &pass->draws[misdeclared - 1];
        kt_error_set(error,
                     "the shader \"%s\" takes a derivative that it does not declare; "
                     "give it KT_DERIVES_ANYTHING",
                     draw->shader->name ? draw->shader->name : "");
        return kt_blame(error, "draw", misdeclared - 1, draw->name);
    }
    return kt_plan_kept_going(&plan, error);
}

bool kt_render(kt_context *context, const kt_frame *frame, const kt_output *output,
               kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_frame_validate(frame, error) || !kt_output_validate(frame, output, error)) {
        return false;
    }
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        if (!kt_run_pass(context, frame, &frame->passes[index], output, true, error)) {
            return kt_blame(error, "pass", index, frame->passes[index].name);
        }
    }
    return true;
}
