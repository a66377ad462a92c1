// Lists a primitive's corners as separate points, lines or triangles.
#include "meshes.h"

#include <stdlib.h>

typedef enum mode { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, STRIP, FAN } mode;

static mode read_mode(kt_gltf *file, const json_t *primitive) {
    const uint32_t code = kt_gltf_whole(file, primitive, "mode", TRIANGLES);
    if (code > FAN) {
        kt_gltf_fail(file, primitive, "mode", "cannot be %u", code);
    }
    return code > FAN ? TRIANGLES : code;
}

static uint32_t count_shapes(mode kind, uint32_t count) {
    switch (kind) {
    case POINTS: return count;
    case LINES: return count / 2;
    case LINE_LOOP: return count < 2 ? 0 : count;
    case LINE_STRIP: return count < 2 ? 0 : count - 1;
    case TRIANGLES: return count / 3;
    default: return count < 3 ? 0 : count - 2;
    }
}

// Where a corner is in a sequence of `count`.
static uint32_t place_of(mode kind, uint32_t shape, uint32_t corner, uint32_t count) {
    switch (kind) {
    case POINTS: return shape;
    case LINES: return 2 * shape + corner;
    case LINE_LOOP:
    case LINE_STRIP: return (shape + corner) % count;
    case TRIANGLES: return 3 * shape + corner;
    case STRIP: return shape + (shape % 2 && corner ? 3 - corner : corner);
    default: return corner == 2 ? 0 : shape + corner + 1;
    }
}

static uint32_t declared_count(kt_gltf *file, const json_t *parent, const char *key,
                               uint32_t fallback) {
    const uint32_t index = kt_gltf_index(file, parent, key, KT_GLTF_ACCESSORS);
    return kt_gltf_whole(file, kt_gltf_item(file, KT_GLTF_ACCESSORS, index), "count", fallback);
}

bool kt_gltf_check_size(kt_gltf *file, const json_t *primitive) {
    const json_t *attributes = kt_gltf_object(file, primitive, "attributes");
    const uint32_t vertices = declared_count(file, attributes, "POSITION", 0);
    const uint32_t count = declared_count(file, primitive, "indices", vertices);
    const uint32_t shapes = count_shapes(read_mode(file, primitive), count);
    return !file->failed &&
           kt_gltf_check(file, kt_import_check_counts(file->import, vertices, shapes));
}

static const kt_gltf_accessor *read_bounded(kt_gltf *file, const json_t *parent, const char *key,
                                            uint32_t components) {
    const kt_gltf_accessor *accessor =
        kt_gltf_accessor_of(file, parent, key, components, components, 0);
    if (accessor && !accessor->items &&
        accessor->count - accessor->sparse.count > KT_MAX_MODEL_ZEROS) {
        kt_gltf_fail(file, accessor->json, NULL, "more than the limit of %d items have no data",
                     KT_MAX_MODEL_ZEROS);
    }
    return accessor;
}

static bool make_room(kt_gltf_draft *draft, kt_gltf_numbering *numbering) {
    if (numbering->count < draft->source_count) {
        free(numbering->numbers);
        numbering->numbers = calloc(draft->source_count, sizeof(uint32_t));
        numbering->count = numbering->numbers ? draft->source_count : 0;
    }
    const uint32_t most =
        draft->corner_count < draft->source_count ? draft->corner_count : draft->source_count;
    draft->corners = calloc(draft->corner_count, sizeof *draft->corners);
    draft->sources = calloc((size_t)most + 1, sizeof *draft->sources);
    return (numbering->count >= draft->source_count && draft->corners && draft->sources) ||
           kt_gltf_no_memory(draft->file);
}

// `numbers` hold a vertex's new number plus one.
static bool add_corner(kt_gltf_draft *draft, uint32_t *numbers, uint32_t at, uint32_t source) {
    if (source >= draft->source_count) {
        return kt_gltf_fail(draft->file, draft->primitive, "indices",
                            "one refers to vertex %u, but there are only %u", source,
                            draft->source_count);
    }
    if (numbers[source] == 0) {
        draft->sources[draft->vertex_count] = source;
        numbers[source] = ++draft->vertex_count;
    }
    draft->corners[at] = numbers[source] - 1;
    return true;
}

bool kt_gltf_list_corners(kt_gltf_draft *draft, kt_gltf_numbering *numbering) {
    kt_gltf *file = draft->file;
    const mode kind = read_mode(file, draft->primitive);
    const kt_gltf_accessor *positions = read_bounded(file, draft->attributes, "POSITION", 3);
    const kt_gltf_accessor *indices = read_bounded(file, draft->primitive, "indices", 1);
    if (indices && !kt_gltf_is_unsigned(indices->type)) {
        kt_gltf_fail(file, indices->json, "componentType", "must be an unsigned integer");
    }
    if (file->failed || !positions) {
        return false;
    }
    const uint32_t count = (indices ? indices : positions)->count;
    const uint32_t shapes = count_shapes(kind, count);
    const uint32_t size = kind == POINTS ? 1 : kind < TRIANGLES ? 2 : 3;
    draft->topology = size == 1 ? KT_POINTS : size == 2 ? KT_LINES : KT_TRIANGLES;
    draft->source_count = positions->count;
    draft->corner_count = shapes * size;
    bool ok = shapes > 0 && make_room(draft, numbering);
    for (uint32_t shape = 0; ok && shape < shapes; shape++) {
        for (uint32_t corner = 0; ok && corner < size; corner++) {
            const uint32_t place = place_of(kind, shape, corner, count);
            ok = add_corner(draft, numbering->numbers, shape * size + corner,
                            indices ? kt_gltf_unsigned(indices, place) : place);
        }
    }
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        numbering->numbers[draft->sources[i]] = 0;
    }
    return ok;
}
