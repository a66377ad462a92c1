#include "suites.h"

static const kt_flag diff = {"--diff", "OUT.png", "draw the difference"};
static const kt_flag exact = {"--exact", NULL, "allow only Karat's own image of a scene"};
static const kt_flag mask = {"--mask", "MASK.png", "ignore the pixels that are not black there"};

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    kt_comparison_desc desc = {.expected = options->operands[0],
                               .actual = options->operands[1],
                               .picture = kt_flag_text(options, &diff),
                               .mask = kt_flag_text(options, &mask),
                               .exact = kt_flag_text(options, &exact)};
    if (!kt_read_profile(options, &desc.profile, error) ||
        !kt_read_tolerance(options, &desc.tolerance, error)) {
        return KT_TROUBLE;
    }
    if (desc.exact && (desc.tolerance > 0 || desc.profile != KT_PROFILE_AUTOMATIC)) {
        kt_error_set(error, "--exact leaves no room for --tolerance or --profile");
        return KT_TROUBLE;
    }
    kt_comparison comparison;
    const kt_verdict verdict = kt_compare_files(renderer, &desc, &comparison, error);
    if (verdict == KT_TROUBLE) {
        return verdict;
    }
    if (options->given & KT_OPTION_JSON) {
        return kt_json_print(kt_json_comparison(verdict, &comparison), error) ? verdict
                                                                              : KT_TROUBLE;
    }
    char description[KT_DESCRIPTION_BYTES];
    kt_comparison_describe(&comparison, description, sizeof description);
    puts(description);
    if (comparison.parting[0]) {
        puts(comparison.parting);
    }
    if (comparison.trace[0]) {
        puts(comparison.trace);
    }
    return verdict;
}

const kt_command kt_compare_command = {
    .name = "compare",
    .usage = "karat compare EXPECTED ACTUAL",
    .summary = "Compare two PNGs or captures exactly, or judge a PNG by what a GPU may draw.",
    .example = "karat compare golden.png actual.png --diff diff.png",
    .operand_count = 2,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_JSON,
    .flags = KT_FLAGS(&diff, &mask, &kt_tolerance_flag, &kt_profile_flag, &exact),
    .run = run};
