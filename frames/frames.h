// What frames/ offers to the folders below it, beyond what users get.
#ifndef KT_FRAMES_H
#define KT_FRAMES_H

#include "frame_facts.h"
#include "scene/scene.h"

#include <karat/frames/render.h>
#include <karat/frames/shader_file.h>
#include <karat/frames/timing.h>

// Fails if writing `output` would replace the input or a file that it read.
bool kt_input_allows_output(const kt_input *input, const char *output, kt_error *error);
// Fails if writing `output` would replace `input`, or a file that the scene's latest frame read.
// `scene` may be NULL.
bool kt_output_is_safe(const char *output, const char *input, const kt_scene *scene,
                       kt_error *error);
// False if writing `output` would replace one of those or a twin. `output` may be NULL.
bool kt_shader_file_allows_output(const kt_shader_file *file, const char *output, kt_error *error);

// The shell command that traces a pixel of an input. `overrides` may be NULL.
char *kt_trace_command(const char *input, const kt_overrides *overrides, uint32_t x, uint32_t y);

enum { KT_MAX_SOURCE_BYTES = 1 << 26 };

// The text of one of Karat's shaders or headers, by its __FILE__; NULL for any other.
const char *kt_shader_source(const char *path);

// --- Values as frame.json writes them, which traces follow ---------------------------------------

// The words for enumerations that traces use too.
typedef struct kt_words {
    const char *const *compares, *const *blend_factors, *const *blend_ops;
    const char *const *filters, *const *formats, *const *attributes;
} kt_words;

extern const kt_words kt_frame_words;

// A float that is not finite becomes a string.
json_t *kt_write_float(const void *at);
json_t *kt_write_layout(const kt_layout *layout, const void *values);

#endif
