#include "testing.h"
#include "assets.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn void fail_test(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_test(file, line, "%.9g is not within %g of %.9g", actual, tolerance, expected);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        fail_test(file, line, "\"%s\" does not contain \"%s\"", text, part);
    }
}

// The SplitMix64 sequence.
uint32_t random_bits(random_source *source) {
    source->state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = source->state;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

uint32_t random_below(random_source *source, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(source) * limit >> 32);
}

float random_between(random_source *source, float low, float high) {
    return low + (high - low) * ((float)(random_bits(source) >> 8) * 0x1p-24f);
}

uint32_t seed_count(uint32_t usual) {
    const char *factor = getenv("KARAT_SEED_FACTOR");
    return factor ? usual * (uint32_t)strtoul(factor, NULL, 10) : usual;
}

static test_path joined(const char *folder, const char *relative) {
    test_path path;
    const int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, relative);
    assert_in_range(length, 1, sizeof path.text - 1);
    return path;
}

test_path asset_path(const char *relative) {
    const char *folder = assets_folder();
    if (access(folder, R_OK) != 0) {
        if (getenv("KARAT_REQUIRE_ASSETS")) {
            FAIL_TEST("the outside assets are required, but %s is absent", folder);
        }
        print_message("skipped: needs the outside assets in %s\n", folder);
        skip();
    }
    return joined(folder, relative);
}

static test_path scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    (void)nftw(scratch_folder.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

test_path scratch_path(const char *relative) {
    if (!scratch_folder.text[0]) {
        const char *temporary = getenv("TMPDIR");
        scratch_folder = joined(temporary ? temporary : "/tmp", "karat-test-XXXXXX");
        assert_non_null(mkdtemp(scratch_folder.text));
        assert_int_equal(atexit(remove_scratch_folder), 0);
    }
    return joined(scratch_folder.text, relative);
}

test_path scratch_file(const char *relative, const void *data, size_t size) {
    test_path path = scratch_path(relative);
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path.text, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        FAIL_TEST("cannot write %s", path.text);
    }
    return path;
}

test_path scratch_text(const char *relative, const char *text) {
    return scratch_file(relative, text, strlen(text));
}
