// Waits take as long as they would have. The kernel gets their deadlines on its own clock.
#include "own_time.h"

#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

static struct timespec real_deadline(int64_t left) {
    struct timespec now;
    (void)REAL(clock_gettime)(CLOCK_MONOTONIC, &now);
    return timespec_of(nanoseconds_of(now) + left);
}

// Hands a wait's result back.
static int noted(int result, int if_nothing_came, int64_t nanoseconds) {
    if (result == if_nothing_came && nanoseconds > 0) {
        kt_clock_waited(nanoseconds);
    }
    return result;
}

// Of a call that tells its error by errno.
static int noted_time_out(int result, int64_t nanoseconds) {
    return noted(result, -1, result < 0 && errno == ETIMEDOUT ? nanoseconds : 0);
}

static int64_t length_or_zero(const struct timespec *length) {
    return length ? nanoseconds_of(*length) : 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// --- For a length of time ------------------------------------------------------------------------

int nanosleep(const struct timespec *length, struct timespec *left) {
    const int64_t asked = nanoseconds_of(*length);
    return noted(REAL(nanosleep)(length, left), 0, asked);
}

int thrd_sleep(const struct timespec *length, struct timespec *left) {
    const int64_t asked = nanoseconds_of(*length);
    return noted(REAL(thrd_sleep)(length, left), 0, asked);
}

int usleep(useconds_t microseconds) {
    return noted(REAL(usleep)(microseconds), 0, (int64_t)microseconds * 1000);
}

unsigned sleep(unsigned seconds) {
    return (unsigned)noted((int)REAL(sleep)(seconds), 0, (int64_t)seconds * BILLION);
}

int poll(struct pollfd *files, nfds_t count, int milliseconds) {
    return noted(REAL(poll)(files, count, milliseconds), 0, (int64_t)milliseconds * MILLION);
}

int ppoll(struct pollfd *files, nfds_t count, const struct timespec *length, const sigset_t *mask) {
    return noted(REAL(ppoll)(files, count, length, mask), 0, length_or_zero(length));
}

int epoll_pwait(int file, struct epoll_event *events, int count, int milliseconds,
                const sigset_t *mask) {
    return noted(REAL(epoll_pwait)(file, events, count, milliseconds, mask), 0,
                 (int64_t)milliseconds * MILLION);
}

int epoll_wait(int file, struct epoll_event *events, int count, int milliseconds) {
    return epoll_pwait(file, events, count, milliseconds, NULL);
}

int pselect(int count, fd_set *restrict reads, fd_set *restrict writes, fd_set *restrict errors,
            const struct timespec *restrict length, const sigset_t *restrict mask) {
    return noted(REAL(pselect)(count, reads, writes, errors, length, mask), 0,
                 length_or_zero(length));
}

int select(int count, fd_set *restrict reads, fd_set *restrict writes, fd_set *restrict errors,
           struct timeval *restrict length) {
    const int64_t asked =
        length ? nanoseconds_of((struct timespec){length->tv_sec, length->tv_usec * 1000}) : 0;
    return noted(REAL(select)(count, reads, writes, errors, length), 0, asked);
}

// --- Until a deadline ----------------------------------------------------------------------------

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                    struct timespec *left) {
    const bool until = flags & TIMER_ABSTIME;
    const int64_t asked = until ? kt_clock_time_left(*time) : nanoseconds_of(*time);
    const struct timespec length = timespec_of(asked);
    return noted(REAL(clock_nanosleep)(clock, 0, &length, until ? NULL : left), 0, asked);
}

static int await_condition(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           struct timespec deadline) {
    const int64_t left = kt_clock_time_left(deadline);
    const struct timespec real = real_deadline(left);
    return noted(REAL(pthread_cond_clockwait)(condition, mutex, CLOCK_MONOTONIC, &real), ETIMEDOUT,
                 left);
}

int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict deadline) {
    return await_condition(condition, mutex, *deadline);
}

int pthread_cond_clockwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           clockid_t clock, const struct timespec *restrict deadline) {
    (void)clock;
    return await_condition(condition, mutex, *deadline);
}

int cnd_timedwait(cnd_t *restrict condition, mtx_t *restrict mutex,
                  const struct timespec *restrict deadline) {
    const int code = await_condition((void *)condition, (void *)mutex, *deadline);
    return code == 0 ? thrd_success : code == ETIMEDOUT ? thrd_timedout : thrd_error;
}

static int await_mutex(pthread_mutex_t *mutex, struct timespec deadline) {
    const int64_t left = kt_clock_time_left(deadline);
    const struct timespec real = real_deadline(left);
    return noted(REAL(pthread_mutex_clocklock)(mutex, CLOCK_MONOTONIC, &real), ETIMEDOUT, left);
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex,
                            const struct timespec *restrict deadline) {
    return await_mutex(mutex, *deadline);
}

int pthread_mutex_clocklock(pthread_mutex_t *restrict mutex, clockid_t clock,
                            const struct timespec *restrict deadline) {
    (void)clock;
    return await_mutex(mutex, *deadline);
}

static int await_semaphore(sem_t *semaphore, struct timespec deadline) {
    const int64_t left = kt_clock_time_left(deadline);
    const struct timespec real = real_deadline(left);
    return noted_time_out(REAL(sem_clockwait)(semaphore, CLOCK_MONOTONIC, &real), left);
}

int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict deadline) {
    return await_semaphore(semaphore, *deadline);
}

int sem_clockwait(sem_t *restrict semaphore, clockid_t clock,
                  const struct timespec *restrict deadline) {
    (void)clock;
    return await_semaphore(semaphore, *deadline);
}

int timerfd_settime(int file, int flags, const struct itimerspec *timer,
                    struct itimerspec *before) {
    struct itimerspec own = *timer;
    if (flags & TFD_TIMER_ABSTIME && nanoseconds_of(own.it_value) != 0) {
        own.it_value = timespec_of(kt_clock_time_left(own.it_value) + 1); // 0 would disarm it
        flags = 0;
    }
    return REAL(timerfd_settime)(file, flags, &own, before);
}

// The libraries of C++, Rust and GLib wait on futexes by themselves. Like the C library's own, this
// passes six words on, however many the call has.
long syscall(long number, ...) {
    long words[6];
    va_list given;
    va_start(given, number);
    for (int index = 0; index < 6; index++) {
        words[index] = va_arg(given, long);
    }
    va_end(given);
    const long command = (int)words[1] & FUTEX_CMD_MASK;
    if (number != SYS_futex || !words[3] ||
        (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET)) {
        return REAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    }
    struct timespec time = *(const struct timespec *)words[3]; // NOLINT(performance-no-int-to-ptr)
    const int64_t left = command == FUTEX_WAIT ? nanoseconds_of(time) : kt_clock_time_left(time);
    time = command == FUTEX_WAIT ? time : real_deadline(left);
    return noted_time_out((int)REAL(syscall)(number, words[0], words[1] & ~FUTEX_CLOCK_REALTIME,
                                             words[2], &time, words[4], words[5]),
                          left);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
