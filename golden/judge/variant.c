#include "variant.h"

#include <stdlib.h>
#include <string.h>

// `memory` is NULL while the blocks are only being measured.
typedef struct copier {
    kt_variant *variant;
    size_t used;
} copier;

static const void *copy_block(copier *to, const kt_shader *shader, const kt_layout *layout,
                              const void *data, uint32_t count) {
    const size_t bytes = (size_t)layout->size * count, align = _Alignof(max_align_t);
    if (!data || bytes == 0) {
        return data;
    }
    kt_variant *variant = to->variant;
    char *copy = variant->memory ? memcpy(variant->memory + to->used, data, bytes) : NULL;
    variant->blocks[variant->block_count++] = (kt_variant_block){shader, layout, copy, count};
    to->used += (bytes + align - 1) / align * align;
    return copy;
}

// Returns the bytes that the blocks take.
static size_t copy_blocks(kt_variant *variant) {
    copier to = {variant, 0};
    const void *source = NULL, *records = NULL;
    size_t source_bytes = 0;
    variant->block_count = 0;
    for (kt_draw *draw = variant->draws; draw < variant->draws + variant->draw_count; draw++) {
        const kt_shader *shader = draw->shader;
        if (!shader) {
            continue;
        }
        const size_t bytes = (size_t)shader->record.size * draw->record_count;
        if (bytes > 0) {
            if (draw->records != source || bytes != source_bytes) {
                source = draw->records;
                source_bytes = bytes;
                records =
                    copy_block(&to, shader, &shader->record, draw->records, draw->record_count);
            }
            draw->records = records;
        }
        draw->uniforms = copy_block(&to, shader, &shader->uniforms, draw->uniforms, 1);
    }
    return to.used;
}

static void copy_draws(kt_variant *variant) {
    const kt_frame *frame = variant->original;
    variant->frame = *frame;
    variant->frame.passes = variant->passes;
    kt_draw *next = variant->draws;
    kt_sampler *samplers = variant->more_samplers;
    kt_copy *copies = variant->copies;
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        const kt_pass *pass = &frame->passes[index];
        variant->passes[index] = *pass;
        variant->passes[index].draws = next;
        variant->passes[index].copies = copies;
        for (uint32_t copy = 0; copy < pass->copy_count; copy++) {
            *copies++ = pass->copies[copy];
        }
        for (uint32_t draw = 0; draw < pass->draw_count; draw++, next++) {
            *next = pass->draws[draw];
            if (next->more_sampler_count > 0) {
                next->more_samplers = memcpy(samplers, next->more_samplers,
                                             next->more_sampler_count * sizeof *samplers);
                samplers += next->more_sampler_count;
            }
        }
    }
}

static bool note_if_carried(kt_variant *variant, uint32_t writer, kt_target target,
                            kt_error *error) {
    const kt_pass *passes = variant->original->passes;
    const kt_texture_desc desc = kt_texture_describe(target.texture);
    const bool is_part = passes[writer].width || desc.layers > 1 || desc.kind == KT_TEXTURE_CUBE ||
                         desc.supplied_levels > 1;
    bool carried = target.keep || is_part;
    for (uint32_t index = 0; index < writer; index++) {
        if (kt_pass_draws_into(&passes[index], target.texture)) {
            return true;
        }
        carried = carried || kt_pass_samples(&passes[index], target.texture);
    }
    if (!carried) {
        return true;
    }
    kt_texture *original = kt_texture_copy(target.texture, error);
    variant->carried[variant->carried_count++] = (kt_carried_target){target.texture, original};
    return original;
}

static bool note_feedback(kt_variant *variant) {
    uint32_t room = 0;
    for (const kt_draw *draw = variant->draws; draw < variant->draws + variant->draw_count;
         draw++) {
        for (int index = 0; draw->extras && index < KT_MAX_FEEDBACK; index++) {
            const kt_feedback own = draw->extras->feedback[index];
            if (!own.data) {
                continue;
            }
            kt_carried_bytes *list = kt_room_for_one(
                variant->feedback, (uint32_t)variant->feedback_count, &room, sizeof *list);
            variant->feedback = list ? list : variant->feedback;
            void *original = list ? malloc(own.size + 1) : NULL;
            if (!original) {
                return false;
            }
            list[variant->feedback_count++] =
                (kt_carried_bytes){own.data, memcpy(original, own.data, own.size), own.size};
        }
    }
    return true;
}

bool kt_variant_create(kt_variant *variant, const kt_frame *frame, kt_error *error) {
    const size_t pass_count = frame->pass_count;
    *variant = (kt_variant){.original = frame};
    size_t more_samplers = 0, copies = 0, anisotropic = 0;
    for (size_t index = 0; index < pass_count; index++) {
        copies += frame->passes[index].copy_count;
        variant->draw_count += frame->passes[index].draw_count;
        for (uint32_t draw = 0; draw < frame->passes[index].draw_count; draw++) {
            const kt_draw *own = &frame->passes[index].draws[draw];
            more_samplers += own->more_sampler_count;
            for (int slot = 0; slot < (int)kt_draw_slot_count(own); slot++) {
                anisotropic += kt_is_anisotropic(kt_draw_sampler(own, slot));
            }
        }
    }
    variant->more_samplers = calloc(more_samplers + 1, sizeof *variant->more_samplers);
    variant->anisotropic = calloc(anisotropic + 1, sizeof *variant->anisotropic);
    variant->passes = calloc(pass_count + 1, sizeof *variant->passes);
    variant->skews = calloc(pass_count + 1, sizeof *variant->skews);
    variant->carried = calloc(KT_TARGET_COUNT * pass_count + 1, sizeof *variant->carried);
    variant->copies = calloc(copies + 1, sizeof *variant->copies);
    variant->draws = calloc(variant->draw_count + 1, sizeof *variant->draws);
    variant->meshes = calloc(variant->draw_count + 1, sizeof(kt_mesh *));
    variant->blocks = calloc(2 * variant->draw_count + 1, sizeof *variant->blocks);
    if (!variant->passes || !variant->skews || !variant->carried || !variant->draws ||
        !variant->meshes || !variant->blocks || !variant->more_samplers || !variant->copies ||
        !variant->anisotropic) {
        return KT_FAIL(error, "out of memory for a copy of the frame");
    }
    copy_draws(variant);
    variant->memory = malloc(copy_blocks(variant) + 1);
    if (!variant->memory || !note_feedback(variant)) {
        return KT_FAIL(error, "out of memory for a copy of the frame's uniforms and feedback");
    }
    for (uint32_t index = 0; index < pass_count; index++) {
        for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
            const kt_target target = kt_pass_target(&frame->passes[index], number);
            if (target.texture && !note_if_carried(variant, index, target, error)) {
                return false;
            }
        }
    }
    kt_variant_reset(variant);
    return true;
}

static void release_meshes(kt_variant *variant) {
    for (size_t index = 0; variant->meshes && index < variant->draw_count; index++) {
        kt_mesh_release(variant->meshes[index]);
        variant->meshes[index] = NULL;
    }
}

void kt_variant_destroy(kt_variant *variant) {
    release_meshes(variant);
    for (size_t index = 0; index < variant->carried_count; index++) {
        kt_texture_release(variant->carried[index].original);
    }
    for (size_t index = 0; index < variant->feedback_count; index++) {
        free(variant->feedback[index].original);
    }
    free(variant->feedback);
    free(variant->copies);
    free(variant->passes);
    free(variant->skews);
    free(variant->carried);
    free(variant->draws);
    free(variant->meshes);
    free(variant->blocks);
    free(variant->memory);
    free(variant->more_samplers);
    free(variant->anisotropic);
    kt_driver_mips_free(&variant->mips);
}

static void use_driver_mips(kt_variant *variant, bool drifted) {
    for (kt_draw *draw = variant->draws; draw < variant->draws + variant->draw_count; draw++) {
        for (uint32_t slot = 0; slot < kt_draw_slot_count(draw); slot++) {
            kt_sampler *sampler = kt_variant_sampler(draw, slot);
            sampler->texture = kt_driver_mips_find(&variant->mips, sampler->texture, drifted);
        }
    }
}

void kt_variant_reset(kt_variant *variant) {
    kt_variant_reset_drifting(variant, KT_DRIFT_NONE);
}

void kt_variant_reset_drifting(kt_variant *variant, kt_mip_drift drift) {
    release_meshes(variant);
    copy_draws(variant);
    if (variant->mips.count > 0) {
        use_driver_mips(variant, drift == variant->mips.recipe.drift);
    }
    (void)copy_blocks(variant);
    for (size_t index = 0; index < variant->carried_count; index++) {
        kt_texture_assign(variant->carried[index].texture, variant->carried[index].original);
    }
    for (size_t index = 0; index < variant->feedback_count; index++) {
        const kt_carried_bytes *own = &variant->feedback[index];
        memcpy(own->data, own->original, own->size);
    }
    for (uint32_t pass = 0; kt_variant_is_coarse(variant) && pass < variant->frame.pass_count;
         pass++) {
        kt_variant_skew(variant, pass, (kt_skew){0});
    }
}

kt_draw *kt_variant_draws(const kt_variant *variant, uint32_t pass) {
    return variant->draws + (variant->passes[pass].draws - variant->draws);
}

void kt_variant_skew(kt_variant *variant, uint32_t pass, kt_skew skew) {
    variant->skews[pass] = skew;
    variant->skews[pass].grids = variant->grids;
    kt_draw *draws = kt_variant_draws(variant, pass);
    for (uint32_t index = 0; index < variant->passes[pass].draw_count; index++) {
        draws[index].skew = &variant->skews[pass];
    }
    kt_copy *copies = variant->copies + (variant->passes[pass].copies - variant->copies);
    for (uint32_t index = 0; index < variant->passes[pass].copy_count; index++) {
        copies[index].skew = &variant->skews[pass];
    }
}
