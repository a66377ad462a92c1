// Operations as primitives. Each must give the bits of its definition in lanes/operations.h.
#ifndef KT_GLSL_EMIT_RECIPES_H
#define KT_GLSL_EMIT_RECIPES_H

#include "target.h"

// The operation's operands, two temporaries, and constants.
typedef enum ingredient {
    X,
    Y,
    Z,
    S,
    T,
    K_ZERO,
    K_ONE,
    K_SIGN,
    K_SIZE,
    K_16,
    K_31,
    K_FFFF,
    K_65536,
    K_LEAST_INT,
    K_MOST_INT,
    K_NAN,
    INGREDIENT_COUNT
} ingredient;

enum { CONSTANT_COUNT = INGREDIENT_COUNT - K_ZERO, MAX_RECIPE = 6 };
extern const uint32_t kt_glsl_recipe_constants[CONSTANT_COUNT];

// One with a single operand takes it as `b`. The last writes the result, whatever its `out`.
typedef struct stroke {
    uint8_t what, out, a, b, mask;
} stroke;

// It ends with END_OF_RECIPE, which comes first if the interpreter must do the step.
const stroke *kt_glsl_recipe_of(const kt_glsl_ir *ir, const kt_glsl_step *step);

#endif
