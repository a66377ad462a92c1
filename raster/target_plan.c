// Where a pass's targets lie in memory and in a tile, and what their formats need.
#include "plan.h"
#include "validate.h"

static void plan_format(kt_target_plan *target, kt_format format) {
    const kt_format_info *own = kt_format_describe(format);
    target->format = own->stored;
    target->words = (uint32_t)(kt_format_bytes(own->stored) / sizeof(uint32_t));
    target->integer = kt_holds_integers(format);
    target->kept_bits = UINT32_MAX;
    if (own->stored == format || own->compressed || kt_holds_depth(format)) {
        return;
    }
    if (!kt_has_bytes(own->stored) || own->word_bytes > 1 || kt_is_luminance(own)) {
        target->narrow = own;
        return;
    }
    for (int channel = 0; channel < 4; channel++) {
        target->kept_bits ^= own->bits[channel] ? 0 : 0xFFU << KT_BYTE_SHIFT(channel);
    }
    target->set_bits = ~target->kept_bits & 0xFFU << KT_BYTE_SHIFT(3);
}

static void plan_texture(kt_target_plan *target, const kt_pass *pass, const kt_texture *texture,
                         kt_slice slice) {
    const kt_level own = kt_texture_layer(texture, slice.level, slice.layer);
    target->pixels = (char *)own.pixels;
    target->stride = own.stride;
    if (texture->desc.kind == KT_TEXTURE_SAMPLES) {
        target->sample_stride =
            (const char *)kt_texture_layer(texture, 0, 1).pixels - target->pixels;
    }
    plan_format(target, kt_format_in(pass, texture->desc.format));
}

static void plan_output(kt_pass_plan *plan, const kt_frame *frame, const kt_output *output) {
    kt_target_plan *target = &plan->targets[0];
    target->pixels = output->pixels;
    target->stride = kt_output_stride(frame, output);
    if (plan->pass->convention == KT_OPENGL) {
        target->pixels += (plan->height - 1) * target->stride;
        target->stride = -target->stride;
    }
    plan_format(target, kt_format_in(plan->pass, frame->srgb ? KT_SRGBA8 : KT_RGBA8));
    plan->packing = output->format;
}

// Loading and storing can change a pixel by resolving it, packing it or limiting a depth that the
// caller wrote.
static bool stores_what_it_loads(const kt_pass_plan *plan, uint32_t number) {
    const kt_target_plan *target = &plan->targets[number];
    return target->keep && plan->packing == KT_OUTPUT_RGBA8 &&
           (plan->samples == 1 || target->sample_stride || number >= KT_MAX_COLORS) &&
           (number != KT_DEPTH_TARGET || plan->pass->depth->revision == 0);
}

void kt_plan_targets(kt_pass_plan *plan, const kt_frame *frame, const kt_output *output) {
    const kt_pass *pass = plan->pass;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target given = kt_pass_target(pass, number);
        kt_target_plan *target = &plan->targets[number];
        *target = (kt_target_plan){.keep = given.keep, .clear = given.clear};
        if (given.texture) {
            plan_texture(target, pass, given.texture, given.slice);
        } else if (number == 0 && kt_pass_uses_output(pass)) {
            plan_output(plan, frame, output);
        } else {
            plan_format(target, number == KT_STENCIL_TARGET ? KT_STENCIL8 : KT_DEPTH32F);
            continue;
        }
        if (number < KT_MAX_COLORS) {
            plan->colors |= 1U << number;
            target->first_word = plan->color_words;
            plan->color_words += target->words * plan->samples;
        }
        plan->stored |= 1U << number;
        plan->kept |= (uint32_t)target->keep << number;
        plan->lossless |= (uint32_t)stores_what_it_loads(plan, number) << number;
    }
    // A kept stencil that nothing changes need not move.
    plan->uses_stencil = pass->stencil && !pass->keep_stencil;
    for (uint32_t index = 0; index < pass->copy_count; index++) {
        plan->uses_stencil |= pass->copies[index].target == KT_STENCIL_TARGET;
        plan->drawn |= 1U << pass->copies[index].target;
    }
}

// A pass that keeps the texture only takes tiles off the list, if it has the same ones.
static void follow_clearing(const kt_pass_plan *plan, kt_target_plan *target, kt_texture *texture) {
    if (plan->samples > 1 && !target->sample_stride) { // a skew may move what is resolved
        texture->clearing = (kt_clearing){.width = 0};
        return;
    }
    const kt_clearing now = {target->keep ? texture->clearing.value : target->clear,
                             texture->revision,
                             plan->width,
                             plan->height,
                             target->format,
                             plan->samples};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a clear may hold any bits
    if (memcmp(&now, &texture->clearing, sizeof now) != 0) {
        texture->clearing = now;
        memset(texture->cleared_tiles, 0, sizeof(bool) * plan->tile_columns * plan->tile_rows);
    }
    target->cleared_tiles = texture->cleared_tiles;
}

void kt_spare_targets(kt_pass_plan *plan) {
    for (uint32_t left = plan->stored; left; left &= left - 1) {
        const uint32_t number = (uint32_t)__builtin_ctz(left);
        const kt_target given = kt_pass_target(plan->pass, number);
        if (given.texture && given.slice.level == 0 && given.slice.layer == 0) {
            follow_clearing(plan, &plan->targets[number], given.texture);
        }
    }
    const uint32_t depth = 1U << KT_DEPTH_TARGET;
    if (plan->lossless & ~plan->drawn & depth && !plan->tests_depth) {
        plan->stored &= ~depth;
        plan->targets[KT_DEPTH_TARGET].keep = false;
    }
}
