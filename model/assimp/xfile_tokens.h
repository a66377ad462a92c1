// The tokens of a DirectX .x file: text, binary or compressed.
#ifndef KT_MODEL_XFILE_TOKENS_H
#define KT_MODEL_XFILE_TOKENS_H

#include "scene.h"

// Binary files use these numbers.
typedef enum kt_x_kind {
    KT_X_END = 0,
    KT_X_NAME = 1,
    KT_X_STRING = 2,
    KT_X_INTEGER = 3,
    KT_X_GUID = 5,
    KT_X_INTEGER_LIST = 6,
    KT_X_FLOAT_LIST = 7,
    KT_X_OPEN = 10,
    KT_X_CLOSE = 11,
    KT_X_TEMPLATE = 31
} kt_x_kind;

// Lists of integers come one integer at a time. Separators, strings and GUIDs are skipped.
typedef struct kt_x_token {
    kt_x_kind kind;
    const uint8_t *start;
    size_t length;
    uint32_t value;
} kt_x_token;

typedef struct kt_x_reader {
    const uint8_t *next, *end;
    bool binary;
    size_t float_bytes;
    uint32_t integers_left;
} kt_x_reader;

// Checks the header, and replaces compressed `bytes` with the plain file.
bool kt_x_open(kt_import *import, kt_bytes *bytes, kt_x_reader *reader);
kt_x_token kt_x_next(kt_x_reader *reader);
// Whether the rest of the file could hold the vectors and faces that a Mesh or a MeshNormals
// counts, or the items of a mesh's other list. Assimp makes room for them before it reads one.
bool kt_x_counts_fit(kt_x_reader object, bool has_faces);
// Whether a MeshNormals has a normal for each corner of its Mesh. Both readers are past the brace.
bool kt_x_normals_fit(kt_x_reader mesh, kt_x_reader normals);

#endif
