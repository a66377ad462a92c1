// Gathers a primitive's attributes, and takes them through the steps that make a mesh.
#include "meshes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns whether the file gives it.
static bool offer(kt_gltf_draft *draft, kt_attribute attribute, const char *name, uint32_t floats) {
    const bool given = json_object_get(draft->attributes, name);
    if (given) {
        snprintf(draft->layout[attribute].name, sizeof draft->layout[attribute].name, "%s", name);
        draft->layout[attribute].floats = floats;
    }
    return given;
}

// A texture whose set is absent reads the first.
static void offer_uvs(kt_gltf_draft *draft, kt_attribute attribute, uint32_t set, uint32_t unused) {
    char name[sizeof draft->layout[0].name];
    snprintf(name, sizeof name, "TEXCOORD_%u", set == KT_GLTF_NONE ? unused : set);
    if (!offer(draft, attribute, name, 2) && set != KT_GLTF_NONE) {
        offer(draft, attribute, "TEXCOORD_0", 2);
    }
}

static void choose_layout(kt_gltf_draft *draft, const kt_gltf_material *material) {
    offer(draft, KT_POSITION, "POSITION", 3);
    offer(draft, KT_COLOR, "COLOR_0", 4);
    if (offer(draft, KT_NORMAL, "NORMAL", 3) && material->normal_map) {
        offer(draft, KT_TANGENT, "TANGENT", 4);
    }
    if (draft->topology == KT_TRIANGLES) {
        draft->layout[KT_NORMAL].floats = 3;
        draft->layout[KT_TANGENT].floats = material->normal_map ? 4 : 0;
    }
    offer_uvs(draft, KT_UV, material->sets[KT_UV], 0);
    offer_uvs(draft, KT_UV2, material->sets[KT_UV2], 1);
    offer_uvs(draft, KT_UV3, material->sets[KT_UV3], KT_GLTF_NONE);
    offer_uvs(draft, KT_UV4, material->sets[KT_UV4], KT_GLTF_NONE);
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        draft->layout[i].offset = draft->floats;
        draft->floats += draft->layout[i].floats;
    }
}

// A fourth component that is absent is 1.
static void gather(kt_gltf_draft *draft, kt_attribute attribute) {
    const uint32_t floats = draft->layout[attribute].floats;
    const kt_gltf_accessor *accessor =
        kt_gltf_accessor_of(draft->file, draft->attributes, draft->layout[attribute].name,
                            floats == 4 ? 3 : floats, floats, draft->source_count);
    if (!accessor) {
        return;
    }
    // Exporters forget to say that a colour of integers is normalised.
    kt_gltf_accessor reader = *accessor;
    reader.normalized |= attribute == KT_COLOR;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        float *value = kt_gltf_value(draft, i, attribute);
        value[floats - 1] = 1;
        kt_gltf_floats(&reader, draft->sources[i], value);
    }
}

static bool gather_all(kt_gltf_draft *draft) {
    draft->vertices = calloc(draft->vertex_count, draft->floats * sizeof(float));
    if (!draft->vertices) {
        return kt_gltf_no_memory(draft->file);
    }
    for (kt_attribute attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        if (draft->layout[attribute].name[0]) {
            gather(draft, attribute);
        }
    }
    return !draft->file->failed;
}

static void transform_uvs(kt_gltf_draft *draft, const kt_gltf_material *material) {
    for (uint32_t i = 0; draft->layout[KT_UV].floats && i < draft->vertex_count; i++) {
        float *uv = kt_gltf_value(draft, i, KT_UV);
        const kt_vec3 point = {uv[0], uv[1], 1};
        uv[0] = kt_vec3_dot(material->u, point);
        uv[1] = kt_vec3_dot(material->v, point);
    }
}

// The bits of a NaN depend on the CPU that made it.
static void settle_nans(kt_gltf_draft *draft) {
    bool finite = true;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        float *vertex = kt_gltf_value(draft, i, KT_POSITION);
        finite = finite && isfinite(vertex[0]) && isfinite(vertex[1]) && isfinite(vertex[2]);
        for (uint32_t k = 0; k < draft->floats; k++) {
            vertex[k] = isnan(vertex[k]) ? NAN : vertex[k];
        }
    }
    if (!finite) {
        kt_import_note_ignored(draft->file->import, "triangles whose corners are not finite");
    }
}

static bool shape(kt_gltf_draft *draft, const kt_gltf_material *material) {
    choose_layout(draft, material);
    if (!gather_all(draft) || !kt_gltf_morph(draft) || !kt_gltf_skin(draft)) {
        return false;
    }
    transform_uvs(draft, material);
    settle_nans(draft);
    return (!draft->layout[KT_NORMAL].floats || kt_gltf_complete_normals(draft)) &&
           (!draft->layout[KT_TANGENT].floats ||
            kt_gltf_complete_tangents(draft, material->normal_map));
}

kt_mesh_desc kt_gltf_describe(const kt_gltf_draft *draft) {
    kt_mesh_desc desc = {.topology = draft->topology,
                         .vertex_count = draft->vertex_count,
                         .indices = draft->corners,
                         .index_count = draft->corner_count};
    for (kt_attribute attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        if (draft->layout[attribute].floats) {
            desc.attributes[attribute] =
                (kt_stream){kt_gltf_value(draft, 0, attribute), draft->layout[attribute].floats,
                            draft->floats * sizeof(float)};
        }
    }
    return desc;
}

static kt_mesh *create_mesh(const kt_gltf_draft *draft) {
    const kt_mesh_desc desc = kt_gltf_describe(draft);
    kt_error error;
    kt_mesh *mesh = kt_mesh_create(&desc, &error);
    if (!mesh) {
        kt_gltf_fail(draft->file, draft->primitive, NULL, "%s", error.message);
    }
    return mesh;
}

kt_mesh *kt_gltf_build_mesh(kt_gltf *file, const kt_gltf_node *node, const json_t *primitive,
                            const kt_gltf_material *material, kt_gltf_numbering *numbering) {
    kt_gltf_draft draft = {.file = file,
                           .primitive = primitive,
                           .attributes = kt_gltf_object(file, primitive, "attributes"),
                           .node = node};
    kt_mesh *mesh = kt_gltf_list_corners(&draft, numbering) && shape(&draft, material)
                        ? create_mesh(&draft)
                        : NULL;
    if (!mesh) {
        kt_import_note_ignored(file->import, "primitives that have too few vertices");
    }
    free(draft.corners);
    free(draft.sources);
    free(draft.vertices);
    return mesh;
}
