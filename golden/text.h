// Text files as people save them, and text that is printed into memory.
#ifndef KT_GOLDEN_TEXT_H
#define KT_GOLDEN_TEXT_H

#include <karat/scene.h>

#include <stdio.h>

// The file's text after any byte order mark. NULL, with the cause, if it is UTF-16 or binary.
char *kt_text_of(const kt_bytes *bytes, const char *path, kt_error *error);
// Also reads the file. Free `bytes->data` whether or not this succeeds.
char *kt_text_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error);

// The length of the first line, with its LF, CRLF or CR.
size_t kt_line_bytes(const char *text);
// Takes the first line off the text, without its ending. NULL when none is left.
char *kt_line_cut(char **text);

// Closes a stream from open_memstream(), and returns its text. NULL if memory ran out.
char *kt_text_finish(FILE *stream, char **text);

#endif
