// What the commands that check images, and those that work on a suite, share.
#ifndef KT_CLI_SUITES_H
#define KT_CLI_SUITES_H

#include "command.h"

#include <limits.h>

extern const kt_flag kt_profile_flag, kt_tolerance_flag, kt_failures_flag, kt_pairs_flag,
    kt_files_flag, kt_junit_flag, kt_html_flag;

bool kt_read_profile(const kt_options *options, kt_profile *profile, kt_error *error);
bool kt_read_tolerance(const kt_options *options, uint32_t *tolerance, kt_error *error);

// Opens the reports that the options ask for. The names may be NULL.
kt_report *kt_open_reports(const kt_options *options, const char *suite, const char *backend,
                           kt_error *error);
// Removes those that an earlier run left.
bool kt_withdraw_reports(const kt_options *options, kt_error *error);

// Finds the suite that came with this program.
bool kt_find_own_suite(char folder[PATH_MAX], kt_error *error);

#endif
