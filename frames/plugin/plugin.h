// Between the steps that find a shader file's build in the cache, or make it.
#ifndef KT_FRAMES_PLUGIN_H
#define KT_FRAMES_PLUGIN_H

#include "frames/frames.h"
#include "glsl/glsl.h"

#include <sys/types.h>
#include <xxhash.h>

typedef struct kt_path {
    char text[KT_PATH_BYTES];
} kt_path;

// 32 hexadecimal digits.
typedef struct kt_cache_key {
    char text[33];
} kt_cache_key;

typedef struct kt_shader_build {
    kt_context *context;
    const char *name; // the source, as the user wrote it
    FILE *messages;
    char **compiler; // the words of $CC
    kt_path source, cache, headers;
    kt_path scratch; // for this process alone
    pid_t sweeper;   // of that folder
    char *inputs;    // the source and what it includes of the user's, each ended by a line feed
    kt_cache_key contents; // of those
    kt_path library, traced_library;
} kt_shader_build;

// cache.c
// Too long a path becomes empty, which no call accepts.
kt_path kt_path_in(const char *folder, const char *name, const char *suffix);
// Takes the first of some paths, one a line. False at the end.
bool kt_next_path(const char **lines, kt_path *path);
kt_cache_key kt_cache_key_add(kt_cache_key key, const char *text);
// Of the files' contents, whatever their names and line ends. A missing one counts as such.
kt_cache_key kt_cache_key_of_files(const char *lines);
// Finds the cache, makes the scratch folder, and unpacks Karat's headers if they are not there.
bool kt_cache_open(kt_shader_build *build, kt_error *error);
void kt_cache_close(const kt_shader_build *build);
// Whether the entry is there. If so, it counts as just used.
bool kt_cache_holds(const kt_path *entry);

// prune.c. Moves the entries that were used longest ago into the scratch folder.
void kt_cache_prune(const kt_shader_build *build);

// compile.c. Fills in the library and its inputs; the caller frees those even if this fails.
bool kt_shader_build_run(kt_shader_build *build, kt_error *error);

// twins.c. Sets `*text` to NULL if there is no such file, and writes each path it tries to `paths`.
bool kt_twin_read(const char *source, const char *name, FILE *paths, char **text, kt_error *error);

// --- Shaders in GLSL alone -----------------------------------------------------------------------

// The first include of each.
#define KT_SCENE_HEAD "karat/scene_head.glsl"

typedef struct kt_shader_text {
    char *own;
    char *code; // of that and then of its includes, without comments
    kt_glsl_include includes[KT_GLSL_MAX_INCLUDES + 1];
    char *origins[KT_GLSL_MAX_INCLUDES]; // the path of each; NULL for Karat's own
    uint32_t count;
    FILE *paths;
} kt_shader_text;

// glsl_text.c. Writes each path that it reads to `paths`. Free the text even if this fails.
bool kt_shader_text_read(kt_shader_text *all, const char *path, FILE *paths, kt_error *error);
void kt_shader_text_free(kt_shader_text *all);

// glsl_shader.c. Whether it is a shader, and not only something to include.
bool kt_shader_text_is_whole(const kt_shader_text *all);
// The caller destroys the shader's program.
bool kt_shader_text_compile(kt_shader_text *all, const char *path, kt_listed_shader *listed,
                            kt_error *error);

#endif
