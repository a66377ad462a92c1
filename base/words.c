// A command template as words.
#include "base.h"
#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

void kt_words_free(char **words) {
    for (char **word = words; word && *word; word++) {
        free(*word);
    }
    free(words);
}

static bool escapes(const char *at, char quote) {
    return at[0] == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
}

// Returns the text after the word, or NULL.
static const char *take_word(const char *at, char *word, kt_error *error) {
    char quote = 0;
    for (; *at && (quote || !strchr(blanks, *at)); at++) {
        if (escapes(at, quote)) {
            *word++ = *++at;
        } else if (*at == quote) {
            quote = 0;
        } else if (!quote && strchr("'\"", *at)) {
            quote = *at;
        } else if (!quote && strchr("|&;<>$`", *at)) {
            kt_error_set(error,
                         "the command runs without a shell, so %c does nothing there: "
                         "quote it, or put the command in a script",
                         *at);
            return NULL;
        } else {
            *word++ = *at;
        }
    }
    *word = '\0';
    if (quote) {
        kt_error_set(error, "the command's last %c is not closed", quote);
    }
    return quote ? NULL : at;
}

char **kt_words_split(const char *text, kt_error *error) {
    char **words = calloc(strlen(text) / 2 + 2, sizeof *words), *word = malloc(strlen(text) + 1);
    bool split = (words && word) || KT_FAIL(error, "out of memory");
    for (size_t count = 0; split && *(text += strspn(text, blanks)); count++) {
        text = take_word(text, word, error);
        words[count] = text ? strdup(word) : NULL;
        split = text && (words[count] || KT_FAIL(error, "out of memory"));
    }
    free(word);
    if (!split) {
        kt_words_free(words);
        return NULL;
    }
    return words;
}

static char *fill_word(const char *word, const kt_placeholder *placeholders) {
    char *filled = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&filled, &size);
    if (!out) {
        return NULL;
    }
    while (*word) {
        const kt_placeholder *found = placeholders;
        while (found->mark && strncmp(word, found->mark, strlen(found->mark)) != 0) {
            found++;
        }
        (void)(found->mark ? fputs(found->text, out) : fputc(*word, out));
        word += found->mark ? strlen(found->mark) : 1;
    }
    return kt_text_finish(out, &filled);
}

char **kt_words_fill(char *const *words, const kt_placeholder *placeholders) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    char **filled = calloc(count + 1, sizeof *filled);
    for (size_t index = 0; filled && index < count; index++) {
        filled[index] = fill_word(words[index], placeholders);
        if (!filled[index]) {
            kt_words_free(filled);
            return NULL;
        }
    }
    return filled;
}
