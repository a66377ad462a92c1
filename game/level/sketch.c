// Builds triangle lists from simple solids.
#include "level.h"

#include <math.h>
#include <stdlib.h>

kt_vec3 kt_rgb_color(kt_rgb rgb) {
    return (kt_vec3){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                     (float)(rgb & 255) / 255};
}

kt_vec3 kt_cell_center(int32_t cell) {
    return kt_hex_center(kt_cell_hex(cell), 1);
}

kt_vec3 kt_cell_corner(kt_vec3 center, int corner, float radius, float y) {
    const float degrees = (float)(60 * corner - 30);
    return (kt_vec3){center.x + radius * kt_cos_degrees(degrees), y,
                     center.z + radius * kt_sin_degrees(degrees)};
}

void kt_sketch_triangle(kt_sketch *sketch, kt_corner a, kt_corner b, kt_corner c) {
    kt_corner *corners = kt_array_push(&sketch->triangles, 3 * sizeof *corners, NULL);
    if (corners) {
        corners[0] = a;
        corners[1] = b;
        corners[2] = c;
    }
    sketch->failed |= !corners;
}

void kt_sketch_quad(kt_sketch *sketch, kt_corner a, kt_corner b, kt_corner c, kt_corner d) {
    kt_sketch_triangle(sketch, a, b, c);
    kt_sketch_triangle(sketch, a, c, d);
}

void kt_sketch_edge(kt_sketch *sketch, kt_vec3 center, int side, float inner, float outer,
                    kt_vec3 color) {
    kt_corner corners[4];
    for (int i = 0; i < 4; i++) {
        const int corner = side + (i == 1 || i == 2);
        corners[i] =
            (kt_corner){.position = kt_cell_corner(center, corner, i < 2 ? inner : outer, center.y),
                        .color = color};
    }
    kt_sketch_quad(sketch, corners[0], corners[1], corners[2], corners[3]);
}

// Rings of (width, height) around the y axis, for a solid of size 1.
typedef struct profile {
    int sides, ring_count;
    kt_vec2 rings[5];
} profile;

static const profile profiles[] = {
    [KT_BLOCK] = {4, 2, {{1.4142135f, 0}, {1.4142135f, 1}}},
    [KT_ROD] = {5, 2, {{1, 0}, {1, 1}}},
    [KT_DRUM] = {8, 2, {{1, 0}, {1, 1}}},
    [KT_BALL] = {8, 5, {{0.45f, 0}, {0.9f, 0.22f}, {1, 0.52f}, {0.8f, 0.82f}, {0.35f, 1}}},
    [KT_CASK] = {8, 4, {{0.8f, 0}, {1, 0.33f}, {1, 0.67f}, {0.8f, 1}}},
    [KT_GEM] = {5, 3, {{0.55f, 0}, {1, 0.4f}, {0, 1}}}};

typedef struct solid {
    const kt_piece *piece;
    kt_mat4 placement;
    float outline;
} solid;

// Darker towards its foot, which stands in for occlusion.
static kt_corner solid_corner(const solid *s, int ring, int side) {
    const kt_piece *piece = s->piece;
    const profile *form = &profiles[piece->form];
    const kt_vec2 at = form->rings[ring];
    const float degrees = ((float)(side % form->sides) + 0.5f) * 360 / (float)form->sides;
    const float width = at.x * (1 - piece->taper * at.y) / 2, rim = s->outline * at.x;
    const kt_vec3 own = {(piece->size.x * width + rim) * kt_sin_degrees(degrees),
                         (piece->size.y + 2 * s->outline) * at.y - s->outline,
                         (piece->size.z * width + rim) * kt_cos_degrees(degrees)};
    const float shade = s->outline > 0 ? 0.06f : 0.78f + 0.22f * at.y;
    return (kt_corner){.position = kt_mat4_point(s->placement, own),
                       .color = kt_vec3_scale(kt_rgb_color(piece->color), shade)};
}

static void add_face(kt_sketch *sketch, const solid *s, kt_corner a, kt_corner b, kt_corner c) {
    const kt_vec3 normal =
        kt_vec3_cross(kt_vec3_sub(b.position, a.position), kt_vec3_sub(c.position, a.position));
    if (kt_vec3_length(normal) > 1e-7f) {
        kt_sketch_triangle(sketch, a, s->outline > 0 ? c : b, s->outline > 0 ? b : c);
    }
}

void kt_sketch_piece(kt_sketch *sketch, const kt_piece *piece, float lift, float outline) {
    const kt_mat4 tip = kt_mat4_mul(kt_mat4_rotation((kt_vec3){1, 0, 0}, piece->pitch),
                                    kt_mat4_rotation((kt_vec3){0, 0, 1}, piece->roll));
    const kt_vec3 foot = {piece->foot.x, piece->foot.y + lift, piece->foot.z};
    const solid s = {piece, kt_mat4_mul(kt_mat4_translation(foot), tip), outline};
    const int sides = profiles[piece->form].sides, top = profiles[piece->form].ring_count - 1;
    for (int side = 0; side < sides; side++) {
        for (int ring = 0; ring < top; ring++) {
            const kt_corner low = solid_corner(&s, ring, side);
            const kt_corner high = solid_corner(&s, ring + 1, side + 1);
            add_face(sketch, &s, low, solid_corner(&s, ring, side + 1), high);
            add_face(sketch, &s, low, high, solid_corner(&s, ring + 1, side));
        }
        add_face(sketch, &s, solid_corner(&s, top, 0), solid_corner(&s, top, side),
                 solid_corner(&s, top, side + 1));
        // The camera sees an underside only on a piece that tips, or on an outline.
        if (piece->pitch != 0 || piece->roll != 0 || outline > 0) {
            add_face(sketch, &s, solid_corner(&s, 0, 0), solid_corner(&s, 0, side + 1),
                     solid_corner(&s, 0, side));
        }
    }
}

// Three decimals keep saved scenes short, and make neighbours' corners equal.
static bool set_list(const kt_sketch *sketch, size_t offset, uint32_t width, kt_entity *entity,
                     const char *property, kt_error *error) {
    const kt_corner *corners = sketch->triangles.items;
    const uint32_t count = width * 3 * sketch->triangles.count;
    float *numbers = malloc(sizeof *numbers * (count + 1));
    if (!numbers) {
        return KT_FAIL(error, "out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        const float *field = (const void *)((const char *)&corners[i / width] + offset);
        numbers[i] = floorf(field[i % width] * 1000 + 0.5f) / 1000;
    }
    const bool set = kt_set_numbers(entity, KT_COMPONENT_MESH, property, numbers, count, error);
    free(numbers);
    return set;
}

bool kt_sketch_finish(kt_sketch *sketch, kt_entity *entity, bool textured, kt_error *error) {
    const bool done =
        (!sketch->failed || KT_FAIL(error, "out of memory")) &&
        set_list(sketch, offsetof(kt_corner, position), 3, entity, "positions", error) &&
        set_list(sketch, offsetof(kt_corner, color), 3, entity, "colors", error) &&
        (!textured || set_list(sketch, offsetof(kt_corner, uv), 2, entity, "uvs", error));
    free(sketch->triangles.items);
    *sketch = (kt_sketch){0};
    return done;
}
