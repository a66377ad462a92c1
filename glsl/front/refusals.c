// What GLSL forbids and glslang lets pass, or crashes on, in a preprocessed text.
#include "front.h"
#include "tokens.h"

#include <stdio.h>
#include <stdlib.h>

static bool opens_block(token t) {
    return IS_ANY(t, "in", "out", "uniform") && !is(after(t), "struct") && is(after(after(t)), "{");
}

static bool is_declared_function(char *text, token name) {
    int depth = 0;
    for (token before = {text, 0}, t = after((token){text, 0}); t.at < name.at;
         before = t, t = after(t)) {
        if (depth == 0 && are_alike(t, name) && is(after(t), "(") &&
            (is(before, "]") || (is_letter(*before.at) && !is(before, "pragma")))) {
            return true;
        }
        depth += is(t, "{") - is(t, "}");
    }
    return false;
}

// ES lets no variable hide one.
static bool is_built_in_function(long version, token name, kt_glsl_parses *parses) {
    char probe[96];
    return version >= 300 && version < 330 && *name.at >= 'a' &&
           snprintf(probe, sizeof probe, "#version %ld es\nint %.*s;\n", version, (int)name.length,
                    name.at) < (int)sizeof probe &&
           !parses(probe);
}

// For the versions of desktop GLSL from 1.30 to 3.30.
static const char *breach_at(token t) {
    if (IS_ANY(t, "lowp", "mediump", "highp")) {
        const token next = after(t);
        return IS_ANY(next, "bool", "bvec2", "bvec3", "bvec4", "struct")
                   ? "a bool or a struct has no precision"
               : IS_ANY(next, "in", "out", "inout", "const")
                   ? "a precision must be the last qualifier"
                   : NULL;
    }
    return IS_ANY(t, "image1DShadow", "image2DShadow", "image1DArrayShadow", "image2DArrayShadow")
               ? "the word is reserved"
               : NULL;
}

bool kt_glsl_check_words(const kt_glsl_source *source, char *text, bool relaxed,
                         kt_glsl_parses *parses, kt_error *error) {
    enum { MAX_BLOCKS = 256 };
    const long version = version_of(text);
    const bool is_strict = !relaxed && ((version >= 130 && version <= 150) || version == 330);
    const bool is_es3 = !relaxed && version == 300;
    int blocks = 0;
    bool follows_code = false;
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        const char *cause = is_strict ? breach_at(t) : NULL;
        if (opens_block(t)) {
            cause = ++blocks > MAX_BLOCKS ? "the blocks pass the limit of 256"
                    : is_declared_function(text, after(t)) ||
                            is_built_in_function(version, after(t), parses)
                        ? "a block has the name of a function"
                        : NULL;
        }
        if (is_es3 && follows_code && is(t, "#") && is(after(t), "extension")) {
            cause = "#extension must come before the code";
        }
        follows_code |= IS_ANY(t, ";", "{");
        if (cause) {
            return kt_glsl_fail_at(source, text, t.at, cause, error);
        }
    }
    return true;
}

// --- Inputs --------------------------------------------------------------------------------------

// From a struct's or a block's opening brace on. Returns the first member that holds integers and
// is not flat, or the closing brace.
static token find_smooth_integers(token t, const token *structs, size_t count) {
    bool is_flat = false;
    for (; t.length && !is(t, "}"); t = after(t)) {
        bool is_whole = is_whole_type(t) && !is(after(t), "(");
        for (size_t index = 0; index < count; index++) {
            is_whole |= are_alike(structs[index], t) && is_letter(*after(t).at);
        }
        if (is_whole && !is_flat) {
            break;
        }
        is_flat = is(t, "flat") || (is_flat && !is(t, ";"));
    }
    return t;
}

const char *kt_glsl_find_smooth_integers(char *text) {
    token structs[64]; // that hold integers
    size_t count = 0;
    bool is_flat = false;
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        is_flat = is(t, "flat") || (is_flat && !is(t, ";"));
        const token name = after(t);
        if ((!is(t, "struct") && !is(t, "in")) || is_flat || !is(after(name), "{")) {
            continue;
        }
        const token found = find_smooth_integers(after(name), structs, count);
        if (found.length && !is(found, "}") && is(t, "in")) {
            return found.at;
        }
        if (!is(found, "}") && count < sizeof structs / sizeof *structs) {
            structs[count++] = name;
        }
    }
    return NULL;
}
