#include "base.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool kt_file_identify(const char *path, kt_file_id *id) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *id = (kt_file_id){status.st_dev, status.st_ino};
    return true;
}

bool kt_file_id_equal(kt_file_id a, kt_file_id b) {
    return a.device == b.device && a.inode == b.inode;
}

bool kt_same_file(const char *a, const char *b) {
    kt_file_id first, second;
    return kt_file_identify(a, &first) && kt_file_identify(b, &second) &&
           kt_file_id_equal(first, second);
}

char *kt_path_join(const char *folder, const char *name, const char *suffix) {
    const size_t length = strlen(folder);
    const char *slash = length == 0 || folder[length - 1] == '/' ? "" : "/";
    const size_t size = length + strlen(name) + strlen(suffix) + 2;
    char *path = malloc(size);
    if (path) {
        (void)snprintf(path, size, "%s%s%s%s", folder, slash, name, suffix);
    }
    return path;
}

bool kt_path_ends_with(const char *path, const char *suffix) {
    const size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

// Drops the last part of a path. False at "/" and ".".
static bool go_up(char *path) {
    if (strcmp(path, "/") == 0 || strcmp(path, ".") == 0) {
        return false;
    }
    const char *parent = dirname(path);
    memmove(path, parent, strlen(parent) + 1);
    return true;
}

bool kt_same_destination(const char *a, const char *b) {
    char first[PATH_MAX], second[PATH_MAX];
    (void)snprintf(first, sizeof first, "%s", a);
    (void)snprintf(second, sizeof second, "%s", b);
    while (!kt_same_file(first, second)) {
        if (strcmp(basename(first), basename(second)) != 0 || !go_up(first) || !go_up(second)) {
            return false;
        }
    }
    return true;
}

bool kt_path_is_inside(const char *path, const char *folder) {
    char existing[PATH_MAX], resolved[PATH_MAX];
    (void)snprintf(existing, sizeof existing, "%s", path);
    while (!realpath(existing, resolved)) {
        if (!go_up(existing)) {
            return false;
        }
    }
    while (!kt_same_file(resolved, folder)) {
        if (!go_up(resolved)) {
            return false;
        }
    }
    return true;
}

bool kt_path_make_folders(const char *file, kt_error *error) {
    char *path = strdup(file);
    if (!path) {
        return KT_FAIL(error, "out of memory");
    }
    bool made = true;
    for (char *slash = strchr(path + (*path == '/'), '/'); made && slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(path, 0777) == 0 || errno == EEXIST ||
               KT_FAIL(error, "%s: cannot make the folder: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return made;
}
