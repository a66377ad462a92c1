// Texture and sampler objects, and their parameters: sections 3.8.1, 3.8.2 and 3.8.7 of ES 3.0.
#include "textures.h"
#include "framebuffers.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

void kt_drv_free_images(gl_texture *texture) {
    for (int at = 0; texture->images && at < texture->faces * KT_MAX_LEVELS; at++) {
        kt_drv_set_image(&texture->images[at / KT_MAX_LEVELS][at % KT_MAX_LEVELS], (gl_image){0});
    }
    free(texture->images);
}

static void clear_texture(void *self) {
    kt_drv_free_images(self);
    kt_drv_release(((gl_texture *)self)->buffer);
}

static void unbind_texture(gl_context *gl, void *self) {
    const gl_target target = ((gl_texture *)self)->target;
    for (gl_unit *unit = gl->units; unit < gl->units + MAX_UNITS; unit++) {
        if (unit->textures[target] == self) {
            HOLD(unit->textures[target], gl->default_textures[target]);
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
            GL_LEQUAL, -1000, 1000, .anisotropy = 1                                      \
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

bool kt_drv_give_target(const gl_context *gl, gl_texture *texture, gl_target target) {
    texture->target = target;
    texture->kind = target < TEXTURE_KINDS      ? target
                    : target == TARGET_1D_ARRAY ? KT_TEXTURE_ARRAY
                                                : KT_TEXTURE_2D;
    texture->faces = target == KT_TEXTURE_CUBE ? CUBE_FACES : 1;
    texture->depth_mode = is_core(gl) ? GL_RED : is_desktop(gl) ? GL_LUMINANCE : GL_NONE;
    if (target == TARGET_RECTANGLE) {
        gl_sampling *sampling = &texture->sampling;
        sampling->min_filter = GL_LINEAR;
        sampling->wraps[0] = sampling->wraps[1] = sampling->wraps[2] = GL_CLAMP_TO_EDGE;
    }
    texture->images = calloc((size_t)texture->faces, sizeof *texture->images);
    return texture->images;
}

static gl_texture **binding_of(gl_context *gl, GLenum target) {
    return AMONG_FOR_API(kt_drv_texture_targets, TEXTURE_KINDS, target)
               ? &gl->units[gl->active_unit - GL_TEXTURE0]
                      .textures[index_in(&kt_drv_texture_targets, target)]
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
    const gl_target own = (*binding)->target;
    gl_texture *texture =
        name ? kt_drv_bindable(gl, &kt_drv_textures, name) : gl->default_textures[own];
    if (texture && ALLOCATED(texture->images || kt_drv_give_target(gl, texture, own)) &&
        ALLOWED(texture->target == own, "%s was first bound to %s", TITLE(texture),
                ENUM(kt_drv_texture_targets.names[texture->target]))) {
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
    gl_api api; // the first that has it
} parameter;

static const gl_choices mag_filters = CHOICES(GL_NEAREST, GL_LINEAR),
                        compare_modes = CHOICES(GL_NONE, GL_COMPARE_REF_TO_TEXTURE),
                        depth_modes = CHOICES(GL_RED, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA);

#define CHOICE(name, field, choices) \
    { GL_TEXTURE_##name, offsetof(gl_texture, field), &(choices), false, 0, ES_API }
#define NUMBER(name, field, is_float, lowest) \
    { GL_TEXTURE_##name, offsetof(gl_texture, field), NULL, is_float, lowest, ES_API }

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
    NUMBER(MAX_LEVEL, max_level, false, 0),
    {GL_TEXTURE_LOD_BIAS, offsetof(gl_texture, sampling.lod_bias), NULL, true, -INFINITY, CORE_API},
    {GL_DEPTH_TEXTURE_MODE, offsetof(gl_texture, depth_mode), &depth_modes, false, 0, OLD_API}};

_Static_assert(offsetof(gl_texture, sampling) == offsetof(gl_sampler, sampling),
               "a sampler has the first of a texture's parameters, in the same places");

static const parameter *parameter_of(gl_context *gl, const gl_object *owner, GLenum name) {
    const size_t end = offsetof(gl_texture, sampling) + sizeof(gl_sampling);
    for (const parameter *own = parameters; own < parameters + COUNT_OF(parameters); own++) {
        if (own->name == name && own->api <= gl->options.api &&
            (owner->class == &kt_drv_textures || own->offset < end)) {
            return own;
        }
    }
    (void)kt_drv_unknown_query(gl, name);
    return NULL;
}

static bool is_texture(const void *owner) {
    return ((const gl_object *)owner)->class == &kt_drv_textures;
}

// What a context or a target lacks of a parameter's choices.
static bool check_value(gl_context *gl, const gl_texture *texture, const parameter *own,
                        GLenum value) {
    const bool is_rectangle = is_texture(texture) && texture->target == TARGET_RECTANGLE;
    if (own->choices == &kt_drv_wraps) {
        return KNOWN(index_in(own->choices, value) <= KT_MIRROR + gl->options.api &&
                         !(is_rectangle && (value == GL_REPEAT || value == GL_MIRRORED_REPEAT)),
                     value);
    }
    return !is_rectangle ||
           (KNOWN(own->choices != &kt_drv_filters || value == GL_NEAREST || value == GL_LINEAR,
                  value) &&
            ALLOWED(own->name != GL_TEXTURE_BASE_LEVEL || value == 0,
                    "a rectangle has only level 0"));
}

// `owner` is NULL after an error.
static void set_parameter(gl_context *gl, void *owner, GLenum name, double number) {
    if (name == GL_GENERATE_MIPMAP && gl->options.api == OLD_API) {
        if (number != 0) {
            kt_drv_refuse_fixed_function("glTexParameter(GL_GENERATE_MIPMAP)");
        }
        return;
    }
    const parameter *own = owner ? parameter_of(gl, owner, name) : NULL;
    const GLint value = (GLint)kt_drv_nearest(number, INT32_MIN, INT32_MAX);
    if (!own ||
        !(own->choices ? AMONG(*own->choices, (GLenum)value)
                       : VALUE((own->is_float ? number : value) >= (double)own->lowest,
                               "%s must be at least %g", ENUM(name), (double)own->lowest)) ||
        !check_value(gl, owner, own, (GLenum)value)) {
        return;
    }
    memcpy((char *)owner + own->offset,
           own->is_float ? (const void *)&(float){(float)number} : &value, sizeof value);
    if (name == GL_TEXTURE_BASE_LEVEL || name == GL_TEXTURE_MAX_LEVEL) {
        ((gl_texture *)owner)->chain = (gl_chain){0};
    }
}

static bool has_four(const gl_context *gl, const void *owner, GLenum name) {
    return owner && is_desktop(gl) &&
           (name == GL_TEXTURE_BORDER_COLOR ||
            (name == GL_TEXTURE_SWIZZLE_RGBA && is_texture(owner)));
}

// Of a call's numbers. Integers are fractions, unless the call has an I.
typedef struct numbering {
    gl_number type;
    bool keeps_bits;
} numbering;

static double number_at(const void *values, gl_number type, size_t at) {
    return type == AS_FLOAT ? (double)((const GLfloat *)values)[at]
           : type == AS_INT ? ((const GLint *)values)[at]
                            : (double)((const GLuint *)values)[at];
}

static void set_parameters(gl_context *gl, void *owner, GLenum name, const void *values,
                           numbering as) {
    if (!has_four(gl, owner, name)) {
        set_parameter(gl, owner, name, number_at(values, as.type, 0));
        return;
    }
    GLfloat *border = ((gl_sampler *)owner)->sampling.border;
    for (uint32_t at = 0; at < 4; at++) {
        if (name == GL_TEXTURE_SWIZZLE_RGBA) {
            set_parameter(gl, owner, GL_TEXTURE_SWIZZLE_R + at, number_at(values, as.type, at));
        } else if (as.keeps_bits || as.type == AS_FLOAT) {
            memcpy(&border[at], (const GLuint *)values + at, sizeof *border);
        } else {
            border[at] = (GLfloat)(number_at(values, as.type, at) / INT32_MAX);
        }
    }
}

static gl_answer describe_four(const gl_texture *texture, GLenum name, numbering as) {
    const bool is_border = name == GL_TEXTURE_BORDER_COLOR;
    gl_answer answer = {4, .is_fraction = is_border && !as.keeps_bits};
    uint32_t bits[4];
    memcpy(bits, texture->sampling.border, sizeof bits);
    for (size_t at = 0; at < 4; at++) {
        answer.numbers[at] = !is_border      ? texture->swizzle[at]
                             : as.keeps_bits ? number_at(bits, as.type, at)
                                             : (double)texture->sampling.border[at];
    }
    return answer;
}

static gl_answer describe(gl_context *gl, void *owner, GLenum name, numbering as) {
    if (has_four(gl, owner, name)) {
        return describe_four(owner, name, as);
    }
    if (owner && is_texture(owner) &&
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

#define LIST_CALLS(Owner, find, suffix, number, as, keeps_bits)                              \
    void kt_gl##Owner##Parameter##suffix##v(gl_context *gl, GLuint key, GLenum name,         \
                                            const number *values) {                          \
        if (GIVEN(values)) {                                                                 \
            set_parameters(gl, find(gl, key), name, values, (numbering){as, keeps_bits});    \
        }                                                                                    \
    }                                                                                        \
    void kt_glGet##Owner##Parameter##suffix##v(gl_context *gl, GLuint key, GLenum name,      \
                                               number result[]) {                            \
        kt_drv_reply(gl, describe(gl, find(gl, key), name, (numbering){as, keeps_bits}), as, \
                     result);                                                                \
    }
#define ALL_CALLS(Owner, find, suffix, number, as)                                                \
    void kt_gl##Owner##Parameter##suffix(gl_context *gl, GLuint key, GLenum name, number value) { \
        set_parameter(gl, find(gl, key), name, (double)value);                                    \
    }                                                                                             \
    LIST_CALLS(Owner, find, suffix, number, as, false)
#define PARAMETER_CALLS(Owner, find)                 \
    ALL_CALLS(Owner, find, i, GLint, AS_INT)         \
    ALL_CALLS(Owner, find, f, GLfloat, AS_FLOAT)     \
    LIST_CALLS(Owner, find, Ii, GLint, AS_INT, true) \
    LIST_CALLS(Owner, find, Iui, GLuint, AS_UINT, true)

PARAMETER_CALLS(Tex, kt_drv_bound_texture)
PARAMETER_CALLS(Sampler, sampler_named)
