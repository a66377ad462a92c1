// Where glslang works out constants wrongly or not at all, in a preprocessed text.
#include "front.h"
#include "tokens.h"

#include <stdlib.h>

static const char function_macros[] =
    "#define kt_sinh(x) (0.5 * (exp(x) - exp(-(x))))\n"
    "#define kt_cosh(x) (0.5 * (exp(x) + exp(-(x))))\n"
    "#define kt_tanh(x) (kt_sinh(x) / kt_cosh(x))\n"
    "#define kt_asinh(x) (sign(x) * log(abs(x) + sqrt((x) * (x) + 1.0)))\n"
    "#define kt_acosh(x) log((x) + sqrt((x) * (x) - 1.0))\n"
    "#define kt_atanh(x) (0.5 * log((1.0 + (x)) / (1.0 - (x))))\n"
    "#define kt_minor(m, c, a, b) (mat4(m)[c][a] * mat4(m)[c + 1][b] - mat4(m)[c][b] * mat4(m)[c + "
    "1][a])\n"
    "#define kt_pair(m, a, b, c, d) (kt_minor(m, 0, a, b) * kt_minor(m, 2, c, d) + kt_minor(m, 0, "
    "c, d) * kt_minor(m, 2, a, b))\n"
    "#define kt_determinant(m) (kt_pair(m, 0, 1, 2, 3) - kt_pair(m, 0, 2, 1, 3) + kt_pair(m, 0, 3, "
    "1, 2))\n";

static bool is_equality(const char *at) {
    return (at[0] == '=' || at[0] == '!') && at[1] == '=';
}

// What is known of a pair of brackets while it is open.
typedef struct group {
    size_t start; // in the new text
    bool is_size; // it is, or lies within, that of an array that is being declared
    bool is_call, is_operand, compares, has_more;
} group;

typedef struct mending {
    char *text; // with room for all that may be put in
    size_t size;
    group groups[KT_GLSL_MAX_NESTING + 2], *top;
    bool has_changed;
} mending;

static void put(mending *m, size_t place, const char *words) {
    const size_t length = strlen(words);
    memmove(m->text + place + length, m->text + place, m->size - place);
    memcpy(m->text + place, words, length);
    m->size += length;
    m->has_changed = true;
}

// `before` and `earlier` are the two tokens before it.
static void open_group(mending *m, token t, token before, token earlier) {
    const bool has_name = is_letter(*before.at) && !IS_ANY(before, "return", "else");
    const bool declares = IS_ANY(before, "float", "int", "uint", "bool") ||
                          (is_letter(*earlier.at) && !IS_ANY(earlier, "return", "else", "do"));
    m->top[1] = (group){m->size, m->top->is_size || (is(t, "[") && has_name && declares),
                        .is_call = has_name || is(t, "[") || is(before, "]"),
                        .is_operand = is(before, "=") && is_equality(before.at - 1)};
    m->top++;
}

// glslang gives a constant comparison of vectors as many answers as they have numbers, which then
// equal nothing. A `!` keeps only the first.
static void close_group(mending *m, token t) {
    const group own = *m->top--;
    if (own.compares && !own.has_more && !own.is_call &&
        (own.is_operand || is_equality(after(t).at))) {
        put(m, own.start, "!!");
    }
}

char *kt_glsl_mend_constants(char *text, kt_glsl_stage stage, bool *is_out_of_memory) {
    (void)stage;
    const size_t head = strcspn(text, "\n") + 1, length = strlen(text);
    mending m = {malloc(2 * length + sizeof function_macros + 1), .top = m.groups};
    *is_out_of_memory = !m.text;
    token before = {text, 0}, earlier = before;
    bool has_macros = false;
    for (token t = after(before); m.text && t.length; earlier = before, before = t, t = after(t)) {
        const char *rest = before.at + before.length;
        memcpy(m.text + m.size, rest, (size_t)(t.at - rest));
        m.size += (size_t)(t.at - rest);
        if ((is(t, "(") || is(t, "[")) && m.top < m.groups + KT_GLSL_MAX_NESTING) {
            open_group(&m, t, before, earlier);
        } else if ((is(t, ")") || is(t, "]")) && m.top > m.groups) {
            close_group(&m, t);
        } else if (m.top->is_size && is(after(t), "(") &&
                   IS_ANY(t, "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "determinant")) {
            put(&m, m.size, "kt_");
            has_macros = true;
        }
        m.top->compares |= is_equality(t.at);
        m.top->has_more |= is(t, "?") || is(t, ",");
        memcpy(m.text + m.size, t.at, t.length);
        m.size += t.length;
    }
    if (!m.has_changed) {
        free(m.text);
        return NULL;
    }
    put(&m, head, has_macros ? function_macros : "");
    put(&m, m.size, "\n");
    m.text[m.size] = '\0';
    return m.text;
}
