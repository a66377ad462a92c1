// The modes of a draw, and how one that frames lack becomes a plain list of indices: section 2.6.1
// of GL 3.3.
#include "draws.h"

#include <stdlib.h>

// The primitive p has its corner c at the vertex step * p + c, unless place_of() knows better.
static const gl_mode modes[] = {{GL_TRIANGLES, KT_TRIANGLES, 3, 3, ES_API},
                                {GL_TRIANGLE_STRIP, KT_TRIANGLE_STRIP, 3, 1, ES_API},
                                {GL_TRIANGLE_FAN, KT_TRIANGLE_FAN, 3, 1, ES_API},
                                {GL_LINES, KT_LINES, 2, 2, ES_API},
                                {GL_LINE_STRIP, KT_LINE_STRIP, 2, 1, ES_API},
                                {GL_LINE_LOOP, KT_LINE_LOOP, 2, 1, ES_API},
                                {GL_POINTS, KT_POINTS, 1, 1, ES_API},
                                {GL_LINES_ADJACENCY, KT_LINES, 4, 4, CORE_API},
                                {GL_LINE_STRIP_ADJACENCY, KT_LINES, 4, 1, CORE_API},
                                {GL_TRIANGLES_ADJACENCY, KT_TRIANGLES, 6, 6, CORE_API},
                                {GL_TRIANGLE_STRIP_ADJACENCY, KT_TRIANGLES, 6, 2, CORE_API},
                                {GL_QUADS, KT_TRIANGLES, 3, 4, OLD_API},
                                {GL_QUAD_STRIP, KT_TRIANGLES, 3, 2, OLD_API},
                                {GL_POLYGON, KT_TRIANGLES, 3, 1, OLD_API}};

const gl_mode *kt_drv_mode(gl_context *gl, GLenum mode) {
    for (const gl_mode *own = modes; own < modes + COUNT_OF(modes); own++) {
        if (own->name == mode && own->api <= gl->options.api) {
            return own;
        }
    }
    (void)KNOWN(false, mode);
    return NULL;
}

static bool has_quads(const gl_mode *mode) {
    return mode->name == GL_QUADS || mode->name == GL_QUAD_STRIP;
}

static uint32_t primitives_in(const gl_mode *mode, uint32_t vertices) {
    const uint32_t least = has_quads(mode) ? 4 : mode->corners;
    const uint32_t count = vertices < least ? 0 : (vertices - least) / mode->step + 1;
    return has_quads(mode) ? 2 * count : count + (count && mode->name == GL_LINE_LOOP);
}

// In a run of so many primitives, where the last vertex provokes.
static uint32_t place_of(const gl_mode *mode, uint32_t count, uint32_t primitive, uint32_t corner) {
    static const uint8_t quads[2][2][3] = {{{0, 1, 3}, {1, 2, 3}}, {{0, 1, 3}, {2, 0, 3}}};
    const uint32_t first = mode->step * primitive, is_odd = primitive % 2;
    const uint32_t before = primitive ? first - 2 : 1, after = first + 5 + (primitive + 1 < count);
    switch (mode->name) {
    case GL_LINE_LOOP: return (first + corner) % count;
    case GL_TRIANGLE_STRIP: return first + (corner < 2 ? corner ^ is_odd : 2);
    case GL_TRIANGLE_FAN: return corner ? first + corner : 0;
    case GL_POLYGON: return corner < 2 ? first + 1 + corner : 0;
    case GL_QUADS:
    case GL_QUAD_STRIP: return primitive / 2 * mode->step + quads[mode->step == 2][is_odd][corner];
    case GL_TRIANGLE_STRIP_ADJACENCY:
        return (uint32_t[2][6]){
            {first, before, first + 2, after, first + 4, first + 3},
            {first + 2, before, first, first + 3, first + 4, after}}[is_odd][corner];
    default: return first + corner;
    }
}

// How many corners a primitive is turned by, so that it starts with the first vertex that provokes.
static uint32_t turn_of(const gl_mode *mode, uint32_t primitive) {
    return mode->api == OLD_API                        ? 2
           : mode->name == GL_TRIANGLE_FAN             ? 1
           : mode->name == GL_TRIANGLE_STRIP           ? primitive % 2
           : mode->name == GL_TRIANGLE_STRIP_ADJACENCY ? primitive % 2 * 2
                                                       : 0;
}

typedef struct listing {
    const gl_mode *mode;
    const kt_streams *streams;
    const uint8_t *indices; // NULL: they count up
    int64_t restart;        // negative: none
    bool first_provokes;
    uint32_t first_corner, corner_step, corners; // that are kept
} listing;

static uint32_t index_at(const listing *l, uint32_t place) {
    uint16_t half;
    uint32_t index = place;
    if (l->indices && l->streams->index_bytes == 4) {
        memcpy(&index, l->indices + sizeof index * place, sizeof index);
    } else if (l->indices && l->streams->index_bytes == 2) {
        memcpy(&half, l->indices + sizeof half * place, sizeof half);
        index = half;
    }
    return l->indices && l->streams->index_bytes == 1 ? l->indices[place] : index;
}

// Returns the number of indices. `out` may be NULL.
static uint64_t list_runs(const listing *l, uint32_t *out) {
    uint64_t total = 0;
    for (uint32_t first = 0, end; first < l->streams->count; first = end + 1) {
        for (end = first; end < l->streams->count && index_at(l, end) != l->restart;) {
            end++;
        }
        const uint32_t count = primitives_in(l->mode, end - first);
        total += (uint64_t)count * l->corners;
        for (uint32_t primitive = 0; out && primitive < count; primitive++) {
            const uint32_t turn = l->first_provokes ? turn_of(l->mode, primitive) : 0;
            for (uint32_t kept = 0; kept < l->corners; kept++) {
                const uint32_t corner =
                    (l->first_corner + kept * l->corner_step + turn) % l->mode->corners;
                *out++ = index_at(l, first + place_of(l->mode, count, primitive, corner));
            }
        }
    }
    return total;
}

bool kt_drv_list_primitives(gl_context *gl, const gl_executable *executable, gl_draw_call *call) {
    kt_streams *streams = &call->streams;
    const gl_state *state = &gl->state;
    const gl_mode *mode = call->mode;
    const uint32_t largest =
        streams->index_bytes ? UINT32_MAX >> (32 - 8 * streams->index_bytes) : 0;
    const int64_t restart = !largest                   ? -1
                            : state->primitive_restart ? largest
                            : state->restarts_at_index && state->restart_index <= largest
                                ? (int64_t)state->restart_index
                                : -1;
    const bool has_geometry = executable->first_half;
    streams->topology = mode->topology;
    streams->restarts = restart == largest;
    if (!has_geometry && mode->api == ES_API && (restart < 0 || streams->restarts)) {
        return true;
    }
    const uint32_t corners = has_geometry ? mode->corners : corners_of_mode(mode);
    const listing l = {mode,
                       streams,
                       streams->index_bytes ? kt_drv_indices_of(gl, call) : NULL,
                       restart,
                       state->provoking_vertex == GL_FIRST_VERTEX_CONVENTION,
                       corners < mode->corners && corners == 2,
                       corners < mode->corners && corners == 3 ? 2 : 1,
                       corners};
    const uint64_t count = list_runs(&l, NULL);
    if (!ALLOCATED(count <= KT_MAX_VERTICES &&
                   (call->listed = malloc((size_t)(count + 1) * sizeof *call->listed)))) {
        return false;
    }
    (void)list_runs(&l, call->listed);
    streams->topology = has_geometry ? KT_POINTS : kt_topology_of_corners(corners);
    streams->count = (uint32_t)count;
    streams->index_bytes = sizeof *call->listed;
    streams->restarts = false;
    return true;
}
