// An open scene file: its history, its saving, and its reloading when what it reads has changed.
#ifndef KT_GAME_DOCUMENT_H
#define KT_GAME_DOCUMENT_H

#include "frames/frames.h"
#include "game/level/level.h"
#include "rig.h"
#include "worker.h"

typedef struct kt_document {
    kt_host *host;
    char path[KT_PATH_BYTES];
    // What the scene's paths count from. Only a recovery or saving elsewhere parts it from `path`.
    char base[KT_PATH_BYTES];
    kt_shader_file *shaders; // NULL: the user has none
    kt_scene *scene;
    kt_input *frag; // a fragment shader or an exported frame, in place of the scene and its history
    kt_undo *undo;
    uint64_t saved_version;
    uint64_t content;   // a hash of the file, as it was read or saved
    uint32_t stand_ins; // for models and pictures that cannot be loaded
    bool for_editing;
    kt_watch file, inputs, sources, folder; // the third are those of its shaders
    bool unread;                            // the file on disk failed to load
    bool incomplete;  // something was not found, so a new file in the folder may help
    kt_error problem; // why the picture is not that of the files; empty when it is
} kt_document;

// Without a path, it holds a new level. Close it even when this fails.
bool kt_document_open(kt_document *document, kt_host *host, const kt_mode_request *request,
                      kt_error *error);
// The same, but a file that is empty or not there yet starts with a camera, a light and a grid.
// `recovered` is a copy with unsaved edits to read in its place, or NULL.
bool kt_document_edit(kt_document *document, kt_host *host, const kt_mode_request *request,
                      const char *recovered, kt_error *error);
void kt_document_close(kt_document *document);
const kt_frame *kt_document_frame(const kt_document *document, const kt_frame_options *options,
                                  kt_error *error);
// With its shaders, and with the values that were given for this file.
kt_renderer kt_document_renderer(const kt_document *document);
bool kt_document_unsaved(const kt_document *document);

// Call it once an edit has been drawn, since that may have named other files.
void kt_document_edited(kt_document *document);
// Returns whether it replaced the scene, its shaders or the files that it reads. Unsaved edits hold
// back the first two.
bool kt_document_poll(kt_document *document);

// Never replaces a model, or a version of the file that this document has not read.
bool kt_document_save(kt_document *document, kt_error *error);
// Replaces whatever is at `path`, which is the document's from then on.
bool kt_document_save_as(kt_document *document, const char *path, kt_error *error);
// The first of NAME+suffix.xml, NAME+suffix-2.xml and so on that does not exist.
bool kt_document_new_path(const kt_document *document, const char *suffix, char path[KT_PATH_BYTES],
                          kt_error *error);

// The error of a failed build is the compiler's first, and the log gets all that it says.
kt_shader_file *kt_load_shaders(kt_context *context, const kt_mode_shaders *shaders,
                                kt_error *error);

// blank.c: adds a camera if the scene has none, and a light and a grid too if it is empty.
bool kt_scene_furnish(kt_scene *scene, kt_error *error);

// A message in a panel of its own, without the document's folder. An empty one shows nothing.
void kt_document_show(const kt_document *document, kt_ui *ui, kt_rect rect, kt_ink ink,
                      const char *message);

static inline void kt_panel_hints(kt_ui *ui) {
    kt_ui_hint(ui, KT_ACTION_UP, "Move");
    kt_ui_hint(ui, KT_ACTION_CONFIRM, "Choose");
    kt_ui_hint(ui, KT_ACTION_CANCEL, "Back");
}

#endif
