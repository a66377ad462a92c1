// File names and identities. Strings that are returned are the caller's to free.
#ifndef KT_BASE_PATHS_H
#define KT_BASE_PATHS_H

#include <karat/raster.h>

#include <sys/types.h>

// The same for every name and link that reaches one file.
typedef struct kt_file_id {
    dev_t device;
    ino_t inode;
} kt_file_id;

// False if nothing is there.
bool kt_file_identify(const char *path, kt_file_id *id);
bool kt_file_id_equal(kt_file_id a, kt_file_id b);
bool kt_same_file(const char *a, const char *b);
// The same for paths that need not exist yet.
bool kt_same_destination(const char *a, const char *b);

// FOLDER/NAMESUFFIX, or NULL when out of memory.
char *kt_path_join(const char *folder, const char *name, const char *suffix);
// In any letter case.
bool kt_path_ends_with(const char *path, const char *suffix);
// Whether `path`, which need not exist yet, is the folder or lies under it.
bool kt_path_is_inside(const char *path, const char *folder);
// Makes the folders that lead to a file.
bool kt_path_make_folders(const char *file, kt_error *error);

// Up to and with its last slash, or 0.
int kt_folder_length(const char *path);
// What follows that. It is a part of `path`, and not to be freed.
static inline const char *kt_base_name(const char *path) {
    return path + kt_folder_length(path);
}
// `path` as seen from the folder that holds `file`. Free it with free(); NULL when out of memory.
char *kt_path_beside(const char *file, const char *path);

enum { KT_PATH_BYTES = 4096 };

// The folders that have been listed to mend letter case, so that each is read once. It starts as
// zeros. Forget it before the folders can have changed.
typedef struct kt_listings {
    struct json_t *folders;
    bool failed; // for lack of memory, so a file that was not found may be there
} kt_listings;

void kt_listings_forget(kt_listings *listings);

// Finds the regular file that `file` refers to as `written`, forgiving backslashes, URL escapes,
// letter case, Windows-1252 and leading folders that exist only on the author's machine.
bool kt_path_locate(kt_listings *listings, const char *file, const char *written,
                    char found[KT_PATH_BYTES]);

// Like kt_path_beside(), but finds a file whose path has backslashes or the wrong letter case.
char *kt_path_meant(kt_listings *listings, const char *file, const char *written);

#endif
