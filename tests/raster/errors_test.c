// Each misuse of the library is refused, with a message that names it.
#include <karat/shader.h>

#include "canvas.h"
#include "probes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A valid frame, for a test to spoil in one place.
typedef struct subject {
    kt_frame frame;
    kt_pass pass;
    kt_draw draw;
    kt_output output;
} subject;

typedef struct fixture {
    kt_context *context;
    kt_mesh *mesh;
    kt_texture *color, *depth, *small_depth;
    kt_surface_uniforms uniforms;
    uint32_t pixels[4 * 4];
} fixture;

static int set_up(void **state) {
    fixture *f = *state = allocate(1, sizeof *f);
    corner quad[4];
    rectangle(quad, (point){-1, -1}, (point){1, 1}, (kt_vec4){1, 1, 1, 1});
    f->context = kt_context_create(NULL, NULL);
    f->mesh = mesh_of(KT_TRIANGLES, quad, 3);
    f->color = texture_of((kt_texture_desc){.width = 4, .height = 4});
    f->depth = texture_of((kt_texture_desc){.width = 4, .height = 4, .format = KT_DEPTH32F});
    f->small_depth = texture_of((kt_texture_desc){.width = 4, .height = 3, .format = KT_DEPTH32F});
    f->uniforms = kt_surface_uniforms_default();
    return !f->context;
}

static int tear_down(void **state) {
    fixture *f = *state;
    kt_context_destroy(f->context);
    kt_mesh_release(f->mesh);
    kt_texture_release(f->color);
    kt_texture_release(f->depth);
    kt_texture_release(f->small_depth);
    free(f);
    return 0;
}

static void make_valid(fixture *f, subject *s) {
    *s = (subject){
        {.width = 4, .height = 4, .passes = &s->pass, .pass_count = 1},
        {.name = "scene", .draws = &s->draw, .draw_count = 1},
        {.name = "wall", .mesh = f->mesh, .shader = &probe_color, .uniforms = &f->uniforms},
        {.pixels = f->pixels}};
    kt_error error;
    assert_succeeds(kt_render(f->context, &s->frame, &s->output, &error), error);
    memset(f->pixels, 0, sizeof f->pixels);
}

static void check_refused(fixture *f, const subject *s, const char *part) {
    kt_error error;
    if (kt_render(f->context, &s->frame, &s->output, &error)) {
        FAIL_TEST("a frame was accepted that should say \"%s\"", part);
    }
    assert_contains(error.message, part);
    assert_false(kt_render(f->context, &s->frame, &s->output, NULL));
    assert_memory_equal(f->pixels, (uint32_t[COUNT_OF(f->pixels)]){0}, sizeof f->pixels);
}

// The arguments after the message are assignments to `s`.
#define REFUSES(part, ...) (make_valid(f, &s), __VA_ARGS__, check_refused(f, &s, part))

static void a_wrong_frame_or_output(void **state) {
    fixture *f = *state;
    subject s;
    REFUSES("has no passes", s.frame.passes = NULL);
    REFUSES("size is 0x4", s.frame.width = 0);
    REFUSES("size is 4x16385", s.frame.height = KT_MAX_SIZE + 1);
    REFUSES("output", s.output.pixels = NULL);
    REFUSES("stride", s.output.stride = 15);
    REFUSES("stride", s.output.stride = -15);
    REFUSES("format", s.output.format = KT_OUTPUT_RGB565 + 1);

    make_valid(f, &s);
    kt_error error;
    assert_false(kt_render(f->context, &s.frame, NULL, &error));
    assert_contains(error.message, "output");
}

static void a_wrong_pass(void **state) {
    fixture *f = *state;
    subject s;
    REFUSES("pass 0 \"scene\": samples is 3", s.pass.samples = 3);
    REFUSES("pass 0: samples is 16", s.pass.samples = 16, s.pass.name = NULL);
    REFUSES("has no draws", s.pass.draws = NULL);
    REFUSES("convention is 4", s.pass.convention = KT_VULKAN + 1);
    REFUSES("depth_only", s.pass.depth_only = true);
    REFUSES("depth_only", s.pass.depth_only = true, s.pass.depth = f->depth,
            s.pass.color = f->color);
    REFUSES("color target is KT_DEPTH32F", s.pass.color = f->depth);
    REFUSES("depth target is not", s.pass.depth = f->color);
    REFUSES("keep_depth", s.pass.keep_depth = true);
    REFUSES("depth target is 4x3", s.pass.depth = f->small_depth);
}

static void wrong_targets_or_copies(void **state) {
    fixture *f = *state;
    subject s;
    kt_target *third = &s.pass.more_colors[2];
    REFUSES("color 3 target has no layer 0 of a level 1",
            *third = (kt_target){f->color, .slice.level = 1});
    REFUSES("color 3 target has no layer 1", *third = (kt_target){f->color, .slice.layer = 1});
    REFUSES("color 3 target is KT_DEPTH32F", third->texture = f->depth);
    REFUSES("stencil target is not", s.pass.stencil = f->depth);
    REFUSES("keep_stencil", s.pass.keep_stencil = true);
    REFUSES("its size is 3x4", s.pass.width = 3, s.pass.height = 4);
    REFUSES("only 4x4", s.pass.width = 5, s.pass.height = 4, s.pass.color = f->color);
    REFUSES("made_levels needs", s.pass.made_levels = 1);
    REFUSES("made_levels is 1", s.pass.made_levels = 1, s.pass.color = f->color);
    REFUSES("no copies", s.pass.copy_count = 1);
    kt_copy copy;
#define COPIES(...) s.pass.copy_count = 1, s.pass.copies = &copy, copy = (kt_copy){__VA_ARGS__}
    REFUSES("copy 0: it has no source", COPIES(.source = NULL));
    REFUSES("target is 10", COPIES(f->color, .target = KT_TARGET_COUNT));
    REFUSES("no color 1 target", COPIES(f->color, .target = 1));
    REFUSES("holds no depth", COPIES(f->color, .target = KT_DEPTH_TARGET));
    REFUSES("copy 0: it reads a target", COPIES(.source = s.pass.color = f->color));
}

static void wrong_streams_or_extras(void **state) {
    fixture *f = *state;
    subject s;
    kt_streams streams;
    kt_draw_extras extras;
    kt_sampler_extras levels;
#define STREAMS(...) \
    s.draw.mesh = NULL, s.draw.streams = &streams, streams = (kt_streams){__VA_ARGS__}
#define EXTRAS(...)                                      \
    s.draw.extras = &extras, extras = (kt_draw_extras) { \
        __VA_ARGS__                                      \
    }
#define SAMPLES(...)                                                                               \
    s.draw.samplers[0] = (kt_sampler){f->color, .extras = &levels}, levels = (kt_sampler_extras) { \
        __VA_ARGS__                                                                                \
    }
    REFUSES("no mesh, first or count", STREAMS(.count = 3), s.draw.first = 1);
    REFUSES("topology is 7", STREAMS(.topology = KT_LINE_LOOP + 1));
    REFUSES("no attributes", STREAMS(.attribute_count = 1));
    REFUSES("index_bytes is 3", STREAMS(.indices = f, .index_bytes = 3));
    REFUSES("pass the limit", STREAMS(.count = 1 << 16, .instance_count = 1 << 16));
    REFUSES("attribute 0: components is 5",
            STREAMS(&(kt_typed_stream){.components = 5}, .attribute_count = 1));
    REFUSES("far_depth", EXTRAS(.maps_depth = true, .far_depth = NAN));
    REFUSES("feedback 1 takes 99", EXTRAS(.feedback[1] = {f, .count = 99}));
    REFUSES("first_level is 1", SAMPLES(.first_level = 1));
    REFUSES("level_count is 2", SAMPLES(.level_count = 2));
    REFUSES("swizzle[3] is 7", SAMPLES(.swizzle[3] = 7));
}

static void wrong_inputs_to_a_draw(void **state) {
    fixture *f = *state;
    subject s;
    REFUSES("pass 0 \"scene\": draw 0 \"wall\": it has no mesh", s.draw.mesh = NULL);
    REFUSES("first is 2", s.draw.first = 2);
    REFUSES("count is 4294967295", s.draw.first = 1, s.draw.count = UINT32_MAX);
    REFUSES("no shader", s.draw.shader = NULL);
    REFUSES("needs uniforms", s.draw.uniforms = NULL);
    REFUSES("no records", s.draw.record_count = 1);
    kt_sampler *sampler = &s.draw.samplers[7];
    REFUSES("sampler 7 reads a target", sampler->texture = s.pass.color = f->color);
    REFUSES("sampler 7 reads a target", sampler->texture = s.pass.depth = f->depth);
    REFUSES("sampler 7: filter", sampler->texture = f->color,
            sampler->filter = KT_NEAREST_MIP_NEAREST + 1);
    REFUSES("sampler 7: wrap_u", sampler->texture = f->color, sampler->wrap_u = KT_MIRROR + 1);
    REFUSES("sampler 7: wrap_v", sampler->texture = f->color, sampler->wrap_v = KT_MIRROR + 1);
}

static void a_clip_distance_is_a_smooth_varying(void **state) {
    fixture *f = *state;
    subject s;
    kt_shader shader = probe_clipped;
    REFUSES("clip distance 8", s.draw.shader = &shader, shader.clip_count = 9);
    shader = probe_clipped;
    REFUSES("clip distance 1", s.draw.shader = &shader, shader.clip_distances[1] = STAGED_FLAT);
    REFUSES("clip distance 1", s.draw.shader = &shader, shader.clip_distances[1] = STAGED_SCREEN);
    // The pixel stage never sees what is only captured.
    kt_shader_code code = *shader.code[KT_ISA_PORTABLE];
    code.captured_count = 1;
    shader.code[KT_ISA_PORTABLE] = &code;
    REFUSES("clip distance 1", s.draw.shader = &shader, shader.clip_distances[1] = STAGED_VARYINGS);
}

static void wrong_state_in_a_draw(void **state) {
    fixture *f = *state;
    subject s;
    REFUSES("viewport is 4x0", s.draw.viewport.width = 4);
    REFUSES("viewport", s.draw.viewport = (kt_rect){INT32_MIN, 0, 4, 4});
    REFUSES("scissor is -1x0", s.draw.scissor_test = true, s.draw.scissor.width = -1);
    REFUSES("depth.bias", s.draw.depth.bias = NAN);
    REFUSES("depth.slope_bias", s.draw.depth.slope_bias = INFINITY);
    REFUSES("depth.bias_limit", s.draw.depth.bias_limit = -1);
    REFUSES("depth.test", s.draw.depth.test = KT_NEVER + 1);
    REFUSES("size is 257", s.draw.size = KT_MAX_POINT_SIZE + 1);
    REFUSES("size", s.draw.size = NAN);
    REFUSES("cull", s.draw.cull = KT_CULL_FRONT + 1);
    REFUSES("masked_channels", s.draw.masked_channels = 16);
    REFUSES("blend.color.source", s.draw.blend.color.source = KT_ONE_MINUS_SRC1_ALPHA + 1);
    REFUSES("blend.color.destination",
            s.draw.blend.color.destination = KT_ONE_MINUS_SRC1_ALPHA + 1);
    REFUSES("blend.color.op", s.draw.blend.color.op = KT_BLEND_MAX + 1);
    REFUSES("blend.alpha.source", s.draw.blend.alpha.source = KT_ONE_MINUS_SRC1_ALPHA + 1);
    REFUSES("blend.alpha.destination",
            s.draw.blend.alpha.destination = KT_ONE_MINUS_SRC1_ALPHA + 1);
    REFUSES("blend.alpha.op", s.draw.blend.alpha.op = KT_BLEND_MAX + 1);
    REFUSES("stencil test", s.draw.stencil.front.test = KT_NEVER + 1);
    REFUSES("stencil fail", s.draw.stencil.back.fail = KT_STENCIL_DECREMENT_WRAP + 1);
    REFUSES("stencil depth_fail", s.draw.stencil.front.depth_fail = KT_STENCIL_DECREMENT_WRAP + 1);
    REFUSES("stencil pass", s.draw.stencil.back.pass = KT_STENCIL_DECREMENT_WRAP + 1);
}

static void a_false_derivative_declaration_fails_the_frame(void **state) {
    fixture *f = *state;
    for (int n = 0; n < 4; n++) {
        subject s;
        make_valid(f, &s);
        s.draw.shader = n % 2 ? &probe_declares_nothing : &probe_declares_too_few;
        s.draw.blend.enabled = n / 2;
        s.draw.blend.color = blend_add.color;
        kt_error error;
        assert_false(kt_render(f->context, &s.frame, &s.output, &error));
        assert_contains(error.message, s.draw.shader->name);
        assert_contains(error.message, "KT_DERIVES");
    }
}

// Creation fails, and a failed update leaves the mesh as it was.
static void check_mesh_refused(kt_mesh *mesh, kt_mesh_desc desc, const char *part) {
    kt_error error;
    assert_null(kt_mesh_create(&desc, &error));
    assert_contains(error.message, part);
    const uint64_t revision = kt_mesh_revision(mesh);
    assert_false(kt_mesh_update(mesh, &desc, NULL));
    assert_int_equal(kt_mesh_revision(mesh), revision);
    assert_int_equal(kt_mesh_primitive_count(mesh), 1);
}

static void a_wrong_mesh(void **state) {
    kt_mesh *mesh = ((fixture *)*state)->mesh;
    const float data[16] = {0};
    const kt_stream fine = {data, 3, 0};
    check_mesh_refused(mesh, (kt_mesh_desc){.vertex_count = 3}, "KT_POSITION has no data");
    check_mesh_refused(mesh, (kt_mesh_desc){KT_TRIANGLES, 3, {fine, {data, 5, 0}}, NULL, 0},
                       "KT_NORMAL has 5 components");
    check_mesh_refused(mesh, (kt_mesh_desc){KT_POINTS + 1, 3, {fine}, NULL, 0}, "not a topology");
    check_mesh_refused(mesh, (kt_mesh_desc){KT_LINES, 3, {fine}, NULL, 0}, "not a multiple of 2");
    check_mesh_refused(mesh, (kt_mesh_desc){KT_POINTS, UINT32_MAX, {fine}, NULL, 0}, "limits");
    check_mesh_refused(mesh, (kt_mesh_desc){KT_TRIANGLES, 3, {fine}, (uint32_t[]){0, 1, 3}, 3},
                       "index 2 is 3");
}

static void a_wrong_texture(void **state) {
    (void)state;
    static const struct {
        kt_texture_desc desc;
        const char *part;
    } cases[] = {{{.width = 0, .height = 1}, "size is 0x1"},
                 {{.width = 1, .height = KT_MAX_SIZE + 1}, "size is 1x16385"},
                 {{.width = 1, .height = 1, .format = KT_FORMAT_COUNT}, "not a format"},
                 {{.width = 1, .height = 1, .format = KT_R32I, .mips = true}, "mips"}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        kt_error error;
        assert_null(kt_texture_create(&cases[n].desc, &error));
        assert_contains(error.message, cases[n].part);
    }
}

static void a_wrong_context(void **state) {
    (void)state;
    kt_error error;
    assert_null(kt_context_create(&(kt_context_desc){.threads = KT_MAX_THREADS + 1}, &error));
    assert_contains(error.message, "257 threads");
    const kt_isa foreign = kt_isa_available(KT_ISA_NEON) ? KT_ISA_SSE2 : KT_ISA_NEON;
    assert_null(kt_context_create(&(kt_context_desc){.isa = foreign}, &error));
    assert_contains(error.message, kt_isa_name(foreign));
    assert_null(kt_context_create(&(kt_context_desc){.isa = KT_ISA_COUNT}, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_frame_or_output),
        cmocka_unit_test(a_wrong_pass),
        cmocka_unit_test(wrong_targets_or_copies),
        cmocka_unit_test(wrong_streams_or_extras),
        cmocka_unit_test(wrong_inputs_to_a_draw),
        cmocka_unit_test(a_clip_distance_is_a_smooth_varying),
        cmocka_unit_test(wrong_state_in_a_draw),
        cmocka_unit_test(a_false_derivative_declaration_fails_the_frame),
        cmocka_unit_test(a_wrong_mesh),
        cmocka_unit_test(a_wrong_texture),
        cmocka_unit_test(a_wrong_context),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
