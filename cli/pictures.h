// All that karat render writes for one input: its pictures, and their data.
#ifndef KT_CLI_PICTURES_H
#define KT_CLI_PICTURES_H

#include "command.h"

typedef enum kt_data { KT_DATA_DEPTH, KT_DATA_NORMALS, KT_DATA_PARTS, KT_DATA_COUNT } kt_data;

// What is the same for every input of a run.
typedef struct kt_order {
    uint32_t turns; // pictures on a turntable; 0: one picture, without a number
    uint32_t data;  // a bit for each kt_data
} kt_order;

typedef struct kt_commission {
    const kt_order *order;
    const kt_renderer *renderer;
    kt_input *input;
    const char *output; // the other files' names are made from it
    // Fails if a file must not be replaced. May be NULL.
    bool (*allows)(void *user, const char *path, kt_error *error);
    void *user;
} kt_commission;

// Returns the report that --json prints, with the warnings in it, or NULL.
json_t *kt_make_pictures(const kt_commission *job, kt_error *error);

// karat render DIR.
kt_verdict kt_render_folder(const kt_options *options, const kt_renderer *renderer,
                            const kt_order *order, uint32_t jobs, kt_error *error);

#endif
