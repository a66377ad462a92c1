// Texture and sampler objects, and their parameters: sections 3.8.1, 3.8.2 and 3.8.7 of ES 3.0.
#include "textures.h"
#include "framebuffers.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static void clear_texture(void *self) {
    gl_texture *texture = self;
    for (int at = 0; texture->images && at < face_count(texture) * KT_MAX_LEVELS; at++) {
        kt_drv_set_image(&texture->images[at / KT_MAX_LEVELS][at % KT_MAX_LEVELS], (gl_image){0});
    }
    free(texture->images);
}

static void unbind_texture(gl_context *gl, void *self) {
    const kt_texture_kind kind = ((gl_texture *)self)->kind;
    for (gl_unit *unit = gl->units; unit < gl->units + MAX_UNITS; unit++) {
        if (unit->textures[kind] == self) {
            HOLD(unit->textures[kind], gl->default_textures[kind]);
        }
    }
    kt_drv_detach(gl, self);
}

static void unbind_sampler(gl_context *gl, void *self) {
    for (gl_unit *unit = gl->units; unit < gl->units + MAX_UNITS; unit++) {
        if (unit->sampler == self) {
            HOLD(unit->sampler, NULL);
        }
    }
}

#define INITIAL_SAMPLING                                                                 \
    {                                                                                    \
        GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR, {GL_REPEAT, GL_REPEAT, GL_REPEAT}, GL_NONE, \
            GL_LEQUAL, -1000, 1000, 1                                                    \
    }

static const gl_texture initial_texture = {.sampling = INITIAL_SAMPLING,
                                           .swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA},
                                           .max_level = 1000};
static const gl_sampler initial_sampler = {.object.exists = true, .sampling = INITIAL_SAMPLING};

const gl_class kt_drv_textures = {"texture",        TEXTURE_NAMES, sizeof(gl_texture),
                                  &initial_texture, clear_texture, unbind_texture};
const gl_class kt_drv_samplers = {"sampler",        SAMPLER_NAMES, sizeof(gl_sampler),
                                  &initial_sampler, NULL,          unbind_sampler};

NAMED_OBJECTS(Texture, kt_drv_textures)
NAMED_OBJECTS(Sampler, kt_drv_samplers)

// --- Binding -------------------------------------------------------------------------------------

void kt_glActiveTexture(gl_context *gl, GLenum unit) {
    if (KNOWN(unit - GL_TEXTURE0 < MAX_UNITS, unit)) {
        gl->active_unit = unit;
    }
}

bool kt_drv_give_kind(gl_texture *texture, kt_texture_kind kind) {
    texture->kind = kind;
    texture->images = calloc((size_t)face_count(texture), sizeof *texture->images);
    return texture->images;
}

static gl_texture **binding_of(gl_context *gl, GLenum target) {
    const uint32_t kind = index_in(&kt_drv_texture_targets, target);
    return KNOWN(kind < TEXTURE_KINDS, target)
               ? &gl->units[gl->active_unit - GL_TEXTURE0].textures[kind]
               : NULL;
}

gl_texture *kt_drv_bound_texture(gl_context *gl, GLenum target) {
    gl_texture **binding = binding_of(gl, target);
    return binding ? *binding : NULL;
}

void kt_glBindTexture(gl_context *gl, GLenum target, GLuint name) {
    gl_texture **binding = binding_of(gl, target);
    if (!binding) {
        return;
    }
    const kt_texture_kind kind = (*binding)->kind;
    gl_texture *texture =
        name ? kt_drv_bindable(gl, &kt_drv_textures, name) : gl->default_textures[kind];
    if (texture && ALLOCATED(texture->images || kt_drv_give_kind(texture, kind)) &&
        ALLOWED(texture->kind == kind, "%s was first bound to %s", TITLE(texture),
                ENUM(kt_drv_texture_targets.names[texture->kind]))) {
        HOLD(*binding, texture);
    }
}

void kt_glBindSampler(gl_context *gl, GLuint unit, GLuint name) {
    gl_sampler *sampler = NULL;
    if (BELOW(unit, MAX_UNITS) &&
        (!name || (sampler = kt_drv_generated(gl, &kt_drv_samplers, name)))) {
        HOLD(gl->units[unit].sampler, sampler);
    }
}

// --- Parameters ----------------------------------------------------------------------------------

typedef struct parameter {
    GLenum name;
    size_t offset;             // in a gl_texture
    const gl_choices *choices; // NULL for a number
    bool is_float;
    float lowest;
} parameter;

static const gl_choices mag_filters = CHOICES(GL_NEAREST, GL_LINEAR),
                        compare_modes = CHOICES(GL_NONE, GL_COMPARE_REF_TO_TEXTURE);

#define CHOICE(name, field, choices) \
    { GL_TEXTURE_##name, offsetof(gl_texture, field), &(choices), false, 0 }
#define NUMBER(name, field, is_float, lowest) \
    { GL_TEXTURE_##name, offsetof(gl_texture, field), NULL, is_float, lowest }

static const parameter parameters[] = {
    CHOICE(MIN_FILTER, sampling.min_filter, kt_drv_filters),
    CHOICE(MAG_FILTER, sampling.mag_filter, mag_filters),
    CHOICE(WRAP_S, sampling.wraps[0], kt_drv_wraps),
    CHOICE(WRAP_T, sampling.wraps[1], kt_drv_wraps),
    CHOICE(WRAP_R, sampling.wraps[2], kt_drv_wraps),
    CHOICE(COMPARE_MODE, sampling.compare_mode, compare_modes),
    CHOICE(COMPARE_FUNC, sampling.compare_function, kt_drv_comparisons),
    NUMBER(MIN_LOD, sampling.min_lod, true, -INFINITY),
    NUMBER(MAX_LOD, sampling.max_lod, true, -INFINITY),
    NUMBER(MAX_ANISOTROPY_EXT, sampling.anisotropy, true, 1),
    CHOICE(SWIZZLE_R, swizzle[0], kt_drv_swizzles),
    CHOICE(SWIZZLE_G, swizzle[1], kt_drv_swizzles),
    CHOICE(SWIZZLE_B, swizzle[2], kt_drv_swizzles),
    CHOICE(SWIZZLE_A, swizzle[3], kt_drv_swizzles),
    NUMBER(BASE_LEVEL, base_level, false, 0),
    NUMBER(MAX_LEVEL, max_level, false, 0)};

_Static_assert(offsetof(gl_texture, sampling) == offsetof(gl_sampler, sampling),
               "a sampler has the first of a texture's parameters, in the same places");

static const parameter *parameter_of(gl_context *gl, const gl_object *owner, GLenum name) {
    const size_t end = offsetof(gl_texture, sampling) + sizeof(gl_sampling);
    for (const parameter *own = parameters; own < parameters + COUNT_OF(parameters); own++) {
        if (own->name == name && (owner->class == &kt_drv_textures || own->offset < end)) {
            return own;
        }
    }
    (void)kt_drv_unknown_query(gl, name);
    return NULL;
}

// `owner` is NULL after an error.
static void set_parameter(gl_context *gl, void *owner, GLenum name, double number) {
    const parameter *own = owner ? parameter_of(gl, owner, name) : NULL;
    const GLint value = (GLint)kt_drv_nearest(number, INT32_MIN, INT32_MAX);
    if (!own ||
        !(own->choices ? AMONG(*own->choices, (GLenum)value)
                       : VALUE((own->is_float ? number : value) >= (double)own->lowest,
                               "%s must be at least %g", ENUM(name), (double)own->lowest))) {
        return;
    }
    memcpy((char *)owner + own->offset,
           own->is_float ? (const void *)&(float){(float)number} : &value, sizeof value);
    if (name == GL_TEXTURE_BASE_LEVEL || name == GL_TEXTURE_MAX_LEVEL) {
        ((gl_texture *)owner)->chain = (gl_chain){0};
    }
}

static gl_answer describe(gl_context *gl, void *owner, GLenum name) {
    if (owner && ((gl_object *)owner)->class == &kt_drv_textures &&
        (name == GL_TEXTURE_IMMUTABLE_FORMAT || name == GL_TEXTURE_IMMUTABLE_LEVELS)) {
        const GLint levels = ((gl_texture *)owner)->immutable_levels;
        return one_number(name == GL_TEXTURE_IMMUTABLE_LEVELS ? levels : levels > 0);
    }
    const parameter *own = owner ? parameter_of(gl, owner, name) : NULL;
    if (!own) {
        return NO_ANSWER;
    }
    const void *value = (const char *)owner + own->offset;
    return one_number(own->is_float ? (double)*(const GLfloat *)value : *(const GLint *)value);
}

static gl_sampler *sampler_named(gl_context *gl, GLuint name) {
    return kt_drv_generated(gl, &kt_drv_samplers, name);
}

#define PARAMETER_CALLS(Owner, find, suffix, number, as)                                          \
    void kt_gl##Owner##Parameter##suffix(gl_context *gl, GLuint key, GLenum name, number value) { \
        set_parameter(gl, find(gl, key), name, (double)value);                                    \
    }                                                                                             \
    void kt_gl##Owner##Parameter##suffix##v(gl_context *gl, GLuint key, GLenum name,              \
                                            const number *values) {                               \
        if (GIVEN(values)) {                                                                      \
            set_parameter(gl, find(gl, key), name, (double)*values);                              \
        }                                                                                         \
    }                                                                                             \
    void kt_glGet##Owner##Parameter##suffix##v(gl_context *gl, GLuint key, GLenum name,           \
                                               number result[]) {                                 \
        kt_drv_reply(gl, describe(gl, find(gl, key), name), as, result);                          \
    }

PARAMETER_CALLS(Tex, kt_drv_bound_texture, i, GLint, AS_INT)
PARAMETER_CALLS(Tex, kt_drv_bound_texture, f, GLfloat, AS_FLOAT)
PARAMETER_CALLS(Sampler, sampler_named, i, GLint, AS_INT)
PARAMETER_CALLS(Sampler, sampler_named, f, GLfloat, AS_FLOAT)
