// Giving textures their images: sections 3.8.3 to 3.8.6 and 3.8.10 of ES 3.0.
#include "buffers.h"
#include "textures.h"

// Of the calls that give a target its images. 0: it has none such.
static int dimensions_of(gl_target target) {
    static const int all[TEXTURE_TARGETS + 1] = {
        [KT_TEXTURE_2D] = 2, [KT_TEXTURE_CUBE] = 2, [KT_TEXTURE_3D] = 3,   [KT_TEXTURE_ARRAY] = 3,
        [TARGET_1D] = 1,     [TARGET_1D_ARRAY] = 2, [TARGET_RECTANGLE] = 2};
    return all[target];
}

gl_level kt_drv_level_at(gl_context *gl, GLenum target, GLint level, int dimensions) {
    const GLenum whole = is_cube_face(target) ? GL_TEXTURE_CUBE_MAP : target;
    gl_texture *texture =
        KNOWN(target != GL_TEXTURE_CUBE_MAP &&
                  dimensions_of(index_in(&kt_drv_texture_targets, whole)) == dimensions,
              target)
            ? kt_drv_bound_texture(gl, whole)
            : NULL;
    return texture && BELOW(level, level_limit(texture))
               ? (gl_level){texture, &texture->images[face_of(target)][level]}
               : (gl_level){0};
}

void kt_drv_try_image(gl_context *gl, gl_target target, GLint level, gl_image shape) {
    const kt_texture_kind kind = gl->default_textures[target]->kind;
    const GLsizei most = size_limit(kind) >> level;
    const bool fits = shape.width <= most && shape.height <= most &&
                      shape.depth <= (kind == KT_TEXTURE_3D ? most : KT_MAX_LAYERS);
    gl->proxies[target] = fits ? shape : (gl_image){0};
}

// Returns whether the target is a proxy.
static bool give_to_proxy(gl_context *gl, int dimensions, GLenum name, GLint level, GLenum asked,
                          gl_box size) {
    const gl_target target = index_in(&kt_drv_proxy_targets, name);
    if (!is_desktop(gl) || dimensions_of(target) != dimensions) {
        return false;
    }
    const gl_format *format = kt_drv_format_in(gl, asked);
    size = stored_box(target, size);
    if (BELOW(level, KT_MAX_LEVELS) &&
        VALUE((size.width | size.height | size.depth) >= 0, "a size is negative") &&
        VALUE(format, "the internal format cannot be %s", ENUM(asked))) {
        kt_drv_try_image(gl, target, level,
                         (gl_image){format, asked, size.width, size.height, .depth = size.depth});
    }
    return true;
}

bool kt_drv_check_new_image(gl_context *gl, gl_level at, GLint level, gl_box size, GLint border) {
    const kt_texture_kind kind = at.texture->kind;
    size = stored_box(at.texture->target, size);
    if (border == 1 && gl->options.api == OLD_API) {
        kt_drv_refuse_fixed_function("a texture with a border");
    }
    const GLsizei width = size.width, height = size.height, depth = size.depth;
    const GLsizei most = size_limit(kind) >> level;
    return BELOW(width, most + 1) && BELOW(height, most + 1) &&
           BELOW(depth, (kind == KT_TEXTURE_3D ? most : KT_MAX_LAYERS) + 1) &&
           VALUE(border == 0, "border must be 0") &&
           VALUE(kind != KT_TEXTURE_CUBE || width == height, "a cube's faces must be square") &&
           ALLOWED(!at.texture->immutable_levels, "%s is immutable", TITLE(at.texture));
}

bool kt_drv_check_part(gl_context *gl, const gl_image *image, gl_box box) {
    return VALUE((box.x | box.y | box.z | box.width | box.height | box.depth) >= 0,
                 "an offset or a size is negative") &&
           ALLOWED(image->format, "that level has no image yet") &&
           VALUE(box.width <= image->width - box.x && box.height <= image->height - box.y &&
                     box.depth <= image->depth - box.z,
                 "%dx%dx%d texels at (%d, %d, %d) do not fit in an image of %dx%dx%d", box.width,
                 box.height, box.depth, box.x, box.y, box.z, image->width, image->height,
                 image->depth);
}

static bool check_kind(gl_context *gl, const gl_texture *texture, const gl_format *format) {
    return ALLOWED(texture->kind != KT_TEXTURE_3D ||
                       (holds_color(format) && !is_compressed(format)),
                   "a 3D texture cannot hold %s", ENUM(format->name)) &&
           CHECK(texture->target < TEXTURE_KINDS || !is_compressed(format), GL_INVALID_ENUM,
                 "such a texture cannot be compressed");
}

bool kt_drv_define_level(gl_context *gl, gl_level at, const gl_format *format, GLenum asked,
                         gl_box size, bool is_filled) {
    gl_image *image = at.image;
    size = stored_box(at.texture->target, size);
    // Programs give a video's frames in this way.
    if (is_filled && image->format == format && image->asked == asked &&
        image->width == size.width && image->height == size.height && image->depth == size.depth &&
        !image->is_shared) {
        return true;
    }
    const kt_texture_kind kind = at.texture->kind;
    at.texture->chain = (gl_chain){0};
    return ALLOCATED(kt_drv_define_image(
        image, (gl_image){format, asked, size.width, size.height, .depth = size.depth},
        kind == KT_TEXTURE_CUBE ? KT_TEXTURE_2D : kind));
}

// --- Uploads -------------------------------------------------------------------------------------

static bool has_pixels(const gl_transfer *transfer) {
    return transfer->end > 0 && (transfer->packing->buffer || transfer->pointer);
}

static bool is_whole_store(const kt_texture *texels, kt_region region) {
    const kt_level first = kt_texture_level(texels, 0);
    return kt_texture_level_count(texels) == 1 && region.width == first.width &&
           region.height == first.height && region.layers == kt_texture_layer_count(texels, 0);
}

static void upload(gl_context *gl, const gl_image *image, gl_box box, const gl_transfer *transfer) {
    if (!has_pixels(transfer)) {
        return;
    }
    const gl_buffer *buffer = transfer->packing->buffer;
    const uint8_t *pixels =
        buffer ? kt_drv_read_buffer(buffer) + (uintptr_t)transfer->pointer : transfer->pointer;
    pixels += transfer->start;
    texel_store *store = image->place.store;
    const kt_region region = {image->place.slice.level, (uint32_t)box.x,
                              (uint32_t)box.y,          image->place.slice.layer + (uint32_t)box.z,
                              (uint32_t)box.width,      (uint32_t)box.height,
                              (uint32_t)box.depth};
    (void)ALLOCATED(kt_drv_own_texels(store, is_whole_store(store->texels, region) &&
                                                 !(store->stencil && transfer->pixel.bytes)) &&
                    kt_drv_unpack(transfer, pixels, store, region));
}

static bool can_be_unsized(const gl_format *format) {
    return !holds_integers(format) &&
           !IS_ONE_OF(format->types[0], GL_BYTE, GL_UNSIGNED_INT_2_10_10_10_REV,
                      GL_UNSIGNED_INT_10F_11F_11F_REV, GL_UNSIGNED_INT_5_9_9_9_REV);
}

static const gl_format *format_to_make(gl_context *gl, GLenum asked, GLenum format, GLenum type) {
    const gl_format *sized = kt_drv_format(asked);
    const bool is_sized = sized && kt_drv_is_external(sized->external);
    const bool is_unsized = kt_drv_is_external(asked);
    const gl_format *own = is_sized          ? sized
                           : asked == format ? kt_drv_format_for(format, type)
                                             : NULL;
    return kt_drv_check_pixel_names(gl, format, type) &&
                   VALUE(is_sized || is_unsized, "the internal format cannot be %s", ENUM(asked)) &&
                   ALLOWED(own && kt_drv_format_takes(own, format, type) &&
                               (is_sized || can_be_unsized(own)),
                           "the internal format %s takes no pixels of %s and %s", ENUM(asked),
                           ENUM(format), ENUM(type))
               ? own
               : NULL;
}

static const gl_format *desktop_format(gl_context *gl, gl_transfer *transfer, GLenum asked,
                                       GLenum format, GLenum type) {
    const gl_format *own = kt_drv_format_in(gl, asked);
    return VALUE(own && own->name != GL_STENCIL_INDEX8, "the internal format cannot be %s",
                 ENUM(asked)) &&
                   KNOWN(format != GL_STENCIL_INDEX, format) &&
                   kt_drv_describe_pixels(gl, transfer, own, format, type)
               ? own
               : NULL;
}

static void give_image(gl_context *gl, int dimensions, GLenum target, GLint level, GLenum asked,
                       gl_box size, GLint border, GLenum format, GLenum type, const void *pixels) {
    if (give_to_proxy(gl, dimensions, target, level, asked, size)) {
        return;
    }
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    const gl_format *own;
    gl_transfer transfer = {&gl->unpack, kt_drv_format_for(format, type), .pointer = pixels};
    if (at.texture && kt_drv_check_new_image(gl, at, level, size, border) &&
        (own = is_desktop(gl) ? desktop_format(gl, &transfer, asked, format, type)
                              : format_to_make(gl, asked, format, type)) &&
        check_kind(gl, at.texture, own) && kt_drv_plan_transfer(gl, &transfer, size, dimensions) &&
        kt_drv_define_level(gl, at, own, asked, size, has_pixels(&transfer))) {
        upload(gl, at.image, stored_box(at.texture->target, size), &transfer);
    }
}

static void give_part(gl_context *gl, int dimensions, GLenum target, GLint level, gl_box box,
                      GLenum format, GLenum type, const void *pixels) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    gl_transfer transfer = {&gl->unpack, kt_drv_format_for(format, type), .pointer = pixels};
    if (!at.texture || (!is_desktop(gl) && !kt_drv_check_pixel_names(gl, format, type)) ||
        !kt_drv_check_part(gl, at.image, stored_box(at.texture->target, box))) {
        return;
    }
    // In ES, an unsized image takes whatever could have made one.
    const gl_format *own = at.image->format;
    if ((is_desktop(gl) ? desktop_format(gl, &transfer, at.image->asked, format, type) != NULL
                        : ALLOWED(transfer.format && (kt_drv_format_takes(own, format, type) ||
                                                      at.image->asked == format),
                                  "an image of %s takes no pixels of %s and %s", ENUM(own->name),
                                  ENUM(format), ENUM(type))) &&
        kt_drv_plan_transfer(gl, &transfer, box, dimensions)) {
        upload(gl, at.image, stored_box(at.texture->target, box), &transfer);
    }
}

void kt_glTexImage1D(gl_context *gl, GLenum target, GLint level, GLint asked, GLsizei width,
                     GLint border, GLenum format, GLenum type, const void *pixels) {
    give_image(gl, 1, target, level, (GLenum)asked, (gl_box){0, 0, 0, width, 1, 1}, border, format,
               type, pixels);
}

void kt_glTexImage2D(gl_context *gl, GLenum target, GLint level, GLint asked, GLsizei width,
                     GLsizei height, GLint border, GLenum format, GLenum type, const void *pixels) {
    give_image(gl, 2, target, level, (GLenum)asked, (gl_box){0, 0, 0, width, height, 1}, border,
               format, type, pixels);
}

void kt_glTexImage3D(gl_context *gl, GLenum target, GLint level, GLint asked, GLsizei width,
                     GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                     const void *pixels) {
    give_image(gl, 3, target, level, (GLenum)asked, (gl_box){0, 0, 0, width, height, depth}, border,
               format, type, pixels);
}

void kt_glTexSubImage1D(gl_context *gl, GLenum target, GLint level, GLint x, GLsizei width,
                        GLenum format, GLenum type, const void *pixels) {
    give_part(gl, 1, target, level, (gl_box){x, 0, 0, width, 1, 1}, format, type, pixels);
}

void kt_glTexSubImage2D(gl_context *gl, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                        GLsizei height, GLenum format, GLenum type, const void *pixels) {
    give_part(gl, 2, target, level, (gl_box){x, y, 0, width, height, 1}, format, type, pixels);
}

void kt_glTexSubImage3D(gl_context *gl, GLenum target, GLint level, GLint x, GLint y, GLint z,
                        GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                        const void *pixels) {
    give_part(gl, 3, target, level, (gl_box){x, y, z, width, height, depth}, format, type, pixels);
}

// --- Compressed images ---------------------------------------------------------------------------

static void give_blocks(gl_context *gl, int dimensions, GLenum target, GLint level, GLenum format,
                        gl_box size, GLint border, GLsizei bytes, const void *blocks) {
    if (give_to_proxy(gl, dimensions, target, level, format, size)) {
        return;
    }
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    const gl_format *own = kt_drv_format_in(gl, format);
    gl_transfer transfer = {&gl->unpack, own, .pointer = blocks};
    if (at.texture && KNOWN(own && is_compressed(own), format) &&
        kt_drv_check_new_image(gl, at, level, size, border) && check_kind(gl, at.texture, own) &&
        kt_drv_plan_blocks(gl, &transfer, size, bytes) &&
        kt_drv_define_level(gl, at, own, format, size, has_pixels(&transfer))) {
        upload(gl, at.image, size, &transfer);
    }
}

static bool check_whole_blocks(gl_context *gl, const gl_image *image, gl_box box) {
    const kt_format_info *info = kt_format_describe(image->format->texels);
    const int width = info->block_width, height = info->block_height;
    return ALLOWED(box.x % width == 0 &&
                       (box.width % width == 0 || box.x + box.width == image->width) &&
                       box.y % height == 0 &&
                       (box.height % height == 0 || box.y + box.height == image->height),
                   "the rectangle cuts through blocks of %dx%d texels", width, height);
}

static void give_some_blocks(gl_context *gl, int dimensions, GLenum target, GLint level, gl_box box,
                             GLenum format, GLsizei bytes, const void *blocks) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions);
    const gl_format *own = kt_drv_format_in(gl, format);
    gl_transfer transfer = {&gl->unpack, own, .pointer = blocks};
    if (at.texture && KNOWN(own && is_compressed(own), format) && check_kind(gl, at.texture, own) &&
        kt_drv_check_part(gl, at.image, box) &&
        ALLOWED(at.image->format == own, "the image holds %s", ENUM(at.image->asked)) &&
        ALLOWED(format != GL_ETC1_RGB8_OES, "an ETC1 image can only be given whole") &&
        check_whole_blocks(gl, at.image, box) && kt_drv_plan_blocks(gl, &transfer, box, bytes)) {
        upload(gl, at.image, box, &transfer);
    }
}

void kt_glCompressedTexImage1D(gl_context *gl, GLenum target, GLint level, GLenum format,
                               GLsizei width, GLint border, GLsizei bytes, const void *blocks) {
    give_blocks(gl, 1, target, level, format, (gl_box){0, 0, 0, width, 1, 1}, border, bytes,
                blocks);
}

void kt_glCompressedTexImage2D(gl_context *gl, GLenum target, GLint level, GLenum format,
                               GLsizei width, GLsizei height, GLint border, GLsizei bytes,
                               const void *blocks) {
    give_blocks(gl, 2, target, level, format, (gl_box){0, 0, 0, width, height, 1}, border, bytes,
                blocks);
}

void kt_glCompressedTexImage3D(gl_context *gl, GLenum target, GLint level, GLenum format,
                               GLsizei width, GLsizei height, GLsizei depth, GLint border,
                               GLsizei bytes, const void *blocks) {
    give_blocks(gl, 3, target, level, format, (gl_box){0, 0, 0, width, height, depth}, border,
                bytes, blocks);
}

void kt_glCompressedTexSubImage1D(gl_context *gl, GLenum target, GLint level, GLint x,
                                  GLsizei width, GLenum format, GLsizei bytes, const void *blocks) {
    give_some_blocks(gl, 1, target, level, (gl_box){x, 0, 0, width, 1, 1}, format, bytes, blocks);
}

void kt_glCompressedTexSubImage2D(gl_context *gl, GLenum target, GLint level, GLint x, GLint y,
                                  GLsizei width, GLsizei height, GLenum format, GLsizei bytes,
                                  const void *blocks) {
    give_some_blocks(gl, 2, target, level, (gl_box){x, y, 0, width, height, 1}, format, bytes,
                     blocks);
}

void kt_glCompressedTexSubImage3D(gl_context *gl, GLenum target, GLint level, GLint x, GLint y,
                                  GLint z, GLsizei width, GLsizei height, GLsizei depth,
                                  GLenum format, GLsizei bytes, const void *blocks) {
    give_some_blocks(gl, 3, target, level, (gl_box){x, y, z, width, height, depth}, format, bytes,
                     blocks);
}

// --- Whole chains --------------------------------------------------------------------------------

// Gives the levels from `first` to `last` the shapes that follow from `top` at level `base`, and
// gathers them with it. One that has its shape keeps its store.
static bool complete_chain(gl_texture *texture, gl_image top, GLint base, GLint first, GLint last) {
    for (int face = 0; face < texture->faces; face++) {
        for (GLint level = first; level <= last; level++) {
            gl_image *image = &texture->images[face][level];
            const gl_image shape = kt_drv_smaller_image(&top, texture->kind, level - base);
            if (first == base || !have_one_shape(image, &shape)) {
                kt_drv_set_image(image, shape);
            }
        }
    }
    texture->chain = (gl_chain){0};
    if (kt_drv_gather_levels(texture, base, last)) {
        return true;
    }
    for (int face = 0; face < texture->faces; face++) {
        for (GLint level = first; level <= last; level++) {
            kt_drv_set_image(&texture->images[face][level], (gl_image){0});
        }
    }
    return false;
}

static void give_storage(gl_context *gl, int dimensions, GLenum target, GLsizei levels,
                         GLenum format, gl_box given) {
    gl_texture *texture = NULL;
    if (give_to_proxy(gl, dimensions, target, 0, format, given) ||
        !KNOWN(dimensions_of(index_in(&kt_drv_texture_targets, target)) == dimensions, target) ||
        !(texture = kt_drv_bound_texture(gl, target))) {
        return;
    }
    const gl_box size = stored_box(texture->target, given);
    const gl_format *own = kt_drv_format_in(gl, format);
    const GLsizei depth = texture->kind == KT_TEXTURE_3D ? size.depth : 0;
    const GLint most =
        level_limit(texture) == 1 ? 1 : levels_down_from(size.width | size.height | depth);
    if (KNOWN(own && format != own->external && format != GL_STENCIL_INDEX8 &&
                  format != GL_ETC1_RGB8_OES,
              format) &&
        VALUE(levels > 0 && size.width > 0 && size.height > 0 && size.depth > 0,
              "the levels and each side must be at least 1") &&
        kt_drv_check_new_image(gl, (gl_level){texture, NULL}, 0, given, 0) &&
        ALLOWED(levels <= most, "levels is %d, but that size has only %d", levels, most) &&
        ALLOWED(name_of(texture), "no texture is bound") && check_kind(gl, texture, own) &&
        ALLOCATED(complete_chain(
            texture, (gl_image){own, format, size.width, size.height, .depth = size.depth}, 0, 0,
            levels - 1))) {
        texture->immutable_levels = levels;
    }
}

void kt_glTexStorage1D(gl_context *gl, GLenum target, GLsizei levels, GLenum format,
                       GLsizei width) {
    give_storage(gl, 1, target, levels, format, (gl_box){0, 0, 0, width, 1, 1});
}

void kt_glTexStorage2D(gl_context *gl, GLenum target, GLsizei levels, GLenum format, GLsizei width,
                       GLsizei height) {
    give_storage(gl, 2, target, levels, format, (gl_box){0, 0, 0, width, height, 1});
}

void kt_glTexStorage3D(gl_context *gl, GLenum target, GLsizei levels, GLenum format, GLsizei width,
                       GLsizei height, GLsizei depth) {
    give_storage(gl, 3, target, levels, format, (gl_box){0, 0, 0, width, height, depth});
}

void kt_glGenerateMipmap(gl_context *gl, GLenum target) {
    gl_texture *texture = kt_drv_bound_texture(gl, target);
    if (!texture || !KNOWN(texture->target < TARGET_RECTANGLE, target)) {
        return;
    }
    const gl_chain chain = *kt_drv_chain_of(texture);
    const gl_image *top = &texture->images[0][chain.base];
    const gl_format *format = top->format;
    // An image of no size has no mipmaps to make.
    if (!ALLOWED(!format || (holds_color(format) && !holds_integers(format) &&
                             (format->renders || is_desktop(gl) || top->asked == format->external)),
                 "mipmaps of %s cannot be made", ENUM(top->asked)) ||
        (format && !has_texels(top) && texture->kind != KT_TEXTURE_CUBE) ||
        !ALLOWED(!chain.flaw, "%s is incomplete: %s", TITLE(texture), chain.flaw) ||
        chain.last == chain.base ||
        !ALLOCATED(complete_chain(texture, *top, chain.base, chain.base + 1, chain.last))) {
        return;
    }
    kt_drv_limit_frame();
    const target_set targets = kt_drv_targets_of_image(top, 0);
    kt_pass *pass = kt_drv_open_pass(&targets);
    pass = pass ? pass : kt_drv_begin_pass(&targets, "glGenerateMipmap");
    if (ALLOCATED(pass)) {
        pass->made_levels = (uint32_t)(chain.last - chain.base);
        kt_drv_end_pass_into(top->place.store);
    }
}
