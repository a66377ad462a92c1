// karat trace, as a user runs it.
#include "run.h"

#include <stdlib.h>
#include <string.h>

static void write_shadowed(const char *path, const char *light, const char *more) {
    char text[4096];
    (void)snprintf(
        text, sizeof text,
        "<scene version='1' width='64' height='48' msaa='4'><fxaa/>"
        "<entity name='camera'><transform position='0 3 4' look-at='0 0 0'/><camera/></entity>"
        "<entity name='sun'><transform position='0 5 -4' look-at='0 0 0'/>"
        "<light kind='directional' shadow='esm' shadow-size='64' %s/></entity>"
        "<entity name='sky'><light kind='ambient' intensity='0.2'/></entity>"
        "<entity name='floor'><transform scale='6'/><mesh shape='plane'/></entity>"
        "<entity name='box'><transform position='0 1.5 -1.2'/><mesh shape='cube'/></entity>"
        "%s</scene>",
        light, more);
    scratch_text(path, text);
}

static size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines;
}

static void it_explains_a_shadowed_pixel_on_one_screen(void **state) {
    (void)state;
    write_shadowed("a.xml", "", "");
    const outcome plain = KARAT(0, "trace", "a.xml", "32", "24");
    assert_contains(plain.out, "Pixel 32 24 is 51 51 51 255\n");
    assert_contains(plain.out, "\"floor\" mesh \"plane\" triangle");
    assert_contains(plain.out, "esm.h:");
    assert_contains(plain.out, "light \"sun\" (esm) gives 0: a real shadow");
    assert_contains(plain.out, "the map holds \"box\"");
    assert_contains(plain.out, "resolves to 51 51 51 255");
    assert_contains(plain.out, "\"fxaa\" stores 51 51 51 255");
    assert_true(count_lines(plain.out) <= 48);
    assert_null(strstr(plain.out, "barycentrics"));
    assert_contains(KARAT(0, "trace", "a.xml", "32", "24", "--geometry").out, "barycentrics");
}

static void many_lights_still_fit_the_screen(void **state) {
    (void)state;
#define LAMP                                                                            \
    "<entity><transform position='1 1 1'/><light kind='point' radius='9' shadow='pcf' " \
    "shadow-size='8'/></entity>"
    write_shadowed("many.xml", "", LAMP LAMP LAMP LAMP LAMP LAMP LAMP LAMP LAMP LAMP);
    const outcome result = KARAT(0, "trace", "many.xml", "32", "24");
    assert_true(count_lines(result.out) <= 48);
    assert_contains(result.out, "more steps (--steps)");
    assert_contains(result.out, "a real shadow");
}

static void layers_never_crowd_out_the_surface(void **state) {
    (void)state;
#define PANE(color)                                                                      \
    "<entity><transform position='0 1.5 2' scale='0.5'/><mesh shape='plane'/><material " \
    "shading='unlit' blend='add' depth-write='false' color='" color "'/></entity>"
#define PANES(color) PANE(color) PANE(color) PANE(color) PANE(color)
    write_shadowed("layers.xml", "", PANES("0.01 0 0") PANES("0 0.01 0") PANE("0 0 0"));
    const outcome result = KARAT(0, "trace", "layers.xml", "32", "24");
    assert_true(count_lines(result.out) <= 48);
    assert_contains(result.out, "kept            \"floor\"");
    assert_contains(result.out, "a real shadow");
    assert_contains(result.out, "; RGB is unchanged\n");
}

static void it_follows_a_fetch_to_the_caster(void **state) {
    (void)state;
    write_shadowed("a.xml", "", "");
    assert_contains(
        SHELL(0, "$0 trace a.xml 32 24 --follow | grep -A 9 '^Pass 0' | head -n 40").out,
        "kept            \"box\"");
    assert_contains(KARAT(0, "trace", "a.xml", "32", "32", "--pass", "0").out,
                    "Pixel 32 32 of pass 0 is depth ");
}

static void an_exported_frame_and_a_saved_trace_say_the_same(void **state) {
    (void)state;
    write_shadowed("a.xml", "", "");
    KARAT(0, "export", "a.xml", "-o", "frame");
    SHELL(0, "$0 trace a.xml 32 24 --json > saved.json");
    assert_string_equal(KARAT(0, "trace", "saved.json").out,
                        KARAT(0, "trace", "a.xml", "32", "24").out);
    assert_contains(KARAT(0, "trace", "frame", "32", "24").out, "a real shadow");
    assert_contains(KARAT(0, "trace", "saved.json", "frame").out, "the same values");
}

static void two_runs_part_at_their_first_difference(void **state) {
    (void)state;
    write_shadowed("a.xml", "", "");
    write_shadowed("b.xml", "shadow-bias='30'", "");
    const outcome biased = KARAT(1, "trace", "a.xml", "b.xml", "32", "24");
    assert_contains(biased.out, "A: shadow.bias = ");
    assert_contains(biased.out, "record 0's shadow.bias");

    SHELL(0, "$0 trace a.xml 32 24 --json > a.json");
    SHELL(0, "$0 trace b.xml 32 24 --json > b.json");
    assert_string_equal(KARAT(1, "trace", "a.json", "b.json").out, biased.out);

    SHELL(0, "$0 trace a.xml 32 24 --json --set floor.material.cull=front > c.json");
    assert_contains(KARAT(1, "trace", "a.json", "c.json").out, "in the other:  culled");
    SHELL(0, "$0 trace a.xml 32 24 --json --set fxaa.enabled=false > d.json");
    assert_contains(KARAT(1, "trace", "a.json", "d.json").out, "pass \"fxaa\", which only A has");
}

static void its_command_survives_the_shell(void **state) {
    (void)state;
    write_shadowed("-it's $HOME.xml", "", "");
    const char *const assignments[] = {"floor.material.color=1 0 0"};
    char *command = kt_trace_command(
        "-it's $HOME.xml", &(kt_overrides){64, 48, assignments, .assignment_count = 1}, 32, 24);
    char script[512];
    (void)snprintf(script, sizeof script, "karat() { \"$0\" \"$@\"; }; %s", command);
    assert_contains(SHELL(0, script).out, "Pixel 32 24 is 51 0 0 255");
    free(command);
    command = kt_trace_command("a.xml", &(kt_overrides){.height = 48}, 1, 2);
    assert_string_equal(command, "karat trace a.xml 1 2 --set scene.height=48");
    free(command);
}

static void it_refuses_what_it_cannot_trace(void **state) {
    (void)state;
    write_shadowed("a.xml", "", "");
    scratch_text("broken.json", "{\"karat_trace\": 1,\n\"passes\": [");
    scratch_text("later.json", "{\"karat_trace\": 2}");
    scratch_text("odd.json",
                 "\xEF\xBB\xBF{\"karat_trace\": 1, \"x\": 1, \"passes\": [7, {\"fragments\": "
                 "[{\"visible\": true, \"shader\": 1, \"steps\": [[]]}]}]}");
    REFUSES("pixel (64, 0) lies outside the 64x48 image", "trace", "a.xml", "64", "0");
    REFUSES("is negative", "trace", "a.xml", "3", "-12");
    REFUSES("Y: ", "trace", "a.xml", "1", "1.5");
    REFUSES("needs the pixel", "trace", "a.xml");
    REFUSES("needs the pixel", "trace", "a.xml", "3");
    REFUSES("3 \"scene\"", "trace", "a.xml", "1", "1", "--pass", "scenery");
    REFUSES("broken.json:2", "trace", "broken.json");
    REFUSES("later release", "trace", "later.json");
    REFUSES("is a trace of pixel (1, 0)", "trace", "odd.json", "a.xml", "2", "2");
    KARAT(0, "trace", "odd.json", "--all");
    KARAT(1, "trace", "odd.json", "a.xml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_explains_a_shadowed_pixel_on_one_screen),
        cmocka_unit_test(many_lights_still_fit_the_screen),
        cmocka_unit_test(layers_never_crowd_out_the_surface),
        cmocka_unit_test(it_follows_a_fetch_to_the_caster),
        cmocka_unit_test(an_exported_frame_and_a_saved_trace_say_the_same),
        cmocka_unit_test(two_runs_part_at_their_first_difference),
        cmocka_unit_test(its_command_survives_the_shell),
        cmocka_unit_test(it_refuses_what_it_cannot_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
