// What a subcommand declares, and what the subcommands share.
#ifndef KT_CLI_COMMAND_H
#define KT_CLI_COMMAND_H

#include "options.h"

#include <jansson.h>
#include <limits.h>

enum { KT_MANY_OPERANDS = 1 << 30 };

typedef struct kt_command {
    const char *name, *usage, *summary, *example;
    int operand_count, optional_operands;
    uint32_t options;            // kt_option bits
    const kt_flag *const *flags; // its own, from KT_FLAGS()
    // Runs before the renderer is set up, which may fail. May be NULL, or end the process.
    bool (*start)(const kt_options *options, kt_error *error);
    // Returns the exit status. With KT_TROUBLE, any message in `error` goes to standard error.
    kt_verdict (*run)(const kt_options *options, const kt_renderer *renderer, kt_error *error);
} kt_command;

extern const kt_command kt_render_command, kt_compare_command, kt_test_command, kt_approve_command,
    kt_merge_command, kt_suite_command, kt_bench_command, kt_isa_command, kt_init_command,
    kt_export_command, kt_trace_subcommand, kt_debug_command, kt_check_command, kt_bake_command,
    kt_run_command;

// Finds a file or folder that came with Karat, by where it lies from the command's own folder once
// installed, or else in the source tree.
bool kt_find_own_file(const char *installed, const char *built, char found[PATH_MAX]);
// Fails for a name that promises another format of picture.
bool kt_names_png(const char *path, kt_error *error);

// What the input lacks, what loading ignored, and its bake's notes.
json_t *kt_warnings_of(const kt_input *input);
void kt_print_warning_list(const json_t *warnings);
void kt_print_warnings(const kt_scene *scene);
// Those of its scene, or what nothing gave its fragment shader.
void kt_print_input_warnings(const kt_input *input);

// A bar on standard error, for a terminal. Erase it before printing anything else.
void kt_progress_show(uint32_t done, uint32_t total);
void kt_progress_erase(void);

// Prints and releases a value. NULL stands for a failed allocation.
bool kt_json_print(json_t *value, kt_error *error);

#endif
