// Texels against the light formula in double precision, and baked shadows against plain geometry.
#include "lightmap_support.h"

#include <math.h>

// Half a stored step of 4/65535, and as much again for float arithmetic.
#define BOUND (4.0 / 65535)

typedef struct vector {
    double x, y, z;
} vector;

static vector widen(kt_vec3 v) {
    return (vector){(double)v.x, (double)v.y, (double)v.z};
}

static vector add_scaled(vector a, vector b, double factor) {
    return (vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector column(const kt_mat4 *m, int index) {
    return widen((kt_vec3){m->m[index][0], m->m[index][1], m->m[index][2]});
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector exact_light(const kt_draw *draw, uint32_t light_count, vector position,
                          vector normal) {
    vector sum = {0};
    for (uint32_t i = 0; i < light_count; i++) {
        const kt_light *light = (const kt_light *)draw->records + i;
        const vector to = add_scaled(widen(light->position), position, -1),
                     axis = widen(light->direction);
        const double distance = sqrt(dot(to, to)),
                     falloff = fmax(1 - distance / (double)light->radius, 0);
        double strength = light->kind == KT_DIRECTIONAL_LIGHT
                              ? -dot(normal, axis)
                              : dot(normal, to) / distance * falloff * falloff;
        if (light->kind == KT_SPOT_LIGHT) {
            strength *= fmin(fmax((-dot(to, axis) / distance - (double)light->cone_cosine) *
                                      (double)light->cone_scale,
                                  0),
                             1);
        }
        sum = add_scaled(sum, widen(light->color), fmax(strength, 0) / sqrt(dot(normal, normal)));
    }
    return sum;
}

// Normals go through the inverse transpose, whose columns are cross products over the determinant.
static vector light_at(const kt_draw *draw, size_t triangle, const double weights[3],
                       double facing) {
    const kt_mat4 *world = &((const kt_surface_uniforms *)draw->uniforms)->world;
    const double determinant = dot(column(world, 0), cross(column(world, 1), column(world, 2)));
    vector position = column(world, 3), normal = {0};
    for (int i = 0; i < 9; i++) {
        const size_t corner = 3 * triangle + (size_t)(i / 3);
        const int axis = i % 3;
        position =
            add_scaled(position, column(world, axis),
                       weights[i / 3] * (double)corner_value(draw, KT_POSITION, corner)[axis]);
        normal =
            add_scaled(normal, cross(column(world, (axis + 1) % 3), column(world, (axis + 2) % 3)),
                       facing / determinant * weights[i / 3] *
                           (double)corner_value(draw, KT_NORMAL, corner)[axis]);
    }
    return exact_light(draw, 15, position, normal);
}

typedef struct tally {
    double worst;
    uint32_t texels;
} tally;

static void check_texel(tally *seen, const kt_draw *draw, size_t triangle, const double weights[3],
                        int x, int y) {
    const int back = (int)lround((double)placement_of(draw)->back_offset * page_of(draw).width);
    assert_int_equal(back > 0, draw->cull == KT_CULL_NONE);
    for (int side = 0; side <= (back > 0); side++) {
        const uint16_t *texel = texel_of(page_of(draw), x + side * back, y);
        const vector exact = light_at(draw, triangle, weights, side ? -1 : 1);
        const double channels[3] = {exact.x, exact.y, exact.z};
        for (int i = 0; i < 3; i++) {
            seen->worst = fmax(seen->worst, fabs(texel[i] * 4.0 / 65535 - channels[i]));
        }
        seen->texels++;
    }
}

static void check_triangle(tally *seen, const kt_draw *draw, size_t triangle) {
    double c[3][2];
    texel_corners(draw, triangle, c);
    const double e1x = c[1][0] - c[0][0], e1y = c[1][1] - c[0][1], e2x = c[2][0] - c[0][0],
                 e2y = c[2][1] - c[0][1];
    for (int y = (int)fmin(fmin(c[0][1], c[1][1]), c[2][1]);
         y < fmax(fmax(c[0][1], c[1][1]), c[2][1]); y++) {
        for (int x = (int)fmin(fmin(c[0][0], c[1][0]), c[2][0]);
             x < fmax(fmax(c[0][0], c[1][0]), c[2][0]); x++) {
            const double px = x + 0.5 - c[0][0], py = y + 0.5 - c[0][1],
                         area = e1x * e2y - e1y * e2x;
            const double b = (px * e2y - py * e2x) / area, w = (e1x * py - e1y * px) / area;
            if (b > 1e-3 && w > 1e-3 && b + w < 1 - 1e-3) {
                check_texel(seen, draw, triangle, (const double[]){1 - b - w, b, w}, x, y);
            }
        }
    }
    // The filter never reads an empty texel.
    for (int i = 0; i < 12; i++) {
        assert_true(texel_of(page_of(draw), (int)(c[i / 4][0] - 0.5) + i % 2,
                             (int)(c[i / 4][1] - 0.5) + i / 2 % 2)[3] > 0);
    }
}

static void texels_match_the_oracle(void **state) {
    tally seen = {0};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        kt_scene *scene =
            open_random_level(state, seed,
                              seed % 2 ? "density='8' headroom='4'"
                                       : "density='8' headroom='4' gutter='1' atlas-size='128'",
                              "none");
        const kt_pass *pass = last_pass(scene);
        for (uint32_t index = 0; index < pass->draw_count; index++) {
            const kt_draw *draw = &pass->draws[index];
            assert_int_equal(draw->record_count, 0);
            for (size_t i = 0; i < kt_mesh_primitive_count(draw->mesh); i++) {
                check_triangle(&seen, draw, i);
            }
        }
        kt_scene_destroy(scene);
    }
    print_message("worst of %u texels: %.3g\n", seen.texels, seen.worst);
    assert_true(seen.texels > 40000);
    assert_near(seen.worst, 0, BOUND);
}

// Whether the segment meets the upright box of half-size `half` around `centre`.
static bool meets_box(vector from, vector to, vector centre, double half) {
    const vector start = add_scaled(from, centre, -1), step = add_scaled(to, from, -1);
    const double starts[] = {start.x, start.y, start.z}, steps[] = {step.x, step.y, step.z};
    double enters = 0, leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double a = (-half - starts[axis]) / steps[axis],
                     b = (half - starts[axis]) / steps[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters < leaves;
}

enum { BOXES = 30, FLOOR_TEXELS = 81 };

// The floor's texel at (x, z), given that its chart fills the square that its corners span.
static const uint16_t *floor_texel(const kt_draw *floor, vector at) {
    double c[3][2], texel[2];
    texel_corners(floor, 0, c);
    const float *a = corner_value(floor, KT_POSITION, 0), *b = corner_value(floor, KT_POSITION, 1),
                *d = corner_value(floor, KT_POSITION, 2);
    const double along_z = (at.z / 10 - (double)a[2]) / (double)(b[2] - a[2]),
                 along_x = (at.x / 10 - (double)b[0]) / (double)(d[0] - b[0]);
    for (int i = 0; i < 2; i++) {
        texel[i] = c[0][i] + along_z * (c[1][i] - c[0][i]) + along_x * (c[2][i] - c[1][i]);
    }
    return texel_of(page_of(floor), (int)texel[0], (int)texel[1]);
}

static void check_shadows(void **state, const char *kind, uint64_t seed) {
    random_source source = {seed};
    text xml = {0};
    append(&xml,
           "<scene>" CAMERA
           "<entity name='floor'><transform scale='10'/><mesh shape='plane'/></entity>"
           "<entity><transform position='1.01 5 2.01' look-at='0 0 0'/><light kind='%s' "
           "radius='30' baked='true' shadow='hard'/></entity>",
           kind);
    for (int i = 0; i < BOXES; i++) {
        append(&xml, "<entity><transform");
        append_random(&xml, "position", &source, -4, 6);
        append(&xml, "/><mesh shape='cube'/></entity>");
    }
    append(&xml, "</scene>");
    kt_scene *scene = open_path(state, scratch_text("boxes.xml", xml.data).text);
    const kt_draw *draws = last_pass(scene)->draws;
    uint32_t dark = 0, lit = 0;
    for (int i = 0; i < FLOOR_TEXELS * FLOOR_TEXELS; i++) {
        const int row = i / FLOOR_TEXELS;
        const vector at = {i % FLOOR_TEXELS / 8.0 - 5, 0, row / 8.0 - 5}, lamp = {1.01, 5, 2.01};
        const vector end = strcmp(kind, "point") == 0 ? lamp : add_scaled(at, lamp, 10);
        bool surely = false, maybe = false, buried = false;
        for (int box = 1; box <= BOXES; box++) {
            const vector centre =
                column(&((const kt_surface_uniforms *)draws[box].uniforms)->world, 3);
            surely = surely || meets_box(at, end, centre, 0.43);
            maybe = maybe || meets_box(at, end, centre, 0.57);
            buried = buried || meets_box(at, add_scaled(at, lamp, 1e-3), centre, 0.57);
        }
        const vector exact = exact_light(draws, 1, at, (vector){0, 1, 0});
        // A texel inside a box takes the light from around it.
        surely = surely && !buried;
        if (surely || !maybe) {
            assert_near(floor_texel(draws, at)[0] * 4.0 / 65535, surely ? 0 : exact.x, BOUND);
        }
        dark += surely;
        lit += !maybe;
    }
    assert_true(dark > 100 && lit > 100);
    kt_scene_destroy(scene);
}

static void shadows_fall_where_geometry_puts_them(void **state) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        check_shadows(state, "point", seed);
        check_shadows(state, "directional", seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_match_the_oracle),
        cmocka_unit_test(shadows_fall_where_geometry_puts_them),
    };
    return RUN_WITH_CONTEXT(tests);
}
