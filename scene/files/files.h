// What the rest of this library needs of files, paths, text and images.
#ifndef KT_SCENE_FILES_FILES_H
#define KT_SCENE_FILES_FILES_H

#include <karat/scene/file.h>
#include <karat/scene/image.h>

// Reads only the start of a file that is long but within `limit`, so that its header can be refused
// cheaply. False for any other file, and on failure: reading the whole of it then says why.
bool kt_file_peek(const char *path, size_t limit, kt_bytes *head, size_t *length);

// Up to and with its last slash, or 0.
int kt_folder_length(const char *path);
// Like kt_path_beside(), but finds a file whose path has backslashes or the wrong letter case.
char *kt_path_meant(const char *file, const char *written);

bool kt_text_is_utf16(kt_bytes bytes);
// Turns text with a byte order mark into UTF-8 without one. Leaves other bytes alone.
bool kt_text_decode(kt_bytes *bytes, const char *path, kt_error *error);
// False when the text is not in `encoding`, or too long for `room` bytes with its final zero.
bool kt_text_convert(const char *encoding, kt_bytes text, char *out, size_t room);

// With mips.
kt_texture *kt_image_to_texture(const kt_image *image, bool srgb, kt_error *error);

#endif
