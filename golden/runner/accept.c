// Writing golden images, for an update or an approval.
#include "trial.h"

#include "../reference.h"
#include "base/base.h"

#include <stdlib.h>
#include <string.h>

// What is approved must be what was looked at. Another run's image will do if it is the same.
static bool was_seen(kt_trial *trial) {
    bool own, same = false;
    char *path = kt_failures_find(&trial->suite->failures, trial->entry->name, &own, trial->why);
    kt_image seen = {0}, shown = {0};
    if (path && kt_image_read_png(&seen, path, trial->why) &&
        (trial->entry->scene ? kt_rendering_like(&shown, &trial->current, &seen, trial->why)
                             : kt_image_narrow(&shown, &trial->current, trial->why))) {
        kt_difference difference;
        same = kt_image_compare(&seen, &shown, &difference) == KT_MATCH ||
               KT_FAIL(trial->why, "%s is out of date: run the test again, and look at it", path);
        trial->result->silent = !same && !own;
    }
    kt_image_free(&seen);
    kt_image_free(&shown);
    free(path);
    return same;
}

static bool write_rendering(kt_trial *trial) {
    const char *path = trial->entry->golden;
    const bool marked = trial->golden.inputs_hash[0] || trial->suite->desc->files;
    return kt_folder_allows_replacing(&trial->suite->folder, path, marked, trial->why) &&
           kt_image_write_png(&trial->current, path, trial->current.alpha, trial->why);
}

// The file is copied as it is, to keep its depth and its chunks.
static bool copy_actual(kt_trial *trial) {
    const kt_entry *entry = trial->entry;
    kt_bytes bytes;
    const bool copied = kt_file_read(entry->actual, INT32_MAX, &bytes, trial->why) &&
                        kt_file_may_become(entry->golden, "PNG", "\x89PNG", trial->why) &&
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

// Such a golden image would fail on another CPU.
static bool keeps_lanes_apart(kt_trial *trial) {
    kt_lane_fault fault = {0};
    if (trial->input && !kt_find_lane_fault(trial->input, trial->renderer, &fault, trial->why)) {
        return false;
    }
    kt_lane_fault_describe(&fault, trial->why);
    return fault.count == 0;
}

kt_status kt_trial_accept(kt_trial *trial) {
    const bool approving = trial->suite->desc->mode == KT_SUITE_APPROVE;
    if (!kt_trial_load_current(trial) || (approving && !was_seen(trial)) ||
        !keeps_lanes_apart(trial)) {
        return KT_STATUS_TROUBLE;
    }
    kt_image_straighten(&trial->current);
    const bool current = is_up_to_date(trial);
    if (!current && !(trial->entry->scene ? write_rendering(trial) : copy_actual(trial))) {
        return KT_STATUS_TROUBLE;
    }
    if (approving) {
        kt_failures_forget(&trial->suite->failures, trial->entry->name);
    }
    return current ? KT_STATUS_OK : KT_STATUS_WRITTEN;
}
