// Runs the child that links Assimp, and hands it the files that the model may read.
#include "answer.h"

#include "build_settings.h"

#include <stdlib.h>
#include <string.h>

// The library carries the child's program, so it is found wherever the library is, however linked.
static const uint8_t PROGRAM[] = {
#include "assimp_child.inc"
};

static const double SECONDS_A_BYTE = 1e-6;
// Its answer may be this much larger than its files, which can be compressed.
enum { GROWTH = 1024, LEAST_ANSWER_LIMIT = 1 << 30 };

typedef struct session {
    kt_import *import;
    kt_child child;
    const char *name;
    kt_bytes file;
    uint64_t given; // bytes
    bool refused;   // a file; the error is set
} session;

static bool reply(session *s, kt_bytes file) {
    const uint64_t size = file.data ? file.size : KT_WIRE_NO_FILE;
    if (s->given < KT_MAX_MODEL_BYTES) {
        s->given += file.size;
        s->child.seconds += (double)file.size * SECONDS_A_BYTE;
    }
    return kt_child_send(&s->child, &size, sizeof size) &&
           kt_child_send(&s->child, file.data, file.size);
}

static kt_reach reach_of(const char *name) {
    static const char *const shared[] = {".mtl", ".material", ".shader", ".skin", ".lmp", ".png",
                                         ".jpg", ".jpeg",     ".tga",    ".bmp",  ".dds"};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++) {
        if (kt_path_ends_with(name, shared[i])) {
            return KT_PARENT_FOLDER;
        }
    }
    return KT_OWN_FOLDER;
}

static bool give_file(session *s) {
    uint32_t length;
    char text[KT_PATH_BYTES], found[KT_PATH_BYTES];
    if (!kt_child_take(&s->child, &length, sizeof length) || length >= sizeof text ||
        !kt_child_take(&s->child, text, length / 4 * 4 + 4)) {
        return false;
    }
    text[length] = 0;
    const char *name = text + (strncmp(text, "./", 2) == 0 ? 2 : 0);
    if (strcmp(name, s->name) == 0) {
        return reply(s, s->file);
    }
    kt_bytes file = {0};
    s->refused = !kt_import_find(s->import, s->import->path, name, reach_of(name), found) ||
                 (found[0] && !kt_import_read(s->import, found, &file));
    const bool given = !s->refused && reply(s, file);
    free(file.data);
    return given;
}

static bool converse(session *s, kt_appender *last) {
    uint32_t message = 0;
    while (kt_child_take(&s->child, &message, sizeof message) && message == KT_WIRE_FILE) {
        if (!give_file(s)) {
            return !s->refused;
        }
    }
    const uint64_t limit = LEAST_ANSWER_LIMIT + GROWTH * s->given;
    uint8_t piece[1 << 15];
    kt_appender_add(last, &message, sizeof message);
    for (size_t size; (size = kt_child_take_some(&s->child, piece, sizeof piece)) > 0;) {
        if (!kt_appender_add(last, piece, size)) {
            break;
        }
        if (last->size > limit) {
            return KT_IMPORT_FAIL(s->import, "unpacks to more than the limit of %llu bytes",
                                  (unsigned long long)limit);
        }
    }
    return !last->failed || KT_IMPORT_NO_MEMORY(s->import);
}

bool kt_assimp_run(kt_import *import, const char *name, kt_bytes file, double seconds,
                   kt_bytes *last_message) {
    if (!KT_HAVE_ASSIMP) {
        return KT_IMPORT_FAIL(import, "this build cannot read it: install %s and build again",
                              "libassimp-dev");
    }
    session s = {.import = import, .name = name, .file = file};
    char *const words[] = {"Assimp", (char *)name, NULL};
    kt_error cause;
    if (!kt_child_start(&s.child, PROGRAM, sizeof PROGRAM, words, seconds, &cause)) {
        return KT_IMPORT_FAIL(import, "%s", cause.message);
    }
    kt_appender last = {0};
    const bool spoke = converse(&s, &last), ended = kt_child_finish(&s.child, &cause);
    *last_message = (kt_bytes){last.data, last.size};
    return spoke && (ended || KT_IMPORT_FAIL(import, "%s; export the model again, or as glTF",
                                             cause.message));
}
