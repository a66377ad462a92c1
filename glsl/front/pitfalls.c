// What must be found in a preprocessed text before glslang parses it.
#include "front.h"
#include "tokens.h"

enum { TABLE_SIZE = 1024 };

// Of two names with one hash, it keeps the one with the larger number.
typedef struct table {
    struct row {
        token name;
        uint32_t number;
    } rows[TABLE_SIZE];
} table;

static struct row *row_of(table *names, token name) {
    uint32_t hash = 0;
    for (size_t at = 0; at < name.length; at++) {
        hash = hash * 31 + (uint8_t)name.at[at];
    }
    return &names->rows[hash % TABLE_SIZE];
}

static uint32_t number_of(table *names, token name) {
    const struct row *row = row_of(names, name);
    const bool is_there =
        row->name.length == name.length && memcmp(row->name.at, name.at, name.length) == 0;
    return is_there ? row->number : 0;
}

static void remember(table *names, token name, uint32_t number) {
    struct row *row = row_of(names, name);
    *row = number >= row->number ? (struct row){name, number} : *row;
}

bool kt_glsl_has_huge_struct(char *text) {
    table sizes = {0};
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        if (!is(t, "struct")) {
            continue;
        }
        const token name = after(t);
        uint32_t size = 0, member = 1;
        for (; t.length && !is(t, "}"); t = after(t)) {
            member = number_of(&sizes, t) > member ? number_of(&sizes, t) : member;
            size += is(t, ",") || is(t, ";") ? member : 0;
            member = is(t, ";") ? 1 : member;
            if (size > KT_GLSL_MAX_NUMBERS) {
                return true;
            }
        }
        remember(&sizes, name, size);
    }
    return false;
}

// The built-in functions that glslang cannot work out.
static bool calls_unfolded(token t) {
    static const char *const names[] = {"sinh",
                                        "cosh",
                                        "tanh",
                                        "asinh",
                                        "acosh",
                                        "atanh",
                                        "floatBitsToInt",
                                        "floatBitsToUint",
                                        "intBitsToFloat",
                                        "uintBitsToFloat",
                                        "packSnorm2x16",
                                        "packUnorm2x16",
                                        "packHalf2x16",
                                        "unpackSnorm2x16",
                                        "unpackUnorm2x16",
                                        "unpackHalf2x16",
                                        "matrixCompMult",
                                        "transpose",
                                        "determinant",
                                        "inverse"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        if (is(t, names[index])) {
            return is(after(t), "(");
        }
    }
    return false;
}

static void demote(table *demoted, token qualifier, token end) {
    int depth = 0;
    token name = qualifier;
    for (token t = qualifier; t.at < end.at; t = after(t)) {
        if (depth == 0 && is(t, "=")) {
            remember(demoted, name, 1);
        }
        name = depth == 0 && is_letter(*t.at) ? t : name;
        depth += (is(t, "(") || is(t, "[")) - (is(t, ")") || is(t, "]"));
    }
    memset(qualifier.at, ' ', qualifier.length);
}

bool kt_glsl_demote_constants(char *text) {
    table demoted = {0};
    bool has_global = false;
    int depth = 0;
    token qualifier = {0};
    bool has_value = false, is_unfolded = false;
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        depth += is(t, "{") - is(t, "}");
        qualifier = is(t, "const") ? t : qualifier;
        is_unfolded |= has_value && (calls_unfolded(t) || number_of(&demoted, t));
        has_value |= is(t, "=");
        if (!is(t, ";") && !is(t, "{")) {
            continue;
        }
        has_global |= is_unfolded && depth == 0;
        if (is_unfolded && qualifier.at) {
            demote(&demoted, qualifier, t);
        }
        qualifier = (token){0};
        has_value = is_unfolded = false;
    }
    return has_global;
}
