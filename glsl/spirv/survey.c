// What the walk must know of a function beforehand. Any word that equals an id counts as a use of
// it, except where literals are common: at worst, a value gets slots that it does not need.
#include "module.h"

#include <string.h>

static void give_slots(module *m, entry *e, uint32_t size) {
    if (!e->has_slots) {
        e->has_slots = true;
        e->slot = kt_glsl_add_slots(m, &e->function->slot_count, size);
    }
}

// The words of an instruction that may be ids of values.
static uint32_t operand_end(instruction in) {
    switch (in.opcode) {
    case SpvOpLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpVariable: return 0;
    case SpvOpSwitch: return 2;
    case SpvOpStore: return 3;
    case SpvOpLoad:
    case SpvOpCompositeExtract: return 4;
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle: return 5;
    default: return in.count;
    }
}

static void note_use(module *m, entry *used, instruction in, uint32_t start, const entry *block) {
    if (used->root == used) {
        used->first_use = used->first_use ? used->first_use : start;
        used->last_use = start;
        // glslang's copy of an argument
        if (in.opcode == SpvOpFunctionCall && used->name && strcmp(used->name, "param") == 0 &&
            used->opcode == SpvOpVariable) {
            used->name = NULL;
        }
    } else if (used->block && used->type && used->type->size && used->function == block->function &&
               (used->block != block || in.opcode == SpvOpPhi)) {
        give_slots(m, used, used->type->size);
    }
}

static void survey_instruction(module *m, instruction in, uint32_t start, const entry *block) {
    entry *result = kt_glsl_result_of(m, in);
    if (in.opcode == SpvOpVariable) {
        give_slots(m, result, result->type->element->size);
    } else if (in.opcode == SpvOpAccessChain || in.opcode == SpvOpInBoundsAccessChain ||
               in.opcode == SpvOpCopyObject) {
        result->root = entry_of(m, in, 3)->root;
    }
    const uint32_t end = operand_end(in);
    for (uint32_t index = result ? 3 : 1; index < end && index < in.count; index++) {
        const bool is_literal = in.opcode == SpvOpExtInst && index == 4;
        if (!is_literal && in.words[index] < m->bound && m->entries[in.words[index]]) {
            note_use(m, m->entries[in.words[index]], in, start, block);
        }
    }
}

// The words from a block with a merge instruction to its merge block.
typedef struct construct {
    uint32_t start, end;
} construct;

static void show_local(module *m, entry *e, const uint32_t *lines, const construct *constructs,
                       uint32_t count) {
    const entry *function = e->function;
    if (!e->name || !*e->name || strcmp(e->name, "indexable") == 0) {
        return;
    }
    const bool is_parameter = e->opcode == SpvOpFunctionParameter;
    const uint32_t first = is_parameter || !e->first_use ? function->start : e->first_use;
    uint32_t end = function->end;
    kt_glsl_spend(m->job, count);
    for (const construct *c = constructs; c < constructs + count; c++) {
        end = c->start <= first && e->last_use < c->end && c->end < end ? c->end : end;
    }
    uint32_t last_line = 0;
    kt_glsl_spend(m->job, (end - first) / 8);
    for (uint32_t at = first; at <= end; at++) {
        const uint32_t line = lines[at - function->start];
        last_line = line > last_line ? line : last_line;
    }
    e->shown = KT_GLSL_KEEP(m->job, kt_glsl_variable, 1);
    *e->shown = (kt_glsl_variable){
        e->name,        e->type->kind == KT_GLSL_POINTER ? e->type->element : e->type,
        function->name, lines[first - function->start],
        last_line,      e->is.relaxed};
}

void kt_glsl_survey_function(module *m, entry *function) {
    // glslang adds the parameters' types.
    const char *name = function->name ? function->name : "";
    function->name = kt_glsl_text(m->job, "%.*s", (int)strcspn(name, "("), name);
    (void)kt_glsl_add_slots(m, &function->slot_count, function->type->size);

    const uint32_t size = function->end - function->start + 1;
    uint32_t *lines = KT_GLSL_NEW(m->job, uint32_t, size), line = function->line, count = 0;
    construct *constructs = KT_GLSL_NEW(m->job, construct, size);
    const entry *block = function->first_block;
    instruction in;
    for (uint32_t at = function->start; at < function->end; at += in.count) {
        in = instruction_at(m, at);
        line = in.opcode == SpvOpLine ? kt_glsl_line_of(m, in) : line;
        lines[at - function->start] = line;
        if (in.opcode == SpvOpPhi) {
            give_slots(m, kt_glsl_result_of(m, in), 2 * kt_glsl_result_of(m, in)->type->size);
        } else if (in.opcode == SpvOpLoopMerge || in.opcode == SpvOpSelectionMerge) {
            kt_glsl_expect(m->job, entry_of(m, in, 1)->start > at, "a merge block comes too early");
            constructs[count++] = (construct){at, entry_of(m, in, 1)->start};
        }
    }
    for (uint32_t at = function->first_block->start; at < function->end; at += in.count) {
        in = instruction_at(m, at);
        block = in.opcode == SpvOpLabel ? kt_glsl_result_of(m, in) : block;
        survey_instruction(m, in, at, block);
    }
    for (uint32_t at = function->start; at < function->end; at += in.count) {
        in = instruction_at(m, at);
        if (in.opcode == SpvOpVariable || in.opcode == SpvOpFunctionParameter) {
            show_local(m, kt_glsl_result_of(m, in), lines, constructs, count);
        }
    }
}
