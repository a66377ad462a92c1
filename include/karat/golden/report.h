// A suite's results as text, JSON, JUnit XML and HTML. Memory does not grow with the suite.
#ifndef KARAT_GOLDEN_REPORT_H
#define KARAT_GOLDEN_REPORT_H

#include "suite.h"

#include <stdio.h>

// Any member may be NULL. All are borrowed.
typedef struct kt_report_desc {
    const char *suite;        // its folder
    const char *backend;      // what was tested, in words
    FILE *text, *json;        // written as the results come
    FILE *messages;           // takes a line for each scene that ends in an error
    const char *junit, *html; // files, which replace only earlier reports
} kt_report_desc;

typedef struct kt_report kt_report;

// Removes the earlier reports at once, so that none outlives a run that does not finish.
kt_report *kt_report_open(const kt_report_desc *desc, kt_error *error);
// Fits kt_suite_desc's callback. A failure is kept for kt_report_finish().
void kt_report_add(void *report, const kt_check *check);
// Adds the results from the JSON reports of all the shards of one run, in sorted order.
// Fails, having added nothing, if a shard is missing, repeated or from another run.
bool kt_report_merge(kt_report *report, const char *const *paths, size_t count,
                     kt_suite_totals *totals, kt_error *error);
// Adds the totals and writes the files.
bool kt_report_finish(kt_report *report, const kt_suite_totals *totals, kt_error *error);
// Accepts NULL.
void kt_report_close(kt_report *report);

#endif
