// Loads scenes' shaders from a .glsl file, a folder of them, or a C file, which the system's
// compiler builds. That runs the file's code, so pass only paths that the user chose. docs/glsl.md
// and docs/shaders.md are the guides.
#ifndef KARAT_FRAMES_SHADER_FILE_H
#define KARAT_FRAMES_SHADER_FILE_H

#include "backend.h"

#include <karat/shader_list.h>

#include <stdio.h>

typedef struct kt_shader_file kt_shader_file;

// Builds for the context's instruction set and for traces, unless the cache has that build.
// What the compiler prints is copied to `messages`, which may be NULL.
kt_shader_file *kt_shader_file_load(kt_context *context, const char *path, FILE *messages,
                                    kt_error *error);
// To reload a file, load it again, hand the new list to kt_scene_use_shaders(), and close the old.
// Accepts NULL. Scenes, frames and backends that use its shaders must be gone.
void kt_shader_file_close(kt_shader_file *file);

// For kt_scene_open_with() and kt_renderer.shader_list. NULL for a NULL file.
const kt_shader_list *kt_shader_file_list(const kt_shader_file *file);
// The same shaders, each with the NAME.glsl that lies beside the file. Empty for GLSL or NULL.
kt_user_shaders kt_shader_file_twins(const kt_shader_file *file);

#endif
