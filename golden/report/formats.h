// A report's formats. Each is given a result as its JSON object, whether just made or merged.
#ifndef KT_GOLDEN_FORMATS_H
#define KT_GOLDEN_FORMATS_H

#include "golden/golden.h"

// Nothing is written before the first call. Each call returns false when out of memory.
typedef struct kt_format_writer {
    bool (*add)(FILE *out, const json_t *result, bool first);
    // `summary` is the JSON report without its results. `first` says that there were none.
    bool (*finish)(FILE *out, const json_t *summary, const kt_suite_totals *totals, bool first);
    const char *mark; // near the start of every such file
} kt_format_writer;

extern const kt_format_writer kt_text_writer, kt_message_writer, kt_json_writer, kt_junit_writer,
    kt_html_writer;

enum { KT_REPORT_VERSION = 1, KT_JSON_STYLE = JSON_REAL_PRECISION(6) };

json_t *kt_json_check(const kt_check *check);
json_t *kt_json_summary(const char *suite, const char *backend, const kt_suite_totals *totals);

kt_status kt_result_status(const json_t *result);
// Whether it failed as expected, but without an image.
bool kt_result_is_unseen(const json_t *result);
uint32_t kt_count_verdict(const kt_suite_totals *totals, kt_verdict verdict);

void kt_report_add_result(kt_report *report, const json_t *result);
// Takes the suite's and the backend's names from a shard's report.
void kt_report_adopt(kt_report *report, json_t *shard);

#endif
