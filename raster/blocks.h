// Decodes the blocks of compressed formats.
#ifndef KT_RASTER_BLOCKS_H
#define KT_RASTER_BLOCKS_H

#include <karat/raster/format.h>

enum { KT_BLOCK_SIDE = 4, KT_BLOCK_TEXELS = 16, KT_MOST_ASTC_TEXELS = 144 };

// Row by row, in the format that a texture stores.
typedef union kt_decoded_block {
    uint8_t bytes[KT_MOST_ASTC_TEXELS][4];
    float floats[2 * KT_BLOCK_TEXELS];
} kt_decoded_block;

void kt_decode_block(kt_format format, const uint8_t *block, kt_decoded_block *out);
void kt_decode_astc(const kt_format_info *format, const uint8_t *block, kt_decoded_block *out);

#endif
