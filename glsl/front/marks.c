// glslang's SPIR-V loses two things that GL needs: which uints of a block were bools, and which
// uniforms are lowp. The text still knows, so this finds them there and marks them in the SPIR-V.
#include "front.h"
#include "tokens.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum { HEADER_WORDS = 5, NO_MEMBER = -1 };

typedef struct marking {
    const uint32_t *words;
    size_t names_end; // where the decorations begin
    uint32_t *marks;  // NULL: they are only counted
    size_t count;
    bool floats_are_low, integers_are_low; // by default
} marking;

static void add_word(marking *m, uint32_t word) {
    if (m->marks) {
        m->marks[m->count] = word;
    }
    m->count++;
}

// glslang may declare a struct once for each layout.
static void mark(marking *m, token name, int member, uint32_t kind) {
    for (size_t at = HEADER_WORDS; at < m->names_end; at += m->words[at] >> SpvWordCountShift) {
        const uint32_t *in = m->words + at;
        if ((in[0] & SpvOpCodeMask) != SpvOpName || !is(name, (const char *)(in + 2))) {
            continue;
        }
        add_word(m, member == NO_MEMBER ? 5 << SpvWordCountShift | SpvOpDecorateString
                                        : 6 << SpvWordCountShift | SpvOpMemberDecorateString);
        add_word(m, in[1]);
        if (member != NO_MEMBER) {
            add_word(m, (uint32_t)member);
        }
        add_word(m, SpvDecorationUserTypeGOOGLE);
        add_word(m, kind);
        add_word(m, 0);
    }
}

// What a word of a declaration says of it. 0: nothing.
static uint32_t kind_by(const marking *m, token t, bool has_precision) {
    if (IS_ANY(t, "bool", "bvec2", "bvec3", "bvec4")) {
        return KT_GLSL_BOOL_MARK;
    }
    const bool is_low_by_default = is_whole_type(t) ? m->integers_are_low : m->floats_are_low;
    const bool is_type = is_letter(*t.at) && is_letter(*after(t).at);
    return is(t, "lowp") || (is_type && !has_precision && is_low_by_default) ? KT_GLSL_LOWP_MARK
                                                                             : 0;
}

// Up to its semicolon. Without `members`, which counts those of `owner`, it declares variables.
static token mark_declaration(marking *m, token t, token owner, int *members) {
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
            const int member = members ? (*members)++ : NO_MEMBER;
            if (kind) {
                mark(m, members ? owner : name, member, kind);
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
    int members = 0;
    token t = after(after(name));
    while (t.length && !is(t, "}")) {
        t = after(mark_declaration(m, t, name, &members));
    }
    return t;
}

static void mark_all(marking *m, char *text) {
    int depth = 0;
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        const token next = after(t);
        depth += is(t, "{") - is(t, "}");
        if (IS_ANY(t, "struct", "uniform") && is(after(next), "{")) {
            t = mark_struct(m, next);
        } else if (is(t, "uniform") && !is(next, "struct")) {
            t = mark_declaration(m, t, t, NULL);
        } else if (depth == 0 && is(t, "precision") && IS_ANY(after(next), "float", "int")) {
            *(is(after(next), "int") ? &m->integers_are_low : &m->floats_are_low) =
                is(next, "lowp");
        }
    }
}

uint32_t *kt_glsl_add_marks(char *text, uint32_t *words, size_t *count) {
    marking m = {words, .names_end = HEADER_WORDS};
    while (m.names_end < *count && (words[m.names_end] & SpvOpCodeMask) != SpvOpDecorate &&
           (words[m.names_end] & SpvOpCodeMask) != SpvOpMemberDecorate) {
        m.names_end += words[m.names_end] >> SpvWordCountShift;
    }
    if (m.names_end < *count) {
        mark_all(&m, text);
    }
    if (m.count == 0) {
        return words;
    }
    uint32_t *marked = malloc((*count + m.count) * sizeof *words);
    if (marked) {
        m = (marking){words, m.names_end, .marks = marked + m.names_end};
        mark_all(&m, text);
        memcpy(marked, words, m.names_end * sizeof *words);
        memcpy(m.marks + m.count, words + m.names_end, (*count - m.names_end) * sizeof *words);
        *count += m.count;
    }
    free(words);
    return marked;
}
