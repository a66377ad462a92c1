// Text files as people save them, and text that is printed into memory.
#ifndef KT_BASE_TEXT_H
#define KT_BASE_TEXT_H

#include "files.h"

#include <stdio.h>

bool kt_text_is_utf16(kt_bytes bytes);
// Turns text with a byte order mark into UTF-8 without one. Leaves other bytes alone.
bool kt_text_decode(kt_bytes *bytes, const char *path, kt_error *error);
// False when the text is not in `encoding`, or too long for `room` bytes with its final zero.
bool kt_text_convert(const char *encoding, kt_bytes text, char *out, size_t room);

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
