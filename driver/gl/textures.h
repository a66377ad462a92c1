// What the other chapters need of textures and their images.
#ifndef KT_DRIVER_GL_TEXTURES_H
#define KT_DRIVER_GL_TEXTURES_H

#include "context.h"

// --- Images --------------------------------------------------------------------------------------

static inline bool has_texels(const gl_image *image) {
    return image->width > 0 && image->height > 0 && image->depth > 0;
}

static inline bool have_one_shape(const gl_image *a, const gl_image *b) {
    return a->format == b->format && a->width == b->width && a->height == b->height &&
           a->depth == b->depth;
}

// `image` becomes `value`, and holds its store.
void kt_drv_set_image(gl_image *image, gl_image value);
// The same with a store of its own, which holds zeros. A failure changes nothing.
bool kt_drv_define_image(gl_image *image, gl_image shape, kt_texture_kind kind);
// A pass that draws on one layer of it.
target_set kt_drv_targets_of_image(const gl_image *image, GLint layer);

// --- Textures ------------------------------------------------------------------------------------

static inline bool is_cube_face(GLenum target) {
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

static inline GLint face_of(GLenum target) {
    return is_cube_face(target) ? (GLint)(target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0;
}

// The largest side of level 0, and so the number of levels.
static inline GLsizei size_limit(kt_texture_kind kind) {
    return kind == KT_TEXTURE_3D ? MAX_3D_SIZE : KT_MAX_SIZE;
}

static inline GLint levels_down_from(GLsizei side) {
    return 32 - __builtin_clz((unsigned)side | 1);
}

static inline GLint level_limit(const gl_texture *texture) {
    return texture->target >= TARGET_RECTANGLE ? 1 : levels_down_from(size_limit(texture->kind));
}

static inline gl_target target_of_sampler(const kt_glsl_sampler *sampler) {
    const bool is_array = sampler->kind == KT_TEXTURE_ARRAY;
    switch (sampler->view) {
    case KT_GLSL_1D: return is_array ? TARGET_1D_ARRAY : TARGET_1D;
    case KT_GLSL_RECTANGLE: return TARGET_RECTANGLE;
    case KT_GLSL_BUFFER: return TARGET_BUFFER;
    case KT_GLSL_SAMPLES: return is_array ? TARGET_SAMPLES_ARRAY : TARGET_SAMPLES;
    default: return sampler->kind;
    }
}

bool kt_drv_give_target(const gl_context *gl, gl_texture *texture, gl_target target);
void kt_drv_free_images(gl_texture *texture);
// That of the active unit. NULL after an error.
gl_texture *kt_drv_bound_texture(gl_context *gl, GLenum target);
// The shape of the image so many levels further down.
gl_image kt_drv_smaller_image(const gl_image *image, kt_texture_kind kind, GLint levels);

// Works out `chain`, unless it is known.
const gl_chain *kt_drv_chain_of(gl_texture *texture);
// Why a draw cannot read it in this way, or NULL.
const char *kt_drv_flaw_of(gl_texture *texture, const gl_sampling *sampling);
// Brings these levels, whose shapes agree, into one store. It may draw the pending frame.
bool kt_drv_gather_levels(gl_texture *texture, GLint base, GLint last);
// The same for the levels that can be read, if any.
bool kt_drv_gather_chain(gl_texture *texture);

static inline GLint last_readable_level(const gl_chain *chain) {
    return chain->mip_flaw ? chain->base : chain->last;
}

GLsizei kt_drv_buffer_texels(const gl_texture *texture);
// Both may draw the pending frame. The first brings a buffer's texture up to date. The second gives
// an array with a layer for each sample of each layer, for kt_drv_release().
bool kt_drv_follow_buffer(gl_texture *texture);
texel_store *kt_drv_stack_samples(const gl_texture *texture);

// --- Calls that give images ----------------------------------------------------------------------

// A box within an image.
typedef struct gl_box {
    GLint x, y, z;
    GLsizei width, height, depth;
} gl_box;

typedef struct gl_level {
    gl_texture *texture; // NULL after an error
    gl_image *image;
} gl_level;

// From the program's box to that of the image.
static inline gl_box stored_box(gl_target target, gl_box box) {
    return target == TARGET_1D_ARRAY ? (gl_box){box.x, 0, box.y, box.width, 1, box.height} : box;
}

// Gives a proxy this image if it would fit, and otherwise none.
void kt_drv_try_image(gl_context *gl, gl_target target, GLint level, gl_image shape);
gl_level kt_drv_level_at(gl_context *gl, GLenum target, GLint level, int dimensions);
// Whether the level can be given an image of this size.
bool kt_drv_check_new_image(gl_context *gl, gl_level at, GLint level, gl_box size, GLint border);
bool kt_drv_check_part(gl_context *gl, const gl_image *image, gl_box box);
// `is_filled` says that the caller will write every texel.
bool kt_drv_define_level(gl_context *gl, gl_level at, const gl_format *format, GLenum asked,
                         gl_box size, bool is_filled);

// --- Pixels in the program's memory, or in a buffer ----------------------------------------------

typedef struct gl_transfer {
    const gl_packing *packing;
    const gl_format *format; // whose texels the pixels are laid out as
    const void *pointer;
    kt_texel_layout layout;
    uint64_t start, end; // in bytes from `pointer`

    // In desktop OpenGL. Unless it has no bytes, `pixel` stands for `format`.
    kt_format_info pixel;
    GLenum external;
    uint8_t word_bytes;
    bool is_float, saturates;
} gl_transfer;

// For desktop OpenGL. False, with an error, unless an image of `own` can have such pixels.
bool kt_drv_describe_pixels(gl_context *gl, gl_transfer *transfer, const gl_format *own,
                            GLenum format, GLenum type);
// `pixels` is the first. Stencil is packed after its depth. False when memory is out.
bool kt_drv_unpack(const gl_transfer *transfer, const uint8_t *pixels, texel_store *store,
                   kt_region region);
void kt_drv_pack(const gl_transfer *transfer, uint8_t *pixels, const kt_texture *texels,
                 kt_region region);
void kt_drv_pack_stencil(const gl_transfer *transfer, uint8_t *pixels, const kt_texture *stencil,
                         kt_region region);
uint64_t kt_drv_block_bytes(const gl_format *format, gl_box size);

bool kt_drv_check_pixel_names(gl_context *gl, GLenum format, GLenum type);
// Lays out so many pixels. False, with an error, if they do not fit in the packing's buffer.
bool kt_drv_plan_transfer(gl_context *gl, gl_transfer *transfer, gl_box size, int dimensions);
bool kt_drv_plan_blocks(gl_context *gl, gl_transfer *transfer, gl_box size, GLsizei bytes);

// --- Draws ---------------------------------------------------------------------------------------

// What one of a program's samplers reads.
typedef struct gl_reading {
    texel_store *store;
    kt_sampler sampler; // without its texture and extras
    kt_sampler_extras extras;
} gl_reading;

// Both may draw the pending frame. The second follows the first, and its result holds its store.
bool kt_drv_gather_textures(gl_context *gl, gl_executable *executable);
bool kt_drv_prepare_reading(gl_context *gl, const kt_glsl_sampler *sampler, GLint unit,
                            const target_set *targets, gl_reading *reading);

#endif
