// The command line, parsed.
#ifndef KT_CLI_OPTIONS_H
#define KT_CLI_OPTIONS_H

#include "inspect/inspect.h"

#include <stdio.h>

// The options that many subcommands share, which are parsed into kt_options.
typedef enum kt_option {
    KT_OPTION_OUTPUT = 1 << 0,
    KT_OPTION_FORCE = 1 << 1,
    KT_OPTION_SIZE = 1 << 2,
    KT_OPTION_SET = 1 << 3,
    KT_OPTION_THREADS = 1 << 4,
    KT_OPTION_ISA = 1 << 5,
    KT_OPTION_BACKEND = 1 << 6,
    KT_OPTION_JSON = 1 << 7,
    KT_OPTION_HELP = 1 << 8,
    KT_OPTION_SHADERS = 1 << 9,
    KT_OPTION_ARRANGEMENT = 1 << 10, // several, which say how a model is shown
    KT_OPTION_ALLOW = 1 << 11,
    KT_OPTION_FRAG = 1 << 12, // what changes a fragment shader or a capture

    KT_SCENE_OPTIONS = KT_OPTION_SIZE | KT_OPTION_SET | KT_OPTION_SHADERS | KT_OPTION_ARRANGEMENT |
                       KT_OPTION_ALLOW | KT_OPTION_FRAG,
    KT_CPU_OPTIONS = KT_OPTION_THREADS | KT_OPTION_ISA
} kt_option;

// An option that a subcommand declares in its own file, and looks up by address.
typedef struct kt_flag {
    const char *name;  // with its two dashes
    const char *value; // as the help shows it, or NULL for a switch
    const char *help;  // with the default in brackets
} kt_flag;

#define KT_FLAGS(...) ((const kt_flag *const[]){__VA_ARGS__, NULL})

typedef struct kt_options {
    uint32_t given; // kt_option bits
    char **operands;
    int operand_count;
    const char *output, *shaders;
    bool gl;
    kt_context_desc context;
    kt_overrides overrides;
    const char **assignments, **uniforms, **textures, **replacements; // own those of `overrides`
    const char **allowed;
    uint32_t allowed_count;
    // Each use of a kt_flag, in order, and its value.
    const kt_flag **used;
    const char **values;
    size_t use_count;
} kt_options;

// Parses what follows the subcommand, which is argv[0]. `own` ends with NULL, or is NULL.
// Free the options even if this fails.
bool kt_options_parse(kt_options *options, uint32_t shared, const kt_flag *const *own, int argc,
                      char **argv, kt_error *error);
void kt_options_free(kt_options *options);
void kt_options_print_help(uint32_t shared, const kt_flag *const *own);

// The last value, which is empty for a switch, or NULL if the flag was not given.
const char *kt_flag_text(const kt_options *options, const kt_flag *flag);
// Every value, in order and then NULL. The caller frees the array. NULL when out of memory.
const char **kt_flag_list(const kt_options *options, const kt_flag *flag);
// These two leave their result as it is if the flag was not given.
bool kt_flag_number(const kt_options *options, const kt_flag *flag, uint32_t least, uint32_t most,
                    uint32_t *number, kt_error *error);
bool kt_flag_choice(const kt_options *options, const kt_flag *flag, const char *const *names,
                    size_t count, size_t *index, kt_error *error);

bool kt_parse_number(const char *text, uint32_t least, uint32_t most, uint32_t *number,
                     kt_error *error);
// Two numbers from 1 to `most`, with one of the separators between them.
bool kt_parse_pair(const char *text, const char *separators, uint32_t most, uint32_t *first,
                   uint32_t *second);
// Exactly so many finite numbers, with a comma, a colon or blanks between them.
bool kt_parse_floats(const char *text, float *numbers, size_t count);
// Finds `word` among the names, or fails with the nearest. `kind` is a noun for the message.
bool kt_choose(const char *kind, const char *word, const char *const *names, size_t count,
               size_t *index, kt_error *error);

#endif
