#include "suites.h"

static const kt_flag all = {"--all", NULL, "approve every result that is waiting"};

static bool approve(const kt_renderer *renderer, const kt_suite_desc *desc, kt_suite_totals *totals,
                    kt_error *error) {
    if (!kt_suite_run(renderer, desc, totals, error)) {
        return false;
    }
    uint32_t results = 0;
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        results += totals->counts[status];
    }
    return (results > 0 ||
            KT_FAIL(error, "no such result is waiting: \"karat test\" leaves them in %s",
                    desc->failures ? desc->failures : "karat-failures")) &&
           kt_report_finish(desc->user, totals, error);
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    if (!kt_flag_text(options, &all) == (options->operand_count == 1)) {
        kt_error_set(error, "approve needs either the names of scenes or --all");
        return KT_TROUBLE;
    }
    kt_report *report = kt_open_reports(options, options->operands[0], NULL, error);
    const kt_suite_desc desc = {.folder = options->operands[0],
                                .failures = kt_flag_text(options, &kt_failures_flag),
                                .mode = KT_SUITE_APPROVE,
                                .selection.names = (const char *const *)options->operands + 1,
                                .jobs = kt_context_threads(renderer->context),
                                .pairs = kt_flag_text(options, &kt_pairs_flag),
                                .report = kt_report_add,
                                .user = report,
                                .files = kt_flag_text(options, &kt_files_flag)};
    kt_suite_totals totals;
    const bool done = report && approve(renderer, &desc, &totals, error);
    kt_report_close(report);
    return done ? totals.verdict : KT_TROUBLE;
}

const kt_command kt_approve_command = {
    .name = "approve",
    .usage = "karat approve DIR NAME...",
    .summary = "Accept new and changed results of the latest test as golden images.",
    .example = "karat approve scenes statue 'lights/*'",
    .operand_count = 1,
    .optional_operands = KT_MANY_OPERANDS,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_JSON,
    .flags = KT_FLAGS(&all, &kt_files_flag, &kt_failures_flag, &kt_pairs_flag),
    .run = run};
