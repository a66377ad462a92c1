// Writes PNG files.
#include "base.h"

#include "png.h"

#include <inttypes.h>
#include <spng.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Higher levels, or a choice of filter for each row, cost much time and save little.
enum { COMPRESSION_LEVEL = 2, FILTER = SPNG_FILTER_CHOICE_UP };

static int encode_rows(spng_ctx *png, const kt_image *image, bool alpha) {
    const size_t width = image->width;
    uint8_t *row = malloc(4 * width);
    int code = row ? spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                       SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE)
                   : SPNG_EMEM;
    for (const uint8_t *rgba = image->pixels; code == 0; rgba += 4 * width) {
        if (alpha) {
            memcpy(row, rgba, 4 * width);
            kt_image_straighten(&(kt_image){image->width, 1, 8, row, .matte = image->matte});
        }
        for (size_t x = 0; !alpha && x < width; x++) {
            memcpy(row + 3 * x, rgba + 4 * x, 3);
        }
        code = spng_encode_row(png, row, (alpha ? 4 : 3) * width);
    }
    free(row);
    return code == SPNG_EOI ? 0 : code;
}

// Returns libspng's code.
static int encode(spng_ctx *png, const kt_image *image, bool alpha) {
    struct spng_ihdr header = {.width = image->width,
                               .height = image->height,
                               .bit_depth = 8,
                               .color_type = alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                   : SPNG_COLOR_TYPE_TRUECOLOR};
    char hash[sizeof image->inputs_hash], version[16];
    (void)snprintf(hash, sizeof hash, "%.32s", image->inputs_hash);
    (void)snprintf(version, sizeof version, "%" PRIu32, image->rendering_version);
    struct spng_text texts[] = {
        {KT_PNG_INPUTS_KEYWORD, SPNG_TEXT, .length = strlen(hash), .text = hash},
        {KT_PNG_VERSION_KEYWORD, SPNG_TEXT, .length = strlen(version), .text = version}};

    int code = spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    code = code ? code : spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
    code = code ? code : spng_set_option(png, SPNG_FILTER_CHOICE, FILTER);
    code = code ? code : spng_set_ihdr(png, &header);
    if (code == 0 && hash[0]) {
        code = spng_set_text(png, texts, image->rendering_version ? 2 : 1);
    }
    return code ? code : encode_rows(png, image, alpha);
}

bool kt_image_write_png(const kt_image *image, const char *path, bool alpha, kt_error *error) {
    KT_STANDARD_MODE;
    if (image->bits != 8 || !image->pixels) {
        return KT_FAIL(error, "%s: only 8-bit images can be written", path);
    }
    if (!kt_file_may_become(path, "PNG", KT_PNG_SIGNATURE, error)) {
        return false;
    }
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int code = png ? encode(png, image, alpha) : SPNG_EMEM;
    size_t size = 0;
    void *file = code == 0 ? spng_get_png_buffer(png, &size, &code) : NULL;
    spng_ctx_free(png);
    const bool written = file ? kt_file_write(path, file, size, error)
                              : KT_FAIL(error, "%s: %s", path, spng_strerror(code));
    free(file);
    return written;
}
