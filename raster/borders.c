// The border of one texel around each layer, which lets a bilinear read ignore the edges.
#include "texture.h"

void kt_wrap_border(kt_level layer, size_t texel_bytes) {
    char *first = (char *)layer.pixels;
    const size_t row_bytes = layer.width * texel_bytes;
    for (ptrdiff_t y = 0; y < (ptrdiff_t)layer.height; y++) {
        char *row = first + y * layer.stride;
        memcpy(row - texel_bytes, row + row_bytes - texel_bytes, texel_bytes);
        memcpy(row + row_bytes, row, texel_bytes);
    }
    char *top = first - texel_bytes, *bottom = top + (ptrdiff_t)(layer.height - 1) * layer.stride;
    memcpy(top - layer.stride, bottom, (size_t)layer.stride);
    memcpy(bottom + layer.stride, top, (size_t)layer.stride);
}

// Works in half texels from the cube's centre, where a face lies at `size`.
kt_cube_texel kt_across_edge(kt_cube_texel beyond, int32_t size) {
    const kt_cube_face *from = &kt_cube_faces[beyond.face];
    int32_t point[3];
    point[beyond.face / 2] = beyond.face % 2 ? 1 - size : size - 1;
    point[from->u_axis] = from->u_sign * (2 * beyond.x + 1 - size);
    point[from->v_axis] = from->v_sign * (2 * beyond.y + 1 - size);
    const int32_t axis = beyond.x < 0 || beyond.x == size ? from->u_axis : from->v_axis;
    const int32_t face = 2 * axis + (point[axis] < 0);
    const kt_cube_face *to = &kt_cube_faces[face];
    return (kt_cube_texel){face, (to->u_sign * point[to->u_axis] + size - 1) / 2,
                           (to->v_sign * point[to->v_axis] + size - 1) / 2};
}

static char *address_of(const kt_texture *cube, uint32_t level, kt_cube_texel texel) {
    const kt_level face = kt_texture_layer(cube, level, (uint32_t)texel.face);
    return (char *)face.pixels + texel.y * face.stride +
           texel.x * (ptrdiff_t)kt_format_bytes(cube->texels.format);
}

static void copy_edges(kt_texture *cube, uint32_t level, int32_t face) {
    const int32_t size = cube->texels.width[level];
    for (int32_t along = 0; along < size; along++) {
        const kt_cube_texel sides[4] = {
            {face, -1, along}, {face, size, along}, {face, along, -1}, {face, along, size}};
        for (int side = 0; side < 4; side++) {
            memcpy(address_of(cube, level, sides[side]),
                   address_of(cube, level, kt_across_edge(sides[side], size)),
                   kt_format_bytes(cube->texels.format));
        }
    }
}

// Only three texels meet at a corner, and their mean stands in for a fourth.
static void fill_corners(kt_texture *cube, uint32_t level, int32_t face) {
    const int32_t size = cube->texels.width[level];
    for (int corner = 0; corner < 4; corner++) {
        const int32_t x = corner % 2 ? size - 1 : 0, beyond_x = corner % 2 ? size : -1;
        const int32_t y = corner / 2 ? size - 1 : 0, beyond_y = corner / 2 ? size : -1;
        const void *const three[3] = {address_of(cube, level, (kt_cube_texel){face, x, y}),
                                      address_of(cube, level, (kt_cube_texel){face, beyond_x, y}),
                                      address_of(cube, level, (kt_cube_texel){face, x, beyond_y})};
        kt_average_texels(cube->texels.format, three, 3,
                          address_of(cube, level, (kt_cube_texel){face, beyond_x, beyond_y}));
    }
}

void kt_join_faces(kt_texture *cube, uint32_t level) {
    for (int32_t face = 0; face < KT_CUBE_FACES; face++) {
        copy_edges(cube, level, face);
        if (!kt_holds_integers(cube->texels.format)) {
            fill_corners(cube, level, face);
        }
    }
}
