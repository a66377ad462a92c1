// A program in a process group of its own, which ends with the time limit or with this process.
#include "base.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { OPEN_FOLDERS = 16 };

static const double WATCH_SECONDS = 0.1;

static void nap(double seconds) {
    (void)nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

// Ctrl-C reaches only the terminal's own group, so a child that leads another outlives it. Like
// fork(), but the child returns only once this process has ended.
static pid_t fork_survivor(void) {
    const pid_t parent = getpid(), leader = fork();
    if (leader >= 0) {
        (void)setpgid(leader, leader);
    }
    while (leader == 0 && getppid() == parent) {
        nap(WATCH_SECONDS);
    }
    return leader;
}

static pid_t start_group(void) {
    const pid_t leader = fork_survivor();
    if (leader == 0) {
        (void)kill(-getpid(), SIGKILL);
        _exit(0);
    }
    return leader;
}

// Returns 0 or an errno value.
static int spawn(char *const *words, const char *log, pid_t group, pid_t *child) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&files) != 0) {
        return ENOMEM;
    }
    int code = posix_spawnattr_init(&attributes);
    if (code == 0) {
        const int flags = O_WRONLY | O_CREAT | O_APPEND;
        const bool failed =
            posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
            posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, flags, 0600) ||
            posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
            posix_spawnattr_setpgroup(&attributes, group) ||
            posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        code = failed ? ENOMEM : posix_spawnp(child, words[0], &files, &attributes, words, environ);
        (void)posix_spawnattr_destroy(&attributes);
    }
    (void)posix_spawn_file_actions_destroy(&files);
    return code;
}

static void end_process(pid_t process) {
    (void)kill(process, SIGKILL);
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR) {
    }
}

// Waiting on SIGCHLD would take a signal from the host program, so this polls.
static bool await(pid_t child, const char *name, double seconds, int *status, kt_error *error) {
    const double start = kt_now_ms();
    int ending = 0;
    for (pid_t ended; (ended = waitpid(child, &ending, WNOHANG)) != child;) {
        if (ended < 0) {
            return KT_FAIL(error, "cannot wait for %s: %s", name, strerror(errno));
        }
        const double spent = (kt_now_ms() - start) / 1000;
        if (spent > seconds) {
            end_process(child);
            return KT_FAIL(error, "%s passed the time limit of %g s", name, seconds);
        }
        nap(fmin(0.0005 + spent / 16, 0.05));
    }
    *status = WEXITSTATUS(ending);
    return WIFEXITED(ending) || KT_FAIL(error, "%s was ended by signal %d (%s)", name,
                                        WTERMSIG(ending), strsignal(WTERMSIG(ending)));
}

bool kt_process_run(char *const *words, const char *log, double seconds, int *status,
                    kt_error *error) {
    const pid_t group = start_group();
    pid_t child = 0;
    const int code = group < 0 ? errno : spawn(words, log, group, &child);
    const bool exited = code == 0 ? await(child, words[0], seconds, status, error)
                                  : KT_FAIL(error, "cannot run %s: %s", words[0], strerror(code));
    if (group > 0) {
        (void)kill(-group, SIGKILL);
        end_process(group);
    }
    return exited;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

static void remove_folder(const char *folder) {
    (void)nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

pid_t kt_sweeper_start(const char *folder) {
    const pid_t sweeper = fork_survivor();
    if (sweeper == 0) {
        nap(2 * WATCH_SECONDS); // until a program that writes there has been killed
        remove_folder(folder);
        _exit(0);
    }
    return sweeper;
}

void kt_sweeper_finish(pid_t sweeper, const char *folder) {
    remove_folder(folder);
    if (sweeper > 0) {
        end_process(sweeper);
    }
}
