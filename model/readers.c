// Hands a file in any format but glTF 2 to its reader.
#include "3mf/3mf.h"
#include "assimp/scene.h"
#include "formats/formats.h"

#include <stdlib.h>

typedef struct reader {
    // Refuses a header that passes a limit. `head` may be only the start of `length` bytes.
    bool (*check_head)(kt_import *import, kt_bytes head, size_t length);
    bool (*read)(kt_draft *draft, kt_bytes *bytes);
} reader;

#if !KT_HAVE_ZIP
bool kt_3mf_read(kt_draft *draft, kt_bytes *bytes) {
    (void)bytes;
    return KT_IMPORT_FAIL(draft->import, "this build cannot read it: install %s and build again",
                          "libzip-dev");
}
#endif

static reader reader_of(kt_model_format format) {
    switch (format) {
    case KT_MODEL_OBJ: return (reader){NULL, kt_obj_read};
    case KT_MODEL_OFF: return (reader){kt_off_check_head, kt_off_read};
    case KT_MODEL_PLY: return (reader){kt_ply_check_head, kt_ply_read};
    case KT_MODEL_STL: return (reader){kt_stl_check_head, kt_stl_read};
    case KT_MODEL_3MF: return (reader){NULL, kt_3mf_read};
    case KT_MODEL_X: return (reader){kt_xfile_check_head, kt_assimp_read};
    default: return (reader){NULL, kt_assimp_read};
    }
}

bool kt_import_check_counts(kt_import *import, uint64_t vertices, uint64_t triangles) {
    if (triangles > KT_MAX_PRIMITIVES) {
        return KT_IMPORT_FAIL(import, "a mesh has %llu triangles, and the limit is %d",
                              (unsigned long long)triangles, KT_MAX_PRIMITIVES);
    }
    return vertices <= KT_MAX_VERTICES ||
           KT_IMPORT_FAIL(import, "a mesh has %llu vertices, and the limit is %d",
                          (unsigned long long)vertices, KT_MAX_VERTICES);
}

static bool check_head(kt_import *import, kt_bytes head, size_t length) {
    if (import->format == KT_MODEL_OTHER && kt_is_ply(head)) {
        import->format = KT_MODEL_PLY;
    }
    const reader chosen = reader_of(import->format);
    return !chosen.check_head || chosen.check_head(import, head, length);
}

static bool peek(kt_import *import) {
    kt_bytes head;
    size_t length;
    const bool ok = !kt_file_peek(import->path, KT_MAX_MODEL_BYTES, &head, &length) ||
                    kt_text_has_mark(head) || check_head(import, head, length);
    free(head.data);
    return ok;
}

bool kt_import_other_format(kt_import *import) {
    if (import->options.variant) {
        return KT_IMPORT_FAIL(import, "it has no variant \"%.64s\"", import->options.variant);
    }
    kt_bytes bytes = {0};
    kt_draft draft = {.import = import};
    bool ok =
        peek(import) && kt_import_read(import, import->path, &bytes) &&
        (kt_stl_is_whole_binary(bytes) || kt_text_decode(&bytes, import->path, import->error)) &&
        kt_file_has_content(bytes.data, bytes.size, import->path, import->error) &&
        check_head(import, bytes, bytes.size) && reader_of(import->format).read(&draft, &bytes);
    free(bytes.data);
    ok = ok && kt_draft_finish(&draft);
    kt_draft_free(&draft);
    return ok;
}
