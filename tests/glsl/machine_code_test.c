// Where machine code lies. oracle_test.c checks what it computes.
#include "rig.h"

#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

static const char text[] = "in vec2 at; void main() { color = at.xyxy * at.x + 1.0; }";

static bool has_emitter(void) {
    return kt_isa_available(KT_ISA_AVX2) || kt_isa_available(KT_ISA_NEON);
}

static void check_drawn(kt_glsl_desc desc, bool has_machine_code) {
    rig *r = rig_create(&desc);
    assert_int_equal(kt_glsl_has_machine_code(r->program), has_machine_code);
    rig_draw(r);
    assert_pixel(r, 2, 1, 7.25f, 4.75f, 7.25f, 4.75f);
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    for (char line[4096]; fgets(line, sizeof line, maps);) {
        assert_null(strstr(line, " rwx"));
    }
    (void)fclose(maps);
    rig_destroy(r);
}

static void it_is_made_unless_the_caller_declines(void **state) {
    (void)state;
    kt_glsl_desc desc = desc_of(text);
    check_drawn(desc, has_emitter());
    desc.interpreted = true;
    check_drawn(desc, false);
}

static void a_large_shader_draws_alike(void **state) {
    (void)state;
    rig *r = rig_create(&many_values);
    rig_draw(r);
    assert_pixel(r, 2, 1, 2.5f, 302.5f, 701.5f, 701.5f);
    rig_destroy(r);
}

enum { WIDE = 75, HIGH = 21 };

// The rig's own target is less than a batch.
static kt_texture *drawn_large(const kt_glsl_desc *desc, kt_context *context) {
    rig *r = rig_create(desc);
    kt_sampler *sampler =
        rig_bind(r, "t", &(kt_texture_desc){2, 2, .pixels = "Four texels here", .mips = true});
    sampler->filter = KT_TRILINEAR;
    kt_error error;
    kt_texture *target =
        kt_texture_create(&(kt_texture_desc){WIDE, HIGH, .format = KT_RGBA32F}, &error);
    assert_succeeds(r->pass.color = target, error);
    assert_succeeds(kt_render(context, &r->frame, NULL, &error), error);
    rig_destroy(r);
    return target;
}

// Its rows are longer than the interpreter's, and it steps through the pipeline's inputs itself.
static void whole_batches_with_many_varyings_draw_alike(void **state) {
    (void)state;
    kt_glsl_desc desc = desc_of("in vec2 at; in vec4 a, b, c; uniform sampler2D t; void main() {"
                                "color = texture(t, at * a.xy) * b + sin(a) * c.wzyx + a.z; }");
    desc.vertex.data =
        "#version 300 es\n"
        "layout(location = 0) in vec4 p; out vec2 at; out vec4 a, b, c;"
        "void main() { gl_Position = p; at = p.xy * 9.; a = p.xyxy * vec4(1, 2, 3, 4);"
        "b = a * a.yzwx; c = a - b; }";
    desc.interpreted = true;
    kt_texture *interpreted = drawn_large(&desc, context_for(KT_ISA_PORTABLE));
    const kt_level expected = kt_texture_level(interpreted, 0);
    desc.interpreted = false;
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        kt_texture *target = context_for(isa) ? drawn_large(&desc, context_for(isa)) : NULL;
        for (ptrdiff_t y = 0; target && y < HIGH; y++) {
            assert_memory_equal(
                (const char *)kt_texture_level(target, 0).pixels + y * expected.stride,
                (const char *)expected.pixels + y * expected.stride, WIDE * sizeof(kt_vec4));
        }
        kt_texture_release(target);
    }
    kt_texture_release(interpreted);
}

// It comes last, since the process cannot take this back. Linux has it from 6.3.
static void the_interpreter_serves_where_it_is_forbidden(void **state) {
    (void)state;
    enum { SET_MEMORY_DENY_WRITE_EXECUTE = 65, REFUSE_EXEC_GAIN = 1 };
    if (prctl(SET_MEMORY_DENY_WRITE_EXECUTE, REFUSE_EXEC_GAIN, 0L, 0L, 0L) != 0) {
        skip();
    }
    check_drawn(desc_of(text), false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_made_unless_the_caller_declines),
        cmocka_unit_test(a_large_shader_draws_alike),
        cmocka_unit_test(whole_batches_with_many_varyings_draw_alike),
        cmocka_unit_test(the_interpreter_serves_where_it_is_forbidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
