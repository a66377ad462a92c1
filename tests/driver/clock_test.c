// The clocks of a program under `karat run --clock 50`, which this test becomes by starting anew.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for syscall()
#include "build_settings.h"
#include "gl_testing.h"

#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

enum { MILLISECOND = 1000000, FRAME = 20 * MILLISECOND };

static int64_t now(clockid_t clock) {
    struct timespec time;
    assert_int_equal(clock_gettime(clock, &time), 0);
    return (int64_t)time.tv_sec * 1000 * MILLISECOND + time.tv_nsec;
}

static void swap(void **state, int count) {
    const gl_rig *rig = *state;
    while (count-- > 0) {
        assert_true(eglSwapBuffers(rig->display, rig->surface));
    }
}

static void nap(long nanoseconds) {
    (void)nanosleep(&(struct timespec){0, nanoseconds}, NULL);
}

static void every_clock_counts_frames(void **state) {
    assert_int_equal(time(NULL), 1577836800);
    const int64_t start = now(CLOCK_MONOTONIC);
    for (int frame = 1; frame <= 60; frame++) {
        swap(state, 1);
        for (int i = 0; i < frame % 7; i++) {
            nap(1000);
        }
        assert_int_equal(now(CLOCK_MONOTONIC) - start, (int64_t)frame * FRAME);
    }
    struct timeval day;
    assert_int_equal(gettimeofday(&day, NULL), 0);
    assert_true(day.tv_sec == 1577836801 && day.tv_usec == 200000);
    assert_int_equal(clock(), CLOCKS_PER_SEC * 12 / 10);
}

static void a_wait_for_the_clock_ends_and_the_frames_catch_up(void **state) {
    const int64_t start = now(CLOCK_MONOTONIC);
    while (now(CLOCK_MONOTONIC) < start + FRAME / 2) {
    }
    swap(state, 1);
    while (now(CLOCK_MONOTONIC) < start + 5 * FRAME / 2) {
        (void)poll(NULL, 0, 5);
    }
    swap(state, 1);
    assert_int_equal(now(CLOCK_MONOTONIC) - start, 5 * FRAME / 2);
    swap(state, 1);
    assert_int_equal(now(CLOCK_MONOTONIC) - start, 3 * FRAME);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

static void *wake(void *unused) {
    pthread_mutex_lock(&mutex);
    pthread_cond_signal(&condition);
    pthread_mutex_unlock(&mutex);
    return unused;
}

// By the kernel's clock, both deadlines are years past.
static void deadlines_are_on_the_programs_clock(void **state) {
    (void)state;
    pthread_t thread;
    pthread_mutex_lock(&mutex);
    assert_int_equal(pthread_create(&thread, NULL, wake, NULL), 0);
    struct timespec deadline = {time(NULL) + 600, 0};
    assert_int_equal(pthread_cond_timedwait(&condition, &mutex, &deadline), 0);
    deadline.tv_sec -= 600;
    assert_int_equal(pthread_cond_timedwait(&condition, &mutex, &deadline), ETIMEDOUT);
    pthread_mutex_unlock(&mutex);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

enum { KINDS_OF_WAIT = 8 };

// For a millisecond, in which nothing comes.
static void wait_by(int kind) {
    const int64_t end = now(kind == 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME) + MILLISECOND;
    const struct timespec length = {0, MILLISECOND},
                          deadline = {end / 1000000000, end % 1000000000};
    const int epoll = epoll_create1(0);
    uint32_t word = 0;
    cnd_t never;
    mtx_t guard;
    assert_true(cnd_init(&never) == thrd_success && mtx_init(&guard, mtx_plain) == thrd_success &&
                mtx_lock(&guard) == thrd_success);
    pthread_mutex_lock(&mutex);
    switch (kind) {
    case 0:
    case 1:
        (void)syscall(SYS_futex, &word, FUTEX_WAIT_BITSET | (kind ? FUTEX_CLOCK_REALTIME : 0), 0,
                      &deadline, NULL, FUTEX_BITSET_MATCH_ANY);
        break;
    case 2: (void)syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, &length); break;
    case 3: assert_int_equal(cnd_timedwait(&never, &guard, &deadline), thrd_timedout); break;
    case 4: assert_int_equal(pthread_mutex_timedlock(&mutex, &deadline), ETIMEDOUT); break;
    case 5: (void)thrd_sleep(&length, NULL); break;
    case 6: (void)pselect(0, NULL, NULL, NULL, &length, NULL); break;
    default: (void)epoll_wait(epoll, &(struct epoll_event){0}, 1, 1);
    }
    pthread_mutex_unlock(&mutex);
    (void)close(epoll);
}

static int64_t real_now(void) {
    struct timespec time;
    assert_int_equal(syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time), 0);
    return (int64_t)time.tv_sec * 1000 * MILLISECOND + time.tv_nsec;
}

static void each_kind_of_wait_keeps_its_length_and_moves_a_waiting_clock(void **state) {
    for (int kind = 0; kind < KINDS_OF_WAIT; kind++) {
        swap(state, 1);
        const int64_t start = now(CLOCK_MONOTONIC), real_start = real_now();
        for (int count = 0; count < 5; count++) {
            wait_by(kind);
        }
        assert_int_equal(now(CLOCK_MONOTONIC) - start, 2 * MILLISECOND);
        assert_true(real_now() - real_start >= 5LL * MILLISECOND);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        (void)setenv("ASAN_OPTIONS", "verify_asan_link_order=0", false);
        execl(KT_BUILD_DIR "/karat", "karat", "run", "--clock", "50", "--", argv[0], "again", NULL);
        return 1;
    }
    const struct CMUnitTest tests[] = {
        GL_TEST(every_clock_counts_frames),
        GL_TEST(a_wait_for_the_clock_ends_and_the_frames_catch_up),
        cmocka_unit_test(deadlines_are_on_the_programs_clock),
        GL_TEST(each_kind_of_wait_keeps_its_length_and_moves_a_waiting_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
