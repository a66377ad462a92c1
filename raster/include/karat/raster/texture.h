// Images that draws sample and passes draw into. Row 0 is at v = 0.
#ifndef KARAT_RASTER_TEXTURE_H
#define KARAT_RASTER_TEXTURE_H

#include "error.h"

#include <stddef.h>
#include <stdint.h>

enum { KT_MAX_SIZE = 16384, KT_MAX_LEVELS = 15, KT_MAX_LAYERS = 2048 };

// Channels lie in memory in the order of the name, each in the machine's byte order.
typedef enum kt_format {
    KT_RGBA8,
    KT_SRGBA8, // RGBA8 whose colour is decoded on reading and encoded on writing
    KT_RGBA16, // unorm
    KT_R32F,
    KT_RG32F,
    KT_RGBA32F,
    KT_DEPTH32F,
    // No pass draws into the rest. A shader gets integers as their bits, and never filtered.
    KT_RGBA16F,
    KT_RGBA8I,
    KT_RGBA8UI,
    KT_RGBA16I,
    KT_RGBA16UI,
    KT_R32I,
    KT_R32UI,
    KT_RGBA32I,
    KT_RGBA32UI,
    KT_FORMAT_COUNT
} kt_format;

typedef enum kt_channel_type {
    KT_CHANNEL_UNORM,
    KT_CHANNEL_SRGB, // but alpha is unorm
    KT_CHANNEL_FLOAT,
    KT_CHANNEL_INT,
    KT_CHANNEL_UINT
} kt_channel_type;

typedef struct kt_format_info {
    kt_channel_type type;
    uint32_t channels, channel_bytes;
} kt_format_info;

const kt_format_info *kt_format_describe(kt_format format);
size_t kt_format_bytes(kt_format format);

// A cube's six layers are its faces +x, -x, +y, -y, +z and -z.
typedef enum kt_texture_kind {
    KT_TEXTURE_2D,
    KT_TEXTURE_CUBE,
    KT_TEXTURE_3D,
    KT_TEXTURE_ARRAY
} kt_texture_kind;

typedef struct kt_texture_desc {
    uint32_t width, height;
    kt_format format;
    bool mips;          // keep a full chain, made from level 0; not for integers
    const void *pixels; // the rows of each layer of level 0 in turn; NULL: zeros
    ptrdiff_t stride;   // bytes between rows; 0: tightly packed
    kt_texture_kind kind;
    uint32_t layers;          // of a 3D or array texture
    uint32_t supplied_levels; // instead of `mips`: so many, filled by kt_texture_update_layer()
} kt_texture_desc;

typedef struct kt_level {
    const void *pixels;
    uint32_t width, height;
    ptrdiff_t stride;
} kt_level;

typedef struct kt_texture kt_texture;

kt_texture *kt_texture_create(const kt_texture_desc *desc, kt_error *error);
// Replaces level 0 and remakes the mips, without allocating.
void kt_texture_update(kt_texture *texture, const void *pixels, ptrdiff_t stride);
// Replaces one layer of one level, which must exist. Level 0 remakes the mips if they are made.
void kt_texture_update_layer(kt_texture *texture, uint32_t level, uint32_t layer,
                             const void *pixels, ptrdiff_t stride);
// Creation gives one reference, and the last release frees the texture. Both accept NULL.
kt_texture *kt_texture_retain(const kt_texture *texture);
void kt_texture_release(kt_texture *texture);

kt_format kt_texture_format(const kt_texture *texture);
uint32_t kt_texture_level_count(const kt_texture *texture);
// Its first layer.
kt_level kt_texture_level(const kt_texture *texture, uint32_t level);
uint32_t kt_texture_layer_count(const kt_texture *texture, uint32_t level);
kt_level kt_texture_layer(const kt_texture *texture, uint32_t level, uint32_t layer);
// As it was created, without the pixels.
kt_texture_desc kt_texture_describe(const kt_texture *texture);
// Rises with each update, so that a backend knows when to upload again.
uint64_t kt_texture_revision(const kt_texture *texture);

// Where the texture shrinks. KT_LINEAR and KT_NEAREST read no mips, and KT_TRILINEAR is linear
// both within a level and between two.
typedef enum kt_filter {
    KT_TRILINEAR,
    KT_LINEAR,
    KT_NEAREST,
    KT_LINEAR_MIP_NEAREST,
    KT_NEAREST_MIP_LINEAR,
    KT_NEAREST_MIP_NEAREST
} kt_filter;
// Where it does not shrink. The default is what `filter` does within a level.
typedef enum kt_mag_filter { KT_MAG_AS_FILTER, KT_MAG_LINEAR, KT_MAG_NEAREST } kt_mag_filter;
typedef enum kt_wrap { KT_REPEAT, KT_CLAMP, KT_MIRROR } kt_wrap;

// The level of detail becomes clamp(lod + bias, min, max).
typedef struct kt_lod_state {
    float bias, min, max;
} kt_lod_state;

typedef struct kt_sampler {
    const kt_texture *texture; // NULL reads as opaque white
    kt_filter filter;
    kt_wrap wrap_u, wrap_v;
    bool undecoded;          // read KT_SRGBA8 as if it were KT_RGBA8
    uint8_t mag_filter;      // a kt_mag_filter
    uint8_t wrap_w;          // a kt_wrap, for 3D textures
    uint8_t compare;         // a kt_compare, for reads that bring a reference
    const kt_lod_state *lod; // may be NULL
} kt_sampler;

#endif
