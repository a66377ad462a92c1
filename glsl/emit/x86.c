// AVX2 and AVX-512, under the System V ABI. The arguments stay in rdi, esi, rdx and rcx. A loop
// moves copies of them on: the rows in rax, the inputs in r8, the colours in r9, the count in r10d.
#include "target.h"

enum { RAX = 0, RDI = 7, R8, R9, K1 = 1 };
static const uint32_t bases[HOME_COUNT] = {
    [IN_ROW] = RAX, [IN_UNIFORM] = RDI, [IN_INPUTS] = R8, [IN_COLORS] = R9};
#define ENDBR64 0xFA1E0FF3U
#define RET 0xC3U
enum { MAP_0F = 1, MAP_0F38, MAP_0F3A };
enum { NO_PREFIX, PREFIX_66, PREFIX_F3 };

typedef struct encoding {
    uint8_t map, prefix, opcode;
    bool has_immediate;
    uint8_t immediate;
} encoding;

#define FLOATS(opcode) \
    { MAP_0F, NO_PREFIX, opcode, false, 0 }
#define INTEGERS(map, opcode) \
    { map, PREFIX_66, opcode, false, 0 }
#define COMPARISON(which) \
    { MAP_0F, NO_PREFIX, 0xC2, true, which }
#define ROUNDING(mode) \
    { MAP_0F3A, PREFIX_66, 0x08, true, 8 + (mode) }

static const encoding encodings[PRIMITIVE_COUNT] = {
    [MOVE] = FLOATS(0x28),
    [SQRT] = FLOATS(0x51),
    [ROUND] = ROUNDING(0),
    [FLOOR] = ROUNDING(1),
    [CEIL] = ROUNDING(2),
    [TRUNC] = ROUNDING(3),
    [FROM_INT] = FLOATS(0x5B),
    [TO_INT_IN_RANGE] = {MAP_0F, PREFIX_F3, 0x5B, false, 0},
    [ADD] = FLOATS(0x58),
    [MUL] = FLOATS(0x59),
    [SUB] = FLOATS(0x5C),
    [AT_MOST] = FLOATS(0x5D),
    [DIV] = FLOATS(0x5E),
    [AT_LEAST] = FLOATS(0x5F),
    [EQUAL] = COMPARISON(0),
    [LESS] = COMPARISON(1),
    [LESS_EQUAL] = COMPARISON(2),
    [AND] = FLOATS(0x54),
    [NOT_AND] = FLOATS(0x55),
    [OR] = FLOATS(0x56),
    [XOR] = FLOATS(0x57),
    [INT_ADD] = INTEGERS(MAP_0F, 0xFE),
    [INT_SUB] = INTEGERS(MAP_0F, 0xFA),
    [INT_MUL] = INTEGERS(MAP_0F38, 0x40),
    [INT_EQUAL] = INTEGERS(MAP_0F, 0x76),
    [INT_GREATER] = INTEGERS(MAP_0F, 0x66),
    [INT_MIN_OF] = INTEGERS(MAP_0F38, 0x39),
    [INT_MAX_OF] = INTEGERS(MAP_0F38, 0x3D),
    [UINT_SHIFT_RIGHT] = INTEGERS(MAP_0F38, 0x45),
    [INT_SHIFT_RIGHT] = INTEGERS(MAP_0F38, 0x46),
    [SHIFT_LEFT] = INTEGERS(MAP_0F38, 0x47),
};

static bool is_wide(const assembler *as) {
    return as->target->isa == KT_ISA_AVX512;
}

static uint32_t vector_bytes(const assembler *as) {
    return is_wide(as) ? 64 : 32;
}

// The prefixes hold the registers' high bits inverted.
static uint32_t lacks(uint32_t number, uint32_t bit) {
    return !(number & bit);
}

static void instruction(const assembler *as, encoding e, uint32_t out, uint32_t a, location b) {
    const uint32_t rm = b.home == IN_REGISTER ? b.number : bases[b.home];
    const uint32_t high = lacks(out, 8) << 7 | lacks(rm, 16) << 6 | lacks(rm, 8) << 5 | e.map;
    const uint32_t second = (~a & 15) << 3 | 4 | e.prefix;
    if (is_wide(as)) {
        kt_glsl_put(as, 0x62 | (high | lacks(out, 16) << 4) << 8 | second << 16, 3);
        kt_glsl_put(as, 0x40 | lacks(a, 16) << 3, 1);
    } else if (e.map == MAP_0F && rm < 8) {
        kt_glsl_put(as, 0xC5 | (lacks(out, 8) << 7 | second) << 8, 2);
    } else {
        kt_glsl_put(as, 0xC4 | high << 8 | second << 16, 3);
    }
    const uint32_t mode = b.home == IN_REGISTER ? 0xC0 : 0x80;
    kt_glsl_put(as, e.opcode | (mode | (out & 7) << 3 | (rm & 7)) << 8, 2);
    kt_glsl_put(as, b.number * vector_bytes(as), b.home == IN_REGISTER ? 0 : 4);
    kt_glsl_put(as, e.immediate, e.has_immediate);
}

// AVX-512's vpternlogd writes over the first of its three operands.
static void blend(const assembler *as, uint32_t out, uint32_t a, location b, uint32_t mask) {
    encoding e = {MAP_0F3A, PREFIX_66, is_wide(as) ? 0x25 : 0x4A, true, (uint8_t)(mask << 4)};
    if (!is_wide(as)) {
        instruction(as, e, out, a, b);
    } else if (b.home == IN_REGISTER && b.number == out) {
        e.immediate = 0xE2;
        instruction(as, e, out, mask, (location){IN_REGISTER, a});
    } else {
        if (out != a && out != mask) {
            instruction(as, encodings[MOVE], out, 0, (location){IN_REGISTER, a});
        }
        e.immediate = out == mask ? 0xAC : 0xB8;
        instruction(as, e, out, out == mask ? a : mask, b);
    }
}

static void compute(const assembler *as, primitive what, uint32_t out, uint32_t a, location b,
                    uint32_t mask) {
    const bool compares = what == EQUAL || what == LESS || what == LESS_EQUAL ||
                          what == INT_EQUAL || what == INT_GREATER;
    if (what == BLEND) {
        blend(as, out, a, b, mask);
    } else if (compares && is_wide(as)) {
        const encoding spread_mask = {MAP_0F38, PREFIX_F3, 0x38, false, 0};
        instruction(as, encodings[what], K1, a, b);
        instruction(as, spread_mask, out, 0, (location){IN_REGISTER, K1});
    } else {
        instruction(as, encodings[what], out, a, b);
    }
}

static void store(const assembler *as, location to, uint32_t from) {
    instruction(as, (encoding)FLOATS(0x29), from, 0, to);
}

static void begin(const assembler *as) {
    kt_glsl_put(as, 0xF88948, 3); // mov rax, rdi
    kt_glsl_put(as, 0xD08949, 3); // mov r8, rdx
    kt_glsl_put(as, 0xC98949, 3); // mov r9, rcx
    kt_glsl_put(as, 0xF28941, 3); // mov r10d, esi
}

static void end(const assembler *as, uint32_t loop, uint32_t input_stride) {
    const uint64_t group = as->target->group, bytes = group * vector_bytes(as);
    kt_glsl_put(as, 0x0548 | bytes << 16, 6);                                 // add rax
    kt_glsl_put(as, 0xC08149 | bytes * input_stride << 24, 7);                // add r8
    kt_glsl_put(as, 0xC18149 | bytes * COLOR_STRIDE << 24, 7);                // add r9
    kt_glsl_put(as, 0xEA8341 | group << 24, 4);                               // sub r10d
    kt_glsl_put(as, 0x8F0F | (uint64_t)(loop - as->code->size - 6) << 16, 6); // jg
}

const target kt_glsl_avx2_target = {KT_ISA_AVX2, 2,     16,      true,  ENDBR64, RET,
                                    1,           begin, compute, store, end};
const target kt_glsl_avx512_target = {KT_ISA_AVX512, 2,       32,    true, ENDBR64, RET, 1,
                                      begin,         compute, store, end};
