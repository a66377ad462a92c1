#include "host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_MESSAGES = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned lock_depth;
static kt_context *workers;
static bool is_debugging;

void kt_drv_lock(void) {
    if (lock_depth++ == 0) {
        pthread_mutex_lock(&lock);
    }
}

void kt_drv_unlock(void) {
    if (--lock_depth == 0) {
        pthread_mutex_unlock(&lock);
    }
}

static void prepare_child(void) {
    kt_drv_lock();
    kt_drv_await_tasks();
}

// A child has none of its parent's threads, so they can't be stopped either.
static void begin_child(void) {
    workers = NULL;
    kt_drv_forget_painter();
    kt_drv_unlock();
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

__attribute__((constructor)) static void begin_process(void) {
    (void)pthread_atfork(prepare_child, kt_drv_unlock, begin_child);
    const char *debug = setting("KARAT_DEBUG");
    is_debugging = debug && strcmp(debug, "0") != 0;
}

static bool read_settings(kt_context_desc *desc, kt_error *error) {
    const char *threads = setting("KARAT_THREADS"), *isa = setting("KARAT_ISA");
    char *end = NULL;
    const unsigned long count = threads ? strtoul(threads, &end, 10) : 0;
    if (threads && (*end || count > KT_MAX_THREADS)) {
        return KT_FAIL(error, "KARAT_THREADS is \"%s\"; it must be a number up to %d", threads,
                       KT_MAX_THREADS);
    }
    desc->threads = (uint32_t)count;
    for (kt_isa each = KT_ISA_PORTABLE; isa && each < KT_ISA_COUNT; each++) {
        desc->isa = strcmp(isa, kt_isa_name(each)) == 0 ? each : desc->isa;
    }
    return !isa || desc->isa != KT_ISA_BEST ||
           KT_FAIL(error, "KARAT_ISA is \"%s\"; it must be one that \"karat isa\" lists", isa);
}

// A thread's own faults must still reach a crash reporter or a sandbox.
sigset_t kt_drv_block_signals(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS};
    sigset_t blocked, before;
    (void)sigfillset(&blocked);
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        (void)sigdelset(&blocked, faults[index]);
    }
    (void)pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

kt_context *kt_drv_workers(void) {
    if (workers) {
        return workers;
    }
    kt_context_desc desc = {0};
    kt_error error;
    const sigset_t before = kt_drv_block_signals();
    if (!read_settings(&desc, &error) || !(workers = kt_context_create(&desc, &error))) {
        kt_drv_print_once(error.message);
    }
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    return workers;
}

bool kt_drv_is_debugging(void) {
    return is_debugging;
}

void kt_drv_print_once(const char *message) {
    static _Atomic uint64_t printed[REMEMBERED_MESSAGES];
    uint64_t hash = 0xCBF29CE484222325;
    for (const char *at = message; *at; at++) {
        hash = (hash ^ (uint8_t)*at) * 0x100000001B3;
    }
    if (atomic_exchange(&printed[hash % REMEMBERED_MESSAGES], hash) != hash) {
        (void)fprintf(stderr, "karat: %s\n", message);
    }
}
