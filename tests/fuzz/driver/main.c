// What libFuzzer calls. FUZZ_TARGET names the target, FUZZ_CORPUS the folder that takes its seeds,
// and FUZZ_SECONDS the CPU time, which unlike libFuzzer's own limit holds on a busy machine.
#include "../targets.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *target;

static void write_seed(const void *data, size_t size) {
    static int count;
    const char *corpus = getenv("FUZZ_CORPUS");
    if (corpus) {
        test_path path;
        kt_error error;
        (void)snprintf(path.text, sizeof path.text, "%s/seed-%d", corpus, count++);
        (void)remove(path.text);
        assert_succeeds(kt_file_write(path.text, data, size, &error), error);
    }
}

// On SIGUSR1, libFuzzer prints its counts and succeeds.
static void stop_after(const char *seconds) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    const struct itimerspec limit = {.it_value = {.tv_sec = strtol(seconds, NULL, 10)}};
    timer_t timer;
    assert_int_equal(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer), 0);
    assert_int_equal(timer_settime(timer, 0, &limit, NULL), 0);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_TARGET"), *seconds = getenv("FUZZ_SECONDS");
    assert_int_equal(setenv("CMOCKA_TEST_ABORT", "1", 1), 0);
    for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
        target = strcmp(fuzz_targets[i]->name, name) == 0 ? fuzz_targets[i] : target;
    }
    if (!target) {
        FAIL_TEST("FUZZ_TARGET names none of the targets in tests/fuzz");
    }
    target->seed(write_seed);
    stop_after(seconds ? seconds : "0");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)target->run(data, size);
    return 0;
}
