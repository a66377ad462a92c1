// The scenes that are timed.
#ifndef KT_TESTS_BENCH_ROWS_H
#define KT_TESTS_BENCH_ROWS_H

#include "machine.h"

#include <stdio.h>

#define BENCH_SPONZA "models/sponza/sponza.gltf"

typedef struct bench_subject {
    const char *model;  // among the outside assets; NULL: the row prints all of its geometry
    bool lacks_uvs;     // it is given some, and a pattern
    const char *camera; // scene XML, like `lights`; NULL: the model's automatic scene
    const char *lights;
    uint32_t seed; // of the game's dungeon, in place of all the above
} bench_subject;

typedef enum bench_look { FLAT, TEXTURED, LIT } bench_look;

// Prints more entities.
typedef void bench_printer(FILE *scene, int count);

typedef struct bench_row {
    const char *name;
    const bench_subject *subject;
    bench_look look;
    bench_printer *print; // may be NULL
    int count;
    const char *settings[8];  // for kt_scene_assign(); ends with NULL
    const char *for_llvmpipe; // one more, where it lacks a feature
    const char *shaders;      // a user's C or GLSL file
    const char *frag;         // a fragment shader, in place of a subject
    const char *texture;      // its NAME=FILE
    const char *program;      // draws through the GL driver: one of gl/main.c's,
    const char *glmark;       // or one of glmark2's scenes
    bool one_color;           // so its picture only looks blank
    bool is_touchy;           // small errors show in many pixels, as through noise or a lens
    uint32_t width, height;   // 0: the size of the run
} bench_row;

// Each ends with a row of zeros. Growth rows come in pairs, of which the second has ten times more.
extern const bench_row bench_rows[], bench_growth_rows[], bench_aside_rows[], bench_frag_rows[],
    bench_glsl_rows[];
extern const bench_row bench_glmark_rows[], bench_gl_shader_rows[], bench_gl_rows[],
    bench_gl_aside_rows[];

// The first row whose name is, or else contains, the word. NULL when there is none.
const bench_row *bench_find_row(const char *word, bool exactly);

// The file lacks the row's settings and size.
bool bench_write_row(const bench_row *row, const bench_folders *folders, kt_context *context,
                     bench_path *path, kt_error *error);
kt_scene *bench_open_row(const bench_row *row, const bench_folders *folders, kt_renderer renderer,
                         kt_error *error);

// entities.c
bench_printer bench_fog, bench_lamps, bench_blended_layers, bench_cutout_layers,
    bench_back_to_front, bench_tiny_triangles, bench_slivers, bench_small_draws, bench_dense_cloud;

#endif
