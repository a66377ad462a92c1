// A reader's messages and memory.
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct kt_block_header {
    struct kt_block_header *next;
    max_align_t data[];
} kt_block_header;

// Such as passes[0].draws[2].cull
static void spell(const kt_place *place, char *text, size_t size) {
    if (place->outer) {
        spell(place->outer, text, size);
    }
    const size_t used = strlen(text);
    if (place->key) {
        (void)snprintf(text + used, size - used, "%s%.80s", used ? "." : "", place->key);
    } else {
        (void)snprintf(text + used, size - used, "[%zu]", place->index);
    }
}

void kt_read_complain(const kt_frame_reader *reader, const kt_place *place, const char *format,
                      ...) {
    char where[256] = "", cause[sizeof reader->error->message];
    if (place) {
        spell(place, where, sizeof where);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    kt_error_set(reader->error, "%s: %s%s%s", reader->path, where, place ? ": " : "", cause);
}

bool kt_read_charge(kt_frame_reader *reader, const kt_place *place, uint64_t size) {
    if (size > KT_MAX_FRAME_BYTES - reader->bytes || size > SIZE_MAX / 2) {
        return KT_REFUSE(reader, place, "the frame passes the limit of %u GiB",
                         (unsigned)(KT_MAX_FRAME_BYTES >> 30));
    }
    reader->bytes += size;
    return true;
}

void *kt_read_allocate(kt_frame_reader *reader, const kt_place *place, uint64_t size) {
    if (!kt_read_charge(reader, place, size)) {
        return NULL;
    }
    kt_block_header *block = calloc(1, sizeof *block + (size_t)size);
    if (!block) {
        kt_read_complain(reader, place, "out of memory");
        return NULL;
    }
    block->next = reader->file->blocks;
    reader->file->blocks = block;
    return block->data;
}

void kt_read_free_blocks(kt_frame_file *file) {
    while (file->blocks) {
        kt_block_header *next = file->blocks->next;
        free(file->blocks);
        file->blocks = next;
    }
}

void kt_read_hash(kt_frame_reader *reader, const void *data, size_t size) {
    XXH128_hash_t pair[] = {reader->file->hash, XXH3_128bits(data, size)};
    kt_swap_file_order(pair, sizeof pair, sizeof pair->low64);
    reader->file->hash = XXH3_128bits(pair, sizeof pair);
}
