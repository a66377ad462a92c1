// The values of ids, and the instructions that only rearrange numbers.
#include "walk.h"

#include <string.h>

static ref *copied(walk *w, const ref *refs, size_t size) {
    kt_glsl_spend(w->job, size / 4);
    return memcpy(KT_GLSL_NEW(w->job, ref, size), refs, size * sizeof *refs);
}

value kt_glsl_value_of(walk *w, instruction in, uint32_t index) {
    builder *b = w->b;
    const entry *e = entry_of(w->m, in, index);
    kt_glsl_expect(w->job, e->type && e->type->size, "an operand is no value");
    if (e->constant) {
        ref *refs = KT_GLSL_NEW(w->job, ref, e->type->size);
        for (uint32_t at = 0; at < e->type->size; at++) {
            refs[at] = BITS(e->constant[at]);
        }
        return (value){e->type, refs};
    }
    const bool is_known = e->has_slots || (e->refs && (e->visit == w->visit || !e->block));
    kt_glsl_expect(w->job, e->function && e->function == w->function && is_known,
                   "a value is used where it is not defined");
    return (value){e->type, e->has_slots
                                ? copied(w, &w->path->slots[w->base + e->slot], e->type->size)
                                : e->refs};
}

const ref *kt_glsl_numbers_of(walk *w, instruction in, uint32_t index, uint32_t size) {
    const value v = kt_glsl_value_of(w, in, index);
    kt_glsl_expect(w->job, v.type->size == size, "an operand has the wrong size");
    return v.refs;
}

void kt_glsl_define(walk *w, entry *result, const ref *refs) {
    result->refs = refs;
    result->visit = w->visit;
    if (result->has_slots) {
        memcpy(&w->path->slots[w->base + result->slot], refs, result->type->size * sizeof *refs);
    }
}

// Where the part starts that the literals from `index` on lead to. It must have this size.
static uint32_t start_of_part(walk *w, const kt_glsl_type *type, instruction in, uint32_t index,
                              uint32_t size) {
    uint32_t first = 0;
    for (; index < in.count; index++) {
        kt_glsl_expect(w->job, in.words[index] < type->count, "a value has no such part");
        const kt_glsl_part part = kt_glsl_part_of(type, (kt_glsl_packing){0}, in.words[index]);
        first += part.offset;
        type = part.type;
    }
    kt_glsl_expect(w->job, type->size == size, "a part has the wrong size");
    return first;
}

static void construct(walk *w, const task *t) {
    uint32_t filled = 0;
    for (uint32_t index = 3; index < t->in.count; index++) {
        const value part = kt_glsl_value_of(w, t->in, index);
        kt_glsl_expect(w->job, part.type->size <= t->size - filled, "a value has too many parts");
        memcpy(t->out + filled, part.refs, part.type->size * sizeof(ref));
        filled += part.type->size;
    }
    kt_glsl_expect(w->job, filled == t->size, "a value has too few parts");
}

static void shuffle(walk *w, const task *t) {
    const value x = kt_glsl_value_of(w, t->in, 3), y = kt_glsl_value_of(w, t->in, 4);
    for (uint32_t at = 0; at < t->size; at++) {
        const uint32_t pick = word_of(w->m, t->in, 5 + at), in_second = pick - x.type->size;
        t->out[at] = pick < x.type->size        ? x.refs[pick]
                     : in_second < y.type->size ? y.refs[in_second]
                                                : ZERO;
    }
}

static void index_vector(walk *w, const task *t, bool inserts) {
    builder *b = w->b;
    const value v = kt_glsl_value_of(w, t->in, 3);
    kt_glsl_expect(w->job, t->size == (inserts ? v.type->size : 1), "a vector has the wrong size");
    const ref index =
        kt_glsl_clamp_index(b, *kt_glsl_numbers_of(w, t->in, inserts ? 5 : 4, 1), v.type->size);
    t->out[0] = v.refs[0];
    for (uint32_t at = 0; at < v.type->size; at++) {
        const ref here = OP2(INT_EQUAL, index, BITS(at));
        if (inserts) {
            t->out[at] = SELECT(here, *kt_glsl_numbers_of(w, t->in, 4, 1), v.refs[at]);
        } else {
            t->out[0] = SELECT(here, v.refs[at], t->out[0]);
        }
    }
}

static bool rearrange(walk *w, const task *t) {
    const instruction in = t->in;
    const size_t bytes = t->size * sizeof(ref);
    switch (in.opcode) {
    case SpvOpUndef: break;
    case SpvOpPhi:
        memcpy(t->out, &w->path->slots[w->base + kt_glsl_result_of(w->m, in)->slot + t->size],
               bytes);
        break;
    case SpvOpImage:
    case SpvOpSampledImage:
    case SpvOpCopyLogical:
    case SpvOpCopyObject: memcpy(t->out, kt_glsl_numbers_of(w, in, 3, t->size), bytes); break;
    case SpvOpCompositeConstruct: construct(w, t); break;
    case SpvOpCompositeExtract: {
        const value whole = kt_glsl_value_of(w, in, 3);
        memcpy(t->out, whole.refs + start_of_part(w, whole.type, in, 4, t->size), bytes);
        break;
    }
    case SpvOpCompositeInsert: {
        const value part = kt_glsl_value_of(w, in, 3);
        memcpy(t->out, kt_glsl_numbers_of(w, in, 4, t->size), bytes);
        memcpy(t->out + start_of_part(w, t->type, in, 5, part.type->size), part.refs,
               part.type->size * sizeof(ref));
        break;
    }
    case SpvOpVectorShuffle: shuffle(w, t); break;
    case SpvOpVectorExtractDynamic: index_vector(w, t, false); break;
    case SpvOpVectorInsertDynamic: index_vector(w, t, true); break;
    default: return false;
    }
    return true;
}

static bool is_remark(const walk *w, instruction in) {
    const char *set = in.opcode == SpvOpExtInst ? entry_of(w->m, in, 3)->name : NULL;
    return set && strncmp(set, "NonSemantic.", strlen("NonSemantic.")) == 0;
}

void kt_glsl_walk_instruction(walk *w, instruction in) {
    entry *result = kt_glsl_result_of(w->m, in);
    if (is_remark(w, in) || kt_glsl_walk_memory(w, in, result) || kt_glsl_walk_emit(w, in)) {
        return;
    }
    const uint32_t size = result && result->type ? result->type->size : 0;
    if (size) {
        const task t = {in, result->type, size, KT_GLSL_NEW(w->job, ref, size)};
        kt_glsl_spend(w->job, size);
        w->b->relaxed = result->is.relaxed;
        const bool is_known = rearrange(w, &t) || kt_glsl_walk_operator(w, &t) ||
                              kt_glsl_walk_builtin(w, &t) || kt_glsl_walk_image(w, &t);
        w->b->relaxed = false;
        if (is_known) {
            kt_glsl_define(w, result, t.out);
            return;
        }
    }
    kt_glsl_fail(w->job, "Karat has no such operation (SPIR-V opcode %u)", in.opcode);
}
