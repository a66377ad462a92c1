// Fuzz targets: `make fuzz` runs them under libFuzzer, and seeds_test.c runs them briefly.
#ifndef KT_TESTS_FUZZ_TARGETS_H
#define KT_TESTS_FUZZ_TARGETS_H

#include "support/testing.h"

#include "scene/scene.h"

typedef void seed_taker(const void *data, size_t size);

typedef struct fuzz_target {
    const char *name;
    // Fails the test when a property is broken. False when Karat refused the input.
    bool (*run)(const uint8_t *data, size_t size);
    void (*seed)(seed_taker *take); // with inputs that Karat accepts
} fuzz_target;

extern const fuzz_target scene_target, values_target, x_target, model_target, replay_target,
    save_target, raster_target, frame_target, gltf_target, spirv_target, ir_target;

enum { FUZZ_TARGET_COUNT = 11 };
extern const fuzz_target *const fuzz_targets[FUZZ_TARGET_COUNT];

// Each file that matches the shell pattern, of which there must be one at least.
void seed_with_files(const char *pattern, seed_taker *take);
// Of one thread. It lasts until the program ends.
kt_context *fuzz_context(void);
// A scratch path where there is no file, so that saving to it does not wait for the disk.
test_path vacant_path(const char *name);
// For a refusal, whose message must name the file. Returns false.
bool refused(const kt_error *error, const char *path);
void assert_same_files(const char *first, const char *second);

#endif
