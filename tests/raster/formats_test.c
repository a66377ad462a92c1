// Writing and reading textures: worked blocks of each compressed kind, conversions and regions.
#include "canvas.h"
#include "oracle/rules.h"
#include "random_frame.h"

#include <stdlib.h>

static kt_region rectangle_of(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    return (kt_region){0, x, y, 0, width, height, 1};
}

static void decode_first_row(kt_format format, const uint8_t *block, kt_format as, void *row) {
    kt_texture *texture = texture_of((kt_texture_desc){4, 4, format, .pixels = block});
    assert_true(
        kt_texture_read(texture, rectangle_of(0, 0, 4, 1), row, (kt_texel_layout){.format = as}));
    kt_texture_release(texture);
}

// The first row of each has the indices 0, 1, 2 and 3, or else those that are given.
#define ETC_INDICES 0x11, 0x00, 0x10, 0x10
#define EAC_BLOCK 100, 0x20, 0x00, 0x06, 0x00, 0x80, 0x0E, 0x00 // 0, 3, 4, 7
#define RED_TO_BLUE 0x00, 0xF8, 0x1F, 0x00, 0xE4, 0, 0, 0
#define BLUE_TO_RED 0x1F, 0x00, 0x00, 0xF8, 0xE4, 0, 0, 0
#define ASTC_GREEN_TO_PINK 0x42, 0x00, 0x01, 0xFE, 0xFF, 0x01, 0x00, 0x80, [15] = 0x27
#define ASTC_OF_ONE_COLOR 0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF

static void blocks_of_colours(void **state) {
    (void)state;
    // clang-format off
    static const struct {
        kt_format format;
        uint8_t block[16], row[16];
    } cases[] = {
        // Individual, differential, with holes, T, H and planar.
        {KT_ETC2_RGB8, {0x18, 0x29, 0x3A, 0x1C, ETC_INDICES},
         {19, 36, 53, 255,  25, 42, 59, 255,  89, 106, 123, 255,  0, 0, 0, 255}},
        {KT_ETC2_SRGB8, {0x81, 0x87, 0x80, 0x23, ETC_INDICES},
         {137, 137, 137, 255,  149, 149, 149, 255,  127, 127, 127, 255,  115, 115, 115, 255}},
        {KT_ETC2_RGB8_A1, {0x81, 0x87, 0x80, 0x21, ETC_INDICES},
         {132, 132, 132, 255,  149, 149, 149, 255,  0, 0, 0, 0,  115, 115, 115, 255}},
        {KT_ETC2_RGB8, {0xF9, 0x12, 0x88, 0x87, ETC_INDICES},
         {221, 17, 34, 255,  152, 152, 152, 255,  136, 136, 136, 255,  120, 120, 120, 255}},
        {KT_ETC2_RGB8, {0x42, 0xF9, 0x11, 0x22, ETC_INDICES},
         {142, 91, 176, 255,  130, 79, 164, 255,  40, 40, 74, 255,  28, 28, 62, 255}},
        {KT_ETC2_RGBA8, {EAC_BLOCK, 0x00, 0x00, 0x04, 0x7F},
         {0, 0, 0, 94,  64, 0, 0, 70,  128, 0, 0, 104,  191, 0, 0, 128}},

        {KT_DXT1_RGBA, {RED_TO_BLUE},
         {255, 0, 0, 255,  0, 0, 255, 255,  170, 0, 85, 255,  85, 0, 170, 255}},
        {KT_DXT1_RGBA, {BLUE_TO_RED},
         {0, 0, 255, 255,  255, 0, 0, 255,  128, 0, 128, 255,  0, 0, 0, 0}},
        {KT_DXT1_RGB, {BLUE_TO_RED},
         {0, 0, 255, 255,  255, 0, 0, 255,  128, 0, 128, 255,  0, 0, 0, 255}},
        {KT_DXT3_RGBA, {0x10, 0xF2, 0, 0, 0, 0, 0, 0, BLUE_TO_RED},
         {0, 0, 255, 0,  255, 0, 0, 17,  85, 0, 170, 34,  170, 0, 85, 255}},
        // 0, 1, 2, 7
        {KT_DXT5_RGBA, {255, 0, 0x88, 0x0E}, {[3] = 255, [7] = 0, [11] = 219, [15] = 36}},
        {KT_DXT5_SRGBA, {0, 255, 0x88, 0x0E}, {[3] = 0, [7] = 255, [11] = 51, [15] = 255}},

        // The weights are 0, 21, 43 and 64.
        {KT_ASTC_4X4, {ASTC_GREEN_TO_PINK},
         {0, 255, 0, 255,  84, 171, 21, 255,  171, 84, 43, 255,  255, 0, 64, 255}},
        {KT_ASTC_4X4, {ASTC_OF_ONE_COLOR, 0xFF, 1, 0, 2, 0x80, 3, 0, 4},
         {1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4}},
        // Not a valid block.
        {KT_ASTC_4X4, {0},
         {255, 0, 255, 255,  255, 0, 255, 255,  255, 0, 255, 255,  255, 0, 255, 255}},
    };
    // clang-format on
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        uint8_t row[16];
        decode_first_row(cases[index].format, cases[index].block, KT_RGBA8, row);
        assert_memory_equal(row, cases[index].row, sizeof row);
    }
}

static void blocks_of_eleven_bits(void **state) {
    (void)state;
    static const uint8_t blocks[16] = {0x80, [8] = EAC_BLOCK};
    static const float natural[] = {756, 564, 836, 1028}, with_sign[] = {752, 560, 832, 1023};
    float one[4], two[4][2];
    decode_first_row(KT_EAC_R11, blocks + 8, KT_R32F, one);
    decode_first_row(KT_EAC_RG11_SNORM, blocks, KT_RG32F, two);
    for (int x = 0; x < 4; x++) {
        assert_near(one[x], natural[x] / 2047, 0);
        assert_near(two[x][0], (-127 * 8 - 3) / 1023.0f, 0);
        assert_near(two[x][1], with_sign[x] / 1023, 0);
    }
}

static void blocks_stop_at_the_edge_of_their_region(void **state) {
    (void)state;
    static const uint8_t blocks[] = {RED_TO_BLUE, BLUE_TO_RED};
    kt_texture *texture = texture_of((kt_texture_desc){7, 2, .format = KT_DXT1_RGB});
    assert_true(kt_texture_write(texture, rectangle_of(1, 0, 5, 1), blocks,
                                 (kt_texel_layout){.format = KT_DXT1_RGB}));
    uint8_t reds[14];
    assert_true(kt_texture_read(texture, rectangle_of(0, 0, 7, 2), reds,
                                (kt_texel_layout){.format = KT_R8}));
    assert_memory_equal(reds, ((uint8_t[14]){0, 255, 0, 170, 85, 0, 0}), sizeof reds);
    assert_false(kt_texture_read(texture, rectangle_of(0, 0, 4, 1), reds,
                                 (kt_texel_layout){.format = KT_DXT1_RGB}));
    kt_texture_release(texture);
}

static void astc_blocks_have_the_size_of_their_format(void **state) {
    (void)state;
    static const uint8_t blocks[4][16] = {{ASTC_OF_ONE_COLOR, 0, 1},
                                          {ASTC_OF_ONE_COLOR, 0, 2},
                                          {ASTC_OF_ONE_COLOR, 0, 3},
                                          {ASTC_OF_ONE_COLOR, 0, 4}};
    for (kt_format format = KT_ASTC_4X4; format < KT_ASTC_4X4 + 28; format++) {
        const kt_format_info *info = kt_format_describe(format);
        const uint32_t x = info->block_width - 1U, y = info->block_height - 1U;
        kt_texture *texture = texture_of((kt_texture_desc){x + 2, y + 2, format, .pixels = blocks});
        uint8_t reds[4];
        assert_true(kt_texture_read(texture, rectangle_of(x, y, 2, 2), reds,
                                    (kt_texel_layout){.format = KT_R8}));
        assert_memory_equal(reds, "\1\2\3\4", sizeof reds);
        kt_texture_release(texture);
    }
}

static kt_format without_srgb(kt_format format) {
    return format == KT_SRGBA8 ? KT_RGBA8 : format == KT_SRGB8 ? KT_RGB8 : format;
}

static rgba value_in(kt_format format, const uint8_t *bytes) {
    format = without_srgb(format);
    return format == stored_format(format) ? decode(format, oracle_unpack(format, bytes))
                                           : narrow_value(format, bytes);
}

static void every_format_converts_to_every_other_as_the_oracle_says(void **state) {
    (void)state;
    enum { WIDTH = 11 };
    random_source random = {1};
    for (kt_format from = 0; from <= KT_STENCIL8; from++) {
        for (kt_format to = 0; to <= KT_STENCIL8; to++) {
            const kt_format own = without_srgb(to), stored = stored_format(own);
            if (from == to || from == stored ||
                is_integer(stored_format(from)) != is_integer(stored)) {
                continue;
            }
            const size_t step = kt_format_bytes(from) + random_below(&random, 2);
            uint8_t *bytes = random_bytes(&random, WIDTH * step);
            kt_texture *texture = texture_of((kt_texture_desc){WIDTH, 1, .format = to});
            assert_true(kt_texture_write(texture, rectangle_of(0, 0, WIDTH, 1), bytes,
                                         (kt_texel_layout){from, .step = (ptrdiff_t)step}));
            const uint8_t *written = kt_texture_level(texture, 0).pixels;
            for (size_t x = 0; x < WIDTH; x++) {
                const rgba value = value_in(from, bytes + x * step);
                const texel expected = is_depth(own) ? (texel){{stored_bits(sat(value.c[0]))}}
                                                     : encode_for(own, value);
                const texel actual = oracle_unpack(stored, written + x * kt_format_bytes(stored));
                if (memcmp(&actual, &expected, sizeof actual) != 0) {
                    FAIL_TEST("%s to %s gives 0x%X; the oracle has 0x%X",
                              kt_format_describe(from)->name, kt_format_describe(to)->name,
                              actual.c[0], expected.c[0]);
                }
            }
            kt_texture_release(texture);
            free(bytes);
        }
    }
}

static void what_a_texture_widens_reads_back_as_it_was(void **state) {
    (void)state;
    enum { SIDE = 5 };
    random_source random = {2};
    for (kt_format format = 0; format <= KT_STENCIL8; format++) {
        const size_t size = kt_format_bytes(format), row = SIDE * size;
        uint8_t *bytes = random_bytes(&random, SIDE * row), *back = allocate(SIDE, row);
        kt_texture *texture = texture_of((kt_texture_desc){SIDE, SIDE, format, .pixels = bytes});
        kt_texture *copy = kt_texture_copy(texture, NULL);
        assert_true(kt_texture_read(copy, rectangle_of(0, 0, SIDE, SIDE), back + (SIDE - 1) * row,
                                    (kt_texel_layout){format, .stride = -(ptrdiff_t)row}));
        for (size_t at = 0; at < SIDE * SIDE; at++) {
            const rgba before = value_in(format, bytes + at * size);
            const rgba after =
                value_in(format, back + (SIDE - 1 - at / SIDE) * row + at % SIDE * size);
            for (int k = 0; k < 4; k++) {
                if (format == KT_DEPTH24) {
                    assert_near(after.c[k], before.c[k], 0x1p-23);
                } else {
                    assert_int_equal(stored_bits(after.c[k]), stored_bits(before.c[k]));
                }
            }
        }
        kt_texture_release(texture);
        kt_texture_release(copy);
        free(bytes);
        free(back);
    }
}

static void a_region_outside_the_texture_changes_nothing(void **state) {
    (void)state;
    kt_texture *texture =
        texture_of((kt_texture_desc){4, 4, .kind = KT_TEXTURE_ARRAY, .layers = 2});
    const kt_region regions[] = {{1, 0, 0, 0, 1, 1, 1},
                                 {0, 3, 0, 0, 2, 1, 1},
                                 {0, 0, UINT32_MAX, 0, 1, 2, 1},
                                 {0, 0, 0, 1, 1, 1, 2}};
    uint8_t bytes[8] = {0};
    for (size_t index = 0; index < COUNT_OF(regions); index++) {
        assert_false(kt_texture_write(texture, regions[index], bytes, (kt_texel_layout){0}));
        assert_false(kt_texture_read(texture, regions[index], bytes, (kt_texel_layout){0}));
    }
    assert_int_equal(kt_texture_revision(texture), 0);
    kt_texture_release(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_colours),
        cmocka_unit_test(blocks_of_eleven_bits),
        cmocka_unit_test(blocks_stop_at_the_edge_of_their_region),
        cmocka_unit_test(astc_blocks_have_the_size_of_their_format),
        cmocka_unit_test(every_format_converts_to_every_other_as_the_oracle_says),
        cmocka_unit_test(what_a_texture_widens_reads_back_as_it_was),
        cmocka_unit_test(a_region_outside_the_texture_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
