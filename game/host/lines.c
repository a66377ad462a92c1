#include "lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char blanks[] = " \t";

bool kt_lines_open(kt_lines *lines, const char *path, size_t limit, kt_error *error) {
    *lines = (kt_lines){0};
    lines->rest = kt_text_read(path, limit, &lines->bytes, error);
    return lines->rest;
}

char *kt_lines_next(kt_lines *lines) {
    for (char *line; (line = kt_line_cut(&lines->rest));) {
        lines->number++;
        line += strspn(line, blanks);
        for (char *end = line + strlen(line); end > line && strchr(blanks, end[-1]);) {
            *--end = '\0';
        }
        if (*line && *line != '#') {
            return line;
        }
    }
    return NULL;
}

char *kt_take_word(char **line) {
    char *word = *line, *end = word + strcspn(word, blanks);
    *line = end + strspn(end, blanks);
    *end = '\0';
    return word;
}

bool kt_take_number(char **line, int64_t least, int64_t most, int64_t *number, kt_error *error) {
    char *word = kt_take_word(line), *end;
    *number = strtoll(word, &end, 10);
    return (end > word && !*end && *number >= least && *number <= most) ||
           KT_FAIL(error, "\"%.40s\" is not a whole number from %" PRId64 " to %" PRId64, word,
                   least, most);
}

bool kt_print_file(const char *path, kt_printer *print, const void *subject, kt_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&text, &size);
    bool whole = to != NULL;
    if (to) {
        print(subject, to);
        whole = !ferror(to);
        whole &= fclose(to) == 0;
    }
    whole = whole ? kt_file_write(path, text, size, error) : KT_FAIL(error, "out of memory");
    free(text);
    return whole;
}

bool kt_make_parents(const char *path, kt_error *error) {
    for (const char *end = path; *end && (end = strchr(end + 1, '/'));) {
        char folder[KT_PATH_BYTES];
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(end - path), path);
        if (mkdir(folder, 0700) != 0 && errno != EEXIST) {
            return KT_FAIL(error, "%s: cannot make the folder: %s", folder, strerror(errno));
        }
    }
    return true;
}
