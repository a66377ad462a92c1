// The pbr shader against the formulas of glTF's appendix B and of Khronos' tone mapping, in double.
#include "shading.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

typedef struct vector {
    double x, y, z;
} vector;

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector unit(vector v) {
    const double length = sqrt(dot(v, v));
    return (vector){v.x / length, v.y / length, v.z / length};
}

static vector widen(kt_vec3 v) {
    return unit((vector){(double)v.x, (double)v.y, (double)v.z});
}

static double mix(double a, double b, double share) {
    return a * (1 - share) + b * share;
}

static double specular_brdf(double alpha, vector n, vector v, vector l, vector h) {
    const double a2 = alpha * alpha, nh = dot(n, h), nl = fabs(dot(n, l)), nv = fabs(dot(n, v));
    const double d = nh > 0 ? a2 / (pi * pow(nh * nh * (a2 - 1) + 1, 2)) : 0;
    const double g =
        2 * nl * nv / (nv * sqrt(a2 + (1 - a2) * nl * nl) + nl * sqrt(a2 + (1 - a2) * nv * nv));
    return d * g / (4 * nl * nv);
}

// The red channel, under a directional light of 1.
static double oracle(const kt_pbr_uniforms *u, vector n, vector v, vector l) {
    const vector h = unit((vector){v.x + l.x, v.y + l.y, v.z + l.z});
    const double color = (double)u->surface.color.x, w = pow(1 - fabs(dot(v, h)), 5);
    const double roughness = u->glossy ? 1 - (double)u->glossiness : (double)u->roughness;
    const double specular = specular_brdf(pow(fmax(roughness, 1.0 / 32), 2), n, v, l, h);
    const double f0 = (double)u->specular.x;
    const double most = fmax(fmax(f0, (double)u->specular.y), (double)u->specular.z);
    const double glossy = mix(color * (1 - most) / pi, specular, f0 + (1 - f0) * w);
    const double dielectric = mix(color / pi, specular, 0.04 + 0.96 * w);
    const double metal = specular * (color + (1 - color) * w);
    return pi * (u->glossy ? glossy : mix(dielectric, metal, (double)u->metallic)) *
           fmax(dot(n, l), 0);
}

static kt_pbr_uniforms plain(void) {
    return (kt_pbr_uniforms){
        .surface = kt_surface_uniforms_default(), .eye = {0, 0, 1, 0}, .roughness = 1};
}

static void face(kt_pbr_uniforms *u, kt_vec3 normal, kt_vec3 to_eye) {
    u->surface.normal_matrix = (kt_mat4){.m[2] = {normal.x, normal.y, normal.z}};
    u->eye = (kt_vec4){to_eye.x, to_eye.y, to_eye.z, 0};
}

static kt_vec4 shade(const kt_pbr_uniforms *u, const kt_light *light) {
    kt_vec4 color;
    shade_row((kt_draw){.shader = &kt_shader_pbr,
                        .uniforms = u,
                        .records = light,
                        .record_count = light != NULL},
              1, &color);
    return color;
}

static kt_light sun_from(kt_vec3 to_light) {
    return (kt_light){
        .kind = KT_DIRECTIONAL_LIGHT, .color = {1, 1, 1}, .direction = kt_vec3_scale(to_light, -1)};
}

static kt_vec3 random_vector(random_source *random, float low) {
    float parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = random_between(random, low, 1);
    }
    return (kt_vec3){parts[0], parts[1], parts[2]};
}

// Half of the lights lie in the highlight, where the error is greatest.
static void the_brdf_is_within_its_bound(void **state) {
    (void)state;
    random_source random = {17};
    for (int round = 0; round < 1200; round++) {
        kt_pbr_uniforms u = plain();
        const kt_vec3 factors = random_vector(&random, 0);
        const float roughness = factors.x * factors.x;
        u.glossy = round % 3 == 0;
        u.roughness = roughness;
        u.glossiness = 1 - roughness;
        u.metallic = factors.y;
        u.surface.color.x = factors.z;
        u.specular = random_vector(&random, 0);
        const kt_vec3 n = kt_vec3_normalize(random_vector(&random, -1));
        const kt_vec3 v =
            kt_vec3_normalize(kt_vec3_add(kt_vec3_scale(n, 0.5f), random_vector(&random, -1)));
        const kt_vec3 mirrored = kt_vec3_sub(kt_vec3_scale(n, 2 * kt_vec3_dot(n, v)), v);
        const float alpha = fmaxf(roughness * roughness, 1.0f / 1024);
        const kt_vec3 l = kt_vec3_normalize(
            kt_vec3_add(round % 2 ? mirrored : n,
                        kt_vec3_scale(random_vector(&random, -1), round % 2 ? 2 * alpha : 2)));
        face(&u, n, v);
        const kt_light sun = sun_from(l);
        const double expected = oracle(&u, widen(n), widen(v), widen(l));
        const double slant = fmin(fabs(dot(widen(n), widen(v))), fabs(dot(widen(n), widen(l))));
        assert_near(shade(&u, &sun).x, expected, expected * 1e-6 / ((double)alpha * slant) + 1e-6);
    }
}

static void worked_values(void **state) {
    (void)state;
    // Head-on, D = 1 / (pi alpha^2) and the visibility is 1/4.
    const kt_light sun = sun_from((kt_vec3){0, 0, 1});
    kt_pbr_uniforms u = plain();
    assert_near(shade(&u, &sun).x, 0.96 + 0.04 / 4, 1e-6);
    u.metallic = 1;
    u.roughness = 0.5f;
    u.surface.color.y = 0.5f;
    assert_near(shade(&u, &sun).y, 0.5 * 16 / 4, 1e-5);
    u.emissive.z = 3;
    assert_near(shade(&u, NULL).z, 3, 0);
}

static void inverse_square_lights_fade_as_in_gltf(void **state) {
    (void)state;
    const kt_pbr_uniforms u = plain();
    kt_light lamp = {
        .color = {8, 8, 8}, .position = {0.5f, 0.5f, 2}, .radius = 4, .inverse_square = true};
    const double expected = 0.97 * 8 / 4 * (1 - 1.0 / 16);
    assert_near(shade(&u, &lamp).x, expected, 1e-5);
    lamp.kind = KT_SPOT_LIGHT;
    lamp.direction = (kt_vec3){0.6f, 0, -0.8f};
    lamp.cone_cosine = 0.7f;
    lamp.cone_scale = 5;
    assert_near(shade(&u, &lamp).x, expected / 4, 1e-5);
}

static void white_shows_even_light_whatever_its_finish(void **state) {
    (void)state;
    random_source random = {3};
    for (int round = 0; round < 50; round++) {
        kt_pbr_uniforms u = plain();
        const kt_vec3 factors = random_vector(&random, 0), normal = random_vector(&random, -1);
        u.metallic = factors.x;
        u.roughness = factors.y;
        u.surface.ambient.x = factors.z;
        face(&u, normal, random_vector(&random, -1));
        assert_near(shade(&u, NULL).x, factors.z, 1e-6);
    }
}

// With the lamp and the sky on one axis, the mean over the sphere is the mean along that axis.
static void an_environment_keeps_the_average(void **state) {
    (void)state;
    enum { STEPS = 200 };
    for (int quarters = 0; quarters <= 4; quarters += 2) {
        kt_pbr_uniforms u = plain();
        u.metallic = 1;
        u.roughness = (float)quarters / 4;
        u.surface.ambient.x = 1;
        u.environment = (kt_environment){true, {1, 0, 0}, {0, 0, 1}, 0.3f, {{0, 0, 1, 0.4f}}};
        double sum = 0, least = 1, most = 0;
        for (int step = 0; step < STEPS; step++) {
            const float z = (2 * (float)step + 1) / STEPS - 1;
            const kt_vec3 direction = {sqrtf(1 - z * z), 0, z};
            face(&u, direction, direction);
            const double light = (double)shade(&u, NULL).x;
            sum += light;
            least = fmin(least, light);
            most = fmax(most, light);
        }
        assert_near(sum / STEPS, 1, 0.01);
        assert_near(least, 0.3, 0.01);
        assert_true(most > 2);
    }
}

static void tone_mapping_follows_khronos(void **state) {
    (void)state;
    random_source random = {5};
    for (int round = 0; round < 150; round++) {
        kt_pbr_uniforms u = plain();
        u.tone_mapped = true;
        u.emissive = kt_vec3_scale(random_vector(&random, 0), round % 3 ? (float)(round % 3) : 40);
        const double r = (double)u.emissive.x, g = (double)u.emissive.y, b = (double)u.emissive.z;
        const double x = fmin(fmin(r, g), b), f = x <= 0.08 ? x - x * x / 0.16 : 0.04;
        const double p = fmax(fmax(r, g), b) - f, pn = 1 - pow(1 - 0.76, 2) / (p + 1 - 2 * 0.76);
        const double kept = 1 / (0.15 * (p - pn) + 1);
        assert_near(shade(&u, NULL).y, p <= 0.76 ? g - f : mix(pn, (g - f) * pn / p, kept), 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_brdf_is_within_its_bound),
        cmocka_unit_test(worked_values),
        cmocka_unit_test(inverse_square_lights_fade_as_in_gltf),
        cmocka_unit_test(white_shows_even_light_whatever_its_finish),
        cmocka_unit_test(an_environment_keeps_the_average),
        cmocka_unit_test(tone_mapping_follows_khronos),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
