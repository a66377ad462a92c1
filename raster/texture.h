// The inside of a kt_texture.
#ifndef KT_RASTER_TEXTURE_H
#define KT_RASTER_TEXTURE_H

#include "raster.h"

#include <karat/shader.h>

#include <stdatomic.h>

struct kt_texture {
    kt_texels texels; // first, because shaders read it through a kt_texture pointer
    kt_texture_desc desc;
    uint64_t revision;
    atomic_uint references;
};

// From an sRGB byte to 16-bit linear light.
extern const uint16_t kt_srgb_table[256];

kt_reader kt_reader_portable, kt_reader_neon, kt_reader_sse2, kt_reader_avx2, kt_reader_avx512;

// Scaling moves the exponent, and turns a small half into a normal float.
KT_INLINE kt_float kt_half_to_float(kt_int half) {
    const kt_int size = (half & 0x7FFF) << 13;
    const kt_int bits =
        kt_select_int(size >= 0x7C00 << 13, size | 0x7F800000, (kt_int)((kt_float)size * 0x1p112f));
    return (kt_float)((kt_uint)bits | ((kt_uint)half & 0x8000) << 16);
}

// Remakes the mips and the borders after level 0 has changed.
void kt_texture_refresh(kt_texture *texture);

// Box-filters one layer of a level from the level before it.
void kt_reduce_layer(kt_texture *texture, uint32_t level, uint32_t layer);
void kt_average_texels(kt_format format, const void *const *texels, uint32_t count, void *result);

void kt_wrap_border(kt_level layer, size_t texel_bytes);
// Fills the borders of a level's faces from their neighbours.
void kt_join_faces(kt_texture *cube, uint32_t level);

enum { KT_CUBE_FACES = 6 };

// The directions in which u and v rise on a face.
typedef struct kt_cube_face {
    int32_t u_axis, u_sign, v_axis, v_sign;
} kt_cube_face;

static const kt_cube_face kt_cube_faces[KT_CUBE_FACES] = {
    {2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1}};

typedef struct kt_cube_texel {
    int32_t face, x, y;
} kt_cube_texel;

// The texel of the next face that stands for one just beyond an edge, but not beyond a corner.
kt_cube_texel kt_across_edge(kt_cube_texel beyond, int32_t size);

#endif
