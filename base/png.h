// What reading and writing PNG files agree on.
#ifndef KT_BASE_PNG_H
#define KT_BASE_PNG_H

#include "files.h"

#include <string.h>

// Stored golden images carry these keywords, so they never change.
#define KT_PNG_INPUTS_KEYWORD "karat-inputs"
#define KT_PNG_VERSION_KEYWORD "karat-rendering"
#define KT_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

// A chunk is its data's length, its type, the data, and a checksum of the type and the data.
enum { KT_PNG_TYPE_AT = 4, KT_PNG_DATA_AT = 8, KT_PNG_CHUNK_BYTES = 12 };

typedef struct kt_png_chunk {
    const uint8_t *start;
    size_t size;
    bool is_cut; // by the end of the file
} kt_png_chunk;

// Reads the chunk at `*at`, and moves past it. False if not even its type is there.
bool kt_png_next_chunk(const uint8_t *data, size_t size, size_t *at, kt_png_chunk *chunk);
bool kt_png_chunk_is_sound(kt_png_chunk chunk);

static inline bool kt_png_chunk_is(kt_png_chunk chunk, const char type[4]) {
    return memcmp(chunk.start + KT_PNG_TYPE_AT, type, 4) == 0;
}

typedef enum { KT_PNG_NONE, KT_PNG_SUB, KT_PNG_UP, KT_PNG_AVERAGE, KT_PNG_PAETH } kt_png_filter;

// Applies KT_PNG_UP with a `sign` of -1, and undoes it with 1.
static inline void kt_png_add_row(uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                                  int sign) {
    enum { RUN = 16 }; // compilers make vector code of a loop whose length they know
    size_t at = 0;
    for (; at + RUN <= size; at += RUN) {
        for (size_t i = 0; i < RUN; i++) {
            row[at + i] = (uint8_t)(row[at + i] + sign * above[at + i]);
        }
    }
    for (; at < size; at++) {
        row[at] = (uint8_t)(row[at] + sign * above[at]);
    }
}

// The RGBA pixels of an 8-bit RGB or RGBA file that is not interlaced, or NULL to leave it to
// libspng. Free them.
void *kt_png_decode_plain(kt_bytes file, size_t width, size_t height, bool alpha);

// Copies a file without the chunks that Karat has no use for. `checked` also refuses damage in
// those. Returns libspng's code. Free `lean->data` whether or not this succeeds.
int kt_png_strip(const uint8_t *data, size_t size, bool checked, kt_bytes *lean);

#endif
