// What the interpreter runs. It is the same for every instruction set.
//
// A step works on a row of several vectors, so that choosing it costs little. The commonest steps
// form chains, in which a row stays in registers from one link to the next.
#ifndef KT_GLSL_CODE_CODE_H
#define KT_GLSL_CODE_CODE_H

#include "../glsl.h"

// Machine code may have longer rows, where they are few and all lanes take the same way.
enum { KT_GLSL_ROW_VECTORS = 8, KT_GLSL_LONGEST_ROW = 32 };

// X(name, operands besides the row in registers). That row is x in: x*y + z, x + y*z, x - y*z and
// x ? y : z. It is the second operand of those that start with BACK_.
// clang-format off
#define KT_GLSL_LINKS(X)                                                                       \
    X(NEGATE, 0) X(ABS, 0) X(FLOOR, 0) X(FRACT, 0) X(SQRT, 0)                                  \
    X(ADD, 1) X(MUL, 1) X(SUB, 1) X(DIV, 1) X(MIN, 1) X(MAX, 1) X(AT_MOST, 1) X(AT_LEAST, 1)   \
    X(LESS, 1) X(LESS_EQUAL, 1) X(AND, 1) X(OR, 1) X(AND_NOT, 1)                               \
    X(BACK_SUB, 1) X(BACK_DIV, 1) X(BACK_MIN, 1) X(BACK_MAX, 1) X(BACK_LESS, 1)                \
    X(BACK_AND_NOT, 1) X(MUL_ADD, 2) X(ADD_MUL, 2) X(SUB_MUL, 2) X(SELECT, 2)
// clang-format on

#define KT_GLSL_LINK(name, count) KT_GLSL_LINK_##name,
typedef enum kt_glsl_link {
    KT_GLSL_NO_LINK,
    KT_GLSL_LINKS(KT_GLSL_LINK) KT_GLSL_LINK_COUNT
} kt_glsl_link;

// A step's handler is its link times KT_GLSL_FORMS, plus these.
enum {
    KT_GLSL_LOADS = 1,
    KT_GLSL_STORES = 2,
    KT_GLSL_Y_IS_UNIFORM = 4,
    KT_GLSL_Z_IS_UNIFORM = 8,
    KT_GLSL_FORMS = 16
};

// The codes of steps that are no operations.
enum { KT_GLSL_CALL = KT_GLSL_HAZARD + 1, KT_GLSL_END };
enum { KT_GLSL_MAX_LOOP_DEPTH = 4 * KT_GLSL_MAX_NESTING };

// `out` and `in` count vectors of the scratch memory. A KT_GLSL_READ finds its operands and then
// its four results in the routine's `lists`, from in[0]. A KT_GLSL_REPEAT has its cost in in[1].
// That and a KT_GLSL_LOOP have their depth in in[2].
typedef struct kt_glsl_step {
    uint16_t handler;
    uint8_t code;
    bool relaxed : 1;
    bool is_single : 1; // it makes one vector, which stands for the whole row
    uint32_t out, in[3];
    uint32_t number; // the op's, or the step to go to
    kt_glsl_ref op;
} kt_glsl_step;

// Which of a KT_GLSL_CALL's `in` tells where its machine code starts. -1: the set has none.
static inline int kt_glsl_call_index(kt_isa isa) {
    return isa == KT_ISA_AVX512 ? 1 : isa == KT_ISA_AVX2 || isa == KT_ISA_NEON ? 0 : -1;
}

enum { KT_GLSL_NOWHERE = INT32_MAX };

typedef enum kt_glsl_purpose {
    KT_GLSL_DRAWING,
    KT_GLSL_TESTING,  // only the discard and the depth
    KT_GLSL_SKEWING,  // drawing, without chains
    KT_GLSL_WATCHING, // every op is a step, with a row of one vector at its own index
    KT_GLSL_PURPOSE_COUNT
} kt_glsl_purpose;

typedef struct kt_glsl_routine {
    const kt_glsl_ir *ir;
    const kt_glsl_step *prologue; // makes the values that are the same for a whole draw
    const kt_glsl_step *body;
    const uint32_t *lists;
    uint32_t first_row; // what is the same in every lane lies before it, in one vector each
    uint32_t row_vectors, vector_count;
    bool jumps;
    const struct kt_glsl_routine *emitted; // the same with calls of machine code, or NULL
} kt_glsl_routine;

// A read's operands are, where present: three coordinates, their ddx, their ddy, and these two.
enum {
    KT_GLSL_READ_DDX = 3,
    KT_GLSL_READ_LOD = 9,
    KT_GLSL_READ_REFERENCE,
    KT_GLSL_READ_OPERANDS,
    // In its number, above a bit for each of those.
    KT_GLSL_READ_FETCHES = KT_GLSL_READ_OPERANDS,
    KT_GLSL_READ_OFFSETS, // each plus 8, in four bits
    KT_GLSL_READ_SLOT = KT_GLSL_READ_OFFSETS + 12
};

static inline uint32_t kt_glsl_read_number(uint32_t slot, bool fetches, uint32_t present,
                                           const int32_t offset[3]) {
    uint32_t number = slot << KT_GLSL_READ_SLOT | (uint32_t)fetches << KT_GLSL_READ_FETCHES;
    for (int axis = 0; axis < 3; axis++) {
        number |= (uint32_t)(offset[axis] + 8) << (KT_GLSL_READ_OFFSETS + 4 * axis);
    }
    return number | present;
}

// One arithmetic operation, as the interpreter does it.
uint32_t kt_glsl_evaluate(kt_glsl_code code, const uint32_t operands[3]);

// What a shader's `program` points to.
typedef struct kt_glsl_runner {
    const kt_glsl_program *program;
    const kt_glsl_routine *routines[KT_GLSL_STAGE_COUNT]; // one for each purpose
    const uint8_t *machine_code;                          // NULL: everything is interpreted
    uint32_t uniform_words, varying_count;
    int32_t derives, loop_limit;
    kt_glsl_interest interest;
    kt_glsl_watcher *watcher;
    void *user;
} kt_glsl_runner;

struct kt_pixel_batch;
struct kt_vertex_batch;

// The interpreter for one instruction set.
typedef struct kt_glsl_entries {
    uint32_t lanes;
    void (*shade)(struct kt_pixel_batch *batch);
    void (*test)(struct kt_pixel_batch *batch);
    void (*shade_vertices)(struct kt_vertex_batch *batch);
} kt_glsl_entries;

#endif
