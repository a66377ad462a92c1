// A run never passes without checking, and never loses or mixes results.
#include "run.h"

static int write_suites(void **unused) {
    (void)unused;
    write_scene("one/x.xml", "0 0 0", "");
    write_scene("one/y.xml", "0 0 0", "");
    KARAT(0, "test", "one", "--update");
    scratch_text("all.txt", "fail *");
    return 0;
}

static void expected_failures_need_some_image(void **state) {
    (void)state;
    const char *const commands[] = {"./absent {output}", "sh -c ./absent {output}"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome result = KARAT(2, "test", "one", "--expect", "all.txt", "--command",
                                     commands[i], "--junit", "idle.xml");
        assert_contains(result.err, "nothing was checked");
        assert_contains(result.out, "./absent");
        SHELL(0, "grep 'errors=\"1\"' idle.xml");
    }
    SHELL(2, "mkdir none; for i in 1 2; do \"$0\" test one --expect all.txt --images none --json "
             "--shard $i/2 > part$i.json; done; \"$0\" merge part1.json part2.json");
    write_png("none/x.png", 8, 8, 0x123456);
    KARAT(0, "test", "one", "--expect", "all.txt", "--images", "none");
}

static void no_report_outlives_the_start_of_a_run(void **state) {
    (void)state;
    static const char *const endings[] = {
        ("\"$0\" test one --junit r.xml --html r.html --command \"sh -c 'kill -9 \\$PPID' "
         "{output}\""),
        "\"$0\" test one --junit r.xml --html r.html --shaders absent.c",
        "\"$0\" test one --junit r.xml --html r.html --name absent",
        "\"$0\" merge absent.json --junit r.xml --html r.html"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        KARAT(0, "test", "one", "--junit", "r.xml", "--html", "r.html");
        char script[256];
        (void)snprintf(script, sizeof script, "! %s", endings[i]);
        SHELL(0, script);
        assert_false(exists("r.xml") || exists("r.html"));
    }
    scratch_text("theirs.xml", "<testsuite name=\"pytest\"/>");
    REFUSES("not an earlier report", "test", "one", "--junit", "theirs.xml");
    assert_true(exists("theirs.xml"));
}

// The top left pixel of the first scene's actual image.
static uint32_t reported_pixel(const char *report) {
    json_t *root = json_load_file(scratch_path(report).text, 0, NULL);
    const uint32_t pixel = first_pixel(kt_text_at(kt_item_at(root, "scenes", 0), "actual_image"));
    json_decref(root);
    return pixel;
}

static void suites_keep_their_own_failure_images(void **state) {
    (void)state;
    write_scene("red/x.xml", "0 0 0", "color='1 0 0'");
    write_scene("blue/x.xml", "0 0 0", "color='0 0 1'");
    SHELL(0, "rm -rf karat-failures; \"$0\" test red --json > red.json & "
             "\"$0\" test blue --json > blue.json; wait; \"$0\" test one");
    assert_int_equal(reported_pixel("red.json"), 0xFF0000FF);
    assert_int_equal(reported_pixel("blue.json"), 0x0000FFFF);
    REFUSES("no such result", "approve", "one", "--all");
    KARAT(0, "approve", "red", "x");
    KARAT(0, "approve", "blue", "x");
    assert_string_equal(SHELL(0, "ls karat-failures").out, "");
}

// The first run has failed x, and waits at y until the second is over.
static void runs_of_one_suite_keep_theirs_while_they_last(void **state) {
    (void)state;
    write_png("red.png", 8, 8, 0xFF0000);
    write_png("blue.png", 8, 8, 0x0000FF);
    scratch_text("draw.sh", "test $1$COLOR = yred && echo > waiting && cat go; cp $COLOR.png $2");
    SHELL(0, "mkfifo waiting go; run() { COLOR=$1 \"$0\" test one --command 'sh draw.sh {name} "
             "{output}' --jobs 1 --set scene.srgb=$2 --json > $1.json; }; "
             "run red true & cat waiting; run blue false; echo > go; wait");
    assert_int_equal(reported_pixel("red.json"), 0xFF0000FF);
    assert_int_equal(reported_pixel("blue.json"), 0x0000FFFF);
}

static void pictures_replace_only_pictures(void **state) {
    (void)state;
    scratch_text("notes.txt", "mine");
    scratch_text("lit/s.xml", "<scene width='8' height='8'><entity><camera/></entity><entity>"
                              "<light baked='true'/></entity><entity><transform position='0 0 -2'/>"
                              "<mesh shape='quad'/></entity></scene>");
    SHELL(0, "ln -s notes.txt link.png; ln -s notes.txt link.pfm; ln -s ../notes.txt lit/s.png");
    REFUSES("is not a PNG", "render", "lit/s.xml", "-o", "notes.txt");
    REFUSES("is not a PNG", "render", "lit/s.xml", "-o", "link.png");
    REFUSES("is not a PNG", "render", "lit/s.xml", "-o", "notes.txt", "--show", "depth");
    REFUSES("is not a PFM", "render", "lit/s.xml", "-o", "link.pfm", "--show", "depth");
    REFUSES("is not a PNG", "bake", "lit/s.xml", "-o", "one/y.xml");
    REFUSES("is not a PNG", "compare", "one/x.png", "one/y.png", "--diff", "link.png");
    assert_contains(KARAT(2, "test", "lit", "--update").err, "is not a PNG");
    assert_string_equal(SHELL(0, "cat notes.txt").out, "mine");
    SHELL(0, "cp one/x.png picture; \"$0\" render lit/s.xml -o picture && "
             "\"$0\" render lit/s.xml -o /dev/stdout >> notes.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expected_failures_need_some_image),
        cmocka_unit_test(no_report_outlives_the_start_of_a_run),
        cmocka_unit_test(suites_keep_their_own_failure_images),
        cmocka_unit_test(runs_of_one_suite_keep_theirs_while_they_last),
        cmocka_unit_test(pictures_replace_only_pictures),
    };
    return cmocka_run_group_tests(tests, write_suites, NULL);
}
