// What the emitter needs of an instruction set.
#ifndef KT_GLSL_EMIT_TARGET_H
#define KT_GLSL_EMIT_TARGET_H

#include "emit.h"

// Each gives the bits of the operation with its name, from the operands a and b.
typedef enum primitive {
    END_OF_RECIPE,
    // These take only b.
    MOVE,
    SQRT,
    FLOOR,
    CEIL,
    TRUNC,
    ROUND,
    FROM_INT,
    TO_INT_IN_RANGE,
    // These commute.
    ADD,
    MUL,
    EQUAL,
    AND,
    OR,
    XOR,
    INT_ADD,
    INT_MUL,
    INT_EQUAL,
    INT_MIN_OF,
    INT_MAX_OF,

    SUB,
    DIV,
    AT_MOST,
    AT_LEAST,
    LESS,
    LESS_EQUAL,
    NOT_AND, // ~a & b
    INT_SUB,
    INT_GREATER,
    SHIFT_LEFT, // by 0 to 31
    INT_SHIFT_RIGHT,
    UINT_SHIFT_RIGHT,
    BLEND, // mask ? b : a
    PRIMITIVE_COUNT
} primitive;

typedef enum home { IN_REGISTER, IN_ROW, IN_UNIFORM, IN_INPUTS, IN_COLORS, HOME_COUNT } home;
enum { COLOR_STRIDE = 4 };

// One vector: a register, or a place in memory. All but uniforms count from the current group.
typedef struct location {
    home home;
    uint32_t number;
} location;

typedef struct assembler {
    kt_glsl_job *job;
    kt_glsl_machine_code *code;
    const struct target *target;
} assembler;

// A run is a function of the scratch memory, the number of vectors, and their inputs and colours.
// It loops over groups of them. Each instruction is repeated for every vector of a group, so that
// none waits for the last.
typedef struct target {
    kt_isa isa;
    uint32_t group, registers;
    bool takes_memory;                // as b; otherwise only MOVE does
    uint32_t entry, exit, exit_bytes; // the first and last instructions
    void (*begin)(const assembler *as);
    void (*compute)(const assembler *as, primitive what, uint32_t out, uint32_t a, location b,
                    uint32_t mask);
    void (*store)(const assembler *as, location to, uint32_t from);
    // Of a loop. `loop` is where the code stood after begin().
    void (*end)(const assembler *as, uint32_t loop, uint32_t input_stride);
} target;

extern const target kt_glsl_avx2_target, kt_glsl_avx512_target, kt_glsl_neon_target;

// Adds the lowest bytes of a number, from the lowest up.
void kt_glsl_put(const assembler *as, uint64_t bytes, uint32_t count);

#endif
