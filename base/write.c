// Replaces a file so that a failure leaves the old one whole.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include "base.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_ATTEMPTS = 1000 };

// The static functions return 0 or an errno value, unless they say otherwise.

typedef struct contents {
    const kt_bytes *parts;
    size_t count;
} contents;

static int write_part(int file, kt_bytes part) {
    while (part.size > 0) {
        ssize_t count = write(file, part.data, part.size);
        if (count >= 0) {
            part.data += count;
            part.size -= (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int write_all(int file, contents all, bool flush) {
    int code = 0;
    for (size_t index = 0; index < all.count && code == 0; index++) {
        code = write_part(file, all.parts[index]);
    }
    // EINVAL: the file system has no way to flush.
    if (code == 0 && flush && fsync(file) != 0 && errno != EINVAL) {
        code = errno;
    }
    return code;
}

static int close_after(int code, int file) {
    return close(file) != 0 && code == 0 ? errno : code;
}

// Links under these stand for open descriptors, which a rename would leave behind.
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

// Unlike realpath(), this reaches a target that does not exist yet.
static int follow_links(const char *path, char target[KT_PATH_BYTES]) {
    int length = snprintf(target, KT_PATH_BYTES, "%s", path);
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        if (length >= KT_PATH_BYTES) {
            return ENAMETOOLONG;
        }
        char link[KT_PATH_BYTES] = {0};
        if (names_descriptor(target) || readlink(target, link, sizeof link - 1) < 0) {
            return 0;
        }
        int kept = link[0] == '/' ? 0 : kt_folder_length(target);
        length = kept + snprintf(target + kept, (size_t)(KT_PATH_BYTES - kept), "%s", link);
    }
    return ELOOP;
}

typedef struct replacement {
    const char *path;
    const struct stat *old; // NULL for a new file
    contents all;
    char temporary[KT_PATH_BYTES + 64];
} replacement;

static int open_with_mode(const replacement *r, const char *path, int flags) {
    return open(path, flags | O_WRONLY | O_CLOEXEC, r->old ? 0600 : 0666);
}

// Gives `*file` a temporary name, or creates it under one if it is negative. Not mkstemp(), whose
// files ignore the umask.
static int take_name(replacement *r, int *file) {
    char own[32];
    snprintf(own, sizeof own, "/proc/self/fd/%d", *file);
    for (int attempt = 0;; attempt++) {
        snprintf(r->temporary, sizeof r->temporary, "%.*s.karat-%ld-%d.tmp",
                 kt_folder_length(r->path), r->path, (long)getpid(), attempt);
        if (*file >= 0 ? linkat(AT_FDCWD, own, AT_FDCWD, r->temporary, AT_SYMLINK_FOLLOW) == 0
                       : (*file = open_with_mode(r, r->temporary, O_CREAT | O_EXCL)) >= 0) {
            return 0;
        }
        if (errno != EEXIST || attempt == MAX_ATTEMPTS) {
            return errno;
        }
    }
}

static int fill(const replacement *r, int file) {
    if (r->old) {
        // Each may fail: only root gives files away, and some file systems have no permissions.
        (void)!fchown(file, (uid_t)-1, r->old->st_gid);
        (void)fchmod(file, r->old->st_mode & 0777);
    }
    // The new bytes must be on the disk before the old ones go, or a power cut loses both.
    return write_all(file, r->all, r->old != NULL);
}

static int move_into_place(const replacement *r, int file, int code) {
    if (r->old) {
        (void)!fchown(file, r->old->st_uid, (gid_t)-1);
    }
    code = close_after(code, file);
    if (code == 0 && rename(r->temporary, r->path) != 0) {
        code = errno;
    }
    if (code != 0) {
        unlink(r->temporary);
    }
    return code;
}

// A file that gets its name only once it is whole leaves nothing behind after a kill. Returns it,
// or -1: not every system has such files.
static int write_unnamed(replacement *r) {
#ifdef O_TMPFILE
    snprintf(r->temporary, sizeof r->temporary, "%.*s.", kt_folder_length(r->path), r->path);
    int file = open_with_mode(r, r->temporary, O_TMPFILE);
    if (file < 0 || (fill(r, file) == 0 && take_name(r, &file) == 0)) {
        return file;
    }
    close(file);
#endif
    (void)r;
    return -1;
}

static int replace(const char *path, const struct stat *old, contents all) {
    replacement r = {path, old, all, ""};
    int file = write_unnamed(&r);
    if (file >= 0) {
        return move_into_place(&r, file, 0);
    }
    const int code = take_name(&r, &file);
    return code != 0 ? code : move_into_place(&r, file, fill(&r, file));
}

static int write_path(const char *path, contents all) {
    char target[KT_PATH_BYTES];
    int code = follow_links(path, target);
    if (code != 0) {
        return code;
    }
    struct stat old;
    if (stat(target, &old) != 0) {
        return replace(target, NULL, all);
    }
    if (S_ISREG(old.st_mode) && !names_descriptor(target)) {
        return access(target, W_OK) == 0 ? replace(target, &old, all) : errno;
    }
    int file = open(target, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file < 0 ? errno : close_after(write_all(file, all, false), file);
}

bool kt_file_write_parts(const char *path, const kt_bytes *parts, size_t count, kt_error *error) {
    int code = write_path(path, (contents){parts, count});
    return code == 0 || KT_FAIL(error, "%s: cannot write: %s", path, strerror(code));
}

bool kt_file_write(const char *path, const void *data, size_t size, kt_error *error) {
    return kt_file_write_parts(path, &(kt_bytes){(uint8_t *)data, size}, 1, error);
}

// Whether writing to the path would cost any bytes, and in which file.
static bool would_replace(const char *path, char target[KT_PATH_BYTES]) {
    struct stat old;
    return follow_links(path, target) == 0 && !names_descriptor(target) &&
           stat(target, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0;
}

bool kt_file_may_become(const char *path, const char *format, const char *signature,
                        kt_error *error) {
    char target[KT_PATH_BYTES], start[16] = "";
    if (!would_replace(path, target)) {
        return true;
    }
    FILE *old = fopen(target, "rb");
    if (old) {
        start[fread(start, 1, sizeof start - 1, old)] = '\0';
        (void)fclose(old);
    }
    const char *dot = strrchr(target, '.');
    return strncmp(start, signature, strlen(signature)) == 0 ||
           (dot && strcasecmp(dot + 1, format) == 0) ||
           KT_FAIL(error, "%s is not a %s, so it cannot be replaced", path, format);
}

bool kt_file_remove(const char *path, kt_error *error) {
    char target[KT_PATH_BYTES];
    return !would_replace(path, target) || unlink(target) == 0 || errno == ENOENT ||
           KT_FAIL(error, "%s: cannot remove: %s", path, strerror(errno));
}
