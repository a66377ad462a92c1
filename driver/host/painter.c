// The thread that draws and shows one frame while the program records the next.
#include "host.h"

#include <pthread.h>

enum { MOST_TASKS = 4 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct task {
        host_task *run;
        void *user;
    } tasks[MOST_TASKS];
    uint32_t given, done;
    bool is_running;
} painter = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void *paint(void *unused) {
    pthread_mutex_lock(&painter.lock);
    for (;;) {
        while (painter.done == painter.given) {
            pthread_cond_wait(&painter.changed, &painter.lock);
        }
        const struct task own = painter.tasks[painter.done % MOST_TASKS];
        pthread_mutex_unlock(&painter.lock);
        own.run(own.user);
        pthread_mutex_lock(&painter.lock);
        painter.done++;
        pthread_cond_broadcast(&painter.changed);
    }
    return unused;
}

static void await_all_but(uint32_t count) {
    pthread_mutex_lock(&painter.lock);
    while (painter.given - painter.done > count) {
        pthread_cond_wait(&painter.changed, &painter.lock);
    }
    pthread_mutex_unlock(&painter.lock);
}

void kt_drv_await_tasks(void) {
    await_all_but(0);
}

void kt_drv_hand_over(host_task *run, void *user) {
    const kt_context *workers = kt_drv_workers();
    pthread_t thread;
    if (!painter.is_running && workers && kt_context_threads(workers) > 1) {
        const sigset_t before = kt_drv_block_signals();
        painter.is_running = pthread_create(&thread, NULL, paint, NULL) == 0;
        (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
        (void)(painter.is_running && pthread_detach(thread));
    }
    if (!painter.is_running) {
        run(user);
        return;
    }
    await_all_but(MOST_TASKS - 1);
    pthread_mutex_lock(&painter.lock);
    painter.tasks[painter.given++ % MOST_TASKS] = (struct task){run, user};
    pthread_cond_broadcast(&painter.changed);
    pthread_mutex_unlock(&painter.lock);
}

// The parent's thread may have been waiting on these.
void kt_drv_forget_painter(void) {
    painter.is_running = false;
    (void)pthread_mutex_init(&painter.lock, NULL);
    (void)pthread_cond_init(&painter.changed, NULL);
}
