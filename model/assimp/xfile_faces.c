// Assimp trusts a mesh's counts, and reads wherever the faces of its MeshNormals point.
#include "xfile_tokens.h"

static bool take_count(kt_x_reader *reader, uint32_t *count) {
    kt_x_token token = kt_x_next(reader);
    *count = token.value;
    return token.kind == KT_X_INTEGER;
}

// Reads the number of vectors, passes them, and reads the number of faces.
static bool find_faces(kt_x_reader *reader, uint32_t *vectors, uint32_t *faces) {
    if (!take_count(reader, vectors)) {
        return false;
    }
    for (uint64_t i = 0; !reader->binary && i < 3 * (uint64_t)*vectors; i++) {
        if (kt_x_next(reader).kind == KT_X_END) {
            return false;
        }
    }
    return take_count(reader, faces);
}

bool kt_x_counts_fit(kt_x_reader object, bool has_faces) {
    const size_t left = (size_t)(object.end - object.next);
    uint32_t items = 0, faces = 0;
    (void)(has_faces ? find_faces(&object, &items, &faces) : take_count(&object, &items));
    return items <= left && faces <= left;
}

static bool face_fits(kt_x_reader *mesh, uint32_t vertex_count, kt_x_reader *normals,
                      uint32_t normal_count) {
    uint32_t corners, normal_corners, vertex, normal;
    bool fits = take_count(mesh, &corners) && take_count(normals, &normal_corners) &&
                corners == normal_corners;
    for (uint32_t i = 0; fits && i < corners; i++) {
        fits = take_count(mesh, &vertex) && vertex < vertex_count && take_count(normals, &normal) &&
               normal < normal_count;
    }
    return fits;
}

bool kt_x_normals_fit(kt_x_reader mesh, kt_x_reader normals) {
    uint32_t vertex_count, normal_count, faces, normal_faces;
    if (!find_faces(&mesh, &vertex_count, &faces) ||
        !find_faces(&normals, &normal_count, &normal_faces) || normal_count == 0 ||
        faces != normal_faces) {
        return true; // Assimp copes with these, or names the fault
    }
    bool fits = true;
    for (uint32_t i = 0; fits && i < faces; i++) {
        fits = face_fits(&mesh, vertex_count, &normals, normal_count);
    }
    return fits;
}
