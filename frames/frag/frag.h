// A fragment shader's file, drawn over the whole image. docs/glsl.md is the guide.
#ifndef KT_FRAMES_FRAG_H
#define KT_FRAMES_FRAG_H

#include "frames/frames.h"
#include "glsl/glsl.h"

#include <xxhash.h>

enum { KT_FRAG_NOTES = 16 };

typedef enum kt_frag_giver { KT_BY_NOBODY, KT_BY_KARAT, KT_BY_USER } kt_frag_giver;

typedef struct kt_frag {
    const char *path;
    kt_glsl_program *program;
    void *uniforms;
    kt_frag_giver *givers; // of each uniform
    float time;
    kt_vec4 mouse;
    kt_texture *textures[KT_MAX_SLOTS];
    kt_sampler samplers[KT_MAX_SLOTS];
    kt_mesh *screen;
    kt_draw draw;
    kt_pass pass;
    kt_frame frame;

    // These lists end with NULL.
    const char *files[KT_MAX_SLOTS + 1];
    char *notes[KT_FRAG_NOTES + 1]; // a sentence for each input that nothing gave a value
    XXH128_hash_t hash;
} kt_frag;

// It borrows the path and the overrides' texts.
kt_frag *kt_frag_open(const char *path, const kt_overrides *overrides, kt_error *error);
// Accepts NULL.
void kt_frag_close(kt_frag *frag);
void kt_frag_inputs_hash(const kt_frag *frag, char hex[33]);

static inline void kt_frag_hash(kt_frag *frag, const void *data, size_t size) {
    frag->hash = XXH3_128bits_withSeed(data, size, frag->hash.low64 ^ frag->hash.high64);
}

// dialects.c: compiles the file as the site or the editor that it was written for would.
kt_glsl_program *kt_frag_compile(const char *path, kt_error *error);

// values.c: sets a uniform from its numbers. An array may be given only its first elements.
bool kt_parse_uniform(void *uniforms, const kt_glsl_uniform *uniform, const char *text,
                      kt_error *error);
// Fills `uniforms`, `textures` and `samplers`.
bool kt_frag_give_values(kt_frag *frag, const kt_overrides *overrides, kt_error *error);
// Follows a change of the size, the time or the mouse. Returns whether the shader reads the time.
bool kt_frag_renew_values(kt_frag *frag);

#endif
