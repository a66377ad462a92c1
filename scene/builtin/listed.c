// Triangles, lines or points that are written in the scene file.
#include "builtin.h"

#include <stdlib.h>
#include <string.h>

static kt_vec3 *flat_normals(const float *positions, uint32_t corners) {
    kt_vec3 *normals = malloc(corners * sizeof *normals);
    for (uint32_t i = 0; normals && i + 2 < corners; i += 3) {
        kt_vec3 p[3];
        memcpy(p, positions + (size_t)i * 3, sizeof p);
        // Unit edges keep the product from overflowing or vanishing.
        const kt_vec3 first = kt_vec3_normalize(kt_vec3_sub(p[1], p[0]));
        const kt_vec3 second = kt_vec3_normalize(kt_vec3_sub(p[2], p[0]));
        normals[i] = normals[i + 1] = normals[i + 2] =
            kt_vec3_normalize(kt_vec3_cross(first, second));
    }
    return normals;
}

kt_mesh *kt_listed_mesh_create(const kt_mesh_state *state, kt_error *error) {
    const uint32_t corners = state->positions.count / 3;
    kt_vec3 *flat = NULL;
    if (state->topology == KT_TRIANGLES && !state->normals.count &&
        !(flat = flat_normals(state->positions.values, corners))) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    const kt_mesh_desc desc = {
        .topology = (kt_topology)state->topology,
        .vertex_count = corners,
        .attributes = {[KT_POSITION] = {state->positions.values, 3, 0},
                       [KT_NORMAL] = {flat ? &flat->x : state->normals.values, 3, 0},
                       [KT_UV] = {state->uvs.values, 2, 0},
                       [KT_COLOR] = {state->colors.values, state->colors.count / corners, 0}}};
    kt_mesh *mesh = kt_mesh_create(&desc, error);
    free(flat);
    return mesh;
}
