// From a framebuffer to the targets of a pass, if it is complete: section 4.4.4 of ES 3.0.
#include "framebuffers.h"
#include "textures.h"

static const gl_image *image_of(const gl_attachment *slot) {
    static const gl_image none;
    const gl_texture *texture = (const gl_texture *)slot->object;
    return !slot->object ? NULL
           : slot->object->class != &kt_drv_textures
               ? &((const gl_renderbuffer *)slot->object)->image
           : slot->face < texture->faces ? &texture->images[slot->face][slot->level]
                                         : &none;
}

const gl_image *kt_drv_attached(const gl_framebuffer *framebuffer, uint32_t target) {
    return target == KT_TARGET_COUNT ? NULL : image_of(&framebuffer->attachments[target]);
}

static GLint layers_of(const gl_attachment *slot) {
    return slot->is_layered ? ((const gl_texture *)slot->object)->faces * image_of(slot)->depth : 0;
}

GLint kt_drv_layer_count(const gl_framebuffer *framebuffer) {
    GLint most = 0;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const GLint own = layers_of(&framebuffer->attachments[number]);
        most = own > most ? own : most;
    }
    return most;
}

// What a layered attachment stands for in one layer.
static gl_attachment in_layer(gl_attachment slot, GLint layer) {
    if (slot.is_layered) {
        *(((const gl_texture *)slot.object)->faces > 1 ? &slot.face : &slot.layer) = layer;
    }
    return layer > 0 && slot.is_layered &&
                   layer >= layers_of(&(gl_attachment){slot.object, slot.level, .is_layered = true})
               ? (gl_attachment){0}
               : slot;
}

const gl_format *kt_drv_attached_format(const gl_framebuffer *framebuffer, uint32_t target) {
    const gl_image *image = kt_drv_attached(framebuffer, target);
    return image ? image->format : NULL;
}

typedef struct verdict {
    GLenum status;
    const char *flaw;
    const gl_object *culprit; // may be NULL
} verdict;

static const char *flaw_of_image(const gl_context *gl, const gl_image *image,
                                 const gl_attachment *slot, uint32_t target) {
    if (!has_texels(image)) {
        return "has no image there";
    }
    const gl_format *format = image->format;
    if (image->asked == GL_RGBA && format->name == GL_RGBA32F) {
        return "holds floats, which can be drawn into only under the name GL_RGBA32F";
    }
    return slot->layer >= image->depth                            ? "has no such layer"
           : target == KT_DEPTH_TARGET && !format->depth_bits     ? "holds no depth"
           : target == KT_STENCIL_TARGET && !format->stencil_bits ? "holds no stencil"
           : target < KT_MAX_COLORS && !holds_color(format)       ? "holds no colour"
           : !kt_drv_is_drawable(gl, format) && name_of(slot->object)
               ? "has a format that cannot be drawn into"
               : NULL;
}

static uint32_t lesser(uint32_t so_far, GLsizei side) {
    return so_far && so_far < (uint32_t)side ? so_far : (uint32_t)side;
}

static bool have_one_layering(const gl_framebuffer *framebuffer) {
    uint32_t layered = 0, flat = 0, targets = 0;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const gl_attachment *slot = &framebuffer->attachments[number];
        if (!slot->object) {
            continue;
        }
        ++*(slot->is_layered ? &layered : &flat);
        if (slot->is_layered && number < KT_MAX_COLORS) {
            targets |= 1U << ((const gl_texture *)slot->object)->target;
        }
    }
    return !(layered && flat) && !(targets & (targets - 1));
}

static verdict examine(const gl_context *gl, const gl_framebuffer *framebuffer, GLint layer,
                       target_set *targets) {
    *targets = (target_set){0};
    if (framebuffer->surface) {
        kt_drv_fit_surface(framebuffer->surface);
    } else if (!name_of(framebuffer)) {
        return (verdict){GL_FRAMEBUFFER_UNDEFINED, "the context has no surface", NULL};
    }
    bool samples_differ = false, are_loose = false, has_layers = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const gl_attachment own = in_layer(framebuffer->attachments[number], layer), *slot = &own;
        const gl_image *image = image_of(slot);
        // A surface of no size is complete, and takes no pixels.
        if (!image || (framebuffer->surface && !has_texels(image))) {
            continue;
        }
        const char *flaw = flaw_of_image(gl, image, slot, number);
        if (flaw) {
            return (verdict){GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, flaw, slot->object};
        }
        samples_differ |= targets->width && (targets->samples != (uint32_t)image->samples ||
                                             are_loose != image->has_loose_samples);
        are_loose = image->has_loose_samples;
        has_layers |= slot->is_layered;
        targets->at[number] = image->place;
        targets->at[number].slice.layer += (uint32_t)slot->layer;
        targets->width = lesser(targets->width, image->width);
        targets->height = lesser(targets->height, image->height);
        targets->samples = (uint32_t)image->samples;
    }
    const gl_image *depth = kt_drv_attached(framebuffer, KT_DEPTH_TARGET);
    const gl_image *stencil = kt_drv_attached(framebuffer, KT_STENCIL_TARGET);
    return !targets->width && !framebuffer->surface
               ? (verdict){GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT, "nothing is attached",
                           NULL}
           : samples_differ ? (verdict){GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE,
                                        "its attachments differ in their samples", NULL}
           : has_layers && !have_one_layering(framebuffer)
               ? (verdict){GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS,
                           "its attachments are not layered alike", NULL}
           : depth && stencil && depth != stencil && !gl->options.is_for_es2 && !is_desktop(gl)
               ? (verdict){GL_FRAMEBUFFER_UNSUPPORTED, "its depth and stencil are not one image",
                           NULL}
               : (verdict){GL_FRAMEBUFFER_COMPLETE, NULL, NULL};
}

#define INCOMPLETE(framebuffer, v)                                                         \
    "%s is incomplete: %s%s%s", TITLE(framebuffer), (v).culprit ? TITLE((v).culprit) : "", \
        (v).culprit ? " " : "", (v).flaw

GLenum kt_glCheckFramebufferStatus(gl_context *gl, GLenum target) {
    const gl_framebuffer *framebuffer = kt_drv_bound_framebuffer(gl, target);
    if (!framebuffer) {
        return 0;
    }
    const verdict v = examine(gl, framebuffer, 0, &(target_set){0});
    if (v.flaw) {
        kt_drv_warn(gl, INCOMPLETE(framebuffer, v));
    }
    return v.status;
}

static bool find_targets(gl_context *gl, const gl_framebuffer *framebuffer, GLint layer,
                         target_set *targets) {
    const verdict v = examine(gl, framebuffer, layer, targets);
    return CHECK(!v.flaw, GL_INVALID_FRAMEBUFFER_OPERATION, INCOMPLETE(framebuffer, v));
}

bool kt_drv_all_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets) {
    return find_targets(gl, framebuffer, 0, targets);
}

bool kt_drv_layer_targets(gl_context *gl, const gl_framebuffer *framebuffer, GLint layer,
                          target_set *targets) {
    const bool is_complete = find_targets(gl, framebuffer, layer, targets);
    const target_set all = *targets;
    for (uint32_t number = 0; number < KT_MAX_COLORS; number++) {
        const uint32_t own = kt_drv_drawn_target(framebuffer, number);
        targets->at[number] = own < KT_MAX_COLORS ? all.at[own] : (target_place){0};
        targets->unencoded |= !gl->state.framebuffer_srgb && targets->at[number].store &&
                              is_srgb(kt_drv_attached_format(framebuffer, own));
    }
    targets->centred_samples = targets->samples && !gl->state.multisample;
    return is_complete;
}

bool kt_drv_draw_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets) {
    return kt_drv_layer_targets(gl, framebuffer, 0, targets);
}

uint32_t kt_drv_sample_count(const gl_context *gl) {
    target_set targets;
    return examine(gl, gl->draw_framebuffer, 0, &targets).flaw ? 0 : targets.samples;
}

kt_pass *kt_drv_new_pass_for(gl_context *gl, const target_set *targets) {
    const gl_object *framebuffer = &gl->draw_framebuffer->object;
    const char *group = gl->debug.groups[gl->debug.depth - 1].text;
    return kt_drv_begin_pass(targets, framebuffer->label   ? framebuffer->label
                                      : !framebuffer->name ? "window"
                                      : group              ? group
                                                           : TITLE(framebuffer));
}

kt_pass *kt_drv_pass_for(gl_context *gl, const target_set *targets) {
    kt_pass *pass = kt_drv_open_pass(targets);
    return pass ? pass : kt_drv_new_pass_for(gl, targets);
}

bool kt_drv_record_copy(const char *name, const target_set *targets, target_place source,
                        kt_copy copy) {
    const target_place *to = &targets->at[copy.target];
    texel_store *own = NULL;
    kt_drv_limit_frame();
    if (source.store == to->store && source.slice.level == to->slice.level) {
        kt_drv_await(source.store);
        kt_drv_weigh(kt_drv_texel_bytes(source.store));
        source.store = own = kt_drv_copy_texels(source.store);
    }
    kt_copy *kept =
        source.store && kt_drv_use(source.store, false) ? kt_drv_take(sizeof copy) : NULL;
    kt_pass *pass = kept ? kt_drv_begin_pass(targets, name) : NULL;
    if (pass) {
        copy.source = plane_of(source.store, copy.target);
        copy.slice = source.slice;
        *kept = copy;
        pass->copies = kept;
        pass->copy_count = 1;
        kt_drv_end_pass_into(to->store);
    }
    kt_drv_release(own);
    return pass;
}
