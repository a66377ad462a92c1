#include "lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BLANKS = 80, MOST_NUMBER_BYTES = 400 };

char *kt_lines_word(kt_lines *lines) {
    char *word = lines->rest;
    while (*word == ' ' || *word == '\t') {
        word++;
    }
    if (!*word || *word == '#') {
        return NULL;
    }
    for (lines->rest = word; *lines->rest && *lines->rest != ' ' && *lines->rest != '\t';) {
        lines->rest++;
    }
    if (*lines->rest) {
        *lines->rest++ = 0;
    }
    return word;
}

char *kt_lines_name(kt_lines *lines) {
    char *name = lines->rest + strspn(lines->rest, BLANKS);
    char *comment = strstr(name, " # ");
    char *end = comment ? comment : name + strlen(name);
    while (end > name && strchr(BLANKS "\"", end[-1])) {
        end--;
    }
    *end = 0;
    lines->rest = end;
    return name + (name[0] == '"');
}

void kt_lines_cut_comment(kt_lines *lines) {
    char *mark = strchr(lines->rest, '#');
    while (mark && mark > lines->rest && mark[-1] == '.' && mark[1] && strchr("IQS", mark[1])) {
        mark = strchr(mark + 1, '#');
    }
    if (mark) {
        *mark = 0;
    }
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static double convert_slowly(const char *start, const char *end) {
    char copy[MOST_NUMBER_BYTES];
    (void)snprintf(copy, sizeof copy, "%.*s", (int)(end - start), start);
    char *comma = strchr(copy, ',');
    if (comma) {
        *comma = '.';
    }
    return strtod(copy, NULL);
}

const char *kt_scan_number(const char *text, double *value) {
    // Up to 15 digits and these powers are exact, so one division rounds correctly.
    static const double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *at = text + (*text == '-' || *text == '+'), *point = NULL;
    double digits = 0;
    int count = 0;
    for (; count < MOST_NUMBER_BYTES / 2; at++) {
        if (is_digit(*at)) {
            digits = digits * 10 + (*at - '0');
            count++;
        } else if (!point && (*at == '.' || *at == ',')) {
            point = at;
        } else {
            break;
        }
    }
    double power = point ? (double)(point + 1 - at) : 0;
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *end;
        power += (double)strtol(at + 1, &end, 10);
        at = end;
    }
    if (count > 15 || fabs(power) > 22) {
        *value = convert_slowly(text, at);
    } else {
        digits = power < 0 ? digits / powers[(int)-power] : digits * powers[(int)power];
        *value = *text == '-' ? -digits : digits;
    }
    return count > 0 ? at : NULL;
}

bool kt_lines_number(kt_lines *lines, const char *word, double *value) {
    const char *end = kt_scan_number(word, value);
    if (end && end[*end == ','] == 0) {
        return true;
    }
    // Windows prints "nan(ind)" and "1.#IND", mostly for the normals of degenerate faces.
    const char *bare = word + (word[0] == '-' || word[0] == '+');
    *value = (double)NAN;
    return strncasecmp(bare, "nan", 3) == 0 || is(bare, "inf") || is(bare, "infinity") ||
           strstr(bare, ".#") || FAIL_AT(lines, "\"%.40s\" is not a number", word);
}

int kt_lines_numbers(kt_lines *lines, double *values, int most) {
    kt_lines_cut_comment(lines);
    int count = 0;
    for (const char *word; count < most && (word = kt_lines_word(lines)); count++) {
        if (!kt_lines_number(lines, word, &values[count])) {
            return -1;
        }
    }
    return count;
}

// Ends the statement at `text`, joining lines that end in a backslash. Returns the next one.
static char *cut_statement(kt_lines *lines, char *text) {
    bool comment = text[strspn(text, BLANKS)] == '#';
    for (char *end = text;;) {
        end += strcspn(end, "\r\n");
        size_t length = (size_t)(end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
        lines->line++;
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

bool kt_lines_read(kt_lines *lines, kt_bytes bytes, kt_statement *read) {
    char *text = (char *)bytes.data;
    // Writers pad with zeros, and DOS ends text with Control-Z.
    while (bytes.size > 0 && strchr(KT_SPACES "\x1a", text[bytes.size - 1])) {
        text[--bytes.size] = 0;
    }
    const size_t length = strlen(text);
    if (length < bytes.size) {
        return KT_FAIL(lines->draft->import->error,
                       "%s: byte %zu is zero; save the file as UTF-8 text", lines->path, length);
    }
    while (*text) {
        lines->rest = text + kt_line_mark_bytes(text);
        text = cut_statement(lines, lines->rest);
        const char *keyword = kt_lines_word(lines);
        if (keyword && strstr(keyword, "\xc2\xa0")) {
            return FAIL_AT(lines, "%s", "a no-break space stands where a plain one belongs");
        }
        if (keyword && !read(lines, keyword)) {
            return false;
        }
    }
    return true;
}
