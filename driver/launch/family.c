#include "family.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// A wrapper script gets the first to clean up by itself, and all get the second after SIGTERM.
static const double LEAVE_MS = 250, OBEY_MS = 2000, POLL_SECONDS = 0.01;

static int spawn(char *const *words, char *const *environment, const sigset_t *mask, pid_t *child) {
    posix_spawnattr_t attributes;
    int code = posix_spawnattr_init(&attributes);
    if (code != 0) {
        return code;
    }
    // The command ignores this one.
    sigset_t defaults;
    (void)sigemptyset(&defaults);
    (void)sigaddset(&defaults, SIGXFSZ);
    (void)posix_spawnattr_setsigdefault(&attributes, &defaults);
    (void)posix_spawnattr_setsigmask(&attributes, mask);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    code = posix_spawnp(child, words[0], NULL, &attributes, words, environment);
    (void)posix_spawnattr_destroy(&attributes);
    return code;
}

bool kt_family_spawn(const kt_family *family, char *const *words, char *const *environment,
                     pid_t *child, kt_error *error) {
    const int code = spawn(words, environment, &family->before, child);
    return code == 0 || KT_FAIL(error, "cannot run %s: %s", words[0], strerror(code));
}

bool kt_family_start(kt_family *family, char *const *words, kt_error *error) {
    static const int awaited[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    *family = (kt_family){0};
    (void)sigemptyset(&family->awaited);
    for (size_t i = 0; i < sizeof awaited / sizeof *awaited; i++) {
        (void)sigaddset(&family->awaited, awaited[i]);
    }
    (void)sigprocmask(SIG_BLOCK, &family->awaited, &family->before);
    (void)signal(SIGCHLD, SIG_DFL);
    // Orphans then become this process's children, so that it can find them.
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
    return kt_family_spawn(family, words, environ, &family->head, error);
}

// Returns whether any child is left.
static bool reap(kt_family *family) {
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
        if (child == family->head) {
            family->head = 0;
            family->ending = WIFSIGNALED(status) ? (kt_ending){.signal = WTERMSIG(status)}
                                                 : (kt_ending){.status = WEXITSTATUS(status)};
        }
    }
    return child == 0;
}

bool kt_family_wait(kt_family *family, double seconds) {
    const struct timespec limit = {(time_t)seconds,
                                   (long)((seconds - (double)(time_t)seconds) * 1e9)};
    siginfo_t sent;
    const int number = sigtimedwait(&family->awaited, &sent, &limit);
    if (number > 0 && number != SIGCHLD) {
        family->interruption = number;
        // What the terminal sends, it sends to the program too.
        if (family->head && (sent.si_code <= 0 || number == SIGALRM || number == SIGHUP)) {
            (void)kill(family->head, number);
        }
    }
    (void)reap(family);
    return family->head != 0;
}

static void signal_children(int number) {
    char path[64], word[16];
    (void)snprintf(path, sizeof path, "/proc/self/task/%d/children", (int)getpid());
    FILE *list = fopen(path, "r");
    while (list && fscanf(list, "%15s", word) == 1) {
        (void)kill((pid_t)strtol(word, NULL, 10), number);
    }
    if (list) {
        (void)fclose(list);
    }
}

void kt_family_end(kt_family *family) {
    const double start = kt_now_ms();
    for (double spent = 0; reap(family) && spent < 2 * OBEY_MS; spent = kt_now_ms() - start) {
        const int number = spent < OBEY_MS ? SIGTERM : SIGKILL;
        if (!family->head || spent > LEAVE_MS) {
            signal_children(number);
        }
        if (family->head && spent > OBEY_MS) {
            (void)kill(family->head, SIGKILL); // a kernel may keep no list of children
        }
        (void)kt_family_wait(family, POLL_SECONDS);
    }
}
