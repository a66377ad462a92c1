// From a framebuffer to the targets of a pass, if it is complete: section 4.4.4 of ES 3.0.
#include "framebuffers.h"
#include "textures.h"

const gl_image *kt_drv_attached(const gl_framebuffer *framebuffer, uint32_t target) {
    const gl_attachment *slot = &framebuffer->attachments[target];
    return target == KT_TARGET_COUNT || !slot->object ? NULL
           : slot->object->class == &kt_drv_textures
               ? &((const gl_texture *)slot->object)->images[slot->face][slot->level]
               : &((const gl_renderbuffer *)slot->object)->image;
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

static const char *flaw_of_image(const gl_image *image, const gl_attachment *slot,
                                 uint32_t target) {
    if (!has_texels(image)) {
        return "has no image there";
    }
    const gl_format *format = image->format;
    return slot->layer >= image->depth                            ? "has no such layer"
           : target == KT_DEPTH_TARGET && !format->depth_bits     ? "holds no depth"
           : target == KT_STENCIL_TARGET && !format->stencil_bits ? "holds no stencil"
           : target < KT_MAX_COLORS && !holds_color(format)       ? "holds no colour"
           : !format->renders && name_of(slot->object) ? "has a format that cannot be drawn into"
                                                       : NULL;
}

static uint32_t lesser(uint32_t so_far, GLsizei side) {
    return so_far && so_far < (uint32_t)side ? so_far : (uint32_t)side;
}

static verdict examine(const gl_context *gl, const gl_framebuffer *framebuffer,
                       target_set *targets) {
    *targets = (target_set){0};
    if (framebuffer->surface) {
        kt_drv_fit_surface(framebuffer->surface);
    } else if (!name_of(framebuffer)) {
        return (verdict){GL_FRAMEBUFFER_UNDEFINED, "the context has no surface", NULL};
    }
    bool samples_differ = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const gl_attachment *slot = &framebuffer->attachments[number];
        const gl_image *image = kt_drv_attached(framebuffer, number);
        // A surface of no size is complete, and takes no pixels.
        if (!image || (framebuffer->surface && !has_texels(image))) {
            continue;
        }
        const char *flaw = flaw_of_image(image, slot, number);
        if (flaw) {
            return (verdict){GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, flaw, slot->object};
        }
        samples_differ |= targets->width && targets->samples != (uint32_t)image->samples;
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
           : depth && stencil && depth != stencil && !gl->options.is_for_es2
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
    const verdict v = examine(gl, framebuffer, &(target_set){0});
    if (v.flaw) {
        kt_drv_warn(gl, INCOMPLETE(framebuffer, v));
    }
    return v.status;
}

bool kt_drv_all_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets) {
    const verdict v = examine(gl, framebuffer, targets);
    return CHECK(!v.flaw, GL_INVALID_FRAMEBUFFER_OPERATION, INCOMPLETE(framebuffer, v));
}

bool kt_drv_draw_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets) {
    const bool is_complete = kt_drv_all_targets(gl, framebuffer, targets);
    for (int number = 0; number < KT_MAX_COLORS; number++) {
        if (framebuffer->draw_buffers[number] == GL_NONE) {
            targets->at[number] = (target_place){0};
        }
    }
    return is_complete;
}

uint32_t kt_drv_sample_count(const gl_context *gl) {
    target_set targets;
    return examine(gl, gl->draw_framebuffer, &targets).flaw ? 0 : targets.samples;
}

kt_pass *kt_drv_pass_for(gl_context *gl, const target_set *targets) {
    kt_pass *pass = kt_drv_open_pass(targets);
    return pass ? pass : kt_drv_begin_pass(targets, TITLE(gl->draw_framebuffer));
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
