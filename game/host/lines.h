// Reading and writing small files of words.
#ifndef KT_GAME_LINES_H
#define KT_GAME_LINES_H

#include "base/base.h"

#include <stdio.h>

typedef struct kt_lines {
    kt_bytes bytes; // the caller frees its data
    char *rest;
    uint32_t number; // of the last line
} kt_lines;

bool kt_lines_open(kt_lines *lines, const char *path, size_t limit, kt_error *error);
// Trimmed, and neither blank nor a # comment. NULL after the last.
char *kt_lines_next(kt_lines *lines);
// Cuts the first word off `line`.
char *kt_take_word(char **line);
bool kt_take_number(char **line, int64_t least, int64_t most, int64_t *number, kt_error *error);

typedef void kt_printer(const void *subject, FILE *to);
// Through kt_file_write().
bool kt_print_file(const char *path, kt_printer *print, const void *subject, kt_error *error);
// Makes the folders that lead to the file.
bool kt_make_parents(const char *path, kt_error *error);

#endif
