#include "support/testing.h"

#include "base/base.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

typedef struct sample {
    const char *bytes;
    size_t size;
    const char *expected; // the text, or a part of the message
} sample;

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    // Characters of one to four bytes in UTF-8. The last takes two units in UTF-16.
    static const char text[] = "x\xc3\xa9\xe2\x82\xac\xf0\x9f\x92\x8e\r\n";
    const sample samples[] = {
        {BYTES(text), text},
        {BYTES("\xef\xbb\xbfx\xc3\xa9\xe2\x82\xac\xf0\x9f\x92\x8e\r\n"), text},
        {BYTES("\xff\xfex\0\xe9\0\xac\x20\x3d\xd8\x8e\xdc\r\0\n\0"), text},
        {BYTES("\xfe\xff\0x\0\xe9\x20\xac\xd8\x3d\xdc\x8e\0\r\0\n"), text},
        {BYTES("\xff\xfe\xac\x20\xac\x20\xac\x20"), "\xe2\x82\xac\xe2\x82\xac\xe2\x82\xac"},
        {BYTES(""), ""},
        {BYTES("\xef\xbb\xbf"), ""},
        {BYTES("\xff\xfe"), ""},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const test_path path = scratch_file("good.txt", samples[i].bytes, samples[i].size);
        kt_bytes bytes;
        kt_error error;
        const char *read = kt_text_read(path.text, 100, &bytes, &error);
        assert_succeeds(read, error);
        assert_string_equal(read, samples[i].expected);
        assert_int_equal(bytes.size, strlen(read));
        free(bytes.data);
    }
}

static void what_is_not_text_is_refused_not_cut_short(void **state) {
    (void)state;
    const sample samples[] = {
        {BYTES("x\0y\0"), "bad.txt: not text in UTF-8, nor in UTF-16 with a byte order mark"},
        {BYTES("\xff\xfex\0\0\0y\0"), "bad.txt: not text"},
        {BYTES("\xff\xfe\0\0x\0\0\0"), "bad.txt: not text"}, // UTF-32
        {BYTES("\xff\xfex\0y"), "bad.txt: cannot decode the UTF-16 text"},
        {BYTES("\xff\xfe\x3d\xd8x\0"), "bad.txt: cannot decode the UTF-16 text"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const test_path path = scratch_file("bad.txt", samples[i].bytes, samples[i].size);
        kt_bytes bytes;
        kt_error error;
        assert_null(kt_text_read(path.text, 100, &bytes, &error));
        assert_contains(error.message, samples[i].expected);
        free(bytes.data);
    }
}

static void decoding_leaves_binary_files_alone(void **state) {
    (void)state;
    uint8_t binary[] = "glTF\2\0\0\0\xff\xfe";
    kt_bytes bytes = {binary, sizeof binary - 1};
    assert_true(kt_text_decode(&bytes, "a.glb", NULL));
    assert_int_equal(bytes.size, sizeof binary - 1);
    assert_memory_equal(bytes.data, "glTF\2\0\0\0\xff\xfe", sizeof binary);
}

static void lines_end_in_any_way(void **state) {
    (void)state;
    char text[] = "one\r\ntwo\r\rfour\nfive", *rest = text;
    const char *const lines[] = {"one", "two", "", "four", "five"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_string_equal(kt_line_cut(&rest), lines[i]);
    }
    assert_null(kt_line_cut(&rest));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(what_is_not_text_is_refused_not_cut_short),
        cmocka_unit_test(decoding_leaves_binary_files_alone),
        cmocka_unit_test(lines_end_in_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
