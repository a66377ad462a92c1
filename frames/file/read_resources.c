// Makes meshes and textures from their descriptions and their buffers.
#include "../texels.h"
#include "reader.h"
#include "store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LFS_POINTER_BYTES = 1024 };

const char *kt_read_note_path(kt_frame_reader *reader, const kt_place *place, char *path) {
    kt_frame_file *file = reader->file;
    const char **paths =
        path ? kt_room_for_one(file->paths, file->path_count + 1, &file->path_room, sizeof *paths)
             : NULL;
    if (!paths) {
        free(path);
        kt_read_complain(reader, place, "out of memory");
        return NULL;
    }
    file->paths = paths;
    paths[file->path_count++] = path;
    paths[file->path_count] = NULL;
    return path;
}

// A link may not lead away from where the JSON file really is.
static bool is_beside(const char *path, const char *json_path) {
    char json[KT_PATH_BYTES], buffer[KT_PATH_BYTES];
    return realpath(json_path, json) && realpath(path, buffer) &&
           strncmp(json, buffer, (size_t)(strrchr(json, '/') - json) + 1) == 0;
}

static bool is_plain_file(kt_frame_reader *reader, const kt_place *place, const char *path,
                          struct stat *status) {
    if (lstat(path, status) != 0) {
        return KT_REFUSE(reader, place, "%s: cannot read: %s", path, strerror(errno));
    }
    if (S_ISLNK(status->st_mode) && (!is_beside(path, reader->path) || stat(path, status) != 0)) {
        return KT_REFUSE(reader, place, "%s is a link to no file in the frame's folder", path);
    }
    return S_ISREG(status->st_mode) || KT_REFUSE(reader, place, "%s is not a file", path);
}

static bool refuse_size(kt_frame_reader *reader, const kt_place *place, const char *path,
                        uint64_t found, uint64_t wanted) {
    kt_bytes start;
    kt_error cause;
    kt_error_set(&cause, "%s has %" PRIu64 " bytes, but should have %" PRIu64, path, found, wanted);
    if (kt_file_read(path, LFS_POINTER_BYTES, &start, NULL)) {
        (void)kt_file_has_content(start.data, start.size, path, &cause);
        free(start.data);
    }
    return KT_REFUSE(reader, place, "%s", cause.message);
}

// Returns exactly `size` bytes for the caller to free, or NULL.
void *kt_read_buffer(kt_frame_reader *reader, const kt_place *outer, const char *key,
                     const char *name, uint64_t size, size_t unit) {
    const kt_place *place = &(kt_place){outer, key, 0};
    if (!name || !name[0] || strpbrk(name, "/\\")) {
        kt_read_complain(reader, place, "must name a file in the frame's own folder");
        return NULL;
    }
    const char *path = kt_read_note_path(reader, place, kt_path_beside(reader->path, name));
    struct stat status;
    if (!path || !is_plain_file(reader, place, path, &status) ||
        ((uint64_t)status.st_size != size &&
         !refuse_size(reader, place, path, (uint64_t)status.st_size, size)) ||
        !kt_read_charge(reader, place, size)) {
        return NULL;
    }
    kt_bytes bytes;
    kt_error cause = {"the file changed while it was read"};
    if (!kt_file_read(path, (size_t)size, &bytes, &cause) || bytes.size != size) {
        free(bytes.data);
        kt_read_complain(reader, place, "%s", cause.message);
        return NULL;
    }
    if (!reader->is_version_1 && !kt_store_is_intact(name, bytes.data, bytes.size)) {
        free(bytes.data);
        kt_read_complain(reader, place,
                         "%s was damaged or edited: its bytes no longer have the hash in its name",
                         path);
        return NULL;
    }
    kt_read_hash(reader, bytes.data, bytes.size);
    kt_swap_file_order(bytes.data, bytes.size, unit);
    return bytes.data;
}

// The mesh holds each attribute apart, so ones that overlapped would multiply its size.
static bool attributes_fit(kt_frame_reader *reader, const kt_place *place,
                           const kt_stored_mesh *stored) {
    uint64_t total = 0;
    bool fit = stored->stride % 4 == 0;
    for (size_t index = 0; index < KT_ATTRIBUTE_COUNT; index++) {
        const kt_stored_attribute attribute = stored->attributes[index];
        const uint64_t size = 4 * (uint64_t)attribute.components;
        fit &= attribute.offset % 4 == 0 && attribute.offset + size <= stored->stride;
        total += size;
    }
    const kt_place inner = {place, "attributes", 0};
    return (fit && total <= stored->stride) ||
           KT_REFUSE(reader, &inner, "must fit in the stride of %u bytes, at multiples of 4",
                     stored->stride);
}

static kt_mesh *create_mesh(const kt_stored_mesh *stored, const float *vertices,
                            const uint32_t *indices, kt_error *error) {
    kt_mesh_desc desc = {.topology = stored->topology,
                         .vertex_count = stored->vertex_count,
                         .indices = indices,
                         .index_count = stored->index_count};
    for (size_t index = 0; index < KT_ATTRIBUTE_COUNT; index++) {
        const kt_stored_attribute attribute = stored->attributes[index];
        if (attribute.components) {
            const float *first = stored->vertex_count ? vertices + attribute.offset / 4 : vertices;
            desc.attributes[index] = (kt_stream){first, attribute.components, stored->stride};
        }
    }
    return kt_mesh_create(&desc, error);
}

static bool load_mesh(kt_frame_reader *reader, const kt_place *place, json_t *value,
                      kt_mesh **mesh) {
    kt_stored_mesh stored = {0};
    if (!kt_read_object(reader, place, value, kt_resource_keys[KT_MESHES], &stored) ||
        !attributes_fit(reader, place, &stored)) {
        return false;
    }
    float *vertices = kt_read_buffer(reader, place, "vertices", stored.vertices,
                                     (uint64_t)stored.stride * stored.vertex_count, 4);
    uint32_t *indices = vertices ? kt_read_buffer(reader, place, "indices", stored.indices,
                                                  4 * (uint64_t)stored.index_count, 4)
                                 : NULL;
    kt_error cause;
    *mesh = indices ? create_mesh(&stored, vertices, indices, &cause) : NULL;
    if (indices && !*mesh) {
        kt_read_complain(reader, place, "%s", cause.message);
    }
    free(vertices);
    free(indices);
    return *mesh != NULL;
}

static bool level_equals(const kt_texture *texture, uint32_t index, const char *texels) {
    const size_t row_bytes = kt_row_bytes(texture, index), rows = kt_level_rows(texture, index);
    for (size_t row = 0; row < rows; row++) {
        if (memcmp(kt_level_row(texture, index, row), texels + row * row_bytes, row_bytes) != 0) {
            return false;
        }
    }
    return true;
}

// Where Karat makes the mips, other ones would give another renderer another picture.
static bool load_level(kt_frame_reader *reader, const kt_place *place, kt_texture *texture,
                       uint32_t index, const kt_stored_level *stored) {
    const kt_level level = kt_texture_level(texture, index);
    if (level.width != stored->width || level.height != stored->height) {
        return KT_REFUSE(reader, place, "must be %ux%u", level.width, level.height);
    }
    const uint32_t layers = kt_texture_layer_count(texture, index);
    if ((stored->layers ? stored->layers : 1) != layers) {
        return KT_REFUSE(reader, place, "must have %u layers", layers);
    }
    const bool is_made = index > 0 && kt_texture_describe(texture).mips;
    if (!stored->texels) {
        return is_made || kt_read_charge(reader, place, kt_level_bytes(texture, index));
    }
    char *texels =
        kt_read_buffer(reader, place, "texels", stored->texels, kt_level_bytes(texture, index),
                       kt_format_describe(kt_texture_format(texture))->word_bytes);
    if (texels && !is_made) {
        kt_texture_restore(texture, index, texels);
    }
    const bool loaded =
        texels && (!is_made || level_equals(texture, index, texels) ||
                   KT_REFUSE(reader, place, "%s is not the mip that Karat makes from level 0",
                             stored->texels));
    free(texels);
    return loaded;
}

static bool load_texture(kt_frame_reader *reader, const kt_place *place, json_t *value,
                         kt_texture **texture) {
    kt_stored_texture stored = {0};
    if (!kt_read_object(reader, place, value, kt_resource_keys[KT_TEXTURES], &stored)) {
        return false;
    }
    const kt_place levels = {place, "levels", 0};
    const kt_stored_level base = stored.level_count ? stored.levels[0] : (kt_stored_level){0};
    kt_error cause;
    *texture = kt_texture_create(
        &(kt_texture_desc){.width = base.width,
                           .height = base.height,
                           .format = stored.format,
                           .mips = stored.level_count > 1 && !stored.supplied,
                           .kind = stored.kind,
                           .layers = base.layers,
                           .supplied_levels = stored.supplied ? stored.level_count : 0},
        &cause);
    if (!*texture) {
        return KT_REFUSE(reader, &levels, "%s", cause.message);
    }
    if (kt_texture_level_count(*texture) != stored.level_count) {
        return KT_REFUSE(reader, &levels, "must hold 1 level, or all %u",
                         kt_texture_level_count(*texture));
    }
    bool loaded = true;
    for (uint32_t index = 0; loaded && index < stored.level_count; index++) {
        loaded = load_level(reader, &(kt_place){&levels, NULL, index}, *texture, index,
                            &stored.levels[index]);
    }
    return loaded;
}

kt_resource *kt_read_resource(kt_frame_reader *reader, kt_resource_kind kind, size_t index,
                              bool is_read) {
    kt_resource *resource = &reader->file->resources[kind][index];
    if (resource->loaded) {
        return resource;
    }
    const kt_place list = {NULL, kt_resource_names[kind], 0}, place = {&list, NULL, index};
    json_t *value = json_array_get(json_object_get(reader->root, list.key), index);
    resource->is_read_first = is_read;
    switch (kind) {
    case KT_MESHES: resource->loaded = load_mesh(reader, &place, value, &resource->mesh); break;
    case KT_TEXTURES:
        resource->loaded = load_texture(reader, &place, value, &resource->texture);
        break;
    case KT_BUFFERS:
        resource->loaded = kt_read_stored_buffer(reader, &place, value, resource);
        break;
    default:
        resource->loaded =
            kt_read_object(reader, &place, value, kt_resource_keys[kind], &resource->records);
    }
    return resource->loaded ? resource : NULL;
}

static uint32_t own_levels(const kt_texture *texture) {
    return kt_texture_describe(texture).mips ? 1 : kt_texture_level_count(texture);
}

// Since version 2, a pass that clears a texture may draw only part of it.
bool kt_read_target(kt_frame_reader *reader, const kt_place *place, kt_resource *resource) {
    if ((!resource->is_read_first && reader->is_version_1) || resource->initial) {
        return true;
    }
    const kt_texture *texture = resource->texture;
    uint64_t size = 0;
    for (uint32_t level = 0; level < own_levels(texture); level++) {
        size += kt_level_bytes(texture, level);
    }
    char *texels = kt_read_allocate(reader, place, size);
    resource->initial = texels;
    for (uint32_t level = 0; texels && level < own_levels(texture); level++) {
        kt_level_pack(texture, level, texels);
        texels += kt_level_bytes(texture, level);
    }
    return texels != NULL;
}

void kt_read_rewind(const kt_resource *resource) {
    const char *next = resource->initial;
    if (next && resource->bytes) {
        memcpy(resource->bytes, next, resource->size);
    }
    for (uint32_t level = 0; next && resource->texture && level < own_levels(resource->texture);
         level++) {
        kt_texture_restore(resource->texture, level, next);
        next += kt_level_bytes(resource->texture, level);
    }
}
