// A loop is unrolled if that shows it to be short. Either way gives the same bits.
#include "walk.h"

enum { MAX_UNROLLED_TURNS = 32, MAX_UNROLLED_OPS = 4000 };

// --- What a loop writes --------------------------------------------------------------------------

static void mark_slots(walk *w, bool *written, uint32_t first, uint32_t count) {
    kt_glsl_spend(w->job, count / 4);
    for (uint32_t slot = first; slot < first + count && slot < w->top; slot++) {
        written[slot] = true;
    }
}

// All of the variable that an operand points into, if that outlasts a turn.
static void mark_pointer(walk *w, bool *written, instruction in, uint32_t index) {
    const entry *root = entry_of(w->m, in, index)->root;
    const pointer *p =
        root && (!root->function || root->function == w->function) ? root->pointer : NULL;
    if (p && p->moved != ZERO) {
        while (p->parent) {
            p = p->parent;
        }
    }
    if (p && !p->is_uniform) {
        mark_slots(w, written, p->at, p->type->size);
    }
}

static void find_in_range(walk *w, uint32_t start, uint32_t end, bool *written) {
    instruction in;
    for (uint32_t at = start; at < end; at += in.count) {
        in = instruction_at(w->m, at);
        kt_glsl_spend(w->job, 4 + in.count);
        const entry *result = kt_glsl_result_of(w->m, in);
        if (result && result->has_slots && result->function == w->function) {
            mark_slots(w, written, w->base + result->slot,
                       result->type->size * (in.opcode == SpvOpPhi ? 2 : 1));
        }
        if (in.opcode == SpvOpStore || in.opcode == SpvOpCopyMemory) {
            mark_pointer(w, written, in, 1);
        } else if (in.opcode == SpvOpEmitVertex || in.opcode == SpvOpEndPrimitive) {
            mark_slots(w, written, w->emitter.first, w->emitter.count);
        } else if (in.opcode == SpvOpExtInst && entry_of(w->m, in, 3) == w->m->standard_set &&
                   word_of(w->m, in, 4) == GLSLstd450Modf) {
            mark_pointer(w, written, in, 6);
        } else if (in.opcode == SpvOpFunctionCall) {
            entry *callee = entry_of(w->m, in, 3);
            for (uint32_t index = 4; index < in.count; index++) {
                mark_pointer(w, written, in, index);
            }
            if (callee->opcode == SpvOpFunction && callee->stamp != w->stamp) {
                callee->stamp = w->stamp;
                kt_glsl_nest(w);
                find_in_range(w, callee->start, callee->end, written);
                w->depth--;
            }
        }
    }
}

static void mark_phis(walk *w, const entry *block, bool *written) {
    instruction in;
    for (uint32_t at = block->start; at < block->end; at += in.count) {
        in = instruction_at(w->m, at);
        kt_glsl_spend(w->job, 1);
        if (in.opcode == SpvOpPhi) {
            find_in_range(w, at, at + 1, written);
        }
    }
}

static void find_writes(walk *w, entry *header, bool *written) {
    mark_slots(w, written, w->base, w->function->type->size);
    kt_glsl_list_blocks(w, header);
    for (const entry *block = header; block; block = block->next) {
        if (block->stops && block != header) {
            mark_phis(w, block, written);
        } else {
            find_in_range(w, block->start, block->end, written);
        }
    }
}

// --- Turns ---------------------------------------------------------------------------------------

// Returns the path that comes back to the header, or NULL. Those that leave wait.
static path *walk_turn(walk *w, path *p, entry *header, ref turn) {
    builder *b = w->b;
    entry *last = kt_glsl_block_of(w, instruction_at(w->m, header->merge), 2);
    const uint32_t scope = b->scope;
    b->scope = kt_glsl_add_scope(w, NULL, header->line, turn);
    w->reported_line = 0;
    meeting g = kt_glsl_begin_meeting(w, last, p->mask);
    kt_glsl_walk_apart(w, p, header, true, NO);
    p = kt_glsl_end_meeting(w, &g);
    if (p && last != header) {
        // An increment and the condition after it make one step.
        w->reported_line = header->line;
        g = kt_glsl_begin_meeting(w, header, p->mask);
        kt_glsl_walk_apart(w, p, last, false, NO);
        p = kt_glsl_end_meeting(w, &g);
    }
    b->scope = scope;
    return p;
}

static bool unroll(walk *w, const path *start, entry *header) {
    builder *b = w->b;
    kt_glsl_ir *ir = b->ir;
    const builder_mark mark = kt_glsl_mark(b);
    const uint32_t scope_count = ir->scope_count, assignment_count = ir->assignment_count;
    path *p = kt_glsl_copy_path(w, start);
    for (uint32_t turn = 0;
         p && turn <= MAX_UNROLLED_TURNS && ir->op_count - mark.ops < MAX_UNROLLED_OPS; turn++) {
        p = walk_turn(w, p, header, BITS(turn));
    }
    if (!p) {
        return true;
    }
    kt_glsl_drop_path(w, p);
    while (w->waiting) {
        kt_glsl_drop_path(w, kt_glsl_stop_waiting(w, w->waiting->target));
    }
    kt_glsl_take_back(b, mark);
    ir->scope_count = scope_count;
    ir->assignment_count = assignment_count;
    return false;
}

// A value that goes from one turn to the next.
typedef struct carried {
    ref now, next;
} carried;

static carried carry(builder *b, ref first) {
    const ref now = kt_glsl_append(b, KT_GLSL_CARRY, 0, &first, 1);
    return (carried){now, now};
}

// All take their next values at once.
static void update(builder *b, carried *all, uint32_t count) {
    for (carried *c = all; c < all + count; c++) {
        if (c->next != c->now && b->ir->ops[c->next].code == KT_GLSL_CARRY) {
            c->next = kt_glsl_append(b, KT_GLSL_COPY, 0, &c->next, 1);
        }
    }
    for (const carried *c = all; c < all + count; c++) {
        if (c->next != c->now) {
            const ref at = kt_glsl_append(b, KT_GLSL_UPDATE, 0, (const ref[]){c->now, c->next}, 2);
            b->ir->ops[c->now].number = at;
            b->ir->ops[c->now].unset = b->ir->ops[at].unset;
        }
    }
}

enum { ACTIVE, TURN, BROKE, RETURNED, FIRST_SLOT };

// Each slot that the loop writes is carried twice: for the lanes that go on, and as each lane left
// it. Whichever is not used is dropped later.
static void roll(walk *w, path *p, entry *header, const entry *merge) {
    builder *b = w->b;
    bool *written = KT_GLSL_NEW(w->job, bool, w->top);
    find_writes(w, header, written);
    uint32_t *slots = KT_GLSL_NEW(w->job, uint32_t, w->top), count = 0;
    for (uint32_t slot = 0; slot < w->top; slot++) {
        slots[count] = slot;
        count += written[slot];
    }
    const builder_mark mark = kt_glsl_mark(b);
    carried *all = KT_GLSL_NEW(w->job, carried, FIRST_SLOT + 2 * (size_t)count);
    carried *going = all + FIRST_SLOT, *left = going + count;
    for (uint32_t index = 0; index < FIRST_SLOT; index++) {
        all[index] = carry(b, index == ACTIVE ? p->mask : ZERO);
    }
    for (uint32_t index = 0; index < count; index++) {
        going[index] = carry(b, p->slots[slots[index]]);
        left[index] = carry(b, ZERO);
        p->slots[slots[index]] = going[index].now;
    }
    w->job->line = header->line;
    const ref start = kt_glsl_append(b, KT_GLSL_LOOP, 0, NULL, 0), outer_mask = b->mask;
    b->mask = p->mask = all[ACTIVE].now;
    p = walk_turn(w, p, header, all[TURN].now);
    w->job->line = header->line;

    for (path *leaving = w->waiting; leaving; leaving = leaving->next) {
        kt_glsl_expect(w->job, leaving->target == merge || leaving->target == w->function,
                       "a branch leaves two loops");
        for (uint32_t index = 0; index < count; index++) {
            ref *own = &leaving->slots[slots[index]];
            if (*own >= mark.ops && !is_leaf(b->ir->ops[*own].code)) {
                left[index].next = SELECT(leaving->mask, *own, left[index].next);
                *own = left[index].now;
            }
        }
        carried *lanes = &all[leaving->target == merge ? BROKE : RETURNED];
        lanes->next = OP2(OR, lanes->now, leaving->mask);
        leaving->mask = lanes->now;
    }
    all[ACTIVE].next = p ? p->mask : NO;
    all[TURN].next = OP2(INT_ADD, all[TURN].now, BITS(1));
    for (uint32_t index = 0; p && index < count; index++) {
        going[index].next = p->slots[slots[index]];
    }
    if (p) {
        kt_glsl_drop_path(w, p);
    }
    update(b, all, FIRST_SLOT + 2 * count);
    (void)kt_glsl_append(b, KT_GLSL_REPEAT, start, &all[ACTIVE].now, 1);
    b->mask = outer_mask;
    kt_glsl_hide_since(b, mark);
}

entry *kt_glsl_walk_loop(walk *w, entry *header) {
    entry *merge = kt_glsl_block_of(w, instruction_at(w->m, header->merge), 1);
    path *p = w->path;
    const meeting g = kt_glsl_begin_meeting(w, merge, p->mask);
    w->loop_depth++;
    // Trying only once keeps nested loops from taking exponential time.
    header->is_rolled = header->is_rolled || !unroll(w, p, header);
    if (header->is_rolled) {
        roll(w, p, header, merge);
    } else {
        kt_glsl_drop_path(w, p);
    }
    w->loop_depth--;
    w->path = kt_glsl_end_meeting(w, &g);
    return merge;
}
