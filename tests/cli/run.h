// Driving the real command, in the scratch folder.
#ifndef KT_TESTS_CLI_RUN_H
#define KT_TESTS_CLI_RUN_H

#include "support/testing.h"

#include "inspect/inspect.h"

#include <jansson.h>

typedef struct outcome {
    char out[8192], err[8192];
} outcome;

typedef struct launch {
    int status;         // the test fails on any other
    const char *folder; // under the scratch folder; NULL: that itself
    const char *out;    // a file for standard output; NULL: capture it
    const char *script; // for sh to run instead, with the command as $0
} launch;

outcome run_karat(launch how, const char *const *arguments);
#define KARAT_WITH(how, ...) run_karat(how, (const char *const[]){__VA_ARGS__, NULL})
#define KARAT(expected, ...) KARAT_WITH((launch){.status = (expected)}, __VA_ARGS__)

#define SHELL(expected, text) \
    run_karat((launch){.status = (expected), .script = (text)}, (const char *const[]){NULL})
// Skips the test if the program is not on the PATH, or fails it if the variable is set.
void require_program(const char *program, const char *variable);
// The same without an OpenGL driver, and for KARAT_REQUIRE_GL.
void require_gl(void);
// The same for what examples/webgl needs. It sets $ROOT to the source tree, for SHELL().
void require_browser(void);

// Expects exit status 2, `part` on standard error and nothing on standard output.
void check_refusal(const char *part, const char *const *arguments);
#define REFUSES(part, ...) check_refusal(part, (const char *const[]){__VA_ARGS__, NULL})

json_t *parse_json(outcome result);

// These take paths under the scratch folder.

// The caller frees it.
char *read_text(const char *path);
bool exists(const char *path);
// Changes when the file is replaced.
uint64_t file_number(const char *path);
// An 8x8 scene whose top left pixel is in a triangle with that material, and whose last is not.
void write_scene(const char *path, const char *background, const char *material);
void write_png(const char *path, uint32_t width, uint32_t height, uint32_t rgb);
// The caller frees it.
kt_image read_png(const char *path);
// The top left pixel, as 0xRRGGBBAA.
uint32_t first_pixel(const char *path);
// FOLDER/model.obj, whose material reads `texture`.
void write_model(const char *folder, const char *texture);

#endif
