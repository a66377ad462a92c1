// Images that draws sample and passes draw into. Row 0 is at v = 0.
#ifndef KARAT_RASTER_TEXTURE_H
#define KARAT_RASTER_TEXTURE_H

#include "error.h"
#include "format.h"

#include <stddef.h>
#include <stdint.h>

enum { KT_MAX_SIZE = 16384, KT_MAX_LEVELS = 15, KT_MAX_LAYERS = 2048 };

// A cube's six layers are its faces +x, -x, +y, -y, +z and -z.
typedef enum kt_texture_kind {
    KT_TEXTURE_2D,
    KT_TEXTURE_CUBE,
    KT_TEXTURE_3D,
    KT_TEXTURE_ARRAY,
    KT_TEXTURE_SAMPLES // 2D, with a layer for each of a pass's 2, 4 or 8 samples
} kt_texture_kind;

typedef struct kt_texture_desc {
    uint32_t width, height;
    kt_format format;
    bool mips;          // keep a full chain, made from level 0; not for integers
    const void *pixels; // the rows of each layer of level 0 in turn; NULL: zeros
    ptrdiff_t stride;   // bytes between rows; 0: tightly packed
    kt_texture_kind kind;
    uint32_t layers;          // unless it is 2D or a cube
    uint32_t supplied_levels; // instead of `mips`: so many, which the caller or passes fill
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

// A box of texels within one level.
typedef struct kt_region {
    uint32_t level;
    uint32_t x, y, layer;
    uint32_t width, height, layers;
} kt_region;

// These two convert between any formats, as docs/raster-rules.md says, but compress nothing. They
// return false, and do nothing, for a region that is not inside the texture.
bool kt_texture_write(kt_texture *texture, kt_region region, const void *texels,
                      kt_texel_layout layout);
bool kt_texture_read(const kt_texture *texture, kt_region region, void *texels,
                     kt_texel_layout layout);
// A new texture with the same contents.
kt_texture *kt_texture_copy(const kt_texture *texture, kt_error *error);

// Creation gives one reference, and the last release frees the texture. Both accept NULL.
kt_texture *kt_texture_retain(const kt_texture *texture);
void kt_texture_release(kt_texture *texture);

// The format of its levels in memory, which may be wider than the one that it was created with.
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

typedef enum kt_swizzle {
    KT_SWIZZLE_SAME,
    KT_SWIZZLE_RED,
    KT_SWIZZLE_GREEN,
    KT_SWIZZLE_BLUE,
    KT_SWIZZLE_ALPHA,
    KT_SWIZZLE_ZERO,
    KT_SWIZZLE_ONE
} kt_swizzle;

enum { KT_MAX_ANISOTROPY = 16 };

// What few samplers need. A sampler that has any of it reads more slowly.
typedef struct kt_sampler_extras {
    float lod_bias;
    bool limits_lod; // after the bias
    float min_lod, max_lod;
    uint32_t first_level, level_count; // that it takes for the whole texture; 0: all from there on
    uint32_t anisotropy;               // the most reads along a pixel's longer side; 0: 1
    uint8_t swizzle[4];                // a kt_swizzle for each channel of the result
    uint8_t bordered_axes; // a bit for each of u, v and w that has `border` beyond its ends
    float border[4];       // before the swizzle; the bits, for integers
} kt_sampler_extras;

typedef struct kt_sampler {
    const kt_texture *texture; // NULL reads as opaque white
    kt_filter filter;
    kt_wrap wrap_u, wrap_v;
    bool undecoded;                  // read KT_SRGBA8 as if it were KT_RGBA8
    uint8_t mag_filter;              // a kt_mag_filter
    uint8_t wrap_w;                  // a kt_wrap, for 3D textures
    uint8_t compare;                 // a kt_compare, for reads that bring a reference
    const kt_sampler_extras *extras; // may be NULL
} kt_sampler;

#endif
