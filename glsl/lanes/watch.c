// Runs one vector step by step, for a trace or a watcher, and looks for hazards on the way.
#include "machine.h"

#include <string.h>

static const float LARGEST_HALF = 65504;

typedef struct vigil {
    machine *m;
    const kt_glsl_ir *ir;
    kt_glsl_watcher *watcher; // NULL: nobody
    bool seeks_hazards;
    kt_glsl_moment moment;
    uint32_t *unset;                 // the lanes that are, for each operation that may be
    kt_glsl_ref last_read[KT_LANES]; // the KT_GLSL_UNSET_READ that last met an unset value, or 0
    uint32_t unsound;                // lanes in which a NaN or an infinity has been born
} vigil;

KT_INLINE uint32_t drawn_lanes(const vigil *v, const kt_glsl_op *op) {
    return kt_glsl_active_lanes(v->m, op) & kt_glsl_needed_lanes(v->m);
}

KT_INLINE kt_float operand(const vigil *v, const kt_glsl_op *op, uint32_t index) {
    return v->m->memory[kt_glsl_operands(v->ir, op)[index]];
}

KT_INLINE const kt_glsl_op *source_of(const vigil *v, const kt_glsl_op *op, uint32_t index) {
    return &v->ir->ops[kt_glsl_operands(v->ir, op)[index]];
}

// --- Telling -------------------------------------------------------------------------------------

static void tell_watcher(vigil *v, const kt_glsl_op *op, kt_glsl_hazard hazard, uint32_t lanes) {
    v->moment.op = op;
    v->moment.hazard = hazard;
    v->moment.active = lanes;
    v->watcher(v->m->runner->user, &v->moment);
}

static void tell_trace(vigil *v, const kt_glsl_op *op, kt_glsl_hazard hazard) {
    v->moment.op = op;
    v->moment.hazard = hazard;
    const kt_step step =
        kt_glsl_step_of(&v->moment, (uint32_t)__builtin_ctz(kt_glsl_needed_lanes(v->m)));
    v->m->taps->step(v->m->taps->user, &step);
}

static void raise_hazard(vigil *v, const kt_glsl_op *op, kt_glsl_hazard hazard, uint32_t lanes) {
    if (lanes && v->watcher && v->m->runner->interest == KT_GLSL_HAZARDS) {
        tell_watcher(v, op, hazard, lanes);
    }
    if (v->m->taps && lanes & kt_glsl_needed_lanes(v->m) & -kt_glsl_needed_lanes(v->m)) {
        tell_trace(v, op, hazard);
    }
}

// --- Numbers out of range ------------------------------------------------------------------------

KT_INLINE uint32_t lanes_beyond(kt_float x, float limit) {
    return kt_mask_bits(~(kt_abs(x) <= limit));
}

KT_INLINE uint32_t nan_lanes(kt_float x) {
    return kt_mask_bits(kt_is_nan(x));
}

static bool is_step_of(const kt_glsl_op *op, const char *builtin) {
    return op->builtin && strcmp(kt_glsl_builtin_name(op->builtin), builtin) == 0;
}

// For a result that is too large. A constant has no line, so its user answers for its NaN.
static __attribute__((noinline)) void examine_result(vigil *v, const kt_glsl_op *op) {
    const kt_float result = v->m->memory[op - v->ir->ops];
    const uint32_t drawn = drawn_lanes(v, op), beyond = lanes_beyond(result, FLT_MAX);
    uint32_t had_nan = 0, had_infinity = 0, had_overflow = 0;
    for (uint32_t index = 0; drawn && index < op->operand_count; index++) {
        const kt_float x = operand(v, op, index);
        had_nan |= source_of(v, op, index)->code == KT_GLSL_CONSTANT ? 0 : nan_lanes(x);
        had_infinity |= lanes_beyond(x, FLT_MAX);
        had_overflow |=
            source_of(v, op, index)->code == KT_GLSL_CONSTANT ? 0 : lanes_beyond(x, LARGEST_HALF);
    }
    uint32_t born = (nan_lanes(result) & ~had_nan) | (beyond & ~had_infinity);
    // pow(0, y) passes through an infinity, and smoothstep() clamps its quotient.
    if (drawn & beyond && is_step_of(op, "pow")) {
        born = op->code == KT_GLSL_EXP2                   ? beyond & ~had_nan
               : op->code == KT_GLSL_LOG2 || had_infinity ? born & nan_lanes(result)
                                                          : born;
    } else if (drawn & beyond && is_step_of(op, "smoothstep")) {
        born = 0;
    }
    v->unsound |= born & drawn;
    raise_hazard(v, op, KT_GLSL_NOT_FINITE, born & drawn);
    if (op->relaxed) {
        raise_hazard(v, op, KT_GLSL_HALF_OVERFLOW,
                     lanes_beyond(result, LARGEST_HALF) & ~beyond & ~had_overflow & drawn);
    }
}

// For values that no operation has answered for.
static void examine_assignment(vigil *v, const kt_glsl_op *op) {
    uint32_t nans = 0, overflows = 0;
    for (uint32_t index = 1; index < op->operand_count; index++) {
        const kt_glsl_op *from = source_of(v, op, index);
        const kt_float x = operand(v, op, index);
        nans |= from->code == KT_GLSL_CONSTANT ? nan_lanes(x) : 0;
        if (op->relaxed && !(from->relaxed && from->code <= KT_GLSL_LOG2)) {
            overflows |= lanes_beyond(x, LARGEST_HALF) & ~lanes_beyond(x, FLT_MAX);
        }
    }
    if ((nans | overflows) && v->ir->assignments[op->number].type->scalar == KT_UNIFORM_FLOAT) {
        raise_hazard(v, op, KT_GLSL_NOT_FINITE, nans & drawn_lanes(v, op) & ~v->unsound);
        raise_hazard(v, op, KT_GLSL_HALF_OVERFLOW, overflows & drawn_lanes(v, op));
        v->unsound |= nans & drawn_lanes(v, op);
    }
}

// For one that came from a texture, an input or plain bits.
static void examine_output(vigil *v, const kt_glsl_op *op) {
    const kt_float given = operand(v, op, 0);
    // That is how a geometry shader marks the vertices that it did not emit.
    const kt_mask is_gap =
        v->ir->stage == KT_GLSL_VERTEX && op->number == 3 ? UINT(given) == KT_GAP : (kt_mask){0};
    uint32_t lanes = lanes_beyond(pick(is_gap, kt_splat(0), given), FLT_MAX) & ~v->unsound;
    const kt_glsl_interface *ports =
        lanes && v->m->pixels ? kt_glsl_describe(v->m->runner->program) : NULL;
    for (uint32_t index = 0; ports && index < ports->output_count; index++) {
        lanes =
            kt_uniform_shape_of(ports->outputs[index].type).scalar == KT_UNIFORM_FLOAT ? lanes : 0;
    }
    v->unsound |= lanes;
    raise_hazard(v, op, KT_GLSL_NOT_FINITE, lanes & drawn_lanes(v, op));
}

// --- Unset values --------------------------------------------------------------------------------

KT_INLINE uint32_t unset_lanes(const vigil *v, const kt_glsl_op *op, uint32_t index) {
    const kt_glsl_ref ref = kt_glsl_operands(v->ir, op)[index];
    return ref == KT_GLSL_NEVER_SET                 ? KT_ALL_LANES
           : kt_glsl_may_be_unset(&v->ir->ops[ref]) ? v->unset[ref]
                                                    : 0;
}

// For an operation whose result is certain once one operand is set to these bits.
static uint32_t undecided_lanes(const vigil *v, const kt_glsl_op *op, int32_t first,
                                int32_t second) {
    const uint32_t x = unset_lanes(v, op, 0), y = unset_lanes(v, op, 1);
    const uint32_t decided = (kt_mask_bits(INT(operand(v, op, 0)) == first) & ~x) |
                             (kt_mask_bits(INT(operand(v, op, 1)) == second) & ~y);
    return (x | y) & ~decided;
}

// The read that named the value takes the blame, if there was one.
static void use_unset(vigil *v, const kt_glsl_op *op, uint32_t lanes) {
    while (lanes) {
        const kt_glsl_ref read = v->last_read[__builtin_ctz(lanes)];
        uint32_t alike = 0;
        for (uint32_t lane = 0; lane < KT_LANES; lane++) {
            alike |= (uint32_t)(v->last_read[lane] == read) << lane;
        }
        raise_hazard(v, read ? &v->ir->ops[read] : op, KT_GLSL_UNSET_READ, lanes & alike);
        lanes &= ~alike;
    }
}

static __attribute__((noinline)) void follow_unset(vigil *v, const kt_glsl_op *op) {
    const kt_glsl_ref ref = (kt_glsl_ref)(op - v->ir->ops);
    uint32_t used = 0;
    switch (op->code) {
    case KT_GLSL_SELECT: {
        const uint32_t yes = kt_mask_bits(INT(operand(v, op, 0)));
        v->unset[ref] = (unset_lanes(v, op, 1) & yes) | (unset_lanes(v, op, 2) & ~yes);
        used = unset_lanes(v, op, 0);
        break;
    }
    case KT_GLSL_AND: v->unset[ref] = undecided_lanes(v, op, 0, 0); break;
    case KT_GLSL_AND_NOT: v->unset[ref] = undecided_lanes(v, op, 0, -1); break;
    case KT_GLSL_OR: v->unset[ref] = undecided_lanes(v, op, -1, -1); break;
    case KT_GLSL_COPY:
    case KT_GLSL_CARRY: v->unset[ref] = unset_lanes(v, op, 0); break;
    case KT_GLSL_UPDATE: v->unset[kt_glsl_operands(v->ir, op)[0]] = unset_lanes(v, op, 1); break;
    case KT_GLSL_ASSIGN: break;
    case KT_GLSL_HAZARD: {
        const bool names = op->number == KT_GLSL_UNSET_READ && !kt_glsl_is_wrapping(op->line);
        const uint32_t lanes = names ? unset_lanes(v, op, 1) & drawn_lanes(v, op) : 0;
        for (uint32_t lane = 0; lanes >> lane; lane++) {
            v->last_read[lane] = lanes >> lane & 1 ? ref : v->last_read[lane];
        }
        break;
    }
    // Programs often leave part of a varying unwritten and unread.
    case KT_GLSL_OUTPUT: used = op->number < 4 ? unset_lanes(v, op, 0) : 0; break;
    default:
        for (uint32_t index = 0; index < op->operand_count; index++) {
            used |= unset_lanes(v, op, index);
        }
        v->unset[ref] = used;
        used = kt_glsl_may_be_unset(op) ? 0 : used;
    }
    use_unset(v, op, used ? used & drawn_lanes(v, op) : 0);
}

// --- Events --------------------------------------------------------------------------------------

static bool has_levels(const kt_sampler *sampler) {
    return sampler->texture && sampler->filter != KT_LINEAR && sampler->filter != KT_NEAREST &&
           kt_texture_level_count(sampler->texture) > 1;
}

static void examine_event(vigil *v, const kt_glsl_op *op) {
    uint32_t lanes = kt_mask_bits(INT(operand(v, op, 0))) & drawn_lanes(v, op);
    if (lanes && op->number == KT_GLSL_BRANCHED_DERIVATIVE) {
        const kt_mask here = kt_mask_of_bits(kt_glsl_active_lanes(v->m, op));
        const int32_t slot = INT(operand(v, op, 1))[__builtin_ctz(lanes)];
        lanes &= ~kt_mask_bits(KT_SHUFFLE(here, KT_QUAD_FIRST) & KT_SHUFFLE(here, KT_QUAD_RIGHT) &
                               KT_SHUFFLE(here, KT_QUAD_BELOW) & KT_SHUFFLE(here, KT_QUAD_LAST));
        lanes = slot < 0 || has_levels(kt_draw_sampler(v->m->draw, slot)) ? lanes : 0;
    }
    if (op->number != KT_GLSL_UNSET_READ) {
        raise_hazard(v, op, op->number, lanes);
    }
}

KT_INLINE void seek_hazards(vigil *v, const kt_glsl_op *op, kt_glsl_ref ref) {
    if (op->unset) {
        follow_unset(v, op);
    }
    if (op->code <= KT_GLSL_LOG2 || op->code == KT_GLSL_FROM_HALF) {
        if (lanes_beyond(v->m->memory[ref], op->relaxed ? LARGEST_HALF : FLT_MAX)) {
            examine_result(v, op);
        }
    } else if (op->code == KT_GLSL_DDX || op->code == KT_GLSL_DDY) {
        const uint32_t lanes = lanes_beyond(v->m->memory[ref], FLT_MAX) &
                               ~lanes_beyond(operand(v, op, 0), FLT_MAX) & drawn_lanes(v, op);
        v->unsound |= lanes;
        raise_hazard(v, op, KT_GLSL_NOT_FINITE, lanes);
    } else if (op->code == KT_GLSL_ASSIGN) {
        examine_assignment(v, op);
    } else if (op->code == KT_GLSL_HAZARD) {
        examine_event(v, op);
    } else if (op->code == KT_GLSL_OUTPUT && op->number < 4) {
        examine_output(v, op);
    }
}

// These are told before they run, while their lanes are there and their fetch is not.
KT_INLINE bool is_traced(kt_glsl_code code) {
    return code == KT_GLSL_LINE || code == KT_GLSL_ASSIGN || code == KT_GLSL_DISCARD ||
           code == KT_GLSL_READ;
}

static void run_body(vigil *v, const kt_glsl_step *step) {
    machine *m = v->m;
    const kt_glsl_op *ops = v->ir->ops;
    const kt_glsl_interest interest = v->watcher ? m->runner->interest : KT_GLSL_HAZARDS;
    const uint32_t needed = kt_glsl_needed_lanes(m), traced = m->taps ? needed & -needed : 0;
    while (step && step->code != KT_GLSL_END) {
        const kt_glsl_ref ref = step->op;
        const kt_glsl_op *op = &ops[ref];
        if (traced && is_traced(op->code) && kt_glsl_active_lanes(m, op) & traced) {
            tell_trace(v, op, KT_GLSL_NO_HAZARD);
        }
        step = op->code >= KT_GLSL_LINE ? step + 1 : kt_glsl_run_step(m, step);
        if (v->seeks_hazards) {
            seek_hazards(v, op, ref);
        }
        if (interest == KT_GLSL_EVERY_STEP ||
            (interest == KT_GLSL_ASSIGNMENTS && op->code == KT_GLSL_ASSIGN)) {
            tell_watcher(v, op, KT_GLSL_NO_HAZARD, drawn_lanes(v, op));
        }
    }
}

void kt_glsl_run_watched(machine *m) {
    const kt_glsl_runner *runner = m->runner;
    const kt_block *block = m->pixels ? &m->pixels->blocks[m->first] : NULL;
    uint32_t notes[KT_GLSL_NOTE_WORDS] = {0};
    kt_error *failure = (kt_error *)(m->memory + m->routine->vector_count);
    vigil v = {
        .m = m,
        .ir = m->routine->ir,
        .watcher = m->only_tests ? NULL : runner->watcher,
        .moment = {.ir = m->routine->ir,
                   .draw = m->draw,
                   .lanes = KT_LANES,
                   .width = KT_BLOCK_WIDTH,
                   .x = block ? block->x : 0,
                   .y = block ? block->y : 0,
                   .values = (uint32_t *)m->memory,
                   .vertices = block ? NULL : (const int32_t *)&m->vertices->indices[m->first],
                   .notes = notes},
        .unset = (void *)(failure + 1)};
    v.seeks_hazards = m->taps || (v.watcher && runner->interest == KT_GLSL_HAZARDS);
    const kt_glsl_step *step = m->routine->body;
    for (; step->code >= KT_GLSL_INPUT && step->code <= KT_GLSL_BUILTIN; step++) {
        kt_glsl_run_port(m, step);
    }
    run_body(&v, step);
    if (v.watcher) {
        tell_watcher(&v, NULL, KT_GLSL_NO_HAZARD,
                     kt_glsl_needed_lanes(m) & ~(block ? block->discarded : 0));
    }
}
