// Whole programs in each version: their stages, uniforms and textures. Values are worked by hand.
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rig *rig_of_stages(const char *vertex, const char *fragment) {
    return rig_create(&(kt_glsl_desc){
        .vertex = {"test.vert", .data = vertex},
        .fragment = {"test.frag", .data = fragment},
        .attributes = (const kt_glsl_binding[]){{"position", KT_POSITION}, {"uv", KT_UV}, {0}}});
}

#define assert_draws(r, ...) (rig_draw(r), assert_pixel(r, 2, 1, __VA_ARGS__), rig_destroy(r))

static void every_version_runs(void **state) {
    (void)state;
    static const char *const versions[] = {"100", "110", "120", "130",
                                           "140", "150", "330", "300 es"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        const bool is_old = i < 3;
        char vertex[256], fragment[256];
        (void)snprintf(vertex, sizeof vertex,
                       "#version %s\n%s vec4 position, uv; %s vec2 at;"
                       "void main() { gl_Position = position; at = uv.xy; }",
                       versions[i], is_old ? "attribute" : "in", is_old ? "varying" : "out");
        (void)snprintf(fragment, sizeof fragment,
                       "// A comment comes first.\n#version %s\n"
                       "#ifdef GL_ES\nprecision mediump float;\n#endif\n%s\n"
                       "void main() { color = vec4(at, __VERSION__, __LINE__); }",
                       versions[i],
                       is_old ? "varying vec2 at;\n#define color gl_FragData[0]"
                              : "in vec2 at;\nout vec4 color;");
        rig *r = rig_of_stages(vertex, fragment);
        assert_draws(r, 2.5f, 1.5f, strtof(versions[i], NULL), 8);
    }
}

static void old_desktop_names_are_ordinary_ones(void **state) {
    (void)state;
    rig *r = rig_of_stages("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(3);"
                           "gl_TexCoord[1] = gl_MultiTexCoord0; }",
                           "void main() { gl_FragColor = vec4(gl_TexCoord[1].xy, gl_Color.x, "
                           "gl_Fog.density + gl_DepthRange.far); }");
    rig_set(r, "gl_ModelViewProjectionMatrix", (const float[16]){[0] = 1, [5] = 1, [15] = 1});
    rig_set(r, "gl_Fog.density", &(float){4});
    assert_draws(r, 2.5f, 1.5f, 1, 5); // old colours are clamped
}

static void noise_is_zero_unless_the_shader_has_its_own(void **state) {
    (void)state;
    rig *r = rig_of_stages("attribute vec4 position; void main() { gl_Position = position; }",
                           "float noise3(int i, float z) { return noise1(z) + z; }"
                           "void main() { float n = 1.0; vec2 two = noise2(n++);"
                           "gl_FragColor = vec4(two, n, noise3(1, 5.0)) + noise4(two); }");
    assert_draws(r, 0, 0, 2, 5);
}

// Without a depth test, a lone draw would be shaded at once, pixel by pixel.
static rig *deferred(rig *r) {
    r->draw.depth.test = KT_LESS_EQUAL;
    r->pass.clear_depth = 1;
    return r;
}

// Where no varying changes, the pipeline shades a triangle once, unless the pixel's place matters.
static void a_triangle_of_one_colour_knows_its_side_and_each_of_its_outputs(void **state) {
    (void)state;
    float sides[2];
    for (int clockwise = 0; clockwise < 2; clockwise++) {
        rig *r = rig_of_stages("attribute vec4 position; varying vec2 even;"
                               "void main() { gl_Position = position; even = vec2(3, 4); }",
                               "varying vec2 even; void main() { gl_FragData[0] = "
                               "vec4(gl_FrontFacing, even.x, dFdx(even.y), 1);"
                               "gl_FragData[1] = vec4(even.y); }");
        kt_texture *second =
            kt_texture_create(&(kt_texture_desc){RIG_WIDTH, RIG_HEIGHT, .format = KT_R32F}, NULL);
        r->pass.more_colors[0].texture = second;
        r->draw.clockwise = clockwise;
        rig_draw(deferred(r));
        assert_true(*(const float *)kt_texture_level(second, 0).pixels == 4);
        sides[clockwise] = r->pixels[0][0].x;
        assert_pixel(r, 2, 1, sides[clockwise], 3, 0, 1);
        rig_destroy(r);
        kt_texture_release(second);
    }
    assert_true(sides[0] + sides[1] == 1);
}

static void either_coordinate_alone_keeps_pixels_apart(void **state) {
    (void)state;
    rig *r = rig_of("void main() { color = vec4(gl_FragCoord.x); }");
    assert_draws(deferred(r), 2.5f, 2.5f, 2.5f, 2.5f);
    r = rig_of("void main() { color = vec4(gl_FragCoord.y); }");
    assert_draws(deferred(r), 1.5f, 1.5f, 1.5f, 1.5f);
}

static void no_derivative_is_taken_between_triangles_of_one_colour(void **state) {
    (void)state;
    rig *r =
        rig_of_stages("attribute vec4 position; varying float even;"
                      "void main() { gl_Position = vec4(position.xy, 0, 1); even = position.z; }",
                      "varying float even;"
                      "void main() { gl_FragColor = vec4(dFdx(even * even)); }");
    static const float halves[] = {-1, -1, 2, 1, -1, 2, -1, 1, 2, 1, 1, 3, -1, 1, 3, 1, -1, 3};
    kt_mesh_release(r->mesh);
    r->draw.mesh = r->mesh = kt_mesh_create(
        &(kt_mesh_desc){.vertex_count = 6, .attributes[KT_POSITION] = {halves, 3, 0}}, NULL);
    assert_draws(deferred(r), 0, 0, 0, 0);
}

static void constants_may_use_every_built_in_function(void **state) {
    (void)state;
    rig *r = rig_of("const int N = 2; const mat2 a = inverse(mat2(4, 2, 6, 4)), b = transpose(a);"
                    "const float[N] c = float[](b[0][1], 0.0); float d = c[0] * 2.0;"
                    "void main() { const uint e = floatBitsToUint(0.0); float f[N];"
                    "color = vec4(a[0], d, e); }");
    assert_draws(r, 1, -0.5f, -3, 0);
}

static void blocks_have_the_std140_layout(void **state) {
    (void)state;
    rig *r =
        rig_of("in vec2 at; struct S { bool on; vec2 v; };"
               "uniform B { float a; vec3 b; float c[2]; layout(row_major) mat2x3 m; S s[2]; };"
               "void main() { int i = int(at.y);"
               "color = vec4(b.z, c[i + 7], m[i][2], s[i].on ? s[i].v.y : 0.0); }");
    const kt_glsl_block *block = kt_glsl_describe(r->program)->blocks;
    assert_int_equal(block->size, 144);
    for (uint32_t at = 0; at < block->size / 4; at++) {
        ((float *)r->uniforms)[block->offset / 4 + at] = (float)at;
    }
    assert_draws(r, 6, 12, 25, 35);
}

static void varyings_are_smooth_or_flat_and_depth_is_written(void **state) {
    (void)state;
#define VARYINGS(way) "#version 330\n" way " Block { vec2 all[29]; } b; flat " way " ivec2 last;"
    rig *r = rig_of_stages(
        VARYINGS("out") "in vec4 position, uv; void main() { gl_Position = position;"
                        "for (int i = 0; i < 29; i++) b.all[i] = uv.xy * float(i);"
                        "last = ivec2(gl_VertexID, 0x7FFFFFFF); }",
        VARYINGS("in") "out vec4 color; void main() { gl_FragDepth = b.all[1].x / 4.0;"
                       "color = vec4(b.all[16].x, dFdy(b.all[8].y), last.x, last.y % 100); }");
    r->draw.depth.test = KT_LESS;
    rig_draw(r);
    assert_pixel(r, 4, 1, CLEARED, CLEARED, CLEARED, CLEARED);
    assert_draws(r, 40, 8, 2, 47);
}

// Red is the texel's number, in four columns and four rows.
static void check_read(const char *expression, kt_vec4 expected) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "#version 330\nuniform sampler2D s[2]; uniform sampler2DRect rect;"
                   "uniform sampler2DShadow depths; in vec2 at; out vec4 color;"
                   "void main() { color = vec4(%s); }",
                   expression);
    rig *r = rig_of(text);
    float texels[16];
    for (int i = 0; i < 16; i++) {
        texels[i] = (float)i;
    }
    const kt_texture_desc texture = {4, 4, KT_R32F, .mips = true, .pixels = texels};
    (void)rig_bind(r, "s[1]", &texture);
    (void)rig_bind(r, "rect", &texture);
    kt_sampler *depths =
        rig_bind(r, "depths", &(kt_texture_desc){4, 4, KT_DEPTH32F, .pixels = texels});
    if (depths) {
        depths->compare = KT_LESS;
    }
    rig_draw(r);
    check_vec4(r->pixels[1][2], expected, expression, __FILE__, __LINE__);
    rig_destroy(r);
}

static void textures_are_read_in_every_way(void **state) {
    (void)state;
    check_read("texture(s[1], at / 4.0).r, texture(s[1], at / 4.0, 2.0).r,"
               "textureLod(s[1], vec2(0.25), 1.0).r, textureProj(s[1], vec3(at, 4)).r",
               (kt_vec4){6, 7.5f, 2.5f, 6});
    check_read("textureOffset(s[1], at / 4.0, ivec2(-1, 2)).r, texelFetch(s[1], ivec2(1), 1).r,"
               "textureGrad(s[1], vec2(0.75), vec2(0.5, 0), vec2(0)).r, textureSize(s[1], 1).x",
               (kt_vec4){13, 12.5f, 12.5f, 2});
    check_read("texture(rect, at).r, texture(depths, vec3(at / 4.0, 5.5)),"
               "texture(depths, vec3(at / 4.0, 6.5)), texture(depths, vec3(0.5, 0.375, 5.5))",
               (kt_vec4){6, 1, 0, 0.5f});
}

static void spirv_in_either_byte_order_draws_as_its_text(void **state) {
    (void)state;
    rig *text = rig_create(&every_feature);
    rig_draw(text);
    const kt_glsl_desc desc = {.vertex = spirv_of(&every_feature.vertex, KT_GLSL_VERTEX),
                               .fragment = spirv_of(&every_feature.fragment, KT_GLSL_FRAGMENT)};
    uint32_t *words = (uint32_t *)desc.fragment.data;
    for (size_t i = 0; i < desc.fragment.size / sizeof *words; i++) {
        words[i] = __builtin_bswap32(words[i]);
    }
    rig *binary = rig_create(&desc);
    free((void *)desc.vertex.data);
    free(words);
    rig_draw(binary);
    assert_true(text->pixels[5][5].x > 0);
    assert_memory_equal(text->pixels, binary->pixels, sizeof text->pixels);
    rig_destroy(text);
    rig_destroy(binary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_runs),
        cmocka_unit_test(old_desktop_names_are_ordinary_ones),
        cmocka_unit_test(noise_is_zero_unless_the_shader_has_its_own),
        cmocka_unit_test(a_triangle_of_one_colour_knows_its_side_and_each_of_its_outputs),
        cmocka_unit_test(either_coordinate_alone_keeps_pixels_apart),
        cmocka_unit_test(no_derivative_is_taken_between_triangles_of_one_colour),
        cmocka_unit_test(constants_may_use_every_built_in_function),
        cmocka_unit_test(blocks_have_the_std140_layout),
        cmocka_unit_test(varyings_are_smooth_or_flat_and_depth_is_written),
        cmocka_unit_test(textures_are_read_in_every_way),
        cmocka_unit_test(spirv_in_either_byte_order_draws_as_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
