#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for asprintf() and mkostemp()
#include "inspectors.h"

#include "../clock/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Only a run that takes frames has to notice anything but a signal.
static const double POLL_SECONDS = 0.01, IDLE_SECONDS = 3600;

static bool put_first(const char *list, const char *entry) {
    const char *rest = getenv(list);
    char *both;
    if (asprintf(&both, "%s%s%s", entry, rest && *rest ? ":" : "", rest ? rest : "") < 0) {
        return false;
    }
    const bool set = setenv(list, both, true) == 0;
    free(both);
    return set;
}

static bool set_variables(const kt_launch *launch, const char *ledger_path) {
    char vendor[KT_PATH_BYTES], threads[16], rate[16];
    (void)snprintf(rate, sizeof rate, "%u", launch->clock);
    (void)snprintf(vendor, sizeof vendor, "%s/" KT_VENDOR_FILE, launch->driver);
    (void)snprintf(threads, sizeof threads, "%u", launch->context.threads);
    const char *const variables[][2] = {
        {"__EGL_VENDOR_LIBRARY_FILENAMES", vendor},
        {"__GLX_VENDOR_LIBRARY_NAME", "karat"},
        {KT_LEDGER_VARIABLE, ledger_path},
        {"KARAT_THREADS", launch->context.threads ? threads : NULL},
        {"KARAT_ISA", launch->context.isa != KT_ISA_BEST ? kt_isa_name(launch->context.isa) : NULL},
        {KT_CLOCK_VARIABLE, launch->clock ? rate : NULL},
        {"KARAT_DEBUG", launch->debug ? "1" : NULL}};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        if (variables[i][1] && setenv(variables[i][0], variables[i][1], true) != 0) {
            return false;
        }
    }
    return put_first("LD_LIBRARY_PATH", launch->driver) &&
           (!launch->clock || put_first("LD_PRELOAD", KT_CLOCK_LIBRARY));
}

static void describe(kt_ending ending, char text[128]) {
    if (ending.signal) {
        (void)snprintf(text, 128, "was ended by a signal (%s)", strsignal(ending.signal));
    } else {
        (void)snprintf(text, 128, "ended with status %d", ending.status);
    }
}

static bool conclude(const char *program, const kt_ledger *ledger, const kt_family *family,
                     kt_ending *ending, kt_error *error) {
    const kt_run_stage stage = ledger->stage;
    const kt_takes *takes = &ledger->takes;
    *ending =
        stage == KT_RUN_FINISHED ? (kt_ending){.is_blank = !ledger->has_drawn} : family->ending;
    if (stage >= KT_RUN_FAILING) {
        return KT_FAIL(error, "%s: %.*s", program, (int)sizeof ledger->failure.message,
                       ledger->failure.message);
    }
    if (stage == KT_RUN_FINISHED || (ending->signal && ending->signal == family->interruption)) {
        return true;
    }
    char end[128];
    describe(family->ending, end);
    if (stage == KT_RUN_STARTED) {
        return KT_FAIL(error,
                       "%s %s, and never made a context on Karat. To draw on Karat, a program must "
                       "load OpenGL from the system, through libglvnd",
                       program, end);
    }
    const char *hint = ledger->frames > 0
                           ? "\"--frame last\" takes the last"
                           : "a frame ends at a swap, or with no surface at glReadPixels";
    if (takes->takes_last && stage != KT_RUN_TAKING) {
        return KT_FAIL(error, "%s %s before its first frame; %s", program, end, hint);
    }
    return takes->frame_count == 0 ||
           KT_FAIL(error, "%s %s after %u frame%s, before frame %u; %s", program, end,
                   ledger->frames, ledger->frames == 1 ? "" : "s",
                   takes->frames[takes->frame_count - 1], hint);
}

static bool is_over(const kt_ledger *ledger) {
    const kt_run_stage stage = ledger->stage;
    return stage == KT_RUN_FINISHED || stage == KT_RUN_FAILED;
}

static bool follow(const kt_launch *launch, const kt_ledger *ledger, kt_inspectors *inspectors,
                   kt_ending *ending, kt_error *error) {
    kt_family family;
    if (!kt_family_start(&family, launch->words, error)) {
        return false;
    }
    const bool takes = launch->takes.frame_count > 0 || launch->takes.takes_last;
    const bool at_key = launch->takes.at_key;
    bool opened = true;
    while (opened && !is_over(ledger) &&
           kt_family_wait(&family, takes || at_key ? POLL_SECONDS : IDLE_SECONDS)) {
        opened = !at_key || kt_inspectors_follow(inspectors, &family, ledger, error);
    }
    if (takes || !opened || is_over(ledger)) {
        kt_family_end(&family);
    }
    if (!opened || !conclude(launch->words[0], ledger, &family, ending, error) ||
        (!family.interruption && !kt_inspectors_follow(inspectors, &family, ledger, error))) {
        return false;
    }
    return kt_inspectors_await(inspectors, &family) == 0 || at_key ||
           KT_FAIL(error, "the inspector did not open");
}

// Children open it by its path, since many close the descriptors that they inherit. It cannot be
// reached through /proc by those that give up their privileges, as a browser's do.
static int create_ledger(char path[KT_PATH_BYTES]) {
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, KT_PATH_BYTES, "%s/karat-run-XXXXXX",
                   folder && folder[0] == '/' ? folder : "/tmp");
    return mkostemp(path, O_CLOEXEC);
}

static bool launch_with(const kt_launch *launch, kt_inspectors *inspectors, kt_ending *ending,
                        kt_error *error) {
    char path[KT_PATH_BYTES];
    const int file = create_ledger(path);
    kt_ledger *ledger =
        file >= 0 && !(errno = posix_fallocate(file, 0, sizeof *ledger)) &&
                set_variables(launch, path)
            ? mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    bool done = ledger != MAP_FAILED ||
                KT_FAIL(error, "cannot prepare the run: %s: %s", path, strerror(errno));
    if (done) {
        memcpy(ledger->mark, KT_LEDGER_MARK, sizeof ledger->mark);
        ledger->takes = launch->takes;
        done = follow(launch, ledger, inspectors, ending, error);
        (void)munmap(ledger, sizeof *ledger);
    }
    if (file >= 0) {
        (void)unlink(path);
        (void)close(file);
    }
    return done;
}

bool kt_launch_program(const kt_launch *launch, kt_ending *ending, kt_error *error) {
    kt_launch own = *launch;
    kt_inspectors inspectors = {0};
    const bool done =
        (!own.inspector || kt_inspectors_prepare(&inspectors, own.inspector, &own.takes, error)) &&
        launch_with(&own, &inspectors, ending, error);
    kt_inspectors_close(&inspectors);
    return done;
}
