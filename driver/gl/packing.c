// How pixels lie in a program's memory or in a pixel buffer: sections 3.7 and 4.3.2 of ES 3.0.
#include "buffers.h"
#include "textures.h"

void kt_glPixelStorei(gl_context *gl, GLenum name, GLint value) {
    static const gl_choices names = CHOICES(
        GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
        GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES,
        GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST);
    GLint *const fields[] = {
        &gl->pack.alignment,         &gl->unpack.alignment,   &gl->pack.row_length,
        &gl->unpack.row_length,      &gl->pack.skip_pixels,   &gl->unpack.skip_pixels,
        &gl->pack.skip_rows,         &gl->unpack.skip_rows,   &gl->unpack.image_height,
        &gl->unpack.skip_images,     &gl->pack.image_height,  &gl->pack.skip_images,
        &gl->pack.swaps_bytes,       &gl->unpack.swaps_bytes, &gl->pack.lowest_bit_first,
        &gl->unpack.lowest_bit_first};
    if (AMONG_FOR_API(names, 10, name) && NOT_NEGATIVE(value) &&
        VALUE(index_in(&names, name) >= 2 || IS_ONE_OF((GLenum)value, 1, 2, 4, 8),
              "the alignment is %d; it must be 1, 2, 4 or 8", value)) {
        *fields[index_in(&names, name)] = value;
    }
}

void kt_glPixelStoref(gl_context *gl, GLenum name, GLfloat value) {
    kt_glPixelStorei(gl, name, (GLint)kt_drv_nearest((double)value, INT32_MIN, INT32_MAX));
}

bool kt_drv_check_pixel_names(gl_context *gl, GLenum format, GLenum type) {
    return KNOWN(kt_drv_is_external(format), format) && KNOWN(kt_drv_is_pixel_type(type), type);
}

static bool check_buffer(gl_context *gl, const gl_transfer *transfer, size_t alignment) {
    const gl_buffer *buffer = transfer->packing->buffer;
    const uint64_t offset = (uintptr_t)transfer->pointer, size = size_of_buffer(buffer);
    return !buffer ||
           (kt_drv_check_unmapped(gl, buffer) &&
            ALLOWED(offset % alignment == 0, "the offset is not a multiple of %zu", alignment) &&
            ALLOWED(transfer->end == 0 || (offset <= size && transfer->end <= size - offset),
                    "the pixels pass the end of %s", TITLE(buffer)));
}

bool kt_drv_plan_transfer(gl_context *gl, gl_transfer *transfer, gl_box size, int dimensions) {
    const gl_packing *p = transfer->packing;
    const gl_format *format = transfer->pixel.bytes ? NULL : transfer->format;
    const kt_format texels = format ? format->texels : KT_RGBA8;
    const kt_format_info *info = format ? kt_format_describe(texels) : &transfer->pixel;
    const int64_t step = format && format->name == GL_DEPTH32F_STENCIL8 ? 8 : info->bytes;
    const int64_t row = (p->row_length ? p->row_length : size.width) * step;
    const int64_t stride = (row + p->alignment - 1) / p->alignment * p->alignment;
    const int64_t rows = dimensions == 3 && p->image_height ? p->image_height : size.height;
    const int64_t skipped_layers = dimensions == 3 ? p->skip_images : 0;
    const int64_t all_rows = (skipped_layers + size.depth) * rows + p->skip_rows + size.height;
    if (!ALLOWED(all_rows < PTRDIFF_MAX / 2 / (stride + 1), "the pixels pass the end of memory")) {
        return false;
    }
    // Depths that are given as plain floats are clamped.
    transfer->layout =
        (kt_texel_layout){texels == KT_DEPTH32F ? KT_R32F : texels, (ptrdiff_t)step,
                          (ptrdiff_t)stride, (ptrdiff_t)(dimensions == 3 ? stride * rows : stride)};
    const int64_t start = (skipped_layers * rows + p->skip_rows) * stride + p->skip_pixels * step;
    const int64_t span = ((size.depth - 1) * rows + size.height - 1) * stride + size.width * step;
    transfer->start = (uint64_t)start;
    transfer->end = size.width && size.height && size.depth ? (uint64_t)(start + span) : 0;
    return check_buffer(gl, transfer, info->word_bytes);
}

uint64_t kt_drv_block_bytes(const gl_format *format, gl_box size) {
    const kt_format_info *info = kt_format_describe(format->texels);
    const GLsizei columns = (size.width + info->block_width - 1) / info->block_width;
    const GLsizei rows = (size.height + info->block_height - 1) / info->block_height;
    return (uint64_t)(columns * rows) * (uint64_t)size.depth * info->bytes;
}

bool kt_drv_plan_blocks(gl_context *gl, gl_transfer *transfer, gl_box size, GLsizei bytes) {
    transfer->layout = (kt_texel_layout){.format = transfer->format->texels};
    transfer->end = kt_drv_block_bytes(transfer->format, size);
    return VALUE(transfer->end == (uint64_t)bytes,
                 "the size is %d, but these blocks take %llu bytes", bytes,
                 (unsigned long long)transfer->end) &&
           check_buffer(gl, transfer, 1);
}
