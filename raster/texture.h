// The inside of a kt_texture.
#ifndef KT_RASTER_TEXTURE_H
#define KT_RASTER_TEXTURE_H

#include "channels.h"

#include <stdatomic.h>

enum { KT_TILE_SIZE = KT_FULL_OR_SMALL(64, 32) };

// What a pass cleared a texture's first slice to, and over which area.
typedef struct kt_clearing {
    kt_vec4 value;
    uint64_t revision;
    int32_t width, height;
    uint32_t format, samples;
} kt_clearing;

struct kt_texture {
    kt_texels texels; // first, because shaders read it through a kt_texture pointer
    kt_texture_desc desc;
    size_t bytes;
    uint64_t revision;
    atomic_uint references;
    // Most tiles of many frames show only the background, and need not get it again.
    kt_clearing clearing;
    bool cleared_tiles[]; // which still hold just that
};

kt_reader kt_reader_portable, kt_reader_neon, kt_reader_sse2, kt_reader_avx2, kt_reader_avx512;
kt_row_reader kt_row_reader_portable, kt_row_reader_neon, kt_row_reader_sse2, kt_row_reader_avx2,
    kt_row_reader_avx512;

// Remakes the borders, and any mips that are made, after these layers of a level have changed.
void kt_texture_refresh(kt_texture *texture, uint32_t level, uint32_t first, uint32_t end);
// Makes so many levels after this one, whether or not they are supplied.
void kt_texture_make_levels(kt_texture *texture, uint32_t level, uint32_t count);

// One layer of one level, as if it were a whole 2D texture.
kt_texels kt_slice_texels(const kt_texture *texture, kt_slice slice);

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
