#include "suites.h"

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    (void)renderer;
    kt_suite_totals totals;
    kt_report *report = kt_open_reports(options, NULL, NULL, error);
    const bool done = report &&
                      kt_report_merge(report, (const char *const *)options->operands,
                                      (size_t)options->operand_count, &totals, error) &&
                      kt_report_finish(report, &totals, error);
    kt_report_close(report);
    return done ? totals.verdict : KT_TROUBLE;
}

const kt_command kt_merge_command = {.name = "merge",
                                     .usage = "karat merge SHARD.json...",
                                     .summary =
                                         "Join the JSON reports of all the shards of a test run.",
                                     .example = "karat merge shard-*.json --html report.html",
                                     .operand_count = 1,
                                     .optional_operands = KT_MANY_OPERANDS,
                                     .options = KT_OPTION_JSON,
                                     .flags = KT_FLAGS(&kt_junit_flag, &kt_html_flag),
                                     .start = kt_withdraw_reports,
                                     .run = run};
