// Reads the steps of a GLSL shader.
#include "program.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const kt_glsl_ir *kt_ir_of_draw(const kt_draw *draw, kt_glsl_stage stage) {
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    return program ? kt_glsl_ir_of(program, stage) : NULL;
}

kt_journey kt_journey_of(const kt_draw *draw, const kt_fragment *fragment,
                         const kt_traced_vertex *vertex) {
    return (kt_journey){draw, kt_ir_of_draw(draw, vertex ? KT_GLSL_VERTEX : KT_GLSL_FRAGMENT),
                        vertex ? vertex->steps : fragment->steps,
                        vertex ? vertex->step_count : fragment->step_count};
}

const kt_glsl_op *kt_op_at(const kt_journey *journey, uint32_t at) {
    return &journey->ir
                ->ops[journey->steps[at - (at && journey->steps[at].fetch)].origin.operation];
}

uint32_t kt_call_around(const kt_glsl_ir *ir, uint32_t scope) {
    while (!ir->scopes[scope].function && scope) {
        scope = ir->scopes[scope].parent;
    }
    return scope;
}

bool kt_scope_holds(const kt_glsl_ir *ir, uint32_t outer, uint32_t scope) {
    while (scope > outer) {
        scope = ir->scopes[scope].parent;
    }
    return scope == outer;
}

// Scope 1 is the entry point's own call.
bool kt_is_users_call(const kt_glsl_ir *ir, uint32_t scope) {
    return scope > 1 && ir->scopes[scope].function && !kt_glsl_is_wrapping(ir->scopes[scope].line);
}

const char *kt_source_of(const kt_draw *draw, kt_glsl_stage stage, uint32_t file) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(kt_glsl_program_of(draw->shader));
    const kt_glsl_source *source = stage == KT_GLSL_VERTEX ? &desc->vertex : &desc->fragment;
    if (kt_glsl_is_spirv(source->data, source->size) ||
        file >= kt_ir_of_draw(draw, stage)->file_count ||
        kt_glsl_is_wrapping(file << KT_GLSL_LINE_BITS)) {
        return NULL;
    }
    return file == 0 ? source->data : source->includes[file - KT_GLSL_FIRST_INCLUDED_FILE].text;
}

void kt_name_slot(const kt_draw *draw, uint32_t slot, char *name, size_t size) {
    const char *own = kt_sampler_name(draw, slot);
    (void)(own ? snprintf(name, size, "%s", own) : snprintf(name, size, "slot %u", slot));
}

// --- Hazards -------------------------------------------------------------------------------------

kt_hazard kt_hazard_of(kt_glsl_hazard hazard) {
    static const kt_hazard kinds[] = {[KT_GLSL_INDEX_OUT_OF_RANGE] = KT_HAZARD_INDEX,
                                      [KT_GLSL_NEGATIVE_BASE] = KT_HAZARD_POW,
                                      [KT_GLSL_REVERSED_EDGES] = KT_HAZARD_EDGES,
                                      [KT_GLSL_BRANCHED_DERIVATIVE] = KT_HAZARD_DERIVATIVE,
                                      [KT_GLSL_UNSET_READ] = KT_HAZARD_UNINITIALISED,
                                      [KT_GLSL_NOT_FINITE] = KT_HAZARD_NAN,
                                      [KT_GLSL_HALF_OVERFLOW] = KT_HAZARD_MEDIUMP};
    return kinds[hazard];
}

#define SAY(...) (void)snprintf(message, KT_MESSAGE_BYTES, __VA_ARGS__)

// A NaN's sign depends on the CPU.
static double shown(const kt_step *step, uint32_t index) {
    return isnan(step->value[index]) ? (double)NAN : (double)step->value[index];
}

static void describe_result(const kt_glsl_ir *ir, const kt_step *step, char *message) {
    const kt_glsl_op *op = &ir->ops[step->origin.operation];
    if (op->code == KT_GLSL_DDX || op->code == KT_GLSL_DDY) {
        SAY("a derivative takes a NaN or an infinity from a neighbour");
        return;
    }
    if (op->code >= KT_GLSL_ARITHMETIC_COUNT) {
        uint32_t worst = 0;
        while (worst + 1 < step->components && fabsf(step->value[worst]) <= 65504) {
            worst++;
        }
        SAY("%s = %.6g",
            op->code == KT_GLSL_ASSIGN ? ir->assignments[op->number].name : "an output",
            shown(step, worst));
        return;
    }
    const char *text = kt_glsl_signatures[op->code].text;
    const char *within = op->builtin ? kt_glsl_builtin_name(op->builtin) : text;
    if (strcmp(within, "normalize") == 0 && op->code == KT_GLSL_DIV && step->value[1] == 0) {
        SAY("normalize() of a vector of length 0 = nan");
        return;
    }
    if (strcmp(within, "pow") == 0 && isnan(step->value[step->components - 1])) {
        SAY(op->code == KT_GLSL_LOG2 ? "pow(%.6g, ...) = nan" : "pow(0, %.6g) = nan",
            shown(step, 0));
        return;
    }
    if (op->operand_count == 1) {
        SAY("%s(%.6g) = %.6g", text, shown(step, 0), shown(step, 1));
    } else if (text[1]) {
        SAY("%s(%.6g, %.6g) = %.6g", text, shown(step, 0), shown(step, 1), shown(step, 2));
    } else {
        SAY("%.6g %s %.6g = %.6g", shown(step, 0), text, shown(step, 1), shown(step, 2));
    }
    if (strcmp(within, text) != 0) {
        const size_t used = strlen(message);
        (void)snprintf(message + used, KT_MESSAGE_BYTES - used, " within %s()", within);
    }
}

void kt_describe_hazard(const kt_glsl_ir *ir, const kt_step *step, char message[KT_MESSAGE_BYTES]) {
    const kt_glsl_op *op = &ir->ops[step->origin.operation];
    const uint32_t *bits = step->origin.bits;
    const char *builtin = op->builtin ? kt_glsl_builtin_name(op->builtin) : "";
    switch ((kt_glsl_hazard)step->origin.hazard) {
    case KT_GLSL_INDEX_OUT_OF_RANGE:
        SAY("index %d is outside 0 to %u", (int32_t)bits[0], bits[1] - 1);
        break;
    case KT_GLSL_NEGATIVE_BASE:
        SAY("pow(%.6g, %.6g) has a negative base", shown(step, 0), shown(step, 1));
        break;
    case KT_GLSL_REVERSED_EDGES:
        SAY("%s() goes from %.6g to %.6g, but must rise", builtin, shown(step, 0), shown(step, 1));
        break;
    case KT_GLSL_BRANCHED_DERIVATIVE:
        SAY("%s is reached by only part of a 2x2 quad",
            (int32_t)bits[0] < 0 ? "a derivative" : "a mipmapped texture()");
        break;
    case KT_GLSL_UNSET_READ:
        SAY(op->code == KT_GLSL_OUTPUT ? "%s is not all written" : "%s is used before it is set",
            op->code == KT_GLSL_HAZARD    ? ir->assignments[bits[1]].name
            : op->code != KT_GLSL_OUTPUT  ? "a value"
            : ir->stage == KT_GLSL_VERTEX ? "gl_Position"
                                          : "the colour");
        break;
    default: describe_result(ir, step, message);
    }
    if (step->origin.hazard == KT_GLSL_HALF_OVERFLOW) {
        const size_t used = strlen(message);
        (void)snprintf(message + used, KT_MESSAGE_BYTES - used, " is mediump, and beyond 65504");
    }
}
