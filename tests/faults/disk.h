// Stands between Karat and the calls that change files, through the linker's --wrap.
#ifndef KT_TESTS_FAULTS_DISK_H
#define KT_TESTS_FAULTS_DISK_H

#include <stdbool.h>

typedef enum mishap { NO_MISHAP, DISK_FULL, KILLED } mishap;

// The process ends with this status if a file takes another's place before it is flushed.
enum { EXIT_UNFLUSHED = 99 };

// The mishap strikes at the call with this index. Each file takes two writes at least.
// A disk that is full stays so.
void disk_expect(mishap kind, int call);
bool disk_was_struck(void);
// Without /proc, a file that was made without a name cannot be given one.
void disk_allow_links(bool allowed);

#endif
