// The statements, words and numbers of OBJ, MTL and OFF text, and their rewriting for Assimp.
#ifndef KT_MODEL_OBJ_READER_H
#define KT_MODEL_OBJ_READER_H

#include "import.h"

#include <strings.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

typedef struct kt_obj_reader {
    kt_import *import;
    const char *path;
    size_t line;
    char *rest; // of the line
    kt_appender out;
    long position_count;
    long highest_index; // a face may come before its vertices
    size_t highest_line;
    long uv_count, highest_uv;
    bool has_faces, has_colors;
    bool has_color, has_dissolve; // of the current material
} kt_obj_reader;

typedef bool kt_obj_statement(kt_obj_reader *r, const char *keyword);

#define FAIL_AT(r, format, ...) \
    KT_FAIL((r)->import->error, "%s:%zu: " format, (r)->path, (r)->line, __VA_ARGS__)

static inline bool is(const char *word, const char *keyword) {
    return strcasecmp(word, keyword) == 0;
}

static inline void put(kt_obj_reader *r, const char *text) {
    kt_appender_add_text(&r->out, text);
}

// Decodes the text, and calls `read` for each statement.
bool kt_obj_read_statements(kt_obj_reader *r, kt_bytes *bytes, kt_obj_statement *read);
// NULL at the end of the line or at a comment.
char *kt_obj_next_word(kt_obj_reader *r);
// For lines of numbers, where a comment needs no blank before it.
void kt_obj_cut_comment(kt_obj_reader *r);
// The rest of the line, which may hold spaces, without a comment or quotes.
char *kt_obj_take_name(kt_obj_reader *r);
// Writes a blank first. Accepts .5, 5., +5 and 0,5, and a comma after the number.
bool kt_obj_put_number(kt_obj_reader *r, const char *word);
// Writes exactly `wanted` numbers, or `longer` where the line has that many. A line with at least
// `least` is filled up with `filler`, or with its first number.
bool kt_obj_put_numbers(kt_obj_reader *r, const char *keyword, int least, int wanted, int longer,
                        const char *filler);
bool kt_obj_put_named(kt_obj_reader *r, const char *keyword);
// Rewrites the material files of an `mtllib` statement: one name with spaces, or several names.
bool kt_obj_read_libraries(kt_obj_reader *r);

#endif
