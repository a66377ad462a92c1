#include "watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

static uint64_t stamp_file(uint64_t stamp, const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        info = (struct stat){0};
    }
    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size, info.st_mtim.tv_sec,
                             info.st_mtim.tv_nsec};
    return XXH3_64bits_withSeed(facts, sizeof facts, stamp);
}

static uint64_t stamp_all(const kt_watch *watch) {
    uint64_t stamp = 0;
    for (size_t at = 0; at < watch->size; at += strlen(watch->paths + at) + 1) {
        stamp = stamp_file(stamp, watch->paths + at);
    }
    return stamp;
}

bool kt_watch_add(kt_watch *watch, const char *path, kt_error *error) {
    const size_t size = strlen(path) + 1;
    char *paths = realloc(watch->paths, watch->size + size);
    if (!paths) {
        return KT_FAIL(error, "out of memory");
    }
    memcpy(paths + watch->size, path, size);
    *watch = (kt_watch){paths, watch->size + size, stamp_file(watch->stamp, path)};
    return true;
}

bool kt_watch_changed(const kt_watch *watch) {
    return watch->stamp != stamp_all(watch);
}

void kt_watch_accept(kt_watch *watch) {
    watch->stamp = stamp_all(watch);
}

void kt_watch_clear(kt_watch *watch) {
    free(watch->paths);
    *watch = (kt_watch){0};
}
