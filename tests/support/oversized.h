// Files that pass a limit, and take no room on disk.
#ifndef KT_TESTS_OVERSIZED_H
#define KT_TESTS_OVERSIZED_H

#include "testing.h"

#include <sys/resource.h>
#include <unistd.h>

#define GIGABYTE ((off_t)1 << 30)

typedef struct oversized {
    const char *name, *head;
    size_t head_size;
    off_t length; // the rest is a hole; 0: none
    const char *reason;
} oversized;

#define HEAD(text) text, sizeof(text) - 1

static inline test_path write_oversized(const oversized *file) {
    const test_path path = scratch_file(file->name, file->head, file->head_size);
    assert_true(!file->length || truncate(path.text, file->length) == 0);
    return path;
}

static inline long peak_megabytes(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss / 1024;
}

#endif
