#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create()
#include "base.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXECUTABLE = 0x10 }; // MFD_EXEC, which kernels before 6.3 refuse and later ones may demand
enum { FIRST_FREE = 3, WATCH_MS = 100 };

// A host that has closed its standard files would get their numbers.
static int above_standard_files(int file) {
    if (file < 0 || file >= FIRST_FREE) {
        return file;
    }
    const int moved = fcntl(file, F_DUPFD_CLOEXEC, FIRST_FREE);
    close(file);
    return moved;
}

// These return 0 or an errno value.
static int store(const uint8_t *program, size_t size, int *file) {
    *file = memfd_create("karat", MFD_CLOEXEC | EXECUTABLE);
    *file = above_standard_files(*file < 0 ? memfd_create("karat", MFD_CLOEXEC) : *file);
    for (ssize_t count = 0; *file >= 0 && size > 0; program += count, size -= (size_t)count) {
        if ((count = write(*file, program, size)) < 0) {
            return errno;
        }
    }
    return *file < 0 ? errno : 0;
}

static int spawn(int program, int socket, char *const *words, pid_t *process) {
    posix_spawn_file_actions_t files;
    if (posix_spawn_file_actions_init(&files) != 0) {
        return ENOMEM;
    }
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", program);
    const bool failed =
        posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    const int code = failed ? ENOMEM : posix_spawn(process, path, &files, NULL, words, environ);
    (void)posix_spawn_file_actions_destroy(&files);
    return code;
}

static int connect_and_spawn(kt_child *child, int program, char *const *words) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    const int code = spawn(program, ends[1], words, &child->process);
    close(ends[1]);
    child->socket = ends[0];
    if (code != 0) {
        close(ends[0]);
    }
    return code;
}

bool kt_child_start(kt_child *child, const void *program, size_t size, char *const *words,
                    double seconds, kt_error *error) {
    *child = (kt_child){.seconds = seconds, .name = words[0], .start_ms = kt_now_ms()};
    int file, code = store(program, size, &file);
    code = code ? code : connect_and_spawn(child, file, words);
    if (file >= 0) {
        close(file);
    }
    return code == 0 || KT_FAIL(error, "cannot run %s from memory, through /proc: %s", words[0],
                                code == ENOMEM ? "out of memory" : strerror(code));
}

static bool has_ended(const kt_child *child) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)child->process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

// A fork on another thread may hold the child's end of the socket open, so that is not all it asks.
static bool await(kt_child *child, short event) {
    for (bool ended = false; !child->hung_up && !child->late; ended = has_ended(child)) {
        child->late = kt_now_ms() - child->start_ms > child->seconds * 1000;
        if (!child->late && poll(&(struct pollfd){child->socket, event, 0}, 1, WATCH_MS) > 0) {
            return true;
        }
        child->hung_up = ended;
    }
    return false;
}

static size_t moved(kt_child *child, ssize_t count) {
    child->hung_up = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    return count > 0 ? (size_t)count : 0;
}

bool kt_child_send(kt_child *child, const void *data, size_t size) {
    size_t sent = 0;
    while (sent < size && await(child, POLLOUT)) {
        sent += moved(child, send(child->socket, (const char *)data + sent, size - sent,
                                  MSG_DONTWAIT | MSG_NOSIGNAL));
    }
    return sent == size;
}

size_t kt_child_take_some(kt_child *child, void *data, size_t most) {
    size_t taken = 0;
    while (taken == 0 && await(child, POLLIN)) {
        taken = moved(child, recv(child->socket, data, most, MSG_DONTWAIT));
    }
    return taken;
}

bool kt_child_take(kt_child *child, void *data, size_t size) {
    for (size_t taken = 0, count; taken < size; taken += count) {
        if ((count = kt_child_take_some(child, (char *)data + taken, size - taken)) == 0) {
            return false;
        }
    }
    return true;
}

bool kt_child_finish(kt_child *child, kt_error *error) {
    // A process that is already ending keeps its own status. A host may reap it first, and then
    // only its answer tells.
    int ending = 0;
    if (!has_ended(child)) {
        (void)kill(child->process, SIGKILL);
    }
    while (waitpid(child->process, &ending, 0) < 0 && errno == EINTR) {
    }
    close(child->socket);
    if (child->late) {
        return KT_FAIL(error, "%s passed the time limit of %.3g s", child->name, child->seconds);
    }
    if (WIFSIGNALED(ending)) {
        return KT_FAIL(error, "%s crashed (%s)", child->name, strsignal(WTERMSIG(ending)));
    }
    return WEXITSTATUS(ending) == 0 ||
           KT_FAIL(error, "%s ended with the status %d%s", child->name, WEXITSTATUS(ending),
                   WEXITSTATUS(ending) == 127 ? ", so a library of its may be missing" : "");
}
