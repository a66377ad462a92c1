// Frames with all that a driver needs. Each shows a worked result, keeps its bits through an
// export, and looks the same on OpenGL.
#include "build_settings.h"
#include "gl_support.h"

#include <karat/glsl.h>

#include <stdlib.h>
#include <string.h>

enum { SIDE = 32, MOST = 12 };

static kt_error error;

// What a test has made.
typedef struct stage {
    kt_glsl_program *programs[MOST];
    kt_texture *textures[MOST];
    uint32_t program_count, texture_count;
    uint8_t pixels[SIDE][SIDE][4]; // from the bottom row up
} stage;

static const float square_corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
static const kt_typed_stream square_stream = {square_corners, sizeof square_corners, 8,
                                              .components = 2};
static const kt_streams square = {&square_stream, 1, KT_TRIANGLE_STRIP, .count = 4};

static const char plain_vertex[] =
    "layout(location = 0) in vec2 at; out vec2 uv;"
    "void main() { uv = at * 0.5 + 0.5; gl_Position = vec4(at, at.x, 1); }";

static const kt_shader *program(stage *s, const char *vertex, const char *fragment,
                                const char *const *captured) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    const char name[] = {(char)('a' + s->program_count), 0};
    const kt_glsl_desc desc = {
        .name = name,
        .vertex = {"vertex", vertex, .version = "330 core"},
        .fragment = {"fragment", fragment, .version = "330 core"},
        .samplers =
            (const kt_glsl_binding[]){{"first", 0}, {"second", 1}, {"last", KT_MAX_SLOTS - 1}, {0}},
        .captured = captured,
        .keeps_integers = true};
    assert_succeeds(s->programs[s->program_count] = kt_glsl_compile(&desc, &error), error);
    return kt_glsl_shader(s->programs[s->program_count++]);
}

static kt_texture *texture(stage *s, kt_texture_desc desc) {
    desc.width = desc.width ? desc.width : SIDE;
    desc.height = desc.height ? desc.height : desc.width;
    assert_succeeds(s->textures[s->texture_count] = kt_texture_create(&desc, &error), error);
    return s->textures[s->texture_count++];
}

static kt_draw covering(const kt_shader *shader) {
    static const uint32_t no_uniforms[64];
    return (kt_draw){.streams = &square, .shader = shader, .uniforms = no_uniforms};
}

static kt_pass pass_of(const kt_draw *draws, uint32_t count) {
    return (kt_pass){
        .convention = KT_OPENGL, .clear_depth = 1, .draws = draws, .draw_count = count};
}

static void render(void **state, const kt_frame *frame, uint8_t pixels[SIDE][SIDE][4]) {
    const kt_output output = {pixels[SIDE - 1], -4 * SIDE, KT_OUTPUT_RGBA8};
    assert_succeeds(kt_render(((gl_pair *)*state)->context, frame, &output, &error), error);
}

// The export comes first, since it holds what the frame starts from.
static kt_frame draw_and_reopen(void **state, stage *s, const kt_pass *passes, uint32_t count) {
    const kt_frame frame = {SIDE, SIDE, .passes = passes, .pass_count = count};
    assert_succeeds(kt_frame_export(&frame, scratch_path("wide").text, NULL, &error), error);
    render(state, &frame, s->pixels);
    kt_frame_file *file = kt_frame_file_open(scratch_path("wide").text, NULL, &error);
    assert_succeeds(file, error);
    for (int round = 0; round < 2; round++) {
        uint8_t again[SIDE][SIDE][4];
        render(state, kt_frame_file_frame(file), again);
        assert_memory_equal(again, s->pixels, sizeof again);
    }
    kt_frame_file_close(file);
    return frame;
}

#define assert_shows(s, x, y, ...) \
    assert_memory_equal((s)->pixels[y][x], ((uint8_t[4]){__VA_ARGS__}), 4)

static void release(const stage *s) {
    for (uint32_t index = 0; index < MOST; index++) {
        kt_glsl_destroy(s->programs[index]);
        kt_texture_release(s->textures[index]);
    }
}

static void several_targets_are_layers_and_levels_of_any_format(void **state) {
    stage s = {0};
    kt_texture *array =
        texture(&s, (kt_texture_desc){2 * SIDE, .format = KT_RGB565, .kind = KT_TEXTURE_ARRAY,
                                      .layers = 3, .supplied_levels = 2});
    kt_texture *integers = texture(&s, (kt_texture_desc){SIDE + 5, .format = KT_RG16I});
    kt_texture *cube =
        texture(&s, (kt_texture_desc){.format = KT_RGBA16F, .kind = KT_TEXTURE_CUBE});
    kt_draw fill = covering(
        program(&s, plain_vertex,
                "layout(location = 0) out vec4 a; layout(location = 2) out ivec2 b; "
                "layout(location = 7) out vec4 c;"
                "void main() { a = vec4(0.1); b = ivec2(-70, gl_FragCoord.x); c = vec4(100.0); }",
                NULL));
    fill.blend = (kt_blend_state){
        true, {KT_ONE, KT_ONE, KT_BLEND_ADD}, .alpha = {KT_ONE, KT_ONE, KT_BLEND_ADD}};
    fill.extras = &(kt_draw_extras){.unblended_targets = 1, .masked_channels[7] = KT_GREEN};
    kt_draw show = covering(program(
        &s, plain_vertex,
        "uniform sampler2DArray first; uniform isampler2D second; uniform samplerCube last;"
        "in vec2 uv; out vec4 color; void main() {"
        "  ivec4 b = texelFetch(second, ivec2(gl_FragCoord.xy), 0); vec4 c = texture(last, vec3(0, "
        "-1, 0));"
        "  color = vec4(texture(first, vec3(uv, 2)).x, vec3(b.y - b.x, c.x, c.y) / 255.0); }",
        NULL));
    kt_sampler more[KT_MAX_SLOTS - KT_MAX_SAMPLERS] = {[COUNT_OF(more) - 1] = {.texture = cube}};
    show.samplers[0] = (kt_sampler){array, .extras = &(kt_sampler_extras){.first_level = 1}};
    show.samplers[1] = (kt_sampler){integers, .filter = KT_LINEAR};
    show.more_samplers = more;
    show.more_sampler_count = COUNT_OF(more);
    kt_pass passes[] = {pass_of(&fill, 1), pass_of(&show, 1)};
    passes[0].width = passes[0].height = SIDE;
    kt_pass_set_target(passes, 0, (kt_target){array, .slice = {1, 2}, .clear = {1, 1, 1, 1}});
    kt_pass_set_target(passes, 2, (kt_target){integers, .keep = true});
    kt_pass_set_target(passes, 7, (kt_target){cube, .slice.layer = 3, .clear = {20, 30, 0, 0}});
    const kt_frame frame = draw_and_reopen(state, &s, passes, 2);
    assert_shows(&s, 9, 4, 25, 79, 120, 30); // 0.1 is 3/31 in five bits
    assert_agrees(state, &frame, 1, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void samples_depth_and_stencil_last_from_pass_to_pass(void **state) {
    stage s = {0};
    const kt_format formats[] = {KT_RGBA8, KT_DEPTH24, KT_STENCIL8};
    kt_texture *stored[3];
    for (int index = 0; index < 3; index++) {
        stored[index] = texture(
            &s,
            (kt_texture_desc){.format = formats[index], .kind = KT_TEXTURE_SAMPLES, .layers = 4});
    }
    const kt_shader *red =
        program(&s, plain_vertex, "out vec4 c; void main() { c = vec4(1, 0, 0, 1); }", NULL);
    kt_draw first = covering(red), second = kt_draw_of_clear(&(kt_vec4){0, 1, 0, 1}, 0.5f);
    first.extras = &(kt_draw_extras){
        .masked_samples = 0xC, .maps_depth = true, .near_depth = 0.75f, .far_depth = 0.25f};
    first.depth.write = first.clockwise = true;
    first.stencil = (kt_stencil_state){true, 1, .back.pass = KT_STENCIL_REPLACE,
                                       .back_differs = true, .back_reference = 7};
    second.depth.test = KT_LESS;
    second.stencil = (kt_stencil_state){true, 7, .front.test = KT_EQUAL, .back.test = KT_EQUAL};
    kt_pass passes[] = {pass_of(&first, 1), pass_of(&second, 1), pass_of(NULL, 0)};
    for (int index = 0; index < 2; index++) {
        passes[index].samples = 4;
        kt_pass_set_target(&passes[index], 0, (kt_target){stored[0], .keep = index});
        kt_pass_set_target(&passes[index], KT_DEPTH_TARGET,
                           (kt_target){stored[1], .keep = index, .clear.x = 1});
        kt_pass_set_target(&passes[index], KT_STENCIL_TARGET,
                           (kt_target){stored[2], .keep = index});
    }
    passes[2].copies = &(kt_copy){stored[0], .from = {0, 0, SIDE, SIDE}, .to = {SIDE, 0, 0, SIDE}};
    passes[2].copy_count = 1;
    const kt_frame frame = draw_and_reopen(state, &s, passes, 3);
    assert_shows(&s, 3, 3, 128, 0, 0, 128);
    assert_shows(&s, SIDE - 3, 3, 0, 128, 0, 128);
    assert_agrees(state, &frame, 1, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void copies_and_made_levels(void **state) {
    stage s = {0};
    const uint8_t greys[] = {0, 100, 40, 220}, stencils[] = {0, 9, 9, 9};
    const float depths[] = {1, 1, 0.1f, 1};
    const kt_corners two = {0, 0, 2, 2}, all = {0, 0, SIDE, SIDE};
    kt_texture *grey = texture(&s, (kt_texture_desc){2, .format = KT_L8, .pixels = greys});
    kt_texture *chain = texture(&s, (kt_texture_desc){.format = KT_RGB8, .supplied_levels = 6});
    const kt_copy copies[] = {
        {grey, .from = two, .to = all, .linear = true},
        {texture(&s, (kt_texture_desc){2, .format = KT_STENCIL8, .pixels = stencils}),
         .target = KT_STENCIL_TARGET, two, all},
        {texture(&s, (kt_texture_desc){2, .format = KT_DEPTH32F, .pixels = depths}),
         .target = KT_DEPTH_TARGET, two, all},
        {chain, .from = all, .to = all, .scissor_test = true, .scissor = {0, 0, SIDE, SIDE - 1}}};
    kt_draw show = covering(program(
        &s, plain_vertex,
        "uniform sampler2D first; out vec4 c; void main() { c = textureLod(first, vec2(0), 5.0); }",
        NULL));
    show.samplers[0] = (kt_sampler){
        chain, .extras = &(kt_sampler_extras){.swizzle = {KT_SWIZZLE_ALPHA, KT_SWIZZLE_ZERO}}};
    show.depth.test = KT_LESS;
    show.stencil = (kt_stencil_state){true, 9, .front.test = KT_EQUAL};
    show.scissor_test = true;
    show.scissor = (kt_rect){SIDE / 4, 0, SIDE, SIDE};
    kt_pass passes[] = {pass_of(NULL, 0), pass_of(&show, 1)};
    passes[0].color = chain;
    passes[0].made_levels = 5;
    passes[0].copies = copies;
    passes[0].copy_count = 1;
    passes[1].copies = copies + 1;
    passes[1].copy_count = 3;
    const kt_frame frame = draw_and_reopen(state, &s, passes, 2);
    assert_shows(&s, 15, 0, 47, 47, 47, 255); // 7.5 sixteenths of the way from 0 to 100
    assert_shows(&s, 0, SIDE - 2, 40, 40, 40, 255);
    assert_shows(&s, 0, SIDE - 1, 0, 0, 0, 0);
    assert_int_equal(s.pixels[3][SIDE - 1][0], 255);
    assert_near(s.pixels[3][SIDE - 1][2], 90, 1);
    assert_agrees(state, &frame, 2, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void typed_streams_restart_for_each_instance(void **state) {
    stage s = {0};
    const int16_t corners[] = {9, 9, 0, 0, 4, 0, 4, 4, 0, 4, 0, 8, 4, 8, 4, 12};
    const uint8_t indices[] = {0, 1, 2, 3, 255, 4, 5, 6}, tints[] = {0, 200, 0, 100};
    const int8_t number = -5;
    const kt_typed_stream attributes[] = {{corners, sizeof corners, 4, 0, 2, KT_INT16, KT_AS_FLOAT},
                                          {tints + 1, 3, 2, 2, 1, KT_UINT8, KT_NORMALIZED},
                                          {&number, 1, 0, 0, 1, KT_INT8, KT_AS_BITS}};
    kt_draw draw = covering(program(
        &s,
        "layout(location = 0) in vec2 at; layout(location = 1) in float tint; layout(location = 2) "
        "in ivec4 n;"
        "flat out vec4 own; void main() { own = vec4(tint, vec3(gl_VertexID, -n.x, n.w) / 255.0);"
        "  gl_Position = vec4((at + vec2(6 * gl_InstanceID, 0)) / 16.0 - 1.0, 0, 1); }",
        "flat in vec4 own; out vec4 c; void main() { c = own; }", NULL));
    draw.streams = &(kt_streams){attributes, 3, KT_TRIANGLE_FAN, 8, indices, 1, true, 1, 5};
    const kt_pass pass = pass_of(&draw, 1);
    const kt_frame frame = draw_and_reopen(state, &s, &pass, 1);
    assert_shows(&s, 9, 0, 200, 3, 5, 1);
    assert_shows(&s, 12, 3, 100, 4, 5, 1);
    assert_shows(&s, 27, 8, 0, 7, 5, 1); // its tint lies beyond the stream
    assert_shows(&s, 3, 5, 0, 0, 0, 0);
    assert_agrees(state, &frame, 0, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void feedback_is_drawn_by_a_later_pass(void **state) {
    stage s = {0};
    float captured[3 * 2 + 1] = {0};
    int32_t numbers[6] = {0};
    kt_counts counts = {0};
    kt_draw draws[] = {
        covering(program(
            &s,
            "layout(location = 0) in vec2 at; out vec2 halved[2]; flat out int n; void main() {"
            "  halved[1] = at / 2.0; n = -gl_VertexID; gl_Position = vec4(at, 0, 1); }",
            "out vec4 c; void main() { c = vec4(1); }", (const char *[]){"n", "halved[1]", NULL})),
        covering(program(&s, plain_vertex, "out vec4 c; void main() { c = vec4(1); }", NULL))};
    const kt_glsl_capture *names = kt_glsl_describe(s.programs[0])->captures;
    draws[0].extras = &(kt_draw_extras){.only_vertices = true,
                                        .feedback = {{captured, sizeof captured, names[1].first, 2},
                                                     {numbers, sizeof numbers, names[0].first, 1}},
                                        .counts = &counts};
    draws[1].streams = &(kt_streams){
        &(kt_typed_stream){captured, sizeof captured, 8, .components = 2}, 1, .count = 3};
    draws[1].extras = &(kt_draw_extras){.counts = &counts};
    const kt_pass passes[] = {pass_of(&draws[0], 1), pass_of(&draws[1], 1)};
    const kt_frame frame = draw_and_reopen(state, &s, passes, 2);
    for (int backend = 0; backend < 2; backend++) {
        assert_memory_equal(captured, ((float[]){-0.5f, -0.5f, 0.5f, -0.5f, -0.5f, 0.5f, 0}),
                            sizeof captured);
        assert_memory_equal(numbers, ((int32_t[]){0, -1, -2, 0, 0, 0}), sizeof numbers);
        assert_memory_equal(&counts, (&(kt_counts){15 * 16 / 2, 3, 1}), sizeof counts);
        memset(captured, 0, sizeof captured);
        counts = (kt_counts){0};
        const kt_backend *gl = &gl_pair_of(state)->gl;
        assert_succeeds(gl->render(gl->state, &frame, &error) == KT_RENDERED, error);
    }
    assert_shows(&s, 9, 9, 255, 255, 255, 255);
    assert_shows(&s, 20, 20, 0, 0, 0, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void shadow_samplers_compare_and_limit_their_reference(void **state) {
    stage s = {0};
    const uint16_t depths[] = {0x4000, 0xFFFF};
    kt_draw draw =
        covering(program(&s, plain_vertex,
                         "uniform sampler2DShadow first; in vec2 uv; out vec4 c;"
                         "void main() { c = vec4(texture(first, vec3(uv, 2.0 * uv.y))); }",
                         NULL));
    draw.samplers[0] =
        (kt_sampler){texture(&s, (kt_texture_desc){2, 1, KT_DEPTH16, .pixels = depths}), KT_NEAREST,
                     .compare = KT_LESS_EQUAL};
    const kt_pass pass = pass_of(&draw, 1);
    const kt_frame frame = draw_and_reopen(state, &s, &pass, 1);
    assert_shows(&s, 0, 3, 255, 255, 255, 255);
    assert_shows(&s, 0, 4, 0, 0, 0, 0);
    assert_shows(&s, SIDE - 1, SIDE - 1, 255, 255, 255, 255);
    assert_agrees(state, &frame, 0, 0);
    assert_legal(state, &frame);
    release(&s);
}

static void opengl_names_what_it_cannot_do(void **state) {
    stage s = {0};
    const kt_backend *gl = &gl_pair_of(state)->gl;
    const kt_draw clear = kt_draw_of_clear(&(kt_vec4){0}, 0);
    kt_pass passes[] = {pass_of(NULL, 0), pass_of(&clear, 1), pass_of(NULL, 0)};
    passes[0].color = texture(&s, (kt_texture_desc){.format = KT_LA8});
    passes[1].color = texture(&s, (kt_texture_desc){.format = KT_R8UI});
    passes[2].color =
        texture(&s, (kt_texture_desc){.format = KT_R8UI, .kind = KT_TEXTURE_SAMPLES, .layers = 4});
    assert_true(kt_texture_write(passes[2].color, (kt_region){.layer = 1, 1, 1, 1}, "\1",
                                 (kt_texel_layout){.format = KT_R8UI}));
    passes[2].samples = 4;
    passes[2].keep_color = true;
    const char *const causes[] = {"color target of la8", "neither integers",
                                  "cannot upload the samples"};
    for (size_t index = 0; index < COUNT_OF(passes); index++) {
        const kt_frame frame = {.passes = &passes[index], .pass_count = 1};
        assert_int_equal(gl->render(gl->state, &frame, &error), KT_UNSUPPORTED);
        assert_contains(error.message, causes[index]);
    }
    release(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_targets_are_layers_and_levels_of_any_format),
        cmocka_unit_test(samples_depth_and_stencil_last_from_pass_to_pass),
        cmocka_unit_test(copies_and_made_levels),
        cmocka_unit_test(typed_streams_restart_for_each_instance),
        cmocka_unit_test(feedback_is_drawn_by_a_later_pass),
        cmocka_unit_test(shadow_samplers_compare_and_limit_their_reference),
        cmocka_unit_test(opengl_names_what_it_cannot_do),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
