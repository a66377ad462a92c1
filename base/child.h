// A program that is held in memory, run as a child process with a socket as its standard input.
#ifndef KT_BASE_CHILD_H
#define KT_BASE_CHILD_H

#include <karat/raster.h>

#include <sys/types.h>

typedef struct kt_child {
    double seconds; // its limit on time, which may be raised
    const char *name;
    double start_ms;
    pid_t process;
    int socket;
    bool hung_up, late;
} kt_child;

// `words` end with NULL, and the first names the child in messages.
bool kt_child_start(kt_child *child, const void *program, size_t size, char *const *words,
                    double seconds, kt_error *error);
// These fail, or give 0, once the child has ended or passed its limit.
bool kt_child_send(kt_child *child, const void *data, size_t size);
bool kt_child_take(kt_child *child, void *data, size_t size);
size_t kt_child_take_some(kt_child *child, void *data, size_t most);
// Leaves no process. Fails unless the child had ended by itself, with the status 0.
bool kt_child_finish(kt_child *child, kt_error *error);

#endif
