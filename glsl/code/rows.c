// Gives each value a row for as long as it is needed. Few rows stay in the first cache.
#include "schedule.h"

typedef kt_glsl_ref ref;

enum { MAX_ROWS = 1 << 17, CACHED_VECTORS = 512 };

typedef struct life {
    uint32_t last_read, end; // steps; a value from outside a loop lasts to the loop's end
    uint32_t depth;          // of loops
    ref carry;               // whose row it is written to; 0: its own
    ref next_ending;
} life;

typedef struct placer {
    schedule *s;
    life *lives;
    uint32_t *loops, depth; // the steps where those that are open begin
    uint32_t *loop_ends;
} placer;

static void note_read(placer *p, ref value, uint32_t at) {
    fact *f = &p->s->facts[value];
    life *own = &p->lives[value];
    if (f->is_uniform) {
        return;
    }
    f->is_stored = true;
    own->last_read = at;
    uint32_t end = at;
    for (uint32_t depth = p->depth; depth > 0 && p->loops[depth - 1] > f->step; depth--) {
        end = p->loop_ends[p->loops[depth - 1]];
    }
    own->end = end > own->end ? end : own->end;
}

// The next value may be written straight to the carried one's row, once that has been read.
static void join_update(placer *p, ref carry, ref next) {
    const fact *f = &p->s->facts[next];
    life *own = &p->lives[next];
    if (!f->is_uniform && !own->carry && own->depth == p->depth &&
        f->step > p->loops[p->depth - 1] && f->step >= p->lives[carry].last_read) {
        own->carry = carry;
    }
}

static void find_lives(placer *p) {
    const schedule *s = p->s;
    for (uint32_t at = 0; at < s->step_count; at++) {
        const kt_glsl_step *step = &s->steps[at];
        const kt_glsl_op *op = &s->ir->ops[step->op];
        const bool is_held = step->handler && !(step->handler & KT_GLSL_LOADS);
        p->lives[step->op].depth = p->depth;
        p->lives[step->op].end = at;
        if (step->code == KT_GLSL_UPDATE) {
            join_update(p, step->in[0], step->in[1]);
        }
        for (uint32_t index = 0; step->code == KT_GLSL_READ && index < op->operand_count; index++) {
            note_read(p, kt_glsl_operands(s->ir, op)[index], at);
        }
        for (int index = is_held; step->code != KT_GLSL_CHANNEL && index < 3; index++) {
            note_read(p, step->in[index], at);
        }
        if (step->code == KT_GLSL_LOOP) {
            p->loops[p->depth++] = at;
        }
        p->depth -= step->code == KT_GLSL_REPEAT;
    }
}

// The interpreter's chains, and its masks of live lanes, have room only for the shortest.
static uint32_t row_length(const schedule *s, uint32_t rows) {
    bool is_short = s->chains || s->purpose == KT_GLSL_SKEWING;
    for (const kt_glsl_step *step = s->steps; step < s->steps + s->step_count; step++) {
        is_short |= step->code == KT_GLSL_REPEAT || step->code == KT_GLSL_SKIP ||
                    step->code == KT_GLSL_DISCARD;
    }
    uint32_t length = KT_GLSL_LONGEST_ROW;
    while (length > KT_GLSL_ROW_VECTORS && (is_short || length * rows > CACHED_VECTORS)) {
        length /= 2;
    }
    return length;
}

void kt_glsl_place_rows(schedule *s, kt_glsl_routine *routine) {
    const uint32_t first_row = routine->first_row;
    placer p = {s, KT_GLSL_NEW(s->job, life, s->ir->op_count),
                KT_GLSL_NEW(s->job, uint32_t, s->step_count), 0,
                KT_GLSL_NEW(s->job, uint32_t, s->step_count)};
    for (uint32_t at = 0; at < s->step_count; at++) {
        if (s->steps[at].code == KT_GLSL_REPEAT) {
            p.loop_ends[s->facts[s->steps[at].number].step] = at;
        }
    }
    find_lives(&p);
    ref *ending = KT_GLSL_NEW(s->job, ref, s->step_count);
    uint32_t *vacant = KT_GLSL_NEW(s->job, uint32_t, s->step_count), vacant_count = 0, rows = 0;
    for (uint32_t at = 0; at < s->step_count; at++) {
        for (ref value = ending[at]; value; value = p.lives[value].next_ending) {
            vacant[vacant_count++] = s->facts[value].place;
        }
        const ref value = s->steps[at].op;
        life *own = &p.lives[value];
        if (own->carry) {
            s->facts[value].place = s->facts[own->carry].place;
        } else if (s->facts[value].is_stored) {
            s->facts[value].place = vacant_count ? vacant[--vacant_count] : first_row + rows++;
            own->next_ending = ending[own->end];
            ending[own->end] = value;
        }
    }
    if (rows > MAX_ROWS) {
        kt_glsl_fail(s->job, "the shader needs more than the limit of %d values at once", MAX_ROWS);
    }
    routine->row_vectors = row_length(s, rows);
    routine->vector_count = first_row + routine->row_vectors * rows;
    for (fact *f = s->facts; f < s->facts + s->ir->op_count; f++) {
        f->place += f->place > first_row ? (f->place - first_row) * (routine->row_vectors - 1) : 0;
    }
}
