// Random fragment shaders as trees, their text, and a naive evaluator of them. The evaluator is
// written from docs/glsl-rules.md, and shares no code with glsl/ or the shader headers.
#ifndef KT_TESTS_GLSL_ORACLE_TREE_H
#define KT_TESTS_GLSL_ORACLE_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TREE_WIDTH = 16, TREE_HEIGHT = 8, MAX_WORDS = 32, MAX_ARGUMENTS = 5 };

// A bool is 0 or 1.
typedef union word {
    float f;
    int32_t i;
    uint32_t u;
} word;

// --- Types and built-in functions ----------------------------------------------------------------

typedef struct type {
    const char *name;
    char base; // 'f', 'i', 'u' or 'b'; 0 for an array or a struct
    uint32_t size, count;
    const struct type *element; // NULL for a scalar or a struct
    const struct type *members[4];
} type;

// A struct's members are a, b, c and d.
extern const char struct_declarations[];
extern const type tree_types[];
extern const uint32_t tree_type_count;

// One column of one row is a scalar. NULL if there is no such type.
const type *type_of(char base, uint32_t columns, uint32_t rows);
const type *part_of(const type *whole, uint32_t index, uint32_t *offset);

typedef struct value {
    const type *type;
    word at[MAX_WORDS];
} value;

// In `format`, $ is the next argument and # the result's type. Each signature has a letter for the
// result and then one for each argument: see shape_of() in random.c.
typedef struct builtin {
    const char *format, *signatures;
    word (*each)(word a, word b, word c); // for each component, or else:
    void (*whole)(value *out, const value *in);
} builtin;

extern const builtin builtins[];
extern const uint32_t builtin_count;

// --- Trees ---------------------------------------------------------------------------------------

typedef enum passing { BY_VALUE, OUT, IN_OUT } passing;

typedef struct variable {
    char name[16];
    const type *type;
    uint32_t slot;
    bool is_read_only;
    passing passing;
    const struct variable *earlier; // in scope
} variable;

typedef enum node_kind {
    LITERAL,   // number
    VARIABLE,  //
    PART,      // of the first; the second is the index, or else `number` is the member
    SWIZZLE,   // of the first; `number` has two bits for each component
    CONSTRUCT, //
    BUILT_IN,  //
    CALL,      // `number` is the slot where its out parameters lie between calls
    CHOICE,    // ?:, which && and || are too, as `number` tells
    FETCH,     // from the shader's texture
    DERIVE,    // `number` is 0 for dFdx and 1 for dFdy

    DECLARE, // a variable, with the first as its value unless that is NULL
    ASSIGN,  // place, value; `builtin` makes it compound
    IF,      // condition, then, else
    SWITCH,  // selector, body
    CASE,    // number
    DEFAULT,
    FOR, // condition, body, step
    WHILE,
    DO,
    BREAK,
    CONTINUE,
    RETURN,
    DISCARD,
    EMPTY
} node_kind;

enum { TERNARY, LOGICAL_AND, LOGICAL_OR };

typedef struct node {
    node_kind kind;
    const type *type;
    word number;
    const variable *variable;
    const builtin *builtin;
    const struct procedure *function;
    const struct node *parts[MAX_ARGUMENTS + 1]; // up to a NULL
    struct node *next;                           // statement
} node;

typedef struct procedure {
    const type *result; // NULL for main()
    const variable *parameters[MAX_ARGUMENTS + 1];
    const node *body;
    uint32_t first_slot, end_slot;
    uint32_t cost;
    bool is_pure; // it writes only its own variables
} procedure;

enum { MAX_NODES = 8192, MAX_VARIABLES = 512, MAX_FUNCTIONS = 5, MAX_SLOTS = 4096 };

// The variables start with gl_FragCoord.xy, then the uniforms, the output and the other globals.
typedef struct tree {
    bool is_desktop;
    node nodes[MAX_NODES];
    variable variables[MAX_VARIABLES];
    procedure functions[MAX_FUNCTIONS]; // the last is main()
    uint32_t node_count, variable_count, function_count, slot_count;
    uint32_t output, global_end; // among the variables
    word first_slots[MAX_SLOTS]; // the uniforms, and zeros
    word texels[TREE_HEIGHT][TREE_WIDTH][4];
} tree;

// The bytes make every choice, and zeros make the plainest. Both are for free().
tree *tree_of_bytes(const uint8_t *bytes, size_t size);
tree *tree_of_seed(uint32_t seed);
// Makes a statement do less, unless a loop needs it. False if the node stays as it was.
bool tree_trim(node *n);
// For free(). The texture is `data`.
char *tree_text(const tree *t);

typedef struct naive_pixel {
    bool is_discarded;
    word color[4];
} naive_pixel;

void naive_draw(const tree *t, naive_pixel pixels[TREE_HEIGHT][TREE_WIDTH]);

#endif
