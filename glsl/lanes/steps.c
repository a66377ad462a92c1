// Control, derivatives and tables.
#include "machine.h"

// What a leaf or a table holds. Lanes that are not in the mask may have any index.
KT_INLINE uint32_t word_at(const machine *m, const kt_glsl_step *step, uint32_t index) {
    const kt_glsl_ir *ir = m->routine->ir;
    const uint32_t at = step->number + index;
    if (step->code == KT_GLSL_CONSTANT || step->code == KT_GLSL_UNSET) {
        return step->number;
    }
    if (step->code == KT_GLSL_TABLE) {
        return at < ir->table_count ? ir->table[at] : 0;
    }
    return at < m->runner->uniform_words ? ((const uint32_t *)m->draw->uniforms)[at]
                                         : kt_glsl_draw_word(m->draw, at);
}

KT_OUT_OF_LINE void gather(const machine *m, const kt_glsl_step *step) {
    const bool is_table = step->code == KT_GLSL_TABLE;
    const uint32_t *words = is_table ? m->routine->ir->table : m->draw->uniforms;
    const uint32_t count = is_table ? m->routine->ir->table_count : m->runner->uniform_words;
    for (uint32_t index = 0; index < m->count; index++) {
        const kt_int at = INT(kt_vector_of(source_at(m, step->in[0]), index));
        kt_uint found = UINT(all_lanes(word_at(m, step, (uint32_t)at[0])));
        const bool varies = kt_equal_bits(at, at[0]) != KT_ALL_LANES;
        if (varies && step->number < count) {
            found = kt_gather(words + step->number,
                              kt_clamp_int(at, 0, (int32_t)(count - 1 - step->number)));
        }
        for (int lane = 1; varies && step->number >= count && lane < KT_LANES; lane++) {
            found[lane] = word_at(m, step, (uint32_t)at[lane]);
        }
        m->memory[step->out + index] = (kt_float)found;
    }
}

KT_OUT_OF_LINE void measure(const machine *m, const kt_glsl_step *step) {
    for (uint32_t index = 0; index < m->count; index++) {
        const kt_level_size size = kt_texture_size(
            m->draw, (int)(step->number / 4), INT(kt_vector_of(source_at(m, step->in[0]), index)));
        const uint32_t axis = step->number % 4;
        m->memory[step->out + index] = (kt_float)(axis == 0   ? size.width
                                                  : axis == 1 ? size.height
                                                              : size.layers);
    }
}

KT_OUT_OF_LINE void differentiate(const machine *m, const kt_glsl_step *step) {
    const bool across = step->code == KT_GLSL_DDX;
    const bool prefers_far = kt_is_skewed(m->draw) && m->draw->skew->far_derivatives;
    for (uint32_t index = 0; index < m->count; index++) {
        const kt_float x = kt_vector_of(source_at(m, step->in[0]), index);
        const kt_mask here = INT(kt_vector_of(source_at(m, step->in[1]), index));
        const kt_float near = across ? kt_quad_ddx(x) : kt_quad_ddy(x);
        if (kt_mask_bits(here) == KT_ALL_LANES && !prefers_far) {
            m->memory[step->out + index] = near;
            continue;
        }
        const kt_mask right = KT_SHUFFLE(here, KT_QUAD_RIGHT);
        const kt_mask below = KT_SHUFFLE(here, KT_QUAD_BELOW);
        const kt_mask has_near = KT_SHUFFLE(here, KT_QUAD_FIRST) & (across ? right : below);
        const kt_mask has_far = KT_SHUFFLE(here, KT_QUAD_LAST) & (across ? below : right);
        const kt_float far = across ? kt_far_derivatives(x).x : kt_far_derivatives(x).y;
        m->memory[step->out + index] = pick(prefers_far ? has_near & ~has_far : has_near, near,
                                            (kt_float)(INT(far) & has_far));
    }
}

bool kt_glsl_find_alive(machine *m) {
    uint32_t any = 0;
    kt_clear_lanes((kt_float *)m->alive, ROW);
    for (uint32_t index = 0; index < m->count; index++) {
        const kt_block *block = m->pixels ? &m->pixels->blocks[m->first + index] : NULL;
        const uint32_t bits = block ? block->needed & ~block->discarded : KT_ALL_LANES;
        kt_mask own = kt_mask_of_bits(bits);
        if (m->runner->derives == KT_DERIVES_ANYTHING || m->taps) {
            own = KT_SHUFFLE(own, KT_QUAD_FIRST) | KT_SHUFFLE(own, KT_QUAD_RIGHT) |
                  KT_SHUFFLE(own, KT_QUAD_BELOW) | KT_SHUFFLE(own, KT_QUAD_LAST);
        }
        m->alive[index] = own;
        any |= bits;
    }
    return any;
}

static bool discard(machine *m, source lanes) {
    for (uint32_t index = 0; index < m->count; index++) {
        m->pixels->blocks[m->first + index].discarded |=
            kt_mask_bits(INT(kt_vector_of(lanes, index)));
    }
    return kt_glsl_find_alive(m);
}

// A watched row has only one vector.
static source mask_of(const machine *m, const kt_glsl_step *step) {
    const source lanes = source_at(m, step->in[0]);
    return (source){lanes.at, m->count > 1 ? lanes.stride : 0};
}

static bool any_alive(const machine *m, source lanes) {
    kt_mask any = {0};
    FOR_ROW(ROW) {
        any |= INT(kt_vector_of(lanes, index)) & m->alive[index];
    }
    return kt_any(any);
}

// Of the loops that are running, the one with the most turns is to blame.
KT_OUT_OF_LINE void fail(const machine *m, const kt_glsl_step *repeat) {
    const kt_glsl_step *worst = repeat;
    for (const kt_glsl_step *step = repeat; step->code != KT_GLSL_END; step++) {
        const bool is_around =
            step->code == KT_GLSL_REPEAT && m->routine->body + step->number <= repeat;
        worst = is_around && m->turns[step->in[2]] > m->turns[worst->in[2]] ? step : worst;
    }
    const kt_glsl_ir *ir = m->routine->ir;
    const kt_glsl_place place = kt_glsl_place_of(ir, ir->ops[worst->op].line);
    kt_error *error = (kt_error *)(m->memory + m->routine->vector_count);
    kt_error_set(error, "%s:%d: the loop does not end within the limit of %d operations a %s",
                 place.file, place.line, m->runner->loop_limit, m->pixels ? "pixel" : "vertex");
    m->run->failure = error->message;
}

static const kt_glsl_step *repeat(machine *m, const kt_glsl_step *step) {
    const source lanes = mask_of(m, step);
    const int32_t cost = (int32_t)step->in[1];
    kt_int any = {0}, most = {0};
    FOR_ROW(ROW) {
        const kt_mask going = INT(kt_vector_of(lanes, index)) & m->alive[index];
        m->work[index] += going & cost;
        any |= going;
        most = kt_max_int(most, m->work[index]);
    }
    m->turns[step->in[2]]++;
    if (kt_any(most > m->runner->loop_limit)) {
        fail(m, step);
        return NULL;
    }
    return !kt_any(any)                ? step + 1
           : kt_run_is_stopped(m->run) ? NULL
                                       : m->routine->body + step->number;
}

static void copy(const machine *m, uint32_t to, source from) {
    for (uint32_t index = 0; index < m->count; index++) {
        m->memory[to + index] = kt_vector_of(from, index);
    }
}

const kt_glsl_step *kt_glsl_run_step(machine *m, const kt_glsl_step *step) {
    if (step->code < KT_GLSL_ARITHMETIC_COUNT) {
        kt_glsl_calculate(m, step);
        return step + 1;
    }
    switch (step->code) {
    case KT_GLSL_GATHER:
    case KT_GLSL_TABLE: gather(m, step); break;
    case KT_GLSL_SIZE: measure(m, step); break;
    case KT_GLSL_DDX:
    case KT_GLSL_DDY: differentiate(m, step); break;
    case KT_GLSL_INPUT:
    case KT_GLSL_GRADIENT:
    case KT_GLSL_BUILTIN:
    case KT_GLSL_OUTPUT: kt_glsl_run_port(m, step); break;
    case KT_GLSL_CARRY: copy(m, step->out, source_at(m, step->in[0])); break;
    case KT_GLSL_UPDATE: copy(m, step->out, source_at(m, step->in[1])); break;
    case KT_GLSL_READ: kt_glsl_read(m, step); break;
    case KT_GLSL_LOOP: m->turns[step->in[2]] = 0; break;
    case KT_GLSL_REPEAT: return repeat(m, step);
    case KT_GLSL_SKIP:
        return any_alive(m, mask_of(m, step)) ? step + 1 : m->routine->body + step->number;
    case KT_GLSL_DISCARD: return discard(m, source_at(m, step->in[0])) ? step + 1 : NULL;
    case KT_GLSL_END: return NULL;
    default: break;
    }
    return step + 1;
}

const kt_glsl_step *kt_glsl_run_singles(machine *m, const kt_glsl_step *step) {
    const uint32_t count = m->count;
    m->count = 1;
    for (; step->is_single; step++) {
        if (step->code >= KT_GLSL_CONSTANT && step->code <= KT_GLSL_UNIFORM) {
            m->memory[step->out] = all_lanes(word_at(m, step, 0));
        } else if (step->code == KT_GLSL_GATHER || step->code == KT_GLSL_TABLE) {
            m->memory[step->out] = all_lanes(word_at(m, step, UINT(m->memory[step->in[0]])[0]));
        } else if (step->code == KT_GLSL_CALL) {
            call_machine_code(m, step);
        } else {
            (void)kt_glsl_run_step(m, step);
        }
    }
    m->count = count;
    return step;
}
