// The scenes and images of a suite.
#ifndef KT_GOLDEN_LISTING_H
#define KT_GOLDEN_LISTING_H

#include "golden/golden.h"

typedef struct kt_listing {
    kt_entry *entries;
    uint32_t count, capacity;
} kt_listing;

// The suite's inputs and images at any depth, sorted by the bytes of the name. Free the listing
// whether or not this succeeds.
bool kt_listing_find(kt_listing *listing, const kt_suite_desc *desc, kt_error *error);
void kt_listing_free(kt_listing *listing);

#endif
