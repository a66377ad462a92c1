// A frame as a folder of JSON and raw buffers. docs/frames.md describes the format.
#ifndef KARAT_FRAMES_FRAME_FILE_H
#define KARAT_FRAMES_FRAME_FILE_H

#include "backend.h"

#define KT_FRAME_FILE_NAME "frame.json"

// The latest. A file has the lowest version that can hold its frame.
enum { KT_FRAME_FILE_VERSION = 2 };

// Writes FOLDER/frame.json and its buffers, making the folder or replacing an earlier export.
// A failure leaves what was there. `shaders` supplies GLSL, and may be NULL.
bool kt_frame_export(const kt_frame *frame, const char *folder, const kt_user_shaders *shaders,
                     kt_error *error);

// A loaded frame, with all that it points to.
typedef struct kt_frame_file kt_frame_file;

// Takes the folder or its frame.json. Shaders are found by name in `shaders`, which may be NULL,
// then among the stock.
kt_frame_file *kt_frame_file_open(const char *path, const kt_user_shaders *shaders,
                                  kt_error *error);
void kt_frame_file_close(kt_frame_file *file);

// Each call first puts back the stored contents of the targets, which rendering changes.
const kt_frame *kt_frame_file_frame(kt_frame_file *file);

#endif
