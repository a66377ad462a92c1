// A folder's scenes or models, and the files that they read, which no output may replace.
#ifndef KT_GOLDEN_FOLDER_H
#define KT_GOLDEN_FOLDER_H

#include "listing.h"

#include <pthread.h>

struct kt_folder {
    const kt_renderer *renderer;
    uint32_t jobs;
    kt_listing listing;

    pthread_mutex_t surveying, noting;
    bool surveyed;
    kt_array files;
    const char *broken_scene; // one whose inputs are unknown, or NULL
    kt_error fault;           // why
};

// Lists what the description names. End it whether or not this succeeds.
bool kt_folder_begin(kt_folder *folder, const kt_renderer *renderer, const kt_suite_desc *desc,
                     kt_error *error);
void kt_folder_end(kt_folder *folder);

#endif
