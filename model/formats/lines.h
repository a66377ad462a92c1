// The statements, words and numbers of models in text, as people save them.
#ifndef KT_MODEL_LINES_H
#define KT_MODEL_LINES_H

#include "formats.h"

#include <strings.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

// A reader starts with this, so that a statement leads to it.
typedef struct kt_lines {
    kt_draft *draft;
    const char *path;
    size_t line;
    char *rest; // of the line
} kt_lines;

typedef bool kt_statement(kt_lines *lines, const char *keyword);

#define FAIL_AT(lines, format, ...)                                                         \
    KT_FAIL((lines)->draft->import->error, "%s:%zu: " format, (lines)->path, (lines)->line, \
            __VA_ARGS__)

static inline bool is(const char *word, const char *keyword) {
    return strcasecmp(word, keyword) == 0;
}

// Calls `read` for each statement of UTF-8 text.
bool kt_lines_read(kt_lines *lines, kt_bytes text, kt_statement *read);
// NULL at the end of the line or at a comment.
char *kt_lines_word(kt_lines *lines);
// For lines of numbers, where a comment needs no blank before it.
void kt_lines_cut_comment(kt_lines *lines);
// The rest of the line, which may hold spaces, without a comment or quotes.
char *kt_lines_name(kt_lines *lines);
// Accepts .5, 5., +5 and 0,5, and a comma after the number.
bool kt_lines_number(kt_lines *lines, const char *word, double *value);
// Takes up to `most` numbers off the line, and counts them. -1 after an error.
int kt_lines_numbers(kt_lines *lines, double *values, int most);

// Reads a decimal number in the C locale, and returns its end. NULL if there is none.
const char *kt_scan_number(const char *text, double *value);

#endif
