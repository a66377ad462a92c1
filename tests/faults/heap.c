#include "heap.h"

#include "wrap.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_BLOCKS = 1 << 18 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static heap_oracle *oracle;
// Addresses are kept inverted, or LeakSanitizer would take them for references.
static uintptr_t blocks[MOST_BLOCKS];
static size_t block_count;

void heap_watch(heap_oracle *fails) {
    pthread_mutex_lock(&lock);
    oracle = fails;
    block_count = 0;
    pthread_mutex_unlock(&lock);
}

size_t heap_unwatch(void) {
    const size_t left = block_count;
    heap_watch(NULL);
    return left;
}

static bool fails(void) {
    pthread_mutex_lock(&lock);
    const bool failing = oracle && oracle();
    pthread_mutex_unlock(&lock);
    errno = failing ? ENOMEM : errno;
    return failing;
}

static void *keep(void *block) {
    pthread_mutex_lock(&lock);
    if (oracle && block && block != MAP_FAILED) {
        if (block_count == MOST_BLOCKS) {
            abort();
        }
        blocks[block_count++] = ~(uintptr_t)block;
    }
    pthread_mutex_unlock(&lock);
    return block;
}

// Blocks that other libraries made are not in the list.
static void forget(const void *block) {
    pthread_mutex_lock(&lock);
    for (size_t i = block ? block_count : 0; i-- > 0;) {
        if (blocks[i] == ~(uintptr_t)block) {
            blocks[i] = blocks[--block_count];
            break;
        }
    }
    pthread_mutex_unlock(&lock);
}

WRAP(void *, malloc, size_t size) {
    return fails() ? NULL : keep(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return fails() ? NULL : keep(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size) {
    if (fails()) {
        return NULL;
    }
    forget(block);
    return keep(__real_realloc(block, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size) {
    return fails() ? NULL : keep(__real_aligned_alloc(alignment, size));
}

WRAP(int, posix_memalign, void **block, size_t alignment, size_t size) {
    const int code = fails() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    keep(code == 0 ? *block : NULL);
    return code;
}

WRAP(char *, strdup, const char *text) {
    return fails() ? NULL : keep(__real_strdup(text));
}

WRAP(char *, strndup, const char *text, size_t most) {
    return fails() ? NULL : keep(__real_strndup(text, most));
}

WRAP(char *, realpath, const char *path, char *room) {
    return room ? __real_realpath(path, room) : fails() ? NULL : keep(__real_realpath(path, NULL));
}

WRAP(void, free, void *block) {
    forget(block);
    __real_free(block);
}

WRAP(void *, mmap, void *place, size_t size, int protection, int flags, int file, off_t offset) {
    return fails() ? MAP_FAILED : keep(__real_mmap(place, size, protection, flags, file, offset));
}

WRAP(int, munmap, void *block, size_t size) {
    forget(block);
    return __real_munmap(block, size);
}

WRAP(FILE *, open_memstream, char **text, size_t *size) {
    return fails() ? NULL : __real_open_memstream(text, size);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*start)(void *), void *user) {
    return fails() ? ENOMEM : __real_pthread_create(thread, attributes, start, user);
}
