// The objects of a 3MF file, and where its build puts them. They may lie in several XML files.
#include "3mf.h"

#include <stdlib.h>
#include <string.h>

// An item of the build, or a component of an object.
typedef struct use {
    uint32_t file, id;
    kt_mat4 transform;
} use;

typedef struct model_reader {
    kt_3mf_reader r;
    uint32_t root_file;
    kt_array items, components; // use
    kt_names parsed;
    uint64_t visits;
    // Of the open object.
    char name[KT_PATH_BYTES];
    uint32_t first_vertex, group, index;
    kt_appender pieces; // uint32_t: for each material, the last piece that has it, plus one
    // Neighbouring triangles mostly name the same group.
    uint32_t last_id;
    kt_3mf_resource last_group;
} model_reader;

static bool in_object(model_reader *m) {
    return kt_3mf_is_open(&m->r, KT_3MF_OBJECT) ||
           KT_FAIL(m->r.error, "this belongs in an <object>");
}

static bool open_object(model_reader *m, const kt_xml_tag *tag) {
    kt_3mf_resource *object = kt_3mf_define(&m->r, tag, KT_3MF_OBJECT);
    if (!object) {
        return false;
    }
    object->first = m->r.draft->pieces.count;
    object->first_use = m->components.count;
    kt_3mf_text(tag, "name", m->name);
    m->first_vertex = kt_draft_position_count(m->r.draft);
    m->group = m->last_id = KT_ABSENT;
    m->index = 0;
    return kt_3mf_whole(&m->r, tag, "pid", &m->group) &&
           kt_3mf_whole(&m->r, tag, "pindex", &m->index);
}

static bool read_vertex(model_reader *m, const kt_xml_tag *tag) {
    double at[3] = {0};
    return kt_3mf_numbers(&m->r, tag, "x", at, 1) && kt_3mf_numbers(&m->r, tag, "y", at + 1, 1) &&
           kt_3mf_numbers(&m->r, tag, "z", at + 2, 1) &&
           (KT_APPEND(&m->r.draft->positions, at) || KT_FAIL(m->r.error, "out of memory"));
}

static kt_piece *piece_for(model_reader *m, uint32_t material) {
    kt_draft *draft = m->r.draft;
    while (KT_LENGTH(m->pieces, uint32_t) <= material) {
        if (!kt_appender_add(&m->pieces, &(uint32_t){0}, sizeof(uint32_t))) {
            kt_error_set(m->r.error, "out of memory");
            return NULL;
        }
    }
    uint32_t *after = (uint32_t *)m->pieces.data + material;
    if (*after > kt_3mf_last(&m->r)->first) {
        return kt_draft_piece(draft, *after - 1);
    }
    *after = draft->pieces.count + 1;
    kt_3mf_last(&m->r)->count++;
    return kt_draft_add_piece(draft, m->name, material);
}

static kt_3mf_property property_of(model_reader *m, uint32_t id, uint32_t index) {
    if (id == KT_ABSENT) {
        return (kt_3mf_property){0, KT_ABSENT, KT_ABSENT, 0};
    }
    if (id != m->last_id) {
        const kt_3mf_resource *group = kt_3mf_find(&m->r, m->r.file, id, KT_3MF_GROUP);
        m->last_group = group ? *group : (kt_3mf_resource){0};
        m->last_id = id;
    }
    return kt_3mf_property_in(&m->r, &m->last_group, index);
}

// A triangle, or a beam of a lattice.
static bool read_face(model_reader *m, const kt_xml_tag *tag, uint32_t size) {
    static const char *const vertices[] = {"v1", "v2", "v3"}, *const indices[] = {"p1", "p2", "p3"};
    uint32_t group = m->group, first_index = m->index;
    kt_piece *piece = NULL;
    if (!in_object(m) || !kt_3mf_whole(&m->r, tag, "pid", &group)) {
        return false;
    }
    for (uint32_t i = 0; i < size; i++) {
        uint32_t vertex = KT_ABSENT, index = first_index;
        if (!kt_3mf_whole(&m->r, tag, vertices[i], &vertex) ||
            !kt_3mf_whole(&m->r, tag, indices[i], &index)) {
            return false;
        }
        if (vertex >= kt_draft_position_count(m->r.draft) - m->first_vertex) {
            return KT_FAIL(m->r.error, "%s names a vertex that the object lacks", vertices[i]);
        }
        const kt_3mf_property property = property_of(m, group, index);
        first_index = i == 0 ? index : first_index;
        if (!piece && !(piece = piece_for(m, property.material))) {
            return false;
        }
        const kt_corner corner = {m->first_vertex + vertex, KT_ABSENT, property.uv, property.color};
        KT_APPEND(&piece->corners, corner);
    }
    kt_piece_end_face(piece, size);
    return true;
}

static bool read_use(model_reader *m, const kt_xml_tag *tag, kt_array *list) {
    char path[KT_PATH_BYTES];
    double numbers[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    use *added = KT_PUSH(list, use, m->r.error);
    if (!added) {
        return false;
    }
    *added =
        (use){kt_3mf_text(tag, "path", path)[0] ? kt_package_find(&m->r.package, path) : m->r.file,
              KT_ABSENT, kt_mat4_identity()};
    const bool ok = kt_3mf_whole(&m->r, tag, "objectid", &added->id) &&
                    kt_3mf_numbers(&m->r, tag, "transform", numbers, 12);
    for (int i = 0; i < 12; i++) {
        added->transform.m[i / 3][i % 3] = kt_narrow(numbers[i]);
    }
    return ok &&
           (added->file != KT_UNNAMED || KT_FAIL(m->r.error, "the archive lacks %.200s", path));
}

static bool read_tag(void *user, const kt_xml_tag *tag) {
    model_reader *m = user;
    const char *name = tag->name, *parent = tag->parent;
    if (is(parent, "triangles")) {
        return !is(name, "triangle") || read_face(m, tag, 3);
    }
    if (is(parent, "vertices")) { // slices have vertices too, which no face uses
        return !is(name, "vertex") || read_vertex(m, tag);
    }
    if (is(name, "beam")) {
        kt_import_note_ignored(m->r.draft->import, "thickness of beams");
        return read_face(m, tag, 2);
    }
    if (is(name, "component") && is(parent, "components")) {
        return in_object(m) && ++kt_3mf_last(&m->r)->use_count && read_use(m, tag, &m->components);
    }
    if (is(name, "item") && is(parent, "build")) {
        return m->r.file != m->root_file || read_use(m, tag, &m->items);
    }
    if (is(name, "booleanshape") || is(name, "displacementmesh") || is(name, "levelset")) {
        return KT_FAIL(m->r.error, "Karat cannot draw a <%s>; export the model as a mesh", name);
    }
    return is(name, "object") ? open_object(m, tag) : kt_3mf_read_property(&m->r, tag);
}

static bool read_relationship(void *user, const kt_xml_tag *tag) {
    model_reader *m = user;
    char text[KT_PATH_BYTES];
    if (kt_path_ends_with(kt_3mf_text(tag, "Type", text), "/3dmodel") &&
        m->root_file == KT_UNNAMED) {
        m->root_file = kt_package_find(&m->r.package, kt_3mf_text(tag, "Target", text));
    }
    return true;
}

static bool parse_once(model_reader *m, uint32_t file) {
    char key[16];
    (void)snprintf(key, sizeof key, "%u", file);
    if (kt_names_find(&m->parsed, key) != KT_UNNAMED) {
        return true;
    }
    m->r.file = file;
    return (kt_names_set(&m->parsed, key, 0) || KT_IMPORT_NO_MEMORY(m->r.draft->import)) &&
           kt_package_parse(&m->r.package, file, read_tag, m);
}

// Parsing may move the lists, so this holds copies.
static bool place(model_reader *m, use at, const kt_mat4 *parent, uint32_t depth) {
    kt_import *import = m->r.draft->import;
    if (depth > KT_MAX_MODEL_DEPTH || ++m->visits > 2 * (uint64_t)KT_MAX_MODEL_PARTS) {
        return depth > KT_MAX_MODEL_DEPTH ? KT_IMPORT_TOO_DEEP(import)
                                          : KT_IMPORT_TOO_MANY_PARTS(import);
    }
    if (!parse_once(m, at.file)) {
        return false;
    }
    const kt_3mf_resource *found = kt_3mf_find(&m->r, at.file, at.id, KT_3MF_OBJECT);
    if (!found) {
        return KT_IMPORT_FAIL(import, "there is no object %u", at.id);
    }
    const kt_3mf_resource object = *found;
    const kt_mat4 transform = kt_mat4_mul(*parent, at.transform);
    bool ok = true;
    for (uint32_t i = 0; ok && i < object.count; i++) {
        ok = kt_draft_place(m->r.draft, object.first + i, "object", transform);
    }
    for (uint32_t i = 0; ok && i < object.use_count; i++) {
        ok = place(m, ((const use *)m->components.items)[object.first_use + i], &transform,
                   depth + 1);
    }
    return ok;
}

static bool find_root(model_reader *m) {
    kt_package *package = &m->r.package;
    const uint32_t list = kt_package_find(package, "_rels/.rels");
    if (list != KT_UNNAMED && !kt_package_parse(package, list, read_relationship, m)) {
        return false;
    }
    if (m->root_file == KT_UNNAMED) {
        m->root_file = kt_package_find(package, "3D/3dmodel.model");
    }
    return m->root_file != KT_UNNAMED ||
           KT_IMPORT_FAIL(package->import, "%s", "the archive holds no 3MF model");
}

bool kt_3mf_read(kt_draft *draft, kt_bytes *bytes) {
    kt_import *import = draft->import;
    model_reader m = {.r = {.draft = draft, .error = import->error}, .root_file = KT_UNNAMED};
    kt_model_material *plain = kt_draft_add_material(draft, "DefaultMaterial");
    if (!plain) {
        return false;
    }
    plain->color = (kt_vec4){KT_DEFAULT_GREY, KT_DEFAULT_GREY, KT_DEFAULT_GREY, 1};
    import->model->up = KT_PLUS_Z;
    const kt_mat4 identity = kt_mat4_identity();
    bool ok = kt_package_open(&m.r.package, import, *bytes) && find_root(&m) &&
              parse_once(&m, m.root_file);
    for (uint32_t i = 0; ok && i < m.items.count; i++) {
        ok = place(&m, ((const use *)m.items.items)[i], &identity, 0);
    }
    kt_package_close(&m.r.package);
    kt_names_free(&m.r.ids);
    kt_names_free(&m.parsed);
    free(m.r.resources.items);
    free(m.r.properties.items);
    free(m.r.layers.items);
    free(m.items.items);
    free(m.components.items);
    free(m.pieces.data);
    return ok;
}
