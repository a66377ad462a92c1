// The functions that programs call. Each finds the thread's context, and holds the lock meanwhile.
#include "../host/host.h"
#include "context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gl_context *enter_desktop(const char *call) {
    gl_context *gl = kt_drv_enter(call);
    if (gl && !ALLOWED(is_desktop(gl), "OpenGL ES 3.0 has no such call")) {
        kt_drv_leave(gl);
        return NULL;
    }
    return gl;
}

// Going on without the call would give a wrong picture.
static void refuse(const char *call, bool is_later) {
    if (!enter_desktop(call)) {
        return;
    }
    if (!is_later) {
        kt_drv_refuse_fixed_function(call);
    }
    kt_error reason;
    kt_error_set(&reason, "%s is of a later OpenGL than Karat's 3.3", call);
    kt_drv_give_up(reason.message);
}

#define DEFINE_PROCEDURE(enter, result, name, parameters, arguments) \
    static void GL_APIENTRY call_##name parameters {                 \
        gl_context *gl = enter(#name);                               \
        if (gl) {                                                    \
            kt_##name arguments;                                     \
            kt_drv_leave(gl);                                        \
        }                                                            \
    }
#define DEFINE_FUNCTION(enter, result, name, parameters, arguments) \
    static result GL_APIENTRY call_##name parameters {              \
        gl_context *gl = enter(#name);                              \
        if (!gl) {                                                  \
            return 0;                                               \
        }                                                           \
        result answer = kt_##name arguments;                        \
        kt_drv_leave(gl);                                           \
        return answer;                                              \
    }
#define DEFINE_REFUSAL(name, is_later)              \
    static intptr_t GL_APIENTRY call_##name(void) { \
        refuse(#name, is_later);                    \
        return 0;                                   \
    }
#define PROCEDURE(...) DEFINE_PROCEDURE(kt_drv_enter, __VA_ARGS__)
#define FUNCTION(...) DEFINE_FUNCTION(kt_drv_enter, __VA_ARGS__)
#define DESKTOP_PROCEDURE(...) DEFINE_PROCEDURE(enter_desktop, __VA_ARGS__)
#define DESKTOP_FUNCTION(...) DEFINE_FUNCTION(enter_desktop, __VA_ARGS__)
#define FIXED_FUNCTION(name) DEFINE_REFUSAL(name, false)
#define LATER(name) DEFINE_REFUSAL(name, true)
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
#undef PROCEDURE
#undef FUNCTION
#undef DESKTOP_PROCEDURE
#undef DESKTOP_FUNCTION
#undef FIXED_FUNCTION
#undef LATER

typedef struct entry {
    const char *name;
    void *function;
} entry;

static const entry entries[] = {
#define ENTRY(name) {#name, (void *)call_##name},
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
};

static int compare_names(const void *name, const void *other) {
    return strcmp(name, ((const entry *)other)->name);
}

// A function of an extension is the core one without its suffix.
void *kt_drv_gl_function(const char *name) {
    const size_t length = strlen(name);
    const bool has_suffix = length > 3 && strstr("OES EXT KHR ARB", name + length - 3);
    char core[64];
    (void)snprintf(core, sizeof core, "%.*s", (int)length - 3 * has_suffix, name);
    const entry *found = bsearch(core, entries, COUNT_OF(entries), sizeof *entries, compare_names);
    return found ? found->function : NULL;
}
