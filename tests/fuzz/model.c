// What Karat reads of the other model formats, and of material files, before Assimp sees them.
#include "model/import.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An input's first byte picks one. The last is read through an OBJ file.
static const struct {
    const char *name;
    kt_model_format format;
} kinds[] = {{"a.obj", KT_MODEL_OBJ},   {"a.stl", KT_MODEL_STL},   {"a.off", KT_MODEL_OFF},
             {"a.ply", KT_MODEL_OTHER}, {"a.dae", KT_MODEL_OTHER}, {"a.mtl", KT_MODEL_OBJ}};

static bool run(const uint8_t *data, size_t size) {
    if (size == 0) {
        return false;
    }
    const size_t kind = data[0] % COUNT_OF(kinds);
    const test_path input = scratch_file(kinds[kind].name, data + 1, size - 1);
    const test_path path = kind + 1 < COUNT_OF(kinds)
                               ? input
                               : scratch_text("a.obj", "mtllib a.mtl\nv 0 0 0\nf 1 1 1\n");
    kt_error error;
    kt_import import = {.path = path.text,
                        .format = kinds[kind].format,
                        .error = &error,
                        .model = calloc(1, sizeof(kt_model))};
    kt_bytes bytes = {0};
    const bool accepted =
        kt_import_prepare(&import, &bytes) || refused(&error, scratch_path("").text);
    kt_names_free(&import.noted);
    kt_listings_forget(&import.listings);
    free(bytes.data);
    free(import.side_file.data);
    kt_model_free(import.model);
    assert_int_equal(remove(input.text), 0);
    return accepted;
}

static void seed(seed_taker *take) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        kt_error error;
        test_path path;
        kt_bytes file;
        (void)snprintf(path.text, sizeof path.text, "tests/fuzz/models/%s", kinds[kind].name);
        assert_succeeds(kt_file_read(path.text, SIZE_MAX, &file, &error), error);
        memmove(file.data + 1, file.data, file.size); // over the zero at its end
        file.data[0] = (uint8_t)kind;
        take(file.data, file.size + 1);
        free(file.data);
    }
}

const fuzz_target model_target = {"model", run, seed};
