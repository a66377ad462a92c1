// Picks the subcommand, sets up what it renders with, and turns its verdict into the exit status.
#include "command.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const kt_command *const commands[] = {
    &kt_render_command,   &kt_compare_command, &kt_test_command,  &kt_approve_command,
    &kt_merge_command,    &kt_suite_command,   &kt_bench_command, &kt_bake_command,
    &kt_trace_subcommand, &kt_debug_command,   &kt_check_command, &kt_export_command,
    &kt_init_command,     &kt_run_command,     &kt_isa_command};

enum { COMMAND_COUNT = sizeof commands / sizeof(kt_command *) };

static void print_overview(FILE *stream) {
    (void)fputs("Karat renders a scene to the same pixels on every CPU, and checks images.\n\n"
                "Usage: karat COMMAND [OPTIONS]\n\n",
                stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        (void)fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    }
    (void)fprintf(stream,
                  "\nExample: %s\n\n"
                  "\"karat COMMAND --help\" lists a command's options, and \"karat --version\" the "
                  "release.\nThe exit status is 0 for success or a match, 1 for a difference and 2 "
                  "for trouble.\n",
                  commands[0]->example);
}

static void print_help(const kt_command *command) {
    printf("Usage: %s [OPTIONS]\n\n%s\n\n", command->usage, command->summary);
    kt_options_print_help(command->options | KT_OPTION_HELP, command->flags);
    printf("\nExample: %s\n", command->example);
}

static const kt_command *find_command(const char *word, kt_error *error) {
    const char *names[COMMAND_COUNT];
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        names[i] = commands[i]->name;
    }
    size_t index;
    return kt_choose("command", word, names, COMMAND_COUNT, &index, error) ? commands[index] : NULL;
}

static kt_verdict run_with_backend(const kt_command *command, const kt_options *options,
                                   kt_renderer *renderer, kt_error *error) {
    const kt_gl_desc gl = {.shaders = renderer->shaders};
    if (!(options->gl ? kt_backend_open_gl_with(&renderer->backend, &gl, error)
                      : kt_backend_open_cpu(&renderer->backend, renderer->context, error))) {
        return KT_TROUBLE;
    }
    const kt_verdict verdict = command->run(options, renderer, error);
    kt_backend_close(&renderer->backend);
    return verdict;
}

static kt_verdict run_with_renderer(const kt_command *command, const kt_options *options,
                                    kt_error *error) {
    kt_context *context = kt_context_create(&options->context, error);
    if (!context) {
        return KT_TROUBLE;
    }
    kt_shader_file *shaders =
        options->shaders ? kt_shader_file_load(context, options->shaders, stderr, error) : NULL;
    kt_renderer renderer = {.context = context,
                            .overrides = options->overrides,
                            .shaders = kt_shader_file_twins(shaders),
                            .shader_list = kt_shader_file_list(shaders),
                            .allowed = options->allowed,
                            .allowed_count = options->allowed_count};
    const bool ready = !options->shaders ||
                       (shaders && kt_shader_file_allows_output(shaders, options->output, error));
    const kt_verdict verdict =
        ready ? run_with_backend(command, options, &renderer, error) : KT_TROUBLE;
    kt_shader_file_close(shaders);
    kt_context_destroy(context);
    return verdict;
}

static kt_verdict run_command(const kt_command *command, int argc, char **argv, kt_error *error) {
    const int most = command->operand_count + command->optional_operands;
    kt_options options;
    kt_verdict verdict = KT_TROUBLE;
    if (!kt_options_parse(&options, command->options | KT_OPTION_HELP, command->flags, argc, argv,
                          error)) {
        kt_error_set(error, "%s: %s", command->name, error->message);
    } else if (options.given & KT_OPTION_HELP) {
        print_help(command);
        verdict = KT_MATCH;
    } else if (options.operand_count > most) {
        kt_error_set(error, "\"%s\" is one argument too many; usage: %s", options.operands[most],
                     command->usage);
    } else if (options.operand_count < command->operand_count) {
        kt_error_set(error, "an argument is missing; usage: %s", command->usage);
    } else if (!command->start || command->start(&options, error)) {
        verdict = run_with_renderer(command, &options, error);
    }
    kt_options_free(&options);
    return verdict;
}

static kt_verdict run_help(const char *topic, kt_error *error) {
    if (!topic) {
        print_overview(stdout);
        return KT_MATCH;
    }
    const kt_command *command = find_command(topic, error);
    if (command) {
        print_help(command);
    }
    return command ? KT_MATCH : KT_TROUBLE;
}

static kt_verdict dispatch(int argc, char **argv, kt_error *error) {
    static const char *const flags[] = {"--version", "--help", "-h"};
    if (argc < 2) {
        print_overview(stderr);
        return KT_TROUBLE;
    }
    if (strcmp(argv[1], "help") == 0) {
        return run_help(argv[2], error);
    }
    if (argv[1][0] != '-') {
        const kt_command *command = find_command(argv[1], error);
        return command ? run_command(command, argc - 1, argv + 1, error) : KT_TROUBLE;
    }
    size_t flag;
    if (!kt_choose("option", argv[1], flags, sizeof flags / sizeof *flags, &flag, error)) {
        kt_error_set(error, "%s Other options follow the command.", error->message);
        return KT_TROUBLE;
    }
    if (flag > 0) {
        return run_help(argv[2], error);
    }
    puts("karat " KT_VERSION);
    return KT_MATCH;
}

int main(int argc, char **argv) {
    // Past a file size limit, a write then fails and its temporary file is removed.
    (void)signal(SIGXFSZ, SIG_IGN);
    kt_error error = {""};
    kt_verdict verdict = dispatch(argc, argv, &error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        kt_error_set(&error, "cannot write to standard output: %s", strerror(errno));
        verdict = KT_TROUBLE;
    }
    if (verdict == KT_TROUBLE && error.message[0]) {
        (void)fprintf(stderr, "karat: %s\n", error.message);
    }
    return (int)verdict;
}
