// No step has the value of a const or a macro. The debugger asks the compiler instead, by adding a
// variable that holds the value to a copy of the text.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define HOLDER "kt_constant"

enum { MOST_FILES = KT_GLSL_FIRST_INCLUDED_FILE + KT_GLSL_MAX_INCLUDES };

typedef struct span {
    const char *at;
    int length;
} span;

// A word, or one other character. At the end its length is 0.
static span after(span last) {
    const char *at = last.at + last.length;
    at += strspn(at, " \t\r\n");
    const int length = (int)strspn(at, LETTERS);
    return (span){at, length ? length : *at != '\0'};
}

static bool is(span word, const char *text) {
    return strncmp(word.at, text, (size_t)word.length) == 0 && text[word.length] == '\0';
}

// `const TYPE other = 1, NAME SUFFIX = 2;`
typedef struct declaration {
    span type, suffix;
    const char *end; // NULL if it does not declare the name
} declaration;

static declaration read_declaration(span qualifier, const char *name) {
    declaration found = {.type = {qualifier.at + qualifier.length, 0}};
    span word = qualifier, declared = qualifier;
    int depth = 0;
    for (; word.length && depth >= 0 && !is(word, ";") && !is(word, "{"); word = after(word)) {
        if (depth == 0 && is(word, "=")) {
            const char *suffix = declared.at + declared.length;
            found.type.length += found.type.length ? 0 : (int)(declared.at - found.type.at);
            found.suffix =
                is(declared, name) ? (span){suffix, (int)(word.at - suffix)} : found.suffix;
        }
        declared = depth == 0 && strchr(LETTERS, *word.at) ? word : declared;
        depth += (is(word, "(") || is(word, "[")) - (is(word, ")") || is(word, "]"));
    }
    found.end = found.suffix.at && is(word, ";") ? word.at + 1 : NULL;
    return found;
}

// Whether the block that is open at `from` lasts until `place`.
static bool reaches(const char *from, const char *place) {
    int depth = 0;
    for (; from < place && depth >= 0; from++) {
        depth += (*from == '{') - (*from == '}');
    }
    return from == place && depth >= 0;
}

typedef struct question {
    const kt_stop *stop;
    char name[KT_PART_NAME_BYTES];
    const char *macro_type; // to try, or NULL to look for a const
} question;

// Returns how much of the text it has copied, which is up to the last declaration in scope.
static size_t put_holders(FILE *out, const question *asked, const char *text, const char *code,
                          const char *place) {
    const char *done = code;
    int depth = 0;
    for (span word = after((span){code, 0}); word.length; word = after(word)) {
        depth += is(word, "{") - is(word, "}");
        const declaration own = is(word, "const") && word.at >= done
                                    ? read_declaration(word, asked->name)
                                    : (declaration){0};
        if (own.end && (depth == 0 || reaches(own.end, place))) {
            (void)fprintf(out, "%.*s %.*s " HOLDER " %.*s = %s;", (int)(own.end - done),
                          text + (done - code), own.type.length, own.type.at, own.suffix.length,
                          own.suffix.at, asked->name);
            done = own.end;
        }
    }
    return (size_t)(done - code);
}

static bool defines(const char *code, const char *name) {
    span word = after((span){code, 0});
    while (word.length && !(is(word, "define") && is(after(word), name))) {
        word = after(word);
    }
    return word.length;
}

// For free(). NULL unless the text declares or defines the name. `line` is 0 unless it stopped
// there.
static char *with_holders(const question *asked, const char *text, int line) {
    char *code = strstr(text, asked->name) ? strdup(text) : NULL, *copy = NULL;
    size_t size, place = 0;
    FILE *out = code ? open_memstream(&copy, &size) : NULL;
    if (!out) {
        free(code);
        return NULL;
    }
    kt_glsl_blank_comments(code);
    while (--line > 0) {
        place += kt_line_bytes(text + place);
    }
    const size_t done = asked->macro_type ? 0 : put_holders(out, asked, text, code, code + place);
    const bool is_macro = asked->macro_type && defines(code, asked->name);
    (void)fputs(text + done, out);
    if (is_macro) {
        (void)fprintf(out, "\n%s " HOLDER " = %s;\n", asked->macro_type, asked->name);
    }
    free(code);
    if (fclose(out) != 0 || (done == 0 && !is_macro)) {
        free(copy);
        return NULL;
    }
    return copy;
}

static kt_glsl_program *compile_with_holders(const question *asked) {
    const kt_glsl_ir *ir = asked->stop->journey.ir;
    const kt_draw *draw = asked->stop->journey.draw;
    const uint32_t here = asked->stop->op->line;
    kt_glsl_desc desc = *kt_glsl_desc_of(kt_glsl_program_of(draw->shader));
    kt_glsl_source *source = ir->stage == KT_GLSL_VERTEX ? &desc.vertex : &desc.fragment;
    kt_glsl_include includes[KT_GLSL_MAX_INCLUDES + 1] = {{0}};
    char *copies[MOST_FILES] = {0};
    bool is_declared = false;
    for (uint32_t file = 0; file < ir->file_count && file < MOST_FILES; file++) {
        const char *text = kt_source_of(draw, ir->stage, file);
        const int line = file == here >> KT_GLSL_LINE_BITS ? kt_glsl_place_of(ir, here).line : 0;
        copies[file] = text ? with_holders(asked, text, line) : NULL;
        is_declared |= copies[file] != NULL;
        if (text && file >= KT_GLSL_FIRST_INCLUDED_FILE) {
            const uint32_t index = file - KT_GLSL_FIRST_INCLUDED_FILE;
            includes[index] =
                (kt_glsl_include){source->includes[index].name, copies[file] ? copies[file] : text};
        }
    }
    source->includes = source->includes ? includes : NULL;
    source->data = copies[0] ? copies[0] : source->data;
    source->size = 0;
    desc.interpreted = true;
    kt_error ignored;
    kt_glsl_program *program = is_declared ? kt_glsl_compile(&desc, &ignored) : NULL;
    for (size_t file = 0; file < MOST_FILES; file++) {
        free(copies[file]);
    }
    return program;
}

typedef struct answer {
    const kt_glsl_variable *holder;
    uint32_t *numbers;
    json_t **found;
} answer;

static void add_part(void *user, const kt_part *part) {
    const answer *self = user;
    json_t *value = json_array();
    for (uint32_t index = 0; index < part->count; index++) {
        value =
            kt_json_append(value, kt_json_number(part->scalar, self->numbers[part->places[index]]));
    }
    *self->found = kt_json_insert(*self->found, part->name, value);
}

// False if the holder's value is not known before the shader runs.
static bool read_holder(const kt_glsl_ir *ir, answer *self) {
    // The innermost is assigned last.
    for (uint32_t index = 0; index < ir->assignment_count; index++) {
        const kt_glsl_variable *own = ir->assignments[index].variable;
        self->holder = strcmp(own->name, HOLDER) == 0 ? own : self->holder;
    }
    self->numbers = self->holder ? calloc(self->holder->type->size, sizeof *self->numbers) : NULL;
    bool is_constant = self->numbers;
    for (const kt_glsl_op *op = ir->ops; is_constant && op < ir->ops + ir->op_count; op++) {
        if (op->code == KT_GLSL_ASSIGN && ir->assignments[op->number].variable == self->holder) {
            const kt_glsl_ref *operands = kt_glsl_operands(ir, op);
            uint32_t *numbers = self->numbers + ir->ops[operands[0]].number;
            for (uint32_t index = 1; index < op->operand_count; index++) {
                is_constant &= ir->ops[operands[index]].code == KT_GLSL_CONSTANT;
                *numbers++ = ir->ops[operands[index]].number;
            }
        }
    }
    return is_constant;
}

bool kt_add_constant(const kt_stop *stop, const char *name, json_t **found) {
    // Each comes before those that it converts to.
    static const char *const types[] = {NULL,   "int",  "uint", "float", "bool", "vec2",
                                        "vec3", "vec4", "mat2", "mat3",  "mat4"};
    question asked = {.stop = stop};
    (void)snprintf(asked.name, sizeof asked.name, "%.*s", (int)strspn(name, LETTERS), name);
    kt_glsl_program *program = NULL;
    for (size_t index = 0; *asked.name && !program && index < sizeof types / sizeof *types;
         index++) {
        asked.macro_type = types[index];
        program = compile_with_holders(&asked);
    }
    answer given = {.found = found};
    const bool is_found =
        program && read_holder(kt_glsl_ir_of(program, stop->journey.ir->stage), &given) &&
        kt_each_part(&(kt_glsl_variable){.name = asked.name, .type = given.holder->type}, name,
                     add_part, &given);
    free(given.numbers);
    kt_glsl_destroy(program);
    return is_found;
}
