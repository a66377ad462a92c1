// Waits take as long as they would have. The kernel gets their deadlines on its own clock.
#include "own_time.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/timerfd.h>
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

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// --- For a length of time ------------------------------------------------------------------------

int nanosleep(const struct timespec *length, struct timespec *left) {
    const int64_t asked = nanoseconds_of(*length);
    return noted(REAL(nanosleep)(length, left), 0, asked);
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
    return noted(REAL(ppoll)(files, count, length, mask), 0, length ? nanoseconds_of(*length) : 0);
}

int epoll_wait(int file, struct epoll_event *events, int count, int milliseconds) {
    return noted(REAL(epoll_wait)(file, events, count, milliseconds), 0,
                 (int64_t)milliseconds * MILLION);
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

static int await_semaphore(sem_t *semaphore, struct timespec deadline) {
    const int64_t left = kt_clock_time_left(deadline);
    const struct timespec real = real_deadline(left);
    const int result = REAL(sem_clockwait)(semaphore, CLOCK_MONOTONIC, &real);
    return noted(result, -1, result < 0 && errno == ETIMEDOUT ? left : 0);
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
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
