// A SPIR-V module, checked and indexed. The instructions of its functions are checked as they are
// walked.
#ifndef KT_GLSL_SPIRV_MODULE_H
#define KT_GLSL_SPIRV_MODULE_H

#include "../job.h"

// The header's helper has no definition but an inline one.
#define SPV_ENABLE_UTILITY_CODE
#define inline static inline // NOLINT(bugprone-macro-parentheses)
#include <spirv/unified1/spirv.h>
#undef inline
#include <spirv/unified1/GLSL.std.450.h>

typedef struct instruction {
    SpvOp opcode;
    uint32_t count;
    const uint32_t *words; // the first holds those two
} instruction;

// What an id stands for.
typedef struct entry {
    uint32_t id;
    SpvOp opcode; // SpvOpNop until it is defined
    const char *name;
    kt_glsl_qualifiers is;
    struct member_note *notes;
    const kt_glsl_type *type; // of its value, or the type that it is
    const uint32_t *constant; // its numbers, or those that a global variable starts with
    uint32_t start;           // the word where its instruction starts
    uint32_t line;
    struct entry *function, *block; // those that it is defined in

    // A variable, or a pointer into one.
    struct entry *root; // the variable or parameter
    SpvStorageClass storage;
    kt_glsl_variable *shown; // NULL without a name of the user's
    uint32_t first_use, last_use;
    struct entry *next; // among the globals, or the blocks of a loop

    // Variables have slots, as do values that are used outside their block, and phis have two sets.
    // They count from the start of the function's. A uniform has its first word here.
    bool has_slots;
    uint32_t slot;

    // A function or a block.
    uint32_t end;        // where its last instruction starts
    uint32_t merge;      // where a block's merge instruction starts; 0: none
    uint32_t slot_count; // a function's, whose first hold its result
    struct entry *first_block;

    // The walk's.
    const kt_glsl_ref *refs;
    const struct pointer *pointer;
    uint32_t visit, stamp, stops;
    bool is_rolled, is_running;
} entry;

typedef struct module {
    kt_glsl_job *job;
    kt_glsl_ir *ir;
    const uint32_t *words;
    uint32_t word_count, bound;
    entry **entries;
    entry *main, *globals, *standard_set;
    uint32_t global_slots, slot_count; // the second counts those of all functions too
    bool is_text, origin_upper_left, integer_centres;
    bool has_clip_distances;
    bool is_geometry; // its IR is that of a vertex stage
    kt_glsl_geometry geometry;
} module;

// `m` has its job, IR, `is_text` and `is_geometry`. The bytes may have either order.
void kt_glsl_read_module(module *m, const void *data, size_t size);

static inline instruction instruction_at(const module *m, uint32_t start) {
    return (instruction){(SpvOp)(m->words[start] & 0xFFFF), m->words[start] >> 16,
                         m->words + start};
}

static inline uint32_t word_of(const module *m, instruction in, uint32_t index) {
    kt_glsl_expect(m->job, index < in.count, "an instruction is too short");
    return in.words[index];
}

// What the word names, which must be defined.
static inline entry *entry_of(const module *m, instruction in, uint32_t index) {
    const uint32_t id = word_of(m, in, index);
    kt_glsl_expect(m->job, id < m->bound && m->entries[id] && m->entries[id]->opcode != SpvOpNop,
                   "an id is not defined");
    return m->entries[id];
}

// NULL if the instruction defines nothing.
entry *kt_glsl_result_of(const module *m, instruction in);
// Of an OpLine.
uint32_t kt_glsl_line_of(const module *m, instruction in);

static inline bool is_uniform_storage(SpvStorageClass storage) {
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassPushConstant;
}

// --- Between the reader's files ------------------------------------------------------------------

typedef struct member_note {
    struct member_note *next;
    instruction in; // an OpMemberName or OpMemberDecorate
} member_note;

const char *kt_glsl_string_of(const module *m, instruction in, uint32_t index);
void kt_glsl_decorate(const module *m, kt_glsl_qualifiers *is, instruction in, uint32_t index);
// Each returns false for an instruction of another kind.
bool kt_glsl_define_type(module *m, instruction in, entry *result);
bool kt_glsl_define_constant(module *m, instruction in, entry *result);
// Gives slots to what needs them, and finds where each variable is used.
void kt_glsl_survey_function(module *m, entry *function);
// Adds to a count of slots, and returns where they start.
uint32_t kt_glsl_add_slots(module *m, uint32_t *count, uint32_t size);

#endif
