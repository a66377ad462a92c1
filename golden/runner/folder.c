#include "folder.h"

#include "base/base.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct input_file {
    kt_file_id id;
    const char *reader;
} input_file;

bool kt_folder_begin(kt_folder *folder, const kt_renderer *renderer, const kt_suite_desc *desc,
                     kt_error *error) {
    *folder = (kt_folder){.renderer = renderer,
                          .jobs = desc->jobs,
                          .surveying = PTHREAD_MUTEX_INITIALIZER,
                          .noting = PTHREAD_MUTEX_INITIALIZER};
    return kt_listing_find(&folder->listing, desc, error);
}

void kt_folder_end(kt_folder *folder) {
    kt_listing_free(&folder->listing);
    free(folder->files.items);
    pthread_mutex_destroy(&folder->surveying);
    pthread_mutex_destroy(&folder->noting);
}

kt_folder *kt_folder_open(const kt_renderer *renderer, const char *path, uint32_t jobs,
                          kt_error *error) {
    kt_folder *folder = malloc(sizeof *folder);
    if (!folder) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    const kt_suite_desc desc = {.folder = path, .jobs = jobs, .files = true};
    if (!kt_folder_begin(folder, renderer, &desc, error)) {
        kt_folder_close(folder);
        return NULL;
    }
    return folder;
}

void kt_folder_close(kt_folder *folder) {
    if (folder) {
        kt_folder_end(folder);
    }
    free(folder);
}

const kt_entry *kt_folder_entries(const kt_folder *folder, uint32_t *count) {
    *count = folder->listing.count;
    return folder->listing.entries;
}

kt_overrides kt_overrides_for(const kt_overrides *overrides, const char *path) {
    kt_overrides own = *overrides;
    if (path && kt_path_is_frag(path)) {
        own.assignment_count = 0;
        own.arrangement.up = own.arrangement.variant = NULL;
        own.arrangement.has_view = false;
    } else if (path && kt_path_is_model(path)) {
        own.uniform_count = own.texture_count = 0;
    }
    return own;
}

kt_input *kt_listed_input_open(const kt_renderer *renderer, const char *path, kt_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        kt_error_set(error, "%s is a pipe or a device, not a file", path);
        return NULL;
    }
    kt_renderer own = *renderer;
    own.overrides = kt_overrides_for(&renderer->overrides, path);
    return kt_input_open(&own, path, error);
}

static bool add_file(kt_folder *folder, const char *path, const char *reader, kt_error *error) {
    input_file file = {.reader = reader};
    if (!kt_file_identify(path, &file.id)) {
        return true;
    }
    input_file *added = KT_PUSH(&folder->files, input_file, error);
    if (added) {
        *added = file;
    }
    return added != NULL;
}

static void add_scene(kt_folder *folder, const kt_renderer *renderer, const char *path) {
    kt_error cause;
    kt_input *input = kt_listed_input_open(renderer, path, &cause);
    bool known = input && kt_input_frame(input, NULL, &cause);
    pthread_mutex_lock(&folder->noting);
    for (const char *const *file = known ? kt_input_files(input) : NULL; known && *file; file++) {
        known = add_file(folder, *file, path, &cause);
    }
    if ((!known || !kt_input_is_complete(input, &cause)) &&
        (!folder->broken_scene || strcmp(path, folder->broken_scene) < 0)) {
        folder->broken_scene = path;
        folder->fault = cause;
    }
    pthread_mutex_unlock(&folder->noting);
    kt_input_close(input);
}

static void add_entry(void *user, const kt_renderer *renderer, uint32_t index, uint32_t thread) {
    (void)thread;
    kt_folder *folder = user;
    const char *scene = folder->listing.entries[index].scene;
    kt_renderer as_written = *renderer;
    as_written.overrides = (kt_overrides){0};
    if (scene) {
        add_scene(folder, &as_written, scene);
    }
    if (scene && renderer->overrides.assignment_count > 0) {
        add_scene(folder, renderer, scene);
    }
}

static int by_id(const void *left, const void *right) {
    const kt_file_id a = ((const input_file *)left)->id, b = ((const input_file *)right)->id;
    return a.device != b.device ? (a.device > b.device) - (a.device < b.device)
                                : (a.inode > b.inode) - (a.inode < b.inode);
}

static bool survey(kt_folder *folder, kt_error *error) {
    pthread_mutex_lock(&folder->surveying);
    if (!folder->surveyed) {
        folder->surveyed = kt_share_work(folder->renderer, folder->jobs, folder->listing.count,
                                         add_entry, folder, error);
        if (folder->files.count > 0) {
            qsort(folder->files.items, folder->files.count, sizeof(input_file), by_id);
        }
    }
    const bool surveyed = folder->surveyed;
    pthread_mutex_unlock(&folder->surveying);
    return surveyed;
}

bool kt_folder_allows_replacing(kt_folder *folder, const char *path, bool marked, kt_error *error) {
    input_file key = {0};
    if (!kt_file_identify(path, &key.id)) {
        return true;
    }
    if (!survey(folder, error)) {
        return false;
    }
    const kt_array *files = &folder->files;
    const input_file *input =
        files->count ? bsearch(&key, files->items, files->count, sizeof key, by_id) : NULL;
    if (input) {
        return KT_FAIL(error, "%s is read by %s, so it was not replaced: rename one of them", path,
                       input->reader);
    }
    if (folder->broken_scene && !marked) {
        return KT_FAIL(error, "%s was not replaced, because %s does not load and may read it: %s",
                       path, folder->broken_scene, folder->fault.message);
    }
    return true;
}
