#include "crash.h"

#include "inspect/inspect.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { SIGNAL_COUNT = sizeof signals / sizeof signals[0] };

static struct sigaction previous[SIGNAL_COUNT];
static const char *program_name;

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0) {
        _exit(KT_TROUBLE);
    }
}

static void on_crash(int number, siginfo_t *cause, void *context) {
    (void)context;
    const char *model = kt_model_being_read();
    if (model) {
        say(program_name);
        say(": ");
        say(model);
        say(": Assimp crashed while reading it; export the model again, or as glTF\n");
        _exit(KT_TROUBLE);
    }
    // Any other crash takes its usual course: a fault happens again, and a sent signal is repeated.
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(signals[i], &previous[i], NULL);
    }
    if (cause->si_code <= 0) {
        (void)raise(number);
    }
}

void kt_report_model_crashes(const char *program) {
    program_name = program;
    const struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(signals[i], &action, &previous[i]);
    }
}
