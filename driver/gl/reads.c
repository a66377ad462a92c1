// Reading and copying a framebuffer's pixels: sections 3.8.5, 4.3.2 and 4.3.3 of ES 3.0.
#include "../host/host.h"
#include "buffers.h"
#include "framebuffers.h"
#include "textures.h"

#include <string.h>

// The colour that glReadBuffer chose, or depth, or stencil.
typedef struct source {
    const gl_format *format;
    target_place place;
    target_set targets;
    uint32_t number;
} source;

static bool find_source(gl_context *gl, GLenum external, source *from) {
    const gl_framebuffer *framebuffer = gl->read_framebuffer;
    const uint32_t number = from->number =
        !is_desktop(gl)                ? kt_drv_read_target(framebuffer)
        : external == GL_STENCIL_INDEX ? KT_STENCIL_TARGET
        : external == GL_DEPTH_COMPONENT || external == GL_DEPTH_STENCIL
            ? KT_DEPTH_TARGET
            : kt_drv_read_target(framebuffer);
    if (!kt_drv_all_targets(gl, framebuffer, &from->targets) ||
        !ALLOWED(!name_of(framebuffer) || !from->targets.samples,
                 "%s has samples; resolve it with glBlitFramebuffer", TITLE(framebuffer)) ||
        !ALLOWED((from->format = kt_drv_attached_format(framebuffer, number)),
                 "%s has no %s to read", TITLE(framebuffer),
                 number == KT_DEPTH_TARGET     ? "depth"
                 : number == KT_STENCIL_TARGET ? "stencil"
                                               : "colour") ||
        !ALLOWED(external != GL_DEPTH_STENCIL || from->targets.at[KT_STENCIL_TARGET].store,
                 "%s has no stencil to read", TITLE(framebuffer))) {
        return false;
    }
    from->place = from->targets.at[number];
    return true;
}

// Cuts a rectangle to the source, and moves (x, y) as far as its corner. False if nothing is left.
static bool cut_to(const source *from, gl_box *box, GLint *x, GLint *y) {
    const int64_t left = box->x > 0 ? box->x : 0, bottom = box->y > 0 ? box->y : 0;
    const int64_t right = (int64_t)box->x + box->width, top = (int64_t)box->y + box->height;
    const int64_t width = (right < from->targets.width ? right : from->targets.width) - left;
    const int64_t height = (top < from->targets.height ? top : from->targets.height) - bottom;
    if (width <= 0 || height <= 0) {
        return false;
    }
    *x += (GLint)(left - box->x);
    *y += (GLint)(bottom - box->y);
    *box = (gl_box){(GLint)left, (GLint)bottom, 0, (GLsizei)width, (GLsizei)height, 1};
    return true;
}

// --- Into memory ---------------------------------------------------------------------------------

static bool can_be_read_as(const gl_format *own, GLenum format, GLenum type) {
    const GLenum number = kt_drv_component_type(own);
    if (format == own->external &&
        kt_drv_format_for(format, type) == kt_drv_format_for(format, own->types[0])) {
        return true;
    }
    return number == GL_UNSIGNED_NORMALIZED
               ? type == GL_UNSIGNED_BYTE && (format == GL_RGBA || format == GL_BGRA_EXT)
               : type == number && format == (number == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER);
}

// Programs without a window often never swap, and some have a tiny pbuffer that they never draw on.
static bool read_ends_frame(const gl_context *gl, const source *from) {
    gl_surface *surface = gl->default_draw->surface;
    if (!surface || surface->measure || surface->was_swapped) {
        return !surface;
    }
    const gl_image *own = &surface->color->image;
    const bool ends =
        gl->read_framebuffer->surface || ((uint32_t)own->width < from->targets.width &&
                                          (uint32_t)own->height < from->targets.height);
    surface->was_read |= ends;
    return ends;
}

static void read_box(gl_context *gl, const source *from, gl_box box, const gl_transfer *transfer) {
    gl_buffer *buffer = gl->pack.buffer;
    GLint x = 0, y = 0;
    if (!cut_to(from, &box, &x, &y) || (!buffer && !VALUE(transfer->pointer, "pixels is NULL"))) {
        return;
    }
    kt_drv_await(from->place.store);
    const bool is_color = from->number < KT_MAX_COLORS;
    const kt_texture *picture = from->targets.samples && is_color
                                    ? kt_drv_surface_picture(gl->read_framebuffer->surface)
                                    : plane_of(from->place.store, from->number);
    uint8_t *pixels =
        buffer ? kt_drv_write_buffer(gl, buffer, false) : (uint8_t *)transfer->pointer;
    if (!pixels || !ALLOCATED(picture)) {
        return;
    }
    const kt_texel_layout layout = transfer->layout;
    const kt_slice slice = from->place.slice;
    pixels += (buffer ? (uintptr_t)transfer->pointer : 0) + transfer->start;
    pixels += y * layout.stride + x * layout.step;
    kt_region region = {slice.level,
                        (uint32_t)box.x,
                        (uint32_t)box.y,
                        slice.layer,
                        (uint32_t)box.width,
                        (uint32_t)box.height,
                        1};
    kt_drv_pack(transfer, pixels, picture, region);
    if (transfer->external == GL_DEPTH_STENCIL) {
        const target_place stencil = from->targets.at[KT_STENCIL_TARGET];
        kt_drv_await(stencil.store);
        region.level = stencil.slice.level;
        region.layer = stencil.slice.layer;
        kt_drv_pack_stencil(transfer, pixels, plane_of(stencil.store, KT_STENCIL_TARGET), region);
    }
    if (is_color && read_ends_frame(gl, from)) {
        kt_drv_frame_ended(picture, slice);
    }
}

static bool check_reading(gl_context *gl, GLenum format, GLenum type, source *from,
                          gl_transfer *transfer) {
    if (is_desktop(gl)) {
        transfer->saturates = gl->state.clamps_reads == GL_TRUE;
        return find_source(gl, format, from) &&
               kt_drv_describe_pixels(gl, transfer, from->format, format, type);
    }
    return kt_drv_check_pixel_names(gl, format, type) && find_source(gl, GL_RGBA, from) &&
           ALLOWED(can_be_read_as(from->format, format, type), "%s cannot be read as %s and %s",
                   ENUM(from->format->name), ENUM(format), ENUM(type));
}

static void read_pixels(gl_context *gl, gl_box box, GLenum format, GLenum type, uint64_t room,
                        void *pixels) {
    source from;
    gl_transfer transfer = {&gl->pack, kt_drv_format_for(format, type), .pointer = pixels};
    if (VALUE(box.width >= 0 && box.height >= 0, "the width or the height is negative") &&
        check_reading(gl, format, type, &from, &transfer) &&
        kt_drv_plan_transfer(gl, &transfer, box, 2) &&
        ALLOWED(gl->pack.buffer || transfer.end <= room,
                "the pixels take %llu bytes, and do not fit", (unsigned long long)transfer.end)) {
        read_box(gl, &from, box, &transfer);
    }
}

void kt_glReadPixels(gl_context *gl, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                     GLenum type, void *pixels) {
    read_pixels(gl, (gl_box){x, y, 0, width, height, 1}, format, type, UINT64_MAX, pixels);
}

void kt_glReadnPixels(gl_context *gl, GLint x, GLint y, GLsizei width, GLsizei height,
                      GLenum format, GLenum type, GLsizei room, void *pixels) {
    read_pixels(gl, (gl_box){x, y, 0, width, height, 1}, format, type,
                room > 0 ? (uint64_t)room : 0, pixels);
}

// --- Into textures -------------------------------------------------------------------------------

// `is_exact` asks that the channels have the same sizes.
static bool check_conversion(gl_context *gl, const gl_format *from, const gl_format *to,
                             bool is_exact) {
    bool fits = holds_color(to) && !is_compressed(to) && !to->swizzle[3] &&
                kt_drv_component_type(to) == kt_drv_component_type(from) &&
                is_srgb(to) == is_srgb(from) && to->name != GL_RGB9_E5;
    for (uint32_t channel = 0; channel < 4; channel++) {
        const GLint wanted = is_grey(to) && channel % 3 ? 0 : kt_drv_bits(to, channel);
        const GLint given = kt_drv_bits(from, channel);
        fits &= !wanted || (given && (!is_exact || wanted == given));
    }
    if (is_desktop(gl)) {
        fits = !holds_color(to) || (!holds_integers(from) && !holds_integers(to)) ||
               kt_drv_component_type(to) == kt_drv_component_type(from);
    }
    return ALLOWED(fits, "%s cannot be copied to %s", ENUM(from->name), ENUM(to->name));
}

static void copy_plane(gl_context *gl, const source *from, uint32_t target, const gl_image *image,
                       GLint layer, kt_copy copy) {
    target_set targets = kt_drv_targets_of_image(image, layer);
    const target_place place = targets.at[0];
    targets.at[0] = (target_place){0};
    targets.at[copy.target = target] = place;
    targets.unencoded = is_desktop(gl);
    (void)ALLOCATED(kt_drv_record_copy(gl->call, &targets,
                                       from->targets.at[target ? target : from->number], copy));
}

// Each row of an array of 1D images is a layer.
static void copy_box(gl_context *gl, const source *from, gl_box box, gl_level at, GLint x, GLint y,
                     GLint z) {
    const bool has_rows = at.texture->target == TARGET_1D_ARRAY;
    const GLint parts = !cut_to(from, &box, &x, &y) ? 0 : has_rows ? box.height : 1;
    for (GLint part = 0; part < parts; part++) {
        const GLint height = has_rows ? 1 : box.height, bottom = has_rows ? 0 : y,
                    layer = has_rows ? y + part : z;
        const kt_copy copy = {
            .from = {box.x, box.y + part, box.x + box.width, box.y + part + height},
            .to = {x, bottom, x + box.width, bottom + height}};
        copy_plane(gl, from, holds_color(at.image->format) ? 0 : KT_DEPTH_TARGET, at.image, layer,
                   copy);
        if (at.image->format->stencil_bits) {
            copy_plane(gl, from, KT_STENCIL_TARGET, at.image, layer, copy);
        }
    }
}

// An unsized format takes its precision from the source.
static const gl_format *format_of_copy(GLenum asked, const gl_format *from) {
    if (!kt_drv_is_external(asked)) {
        return kt_drv_format(asked);
    }
    const gl_format *like = kt_drv_format_for(asked, from->types[0]);
    return asked == from->external ? from
           : like                  ? like
                                   : kt_drv_format_for(asked, GL_UNSIGNED_BYTE);
}

static void copy_image(gl_context *gl, int dimensions, GLenum target, GLint level, GLenum format,
                       gl_box box, GLint border) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    const gl_format *sized = kt_drv_format_in(gl, format);
    source from;
    if (!at.texture ||
        !kt_drv_check_new_image(gl, at, level, (gl_box){0, 0, 0, box.width, box.height, 1},
                                border) ||
        !KNOWN(sized ? sized->name != GL_STENCIL_INDEX8
                     : !is_desktop(gl) && kt_drv_is_external(format),
               format) ||
        !find_source(gl, sized && is_desktop(gl) ? sized->external : GL_RGBA, &from)) {
        return;
    }
    const gl_format *own = is_desktop(gl) ? sized : format_of_copy(format, from.format);
    // The source may be the very image that is replaced.
    texel_store *stencil = kt_drv_retain(from.targets.at[KT_STENCIL_TARGET].store);
    (void)kt_drv_retain(from.place.store);
    if (ALLOWED(own && (sized || !holds_integers(own)), "%s cannot be copied to %s",
                ENUM(from.format->name), ENUM(format)) &&
        check_conversion(gl, from.format, own, sized) &&
        kt_drv_define_level(gl, at, own, format, box, false)) {
        copy_box(gl, &from, box, at, 0, 0, 0);
    }
    kt_drv_release(from.place.store);
    kt_drv_release(stencil);
}

void kt_glCopyTexImage1D(gl_context *gl, GLenum target, GLint level, GLenum format, GLint x,
                         GLint y, GLsizei width, GLint border) {
    copy_image(gl, 1, target, level, format, (gl_box){x, y, 0, width, 1, 1}, border);
}

void kt_glCopyTexImage2D(gl_context *gl, GLenum target, GLint level, GLenum format, GLint x,
                         GLint y, GLsizei width, GLsizei height, GLint border) {
    copy_image(gl, 2, target, level, format, (gl_box){x, y, 0, width, height, 1}, border);
}

static void copy_part(gl_context *gl, int dimensions, GLenum target, GLint level, gl_box to,
                      GLint x, GLint y) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    const gl_format *own = at.texture && is_desktop(gl) ? at.image->format : NULL;
    source from;
    if (at.texture && find_source(gl, own ? own->external : GL_RGBA, &from) &&
        kt_drv_check_part(gl, at.image, stored_box(at.texture->target, to)) && at.image->format &&
        check_conversion(gl, from.format, at.image->format, false)) {
        copy_box(gl, &from, (gl_box){x, y, 0, to.width, to.height, 1}, at, to.x, to.y, to.z);
    }
}

void kt_glCopyTexSubImage1D(gl_context *gl, GLenum target, GLint level, GLint to_x, GLint x,
                            GLint y, GLsizei width) {
    copy_part(gl, 1, target, level, (gl_box){to_x, 0, 0, width, 1, 1}, x, y);
}

void kt_glCopyTexSubImage2D(gl_context *gl, GLenum target, GLint level, GLint to_x, GLint to_y,
                            GLint x, GLint y, GLsizei width, GLsizei height) {
    copy_part(gl, 2, target, level, (gl_box){to_x, to_y, 0, width, height, 1}, x, y);
}

void kt_glCopyTexSubImage3D(gl_context *gl, GLenum target, GLint level, GLint to_x, GLint to_y,
                            GLint to_z, GLint x, GLint y, GLsizei width, GLsizei height) {
    copy_part(gl, 3, target, level, (gl_box){to_x, to_y, to_z, width, height, 1}, x, y);
}
