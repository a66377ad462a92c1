// Text files as people save them, and text that is printed into memory.
#ifndef KT_BASE_TEXT_H
#define KT_BASE_TEXT_H

#include "files.h"

#include <stdio.h>

// Reads a file in UTF-8 or, with a byte order mark, UTF-16, and returns it as UTF-8 without a mark.
// NULL, with the cause, if it is not text. Free `bytes->data` whether or not this succeeds.
char *kt_text_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error);
// The same for bytes that were read already, and may be binary: without a mark they stay as they
// are.
bool kt_text_decode(kt_bytes *bytes, const char *path, kt_error *error);
// Whether kt_text_decode() would change the bytes.
bool kt_text_has_mark(kt_bytes bytes);
// The length of the UTF-8 mark that starts a line, or 0. For streams, and files that were joined.
size_t kt_line_mark_bytes(const char *line);
// False when the text is not in `encoding`, or too long for `room` bytes with its final zero.
bool kt_text_convert(const char *encoding, kt_bytes text, char *out, size_t room);

// The length of the first line, with its LF, CRLF or CR.
size_t kt_line_bytes(const char *text);
// Takes the first line off the text, without its ending. NULL when none is left.
char *kt_line_cut(char **text);

// Closes a stream from open_memstream(), and returns its text. NULL if memory ran out.
char *kt_text_finish(FILE *stream, char **text);

#endif
