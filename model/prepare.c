// Reads a model's file, refuses what would hang or mislead Assimp, and mends what it would misread.
#include "import.h"

#include "base/base.h"

#include <stdlib.h>

bool kt_import_check_counts(kt_import *import, uint64_t vertices, uint64_t triangles) {
    if (triangles > KT_MAX_PRIMITIVES) {
        return KT_IMPORT_FAIL(import, "a mesh has %llu triangles, and the limit is %d",
                              (unsigned long long)triangles, KT_MAX_PRIMITIVES);
    }
    return vertices <= KT_MAX_VERTICES ||
           KT_IMPORT_FAIL(import, "a mesh has %llu vertices, and the limit is %d",
                          (unsigned long long)vertices, KT_MAX_VERTICES);
}

// `head` may be only the start of the file's `length` bytes.
static bool check_head(kt_import *import, kt_bytes head, size_t length) {
    switch (import->format) {
    case KT_MODEL_STL: return kt_stl_check_head(import, head, length);
    case KT_MODEL_OFF: return kt_off_check_head(import, head, length);
    case KT_MODEL_X: return kt_xfile_check_head(import, head);
    case KT_MODEL_OTHER: return kt_ply_check_head(import, head);
    default: return true;
    }
}

static bool peek(kt_import *import) {
    kt_bytes head;
    size_t length;
    const bool ok = !kt_file_peek(import->path, KT_MAX_MODEL_BYTES, &head, &length) ||
                    kt_text_has_mark(head) || check_head(import, head, length);
    free(head.data);
    return ok;
}

static bool mend(kt_import *import, kt_bytes *bytes) {
    switch (import->format) {
    case KT_MODEL_OBJ: return kt_obj_normalize(import, bytes);
    case KT_MODEL_STL: return kt_stl_prepare(import, bytes);
    case KT_MODEL_OFF: return kt_off_prepare(import, bytes);
    case KT_MODEL_X: return kt_xfile_expose_uvs(import, bytes);
    case KT_MODEL_OTHER:
        return kt_ply_prepare(import, bytes) && kt_stl_prepare(import, bytes) &&
               kt_markup_prepare(import, bytes);
    default: return true;
    }
}

bool kt_import_prepare(kt_import *import, kt_bytes *bytes) {
    return peek(import) && kt_import_read(import, import->path, bytes) &&
           (kt_stl_is_whole_binary(*bytes) || kt_text_decode(bytes, import->path, import->error)) &&
           kt_file_has_content(bytes->data, bytes->size, import->path, import->error) &&
           check_head(import, *bytes, bytes->size) && mend(import, bytes);
}
