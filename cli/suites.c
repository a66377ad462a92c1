#include "suites.h"

const kt_flag kt_profile_flag = {"--profile", "desktop|minimum",
                                 "a GPU's freedom (desktop, with the bits that fit)"};
const kt_flag kt_tolerance_flag = {"--tolerance", "LEVELS",
                                   "how far two PNGs may differ in a channel, of 255 (0)"};
const kt_flag kt_failures_flag = {"--failures", "DIR",
                                  "the folder of failure images (./karat-failures)"};
const kt_flag kt_pairs_flag = {"--pairs", "ACTUAL",
                               "take DIR's PNGs and those in ACTUAL, with no scenes"};
const kt_flag kt_files_flag = {"--files", NULL,
                               "take each model, such as a.glb with a.glb.png, as a scene"};
const kt_flag kt_junit_flag = {"--junit", "FILE", "also write the results as JUnit XML"};
const kt_flag kt_html_flag = {"--html", "FILE", "also write them as one page, with the images"};

bool kt_read_profile(const kt_options *options, kt_profile *profile, kt_error *error) {
    const char *const names[] = {kt_profile_name(KT_PROFILE_AUTOMATIC),
                                 kt_profile_name(KT_PROFILE_DESKTOP),
                                 kt_profile_name(KT_PROFILE_MINIMUM)};
    size_t index = KT_PROFILE_AUTOMATIC;
    const bool known = kt_flag_choice(options, &kt_profile_flag, names,
                                      sizeof names / sizeof *names, &index, error);
    *profile = (kt_profile)index;
    return known;
}

bool kt_read_tolerance(const kt_options *options, uint32_t *tolerance, kt_error *error) {
    return kt_flag_number(options, &kt_tolerance_flag, 0, UINT8_MAX - 1, tolerance, error);
}

kt_report *kt_open_reports(const kt_options *options, const char *suite, const char *backend,
                           kt_error *error) {
    const bool json = options->given & KT_OPTION_JSON;
    const kt_report_desc desc = {.suite = suite,
                                 .backend = backend,
                                 .text = json ? NULL : stdout,
                                 .json = json ? stdout : NULL,
                                 .messages = stderr,
                                 .junit = kt_flag_text(options, &kt_junit_flag),
                                 .html = kt_flag_text(options, &kt_html_flag)};
    return kt_report_open(&desc, error);
}

bool kt_withdraw_reports(const kt_options *options, kt_error *error) {
    const kt_report_desc desc = {.junit = kt_flag_text(options, &kt_junit_flag),
                                 .html = kt_flag_text(options, &kt_html_flag)};
    return kt_report_withdraw(&desc, error);
}
