// A program's frame, exported part by part as the driver draws it.
#include "writer.h"

#include <stdlib.h>

struct kt_frame_capture {
    kt_frame_writer writer;
};

kt_frame_capture *kt_frame_capture_create(kt_error *error) {
    kt_frame_capture *capture = malloc(sizeof *capture);
    if (!capture) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    capture->writer = kt_writer_create(NULL);
    capture->writer.store = kt_store_in_memory();
    return capture;
}

void kt_frame_capture_destroy(kt_frame_capture *capture) {
    if (capture) {
        kt_writer_free(&capture->writer);
    }
    free(capture);
}

bool kt_frame_capture_add(kt_frame_capture *capture, const kt_frame *part, kt_error *error) {
    KT_STANDARD_MODE;
    return kt_frame_validate(part, error) && (kt_write_passes(&capture->writer, part) ||
                                              KT_FAIL(error, "%s", capture->writer.error.message));
}

bool kt_frame_capture_write(kt_frame_capture *capture, const kt_texture *picture, kt_slice slice,
                            const char *warnings, const char *folder, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_level level = kt_texture_level(picture, slice.level);
    const kt_corners all = {0, 0, (int32_t)level.width, (int32_t)level.height};
    const kt_copy copy = {picture, slice, .from = all, .to = all};
    const kt_pass pass = {"present", .convention = KT_OPENGL, .copies = &copy, .copy_count = 1};
    const kt_frame last = {
        level.width, level.height, kt_texture_format(picture) == KT_SRGBA8, &pass, 1, warnings};
    kt_frame_writer *writer = &capture->writer;
    return kt_frame_capture_add(capture, &last, error) &&
           kt_store_open(&writer->store, folder, error) &&
           (kt_write_end(writer) || KT_FAIL(error, "%s", writer->error.message));
}

bool kt_frame_may_export(const char *folder, kt_error *error) {
    kt_store store = {0};
    const bool may =
        kt_store_open(&store, folder, error) && kt_store_put(&store, "bytes", "", 0, error);
    kt_store_close(&store, false);
    return may;
}
