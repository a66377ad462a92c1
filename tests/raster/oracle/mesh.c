// Reads a mesh from the caller's own data, so that a fault in the pipeline's copy shows.
#include "rules.h"

#include "support/testing.h"

const kt_mesh_desc *oracle_mesh_source(const oracle *o, const kt_mesh *mesh) {
    for (uint32_t i = 0; i < o->mesh_count; i++) {
        if (o->meshes[i].mesh == mesh) {
            return &o->meshes[i].desc;
        }
    }
    FAIL_TEST("the oracle was not given this mesh");
}

uint32_t oracle_index(const kt_mesh_desc *mesh, uint32_t corner) {
    return mesh->indices ? mesh->indices[corner] : corner;
}

rgba oracle_attribute(const kt_mesh_desc *mesh, kt_attribute attribute, uint32_t index) {
    const kt_stream *stream = &mesh->attributes[attribute];
    const float missing = attribute == KT_COLOR && !stream->data ? 1 : 0;
    rgba value = {{missing, missing, missing, 1}};
    if (stream->data) {
        const size_t size = stream->components * sizeof(float);
        const size_t offset = index * (stream->stride ? stream->stride : size);
        memcpy(value.c, (const uint8_t *)stream->data + offset, size);
    }
    return value;
}
