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

static void apply_stencil(const drawing *d, kt_stencil_op op, sample *target) {
    const kt_stencil_state *state = &d->draw->stencil;
    if (state->enabled) {
        const int result = stencil_result(op, target->stencil, state->reference);
        target->stencil =
            (uint8_t)((target->stencil & state->protect_bits) | (result & ~state->protect_bits));
        d->o->counts->stencil_ops[op]++;
    }
}

static bool passes_tests(const drawing *d, sample *target, float z, bool front) {
    oracle_counts *counts = d->o->counts;
    const kt_stencil_state *stencil = &d->draw->stencil;
    const kt_stencil_face *face = front ? &stencil->front : &stencil->back;
    const int tested = ~stencil->ignore_bits;
    if (stencil->enabled && !compare(face->test, (float)(stencil->reference & tested),
                                     (float)(target->stencil & tested))) {
        counts->stencil_failed++;
        apply_stencil(d, face->fail, target);
        return false;
    }
    const kt_compare test = d->draw->depth.test;
    const bool passed = compare(test, z, target->depth);
    (passed ? counts->depth_passed : counts->depth_failed)[test]++;
    counts->depth_equal += z == target->depth;
    apply_stencil(d, passed ? face->pass : face->depth_fail, target);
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

static rgba blend(const drawing *d, rgba source, rgba destination) {
    const kt_blend_state *state = &d->draw->blend;
    float constant[] = {state->constant.x, state->constant.y, state->constant.z, state->constant.w};
    for (int k = 0; k < 4 && is_unorm(d->format); k++) {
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

void merge_sample(const drawing *d, sample *target, float z, bool front, rgba color) {
    if (!passes_tests(d, target, z, front)) {
        return;
    }
    d->o->counts->by_sample_count[d->sample_count]++;
    d->o->counts->by_convention[d->pass->convention]++;
    d->o->counts->stored[d->pass->depth_only ? KT_DEPTH32F : d->format]++;
    if (d->draw->depth.write) {
        target->depth = z;
    }
    if (d->pass->depth_only) {
        return;
    }
    if (d->draw->blend.enabled) {
        color = blend(d, color, decode(d->format, target->color));
    }
    const texel stored = encode(d->format, color);
    for (int k = 0; k < 4; k++) {
        if (!(d->draw->masked_channels >> k & 1)) {
            target->color.c[k] = stored.c[k];
        }
    }
}
