// Every shadow filter under every kind of light, with moving meshes and under the legacy preset.
#include "scenes.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { SIDE = 64 };

static const char *const filters[] = {"hard", "pcf", "esm", "vsm"};
static const char *const kinds[] = {"directional", "spot", "point"};
static const double units[] = {0.001, 1, 1e5};

__attribute__((format(printf, 2, 3))) static void set(kt_scene *scene, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assign(scene, text);
}

// From above, 16 pixels to the unit: a unit cube on a floor, lit from -X.
static kt_scene *open_yard(void **state, const char *kind, const char *filter, double unit) {
    return open_text(
        state,
        "<scene width='%d' height='%d'><entity name='camera'>"
        "<transform position='0 %g 0' look-at='0 0 0'/>"
        "<camera projection='orthographic' ortho-height='%g' near='0' far='%g'/></entity>"
        "<entity name='lamp'><transform position='%g %g 0' look-at='0 0 0'/>"
        "<light kind='%s' shadow='%s' shadow-size='256' radius='%g' cone='70'/></entity>"
        "<entity name='floor'><transform scale='%g'/><mesh shape='plane'/></entity>"
        "<entity name='thing'><transform position='0 %g 0' scale='%g'/><mesh "
        "shape='cube'/></entity>"
        "</scene>",
        SIDE, SIDE, 3 * unit, 4 * unit, 6 * unit, -3 * unit, 3 * unit, kind, filter, 40 * unit,
        4 * unit, unit / 2, unit);
}

static int red_at(const kt_image *image, uint32_t x, uint32_t y) {
    return (int)(pixel_at(image, x, y) >> 24);
}

static int draw_red(void **state, kt_scene *scene, uint32_t x, uint32_t y) {
    return (int)(draw_pixel(state, scene, x, y) >> 24);
}

static uint32_t count_darkened(void **state, kt_scene *scene, const char *filter) {
    assign(scene, "lamp.light.shadow=none");
    kt_image lit = draw(state, scene);
    set(scene, "lamp.light.shadow=%s", filter);
    kt_image shadowed = draw(state, scene);
    uint32_t count = 0;
    for (uint32_t i = 0; i < lit.width * lit.height; i++) {
        count += red_at(&lit, i, 0) > red_at(&shadowed, i, 0) + 2;
    }
    kt_image_free(&lit);
    kt_image_free(&shadowed);
    return count;
}

static const kt_light *light_of(kt_scene *scene) {
    return last_pass(scene)->draws[0].records;
}

static void shadows_fall_in_the_same_place_at_every_scale(void **state) {
    for (size_t i = 0; i < 12 * COUNT_OF(units); i++) {
        kt_scene *scene = open_yard(state, kinds[i % 3], filters[i / 3 % 4], units[i / 12]);
        kt_image image = draw(state, scene);
        // The shadow runs from the cube's base at x = 0.5, to 1.5 under a sun and 2.25 otherwise.
        for (uint32_t x = SIDE / 2 + 8; x < (i % 3 ? SIDE : SIDE / 2 + 23); x++) {
            assert_in_range(red_at(&image, x, SIDE / 2), 0, 2);
        }
        assert_true(red_at(&image, SIDE / 2 - 10, SIDE / 2) > 100);
        assert_true(red_at(&image, SIDE / 2, SIDE / 2) > 100);
        assert_true(red_at(&image, SIDE / 2 + 9, SIDE / 2 + 17) > 100);
        kt_image_free(&image);
        kt_scene_destroy(scene);
    }
}

static void convex_surfaces_have_no_acne(void **state) {
    static const char *const shapes[] = {"plane", "cube", "sphere", "cylinder"};
    random_source random = {11};
    for (size_t i = 0; i < 96; i++) {
        const double unit = units[random_below(&random, COUNT_OF(units))];
        kt_scene *scene = open_yard(state, kinds[i % 3], "none", unit);
        kt_entity_destroy(kt_scene_find(scene, "floor", NULL));
        set(scene, "thing.mesh.shape=%s", shapes[i / 12 % 4]);
        set(scene, "thing.transform.scale=%g", 2 * unit);
        const double angle = (double)random_between(&random, 0, 7);
        const double height = (double)random_between(&random, 0.6f, 3);
        set(scene, "lamp.transform.position=%g %g %g", 2 * cos(angle) * unit, height * unit,
            2 * sin(angle) * unit);
        set(scene, "lamp.light.cone=%d", 40 + (int)random_below(&random, 140));
        const uint32_t count = count_darkened(state, scene, filters[i / 3 % 4]);
        if (count) {
            FAIL_TEST("%u spots on a %s, %s %s", count, shapes[i / 12 % 4], kinds[i % 3],
                      filters[i / 3 % 4]);
        }
        kt_scene_destroy(scene);
    }
}

// The camera and the lamp are inside the cube, so every face and every seam of the map is in use.
static void a_room_has_no_seams(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(filters); i++) {
        kt_scene *scene =
            open_text(state,
                      "<scene width='%d' height='%d'><entity name='camera'><transform look-at='0 "
                      "%d 0'/><camera fov='85'/></entity>"
                      "<entity name='lamp'><transform position='0.5 %g 0.3'/><light radius='20' "
                      "intensity='2'/></entity>"
                      "<entity><transform scale='4'/><mesh shape='cube'/><material "
                      "cull='none'/></entity></scene>",
                      SIDE, SIDE, i % 2 ? 1 : -1, i % 2 ? 1.3 : -1.6);
        assert_int_equal(count_darkened(state, scene, filters[i / 2]), 0);
        assert_true(draw_red(state, scene, SIDE / 2, SIDE / 2) > 100);
        kt_scene_destroy(scene);
    }
}

// Its long, thin triangles cross the plane of the lamp, where depth changes fastest.
static void a_tall_post_beside_a_lamp_has_no_acne(void **state) {
    random_source random = {13};
    for (size_t i = 0; i < 120; i++) {
        const double x = (double)random_between(&random, -0.5f, 0.5f);
        const double z = (double)random_between(&random, 0.5f, 2);
        kt_scene *scene = open_text(
            state,
            "<scene width='32' height='256'><entity name='camera'><transform position='0 0 3'/>"
            "<camera projection='orthographic' ortho-height='3'/></entity>"
            "<entity name='lamp'><transform position='%g 1.5 %g'/><light shadow-size='96' "
            "intensity='3'/></entity>"
            "<entity><transform scale='0.3 3 0.3'/><mesh shape='cylinder'/></entity></scene>",
            x, z);
        assert_int_equal(count_darkened(state, scene, filters[i % 4]), 0);
        kt_scene_destroy(scene);
    }
}

static void a_vast_floor_does_not_fade_the_shadow(void **state) {
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        kt_scene *scene = open_yard(state, "directional", filters[i], 1);
        assign(scene, "floor.transform.scale=2000");
        assert_in_range(draw_red(state, scene, SIDE / 2 + 8, SIDE / 2), 0, 2);
        assert_in_range(count_darkened(state, scene, filters[i]), 16 * 16, 17 * 18);
        kt_scene_destroy(scene);
    }
}

static void nor_when_something_moves_on_it(void **state) {
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        kt_scene *scene = open_yard(state, "directional", filters[i], 1);
        assign(scene, "floor.transform.scale=2000");
        assert_non_null(kt_entity_create(scene, "ball", NULL));
        assign(scene, "ball.mesh.shape=cube");
        assign(scene, "ball.mesh.moving=true");
        assign(scene, "ball.transform.scale=0.5");
        assign(scene, "ball.transform.position=0 0.5 0");
        assert_in_range(count_darkened(state, scene, filters[i]), 15 * 16, 18 * 18);
        const kt_shadow before = light_of(scene)->shadow;
        assign(scene, "ball.transform.position=0.1 0.5 0.2");
        assert_memory_equal(&light_of(scene)->shadow.matrix, &before.matrix, sizeof before.matrix);
        // The map grows to follow it.
        assign(scene, "ball.transform.position=0 0.5 6");
        assign(scene, "camera.transform.position=0 3 6");
        assign(scene, "camera.transform.look-at=0 0 6");
        assert_in_range(draw_red(state, scene, SIDE / 2 + 10, SIDE / 2), 0, 20);
        kt_scene_destroy(scene);
    }
}

static void nor_does_a_vast_radius(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(filters); i++) {
        kt_scene *scene = open_yard(state, kinds[1 + i % 2], filters[i / 2], 1);
        assign(scene, "floor.transform.scale=4000");
        assign(scene, "lamp.light.radius=3000");
        assert_in_range(draw_red(state, scene, SIDE / 2 + 12, SIDE / 2), 0, 2);
        // The exact shadow has 624 pixels in view, and 80 along its edges.
        assert_in_range(count_darkened(state, scene, filters[i / 2]), 624 - 80, 624 + 80);
        kt_scene_destroy(scene);
    }
}

static void moving_meshes_cast_and_receive_but_move_no_map(void **state) {
    for (size_t i = 0; i < 12; i++) {
        kt_scene *scene = open_yard(state, kinds[i % 3], filters[i / 3], 1);
        assert_non_null(kt_entity_create(scene, "bird", NULL));
        assign(scene, "bird.mesh.shape=cube");
        assign(scene, "bird.mesh.moving=true");
        assign(scene, "bird.transform.scale=0.3");
        assign(scene, "bird.transform.position=0.8 0.15 0");
        const kt_shadow before = light_of(scene)->shadow;
        assert_in_range(draw_red(state, scene, SIDE / 2 + 13, SIDE / 2), 0, 2);
        assert_true(draw_red(state, scene, SIDE / 2 - 16, SIDE / 2 + 16) > 100);
        // On the way from the light to (-1, 0, 1), and under the sun far above all that is static.
        set(scene, "bird.transform.position=%s", i % 3 ? "-2.5 2.25 0.25" : "-501 500 1");
        assert_in_range(draw_red(state, scene, SIDE / 2 - 16, SIDE / 2 + 16), 0, 2);
        assert_memory_equal(&light_of(scene)->shadow.matrix, &before.matrix, sizeof before.matrix);
        kt_scene_destroy(scene);
    }
}

static void a_set_extent_moves_in_whole_texels(void **state) {
    kt_scene *scene = open_yard(state, "directional", "pcf", 1);
    assign(scene, "lamp.light.shadow-size=1024");
    assign(scene, "lamp.light.shadow-extent=32");
    assign(scene, "lamp.transform.position=1.3 0 5");
    assign(scene, "lamp.transform.look-at=1.3 0 0");
    assert_near(light_of(scene)->shadow.matrix.m[3][0] * -16, 41.0 / 32, 0);
    kt_scene_destroy(scene);
}

static void only_faces_with_casters_in_reach_are_drawn(void **state) {
    kt_scene *scene = open_yard(state, "point", "esm", 1);
    assign(scene, "floor.mesh.cast-shadow=false");
    assign(scene, "lamp.transform.position=0 3 0");
    const kt_frame *frame = frame_of(scene);
    assert_int_equal(frame->pass_count, 4);
    assert_int_equal(frame->passes[0].draw_count, 1);
    assert_int_equal(kt_texture_level(frame->passes[0].depth, 0).width, 256);
    assign(scene, "lamp.transform.position=-1.9 0.2 0");
    assert_true(draw_red(state, scene, 1, SIDE / 2) > 200);
    assign(scene, "lamp.light.radius=1.3");
    assert_int_equal(frame_of(scene)->pass_count, 1);
    kt_scene_destroy(scene);
}

static void a_baked_light_has_a_map_only_for_moving_meshes(void **state) {
    kt_scene *scene = open_yard(state, "point", "pcf", 1);
    assign(scene, "lamp.light.baked=true");
    assert_int_equal(frame_of(scene)->pass_count, 1);
    assign(scene, "thing.mesh.moving=true");
    assert_int_equal(frame_of(scene)->pass_count, 2);
    kt_scene_destroy(scene);
}

static void hundreds_of_lights_fit_at_the_default_size(void **state) {
    kt_scene *scene = open_yard(state, "point", "none", 1);
    for (int i = 0; i < 300; i++) {
        char name[16];
        snprintf(name, sizeof name, "l%d", i);
        assert_non_null(kt_entity_create(scene, name, NULL));
        set(scene, "%s.transform.position=%g 2 0", name, -1 - i / 300.0);
        set(scene, "%s.light.shadow=pcf", name);
    }
    const kt_level atlas = kt_texture_level(frame_of(scene)->passes[0].depth, 0);
    assert_in_range(atlas.width * atlas.height, 300 * 128 * 128, 1 << 25);
    assign(scene, "l7.light.shadow-size=16384");
    kt_error error;
    assert_null(kt_scene_frame(scene, NULL, &error));
    assert_contains(error.message, "lower shadow-size");
    kt_scene_destroy(scene);
}

static void the_legacy_preset_fills_in_what_is_unset(void **state) {
    kt_scene *scene = open_text(
        state,
        "<scene preset='legacy' width='8' height='8'>" CAMERA
        "<entity name='lamp'><light kind='directional' shadow='pcf' intensity='0.02'/></entity>"
        "<entity name='wall'><transform position='0 0 -1' scale='3'/><mesh "
        "shape='quad'/></entity></scene>");
    const kt_pass *depth_pass = &frame_of(scene)->passes[0];
    const kt_shadow *shadow = &light_of(scene)->shadow;
    const kt_surface_uniforms *uniforms = last_pass(scene)->draws[0].uniforms;
    assert_int_equal(depth_pass->convention, KT_D3D9);
    assert_near(depth_pass->draws[0].depth.slope_bias, 0, 0);
    assert_near(shadow->bias, 0.0005f, 0);
    assert_near(shadow->normal_offset + shadow->texel_centre, 0, 0);
    assert_true(uniforms->filter.unclamped && uniforms->filter.filters_ambient);
    assert_int_equal(draw_red(state, scene, 4, 4), 51);
    assign(scene, "wall.mesh.cast-shadow=false");
    assert_int_equal(draw_red(state, scene, 4, 4), 51);
    assign(scene, "lamp.light.shadow-clamp=true");
    assert_int_equal(draw_red(state, scene, 4, 4), 5);
    kt_scene_destroy(scene);
}

// Along a row through a bright orange lamp's pool of light.
static void measure_pool(void **state, const char *filter, double *hue_shift, int *burnt) {
    kt_scene *scene =
        open_text(state,
                  "<scene width='512' height='1'>%s<entity name='camera'><camera "
                  "projection='orthographic' ortho-height='0.015'/></entity>"
                  "<entity><transform position='0 0 -1'/><light color='1 0.6 0.3' intensity='4' "
                  "radius='6'/></entity>"
                  "<entity><transform position='0 0 -2' scale='9'/><mesh shape='quad'/>"
                  "<material shading='cel' color='0.8 0.8 0.8'/></entity></scene>",
                  filter);
    kt_image image = draw(state, scene);
    *hue_shift = *burnt = 0;
    for (uint32_t x = 0; x < image.width; x++) {
        const double red = red_at(&image, x, 0), green = pixel_at(&image, x, 0) >> 16 & 255;
        const double blue = pixel_at(&image, x, 0) >> 8 & 255;
        *hue_shift = fmax(*hue_shift, fmax(fabs(green - 0.6 * red), fabs(blue - 0.3 * red)));
        *burnt += red > 204;
        // Each step has a ramp, so it takes several pixels.
        assert_true(*filter || x == 0 || fabs(red - red_at(&image, x - 1, 0)) < 68 / 2.0);
    }
    kt_image_free(&image);
    kt_scene_destroy(scene);
}

static void the_default_light_filter_keeps_hue_and_never_burns_out(void **state) {
    double hue_shift;
    int burnt;
    measure_pool(state, "", &hue_shift, &burnt);
    assert_true(hue_shift < 1 && burnt == 0);
    measure_pool(state, "<light-filter mode='channel' clamp='false'/>", &hue_shift, &burnt);
    assert_true(hue_shift > 40 && burnt > 100);
}

// Looks straight down at the floor from 3 cm up, where the inside of the chest shows green.
static void a_chest_in_sponza_has_a_shadow_that_meets_its_base(void **state) {
    char sponza[PATH_MAX], chest[PATH_MAX];
    assert_non_null(realpath(asset_path("models/sponza/sponza.gltf").text, sponza));
    assert_non_null(realpath(asset_path("models/kaykit/chest_gold.glb").text, chest));
    kt_scene *scene = open_text(
        state,
        "<scene width='200' height='1'><entity name='camera'><transform position='-2.5 0.03 -0.3' "
        "rotation='-90 0 0'/>"
        "<camera projection='orthographic' ortho-height='0.01' near='0' far='1'/></entity>"
        "<entity name='sun'><transform position='12 20 1' look-at='0 0 0'/><light "
        "kind='directional' shadow='esm'/></entity>"
        "<entity><mesh src='%s'/><material texture='none' color='1 1 1'/></entity>"
        "<entity name='chest'><transform position='-2 0 -0.3' scale='0.6'/><mesh src='%s'/>"
        "<material shading='unlit' texture='none' color='0 1 0' cull='none'/></entity></scene>",
        sponza, chest);
    kt_image image = draw(state, scene);
    uint32_t base = 0;
    while (base < image.width && pixel_at(&image, base, 0) != 0x00FF00FF) {
        base++;
    }
    // Pixels are 1 cm wide. The floor is in the sun further off, and dark right up to the chest.
    assert_in_range(base, 100, 110);
    assert_true(red_at(&image, base - 60, 0) > 200);
    for (uint32_t x = base - 40; x < base; x++) {
        assert_in_range(red_at(&image, x, 0), 0, 2);
    }
    kt_image_free(&image);
    kt_scene_destroy(scene);
}

// A shade beside the lamp, one that moves, and one whose box holds the lamp.
static void a_caster_close_to_a_lamp_casts_at_any_radius(void **state) {
    static const char *const shades[] = {
        "<transform position='0 2.97 0' scale='.04 .002 .04'/><mesh shape='cube'/>",
        "<transform position='0 2.97 0' scale='.04 .002 .04'/><mesh shape='cube' moving='true'/>",
        "<mesh positions='-.04 2.97 -.02  0 2.97 .04  .04 2.97 -.02  9 4 9  9 4 8  8 4 9'/>"};
    for (size_t i = 0; i < 8 * COUNT_OF(shades); i++) {
        kt_scene *scene = open_text(
            state,
            "<scene width='16' height='16'><entity><transform position='0 2 0' look-at='0 0 0'/>"
            "<camera projection='orthographic' ortho-height='8'/></entity>"
            "<entity><transform position='0 3 0'/>"
            "<light radius='%d' shadow='%s' shadow-size='128'/></entity>"
            "<entity><transform scale='140'/><mesh shape='plane'/></entity>"
            "<entity><transform position='60 1 60'/><mesh shape='cube'/></entity>"
            "<entity>%s</entity></scene>",
            i / 4 % 2 ? 100 : 20, filters[i % 4], shades[i / 8]);
        kt_image image = draw(state, scene);
        assert_in_range(red_at(&image, 8, 8), 0, 2);
        assert_in_range(red_at(&image, 0, 15), 50, 255);
        kt_image_free(&image);
        kt_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_in_the_same_place_at_every_scale),
        cmocka_unit_test(convex_surfaces_have_no_acne),
        cmocka_unit_test(a_room_has_no_seams),
        cmocka_unit_test(a_tall_post_beside_a_lamp_has_no_acne),
        cmocka_unit_test(a_vast_floor_does_not_fade_the_shadow),
        cmocka_unit_test(nor_when_something_moves_on_it),
        cmocka_unit_test(nor_does_a_vast_radius),
        cmocka_unit_test(a_caster_close_to_a_lamp_casts_at_any_radius),
        cmocka_unit_test(moving_meshes_cast_and_receive_but_move_no_map),
        cmocka_unit_test(a_set_extent_moves_in_whole_texels),
        cmocka_unit_test(only_faces_with_casters_in_reach_are_drawn),
        cmocka_unit_test(a_baked_light_has_a_map_only_for_moving_meshes),
        cmocka_unit_test(hundreds_of_lights_fit_at_the_default_size),
        cmocka_unit_test(the_legacy_preset_fills_in_what_is_unset),
        cmocka_unit_test(the_default_light_filter_keeps_hue_and_never_burns_out),
        cmocka_unit_test(a_chest_in_sponza_has_a_shadow_that_meets_its_base),
    };
    return RUN_WITH_CONTEXT(tests);
}
