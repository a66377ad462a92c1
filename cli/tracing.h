// What the commands that trace share.
#ifndef KT_CLI_TRACING_H
#define KT_CLI_TRACING_H

#include "command.h"

typedef struct kt_traced_input {
    kt_input *input;
    kt_tracer *tracer;
} kt_traced_input;

// Prints the scene's warnings. After a failure there is nothing to close.
bool kt_traced_input_open(kt_traced_input *traced, const kt_renderer *renderer, const char *path,
                          kt_error *error);
void kt_traced_input_close(const kt_traced_input *traced);

// Reads X and Y from two words.
bool kt_parse_pixel(const char *command, char *const *words, kt_trace_request *request,
                    kt_error *error);

#endif
