// Renders a frame as far as a trace needs, and keeps what later passes overwrite.
#include "tracer.h"

#include "../aligned.h"
#include "../texture.h"
#include "../validate.h"

#include <stdlib.h>

_Static_assert(KT_LANES == 4, "the tracer runs at the width of the shaders' trace build");

kt_tracer *kt_tracer_create(kt_context *context, const kt_frame *frame, kt_error *error) {
    if (!kt_frame_validate(frame, error)) {
        return NULL;
    }
    kt_tracer *tracer = calloc(1, sizeof *tracer + frame->pass_count * sizeof(kt_snapshot));
    if (!tracer) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    tracer->context = context;
    tracer->frame = frame;
    if (kt_tracer_writer(tracer, NULL, frame->pass_count) == KT_NO_PASS) {
        return tracer;
    }
    const kt_texture_desc desc = {.width = frame->width,
                                  .height = frame->height,
                                  .format = frame->srgb ? KT_SRGBA8 : KT_RGBA8};
    tracer->output = kt_texture_create(&desc, error);
    if (!tracer->output) {
        free(tracer);
        return NULL;
    }
    return tracer;
}

void kt_tracer_destroy(kt_tracer *tracer) {
    if (!tracer) {
        return;
    }
    for (uint32_t pass = 0; pass < tracer->frame->pass_count; pass++) {
        for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
            kt_texture_release(tracer->snapshots[pass].targets[number]);
        }
    }
    kt_texture_release(tracer->output);
    kt_aligned_free(tracer->draws.data);
    kt_aligned_free(tracer->more_samplers.data);
    kt_aligned_free(tracer->copies.data);
    free(tracer);
}

void kt_tracer_follow(kt_tracer *tracer, uint32_t target) {
    tracer->followed = target < KT_MAX_COLORS ? target : 0;
}

const kt_frame *kt_tracer_frame(const kt_tracer *tracer) {
    return tracer->frame;
}

kt_rect kt_tracer_area(const kt_tracer *tracer, uint32_t pass) {
    const kt_frame *frame = tracer->frame;
    return kt_pass_area(&frame->passes[pass], frame->width, frame->height);
}

int32_t kt_tracer_row(const kt_tracer *tracer, uint32_t pass, int32_t y) {
    const kt_pass *own = &tracer->frame->passes[pass];
    const bool rises = own->convention == KT_OPENGL && !kt_pass_uses_output(own);
    return rises ? kt_tracer_area(tracer, pass).height - 1 - y : y;
}

int32_t kt_tracer_texel_row(const kt_tracer *tracer, uint32_t pass, int32_t row) {
    const kt_pass *own = &tracer->frame->passes[pass];
    const bool mirrored = own->convention == KT_OPENGL && kt_pass_uses_output(own);
    return mirrored ? kt_tracer_area(tracer, pass).height - 1 - row : row;
}

static kt_texture *target_of(const kt_tracer *tracer, const kt_pass *pass, uint32_t number) {
    return number == 0 && kt_pass_uses_output(pass) ? tracer->output
                                                    : kt_pass_target(pass, number).texture;
}

static bool writes(const kt_tracer *tracer, const kt_pass *pass, const kt_texture *texture) {
    return !texture || texture == tracer->output ? kt_pass_uses_output(pass)
                                                 : kt_pass_draws_into(pass, texture);
}

int32_t kt_tracer_writer(const kt_tracer *tracer, const kt_texture *texture, uint32_t before) {
    int32_t pass = (int32_t)before - 1;
    while (pass >= 0 && !writes(tracer, &tracer->frame->passes[pass], texture)) {
        pass--;
    }
    return pass;
}

int32_t kt_tracer_slice_writer(const kt_tracer *tracer, const kt_texture *texture, kt_slice slice,
                               uint32_t before, uint32_t *target) {
    slice.layer = texture->desc.kind == KT_TEXTURE_SAMPLES ? 0 : slice.layer;
    for (int32_t pass = (int32_t)before - 1; pass >= 0; pass--) {
        for (*target = 0; *target < KT_TARGET_COUNT; ++*target) {
            const kt_target own = kt_pass_target(&tracer->frame->passes[pass], *target);
            if (own.texture == texture && own.slice.level == slice.level &&
                own.slice.layer == slice.layer) {
                return pass;
            }
        }
    }
    *target = 0;
    return slice.level > 0 ? kt_tracer_writer(tracer, texture, before) : KT_NO_PASS;
}

static bool is_used_before(const kt_tracer *tracer, const kt_texture *texture, uint32_t before) {
    bool used = kt_tracer_writer(tracer, texture, before) != KT_NO_PASS;
    for (const kt_pass *pass = tracer->frame->passes; pass < tracer->frame->passes + before;
         pass++) {
        used = used || kt_pass_samples(pass, texture);
    }
    return used;
}

// Copies those targets of the next pass to render that a trace may need as they are now.
static bool preserve(kt_tracer *tracer, kt_error *error) {
    const kt_pass *pass = &tracer->frame->passes[tracer->rendered];
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_texture *target = target_of(tracer, pass, number);
        kt_texture **copy = &tracer->snapshots[tracer->rendered].targets[number];
        if (target && !*copy &&
            (kt_pass_target(pass, number).keep || pass->made_levels ||
             is_used_before(tracer, target, tracer->rendered)) &&
            !(*copy = kt_texture_copy(target, error))) {
            return false;
        }
    }
    return true;
}

static kt_output output_in(const kt_texture *texture) {
    const kt_level base = texture ? kt_texture_level(texture, 0) : (kt_level){0};
    return (kt_output){(void *)base.pixels, base.stride, KT_OUTPUT_RGBA8};
}

static bool render_before(kt_tracer *tracer, uint32_t end, kt_error *error) {
    const kt_output output = output_in(tracer->output);
    for (; tracer->rendered < end; tracer->rendered++) {
        const kt_pass *pass = &tracer->frame->passes[tracer->rendered];
        if (!preserve(tracer, error)) {
            return false;
        }
        if (!kt_run_pass(tracer->context, tracer->frame, pass, &output, false, error)) {
            return kt_blame(error, "pass", tracer->rendered, pass->name);
        }
        if (kt_pass_uses_output(pass)) {
            kt_texture_refresh(tracer->output, 0, 0, 1);
        }
    }
    return true;
}

static kt_texture *as_it_was(const kt_tracer *tracer, const kt_texture *texture, uint32_t before) {
    for (uint32_t index = before; texture && index < tracer->rendered; index++) {
        const kt_pass *pass = &tracer->frame->passes[index];
        for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
            if (target_of(tracer, pass, number) == texture) {
                kt_texture *copy = tracer->snapshots[index].targets[number];
                return copy ? copy : (kt_texture *)texture;
            }
        }
    }
    return (kt_texture *)texture;
}

static bool has_pass(const kt_tracer *tracer, uint32_t pass, kt_error *error) {
    return pass < tracer->frame->pass_count ||
           KT_FAIL(error, "there is no pass %u in a frame of %u", pass, tracer->frame->pass_count);
}

const kt_texture *kt_tracer_target(kt_tracer *tracer, uint32_t pass, bool depth, kt_error *error) {
    KT_STANDARD_MODE;
    if (!has_pass(tracer, pass, error)) {
        return NULL;
    }
    const kt_pass *own = &tracer->frame->passes[pass];
    const kt_texture *target = target_of(tracer, own, depth ? KT_DEPTH_TARGET : tracer->followed);
    if (!target) {
        kt_error_set(error, "it stores no %s", depth ? "depth" : "colour");
        (void)kt_blame(error, "pass", pass, own->name);
        return NULL;
    }
    return render_before(tracer, pass + 1, error) ? as_it_was(tracer, target, pass + 1) : NULL;
}

static void rewind_samplers(const kt_tracer *tracer, uint32_t pass, const kt_sampler *samplers,
                            uint32_t count, kt_sampler *rewound) {
    for (uint32_t slot = 0; slot < count; slot++) {
        rewound[slot] = samplers[slot];
        rewound[slot].texture = as_it_was(tracer, samplers[slot].texture, pass);
    }
}

static bool replay_draws(kt_tracer *tracer, uint32_t index) {
    kt_pass *pass = &tracer->replayed;
    bool overwritten = false;
    for (uint32_t later = index; later < tracer->rendered; later++) {
        for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
            overwritten |= tracer->snapshots[later].targets[number] != NULL;
        }
    }
    if (!overwritten || pass->draw_count == 0) {
        return true;
    }
    kt_draw *draws = kt_buffer_reserve(&tracer->draws, pass->draw_count, sizeof *draws);
    kt_sampler *more = kt_buffer_reserve(&tracer->more_samplers, pass->draw_count,
                                         (KT_MAX_SLOTS - KT_MAX_SAMPLERS) * sizeof *more);
    if (!draws || !more) {
        return false;
    }
    for (uint32_t draw = 0; draw < pass->draw_count; draw++) {
        const kt_draw *own = &pass->draws[draw];
        draws[draw] = *own;
        draws[draw].more_samplers = more;
        rewind_samplers(tracer, index, own->samplers, KT_MAX_SAMPLERS, draws[draw].samplers);
        rewind_samplers(tracer, index, own->more_samplers, own->more_sampler_count, more);
        more += own->more_sampler_count;
    }
    pass->draws = draws;
    return true;
}

static bool replay_copies(kt_tracer *tracer, uint32_t index) {
    kt_pass *pass = &tracer->replayed;
    kt_copy *copies = kt_buffer_reserve(&tracer->copies, pass->copy_count, sizeof *copies);
    for (uint32_t copy = 0; copies && copy < pass->copy_count; copy++) {
        copies[copy] = pass->copies[copy];
        copies[copy].source = as_it_was(tracer, copies[copy].source, index);
    }
    pass->copies = copies;
    return copies;
}

// Only textures are kept as they were.
static bool check_streams(const kt_tracer *tracer, uint32_t index, kt_error *error) {
    const kt_pass *passes = tracer->frame->passes;
    for (uint32_t later = index; later < tracer->rendered; later++) {
        for (uint32_t draw = 0; draw < passes[later].draw_count; draw++) {
            const kt_draw_extras *extras = passes[later].draws[draw].extras;
            for (int buffer = 0; extras && buffer < KT_MAX_FEEDBACK; buffer++) {
                if (kt_pass_reads(&passes[index], &extras->feedback[buffer])) {
                    return KT_FAIL(error,
                                   "pass %u cannot be traced once the feedback of pass %u has "
                                   "overwritten its streams",
                                   index, later);
                }
            }
        }
    }
    return true;
}

// `recast` is NULL, or has other shaders and gets the rest of the draws.
static bool plan_replay(kt_tracer *tracer, uint32_t pass, kt_draw *recast, kt_pass_plan *plan,
                        kt_error *error) {
    if (!has_pass(tracer, pass, error) || !render_before(tracer, pass, error) ||
        !check_streams(tracer, pass, error)) {
        return false;
    }
    kt_pass *replayed = &tracer->replayed;
    *replayed = tracer->frame->passes[pass];
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        kt_target target = kt_pass_target(replayed, number);
        target.texture = as_it_was(tracer, target.texture, pass);
        kt_pass_set_target(replayed, number, target);
    }
    const kt_output output = output_in(as_it_was(tracer, tracer->output, pass));
    if (!replay_draws(tracer, pass) || !replay_copies(tracer, pass)) {
        return KT_FAIL(error, "out of memory");
    }
    for (uint32_t draw = 0; recast && draw < replayed->draw_count; draw++) {
        const kt_shader *shader = recast[draw].shader;
        recast[draw] = replayed->draws[draw];
        recast[draw].shader = shader;
    }
    replayed->draws = recast ? recast : replayed->draws;
    return kt_plan_pass(plan, tracer->context, tracer->frame, replayed, &output, error);
}

bool kt_tracer_plan(kt_tracer *tracer, uint32_t pass, kt_pass_plan *plan, kt_error *error) {
    return plan_replay(tracer, pass, NULL, plan, error);
}

bool kt_tracer_rehearse(kt_tracer *tracer, uint32_t pass, kt_draw *draws, kt_error *error) {
    KT_STANDARD_MODE;
    kt_pass_plan plan;
    if (!plan_replay(tracer, pass, draws, &plan, error)) {
        return false;
    }
    plan.rehearses = true;
    kt_pool_run(tracer->context->pool, plan.job_count, plan.pipeline->bin_primitives, &plan);
    if (!kt_plan_succeeded(&plan, error)) {
        return false;
    }
    kt_pool_run(tracer->context->pool, plan.tile_columns * plan.tile_rows, plan.pipeline->draw_tile,
                &plan);
    return kt_plan_succeeded(&plan, error);
}

// Without taps, any code of the same width still gives the colour.
static const kt_shader_code *traceable_code(const kt_shader *shader) {
    if (shader->trace) {
        return shader->trace;
    }
    return shader->code[KT_THIS_ISA] ? shader->code[KT_THIS_ISA] : shader->code[KT_ISA_PORTABLE];
}

bool kt_plan_taps(kt_pass_plan *plan, kt_error *error) {
    kt_draw_plan *draws = plan->context->draw_plans.data;
    size_t scratch_bytes = 0;
    for (uint32_t index = 0; index < plan->pass->draw_count; index++) {
        const kt_shader *shader = draws[index].draw->shader;
        draws[index].code = shader ? traceable_code(shader) : NULL;
        if (shader && !draws[index].code) {
            return KT_FAIL(error,
                           "the shader \"%s\" cannot be traced: compile its file once more, with "
                           "-DKT_TRACE",
                           shader->name ? shader->name : "");
        }
        if (shader && draws[index].code->scratch_bytes > scratch_bytes) {
            scratch_bytes = draws[index].code->scratch_bytes;
        }
    }
    return kt_plan_scratch(plan, scratch_bytes) || KT_FAIL(error, "out of memory");
}

bool kt_plan_succeeded(kt_pass_plan *plan, kt_error *error) {
    const uint32_t misdeclared = atomic_load(&plan->misdeclared_draw);
    if (misdeclared) {
        kt_error_set(error, "its shader takes a derivative that it does not declare");
        return kt_blame(error, "draw", misdeclared - 1, plan->pass->draws[misdeclared - 1].name);
    }
    return kt_plan_kept_going(plan, error) &&
           (!atomic_load(&plan->out_of_memory) || KT_FAIL(error, "out of memory"));
}
