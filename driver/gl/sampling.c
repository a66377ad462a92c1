// From a texture unit to what a draw reads: sections 3.8.10 to 3.8.15 and 4.4.3 of ES 3.0.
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

static void set_swizzle(uint8_t swizzle[4], const gl_texture *texture, const gl_image *image) {
    static const uint8_t grey[4] = {KT_SWIZZLE_RED, KT_SWIZZLE_RED, KT_SWIZZLE_RED, KT_SWIZZLE_ONE};
    const bool is_old_depth = image->format->depth_bits && image->asked != image->format->name;
    const uint8_t *own = is_old_depth ? grey : image->format->swizzle;
    for (uint32_t channel = 0; channel < 4; channel++) {
        const uint32_t asked = index_in(&kt_drv_swizzles, texture->swizzle[channel]);
        const uint32_t source = asked < 4 && own[asked] ? own[asked] : KT_SWIZZLE_RED + asked;
        swizzle[channel] = source == KT_SWIZZLE_RED + channel ? KT_SWIZZLE_SAME : (uint8_t)source;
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
         .wrap_u = index_in(&kt_drv_wraps, sampling->wraps[0]),
         .wrap_v = index_in(&kt_drv_wraps, sampling->wraps[1]),
         .wrap_w = (uint8_t)index_in(&kt_drv_wraps, sampling->wraps[2]),
         .mag_filter = is_linear == (sampling->mag_filter == GL_LINEAR) ? KT_MAG_AS_FILTER
                       : is_linear                                      ? KT_MAG_NEAREST
                                                                        : KT_MAG_LINEAR,
         .compare = (uint8_t)index_in(&kt_drv_comparisons, sampling->compare_function)},
        {.first_level = image->place.slice.level}};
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
    set_swizzle(extras->swizzle, texture, image);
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

bool kt_drv_gather_textures(gl_context *gl, const gl_executable *executable) {
    for (uint32_t index = 0; index < executable->interface->sampler_count; index++) {
        const kt_glsl_sampler *sampler = &executable->interface->samplers[index];
        if (sampler->slot >= 0 &&
            !kt_drv_gather_chain(gl->units[executable->units[index]].textures[sampler->kind])) {
            return false;
        }
    }
    return true;
}

bool kt_drv_prepare_reading(gl_context *gl, const kt_glsl_sampler *sampler, GLint unit,
                            const target_set *targets, gl_reading *reading) {
    gl_texture *texture = gl->units[unit].textures[sampler->kind];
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
