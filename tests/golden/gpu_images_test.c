// What real GPUs do is legal, and a step further is not. This needs no driver.
#include "gl_support.h"

#define SUITE "golden/suite/"
#define IMAGES "tests/golden/gpu/"

static kt_verdict verdict_on(void **state, const kt_frame *frame, const kt_image *image) {
    const gl_pair *pair = *state;
    kt_error error;
    kt_judgement judgement;
    const kt_judge_desc desc = {frame, .actual = image};
    const kt_verdict verdict = kt_judge(pair->context, &desc, &judgement, &error);
    assert_succeeds(verdict != KT_TROUBLE, error);
    return verdict;
}

// The OpenGL backend drew these on an NVIDIA H100, with driver 580.178.04.
static void images_from_a_gpu_pass(void **state) {
    static const struct {
        const char *image, *scene, *assignment;
    } cases[] = {
        {IMAGES "resolve-2.png", SUITE "02-culling/1-back.xml", "scene.msaa=2"},
        {IMAGES "resolve-8.png", SUITE "15-msaa/8-samples.xml", NULL},
        {IMAGES "lines.png", SUITE "31-lines-and-points/1-lines.xml", "scene.msaa=4"},
        {IMAGES "shadow-weights.png", SUITE "16-shadow-filters/legacy.xml", "scene.srgb=true"},
        {IMAGES "ties-and-rounding.png", SUITE "18-ssao/6-cut-out.xml", "scene.convention=opengl"},
        {IMAGES "fxaa-ties.png", SUITE "15-msaa/2-samples.xml", "fxaa.enabled=true"},
        {IMAGES "fxaa-lines.png", IMAGES "fxaa-lines.xml", NULL},
        {IMAGES "soft-mips.png", IMAGES "soft-mips.xml", NULL},
    };
    const gl_pair *pair = *state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        kt_error error;
        kt_image image;
        assert_succeeds(kt_image_read_png(&image, cases[index].image, &error), error);
        const kt_renderer renderer = {
            .context = pair->context,
            .overrides = {image.width, image.height, &cases[index].assignment,
                          .assignment_count = cases[index].assignment != NULL}};
        kt_scene *scene = kt_renderer_open(&renderer, cases[index].scene, &error);
        const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
        assert_succeeds(frame, error);
        if (verdict_on(state, frame, &image) != KT_MATCH) {
            FAIL_TEST("%s is out of range", cases[index].image);
        }
        kt_scene_destroy(scene);
        kt_image_free(&image);
    }
}

enum { SIZE = 64 };

// One grey draw, in pixels, over a darker grey.
typedef struct sketch {
    kt_surface_uniforms uniforms;
    kt_draw draw;
    kt_pass pass;
    kt_frame frame;
} sketch;

static void set_up(sketch *s, const kt_mesh *mesh, uint32_t samples) {
    s->uniforms = kt_surface_uniforms_default();
    s->uniforms.color = (kt_vec4){76.55f / 255, 76.55f / 255, 76.55f / 255, 1};
    s->draw = (kt_draw){
        .mesh = mesh, .window_space = true, .shader = &kt_shader_surface, .uniforms = &s->uniforms};
    s->pass = (kt_pass){.clear_color = {25.55f / 255, 25.55f / 255, 25.55f / 255, 1},
                        .samples = samples,
                        .draws = &s->draw,
                        .draw_count = 1};
    s->frame = (kt_frame){SIZE, SIZE, false, &s->pass, .pass_count = 1};
}

static kt_image drawn(void **state, const sketch *s) {
    const gl_pair *pair = *state;
    kt_error error;
    kt_image image;
    assert_succeeds(kt_backend_render(&pair->cpu, NULL, &s->frame, &image, &error) == KT_RENDERED,
                    error);
    return image;
}

// Samples of 76.55 and 25.55 may be stored as 76 and 25, and their mean of 50.5 as 50.
static void a_resolve_may_round_down_once_more(void **state) {
    enum { COLUMN = 20 };
    sketch s;
    kt_mesh *square = square_mesh();
    set_up(&s, square, 2);
    s.draw.transform = kt_mat4_scaling((kt_vec3){COLUMN + 0.5f, SIZE, 1});
    kt_image image = drawn(state, &s);
    uint8_t(*rows)[SIZE][4] = image.pixels;
    assert_int_equal(rows[0][COLUMN][0], 52);
    for (uint8_t level = 49; level <= 50; level++) {
        for (int y = 0; y < SIZE; y++) {
            rows[y][COLUMN][0] = level;
        }
        assert_int_equal(verdict_on(state, &s.frame, &image),
                         level == 50 ? KT_MATCH : KT_DIFFERENT);
    }
    kt_image_free(&image);
    kt_mesh_release(square);
}

// The GPU is played by a turned square. Karat's own line is 8 pixels high, so only 5.7 wide.
static void a_line_may_be_a_rectangle_of_its_width(void **state) {
    static const float ends[] = {12, 12, 0.5f, 52, 52, 0.5f};
    kt_mesh *square = square_mesh();
    kt_mesh *line = kt_mesh_create(&(kt_mesh_desc){.topology = KT_LINES,
                                                   .vertex_count = 2,
                                                   .attributes[KT_POSITION] = {ends, 3, 0}},
                                   NULL);
    assert_non_null(line);
    const kt_mat4 place = kt_mat4_mul(kt_mat4_translation((kt_vec3){32, 32, 0}),
                                      kt_mat4_rotation((kt_vec3){0, 0, 1}, 45));
    for (int choice = 0; choice < 4; choice++) {
        const float width = choice % 2 ? 10 : 8;
        sketch s, gpu;
        set_up(&s, line, choice / 2 ? 4 : 1);
        s.draw.size = 8;
        set_up(&gpu, square, s.pass.samples);
        gpu.draw.transform = kt_mat4_mul(place, kt_mat4_scaling((kt_vec3){28.284f, width / 2, 1}));
        kt_image image = drawn(state, &gpu);
        assert_int_equal(verdict_on(state, &s.frame, &image), choice % 2 ? KT_DIFFERENT : KT_MATCH);
        kt_image_free(&image);
    }
    kt_mesh_release(line);
    kt_mesh_release(square);
}

// Blends one red over another in a corner, where just the levels from `least` to `most` are legal.
static void assert_blend_range(void **state, float source, float target, kt_blend_equation equation,
                               int least, int most) {
    enum { SIDE = 4 };
    sketch s;
    kt_mesh *square = square_mesh();
    set_up(&s, square, 1);
    s.uniforms.color.x = source / 255;
    s.pass.clear_color.x = target / 255;
    s.draw.transform = kt_mat4_scaling((kt_vec3){SIDE, SIDE, 1});
    s.draw.blend = (kt_blend_state){true, equation, equation, {0.9f, 0.9f, 0.9f, 0.7f}};
    kt_image image = drawn(state, &s);
    uint8_t(*rows)[SIZE][4] = image.pixels;
    for (int level = least - 1; level <= most + 1; level++) {
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            rows[pixel / SIDE][pixel % SIDE][0] = (uint8_t)level;
        }
        if ((verdict_on(state, &s.frame, &image) == KT_MATCH) !=
            (level >= least && level <= most)) {
            FAIL_TEST("the wrong verdict on level %d", level);
        }
    }
    kt_image_free(&image);
    kt_mesh_release(square);
}

// 25.55 may be stored as 25 or 26, which leaves 51.55 or 50.55. The blend may then be 1.5 off.
static void a_subtraction_may_add_two_errors(void **state) {
    const kt_blend_equation difference = {KT_ONE, KT_ONE, KT_BLEND_SUBTRACT};
    assert_blend_range(state, 76.55f, 25.55f, difference, 50, 53);
}

// 0.9 * 73 - 0.3 * 199 is just 6, but 5.47 with 229/255 and 77/255, for which the H200 gives 5.
// With 74, 230/255 and 76/255 it is 7.44.
static void a_blend_constant_may_have_eight_bits(void **state) {
    const kt_blend_equation equation = {KT_ONE_MINUS_CONSTANT_ALPHA, KT_CONSTANT_COLOR,
                                        KT_BLEND_REVERSE_SUBTRACT};
    assert_blend_range(state, 199, 73.55f, equation, 4, 8);
}

// The GPU is played by Karat at another size.
static void a_size_may_be_rounded_to_the_nearest_step(void **state) {
    static const struct {
        float asked, given;
        kt_verdict verdict;
    } cases[] = {{2.4f, 2, KT_MATCH},     {2.4f, 2.5f, KT_MATCH},    {2.4f, 3, KT_DIFFERENT},
                 {2.5f, 2, KT_MATCH},     {2.5f, 3, KT_MATCH},       {2.7f, 2.75f, KT_MATCH},
                 {2.7f, 2, KT_DIFFERENT}, {3, 3.25f, KT_DIFFERENT},  {3, 2.75f, KT_DIFFERENT},
                 {0.3f, 1, KT_MATCH},     {0.3f, 1.5f, KT_DIFFERENT}};
    for (kt_topology topology = KT_LINES; topology <= KT_POINTS; topology++) {
        kt_mesh *mesh = random_mesh(topology, topology == KT_LINES ? 4 : 40, 5);
        for (size_t index = 0; index < COUNT_OF(cases); index++) {
            sketch s;
            set_up(&s, mesh, topology == KT_LINES ? 1 : 4);
            s.draw.window_space = false;
            s.draw.size = cases[index].given;
            kt_image image = drawn(state, &s);
            s.draw.size = cases[index].asked;
            if (verdict_on(state, &s.frame, &image) != cases[index].verdict) {
                FAIL_TEST("topology %d: size %g drawn as %g", (int)topology,
                          (double)cases[index].asked, (double)cases[index].given);
            }
            kt_image_free(&image);
        }
        kt_mesh_release(mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_from_a_gpu_pass),
        cmocka_unit_test(a_resolve_may_round_down_once_more),
        cmocka_unit_test(a_line_may_be_a_rectangle_of_its_width),
        cmocka_unit_test(a_subtraction_may_add_two_errors),
        cmocka_unit_test(a_blend_constant_may_have_eight_bits),
        cmocka_unit_test(a_size_may_be_rounded_to_the_nearest_step),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
