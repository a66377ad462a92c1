// Whole files in and out. Errors name the path and the cause.
#ifndef KT_BASE_FILES_H
#define KT_BASE_FILES_H

#include <karat/raster.h>

// `data` has a zero byte after its end. Free it with free().
typedef struct kt_bytes {
    uint8_t *data;
    size_t size;
} kt_bytes;

// Refuses a file larger than `limit` before reading it.
bool kt_file_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error);
// Reads only the start of a file that is long but within `limit`, so that its header can be refused
// cheaply. False for any other file, and on failure: reading the whole of it then says why.
bool kt_file_peek(const char *path, size_t limit, kt_bytes *head, size_t *length);
// Fails for what a checkout or a download leaves in a file's place: nothing, or a Git LFS pointer.
bool kt_file_has_content(const void *data, size_t size, const char *name, kt_error *error);
// Writes a temporary file and renames it, so a failure leaves the old file whole. Follows links
// and keeps permissions. Devices, pipes and /dev/stdout are written directly.
bool kt_file_write(const char *path, const void *data, size_t size, kt_error *error);
// The same for bytes that lie in several places.
bool kt_file_write_parts(const char *path, const kt_bytes *parts, size_t count, kt_error *error);
// Fails if that would replace a file of another format: one that neither starts with `signature`
// nor, as a damaged one still would, has the extension `format`.
bool kt_file_may_become(const char *path, const char *format, const char *signature,
                        kt_error *error);
// Removes the regular file that kt_file_write() would replace, if there is one.
bool kt_file_remove(const char *path, kt_error *error);

#endif
