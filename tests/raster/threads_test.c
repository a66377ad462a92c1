// How many threads a context starts, and how they share a loop.
#include "raster/cores.h"
#include "support/testing.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

typedef struct group_file {
    const char *path, *text;
} group_file;

static void quotas_limit_the_cores(void **state) {
    (void)state;
    static const struct {
        uint32_t cores;
        const char *groups;
        group_file files[4];
    } machines[] = {
        {2, "0::/\n", {{"cpu.max", "200000 100000\n"}}},
        {2, "0::/\n", {{"cpu.max", "150000 100000\n"}}},
        {1, "0::/", {{"cpu.max", "1000 100000"}}},
        {KT_MAX_THREADS, "0::/\n", {{"cpu.max", "max 100000\n"}}},
        {KT_MAX_THREADS, "0::/\n", {{"cpu.max", "17592186044415 1000\n"}}},
        {KT_MAX_THREADS, "0::/\n", {{"cpu.max", "100000 0\n"}}},
        {KT_MAX_THREADS, "0::/\n", {{"cpu.max", ""}}},
        {KT_MAX_THREADS, "\nnonsense\n1:\n", {{"cpu.max", "100000 100000\n"}}},
        // The tightest of a group and its parents counts, and no other group does.
        {3,
         "0::/pods/a:b/job\n",
         {{"pods/cpu.max", "800000 100000\n"},
          {"pods/a:b/cpu.max", "150000 50000\n"},
          {"pods/a:b/job/cpu.max", "max 100000\n"},
          {"pods/other/cpu.max", "100000 100000\n"}}},
        // The older hierarchy, in a container that knows its group by the host's path.
        {4,
         "5:cpuset:/small\n4:cpuacct,cpu:/docker/1f\n0::/\n",
         {{"cpu/cpu.cfs_quota_us", "400000\n"},
          {"cpu/cpu.cfs_period_us", "100000\n"},
          {"cpu/small/cpu.cfs_quota_us", "100000\n"},
          {"cpu/small/cpu.cfs_period_us", "100000\n"}}},
        {KT_MAX_THREADS,
         "4:cpu:/\n",
         {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    };
    (void)scratch_text("cpu.max", "100000 100000\n"); // above every mount
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        char path[64];
        for (size_t n = 0; n < COUNT_OF(machines->files) && machines[i].files[n].path; n++) {
            (void)snprintf(path, sizeof path, "%zu/%s", i, machines[i].files[n].path);
            (void)scratch_text(path, machines[i].files[n].text);
        }
        (void)snprintf(path, sizeof path, "%zu", i);
        const test_path groups = scratch_text("groups", machines[i].groups);
        assert_int_equal(kt_quota_cores(groups.text, scratch_path(path).text), machines[i].cores);
    }
    assert_int_equal(kt_quota_cores(scratch_path("absent").text, scratch_path("0").text),
                     KT_MAX_THREADS);
}

static void rest(long microseconds) {
    (void)nanosleep(&(struct timespec){.tv_nsec = 1000 * microseconds}, NULL);
}

typedef struct meeting {
    uint32_t expected;
    atomic_uint arrived, missed;
} meeting;

static void wait_for_the_others(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    meeting *m = user;
    if (index >= m->expected) {
        return;
    }
    m->arrived++;
    for (int tries = 0; m->arrived < m->expected && tries < 50000; tries++) {
        rest(200);
    }
    m->missed += m->arrived < m->expected;
}

static void as_many_threads_wake_as_there_are_jobs(void **state) {
    (void)state;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 16}, NULL);
    for (uint32_t jobs = 2; jobs <= 16; jobs++) {
        rest(jobs % 2 ? 0 : 20000);
        meeting m = {.expected = jobs};
        kt_parallel_for(context, jobs, wait_for_the_others, &m);
        assert_int_equal(m.missed, 0);
    }
    kt_context_destroy(context);
}

// The first four can only meet if no thread has set one of them aside for later.
static void jobs_start_in_order(void **state) {
    (void)state;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 4}, NULL);
    meeting m = {.expected = 4};
    kt_parallel_for(context, 1000, wait_for_the_others, &m);
    assert_int_equal(m.missed, 0);
    kt_context_destroy(context);
}

static void count_slowly(void *user, uint32_t index, uint32_t thread) {
    uint32_t *counts = user;
    if (thread > 0 && counts[index] % 64 == 0) {
        rest(1000); // long enough for the caller to fall asleep
    }
    counts[index]++;
}

static void a_loop_returns_only_when_each_job_is_done(void **state) {
    (void)state;
    enum { MOST_JOBS = 40 };
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 5}, NULL);
    random_source random = {1};
    uint32_t counts[MOST_JOBS] = {0}, expected[MOST_JOBS] = {0};
    for (int loop = 0; loop < 20000; loop++) {
        const uint32_t jobs = random_below(&random, MOST_JOBS);
        if (loop % 200 == 0) {
            rest(random_below(&random, 1000));
        }
        kt_parallel_for(context, jobs, count_slowly, counts);
        for (uint32_t i = 0; i < MOST_JOBS; i++) {
            expected[i] += i < jobs;
            assert_int_equal(counts[i], expected[i]);
        }
    }
    kt_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotas_limit_the_cores),
        cmocka_unit_test(as_many_threads_wake_as_there_are_jobs),
        cmocka_unit_test(jobs_start_in_order),
        cmocka_unit_test(a_loop_returns_only_when_each_job_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
