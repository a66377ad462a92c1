// The model formats that Karat reads itself, beside glTF, and what it reads of XML before Assimp.
#include "model/assimp/scene.h"
#include "support/archive.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An input's first byte picks one. The last three are wrapped, or read only in part.
static const char *const kinds[] = {"a.obj", "a.stl", "a.off",   "a.ply", "b.ply",
                                    "b.stl", "a.mtl", "a.model", "a.dae"};

static bool prepare_markup(const uint8_t *data, size_t size) {
    kt_error error;
    kt_import import = {.path = "a.dae", .error = &error, .model = calloc(1, sizeof(kt_model))};
    kt_bytes bytes = {memcpy(calloc(size + 1, 1), data, size), size};
    const bool accepted = kt_markup_prepare(&import, &bytes) || refused(&error, import.path);
    kt_names_free(&import.noted);
    kt_model_free(import.model);
    free(bytes.data);
    return accepted;
}

static bool run(const uint8_t *data, size_t size) {
    if (size == 0) {
        return false;
    }
    const char *name = kinds[data[0] % COUNT_OF(kinds)];
    if (kt_path_ends_with(name, ".dae")) {
        return prepare_markup(data + 1, size - 1);
    }
    const test_path input = scratch_file(name, data + 1, size - 1);
    test_path path = input;
    if (kt_path_ends_with(name, ".mtl")) {
        path = scratch_text("a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl wood\nf 1 1 1\n");
    } else if (kt_path_ends_with(name, ".model")) {
        path = scratch_archive("a.3mf", &(archived){"3D/3dmodel.model", data + 1, size - 1}, 1);
    }
    kt_error error;
    kt_model *model = kt_model_load(fuzz_context(), path.text, size % 2, &error);
    const bool accepted = model || refused(&error, scratch_path("").text) ||
                          (!KT_HAVE_ZIP && kt_path_ends_with(name, ".model"));
    kt_model_free(model);
    assert_int_equal(remove(input.text), 0);
    return accepted;
}

static void seed(seed_taker *take) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        kt_error error;
        test_path path;
        kt_bytes file;
        (void)snprintf(path.text, sizeof path.text, "tests/fuzz/models/%s", kinds[kind]);
        assert_succeeds(kt_file_read(path.text, SIZE_MAX, &file, &error), error);
        memmove(file.data + 1, file.data, file.size); // over the zero at its end
        file.data[0] = (uint8_t)kind;
        take(file.data, file.size + 1);
        free(file.data);
    }
}

const fuzz_target model_target = {"model", run, seed};
