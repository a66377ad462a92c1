// Finds where a displacing shader puts a mesh, so that shadow maps and lights reach all of it.
#define KT_PORTABLE
#include "custom.h"

#include <karat/shader.h>

bool kt_shader_displaces(const kt_shader *shader) {
    bool displaces = false;
    for (int isa = 0; isa < KT_ISA_COUNT; isa++) {
        displaces |= shader->code[isa] && shader->code[isa]->position;
    }
    return displaces;
}

// All code of four lanes lays out its vertices alike.
static const kt_shader_code *narrow_code(const kt_shader *shader) {
    for (int isa = KT_ISA_PORTABLE; isa <= KT_ISA_SSE2; isa++) {
        if (shader->code[isa]) {
            return shader->code[isa];
        }
    }
    return shader->trace;
}

// The lanes past the last vertex repeat it.
static void load(const kt_mesh_desc *mesh, uint32_t first, kt_vertex *vertex) {
    for (uint32_t attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &mesh->attributes[attribute];
        vertex->attribute_bits |= stream->data ? 1U << attribute : 0;
        for (uint32_t lane = 0; lane < KT_LANES; lane++) {
            const uint32_t index = first + lane < mesh->vertex_count ? first + lane : first;
            const float fill = attribute == KT_COLOR && !stream->data ? 1 : 0;
            float value[4] = {fill, fill, fill, 1};
            if (stream->data) {
                memcpy(value, (const char *)stream->data + index * stream->stride,
                       stream->components * sizeof(float));
            }
            kt_float4 *to = &vertex->attributes[attribute];
            to->x[lane] = value[0], to->y[lane] = value[1];
            to->z[lane] = value[2], to->w[lane] = value[3];
        }
    }
}

bool kt_draw_displace(const kt_draw *draw, uint32_t index, kt_vec4 *position) {
    KT_STANDARD_MODE;
    const kt_shader_code *code = draw->shader ? narrow_code(draw->shader) : NULL;
    if (!code || !code->position) {
        return false;
    }
    bool has_transform = false;
    for (int entry = 0; entry < 16; entry++) {
        has_transform |= draw->transform.m[entry / 4][entry % 4] != 0;
    }
    const kt_mat4 transform = has_transform ? draw->transform : kt_mat4_identity();
    kt_vertex vertex = {.draw = draw, .transform = &transform};
    kt_float4 placed;
    load(kt_mesh_describe(draw->mesh), index, &vertex);
    code->position(&vertex, &placed);
    *position = (kt_vec4){placed.x[0], placed.y[0], placed.z[0], placed.w[0]};
    return true;
}

bool kt_measure_displaced(kt_surface *surface, kt_error *error) {
    const kt_shader *shader = surface->custom->listed.shader;
    const kt_shader_code *code = narrow_code(shader);
    if (!code) {
        return KT_FAIL(error, "the displacing shader '%s' needs its KT_TRACE object too",
                       shader->name);
    }
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    const kt_draw draw = {.mesh = surface->mesh,
                          .transform = kt_mat4_identity(),
                          .shader = shader,
                          .uniforms = surface->custom_uniforms,
                          .samplers[KT_SLOT_COLOR] = surface->sampler};
    surface->bounds = kt_box_empty();
    for (uint32_t first = 0; first < mesh->vertex_count; first += KT_LANES) {
        kt_vertex vertex = {.draw = &draw, .transform = &draw.transform};
        kt_float4 placed;
        load(mesh, first, &vertex);
        code->position(&vertex, &placed);
        const kt_mask finite = kt_is_finite(placed.x + placed.y + placed.z);
        for (int lane = 0; lane < KT_LANES; lane++) {
            const kt_vec3 point = {placed.x[lane], placed.y[lane], placed.z[lane]};
            surface->bounds =
                finite[lane] ? kt_box_include(surface->bounds, point) : surface->bounds;
        }
    }
    return true;
}
