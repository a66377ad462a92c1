// Turns a fuzzer's bytes into choices. Most bytes give ordinary values, and a few give wild ones.
#ifndef KT_TESTS_FUZZ_CHOICES_H
#define KT_TESTS_FUZZ_CHOICES_H

#include <karat/raster.h>

typedef struct choices {
    const uint8_t *next, *end; // past the end there are zeros
} choices;

uint8_t choose_byte(choices *from);
uint32_t choose_below(choices *from, uint32_t limit);
bool choose_flag(choices *from);
bool choose_rarely(choices *from);
// From 0 to `last`, or very rarely past it.
unsigned choose_enum(choices *from, unsigned last);
// Below `limit`, or rarely any integer at all.
int32_t choose_integer(choices *from, uint32_t limit);
// From -2 to 2, or rarely huge, tiny, infinite or NaN.
float choose_float(choices *from);
void choose_floats(choices *from, void *floats, size_t count);
// Changes some of the fields of a shader's struct.
void choose_fields(choices *from, const kt_layout *layout, void *fields);

#endif
