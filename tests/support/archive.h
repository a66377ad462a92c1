// ZIP archives for tests.
#ifndef KT_TESTS_ARCHIVE_H
#define KT_TESTS_ARCHIVE_H

#include "testing.h"

typedef struct archived {
    const char *name;
    const void *data;
    size_t size;
} archived;

// Stores the files without compressing them.
test_path scratch_archive(const char *relative, const archived *files, size_t count);

#endif
