// Seeded sequences of GL calls. Each call may be wrong in any way that GL has an error for, but its
// pointers always lead to enough memory.
#ifndef KT_TESTS_RANDOM_CALLS_H
#define KT_TESTS_RANDOM_CALLS_H

#include "../gl_testing.h"

#include <stdbool.h>

enum { MOST_ARGUMENTS = 12, NAME_COUNT = 8, GIVEN_BYTES = 1 << 20, ANSWER_BYTES = GIVEN_BYTES };

typedef struct sequence {
    random_source random;
    uint64_t hash; // of every error, answer and picture
    uint32_t accepted, refused, draws;
    bool is_hasty;           // it has each step drawn at once
    bool shares;             // with another thread, which could take a mapping away
    uint8_t *given, *answer; // what calls read, and where they write
} sequence;

static inline void add_to_hash(sequence *self, const void *data, size_t size) {
    for (size_t at = 0; at < size; at++) {
        self->hash = (self->hash ^ ((const uint8_t *)data)[at]) * 0x100000001B3;
    }
}

#define ANY_OF(self, type, ...) \
    ((const type[]){__VA_ARGS__})[random_below(&(self)->random, COUNT_OF(((type[]){__VA_ARGS__})))]

static inline bool one_in(sequence *self, uint32_t count) {
    return random_below(&self->random, count) == 0;
}

// --- arguments.c ---------------------------------------------------------------------------------

typedef union argument {
    int64_t whole;
    double real;
    const void *pointer;
} argument;

// `parameter` is as the header has it, such as "const GLuint *ids". False if its type is unknown.
bool choose_argument(sequence *self, const char *call, const char *parameter, argument *result);
float any_float(sequence *self);

// --- any_call.c ----------------------------------------------------------------------------------

void forget_accepted_calls(void);
// Any function that the driver has.
void make_any_call(sequence *self);

// --- moves.c -------------------------------------------------------------------------------------

// Gives the first names to programs, buffers, textures and framebuffers that can draw.
void furnish_context(sequence *self);
// A few calls that belong together, which chance alone would seldom find.
void make_any_move(sequence *self);

#endif
