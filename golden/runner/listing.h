// The scenes and images of a suite.
#ifndef KT_GOLDEN_LISTING_H
#define KT_GOLDEN_LISTING_H

#include "golden/golden.h"

typedef struct kt_entry {
    char *name;   // under the suite's folder, without the extension
    char *scene;  // NULL for an image with no scene
    char *golden; // which need not exist
    char *actual; // in a suite of pairs; NULL if there is none
} kt_entry;

typedef struct kt_listing {
    kt_entry *entries;
    uint32_t count, capacity;
} kt_listing;

// Every NAME.xml, exported frame and NAME.png at any depth, sorted by the bytes of the name. With
// a folder of `pairs`, the PNGs of both instead. Free the listing whether or not this succeeds.
bool kt_listing_find(kt_listing *listing, const char *folder, const char *pairs, kt_error *error);
void kt_listing_free(kt_listing *listing);

#endif
