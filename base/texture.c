// Images as textures.
#include "base.h"

kt_texture *kt_image_to_texture(const kt_image *image, bool srgb, kt_error *error) {
    return kt_texture_create(&(kt_texture_desc){.width = image->width,
                                                .height = image->height,
                                                .format = srgb ? KT_SRGBA8 : KT_RGBA8,
                                                .mips = true,
                                                .pixels = image->pixels},
                             error);
}

kt_texture *kt_texture_load(const char *path, bool srgb, kt_error *error) {
    kt_image image;
    kt_texture *texture =
        kt_image_read(&image, path, error) ? kt_image_to_texture(&image, srgb, error) : NULL;
    kt_image_free(&image);
    return texture;
}
