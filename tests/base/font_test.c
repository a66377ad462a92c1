// The built-in font.
#include "support/testing.h"

#include "base/base.h"

#include <string.h>

static kt_glyph glyph_of(const char *text) {
    const kt_glyph glyph = kt_glyph_next(&text);
    assert_string_equal(text, "");
    return glyph;
}

static void every_latin_letter_has_a_glyph(void **state) {
    (void)state;
    static const unsigned ranges[][2] = {
        {0xC0, 0x24F}, {0x1E00, 0x1E99}, {0x1EA0, 0x1EF9}, {0x2018, 0x201E}, {0x2039, 0x203A}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (unsigned code = ranges[i][0]; code <= ranges[i][1]; code++) {
            const char two[] = {(char)(0xC0 | code >> 6), (char)(0x80 | (code & 63)), 0};
            const char three[] = {(char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 63)),
                                  two[1], 0};
            if (glyph_of(code < 0x800 ? two : three) == KT_GLYPH_MISSING) {
                FAIL_TEST("U+%04X is a box", code);
            }
        }
    }
}

static void an_umlaut_stands_above_its_letter(void **state) {
    (void)state;
    const kt_glyph glyph = glyph_of("Ö");
    char shape[KT_GLYPH_HEIGHT * 5 + 1] = "";
    assert_int_equal(kt_glyph_width(glyph), 5);
    for (int32_t i = 0; i < KT_GLYPH_HEIGHT * 5; i++) {
        shape[i] = kt_glyph_covers(glyph, i % 5, i / 5) ? '#' : '.';
    }
    assert_string_equal(shape, "......#.#.......###.#...##...##...##...##...#.###................");
}

static void odd_text_takes_one_glyph(void **state) {
    (void)state;
    assert_int_equal(glyph_of("o\xCC\x88"), 'o');
    assert_int_equal(glyph_of("\xE2\x80"), KT_GLYPH_MISSING);
    assert_int_equal(glyph_of("\xB6"), KT_GLYPH_MISSING);
    assert_int_equal(glyph_of("漢"), KT_GLYPH_MISSING);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_latin_letter_has_a_glyph),
                                       cmocka_unit_test(an_umlaut_stands_above_its_letter),
                                       cmocka_unit_test(odd_text_takes_one_glyph)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
