#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_ATTEMPTS = 1000, PIPE_BYTES = 1 << 16, HEAD_BYTES = 1 << 22 };

// These helpers return 0 or an errno value.

// `capacity` is a first guess, because a pipe has no size.
static int read_all(int file, size_t capacity, size_t limit, kt_bytes *bytes) {
    for (;; capacity *= 2) {
        uint8_t *grown = realloc(bytes->data, capacity + 1);
        if (!grown) {
            return ENOMEM;
        }
        bytes->data = grown;
        while (bytes->size < capacity) {
            ssize_t count = read(file, grown + bytes->size, capacity - bytes->size);
            if (count == 0) {
                grown[bytes->size] = 0;
                return 0;
            }
            if (count < 0 && errno != EINTR) {
                return errno;
            }
            bytes->size += count > 0 ? (size_t)count : 0;
            if (bytes->size > limit) {
                return EFBIG;
            }
        }
    }
}

static int read_path(const char *path, size_t limit, kt_bytes *bytes) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    struct stat status;
    int code = EFBIG;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        code = read_all(file, PIPE_BYTES, limit, bytes);
    } else if ((uint64_t)status.st_size <= limit) {
        code = read_all(file, (size_t)status.st_size + 1, limit, bytes);
    }
    close(file);
    return code;
}

bool kt_file_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error) {
    *bytes = (kt_bytes){0};
    int code = read_path(path, limit, bytes);
    if (code == 0) {
        return true;
    }
    free(bytes->data);
    *bytes = (kt_bytes){0};
    if (code == EFBIG) {
        return KT_FAIL(error, "%s: larger than the limit of %zu bytes", path, limit);
    }
    return KT_FAIL(error, "%s: cannot read: %s", path,
                   code == ENOMEM ? "out of memory" : strerror(code));
}

bool kt_file_peek(const char *path, size_t limit, kt_bytes *head, size_t *length) {
    *head = (kt_bytes){0};
    struct stat status;
    // A pipe is not opened, since its writer would not wait for a second reader.
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size <= 4 * HEAD_BYTES ||
        (uint64_t)status.st_size > limit) {
        return false;
    }
    *length = (size_t)status.st_size;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool filled = read_all(file, HEAD_BYTES, HEAD_BYTES - 1, head) == EFBIG;
    close(file);
    if (filled) {
        head->data[head->size] = 0;
    }
    return filled;
}

bool kt_file_has_content(const void *data, size_t size, const char *name, kt_error *error) {
    static const char pointer[] = "version https://git-lfs";
    if (size == 0) {
        return KT_FAIL(error, "%s: the file is empty", name);
    }
    if (size >= sizeof pointer && memcmp(data, pointer, sizeof pointer - 1) == 0) {
        return KT_FAIL(error, "%s: a Git LFS pointer, not the file itself; run git lfs pull", name);
    }
    return true;
}

static int write_all(int file, const uint8_t *data, size_t size, bool flush) {
    int code = 0;
    while (size > 0 && code == 0) {
        ssize_t count = write(file, data, size);
        if (count >= 0) {
            data += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            code = errno;
        }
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

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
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
        int kept = link[0] == '/' ? 0 : folder_length(target);
        length = kept + snprintf(target + kept, (size_t)(KT_PATH_BYTES - kept), "%s", link);
    }
    return ELOOP;
}

typedef struct replacement {
    const char *path;
    const struct stat *old; // NULL for a new file
    const void *data;
    size_t size;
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
        snprintf(r->temporary, sizeof r->temporary, "%.*s.karat-%ld-%d.tmp", folder_length(r->path),
                 r->path, (long)getpid(), attempt);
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
    return write_all(file, r->data, r->size, r->old != NULL);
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
    snprintf(r->temporary, sizeof r->temporary, "%.*s.", folder_length(r->path), r->path);
    int file = open_with_mode(r, r->temporary, O_TMPFILE);
    if (file < 0 || (fill(r, file) == 0 && take_name(r, &file) == 0)) {
        return file;
    }
    close(file);
#endif
    (void)r;
    return -1;
}

static int replace(const char *path, const struct stat *old, const void *data, size_t size) {
    replacement r = {path, old, data, size, ""};
    int file = write_unnamed(&r);
    if (file >= 0) {
        return move_into_place(&r, file, 0);
    }
    const int code = take_name(&r, &file);
    return code != 0 ? code : move_into_place(&r, file, fill(&r, file));
}

static int write_path(const char *path, const void *data, size_t size) {
    char target[KT_PATH_BYTES];
    int code = follow_links(path, target);
    if (code != 0) {
        return code;
    }
    struct stat old;
    if (stat(target, &old) != 0) {
        return replace(target, NULL, data, size);
    }
    if (S_ISREG(old.st_mode) && !names_descriptor(target)) {
        return access(target, W_OK) == 0 ? replace(target, &old, data, size) : errno;
    }
    int file = open(target, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file < 0 ? errno : close_after(write_all(file, data, size, false), file);
}

bool kt_file_write(const char *path, const void *data, size_t size, kt_error *error) {
    int code = write_path(path, data, size);
    return code == 0 || KT_FAIL(error, "%s: cannot write: %s", path, strerror(code));
}

char *kt_path_beside(const char *file, const char *path) {
    int kept = path[0] == '/' ? 0 : folder_length(file);
    size_t size = (size_t)kept + strlen(path) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s", kept, file, path);
    }
    return joined;
}
