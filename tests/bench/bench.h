// karat-bench prints the tables of docs/performance.md, one for each section.
#ifndef KT_TESTS_BENCH_H
#define KT_TESTS_BENCH_H

#include "rows.h"

typedef struct bench {
    uint32_t turns;         // 0: as many as suit the row
    uint32_t width, height; // of rows without a size of their own
    kt_context_desc context;
    bool karat_only, cpu_time, in_window;
    bool is_quick;
    const char *other_mesa, *pictures; // folders, or NULL
    const char **words;                // that choose rows; ends with NULL
    bench_folders folders;
} bench;

// `usual` is the section's choice when the user made none; NULL for every row.
bool bench_chooses(const bench *self, const bench_row *row, const char *const *usual);

typedef bool bench_section(const bench *self, kt_error *error);

bench_section bench_frames, bench_glsl, bench_driver, bench_sse2, bench_aside, bench_driver_aside,
    bench_first_frame; // versus.c
bench_section bench_avx512, bench_portable, bench_threads, bench_serial, bench_limit,
    bench_growth; // alone.c
bench_section bench_waits, bench_bake, bench_checks;

// Loads a PNG or a scene and saves it, which no command does alone.
bool bench_copy(const char *from, const char *to, kt_error *error);

// Starts a Markdown table. `columns` has a bar between each two names.
void bench_table(const char *title, const char *columns);

#endif
