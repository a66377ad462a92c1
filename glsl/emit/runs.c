// Keeps values in registers, a whole group for each. When they run short, the value that is needed
// last goes to its row.
#include "runs.h"

#include <string.h>

// The first registers are a recipe's S and T, and those for operands that must be loaded.
enum { LOADED_A = 2, LOADED_OTHER, FIRST_HELD, MAX_HELD = 32, NEVER = 0 };

typedef struct held {
    kt_glsl_ref value;
    uint32_t place, next_use; // NEVER: the registers are free
    bool is_stored;
} held;

typedef struct writer {
    const assembler *as;
    const emission *e;
    uint32_t group, held_count;
    held held[MAX_HELD];
} writer;

// A step's operands, and when each of them and its result is next read. Steps count from 1.
typedef struct uses {
    const kt_glsl_ref *operands;
    uint32_t count, next[3], first_of_result;
} uses;

void kt_glsl_put(const assembler *as, uint64_t bytes, uint32_t count) {
    kt_glsl_machine_code *code = as->code;
    if (code->size + sizeof bytes > code->capacity) {
        code->capacity = 4 * code->capacity + 8192;
        uint8_t *larger = KT_GLSL_NEW(as->job, uint8_t, code->capacity);
        code->bytes = code->size ? memcpy(larger, code->bytes, code->size) : larger;
    }
    for (uint32_t index = 0; index < count; index++) {
        code->bytes[code->size++] = (uint8_t)(bytes >> 8 * index);
    }
}

static location registers_of(const writer *w, const held *h) {
    return (location){IN_REGISTER, FIRST_HELD + (uint32_t)(h - w->held) * w->group};
}

static location in_memory(const writer *w, uint32_t place) {
    return (location){place < w->e->routine->first_row ? IN_UNIFORM : IN_ROW, place};
}

// Of the group's first vector.
static location locate(const writer *w, kt_glsl_ref value, uint32_t place) {
    for (const held *h = w->held; h < w->held + w->held_count; h++) {
        if (h->next_use != NEVER && h->value == value) {
            return registers_of(w, h);
        }
    }
    return w->e->inputs[value] ? (location){IN_INPUTS, w->e->inputs[value] - 1}
                               : in_memory(w, place);
}

static location vector_in(const writer *w, location first, uint32_t index) {
    const uint32_t strides[] = {[IN_REGISTER] = first.number >= FIRST_HELD,
                                [IN_ROW] = 1,
                                [IN_UNIFORM] = 0,
                                [IN_INPUTS] = w->e->input_stride,
                                [IN_COLORS] = COLOR_STRIDE};
    return (location){first.home, first.number + index * strides[first.home]};
}

// NULL if all that are held are needed sooner.
static held *make_room(writer *w, uint32_t next_use) {
    held *last = w->held;
    for (held *h = w->held; h < w->held + w->held_count; h++) {
        last = h->next_use - 1 > last->next_use - 1 ? h : last;
    }
    if (last->next_use - 1 <= next_use - 1) {
        return NULL;
    }
    for (uint32_t index = 0; last->next_use && !last->is_stored && index < w->group; index++) {
        w->as->target->store(w->as, in_memory(w, last->place + index),
                             registers_of(w, last).number + index);
    }
    return last;
}

static uint32_t load(const writer *w, location from, uint32_t spare) {
    if (from.home == IN_REGISTER) {
        return from.number;
    }
    w->as->target->compute(w->as, MOVE, spare, 0, from, 0);
    return spare;
}

static void write_stroke(const writer *w, stroke s, uint32_t out, const location *at) {
    const target *t = w->as->target;
    const bool swaps = s.what >= ADD && s.what < SUB && at[s.a].home != IN_REGISTER;
    const location a = at[swaps ? s.b : s.a];
    location b = at[swaps ? s.a : s.b];
    const uint32_t first = s.what < ADD ? 0 : load(w, a, LOADED_A);
    const uint32_t mask = s.what == BLEND ? load(w, at[s.mask], LOADED_OTHER) : 0;
    if (s.what >= ADD && s.a == s.b) {
        b = (location){IN_REGISTER, first};
    } else if (!t->takes_memory && s.what != MOVE) {
        // A recipe that blends has no use for T but as its mask.
        b = (location){IN_REGISTER, load(w, b, mask == LOADED_OTHER ? T - S : LOADED_OTHER)};
    }
    t->compute(w->as, s.what, out, first, b, mask);
}

static void write_step(writer *w, const kt_glsl_step *step, const uses *u) {
    const stroke *recipe = kt_glsl_recipe_of(w->e->routine->ir, step);
    location first[INGREDIENT_COUNT] = {[S] = {IN_REGISTER, 0}, [T] = {IN_REGISTER, 1}};
    for (uint32_t index = K_ZERO; index < INGREDIENT_COUNT; index++) {
        first[index] = (location){IN_UNIFORM, w->e->first_constant + index - K_ZERO};
    }
    for (uint32_t index = 0; index < u->count; index++) {
        first[index] = locate(w, u->operands[index], step->in[index]);
    }
    // An input stays where it is, and is copied only for the interpreter.
    const bool is_input = step->code == KT_GLSL_INPUT;
    if (is_input && !w->e->is_seen[step->op]) {
        return;
    }
    first[X] = is_input ? locate(w, step->op, step->out) : first[X];
    for (held *h = w->held; h < w->held + w->held_count; h++) {
        for (uint32_t index = 0; h->next_use != NEVER && index < u->count; index++) {
            h->next_use = h->value == u->operands[index] ? u->next[index] : h->next_use;
        }
    }
    // One load serves the group.
    location *shared = &first[first[recipe->a].home == IN_UNIFORM ? recipe->a : recipe->b];
    if (w->group > 1 && !recipe[1].what && recipe->what != BLEND && shared->home == IN_UNIFORM) {
        *shared = (location){IN_REGISTER, load(w, *shared, first[T].number)};
    }
    held *result = is_input ? NULL : make_room(w, u->first_of_result);
    const location to = step->code == KT_GLSL_OUTPUT ? (location){IN_COLORS, step->number}
                                                     : in_memory(w, step->out);
    const bool stores = !result || w->e->is_seen[step->op];
    for (uint32_t index = 0; index < w->group; index++) {
        location at[INGREDIENT_COUNT];
        for (uint32_t own = 0; own < INGREDIENT_COUNT; own++) {
            at[own] = vector_in(w, first[own], index);
        }
        const bool is_ready = !result && recipe->what == MOVE && at[recipe->b].home == IN_REGISTER;
        const uint32_t out =
            result ? registers_of(w, result).number + index : at[is_ready ? recipe->b : S].number;
        for (const stroke *s = recipe; s->what && !is_ready; s++) {
            write_stroke(w, *s, s[1].what ? at[s->out].number : out, at);
        }
        if (stores) {
            w->as->target->store(w->as, vector_in(w, to, index), out);
        }
    }
    if (result) {
        *result = (held){step->op, step->out, u->first_of_result, stores};
    }
}

static void find_uses(const emission *e, const kt_glsl_step *steps, uint32_t count, uses *all) {
    const kt_glsl_ir *ir = e->routine->ir;
    for (uint32_t at = count; at > 0; at--) {
        const kt_glsl_op *op = &ir->ops[steps[at - 1].op];
        uses *u = &all[at - 1];
        *u = (uses){kt_glsl_operands(ir, op), op->operand_count,
                    .first_of_result = e->next_use[steps[at - 1].op]};
        for (uint32_t index = 0; index < u->count; index++) {
            u->next[index] = e->next_use[u->operands[index]];
        }
        for (uint32_t index = 0; index < u->count; index++) {
            e->next_use[u->operands[index]] = at;
        }
    }
    for (const uses *u = all; u < all + count; u++) {
        for (uint32_t index = 0; index < u->count; index++) {
            e->next_use[u->operands[index]] = NEVER;
        }
    }
}

static void write_part(const assembler *as, const emission *e, const kt_glsl_step *steps,
                       uint32_t count) {
    const target *t = as->target;
    const uint32_t group = steps->is_single ? 1 : t->group;
    writer w = {as, e, group, .held_count = (t->registers - FIRST_HELD) / group};
    uses all[MAX_RUN];
    find_uses(e, steps, count, all);
    if (!steps->is_single) {
        t->begin(as);
    }
    const uint32_t loop = as->code->size;
    for (uint32_t at = 0; at < count; at++) {
        write_step(&w, &steps[at], &all[at]);
    }
    if (!steps->is_single) {
        t->end(as, loop, e->input_stride);
    }
}

uint32_t kt_glsl_emit_run(const assembler *as, const emission *e, const kt_glsl_step *steps,
                          uint32_t count) {
    do {
        kt_glsl_put(as, 0, 1);
    } while (as->code->size % 16);
    const uint32_t start = as->code->size;
    kt_glsl_put(as, as->target->entry, 4);
    for (uint32_t at = 0, end = 1; at < count; at = end++) {
        while (end < count && steps[end].is_single == steps[at].is_single) {
            end++;
        }
        write_part(as, e, steps + at, end - at);
    }
    kt_glsl_put(as, as->target->exit, as->target->exit_bytes);
    return start;
}
