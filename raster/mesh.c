#include "mesh.h"

#include "aligned.h"

#include <math.h>
#include <string.h>

static const char *const attribute_names[KT_ATTRIBUTE_COUNT] = {
    "KT_POSITION",    "KT_NORMAL",      "KT_UV",          "KT_COLOR",
    "KT_UV2",         "KT_CUSTOM0",     "KT_CUSTOM1",     "KT_CUSTOM2",
    "KT_CUSTOM0 + 3", "KT_CUSTOM0 + 4", "KT_CUSTOM0 + 5", "KT_CUSTOM0 + 6",
    "KT_CUSTOM0 + 7", "KT_CUSTOM0 + 8", "KT_CUSTOM0 + 9", "KT_CUSTOM0 + 10"};

static uint32_t corners_of(kt_topology topology) {
    return topology == KT_TRIANGLES ? 3 : topology == KT_LINES ? 2 : 1;
}

static uint32_t index_count_of(const kt_mesh_desc *desc) {
    return desc->indices ? desc->index_count : desc->vertex_count;
}

static bool check_streams(const kt_mesh_desc *desc, kt_error *error) {
    if (!desc->attributes[KT_POSITION].data && desc->vertex_count > 0) {
        return KT_FAIL(error, "mesh: KT_POSITION has no data");
    }
    for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &desc->attributes[attribute];
        if (stream->data && (stream->components < 1 || stream->components > 4)) {
            return KT_FAIL(error, "mesh: %s has %u components; it must have 1 to 4",
                           attribute_names[attribute], stream->components);
        }
    }
    return true;
}

static bool check_desc(const kt_mesh_desc *desc, kt_error *error) {
    if ((unsigned)desc->topology > KT_POINTS) {
        return KT_FAIL(error, "mesh: %u is not a topology", (unsigned)desc->topology);
    }
    const uint32_t count = index_count_of(desc), corners = corners_of(desc->topology);
    if (desc->vertex_count > KT_MAX_VERTICES || count / corners > KT_MAX_PRIMITIVES) {
        return KT_FAIL(error, "mesh: %u vertices and %u primitives pass the limits of %d and %d",
                       desc->vertex_count, count / corners, KT_MAX_VERTICES, KT_MAX_PRIMITIVES);
    }
    if (count % corners != 0) {
        return KT_FAIL(error, "mesh: %u %s are not a multiple of %u", count,
                       desc->indices ? "indices" : "vertices", corners);
    }
    for (uint32_t at = 0; desc->indices && at < count; at++) {
        if (desc->indices[at] >= desc->vertex_count) {
            return KT_FAIL(error, "mesh: index %u is %u, but there are only %u vertices", at,
                           desc->indices[at], desc->vertex_count);
        }
    }
    return check_streams(desc, error);
}

static void copy_vertices(kt_mesh *mesh, const kt_mesh_desc *desc, float *vertices) {
    mesh->attribute_bits = 0;
    for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream from = desc->attributes[attribute];
        if (!from.data) {
            continue;
        }
        const size_t stride = from.stride ? from.stride : from.components * sizeof(float);
        for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
            const char *source = (const char *)from.data + vertex * stride;
            for (uint32_t component = 0; component < from.components; component++) {
                memcpy(&vertices[vertex * mesh->vertex_floats + component],
                       source + component * sizeof(float), sizeof(float));
            }
        }
        mesh->desc.attributes[attribute] =
            (kt_stream){vertices, from.components, mesh->vertex_floats * sizeof(float)};
        mesh->attribute_bits |= 1U << attribute;
        vertices += from.components;
    }
}

static kt_vec3 corner_position(const kt_mesh *mesh, size_t corner) {
    const kt_stream *stream = &mesh->desc.attributes[KT_POSITION];
    const float *at = stream->data + (size_t)mesh->desc.indices[corner] * mesh->vertex_floats;
    return (kt_vec3){at[0], stream->components > 1 ? at[1] : 0, stream->components > 2 ? at[2] : 0};
}

// Fills a cluster's packets, where the mesh has them, and returns its bounds.
static kt_box pack_cluster(kt_mesh *mesh, size_t first, size_t end) {
    kt_box bounds = kt_box_empty();
    for (size_t primitive = first; primitive < end; primitive++) {
        for (size_t corner = 0; corner < mesh->corner_count; corner++) {
            const kt_vec3 at = corner_position(mesh, primitive * mesh->corner_count + corner);
            if (!(at.x >= bounds.min.x && at.x <= bounds.max.x && at.y >= bounds.min.y &&
                  at.y <= bounds.max.y && at.z >= bounds.min.z && at.z <= bounds.max.z)) {
                bounds = kt_box_include(bounds, at);
                mesh->is_finite &= isfinite(at.x) && isfinite(at.y) && isfinite(at.z);
            }
            if (mesh->packets) {
                kt_packet *packet = &mesh->packets[primitive / KT_PACKET_TRIANGLES];
                packet->coordinates[corner][0][primitive % KT_PACKET_TRIANGLES] = at.x;
                packet->coordinates[corner][1][primitive % KT_PACKET_TRIANGLES] = at.y;
                packet->coordinates[corner][2][primitive % KT_PACKET_TRIANGLES] = at.z;
            }
        }
    }
    return bounds;
}

static void pack_clusters(kt_mesh *mesh) {
    const size_t count = mesh->primitive_count;
    if (mesh->packets) {
        memset(&mesh->packets[(count - 1) / KT_PACKET_TRIANGLES], 0, sizeof(kt_packet));
    }
    mesh->bounds = kt_box_empty();
    mesh->is_finite = true;
    for (size_t first = 0; first < count; first += KT_CLUSTER_TRIANGLES) {
        const size_t end = first + KT_CLUSTER_TRIANGLES;
        const kt_box bounds = pack_cluster(mesh, first, end < count ? end : count);
        mesh->bounds = kt_box_union(mesh->bounds, bounds);
        if (mesh->packets) {
            mesh->cluster_bounds[first / KT_CLUSTER_TRIANGLES] = bounds;
        }
    }
}

static uint64_t groups_of(uint64_t count, uint64_t group) {
    return (count + group - 1) / group;
}

static bool reserve(kt_mesh *mesh, uint64_t bytes, kt_error *error) {
    if (bytes <= mesh->capacity) {
        return true;
    }
    const uint64_t capacity = groups_of(bytes, 64) * 64;
    void *memory = capacity == (size_t)capacity ? kt_aligned_alloc((size_t)capacity) : NULL;
    if (!memory) {
        return KT_FAIL(error, "mesh: out of memory for %llu bytes", (unsigned long long)bytes);
    }
    kt_aligned_free(mesh->memory);
    mesh->memory = memory;
    mesh->capacity = (size_t)capacity;
    return true;
}

bool kt_mesh_update(kt_mesh *mesh, const kt_mesh_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    if (!check_desc(desc, error)) {
        return false;
    }
    const uint32_t index_count = index_count_of(desc), corners = corners_of(desc->topology);
    uint32_t vertex_floats = 0;
    for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &desc->attributes[attribute];
        vertex_floats += stream->data ? stream->components : 0;
    }
    if ((uint64_t)desc->vertex_count * vertex_floats > INT32_MAX) {
        return KT_FAIL(error, "mesh: its vertices pass the limit of 8 GiB");
    }
    const uint32_t packed =
        corners == 3 && desc->attributes[KT_POSITION].components < 4 ? index_count / 3 : 0;
    const uint64_t bounds_at = groups_of(packed, KT_PACKET_TRIANGLES) * sizeof(kt_packet);
    const uint64_t indices_at =
        bounds_at + groups_of(packed, KT_CLUSTER_TRIANGLES) * sizeof(kt_box);
    const uint64_t vertices_at = indices_at + (uint64_t)index_count * sizeof(uint32_t);
    // Vertices are read four floats at a time, so there are always three to spare.
    const uint64_t floats = (uint64_t)desc->vertex_count * vertex_floats + 3;
    if (!reserve(mesh, vertices_at + floats * sizeof(float), error)) {
        return false;
    }

    char *memory = mesh->memory;
    uint32_t *indices = (uint32_t *)(memory + indices_at);
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t at = 0; at < index_count; at++) {
        const uint32_t index = desc->indices ? desc->indices[at] : at;
        indices[at] = index;
        lowest = index < lowest ? index : lowest;
        highest = index > highest ? index : highest;
    }
    mesh->lowest_index = lowest;
    mesh->highest_index = highest;
    mesh->desc = (kt_mesh_desc){.topology = desc->topology,
                                .vertex_count = desc->vertex_count,
                                .indices = indices,
                                .index_count = index_count};
    mesh->primitive_count = index_count / corners;
    mesh->corner_count = corners;
    mesh->vertex_floats = vertex_floats;
    mesh->packets = packed ? mesh->memory : NULL;
    mesh->cluster_bounds = (kt_box *)(memory + bounds_at);
    copy_vertices(mesh, desc, (float *)(memory + vertices_at));
    pack_clusters(mesh);
    mesh->revision++;
    return true;
}

kt_mesh *kt_mesh_create(const kt_mesh_desc *desc, kt_error *error) {
    kt_mesh *mesh = kt_zeroed_alloc(1, sizeof *mesh);
    if (!mesh) {
        kt_error_set(error, "mesh: out of memory");
        return NULL;
    }
    atomic_init(&mesh->references, 1);
    if (!kt_mesh_update(mesh, desc, error)) {
        kt_zeroed_free(mesh);
        return NULL;
    }
    return mesh;
}

kt_mesh *kt_mesh_retain(const kt_mesh *mesh) {
    kt_mesh *shared = (kt_mesh *)mesh;
    if (shared) {
        atomic_fetch_add(&shared->references, 1);
    }
    return shared;
}

void kt_mesh_release(kt_mesh *mesh) {
    if (mesh && atomic_fetch_sub(&mesh->references, 1) == 1) {
        kt_aligned_free(mesh->memory);
        kt_zeroed_free(mesh);
    }
}

const kt_mesh_desc *kt_mesh_describe(const kt_mesh *mesh) {
    return &mesh->desc;
}

uint32_t kt_mesh_primitive_count(const kt_mesh *mesh) {
    return mesh->primitive_count;
}

kt_box kt_mesh_bounds(const kt_mesh *mesh) {
    return mesh->bounds;
}

uint64_t kt_mesh_revision(const kt_mesh *mesh) {
    return mesh->revision;
}
