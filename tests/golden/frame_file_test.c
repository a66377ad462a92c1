// Exported frames load as the frames that they were.
#include "gl_support.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 60, PASSES = 3, DRAWS = 4, LIGHTS = 20, SIDE = 24 };

typedef struct sample {
    kt_frame frame;
    kt_pass passes[PASSES];
    kt_draw draws[PASSES][DRAWS];
    kt_surface_uniforms uniforms[PASSES][DRAWS];
    kt_light lights[LIGHTS];
    kt_mesh *meshes[3];
    kt_texture *picture, *color, *depth;
    kt_shader own; // a user's
    random_source random;
} sample;

#define PICK(limit) random_below(&s->random, limit)
#define ANY(low, high) random_between(&s->random, low, high)

static void fill_floats(sample *s, void *floats, size_t size) {
    for (size_t index = 0; index < size / sizeof(float); index++) {
        ((float *)floats)[index] = ANY(0, 1);
    }
}

static kt_texture *noisy_texture(sample *s, kt_format format, bool mips) {
    float texels[SIDE * SIDE * 4];
    fill_floats(s, texels, sizeof texels);
    kt_error error;
    kt_texture *texture =
        kt_texture_create(&(kt_texture_desc){SIDE, SIDE, format, mips, .pixels = texels}, &error);
    assert_succeeds(texture, error);
    return texture;
}

static void vary_face(sample *s, kt_stencil_face *face) {
    face->test = PICK(2) ? KT_ALWAYS : PICK(8);
    face->fail = PICK(8);
    face->depth_fail = PICK(8);
    face->pass = PICK(8);
}

static void vary_equation(sample *s, kt_blend_equation *equation) {
    equation->source = PICK(15);
    equation->destination = PICK(15);
    equation->op = PICK(5);
}

static void vary_rect(sample *s, kt_rect *rect) {
    rect->x = (int32_t)PICK(8) - 4;
    rect->y = (int32_t)PICK(8) - 4;
    rect->width = 10 + (int32_t)PICK(SIDE);
    rect->height = 10 + (int32_t)PICK(SIDE);
}

static void vary_state(sample *s, kt_draw *draw) {
    vary_rect(s, &draw->viewport);
    vary_rect(s, &draw->scissor);
    draw->scissor_test = PICK(2);
    draw->cull = PICK(3);
    draw->clockwise = PICK(2);
    draw->size = ANY(0, 4);
    draw->depth.test = PICK(8);
    draw->depth.write = PICK(2);
    fill_floats(s, &draw->depth.bias, 3 * sizeof(float));
    draw->stencil.enabled = PICK(2);
    draw->stencil.reference = (uint8_t)PICK(256);
    draw->stencil.ignore_bits = (uint8_t)PICK(256);
    draw->stencil.protect_bits = (uint8_t)PICK(256);
    vary_face(s, &draw->stencil.front);
    vary_face(s, &draw->stencil.back);
    draw->blend.enabled = PICK(2);
    vary_equation(s, &draw->blend.color);
    vary_equation(s, &draw->blend.alpha);
    fill_floats(s, &draw->blend.constant, sizeof(kt_vec4));
    draw->masked_channels = (uint8_t)PICK(16);
}

static void vary_draw(sample *s, kt_draw *draw, kt_surface_uniforms *uniforms, bool last_pass) {
    *uniforms = kt_surface_uniforms_default();
    uniforms->shading = (int32_t)PICK(3);
    fill_floats(s, &uniforms->color, sizeof(kt_vec4));
    fill_floats(s, &uniforms->ambient, sizeof(kt_vec3));
    draw->name = PICK(2) ? "a \"draw\" \xC3\xA9" : NULL;
    draw->mesh = s->meshes[PICK(3)];
    draw->first = PICK(4);
    draw->count = PICK(8);
    draw->transform = kt_mat4_identity();
    fill_floats(s, draw->transform.m[3], sizeof(kt_vec2));
    draw->window_space = PICK(8) == 0;
    draw->shader = (const kt_shader *[]){&kt_shader_surface, &kt_shader_cutout, &s->own}[PICK(3)];
    draw->uniforms = uniforms;
    draw->records = s->lights;
    draw->record_count = PICK(LIGHTS + 1);
    kt_sampler *sampler = &draw->samplers[PICK(2) ? KT_SLOT_COLOR : KT_MAX_SAMPLERS - 1];
    sampler->texture =
        last_pass ? (kt_texture *[]){s->picture, s->color, s->depth}[PICK(3)] : s->picture;
    sampler->filter = PICK(3);
    sampler->wrap_u = PICK(3);
    sampler->wrap_v = PICK(3);
    sampler->undecoded = PICK(2);
    vary_state(s, draw);
}

static void vary_pass(sample *s, uint32_t index) {
    kt_pass *pass = &s->passes[index];
    const bool last = index == PASSES - 1;
    pass->name = last ? "last" : NULL;
    pass->depth = last ? NULL : s->depth;
    pass->depth_only = !last && PICK(3) == 0;
    pass->color = last || pass->depth_only ? NULL : s->color;
    pass->samples = 1U << PICK(4);
    pass->convention = PICK(4);
    pass->keep_color = PICK(2);
    pass->keep_depth = !last && PICK(2);
    fill_floats(s, &pass->clear_color, sizeof(kt_vec4));
    pass->clear_depth = ANY(0, 1);
    pass->clear_stencil = (uint8_t)PICK(256);
    pass->draws = s->draws[index];
    pass->draw_count = DRAWS;
    for (size_t draw = 0; draw < DRAWS; draw++) {
        vary_draw(s, &s->draws[index][draw], &s->uniforms[index][draw], last);
    }
}

// Padding stays zero, so that structs can be compared whole.
static sample *sample_create(uint64_t seed) {
    sample *s = calloc(1, sizeof *s);
    assert_non_null(s);
    s->random.state = seed;
    s->own = kt_shader_surface;
    s->own.name = "own";
    for (kt_topology topology = KT_TRIANGLES; topology <= KT_POINTS; topology++) {
        s->meshes[topology] = random_mesh(topology, 12, seed);
    }
    s->picture = noisy_texture(s, PICK(2) ? KT_RGBA8 : KT_SRGBA8, true);
    s->color = noisy_texture(s, PICK(KT_DEPTH32F), false);
    s->depth = noisy_texture(s, KT_DEPTH32F, false);
    for (size_t index = 0; index < LIGHTS; index++) {
        fill_floats(s, &s->lights[index].color, 3 * sizeof(kt_vec3) + 3 * sizeof(float));
        s->lights[index].kind = (int32_t)PICK(3);
    }
    for (uint32_t index = 0; index < PASSES; index++) {
        vary_pass(s, index);
    }
    s->frame = (kt_frame){SIDE, SIDE - 3, PICK(2), s->passes, .pass_count = PASSES};
    return s;
}

static void sample_destroy(sample *s) {
    for (size_t index = 0; index < COUNT_OF(s->meshes); index++) {
        kt_mesh_release(s->meshes[index]);
    }
    kt_texture_release(s->picture);
    kt_texture_release(s->color);
    kt_texture_release(s->depth);
    free(s);
}

static kt_frame_file *export_and_open(const kt_frame *frame, const kt_shader *own) {
    const kt_user_shaders shaders = {&(kt_user_shader){own, NULL}, own != NULL};
    kt_error error;
    assert_succeeds(kt_frame_export(frame, scratch_path("frame").text, &shaders, &error), error);
    kt_frame_file *file = kt_frame_file_open(scratch_path("frame").text, &shaders, &error);
    assert_succeeds(file, error);
    return file;
}

static void assert_same_names(const char *a, const char *b) {
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

// By bytes, so that a field that the format lacks fails.
static void assert_same_draws(const kt_draw *made, const kt_draw *loaded) {
    assert_same_names(made->name, loaded->name);
    assert_memory_equal(made->uniforms, loaded->uniforms, made->shader->uniforms.size);
    assert_memory_equal(made->records, loaded->records, made->record_count * sizeof(kt_light));
    kt_draw copy;
    memcpy(&copy, loaded, sizeof copy);
    copy.name = made->name, copy.mesh = made->mesh;
    copy.uniforms = made->uniforms, copy.records = made->records;
    for (size_t slot = 0; slot < KT_MAX_SAMPLERS; slot++) {
        assert_int_equal(!copy.samplers[slot].texture, !made->samplers[slot].texture);
        copy.samplers[slot].texture = made->samplers[slot].texture;
    }
    assert_memory_equal(made, &copy, sizeof copy);
}

static void assert_same_passes(const kt_pass *made, const kt_pass *loaded) {
    assert_same_names(made->name, loaded->name);
    kt_pass copy;
    memcpy(&copy, loaded, sizeof copy);
    copy.name = made->name, copy.draws = made->draws;
    copy.color = made->color, copy.depth = made->depth;
    assert_memory_equal(made, &copy, sizeof copy);
    for (uint32_t index = 0; index < made->draw_count; index++) {
        assert_same_draws(&made->draws[index], &loaded->draws[index]);
    }
}

static kt_image render(void **state, const kt_frame *frame) {
    const kt_renderer *renderer = *state;
    kt_image image;
    kt_error error;
    assert_succeeds(
        kt_backend_render(&renderer->backend, NULL, frame, &image, &error) == KT_RENDERED, error);
    return image;
}

static void assert_renders_as(void **state, const kt_frame *frame, const kt_image *expected) {
    kt_image image = render(state, frame);
    kt_difference difference;
    assert_int_equal(kt_image_compare(expected, &image, &difference), KT_MATCH);
    kt_image_free(&image);
}

static void random_frames_keep_their_fields_and_their_bits(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sample *s = sample_create(seed);
        kt_frame_file *file = export_and_open(&s->frame, &s->own);
        const kt_frame *loaded = kt_frame_file_frame(file);
        assert_int_equal(loaded->pass_count, PASSES);
        for (size_t index = 0; index < PASSES; index++) {
            assert_same_passes(&s->passes[index], &loaded->passes[index]);
        }
        kt_image expected = render(state, &s->frame);
        assert_renders_as(state, loaded, &expected);
        assert_renders_as(state, kt_frame_file_frame(file), &expected); // the targets start anew
        kt_image_free(&expected);
        kt_frame_file_close(file);
        sample_destroy(s);
    }
}

static void every_float_keeps_its_bits(void **state) {
    (void)state;
    static const uint32_t special[] = {0x80000000, 1,          0x007FFFFF, 0x7F7FFFFF,
                                       0xFF7FFFFF, 0x7F800000, 0xFF800000, 0x7FC00000,
                                       0xFFC00000, 0x7F800001, 0x15AE43FD};
    sample *s = sample_create(1);
    for (size_t index = 0; index < PASSES * DRAWS * 16; index++) {
        const uint32_t bits = index < COUNT_OF(special) ? special[index] : random_bits(&s->random);
        kt_mat4 *world = &s->uniforms[index / 16 / DRAWS][index / 16 % DRAWS].world;
        memcpy(&world->m[index / 4 % 4][index % 4], &bits, sizeof bits);
    }
    kt_frame_file *file = export_and_open(&s->frame, &s->own);
    for (size_t index = 0; index < PASSES; index++) {
        assert_same_passes(&s->passes[index], &kt_frame_file_frame(file)->passes[index]);
    }
    kt_frame_file_close(file);
    sample_destroy(s);
}

// Their lists are written apart, and then take the places of marks that look like these names.
static void a_thousand_draws_keep_their_passes(void **state) {
    (void)state;
    enum { MANY = 1001 };
    static kt_draw draws[MANY];
    sample *s = sample_create(2);
    for (size_t index = 0; index < MANY; index++) {
        memcpy(&draws[index], &s->draws[PASSES - 1][index % DRAWS], sizeof *draws);
    }
    s->passes[0].name = "\\u0000";
    s->passes[0].draw_count = 0;
    s->passes[PASSES - 1].name = "\"\\u0000\"";
    s->passes[PASSES - 1].draws = draws;
    s->passes[PASSES - 1].draw_count = MANY;
    kt_frame_file *file = export_and_open(&s->frame, &s->own);
    for (size_t index = 0; index < PASSES; index++) {
        assert_same_passes(&s->passes[index], &kt_frame_file_frame(file)->passes[index]);
    }
    kt_frame_file_close(file);
    sample_destroy(s);
}

static void an_empty_mesh_and_a_draw_without_a_shader_load(void **state) {
    (void)state;
    kt_mesh *mesh = kt_mesh_create(&(kt_mesh_desc){0}, NULL);
    const kt_pass pass = {.depth = blank_texture(KT_DEPTH32F, 2, 2, false),
                          .depth_only = true,
                          .draws = &(kt_draw){.mesh = mesh},
                          .draw_count = 1};
    kt_frame_file *file = export_and_open(&(kt_frame){.passes = &pass, .pass_count = 1}, NULL);
    const kt_draw *draw = kt_frame_file_frame(file)->passes->draws;
    assert_null(draw->shader);
    assert_int_equal(kt_mesh_primitive_count(draw->mesh), 0);
    kt_frame_file_close(file);
    kt_texture_release(pass.depth);
    kt_mesh_release(mesh);
}

static void the_first_scene_of_each_suite_folder_keeps_its_bits(void **state) {
    glob_t scenes;
    assert_int_equal(glob("golden/suite/*/1-*.xml", 0, NULL, &scenes), 0);
    for (size_t index = 0; index < scenes.gl_pathc; index++) {
        kt_error error;
        kt_input *input = kt_input_open(*state, scenes.gl_pathv[index], &error);
        const kt_frame *frame = input ? kt_input_frame(input, NULL, &error) : NULL;
        assert_succeeds(frame, error);
        kt_frame_file *file = export_and_open(frame, NULL);
        kt_image expected = render(state, frame);
        assert_renders_as(state, kt_frame_file_frame(file), &expected);
        kt_image_free(&expected);
        kt_frame_file_close(file);
        kt_input_close(input);
    }
    globfree(&scenes);
}

static uint32_t named_bytes(const kt_layout *layout) {
    uint32_t total = 0;
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const kt_uniform_shape shape = kt_uniform_shape_of(layout->fields[index].type);
        total += 4 * shape.columns * shape.rows * layout->fields[index].count;
    }
    return total;
}

static void stock_shaders_name_all_their_fields_and_have_twins(void **state) {
    (void)state;
    for (const kt_shader *const *each = kt_stock_shaders(); *each; each++) {
        const kt_shader *shader = *each;
        if (named_bytes(&shader->uniforms) != shader->uniforms.size ||
            named_bytes(&shader->record) != shader->record.size || !kt_glsl_twin(shader, NULL)) {
            FAIL_TEST("%s would not export whole", shader->name);
        }
    }
}

// These files must never be exported again: they stand for what users have stored.
static void a_frame_of_version_1_still_gives_its_image(void **state) {
    kt_error error;
    kt_image expected;
    kt_frame_file *file = kt_frame_file_open("tests/golden/frames/version-1", NULL, &error);
    assert_succeeds(
        file && kt_image_read_png(&expected, "tests/golden/frames/version-1.png", &error), error);
    assert_renders_as(state, kt_frame_file_frame(file), &expected);
    kt_image_free(&expected);
    kt_frame_file_close(file);
}

static int open_cpu(void **state) {
    static kt_renderer renderer;
    *state = &renderer;
    renderer.context = kt_context_create(NULL, NULL);
    return !renderer.context || !kt_backend_open_cpu(&renderer.backend, renderer.context, NULL);
}

static int close_cpu(void **state) {
    kt_renderer *renderer = *state;
    kt_backend_close(&renderer->backend);
    kt_context_destroy(renderer->context);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_frames_keep_their_fields_and_their_bits),
        cmocka_unit_test(every_float_keeps_its_bits),
        cmocka_unit_test(a_thousand_draws_keep_their_passes),
        cmocka_unit_test(an_empty_mesh_and_a_draw_without_a_shader_load),
        cmocka_unit_test(the_first_scene_of_each_suite_folder_keeps_its_bits),
        cmocka_unit_test(stock_shaders_name_all_their_fields_and_have_twins),
        cmocka_unit_test(a_frame_of_version_1_still_gives_its_image),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
