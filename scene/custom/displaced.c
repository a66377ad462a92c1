// Finds where a displacing shader puts a mesh, so that shadow maps and lights reach all of it.
#define KT_PORTABLE
#include "custom.h"

#include <karat/shader.h>

#include <stdlib.h>

bool kt_shader_displaces(const kt_shader *shader) {
    const kt_glsl_program *program = kt_glsl_program_of(shader);
    const kt_glsl_ir *ir = program ? kt_glsl_ir_of(program, KT_GLSL_VERTEX) : NULL;
    bool displaces = false;
    for (uint32_t scope = 0; ir && scope < ir->scope_count; scope++) {
        const char *function = ir->scopes[scope].function;
        displaces |= function && strcmp(function, KT_DISPLACING_FUNCTION) == 0;
    }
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

// A vertex stage's inputs and outputs, of which only the first vector of each row is used.
typedef struct rows {
    kt_vertex_row attributes[4 * KT_ATTRIBUTE_COUNT], position[4], varyings[KT_MAX_VARYINGS], size;
    alignas(64) char scratch[];
} rows;

// Runs whichever code a shader has for placing vertices.
typedef struct placer {
    const kt_shader_code *code;
    rows *rows; // NULL for a C shader
    kt_run run;
} placer;

static bool begin_placing(placer *self, const kt_shader_code *code, kt_error *error) {
    *self = (placer){.code = code};
    if (code->position) {
        return true;
    }
    self->rows = aligned_alloc(64, (sizeof(rows) + code->scratch_bytes + 63) / 64 * 64);
    self->run.scratch = self->rows ? self->rows->scratch : NULL;
    return self->rows || KT_NO_MEMORY(error);
}

static kt_float4 place(placer *self, const kt_vertex *vertex, uint32_t first) {
    kt_float4 placed;
    rows *own = self->rows;
    if (!own) {
        self->code->position(vertex, &placed);
        return placed;
    }
    for (size_t row = 0; row < (size_t)4 * KT_ATTRIBUTE_COUNT; row++) {
        own->attributes[row][0] = ((const kt_float *)vertex->attributes)[row];
    }
    const kt_int indices = (int32_t)first + KT_LANE_VALUES(KT_LANE_ITSELF);
    kt_vertex_batch batch = {.draw = vertex->draw,
                             .transform = vertex->transform,
                             .count = 1,
                             .indices = &indices,
                             .attributes = own->attributes,
                             .position = own->position,
                             .varyings = own->varyings,
                             .point_size = own->size,
                             .run = self->run};
    self->code->shade_vertices(&batch);
    self->run = batch.run;
    self->run.resumes = true;
    return (kt_float4){own->position[0][0], own->position[1][0], own->position[2][0],
                       own->position[3][0]};
}

bool kt_draw_displace(const kt_draw *draw, uint32_t index, kt_vec4 *position) {
    KT_STANDARD_MODE;
    const kt_shader_code *code = draw->shader ? narrow_code(draw->shader) : NULL;
    placer self;
    if (!code || !kt_shader_displaces(draw->shader) || !begin_placing(&self, code, NULL)) {
        return false;
    }
    bool has_transform = false;
    for (int entry = 0; entry < 16; entry++) {
        has_transform |= draw->transform.m[entry / 4][entry % 4] != 0;
    }
    const kt_mat4 transform = has_transform ? draw->transform : kt_mat4_identity();
    kt_vertex vertex = {.draw = draw, .transform = &transform};
    load(kt_mesh_describe(draw->mesh), index, &vertex);
    const kt_float4 placed = place(&self, &vertex, index);
    free(self.rows);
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
    placer self;
    if (!begin_placing(&self, code, error)) {
        return false;
    }
    kt_draw draw = {.mesh = surface->mesh,
                    .transform = kt_mat4_identity(),
                    .shader = shader,
                    .uniforms = surface->custom_uniforms,
                    .samplers[KT_SLOT_COLOR] = surface->sampler};
    kt_draw_take_own_samplers(&draw, surface->custom_samplers);
    surface->bounds = kt_box_empty();
    for (uint32_t first = 0; first < mesh->vertex_count && !self.run.failure; first += KT_LANES) {
        kt_vertex vertex = {.draw = &draw, .transform = &draw.transform};
        load(mesh, first, &vertex);
        const kt_float4 placed = place(&self, &vertex, first);
        const kt_mask finite = kt_is_finite(placed.x + placed.y + placed.z);
        for (int lane = 0; lane < KT_LANES; lane++) {
            const kt_vec3 point = {placed.x[lane], placed.y[lane], placed.z[lane]};
            surface->bounds =
                finite[lane] ? kt_box_include(surface->bounds, point) : surface->bounds;
        }
    }
    const bool placed = !self.run.failure || KT_FAIL(error, "%s", self.run.failure);
    free(self.rows);
    return placed;
}
