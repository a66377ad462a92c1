// Whole files in and out. Errors name the path and the cause.
#ifndef KARAT_SCENE_FILE_H
#define KARAT_SCENE_FILE_H

#include <karat/raster.h>

// `data` has a zero byte after its end. Free it with free().
typedef struct kt_bytes {
    uint8_t *data;
    size_t size;
} kt_bytes;

// Refuses a file larger than `limit` before reading it.
bool kt_file_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error);
// Fails for what a checkout or a download leaves in a file's place: nothing, or a Git LFS pointer.
bool kt_file_has_content(const void *data, size_t size, const char *name, kt_error *error);
// Writes a temporary file and renames it, so a failure leaves the old file whole. Follows links
// and keeps permissions. Devices, pipes and /dev/stdout are written directly.
bool kt_file_write(const char *path, const void *data, size_t size, kt_error *error);

// `path` as seen from the folder that holds `file`. Free it with free(); NULL when out of memory.
char *kt_path_beside(const char *file, const char *path);

enum { KT_PATH_BYTES = 4096 };

// Finds the regular file that `file` refers to as `written`, forgiving backslashes, URL escapes,
// letter case, Windows-1252 and leading folders that exist only on the author's machine.
bool kt_path_locate(const char *file, const char *written, char found[KT_PATH_BYTES]);

#endif
