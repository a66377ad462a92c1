// Running another program, with no shell.
#ifndef KT_BASE_PROCESS_H
#define KT_BASE_PROCESS_H

#include <karat/raster.h>

#include <sys/types.h>

// Lists of words end with NULL. Both calls return NULL on failure.

// Splits at blanks, honouring quotes and backslashes as a shell does, and expanding nothing.
char **kt_words_split(const char *text, kt_error *error);

typedef struct kt_placeholder {
    const char *mark, *text;
} kt_placeholder;

// Text that is put in is never split or searched again. The placeholders end with a NULL mark.
char **kt_words_fill(char *const *words, const kt_placeholder *placeholders);
void kt_words_free(char **words);

// Runs the program with no input and both outputs in `log`, then kills whatever it left running.
// Succeeds if it exited in time, with any status.
bool kt_process_run(char *const *words, const char *log, double seconds, int *status,
                    kt_error *error);

// Removes a temporary folder and all in it: at the finish, or if this process ends before that.
pid_t kt_sweeper_start(const char *folder);
void kt_sweeper_finish(pid_t sweeper, const char *folder);

#endif
