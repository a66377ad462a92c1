// Writing golden images, for an update or an approval.
#include "trial.h"

#include "../reference.h"
#include "base/base.h"

#include <stdlib.h>
#include <string.h>

// A failure image has 8 bits, and no alpha unless that was compared.
static bool looks_like(const kt_image *seen, const kt_image *current) {
    if (seen->width != current->width || seen->height != current->height || seen->bits != 8) {
        return false;
    }
    const uint8_t *shown = seen->pixels, *narrow = current->pixels;
    const uint16_t *wide = current->pixels;
    for (size_t i = 0; i < (size_t)seen->width * seen->height * 4; i++) {
        const uint8_t value = current->bits == 16 ? kt_narrow(wide[i]) : narrow[i];
        if (shown[i] != value && (seen->alpha || i % 4 != 3)) {
            return false;
        }
    }
    return true;
}

// What is approved must be what was looked at.
static bool was_seen(kt_trial *trial) {
    char *path =
        kt_failures_path(&trial->suite->failures, trial->entry->name, KT_SHOT_ACTUAL, trial->why);
    kt_image seen = {0};
    const bool same =
        path && kt_image_read_png(&seen, path, trial->why) &&
        (looks_like(&seen, &trial->current) ||
         KT_FAIL(trial->why, "%s is out of date%s: run the test again, and look at it", path,
                 trial->entry->scene ? ", or not Karat's own rendering" : ""));
    kt_image_free(&seen);
    free(path);
    return same;
}

static bool write_rendering(kt_trial *trial) {
    kt_suite *suite = trial->suite;
    const char *path = trial->entry->golden;
    pthread_mutex_lock(&suite->inputs_lock);
    const bool allowed = kt_inputs_allow_replacing(&suite->inputs, trial->renderer, &suite->listing,
                                                   path, trial->golden.inputs_hash[0], trial->why);
    pthread_mutex_unlock(&suite->inputs_lock);
    return allowed && kt_image_write_png(&trial->current, path, trial->current.alpha, trial->why);
}

// The file is copied as it is, to keep its depth and its chunks.
static bool copy_actual(kt_trial *trial) {
    const kt_entry *entry = trial->entry;
    kt_bytes bytes;
    const bool copied = kt_file_read(entry->actual, INT32_MAX, &bytes, trial->why) &&
                        kt_path_make_folders(entry->golden, trial->why) &&
                        kt_file_write(entry->golden, bytes.data, bytes.size, trial->why);
    free(bytes.data);
    return copied;
}

static bool is_up_to_date(kt_trial *trial) {
    kt_error unreadable; // then it is simply written anew
    kt_difference difference;
    const kt_leeway leeway = {.tolerance = trial->suite->desc->tolerance};
    return kt_image_read_png(&trial->golden, trial->entry->golden, &unreadable) &&
           strcmp(trial->golden.inputs_hash, trial->current.inputs_hash) == 0 &&
           kt_image_compare_with(&trial->golden, &trial->current, &leeway, &difference) == KT_MATCH;
}

kt_status kt_trial_accept(kt_trial *trial) {
    const bool approving = trial->suite->desc->mode == KT_SUITE_APPROVE;
    if (!kt_trial_load_current(trial) || (approving && !was_seen(trial))) {
        return KT_STATUS_TROUBLE;
    }
    const bool current = is_up_to_date(trial);
    if (!current && !(trial->entry->scene ? write_rendering(trial) : copy_actual(trial))) {
        return KT_STATUS_TROUBLE;
    }
    if (approving) {
        kt_failures_forget(&trial->suite->failures, trial->entry->name);
    }
    return current ? KT_STATUS_OK : KT_STATUS_WRITTEN;
}
