// Notices that files were written, replaced, made or deleted.
#ifndef KT_GAME_WATCH_H
#define KT_GAME_WATCH_H

#include <karat/raster.h>

// Files, and a hash of what the file system said of them.
typedef struct kt_watch {
    char *paths; // each ends with a zero byte
    size_t size;
    uint64_t stamp;
} kt_watch;

bool kt_watch_add(kt_watch *watch, const char *path, kt_error *error);
bool kt_watch_changed(const kt_watch *watch);
// Takes the files as they are now for unchanged.
void kt_watch_accept(kt_watch *watch);
void kt_watch_clear(kt_watch *watch);

#endif
