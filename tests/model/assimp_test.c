// Assimp in its own process.
#include "model_support.h"

#include "model/assimp/answer.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static const char TRIANGLE[] = "0 0 0 1 0 0 0 2 0\n";
// A node that holds itself sends Assimp 5 round until its stack ends.
static const char LOOP[] =
    "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'>"
    "<node id='n'><instance_node url='#n'/></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

typedef struct outcome {
    kt_error error;
    kt_answer answer;
    bool read;
} outcome;

static outcome ask(const char *name, const char *text, double seconds) {
    outcome o = {0};
    kt_import import = {.path = name, .error = &o.error};
    const kt_bytes file = {(uint8_t *)text, strlen(text)};
    o.read = kt_assimp_run(&import, name, file, seconds, &o.answer.bytes) &&
             kt_answer_parse(&import, &o.answer);
    kt_listings_forget(&import.listings);
    return o;
}

static void assert_no_child(void) {
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

static void ask_one(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    ((outcome *)user)[index] = index % 4 ? ask("a.raw", TRIANGLE, 60) : ask("loop.dae", LOOP, 60);
}

static void a_crash_spoils_no_other_thread(void **state) {
    (void)state;
    need_assimp();
    outcome outcomes[8];
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 4}, NULL);
    kt_parallel_for(context, COUNT_OF(outcomes), ask_one, outcomes);
    kt_context_destroy(context);
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        if (i % 4) {
            assert_succeeds(outcomes[i].read, outcomes[i].error);
            assert_near(outcomes[i].answer.meshes->positions[7], 2, 0);
        } else {
            assert_false(outcomes[i].read);
            assert_contains(outcomes[i].error.message, "loop.dae: ");
        }
        kt_answer_free(&outcomes[i].answer);
    }
    assert_no_child();
}

static void time_is_limited(void **state) {
    (void)state;
    need_assimp();
    outcome late = ask("a.raw", TRIANGLE, 0);
    assert_false(late.read);
    assert_contains(late.error.message, "a.raw: Assimp passed the time limit");
    kt_answer_free(&late.answer);
    assert_no_child();
}

static void a_host_may_ignore_its_children(void **state) {
    (void)state;
    need_assimp();
    (void)signal(SIGCHLD, SIG_IGN);
    outcome good = ask("a.raw", TRIANGLE, 60), bad = ask("loop.dae", LOOP, 60);
    (void)signal(SIGCHLD, SIG_DFL);
    assert_succeeds(good.read, good.error);
    assert_false(bad.read);
    kt_answer_free(&good.answer);
    kt_answer_free(&bad.answer);
}

static void an_answer_that_is_cut_short_is_refused(void **state) {
    (void)state;
    need_assimp();
    outcome whole = ask("a.raw", TRIANGLE, 60);
    assert_succeeds(whole.read, whole.error);
    for (size_t size = 0; size < whole.answer.bytes.size; size++) {
        kt_error error;
        kt_answer answer = {.bytes = {malloc(size + 1), size}};
        memcpy(answer.bytes.data, whole.answer.bytes.data, size);
        assert_false(kt_answer_parse(&(kt_import){.path = "a", .error = &error}, &answer));
        assert_contains(error.message, "damaged");
        kt_answer_free(&answer);
    }
    kt_answer_free(&whole.answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_spoils_no_other_thread),
        cmocka_unit_test(time_is_limited),
        cmocka_unit_test(a_host_may_ignore_its_children),
        cmocka_unit_test(an_answer_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
