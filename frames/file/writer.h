// From a frame to JSON. Each call returns a new value, or NULL with the reason in `error`.
#ifndef KT_FRAMES_WRITER_H
#define KT_FRAMES_WRITER_H

#include "base/base.h"
#include "store.h"

// One without a frame writes null for all keys from KT_KEY_SAMPLERS on.
typedef struct kt_frame_writer {
    const kt_frame *frame; // whose passes are being written
    const kt_user_shaders *shaders;
    kt_store store;
    json_t *root, *passes, *resources[KT_RESOURCE_KINDS];
    json_t *programs;      // NULL until there is one
    json_t *seen;          // what has been written, by its identity as text
    kt_array textures;     // held, so that no later one takes the address of one
    struct kt_span *spans; // of memory that the frame's streams and feedback use
    size_t span_count;
    uint64_t draw_count;
    kt_array draw_texts; // of kt_bytes: lists of draws that `passes` only has a mark for
    bool needs_version_2, is_committed;
    kt_error error; // "out of memory" until something else goes wrong
} kt_frame_writer;

// Its store is not yet open.
kt_frame_writer kt_writer_create(const kt_user_shaders *shaders);
// Adds those of a valid frame, with what they read as it is now. The last frame gives the output.
bool kt_write_passes(kt_frame_writer *writer, const kt_frame *frame);
bool kt_write_end(kt_frame_writer *writer);
void kt_writer_free(kt_frame_writer *writer);

// `outer` is the struct whose list holds this one.
json_t *kt_write_object(kt_frame_writer *writer, const kt_key *keys, const void *object,
                        const void *outer);
// Whether there are so many draws that their lists are kept as text.
bool kt_writer_is_compact(const kt_frame_writer *writer);
// Keeps such a list, and gives its mark.
json_t *kt_write_draws(kt_frame_writer *writer, const kt_pass *pass);

// For a key that holds numbers, a flag or a word.
json_t *kt_write_plain(const kt_key *key, const void *object);

// These write a resource when they first meet it, and give its index.
json_t *kt_write_mesh(kt_frame_writer *writer, const kt_mesh *mesh);
json_t *kt_write_texture(kt_frame_writer *writer, const kt_texture *texture, bool is_read);
json_t *kt_write_records(kt_frame_writer *writer, const kt_draw *draw);

// buffers.c. False when out of memory.
bool kt_find_spans(kt_frame_writer *writer);
json_t *kt_write_part(kt_frame_writer *writer, const kt_key *key, const void *object);

json_t *kt_write_shader(kt_frame_writer *writer, const kt_shader *shader);
// Does nothing for a shader that is not GLSL.
bool kt_write_program(kt_frame_writer *writer, const kt_shader *shader);
json_t *kt_write_glsl(kt_frame_writer *writer, const kt_pass *pass, const kt_draw *draw);

#endif
