// From a texture unit to what a draw reads: sections 3.8.10 to 3.8.15 and 4.4.3 of ES 3.0.
#include "programs.h"
#include "textures.h"

#include <math.h>

// What a shader reads in place of an incomplete texture: (0, 0, 0, 1).
static texel_store *blank_for(gl_context *gl, const kt_glsl_sampler *sampler) {
    const bool is_integer = sampler->scalar != KT_UNIFORM_FLOAT;
    texel_store **blank = &gl->blanks[sampler->kind][is_integer];
    if (!*blank) {
        const kt_texture_desc desc = {1, 1, is_integer ? KT_R32UI : KT_R32F, .kind = sampler->kind,
                                      .layers = sampler->kind == KT_TEXTURE_CUBE ? CUBE_FACES : 1};
        *blank = kt_drv_create_texels(desc, false);
    }
    return *blank;
}

// GL leaves such a read undefined.
static const char *mismatch_of(const kt_glsl_sampler *sampler, const gl_format *format,
                               const gl_sampling *sampling) {
    const GLenum type = kt_drv_component_type(format);
    const kt_uniform_type scalar = type == GL_INT            ? KT_UNIFORM_INT
                                   : type == GL_UNSIGNED_INT ? KT_UNIFORM_UINT
                                                             : KT_UNIFORM_FLOAT;
    const bool compares = format->depth_bits && sampling->compare_mode != GL_NONE;
    return scalar != sampler->scalar ? "its texels are not of the sampler's type"
           : sampler->shadow && !compares
               ? "a shadow sampler needs depths, and GL_TEXTURE_COMPARE_MODE"
           : !sampler->shadow && compares ? "GL_TEXTURE_COMPARE_MODE needs a shadow sampler"
                                          : NULL;
}

static void set_swizzle(uint8_t swizzle[4], const gl_texture *texture, const gl_image *image,
                        bool compares) {
    enum { RED = KT_SWIZZLE_RED, ZERO = KT_SWIZZLE_ZERO, ONE = KT_SWIZZLE_ONE };
    static const gl_choices modes = CHOICES(GL_LUMINANCE, GL_INTENSITY, GL_ALPHA);
    static const uint8_t greys[4][4] = {
        {RED, RED, RED, ONE}, {RED, RED, RED, RED}, {ZERO, ZERO, ZERO, RED}};
    const GLenum mode = texture->depth_mode || image->asked == image->format->name
                            ? texture->depth_mode
                            : GL_LUMINANCE;
    const uint8_t *own =
        image->format->depth_bits
            ? greys[index_in(&modes, compares && mode == GL_ALPHA ? GL_INTENSITY : mode)]
            : image->format->swizzle;
    for (uint32_t channel = 0; channel < 4; channel++) {
        const uint32_t asked = index_in(&kt_drv_swizzles, texture->swizzle[channel]);
        const uint32_t source = asked < 4 && own[asked] ? own[asked] : KT_SWIZZLE_RED + asked;
        swizzle[channel] = source == KT_SWIZZLE_RED + channel ? KT_SWIZZLE_SAME : (uint8_t)source;
    }
}

static kt_wrap wrap_of(GLenum name) {
    const uint32_t wrap = index_in(&kt_drv_wraps, name);
    return wrap > KT_MIRROR ? KT_CLAMP : wrap;
}

// A border has the channels and the range of its texture's format.
static void set_border(kt_sampler_extras *extras, const gl_texture *texture,
                       const gl_format *format, const gl_sampling *sampling) {
    const int axes = texture->target == TARGET_1D || texture->target == TARGET_1D_ARRAY ? 1
                     : texture->kind == KT_TEXTURE_3D                                   ? 3
                     : texture->kind == KT_TEXTURE_CUBE                                 ? 0
                                                                                        : 2;
    for (int axis = 0; axis < axes; axis++) {
        extras->bordered_axes |= (uint8_t)((sampling->wraps[axis] == GL_CLAMP_TO_BORDER) << axis);
    }
    const kt_format_info *info = kt_format_describe(format->texels);
    for (int channel = 0; extras->bordered_axes && channel < 4; channel++) {
        const bool holds_alpha = format->swizzle[3] == KT_SWIZZLE_RED + channel &&
                                 format->swizzle[0] != format->swizzle[3];
        const GLfloat *given = &sampling->border[holds_alpha                      ? 3
                                                 : channel < 3 && is_grey(format) ? 0
                                                                                  : channel];
        float *own = &extras->border[channel];
        if (holds_integers(format)) {
            memcpy(own, info->bits[channel] ? (const void *)given : &(uint32_t){channel == 3},
                   sizeof *own);
        } else {
            *own = !info->bits[channel]                           ? (float)(channel == 3)
                   : info->type == KT_CHANNEL_FLOAT               ? *given
                   : info->type == KT_CHANNEL_SNORM && *given < 0 ? -saturated(-*given)
                                                                  : saturated(*given);
        }
    }
}

static gl_reading reading_of(const gl_texture *texture, const gl_sampling *sampling, GLint levels) {
    const gl_image *image = &texture->images[0][texture->chain.base];
    const kt_filter filter = index_in(&kt_drv_filters, sampling->min_filter);
    const bool is_linear =
        filter == KT_TRILINEAR || filter == KT_LINEAR || filter == KT_LINEAR_MIP_NEAREST;
    gl_reading reading = {
        image->place.store,
        {.filter = filter,
         .wrap_u = wrap_of(sampling->wraps[0]),
         .wrap_v = wrap_of(sampling->wraps[1]),
         .wrap_w = (uint8_t)wrap_of(sampling->wraps[2]),
         .mag_filter = is_linear == (sampling->mag_filter == GL_LINEAR) ? KT_MAG_AS_FILTER
                       : is_linear                                      ? KT_MAG_NEAREST
                                                                        : KT_MAG_LINEAR,
         .compare = (uint8_t)index_in(&kt_drv_comparisons, sampling->compare_function)},
        {.lod_bias = sampling->lod_bias, .first_level = image->place.slice.level}};
    kt_sampler_extras *extras = &reading.extras;
    if (extras->first_level + (uint32_t)levels < kt_texture_level_count(reading.store->texels)) {
        extras->level_count = (uint32_t)levels;
    }
    if (sampling->min_lod > 0 || sampling->max_lod < (float)levels) {
        extras->limits_lod = true;
        extras->max_lod = sampling->max_lod;
        extras->min_lod =
            sampling->min_lod < sampling->max_lod ? sampling->min_lod : sampling->max_lod;
    }
    if (sampling->anisotropy >= 2) {
        extras->anisotropy = sampling->anisotropy < KT_MAX_ANISOTROPY
                                 ? (uint32_t)sampling->anisotropy
                                 : KT_MAX_ANISOTROPY;
    }
    set_swizzle(extras->swizzle, texture, image, sampling->compare_mode != GL_NONE);
    set_border(extras, texture, image->format, sampling);
    return reading;
}

// A draw may read other levels of a store that it draws into, if they are fenced off.
static bool fence_off_targets(gl_reading *reading, GLint levels, const target_set *targets) {
    const kt_filter filter = reading->sampler.filter;
    const uint32_t count = filter == KT_LINEAR || filter == KT_NEAREST ? 1 : (uint32_t)levels;
    for (const target_place *at = targets->at; at < targets->at + KT_TARGET_COUNT; at++) {
        if (at->store == reading->store) {
            reading->extras.level_count = count;
            if (at->slice.level - reading->extras.first_level < count) {
                return false;
            }
        }
    }
    return true;
}

bool kt_drv_gather_textures(gl_context *gl, gl_executable *executable) {
    for (uint32_t index = 0; index < executable->interface->sampler_count; index++) {
        const kt_glsl_sampler *sampler = &executable->interface->samplers[index];
        gl_texture *texture =
            gl->units[executable->units[index]].textures[target_of_sampler(sampler)];
        const bool is_buffer = sampler->view == KT_GLSL_BUFFER;
        if (sampler->slot >= 0 &&
            !(is_buffer ? kt_drv_follow_buffer(texture) : kt_drv_gather_chain(texture))) {
            return false;
        }
        if (is_buffer) {
            kt_drv_set_word(executable, sampler->offset, &(GLsizei){kt_drv_buffer_texels(texture)});
        }
    }
    return true;
}

bool kt_drv_prepare_reading(gl_context *gl, const kt_glsl_sampler *sampler, GLint unit,
                            const target_set *targets, gl_reading *reading) {
    gl_texture *texture = gl->units[unit].textures[target_of_sampler(sampler)];
    const gl_sampling *sampling =
        gl->units[unit].sampler ? &gl->units[unit].sampler->sampling : &texture->sampling;
    const char *flaw = kt_drv_flaw_of(texture, sampling);
    const gl_chain *chain = &texture->chain;
    if (flaw) {
        kt_drv_warn(gl, "the sampler %s reads black from %s on unit %d: %s", sampler->name,
                    TITLE(texture), unit,
                    name_of(texture) || !chain->flaw ? flaw
                                                     : "no texture of its kind is bound there");
        *reading = (gl_reading){kt_drv_retain(blank_for(gl, sampler)),
                                .sampler = {.filter = KT_NEAREST, .compare = KT_NEVER}};
        return reading->store;
    }
    const char *mismatch =
        kt_drv_is_heard(gl) ? mismatch_of(sampler, texture->images[0][chain->base].format, sampling)
                            : NULL;
    if (mismatch) {
        kt_drv_warn(gl, "what the sampler %s reads from %s on unit %d is undefined: %s",
                    sampler->name, TITLE(texture), unit, mismatch);
    }
    const GLint levels = last_readable_level(chain) - chain->base + 1;
    *reading = reading_of(texture, sampling, levels);
    if (texture->target == TARGET_SAMPLES_ARRAY) {
        return (reading->store = kt_drv_stack_samples(texture));
    }
    if (fence_off_targets(reading, levels, targets)) {
        return kt_drv_retain(reading->store);
    }
    kt_drv_warn(gl,
                "feedback loop: the sampler %s reads %s, which is also being drawn into; Karat "
                "reads it as it was before this draw, but a GPU may give anything",
                sampler->name, TITLE(texture));
    kt_drv_await(reading->store);
    kt_drv_weigh(kt_drv_texel_bytes(reading->store));
    return (reading->store = kt_drv_copy_texels(reading->store));
}
