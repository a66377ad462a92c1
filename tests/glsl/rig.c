#include "rig.h"

#include "build_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char rig_vertex_shader[] = "#version 300 es\n"
                                 "layout(location = 0) in vec4 position;\n"
                                 "layout(location = 2) in vec2 uv;\n"
                                 "out vec2 at;\n"
                                 "void main() { at = uv; gl_Position = position; }\n";

#define TEXT(...) "#version 330\n" #__VA_ARGS__
// clang-format off
const kt_glsl_desc every_feature = {
    .vertex = {"every.vert", .data = TEXT(
        struct Lamp { vec3 place; bool is_on; };
        layout(std140) uniform Scene { layout(row_major) mat2x3 turn; Lamp lamps[3]; } scene;
        uniform mat4 bones[2];
        uniform sampler2D images[2];
        layout(location = 0) in vec4 position;
        layout(location = 2) in vec2 uv;
        out Smooth { vec2 at; vec3 light[2]; } own;
        flat out int corner;
        noperspective out float height;
        void main() {
            own.at = uv / 16.0;
            for (int i = 0; i < 2; i++) {
                own.light[i] = scene.lamps[gl_VertexID - i].place + scene.turn * uv;
            }
            corner = gl_VertexID + gl_InstanceID;
            height = (bones[gl_VertexID % 2] * position).y + textureLod(images[1], uv, 1.0).x;
            gl_Position = position;
            gl_PointSize = 2.0;
        })},
    .fragment = {"every.frag", .data = TEXT(
        uniform sampler2D images[2];
        uniform samplerCube sky;
        uniform sampler3D fog;
        uniform sampler2DArray tiles;
        uniform vec2 shift = vec2(0.25, 0.5);
        in Smooth { vec2 at; vec3 light[2]; } own;
        flat in int corner;
        noperspective in float height;
        out vec4 color;
        void main() {
            vec3 way = normalize(own.light[corner % 2] + vec3(own.at, 1));
            color = texture(images[0], own.at) + textureOffset(images[1], own.at, ivec2(1, -2), 0.5);
            color += texture(sky, way) * textureProj(fog, vec4(way, 2)) +
                     textureGrad(tiles, way, shift, fwidth(own.at));
            float whole;
            color.w += modf(height, whole) + texelFetch(fog, textureSize(fog, 1), 0).x * whole;
            if (!gl_FrontFacing || gl_FragCoord.x + gl_FragCoord.y < 3.0) discard;
            gl_FragDepth = gl_FragCoord.z * gl_FragCoord.w;
        })}};

const kt_glsl_desc many_values = {
    .fragment = {"many.frag", .data = TEXT(
        out vec4 color;
        void main() {
            ivec2 at = ivec2(gl_FragCoord.xy);
            float a[700];
            for (int i = 0; i < 700; i++) a[i] = gl_FragCoord.x + float(i);
            color = vec4(a[0], a[at.y * 300], a[699], a[at.x * 999]);
        })}};
// clang-format on

void need_glslang(void) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
}

kt_context *context_for(kt_isa isa) {
    static kt_context *contexts[KT_ISA_COUNT];
    if (!contexts[isa] && (isa == KT_ISA_BEST || kt_isa_available(isa))) {
        kt_error error;
        const kt_context_desc desc = {.threads = 1, .isa = isa};
        assert_succeeds(contexts[isa] = kt_context_create(&desc, &error), error);
    }
    return contexts[isa];
}

kt_context *best_context(void) {
    return context_for(KT_ISA_BEST);
}

rig *rig_create(const kt_glsl_desc *desc) {
    need_glslang();
    kt_error error;
    kt_glsl_program *program;
    assert_succeeds(program = kt_glsl_compile(desc, &error), error);
    return rig_around(program);
}

rig *rig_around(kt_glsl_program *program) {
    rig *r = calloc(1, sizeof *r);
    r->program = program;
    kt_error error;
    const kt_texture_desc target = {.width = RIG_WIDTH, .height = RIG_HEIGHT, .format = KT_RGBA32F};
    assert_succeeds(r->target = kt_texture_create(&target, &error), error);
    static const float positions[] = {-1, -1, 3, -1, -1, 3};
    static const float uvs[] = {0, 0, 2 * RIG_WIDTH, 0, 0, 2 * RIG_HEIGHT};
    const kt_mesh_desc mesh = {
        .vertex_count = 3,
        .attributes = {[KT_POSITION] = {positions, 2, 0}, [KT_UV] = {uvs, 2, 0}}};
    assert_succeeds(r->mesh = kt_mesh_create(&mesh, &error), error);
    const kt_glsl_interface *interface = kt_glsl_describe(r->program);
    r->uniforms = memcpy(malloc(interface->size + 1), interface->defaults, interface->size);
    r->draw =
        (kt_draw){.mesh = r->mesh, .shader = kt_glsl_shader(r->program), .uniforms = r->uniforms};
    r->pass = (kt_pass){.color = r->target,
                        .convention = KT_OPENGL,
                        .clear_color = {CLEARED, CLEARED, CLEARED, CLEARED},
                        .clear_depth = 1,
                        .draws = &r->draw,
                        .draw_count = 1};
    r->frame = (kt_frame){RIG_WIDTH, RIG_HEIGHT, .passes = &r->pass, .pass_count = 1};
    return r;
}

kt_glsl_desc desc_of(const char *fragment) {
    const char *prologue = "precision highp float; precision highp int; out vec4 color;";
    return (kt_glsl_desc){.vertex = {"test.vert", .data = rig_vertex_shader},
                          .fragment = {"test.frag", fragment, .version = "300 es",
                                       .prologue = strstr(fragment, "#version") ? NULL : prologue}};
}

rig *rig_of(const char *fragment) {
    const kt_glsl_desc desc = desc_of(fragment);
    return rig_create(&desc);
}

void rig_set(rig *r, const char *uniform, const void *numbers) {
    const kt_glsl_uniform *found = kt_glsl_find(r->program, uniform);
    if (!found) {
        FAIL_TEST("there is no uniform %s", uniform);
    }
    kt_glsl_set(r->uniforms, found, numbers, found->count);
}

kt_sampler *rig_bind(rig *r, const char *sampler, const kt_texture_desc *texture) {
    const kt_glsl_interface *interface = kt_glsl_describe(r->program);
    for (uint32_t i = 0; i < interface->sampler_count; i++) {
        const kt_glsl_sampler *own = &interface->samplers[i];
        if (strcmp(own->name, sampler) == 0 && own->slot >= 0) {
            kt_error error;
            kt_sampler *bound = &r->draw.samplers[own->slot];
            assert_true(own->slot < KT_MAX_SAMPLERS);
            assert_succeeds(bound->texture = kt_texture_create(texture, &error), error);
            return bound;
        }
    }
    return NULL;
}

bool rig_try(rig *r, kt_context *context, kt_error *error) {
    if (!kt_render(context, &r->frame, NULL, error)) {
        return false;
    }
    const kt_level level = kt_texture_level(r->target, 0);
    for (ptrdiff_t y = 0; y < RIG_HEIGHT; y++) {
        memcpy(r->pixels[y], (const char *)level.pixels + y * level.stride, sizeof r->pixels[y]);
    }
    return true;
}

void rig_draw(rig *r) {
    uint8_t first[sizeof r->pixels];
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        if (context_for(isa)) {
            kt_error error;
            assert_succeeds(rig_try(r, context_for(isa), &error), error);
            if (isa == KT_ISA_PORTABLE) {
                memcpy(first, r->pixels, sizeof first);
            }
            assert_memory_equal(first, r->pixels, sizeof first);
        }
    }
}

void rig_destroy(rig *r) {
    kt_glsl_destroy(r->program);
    kt_texture_release(r->target);
    for (int slot = 0; slot < KT_MAX_SAMPLERS; slot++) {
        kt_texture_release((kt_texture *)r->draw.samplers[slot].texture);
    }
    kt_mesh_release(r->mesh);
    free(r->uniforms);
    free(r);
}

kt_glsl_source spirv_of(const kt_glsl_source *text, kt_glsl_stage stage) {
    need_glslang();
    kt_error error;
    size_t count;
    const uint32_t *words = kt_glsl_to_spirv(text, stage, false, &count, &error);
    if (!words) {
        (void)fputs(text->data, stderr);
        FAIL_TEST("%s", error.message);
    }
    return (kt_glsl_source){"test.spv", words, .size = count * sizeof *words};
}

kt_error refusal_of(const kt_glsl_desc *desc) {
    kt_error error;
    if (kt_glsl_compile(desc, &error)) {
        FAIL_TEST("it compiled: %.200s", (const char *)desc->fragment.data);
    }
    return error;
}

void check_vec4(kt_vec4 actual, kt_vec4 expected, const char *what, const char *file, int line) {
    uint32_t bits[2][4];
    memcpy(bits[0], &actual, sizeof actual);
    memcpy(bits[1], &expected, sizeof expected);
    if (memcmp(bits[0], bits[1], sizeof bits[0]) != 0) {
        fail_test(file, line, "%s is (%.9g, %.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g, %.9g)", what,
                  (double)actual.x, (double)actual.y, (double)actual.z, (double)actual.w,
                  (double)expected.x, (double)expected.y, (double)expected.z, (double)expected.w);
    }
}
