// What passes a limit on draws is refused before memory is spent on it.
#include "run.h"

#include <sys/resource.h>

enum { MOST_KILOBYTES = 700 << 10 }; // with room for a sanitizer's own

static void assert_little_memory_was_used(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
    assert_in_range(usage.ru_maxrss, 1, MOST_KILOBYTES);
}

// So many entities, each with a model of 2048 parts.
static void write_crowd(int entities) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "{ printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\n'; "
                   "printf 'o p%%s\\nf 1 2 3\\n' $(seq 2048); } > parts.obj; "
                   "{ echo '<scene><entity><camera/></entity>'; "
                   "yes '<entity><mesh src=\"parts.obj\"/></entity>' | head -n %d; "
                   "echo '</scene>'; } > crowd.xml",
                   entities);
    SHELL(0, script);
}

static void a_scene_is_counted_first(void **state) {
    (void)state;
    write_crowd(2049);
    REFUSES("limit of 4194304 draws", "render", "crowd.xml", "-o", "crowd.png");
    assert_little_memory_was_used();
}

static void an_export_is_measured_first(void **state) {
    (void)state;
    write_crowd(110);
    REFUSES("225280 draws need about", "export", "crowd.xml", "-o", "crowd");
    assert_false(exists("crowd"));
    assert_little_memory_was_used();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_scene_is_counted_first),
                                       cmocka_unit_test(an_export_is_measured_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
