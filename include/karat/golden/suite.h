// Checking each scene under a folder against the NAME.png beside it.
#ifndef KARAT_GOLDEN_SUITE_H
#define KARAT_GOLDEN_SUITE_H

#include "comparison.h"

typedef enum kt_status {
    KT_STATUS_OK,
    KT_STATUS_WRITTEN,
    KT_STATUS_CHANGED,      // unlike its golden image
    KT_STATUS_OUT_OF_RANGE, // a backend's image is not legal
    KT_STATUS_EXPECTED_FAILURE,
    KT_STATUS_UNEXPECTED_PASS,
    KT_STATUS_SKIPPED,
    KT_STATUS_NEW,      // there is no golden image yet
    KT_STATUS_MISSING,  // a folder of actual images lacks this one
    KT_STATUS_ORPHANED, // a golden image whose scene is gone
    KT_STATUS_TROUBLE,
    KT_STATUS_COUNT
} kt_status;

// Such as "ok" or "expected-failure".
const char *kt_status_name(kt_status status);
kt_verdict kt_status_verdict(kt_status status);

// What the golden image's hash of its inputs, and its rendering version, say about a change.
typedef enum kt_cause {
    KT_CAUSE_UNKNOWN,
    KT_CAUSE_INPUTS,
    KT_CAUSE_RENDERING, // from the same inputs and version
    KT_CAUSE_RULES      // from the same inputs, but another version
} kt_cause;

// One scene's result. Its strings last until the callback returns.
typedef struct kt_check {
    const char *name;           // the path under the folder, without the extension
    const char *scene, *golden; // `scene` is NULL for an image without one
    kt_status status;
    kt_verdict verdict; // that of the status
    bool compared;      // whether `comparison` is set
    kt_comparison comparison;
    kt_cause cause;
    const char *expected, *actual, *picture; // the failure images, each of which may be NULL
    kt_error explanation;                    // empty for a match
    const char *warnings;                    // each ending in a newline; or NULL
    double seconds;
    uint32_t position, total;   // for showing progress
    const char *const *ignored; // what its models hold and Karat does not draw, then NULL; or NULL
    const char *low, *high;     // further failure images, of each pixel's legal range; or NULL
} kt_check;

// Each list ends with NULL, or is NULL. A pattern is a shell's, in which * crosses folders, and
// takes in the whole of a folder that it matches.
typedef struct kt_selection {
    const char *const *names;    // patterns, of which a scene must match one
    const char *const *tags;     // of which a scene must have one
    const char *const *excluded; // patterns
    uint32_t shard, shards;      // part `shard`, from 1, of `shards`; zeros for the whole
} kt_selection;

typedef enum kt_suite_mode {
    KT_SUITE_CHECK,
    KT_SUITE_UPDATE, // write the golden images that are missing or changed
    KT_SUITE_APPROVE // only those that a check left as failure images, and that still look so
} kt_suite_mode;

typedef struct kt_suite_desc {
    const char *folder;
    // Where failure images go, which must be outside the folder.
    // NULL: ./karat-failures, or a temporary folder if that would be inside.
    const char *failures;
    kt_suite_mode mode; // none replaces a PNG that a scene reads
    kt_selection selection;
    // Scenes at a time, among which the context's threads are divided. 0 means 1, and so does any
    // number if the renderer's own backend is judged.
    uint32_t jobs;

    // At most one of these takes the place of the renderer's backend.
    const char *images;      // a folder with NAME.png for each scene
    kt_command_desc command; // if its `command` is set
    const char *pairs;       // a folder of PNGs to compare with the suite's, with no scenes

    kt_profile profile;       // for any backend but the reference
    uint32_t tolerance;       // for pairs, in levels of 255
    const char *expectations; // a file of lines "fail PATTERN" and "skip PATTERN", or NULL
    const char *masks;        // a folder in which NAME.png marks pixels to ignore, or NULL

    // For each scene in sorted order, one call at a time but from any thread.
    void (*report)(void *user, const kt_check *check);
    void *user;

    bool files; // check each model, such as a.glb against a.glb.png, in place of the scenes
} kt_suite_desc;

typedef struct kt_suite_totals {
    uint32_t counts[KT_STATUS_COUNT];
    kt_verdict verdict;     // the worst, or trouble if no image was checked
    uint32_t shard, shards; // 1 and 1 for a whole run
    uint64_t fingerprint;   // of the names that the shards divide, and of the settings they share
    uint32_t unseen;        // the expected failures that gave no image
} kt_suite_totals;

// Fails only if the suite cannot start, as when it is empty. One scene's trouble stops no other.
bool kt_suite_run(const kt_renderer *renderer, const kt_suite_desc *desc, kt_suite_totals *totals,
                  kt_error *error);

#endif
