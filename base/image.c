// Decodes images.
#include "base.h"

#include "png.h"

#include <spng.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

// No JPEG, TGA or BMP file holds more pixels in a byte.
enum { MOST_PIXELS_A_BYTE = 512 };
// Karat's own PNG texts are short, but a compressed one could unpack to any size.
enum { MOST_TEXT_BYTES = 1 << 16 };

static bool check_size(uint32_t width, uint32_t height, kt_error *error) {
    if (width == 0 || height == 0 || width > KT_MAX_SIZE || height > KT_MAX_SIZE) {
        return KT_FAIL(error, "the image is %ux%u, and the limit is 1 to %d pixels a side", width,
                       height, KT_MAX_SIZE);
    }
    return true;
}

static bool allocate(kt_image *image, uint32_t width, uint32_t height, uint32_t bits,
                     kt_error *error) {
    *image = (kt_image){0};
    if (!check_size(width, height, error)) {
        return false;
    }
    void *pixels = calloc((size_t)width * height, bits / 2);
    if (!pixels) {
        return KT_FAIL(error, "out of memory for a %ux%u image", width, height);
    }
    *image = (kt_image){.width = width, .height = height, .bits = bits, .pixels = pixels};
    return true;
}

bool kt_image_create(kt_image *image, uint32_t width, uint32_t height, kt_error *error) {
    return allocate(image, width, height, 8, error);
}

bool kt_image_copy(kt_image *copy, const kt_image *image, kt_error *error) {
    if (!kt_image_create(copy, image->width, image->height, error)) {
        return false;
    }
    void *pixels = memcpy(copy->pixels, image->pixels, (size_t)image->width * image->height * 4);
    *copy = *image;
    copy->pixels = pixels;
    return true;
}

void kt_image_free(kt_image *image) {
    free(image->pixels);
    *image = (kt_image){0};
}

static bool check_png(int code, kt_error *error) {
    if (code == SPNG_IO_EOF) {
        return KT_FAIL(error, "the PNG file is truncated");
    }
    if (code == SPNG_EMEM) {
        return KT_FAIL(error, "out of memory");
    }
    return code == 0 || KT_FAIL(error, "the PNG file is damaged: %s", spng_strerror(code));
}

static void take_text(kt_image *image, const char *keyword, const char *text) {
    if (strcmp(keyword, KT_PNG_INPUTS_KEYWORD) == 0) {
        (void)snprintf(image->inputs_hash, sizeof image->inputs_hash, "%s", text);
    } else if (strcmp(keyword, KT_PNG_VERSION_KEYWORD) == 0) {
        image->rendering_version = (uint32_t)strtoul(text, NULL, 10);
    }
}

static bool read_texts(spng_ctx *png, kt_image *image, kt_error *error) {
    uint32_t count = 0;
    if (spng_get_text(png, NULL, &count) != 0 || count == 0) {
        return true;
    }
    struct spng_text *texts = calloc(count, sizeof *texts);
    if (!texts) {
        return KT_FAIL(error, "out of memory");
    }
    bool ok = check_png(spng_get_text(png, texts, &count), error);
    for (uint32_t i = 0; ok && i < count; i++) {
        if (texts[i].text) {
            take_text(image, texts[i].keyword, texts[i].text);
        }
    }
    free(texts);
    return ok;
}

// `whole` keeps 16 bits, and reads and checks every chunk.
static bool read_png(spng_ctx *png, kt_bytes file, kt_image *image, bool whole, kt_error *error) {
    struct spng_ihdr header;
    spng_set_crc_action(png, SPNG_CRC_ERROR, whole ? SPNG_CRC_ERROR : SPNG_CRC_DISCARD);
    if (!check_png(spng_get_ihdr(png, &header), error)) {
        return false;
    }
    // This also checks the header's checksum, so that damage is not reported as a size.
    struct spng_trns transparency;
    int code = spng_get_trns(png, &transparency);
    if (code != SPNG_ECHUNKAVAIL && !check_png(code, error)) {
        return false;
    }
    if (!check_size(header.width, header.height, error)) {
        return false;
    }
    const bool is_rgba = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    void *plain = (is_rgba || header.color_type == SPNG_COLOR_TYPE_TRUECOLOR) && code != 0 &&
                          header.bit_depth == 8 && !header.interlace_method
                      ? kt_png_decode_plain(file, header.width, header.height, is_rgba)
                      : NULL;
    if (plain) {
        *image = (kt_image){header.width, header.height, 8, plain, .alpha = is_rgba};
        return !whole || read_texts(png, image, error);
    }
    bool deep = whole && header.bit_depth == 16;
    if (!allocate(image, header.width, header.height, deep ? 16 : 8, error)) {
        return false;
    }
    image->alpha = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA || is_rgba || code == 0;
    size_t size = (size_t)image->width * image->height * (image->bits / 2);
    int format = deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    if (!check_png(spng_decode_image(png, image->pixels, size, format, SPNG_DECODE_TRNS), error)) {
        return false;
    }
    return !whole || (check_png(spng_decode_chunks(png), error) && read_texts(png, image, error));
}

static bool decode_png(kt_image *image, const void *data, size_t size, bool whole,
                       kt_error *error) {
    kt_bytes lean = {0};
    spng_ctx *png = spng_ctx_new(0);
    const bool ok =
        check_png(png ? kt_png_strip(data, size, whole, &lean) : SPNG_EMEM, error) &&
        check_png(spng_set_png_buffer(png, lean.data, lean.size), error) &&
        check_png(spng_set_chunk_limits(png, MOST_TEXT_BYTES, MOST_TEXT_BYTES), error) &&
        read_png(png, lean, image, whole, error);
    spng_ctx_free(png);
    free(lean.data);
    return ok;
}

// stb_image pads a short TGA or BMP with zeros, so its reads past the end are watched.
typedef struct byte_source {
    const uint8_t *next;
    size_t left;
    bool overrun;
} byte_source;

static void source_skip(void *user, int count) {
    byte_source *source = user;
    size_t taken = (size_t)count < source->left ? (size_t)count : source->left;
    source->next += taken;
    source->left -= taken;
}

static int source_read(void *user, char *out, int count) {
    byte_source *source = user;
    const uint8_t *start = source->next;
    source_skip(source, count);
    size_t taken = (size_t)(source->next - start);
    memcpy(out, start, taken);
    source->overrun |= count > 0 && taken == 0;
    return (int)taken;
}

static int source_ended(void *user) {
    return ((const byte_source *)user)->left == 0;
}

// What stb_image finds in a header, or false.
static bool read_other_size(const void *data, size_t size, uint32_t sides[2]) {
    int width, height, channels;
    if (size > KT_MAX_IMAGE_BYTES ||
        !stbi_info_from_memory(data, (int)size, &width, &height, &channels)) {
        return false;
    }
    sides[0] = (uint32_t)width;
    sides[1] = (uint32_t)llabs(height); // negative in a BMP that is stored from the top down
    return true;
}

// A 32-bit TGA that declares no alpha bits may fill its fourth byte with zeros, which stb_image
// takes for alpha. No other format has a zero for its second byte.
static void ignore_tga_padding(const uint8_t *header, size_t size, const kt_image *image) {
    enum { COLOR_MAP = 1, DEPTH = 16, DESCRIPTOR = 17, ALPHA_BITS = 15 };
    if (size <= DESCRIPTOR || header[COLOR_MAP] != 0 || header[DEPTH] != 32 ||
        (header[DESCRIPTOR] & ALPHA_BITS) != 0) {
        return;
    }
    uint8_t *bytes = image->pixels;
    const size_t count = (size_t)image->width * image->height * 4;
    for (size_t i = 3; i < count; i += 4) {
        if (bytes[i] != 0) {
            return;
        }
    }
    for (size_t i = 3; i < count; i += 4) {
        bytes[i] = 255;
    }
}

// stb_image ignores the bit that says so. A TGA has no signature, but it alone starts with a length
// and a 0 or a 1.
static void mirror_right_to_left_tga(const uint8_t *header, size_t size, const kt_image *image) {
    enum { COLOR_MAP = 1, DESCRIPTOR = 17, RIGHT_TO_LEFT = 16 };
    if (size <= DESCRIPTOR || header[COLOR_MAP] > 1 || !(header[DESCRIPTOR] & RIGHT_TO_LEFT)) {
        return;
    }
    for (size_t y = 0; y < image->height; y++) {
        uint32_t *left = (uint32_t *)image->pixels + y * image->width;
        for (uint32_t *right = left + image->width - 1; left < right; left++, right--) {
            const uint32_t pixel = *left;
            *left = *right;
            *right = pixel;
        }
    }
}

static bool decode_other(kt_image *image, const void *data, size_t size, kt_error *error) {
    uint32_t sides[2];
    if (!read_other_size(data, size, sides)) {
        return KT_FAIL(error, "not a readable PNG, JPEG, TGA or uncompressed BMP image");
    }
    if (!check_size(sides[0], sides[1], error)) {
        return false;
    }
    if (sides[0] * sides[1] / MOST_PIXELS_A_BYTE > size && memcmp(data, "GIF", 3) != 0) {
        return KT_FAIL(error, "the image is truncated");
    }
    int width, height, channels;
    byte_source source = {.next = data, .left = size};
    const stbi_io_callbacks callbacks = {source_read, source_skip, source_ended};
    image->pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    if (source.overrun) {
        return KT_FAIL(error, "the image is truncated");
    }
    if (!image->pixels) {
        return KT_FAIL(error, "the image is damaged: %s", stbi_failure_reason());
    }
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->bits = 8;
    ignore_tga_padding(data, size, image);
    mirror_right_to_left_tga(data, size, image);
    return true;
}

static bool decode(kt_image *image, const void *data, size_t size, const char *name, bool png_only,
                   kt_error *error) {
    *image = (kt_image){0};
    if (!kt_file_has_content(data, size, name, error)) {
        return false;
    }
    kt_error cause = {"not a PNG file"};
    bool png = size >= 4 && memcmp(data, KT_PNG_SIGNATURE, 4) == 0;
    if (png ? decode_png(image, data, size, png_only, &cause)
            : !png_only && decode_other(image, data, size, &cause)) {
        return true;
    }
    kt_image_free(image);
    return KT_FAIL(error, "%s: %s", name, cause.message);
}

bool kt_image_decode(kt_image *image, const void *data, size_t size, const char *name,
                     kt_error *error) {
    KT_STANDARD_MODE;
    return decode(image, data, size, name, false, error);
}

static bool read_png_size(const void *data, size_t size, uint32_t sides[2]) {
    struct spng_ihdr header = {0};
    spng_ctx *png = spng_ctx_new(0);
    const bool known =
        png && spng_set_png_buffer(png, data, size) == 0 && spng_get_ihdr(png, &header) == 0;
    spng_ctx_free(png);
    sides[0] = header.width;
    sides[1] = header.height;
    return known;
}

// Spares reading a long file whose header passes the limit.
static bool peek(const char *path, kt_error *error) {
    kt_bytes head;
    size_t length;
    uint32_t sides[2];
    const bool known = kt_file_peek(path, KT_MAX_IMAGE_BYTES, &head, &length) &&
                       (read_png_size(head.data, head.size, sides) ||
                        read_other_size(head.data, head.size, sides));
    free(head.data);
    kt_error cause;
    return !known || check_size(sides[0], sides[1], &cause) ||
           KT_FAIL(error, "%s: %s", path, cause.message);
}

static bool read_file(kt_image *image, const char *path, bool png_only, kt_error *error) {
    *image = (kt_image){0};
    kt_bytes bytes = {0};
    bool ok = peek(path, error) && kt_file_read(path, KT_MAX_IMAGE_BYTES, &bytes, error) &&
              decode(image, bytes.data, bytes.size, path, png_only, error);
    free(bytes.data);
    return ok;
}

bool kt_image_read(kt_image *image, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    return read_file(image, path, false, error);
}

bool kt_image_read_png(kt_image *image, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    return read_file(image, path, true, error);
}
