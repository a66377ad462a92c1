// What every test program includes.
#ifndef KT_TESTS_TESTING_H
#define KT_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <karat/raster.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Fails the test and, unlike cmocka's own assertions, tells the static analyser so.
_Noreturn void fail_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define FAIL_TEST(...) fail_test(__FILE__, __LINE__, __VA_ARGS__)

// For a call that returns false or NULL with a message in `error`.
#define assert_succeeds(call, error) \
    ((call) ? (void)0 : FAIL_TEST("%s failed: %s", #call, (error).message))

void check_near(double actual, double expected, double tolerance, const char *file, int line);
#define assert_near(actual, expected, tolerance) \
    check_near((double)(actual), (double)(expected), (double)(tolerance), __FILE__, __LINE__)

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// A seeded generator that gives the same numbers everywhere.
typedef struct random_source {
    uint64_t state;
} random_source;

uint32_t random_bits(random_source *source);
uint32_t random_below(random_source *source, uint32_t limit);
float random_between(random_source *source, float low, float high);
// `usual`, times the environment's KARAT_SEED_FACTOR.
uint32_t seed_count(uint32_t usual);

typedef struct test_path {
    char text[1024];
} test_path;

// A file among the outside models and images. Skips the test when they are absent, or fails it
// when KARAT_REQUIRE_ASSETS is set.
test_path asset_path(const char *relative);

// A path in this program's own temporary folder, which is removed at exit.
test_path scratch_path(const char *relative);
// Writes the file, and its folders, there.
test_path scratch_file(const char *relative, const void *data, size_t size);
test_path scratch_text(const char *relative, const char *text);

#endif
