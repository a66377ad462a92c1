// Pointers, loads and stores. An index that varies picks among slots by selects.
#include "walk.h"

#include <string.h>

const pointer *kt_glsl_point_at(walk *w, const entry *variable, uint32_t at) {
    pointer *p = KT_GLSL_NEW(w->job, pointer, 1);
    const bool is_uniform = is_uniform_storage(variable->storage);
    *p = (pointer){.type = variable->type->element,
                   .shown = variable->shown,
                   .shown_at = at,
                   .is_uniform = is_uniform,
                   .packing.in_block = is_uniform && kt_glsl_is_block(variable),
                   .at = at};
    return p;
}

const pointer *kt_glsl_pointer_of(walk *w, instruction in, uint32_t index) {
    const entry *e = entry_of(w->m, in, index);
    const pointer *p = e->pointer;
    kt_glsl_expect(w->job, p && (!e->function || e->function == w->function),
                   "an operand is no pointer");
    return p;
}

ref kt_glsl_clamp_index(builder *b, ref index, uint32_t length) {
    const ref last = BITS(length - 1), outside = OP2(UINT_LESS, last, index);
    if (outside != NO) {
        kt_glsl_hazard_if(b, outside, KT_GLSL_INDEX_OUT_OF_RANGE, index, BITS(length));
    }
    return OP2(CLAMP_INDEX, index, last);
}

static const pointer *step_into(walk *w, const pointer *parent, ref index) {
    builder *b = w->b;
    const kt_glsl_type *type = parent->type;
    kt_glsl_expect(w->job, type->count > 0, "a pointer goes into a scalar");
    const bool is_endless =
        parent->is_uniform && parent->at >= KT_GLSL_FIRST_LIGHT_WORD && type->kind == KT_GLSL_ARRAY;
    index = is_endless ? index : kt_glsl_clamp_index(b, index, type->count);
    const bool varies = !is_constant(b, index);
    kt_glsl_expect(w->job, !varies || type->kind != KT_GLSL_STRUCT, "a member is not constant");
    pointer *p = KT_GLSL_NEW(w->job, pointer, 1);
    *p = *parent;
    p->parent = parent;
    p->index = varies ? 0 : b->ir->ops[index].number;
    const kt_glsl_part part = kt_glsl_part_of(type, parent->packing, p->index);
    p->type = part.type;
    p->packing = part.packing;
    p->at += part.offset;
    p->stride = varies ? part.stride : 0;
    if (varies) {
        const ref distance = OP2(INT_MUL, index, BITS(part.stride));
        p->moved = OP2(INT_ADD, parent->moved, distance);
    }
    return p;
}

// --- Uniforms ------------------------------------------------------------------------------------

static ref sampler_at(walk *w, uint32_t word, ref moved) {
    builder *b = w->b;
    const kt_glsl_uniforms *u = w->uniforms;
    ref slot = ZERO;
    for (uint32_t index = 0; index < KT_MAX_SLOTS; index++) {
        if (u->slots[index].type) {
            const ref here = OP2(INT_EQUAL, moved, BITS(u->slots[index].word - word));
            slot = SELECT(here, BITS(index), slot);
        }
    }
    return slot;
}

static ref *load_uniform(walk *w, kt_glsl_part whole, ref moved, ref *out) {
    builder *b = w->b;
    const kt_glsl_type *type = whole.type;
    for (uint32_t index = 0; index < type->count; index++) {
        kt_glsl_part part = kt_glsl_part_of(type, whole.packing, index);
        part.offset += whole.offset;
        out = load_uniform(w, part, moved, out);
    }
    if (type->count) {
        return out;
    }
    kt_glsl_expect(w->job,
                   whole.offset < w->uniforms->word_count || whole.offset >= KT_GLSL_TRANSFORM_WORD,
                   "a uniform is out of range");
    if (type->kind != KT_GLSL_SCALAR) {
        *out = sampler_at(w, whole.offset, moved);
        return out + 1;
    }
    const ref word = moved == ZERO ? kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, whole.offset)
                                   : kt_glsl_derive(b, KT_GLSL_GATHER, whole.offset, &moved, 1);
    *out = type->scalar == KT_UNIFORM_BOOL ? OP2(UINT_LESS, ZERO, word) : word;
    return out + 1;
}

// --- Slots ---------------------------------------------------------------------------------------

// Each value that `moved` can have, in rising order.
static uint32_t *distances_of(walk *w, const pointer *p, uint32_t *count) {
    *count = 1;
    for (const pointer *step = p; step->parent; step = step->parent) {
        *count *= step->stride ? step->parent->type->count : 1;
    }
    uint32_t *distances = KT_GLSL_NEW(w->job, uint32_t, *count), filled = 1;
    for (const pointer *step = p; step->parent; step = step->parent) {
        const uint32_t inner = filled;
        for (; step->stride && filled < inner * step->parent->type->count; filled++) {
            distances[filled] = distances[filled - inner] + step->stride;
        }
    }
    kt_glsl_expect(w->job, p->at + distances[*count - 1] + p->type->size <= w->top,
                   "a pointer outlasts its variable");
    kt_glsl_spend(w->job, (size_t)*count * p->type->size);
    return distances;
}

// Where the slots' values start in the IR's table. False unless all are constants.
static bool find_table(walk *w, const ref *slots, uint32_t size, uint32_t *start) {
    kt_glsl_ir *ir = w->b->ir;
    bool repeats = size <= ir->table_count;
    kt_glsl_spend(w->job, size);
    for (uint32_t at = 0; at < size; at++) {
        if (!is_constant(w->b, slots[at])) {
            return false;
        }
        repeats = repeats && ir->table[ir->table_count - size + at] == ir->ops[slots[at]].number;
    }
    for (uint32_t at = 0; !repeats && at < size; at++) {
        KT_GLSL_APPEND(w->job, ir->table, ir->table_count) = ir->ops[slots[at]].number;
    }
    *start = ir->table_count - size;
    return true;
}

const ref *kt_glsl_load(walk *w, const pointer *p) {
    builder *b = w->b;
    const uint32_t size = p->type->size;
    ref *out = KT_GLSL_NEW(w->job, ref, size);
    if (p->is_uniform) {
        (void)load_uniform(w, (kt_glsl_part){p->type, p->packing, p->at, 0}, p->moved, out);
        return out;
    }
    uint32_t count, table;
    const uint32_t *distances = distances_of(w, p, &count);
    const ref *slots = &w->path->slots[p->at];
    memcpy(out, slots, size * sizeof *out);
    if (count > 2 && find_table(w, slots, distances[count - 1] + size, &table)) {
        for (uint32_t at = 0; at < size; at++) {
            out[at] = kt_glsl_derive(b, KT_GLSL_TABLE, table + at, &p->moved, 1);
        }
        return out;
    }
    for (uint32_t index = 1; index < count; index++) {
        const ref here = OP2(INT_EQUAL, p->moved, BITS(distances[index]));
        for (uint32_t at = 0; at < size; at++) {
            out[at] = SELECT(here, slots[distances[index] + at], out[at]);
        }
    }
    return out;
}

static const char *name_of(walk *w, const pointer *p) {
    if (!p->parent) {
        return p->shown->name;
    }
    const char *whole = name_of(w, p->parent);
    return p->stride ? kt_glsl_text(w->job, "%s[]", whole)
                     : kt_glsl_part_name(w->job, whole, p->parent->type, p->index);
}

void kt_glsl_report(walk *w, const pointer *p, const ref *refs) {
    builder *b = w->b;
    kt_glsl_ir *ir = b->ir;
    if (!p->shown) {
        return;
    }
    uint32_t count;
    const kt_glsl_leaf *leaves =
        kt_glsl_leaves(w->job, (kt_glsl_leaf){.name = name_of(w, p), .type = p->type}, &count);
    b->relaxed = p->shown->relaxed;
    for (const kt_glsl_leaf *leaf = leaves; leaf < leaves + count; leaf++) {
        ref operands[5] = {OP2(INT_ADD, p->moved, BITS(p->at - p->shown_at + leaf->first))};
        memcpy(operands + 1, refs + leaf->first, leaf->type->size * sizeof *refs);
        (void)kt_glsl_append(b, KT_GLSL_ASSIGN, ir->assignment_count, operands,
                             1 + leaf->type->size);
        KT_GLSL_APPEND(w->job, ir->assignments, ir->assignment_count) =
            (kt_glsl_assignment){leaf->name, p->shown, leaf->type};
    }
    b->relaxed = false;
}

// glslang writes a swizzle one component at a time: a chain, an extract and a store for each.
static bool swizzle_goes_on(const walk *w, instruction store) {
    const module *m = w->m;
    const instruction next = instruction_at(m, (uint32_t)(store.words - m->words) + store.count);
    if (next.opcode != SpvOpAccessChain || store.opcode != SpvOpStore) {
        return false;
    }
    const instruction last = instruction_at(m, entry_of(m, store, 2)->start);
    const instruction after = instruction_at(m, (uint32_t)(next.words - m->words) + next.count);
    return last.opcode == SpvOpCompositeExtract && after.opcode == SpvOpCompositeExtract &&
           word_of(m, last, 3) == word_of(m, after, 3);
}

void kt_glsl_store(walk *w, instruction in, const pointer *p, const ref *refs) {
    builder *b = w->b;
    kt_glsl_expect(w->job, !p->is_uniform, "a uniform is written");
    uint32_t count;
    const uint32_t *distances = distances_of(w, p, &count);
    for (uint32_t index = 0; index < count; index++) {
        const ref here = count == 1 ? YES : OP2(INT_EQUAL, p->moved, BITS(distances[index]));
        ref *slots = &w->path->slots[p->at + distances[index]];
        for (uint32_t at = 0; at < p->type->size; at++) {
            slots[at] = SELECT(here, refs[at], slots[at]);
        }
    }
    if (!p->parent || p->parent->type->kind != KT_GLSL_VECTOR) {
        kt_glsl_report(w, p, refs);
    } else if (p->shown && !swizzle_goes_on(w, in)) {
        kt_glsl_report(w, p->parent, kt_glsl_load(w, p->parent));
    }
}

// Copying what is unset is harmless, so this only names it, for when it comes to be used.
static void note_unset(walk *w, const pointer *p, const ref *refs) {
    builder *b = w->b;
    kt_glsl_ir *ir = b->ir;
    const uint32_t listed = ir->assignment_count;
    for (uint32_t at = 0; p->shown && p->type->size <= 16 && at < p->type->size; at++) {
        if (!kt_glsl_may_be_unset(&ir->ops[refs[at]]) || (at > 0 && refs[at] == refs[at - 1])) {
            continue;
        }
        if (ir->assignment_count == listed) {
            const pointer *named =
                p->parent && p->parent->type->kind == KT_GLSL_VECTOR ? p->parent : p;
            KT_GLSL_APPEND(w->job, ir->assignments, ir->assignment_count) =
                (kt_glsl_assignment){name_of(w, named), p->shown, named->type};
        }
        kt_glsl_hazard_if(b, YES, KT_GLSL_UNSET_READ, refs[at], BITS(listed));
    }
}

static const ref *load_as(walk *w, const pointer *p, uint32_t size) {
    kt_glsl_expect(w->job, p->type->size == size, "a load has the wrong size");
    const ref *refs = kt_glsl_load(w, p);
    note_unset(w, p, refs);
    return refs;
}

bool kt_glsl_walk_memory(walk *w, instruction in, entry *result) {
    const pointer *p;
    switch (in.opcode) {
    case SpvOpVariable:
        p = result->pointer = kt_glsl_point_at(w, result, w->base + result->slot);
        if (in.count > 4) {
            kt_glsl_store(w, in, p, kt_glsl_numbers_of(w, in, 4, p->type->size));
        }
        return true;
    case SpvOpCopyObject:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        if (result->type->kind != KT_GLSL_POINTER) {
            return false;
        }
        p = kt_glsl_pointer_of(w, in, 3);
        for (uint32_t index = 4; index < in.count; index++) {
            p = step_into(w, p, *kt_glsl_numbers_of(w, in, index, 1));
        }
        result->pointer = p;
        return true;
    case SpvOpLoad:
        kt_glsl_define(w, result, load_as(w, kt_glsl_pointer_of(w, in, 3), result->type->size));
        return true;
    case SpvOpStore:
        p = kt_glsl_pointer_of(w, in, 1);
        kt_glsl_store(w, in, p, kt_glsl_numbers_of(w, in, 2, p->type->size));
        return true;
    case SpvOpCopyMemory:
        p = kt_glsl_pointer_of(w, in, 1);
        kt_glsl_store(w, in, p, load_as(w, kt_glsl_pointer_of(w, in, 2), p->type->size));
        return true;
    default: return false;
    }
}
