#include "tracing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const kt_flag pass = {"--pass", "NAME",
                             "debug a pixel of this pass's target, by name or number"};

static bool run_line(kt_debugger *debugger, const char *line) {
    kt_error error;
    char *text = kt_debugger_run(debugger, line, &error);
    if (!text) {
        (void)fflush(stdout);
        (void)fprintf(stderr, "karat: %s\n", error.message);
        return false;
    }
    (void)fputs(text, stdout);
    free(text);
    return true;
}

// From a pipe it echoes each line, so that the output reads as if it were typed.
static bool converse(kt_debugger *debugger) {
    const bool typed = isatty(STDIN_FILENO);
    bool succeeded = run_line(debugger, "where");
    if (typed) {
        puts("Type \"help\" for the commands.");
    }
    char *line = NULL;
    size_t room = 0;
    while (!kt_debugger_has_quit(debugger)) {
        (void)fputs(typed ? "(karat) " : "", stdout);
        const ssize_t length = fflush(stdout) == 0 ? getline(&line, &room, stdin) : -1;
        if (length < 0) {
            (void)fputs(typed ? "quit\n" : "", stdout);
            break;
        }
        if (strlen(line) < (size_t)length) {
            (void)fputs("karat: the commands are UTF-16 or not text; save them as UTF-8\n", stderr);
            succeeded = false;
            break;
        }
        const char *text = line + kt_line_mark_bytes(line);
        if (!typed) {
            printf("(karat) %.*s\n", (int)strcspn(text, "\r\n"), text);
        }
        succeeded &= run_line(debugger, text);
    }
    free(line);
    return succeeded || typed;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    kt_trace_request request = {.pass = kt_flag_text(options, &pass)};
    kt_traced_input traced;
    if (!kt_parse_pixel("debug", &options->operands[1], &request, error) ||
        !kt_traced_input_open(&traced, renderer, options->operands[0], error)) {
        return KT_TROUBLE;
    }
    kt_debugger *debugger =
        kt_debugger_create(traced.tracer, kt_input_scene(traced.input), &request, error);
    if (!debugger) {
        kt_error_set(error, "%s: %s", options->operands[0], error->message);
    }
    const bool succeeded = debugger && converse(debugger);
    kt_debugger_destroy(debugger);
    kt_traced_input_close(&traced);
    return succeeded ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_debug_command = {
    .name = "debug",
    .usage = "karat debug INPUT X Y",
    .summary =
        "Step through a pixel's shaders, GLSL by line, at a prompt or by commands from a pipe.",
    .example = "karat debug scene.xml 320 200",
    .operand_count = 3,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS,
    .flags = KT_FLAGS(&pass),
    .run = run};
