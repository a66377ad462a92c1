// A copy of a mesh with other UVs or with tangents. Each corner becomes a vertex of its own.
#include "builtin.h"

#include <stdlib.h>
#include <string.h>

static kt_vec4 *corner_uvs(const kt_mesh_desc *mesh, const kt_model_map *map) {
    const kt_stream *stream = &mesh->attributes[map->uvs];
    kt_vec4 *uvs = calloc(mesh->index_count, sizeof *uvs);
    for (uint32_t i = 0; uvs && i < mesh->index_count; i++) {
        kt_vec3 own = {0, 0, 1};
        if (stream->data) {
            memcpy(&own, (const char *)stream->data + mesh->indices[i] * stream->stride,
                   sizeof(kt_vec2));
        }
        uvs[i] = (kt_vec4){.x = kt_vec3_dot(map->u, own), .y = kt_vec3_dot(map->v, own)};
    }
    return uvs;
}

kt_mesh *kt_remapped_mesh_create(const kt_mesh *mesh, kt_attribute made, const kt_model_map *map,
                                 kt_error *error) {
    const kt_mesh_desc *source = kt_mesh_describe(mesh);
    const float *first = source->attributes[KT_POSITION].data;
    const size_t floats = source->attributes[KT_POSITION].stride / sizeof(float);
    if (!source->index_count) {
        return kt_mesh_retain(mesh);
    }
    float *corners = calloc(source->index_count, floats * sizeof(float));
    kt_vec4 *values = made == KT_UV ? corner_uvs(source, map) : kt_corner_tangents(source, map);
    kt_mesh *copy = NULL;
    if (corners && values) {
        kt_mesh_desc desc = {.topology = source->topology, .vertex_count = source->index_count};
        for (size_t i = 0; i < source->index_count; i++) {
            memcpy(corners + i * floats, first + source->indices[i] * floats,
                   floats * sizeof(float));
        }
        for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
            desc.attributes[i] = source->attributes[i];
            desc.attributes[i].data =
                source->attributes[i].data ? corners + (source->attributes[i].data - first) : NULL;
        }
        desc.attributes[made] = (kt_stream){&values->x, made == KT_UV ? 2 : 4, sizeof *values};
        copy = kt_mesh_create(&desc, error);
    } else {
        kt_error_set(error, "out of memory");
    }
    free(corners);
    free(values);
    return copy;
}
