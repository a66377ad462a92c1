#include "texture.h"

#include "aligned.h"

// Texels are found by 32-bit indices of words.
#define MOST_TEXTURE_BYTES ((uint64_t)8 << 30)

static kt_reader *const readers[KT_ISA_COUNT] = {KT_FOR_EACH_ISA(kt_reader)};
static kt_row_reader *const row_readers[KT_ISA_COUNT] = {KT_FOR_EACH_ISA(kt_row_reader)};

static uint32_t layers_of(const kt_texture_desc *desc) {
    return desc->kind == KT_TEXTURE_2D     ? 1
           : desc->kind == KT_TEXTURE_CUBE ? KT_CUBE_FACES
                                           : desc->layers;
}

static uint32_t full_chain(const kt_texture_desc *desc) {
    const uint32_t depth = desc->kind == KT_TEXTURE_3D ? desc->layers : 1;
    return 32 - (uint32_t)__builtin_clz(desc->width | desc->height | depth);
}

static bool check_shape(const kt_texture_desc *desc, kt_error *error) {
    if (desc->width < 1 || desc->width > KT_MAX_SIZE || desc->height < 1 ||
        desc->height > KT_MAX_SIZE) {
        return KT_FAIL(error, "texture: the size is %ux%u; each side must be 1 to %d", desc->width,
                       desc->height, KT_MAX_SIZE);
    }
    if ((unsigned)desc->kind > KT_TEXTURE_SAMPLES) {
        return KT_FAIL(error, "texture: %u is not a kind", (unsigned)desc->kind);
    }
    if (desc->kind == KT_TEXTURE_CUBE && desc->width != desc->height) {
        return KT_FAIL(error, "texture: a cube's faces are %ux%u; they must be square", desc->width,
                       desc->height);
    }
    const uint32_t layers = layers_of(desc);
    if (desc->layers != 0 && desc->layers != layers) {
        return KT_FAIL(error, "texture: layers is %u, but its kind has %u", desc->layers, layers);
    }
    if (desc->kind == KT_TEXTURE_SAMPLES &&
        ((layers != 2 && layers != 4 && layers != 8) || desc->mips || desc->supplied_levels > 1)) {
        return KT_FAIL(error, "texture: one of samples needs 2, 4 or 8 layers, and one level");
    }
    return (layers >= 1 && layers <= KT_MAX_LAYERS) ||
           KT_FAIL(error, "texture: layers is %u; it must be 1 to %d", layers, KT_MAX_LAYERS);
}

static bool check_contents(const kt_texture_desc *desc, kt_error *error) {
    if ((unsigned)desc->format >= KT_FORMAT_COUNT) {
        return KT_FAIL(error, "texture: %u is not a format", (unsigned)desc->format);
    }
    if (desc->mips && desc->supplied_levels) {
        return KT_FAIL(error, "texture: it has both mips and supplied_levels");
    }
    if (desc->mips && kt_holds_integers(desc->format)) {
        return KT_FAIL(error, "texture: the mips of integers must be supplied");
    }
    return desc->supplied_levels <= full_chain(desc) ||
           KT_FAIL(error, "texture: supplied_levels is %u, but its size has only %u",
                   desc->supplied_levels, full_chain(desc));
}

static int32_t halved(uint32_t size, int32_t times) {
    return size >> times ? (int32_t)(size >> times) : 1;
}

// Returns the number of texels in all levels, with their borders.
static uint64_t lay_out_levels(kt_texels *texels, const kt_texture_desc *desc) {
    const uint32_t supplied = desc->supplied_levels ? desc->supplied_levels : 1;
    texels->level_count = (int32_t)(desc->mips ? full_chain(desc) : supplied);
    uint64_t total = 0;
    for (int32_t level = 0; level < texels->level_count; level++) {
        const int32_t width = halved(desc->width, level), height = halved(desc->height, level);
        texels->width[level] = width;
        texels->height[level] = height;
        texels->layers[level] = halved(layers_of(desc), desc->kind == KT_TEXTURE_3D ? level : 0);
        texels->origin[level] = (int32_t)(total + (uint64_t)width + 3);
        total += (uint64_t)((width + 2) * (height + 2)) * (uint64_t)texels->layers[level];
    }
    return total;
}

kt_texture *kt_texture_create(const kt_texture_desc *desc, kt_error *error) {
    if (!check_shape(desc, error) || !check_contents(desc, error)) {
        return NULL;
    }
    const kt_format format = kt_format_describe(desc->format)->stored;
    kt_texels texels = {.format = format,
                        .srgb_table = kt_srgb_table,
                        .kind = desc->kind,
                        .readers = readers,
                        .row_readers = row_readers};
    const uint64_t count = lay_out_levels(&texels, desc);
    if (count * kt_format_bytes(format) >= MOST_TEXTURE_BYTES) {
        kt_error_set(error, "texture: %ux%ux%u texels pass the limit of 8 GiB", desc->width,
                     desc->height, layers_of(desc));
        return NULL;
    }
    texels.plain = desc->kind == KT_TEXTURE_2D && kt_reads_inline(format) &&
                   (texels.level_count == 1 || kt_has_bytes(format));
    texels.unorm_depth = kt_holds_depth(desc->format) && desc->format != KT_DEPTH32F;
    texels.words = kt_zeroed_alloc((size_t)count, kt_format_bytes(format));
    const size_t tiles =
        (size_t)(desc->width / KT_TILE_SIZE + 1) * (desc->height / KT_TILE_SIZE + 1);
    kt_texture *texture =
        texels.words ? kt_zeroed_alloc(1, sizeof *texture + tiles * sizeof(bool)) : NULL;
    if (!texture) {
        kt_zeroed_free(texels.words);
        kt_error_set(error, "texture: out of memory for %ux%u texels", desc->width, desc->height);
        return NULL;
    }
    texture->texels = texels;
    texture->bytes = (size_t)count * kt_format_bytes(format);
    texture->desc = *desc;
    texture->desc.pixels = NULL;
    texture->desc.stride = 0;
    atomic_init(&texture->references, 1);
    if (desc->pixels) {
        kt_texture_update(texture, desc->pixels, desc->stride);
    }
    return texture;
}

kt_texture *kt_texture_copy(const kt_texture *texture, kt_error *error) {
    kt_texture *copy = kt_texture_create(&texture->desc, error);
    if (copy) {
        memcpy(copy->texels.words, texture->texels.words, texture->bytes);
        copy->revision = texture->revision;
    }
    return copy;
}

void kt_texture_assign(kt_texture *texture, const kt_texture *copy) {
    memcpy(texture->texels.words, copy->texels.words, texture->bytes);
    texture->revision++;
}

static void fill_borders(kt_texture *texture, uint32_t level, uint32_t first, uint32_t end) {
    if (texture->texels.kind == KT_TEXTURE_CUBE) {
        kt_join_faces(texture, level);
        return;
    }
    for (uint32_t layer = first; layer < end; layer++) {
        kt_wrap_border(kt_texture_layer(texture, level, layer),
                       kt_format_bytes(texture->texels.format));
    }
}

// Makes what depends on these layers of a level, as far as the level `last`.
static void make_levels(kt_texture *texture, uint32_t level, uint32_t last, uint32_t first,
                        uint32_t end) {
    while (level++ < last) {
        if (texture->texels.kind == KT_TEXTURE_3D) {
            const uint32_t layers = kt_texture_layer_count(texture, level);
            first = first ? (first - 1) / 2 : 0;
            end = (end + 1) / 2 < layers ? (end + 1) / 2 : layers;
        }
        for (uint32_t layer = first; layer < end; layer++) {
            kt_reduce_layer(texture, level, layer);
        }
        fill_borders(texture, level, first, end);
    }
}

void kt_texture_make_levels(kt_texture *texture, uint32_t level, uint32_t count) {
    make_levels(texture, level, level + count, 0, kt_texture_layer_count(texture, level));
}

void kt_texture_refresh(kt_texture *texture, uint32_t level, uint32_t first, uint32_t end) {
    fill_borders(texture, level, first, end);
    if (texture->desc.mips && level == 0) {
        make_levels(texture, 0, kt_texture_level_count(texture) - 1, first, end);
    }
}

static void replace(kt_texture *texture, uint32_t level, uint32_t first, uint32_t count,
                    const char *pixels, ptrdiff_t stride) {
    const kt_level size = kt_texture_level(texture, level);
    (void)kt_texture_write(texture, (kt_region){level, 0, 0, first, size.width, size.height, count},
                           pixels, (kt_texel_layout){texture->desc.format, .stride = stride});
}

void kt_texture_update(kt_texture *texture, const void *pixels, ptrdiff_t stride) {
    replace(texture, 0, 0, kt_texture_layer_count(texture, 0), pixels, stride);
}

void kt_texture_update_layer(kt_texture *texture, uint32_t level, uint32_t layer,
                             const void *pixels, ptrdiff_t stride) {
    replace(texture, level, layer, 1, pixels, stride);
}

void kt_texture_restore(kt_texture *texture, uint32_t level, const void *texels) {
    const uint32_t layers = kt_texture_layer_count(texture, level);
    const char *next = texels;
    for (uint32_t layer = 0; layer < layers; layer++) {
        const kt_level own = kt_texture_layer(texture, level, layer);
        const size_t row_bytes = own.width * kt_format_bytes(texture->texels.format);
        for (ptrdiff_t y = 0; y < (ptrdiff_t)own.height; y++, next += row_bytes) {
            memcpy((char *)own.pixels + y * own.stride, next, row_bytes);
        }
    }
    KT_STANDARD_MODE;
    kt_texture_refresh(texture, level, 0, layers);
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
        kt_zeroed_free(texture->texels.words);
        kt_zeroed_free(texture);
    }
}

kt_format kt_texture_format(const kt_texture *texture) {
    return texture->texels.format;
}

uint32_t kt_texture_level_count(const kt_texture *texture) {
    return (uint32_t)texture->texels.level_count;
}

uint32_t kt_texture_layer_count(const kt_texture *texture, uint32_t level) {
    return level < kt_texture_level_count(texture) ? (uint32_t)texture->texels.layers[level] : 0;
}

kt_level kt_texture_layer(const kt_texture *texture, uint32_t level, uint32_t layer) {
    if (layer >= kt_texture_layer_count(texture, level)) {
        return (kt_level){0};
    }
    const kt_texels *texels = &texture->texels;
    const size_t texel_bytes = kt_format_bytes(texels->format);
    const uint32_t width = (uint32_t)texels->width[level], height = (uint32_t)texels->height[level];
    const size_t first = (size_t)texels->origin[level] + (size_t)layer * (width + 2) * (height + 2);
    return (kt_level){(const char *)texels->words + first * texel_bytes, width, height,
                      (ptrdiff_t)((width + 2) * texel_bytes)};
}

kt_level kt_texture_level(const kt_texture *texture, uint32_t level) {
    return kt_texture_layer(texture, level, 0);
}

kt_texels kt_slice_texels(const kt_texture *texture, kt_slice slice) {
    const kt_texels *whole = &texture->texels;
    const int32_t width = whole->width[slice.level], height = whole->height[slice.level];
    return (kt_texels){
        .width = {width},
        .height = {height},
        .origin = {whole->origin[slice.level] + (int32_t)slice.layer * (width + 2) * (height + 2)},
        .words = whole->words,
        .srgb_table = whole->srgb_table,
        .format = whole->format,
        .level_count = 1,
        .readers = readers,
        .row_readers = row_readers,
        .layers = {1}};
}

kt_texture_desc kt_texture_describe(const kt_texture *texture) {
    return texture->desc;
}

uint64_t kt_texture_revision(const kt_texture *texture) {
    return texture->revision;
}
