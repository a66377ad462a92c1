// What happens to one covered sample: stencil, depth, blending and masks.
#include "rules.h"

bool compare(kt_compare test, float incoming, float stored) {
    switch (test) {
    case KT_ALWAYS: return true;
    case KT_LESS: return incoming < stored;
    case KT_LESS_EQUAL: return incoming <= stored;
    case KT_EQUAL: return incoming == stored;
    case KT_GREATER_EQUAL: return incoming >= stored;
    case KT_GREATER: return incoming > stored;
    case KT_NOT_EQUAL: return incoming != stored;
    default: return false;
    }
}

static int stencil_result(kt_stencil_op op, int stored, int reference) {
    switch (op) {
    case KT_STENCIL_ZERO: return 0;
    case KT_STENCIL_REPLACE: return reference;
    case KT_STENCIL_INCREMENT: return stored < 255 ? stored + 1 : 255;
    case KT_STENCIL_DECREMENT: return stored > 0 ? stored - 1 : 0;
    case KT_STENCIL_INVERT: return 255 - stored;
    case KT_STENCIL_INCREMENT_WRAP: return (stored + 1) % 256;
    case KT_STENCIL_DECREMENT_WRAP: return (stored + 255) % 256;
    default: return stored;
    }
}

static void apply_stencil(const drawing *d, const kt_stencil_state *state, kt_stencil_op op,
                          sample *target) {
    if (state->enabled) {
        const int result = stencil_result(op, target->stencil, state->reference);
        target->stencil =
            (uint8_t)((target->stencil & state->protect_bits) | (result & ~state->protect_bits));
        d->o->counts->stencil_ops[op]++;
    }
}

static bool passes_tests(const drawing *d, sample *target, float z, bool front) {
    oracle_counts *counts = d->o->counts;
    kt_stencil_state own = d->draw->stencil, *stencil = &own;
    if (!front && own.back_differs) {
        own.reference = own.back_reference;
        own.ignore_bits = own.back_ignore_bits;
        own.protect_bits = own.back_protect_bits;
    }
    const kt_stencil_face *face = front ? &stencil->front : &stencil->back;
    const int tested = ~stencil->ignore_bits;
    if (stencil->enabled && !compare(face->test, (float)(stencil->reference & tested),
                                     (float)(target->stencil & tested))) {
        counts->stencil_failed++;
        apply_stencil(d, stencil, face->fail, target);
        return false;
    }
    const kt_compare test = d->draw->depth.test;
    const bool passed = compare(test, z, target->depth);
    (passed ? counts->depth_passed : counts->depth_failed)[test]++;
    counts->depth_equal += z == target->depth;
    apply_stencil(d, stencil, passed ? face->pass : face->depth_fail, target);
    return passed;
}

static float factor(kt_blend_factor name, int k, const float *s, const float *d, const float *c) {
    switch (name) {
    case KT_ZERO: return 0;
    case KT_ONE: return 1;
    case KT_SRC_COLOR: return s[k];
    case KT_ONE_MINUS_SRC_COLOR: return 1 - s[k];
    case KT_DST_COLOR: return d[k];
    case KT_ONE_MINUS_DST_COLOR: return 1 - d[k];
    case KT_SRC_ALPHA: return s[3];
    case KT_ONE_MINUS_SRC_ALPHA: return 1 - s[3];
    case KT_DST_ALPHA: return d[3];
    case KT_ONE_MINUS_DST_ALPHA: return 1 - d[3];
    case KT_CONSTANT_COLOR: return c[k];
    case KT_ONE_MINUS_CONSTANT_COLOR: return 1 - c[k];
    case KT_CONSTANT_ALPHA: return c[3];
    case KT_ONE_MINUS_CONSTANT_ALPHA: return 1 - c[3];
    default: return k == 3 ? 1 : min(s[3], 1 - d[3]);
    }
}

static float blend_channel(kt_blend_equation by, int k, const float *s, const float *d,
                           const float *c) {
    const float fs = factor(by.source, k, s, d, c), fd = factor(by.destination, k, s, d, c);
    switch (by.op) {
    case KT_BLEND_ADD: return s[k] * fs + d[k] * fd;
    case KT_BLEND_SUBTRACT: return s[k] * fs - d[k] * fd;
    case KT_BLEND_REVERSE_SUBTRACT: return d[k] * fd - s[k] * fs;
    case KT_BLEND_MIN: return min(s[k], d[k]);
    default: return max(s[k], d[k]);
    }
}

static rgba blend(const drawing *d, kt_format format, rgba source, rgba destination) {
    const kt_blend_state *state = &d->draw->blend;
    float constant[] = {state->constant.x, state->constant.y, state->constant.z, state->constant.w};
    for (int k = 0; k < 4 && is_unorm(format); k++) {
        source.c[k] = sat(source.c[k]);
        constant[k] = sat(constant[k]);
    }
    rgba result;
    for (int k = 0; k < 4; k++) {
        const kt_blend_equation by = k < 3 ? state->color : state->alpha;
        result.c[k] = blend_channel(by, k, source.c, destination.c, constant);
    }
    d->o->counts->factors[state->color.source] += state->color.op < KT_BLEND_MIN;
    d->o->counts->blend_ops[state->color.op]++;
    return result;
}

static void write_color(const drawing *d, uint32_t number, rgba color, texel *target) {
    const kt_format format = stored_format(d->formats[number]);
    if (d->draw->blend.enabled && !is_integer(format) &&
        !(d->extras.unblended_targets >> number & 1)) {
        color = blend(d, format, color, decode(format, *target));
    }
    const texel stored = encode_for(d->formats[number], color);
    for (int k = 0; k < 4; k++) {
        if (!((d->draw->masked_channels | d->extras.masked_channels[number]) >> k & 1)) {
            target->c[k] = stored.c[k];
        }
    }
    d->o->counts->stored[d->formats[number]]++;
    d->o->counts->by_target[number]++;
}

void merge_sample(const drawing *d, sample *target, float z, bool front, const rgba *colors) {
    if (!passes_tests(d, target, z, front)) {
        return;
    }
    d->o->counts->by_sample_count[d->sample_count]++;
    d->o->counts->by_convention[d->pass->convention]++;
    d->o->counts->stored[KT_DEPTH32F] += d->pass->depth_only;
    if (d->extras.counts) {
        d->extras.counts->samples++;
    }
    if (d->draw->depth.write) {
        target->depth = z;
    }
    const kt_shader *shader = d->draw->shader;
    for (uint32_t number = 0; d->color_bits >> number; number++) {
        const bool given =
            shader->broadcasts || (shader->outputs ? shader->outputs : 1) >> number & 1;
        if (d->color_bits >> number & 1 && given) {
            write_color(d, number, colors[shader->broadcasts ? 0 : number],
                        &target->colors[number]);
        }
    }
}
