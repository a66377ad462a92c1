// What a watched operation means for one lane.
#include "glsl.h"

#include <string.h>

float kt_glsl_as_float(kt_uniform_type scalar, uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return scalar == KT_UNIFORM_INT    ? (float)(int32_t)bits
           : scalar == KT_UNIFORM_UINT ? (float)bits
           : scalar == KT_UNIFORM_BOOL ? (float)(bits != 0)
                                       : number;
}

static void add_value(kt_step *step, kt_uniform_type scalar, uint32_t bits) {
    step->origin.bits[step->components] = bits;
    step->value[step->components++] = kt_glsl_as_float(scalar, bits);
}

kt_step kt_glsl_step_of(const kt_glsl_moment *moment, uint32_t lane) {
    const kt_glsl_ir *ir = moment->ir;
    const kt_glsl_op *op = moment->op;
    const kt_glsl_ref ref = (kt_glsl_ref)(op - ir->ops), *operands = kt_glsl_operands(ir, op);
    const kt_glsl_place place = kt_glsl_place_of(ir, op->line);
    uint32_t loop = op->scope;
    while (loop && ir->scopes[loop].function) {
        loop = ir->scopes[loop].parent;
    }
    kt_step step = {op->code == KT_GLSL_DISCARD ? "discard" : "", place.file, place.line,
                    .origin = {ref, moment->hazard,
                               .turn = kt_glsl_value(moment, ir->scopes[loop].turn)[lane]}};
    if (op->code == KT_GLSL_ASSIGN) {
        const kt_glsl_assignment *assigned = &ir->assignments[op->number];
        step.name = moment->hazard ? "" : assigned->name;
        step.origin.offset = kt_glsl_value(moment, operands[0])[lane];
        for (uint32_t index = 1; index < op->operand_count; index++) {
            add_value(&step, assigned->type->scalar, kt_glsl_value(moment, operands[index])[lane]);
        }
    } else if (moment->hazard) {
        for (uint32_t index = op->code == KT_GLSL_HAZARD; index < op->operand_count && index < 3;
             index++) {
            add_value(&step, KT_UNIFORM_FLOAT, kt_glsl_value(moment, operands[index])[lane]);
        }
        if (op->code < KT_GLSL_ARITHMETIC_COUNT) {
            add_value(&step, KT_UNIFORM_FLOAT, kt_glsl_value(moment, ref)[lane]);
        }
    }
    return step;
}
