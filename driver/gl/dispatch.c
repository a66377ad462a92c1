// The functions that programs call. Each finds the thread's context, and holds the lock meanwhile.
#include "context.h"

#include <stdlib.h>
#include <string.h>

#define PROCEDURE(result, name, parameters, arguments) \
    static void GL_APIENTRY call_##name parameters {   \
        gl_context *gl = kt_drv_enter(#name);          \
        if (gl) {                                      \
            kt_##name arguments;                       \
            kt_drv_leave(gl);                          \
        }                                              \
    }
#define FUNCTION(result, name, parameters, arguments)  \
    static result GL_APIENTRY call_##name parameters { \
        gl_context *gl = kt_drv_enter(#name);          \
        if (!gl) {                                     \
            return 0;                                  \
        }                                              \
        result answer = kt_##name arguments;           \
        kt_drv_leave(gl);                              \
        return answer;                                 \
    }
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
#undef PROCEDURE
#undef FUNCTION

typedef struct entry {
    const char *name;
    void *function;
} entry;

static const entry entries[] = {
#define ENTRY(name, function) {name, (void *)call_##function},
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
};

static int compare_names(const void *name, const void *other) {
    return strcmp(name, ((const entry *)other)->name);
}

void *kt_drv_gl_function(const char *name) {
    const entry *found = bsearch(name, entries, COUNT_OF(entries), sizeof *entries, compare_names);
    return found ? found->function : NULL;
}
