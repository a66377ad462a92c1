// The random parts of a frame that a driver needs: wide targets, copies, streams and extras.
#include "random_frame.h"

#include "raster/raster.h"

#include <string.h>

// --- Targets and copies --------------------------------------------------------------------------

static kt_format format_for(random_source *random, const recipe *r, uint32_t number) {
    static const kt_format depths[] = {KT_DEPTH16, KT_DEPTH24, KT_DEPTH32F};
    if (number >= KT_MAX_COLORS) {
        return number == KT_STENCIL_TARGET ? KT_STENCIL8 : depths[random_below(random, 3)];
    }
    const kt_format format = random_format(random);
    return kt_holds_depth(format) || r->features & COMMON_CASES ? KT_RGBA8 : format;
}

// A new texture with a slice that holds the area. Only in a pass with a size may it be larger.
static void add_target(random_source *random, const recipe *r, random_frame *f, kt_pass *pass,
                       uint32_t number, kt_rect area) {
    kt_target target = kt_pass_target(pass, number);
    kt_texture_kind kind = random_below(random, 4);
    kind = kind == KT_TEXTURE_CUBE && !pass->width ? KT_TEXTURE_2D : kind;
    kind = pass->samples > 1 && one_in(random, 2) ? KT_TEXTURE_SAMPLES : kind;
    const uint32_t level = kind != KT_TEXTURE_SAMPLES && one_in(random, 4);
    const uint32_t margin = pass->width ? random_below(random, 3) : 0;
    const uint32_t width = ((uint32_t)area.width << level) + margin;
    const uint32_t height = ((uint32_t)area.height << level) + margin;
    const uint32_t side = width > height ? width : height;
    random_texture *t = &f->textures[f->texture_count++];
    t->desc = kind == KT_TEXTURE_CUBE ? (kt_texture_desc){side, side, .kind = kind, .layers = 6}
                                      : (kt_texture_desc){width, height, .kind = kind};
    t->desc.format = format_for(random, r, number);
    if (kind > KT_TEXTURE_CUBE) {
        t->desc.layers = kind == KT_TEXTURE_SAMPLES ? pass->samples : random_count(random, 3);
    }
    if (kind != KT_TEXTURE_SAMPLES && (level > 0 || one_in(random, 3))) {
        t->desc.supplied_levels = 32 - (uint32_t)__builtin_clz(side);
    }
    random_texture_fill(random, r, true, t);
    target.texture = t->texture;
    target.slice.level = level;
    target.slice.layer = kind == KT_TEXTURE_SAMPLES
                             ? 0
                             : random_below(random, kt_texture_layer_count(t->texture, level));
    target.keep = one_in(random, 2);
    if (number > 0 && number < KT_MAX_COLORS) {
        target.clear = (kt_vec4){pass->clear_color.w, -pass->clear_color.x, (float)number, 0.3f};
    }
    kt_pass_set_target(pass, number, target);
}

static bool can_copy(const kt_pass *pass, const kt_texture *source, uint32_t number) {
    for (uint32_t own = 0; own < KT_TARGET_COUNT; own++) {
        if (kt_pass_target(pass, own).texture == source) {
            return false;
        }
    }
    const kt_format format = kt_texture_describe(source).format;
    const kt_texture *target = kt_pass_target(pass, number).texture;
    if (number >= KT_MAX_COLORS) {
        return number == KT_DEPTH_TARGET ? kt_holds_depth(format) : format == KT_STENCIL8;
    }
    return target ? kt_holds_integers(format) == kt_holds_integers(kt_texture_format(target))
                  : number == 0 && kt_pass_uses_output(pass) && !kt_holds_integers(format);
}

static kt_corners random_corners(random_source *random, kt_rect rect) {
    const int32_t back = one_in(random, 4) ? rect.width : 0;
    const int32_t up = one_in(random, 4) ? rect.height : 0;
    return (kt_corners){rect.x + back, rect.y + up, rect.x + rect.width - back,
                        rect.y + rect.height - up};
}

static kt_copy random_copy(random_source *random, const kt_texture *source, kt_rect area) {
    kt_copy copy = {.source = source};
    copy.slice.level = one_in(random, 3) ? random_below(random, kt_texture_level_count(source)) : 0;
    if (kt_texture_describe(source).kind != KT_TEXTURE_SAMPLES) {
        copy.slice.layer = random_below(random, kt_texture_layer_count(source, copy.slice.level));
    }
    const kt_level level = kt_texture_level(source, copy.slice.level);
    const kt_rect from =
        random_rect(random, (kt_rect){0, 0, (int32_t)level.width, (int32_t)level.height});
    kt_rect to = random_rect(random, area);
    if (one_in(random, 3)) {
        to = (kt_rect){to.x, to.y, from.width, from.height};
    }
    copy.from = random_corners(random, from);
    copy.to = random_corners(random, to);
    copy.linear = one_in(random, 2);
    copy.scissor_test = one_in(random, 4);
    copy.scissor = random_rect(random, area);
    return copy;
}

static void add_copies(random_source *random, random_frame *f, uint32_t index, kt_rect area) {
    kt_pass *pass = &f->passes[index];
    pass->copies = f->copies[index];
    pass->copy_count = 0;
    for (int tries = 0; tries < 12 && pass->copy_count < MAX_COPIES; tries++) {
        const kt_texture *source = f->textures[random_below(random, f->texture_count)].texture;
        const uint32_t number = random_below(random, KT_TARGET_COUNT);
        if (can_copy(pass, source, number)) {
            kt_copy *copy = &f->copies[index][pass->copy_count++];
            *copy = random_copy(random, source, area);
            copy->target = number;
        }
    }
}

static void keep_targets(kt_pass *pass, const kt_pass *before) {
    *pass = *before;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        kt_target target = kt_pass_target(pass, number);
        target.keep = target.texture || number == 0;
        kt_pass_set_target(pass, number, target);
    }
}

kt_rect random_wide_targets(random_source *random, const recipe *r, random_frame *f,
                            uint32_t index) {
    kt_pass *pass = &f->passes[index];
    kt_rect area = {0, 0, (int32_t)f->frame.width, (int32_t)f->frame.height};
    if (index > 0 && one_in(random, 3)) {
        keep_targets(pass, pass - 1);
    } else {
        const bool has_output = one_in(random, 5);
        if (!has_output) {
            area.width = (int32_t)random_count(random, r->size);
            area.height = (int32_t)random_count(random, r->size);
        }
        if (one_in(random, 2)) {
            pass->width = (uint32_t)area.width;
            pass->height = (uint32_t)area.height;
        }
        for (uint32_t number = has_output ? KT_MAX_COLORS : 0; number < KT_TARGET_COUNT; number++) {
            if (one_in(random, number > 0 && number < KT_MAX_COLORS ? 4 : 2)) {
                add_target(random, r, f, pass, number, area);
            }
        }
        pass->depth_only = !has_output && kt_pass_textures(pass) % (1U << KT_MAX_COLORS) == 0;
        if (pass->depth_only && !pass->depth && !pass->width) {
            add_target(random, r, f, pass, KT_DEPTH_TARGET, area);
        }
        if (pass->color && !kt_holds_integers(kt_texture_format(pass->color))) {
            pass->made_levels =
                random_below(random, kt_texture_level_count(pass->color) - pass->color_slice.level);
        }
    }
    area = kt_pass_area(pass, f->frame.width, f->frame.height);
    add_copies(random, f, index, area);
    return area;
}

// --- Streams and extras --------------------------------------------------------------------------

// Its memory is no larger than its size, so that a sanitizer sees any read beyond it.
static kt_typed_stream random_stream(random_source *random, uint32_t vertex_count, void **memory) {
    kt_typed_stream stream = {.components = (uint8_t)random_count(random, 4)};
    stream.number = (uint8_t)random_below(random, KT_UINT_2_10_10_10 + 1);
    stream.use = one_in(random, 2) ? KT_NORMALIZED : (uint8_t)random_below(random, KT_AS_BITS + 1);
    stream.stride = random_below(random, 20);
    stream.divisor = one_in(random, 4) ? random_count(random, 3) : 0;
    stream.size = (size_t)stream.stride * vertex_count + random_count(random, 20);
    stream.data = *memory = random_bytes(random, stream.size);
    return stream;
}

static void *random_indices(random_source *random, const kt_mesh_desc *mesh, kt_streams *streams) {
    streams->index_bytes = 1U << random_below(random, 3);
    streams->restarts = one_in(random, 2);
    const bool has_strays = one_in(random, 3);
    uint8_t *memory = allocate(streams->count + 1, streams->index_bytes);
    for (uint32_t place = 0; place < streams->count; place++) {
        uint32_t index =
            (mesh->indices ? mesh->indices[place] : place) - (uint32_t)streams->base_vertex;
        if ((streams->restarts || has_strays) && one_in(random, 9)) {
            index = has_strays && one_in(random, 2) ? (uint32_t)random_bits(random) : UINT32_MAX;
        }
        const uint8_t byte = (uint8_t)index;
        const uint16_t half = (uint16_t)index;
        const void *const sized[] = {&byte, &half, &index};
        memcpy(memory + place * streams->index_bytes, sized[streams->index_bytes / 2],
               streams->index_bytes);
    }
    return memory;
}

void random_streams(random_source *random, const kt_mesh_desc *mesh, kt_draw *draw,
                    draw_data *data) {
    static const kt_topology joined[][2] = {[KT_TRIANGLES] = {KT_TRIANGLE_STRIP, KT_TRIANGLE_FAN},
                                            [KT_LINES] = {KT_LINE_STRIP, KT_LINE_LOOP},
                                            [KT_POINTS] = {KT_POINTS, KT_POINTS}};
    const kt_stream *positions = &mesh->attributes[KT_POSITION];
    const size_t bytes = positions->components * sizeof(float);
    const size_t stride = positions->stride ? positions->stride : bytes;
    data->attributes[KT_POSITION] =
        (kt_typed_stream){positions->data, stride * (mesh->vertex_count - 1) + bytes,
                          (uint32_t)stride, .components = (uint8_t)positions->components};
    kt_streams *streams = &data->streams;
    *streams = (kt_streams){data->attributes, one_in(random, 4) ? 3 : KT_ATTRIBUTE_COUNT,
                            .topology = mesh->topology};
    for (uint32_t index = 1; index < KT_ATTRIBUTE_COUNT; index++) {
        if (!one_in(random, 3)) {
            data->attributes[index] =
                random_stream(random, mesh->vertex_count, &data->memory[index]);
        }
    }
    if (one_in(random, 2)) {
        streams->topology = joined[mesh->topology][random_below(random, 2)];
    }
    streams->count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    streams->count -= one_in(random, 4) ? random_count(random, streams->count) : 0;
    streams->base_vertex = one_in(random, 3) ? (int32_t)random_below(random, 7) - 3 : 0;
    streams->instance_count = one_in(random, 3) ? random_count(random, 5) : 0;
    if (!one_in(random, 3)) {
        streams->indices = data->memory[KT_ATTRIBUTE_COUNT] = random_indices(random, mesh, streams);
    }
    draw->mesh = NULL;
    draw->first = draw->count = 0;
    draw->streams = streams;
}

static kt_feedback random_feedback(random_source *random, random_frame *f,
                                   const kt_shader *shader) {
    const uint32_t numbers = 4 + (shader == &probe_staged ? STAGED_VARYINGS
                                  : shader == &probe_many ? 4
                                                          : 0);
    const size_t floats = random_below(random, 200);
    if (f->captured_count + floats > COUNT_OF(f->effects.captured)) {
        return (kt_feedback){0};
    }
    kt_feedback feedback = {&f->effects.captured[f->captured_count], floats * sizeof(float),
                            .first = random_below(random, numbers)};
    feedback.count = random_count(random, numbers - feedback.first);
    f->captured_count += floats;
    return feedback;
}

void random_draw_extras(random_source *random, random_frame *f, kt_draw *draw, draw_data *data) {
    kt_draw_extras *extras = &data->extras;
    extras->maps_depth = one_in(random, 3);
    extras->near_depth = random_between(random, 0, 1);
    extras->far_depth = random_between(random, 0, 1);
    extras->line_rectangles = one_in(random, 2);
    extras->masked_samples = one_in(random, 5) ? (uint8_t)random_bits(random) : 0;
    extras->alpha_to_coverage = one_in(random, 4);
    for (int target = 0; target < KT_MAX_COLORS; target++) {
        extras->masked_channels[target] =
            one_in(random, 12) ? (uint8_t)random_below(random, 16) : 0;
    }
    extras->unblended_targets = one_in(random, 3) ? (uint8_t)random_bits(random) : 0;
    extras->only_vertices = one_in(random, 15);
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        extras->feedback[index] =
            one_in(random, 8) ? random_feedback(random, f, draw->shader) : (kt_feedback){0};
    }
    extras->counts = one_in(random, 2) ? &f->effects.counts[random_below(random, 3)] : NULL;
    draw->extras = extras;
}

void random_sampler_extras(random_source *random, const kt_texture *texture,
                           kt_sampler_extras *extras) {
    const uint32_t levels = kt_texture_level_count(texture);
    *extras = (kt_sampler_extras){.lod_bias = random_between(random, -2, 2)};
    extras->limits_lod = one_in(random, 2);
    extras->min_lod = random_between(random, -2, 2);
    extras->max_lod = extras->min_lod + random_between(random, 0, 4);
    extras->first_level = one_in(random, 2) ? random_below(random, levels) : 0;
    extras->level_count = random_below(random, levels - extras->first_level + 1);
    extras->anisotropy = one_in(random, 2) ? random_count(random, KT_MAX_ANISOTROPY) : 0;
    for (int k = 0; k < 4; k++) {
        extras->swizzle[k] = one_in(random, 5) ? (uint8_t)random_count(random, KT_SWIZZLE_ONE) : 0;
    }
}
