// What texels hold, and how they lie in memory.
#ifndef KARAT_RASTER_FORMAT_H
#define KARAT_RASTER_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Channels of whole bytes lie in memory in the order of the name, each in the machine's byte order.
// A shader gets and gives integers as their bits, and they are never filtered or blended.
typedef enum kt_format {
    // A texture keeps these as they are.
    KT_RGBA8,
    KT_SRGBA8, // RGBA8 whose colour is decoded on reading and encoded on writing
    KT_RGBA16, // unorm
    KT_R32F,
    KT_RG32F,
    KT_RGBA32F,
    KT_DEPTH32F,
    KT_RGBA16F,
    KT_RGBA8I,
    KT_RGBA8UI,
    KT_RGBA16I,
    KT_RGBA16UI,
    KT_R32I,
    KT_R32UI,
    KT_RGBA32I,
    KT_RGBA32UI,

    // It widens the rest to one of those, but they keep their own channels and precision.
    KT_R8,
    KT_RG8,
    KT_RGB8,
    KT_SRGB8,
    KT_BGRA8,
    KT_L8, // luminance: red, green and blue are one number
    KT_A8,
    KT_LA8,
    KT_R16,
    KT_RG16,
    KT_R8_SNORM,
    KT_RG8_SNORM,
    KT_RGB8_SNORM,
    KT_RGBA8_SNORM,
    KT_RGB16,
    KT_R16_SNORM,
    KT_RG16_SNORM,
    KT_RGB16_SNORM,
    KT_RGBA16_SNORM,
    KT_R16F,
    KT_RG16F,
    KT_RGB16F,
    KT_RGB32F,
    KT_R8I,
    KT_R8UI,
    KT_RG8I,
    KT_RG8UI,
    KT_RGB8I,
    KT_RGB8UI,
    KT_R16I,
    KT_R16UI,
    KT_RG16I,
    KT_RG16UI,
    KT_RGB16I,
    KT_RGB16UI,
    KT_RG32I,
    KT_RG32UI,
    KT_RGB32I,
    KT_RGB32UI,
    // One uint16_t, with red in the top bits.
    KT_RGB565,
    KT_RGBA4,
    KT_RGB5_A1,
    // One uint32_t, with red in the bottom bits.
    KT_RGB10_A2,
    KT_RGB10_A2UI,
    KT_RG11_B10F,
    KT_RGB9_E5,
    // Unorm depths. A pass stores them with the precision of KT_DEPTH32F.
    KT_DEPTH16,
    KT_DEPTH24, // the top bits of a uint32_t
    KT_STENCIL8,

    // Blocks of 4x4 texels.
    KT_ETC2_RGB8, // and ETC1
    KT_ETC2_SRGB8,
    KT_ETC2_RGB8_A1,
    KT_ETC2_SRGB8_A1,
    KT_ETC2_RGBA8,
    KT_ETC2_SRGBA8,
    KT_EAC_R11,
    KT_EAC_R11_SNORM,
    KT_EAC_RG11,
    KT_EAC_RG11_SNORM,
    KT_RGTC1,
    KT_RGTC1_SNORM,
    KT_RGTC2,
    KT_RGTC2_SNORM,
    KT_DXT1_RGB,
    KT_DXT1_SRGB,
    KT_DXT1_RGBA,
    KT_DXT1_SRGBA,
    KT_DXT3_RGBA,
    KT_DXT3_SRGBA,
    KT_DXT5_RGBA,
    KT_DXT5_SRGBA,
    // ASTC of low dynamic range. Each size of block has two formats, of which the second is sRGB:
    // 4x4, 5x4, 5x5, 6x5, 6x6, 8x5, 8x6, 8x8, 10x5, 10x6, 10x8, 10x10, 12x10 and 12x12.
    KT_ASTC_4X4,
    KT_FORMAT_COUNT = KT_ASTC_4X4 + 28
} kt_format;

typedef enum kt_channel_type {
    KT_CHANNEL_UNORM,
    KT_CHANNEL_SRGB, // but alpha is unorm
    KT_CHANNEL_FLOAT,
    KT_CHANNEL_INT,
    KT_CHANNEL_UINT,
    KT_CHANNEL_SNORM
} kt_channel_type;

typedef struct kt_format_info {
    const char *name; // such as "rgba8"
    kt_channel_type type;
    kt_format stored;  // what a texture widens it to
    uint8_t bytes;     // of a texel, or of a compressed block
    uint8_t bits[4];   // of red, green, blue and alpha; 0: the format lacks it
    uint8_t places[4]; // where each starts: in bits of the texel's words, from the lowest
    uint8_t word_bytes;
    bool compressed;
    uint8_t block_width, block_height; // if it is
} kt_format_info;

const kt_format_info *kt_format_describe(kt_format format);
size_t kt_format_bytes(kt_format format);

// Texels in the caller's memory, which needs no alignment. Distances are in bytes, and 0 means
// tightly packed. In a compressed format, blocks take the place of texels.
typedef struct kt_texel_layout {
    kt_format format;
    ptrdiff_t step, stride, layer_stride; // to the next texel, row and layer
} kt_texel_layout;

#endif
