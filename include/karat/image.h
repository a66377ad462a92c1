// Decoded pictures and their files.
#ifndef KARAT_IMAGE_H
#define KARAT_IMAGE_H

#include <karat/raster.h>

enum { KT_MAX_IMAGE_BYTES = INT32_MAX }; // for its file

// Drawing leaves a translucent pixel mixed with the colour that its target was cleared to. Alpha in
// a PNG is straight, so that colour has to come out again.
typedef struct kt_matte {
    bool mixed;
    bool srgb;          // the mixing was in linear light
    kt_vec3 background; // as the pass was given it
} kt_matte;

// Tightly packed RGBA, top row first.
typedef struct kt_image {
    uint32_t width, height;
    uint32_t bits; // per channel: 8, or 16 in the machine's byte order
    void *pixels;
    bool alpha;           // its PNG file has an alpha channel or a tRNS chunk
    char inputs_hash[33]; // a golden image's text chunk; empty without one
    // The KT_RENDERING_VERSION that drew it; 0 if unknown. Stored only beside the hash.
    uint32_t rendering_version;
    kt_matte matte; // set by rendering; zeros for straight alpha
} kt_image;

// Transparent black, 8 bits per channel.
bool kt_image_create(kt_image *image, uint32_t width, uint32_t height, kt_error *error);
void kt_image_free(kt_image *image);
// Gives a rendering the values that its RGBA file would hold. Any other image stays as it is.
void kt_image_straighten(kt_image *image);

// Any valid PNG, by its stored values: no gamma, and 16 bits where the file has them.
bool kt_image_read_png(kt_image *image, const char *path, kt_error *error);
// A texture from PNG, JPEG, TGA or BMP bytes, at 8 bits. `name` is for messages.
bool kt_image_decode(kt_image *image, const void *data, size_t size, const char *name,
                     kt_error *error);
// The same from a file.
bool kt_image_read(kt_image *image, const char *path, kt_error *error);
// Writes an 8-bit image as RGB, or as RGBA with straight alpha. It replaces only a PNG, and a
// failure leaves that whole.
bool kt_image_write_png(const kt_image *image, const char *path, bool alpha, kt_error *error);

// An image file as a texture with mips.
kt_texture *kt_texture_load(const char *path, bool srgb, kt_error *error);

#endif
