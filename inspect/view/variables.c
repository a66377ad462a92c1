// Reads one GLSL variable at every pixel of a pass.
#include "gauges.h"

#include <stdlib.h>
#include <string.h>

// In a watcher's notes, after four rows of values.
enum { TIMES = 4 * KT_GLSL_MAX_LANES, LANES = TIMES + KT_GLSL_MAX_LANES, COMPONENTS };

// What the name means in one shader.
typedef struct meaning {
    const kt_glsl_ir *ir;
    kt_part *parts;  // for each assignment; those to other variables have a count of 0
    kt_part uniform; // if there are none
    long line;       // not 0: only assignments there count
} meaning;

typedef struct reading {
    const kt_selector *selector;
    const kt_pass *pass;
    kt_variable_sink *put;
    void *user;
    meaning *meanings;
    uint32_t count;
    const meaning **of_draws; // NULL where the name means nothing
} reading;

static void keep_part(void *user, const kt_part *part) {
    *(kt_part *)user = *part;
}

static uint32_t depth_of(const kt_glsl_ir *ir, const kt_glsl_op *op) {
    uint32_t depth = 0;
    for (uint32_t scope = op->scope; scope; scope = ir->scopes[scope].parent) {
        depth += ir->scopes[scope].function != NULL;
    }
    return ir->assignments[op->number].variable->function ? depth : UINT16_MAX;
}

// Of several variables with the name, it takes those of the outermost function.
static bool find_assignments(meaning *own, const char *name, const char *function) {
    const kt_glsl_ir *ir = own->ir;
    const kt_glsl_variable *best = NULL, *last = NULL;
    uint32_t least = UINT32_MAX;
    kt_part part = {0};
    for (const kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        if (op->code != KT_GLSL_ASSIGN || kt_glsl_is_wrapping(op->line) ||
            (own->line && kt_glsl_place_of(ir, op->line).line != own->line)) {
            continue;
        }
        const kt_glsl_variable *variable = ir->assignments[op->number].variable;
        if (variable != last && kt_each_part(last = variable, name, keep_part, &part) != 1) {
            part.count = 0;
        }
        if (part.count &&
            (!function || (variable->function && !strcmp(variable->function, function)))) {
            own->parts[op->number] = part;
            best = depth_of(ir, op) < least ? variable : best;
            least = depth_of(ir, op) < least ? depth_of(ir, op) : least;
        }
    }
    for (uint32_t index = 0; best && index < ir->assignment_count; index++) {
        own->parts[index].count *= ir->assignments[index].variable->function == best->function;
    }
    return best != NULL;
}

// False when out of memory.
static bool find_meaning(reading *self, uint32_t index) {
    const kt_draw *draw = &self->pass->draws[index];
    const kt_glsl_ir *ir = kt_ir_of_draw(draw, KT_GLSL_FRAGMENT);
    const char *within = self->selector->within;
    bool names_draw = false;
    for (uint32_t other = 0; ir && *within && other < self->pass->draw_count; other++) {
        const char *name = self->pass->draws[other].name;
        names_draw |= name && strcmp(name, within) == 0;
    }
    if (!ir || (names_draw && (!draw->name || strcmp(draw->name, within) != 0))) {
        return true;
    }
    meaning *own = self->meanings;
    while (own->ir && own->ir != ir) {
        own++;
    }
    if (!own->ir) {
        self->count++;
        *own = (meaning){ir, calloc(ir->assignment_count + 1, sizeof *own->parts),
                         .line = names_draw ? 0 : strtol(within, NULL, 10)};
        if (!own->parts) {
            return false;
        }
        const char *name = self->selector->name;
        if (!find_assignments(own, name, *within && !names_draw && !own->line ? within : NULL)) {
            free(own->parts);
            own->parts = NULL;
            if ((*within && !names_draw) ||
                kt_each_uniform_part(draw, name, keep_part, &own->uniform) != 1) {
                own->uniform.count = 0;
            }
        }
    }
    self->of_draws[index] = own->parts || own->uniform.count ? own : NULL;
    return true;
}

static void note_assignment(const reading *self, const kt_part *part,
                            const kt_glsl_moment *moment) {
    const kt_glsl_ref *operands = kt_glsl_operands(moment->ir, moment->op);
    uint32_t *notes = moment->notes;
    for (uint32_t lanes = moment->active; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes), size = moment->op->operand_count - 1U;
        const uint32_t first = kt_glsl_value(moment, operands[0])[lane];
        if (part->places[0] - first >= size ||
            (self->selector->time && ++notes[TIMES + lane] != self->selector->time)) {
            continue;
        }
        for (uint32_t index = 0; index < part->count; index++) {
            const float value = kt_glsl_as_float(
                part->scalar,
                kt_glsl_value(moment, operands[1 + part->places[index] - first])[lane]);
            memcpy(&notes[4 * lane + index], &value, sizeof value);
        }
        notes[LANES] |= 1U << lane;
        notes[COMPONENTS] = part->count;
    }
}

static void end_block(const kt_stakeout *stakeout, const meaning *own,
                      const kt_glsl_moment *moment) {
    const reading *self = stakeout->user;
    const uint32_t *notes = moment->notes;
    kt_named named = {"", "", own ? own->uniform.count : 0, {0}};
    for (uint32_t index = 0; index < named.components; index++) {
        named.value[index] = kt_glsl_as_float(
            own->uniform.scalar, kt_glsl_draw_word(moment->draw, own->uniform.places[index]));
    }
    for (uint32_t lanes = moment->active; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        if (own && own->parts) {
            named.components = notes[LANES] >> lane & 1 ? notes[COMPONENTS] : 0;
            memcpy(named.value, &notes[(size_t)4 * lane], sizeof named.value);
        }
        if (named.components || kt_draw_hides(moment->draw, self->pass)) {
            self->put(self->user, kt_stakeout_place(stakeout, moment, lane), &named);
        }
    }
}

static void watch(void *user, const kt_glsl_moment *moment) {
    const kt_stakeout *stakeout = user;
    const reading *self = stakeout->user;
    const meaning *own = self->of_draws[moment->draw - stakeout->draws];
    if (moment->vertices) {
        return;
    }
    if (!moment->op) {
        end_block(stakeout, own, moment);
    } else if (own && own->parts && own->parts[moment->op->number].count) {
        note_assignment(self, &own->parts[moment->op->number], moment);
    }
}

static void cover(const kt_stakeout *stakeout, size_t place) {
    const reading *self = stakeout->user;
    self->put(self->user, place, &(kt_named){0});
}

bool kt_read_variable(kt_tracer *tracer, uint32_t pass, const kt_selector *selector,
                      kt_variable_sink *put, void *user, bool *exists, kt_error *error) {
    reading self = {selector, &kt_tracer_frame(tracer)->passes[pass], put, .user = user};
    self.meanings = calloc(self.pass->draw_count + 1, sizeof *self.meanings);
    self.of_draws = calloc(self.pass->draw_count + 1, sizeof(meaning *));
    bool done = self.meanings && self.of_draws;
    *exists = false;
    for (uint32_t draw = 0; done && draw < self.pass->draw_count; draw++) {
        done = find_meaning(&self, draw);
        *exists |= self.of_draws[draw] != NULL;
    }
    kt_stakeout stakeout = {tracer, pass, KT_GLSL_ASSIGNMENTS, watch, cover, .user = &self};
    done = (done || KT_FAIL(error, "out of memory")) &&
           (!*exists || kt_stakeout_run(&stakeout, error));
    for (uint32_t index = 0; index < self.count; index++) {
        free(self.meanings[index].parts);
    }
    free(self.meanings);
    free(self.of_draws);
    return done;
}

// --- Names ---------------------------------------------------------------------------------------

// Of an array, the first element stands for all.
static void add_name(void *user, const kt_part *part) {
    const char *bracket = strchr(part->name, '[');
    while (bracket && bracket[1] == '0') {
        bracket = strchr(bracket + 1, '[');
    }
    if (!bracket && strncmp(part->name, "kt_", 3) != 0) {
        kt_name_set_add(user, "", part->name);
    }
}

void kt_gather_variable_names(const kt_draw *draw, kt_name_set *set) {
    for (kt_glsl_stage stage = 0; stage < KT_GLSL_STAGE_COUNT; stage++) {
        const kt_glsl_ir *ir = kt_ir_of_draw(draw, stage);
        for (uint32_t index = 0; ir && index < ir->assignment_count; index++) {
            const kt_glsl_variable *variable = ir->assignments[index].variable;
            if (index == 0 || variable != ir->assignments[index - 1].variable) {
                (void)kt_each_part(variable, "", add_name, set);
            }
        }
    }
    (void)kt_each_uniform_part(draw, "", add_name, set);
    kt_name_set_add(set, "out.", "color");
    kt_name_set_add(set, "out.", "stored");
}
