// Blocks, branches, switches, discards and calls.
#include "walk.h"

#include <string.h>

entry *kt_glsl_block_of(const walk *w, instruction in, uint32_t index) {
    entry *block = entry_of(w->m, in, index);
    kt_glsl_expect(w->job, block->opcode == SpvOpLabel && block->function == w->function,
                   "a branch goes to no block of its function");
    return block;
}

void kt_glsl_list_blocks(walk *w, entry *first) {
    first->stamp = ++w->stamp;
    first->next = NULL;
    for (entry *block = first, *last = first; block; block = block->next) {
        const instruction in = instruction_at(w->m, block->end);
        const uint32_t step = in.opcode == SpvOpSwitch ? 2 : 1;
        const uint32_t end = block->stops && block != first        ? 0
                             : in.opcode == SpvOpSwitch            ? in.count
                             : in.opcode == SpvOpBranchConditional ? 4
                             : in.opcode == SpvOpBranch            ? 2
                                                                   : 0;
        kt_glsl_spend(w->job, 4 + in.count);
        for (uint32_t index = in.opcode == SpvOpBranch ? 1 : 2; index < end; index += step) {
            entry *target = kt_glsl_block_of(w, in, index);
            if (target->stamp != w->stamp) {
                target->stamp = w->stamp;
                target->next = NULL;
                last = last->next = target;
            }
        }
    }
}

uint32_t kt_glsl_add_scope(walk *w, const char *function, uint32_t line, ref turn) {
    kt_glsl_ir *ir = w->b->ir;
    KT_GLSL_APPEND(w->job, ir->scopes, ir->scope_count) =
        (kt_glsl_scope){w->b->scope, function, line, turn};
    return ir->scope_count - 1;
}

// Leaves the values for a block's phis in their second sets of slots.
static path *take_edge(walk *w, path *p, const entry *from, const entry *to) {
    w->path = p;
    instruction in;
    for (uint32_t at = to->start; at < to->end; at += in.count) {
        in = instruction_at(w->m, at);
        if (in.opcode != SpvOpPhi && in.opcode != SpvOpLabel && in.opcode != SpvOpLine &&
            in.opcode != SpvOpNoLine) {
            break;
        }
        kt_glsl_spend(w->job, in.count);
        for (uint32_t pair = 3; in.opcode == SpvOpPhi && pair + 1 < in.count; pair += 2) {
            const entry *phi = kt_glsl_result_of(w->m, in);
            const uint32_t size = phi->type->size;
            if (in.words[pair + 1] == from->id) {
                memcpy(&p->slots[w->base + phi->slot + size], kt_glsl_numbers_of(w, in, pair, size),
                       size * sizeof(ref));
            }
        }
    }
    return p;
}

static path *branch_off(walk *w, const path *whole, ref mask, const entry *from, const entry *to) {
    path *p = kt_glsl_copy_path(w, whole);
    p->mask = mask;
    return take_edge(w, p, from, to);
}

static void walk_conditional(walk *w, const entry *block, instruction in) {
    builder *b = w->b;
    const ref condition = *kt_glsl_numbers_of(w, in, 1, 1);
    entry *yes = kt_glsl_block_of(w, in, 2), *no = kt_glsl_block_of(w, in, 3);
    path *whole = w->path;
    const ref taken = OP2(AND, whole->mask, condition), left = OP2(AND_NOT, whole->mask, condition);
    kt_glsl_walk_apart(w, branch_off(w, whole, taken, block, yes), yes, false, NO);
    whole->mask = left;
    kt_glsl_walk_apart(w, take_edge(w, whole, block, no), no, false, condition);
}

typedef struct switch_case {
    entry *block;
    ref lanes;
} switch_case;

// A case can fall through only to the next in the list. The default, which comes last there, is
// moved to before the case that it falls through to.
static void place_default(walk *w, switch_case *cases, uint32_t count) {
    const switch_case last = cases[count - 1];
    kt_glsl_list_blocks(w, last.block);
    for (uint32_t index = 0; index + 1 < count; index++) {
        const entry *block = cases[index].block;
        if (block != last.block && block != w->escape && block->stamp == w->stamp) {
            memmove(cases + index + 1, cases + index, (count - 1 - index) * sizeof *cases);
            cases[index] = last;
            return;
        }
    }
}

// Each case waits for those that fall through to it.
static void walk_switch(walk *w, const entry *block, instruction in) {
    builder *b = w->b;
    const ref selector = *kt_glsl_numbers_of(w, in, 1, 1);
    const uint32_t count = (in.count - 1) / 2;
    kt_glsl_expect(w->job, in.count % 2 == 1 && count > 0, "a switch is cut short");
    switch_case *cases = KT_GLSL_NEW(w->job, switch_case, count);
    ref others = w->path->mask;
    for (uint32_t index = 0; index + 1 < count; index++) {
        const ref hit = OP2(INT_EQUAL, selector, BITS(in.words[2 * index + 3]));
        cases[index] =
            (switch_case){kt_glsl_block_of(w, in, 2 * index + 4), OP2(AND, w->path->mask, hit)};
        others = OP2(AND_NOT, others, hit);
    }
    cases[count - 1] = (switch_case){kt_glsl_block_of(w, in, 2), others};
    const bool default_breaks = cases[count - 1].block->stops;
    path *whole = w->path;
    for (uint32_t index = 0; index < count; index++) {
        entry *target = cases[index].block;
        target->stops++;
        if (cases[index].lanes != NO) {
            kt_glsl_wait(w, branch_off(w, whole, cases[index].lanes, block, target), target, NO);
        }
    }
    kt_glsl_drop_path(w, whole);
    if (!default_breaks) {
        place_default(w, cases, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        entry *target = cases[index].block;
        path *p = --target->stops ? NULL : kt_glsl_stop_waiting(w, target);
        if (p) {
            kt_glsl_walk_apart(w, p, target, false, NO);
        }
    }
}

static entry *walk_selection(walk *w, const entry *block, instruction in) {
    const instruction merge = instruction_at(w->m, block->merge ? block->merge : block->end);
    entry *end = merge.opcode == SpvOpSelectionMerge ? kt_glsl_block_of(w, merge, 1) : NULL;
    const entry *outer_escape = w->escape;
    w->escape = end ? end : outer_escape;
    const meeting g = kt_glsl_begin_meeting(w, end, w->path->mask);
    (in.opcode == SpvOpSwitch ? walk_switch : walk_conditional)(w, block, in);
    w->path = kt_glsl_end_meeting(w, &g);
    w->escape = outer_escape;
    return end;
}

static void end_path(walk *w) {
    kt_glsl_drop_path(w, w->path);
    w->ended_paths++;
}

static void discard(walk *w) {
    kt_glsl_expect(w->job, w->b->ir->stage == KT_GLSL_FRAGMENT, "a vertex is discarded");
    (void)kt_glsl_append(w->b, KT_GLSL_DISCARD, 0, &w->path->mask, 1);
}

// Returns the block where `w->path` goes on, if that is not NULL.
static entry *walk_end_of_block(walk *w, const entry *block, instruction in) {
    switch (in.opcode) {
    case SpvOpBranch:
        (void)take_edge(w, w->path, block, kt_glsl_block_of(w, in, 1));
        return kt_glsl_block_of(w, in, 1);
    case SpvOpBranchConditional:
    case SpvOpSwitch: return walk_selection(w, block, in);
    case SpvOpReturnValue:
        memcpy(&w->path->slots[w->base], kt_glsl_numbers_of(w, in, 1, w->function->type->size),
               w->function->type->size * sizeof(ref));
        kt_glsl_wait(w, w->path, w->function, NO);
        break;
    case SpvOpReturn: kt_glsl_wait(w, w->path, w->function, NO); break;
    case SpvOpUnreachable: end_path(w); break;
    default:
        discard(w);
        if (w->loop_depth) {
            end_path(w);
        } else {
            kt_glsl_wait(w, w->path, w->escape, NO);
        }
    }
    w->path = NULL;
    return NULL;
}

// --- Calls ---------------------------------------------------------------------------------------

static void report_line(walk *w) {
    if (w->job->line != w->reported_line && w->job->line) {
        (void)kt_glsl_append(w->b, KT_GLSL_LINE, 0, NULL, 0);
    }
    w->reported_line = w->job->line;
}

static void pass_argument(walk *w, entry *parameter, instruction call, uint32_t index) {
    const ref *refs;
    pointer *own = KT_GLSL_NEW(w->job, pointer, 1);
    if (parameter->type->kind == KT_GLSL_POINTER) {
        *own = *kt_glsl_pointer_of(w, call, index);
        parameter->pointer = own;
        if (own->is_uniform || own->moved != ZERO || !parameter->shown ||
            own->type != parameter->shown->type) {
            return;
        }
        own->parent = NULL;
        refs = kt_glsl_load(w, own);
    } else {
        refs = parameter->refs = kt_glsl_numbers_of(w, call, index, parameter->type->size);
        own->type = parameter->type;
    }
    own->shown = parameter->shown;
    own->shown_at = own->at;
    kt_glsl_report(w, own, refs);
}

// Returns the slots of its result.
static const ref *walk_function(walk *w, entry *function, instruction call) {
    builder *b = w->b;
    if (function->is_running) {
        kt_glsl_fail(w->job, "%s() calls itself, which GLSL forbids", function->name);
    }
    entry *caller = w->function;
    const entry *escape = w->escape;
    const uint32_t base = w->base, scope = b->scope, line = w->job->line, visit = w->visit;
    b->scope = kt_glsl_add_scope(w, function->name, line, ZERO);
    w->job->line = function->line ? function->line : line;
    uint32_t argument = 4;
    instruction in;
    for (uint32_t at = function->start; at < function->first_block->start; at += in.count) {
        in = instruction_at(w->m, at);
        kt_glsl_spend(w->job, 1);
        if (in.opcode == SpvOpFunctionParameter) {
            pass_argument(w, kt_glsl_result_of(w->m, in), call, argument++);
        }
    }
    w->escape = w->function = function;
    w->base = w->top;
    kt_glsl_spend(w->job, function->slot_count / 4);
    while (w->top < w->base + function->slot_count) {
        w->path->slots[w->top++] = KT_GLSL_NEVER_SET;
    }
    function->is_running = true;
    const meeting g = kt_glsl_begin_meeting(w, function, w->path->mask);
    kt_glsl_walk_apart(w, w->path, function->first_block, false, NO);
    kt_glsl_expect(w->job, !w->waiting || !w->waiting->next, "a path leaves its function");
    w->path = kt_glsl_end_meeting(w, &g);
    function->is_running = false;
    w->top = w->base;
    w->base = base;
    w->function = caller;
    w->escape = escape;
    w->visit = visit;
    w->reported_line = w->job->line = line;
    b->scope = scope;
    return w->path ? &w->path->slots[w->top] : NULL;
}

static void walk_call(walk *w, instruction in) {
    entry *function = entry_of(w->m, in, 3), *result = kt_glsl_result_of(w->m, in);
    kt_glsl_expect(w->job, function->opcode == SpvOpFunction && function->type == result->type,
                   "a call is to no such function");
    const ref *slots = walk_function(w, function, in);
    if (slots) {
        const size_t size = result->type->size;
        kt_glsl_define(w, result,
                       memcpy(KT_GLSL_NEW(w->job, ref, size), slots, size * sizeof(ref)));
        w->b->mask = w->path->mask;
    }
}

void kt_glsl_walk_main(walk *w) {
    (void)walk_function(w, w->m->main, (instruction){0});
}

// --- Blocks --------------------------------------------------------------------------------------

static bool does_nothing(SpvOp opcode) {
    return opcode == SpvOpLabel || opcode == SpvOpLine || opcode == SpvOpNoLine ||
           opcode == SpvOpNop || opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge;
}

static entry *walk_block(walk *w, const entry *block) {
    bool has_line = false;
    w->visit = ++w->visits;
    w->job->line = block->line;
    for (uint32_t at = block->start; w->path;) {
        const instruction in = instruction_at(w->m, at);
        kt_glsl_spend(w->job, 8 + in.count);
        if (in.opcode == SpvOpLine) {
            w->job->line = kt_glsl_line_of(w->m, in);
            has_line = true;
        }
        if (at == block->end) {
            if (has_line) {
                report_line(w);
            }
            return walk_end_of_block(w, block, in);
        }
        at += in.count;
        if (does_nothing(in.opcode)) {
            continue;
        }
        if (in.opcode != SpvOpVariable && in.opcode != SpvOpPhi) {
            report_line(w);
        }
        if (in.opcode == SpvOpFunctionCall) {
            walk_call(w, in);
        } else if (in.opcode == SpvOpDemoteToHelperInvocation) {
            discard(w);
        } else {
            kt_glsl_walk_instruction(w, in);
        }
    }
    return NULL;
}

void kt_glsl_walk_from(walk *w, entry *block, bool enters_loop) {
    for (; enters_loop || !block->stops; enters_loop = false) {
        const bool is_header = !enters_loop && block->merge &&
                               instruction_at(w->m, block->merge).opcode == SpvOpLoopMerge;
        block = is_header ? kt_glsl_walk_loop(w, block) : walk_block(w, block);
        if (!w->path) {
            return;
        }
        if (w->path->mask != w->b->mask && !block->stops) {
            kt_glsl_walk_apart(w, w->path, block, false, NO);
            w->path = NULL;
            return;
        }
    }
    kt_glsl_wait(w, w->path, block, NO);
    w->path = NULL;
}
