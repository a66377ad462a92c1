#include "capturing.h"

#include "build_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static bool export_path(const char *name, const char *path) {
    char whole[4096];
    return realpath(path, whole) && setenv(name, whole, true) == 0;
}

bool name_programs(const char *own_path) {
    return export_path("KARAT", KT_BUILD_DIR "/karat") && export_path("PROGRAM", own_path);
}

const char *shell(int status, const char *script) {
    static char command[4096], printed[1 << 16];
    (void)snprintf(command, sizeof command,
                   "exec 2>&1; set -e; cd '%s'; karat() { \"$KARAT\" \"$@\"; }\n"
                   "capture() { karat run --frame 3 --capture $1 -- \"$PROGRAM\" $1; }\n%s",
                   scratch_path("").text, script);
    FILE *stream = popen(command, "r"); // NOLINT(cert-env33-c)
    assert_non_null(stream);
    printed[fread(printed, 1, sizeof printed - 1, stream)] = '\0';
    const int ending = pclose(stream);
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        FAIL_TEST("%s\nended with %d, not %d:\n%s", script, WEXITSTATUS(ending), status, printed);
    }
    return printed;
}

void replay_or_skip(const char *capture) {
    char script[128];
    (void)snprintf(script, sizeof script, "karat render %s --backend gl -o gl.png || true",
                   capture);
    const char *printed = shell(0, script);
    if (strstr(printed, "no OpenGL") && !getenv("KARAT_REQUIRE_GL")) {
        skip();
    }
    assert_string_equal(printed, "");
}
