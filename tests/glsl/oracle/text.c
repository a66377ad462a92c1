// A tree as GLSL.
#include "tree.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct printer {
    const tree *t;
    FILE *file;
} printer;

#define PRINT(...) (void)fprintf(p->file, __VA_ARGS__)

static void expression(const printer *p, const node *n);

static void formatted(const printer *p, const char *format, const node *n) {
    for (const node *const *part = n->parts; *format; format++) {
        if (*format == '$') {
            expression(p, *part++);
        } else if (*format == '#') {
            PRINT("%s", n->type->name);
        } else {
            PRINT("%c", *format);
        }
    }
}

static void arguments(const printer *p, const node *n) {
    for (int i = 0; n->parts[i]; i++) {
        PRINT("%s", i ? ", " : "(");
        expression(p, n->parts[i]);
    }
    PRINT("%s", n->parts[0] ? ")" : "()");
}

static void literal(const printer *p, char base, word number) {
    switch (base) {
    case 'f': PRINT("(%#.9g)", (double)number.f); break;
    case 'i': PRINT("(%" PRId32 ")", number.i); break;
    case 'u': PRINT("%" PRIu32 "u", number.u); break;
    default: PRINT("%s", number.u ? "true" : "false");
    }
}

static void expression(const printer *p, const node *n) {
    static const char *const choices[] = {"($ ? $ : $)", "($ && $)", "($ || $)"};
    switch (n->kind) {
    case LITERAL: literal(p, n->type->base, n->number); break;
    case VARIABLE: PRINT("%s", n->variable->name); break;
    case PART:
        formatted(p, n->parts[1] ? "$[$]" : "$.", n);
        PRINT("%.*s", !n->parts[1], &"abcd"[n->number.u]);
        break;
    case SWIZZLE:
        formatted(p, "$.", n);
        for (uint32_t i = 0; i < n->type->size; i++) {
            PRINT("%c", "xyzw"[n->number.u >> 2 * i & 3]);
        }
        break;
    case CONSTRUCT: PRINT("%s", n->type->name), arguments(p, n); break;
    case CALL: PRINT("f%td", n->function - p->t->functions), arguments(p, n); break;
    case BUILT_IN: formatted(p, n->builtin->format, n); break;
    case CHOICE: formatted(p, choices[n->number.u], n); break;
    case FETCH: formatted(p, "texelFetch(data, $ & (textureSize(data, 0) - 1), 0)", n); break;
    case DERIVE: formatted(p, n->number.u ? "dFdy($)" : "dFdx($)", n); break;
    default: {
        // An operator's format starts with "($ ".
        const char *sign = n->builtin ? n->builtin->format + 3 : "";
        expression(p, n->parts[0]);
        PRINT(" %.*s= ", (int)strcspn(sign, " "), sign);
        expression(p, n->parts[1]);
    }
    }
}

static void block(const printer *p, const node *first, int indent);

static void statement(const printer *p, const node *n, int indent) {
    switch (n->kind) {
    case DECLARE:
        PRINT("%s %s", n->variable->type->name, n->variable->name);
        formatted(p, n->parts[0] ? " = $;" : ";", n);
        break;
    case IF:
        formatted(p, "if ($) ", n);
        block(p, n->parts[1], indent);
        if (n->parts[2]) {
            PRINT(" else ");
            block(p, n->parts[2], indent);
        }
        break;
    case SWITCH: formatted(p, "switch ($) ", n), block(p, n->parts[1], indent); break;
    case CASE: PRINT("case %" PRId32 ":", n->number.i); break;
    case DEFAULT: PRINT("default:"); break;
    case FOR:
        formatted(p, "for (; $; ", n);
        expression(p, n->parts[2]);
        PRINT(") ");
        block(p, n->parts[1], indent);
        break;
    case WHILE: formatted(p, "while ($) ", n), block(p, n->parts[1], indent); break;
    case DO: PRINT("do "), block(p, n->parts[1], indent), formatted(p, " while ($);", n); break;
    case BREAK: PRINT("break;"); break;
    case CONTINUE: PRINT("continue;"); break;
    case RETURN: formatted(p, n->parts[0] ? "return $;" : "return;", n); break;
    case DISCARD: PRINT("discard;"); break;
    case EMPTY: PRINT(";"); break;
    default: expression(p, n), PRINT(";");
    }
}

static void block(const printer *p, const node *first, int indent) {
    PRINT("{\n");
    for (const node *n = first; n; n = n->next) {
        PRINT("%*s", indent + 2, "");
        statement(p, n, indent + 2);
        PRINT("\n");
    }
    PRINT("%*s}", indent, "");
}

static void definition(const printer *p, const procedure *f) {
    static const char *const passings[] = {"", "out ", "inout "};
    if (f->result) {
        PRINT("%s f%td(", f->result->name, f - p->t->functions);
    } else {
        PRINT("void main(");
    }
    for (int i = 0; f->parameters[i]; i++) {
        const variable *v = f->parameters[i];
        PRINT("%s%s%s %s", i ? ", " : "", passings[v->passing], v->type->name, v->name);
    }
    PRINT(") ");
    block(p, f->body, 0);
    PRINT("\n");
}

char *tree_text(const tree *t) {
    char *text;
    size_t size;
    const printer *p = &(printer){t, open_memstream(&text, &size)};
    PRINT("#version %s\nprecision highp float;\nprecision highp int;\n",
          t->is_desktop ? "330\n#extension GL_ARB_shading_language_packing : enable" : "300 es");
    PRINT("uniform highp sampler2D data;\n%s", struct_declarations);
    for (uint32_t i = 1; i < t->global_end; i++) {
        const char *storage = i < t->output ? "uniform " : i == t->output ? "out " : "";
        PRINT("%s%s %s;\n", storage, t->variables[i].type->name, t->variables[i].name);
    }
    for (uint32_t i = 0; i < t->function_count; i++) {
        definition(p, &t->functions[i]);
    }
    (void)fclose(p->file);
    return text;
}
