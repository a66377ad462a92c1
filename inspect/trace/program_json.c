// The steps of a GLSL shader as JSON: its assignments, fetches and hazards, with their loops.
#include "trace.h"

#include <stdlib.h>
#include <string.h>

// Of more, the middle is left out.
enum { MOST_STEPS = 20000, MOST_HAZARDS = 64 };

json_t *kt_json_number(kt_uniform_type scalar, uint32_t bits) {
    return scalar == KT_UNIFORM_BOOL   ? json_boolean(bits)
           : scalar == KT_UNIFORM_INT  ? json_integer((int32_t)bits)
           : scalar == KT_UNIFORM_UINT ? json_integer(bits)
                                       : kt_json_float(kt_glsl_as_float(scalar, bits));
}

static json_t *assignment_json(const kt_journey *journey, const kt_glsl_op *op,
                               const kt_step *step) {
    const kt_glsl_assignment *assigned = &journey->ir->assignments[op->number];
    char name[KT_PART_NAME_BYTES];
    kt_name_part(assigned->variable, step->origin.offset, name);
    json_t *value = json_array();
    for (uint32_t index = 0; index < step->components; index++) {
        const bool is_unset = kt_glsl_operands(journey->ir, op)[1 + index] == KT_GLSL_NEVER_SET;
        value = kt_json_append(
            value, is_unset ? json_string("unset")
                            : kt_json_number(assigned->type->scalar, step->origin.bits[index]));
    }
    return json_pack("{so so}", "name", kt_json_text(name), "value", value);
}

json_t *kt_json_program_step(const kt_frame *frame, const kt_journey *journey, uint32_t at) {
    const kt_step *step = &journey->steps[at];
    const kt_glsl_op *op = kt_op_at(journey, at);
    json_t *own;
    if (step->origin.hazard) {
        char message[KT_MESSAGE_BYTES];
        kt_describe_hazard(journey->ir, step, message);
        own = json_pack("{ss ss so}", "name", "hazard", "hazard",
                        kt_hazard_name(kt_hazard_of(step->origin.hazard)), "message",
                        kt_json_text(message));
    } else if (op->code == KT_GLSL_ASSIGN) {
        own = assignment_json(journey, op, step);
    } else {
        own = json_pack("{ss so}", "name", step->name, "value",
                        kt_json_floats(step->value, step->components));
    }
    if (step->fetch) {
        char sampler[KT_PART_NAME_BYTES];
        kt_name_slot(journey->draw, step->fetch->slot, sampler, sizeof sampler);
        own = kt_json_insert(
            own, "fetch",
            kt_json_insert(kt_json_fetch(frame, step->fetch), "sampler", kt_json_text(sampler)));
    }
    return kt_json_merge(
        own, json_pack("{so si}", "file", kt_json_text(step->file), "line", step->line));
}

bool kt_step_tells(const kt_journey *journey, uint32_t at) {
    const kt_step *step = &journey->steps[at];
    const kt_glsl_op *op = kt_op_at(journey, at);
    bool is_set = op->code != KT_GLSL_ASSIGN;
    for (uint32_t index = 1; !is_set && index < op->operand_count; index++) {
        is_set = kt_glsl_operands(journey->ir, op)[index] != KT_GLSL_NEVER_SET;
    }
    return step->origin.hazard || (*step->name && is_set && !kt_glsl_is_wrapping(op->line));
}

typedef struct writer {
    const kt_frame *frame;
    const kt_journey *journey;
    uint32_t *turns; // the latest of each scope
    const kt_step *hazards[MOST_HAZARDS];
    uint32_t hazard_count;
} writer;

static json_t *with_context(const writer *self, json_t *own, uint32_t scope) {
    const kt_glsl_ir *ir = self->journey->ir;
    json_t *turns = json_array(), *loops = json_array();
    int depth = 0, failures = 0;
    for (uint32_t at = scope; at; at = ir->scopes[at].parent) {
        depth += kt_is_users_call(ir, at);
        if (!ir->scopes[at].function) {
            failures |=
                json_array_insert_new(turns, 0, json_integer((json_int_t)self->turns[at] + 1));
            failures |= json_array_insert_new(
                loops, 0, json_integer(kt_glsl_place_of(ir, ir->scopes[at].line).line));
        }
    }
    json_t *context = json_pack("{so si so so}", "function",
                                kt_json_text(ir->scopes[kt_call_around(ir, scope)].function),
                                "depth", depth, "turns", turns, "loops", loops);
    if (failures) {
        json_decref(context);
    }
    return kt_json_merge(own, failures ? NULL : context);
}

static void note_turn(const writer *self, uint32_t at) {
    const kt_glsl_ir *ir = self->journey->ir;
    uint32_t loop = kt_op_at(self->journey, at)->scope;
    while (loop && ir->scopes[loop].function) {
        loop = ir->scopes[loop].parent;
    }
    const kt_step *step = &self->journey->steps[at];
    if (!step->fetch && !step->origin.hazard) {
        self->turns[loop] = step->origin.turn;
    }
}

// Each kind counts once on each line.
static bool is_new_hazard(writer *self, const kt_step *step) {
    for (uint32_t index = 0; index < self->hazard_count; index++) {
        const kt_step *known = self->hazards[index];
        if (known->line == step->line && known->origin.hazard == step->origin.hazard) {
            return false;
        }
    }
    if (self->hazard_count == MOST_HAZARDS) {
        return false;
    }
    self->hazards[self->hazard_count++] = step;
    return true;
}

static json_t *gap_json(const char *why) {
    return json_pack("{ss ss}", "name", "...", "gap", why);
}

json_t *kt_json_program_steps(const kt_frame *frame, const kt_journey *journey) {
    writer self = {frame, journey, .turns = calloc(journey->ir->scope_count, sizeof(uint32_t))};
    json_t *array = self.turns ? json_array() : NULL;
    uint32_t total = 0, told = 0;
    for (uint32_t at = 0; at < journey->count; at++) {
        total += !journey->steps[at].origin.hazard && kt_step_tells(journey, at);
    }
    for (uint32_t at = 0; array && at < journey->count; at++) {
        const kt_step *step = &journey->steps[at];
        note_turn(&self, at);
        bool is_kept =
            step->origin.hazard ? is_new_hazard(&self, step) : kt_step_tells(journey, at);
        if (is_kept && !step->origin.hazard) {
            is_kept = told < MOST_STEPS / 2 || total - told <= MOST_STEPS / 2;
            if (!is_kept && told == MOST_STEPS / 2) {
                char why[96];
                (void)snprintf(why, sizeof why, "%u steps are left out; karat debug has them all",
                               total - MOST_STEPS);
                array = kt_json_append(array, gap_json(why));
            }
            told++;
        }
        if (is_kept) {
            array =
                kt_json_append(array, with_context(&self, kt_json_program_step(frame, journey, at),
                                                   kt_op_at(journey, at)->scope));
        }
    }
    free(self.turns);
    return journey->count < KT_MAX_STEPS ? array : kt_json_append(array, gap_json(KT_STEPS_END));
}
