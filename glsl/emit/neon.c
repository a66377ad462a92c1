// AArch64. The arguments stay in x0 to x3. A loop moves copies of them on: the rows in x4, the
// count in w5, the inputs in x6 and the colours in x7.
#include "target.h"

enum { X0, W1, X2, X3, X4, W5, X6, X7, X8, VECTOR_BYTES = 16, GROUP = 4, SPARE = 31 };
static const uint32_t bases[HOME_COUNT] = {
    [IN_ROW] = X4, [IN_UNIFORM] = X0, [IN_INPUTS] = X6, [IN_COLORS] = X7};

// v8 to v15 would have to be saved, so the emitter's numbers pass over them.
static uint32_t vector(uint32_t number) {
    return number < 8 ? number : number + 8;
}

#define BSL 0x6E601C00U // out = out ? n : m
#define BIT 0x6EA01C00U // out = m ? n : out
#define BIF 0x6EE01C00U // out = m ? out : n
#define BTI 0xD503245FU
#define RET 0xD65F03C0U
#define NEG 0x6EA0B800U

static const struct {
    uint32_t bits;
    bool swaps;
} encodings[PRIMITIVE_COUNT] = {
    [SQRT] = {0x6EA1F800, true},
    [FLOOR] = {0x4E219800, true},
    [CEIL] = {0x4EA18800, true},
    [TRUNC] = {0x4EA19800, true},
    [ROUND] = {0x4E218800, true},
    [FROM_INT] = {0x4E21D800, true},
    [TO_INT_IN_RANGE] = {0x4EA1B800, true},
    [ADD] = {0x4E20D400, false},
    [SUB] = {0x4EA0D400, false},
    [MUL] = {0x6E20DC00, false},
    [DIV] = {0x6E20FC00, false},
    [EQUAL] = {0x4E20E400, false},
    [LESS] = {0x6EA0E400, true},
    [LESS_EQUAL] = {0x6E20E400, true},
    [AND] = {0x4E201C00, false},
    [NOT_AND] = {0x4E601C00, true},
    [OR] = {0x4EA01C00, false},
    [XOR] = {0x6E201C00, false},
    [INT_ADD] = {0x4EA08400, false},
    [INT_SUB] = {0x6EA08400, false},
    [INT_MUL] = {0x4EA09C00, false},
    [INT_EQUAL] = {0x6EA08C00, false},
    [INT_GREATER] = {0x4EA03400, false},
    [INT_MIN_OF] = {0x4EA06C00, false},
    [INT_MAX_OF] = {0x4EA06400, false},
    [SHIFT_LEFT] = {0x6EA04400, false},
    [UINT_SHIFT_RIGHT] = {0x6EA04400, false},
    [INT_SHIFT_RIGHT] = {0x4EA04400, false},
};

static void instruction(const assembler *as, uint32_t bits, uint32_t out, uint32_t n, uint32_t m) {
    kt_glsl_put(as, bits | m << 16 | n << 5 | out, 4);
}

// An offset reaches 4096 vectors. The emitter's limit of steps keeps the rest within an add's.
static void transfer(const assembler *as, uint32_t bits, uint32_t own, location place) {
    uint32_t base = bases[place.home];
    if (place.number >= 4096) {
        instruction(as, 0x91400000 | place.number / 4096 * VECTOR_BYTES << 10, X8, base, 0);
        base = X8;
    }
    instruction(as, bits | place.number % 4096 << 10, own, base, 0);
}

static void blend(const assembler *as, uint32_t out, uint32_t no, uint32_t yes, uint32_t mask) {
    if (out == mask) {
        instruction(as, BSL, out, yes, no);
    } else if (out == yes) {
        instruction(as, BIF, out, no, mask);
    } else {
        if (out != no) {
            instruction(as, encodings[OR].bits, out, no, no);
        }
        instruction(as, BIT, out, yes, mask);
    }
}

static void compute(const assembler *as, primitive what, uint32_t to, uint32_t first,
                    location second, uint32_t mask) {
    const uint32_t out = vector(to), a = vector(first), b = vector(second.number);
    if (second.home != IN_REGISTER) {
        transfer(as, 0x3DC00000, out, second);
    } else if (what == MOVE) {
        instruction(as, encodings[OR].bits, out, b, b);
    } else if (what == BLEND) {
        blend(as, out, a, b, vector(mask));
    } else if (what == AT_MOST || what == AT_LEAST) {
        instruction(as, encodings[LESS].bits, SPARE, what == AT_MOST ? b : a,
                    what == AT_MOST ? a : b);
        blend(as, out, b, a, SPARE);
    } else if (what == INT_SHIFT_RIGHT || what == UINT_SHIFT_RIGHT) {
        instruction(as, NEG, SPARE, b, 0);
        instruction(as, encodings[what].bits, out, a, SPARE);
    } else {
        const bool swaps = encodings[what].swaps;
        instruction(as, encodings[what].bits, out, swaps ? b : a, swaps ? a : b);
    }
}

static void store(const assembler *as, location to, uint32_t from) {
    transfer(as, 0x3D800000, vector(from), to);
}

static void begin(const assembler *as) {
    for (uint32_t argument = X0; argument <= X3; argument++) {
        instruction(as, 0xAA0003E0, X4 + argument, 0, argument); // mov
    }
}

static void move_on(const assembler *as, uint32_t base, uint32_t stride) {
    instruction(as, 0xD2800000 | GROUP * VECTOR_BYTES * stride << 5, X8, 0, 0); // mov
    instruction(as, 0x8B000000, base, base, X8);                                // add
}

static void end(const assembler *as, uint32_t loop, uint32_t input_stride) {
    move_on(as, X4, 1);
    move_on(as, X6, input_stride);
    move_on(as, X7, COLOR_STRIDE);
    instruction(as, 0x71000000 | GROUP << 10, W5, W5, 0);                          // subs
    kt_glsl_put(as, 0x5400000C | ((loop - as->code->size) / 4 & 0x7FFFF) << 5, 4); // b.gt
}

const target kt_glsl_neon_target = {KT_ISA_NEON, GROUP, 23,      false, BTI, RET,
                                    4,           begin, compute, store, end};
