// Executes a frame, pass by pass.
#include "plan.h"
#include "texture.h"
#include "validate.h"

static bool run_pass(kt_context *context, const kt_frame *frame, const kt_pass *pass,
                     const kt_output *output, kt_error *error) {
    kt_pass_plan plan;
    if (!kt_plan_pass(&plan, context, frame, pass, output, error)) {
        return false;
    }
    kt_pool_run(context->pool, plan.job_count, plan.pipeline->bin_primitives, &plan);
    if (atomic_load(&plan.out_of_memory)) {
        return KT_FAIL(error, "out of memory for its triangles");
    }
    kt_pool_run(context->pool, plan.tile_columns * plan.tile_rows, plan.pipeline->draw_tile, &plan);
    if (pass->color) {
        kt_texture_refresh(pass->color);
    }
    if (pass->depth) {
        kt_texture_refresh(pass->depth);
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
        if (!run_pass(context, frame, &frame->passes[index], output, error)) {
            return kt_blame(error, "pass", index, frame->passes[index].name);
        }
    }
    return true;
}
