// glslang's SPIR-V loses two things that GL needs: which uints of a block were bools, and which
// uniforms are lowp. The text still knows, so this finds them there and marks them in the SPIR-V.
#include "front.h"
#include "tokens.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum { HEADER_WORDS = 5, MOST_WORDS_OF_MARK = 6 };

typedef struct mark {
    token name, member; // a variable has no member
    uint32_t kind;
} mark;

typedef struct marking {
    mark *marks; // NULL: they are only counted
    size_t count;
    bool floats_are_low, integers_are_low; // by default
} marking;

static void add_mark(marking *m, mark fresh) {
    if (m->marks) {
        m->marks[m->count] = fresh;
    }
    m->count++;
}

// What a word of a declaration says of it. 0: nothing.
static uint32_t kind_by(const marking *m, token t, bool has_precision) {
    if (IS_ANY(t, "bool", "bvec2", "bvec3", "bvec4")) {
        return KT_GLSL_BOOL_MARK;
    }
    const bool is_low_by_default = is_whole_type(t) ? m->integers_are_low : m->floats_are_low;
    const token next = is(after(t), "[") ? after_index(after(t)) : after(t);
    const bool is_type = is_letter(*t.at) && is_letter(*next.at);
    return is(t, "lowp") || (is_type && !has_precision && is_low_by_default) ? KT_GLSL_LOWP_MARK
                                                                             : 0;
}

// Up to its semicolon. With an empty `owner`, it declares variables.
static token mark_declaration(marking *m, token t, token owner) {
    uint32_t kind = 0;
    bool has_precision = false;
    token name = t;
    for (int depth = 0; t.length; t = after(t)) {
        depth += is(t, "(") + is(t, "[") - is(t, ")") - is(t, "]");
        if (depth == 0 && is_letter(*t.at) && !IS_ANY(t, "layout", "uniform")) {
            has_precision |= IS_ANY(t, "lowp", "mediump", "highp");
            kind = kind ? kind : kind_by(m, t, has_precision);
            name = t;
        } else if (depth == 0 && IS_ANY(t, ",", ";")) {
            if (kind) {
                add_mark(m, owner.length ? (mark){owner, name, kind} : (mark){name, owner, kind});
            }
            if (is(t, ";")) {
                break;
            }
        }
    }
    return t;
}

// Returns its closing brace.
static token mark_struct(marking *m, token name) {
    token t = after(after(name));
    while (t.length && !is(t, "}")) {
        t = after(mark_declaration(m, t, name));
    }
    return t;
}

static void mark_all(marking *m, char *text) {
    int depth = 0;
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        const token next = after(t);
        depth += is(t, "{") - is(t, "}");
        if (depth == 0 && IS_ANY(t, "struct", "uniform") && is(after(next), "{") &&
            !is(next, "struct")) {
            t = mark_struct(m, next);
        } else if (is(t, "uniform") && !is(next, "struct")) {
            t = mark_declaration(m, t, (token){t.at, 0});
        } else if (depth == 0 && is(t, "precision") && IS_ANY(after(next), "float", "int")) {
            *(is(after(next), "int") ? &m->integers_are_low : &m->floats_are_low) =
                is(next, "lowp");
        }
    }
}

static int compare_tokens(token a, token b) {
    return a.length == b.length ? memcmp(a.at, b.at, a.length) : a.length < b.length ? -1 : 1;
}

static int compare_marks(const void *first, const void *second) {
    const mark *a = first, *b = second;
    const int order = compare_tokens(a->name, b->name);
    return order ? order : compare_tokens(a->member, b->member);
}

static token string_at(uint32_t *word) {
    return (token){(char *)word, strlen((char *)word)};
}

// A struct's name comes just before those of its members. glslang may declare it once for each
// layout. Returns the end of what it wrote.
static uint32_t *decorate(const marking *m, uint32_t *in, const uint32_t *end, uint32_t *to) {
    mark wanted = {.name = {(char *)in, 0}};
    for (; in < end; in += *in >> SpvWordCountShift) {
        const bool is_member = (*in & SpvOpCodeMask) == SpvOpMemberName;
        if (!is_member && (*in & SpvOpCodeMask) != SpvOpName) {
            continue;
        }
        wanted.name = is_member ? wanted.name : string_at(in + 2);
        wanted.member = is_member ? string_at(in + 3) : (token){wanted.name.at, 0};
        const mark *found = bsearch(&wanted, m->marks, m->count, sizeof wanted, compare_marks);
        if (found) {
            *to++ = is_member ? 6 << SpvWordCountShift | SpvOpMemberDecorateString
                              : 5 << SpvWordCountShift | SpvOpDecorateString;
            *to++ = in[1];
            if (is_member) {
                *to++ = in[2];
            }
            *to++ = SpvDecorationUserTypeGOOGLE;
            *to++ = found->kind;
            *to++ = 0;
        }
    }
    return to;
}

uint32_t *kt_glsl_add_marks(char *text, uint32_t *words, size_t *count) {
    size_t names_end = HEADER_WORDS, instructions = 0;
    for (; names_end < *count && (words[names_end] & SpvOpCodeMask) != SpvOpDecorate &&
           (words[names_end] & SpvOpCodeMask) != SpvOpMemberDecorate;
         instructions++) {
        names_end += words[names_end] >> SpvWordCountShift;
    }
    marking m = {0};
    if (names_end < *count) {
        mark_all(&m, text);
    }
    if (m.count == 0) {
        return words;
    }
    m = (marking){.marks = malloc(m.count * sizeof *m.marks)};
    uint32_t *marked =
        m.marks ? malloc((*count + MOST_WORDS_OF_MARK * instructions) * sizeof *words) : NULL;
    if (marked) {
        mark_all(&m, text);
        qsort(m.marks, m.count, sizeof *m.marks, compare_marks);
        memcpy(marked, words, names_end * sizeof *words);
        uint32_t *rest = decorate(&m, words + HEADER_WORDS, words + names_end, marked + names_end);
        memcpy(rest, words + names_end, (*count - names_end) * sizeof *words);
        *count += (size_t)(rest - marked) - names_end;
    }
    free(m.marks);
    free(words);
    return marked;
}
