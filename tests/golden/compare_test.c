#include "support/testing.h"

#include "golden/golden.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 16 };

typedef struct picture {
    uint8_t pixels[SIDE * SIDE][4];
    uint32_t width, height;
} picture;

static picture filled(uint32_t width, uint32_t height, uint8_t grey, uint8_t alpha) {
    picture result = {.width = width, .height = height};
    for (uint32_t i = 0; i < width * height; i++) {
        memcpy(result.pixels[i], (uint8_t[]){grey, grey, grey, alpha}, 4);
    }
    return result;
}

static kt_image image_of(picture *source) {
    return (kt_image){
        .width = source->width, .height = source->height, .bits = 8, .pixels = source->pixels};
}

static kt_difference differ(picture expected, picture actual) {
    const kt_image a = image_of(&expected), b = image_of(&actual);
    kt_difference difference;
    assert_int_equal(kt_image_compare(&a, &b, &difference), KT_DIFFERENT);
    return difference;
}

static void transparent_is_neither_white_nor_black(void **state) {
    (void)state;
    for (int grey = 0; grey <= 255; grey += 255) {
        picture changed = filled(4, 4, (uint8_t)grey, 0);
        changed.pixels[5][3] = 255;
        const kt_difference difference = differ(filled(4, 4, (uint8_t)grey, 0), changed);
        assert_int_equal(difference.count, 1);
        assert_int_equal(difference.maximum, 255);
        assert_memory_equal(&difference.bounds, (&(kt_rect){1, 1, 1, 1}), sizeof(kt_rect));
        assert_near(difference.psnr, 18.0618, 1e-4); // one sample in 64 is wholly wrong
    }
}

static void colour_counts_under_zero_alpha(void **state) {
    (void)state;
    assert_int_equal(differ(filled(2, 2, 0, 0), filled(2, 2, 1, 0)).count, 4);
}

static void no_threshold_hides_a_darker_image(void **state) {
    (void)state;
    const kt_difference difference = differ(filled(16, 16, 128, 255), filled(16, 16, 115, 255));
    assert_int_equal(difference.count, 256);
    assert_int_equal(difference.maximum, 13);
    assert_int_equal(difference.full_scale, 255);
    assert_near(difference.psnr, 25.8519, 1e-4); // 20 log10(255 / 13)
}

static void different_sizes_are_a_difference_that_names_both(void **state) {
    (void)state;
    static const struct {
        uint32_t width, height;
        const char *name;
    } sizes[] = {{1, 1, "1x1"}, {8, 8, "8x8"}, {4, 4, "4x4"},
                 {4, 5, "4x5"}, {2, 8, "2x8"}, {8, 2, "8x2"}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t other = i ^ 1;
        const kt_difference difference =
            differ(filled(sizes[i].width, sizes[i].height, 255, 255),
                   filled(sizes[other].width, sizes[other].height, 255, 255));
        char text[256];
        kt_difference_describe(&difference, text, sizeof text);
        assert_contains(text, sizes[i].name);
        assert_contains(text, sizes[other].name);
    }
}

static void sixteen_bits_compare_at_full_depth(void **state) {
    (void)state;
    uint16_t first[] = {32896, 32896, 32896, 65535, 1000, 1000, 1000, 65535};
    uint16_t second[] = {32897, 32897, 32897, 65535, 60000, 60000, 60000, 65535};
    const kt_image a = {.width = 2, .height = 1, .bits = 16, .pixels = first};
    const kt_image b = {.width = 2, .height = 1, .bits = 16, .pixels = second};
    kt_difference difference;
    assert_int_equal(kt_image_compare(&a, &b, &difference), KT_DIFFERENT);
    assert_int_equal(difference.count, 2);
    assert_int_equal(difference.maximum, 59000);
    assert_int_equal(difference.full_scale, 65535);
    assert_int_equal(difference.worst.x, 1);
}

static void eight_bits_widen_to_sixteen(void **state) {
    (void)state;
    picture grey = filled(1, 1, 128, 255);
    uint16_t deep[] = {32896, 32896, 32896, 65535};
    const kt_image a = image_of(&grey), b = {.width = 1, .height = 1, .bits = 16, .pixels = deep};
    kt_difference difference;
    assert_int_equal(kt_image_compare(&a, &b, &difference), KT_MATCH);
    assert_true(isinf(difference.psnr));
    deep[1]++;
    assert_int_equal(kt_image_compare(&b, &a, &difference), KT_DIFFERENT);
    assert_int_equal(difference.maximum, 1);
}

static void an_edge_differs_up_to_the_corners(void **state) {
    (void)state;
    picture a = filled(8, 8, 0, 255), b = a;
    for (int y = 0; y < 8; y++) {
        memset(a.pixels[y * 8], 255, (size_t)y * 4);
        memset(b.pixels[y * 8], 255, (size_t)y * 4);
        memset(b.pixels[y * 9], 101, 3);
    }
    const kt_difference difference = differ(a, b);
    assert_int_equal(difference.count, 8);
    assert_memory_equal(&difference.bounds, (&(kt_rect){0, 0, 8, 8}), sizeof(kt_rect));
}

static void planted_changes_are_found_and_drawn(void **state) {
    (void)state;
    random_source source = {7};
    for (int round = 0; round < 300; round++) {
        const uint32_t width = 1 + random_below(&source, SIDE);
        const uint32_t height = 2 + random_below(&source, SIDE - 1);
        const uint32_t top = random_below(&source, height - 1), x = random_below(&source, width);
        const uint32_t y = top + 1 + random_below(&source, height - 1 - top);
        const uint32_t other_x = random_below(&source, width), channel = random_below(&source, 4);
        picture a = filled(width, height, 100, 100), b = a;
        b.pixels[top * width + other_x][0] = 99;
        b.pixels[y * width + x][channel] = 200;

        const kt_difference found = differ(a, b);
        const kt_rect box = {(int32_t)(x < other_x ? x : other_x), (int32_t)top,
                             abs((int)x - (int)other_x) + 1, (int32_t)(y - top + 1)};
        assert_memory_equal(&found.bounds, &box, sizeof box);
        assert_true(found.count == 2 && found.maximum == 100);
        assert_true(found.worst.x == x && found.worst.y == y);
        assert_true(found.worst.expected[channel] == 100 && found.worst.actual[channel] == 200);

        const kt_image first = image_of(&a), second = image_of(&b);
        kt_image drawn;
        kt_error error;
        assert_succeeds(kt_image_draw_difference(&first, &second, &drawn, &error), error);
        for (size_t i = 0; i < (size_t)width * height; i++) {
            const uint8_t *rgba = (const uint8_t *)drawn.pixels + 4 * i;
            assert_int_equal(rgba[0] > rgba[2], i == top * width + other_x || i == y * width + x);
        }
        kt_image_free(&drawn);
    }
}

static void the_picture_of_two_sizes_covers_both(void **state) {
    (void)state;
    picture wide = filled(2, 1, 0, 255), tall = filled(1, 2, 0, 255);
    const kt_image a = image_of(&wide), b = image_of(&tall);
    kt_image drawn;
    kt_error error;
    assert_succeeds(kt_image_draw_difference(&a, &b, &drawn, &error), error);
    const uint8_t expected[] = {16, 16, 16, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 0, 255};
    assert_true(drawn.width == 2 && drawn.height == 2);
    assert_memory_equal(drawn.pixels, expected, sizeof expected);
    kt_image_free(&drawn);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transparent_is_neither_white_nor_black),
        cmocka_unit_test(colour_counts_under_zero_alpha),
        cmocka_unit_test(no_threshold_hides_a_darker_image),
        cmocka_unit_test(different_sizes_are_a_difference_that_names_both),
        cmocka_unit_test(sixteen_bits_compare_at_full_depth),
        cmocka_unit_test(eight_bits_widen_to_sixteen),
        cmocka_unit_test(an_edge_differs_up_to_the_corners),
        cmocka_unit_test(planted_changes_are_found_and_drawn),
        cmocka_unit_test(the_picture_of_two_sizes_covers_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
