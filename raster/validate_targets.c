// What can be wrong with a pass's targets and its copies into them.
#include "texture.h"
#include "validate.h"

static bool has_slice(const kt_texture *texture, kt_slice slice) {
    const bool has_samples = texture->desc.kind == KT_TEXTURE_SAMPLES;
    return slice.layer <
           (has_samples && slice.level == 0 ? 1 : kt_texture_layer_count(texture, slice.level));
}

static bool check_format(uint32_t number, kt_format format, kt_error *error) {
    if (number == KT_DEPTH_TARGET) {
        return kt_holds_depth(format) ||
               KT_FAIL(error, "the depth target is not KT_DEPTH32F or another depth format");
    }
    if (number == KT_STENCIL_TARGET) {
        return format == KT_STENCIL8 || KT_FAIL(error, "the stencil target is not KT_STENCIL8");
    }
    if (kt_holds_depth(format)) {
        return KT_FAIL(error, "the %s target is KT_DEPTH32F or another depth format",
                       kt_target_name(number));
    }
    return true;
}

static bool check_target(const kt_pass *pass, uint32_t number, kt_error *error) {
    const kt_target target = kt_pass_target(pass, number);
    const char *name = kt_target_name(number);
    if (!target.texture) {
        return number < KT_MAX_COLORS || !target.keep ||
               KT_FAIL(error, "keep_%s needs a %s target", name, name);
    }
    const kt_texture_desc *desc = &target.texture->desc;
    if (!has_slice(target.texture, target.slice) || (desc->mips && target.slice.level > 0)) {
        return KT_FAIL(error, "the %s target has no layer %u of a level %u to draw into", name,
                       target.slice.layer, target.slice.level);
    }
    if (desc->kind == KT_TEXTURE_SAMPLES && desc->layers != pass->samples) {
        return KT_FAIL(error, "samples is %u, but the %s target has %u", pass->samples, name,
                       desc->layers);
    }
    return check_format(number, desc->format, error);
}

static bool is_size(uint32_t width, uint32_t height) {
    return width >= 1 && width <= KT_MAX_SIZE && height >= 1 && height <= KT_MAX_SIZE;
}

static bool check_sizes(const kt_frame *frame, const kt_pass *pass, kt_error *error) {
    const bool uses_output = kt_pass_uses_output(pass), has_size = pass->width || pass->height;
    if (uses_output && !is_size(frame->width, frame->height)) {
        return KT_FAIL(error, "the output's size is %ux%u; each side must be 1 to %d", frame->width,
                       frame->height, KT_MAX_SIZE);
    }
    const kt_rect area = kt_pass_area(pass, frame->width, frame->height);
    if (has_size && (!is_size(pass->width, pass->height) || area.width != (int32_t)pass->width ||
                     area.height != (int32_t)pass->height)) {
        return KT_FAIL(error,
                       "its size is %ux%u; each side must be 1 to %d, and the output's if it "
                       "draws to that",
                       pass->width, pass->height, KT_MAX_SIZE);
    }
    const uint32_t textures = kt_pass_textures(pass);
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target target = kt_pass_target(pass, number);
        if (!target.texture) {
            continue;
        }
        const kt_level own = kt_texture_level(target.texture, target.slice.level);
        const int32_t width = (int32_t)own.width, height = (int32_t)own.height;
        if (has_size && (width < area.width || height < area.height)) {
            return KT_FAIL(error, "its size is %dx%d, but the %s target is only %dx%d", area.width,
                           area.height, kt_target_name(number), width, height);
        }
        if (!has_size && (width != area.width || height != area.height)) {
            return KT_FAIL(error, "the %s target is %dx%d, but the %s target is %dx%d",
                           kt_target_name(uses_output ? 0 : (uint32_t)__builtin_ctz(textures)),
                           area.width, area.height, kt_target_name(number), width, height);
        }
    }
    return true;
}

static bool check_copy(const kt_pass *pass, const kt_copy *copy, kt_error *error) {
    if (!copy->source || !has_slice(copy->source, copy->slice)) {
        return KT_FAIL(error, "it has no source with a layer %u of a level %u", copy->slice.layer,
                       copy->slice.level);
    }
    if (KT_IS_SMALL && copy->skew) {
        return KT_FAIL(error, "the small library takes no skew");
    }
    if (!CHECK_ENUM(copy, target, KT_STENCIL_TARGET)) {
        return false;
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target own = kt_pass_target(pass, number);
        if (own.texture == copy->source && own.slice.level == copy->slice.level &&
            own.slice.layer == copy->slice.layer) {
            return KT_FAIL(error, "it reads a target of its own pass");
        }
    }
    const kt_texture *target = kt_pass_target(pass, copy->target).texture;
    const kt_format from = copy->source->desc.format;
    if (copy->target >= KT_MAX_COLORS) {
        return (copy->target == KT_DEPTH_TARGET ? kt_holds_depth(from) : from == KT_STENCIL8) ||
               KT_FAIL(error, "its source holds no %s", kt_target_name(copy->target));
    }
    if (!target && !(copy->target == 0 && kt_pass_uses_output(pass))) {
        return KT_FAIL(error, "the pass has no %s target", kt_target_name(copy->target));
    }
    return kt_holds_integers(from) == (target && kt_holds_integers(target->desc.format)) ||
           KT_FAIL(error, "only one of its source and its target holds integers");
}

static bool check_made_levels(const kt_pass *pass, kt_error *error) {
    if (!pass->color || kt_holds_integers(pass->color->desc.format)) {
        return KT_FAIL(error, "made_levels needs a color target that holds no integers");
    }
    return CHECK_ENUM(pass, made_levels,
                      kt_texture_level_count(pass->color) - pass->color_slice.level - 1);
}

bool kt_targets_validate(const kt_frame *frame, const kt_pass *pass, kt_error *error) {
    const uint32_t textures = kt_pass_textures(pass);
    if (pass->depth_only && (textures % (1U << KT_MAX_COLORS) || (!textures && !pass->width))) {
        return KT_FAIL(error, "a depth_only pass needs a depth target and no color target");
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        if (!check_target(pass, number, error)) {
            return false;
        }
    }
    if (pass->copy_count > 0 && !pass->copies) {
        return KT_FAIL(error, "copy_count is %u, but it has no copies", pass->copy_count);
    }
    for (uint32_t index = 0; index < pass->copy_count; index++) {
        if (!check_copy(pass, &pass->copies[index], error)) {
            return kt_blame(error, "copy", index, NULL);
        }
    }
    return check_sizes(frame, pass, error) &&
           (!pass->made_levels || check_made_levels(pass, error));
}
