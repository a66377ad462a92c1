// The JSON of exported frames. What opens must export, and open again as the same frame.
#include "targets.h"

#include "inspect/inspect.h"

#define STORED "tests/golden/frames/version-1"

static kt_frame_file *export_and_open(kt_frame_file *file, const char *name) {
    const test_path folder = scratch_path(name);
    kt_error error;
    kt_frame_file *again;
    assert_succeeds(kt_frame_export(kt_frame_file_frame(file), folder.text, NULL, &error), error);
    assert_succeeds(again = kt_frame_file_open(folder.text, NULL, &error), error);
    return again;
}

static bool run(const uint8_t *data, size_t size) {
    const test_path path = scratch_file("frame/" KT_FRAME_FILE_NAME, data, size);
    kt_error error;
    kt_frame_file *file = kt_frame_file_open(path.text, NULL, &error);
    if (!file) {
        return refused(&error, scratch_path("frame").text);
    }
    kt_frame_file *first = export_and_open(file, "first");
    kt_frame_file *second = export_and_open(first, "second");
    assert_same_files(kt_frame_file_paths(first)[0], kt_frame_file_paths(second)[0]);
    kt_frame_file_close(second);
    kt_frame_file_close(first);
    kt_frame_file_close(file);
    return true;
}

// Exporting the stored frame also puts its buffers where inputs will look for them.
static void seed(seed_taker *take) {
    kt_error error;
    kt_frame_file *stored;
    assert_succeeds(stored = kt_frame_file_open(STORED, NULL, &error), error);
    kt_frame_file_close(export_and_open(stored, "frame"));
    kt_frame_file_close(stored);
    seed_with_files(scratch_path("frame/" KT_FRAME_FILE_NAME).text, take);
}

const fuzz_target frame_target = {"frame", run, seed};
