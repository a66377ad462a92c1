// What golden/ offers to the folders below it, beyond what users get.
#ifndef KT_GOLDEN_H
#define KT_GOLDEN_H

#include "frames/frames.h"

#include <karat/golden/assertion.h>
#include <karat/golden/report.h>

// As the JSON report gives it; NULL when out of memory.
json_t *kt_json_comparison(kt_verdict verdict, const kt_comparison *comparison);

// The images of a comparison. Those that it has not are empty.
enum {
    KT_EXHIBIT_ACTUAL,
    KT_EXHIBIT_DIFFERENCE,
    KT_EXHIBIT_LOW,
    KT_EXHIBIT_HIGH,
    KT_EXHIBIT_COUNT
};
// kt_compare_files(), which also hands those over. Free them whatever the verdict.
kt_verdict kt_compare_showing(const kt_renderer *renderer, const kt_comparison_desc *desc,
                              kt_comparison *comparison, kt_image exhibits[KT_EXHIBIT_COUNT],
                              kt_error *error);

// If there were scenes and no image of any was checked, why; otherwise NULL.
const char *kt_suite_idleness(const kt_suite_totals *totals);
// Removes the reports that an earlier run left at the description's paths, as opening them does.
bool kt_report_withdraw(const kt_report_desc *desc, kt_error *error);

#define KT_NOTHING_SHOWS "nothing shows in the picture"

// Finds whether the image of the input's latest frame holds nothing but its background. That is an
// error where the picture was all Karat's choice: for a model with no assignment or view.
bool kt_input_shows(kt_input *input, const kt_renderer *renderer, const kt_image *image,
                    bool *blank, kt_error *error);

// --- Shaders that break the promise of the same bits
// ----------------------------------------------

typedef struct kt_lane_fault {
    uint32_t count;      // of results that changed; 0 if none did, and then the rest is unset
    uint32_t pass, draw; // of the first
    int32_t x, y;        // in that pass's target; -1 for a vertex
    const char *shader;
} kt_lane_fault;

// Looks for a result of one of the renderer's C shaders that depends on the other lanes. The search
// is the same on every machine, but for a last look at the picture with the renderer's context.
bool kt_find_lane_fault(kt_input *input, const kt_renderer *renderer, kt_lane_fault *fault,
                        kt_error *error);
// Says nothing if there is no fault.
void kt_lane_fault_describe(const kt_lane_fault *fault, kt_error *message);

// --- Working through a folder
// ---------------------------------------------------------------------

typedef struct kt_entry {
    char *name;   // under the folder, without the extension of a scene or an image
    char *scene;  // the input's path; NULL for an image without one
    char *golden; // which need not exist
    char *actual; // in a suite of pairs; NULL if there is none
} kt_entry;

typedef struct kt_folder kt_folder;

// The files under a folder that kt_suite_desc's `files` would check.
kt_folder *kt_folder_open(const kt_renderer *renderer, const char *path, uint32_t jobs,
                          kt_error *error);
// Accepts NULL.
void kt_folder_close(kt_folder *folder);
const kt_entry *kt_folder_entries(const kt_folder *folder, uint32_t *count);
// Fails if an entry reads `path`. The first call loads them all to find out, and any thread may
// call. While one is broken, only a file known to be an output (`marked`) may be replaced.
bool kt_folder_allows_replacing(kt_folder *folder, const char *path, bool marked, kt_error *error);
// Models and fragment shaders share folders, so each takes only the overrides that are for its
// kind.
kt_overrides kt_overrides_for(const kt_overrides *overrides, const char *path);
// kt_input_open() with those. It refuses a pipe, which could hold up the whole run.
kt_input *kt_listed_input_open(const kt_renderer *renderer, const char *path, kt_error *error);

// The renderer has a context, and a backend if that is the reference, of this thread's own.
typedef void kt_shared_job(void *user, const kt_renderer *renderer, uint32_t index,
                           uint32_t thread);

// Runs up to `jobs` of the `count` at a time, which start in order, and divides the renderer's
// threads among them. One at a time runs on the caller's thread, with the renderer itself.
bool kt_share_work(const kt_renderer *renderer, uint32_t jobs, uint32_t count, kt_shared_job *job,
                   void *user, kt_error *error);

enum { KT_TERMS_BYTES = 128 };

// What the GPU was taken to do, where that is not the profile's, and the share of wide ranges.
void kt_judgement_terms(const kt_judgement *judgement, char text[KT_TERMS_BYTES]);

#endif
