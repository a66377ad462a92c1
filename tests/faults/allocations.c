#include "allocations.h"

#include "heap.h"

#include "scene/scene.h"

#include <execinfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum { MOST_ALLOCATIONS = 1 << 20, DEPTH = 12, NONE = -1 };

kt_error error;

static uint64_t stacks[MOST_ALLOCATIONS]; // a hash for each allocation of the sound run

typedef struct run {
    long count, victim;
    void *stack[DEPTH]; // of the one that failed
    int depth;
    bool reported, gave_up;
    uint64_t results;
    const char *complaint;
} run;

static run now;

static bool is_victim(void) {
    const long index = now.count++;
    if (now.victim == NONE && index < MOST_ALLOCATIONS) {
        void *stack[DEPTH];
        stacks[index] = XXH64(stack, (size_t)backtrace(stack, DEPTH) * sizeof *stack, 0);
    } else if (index == now.victim) {
        now.depth = backtrace(now.stack, DEPTH);
    }
    return index == now.victim;
}

// addr2line turns these offsets into places.
static void print_victim(void) {
    print_error("allocation %ld failed, in\n", now.victim);
    backtrace_symbols_fd(now.stack, now.depth, STDERR_FILENO);
}

bool accept_failure(const char *message, const char *call) {
    if (!now.depth || now.reported) {
        print_victim();
        FAIL_TEST("%s failed with memory to spare: %s", call, message);
    }
    if (!strstr(message, "memory")) {
        print_error("%s said: %s\n", call, message);
        now.complaint = "the message does not give the cause";
    }
    now.reported = true;
    return true;
}

void give_up(void) {
    assert_true(now.reported);
    now.gave_up = true;
}

void note(const void *data, size_t size) {
    now.results = XXH64(data, size, now.results);
}

void note_text(char *text) {
    note(text, strlen(text));
    free(text);
}

void note_file(const char *path) {
    kt_bytes bytes;
    MUST(kt_file_read(path, SIZE_MAX, &bytes, &error));
    note(bytes.data, bytes.size);
    free(bytes.data);
}

static void run_job(void (*job)(void), long victim) {
    now = (run){.victim = victim};
    heap_watch(is_victim);
    job();
    if (heap_unwatch() > 0) {
        now.complaint = "memory leaked";
    }
}

static bool is_first_or_last_of_its_stack(long index, long count) {
    long before = index - 1, after = index + 1;
    while (before >= 0 && stacks[before] != stacks[index]) {
        before--;
    }
    while (after < count && stacks[after] != stacks[index]) {
        after++;
    }
    return before < 0 || after == count;
}

void fail_each_allocation(void (*job)(void)) {
    run_job(job, NONE);
    const run sound = now;
    assert_null(sound.complaint);
    assert_in_range(sound.count, 1, MOST_ALLOCATIONS);
    const bool every = getenv("KARAT_EVERY_ALLOCATION");
    int failed = 0, reported = 0, faults = 0;
    for (long victim = 0; victim < sound.count; victim++) {
        if (!every && !is_first_or_last_of_its_stack(victim, sound.count)) {
            continue;
        }
        run_job(job, victim);
        if (!now.complaint && !now.gave_up && now.results != sound.results) {
            now.complaint = now.reported ? "the next try gave another result"
                                         : "the result is wrong, and no call said so";
        }
        if (now.complaint) {
            print_error("%s after ", now.complaint);
            print_victim();
        }
        failed += now.depth > 0;
        reported += now.reported;
        faults += now.complaint != NULL;
    }
    print_message("failed %d of %ld allocations, and %d gave an error\n", failed, sound.count,
                  reported);
    assert_int_equal(faults, 0);
    assert_true(reported > 0);
}
