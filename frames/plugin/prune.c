// Keeps the cache of built shaders small. A failure here costs only disk space.
#include "plugin.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

// A build is two entries. Another process may be about to load a recent one.
enum { KEPT_ENTRIES = 300, RECENT_SECONDS = 3600 };

static time_t last_use(const kt_shader_build *build, const char *name) {
    struct stat status;
    return lstat(kt_path_in(build->cache.text, name, "").text, &status) == 0 ? status.st_mtime : 0;
}

static int is_entry(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

typedef struct use {
    time_t time;
    const char *name;
} use;

static int latest_first(const void *left, const void *right) {
    const use *a = left, *b = right;
    return (a->time < b->time) - (a->time > b->time);
}

void kt_cache_prune(const kt_shader_build *build) {
    struct dirent **entries = NULL;
    const int count = scandir(build->cache.text, &entries, is_entry, NULL);
    use *uses = count > KEPT_ENTRIES ? calloc((size_t)count, sizeof *uses) : NULL;
    if (uses) {
        for (int i = 0; i < count; i++) {
            uses[i] = (use){last_use(build, entries[i]->d_name), entries[i]->d_name};
        }
        qsort(uses, (size_t)count, sizeof *uses, latest_first);
        for (const use *old = uses + KEPT_ENTRIES; old < uses + count; old++) {
            if (time(NULL) - last_use(build, old->name) > RECENT_SECONDS) {
                (void)rename(kt_path_in(build->cache.text, old->name, "").text,
                             kt_path_in(build->scratch.text, old->name, "").text);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    free(uses);
}
