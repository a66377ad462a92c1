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
    return KT_FAIL(error, "%s: cannot read: %s", path, strerror(code));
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

static int write_and_close(int file, const uint8_t *data, size_t size, bool flush) {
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

static int replace(const char *path, const struct stat *old, const void *data, size_t size) {
    char temporary[KT_PATH_BYTES + 64];
    int file = -1;
    // Not mkstemp(), whose files ignore the umask.
    for (int attempt = 0; file < 0; attempt++) {
        snprintf(temporary, sizeof temporary, "%.*s.karat-%ld-%d.tmp", folder_length(path), path,
                 (long)getpid(), attempt);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
        if (file < 0 && (errno != EEXIST || attempt == MAX_ATTEMPTS)) {
            return errno;
        }
    }
    if (old) {
        (void)fchmod(file, old->st_mode & 0777); // some file systems have no permissions
    }
    // The new bytes must be on the disk before the old ones go, or a power cut loses both.
    int code = write_and_close(file, data, size, old != NULL);
    if (code == 0 && rename(temporary, path) != 0) {
        code = errno;
    }
    if (code != 0) {
        unlink(temporary);
    }
    return code;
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
    return file < 0 ? errno : write_and_close(file, data, size, false);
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
