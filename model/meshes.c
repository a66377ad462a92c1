// Turns the faces of a piece into welded meshes, whose triangles have normals.
#include "draft.h"
#include "geometry.h"
#include "polygons.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VERTEX_FLOATS = 14 };

typedef struct builder {
    const kt_draft *draft;
    const kt_vec3 *positions;
    const kt_piece *piece;
    const kt_corner *corners;
    kt_mesh_desc desc;
    uint32_t *indices; // of the piece's corners, and once welded of the mesh's vertices
    uint32_t offsets[KT_ATTRIBUTE_COUNT], floats;
    kt_vec3 *smooth; // for each index, if any corner lacks a normal
    kt_welder welder;
} builder;

static bool add_polygon(builder *b, kt_polygon *polygon, uint32_t first, uint32_t size) {
    kt_vec3 *points = kt_polygon_start(polygon, size);
    if (!points) {
        return false;
    }
    for (uint32_t i = 0; i < size; i++) {
        points[i] = b->positions[b->corners[first + i].position];
    }
    kt_polygon_split(polygon, b->indices + b->desc.index_count);
    for (uint32_t i = 0; i < 3 * (size - 2); i++) {
        b->indices[b->desc.index_count++] += first;
    }
    return true;
}

static bool list_corners(builder *b, uint32_t wanted) {
    const uint32_t *sizes = b->piece->sizes.data;
    kt_polygon polygon = {0};
    b->indices = calloc(b->piece->counts[b->desc.topology], wanted * sizeof *b->indices);
    bool ok = b->indices;
    for (uint32_t i = 0, first = 0; ok && i < KT_LENGTH(b->piece->sizes, uint32_t);
         first += sizes[i++]) {
        for (uint32_t k = 0; sizes[i] == wanted && k < wanted; k++) {
            b->indices[b->desc.index_count++] = first + k;
        }
        ok = wanted < 3 || sizes[i] <= 3 || add_polygon(b, &polygon, first, sizes[i]);
    }
    kt_polygon_free(&polygon);
    return ok;
}

// NULL if the corner has none that can be used.
static const kt_vec3 *normal_of(const builder *b, kt_corner corner) {
    if (corner.normal >= KT_LENGTH(b->draft->normals, kt_vec3)) {
        return NULL;
    }
    const kt_vec3 *n = (const kt_vec3 *)b->draft->normals.data + corner.normal;
    const bool finite = isfinite(n->x) && isfinite(n->y) && isfinite(n->z);
    return finite && (n->x != 0 || n->y != 0 || n->z != 0) ? n : NULL;
}

// Returns whether the mesh needs normals that its corners lack.
static bool choose_layout(builder *b) {
    bool all_normals = true, uvs = false, colors = false;
    for (uint32_t i = 0; i < b->desc.index_count; i++) {
        const kt_corner corner = b->corners[b->indices[i]];
        all_normals = all_normals && normal_of(b, corner);
        uvs = uvs || corner.uv < KT_LENGTH(b->draft->uvs, kt_vec2);
        colors = colors || corner.color < KT_LENGTH(b->draft->colors, kt_vec4);
    }
    const bool has_area = b->desc.topology == KT_TRIANGLES;
    kt_stream *streams = b->desc.attributes;
    streams[KT_POSITION].components = 3;
    streams[KT_NORMAL].components = all_normals || has_area ? 3 : 0;
    streams[KT_UV].components = uvs ? 2 : 0;
    streams[KT_COLOR].components = colors ? 4 : 0;
    streams[KT_UV2].components = b->piece->has_second_uvs ? 2 : 0;
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        b->offsets[i] = b->floats;
        b->floats += streams[i].components;
    }
    return has_area && !all_normals;
}

// Pieces share one list of positions, so the work must not grow with all of that.
static bool make_normals(builder *b) {
    const uint32_t count = b->desc.index_count;
    uint32_t low = UINT32_MAX, high = 0, *places = calloc((size_t)count + 1, sizeof *places);
    for (uint32_t i = 0; places && i < count; i++) {
        places[i] = b->corners[b->indices[i]].position;
        low = places[i] < low ? places[i] : low;
        high = places[i] > high ? places[i] : high;
    }
    const bool scattered = high - low >= count;
    kt_vec3 *gathered = places && scattered ? calloc((size_t)count + 1, sizeof *gathered) : NULL;
    if (places && (gathered || !scattered)) {
        for (uint32_t i = 0; i < count; i++) {
            if (scattered) {
                gathered[i] = b->positions[places[i]];
            }
            places[i] = scattered ? i : places[i] - low;
        }
        b->smooth = kt_smooth_normals(scattered ? &gathered->x : &b->positions[low].x,
                                      scattered ? count : high - low + 1, places, count);
    }
    free(places);
    free(gathered);
    return b->smooth != NULL;
}

static kt_vec2 uv_in(const kt_appender *list, uint32_t index) {
    return index < KT_LENGTH(*list, kt_vec2) ? ((const kt_vec2 *)list->data)[index]
                                             : (kt_vec2){0, 1};
}

static kt_vec2 move_uv(const kt_look *look, kt_vec2 uv) {
    const kt_vec3 point = {uv.x, uv.y, 1};
    return look->moved ? (kt_vec2){kt_vec3_dot(look->u, point), kt_vec3_dot(look->v, point)} : uv;
}

static uint32_t add_vertex(builder *b, uint32_t index) {
    const kt_draft *draft = b->draft;
    const kt_stream *streams = b->desc.attributes;
    const kt_corner corner = b->corners[b->indices[index]];
    float vertex[MOST_VERTEX_FLOATS];
    memcpy(vertex, &b->positions[corner.position], sizeof(kt_vec3));
    if (streams[KT_NORMAL].components) {
        const kt_vec3 *own = normal_of(b, corner);
        const kt_vec3 normal = own ? kt_vec3_normalize(*own) : b->smooth[index];
        memcpy(vertex + b->offsets[KT_NORMAL], &normal, sizeof normal);
    }
    if (streams[KT_UV].components) {
        const kt_vec2 uv =
            move_uv(kt_draft_look(draft, b->piece->material), uv_in(&draft->uvs, corner.uv));
        memcpy(vertex + b->offsets[KT_UV], &uv, sizeof uv);
    }
    if (streams[KT_COLOR].components) {
        const kt_vec4 color = corner.color < KT_LENGTH(draft->colors, kt_vec4)
                                  ? ((const kt_vec4 *)draft->colors.data)[corner.color]
                                  : (kt_vec4){1, 1, 1, 1};
        memcpy(vertex + b->offsets[KT_COLOR], &color, sizeof color);
    }
    if (streams[KT_UV2].components) {
        const kt_vec2 uv = uv_in(&draft->second_uvs, corner.uv);
        memcpy(vertex + b->offsets[KT_UV2], &uv, sizeof uv);
    }
    return kt_welder_add(&b->welder, vertex);
}

static kt_mesh *weld(builder *b) {
    if (!kt_welder_init(&b->welder, b->floats, b->desc.index_count)) {
        return NULL;
    }
    for (uint32_t i = 0; i < b->desc.index_count; i++) {
        b->indices[i] = add_vertex(b, i);
    }
    b->desc.vertex_count = b->welder.count;
    b->desc.indices = b->indices;
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        kt_stream *stream = &b->desc.attributes[i];
        stream->data = stream->components ? b->welder.vertices + b->offsets[i] : NULL;
        stream->stride = b->floats * sizeof(float);
    }
    return kt_mesh_create(&b->desc, NULL);
}

bool kt_piece_build(const kt_draft *draft, const kt_vec3 *positions, kt_piece *piece) {
    static const uint32_t corners[] = {[KT_TRIANGLES] = 3, [KT_LINES] = 2, [KT_POINTS] = 1};
    bool ok = true;
    for (kt_topology topology = 0; ok && topology < 3; topology++) {
        if (piece->counts[topology] == 0) {
            continue;
        }
        builder b = {draft, positions, piece, piece->corners.data, .desc.topology = topology};
        ok = list_corners(&b, corners[topology]) && (!choose_layout(&b) || make_normals(&b)) &&
             (piece->meshes[topology] = weld(&b));
        kt_welder_free(&b.welder);
        free(b.indices);
        free(b.smooth);
    }
    return ok;
}
