// Adding up a suite's results.
#ifndef KT_GOLDEN_STATUS_H
#define KT_GOLDEN_STATUS_H

#include "golden/golden.h"

// KT_STATUS_COUNT if no status has that name.
kt_status kt_status_named(const char *name);
// Sets the verdict from the counts.
void kt_suite_conclude(kt_suite_totals *totals);

#endif
