#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for locks that belong to a descriptor
#include "failures.h"

#include "../reference.h"
#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CLAIM_BYTES = 17 };

static bool is_outside(const kt_suite_desc *desc, const char *path, kt_error *error) {
    const char *const listed[] = {desc->folder, desc->pairs};
    for (size_t i = 0; i < sizeof listed / sizeof *listed; i++) {
        if (listed[i] && kt_path_is_inside(path, listed[i])) {
            return KT_FAIL(error, "failure images must go outside %s, but %s is inside it",
                           listed[i], path);
        }
    }
    return true;
}

static bool choose(kt_failures *failures, const char *folder, const char *suffix, kt_error *error) {
    (void)snprintf(failures->folder, sizeof failures->folder, "%s%s", folder, suffix);
    return is_outside(failures->desc, failures->folder, error);
}

static struct flock byte_of(kt_run_id run, short type) {
    return (struct flock){.l_type = type, .l_start = (off_t)(run.settings >> 2), .l_len = 1};
}

bool kt_failures_open(kt_failures *failures, const kt_suite_desc *desc, kt_run_id run,
                      kt_error *error) {
    *failures =
        (kt_failures){.desc = desc, .run = run, .lock = open(desc->folder, O_RDONLY | O_CLOEXEC)};
    // On a file system without locks, a run that is still going looks finished.
    struct flock held = byte_of(run, F_RDLCK);
    (void)fcntl(failures->lock, F_OFD_SETLK, &held);
    if (desc->failures) {
        return choose(failures, desc->failures, "", error);
    }
    if (choose(failures, "karat-failures", "", NULL)) {
        return true;
    }
    if (desc->mode == KT_SUITE_APPROVE) {
        return KT_FAIL(error, "name the folder that holds the failure images with --failures");
    }
    const char *const places[] = {getenv("TMPDIR"), "/tmp", "/var/tmp"};
    for (size_t i = 0; !failures->temporary && i < sizeof places / sizeof *places; i++) {
        failures->temporary = places[i] && places[i][0] &&
                              choose(failures, places[i], "/karat-failures-XXXXXX", NULL) &&
                              mkdtemp(failures->folder);
    }
    return failures->temporary ||
           KT_FAIL(error, "failure images need a folder outside %s: name one with --failures",
                   desc->folder);
}

void kt_failures_close(const kt_failures *failures) {
    if (failures->temporary) {
        (void)rmdir(failures->folder);
    }
    if (failures->desc && failures->lock >= 0) {
        (void)close(failures->lock);
    }
}

// NULL, with an error, if it would lie among the suite's files.
static char *path_in(const kt_failures *failures, const char *name, const char *suffix,
                     kt_error *error) {
    char *path = kt_path_join(failures->folder, name, suffix);
    if (path ? is_outside(failures->desc, path, error) : KT_FAIL(error, "out of memory")) {
        return path;
    }
    free(path);
    return NULL;
}

static char *shot_path(const kt_failures *failures, const char *name, bool tagged, kt_shot shot,
                       kt_error *error) {
    static const char *const roles[] = {[KT_SHOT_EXPECTED] = "expected",
                                        [KT_SHOT_ACTUAL] = "actual",
                                        [KT_SHOT_DIFF] = "diff",
                                        [KT_SHOT_LOW] = "low",
                                        [KT_SHOT_HIGH] = "high"};
    char tag[16], suffix[32];
    (void)snprintf(tag, sizeof tag, ".%08" PRIx32, failures->run.subject ^ failures->run.settings);
    (void)snprintf(suffix, sizeof suffix, "%s.%s.png", tagged ? tag : "", roles[shot]);
    return path_in(failures, name, suffix, error);
}

static bool is_running(const kt_failures *failures, kt_run_id run) {
    struct flock wanted = byte_of(run, F_WRLCK);
    return fcntl(failures->lock, F_OFD_GETLK, &wanted) == 0 && wanted.l_type != F_UNLCK;
}

// A claim that is still being written reads as another subject's.
static bool is_taken(const kt_failures *failures, const char *claim) {
    FILE *file = fopen(claim, "rb");
    if (!file) {
        return false;
    }
    char text[CLAIM_BYTES + 1] = "";
    const bool whole = fread(text, 1, CLAIM_BYTES, file) == CLAIM_BYTES;
    (void)fclose(file);
    const uint64_t both = strtoull(text, NULL, 16);
    const kt_run_id holder = {(uint32_t)(both >> 32), (uint32_t)both};
    return !whole || holder.subject != failures->run.subject ||
           (holder.settings != failures->run.settings && is_running(failures, holder));
}

// Returns whether the plain name is this run's.
static bool stake(const kt_failures *failures, const char *claim) {
    const int file = open(claim, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return !is_taken(failures, claim);
    }
    char text[CLAIM_BYTES + 1];
    (void)snprintf(text, sizeof text, "%08" PRIx32 "%08" PRIx32 "\n", failures->run.subject,
                   failures->run.settings);
    if (write(file, text, CLAIM_BYTES) != CLAIM_BYTES) {
        (void)unlink(claim); // the image will not fit either
    }
    (void)close(file);
    return true;
}

char *kt_failures_save(const kt_failures *failures, const char *name, kt_shot shot,
                       const kt_image *image, kt_error *error) {
    char *claim = path_in(failures, name, ".run", error);
    char *path = claim && kt_path_make_folders(claim, error)
                     ? shot_path(failures, name, !stake(failures, claim), shot, error)
                     : NULL;
    kt_image narrow = {0};
    if (path && !(kt_image_narrow(&narrow, image, error) &&
                  kt_image_write_png(&narrow, path, image->alpha, error))) {
        free(path);
        path = NULL;
    }
    kt_image_free(&narrow);
    free(claim);
    return path;
}

char *kt_failures_find(const kt_failures *failures, const char *name, bool *own, kt_error *error) {
    char *path = shot_path(failures, name, true, KT_SHOT_ACTUAL, error);
    *own = true;
    if (!path || access(path, F_OK) == 0) {
        return path;
    }
    free(path);
    char *claim = path_in(failures, name, ".run", error);
    *own = !claim || !is_taken(failures, claim);
    path = claim ? shot_path(failures, name, false, KT_SHOT_ACTUAL, error) : NULL;
    free(claim);
    return path;
}

bool kt_failures_hold(const kt_failures *failures, const char *name) {
    bool own;
    char *path = kt_failures_find(failures, name, &own, NULL);
    const bool held = !path || access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
    free(path);
    return held;
}

static void remove_shots(const kt_failures *failures, const char *name, bool tagged) {
    for (kt_shot shot = 0; shot < KT_SHOT_COUNT; shot++) {
        char *path = shot_path(failures, name, tagged, shot, NULL);
        if (path) {
            (void)unlink(path);
        }
        free(path);
    }
}

void kt_failures_forget(const kt_failures *failures, const char *name) {
    remove_shots(failures, name, true);
    char *claim = path_in(failures, name, ".run", NULL);
    const bool claimed = claim && access(claim, F_OK) == 0;
    if (claim && !(claimed && is_taken(failures, claim))) {
        remove_shots(failures, name, false);
        if (claimed) {
            (void)unlink(claim);
        }
    }
    free(claim);
}
