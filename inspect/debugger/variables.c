// The variables of a GLSL shader at a stop. Each value is that of the latest assignment before it.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

typedef struct lookup {
    const kt_stop *stop;
    const kt_glsl_variable *variable; // NULL for a uniform
    uint32_t call;                    // that a local belongs to
    json_t *found;
    bool skips_unset;
    // Filled from the stop backwards, as far as is needed.
    uint32_t *numbers, unread;
    enum { UNKNOWN, UNSET, SET } * states;
} lookup;

static void read_back(lookup *self) {
    const kt_journey *journey = &self->stop->journey;
    const kt_step *step = &journey->steps[--self->unread];
    const kt_glsl_op *op = kt_op_at(journey, self->unread);
    if (self->variable->function && !kt_scope_holds(journey->ir, self->call, op->scope)) {
        // A hazard may name a read from before the call.
        self->unread = step->origin.hazard ? self->unread : 0;
    } else if (op->code == KT_GLSL_ASSIGN && !step->origin.hazard &&
               journey->ir->assignments[op->number].variable == self->variable) {
        for (uint32_t index = 0; index < step->components; index++) {
            const uint32_t place = step->origin.offset + index;
            if (place < self->variable->type->size && self->states[place] == UNKNOWN) {
                const bool is_unset =
                    kt_glsl_operands(journey->ir, op)[1 + index] == KT_GLSL_NEVER_SET;
                self->states[place] = is_unset ? UNSET : SET;
                self->numbers[place] = step->origin.bits[index];
            }
        }
    }
}

static void add_part(void *user, const kt_part *part) {
    lookup *self = user;
    json_t *value = json_array();
    bool is_set = !self->variable;
    for (uint32_t index = 0; index < part->count; index++) {
        const uint32_t place = part->places[index];
        if (!self->variable) {
            value = kt_json_append(
                value,
                kt_json_number(part->scalar, kt_glsl_draw_word(self->stop->journey.draw, place)));
            continue;
        }
        while (self->states[place] == UNKNOWN && self->unread > 0) {
            read_back(self);
        }
        is_set |= self->states[place] == SET;
        value = kt_json_append(value, self->states[place] == SET
                                          ? kt_json_number(part->scalar, self->numbers[place])
                                          : json_string("unset"));
    }
    if (!is_set && self->skips_unset) {
        json_decref(value);
    } else {
        self->found = kt_json_insert(self->found, part->name, value);
    }
}

static void add_variable(lookup *self, const kt_glsl_variable *variable, const char *name) {
    self->variable = variable;
    self->unread = self->stop->at;
    self->numbers = calloc(variable->type->size + 1, sizeof *self->numbers);
    self->states = calloc(variable->type->size + 1, sizeof *self->states);
    if (self->numbers && self->states) {
        (void)kt_each_part(variable, name, add_part, self);
    } else {
        json_decref(self->found);
        self->found = NULL;
    }
    free(self->numbers);
    free(self->states);
}

// `function` is NULL for globals.
static bool is_in_scope(const kt_glsl_variable *variable, const char *function, uint32_t line) {
    return variable->function == function &&
           (!function || (variable->first_line <= line && line <= variable->last_line));
}

// An inner one hides the others.
static const kt_glsl_variable *find_variable(const kt_glsl_ir *ir, const char *function,
                                             uint32_t line, const char *name) {
    const kt_glsl_variable *found = NULL, *last = NULL;
    for (const kt_glsl_assignment *each = ir->assignments;
         each < ir->assignments + ir->assignment_count; last = each++->variable) {
        const kt_glsl_variable *own = each->variable;
        if (own != last && own != found && is_in_scope(own, function, line) &&
            (!found || own->first_line > found->first_line) &&
            kt_each_part(own, name, NULL, NULL)) {
            found = own;
        }
    }
    return found;
}

// A scope is known only by its variable's uses, and the declaration may lie further out.
static const kt_glsl_variable *find_nearby(const kt_glsl_ir *ir, const char *function,
                                           uint32_t line, const char *name) {
    const kt_glsl_variable *found = NULL;
    for (uint32_t index = 0; index < ir->assignment_count; index++) {
        const kt_glsl_variable *own = ir->assignments[index].variable;
        const bool is_better =
            !found || (own->first_line <= line && own->first_line > found->first_line);
        if (own->function == function && is_better && kt_each_part(own, name, NULL, NULL)) {
            found = own;
        }
    }
    return found;
}

// Those of the stop's own function come first, then globals, uniforms and constants, then the
// callers'.
static void add_named(lookup *self, const char *name) {
    const kt_glsl_ir *ir = self->stop->journey.ir;
    const char *colons = strstr(name, "::"), *rest = colons ? colons + 2 : name;
    const size_t length = colons ? (size_t)(colons - name) : 0;
    const kt_glsl_variable *found = NULL;
    uint32_t line = self->stop->op->line;
    for (uint32_t scope = self->stop->call; scope && !found;) {
        const kt_glsl_scope *call = &ir->scopes[self->call = scope];
        if (!colons || (strncmp(call->function, name, length) == 0 && !call->function[length])) {
            found = find_variable(ir, call->function, line, rest);
            if (!found && !colons && scope == self->stop->call &&
                !(found = find_variable(ir, NULL, 0, name)) &&
                (kt_each_uniform_part(self->stop->journey.draw, name, add_part, self) ||
                 kt_add_constant(self->stop, name, &self->found))) {
                return;
            }
            found = found ? found : find_nearby(ir, call->function, line, rest);
        }
        line = call->line;
        scope = kt_call_around(ir, call->parent);
    }
    if (found) {
        add_variable(self, found, rest);
    }
}

// Replaces each index that is a variable by its value, from the innermost on.
static bool resolve_indices(const kt_stop *stop, char name[KT_PART_NAME_BYTES]) {
    for (size_t at = strlen(name); at-- > 0;) {
        char *open = name + at, *close = open + 1;
        for (int depth = 1;
             *open == '[' && *close && (depth += (*close == '[') - (*close == ']'));) {
            close++;
        }
        if (*open != '[' || !*close || open + 1 + strspn(open + 1, "0123456789") == close) {
            continue;
        }
        char rest[KT_PART_NAME_BYTES];
        (void)snprintf(rest, sizeof rest, "%s", close);
        *close = '\0';
        lookup inner = {stop, .found = json_object()};
        add_named(&inner, open + 1);
        const json_t *index =
            json_array_get(json_object_iter_value(json_object_iter(inner.found)), 0);
        const bool is_whole = json_is_integer(index);
        (void)snprintf(open + 1, KT_PART_NAME_BYTES - at - 1, "%" JSON_INTEGER_FORMAT "%.200s",
                       json_integer_value(index), rest);
        json_decref(inner.found);
        if (!is_whole) {
            return false;
        }
    }
    return true;
}

json_t *kt_variables_named(const kt_stop *stop, const char *name) {
    lookup self = {stop, .found = json_object()};
    char resolved[KT_PART_NAME_BYTES];
    (void)snprintf(resolved, sizeof resolved, "%s", name);
    if (stop->op && *name && resolve_indices(stop, resolved)) {
        add_named(&self, resolved);
    }
    return self.found;
}

json_t *kt_variables_at(const kt_stop *stop, bool with_uniforms) {
    const kt_glsl_ir *ir = stop->journey.ir;
    lookup self = {stop, .call = stop->call, .found = json_object(), .skips_unset = !with_uniforms};
    if (with_uniforms) {
        (void)kt_each_uniform_part(stop->journey.draw, "", add_part, &self);
    }
    for (int local = 0; local < 2; local++) {
        const char *function = local ? ir->scopes[stop->call].function : NULL;
        for (uint32_t index = 0; index < ir->assignment_count; index++) {
            const kt_glsl_variable *own = ir->assignments[index].variable;
            uint32_t first = is_in_scope(own, function, stop->op->line) ? index : 0;
            while (first > 0 && ir->assignments[first - 1].variable != own) {
                first--;
            }
            if (first == 0 && is_in_scope(own, function, stop->op->line) &&
                (!local || find_variable(ir, function, stop->op->line, own->name) == own)) {
                add_variable(&self, own, "");
            }
        }
    }
    return self.found;
}
