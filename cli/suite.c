#include "suites.h"

bool kt_find_own_suite(char folder[PATH_MAX], kt_error *error) {
    return kt_find_own_file("../share/karat/suite", "../golden/suite", folder) ||
           KT_FAIL(error, "cannot find Karat's suite, which \"make install\" puts in "
                          "PREFIX/share/karat/suite");
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    (void)options, (void)renderer;
    char folder[PATH_MAX];
    if (!kt_find_own_suite(folder, error)) {
        return KT_TROUBLE;
    }
    puts(folder);
    return KT_MATCH;
}

const kt_command kt_suite_command = {.name = "suite",
                                     .usage = "karat suite",
                                     .summary =
                                         "Print the folder of the suite that came with Karat.",
                                     .example = "karat suite",
                                     .run = run};
