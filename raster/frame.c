// Questions about the passes and draws of a frame.
#include "raster.h"

kt_target kt_pass_target(const kt_pass *pass, uint32_t number) {
    KT_STANDARD_MODE;
    switch (number) {
    case 0: return (kt_target){pass->color, pass->color_slice, pass->keep_color, pass->clear_color};
    case KT_DEPTH_TARGET:
        return (kt_target){
            pass->depth, pass->depth_slice, pass->keep_depth, {.x = pass->clear_depth}};
    case KT_STENCIL_TARGET:
        return (kt_target){
            pass->stencil, pass->stencil_slice, pass->keep_stencil, {.x = pass->clear_stencil}};
    default: return number < KT_MAX_COLORS ? pass->more_colors[number - 1] : (kt_target){0};
    }
}

void kt_pass_set_target(kt_pass *pass, uint32_t number, kt_target target) {
    KT_STANDARD_MODE;
    if (number == 0) {
        pass->color = target.texture;
        pass->color_slice = target.slice;
        pass->keep_color = target.keep;
        pass->clear_color = target.clear;
    } else if (number < KT_MAX_COLORS) {
        pass->more_colors[number - 1] = target;
    } else if (number == KT_DEPTH_TARGET) {
        pass->depth = target.texture;
        pass->depth_slice = target.slice;
        pass->keep_depth = target.keep;
        pass->clear_depth = target.clear.x;
    } else if (number == KT_STENCIL_TARGET) {
        pass->stencil = target.texture;
        pass->stencil_slice = target.slice;
        pass->keep_stencil = target.keep;
        pass->clear_stencil =
            target.clear.x >= 0 && target.clear.x <= UINT8_MAX ? (uint8_t)target.clear.x : 0;
    }
}

const char *kt_target_name(uint32_t number) {
    static const char *const names[KT_TARGET_COUNT] = {"color",   "color 1", "color 2", "color 3",
                                                       "color 4", "color 5", "color 6", "color 7",
                                                       "depth",   "stencil"};
    return names[number];
}

uint32_t kt_pass_textures(const kt_pass *pass) {
    uint32_t bits = 0;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        bits |= (uint32_t)(kt_pass_target(pass, number).texture != NULL) << number;
    }
    return bits;
}

bool kt_pass_draws_into(const kt_pass *pass, const kt_texture *texture) {
    bool draws = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        draws |= kt_pass_target(pass, number).texture == texture;
    }
    return draws;
}

bool kt_pass_samples(const kt_pass *pass, const kt_texture *texture) {
    bool samples = false;
    for (uint32_t index = 0; !samples && index < pass->draw_count; index++) {
        samples = kt_draw_samples(&pass->draws[index], texture);
    }
    for (uint32_t index = 0; !samples && index < pass->copy_count; index++) {
        samples = pass->copies[index].source == texture;
    }
    return samples;
}

kt_rect kt_pass_area(const kt_pass *pass, uint32_t width, uint32_t height) {
    if (kt_pass_uses_output(pass)) {
        return (kt_rect){0, 0, (int32_t)width, (int32_t)height};
    }
    if (pass->width) {
        return (kt_rect){0, 0, (int32_t)pass->width, (int32_t)pass->height};
    }
    const kt_target first = kt_pass_target(pass, (uint32_t)__builtin_ctz(kt_pass_textures(pass)));
    const kt_level level = kt_texture_level(first.texture, first.slice.level);
    return (kt_rect){0, 0, (int32_t)level.width, (int32_t)level.height};
}

kt_topology kt_draw_topology(const kt_draw *draw) {
    const kt_topology own =
        draw->streams ? draw->streams->topology : kt_mesh_describe(draw->mesh)->topology;
    return own <= KT_POINTS ? own : own <= KT_TRIANGLE_FAN ? KT_TRIANGLES : KT_LINES;
}

uint32_t kt_draw_components(const kt_draw *draw, kt_attribute attribute) {
    const kt_streams *streams = draw->streams;
    if (streams) {
        return (uint32_t)attribute < streams->attribute_count
                   ? streams->attributes[attribute].components
                   : 0;
    }
    const kt_stream *own = &kt_mesh_describe(draw->mesh)->attributes[attribute];
    return own->data ? own->components : 0;
}

static bool overlaps(const kt_feedback *feedback, const void *data, size_t size) {
    const uintptr_t a = (uintptr_t)feedback->data, b = (uintptr_t)data;
    return a && b && a < b + size && b < a + feedback->size;
}

bool kt_pass_reads(const kt_pass *pass, const kt_feedback *feedback) {
    bool reads = false;
    for (uint32_t index = 0; feedback->data && index < pass->draw_count; index++) {
        const kt_streams *own = pass->draws[index].streams;
        reads |= own && overlaps(feedback, own->indices, (size_t)own->count * own->index_bytes);
        for (uint32_t attribute = 0; own && attribute < own->attribute_count; attribute++) {
            const kt_typed_stream *stream = &own->attributes[attribute];
            reads |= stream->components && overlaps(feedback, stream->data, stream->size);
        }
    }
    return reads;
}

kt_draw kt_draw_of_clear(const kt_vec4 *color, float depth) {
    KT_STANDARD_MODE;
    static const float corners[] = {-1, -1,          KT_MAX_SIZE, -1,
                                    -1, KT_MAX_SIZE, KT_MAX_SIZE, KT_MAX_SIZE};
    static const kt_typed_stream positions = {corners, sizeof corners, 2 * sizeof(float),
                                              .components = 2};
    static const kt_streams square = {&positions, 1, KT_TRIANGLE_STRIP, .count = 4};
    return (kt_draw){.name = "clear",
                     .streams = &square,
                     .transform = {{{1},
                                    {0, 1},
                                    {0},
                                    {0, 0,
                                     depth > 1   ? 1
                                     : depth > 0 ? depth
                                                 : 0,
                                     1}}},
                     .window_space = true,
                     .shader = &kt_shader_clear,
                     .uniforms = color};
}
