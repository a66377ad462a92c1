// The extra data of .x files, up to the point where Assimp takes over.
#include "model/assimp/xfile_tokens.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 16 };

// Whatever was put in must leave the file's tokens readable to its end.
static void read_every_token(kt_import *import, kt_bytes *bytes) {
    kt_x_reader reader;
    assert_succeeds(kt_x_open(import, bytes, &reader), *import->error);
    assert_int_equal(bytes->data[bytes->size], 0);
    while (kt_x_next(&reader).kind != KT_X_END) {
        assert_true(reader.next <= reader.end);
    }
}

static bool run(const uint8_t *data, size_t size) {
    kt_error error;
    kt_import import = {.path = "input.x", .format = KT_MODEL_X, .error = &error};
    kt_appender uvs = {0};
    kt_bytes bytes = {calloc(size + 1, 1), size};
    memcpy(bytes.data, data, size);
    const bool accepted =
        (kt_xfile_check_head(&import, bytes, size) && kt_xfile_expose_uvs(&import, &bytes, &uvs)) ||
        refused(&error, import.path);
    if (accepted) {
        read_every_token(&import, &bytes);
        assert_int_equal(uvs.size % sizeof(kt_vec2), 0);
        kt_vec2 delivered = {0};
        memcpy(&delivered, data + size - sizeof delivered, sizeof delivered);
        (void)kt_xfile_uv(&uvs, delivered);
    }
    free(uvs.data);
    free(bytes.data);
    return accepted;
}

static const char *const meshes[] = {
    "Frame f { Mesh wall { 3; 1;2;3;, 2;2;3;, 1;3;3;; 1; 3;0,1,2;;\n"
    "DeclData named { 2; 1;0;5;0;, 1;0;5;1;; 12; 0,1,2,3,4,5,6,7,8,9,10,-11; } } }\n",
    "template Mesh { <3D82AB44> [...] } // a comment\n"
    "Mesh { 3; 1;2;3;, 2;2;3;, 1;3;3;; 1; 3;0,1,2;; # another\n"
    "MeshNormals { 1; 0;0;1;; 1; 3;0,0,0;; } MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }\n"
    "FVFData { 258; 6; 0,1,2,3,4,5; } TextureFilename { \"a.png\"; } }\n"};

static void put(kt_appender *file, uint64_t value, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kt_appender_add(file, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

// The text's tokens in their binary form, with every number an integer.
static void put_tokens(kt_appender *file, const char *text) {
    kt_x_reader reader = {.next = (const uint8_t *)text,
                          .end = (const uint8_t *)text + strlen(text)};
    for (kt_x_token token; (token = kt_x_next(&reader)).kind != KT_X_END;) {
        put(file, token.kind, 2);
        if (token.kind == KT_X_INTEGER) {
            put(file, token.value, 4);
        } else if (token.kind == KT_X_NAME) {
            put(file, token.length, 4);
            kt_appender_add(file, token.start, token.length);
        }
    }
}

// One MSZIP block, as a deflate stream that stores its bytes.
static void put_packed(kt_appender *file, const char *text) {
    const size_t size = strlen(text);
    put(file, HEADER_BYTES + size, 4);
    put(file, size | (size + 7) << 16, 4);
    kt_appender_add_text(file, "CK\1");
    put(file, size | ~size << 16, 4);
    kt_appender_add_text(file, text);
}

static void put_text(kt_appender *file, const char *text) {
    kt_appender_add_text(file, text);
}

static void seed(seed_taker *take) {
    static const struct {
        const char *header;
        void (*put)(kt_appender *file, const char *text);
    } forms[] = {{"xof 0303txt 0032", put_text},
                 {"xof 0303bin 0032", put_tokens},
                 {"xof 0303bin 0064", put_tokens},
                 {"xof 0303tzip0032", put_packed}};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(meshes); i++) {
        kt_appender file = {0};
        kt_appender_add_text(&file, forms[i % COUNT_OF(forms)].header);
        forms[i % COUNT_OF(forms)].put(&file, meshes[i / COUNT_OF(forms)]);
        take(file.data, file.size);
        free(file.data);
    }
}

const fuzz_target x_target = {"x", run, seed};
