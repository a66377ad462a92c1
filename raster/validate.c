// Everything that can be wrong with a frame is found here, before any pixel is written.
#include "validate.h"

#include "texture.h"

#include <math.h>

bool kt_blame(kt_error *error, const char *kind, uint32_t index, const char *name) {
    if (error && name) {
        kt_error_set(error, "%s %u \"%.200s\": %s", kind, index, name, error->message);
    } else if (error) {
        kt_error_set(error, "%s %u: %s", kind, index, error->message);
    }
    return false;
}

static bool check_enum(unsigned value, unsigned last, const char *field, kt_error *error) {
    return value <= last || KT_FAIL(error, "%s is %u; it must be 0 to %u", field, value, last);
}

#define CHECK_ENUM(owner, field, last) check_enum((owner)->field, last, #field, error)

static bool check_stencil_face(const kt_stencil_face *face, kt_error *error) {
    return check_enum(face->test, KT_NEVER, "a stencil test", error) &&
           check_enum(face->fail, KT_STENCIL_DECREMENT_WRAP, "a stencil fail", error) &&
           check_enum(face->depth_fail, KT_STENCIL_DECREMENT_WRAP, "a stencil depth_fail", error) &&
           check_enum(face->pass, KT_STENCIL_DECREMENT_WRAP, "a stencil pass", error);
}

static bool check_state(const kt_draw *draw, kt_error *error) {
    const kt_depth_state *depth = &draw->depth;
    if (!isfinite(depth->bias) || !isfinite(depth->slope_bias) || !(depth->bias_limit >= 0)) {
        return KT_FAIL(error, "depth.bias and depth.slope_bias must be finite, and "
                              "depth.bias_limit must not be negative");
    }
    if (!(draw->size >= 0 && draw->size <= KT_MAX_POINT_SIZE)) {
        return KT_FAIL(error, "size is %g; it must be 0 to %d", (double)draw->size,
                       KT_MAX_POINT_SIZE);
    }
    return CHECK_ENUM(draw, cull, KT_CULL_FRONT) && CHECK_ENUM(draw, depth.test, KT_NEVER) &&
           CHECK_ENUM(draw, masked_channels, KT_ALL_CHANNELS) &&
           CHECK_ENUM(draw, blend.color.source, KT_SRC_ALPHA_SATURATE) &&
           CHECK_ENUM(draw, blend.color.destination, KT_SRC_ALPHA_SATURATE) &&
           CHECK_ENUM(draw, blend.color.op, KT_BLEND_MAX) &&
           CHECK_ENUM(draw, blend.alpha.source, KT_SRC_ALPHA_SATURATE) &&
           CHECK_ENUM(draw, blend.alpha.destination, KT_SRC_ALPHA_SATURATE) &&
           CHECK_ENUM(draw, blend.alpha.op, KT_BLEND_MAX) &&
           check_stencil_face(&draw->stencil.front, error) &&
           check_stencil_face(&draw->stencil.back, error);
}

static bool within(int32_t value, int32_t low, int32_t high) {
    return value >= low && value <= high;
}

static bool check_rectangles(const kt_draw *draw, kt_error *error) {
    const kt_rect view = draw->viewport;
    const bool whole = !view.x && !view.y && !view.width && !view.height;
    if (!whole &&
        !(within(view.x, -KT_MAX_SIZE, KT_MAX_SIZE) && within(view.y, -KT_MAX_SIZE, KT_MAX_SIZE) &&
          within(view.width, 1, KT_MAX_SIZE) && within(view.height, 1, KT_MAX_SIZE))) {
        return KT_FAIL(error,
                       "the viewport is %dx%d at (%d, %d); its sides must be 1 to %d, and its "
                       "corner as near the origin",
                       view.width, view.height, view.x, view.y, KT_MAX_SIZE);
    }
    if (draw->scissor_test && (draw->scissor.width < 0 || draw->scissor.height < 0)) {
        return KT_FAIL(error, "the scissor is %dx%d; its sides must not be negative",
                       draw->scissor.width, draw->scissor.height);
    }
    return true;
}

static bool check_sampler(const kt_sampler *sampler, kt_error *error) {
    const kt_lod_state *lod = sampler->lod;
    if (lod && (isnan(lod->bias) || !(lod->min <= lod->max))) {
        return KT_FAIL(error, "lod.bias must be a number, and lod.min at most lod.max");
    }
    return CHECK_ENUM(sampler, filter, KT_NEAREST_MIP_NEAREST) &&
           CHECK_ENUM(sampler, wrap_u, KT_MIRROR) && CHECK_ENUM(sampler, wrap_v, KT_MIRROR) &&
           CHECK_ENUM(sampler, wrap_w, KT_MIRROR) && CHECK_ENUM(sampler, compare, KT_NEVER) &&
           CHECK_ENUM(sampler, mag_filter, KT_MAG_NEAREST);
}

KT_INLINE bool check_slots(const kt_pass *pass, const kt_sampler *samplers, uint32_t first,
                           uint32_t count, kt_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        const kt_texture *texture = samplers[index].texture;
        if (!texture) {
            continue;
        }
        if (texture == pass->color || texture == pass->depth) {
            return KT_FAIL(error, "sampler %u reads a target of its own pass", first + index);
        }
        if (!check_sampler(&samplers[index], error)) {
            return kt_blame(error, "sampler", first + index, NULL);
        }
    }
    return true;
}

static bool check_samplers(const kt_pass *pass, const kt_draw *draw, kt_error *error) {
    if (draw->more_sampler_count > 0 && !draw->more_samplers) {
        return KT_FAIL(error, "more_sampler_count is %u, but it has no more_samplers",
                       draw->more_sampler_count);
    }
    return CHECK_ENUM(draw, more_sampler_count, KT_MAX_SLOTS - KT_MAX_SAMPLERS) &&
           check_slots(pass, draw->samplers, 0, KT_MAX_SAMPLERS, error) &&
           check_slots(pass, draw->more_samplers, KT_MAX_SAMPLERS, draw->more_sampler_count, error);
}

static bool check_inputs(const kt_pass *pass, const kt_draw *draw, kt_error *error) {
    if (!draw->mesh) {
        return KT_FAIL(error, "it has no mesh");
    }
    const uint32_t primitives = kt_mesh_primitive_count(draw->mesh);
    if (draw->first > primitives || draw->count > primitives - draw->first) {
        return KT_FAIL(error, "first is %u and count is %u, but the mesh has %u primitives",
                       draw->first, draw->count, primitives);
    }
    if (!draw->shader && !pass->depth_only) {
        return KT_FAIL(error, "it has no shader, and its pass is not depth_only");
    }
    if (draw->shader && draw->shader->uniforms.size > 0 && !draw->uniforms) {
        return KT_FAIL(error, "its shader needs uniforms, and it has none");
    }
    if (draw->record_count > 0 && !draw->records) {
        return KT_FAIL(error, "record_count is %u, but it has no records", draw->record_count);
    }
    return true;
}

static bool check_target(const kt_texture *target, const char *role, kt_error *error) {
    if (!target) {
        return true;
    }
    const kt_texture_desc *desc = &target->desc;
    if (desc->kind != KT_TEXTURE_2D || desc->supplied_levels > 1) {
        return KT_FAIL(error, "the %s target must be 2D, without supplied levels", role);
    }
    return kt_can_be_target(desc->format) ||
           KT_FAIL(error, "the %s target holds half floats or integers, which can only be read",
                   role);
}

static bool check_targets(const kt_frame *frame, const kt_pass *pass, kt_error *error) {
    if (!check_target(pass->color, "color", error) || !check_target(pass->depth, "depth", error)) {
        return false;
    }
    if (pass->depth_only && (pass->color || !pass->depth)) {
        return KT_FAIL(error, "a depth_only pass needs a depth target and no color target");
    }
    if (pass->color && kt_texture_format(pass->color) == KT_DEPTH32F) {
        return KT_FAIL(error, "the color target is KT_DEPTH32F");
    }
    if (pass->depth && kt_texture_format(pass->depth) != KT_DEPTH32F) {
        return KT_FAIL(error, "the depth target is not KT_DEPTH32F");
    }
    if (pass->keep_depth && !pass->depth) {
        return KT_FAIL(error, "keep_depth needs a depth target");
    }
    if (kt_pass_uses_output(pass) && (frame->width < 1 || frame->width > KT_MAX_SIZE ||
                                      frame->height < 1 || frame->height > KT_MAX_SIZE)) {
        return KT_FAIL(error, "the output's size is %ux%u; each side must be 1 to %d", frame->width,
                       frame->height, KT_MAX_SIZE);
    }
    const kt_rect area = kt_pass_area(pass, frame->width, frame->height);
    const kt_rect depth = pass->depth ? kt_texture_area(pass->depth) : area;
    if (depth.width != area.width || depth.height != area.height) {
        return KT_FAIL(error, "the color target is %dx%d, but the depth target is %dx%d",
                       area.width, area.height, depth.width, depth.height);
    }
    return true;
}

static bool check_pass(const kt_frame *frame, const kt_pass *pass, kt_error *error) {
    if (pass->samples > KT_MAX_SAMPLES || (pass->samples & (pass->samples - 1)) != 0) {
        return KT_FAIL(error, "samples is %u; it must be 1, 2, 4 or 8", pass->samples);
    }
    if (pass->draw_count > 0 && !pass->draws) {
        return KT_FAIL(error, "draw_count is %u, but it has no draws", pass->draw_count);
    }
    if (!CHECK_ENUM(pass, convention, KT_VULKAN) || !check_targets(frame, pass, error)) {
        return false;
    }
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_draw *draw = &pass->draws[index];
        if (!check_inputs(pass, draw, error) || !check_samplers(pass, draw, error) ||
            !check_rectangles(draw, error) || !check_state(draw, error)) {
            return kt_blame(error, "draw", index, draw->name);
        }
    }
    return true;
}

bool kt_frame_validate(const kt_frame *frame, kt_error *error) {
    KT_STANDARD_MODE;
    if (frame->pass_count > 0 && !frame->passes) {
        return KT_FAIL(error, "pass_count is %u, but the frame has no passes", frame->pass_count);
    }
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        if (!check_pass(frame, &frame->passes[index], error)) {
            return kt_blame(error, "pass", index, frame->passes[index].name);
        }
    }
    return true;
}

static ptrdiff_t output_row_bytes(const kt_frame *frame, const kt_output *output) {
    return (ptrdiff_t)frame->width * (output->format == KT_OUTPUT_RGB565 ? 2 : 4);
}

ptrdiff_t kt_output_stride(const kt_frame *frame, const kt_output *output) {
    return output->stride ? output->stride : output_row_bytes(frame, output);
}

static bool check_output(const kt_frame *frame, const kt_output *output, kt_error *error) {
    if (!output || !output->pixels) {
        return KT_FAIL(error, "it draws to the output, and there is none");
    }
    if (!check_enum(output->format, KT_OUTPUT_RGB565, "the output's format", error)) {
        return false;
    }
    const ptrdiff_t stride = kt_output_stride(frame, output), row = output_row_bytes(frame, output);
    if (stride < row && stride > -row) {
        return KT_FAIL(error, "the output's stride is %td, but a row takes %td bytes", stride, row);
    }
    return true;
}

bool kt_output_validate(const kt_frame *frame, const kt_output *output, kt_error *error) {
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        if (kt_pass_uses_output(&frame->passes[index]) && !check_output(frame, output, error)) {
            return kt_blame(error, "pass", index, frame->passes[index].name);
        }
    }
    return true;
}
