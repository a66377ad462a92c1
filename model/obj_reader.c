#include "obj_reader.h"

#include "base/base.h"

#include <string.h>

enum { MAX_NUMBERS = 8, MOST_BLANKS = 80 };

char *kt_obj_next_word(kt_obj_reader *r) {
    char *word = r->rest + strspn(r->rest, BLANKS);
    if (!*word || *word == '#') {
        return NULL;
    }
    r->rest = word + strcspn(word, BLANKS);
    if (*r->rest) {
        *r->rest++ = 0;
    }
    return word;
}

char *kt_obj_take_name(kt_obj_reader *r) {
    char *name = r->rest + strspn(r->rest, BLANKS);
    char *comment = strstr(name, " # ");
    char *end = comment ? comment : name + strlen(name);
    while (end > name && strchr(BLANKS "\"", end[-1])) {
        end--;
    }
    *end = 0;
    r->rest = end;
    return name + (name[0] == '"');
}

void kt_obj_cut_comment(kt_obj_reader *r) {
    char *mark = strchr(r->rest, '#');
    while (mark && mark > r->rest && mark[-1] == '.' && mark[1] && strchr("IQS", mark[1])) {
        mark = strchr(mark + 1, '#');
    }
    if (mark) {
        *mark = 0;
    }
}

bool kt_obj_put_number(kt_obj_reader *r, const char *word) {
    const char *whole = word + (word[0] == '-' || word[0] == '+');
    size_t whole_length = strspn(whole, DIGITS);
    const char *fraction = whole + whole_length;
    fraction += *fraction == '.' || *fraction == ',';
    size_t fraction_length = strspn(fraction, DIGITS);
    const char *exponent = fraction + fraction_length, *end = exponent;
    if (*end == 'e' || *end == 'E') {
        const char *digits = end + 1 + (end[1] == '-' || end[1] == '+');
        end = strspn(digits, DIGITS) ? digits + strspn(digits, DIGITS) : end;
    }
    put(r, word[0] == '-' ? " -" : " ");
    if (whole_length + fraction_length == 0 || end[*end == ','] != 0) {
        // Windows prints "nan(ind)" and "1.#IND", mostly for the normals of degenerate faces.
        bool special = strncasecmp(whole, "nan", 3) == 0 || is(whole, "inf") || strstr(whole, ".#");
        put(r, "nan");
        return special || FAIL_AT(r, "\"%.40s\" is not a number", word);
    }
    kt_appender_add(&r->out, whole_length ? whole : "0", whole_length ? whole_length : 1);
    kt_appender_add(&r->out, ".", fraction_length > 0);
    kt_appender_add(&r->out, fraction, fraction_length);
    kt_appender_add(&r->out, exponent, (size_t)(end - exponent));
    return true;
}

bool kt_obj_put_numbers(kt_obj_reader *r, const char *keyword, int least, int wanted, int longer,
                        const char *filler) {
    const char *words[MAX_NUMBERS];
    int count = 0;
    kt_obj_cut_comment(r);
    while (count < MAX_NUMBERS && (words[count] = kt_obj_next_word(r))) {
        count++;
    }
    if (count == 0 || count < least) {
        return FAIL_AT(r, "\"%s\" needs %d numbers with spaces between them", keyword, wanted);
    }
    r->has_colors |= count >= longer && longer > wanted;
    put(r, keyword);
    for (int i = 0; i < (count >= longer ? longer : wanted); i++) {
        if (!kt_obj_put_number(r, i < count ? words[i] : filler ? filler : words[0])) {
            return false;
        }
    }
    put(r, "\n");
    return true;
}

bool kt_obj_put_named(kt_obj_reader *r, const char *keyword) {
    const char *name = kt_obj_take_name(r);
    put(r, keyword);
    put(r, " ");
    put(r, name[0] ? name : "unnamed");
    put(r, "\n");
    return true;
}

// Ends the statement at `text`, joining lines that end in a backslash. Returns the next one.
static char *cut_statement(kt_obj_reader *r, char *text) {
    bool comment = text[strspn(text, BLANKS)] == '#';
    for (char *end = text;;) {
        end += strcspn(end, "\r\n");
        size_t length = (size_t)(end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
        r->line++;
        char *last = end;
        while (last > text && (last[-1] == ' ' || last[-1] == '\t') && end - last < MOST_BLANKS) {
            last--;
        }
        if (comment || length == 0 || last == text || last[-1] != '\\') {
            *end = 0;
            return end + length;
        }
        last[-1] = ' ';
        memset(end, ' ', length);
    }
}

bool kt_obj_read_statements(kt_obj_reader *r, kt_bytes *bytes, kt_obj_statement *read) {
    if (!kt_text_decode(bytes, r->path, r->import->error)) {
        return false;
    }
    char *text = (char *)bytes->data;
    size_t length = strlen(text);
    if (length + 1 < bytes->size) {
        return KT_FAIL(r->import->error, "%s: byte %zu is zero; save the file as UTF-8 text",
                       r->path, length);
    }
    while (*text) {
        r->rest = text + kt_line_mark_bytes(text);
        text = cut_statement(r, r->rest);
        const char *keyword = kt_obj_next_word(r);
        if (keyword && strstr(keyword, "\xc2\xa0")) {
            return FAIL_AT(r, "%s", "a no-break space stands where a plain one belongs");
        }
        if (keyword && !read(r, keyword)) {
            return false;
        }
    }
    return true;
}
