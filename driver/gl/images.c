// The images of textures and renderbuffers, and where their texels lie. GL gives a texture its
// levels one at a time and in any shapes, so each starts in a store of its own. They are gathered
// into one when the texture is first drawn with.
#include "textures.h"

void kt_drv_set_image(gl_image *image, gl_image value) {
    texel_store *old = image->place.store;
    if (kt_drv_is_used(old) && old != value.place.store) {
        kt_drv_weigh(kt_drv_texel_bytes(old));
    }
    *image = value;
    (void)kt_drv_retain(value.place.store);
    kt_drv_release(old);
}

static texel_store *create_store(const gl_image *shape, kt_texture_kind kind, GLint levels) {
    const GLsizei layers = shape->samples ? shape->samples : shape->depth;
    return kt_drv_create_texels(
        (kt_texture_desc){.width = (uint32_t)shape->width,
                          .height = (uint32_t)shape->height,
                          .format = shape->format->texels,
                          .kind = shape->samples ? KT_TEXTURE_SAMPLES : kind,
                          .layers = kind == KT_TEXTURE_CUBE ? CUBE_FACES : (uint32_t)layers,
                          .supplied_levels = (uint32_t)levels},
        shape->format->depth_bits && shape->format->stencil_bits);
}

bool kt_drv_define_image(gl_image *image, gl_image shape, kt_texture_kind kind) {
    kt_drv_limit_frame();
    shape.place = (target_place){0};
    if (has_texels(&shape) && !(shape.place.store = create_store(&shape, kind, 1))) {
        return false;
    }
    kt_drv_set_image(image, shape);
    kt_drv_release(shape.place.store);
    return true;
}

target_set kt_drv_targets_of_image(const gl_image *image, GLint layer) {
    target_set targets = {.at = {image->place},
                          (uint32_t)image->width,
                          (uint32_t)image->height,
                          .samples = (uint32_t)image->samples};
    targets.at[0].slice.layer += (uint32_t)layer;
    return targets;
}

static GLsizei halved(GLsizei side, GLint times) {
    return side >> times ? side >> times : 1;
}

gl_image kt_drv_smaller_image(const gl_image *image, kt_texture_kind kind, GLint levels) {
    return (gl_image){image->format, image->asked, halved(image->width, levels),
                      halved(image->height, levels),
                      .depth = halved(image->depth, kind == KT_TEXTURE_3D ? levels : 0)};
}

// --- Completeness: section 3.8.13 of ES 3.0 ------------------------------------------------------

static GLint clamped(GLint value, GLint lowest, GLint highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

static const char *flaw_of_level(const gl_texture *texture, GLint base, GLint level) {
    const gl_image wanted =
        kt_drv_smaller_image(&texture->images[0][base], texture->kind, level - base);
    for (int face = 0; face < texture->faces; face++) {
        const gl_image *image = &texture->images[face][level];
        if (!has_texels(image)) {
            return level > base ? "its minification filter needs mipmaps that it lacks; call "
                                  "glGenerateMipmap, or set GL_TEXTURE_MIN_FILTER to GL_LINEAR"
                   : texture->kind == KT_TEXTURE_CUBE ? "not all six faces have an image"
                                                      : "its base level has no image";
        }
        if (!have_one_shape(image, &wanted)) {
            return level > base
                       ? "the sizes or formats of its mipmaps do not follow from its base level"
                       : "its faces differ in size or format";
        }
    }
    return NULL;
}

static gl_chain find_chain(const gl_texture *texture) {
    const GLint top = texture->immutable_levels - 1;
    const GLint base = texture->target >= TARGET_RECTANGLE ? 0
                       : top < 0                           ? texture->base_level
                                                           : clamped(texture->base_level, 0, top);
    const GLint most = texture->target >= TARGET_RECTANGLE ? 0
                       : top < 0                           ? texture->max_level
                                                           : clamped(texture->max_level, base, top);
    if (base >= KT_MAX_LEVELS) {
        return (gl_chain){.is_known = true, .flaw = "its base level has no image"};
    }
    const gl_image *first = &texture->images[0][base];
    const GLsizei depth = texture->kind == KT_TEXTURE_3D ? first->depth : 0;
    const GLint smallest = base + levels_down_from(first->width | first->height | depth) - 1;
    gl_chain chain = {true,
                      base,
                      clamped(most, base, clamped(smallest, 0, KT_MAX_LEVELS - 1)),
                      flaw_of_level(texture, base, base),
                      most < base ? "its base level is above its maximum level" : NULL,
                      false};
    for (GLint level = base + 1; !chain.mip_flaw && level <= chain.last; level++) {
        chain.mip_flaw = flaw_of_level(texture, base, level);
    }
    return chain;
}

const gl_chain *kt_drv_chain_of(gl_texture *texture) {
    if (!texture->chain.is_known) {
        texture->chain = find_chain(texture);
    }
    return &texture->chain;
}

const char *kt_drv_flaw_of(gl_texture *texture, const gl_sampling *sampling) {
    const gl_chain *chain = kt_drv_chain_of(texture);
    const GLenum filter = sampling->min_filter;
    if (texture->target >= TARGET_BUFFER) {
        return chain->flaw;
    }
    if (chain->flaw || (chain->mip_flaw && filter != GL_NEAREST && filter != GL_LINEAR)) {
        return chain->flaw ? chain->flaw : chain->mip_flaw;
    }
    if (sampling->mag_filter == GL_NEAREST &&
        (filter == GL_NEAREST || filter == GL_NEAREST_MIPMAP_NEAREST)) {
        return NULL;
    }
    // An unsized depth format is OES_depth_texture's, which allows filtering.
    const gl_image *image = &texture->images[0][chain->base];
    return holds_integers(image->format)
               ? "it holds integers, so both its filters must be GL_NEAREST"
           : image->format->depth_bits && image->asked == image->format->name &&
                   !texture->depth_mode && sampling->compare_mode == GL_NONE
               ? "it holds depths and does not compare, so both its filters must be GL_NEAREST"
               : NULL;
}

// --- Gathering -----------------------------------------------------------------------------------

static bool is_gathered(const gl_texture *texture, GLint base, GLint last) {
    const target_place first = texture->images[0][base].place;
    for (int face = 0; face < texture->faces; face++) {
        for (GLint level = base; level <= last; level++) {
            const target_place *own = &texture->images[face][level].place;
            if (!own->store || own->store != first.store || own->slice.layer != (uint32_t)face ||
                own->slice.level != first.slice.level + (uint32_t)(level - base)) {
                return false;
            }
        }
    }
    return kt_texture_describe(first.store->texels).kind == texture->kind;
}

static void move_plane(kt_texture *to, kt_slice place, const kt_texture *from,
                       const gl_image *image) {
    for (uint32_t layer = 0; from && layer < (uint32_t)image->depth; layer++) {
        const kt_slice old = image->place.slice;
        const kt_level rows = kt_texture_layer(from, old.level, old.layer + layer);
        (void)kt_texture_write(
            to, (kt_region){place.level, 0, 0, place.layer + layer, rows.width, rows.height, 1},
            rows.pixels, (kt_texel_layout){kt_texture_format(from), .stride = rows.stride});
    }
}

bool kt_drv_gather_levels(gl_texture *texture, GLint base, GLint last) {
    if (is_gathered(texture, base, last)) {
        return true;
    }
    texel_store *store = create_store(&texture->images[0][base], texture->kind, last - base + 1);
    for (int face = 0; store && face < texture->faces; face++) {
        for (GLint level = base; level <= last; level++) {
            gl_image *image = &texture->images[face][level], moved = *image;
            moved.place = (target_place){store, {(uint32_t)(level - base), (uint32_t)face}};
            const texel_store *old = image->place.store;
            if (old) {
                kt_drv_await(old);
                move_plane(store->texels, moved.place.slice, old->texels, image);
                move_plane(store->stencil, moved.place.slice, old->stencil, image);
            }
            kt_drv_set_image(image, moved);
        }
    }
    kt_drv_release(store);
    return store;
}

bool kt_drv_gather_chain(gl_texture *texture) {
    const gl_chain *chain = kt_drv_chain_of(texture);
    return texture->chain.is_gathered =
               chain->is_gathered || chain->flaw || texture->target >= TARGET_BUFFER ||
               kt_drv_gather_levels(texture, chain->base, last_readable_level(chain));
}
