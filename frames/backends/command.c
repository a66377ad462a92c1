// A program that turns an exported frame into a PNG, as a backend.
#include "pass_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_LOG_BYTES = 700, NAME_BYTES = 32 };

typedef struct workplace {
    char folder[KT_PATH_BYTES];
    char frame[KT_PATH_BYTES + NAME_BYTES], output[KT_PATH_BYTES + NAME_BYTES],
        log[KT_PATH_BYTES + NAME_BYTES];
    pid_t sweeper;
} workplace;

typedef struct command_backend {
    char **words;
    double time_limit;
    kt_user_shaders shaders;
    const char *scene;
    kt_image image;  // until it is read
    workplace place; // the latest frame's, kept for the targets of its passes
} command_backend;

// Its paths are absolute, for a program that changes its folder.
static bool make_workplace(workplace *place, kt_error *error) {
    const char *variable = getenv("TMPDIR"), *parent = variable && variable[0] ? variable : "/tmp";
    char made[KT_PATH_BYTES];
    (void)snprintf(made, sizeof made, "%s/karat-XXXXXX", parent);
    if (!mkdtemp(made) || !realpath(made, place->folder)) {
        return KT_FAIL(error, "%s: cannot make a temporary folder: %s", parent, strerror(errno));
    }
    (void)snprintf(place->frame, sizeof place->frame, "%s/" KT_FRAME_FILE_NAME, place->folder);
    (void)snprintf(place->output, sizeof place->output, "%s/output.png", place->folder);
    (void)snprintf(place->log, sizeof place->log, "%s/messages.txt", place->folder);
    place->sweeper = kt_sweeper_start(place->folder);
    return true;
}

static void forget_frame(command_backend *self) {
    kt_image_free(&self->image);
    if (self->place.output[0]) {
        kt_sweeper_finish(self->place.sweeper, self->place.folder);
    }
    self->place.output[0] = '\0';
}

// The end of what the program printed, where the cause usually is.
static void append_log(const char *path, kt_error *error) {
    char text[SHOWN_LOG_BYTES];
    FILE *log = fopen(path, "rb");
    if (!log) {
        return;
    }
    const bool cut = fseek(log, -(long)sizeof text, SEEK_END) == 0;
    size_t size = fread(text, 1, sizeof text, log);
    (void)fclose(log);
    for (size_t at = 0; at < size; at++) {
        if ((unsigned char)text[at] < ' ' && text[at] != '\n') {
            text[at] = ' ';
        }
    }
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\n')) {
        size--;
    }
    if (size > 0) {
        kt_error_set(error, "%s: %s%.*s", error->message, cut ? "..." : "", (int)size, text);
    }
}

static kt_outcome run_program(command_backend *self, const kt_frame *frame, kt_error *error) {
    const workplace *place = &self->place;
    const kt_placeholder placeholders[] = {{"{frame}", place->frame},
                                           {"{output}", place->output},
                                           {"{name}", self->scene ? self->scene : ""},
                                           {0}};
    char **words = kt_words_fill(self->words, placeholders);
    int status = 0;
    const bool exited = words ? kt_process_run(words, place->log, self->time_limit, &status, error)
                              : KT_FAIL(error, "out of memory");
    kt_words_free(words);
    const char *program = self->words[0];
    if (!exited) {
        return KT_FAILED;
    }
    if (status == KT_EXIT_UNSUPPORTED) {
        kt_error_set(error, "unsupported by %s", program);
        return KT_UNSUPPORTED;
    }
    if (status != 0) {
        kt_error_set(error, "%s exited with status %d", program, status);
        return KT_FAILED;
    }
    const bool read = access(place->output, F_OK) == 0
                          ? kt_pass_files_check(place->output, frame, error) &&
                                kt_image_read_png(&self->image, place->output, error)
                          : KT_FAIL(error, "%s wrote no image to {output}", program);
    return read ? KT_RENDERED : KT_FAILED;
}

static kt_outcome render(void *state, const kt_frame *frame, kt_error *error) {
    command_backend *self = state;
    forget_frame(self);
    workplace *place = &self->place;
    if (!make_workplace(place, error)) {
        return KT_FAILED;
    }
    const kt_outcome outcome = kt_frame_export(frame, place->folder, &self->shaders, error)
                                   ? run_program(self, frame, error)
                                   : KT_FAILED;
    if (outcome != KT_RENDERED && error) {
        append_log(place->log, error);
    }
    return outcome;
}

static bool read_image(void *state, kt_image *image, kt_error *error) {
    command_backend *self = state;
    *image = self->image;
    self->image = (kt_image){0};
    return image->pixels || KT_FAIL(error, "there is no frame to read");
}

static bool read_pass(void *state, const kt_frame *frame, uint32_t pass, void *color, float *depth,
                      kt_error *error) {
    const command_backend *self = state;
    return kt_pass_files_read(self->place.output, frame, pass, color, depth, error);
}

static void announce(void *state, const char *scene) {
    ((command_backend *)state)->scene = scene;
}

static void close_backend(void *state) {
    command_backend *self = state;
    kt_words_free(self->words);
    forget_frame(self);
    free(self);
}

bool kt_backend_open_command(kt_backend *backend, const kt_command_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    if (!desc->command || !strstr(desc->command, "{output}")) {
        return KT_FAIL(error, "the command needs {output}, as in 'renderer {frame} {output}'");
    }
    if (!(desc->time_limit >= 0)) {
        return KT_FAIL(error, "the time limit must not be negative");
    }
    command_backend *self = calloc(1, sizeof *self);
    if (!self) {
        return KT_FAIL(error, "out of memory");
    }
    *self = (command_backend){.words = kt_words_split(desc->command, error),
                              .time_limit =
                                  desc->time_limit > 0 ? desc->time_limit : KT_DEFAULT_TIME_LIMIT,
                              .shaders = desc->shaders};
    if (!self->words) {
        free(self);
        return false;
    }
    *backend = (kt_backend){.name = self->words[0],
                            .state = self,
                            .render = render,
                            .close = close_backend,
                            .read_image = read_image,
                            .announce = announce,
                            .read_pass = read_pass};
    return true;
}
