// Between the pixels that drawing leaves and the straight alpha of a PNG. Laying the straight pixel
// over the background's colour gives the drawn one.
#define KT_PORTABLE
#include "base.h"

#include <karat/shader.h>

#include <string.h>

typedef struct pixel {
    uint8_t channels[4];
} pixel;

// The lanes hold one pixel's channels.
static kt_float light_of(pixel stored, bool srgb) {
    const uint8_t *bytes = stored.channels;
    const kt_float values = (kt_float){bytes[0], bytes[1], bytes[2]} / 255.0f;
    return srgb ? kt_select(values > 0.04045f, kt_pow((values + 0.055f) / 1.055f, kt_splat(2.4f)),
                            values / 12.92f)
                : values;
}

static pixel pixel_of(kt_float light, uint8_t alpha, bool srgb) {
    const kt_float clamped = kt_clamp(light, 0.0f, 1.0f);
    const kt_uint bytes = kt_to_unorm(srgb ? kt_srgb_encode(clamped) : clamped, 255);
    return (pixel){{(uint8_t)bytes[0], (uint8_t)bytes[1], (uint8_t)bytes[2], alpha}};
}

// As the target stored it.
static pixel background_of(kt_matte matte) {
    const kt_vec3 color = matte.background;
    return pixel_of((kt_float){color.x, color.y, color.z}, 0, matte.srgb);
}

// Scales a pixel's distance from the background, by its alpha or by the inverse.
static pixel rescaled(pixel own, kt_float background, bool srgb, bool inverse) {
    const uint8_t alpha = own.channels[3];
    if (alpha == 0 || alpha == 255) {
        return own;
    }
    const float factor = inverse ? 255.0f / alpha : alpha / 255.0f;
    return pixel_of(background + (light_of(own, srgb) - background) * factor, alpha, srgb);
}

void kt_image_straighten(kt_image *image) {
    KT_STANDARD_MODE;
    const kt_matte matte = image->matte;
    const kt_float background = light_of(background_of(matte), matte.srgb);
    pixel *pixels = image->pixels;
    for (size_t i = 0; matte.mixed && i < (size_t)image->width * image->height; i++) {
        pixels[i] = rescaled(pixels[i], background, matte.srgb, true);
    }
    image->matte = (kt_matte){0};
}

void kt_image_mix_like(kt_image *image, const kt_image *rendering) {
    const kt_matte matte = image->matte = rendering->matte;
    const kt_float background = light_of(background_of(matte), matte.srgb);
    pixel *pixels = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const pixel straight = pixels[i];
        pixel drawn = ((const pixel *)rendering->pixels)[i];
        drawn.channels[3] = straight.channels[3];
        const pixel stored = rescaled(drawn, background, matte.srgb, true);
        // Most programs write black where nothing shows.
        const bool erased = memcmp(&straight, &(pixel){{0}}, sizeof straight) == 0;
        pixels[i] =
            erased ? background_of(matte) : rescaled(straight, background, matte.srgb, false);
        for (int c = 0; c < 3; c++) {
            if (stored.channels[c] == straight.channels[c]) {
                pixels[i].channels[c] = drawn.channels[c];
            }
        }
    }
}
