// Charts, second UV sets and packing.
#include "build_settings.h"
#include "lightmap_support.h"
#include "scene/lightmap/geometry.h"

#include <math.h>

static void weights_have_their_worked_values(void **state) {
    (void)state;
    kt_weights at;
    const kt_flat_triangle plain = {{{0, 0}, {4, 0}, {0, 4}}},
                           thin = {{{0, 0}, {1024, 0}, {1024, 0.25f}}};
    assert_near(kt_flat_nearest(&plain, (kt_vec2){1.5f, 0.5f}, &at), -1, 0);
    assert_true(1 - at.b - at.c == 0.5f && at.b == 0.375f && at.c == 0.125f);
    assert_near(kt_flat_nearest(&thin, (kt_vec2){768, 0.0625f}, &at), -1, 0);
    assert_true(at.b == 0.5f && at.c == 0.25f);
    assert_near(kt_flat_nearest(&plain, (kt_vec2){1, -0.5f}, &at), 0.25, 0);
    assert_true(at.b == 0.25f && at.c == 0);
    // The top and left edges are covered, and the third is only touched.
    assert_near(kt_flat_nearest(&plain, (kt_vec2){1, 0}, &at), -1, 0);
    assert_near(kt_flat_nearest(&plain, (kt_vec2){0, 1}, &at), -1, 0);
    assert_near(kt_flat_nearest(&plain, (kt_vec2){2, 2}, &at), 0, 0);
}

// A strip of quads. Its edges are at radius[0] and radius[1], `rise` apart, and it climbs by
// `climb` with each quad.
static kt_scene *open_strip(void **state, int quads, float degrees, const float radius[2],
                            float rise, float climb) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    text xml = {0};
    append(&xml, "<scene><lightmaps density='8'/>" CAMERA BAKED_SUN
                 "<entity name='strip'><mesh positions='");
    for (int i = 0; i < 6 * quads; i++) {
        const int along = i / 6 + corners[i % 6][0], edge = corners[i % 6][1];
        const float angle = degrees * (float)along;
        append(&xml, "%.5f %.5f %.5f ", (double)(radius[edge] * kt_sin_degrees(angle)),
               (double)(rise * (float)edge + climb * (float)along),
               (double)(radius[edge] * kt_cos_degrees(angle)));
    }
    append(&xml, "'/></entity></scene>");
    return open_path(state, scratch_text("strip.xml", xml.data).text);
}

static bool share_a_uv(const kt_draw *draw, size_t a, size_t b) {
    for (size_t i = 0; i < 9; i++) {
        const float *p = corner_value(draw, KT_UV2, 3 * a + i / 3),
                    *q = corner_value(draw, KT_UV2, 3 * b + i % 3);
        if (p[0] == q[0] && p[1] == q[1]) {
            return true;
        }
    }
    return false;
}

static void a_cylinder_falls_into_five_charts(void **state) {
    kt_scene *scene = open_strip(state, 16, 22.5f, (const float[]){1, 1}, 1, 0);
    assert_int_equal(bake(scene).charts, 5);
    // Faces 14 to 2, then 3 to 5, 6 to 8, 9 to 11, and 12 and 13.
    for (size_t face = 0; face < 16; face++) {
        const bool ends_chart = face == 2 || face == 5 || face == 8 || face == 11 || face == 13;
        assert_int_equal(share_a_uv(draw_named(scene, "strip"), 2 * face, (2 * face + 3) % 32),
                         !ends_chart);
    }
    kt_scene_destroy(scene);
}

typedef struct claim {
    const void *page;
    const kt_draw *draw;
    size_t triangle;
    double corners[3][2];
} claim;

static double cross(const double *o, const double *a, const double *b) {
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
}

// How far `b` lies beyond the best edge of `a`; negative when no edge parts them.
static double clearance(const claim *a, const claim *b) {
    const double side = cross(a->corners[0], a->corners[1], a->corners[2]) > 0 ? -1 : 1;
    double best = -1e9;
    for (int edge = 0; edge < 3; edge++) {
        const double *from = a->corners[edge], *to = a->corners[(edge + 1) % 3];
        double least = 1e9;
        for (int i = 0; i < 3; i++) {
            least = fmin(least, side * cross(from, to, b->corners[i]) /
                                    hypot(to[0] - from[0], to[1] - from[1]));
        }
        best = fmax(best, least);
    }
    return best;
}

static double gap_between_boxes(const claim *a, const claim *b) {
    double gap = -1e9;
    for (int axis = 0; axis < 4; axis++) {
        double least = 1e9;
        for (int i = 0; i < 9; i++) {
            const double step = a->corners[i / 3][axis / 2] - b->corners[i % 3][axis / 2];
            least = step * (axis % 2 ? 1 : -1) < least ? step * (axis % 2 ? 1 : -1) : least;
        }
        gap = least > gap ? least : gap;
    }
    return gap;
}

static size_t root_of(const size_t *parents, size_t at) {
    while (parents[at] != at) {
        at = parents[at];
    }
    return at;
}

// No two triangles overlap, and those that no chain of shared corners joins keep two gutters apart.
static void assert_apart(kt_scene *scene, double gutter) {
    enum { MOST = 2048 };
    claim *claims = test_calloc(MOST, sizeof *claims);
    size_t count = 0, parents[MOST];
    const kt_pass *pass = last_pass(scene);
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_draw *draw = &pass->draws[index];
        for (size_t i = 0; i < kt_mesh_primitive_count(draw->mesh) && count < MOST; i++, count++) {
            claims[count] = (claim){.page = page_of(draw).pixels, .draw = draw, .triangle = i};
            texel_corners(draw, i, claims[count].corners);
            parents[count] = count;
            for (size_t j = 0; j < i; j++) {
                if (share_a_uv(draw, i, j)) {
                    parents[root_of(parents, count - i + j)] = count;
                }
            }
        }
    }
    assert_true(count > 0 && count < MOST);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (claims[i].page == claims[j].page &&
                gap_between_boxes(&claims[i], &claims[j]) < 2 * gutter) {
                assert_int_equal(root_of(parents, i), root_of(parents, j));
                assert_true(fmax(clearance(&claims[i], &claims[j]),
                                 clearance(&claims[j], &claims[i])) > -1e-3);
            }
        }
    }
    test_free(claims);
}

static void a_spiral_ramp_is_cut_where_it_would_overlap(void **state) {
    kt_scene *scene = open_strip(state, 50, 20, (const float[]){3, 2}, 0, 0.05f);
    assert_int_equal(bake(scene).charts, 3);
    assert_apart(scene, 2);
    kt_scene_destroy(scene);
}

static bool is_other(void *tested, uint32_t triangle) {
    return triangle != *(uint32_t *)tested;
}

static bool count_candidate(void *count, uint32_t triangle) {
    (void)triangle;
    ++*(uint32_t *)count;
    return false;
}

// Slivers around the centre, or around a point of the rim. The last one may lie across others.
static void a_fan_is_searched_without_trying_every_pair(void **state) {
    (void)state;
    enum { BLADES = 4000 };
    for (int kind = 0; kind < 4; kind++) {
        kt_overlaps index;
        assert_true(kt_overlaps_reserve(&index, BLADES));
        for (uint32_t i = 0; i < BLADES; i++) {
            const uint32_t place = kind >= 2 && i == BLADES - 1 ? 1234 : i + 1;
            kt_flat_triangle flat = {{kind % 2 ? (kt_vec2){1, 0} : (kt_vec2){0, 0}}};
            for (uint32_t end = 0; end < 2; end++) {
                const float degrees = 360.0f * (float)(place + end) / (BLADES + 2);
                flat.corners[1 + end] = (kt_vec2){kt_cos_degrees(degrees), kt_sin_degrees(degrees)};
            }
            kt_overlaps_add(&index, i, flat);
        }
        kt_overlaps_build(&index);
        index.tolerance = 1e-6;
        uint32_t candidates = 0;
        for (uint32_t i = 0; i < BLADES; i++) {
            assert_int_equal(kt_overlaps_any(&index, i, is_other, &i),
                             kind >= 2 && (i == 1233 || i == BLADES - 1));
            assert_false(kt_overlaps_any(&index, i, count_candidate, &candidates));
        }
        assert_in_range(candidates, BLADES / 2, 20 * BLADES);
        kt_overlaps_free(&index);
    }
}

static void random_charts_keep_their_distance(void **state) {
    static const char *const coarser[] = {"sphere.mesh.segments=12", "torus.mesh.segments=9",
                                          "cone.mesh.segments=7", "capsule.mesh.segments=10"};
    for (uint64_t seed = 1; seed <= 9; seed++) {
        char settings[96];
        const int gutter = 1 + (int)(seed % 3);
        snprintf(settings, sizeof settings, "gutter='%d' density='%d' atlas-size='%d'", gutter,
                 (int)seed, 32 << seed % 4);
        kt_scene *scene = open_random_level(state, seed, settings, "none");
        for (size_t i = 0; i < COUNT_OF(coarser); i++) {
            assign(scene, coarser[i]);
        }
        assert_apart(scene, gutter);
        kt_scene_destroy(scene);
    }
}

// Two triangles that make a unit square, with `uvs` as the second set of their six corners.
static void write_square(const float uvs[12]) {
    if (!KT_HAVE_ASSIMP) {
        skip();
    }
    text file = {0};
    append(&file, "xof 0303txt 0032\nFrame Tile { Mesh Tile { 6; 0;0;0;, 1;0;0;, 1;1;0;, 0;0;0;, "
                  "1;1;0;, 0;1;0;;\n"
                  "2; 3;2,1,0;, 3;5,4,3;;\nMeshTextureCoords { 6; 0;0;, 0;0;, 0;0;, 0;0;, 0;0;, "
                  "0;0;; }\nFVFData { 258; 12;");
    for (int i = 0; i < 12; i++) {
        uint32_t bits;
        memcpy(&bits, &uvs[i], sizeof bits);
        append(&file, " %u%c", bits, i < 11 ? ',' : ';');
    }
    append(&file, " } } }\n");
    scratch_text("square.x", file.data);
}

#define SQUARE(name, scale) \
    "<entity name='" name "'><transform scale='" scale "'/><mesh src='square.x'/></entity>"

static void own_uvs_are_packed_by_area(void **state) {
    write_square((const float[]){0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1});
    kt_scene *scene = open_text(
        state, "<scene><lightmaps density='8' atlas-size='64'/>" CAMERA BAKED_SUN SQUARE(
                   "small", "2 1 1") SQUARE("large", "4") SQUARE("middle", "2") "</scene>");
    static const struct {
        const char *name;
        int side, x, y;
    } expected[] = {{"large", 32, 0, 0}, {"middle", 16, 36, 0}, {"small", 12, 0, 36}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const kt_lightmap_placement *place = placement_of(draw_named(scene, expected[i].name));
        assert_near(place->scale.x * 64, expected[i].side, 0);
        assert_near(place->offset.x * 64, expected[i].x + 2, 0);
        assert_near(place->offset.y * 64, expected[i].y + 2, 0);
    }
    const kt_draw *middle = draw_named(scene, "middle");
    assert_near(placement_of(middle)->offset.x + placement_of(middle)->scale.x / 2, 0.71875, 0);
    assert_near(placement_of(middle)->offset.y + placement_of(middle)->scale.y / 2, 0.15625, 0);
    assert_null(kt_scene_bake_notes(scene)[0]);
    // The square is lit from the front, and its gutter repeats that light.
    assert_int_equal(texel_of(page_of(middle), 46, 10)[0], 16384);
    assert_int_equal(texel_of(page_of(middle), 36, 0)[0], 16384);
    assign(scene, "small.transform.scale=4");
    assert_int_equal(bake(scene).pages, 2);
    assert_near(bake(scene).density, 8, 0);
    kt_scene_destroy(scene);
}

static void unsound_uvs_are_named_and_replaced(void **state) {
    static const struct {
        float uvs[12];
        const char *note;
    } cases[] = {{{0, 0, 1, 0, 1, 1, 0, 0, 1, 0.5f, 0, 1}, "set overlaps"},
                 {{0, 0, 2, 0, 2, 1, 0, 0, 2, 1, 0, 1}, "range 0 to 1"},
                 {{0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0}, "no area"},
                 // Sound, but at this size its two islands would share texels.
                 {{0.01f, 0, 1, 0, 1, 0.99f, 0, 0.01f, 0.99f, 1, 0, 1}, NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_square(cases[i].uvs);
        kt_scene *scene = open_text(state, "<scene>" CAMERA BAKED_SUN SQUARE("a", "4")
                                               SQUARE("b", "2") "</scene>");
        assert_apart(scene, 2);
        assert_true(share_a_uv(draw_named(scene, "a"), 0, 1));
        const char *const *notes = kt_scene_bake_notes(scene);
        if (cases[i].note) {
            assert_contains(notes[0], "square.x: mesh \"Tile\"");
            assert_contains(*notes++, cases[i].note);
        }
        assert_null(notes[0]);
        assert_null(kt_scene_missing(scene)[0]);
        kt_scene_destroy(scene);
    }
}

static void the_density_suits_tiny_and_huge_scenes(void **state) {
    kt_scene *scene = open_text(
        state,
        "<scene><lightmaps memory-limit='1'/>" CAMERA BAKED_SUN
        "<entity name='floor'><transform scale='20'/><mesh shape='plane'/></entity></scene>");
    assert_near(bake(scene).density, 8, 0);
    assert_int_equal(bake(scene).texels, 161 * 161);
    assign(scene, "floor.transform.scale=0.001");
    assert_in_range(bake(scene).texels, 128 * 128, 257 * 257);
    assert_null(kt_scene_bake_notes(scene)[0]);
    assign(scene, "floor.transform.scale=1e6");
    assert_in_range(bake(scene).bytes, 1 << 19, 1 << 20);
    assert_contains(kt_scene_bake_notes(scene)[0], "density was lowered from 8");
    static const char *const degenerate[] = {"0", "1 1 0", "1e-30", "1e12 1 1e-12"};
    for (size_t i = 0; i < COUNT_OF(degenerate); i++) {
        char assignment[64];
        snprintf(assignment, sizeof assignment, "floor.transform.scale=%s", degenerate[i]);
        assign(scene, assignment);
        assert_in_range(bake(scene).bytes, 1, 1 << 20);
    }
    kt_scene_destroy(scene);
}

static void charts_that_never_fit_are_refused(void **state) {
    kt_error error;
    kt_scene *scene = open_random_level(state, 1, "gutter='16' memory-limit='1'", "none");
    assert_null(kt_scene_frame(scene, NULL, &error));
    assert_contains(error.message, "raise memory-limit");
    assign(scene, "lightmaps.gutter=1");
    assert_int_equal(bake(scene).instances, 7);
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_have_their_worked_values),
        cmocka_unit_test(a_cylinder_falls_into_five_charts),
        cmocka_unit_test(a_spiral_ramp_is_cut_where_it_would_overlap),
        cmocka_unit_test(a_fan_is_searched_without_trying_every_pair),
        cmocka_unit_test(random_charts_keep_their_distance),
        cmocka_unit_test(own_uvs_are_packed_by_area),
        cmocka_unit_test(unsound_uvs_are_named_and_replaced),
        cmocka_unit_test(the_density_suits_tiny_and_huge_scenes),
        cmocka_unit_test(charts_that_never_fit_are_refused),
    };
    return RUN_WITH_CONTEXT(tests);
}
