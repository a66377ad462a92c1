// Which scenes run, in what order, and on how many machines.
#include "run.h"

#include <stdlib.h>
#include <string.h>

static void write_numbered(const char *folder, int count) {
    for (int i = 0; i < count; i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "%s/%03d.xml", folder, i);
        write_scene(path, "0 0 0", "");
    }
    KARAT(0, "test", folder, "--update");
}

static void names_and_tags_choose_scenes(void **state) {
    (void)state;
    write_scene("pick/01-first/a.xml", "0 0 0", "");
    write_scene("pick/01-first/b[1].xml", "0 0 0", "");
    scratch_text("pick/other/c.xml", "<scene version='1' width='4' height='4' tags='quick, Odd'>"
                                     "<entity><camera/></entity></scene>");
    KARAT(0, "test", "pick", "--update");
    assert_contains(KARAT(0, "test", "pick", "--name", "01-first/").out, "2 matched");
    assert_contains(KARAT(0, "test", "pick", "--name", "*/[ac]").out, "2 matched");
    assert_contains(KARAT(0, "test", "pick", "--name", "01-first/b[1]").out, "]\n1 matched");
    assert_contains(KARAT(0, "test", "pick", "--tag", "first", "--exclude", "*a").out,
                    "]\n1 matched");
    assert_contains(KARAT(0, "test", "pick", "--tag", "odd").out, "c\n1 matched");
    assert_contains(KARAT(0, "test", "pick", "--tag", "quick", "--tag", "01-first").out,
                    "3 matched");
    REFUSES("the tag \"qui\"", "test", "pick", "--tag", "quick", "--tag", "qui");
    REFUSES("the name \"01\"", "test", "pick", "--name", "01");
    REFUSES("leave no scene", "test", "pick", "--exclude", "*");
    scratch_text("pick/other/c.xml", "<scene tags='odd'><entty/></scene>");
    assert_contains(KARAT(2, "test", "pick", "--tag", "odd").err, "did you mean 'entity'");
}

// The first scene is slow, so the others finish before it and fill the room for waiting results.
static void parallel_results_keep_their_order(void **state) {
    (void)state;
    scratch_text(
        "many/0.xml",
        "<scene version='1' width='1500' height='1500'><entity><camera/></entity></scene>");
    write_numbered("many", 200);
    write_png("many/117.png", 8, 8, 0);
    const outcome serial = KARAT(1, "test", "many", "--jobs", "1");
    assert_contains(serial.out, "200 matched, 1 different");
    assert_string_equal(KARAT(1, "test", "many", "--jobs", "4").out, serial.out);
}

static void a_terminal_sees_progress(void **state) {
    (void)state;
    require_program("script", "KARAT_REQUIRE_SCRIPT");
    write_numbered("watched", 2);
    assert_contains(SHELL(0, "K=$0 script -qec '\"$K\" test watched' /dev/null </dev/null").out,
                    "] 1 of 2");
    assert_string_equal(KARAT(0, "test", "watched").err, "");
}

static void gnu_parallel_gives_the_result_of_one_run(void **state) {
    (void)state;
    require_program("parallel", "KARAT_REQUIRE_PARALLEL");
    write_numbered("spread", 7);
    write_png("spread/004.png", 8, 8, 0);
    SHELL(1, "K=$0 PARALLEL_HOME=. parallel '\"$K\" test spread --shard {}/3 --json >part{}.json' "
             "::: 1 2 3");
    const outcome merged =
        KARAT(1, "merge", "part3.json", "part1.json", "part2.json", "--html", "merged.html");
    assert_string_equal(merged.out, KARAT(1, "test", "spread").out);
    char *page = read_text("merged.html");
    assert_contains(page, "class=\"diff_image\">iVBOR");
    free(page);
}

static void a_merge_takes_each_shard_of_one_run_once(void **state) {
    (void)state;
    write_numbered("few", 2);
    SHELL(0, "for i in 1 2 3; do \"$0\" test few --shard $i/3 --json >$i.json || exit; done; "
             "\"$0\" test few --shard 2/2 --json >half.json && head -c 40 1.json >cut.json && "
             "\"$0\" test few --shard 3/3 --name 001 --json >other.json");
    assert_contains(KARAT(0, "merge", "1.json", "2.json", "3.json").out, "2 matched");
    REFUSES("shard 2/3 is missing", "merge", "1.json", "3.json");
    REFUSES("shard 3/3 is missing", "merge", "1.json", "2.json");
    REFUSES("shard 1/3 is repeated", "merge", "1.json", "1.json", "3.json");
    REFUSES("different numbers of shards", "merge", "1.json", "half.json");
    REFUSES("different scenes", "merge", "1.json", "2.json", "other.json");
    SHELL(0, "\"$0\" test few --shard 3/3 --images . --json >judged.json");
    REFUSES("backends", "merge", "1.json", "2.json", "judged.json");
    SHELL(0, "\"$0\" test few --shard 3/3 --size 4x4 --json >small.json");
    REFUSES("or settings", "merge", "1.json", "2.json", "small.json");
    REFUSES("cut.json", "merge", "cut.json", "2.json", "3.json");
    scratch_text("alien.json", "{\"scenes\": []}");
    REFUSES("not a report", "merge", "alien.json");
    REFUSES("not an earlier report", "merge", "1.json", "2.json", "3.json", "--html", "2.json");
    REFUSES("counted from 1", "test", "few", "--shard", "0/2");
    REFUSES("no shard 3 of 2", "test", "few", "--shard", "3/2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_tags_choose_scenes),
        cmocka_unit_test(parallel_results_keep_their_order),
        cmocka_unit_test(a_terminal_sees_progress),
        cmocka_unit_test(gnu_parallel_gives_the_result_of_one_run),
        cmocka_unit_test(a_merge_takes_each_shard_of_one_run_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
