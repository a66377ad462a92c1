#include "targets.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target *const fuzz_targets[] = {
    &scene_target,  &values_target, &x_target,    &model_target, &replay_target, &save_target,
    &raster_target, &frame_target,  &gltf_target, &spirv_target, &ir_target};

static kt_bytes read_whole(const char *path) {
    kt_error error;
    kt_bytes bytes;
    assert_succeeds(kt_file_read(path, SIZE_MAX, &bytes, &error), error);
    return bytes;
}

void seed_with_files(const char *pattern, seed_taker *take) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        FAIL_TEST("no file matches %s", pattern);
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const kt_bytes bytes = read_whole(found.gl_pathv[i]);
        take(bytes.data, bytes.size);
        free(bytes.data);
    }
    globfree(&found);
}

kt_context *fuzz_context(void) {
    static kt_context *context;
    kt_error error;
    if (!context) {
        assert_succeeds(context = kt_context_create(&(kt_context_desc){.threads = 1}, &error),
                        error);
    }
    return context;
}

test_path vacant_path(const char *name) {
    const test_path path = scratch_path(name);
    (void)remove(path.text);
    return path;
}

bool refused(const kt_error *error, const char *path) {
    assert_contains(error->message, path);
    return false;
}

void assert_same_files(const char *first, const char *second) {
    const kt_bytes a = read_whole(first), b = read_whole(second);
    if (a.size != b.size || memcmp(a.data, b.data, a.size) != 0) {
        FAIL_TEST("%s holds\n%s\nbut %s holds\n%s", first, a.data, second, b.data);
    }
    free(a.data);
    free(b.data);
}
