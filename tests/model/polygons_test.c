// The triangles of a polygon cover it exactly: none is turned over, and their areas add up to its.
#include "model_support.h"

#include "model/polygons.h"

#include <math.h>
#include <stdlib.h>

enum { MOST = 20000 };

static kt_vec2 outline[MOST];

static double twice_area(kt_vec2 a, kt_vec2 b, kt_vec2 c) {
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

// `way` picks the plane and the direction.
static void assert_covered(const kt_vec2 *flat, uint32_t count, uint32_t start, uint32_t way) {
    static kt_vec2 turned[MOST];
    static uint32_t triangles[3 * MOST];
    kt_polygon polygon = {0};
    kt_vec3 *points = kt_polygon_start(&polygon, count);
    double whole = 0, sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kt_vec2 p = turned[i] = flat[(start + (way % 2 ? count - i : i)) % count];
        points[i] = way % 3 == 0   ? (kt_vec3){p.x, p.y, 5}
                    : way % 3 == 1 ? (kt_vec3){p.x, p.x / 2, p.y}
                                   : (kt_vec3){-7, p.y, p.x};
        whole += i > 1 ? twice_area(turned[0], turned[i - 1], p) : 0;
    }
    kt_polygon_split(&polygon, triangles);
    kt_polygon_free(&polygon);
    for (const uint32_t *t = triangles; t < triangles + 3 * (size_t)(count - 2); t += 3) {
        const double area = twice_area(turned[t[0]], turned[t[1]], turned[t[2]]);
        assert_true(area * whole >= 0);
        sum += area;
    }
    assert_near(sum, whole, 1e-9 * fabs(whole));
}

static void assert_covered_from_anywhere(const kt_vec2 *flat, uint32_t count) {
    for (uint32_t i = 0; i < 6 * count; i++) {
        assert_covered(flat, count, i / 6, i % 6);
    }
}

#define ASSERT_COVERED(...)                                      \
    assert_covered_from_anywhere((const kt_vec2[]){__VA_ARGS__}, \
                                 COUNT_OF(((const kt_vec2[]){__VA_ARGS__})))

static void awkward_outlines(void **state) {
    (void)state;
    ASSERT_COVERED({0, 0}, {4, 0}, {1, 1}, {0, 4});
    ASSERT_COVERED({4.3f, 4.4f}, {.2f, 4.4f}, {.2f, 3.7f}, {3.3f, 3.7f}, {-.1f, .7f}, {-.1f, 0},
                   {4.3f, 0}, {4.3f, .7f}, {.9f, .7f}, {4.3f, 3.7f});
    // A hole on a bridge, repeated points, a spike, and two lobes that touch.
    ASSERT_COVERED({0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1});
    ASSERT_COVERED({0, 0}, {0, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {2, 1}, {0, 4}, {0, 0});
    ASSERT_COVERED({0, 0}, {2, 0}, {2, 2}, {5, 5}, {2, 2}, {1, 1}, {0, 2});
    ASSERT_COVERED({0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1});
}

// Whole numbers put many corners on one line.
static void random_skylines_and_stars(void **state) {
    (void)state;
    random_source source = {17};
    for (uint32_t round = 0; round < 3000; round++) {
        const uint32_t half = 2 + random_below(&source, 30), count = 2 * half;
        float x = 0;
        for (uint32_t i = 0; i < half; i++, x += 1 + (float)random_below(&source, 2)) {
            const float low = (float)random_below(&source, 4);
            outline[i] = (kt_vec2){x, low};
            outline[count - 1 - i] = (kt_vec2){x, low + (float)random_below(&source, 4)};
        }
        for (uint32_t i = 0; round % 2 && i < count; i++) {
            const float reach = random_between(&source, 1, 9),
                        angle = 360.0f * (float)i / (float)count;
            outline[i] = (kt_vec2){reach * kt_cos_degrees(angle), reach * kt_sin_degrees(angle)};
        }
        assert_covered(outline, count, random_below(&source, count), random_below(&source, 6));
    }
}

static void a_long_spiral(void **state) {
    (void)state;
    for (uint32_t i = 0; i < MOST / 2; i++) {
        const float angle = 7 * (float)i, reach = 10 + angle / 90;
        const kt_vec2 way = {kt_cos_degrees(angle), kt_sin_degrees(angle)};
        outline[i] = (kt_vec2){(reach + 2) * way.x, (reach + 2) * way.y};
        outline[MOST - 1 - i] = (kt_vec2){reach * way.x, reach * way.y};
    }
    assert_covered(outline, MOST, 0, 0);
}

static void a_tangle_still_gets_its_triangles(void **state) {
    (void)state;
    enum { COUNT = 50 };
    random_source source = {3};
    kt_polygon polygon = {0};
    for (int round = 0; round < 100; round++) {
        kt_vec3 *points = kt_polygon_start(&polygon, COUNT);
        for (int i = 0; i < COUNT; i++) {
            points[i].x = (float)random_below(&source, 5);
            points[i].y = i == round ? NAN : (float)random_below(&source, 5);
        }
        uint32_t triangles[3 * (COUNT - 2)];
        uint64_t used = 0;
        kt_polygon_split(&polygon, triangles);
        for (size_t i = 0; i < COUNT_OF(triangles); i++) {
            used |= (uint64_t)1 << triangles[i];
        }
        assert_int_equal(used, ((uint64_t)1 << COUNT) - 1);
    }
    kt_polygon_free(&polygon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_outlines), cmocka_unit_test(random_skylines_and_stars),
        cmocka_unit_test(a_long_spiral), cmocka_unit_test(a_tangle_still_gets_its_triangles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
