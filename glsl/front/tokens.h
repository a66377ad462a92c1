// Steps through a preprocessed text.
#ifndef KT_GLSL_FRONT_TOKENS_H
#define KT_GLSL_FRONT_TOKENS_H

#include <stdbool.h>
#include <string.h>

typedef struct token {
    char *at;
    size_t length;
} token;

static inline bool is_letter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// A word, a number or one other character. At the end its length is 0.
static inline token after(token t) {
    char *at = t.at + t.length;
    at += strspn(at, " \t\n");
    size_t length = 0;
    while (is_letter(at[length]) || (at[length] >= '0' && at[length] <= '9')) {
        length++;
    }
    return (token){at, length ? length : *at != '\0'};
}

static inline bool is(token t, const char *text) {
    return strncmp(t.at, text, t.length) == 0 && text[t.length] == '\0';
}

static inline bool is_any(token t, const char *const *words) {
    while (*words && !is(t, *words)) {
        words++;
    }
    return *words;
}

#define IS_ANY(t, ...) is_any(t, (const char *const[]){__VA_ARGS__, NULL})

static inline bool are_alike(token a, token b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

// From an opening bracket. Returns what follows its partner.
static inline token after_index(token t) {
    int depth = 0;
    do {
        depth += is(t, "[") - is(t, "]");
        t = after(t);
    } while (t.length && depth > 0);
    return t;
}

static inline bool is_whole_type(token t) {
    return IS_ANY(t, "int", "ivec2", "ivec3", "ivec4", "uint", "uvec2", "uvec3", "uvec4");
}

#endif
