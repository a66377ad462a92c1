// Compiler options that would change pixels are refused.
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct outcome {
    int status;
    char text[4096];
} outcome;

static outcome run(const char *command) {
    outcome result = {0};
    FILE *output = popen(command, "r");
    assert_non_null(output);
    (void)!fread(result.text, 1, sizeof result.text - 1, output);
    while (getc(output) != EOF) {
    }
    result.status = pclose(output);
    return result;
}

static outcome compile_shader(const char *compiler, const char *options) {
    char command[512];
    (void)snprintf(command, sizeof command,
                   "%s -std=c11 -ffp-contract=off %s -DKT_LEAN -DKT_PORTABLE -fsyntax-only -xc "
                   "raster/include/karat/shader.h 2>&1",
                   compiler, options);
    return run(command);
}

static void check_refusals(const char *compiler, const char *const *own_options) {
    static const char *const common[] = {"-ffast-math",
                                         "-Ofast",
                                         "-funsafe-math-optimizations",
                                         "-ffinite-math-only",
                                         "-freciprocal-math",
                                         "-fno-signed-zeros",
                                         "-ffast-math -fno-finite-math-only",
                                         "-fassociative-math -fno-signed-zeros -fno-trapping-math",
                                         NULL};
    char command[64];
    (void)snprintf(command, sizeof command, "%s -dumpmachine 2>&1", compiler);
    if (!strstr(run(command).text, "x86_64")) {
        skip();
    }
    assert_int_equal(compile_shader(compiler, "-O3 -fno-math-errno -fno-trapping-math").status, 0);
    const char *const *lists[] = {common, own_options};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const char *const *options = lists[list]; *options; options++) {
            const outcome result = compile_shader(compiler, *options);
            if (result.status == 0) {
                FAIL_TEST("%s accepted %s", compiler, *options);
            }
            assert_contains(result.text, strstr(*options, "387") ? "-mfpmath=sse" : "-ffast-math");
        }
    }
}

static void gcc_refuses_each_part_of_fast_math(void **state) {
    (void)state;
    check_refusals("gcc", (const char *[]){"-fsingle-precision-constant", "-ffp-contract=fast",
                                           "-mfpmath=387", NULL});
}

static void clang_refuses_each_part_of_fast_math(void **state) {
    (void)state;
    check_refusals("clang", (const char *[]){"-ffp-model=fast", "-fapprox-func", NULL});
}

static void the_makefile_does_not_hide_fast_math(void **state) {
    (void)state;
    char command[2048];
    (void)snprintf(command, sizeof command,
                   "MAKEFLAGS= make -j1 BUILD='%s' CFLAGS=-ffast-math raster 2>&1",
                   scratch_path("build").text);
    const outcome result = run(command);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.text, "build without -ffast-math");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gcc_refuses_each_part_of_fast_math),
        cmocka_unit_test(clang_refuses_each_part_of_fast_math),
        cmocka_unit_test(the_makefile_does_not_hide_fast_math),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
