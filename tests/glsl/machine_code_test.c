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
        cmocka_unit_test(the_interpreter_serves_where_it_is_forbidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
