// Hashes of values, not of their bytes, so that byte order does not count.
#undef KT_BARE_MATH
#include "tape.h"

#include <inttypes.h>
#include <string.h>

static uint64_t mix(uint64_t hash, uint32_t value) {
    hash = (hash + value + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_numbers(uint64_t hash, const void *data, size_t bytes, size_t unit) {
    for (const uint8_t *at = data; bytes; at += unit, bytes -= unit) {
        uint16_t half;
        uint32_t word;
        hash = mix(hash, unit == 1   ? *at
                         : unit == 2 ? *(uint16_t *)memcpy(&half, at, 2)
                                     : *(uint32_t *)memcpy(&word, at, 4));
    }
    return hash;
}

static uint64_t mix_texture(uint64_t hash, const kt_texture *texture) {
    for (uint32_t index = 0; texture && index < kt_texture_level_count(texture); index++) {
        const kt_level level = kt_texture_level(texture, index);
        const kt_format format = kt_texture_format(texture);
        for (ptrdiff_t y = 0; y < (ptrdiff_t)level.height; y++) {
            hash = mix_numbers(hash, (const char *)level.pixels + y * level.stride,
                               level.width * kt_format_bytes(format), channel_bytes(format));
        }
    }
    return hash;
}

uint64_t take_hash(take *t, kt_context *context) {
    const bool packed = t->output_format == KT_OUTPUT_RGB565;
    const size_t bytes = (size_t)t->frame.width * t->frame.height * (packed ? 2 : 4);
    // At an odd address, which some machines would mind.
    const kt_output output = {(char *)take_allocate(t, bytes, 1) + 1, 0, t->output_format};
    kt_error error;
    if (!kt_render(context, &t->frame, &output, &error)) {
        give_up(t->name, error.message);
    }
    uint64_t hash = mix_numbers(0, output.pixels, bytes, packed ? 2 : 1);
    for (const kt_pass *p = t->frame.passes; p < t->frame.passes + t->frame.pass_count; p++) {
        hash = mix_texture(mix_texture(hash, p->color), p->depth);
    }
    return hash;
}

// Between 1/16 and 16 in size. Made without arithmetic, since the caller may be in any float mode.
static float next_float(uint64_t *state) {
    *state = mix(*state, 0);
    const uint32_t bits = ((uint32_t)*state & 0x83FFFFFF) + (123U << 23);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t math_hash(void) {
    uint64_t hash = 0, state = 0;
    for (int round = 0; round < 2000; round++) {
        kt_vec3 v[3];
        for (int i = 0; i < 3; i++) {
            v[i].x = next_float(&state);
            v[i].y = next_float(&state);
            v[i].z = next_float(&state);
        }
        const float degrees = kt_vec3_dot(kt_vec3_cross(v[0], v[1]), v[2]);
        kt_mat4 m[5] = {
            kt_mat4_mul(kt_mat4_rotation(v[0], degrees), kt_mat4_look_at(v[0], v[1], v[2])),
            kt_mat4_perspective(degrees, v[1].x, v[1].y, v[1].z),
            kt_mat4_orthographic(kt_vec3_length(v[0]), v[2].x, v[2].y, v[2].z)};
        m[3] = kt_mat4_for_normals(m[0]);
        hash = mix(hash, kt_mat4_invert(kt_mat4_mul(m[1], m[0]), &m[4]));
        const kt_box box = kt_box_transform(kt_box_include((kt_box){v[0], v[0]}, v[1]), m[0]);
        hash = mix_numbers(mix_numbers(hash, m, sizeof m, 4), &box, sizeof box, 4);
    }
    return hash;
}

void print_hash(const char *name, uint64_t hash) {
    (void)printf("%016" PRIx64 " %s\n", hash, name);
}
