#include "disk.h"

#include "wrap.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static mishap expected;
static bool can_link = true;
static atomic_int calls_left;
static _Thread_local bool unflushed;

void disk_expect(mishap kind, int call) {
    expected = kind;
    calls_left = call;
}

void disk_allow_links(bool allowed) {
    can_link = allowed;
}

bool disk_was_struck(void) {
    return calls_left < 0;
}

static bool is_due(void) {
    return expected != NO_MISHAP && calls_left-- <= 0;
}

static int strike(void) {
    if (expected == KILLED) {
        (void)raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

// Half at a time, as a write may, so that a mishap can come in the middle.
WRAP(ssize_t, write, int file, const void *data, size_t size) {
    if (is_due()) {
        return strike();
    }
    const bool first = !unflushed;
    unflushed = true;
    return __real_write(file, data, first ? (size + 1) / 2 : size);
}

// A real flush would only slow the tests down.
WRAP(int, fsync, int file) {
    (void)file;
    unflushed = false;
    return is_due() ? strike() : 0;
}

WRAP(int, rename, const char *from, const char *to) {
    if (expected != NO_MISHAP && unflushed && access(to, F_OK) == 0) {
        _exit(EXIT_UNFLUSHED);
    }
    unflushed = false;
    return is_due() ? strike() : __real_rename(from, to);
}

WRAP(int, linkat, int from_folder, const char *from, int to_folder, const char *to, int flags) {
    if (!can_link) {
        errno = ENOENT;
        return -1;
    }
    return is_due() ? strike() : __real_linkat(from_folder, from, to_folder, to, flags);
}

WRAP(int, mkdir, const char *path, mode_t mode) {
    return access(path, F_OK) != 0 && is_due() ? strike() : __real_mkdir(path, mode);
}

// Removing needs no room.
WRAP(int, unlinkat, int folder, const char *name, int flags) {
    return expected == KILLED && is_due() ? strike() : __real_unlinkat(folder, name, flags);
}
