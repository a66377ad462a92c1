#include "inspectors.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

bool kt_inspectors_prepare(kt_inspectors *self, const char *program, kt_takes *takes,
                           kt_error *error) {
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    *self = (kt_inspectors){program, .environment = calloc(count + 1, sizeof *environ)};
    if (!self->environment) {
        return KT_FAIL(error, "out of memory");
    }
    memcpy(self->environment, environ, count * sizeof *environ);
    if (takes->capture[0]) {
        return true;
    }
    const char *variable = getenv("TMPDIR"),
               *parent = variable && *variable == '/' ? variable : "/tmp";
    (void)snprintf(self->temporary, KT_PATH_BYTES, "%s/karat-inspect-XXXXXX", parent);
    if (!mkdtemp(self->temporary)) {
        self->temporary[0] = '\0';
        return KT_FAIL(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    }
    (void)snprintf(takes->capture, KT_PATH_BYTES, "%.4000s/frame", self->temporary);
    return true;
}

bool kt_inspectors_follow(kt_inspectors *self, const kt_family *family, const kt_ledger *ledger,
                          kt_error *error) {
    const uint32_t frame = ledger->captured;
    if (!self->program || frame == self->frame) {
        return true;
    }
    self->frame = frame;
    if (self->temporary[0] && !self->sweeper) {
        self->sweeper = kt_sweeper_start(self->temporary);
    }
    char folder[KT_TAKE_NAME_BYTES];
    kt_name_take(&ledger->takes, ledger->takes.capture, frame, folder);
    pid_t process, *kept;
    if (!kt_family_spawn(family, (char *[]){(char *)self->program, folder, NULL}, self->environment,
                         &process, error) ||
        !(kept = KT_PUSH(&self->processes, pid_t, error))) {
        return false;
    }
    *kept = process;
    return true;
}

int kt_inspectors_await(kt_inspectors *self, kt_family *family) {
    const pid_t *processes = self->processes.items;
    family->ending = (kt_ending){0};
    for (uint32_t index = 0; index < self->processes.count; index++) {
        // One that has been reaped is no child any more.
        siginfo_t state;
        if (waitid(P_PID, (id_t)processes[index], &state, WEXITED | WNOHANG | WNOWAIT) != 0) {
            continue;
        }
        family->head = processes[index];
        if (family->interruption) {
            (void)kill(family->head, SIGTERM);
        }
        while (kt_family_wait(family, 1)) {
        }
    }
    return family->ending.status;
}

void kt_inspectors_close(kt_inspectors *self) {
    if (self->temporary[0]) {
        kt_sweeper_finish(self->sweeper, self->temporary);
    }
    free(self->environment);
    free(self->processes.items);
}
