#include "pass_files.h"
#include "../file/format.h"
#include "../texels.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct pass_file {
    char path[KT_PATH_BYTES + 64];
    size_t size, channel_bytes;
} pass_file;

static pass_file file_of(const char *image, const kt_frame *frame, uint32_t pass, bool depth) {
    const kt_texture *target = depth ? frame->passes[pass].depth : frame->passes[pass].color;
    pass_file file = {
        .size = target ? kt_level_bytes(target, 0) : 4 * (size_t)frame->width * frame->height,
        .channel_bytes = target ? kt_format_describe(kt_texture_format(target))->word_bytes : 1};
    (void)snprintf(file.path, sizeof file.path, "%.*s.pass-%u.%s",
                   (int)(strlen(image) - strlen(".png")), image, pass, depth ? "depth" : "color");
    return file;
}

static bool has_size(const pass_file *file, uint64_t size, kt_error *error) {
    return size == file->size || KT_FAIL(error, "%s: has %llu bytes, but its target has %zu",
                                         file->path, (unsigned long long)size, file->size);
}

static bool fits_if_present(pass_file file, kt_error *error) {
    struct stat status;
    return stat(file.path, &status) != 0 || has_size(&file, (uint64_t)status.st_size, error);
}

bool kt_pass_files_check(const char *image, const kt_frame *frame, kt_error *error) {
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        const kt_pass *own = &frame->passes[pass];
        if ((!own->depth_only && !fits_if_present(file_of(image, frame, pass, false), error)) ||
            (own->depth && !fits_if_present(file_of(image, frame, pass, true), error))) {
            return false;
        }
    }
    return true;
}

static bool read_texels(pass_file file, void *texels, kt_error *error) {
    kt_bytes bytes;
    if (!kt_file_read(file.path, file.size, &bytes, error)) {
        return false;
    }
    const bool fits = has_size(&file, bytes.size, error);
    if (fits) {
        kt_swap_file_order(memcpy(texels, bytes.data, file.size), file.size, file.channel_bytes);
    }
    free(bytes.data);
    return fits;
}

bool kt_pass_files_read(const char *image, const kt_frame *frame, uint32_t pass, void *color,
                        float *depth, kt_error *error) {
    if (!image || !image[0]) {
        return KT_FAIL(error, "there is no frame to read");
    }
    return (!color || read_texels(file_of(image, frame, pass, false), color, error)) &&
           (!depth || read_texels(file_of(image, frame, pass, true), depth, error));
}
