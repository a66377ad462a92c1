// Probes of what an interpreted program uses. Their scalar twins are in oracle/staged_twins.c.
#include "probes.h"

#include <karat/shader.h>

typedef kt_surface_uniforms uniforms;

static const kt_uniform fields[] = {KT_UNIFORM(uniforms, color),
                                    KT_UNIFORM(uniforms, alpha_cutoff)};
#define NAMED(text) .name = (text), .uniforms = KT_LAYOUT(uniforms, fields)

KT_INLINE kt_uint with_bits(kt_uint hash, kt_float bits) {
    return (hash ^ hash >> 15 ^ (kt_uint)bits) * PROBE_HASH_FACTOR;
}

KT_INLINE kt_uint with_number(kt_uint hash, kt_float value) {
    return with_bits(hash,
                     kt_select(value == value, value, 7.0f)); // NOLINT(misc-redundant-expression)
}

KT_INLINE kt_float4 color_of(kt_uint hash) {
    const kt_int bits = (kt_int)(hash ^ hash >> 16);
    return kt_divide4(
        kt_ints_to_float4(bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24 & 255), 255);
}

KT_INLINE kt_uint with_builtins(kt_uint hash, kt_builtins own) {
    hash = with_number(with_number(hash, own.z), own.inverse_w);
    return with_number(with_number(hash, own.point.x), own.point.y);
}

// --- In C ----------------------------------------------------------------------------------------

typedef struct varyings {
    kt_float2 screen;
    kt_float smooth, flat;
} varyings;

KT_INLINE void vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    (void)u;
    *out = (varyings){kt_xy(in->uv), in->color.w, in->color.x};
}

KT_INLINE kt_float4 builtins_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    const kt_uint hash = with_number(with_number((kt_uint){0}, in->screen.x), in->screen.y);
    return color_of(
        with_builtins(with_number(with_number(hash, in->smooth), in->flat), kt_pixel_builtins(px)));
}

KT_INLINE kt_float4 deep_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    kt_discard(px, in->smooth < u->alpha_cutoff);
    kt_write_depth(px, in->flat + kt_ddx(px, in->screen.x));
    return builtins_pixel(px, u, in);
}

#define QUALIFIED                                                                                \
    .flat = KT_VARYING_BITS(varyings, flat), .noperspective = KT_VARYING_BITS(varyings, screen), \
    .reads_builtins = true

KT_SHADER(probe_builtins, uniforms, varyings, vertex, builtins_pixel, KT_DERIVES_NOTHING,
          NAMED("built-ins"), QUALIFIED);
KT_SHADER(probe_deep_cutout, uniforms, varyings, vertex, deep_pixel, KT_DERIVES_ANYTHING,
          NAMED("deep cutout"), QUALIFIED, .writes_depth = true);

KT_INLINE void instance_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    vertex(in, u, out);
    out->flat = kt_to_float(in->instance) + in->normal.w;
}

KT_INLINE kt_float4 many_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    kt_uint hash = with_number(with_number((kt_uint){0}, in->screen.x), in->screen.y);
    hash = with_number(with_number(hash, in->smooth), in->flat);
    hash = with_number(hash, kt_input_derivatives(px, &in->screen.x).y);
    for (uint32_t target = 1; target < KT_MAX_COLORS; target++) {
        kt_float4 color = color_of(hash * (2 * target + 1));
        color.x = (color.x - 0.25f) * (float)(1 << 3 * target);
        color.y /= (float)(1 << 3 * target);
        kt_write_color(px, target, color);
    }
    return color_of(hash);
}

KT_SHADER(probe_many, uniforms, varyings, instance_vertex, many_pixel, KT_DERIVES_INPUTS(1),
          NAMED("many"), .outputs = PROBE_OUTPUTS, .flat = KT_VARYING_BITS(varyings, flat),
          .noperspective = 2, .centroid = KT_VARYING_BITS(varyings, screen));

// --- In batches ----------------------------------------------------------------------------------

// Fills the scratch memory only when told that it must, so a false `resumes` changes the picture.
KT_INLINE float remembered(const kt_run *run, float value) {
    float *kept = (float *)run->scratch + PROBE_SCRATCH_FLOATS - 1;
    if (!run->resumes) {
        *kept = value;
    }
    return *kept;
}

static void shade_vertices(kt_vertex_batch *batch) {
    const probe_program *program = batch->draw->shader->program;
    const uniforms *u = batch->draw->uniforms;
    const float offset = remembered(&batch->run, u->color.x);
    kt_vertex_row *in = batch->attributes, *out = batch->varyings;
    for (uint32_t n = 0; n < batch->count; n++) {
        const kt_float4 position =
            kt_transform(batch->transform, (kt_float4){in[0][n], in[1][n], in[2][n], in[3][n]});
        KT_TAP(batch, "position", position);
        batch->position[0][n] = position.x;
        batch->position[1][n] = position.y;
        batch->position[2][n] = position.z;
        batch->position[3][n] = position.w;
        kt_vertex_row *uv = &in[4 * KT_UV], *color = &in[4 * KT_COLOR];
        out[STAGED_U][n] = uv[0][n] - 0.5f;
        out[STAGED_V][n] = uv[1][n] - 0.5f;
        out[STAGED_W][n] = color[0][n] * 4.0f - 1.5f;
        out[STAGED_SCREEN][n] = color[2][n];
        out[STAGED_FLAT][n] = (kt_float)((kt_uint)(batch->indices[n] ^ batch->instances[n] << 20) *
                                         PROBE_HASH_FACTOR);
        out[STAGED_LOD][n] = color[1][n] * 8.0f - 3.0f;
        out[STAGED_LAST][n] = in[4 * KT_ATTRIBUTE_COUNT - 4][n] + offset;
        batch->point_size[n] = color[3][n] * 12.0f - 1.0f;
    }
    batch->run.failure = program->vertex_failure;
}

// The results take the place of the coordinates and the level.
static void read_batch(const kt_pixel_batch *batch, const probe_read *options,
                       kt_vertex_row at[4]) {
    kt_vertex_row ddx[3], ddy[3], reference;
    for (uint32_t n = 0; n < batch->count; n++) {
        const kt_pixel px = kt_batch_pixel(batch, n, STAGED_VARYINGS, STAGED_DERIVED);
        const kt_int x = kt_to_int(px.x), y = kt_to_int(px.y);
        const kt_int texel[4] = {x - 3, y - 2, ((x + y) & 7) - 1, (x & 3) - (y & 1)};
        for (int axis = 0; axis < 3; axis++) {
            at[axis][n] = options->fetches ? (kt_float)texel[axis] : px.varyings[axis];
            ddx[axis][n] = px.gradients[2 * axis];
            ddy[axis][n] = px.gradients[2 * axis + 1];
        }
        at[3][n] = options->fetches ? (kt_float)texel[3] : px.varyings[STAGED_LOD];
        reference[n] = px.varyings[STAGED_SCREEN];
    }
    kt_read_texture(
        batch, &(kt_read){.kind = options->fetches ? KT_FETCH_TEXEL : KT_FETCH_SAMPLE,
                          .slot = options->slot,
                          .count = batch->count,
                          .at = {at[0], at[1], at[2]},
                          .ddx = {options->derives ? ddx[0] : NULL, ddx[1], ddx[2]},
                          .ddy = {ddy[0], ddy[1], ddy[2]},
                          .lod = options->has_lod ? at[3] : NULL,
                          .reference = options->compares ? reference : NULL,
                          .offset = {options->offset[0], options->offset[1], options->offset[2]},
                          .result = {at[0], at[1], at[2], at[3]}});
}

static void shade(kt_pixel_batch *batch) {
    const probe_program *program = batch->draw->shader->program;
    const uniforms *u = batch->draw->uniforms;
    const probe_read *options = batch->draw->records;
    const float start = remembered(&batch->run, u->color.y);
    kt_vertex_row read[4];
    read_batch(batch, options, read);
    for (uint32_t n = 0; n < batch->count; n++) {
        const kt_pixel px = kt_batch_pixel(batch, n, STAGED_VARYINGS, STAGED_DERIVED);
        kt_uint hash = with_bits((kt_uint)kt_splat(start), px.varyings[STAGED_FLAT]);
        for (int channel = 0; channel < 4; channel++) {
            hash = options->integers ? with_bits(hash, read[channel][n])
                                     : with_number(hash, read[channel][n]);
        }
        const kt_level_size size = kt_texture_size(batch->draw, options->slot, kt_to_int(px.x) - 5);
        hash = with_bits(hash, (kt_float)(size.width + 64 * size.height + 4096 * size.layers));
        hash = with_number(with_number(hash, px.varyings[STAGED_SCREEN]), px.varyings[STAGED_LAST]);
        hash = with_number(with_number(hash, px.gradients[2 * STAGED_SCREEN + 1]),
                           px.gradients[2 * STAGED_FLAT]);
        if (batch->draw->shader->writes_depth) {
            hash = with_builtins(hash, batch->builtins[n]);
            batch->builtins[n].depth += (px.varyings[STAGED_SCREEN] - 0.5f) * program->relief;
        }
        batch->colors[n] = color_of(hash);
    }
    batch->run.failure = program->pixel_failure;
}

KT_TRACE_DECLARATION(probe_staged_code);
KT_CODE_DECLARATIONS(probe_staged_code);
const kt_shader_code KT_PER_ISA(probe_staged_code) = {
    .varying_count = STAGED_VARYINGS,
    .derives = STAGED_DERIVED,
    .shade = shade,
    .shade_vertices = shade_vertices,
    .attribute_bits = 1 << KT_POSITION | 1 << KT_UV | 1 << KT_COLOR | 1 << (KT_ATTRIBUTE_COUNT - 1),
    .sizes_points = true,
    .scratch_bytes = PROBE_SCRATCH_FLOATS * sizeof(float)};

static const kt_uniform read_fields[] = {
    KT_UNIFORM(probe_read, slot),
    KT_UNIFORM(probe_read, fetches),
    KT_UNIFORM(probe_read, derives),
    KT_UNIFORM(probe_read, has_lod),
    KT_UNIFORM(probe_read, compares),
    KT_UNIFORM(probe_read, integers),
    {"offset", KT_UNIFORM_IVEC3, offsetof(probe_read, offset), 1}};

#define STAGED                                                                               \
    .record = KT_LAYOUT(probe_read, read_fields), .code = {KT_CODE_LIST(probe_staged_code)}, \
    .trace = &probe_staged_code_trace, .flat = 1 << STAGED_FLAT,                             \
    .noperspective = 1 << STAGED_SCREEN, .is_small = KT_IS_SMALL

KT_DESCRIPTOR(probe_staged) = {NAMED("staged"), STAGED, .program = &(probe_program){0}};
KT_DESCRIPTOR(probe_staged_deep) = {NAMED("staged and deep"), STAGED, .reads_builtins = true,
                                    .writes_depth = true,
                                    .program = &(probe_program){.relief = 0.5f}};
KT_DESCRIPTOR(probe_clipped) = {NAMED("clipped"), STAGED, .program = &(probe_program){0},
                                .clip_count = 3,
                                .clip_distances = {STAGED_W, STAGED_LOD, STAGED_U}};
