// What glsl/ shares with the rest of Karat: the IR, its debug information, and watching it run.
//
// A stage is one list of scalar operations in SSA form, with every call inlined. Branches have
// become masks, so an operation may be run for lanes that are not in its `mask`. The same list is
// drawn, traced and watched; drawing leaves out the events.
#ifndef KT_GLSL_GLSL_H
#define KT_GLSL_GLSL_H

#include <karat/glsl.h>

typedef enum kt_glsl_stage {
    KT_GLSL_VERTEX,
    KT_GLSL_FRAGMENT,
    KT_GLSL_STAGE_COUNT,
    KT_GLSL_GEOMETRY = KT_GLSL_STAGE_COUNT // only for texts: it runs as a vertex stage
} kt_glsl_stage;

// Whether a text may be one of a source's units, though it need not be a whole stage.
bool kt_glsl_check_unit(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                        kt_error *error);
// The SPIR-V that kt_glsl_compile() makes of a text, for free(). It compiles to the same bits.
uint32_t *kt_glsl_to_spirv(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                           size_t *word_count, kt_error *error);
bool kt_glsl_is_spirv(const void *data, size_t size);
bool kt_glsl_has_machine_code(const kt_glsl_program *program);
// NULL unless it is a GLSL program's, or a watch's.
const kt_glsl_program *kt_glsl_program_of(const kt_shader *shader);
// The draw's own, or one that gives the same bits for its samplers without their derivatives.
const kt_shader *kt_glsl_lightest_shader(const kt_draw *draw);
// A copy of what the program was compiled from. Its sources have sizes, and no list of bindings is
// NULL.
const kt_glsl_desc *kt_glsl_desc_of(const kt_glsl_program *program);
// The one text that glslang gets, for free(). Its first line is the #version.
char *kt_glsl_join_text(const kt_glsl_source *source, kt_error *error);
// Turns comments into blanks, and leaves only the line ends that end a directive.
void kt_glsl_blank_comments(char *text);

static inline kt_topology kt_topology_of_corners(uint32_t corners) {
    return corners == 3 ? KT_TRIANGLES : corners == 2 ? KT_LINES : KT_POINTS;
}

// halves.c: how a geometry shader's draw follows from that of its vertex shader.
typedef struct kt_glsl_halves {
    kt_streams streams;    // of the second, which has a record for each instance
    uint64_t record_bytes; // of them all, which are the first's feedback
    uint32_t numbers;      // of each vertex
} kt_glsl_halves;

bool kt_glsl_is_half(const kt_draw *draw, kt_glsl_half half);
kt_glsl_halves kt_glsl_join_halves(const kt_glsl_program *second, const kt_streams *vertices);
// For a draw of `only_vertices`, which needs no targets.
kt_pass kt_glsl_vertex_pass(const kt_draw *draw);

// The reverse of kt_glsl_set(), for all elements.
void kt_glsl_get(const void *uniforms, const kt_glsl_uniform *uniform, void *numbers);

// The words of uniforms that the draw itself holds. KT_GLSL_TRANSFORM is one. For scenes' shaders,
// the int kt_light_count counts its records, which are kt_light, and the array of ints
// kt_light_words holds them, whatever length it declares.
enum {
    KT_GLSL_TRANSFORM_WORD = 1 << 20,
    KT_GLSL_LIGHT_COUNT_WORD = KT_GLSL_TRANSFORM_WORD + 16,
    KT_GLSL_FIRST_LIGHT_WORD
};

// Of any word that an operation names. It is 0 past the last.
uint32_t kt_glsl_draw_word(const kt_draw *draw, uint32_t word);
// Whether the draw's transform places its vertices, as it does without a vertex stage.
bool kt_glsl_takes_transform(const kt_glsl_program *program);

// --- Operations ----------------------------------------------------------------------------------

// X(name, text, operands, what they are, what the result is). A bool is all ones or all zeros.
#define KT_GLSL_ARITHMETIC(X)                     \
    X(ADD, "+", 2, FLOAT, FLOAT)                  \
    X(SUB, "-", 2, FLOAT, FLOAT)                  \
    X(MUL, "*", 2, FLOAT, FLOAT)                  \
    X(DIV, "/", 2, FLOAT, FLOAT)                  \
    X(MIN, "min", 2, FLOAT, FLOAT)                \
    X(MAX, "max", 2, FLOAT, FLOAT)                \
    X(AT_MOST, "min", 2, FLOAT, FLOAT)            \
    X(AT_LEAST, "max", 2, FLOAT, FLOAT)           \
    X(NEGATE, "-", 1, FLOAT, FLOAT)               \
    X(ABS, "abs", 1, FLOAT, FLOAT)                \
    X(SIGN, "sign", 1, FLOAT, FLOAT)              \
    X(FLOOR, "floor", 1, FLOAT, FLOAT)            \
    X(CEIL, "ceil", 1, FLOAT, FLOAT)              \
    X(TRUNC, "trunc", 1, FLOAT, FLOAT)            \
    X(ROUND, "round", 1, FLOAT, FLOAT)            \
    X(FRACT, "fract", 1, FLOAT, FLOAT)            \
    X(SQRT, "sqrt", 1, FLOAT, FLOAT)              \
    X(SIN, "sin", 1, FLOAT, FLOAT)                \
    X(COS, "cos", 1, FLOAT, FLOAT)                \
    X(ASIN, "asin", 1, FLOAT, FLOAT)              \
    X(ACOS, "acos", 1, FLOAT, FLOAT)              \
    X(ATAN, "atan", 2, FLOAT, FLOAT)              \
    X(EXP, "exp", 1, FLOAT, FLOAT)                \
    X(EXP2, "exp2", 1, FLOAT, FLOAT)              \
    X(LOG, "log", 1, FLOAT, FLOAT)                \
    X(LOG2, "log2", 1, FLOAT, FLOAT)              \
    X(LESS, "<", 2, FLOAT, BOOL)                  \
    X(LESS_EQUAL, "<=", 2, FLOAT, BOOL)           \
    X(EQUAL, "==", 2, FLOAT, BOOL)                \
    X(AND, "&", 2, BITS, BITS)                    \
    X(AND_NOT, "& ~", 2, BITS, BITS)              \
    X(OR, "|", 2, BITS, BITS)                     \
    X(XOR, "^", 2, BITS, BITS)                    \
    X(SELECT, "?:", 3, BITS, BITS)                \
    X(COPY, "=", 1, BITS, BITS)                   \
    X(INT_ADD, "+", 2, INT, INT)                  \
    X(INT_SUB, "-", 2, INT, INT)                  \
    X(INT_MUL, "*", 2, INT, INT)                  \
    X(INT_DIV, "/", 2, INT, INT)                  \
    X(UINT_DIV, "/", 2, UINT, UINT)               \
    X(SHIFT_LEFT, "<<", 2, INT, INT)              \
    X(INT_SHIFT_RIGHT, ">>", 2, INT, INT)         \
    X(UINT_SHIFT_RIGHT, ">>", 2, UINT, UINT)      \
    X(INT_LESS, "<", 2, INT, BOOL)                \
    X(UINT_LESS, "<", 2, UINT, BOOL)              \
    X(INT_EQUAL, "==", 2, INT, BOOL)              \
    X(CLAMP_INDEX, "[]", 2, INT, INT)             \
    X(TO_INT, "int", 1, FLOAT, INT)               \
    X(TO_UINT, "uint", 1, FLOAT, UINT)            \
    X(FROM_INT, "float", 1, INT, FLOAT)           \
    X(FROM_UINT, "float", 1, UINT, FLOAT)         \
    X(TO_BITS, "floatBitsToUint", 1, FLOAT, UINT) \
    X(TO_HALF, "packHalf2x16", 1, FLOAT, UINT)    \
    X(FROM_HALF, "unpackHalf2x16", 1, UINT, FLOAT)

#define KT_GLSL_CODE(name, ...) KT_GLSL_##name,

// The comments give the operands, and after a semicolon the op's `number`.
typedef enum kt_glsl_code {
    KT_GLSL_ARITHMETIC(KT_GLSL_CODE) KT_GLSL_ARITHMETIC_COUNT,
    KT_GLSL_GATHER = KT_GLSL_ARITHMETIC_COUNT, // index; a word of the uniforms, to add it to
    KT_GLSL_TABLE,                             // index; the same in the IR's `table`
    KT_GLSL_SIZE,                              // level; 4 * slot + axis
    KT_GLSL_DDX,                               // value, mask
    KT_GLSL_DDY,

    // These hold from the start, wherever they stand, and have no line.
    KT_GLSL_CONSTANT, // ; its bits
    KT_GLSL_UNSET,    // the zero in a variable that nothing has written
    KT_GLSL_UNIFORM,  // ; its word
    KT_GLSL_INPUT,    // ; a varying, or 4 * attribute + component
    KT_GLSL_GRADIENT, // ; 2 * varying + axis
    KT_GLSL_BUILTIN,  // ; a kt_glsl_builtin

    KT_GLSL_CHANNEL, // read; which of its four results. They follow it in order.
    KT_GLSL_CARRY,   // first value; its KT_GLSL_UPDATE or 0. A variable of the next loop.
    KT_GLSL_READ,    // those of a kt_read that are present; which those are, and the slot
    KT_GLSL_UPDATE,  // carry, next value
    KT_GLSL_LOOP,
    KT_GLSL_REPEAT,  // mask; its KT_GLSL_LOOP
    KT_GLSL_SKIP,    // mask; the KT_GLSL_RESUME to go to if no lane needs what lies between
    KT_GLSL_RESUME,  //
    KT_GLSL_DISCARD, // mask
    KT_GLSL_OUTPUT,  // value; a kt_glsl_output

    // Events.
    KT_GLSL_LINE,   // its line is about to run
    KT_GLSL_ASSIGN, // where in the variable, then up to four values; one of `assignments`
    KT_GLSL_HAZARD  // the lanes that it concerns, then two values; a kt_glsl_hazard
} kt_glsl_code;

typedef enum kt_glsl_builtin {
    KT_GLSL_COLUMN, // plus 0.5, as is the row
    KT_GLSL_ROW,
    KT_GLSL_Z,
    KT_GLSL_INVERSE_W,
    KT_GLSL_POINT_X,
    KT_GLSL_POINT_Y,
    KT_GLSL_PRIMITIVE,
    KT_GLSL_FRONT_FACING,
    KT_GLSL_VERTEX_INDEX,
    KT_GLSL_INSTANCE_INDEX
} kt_glsl_builtin;

// The first four are the colour or the position.
typedef enum kt_glsl_output {
    KT_GLSL_DEPTH = 4,
    KT_GLSL_POINT_SIZE = 4,
    KT_GLSL_FIRST_VARYING,  // and then what is only captured
    KT_GLSL_MORE_COLORS = 5 // four for each
} kt_glsl_output;

// What GPUs disagree on. The comments give the two values of a KT_GLSL_HAZARD.
typedef enum kt_glsl_hazard {
    KT_GLSL_NO_HAZARD,
    KT_GLSL_INDEX_OUT_OF_RANGE,  // the index and the length
    KT_GLSL_NEGATIVE_BASE,       // of pow, and the exponent
    KT_GLSL_REVERSED_EDGES,      // of smoothstep, or the bounds of clamp
    KT_GLSL_BRANCHED_DERIVATIVE, // a sampler's slot, or all ones; if its quad has parted ways
    KT_GLSL_UNSET_READ,          // a value and one of `assignments`; once that value is used
    // These two are found at the operation itself.
    KT_GLSL_NOT_FINITE,
    KT_GLSL_HALF_OVERFLOW
} kt_glsl_hazard;

typedef enum kt_glsl_number {
    KT_GLSL_IS_FLOAT,
    KT_GLSL_IS_INT,
    KT_GLSL_IS_UINT,
    KT_GLSL_IS_BOOL,
    KT_GLSL_IS_BITS
} kt_glsl_number;

typedef struct kt_glsl_signature {
    const char *text;
    uint32_t operand_count;
    kt_glsl_number operands, result;
} kt_glsl_signature;

extern const kt_glsl_signature kt_glsl_signatures[KT_GLSL_ARITHMETIC_COUNT];

// The operation that makes a value. Every IR starts with these three.
typedef uint32_t kt_glsl_ref;
enum { KT_GLSL_FALSE, KT_GLSL_TRUE, KT_GLSL_NEVER_SET };

typedef struct kt_glsl_op {
    uint8_t code;    // a kt_glsl_code
    bool relaxed;    // mediump or lowp
    uint8_t builtin; // for kt_glsl_builtin_name(): the function that it is a step of, or 0
    uint8_t operand_count;
    uint32_t first_operand; // in the IR's `operands`
    uint32_t number;
    uint32_t line;    // for kt_glsl_place_of()
    uint32_t scope;   // one of the IR's `scopes`
    kt_glsl_ref mask; // the lanes for which the source reaches it
    bool unset;       // it, or an operand, may be what KT_GLSL_UNSET left
} kt_glsl_op;

// Whether it only moves or tests an operand, so that its result may be unset too. A test is no use
// yet, as glslang works out both sides of `hit && far < 1.0`.
static inline bool kt_glsl_may_be_unset(const kt_glsl_op *op) {
    return op->unset && ((op->code >= KT_GLSL_LESS && op->code <= KT_GLSL_COPY) ||
                         (op->code >= KT_GLSL_INT_LESS && op->code <= KT_GLSL_INT_EQUAL) ||
                         op->code == KT_GLSL_UNSET || op->code == KT_GLSL_CARRY);
}

// Such as "normalize".
const char *kt_glsl_builtin_name(uint32_t builtin);

// --- Debug information ---------------------------------------------------------------------------

typedef enum kt_glsl_kind {
    KT_GLSL_SCALAR,
    KT_GLSL_VECTOR,
    KT_GLSL_MATRIX,
    KT_GLSL_ARRAY,
    KT_GLSL_STRUCT,
    KT_GLSL_SAMPLER, // its value is a slot
    KT_GLSL_OPAQUE,  // SPIR-V's sampler without an image
    KT_GLSL_POINTER,
    KT_GLSL_VOID
} kt_glsl_kind;

// The user types, of four letters each, with which SPIR-V made from text is marked.
enum {
    KT_GLSL_BOOL_MARK = 'b' | 'o' << 8 | 'o' << 16 | 'l' << 24,
    KT_GLSL_LOWP_MARK = 'l' | 'o' << 8 | 'w' << 16 | 'p' << 24
};

// SPIR-V's decorations. Each number is one more than its own, and 0 if it is absent.
typedef struct kt_glsl_qualifiers {
    uint32_t builtin, location, binding, offset, array_stride, matrix_stride;
    bool flat, noperspective, centroid, row_major, relaxed, block, second_source;
    bool shared, packed; // a block's layout
    bool was_bool, lowp; // only text tells these; the first is a block's uint
} kt_glsl_qualifiers;

typedef struct kt_glsl_member {
    const char *name;
    const struct kt_glsl_type *type;
    uint32_t first; // of the struct's numbers
    uint32_t word;  // in a uniform block
    kt_glsl_qualifiers is;
} kt_glsl_member;

typedef struct kt_glsl_type {
    kt_glsl_kind kind;
    const char *name;                   // of a struct
    kt_uniform_type scalar;             // up to KT_GLSL_MATRIX, and of a sampler's texels
    uint32_t size;                      // the numbers in it
    uint32_t count;                     // of components, columns, elements or members
    const struct kt_glsl_type *element; // or what it points to
    const kt_glsl_member *members;
    uint32_t depth, block_words;
    kt_glsl_qualifiers is;
    uint32_t dimension; // a sampler's, as in SPIR-V
    bool arrayed, shadow, has_samples;
} kt_glsl_type;

// Of a scalar, vector or matrix.
kt_uniform_type kt_glsl_uniform_type(const kt_glsl_type *type);

// Uniforms are not among these: kt_glsl_describe() has them.
typedef struct kt_glsl_variable {
    const char *name;
    const kt_glsl_type *type;
    const char *function; // NULL for a global, an input or an output
    // A local is in scope from its first use to the end of the innermost block with all its uses.
    uint32_t first_line, last_line;
    bool relaxed;
} kt_glsl_variable;

// A scalar, vector or column that gets a value. Inputs and parameters get theirs in this way too.
// A variable that is read while it may be unset is listed whole.
typedef struct kt_glsl_assignment {
    const char *name; // such as "hit.normal", or "weights[]" where the index varies
    const kt_glsl_variable *variable;
    const kt_glsl_type *type;
} kt_glsl_assignment;

// A call or a loop that an operation is inside. Scope 0 is the entry point.
typedef struct kt_glsl_scope {
    uint32_t parent;
    const char *function; // NULL for a loop
    uint32_t line;        // of the call or the loop
    kt_glsl_ref turn;     // a loop's, from 0
} kt_glsl_scope;

typedef struct kt_glsl_ir {
    kt_glsl_stage stage;
    kt_glsl_op *ops;
    kt_glsl_ref *operands;
    uint32_t *table;
    kt_glsl_assignment *assignments;
    kt_glsl_scope *scopes;
    const char *
        *files; // of a text: its own name, then those of its prologue, epilogue and includes
    uint32_t op_count, operand_count, table_count, assignment_count, scope_count, file_count;
} kt_glsl_ir;

// NULL for a vertex stage that the program lacks.
const kt_glsl_ir *kt_glsl_ir_of(const kt_glsl_program *program, kt_glsl_stage stage);

static inline const kt_glsl_ref *kt_glsl_operands(const kt_glsl_ir *ir, const kt_glsl_op *op) {
    return ir->operands + op->first_operand;
}

static inline bool kt_glsl_has_op(const kt_glsl_ir *ir, kt_glsl_code code, uint32_t number) {
    bool has = false;
    for (uint32_t index = 0; index < ir->op_count; index++) {
        has |= ir->ops[index].code == code && ir->ops[index].number == number;
    }
    return has;
}

// A line's top bits tell its file.
enum { KT_GLSL_LINE_BITS = 24 };

typedef struct kt_glsl_place {
    const char *file;
    int line; // 0: unknown
} kt_glsl_place;

// A line's file is the user's text, these two that go around it, or an include.
enum { KT_GLSL_PROLOGUE_FILE = 1, KT_GLSL_EPILOGUE_FILE, KT_GLSL_FIRST_INCLUDED_FILE };

static inline bool kt_glsl_is_wrapping(uint32_t line) {
    const uint32_t file = line >> KT_GLSL_LINE_BITS;
    return file == KT_GLSL_PROLOGUE_FILE || file == KT_GLSL_EPILOGUE_FILE;
}

static inline kt_glsl_place kt_glsl_place_of(const kt_glsl_ir *ir, uint32_t line) {
    const uint32_t file = line >> KT_GLSL_LINE_BITS;
    return (kt_glsl_place){ir->files[file < ir->file_count ? file : 0],
                           (int)(line & ((1U << KT_GLSL_LINE_BITS) - 1))};
}

// --- Watching ------------------------------------------------------------------------------------

// A trace gets a kt_step for each line, assignment, discard and hazard of its pixel, and one before
// each fetch. Their `origin` has the operation, the turn of the innermost loop, the bits, and for
// an assignment the place in its variable. A hazard's values are its operation's operands and
// result.

enum { KT_GLSL_MAX_LANES = 16, KT_GLSL_NOTE_WORDS = 8 * KT_GLSL_MAX_LANES };

// One operation or event that has just run, for one block of pixels or one vector of vertices.
typedef struct kt_glsl_moment {
    const kt_glsl_ir *ir;
    const kt_glsl_op *op;  // NULL: this block or vector has ended
    kt_glsl_hazard hazard; // that the `active` lanes have met there
    const kt_draw *draw;
    uint32_t lanes;   // 4 in a trace, as a quad; otherwise a block of the instruction set
    uint32_t width;   // lanes in a row of the block
    int32_t x, y;     // of its first pixel
    uint32_t active;  // as bits: the lanes that are drawn, in the op's mask and not discarded
    uint32_t *values; // `lanes` for each operation; the watcher may change this one's
    const int32_t *vertices; // the index of each lane's
    uint32_t *notes;         // KT_GLSL_NOTE_WORDS for the watcher, which start as zeros
} kt_glsl_moment;

static inline uint32_t *kt_glsl_value(const kt_glsl_moment *moment, kt_glsl_ref ref) {
    return moment->values + (size_t)ref * moment->lanes;
}

// What a trace of that lane gets.
kt_step kt_glsl_step_of(const kt_glsl_moment *moment, uint32_t lane);
// An int, a uint or a bool is converted.
float kt_glsl_as_float(kt_uniform_type scalar, uint32_t bits);

// It is called from every thread that draws or traces.
typedef void kt_glsl_watcher(void *user, const kt_glsl_moment *moment);

// Besides the end of each block.
typedef enum kt_glsl_interest {
    KT_GLSL_EVERY_STEP,
    KT_GLSL_ASSIGNMENTS,
    KT_GLSL_HAZARDS
} kt_glsl_interest;

// A shader that draws and traces as the program's does, but slowly, and tells the watcher what
// interests it. Operations on constants alone were worked out beforehand, unless they make a NaN or
// an infinity. A run that only looks for discards is not told.
typedef struct kt_glsl_watch kt_glsl_watch;

kt_glsl_watch *kt_glsl_watch_create(const kt_glsl_program *program, kt_glsl_interest interest,
                                    kt_glsl_watcher *watcher, void *user, kt_error *error);
const kt_shader *kt_glsl_watch_shader(const kt_glsl_watch *watch);
// Accepts NULL.
void kt_glsl_watch_destroy(kt_glsl_watch *watch);

#endif
