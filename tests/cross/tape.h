// Frames in a file that a program with only raster/ and glsl/ can play on any machine. The same
// code writes and reads it, and only the same commit needs to understand it.
#ifndef KT_TESTS_TAPE_H
#define KT_TESTS_TAPE_H

#include <karat/raster.h>

#include <stdio.h>

typedef struct pointers {
    void **items;
    uint32_t count;
} pointers;

// One frame on a tape.
typedef struct take {
    char name[64];
    kt_frame frame;
    kt_output_format output_format;
    pointers meshes, textures, programs, memory;
} take;

// These end the program on any failure.
_Noreturn void give_up(const char *what, const char *why);
void take_write(take *t, FILE *file);
// False at the end of the file.
bool take_read(take *t, FILE *file);
void take_free(take *t);

// Renders a take that was written or read, and hashes its output and all its targets.
uint64_t take_hash(take *t, kt_context *context);
// Of what the functions of <karat/raster/math.h> make of many numbers.
uint64_t math_hash(void);
// Of the name and the hash, as the recorder and the player compare them.
void print_hash(const char *name, uint64_t hash);

// Zeroed memory that lasts until take_free().
void *take_allocate(take *t, size_t count, size_t size);
// The bytes of one channel, which lie in the machine's order.
size_t channel_bytes(kt_format format);

#endif
