// A probe's way through the tests, the shader and the blend.
#include "../lanes/writes.h"
#include "probe.h"

__attribute__((noinline)) void kt_shade_traced(const kt_shader_code *code, kt_pixel_batch *batch,
                                               int32_t x, int32_t y) {
    code->shade(batch);
    __asm__ volatile("" : : "r"(x), "r"(y)); // keeps them for a debugger to see
}

static void tabulate(kt_probe *self, const kt_draw_plan *draw) {
    tile *in = self->tile;
    if (!self->has_table) {
        in->queue.draw = draw;
        in->queue.triangles[0] = self->triangle;
        in->queue.triangle_count = 1;
        self->layout = fill_table(in);
        self->has_table = true;
        clear_idle_inputs(in, self->layout);
    }
}

static kt_block block_at(kt_offset pixel) {
    return (kt_block){pixel.x - pixel.x % KT_BLOCK_WIDTH, pixel.y - pixel.y % KT_BLOCK_HEIGHT,
                      .needed = 1U << kt_lane_at(pixel)};
}

// Returns whether any covered sample is left.
static bool clip_samples(kt_probe *self, const kt_draw_plan *draw, kt_offset pixel) {
    tabulate(self, draw);
    const kt_block block = block_at(pixel);
    const float *column = column_of(self->tile, self->layout, 0);
    bool is_left = false;
    for (uint32_t sample = 0; sample < self->tile->samples; sample++) {
        kt_fate *fate = &self->fragment.samples[sample].fate;
        for (EACH_BIT(index, *fate == KT_FATE_OUTSIDE ? 0U : draw->clip_bits)) {
            if (clipped_lanes(self->tile, column, &block, sample, 1U << index) & block.needed) {
                self->fragment.clipped_by |= (uint8_t)(1U << index);
                *fate = KT_FATE_CLIPPED;
            }
        }
        is_left |= *fate > KT_FATE_OUTSIDE;
    }
    return is_left;
}

// Returns its built-ins, which a GLSL shader's trace shows even if nothing reads them.
static kt_builtins *interpolate_quad(kt_probe *self, const kt_draw_plan *draw,
                                     const kt_block *block) {
    tile *in = self->tile;
    tabulate(self, draw);
    const member whole = {.filled = KT_ALL_LANES};
    interpolate_members(in, self->layout, block, &whole, 1);
    kt_builtins *builtins =
        draw->has_extras ? interpolate_extras(in, self->layout, block, &whole, 1) : NULL;
    if (builtins || !draw->draw->shader->program) {
        return builtins;
    }
    const float *column = column_of(in, self->layout, whole.slot);
    put_builtins(in, whole, column, from_first_corner(column, block));
    return in->builtins;
}

// Returns whether the shader discards the pixel. Only that pixel is needed, so the steps are those
// that it takes, whatever its neighbours do.
static bool shade(kt_probe *self, const kt_draw_plan *draw, kt_offset pixel) {
    const uint32_t lane = kt_lane_at(pixel);
    kt_fragment *out = &self->fragment;
    kt_block block = block_at(pixel);
    block.front_facing = out->back_facing ? 0 : KT_ALL_LANES;
    kt_builtins *builtins = interpolate_quad(self, draw, &block);
    kt_pixel_batch batch = pixel_batch(self->tile, &block, 1, builtins, KT_ENTRY_SHADE);
    batch.taps =
        kt_recorder_begin(&self->pixel_steps, self->tracer, self->pass, self->source, lane);
    if (!has_stopped(self->tile->plan)) {
        kt_shade_traced(draw->code, &batch, out->x, out->y);
    }
    end_run(self->tile->plan, draw, &batch.run);
    if (batch.misdeclared) {
        atomic_store(&self->tile->plan->misdeclared_draw, self->source.draw + 1);
    }
    for (uint32_t varying = 0; varying < out->varying_count; varying++) {
        out->varyings[varying] = batch.inputs[varying][lane];
    }
    out->shaded = true;
    out->steps = self->pixel_steps.steps;
    out->step_count = self->pixel_steps.count;
    out->color = kt_lane_of(*outputs_for(self->tile, draw->draw, self->tracer->followed), lane);
    return block.discarded >> lane & 1;
}

static void test_sample(kt_probe *self, const kt_draw_plan *draw, kt_offset pixel, uint32_t sample,
                        bool discarded) {
    tile *in = self->tile;
    const kt_triangle *triangle = self->triangle;
    const uint32_t place = kt_place_of(in, pixel, sample), lane = kt_lane_at(pixel);
    const kt_offset within = in->plan->sample_positions[sample];
    const kt_float2 from_corner = {
        kt_splat((float)(pixel.x * KT_SUBPIXELS + within.x - triangle->x[0])),
        kt_splat((float)(pixel.y * KT_SUBPIXELS + within.y - triangle->y[0]))};
    const kt_shader *shader = draw->draw->shader;
    const kt_float z = shader && shader->writes_depth
                           ? kt_sat(in->builtins[0].depth)
                           : depth_at(depth_plane_of(triangle), from_corner);
    const kt_tests state = draw->tests;
    discarded |= draw->extras->masked_samples >> sample & 1 ||
                 (shader && kt_covers_by_alpha(in->plan, draw->extras) &&
                  dropped_by_alpha(in->outputs[0].w, sample, in->samples) >> lane & 1);
    const kt_lane_set own = kt_set_of_bits(discarded ? 0 : 1U << lane);

    kt_traced_sample *out = &self->fragment.samples[sample];
    out->depth = z[lane];
    out->stored_depth = in->depth[place][lane];
    kt_int stencil = in->plan->uses_stencil ? in->stencil[place] : (kt_int){0};
    out->stored_stencil = (uint8_t)stencil[lane];
    const bool stencil_passes =
        !state.stencil || kt_set_bits(test_stencil(state.stencil, triangle, &stencil, own, own));
    const bool kept = test_and_write(in, state, triangle, place, z, own, false, 0);
    out->stencil = in->plan->uses_stencil ? (uint8_t)in->stencil[place][lane] : 0;
    out->fate = discarded        ? KT_FATE_DISCARDED
                : kept           ? KT_FATE_KEPT
                : stencil_passes ? KT_FATE_FAILED_DEPTH
                                 : KT_FATE_FAILED_STENCIL;
}

static kt_uint *stored_words(const kt_probe *self, kt_offset pixel, uint32_t sample) {
    const tile *in = self->tile;
    const uint32_t target = self->tracer->followed;
    return &vectors_of(in,
                       target)[kt_place_of(in, pixel, sample) * in->plan->targets[target].words];
}

kt_vec4 kt_stored_color(const kt_probe *self, kt_offset pixel, uint32_t sample) {
    const kt_format format = self->tile->plan->targets[self->tracer->followed].format;
    return kt_lane_of(unpack_any(format, stored_words(self, pixel, sample)), kt_lane_at(pixel));
}

static kt_vec4 factor_of(kt_blend_factor color, kt_blend_factor alpha, const blend_inputs *in) {
    return kt_lane_of(kt_with_w(kt_xyz(blend_factor(color, in)), blend_factor(alpha, in).w), 0);
}

static void write_sample(kt_probe *self, const kt_draw *draw, kt_offset pixel, uint32_t sample) {
    tile *in = self->tile;
    const uint32_t number = self->tracer->followed;
    const kt_target_plan *target = &in->plan->targets[number];
    const kt_format format = target->format;
    const bool blends = kt_blends(in->plan, draw, number);
    const kt_blend_state *state = &draw->blend;
    kt_traced_sample *out = &self->fragment.samples[sample];
    out->destination = kt_stored_color(self, pixel, sample);
    blend_inputs inputs = {kt_splat_bits(&self->fragment.color), kt_splat4(out->destination),
                           kt_splat4(state->constant),
                           kt_splat4(draw->shader->outputs & 2
                                         ? kt_lane_of(*outputs_for(in, draw, 1), kt_lane_at(pixel))
                                         : (kt_vec4){0})};
    if (draw->extras && draw->extras->alpha_to_one && !target->integer) {
        inputs.source.w = kt_splat(1.0f);
    }
    if (is_unorm(format)) {
        inputs.source = sat4(inputs.source);
        inputs.constant = sat4(inputs.constant);
        inputs.second = sat4(inputs.second);
    }
    const kt_float4 blended = blends ? blend(state, &inputs) : inputs.source;
    kt_uint *stored = stored_words(self, pixel, sample);
    const packed words = has_logic_op(draw, target)
                             ? combined(draw, target, kt_pack_any(target, &blended), stored)
                             : pack_drawn(draw, target, ANY_FORMAT, blended);
    const uint32_t lane = kt_lane_at(pixel);
    for (uint32_t word = 0; word < target->words; word++) {
        const uint32_t masked = channel_bits(format, kt_masked_channels(draw, number), word);
        stored[word][lane] = (words.words[word][lane] & ~masked) | (stored[word][lane] & masked);
    }
    out->source = kt_lane_of(inputs.source, 0);
    out->source_factor = (kt_vec4){1, 1, 1, 1};
    if (blends) {
        out->source_factor = factor_of(state->color.source, state->alpha.source, &inputs);
        out->destination_factor =
            factor_of(state->color.destination, state->alpha.destination, &inputs);
    }
    out->blended = kt_lane_of(blended, 0);
    out->stored = kt_stored_color(self, pixel, sample);
}

void kt_probe_draw(kt_probe *self, kt_offset pixel) {
    const kt_draw_plan *draw = &self->tile->plan->draws[self->source.draw];
    kt_fragment *out = &self->fragment;
    kt_probe_cover(self, pixel, KT_FATE_KEPT);
    if (draw->clip_bits && !clip_samples(self, draw, pixel) && out->clipped_by) {
        out->fate = KT_FATE_CLIPPED;
        return;
    }
    const bool discarded = draw->tests_late && shade(self, draw, pixel);
    out->fate = KT_FATE_OUTSIDE;
    for (uint32_t sample = 0; sample < self->tile->samples; sample++) {
        const kt_traced_sample *own = &out->samples[sample];
        if (own->fate > KT_FATE_OUTSIDE) {
            test_sample(self, draw, pixel, sample, discarded);
        }
        out->fate = own->fate > out->fate ? own->fate : out->fate;
        if (own->fate == KT_FATE_KEPT && out->writes_color && !self->skips_color) {
            if (!out->shaded) {
                (void)shade(self, draw, pixel);
            }
            write_sample(self, draw->draw, pixel, sample);
        }
    }
}
