#include "support/testing.h"

#include "base/base.h"
#include "base/png.h"

#include <glob.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct png_file {
    uint8_t bytes[1 << 14];
    size_t size;
} png_file;

static void add_u32(png_file *file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        file->bytes[file->size++] = (uint8_t)(value >> shift);
    }
}

static void add_chunk(png_file *file, const char type[4], const void *data, uint32_t size) {
    add_u32(file, size);
    uint8_t *start = file->bytes + file->size;
    memcpy(start, type, 4);
    memcpy(start + 4, data, size);
    file->size += 4 + size;
    add_u32(file, (uint32_t)crc32(0, start, 4 + size));
}

// Two grey pixels, of which those equal to `key` are transparent.
static png_file grey_png(uint32_t width, uint8_t depth, const char *row, const char *key) {
    png_file header = {0}, file = {"\x89PNG\r\n\x1a\n", 8};
    add_u32(&header, width);
    add_u32(&header, 1);
    header.bytes[8] = depth;
    add_chunk(&file, "IHDR", header.bytes, 13);
    add_chunk(&file, "gAMA", "\0\0\x4e\x20", 4);
    add_chunk(&file, "tRNS", key, 2);
    uint8_t packed[64];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const Bytef *)row, 1 + (2u * depth + 7) / 8), Z_OK);
    add_chunk(&file, "IDAT", packed, (uint32_t)size);
    add_chunk(&file, "IEND", "", 0);
    return file;
}

static kt_image read_png(const char *path) {
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_read_png(&image, path, &error), error);
    return image;
}

static void assert_png_refused(const void *data, size_t size, const char *reason) {
    kt_image image;
    kt_error error;
    if (kt_image_read_png(&image, scratch_file("bad.png", data, size).text, &error)) {
        FAIL_TEST("%zu bytes were read, instead of \"%s\"", size, reason);
    }
    assert_contains(error.message, "bad.png: ");
    assert_contains(error.message, reason);
    assert_null(image.pixels);
}

static void stored_values_are_kept(void **state) {
    (void)state;
    png_file file = grey_png(2, 2, "\0\x60", "\0\2");
    kt_image image = read_png(scratch_file("2.png", file.bytes, file.size).text);
    const uint8_t shallow[] = {85, 85, 85, 255, 170, 170, 170, 0};
    assert_memory_equal(image.pixels, shallow, sizeof shallow);
    assert_true(image.alpha);
    kt_image_free(&image);

    file = grey_png(2, 16, "\0\x12\x34\x12\x35", "\x12\x34");
    image = read_png(scratch_file("16.png", file.bytes, file.size).text);
    const uint16_t deep[] = {0x1234, 0x1234, 0x1234, 0, 0x1235, 0x1235, 0x1235, 0xffff};
    assert_int_equal(image.bits, 16);
    assert_memory_equal(image.pixels, deep, sizeof deep);
    kt_image_free(&image);
}

static void broken_files_name_the_reason(void **state) {
    (void)state;
    png_file file = grey_png(2, 8, "\0ab", "\0\0");
    assert_png_refused(file.bytes, 0, "empty");
    for (size_t size = 4; size < file.size; size++) {
        assert_png_refused(file.bytes, size, "truncated");
    }
    for (size_t i = 8; i < file.size; i++) {
        file.bytes[i] ^= 0x10;
        assert_png_refused(file.bytes, file.size, "the PNG file is");
        file.bytes[i] ^= 0x10;
    }
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
    assert_png_refused(pointer, strlen(pointer), "Git LFS pointer");
    assert_png_refused("GIF89a", 6, "not a PNG");
    file = grey_png(KT_MAX_SIZE + 1, 8, "\0ab", "\0\0");
    assert_png_refused(file.bytes, file.size, "16385x1");
}

static void written_files_read_back(void **state) {
    (void)state;
    random_source random = {1};
    for (int round = 0; round < 40; round++) {
        kt_image image;
        kt_error error;
        bool alpha = round % 2;
        uint32_t width = 1 + random_below(&random, 70), height = 1 + random_below(&random, 70);
        assert_succeeds(kt_image_create(&image, width, height, &error), error);
        uint8_t *bytes = image.pixels;
        for (size_t i = 0; i < (size_t)width * height * 4; i++) {
            bytes[i] = i % 4 == 3 && !alpha ? 255 : (uint8_t)random_bits(&random);
        }
        memset(image.inputs_hash, 'a', round % 3 ? 32 : 0);
        image.rendering_version = round % 3 == 1 ? random_bits(&random) : 0;
        test_path path = scratch_path("written.png");
        assert_succeeds(kt_image_write_png(&image, path.text, alpha, &error), error);
        kt_image back = read_png(path.text);
        assert_int_equal(back.alpha, alpha);
        assert_string_equal(back.inputs_hash, image.inputs_hash);
        assert_int_equal(back.rendering_version, image.rendering_version);
        assert_memory_equal(back.pixels, bytes, (size_t)width * height * 4);
        kt_image_free(&back);
        kt_image_free(&image);
    }
}

// With nothing of Karat's. Free the pixels.
static void *decode_with_libspng(const void *data, size_t size) {
    spng_ctx *png = spng_ctx_new(0);
    size_t bytes = 0;
    int code = spng_set_png_buffer(png, data, size);
    code = code ? code : spng_decoded_image_size(png, SPNG_FMT_RGBA8, &bytes);
    void *pixels = malloc(bytes + 1);
    code = code ? code : spng_decode_image(png, pixels, bytes, SPNG_FMT_RGBA8, 0);
    assert_int_equal(code ? code : spng_decode_chunks(png), 0);
    spng_ctx_free(png);
    return pixels;
}

typedef struct filtered_rows {
    uint32_t width, height;
    bool alpha;
    uint8_t bytes[1 << 13];
    size_t size;
} filtered_rows;

static png_file file_of_rows(const filtered_rows *rows, uint8_t checksum_damage) {
    png_file header = {0}, packed = {0}, file = {KT_PNG_SIGNATURE, 8};
    add_u32(&header, rows->width);
    add_u32(&header, rows->height);
    header.bytes[8] = 8;
    header.bytes[9] = rows->alpha ? 6 : 2;
    add_chunk(&file, "IHDR", header.bytes, 13);
    uLongf size = sizeof packed.bytes;
    assert_int_equal(compress(packed.bytes, &size, rows->bytes, rows->size), Z_OK);
    packed.bytes[size - 1] ^= checksum_damage;
    add_chunk(&file, "IDAT", packed.bytes, (uint32_t)size / 3);
    add_chunk(&file, "IDAT", packed.bytes + size / 3, (uint32_t)(size - size / 3));
    add_chunk(&file, "IEND", "", 0);
    return file;
}

// Small differences make the ties of Paeth's filter common.
static filtered_rows random_rows(random_source *random) {
    filtered_rows rows = {.width = 1 + random_below(random, 40)};
    rows.height = 1 + random_below(random, 40);
    rows.alpha = random_below(random, 2);
    const size_t stride = 1 + (rows.alpha ? 4 : 3) * rows.width;
    const uint32_t range = random_below(random, 2) ? 256 : 3;
    for (; rows.size < stride * rows.height; rows.size++) {
        rows.bytes[rows.size] = (uint8_t)random_below(random, rows.size % stride ? range : 5);
    }
    return rows;
}

static void the_short_cut_agrees_with_libspng(void **state) {
    (void)state;
    random_source random = {2};
    for (int round = 0; round < 300; round++) {
        const filtered_rows rows = random_rows(&random);
        png_file file = file_of_rows(&rows, 0);
        void *expected = decode_with_libspng(file.bytes, file.size);
        void *pixels = kt_png_decode_plain((kt_bytes){file.bytes, file.size}, rows.width,
                                           rows.height, rows.alpha);
        assert_non_null(pixels);
        assert_memory_equal(pixels, expected, (size_t)4 * rows.width * rows.height);
        free(pixels);
        free(expected);
    }
}

static void the_short_cut_passes_no_damage(void **state) {
    (void)state;
    filtered_rows rows = {2, 2, false, "\1abcdef\4ghijkl", 14};
    png_file file = file_of_rows(&rows, 0);
    for (size_t i = 8; i < file.size; i++) {
        assert_png_refused(file.bytes, i, "truncated");
        file.bytes[i] ^= 0x10;
        assert_png_refused(file.bytes, file.size, "the PNG file is");
        file.bytes[i] ^= 0x10;
    }
    file = file_of_rows(&rows, 1);
    assert_png_refused(file.bytes, file.size, "damaged");
    rows.size = 7;
    file = file_of_rows(&rows, 0);
    assert_png_refused(file.bytes, file.size, "damaged");
    rows.size = 14;
    rows.bytes[7] = 5; // no such filter
    file = file_of_rows(&rows, 0);
    assert_png_refused(file.bytes, file.size, "damaged");
}

static void threads_write_the_same_file(void **state) {
    (void)state;
    enum { WIDTH = 701, HEIGHT = 376 }; // several bands, of which the last has one row
    kt_error error;
    kt_image image;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 3}, NULL);
    assert_succeeds(kt_image_create(&image, WIDTH, HEIGHT, &error), error);
    random_source random = {3};
    for (size_t i = 0; i < (size_t)4 * WIDTH * HEIGHT; i++) {
        ((uint8_t *)image.pixels)[i] = i % 4 == 3 ? 255 : (uint8_t)random_bits(&random);
    }
    kt_bytes files[2];
    const test_path path = scratch_path("bands.png");
    for (int i = 0; i < 2; i++) {
        assert_succeeds(
            kt_image_write_png_on(i ? context : NULL, &image, path.text, false, &error) &&
                kt_file_read(path.text, SIZE_MAX / 2, &files[i], &error),
            error);
    }
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].data, files[1].data, files[0].size);
    void *pixels = decode_with_libspng(files[1].data, files[1].size);
    assert_memory_equal(pixels, image.pixels, (size_t)4 * WIDTH * HEIGHT);
    free(pixels);
    free(files[0].data);
    free(files[1].data);
    kt_image_free(&image);
    kt_context_destroy(context);
}

static void a_file_with_1500_texts_loads(void **state) {
    (void)state;
    kt_image image = read_png("tests/base/many-text-chunks.png");
    assert_int_equal(image.width, 4);
    assert_int_equal(image.height, 4);
    assert_memory_equal((uint8_t *)image.pixels + 60, ((uint8_t[]){9, 9, 9, 255}), 4);
    kt_image_free(&image);
}

// A grey file that ends with a compressed text of `length` letters.
static png_file png_with_text(const char *keyword, size_t length) {
    enum { END_CHUNK_BYTES = 12 };
    png_file file = grey_png(2, 8, "\0ab", "\0\0"), chunk = {.size = strlen(keyword) + 2};
    memcpy(chunk.bytes, keyword, strlen(keyword) + 1);
    uint8_t *text = malloc(length);
    if (!text) {
        FAIL_TEST("out of memory");
    }
    uLongf size = sizeof chunk.bytes / 2;
    assert_int_equal(compress(chunk.bytes + chunk.size, &size, memset(text, 'c', length), length),
                     Z_OK);
    free(text);
    file.size -= END_CHUNK_BYTES;
    add_chunk(&file, "zTXt", chunk.bytes, (uint32_t)(chunk.size + size));
    add_chunk(&file, "IEND", "", 0);
    return file;
}

static void only_karats_own_texts_are_unpacked_and_only_if_short(void **state) {
    (void)state;
    png_file file = png_with_text("karat-inputs", 4);
    kt_image image = read_png(scratch_file("own.png", file.bytes, file.size).text);
    assert_string_equal(image.inputs_hash, "cccc");
    kt_image_free(&image);

    file = png_with_text("karat-inputs", 1 << 20);
    assert_png_refused(file.bytes, file.size, "limits");

    file = png_with_text("Comment", 1 << 20);
    image = read_png(scratch_file("comment.png", file.bytes, file.size).text);
    assert_memory_equal(image.pixels,
                        "aaa\xff"
                        "bbb\xff",
                        8);
    kt_image_free(&image);
}

static void a_tga_decodes_unless_cut_short(void **state) {
    (void)state;
    // Two rows of one pixel, blue first, from the bottom up.
    const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 24, [18] = 1, 2, 3, 4, 5, 6};
    const uint8_t expected[] = {6, 5, 4, 255, 3, 2, 1, 255};
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_decode(&image, tga, sizeof tga, "a.tga", &error), error);
    assert_memory_equal(image.pixels, expected, sizeof expected);
    kt_image_free(&image);
    for (size_t size = 0; size < sizeof tga; size++) {
        assert_false(kt_image_decode(&image, tga, size, "a.tga", &error));
    }
    assert_contains(error.message, "a.tga: the image is truncated");
}

static void the_padding_of_a_tga_is_not_alpha(void **state) {
    (void)state;
    for (uint8_t alpha_bits = 0; alpha_bits <= 8; alpha_bits += 8) {
        const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, alpha_bits, 1, 2, 3, 0};
        kt_image image;
        kt_error error;
        assert_succeeds(kt_image_decode(&image, tga, sizeof tga, "a.tga", &error), error);
        assert_memory_equal(image.pixels, ((uint8_t[]){3, 2, 1, alpha_bits ? 0 : 255}), 4);
        kt_image_free(&image);
    }
}

static void assert_is_alike_as_a_texture(const char *path, const kt_image *whole) {
    kt_image texture;
    kt_error error;
    assert_succeeds(kt_image_read(&texture, path, &error), error);
    for (size_t i = 0; i < (size_t)whole->width * whole->height * 4; i++) {
        assert_int_equal(((const uint8_t *)texture.pixels)[i],
                         whole->bits == 16 ? ((const uint16_t *)whole->pixels)[i] >> 8
                                           : ((const uint8_t *)whole->pixels)[i]);
    }
    kt_image_free(&texture);
}

// The sum is that of ImageMagick's decoding, at 16 bits and high byte first.
static void the_png_suite_matches_another_decoder(void **state) {
    (void)state;
    test_path pattern = asset_path("formats/png");
    strncat(pattern.text, "/*.png", sizeof pattern.text - strlen(pattern.text) - 1);
    glob_t files;
    assert_int_equal(glob(pattern.text, 0, NULL, &files), 0);
    uLong sum = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        kt_image image = read_png(files.gl_pathv[i]);
        for (size_t k = 0; k < (size_t)image.width * image.height * 4; k++) {
            int value = image.bits == 16 ? ((const uint16_t *)image.pixels)[k]
                                         : ((const uint8_t *)image.pixels)[k] * 257;
            sum = crc32(sum, (const Bytef[]){(Bytef)(value >> 8), (Bytef)value}, 2);
        }
        assert_is_alike_as_a_texture(files.gl_pathv[i], &image);
        kt_image_free(&image);
    }
    globfree(&files);
    assert_int_equal(sum, 0xdf8e6f0a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_values_are_kept),
        cmocka_unit_test(broken_files_name_the_reason),
        cmocka_unit_test(written_files_read_back),
        cmocka_unit_test(the_short_cut_agrees_with_libspng),
        cmocka_unit_test(the_short_cut_passes_no_damage),
        cmocka_unit_test(threads_write_the_same_file),
        cmocka_unit_test(a_file_with_1500_texts_loads),
        cmocka_unit_test(only_karats_own_texts_are_unpacked_and_only_if_short),
        cmocka_unit_test(a_tga_decodes_unless_cut_short),
        cmocka_unit_test(the_padding_of_a_tga_is_not_alpha),
        cmocka_unit_test(the_png_suite_matches_another_decoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
