// A backend's list of the scenes that it fails, and those that it must not be given.
#ifndef KT_GOLDEN_EXPECTATIONS_H
#define KT_GOLDEN_EXPECTATIONS_H

#include "golden/golden.h"

typedef struct kt_expectation {
    bool skip; // otherwise the scene is to fail
    const char *pattern;
    uint32_t line;
} kt_expectation;

// Zeros are an empty list.
typedef struct kt_expectations {
    kt_bytes text;
    kt_expectation *rules;
    size_t count;
} kt_expectations;

// Free the list whether or not this succeeds.
bool kt_expectations_read(kt_expectations *list, const char *path, kt_error *error);
// The last rule that matches, or NULL.
const kt_expectation *kt_expectations_find(const kt_expectations *list, const char *name);
void kt_expectations_free(kt_expectations *list);

#endif
