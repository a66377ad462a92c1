// Reads whole files, or their start.
#include "base.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16, HEAD_BYTES = 1 << 22 };

// Returns 0 or an errno value. `capacity` is a first guess, because a pipe has no size.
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
