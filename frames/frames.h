// What frames/ offers to the folders below it, beyond what users get.
#ifndef KT_FRAMES_H
#define KT_FRAMES_H

#include "frame_facts.h"
#include "scene/scene.h"

#include <karat/frames/render.h>
#include <karat/frames/shader_file.h>
#include <karat/frames/timing.h>

// kt_scene_open() with the overrides applied.
kt_scene *kt_renderer_open(const kt_renderer *renderer, const char *path, kt_error *error);
// Whether the input would be opened as a model, in the automatic scene.
bool kt_path_is_model(const char *path);
// Fails if the overrides arrange a model, and the input is none.
bool kt_overrides_suit(const kt_overrides *overrides, const char *path, kt_error *error);
// Frames a model's scene anew by the overrides, and applies the rest of them again.
bool kt_overrides_arrange(const kt_overrides *overrides, kt_scene *scene, kt_error *error);
// kt_time_frames() for any input. An exported frame has no camera, and is only executed.
bool kt_time_input(kt_input *input, const kt_backend *backend, uint32_t frames, kt_timing *timing,
                   kt_error *error);
const char *kt_input_path(const kt_input *input);
// These describe the latest frame, as kt_scene_files() and kt_scene_inputs_hash() do.
const char *const *kt_input_files(const kt_input *input);
void kt_input_hash(const kt_input *input, char hex[33]);

// The pass that draws the scene, or else the first that draws the output; NULL if there is neither.
const kt_pass *kt_frame_scene_pass(const kt_frame *frame);
// What the translucent pixels of its output are mixed with.
kt_matte kt_frame_matte(const kt_frame *frame);

// Whether the path names a fragment shader, as GLSL or SPIR-V.
bool kt_path_is_frag(const char *path);
// A sentence for each of such a shader's inputs that nothing gave a value. It ends with NULL.
const char *const *kt_input_notes(const kt_input *input);
// Only for such a shader. `mouse` is as iMouse. Returns whether the shader reads the time.
bool kt_input_pose(kt_input *input, float seconds, kt_vec4 mouse);

// Whether the path names a .json file, or a folder that holds frame.json or its buffers.
bool kt_path_is_frame(const char *path);
// The JSON file and each buffer that was read. The list ends with NULL.
const char *const *kt_frame_file_paths(const kt_frame_file *file);
// Applies the overrides' replacements and uniforms to its GLSL.
bool kt_frame_file_edit(kt_frame_file *file, const kt_overrides *overrides, kt_error *error);
// Of the JSON's values and the buffers.
void kt_frame_file_hash(const kt_frame_file *file, char hex[33]);

// A frame that is exported in parts, each just before it is drawn, since its author may change
// textures and streams between them. It stays in memory until it is written.
typedef struct kt_frame_capture kt_frame_capture;

kt_frame_capture *kt_frame_capture_create(kt_error *error);
bool kt_frame_capture_add(kt_frame_capture *capture, const kt_frame *part, kt_error *error);
// Ends it with a pass that copies the picture, whose bottom row is its first, to the output.
bool kt_frame_capture_write(kt_frame_capture *capture, const kt_texture *picture, kt_slice slice,
                            const char *warnings, const char *folder, kt_error *error);
// Accepts NULL.
void kt_frame_capture_destroy(kt_frame_capture *capture);
// Fails unless an export could be written there. It leaves nothing behind.
bool kt_frame_may_export(const char *folder, kt_error *error);

// Where two frames first differ in what they draw, as lines of text for free(). It is empty if they
// do not, and NULL when out of memory. Their targets must hold what they did before any rendering.
char *kt_frames_difference(const kt_frame *a, const kt_frame *b);

// A shader file's source and the user's files that it includes, one path a line.
const char *kt_shader_file_inputs(const kt_shader_file *file);
// The list's twin of a shader, or else Karat's own, or NULL. `shaders` may be NULL.
const char *kt_glsl_twin(const kt_shader *shader, const kt_user_shaders *shaders);

// Fails if writing `output` would replace the input or a file that it read.
bool kt_input_allows_output(const kt_input *input, const char *output, kt_error *error);
// Fails if writing `output` would replace `input`, or a file that the scene's latest frame read.
// `scene` may be NULL.
bool kt_output_is_safe(const char *output, const char *input, const kt_scene *scene,
                       kt_error *error);
// False if writing `output` would replace one of its inputs or a twin. `output` may be NULL.
bool kt_shader_file_allows_output(const kt_shader_file *file, const char *output, kt_error *error);

// The shell command that traces a pixel of an input. `overrides` may be NULL.
char *kt_trace_command(const char *input, const kt_overrides *overrides, uint32_t x, uint32_t y);
// The same for where it parts from another input, which may be NULL.
char *kt_trace_command_for(const char *input, const char *other, const kt_overrides *overrides,
                           uint32_t x, uint32_t y);

enum { KT_MAX_SOURCE_BYTES = 1 << 26 };

// The text of one of Karat's shaders or headers, by its __FILE__; NULL for any other.
const char *kt_shader_source(const char *path);

// --- Values as frame.json writes them, which traces follow ---------------------------------------

// The words for enumerations that traces use too.
typedef struct kt_words {
    const char *const *compares, *const *blend_factors, *const *blend_ops;
    const char *const *filters, *const *attributes, *const *topologies;
    const char *const *number_types, *const *integer_uses;
} kt_words;

extern const kt_words kt_frame_words;

// As a program's GLSL names it, or else as a mesh does.
const char *kt_attribute_name(const kt_draw *draw, uint32_t location);
// NULL unless GLSL names the slot.
const char *kt_sampler_name(const kt_draw *draw, uint32_t slot);

// A float that is not finite becomes a string.
json_t *kt_write_float(const void *at);
json_t *kt_write_layout(const kt_layout *layout, const void *values);
// The same for a draw with a shader, but GLSL's blocks come as their members.
json_t *kt_write_named_uniforms(const kt_draw *draw);
// These give null for each shader and resource. NULL when out of memory.
json_t *kt_sampler_settings(const kt_sampler *sampler);
json_t *kt_draw_settings(const kt_draw *draw);
json_t *kt_pass_settings(const kt_pass *pass);

#endif
