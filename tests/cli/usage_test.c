#include "run.h"

#include <stdio.h>
#include <string.h>

static void every_command_has_help_with_an_example(void **state) {
    (void)state;
    const outcome overview = KARAT(0, "--help");
    int count = 0;
    for (const char *line = overview.out; (line = strstr(line + 1, "\n  ")) != NULL; count++) {
        char command[16], example[64];
        assert_int_equal(sscanf(line, "%15s", command), 1);
        (void)snprintf(example, sizeof example, "Example: karat %s", command);
        const outcome help = KARAT(0, command, "--help");
        assert_contains(help.out, example);
        assert_string_equal(help.err, "");
    }
    assert_true(count >= 14);
    assert_contains(KARAT(0, "--version").out, "karat 0.");
}

static void unknown_words_get_the_nearest_name(void **state) {
    (void)state;
    REFUSES("did you mean \"render\"", "rendre");
    REFUSES("did you mean \"--version\"", "--verison");
    REFUSES("did you mean \"--threads\"", "render", "a.xml", "--thraeds=2");
    REFUSES("did you mean \"avx2\"", "render", "a.xml", "--isa", "avx3");
    REFUSES("did you mean \"gl\"", "render", "a.xml", "--backend", "ogl");
    REFUSES("unknown option \"--update\"", "render", "a.xml", "--update");
    REFUSES("unknown option \"-z\"", "render", "a.xml", "-z");
}

static void bad_values_are_named(void **state) {
    (void)state;
    static const char *const sizes[] = {"8",     "8x",      "0x8",         "8x-8",
                                        "8x8x8", "16385x1", "4294967304x8"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        REFUSES(sizes[i], "render", "a.xml", "-o", "a.png", "--size", sizes[i]);
    }
    REFUSES("PNG only", "render", "a.xml", "-o", "a.JPG");
    REFUSES("--threads: \"0\"", "render", "a.xml", "--threads", "0");
    REFUSES("--frames: \"2.5\"", "bench", "a.xml", "--frames", "2.5");
    REFUSES("--output needs a value", "render", "a.xml", "-o");
    REFUSES("--output: the value is empty", "render", "a.xml", "-o", "");
    REFUSES("--json takes no value", "isa", "--json=yes");
    REFUSES("cannot run", "render", "a.xml", "--isa",
            kt_isa_available(KT_ISA_NEON) ? "sse2" : "neon");
}

static void wrong_argument_counts_show_the_usage(void **state) {
    (void)state;
    REFUSES("Usage: karat COMMAND", NULL);
    REFUSES("usage: karat compare", "compare", "a.png");
    REFUSES("\"b.xml\" is one argument too many", "render", "a.xml", "b.xml");
    REFUSES("-o OUT.png", "render", "a.xml");
}

static void isa_lists_the_best_first(void **state) {
    (void)state;
    kt_error error;
    kt_context *context = kt_context_create(NULL, &error);
    assert_succeeds(context, error);
    const char *best = kt_isa_name(kt_context_isa(context));
    kt_context_destroy(context);
    const outcome lines = KARAT(0, "isa");
    assert_memory_equal(lines.out, best, strlen(best));
    assert_contains(lines.out, "portable\n");
    json_t *names = parse_json(KARAT(0, "isa", "--json"));
    assert_string_equal(json_string_value(json_array_get(names, 0)), best);
    json_decref(names);
}

static void a_failed_write_to_standard_output_is_trouble(void **state) {
    (void)state;
    const launch full = {.status = 2, .out = "/dev/full"};
    assert_contains(KARAT_WITH(full, "isa").err, "standard output");
    write_scene("full/a.xml", "0 0 0", "");
    assert_contains(KARAT_WITH(full, "test", "full", "--update").err, "standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(unknown_words_get_the_nearest_name),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(wrong_argument_counts_show_the_usage),
        cmocka_unit_test(isa_lists_the_best_first),
        cmocka_unit_test(a_failed_write_to_standard_output_is_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
