// What golden/ offers to the folders below it, beyond what users get.
#ifndef KT_GOLDEN_H
#define KT_GOLDEN_H

#include "frames/frames.h"

#include <karat/golden/assertion.h>
#include <karat/golden/report.h>

// As the JSON report gives it; NULL when out of memory.
json_t *kt_json_comparison(kt_verdict verdict, const kt_comparison *comparison);

// Whether there were scenes, and none of them ran.
bool kt_suite_skipped_all(const kt_suite_totals *totals);

#endif
