#include "pictures.h"
#include "support/testing.h"

enum { SIDE = 100 };

typedef struct picture {
    uint8_t pixels[SIDE][SIDE][4];
} picture;

// A square on black, whose left edge is at `left`.
static picture square(int left, uint8_t level) {
    picture drawn = {0};
    for (int y = 30; y < 70; y++) {
        for (int x = left; x < left + 40; x++) {
            drawn.pixels[y][x][1] = level;
        }
    }
    return drawn;
}

static const char *verdict(picture karat, picture llvmpipe) {
    static kt_error error;
    const kt_image a = {.width = SIDE, .height = SIDE, .bits = 8, .pixels = karat.pixels},
                   b = {.width = SIDE, .height = SIDE, .bits = 8, .pixels = llvmpipe.pixels};
    return bench_pictures_agree(&(bench_row){.name = "row"}, &a, &b, &error) ? "agree"
                                                                             : error.message;
}

static void rounding_and_a_few_ties_pass(void **state) {
    (void)state;
    picture other = square(30, 203);
    other.pixels[30][30][1] = other.pixels[69][69][1] = 0;
    assert_string_equal(verdict(square(30, 200), other), "agree");
}

static void a_wrong_or_blank_picture_fails(void **state) {
    (void)state;
    assert_contains(verdict(square(30, 200), square(31, 200)), "different pictures");
    assert_contains(verdict(square(30, 200), square(30, 190)), "different pictures");
    assert_contains(verdict(square(30, 200), square(30, 0)), "different pictures");
    assert_contains(verdict(square(30, 0), square(30, 200)), "different pictures");
    assert_contains(verdict(square(30, 0), square(30, 0)), "nearly blank");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rounding_and_a_few_ties_pass),
                                       cmocka_unit_test(a_wrong_or_blank_picture_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
