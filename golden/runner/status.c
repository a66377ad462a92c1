#include "status.h"

#include <string.h>

static const struct {
    const char *name;
    kt_verdict verdict;
} statuses[KT_STATUS_COUNT] = {
    [KT_STATUS_OK] = {"ok", KT_MATCH},
    [KT_STATUS_WRITTEN] = {"written", KT_MATCH},
    [KT_STATUS_CHANGED] = {"changed", KT_DIFFERENT},
    [KT_STATUS_OUT_OF_RANGE] = {"out-of-range", KT_DIFFERENT},
    [KT_STATUS_EXPECTED_FAILURE] = {"expected-failure", KT_MATCH},
    [KT_STATUS_UNEXPECTED_PASS] = {"unexpected-pass", KT_DIFFERENT},
    [KT_STATUS_SKIPPED] = {"skipped", KT_MATCH},
    [KT_STATUS_NEW] = {"new", KT_TROUBLE},
    [KT_STATUS_MISSING] = {"missing", KT_TROUBLE},
    [KT_STATUS_ORPHANED] = {"orphaned", KT_MATCH},
    [KT_STATUS_TROUBLE] = {"trouble", KT_TROUBLE},
};

const char *kt_status_name(kt_status status) {
    return statuses[status].name;
}

kt_verdict kt_status_verdict(kt_status status) {
    return statuses[status].verdict;
}

kt_status kt_status_named(const char *name) {
    kt_status status = 0;
    while (status < KT_STATUS_COUNT && strcmp(statuses[status].name, name) != 0) {
        status++;
    }
    return status;
}

const char *kt_suite_idleness(const kt_suite_totals *totals) {
    const uint32_t skipped = totals->counts[KT_STATUS_SKIPPED];
    uint32_t results = 0;
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        results += status == KT_STATUS_ORPHANED ? 0 : totals->counts[status];
    }
    if (results == 0 || results > skipped + totals->unseen) {
        return NULL;
    }
    return totals->unseen ? "the backend gave no image at all" : "every scene was skipped";
}

void kt_suite_conclude(kt_suite_totals *totals) {
    totals->verdict = kt_suite_idleness(totals) ? KT_TROUBLE : KT_MATCH;
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        if (totals->counts[status] > 0 && statuses[status].verdict > totals->verdict) {
            totals->verdict = statuses[status].verdict;
        }
    }
}
