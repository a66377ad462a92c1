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

static bool check_stencil_face(const kt_stencil_face *face, kt_error *error) {
    return kt_check_enum(face->test, KT_NEVER, "a stencil test", error) &&
           kt_check_enum(face->fail, KT_STENCIL_DECREMENT_WRAP, "a stencil fail", error) &&
           kt_check_enum(face->depth_fail, KT_STENCIL_DECREMENT_WRAP, "a stencil depth_fail",
                         error) &&
           kt_check_enum(face->pass, KT_STENCIL_DECREMENT_WRAP, "a stencil pass", error);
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
           CHECK_ENUM(draw, blend.color.source, KT_ONE_MINUS_SRC1_ALPHA) &&
           CHECK_ENUM(draw, blend.color.destination, KT_ONE_MINUS_SRC1_ALPHA) &&
           CHECK_ENUM(draw, blend.color.op, KT_BLEND_MAX) &&
           CHECK_ENUM(draw, blend.alpha.source, KT_ONE_MINUS_SRC1_ALPHA) &&
           CHECK_ENUM(draw, blend.alpha.destination, KT_ONE_MINUS_SRC1_ALPHA) &&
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

static bool check_sampler_extras(const kt_sampler *sampler, kt_error *error) {
    const kt_sampler_extras *extras = sampler->extras;
    if (isnan(extras->lod_bias) || (extras->limits_lod && !(extras->min_lod <= extras->max_lod))) {
        return KT_FAIL(error, "lod_bias must be a number, and min_lod at most max_lod");
    }
    const uint32_t levels = kt_texture_level_count(sampler->texture);
    return CHECK_ENUM(extras, first_level, levels - 1) &&
           CHECK_ENUM(extras, level_count, levels - extras->first_level) &&
           CHECK_ENUM(extras, anisotropy, KT_MAX_ANISOTROPY) &&
           CHECK_ENUM(extras, bordered_axes, 7) && CHECK_ENUM(extras, swizzle[0], KT_SWIZZLE_ONE) &&
           CHECK_ENUM(extras, swizzle[1], KT_SWIZZLE_ONE) &&
           CHECK_ENUM(extras, swizzle[2], KT_SWIZZLE_ONE) &&
           CHECK_ENUM(extras, swizzle[3], KT_SWIZZLE_ONE);
}

static bool check_sampler(const kt_sampler *sampler, kt_error *error) {
    return CHECK_ENUM(sampler, filter, KT_NEAREST_MIP_NEAREST) &&
           CHECK_ENUM(sampler, wrap_u, KT_MIRROR) && CHECK_ENUM(sampler, wrap_v, KT_MIRROR) &&
           CHECK_ENUM(sampler, wrap_w, KT_MIRROR) && CHECK_ENUM(sampler, compare, KT_NEVER) &&
           CHECK_ENUM(sampler, mag_filter, KT_MAG_NEAREST) &&
           (!sampler->extras || check_sampler_extras(sampler, error));
}

// A pass's targets that are textures.
typedef struct drawn {
    uint32_t count;
    kt_target targets[KT_TARGET_COUNT];
} drawn;

KT_INLINE bool sees_any(const kt_sampler *sampler, const drawn *all) {
    for (const kt_target *own = all->targets; own < all->targets + all->count; own++) {
        if (own->texture == sampler->texture &&
            own->slice.level - (uint32_t)kt_first_level(sampler) <
                (uint32_t)kt_level_count(sampler)) {
            return true;
        }
    }
    return false;
}

KT_INLINE bool check_slots(const drawn *targets, const kt_sampler *samplers, uint32_t first,
                           uint32_t count, kt_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        if (!samplers[index].texture) {
            continue;
        }
        if (!check_sampler(&samplers[index], error)) {
            return kt_blame(error, "sampler", first + index, NULL);
        }
        if (sees_any(&samplers[index], targets)) {
            return KT_FAIL(error, "sampler %u reads a target of its own pass", first + index);
        }
    }
    return true;
}

static bool check_samplers(const drawn *targets, const kt_draw *draw, kt_error *error) {
    if (draw->more_sampler_count > 0 && !draw->more_samplers) {
        return KT_FAIL(error, "more_sampler_count is %u, but it has no more_samplers",
                       draw->more_sampler_count);
    }
    return CHECK_ENUM(draw, more_sampler_count, KT_MAX_SLOTS - KT_MAX_SAMPLERS) &&
           check_slots(targets, draw->samplers, 0, KT_MAX_SAMPLERS, error) &&
           check_slots(targets, draw->more_samplers, KT_MAX_SAMPLERS, draw->more_sampler_count,
                       error);
}

static bool check_stream(const kt_typed_stream *stream, kt_error *error) {
    if (stream->components > 0 && stream->size > 0 && !stream->data) {
        return KT_FAIL(error, "it has a size, but no data");
    }
    return CHECK_ENUM(stream, components, 4) && CHECK_ENUM(stream, number, KT_UINT_2_10_10_10) &&
           CHECK_ENUM(stream, use, KT_AS_BITS);
}

static bool check_streams(const kt_draw *draw, kt_error *error) {
    const kt_streams *streams = draw->streams;
    if (draw->mesh || draw->first || draw->count) {
        return KT_FAIL(error, "it has streams, so it must have no mesh, first or count");
    }
    if (!CHECK_ENUM(draw, streams->topology, KT_LINE_LOOP) ||
        !CHECK_ENUM(draw, streams->attribute_count, KT_ATTRIBUTE_COUNT)) {
        return false;
    }
    if (streams->attribute_count > 0 && !streams->attributes) {
        return KT_FAIL(error, "its streams have an attribute_count, but no attributes");
    }
    const uint32_t bytes = streams->index_bytes;
    if (streams->indices && bytes != 1 && bytes != 2 && bytes != 4) {
        return KT_FAIL(error, "index_bytes is %u; it must be 1, 2 or 4", bytes);
    }
    if ((uint64_t)streams->count * kt_instances_of(streams) > KT_MAX_VERTICES) {
        return KT_FAIL(error, "%u instances of %u vertices pass the limit of %d",
                       kt_instances_of(streams), streams->count, KT_MAX_VERTICES);
    }
    for (uint32_t index = 0; index < streams->attribute_count; index++) {
        if (!check_stream(&streams->attributes[index], error)) {
            return kt_blame(error, "attribute", index, NULL);
        }
    }
    return true;
}

static bool check_mesh(const kt_draw *draw, kt_error *error) {
    if (!draw->mesh) {
        return KT_FAIL(error, "it has no mesh");
    }
    const uint32_t primitives = kt_mesh_primitive_count(draw->mesh);
    return (draw->first <= primitives && draw->count <= primitives - draw->first) ||
           KT_FAIL(error, "first is %u and count is %u, but the mesh has %u primitives",
                   draw->first, draw->count, primitives);
}

// Every instruction set's code has the same.
static const kt_shader_code *any_code(const kt_shader *shader) {
    const kt_shader_code *code = NULL;
    for (int isa = 0; shader && !code && isa < KT_ISA_COUNT; isa++) {
        code = shader->code[isa];
    }
    return code;
}

static uint32_t numbers_of_vertex(const kt_shader *shader) {
    const kt_shader_code *code = any_code(shader);
    return code ? 4 + code->varying_count + code->captured_count : 4;
}

static bool check_clip_distances(const kt_shader *shader, kt_error *error) {
    for (uint32_t index = 0; shader && index < shader->clip_count; index++) {
        const kt_shader_code *code = any_code(shader);
        if (!code || index >= sizeof shader->clip_distances ||
            shader->clip_distances[index] >= code->varying_count ||
            (shader->flat | shader->noperspective) >> shader->clip_distances[index] & 1) {
            return KT_FAIL(error, "its shader has no smooth varying for clip distance %u", index);
        }
    }
    return true;
}

static bool check_extras(const kt_draw *draw, kt_error *error) {
    const kt_draw_extras *extras = draw->extras;
    if (extras->maps_depth && !(extras->near_depth >= 0 && extras->near_depth <= 1 &&
                                extras->far_depth >= 0 && extras->far_depth <= 1)) {
        return KT_FAIL(error, "near_depth and far_depth must be 0 to 1");
    }
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        if (!CHECK_ENUM(extras, masked_channels[target], KT_ALL_CHANNELS)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < KT_MAX_FEEDBACK; index++) {
        const kt_feedback *own = &extras->feedback[index];
        if (own->data && (own->count == 0 ||
                          (uint64_t)own->first + own->count > numbers_of_vertex(draw->shader))) {
            return KT_FAIL(error, "feedback %u takes %u numbers from %u on, but a vertex has %u",
                           index, own->count, own->first, numbers_of_vertex(draw->shader));
        }
    }
    return CHECK_ENUM(extras, front_fill, KT_FILL_CORNERS) &&
           CHECK_ENUM(extras, back_fill, KT_FILL_CORNERS) && CHECK_ENUM(extras, logic_op, 15);
}

static bool check_inputs(const kt_pass *pass, const kt_draw *draw, kt_error *error) {
    if (!(draw->streams ? check_streams(draw, error) : check_mesh(draw, error))) {
        return false;
    }
    if (!draw->shader && !pass->depth_only) {
        return KT_FAIL(error, "it has no shader, and its pass is not depth_only");
    }
    if (draw->shader && draw->shader->is_small != KT_IS_SMALL) {
        return KT_FAIL(error, "its shader must be compiled %s -DKT_SMALL, as this library was",
                       KT_FULL_OR_SMALL("without", "with"));
    }
    if (KT_IS_SMALL && draw->skew) {
        return KT_FAIL(error, "the small library takes no skew");
    }
    if (!check_clip_distances(draw->shader, error)) {
        return false;
    }
    if (draw->shader && draw->shader->uniforms.size > 0 && !draw->uniforms) {
        return KT_FAIL(error, "its shader needs uniforms, and it has none");
    }
    if (draw->record_count > 0 && !draw->records) {
        return KT_FAIL(error, "record_count is %u, but it has no records", draw->record_count);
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
    if (!CHECK_ENUM(pass, convention, KT_VULKAN) || !kt_targets_validate(frame, pass, error)) {
        return false;
    }
    drawn targets = {0};
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        targets.targets[targets.count] = kt_pass_target(pass, number);
        targets.count += targets.targets[targets.count].texture != NULL;
    }
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_draw *draw = &pass->draws[index];
        if (!check_inputs(pass, draw, error) || !check_samplers(&targets, draw, error) ||
            !check_rectangles(draw, error) || !check_state(draw, error) ||
            (draw->extras && !check_extras(draw, error))) {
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
    if (!kt_check_enum(output->format, KT_OUTPUT_RGB565, "the output's format", error)) {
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
