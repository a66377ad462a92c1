// Framebuffer objects and their attachments: sections 4.2.1, 4.3.1, 4.4.1, 4.4.2 and 6.1.13 of
// ES 3.0.
#include "framebuffers.h"
#include "textures.h"

static void attach(gl_attachment *slot, gl_attachment value) {
    (void)kt_drv_retain(value.object);
    kt_drv_release(slot->object);
    *slot = value.object ? value : (gl_attachment){0};
}

static void clear_framebuffer(void *self) {
    for (int number = 0; number < KT_TARGET_COUNT; number++) {
        attach(&((gl_framebuffer *)self)->attachments[number], (gl_attachment){0});
    }
}

static void unbind_framebuffer(gl_context *gl, void *self) {
    if (gl->draw_framebuffer == self) {
        HOLD(gl->draw_framebuffer, gl->default_draw);
    }
    if (gl->read_framebuffer == self) {
        HOLD(gl->read_framebuffer, gl->default_read);
    }
}

static const gl_framebuffer initial = {.draw_buffers = {GL_COLOR_ATTACHMENT0},
                                       .read_buffer = GL_COLOR_ATTACHMENT0};

const gl_class kt_drv_framebuffers = {"framebuffer", FRAMEBUFFER_NAMES, sizeof initial,
                                      &initial,      clear_framebuffer, unbind_framebuffer};

NAMED_OBJECTS(Framebuffer, kt_drv_framebuffers)

gl_framebuffer *kt_drv_bound_framebuffer(gl_context *gl, GLenum target) {
    return !ONE_OF(target, GL_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER) ? NULL
           : target == GL_READ_FRAMEBUFFER ? gl->read_framebuffer
                                           : gl->draw_framebuffer;
}

void kt_glBindFramebuffer(gl_context *gl, GLenum target, GLuint name) {
    if (!kt_drv_bound_framebuffer(gl, target)) {
        return;
    }
    gl_framebuffer *framebuffer = kt_drv_bindable(gl, &kt_drv_framebuffers, name);
    if (name && !framebuffer) {
        return;
    }
    if (target != GL_READ_FRAMEBUFFER) {
        HOLD(gl->draw_framebuffer, framebuffer ? framebuffer : gl->default_draw);
    }
    if (target != GL_DRAW_FRAMEBUFFER) {
        HOLD(gl->read_framebuffer, framebuffer ? framebuffer : gl->default_read);
    }
}

// --- Attaching -----------------------------------------------------------------------------------

enum { DEPTH_BIT = 1 << KT_DEPTH_TARGET, STENCIL_BIT = 1 << KT_STENCIL_TARGET };

static bool names_color(GLenum attachment) {
    return attachment >= GL_COLOR_ATTACHMENT0 && attachment <= GL_COLOR_ATTACHMENT31;
}

static bool check_color(gl_context *gl, GLenum attachment) {
    return ALLOWED(!names_color(attachment) || attachment - GL_COLOR_ATTACHMENT0 < KT_MAX_COLORS,
                   "there are only %d colour attachments", KT_MAX_COLORS);
}

uint32_t kt_drv_attachment_bits(gl_context *gl, const gl_framebuffer *framebuffer,
                                GLenum attachment) {
    static const gl_choices of_surface = CHOICES(GL_DEPTH, GL_STENCIL, GL_NONE, GL_COLOR, GL_BACK);
    static const gl_choices of_object =
        CHOICES(GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT);
    static const uint32_t bits[] = {DEPTH_BIT, STENCIL_BIT, DEPTH_BIT | STENCIL_BIT, 1, 1};
    if (name_of(framebuffer) && names_color(attachment)) {
        return check_color(gl, attachment) ? 1U << (attachment - GL_COLOR_ATTACHMENT0) : 0;
    }
    const gl_choices *choices = name_of(framebuffer) ? &of_object : &of_surface;
    return KNOWN(attachment, attachment) && AMONG(*choices, attachment)
               ? bits[index_in(choices, attachment)]
               : 0;
}

static void attach_to(gl_context *gl, GLenum target, GLenum attachment, gl_attachment value) {
    gl_framebuffer *framebuffer = kt_drv_bound_framebuffer(gl, target);
    if (!framebuffer || !ALLOWED(name_of(framebuffer), "no framebuffer object is bound")) {
        return;
    }
    const uint32_t bits = kt_drv_attachment_bits(gl, framebuffer, attachment);
    for (int number = 0; number < KT_TARGET_COUNT; number++) {
        if (bits >> number & 1) {
            attach(&framebuffer->attachments[number], value);
        }
    }
}

static void *attachable(gl_context *gl, const gl_class *class, GLuint name) {
    return ALLOWED(kt_drv_exists(gl, class, name), "there is no %s %u that has been bound",
                   class->noun, name)
               ? kt_drv_find(gl, class, name)
               : NULL;
}

void kt_glFramebufferRenderbuffer(gl_context *gl, GLenum target, GLenum attachment,
                                  GLenum renderbuffer_target, GLuint name) {
    gl_object *object = NULL;
    if (kt_drv_bound_framebuffer(gl, target) && ONE_OF(renderbuffer_target, GL_RENDERBUFFER) &&
        (!name || (object = attachable(gl, &kt_drv_renderbuffers, name)))) {
        attach_to(gl, target, attachment, (gl_attachment){.object = object});
    }
}

// NULL after an error. `targets` has a bit for each that the call takes.
static gl_texture *texture_for(gl_context *gl, GLuint name, uint32_t targets, GLint level) {
    gl_texture *texture = attachable(gl, &kt_drv_textures, name);
    return texture &&
                   ALLOWED(texture->images && targets >> texture->target & 1, "%s is one of %s",
                           TITLE(texture), ENUM(kt_drv_texture_targets.names[texture->target])) &&
                   BELOW(level, level_limit(texture))
               ? texture
               : NULL;
}

enum {
    LAYERED_TARGETS = 1 << KT_TEXTURE_3D | 1 << KT_TEXTURE_ARRAY | 1 << TARGET_1D_ARRAY |
                      1 << TARGET_SAMPLES_ARRAY,
    FLAT_TARGETS = 1 << KT_TEXTURE_2D | 1 << TARGET_1D | 1 << TARGET_RECTANGLE | 1 << TARGET_SAMPLES
};

static void attach_image(gl_context *gl, GLenum target, GLenum attachment, GLenum texture_target,
                         bool is_known, GLuint name, GLint level) {
    const gl_target own = is_cube_face(texture_target)
                              ? KT_TEXTURE_CUBE
                              : index_in(&kt_drv_texture_targets, texture_target);
    gl_texture *texture = NULL;
    if (kt_drv_bound_framebuffer(gl, target) &&
        (!name ||
         (CHECK(is_known,
                is_desktop(gl) && own < TEXTURE_TARGETS ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
                "texture_target cannot be %s", ENUM(texture_target)) &&
          (texture = texture_for(gl, name, 1U << own, level))))) {
        attach_to(gl, target, attachment,
                  (gl_attachment){(gl_object *)texture, level, face_of(texture_target), 0, false});
    }
}

void kt_glFramebufferTexture1D(gl_context *gl, GLenum target, GLenum attachment,
                               GLenum texture_target, GLuint name, GLint level) {
    attach_image(gl, target, attachment, texture_target, texture_target == GL_TEXTURE_1D, name,
                 level);
}

void kt_glFramebufferTexture2D(gl_context *gl, GLenum target, GLenum attachment,
                               GLenum texture_target, GLuint name, GLint level) {
    const bool is_known = texture_target == GL_TEXTURE_2D || is_cube_face(texture_target) ||
                          (is_desktop(gl) && IS_ONE_OF(texture_target, GL_TEXTURE_RECTANGLE,
                                                       GL_TEXTURE_2D_MULTISAMPLE));
    attach_image(gl, target, attachment, texture_target, is_known, name, level);
}

void kt_glFramebufferTextureLayer(gl_context *gl, GLenum target, GLenum attachment, GLuint name,
                                  GLint level, GLint layer) {
    gl_texture *texture = NULL;
    if (kt_drv_bound_framebuffer(gl, target) &&
        (!name || ((texture = texture_for(gl, name, LAYERED_TARGETS, level)) &&
                   BELOW(layer, KT_MAX_LAYERS)))) {
        const bool is_face = texture && texture->target == TARGET_SAMPLES_ARRAY;
        attach_to(gl, target, attachment,
                  (gl_attachment){(gl_object *)texture, level, is_face ? layer : 0,
                                  is_face ? 0 : layer, false});
    }
}

void kt_glFramebufferTexture3D(gl_context *gl, GLenum target, GLenum attachment,
                               GLenum texture_target, GLuint name, GLint level, GLint layer) {
    if (!name ||
        (ALLOWED(texture_target == GL_TEXTURE_3D, "texture_target must be GL_TEXTURE_3D") &&
         texture_for(gl, name, 1 << KT_TEXTURE_3D, level))) {
        kt_glFramebufferTextureLayer(gl, target, attachment, name, level, layer);
    }
}

void kt_glFramebufferTexture(gl_context *gl, GLenum target, GLenum attachment, GLuint name,
                             GLint level) {
    gl_texture *texture = NULL;
    if (kt_drv_bound_framebuffer(gl, target) &&
        (!name || (VALUE(kt_drv_exists(gl, &kt_drv_textures, name),
                         "there is no texture %u that has been bound", name) &&
                   (texture = texture_for(gl, name, ~(1U << TARGET_BUFFER), level))))) {
        attach_to(gl, target, attachment,
                  (gl_attachment){(gl_object *)texture, level,
                                  .is_layered = texture && !(FLAT_TARGETS >> texture->target & 1)});
    }
}

void kt_drv_detach(gl_context *gl, const gl_object *object) {
    for (int at = 0; at < 2 * KT_TARGET_COUNT; at++) {
        gl_attachment *slot =
            &(at % 2 ? gl->read_framebuffer : gl->draw_framebuffer)->attachments[at / 2];
        if (slot->object == object) {
            attach(slot, (gl_attachment){0});
        }
    }
}

void kt_drv_attach_surface(gl_framebuffer *framebuffer, gl_surface *surface) {
    clear_framebuffer(framebuffer);
    framebuffer->surface = surface;
    if (!surface) {
        return;
    }
    gl_object *depth_stencil = (gl_object *)surface->depth_stencil;
    attach(&framebuffer->attachments[0], (gl_attachment){.object = &surface->color->object});
    attach(&framebuffer->attachments[KT_DEPTH_TARGET],
           (gl_attachment){.object = surface->visual.depth_bits ? depth_stencil : NULL});
    attach(&framebuffer->attachments[KT_STENCIL_TARGET],
           (gl_attachment){.object = surface->visual.stencil_bits ? depth_stencil : NULL});
}

// --- Choosing colours ----------------------------------------------------------------------------

// A surface has one colour buffer, by any of its names.
static bool is_of_window(GLenum buffer) {
    return buffer >= GL_FRONT_LEFT && buffer <= GL_FRONT_AND_BACK;
}

static bool check_choice(gl_context *gl, const gl_framebuffer *framebuffer, GLenum buffer) {
    const bool is_window = buffer == GL_BACK || (is_desktop(gl) && is_of_window(buffer));
    return KNOWN(buffer == GL_NONE || is_window || names_color(buffer), buffer) &&
           check_color(gl, buffer) &&
           ALLOWED(buffer == GL_NONE ||
                       (is_window == !name_of(framebuffer) &&
                        !IS_ONE_OF(buffer, GL_RIGHT, GL_FRONT_RIGHT, GL_BACK_RIGHT)),
                   "%s has no %s", TITLE(framebuffer), ENUM(buffer));
}

static uint32_t target_of(GLenum buffer) {
    return buffer == GL_NONE     ? KT_TARGET_COUNT
           : names_color(buffer) ? buffer - GL_COLOR_ATTACHMENT0
                                 : 0;
}

static void set_draw_buffers(gl_framebuffer *framebuffer, GLsizei count, const GLenum *buffers) {
    for (GLsizei index = 0; index < KT_MAX_COLORS; index++) {
        framebuffer->draw_buffers[index] = index < count ? buffers[index] : GL_NONE;
    }
}

void kt_glDrawBuffers(gl_context *gl, GLsizei count, const GLenum *buffers) {
    gl_framebuffer *framebuffer = gl->draw_framebuffer;
    if (!BELOW(count, KT_MAX_COLORS + 1) || (count > 0 && !GIVEN(buffers)) ||
        !ALLOWED(name_of(framebuffer) || count == 1 || is_desktop(gl),
                 "the default framebuffer takes one buffer")) {
        return;
    }
    uint32_t taken = 0;
    for (GLsizei index = 0; index < count; index++) {
        const GLenum buffer = buffers[index];
        const bool is_several =
            buffer >= GL_FRONT && buffer <= GL_FRONT_AND_BACK && buffer != GL_BACK;
        if (!KNOWN(!is_several, buffer) || !check_choice(gl, framebuffer, buffer) ||
            !ALLOWED(is_desktop(gl) || !names_color(buffer) ||
                         buffer == GL_COLOR_ATTACHMENT0 + (GLenum)index,
                     "buffer %d must be GL_NONE or GL_COLOR_ATTACHMENT%d", index, index) ||
            !ALLOWED(buffer == GL_NONE || !(taken >> target_of(buffer) & 1), "%s is named twice",
                     ENUM(buffer))) {
            return;
        }
        taken |= 1U << target_of(buffer);
    }
    set_draw_buffers(framebuffer, count, buffers);
}

void kt_glDrawBuffer(gl_context *gl, GLenum buffer) {
    if (check_choice(gl, gl->draw_framebuffer, buffer)) {
        set_draw_buffers(gl->draw_framebuffer, 1, &buffer);
    }
}

void kt_glReadBuffer(gl_context *gl, GLenum buffer) {
    if (check_choice(gl, gl->read_framebuffer, buffer)) {
        gl->read_framebuffer->read_buffer = buffer;
    }
}

uint32_t kt_drv_drawn_target(const gl_framebuffer *framebuffer, uint32_t target) {
    return target < KT_MAX_COLORS ? target_of(framebuffer->draw_buffers[target]) : target;
}

uint32_t kt_drv_read_target(const gl_framebuffer *framebuffer) {
    return target_of(framebuffer->read_buffer);
}

// --- Queries -------------------------------------------------------------------------------------

static gl_answer describe_texture(gl_context *gl, const gl_attachment *slot, GLenum name) {
    const bool is_texture = slot->object->class == &kt_drv_textures;
    switch (is_texture ? name : GL_NONE) {
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL: return one_number(slot->level);
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER:
        return one_number(((const gl_texture *)slot->object)->target == TARGET_SAMPLES_ARRAY
                              ? slot->face
                              : slot->layer);
    case GL_FRAMEBUFFER_ATTACHMENT_LAYERED:
        return is_desktop(gl) ? one_number(slot->is_layered) : kt_drv_unknown_query(gl, name);
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE:
        return one_number(((const gl_texture *)slot->object)->kind == KT_TEXTURE_CUBE
                              ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + slot->face
                              : 0);
    default: return kt_drv_unknown_query(gl, name);
    }
}

static gl_answer describe(gl_context *gl, const gl_framebuffer *framebuffer, uint32_t bits,
                          GLenum name) {
    const uint32_t number = (uint32_t)__builtin_ctz(bits);
    const gl_attachment *slot = &framebuffer->attachments[number];
    const gl_format *format = kt_drv_attached_format(framebuffer, number);
    const bool is_both = bits == (DEPTH_BIT | STENCIL_BIT);
    if (!ALLOWED(!is_both || slot[0].object == slot[1].object, "depth and stencil differ")) {
        return NO_ANSWER;
    }
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        return one_number(!slot->object                             ? GL_NONE
                          : !name_of(framebuffer)                   ? GL_FRAMEBUFFER_DEFAULT
                          : slot->object->class == &kt_drv_textures ? GL_TEXTURE
                                                                    : GL_RENDERBUFFER);
    }
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && (name_of(framebuffer) || !slot->object)) {
        return one_number(name_of(slot->object));
    }
    if (!ALLOWED(slot->object, "nothing is attached there")) {
        return NO_ANSWER;
    }
    switch (name) {
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE ... GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE:
        return one_number(kt_drv_bits(format, name - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE));
    case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING:
        return one_number(format && is_srgb(format) ? GL_SRGB : GL_LINEAR);
    case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
        return !ALLOWED(!is_both, "depth and stencil have different types") ? NO_ANSWER
               : number == KT_STENCIL_TARGET
                   ? one_number(GL_UNSIGNED_INT)
                   : one_number(format ? kt_drv_component_type(format) : GL_NONE);
    default: return describe_texture(gl, slot, name);
    }
}

void kt_glGetFramebufferAttachmentParameteriv(gl_context *gl, GLenum target, GLenum attachment,
                                              GLenum name, GLint *result) {
    const gl_framebuffer *framebuffer = kt_drv_bound_framebuffer(gl, target);
    attachment =
        is_desktop(gl) && IS_ONE_OF(attachment, GL_FRONT_LEFT, GL_BACK_LEFT) ? GL_BACK : attachment;
    const bool is_of_surface = IS_ONE_OF(attachment, GL_BACK, GL_DEPTH, GL_STENCIL);
    const bool is_of_object =
        names_color(attachment) || IS_ONE_OF(attachment, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT,
                                             GL_DEPTH_STENCIL_ATTACHMENT);
    uint32_t bits;
    if (framebuffer && KNOWN(is_of_surface || is_of_object, attachment) &&
        ALLOWED(is_of_surface == !name_of(framebuffer), "%s has no %s", TITLE(framebuffer),
                ENUM(attachment)) &&
        (bits = kt_drv_attachment_bits(gl, framebuffer, attachment))) {
        kt_drv_reply(gl, describe(gl, framebuffer, bits, name), AS_INT, result);
    }
}
