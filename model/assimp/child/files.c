#include "child.h"

#include <stdlib.h>
#include <string.h>

// Assimp opens a file many times while it looks for the right reader, so each is kept.
typedef struct known_file {
    struct known_file *next;
    char *name;
    uint64_t size;
    char *bytes;
} known_file;

typedef struct open_file {
    struct aiFile handle;
    const char *bytes;
    size_t size, position;
} open_file;

static void *granted(void *memory) {
    if (!memory) {
        fail("out of memory");
    }
    return memory;
}

static const known_file *ask_for(const char *name) {
    static known_file *known;
    for (const known_file *file = known; file; file = file->next) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    known_file *file = granted(malloc(sizeof *file));
    *file = (known_file){.next = known, .name = granted(strdup(name))};
    put_word(KT_WIRE_FILE);
    put_text(name);
    flush();
    take(&file->size, sizeof file->size);
    if (file->size != KT_WIRE_NO_FILE) {
        file->bytes = granted(malloc((size_t)file->size + 1));
        take(file->bytes, (size_t)file->size);
    }
    return known = file;
}

static size_t file_read(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    const size_t available = size ? (file->size - file->position) / size : 0;
    count = count < available ? count : available;
    if (count > 0) {
        memcpy(out, file->bytes + file->position, size * count);
        file->position += size * count;
    }
    return count;
}

static size_t file_tell(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t file_size(struct aiFile *handle) {
    return ((open_file *)handle)->size;
}

static enum aiReturn file_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_CUR ? file->position : 0;
    offset += origin == aiOrigin_END ? file->size : 0;
    if (offset > file->size) {
        return aiReturn_FAILURE;
    }
    file->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *file_open(struct aiFileIO *io, const char *name, const char *mode) {
    (void)io;
    const known_file *known = mode[0] == 'r' ? ask_for(name) : NULL;
    if (!known || !known->bytes) {
        return NULL;
    }
    open_file *file = granted(malloc(sizeof *file));
    *file = (open_file){.handle = {.ReadProc = file_read,
                                   .TellProc = file_tell,
                                   .FileSizeProc = file_size,
                                   .SeekProc = file_seek},
                        .bytes = known->bytes,
                        .size = (size_t)known->size};
    return &file->handle;
}

static void file_close(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    free(handle);
}

struct aiFileIO *asked_files(void) {
    static struct aiFileIO io = {file_open, file_close, NULL};
    return &io;
}
