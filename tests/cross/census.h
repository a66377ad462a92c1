// What a set of frames covers.
#ifndef KT_TESTS_CENSUS_H
#define KT_TESTS_CENSUS_H

#include <karat/raster.h>

enum { MAX_TALLIES = 256 };

// The values that one setting took, as bits, and those that it has to take.
typedef struct tally {
    char name[64];
    uint32_t seen, wanted;
} tally;

typedef struct census {
    tally tallies[MAX_TALLIES];
    uint32_t count;
} census;

void census_add(census *c, const kt_frame *frame, kt_output_format output);
// Names each gap on the standard error.
bool census_is_complete(census *c);

#endif
