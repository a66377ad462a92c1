// The tutorial, so that the sanitizers see it too. `make test-docs` runs all pages.
#include "build_settings.h"
#include "run.h"

#include <limits.h>
#include <stdlib.h>

static void the_tutorial_finds_and_fixes_its_bugs(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    assert_contains(
        SHELL(0, "cd \"$SOURCE\" && bash tests/docs/run.sh \"${0%/*}\" docs/tutorial.md").out,
        "examples pass");
}

int main(void) {
    char source[PATH_MAX];
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tutorial_finds_and_fixes_its_bugs)};
    return !realpath(".", source) || setenv("SOURCE", source, 1) != 0 ||
           cmocka_run_group_tests(tests, NULL, NULL);
}
