#include "texture.h"

#include <stdlib.h>

size_t kt_format_bytes(kt_format format) {
    return (size_t)kt_format_words(format) * sizeof(uint32_t);
}

static bool check_desc(const kt_texture_desc *desc, kt_error *error) {
    if (desc->width < 1 || desc->width > KT_MAX_SIZE || desc->height < 1 ||
        desc->height > KT_MAX_SIZE) {
        return KT_FAIL(error, "texture: the size is %ux%u; each side must be 1 to %d", desc->width,
                       desc->height, KT_MAX_SIZE);
    }
    if ((unsigned)desc->format >= KT_FORMAT_COUNT) {
        return KT_FAIL(error, "texture: %u is not a format", (unsigned)desc->format);
    }
    if (desc->mips && desc->format != KT_RGBA8 && desc->format != KT_SRGBA8) {
        return KT_FAIL(error, "texture: only KT_RGBA8 and KT_SRGBA8 can have mips");
    }
    return true;
}

// Returns the number of texels in all levels, with their borders.
static size_t lay_out_levels(kt_texels *texels, const kt_texture_desc *desc) {
    int32_t width = (int32_t)desc->width, height = (int32_t)desc->height, total = 0;
    for (;;) {
        const int32_t level = texels->level_count++;
        texels->width[level] = width;
        texels->height[level] = height;
        texels->origin[level] = total + (width + 2) + 1;
        total += (width + 2) * (height + 2);
        if (!desc->mips || (width == 1 && height == 1)) {
            return (size_t)total;
        }
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
}

kt_texture *kt_texture_create(const kt_texture_desc *desc, kt_error *error) {
    if (!check_desc(desc, error)) {
        return NULL;
    }
    kt_texels texels = {.format = desc->format, .srgb_table = kt_srgb_table};
    texels.words = calloc(lay_out_levels(&texels, desc), kt_format_bytes(desc->format));
    kt_texture *texture = texels.words ? calloc(1, sizeof *texture) : NULL;
    if (!texture) {
        free(texels.words);
        kt_error_set(error, "texture: out of memory for %ux%u texels", desc->width, desc->height);
        return NULL;
    }
    texture->texels = texels;
    atomic_init(&texture->references, 1);
    if (desc->pixels) {
        kt_texture_update(texture, desc->pixels, desc->stride);
    }
    return texture;
}

static void fill_border(kt_level level, size_t texel_bytes) {
    char *first = (char *)level.pixels;
    const size_t row_bytes = level.width * texel_bytes;
    for (ptrdiff_t y = 0; y < (ptrdiff_t)level.height; y++) {
        char *row = first + y * level.stride;
        memcpy(row - texel_bytes, row + row_bytes - texel_bytes, texel_bytes);
        memcpy(row + row_bytes, row, texel_bytes);
    }
    char *top = first - texel_bytes, *bottom = top + (ptrdiff_t)(level.height - 1) * level.stride;
    memcpy(top - level.stride, bottom, (size_t)level.stride);
    memcpy(bottom + level.stride, top, (size_t)level.stride);
}

void kt_texture_refresh(kt_texture *texture) {
    const kt_format format = texture->texels.format;
    for (uint32_t level = 0; level < kt_texture_level_count(texture); level++) {
        if (level > 0) {
            kt_reduce_level(kt_texture_level(texture, level - 1), kt_texture_level(texture, level),
                            format == KT_SRGBA8);
        }
        fill_border(kt_texture_level(texture, level), kt_format_bytes(format));
    }
}

void kt_texture_update(kt_texture *texture, const void *pixels, ptrdiff_t stride) {
    const kt_level base = kt_texture_level(texture, 0);
    const size_t row_bytes = base.width * kt_format_bytes(texture->texels.format);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)base.height; y++) {
        memmove((char *)base.pixels + y * base.stride,
                (const char *)pixels + y * (stride ? stride : (ptrdiff_t)row_bytes), row_bytes);
    }
    KT_STANDARD_MODE;
    kt_texture_refresh(texture);
    texture->revision++;
}

kt_texture *kt_texture_retain(const kt_texture *texture) {
    kt_texture *shared = (kt_texture *)texture;
    if (shared) {
        atomic_fetch_add(&shared->references, 1);
    }
    return shared;
}

void kt_texture_release(kt_texture *texture) {
    if (texture && atomic_fetch_sub(&texture->references, 1) == 1) {
        free(texture->texels.words);
        free(texture);
    }
}

kt_format kt_texture_format(const kt_texture *texture) {
    return texture->texels.format;
}

uint32_t kt_texture_level_count(const kt_texture *texture) {
    return (uint32_t)texture->texels.level_count;
}

kt_level kt_texture_level(const kt_texture *texture, uint32_t level) {
    if (level >= kt_texture_level_count(texture)) {
        return (kt_level){0};
    }
    const kt_texels *texels = &texture->texels;
    const size_t texel_bytes = kt_format_bytes(texels->format);
    return (kt_level){(const char *)texels->words + (size_t)texels->origin[level] * texel_bytes,
                      (uint32_t)texels->width[level], (uint32_t)texels->height[level],
                      (texels->width[level] + 2) * (ptrdiff_t)texel_bytes};
}

uint64_t kt_texture_revision(const kt_texture *texture) {
    return texture->revision;
}
