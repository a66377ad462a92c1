// An image that passes a limit is refused unread.
#include "support/oversized.h"

#include "base/base.h"

// In each header, 0x4e20 is 20000.
#define PNG "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0\xe3\x70\x46\x39"
#define JPEG(side) "\xff\xd8\xff\xc0\0\x0b\x08" side side "\1\1\x11\0"
#define TGA(side) "\0\0\2\0\0\0\0\0\0\0\0\0" side side "\x18\0"
#define BMP(side) "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0" side "\0\0" side "\0\0\1\0\x18\0"

static void images_are_refused_by_their_headers(void **state) {
    (void)state;
    const char *const too_wide = "20000x20000, and the limit is 1 to 16384";
    const oversized files[] = {
        {"a.png", HEAD(PNG), GIGABYTE, too_wide},
        {"a.jpg", HEAD(JPEG("\x4e\x20")), GIGABYTE, too_wide},
        {"a.tga", HEAD(TGA("\x20\x4e")), GIGABYTE, too_wide},
        {"a.bmp", HEAD(BMP("\x20\x4e")), GIGABYTE, too_wide},
        {"b.png", HEAD(PNG), 2 * GIGABYTE, "larger than the limit"},
        {"b.jpg", HEAD(JPEG("\x40\0")), 1000, "truncated"},
        {"b.tga", HEAD(TGA("\0\x40")), 1000, "truncated"},
        {"b.bmp", HEAD(BMP("\0\x40")), 1000, "truncated"},
    };
    const long before = peak_megabytes();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        kt_error error;
        assert_null(kt_texture_load(write_oversized(&files[i]).text, false, &error));
        assert_contains(error.message, files[i].name);
        assert_contains(error.message, files[i].reason);
    }
    assert_in_range(peak_megabytes() - before, 0, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_are_refused_by_their_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
