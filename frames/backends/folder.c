// A folder of PNGs, rendered beforehand and named after the scenes, as a backend.
#include "base/base.h"
#include "pass_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_REASON_BYTES = 1 << 20 };

typedef struct folder_backend {
    char folder[KT_PATH_BYTES];
    const char *scene;
    char *image; // the latest frame's path
} folder_backend;

static void announce(void *state, const char *scene) {
    ((folder_backend *)state)->scene = scene;
}

static kt_outcome read_excuse(const char *note, const char *image, kt_error *error) {
    if (access(note, F_OK) != 0) {
        kt_error_set(error, "%s is missing; to skip the scene, write %s", image, note);
        return KT_FAILED;
    }
    kt_bytes reason;
    char *text = kt_text_read(note, MAX_REASON_BYTES, &reason, error);
    if (text) {
        kt_error_set(error, "%.*s", (int)strcspn(text, "\r\n"), text);
    }
    free(reason.data);
    return text ? KT_UNSUPPORTED : KT_FAILED;
}

static kt_outcome render(void *state, const kt_frame *frame, kt_error *error) {
    folder_backend *self = state;
    if (!self->scene) {
        kt_error_set(error, "%s: a folder of images needs the scene's name", self->folder);
        return KT_FAILED;
    }
    free(self->image);
    self->image = kt_path_join(self->folder, self->scene, ".png");
    char *note = kt_path_join(self->folder, self->scene, ".unsupported");
    kt_outcome outcome = KT_FAILED;
    if (!self->image || !note) {
        kt_error_set(error, "out of memory");
    } else if (access(self->image, F_OK) != 0) {
        outcome = read_excuse(note, self->image, error);
    } else if (kt_pass_files_check(self->image, frame, error)) {
        outcome = KT_RENDERED;
    }
    free(note);
    return outcome;
}

static bool read_image(void *state, kt_image *image, kt_error *error) {
    const folder_backend *self = state;
    return self->image ? kt_image_read_png(image, self->image, error)
                       : KT_FAIL(error, "there is no frame to read");
}

static bool read_pass(void *state, const kt_frame *frame, uint32_t pass, void *color, float *depth,
                      kt_error *error) {
    const folder_backend *self = state;
    return kt_pass_files_read(self->image, frame, pass, color, depth, error);
}

static void close_backend(void *state) {
    free(((folder_backend *)state)->image);
    free(state);
}

bool kt_backend_open_folder(kt_backend *backend, const char *folder, kt_error *error) {
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return KT_FAIL(error, "%s: not a folder", folder);
    }
    folder_backend *self = calloc(1, sizeof *self);
    if (!self) {
        return KT_FAIL(error, "out of memory");
    }
    (void)snprintf(self->folder, sizeof self->folder, "%s", folder);
    *backend = (kt_backend){.name = self->folder,
                            .state = self,
                            .render = render,
                            .close = close_backend,
                            .read_image = read_image,
                            .announce = announce,
                            .read_pass = read_pass};
    return true;
}
