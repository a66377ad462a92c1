// In a uniform block, glslang turns each bool into a uint and leaves no trace of it. The text still
// knows, so this finds them there and marks them in the SPIR-V.
#include "front.h"
#include "tokens.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum { HEADER_WORDS = 5, MARK_WORDS = 6 };

typedef struct marking {
    const uint32_t *words;
    size_t names_end; // where the decorations begin
    uint32_t *marks;  // NULL: they are only counted
    size_t count;
} marking;

// glslang may declare a struct once for each layout.
static void mark_member(marking *m, token owner, uint32_t member) {
    for (size_t at = HEADER_WORDS; at < m->names_end; at += m->words[at] >> SpvWordCountShift) {
        const uint32_t *in = m->words + at;
        if ((in[0] & SpvOpCodeMask) != SpvOpName || !is(owner, (const char *)(in + 2))) {
            continue;
        }
        const uint32_t mark[MARK_WORDS] = {MARK_WORDS << SpvWordCountShift |
                                               SpvOpMemberDecorateString,
                                           in[1],
                                           member,
                                           SpvDecorationUserTypeGOOGLE,
                                           'b' | 'o' << 8 | 'o' << 16 | 'l' << 24,
                                           0};
        if (m->marks) {
            memcpy(m->marks + m->count, mark, sizeof mark);
        }
        m->count += MARK_WORDS;
    }
}

// From its opening brace on. Outside brackets, a comma or a semicolon ends each member.
static token mark_struct(marking *m, token owner, token t) {
    uint32_t member = 0;
    bool is_bool = false;
    for (int depth = 0; t.length && !is(t, "}"); t = after(t)) {
        depth += is(t, "(") + is(t, "[") - is(t, ")") - is(t, "]");
        is_bool |=
            depth == 0 && (is(t, "bool") || is(t, "bvec2") || is(t, "bvec3") || is(t, "bvec4"));
        if (depth == 0 && (is(t, ",") || is(t, ";"))) {
            if (is_bool) {
                mark_member(m, owner, member);
            }
            member++;
            is_bool &= is(t, ",");
        }
    }
    return t;
}

static void mark_all(marking *m, char *text) {
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        if ((is(t, "struct") || is(t, "uniform")) && is(after(after(t)), "{")) {
            t = mark_struct(m, after(t), after(after(t)));
        }
    }
}

uint32_t *kt_glsl_mark_bools(char *text, uint32_t *words, size_t *count) {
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
        m = (marking){words, m.names_end, marked + m.names_end, 0};
        mark_all(&m, text);
        memcpy(marked, words, m.names_end * sizeof *words);
        memcpy(m.marks + m.count, words + m.names_end, (*count - m.names_end) * sizeof *words);
        *count += m.count;
    }
    free(words);
    return marked;
}
