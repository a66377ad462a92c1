// Alpha in a PNG is straight, whichever command writes or reads it.
#include "run.h"

static void write_glass(const char *path, const char *background, const char *color) {
    char material[64];
    (void)snprintf(material, sizeof material, "blend='alpha' color='%s'", color);
    write_scene(path, background, material);
}

// Saves what drawing leaves in the target, as a golden image of that version or as no golden image.
static void write_as_drawn(const char *scene, const char *path, uint32_t version) {
    kt_error error;
    kt_renderer renderer = {.context = kt_context_create(NULL, &error)};
    kt_input *input = kt_input_open(&renderer, scratch_path(scene).text, &error);
    kt_image image;
    assert_succeeds(input && kt_backend_open_cpu(&renderer.backend, renderer.context, &error) &&
                        kt_input_render(input, &renderer.backend, NULL, &image, &error) ==
                            KT_RENDERED,
                    error);
    kt_image bare = image;
    bare.matte = (kt_matte){0};
    bare.rendering_version = version;
    if (version == 0) {
        bare.inputs_hash[0] = '\0';
    }
    assert_succeeds(kt_image_write_png(&bare, scratch_text(path, "").text, true, &error), error);
    assert_int_equal(
        kt_image_check(&image, scratch_path(path).text, scratch_path("failed").text, &error),
        version == 1 ? KT_MATCH : KT_DIFFERENT);
    kt_image_free(&image);
    kt_backend_close(&renderer.backend);
    kt_input_close(input);
    kt_context_destroy(renderer.context);
}

static void render_takes_the_background_out(void **state) {
    (void)state;
    static const struct {
        const char *background, *color, *setting;
        uint32_t rgba;
    } cases[] = {{"0 0 0 0", "1 1 1 0.5", "scene.srgb=false", 0xFFFFFF80},
                 {"0 0 0 0", "1 1 1 0.5", "scene.srgb=true", 0xFFFFFF80},
                 {"0 0 0 0", "1 0 0 1", "shape.material.color=1 0 0 0.2", 0xFF000033},
                 {"1 1 1 0", "1 0 0 0.6", "scene.srgb=false", 0xFF000099},
                 {"0.2 0.4 0.6 0.4", "0 0 0 0", "scene.msaa=4", 0x33669966},
                 // Two layers of 0.6, of which the lower shows by 0.24 in 0.84.
                 {"0 0 1 0.6", "1 0 0 0.6", "scene.srgb=false", 0xB60049D6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_glass("glass.xml", cases[i].background, cases[i].color);
        KARAT(0, "render", "glass.xml", "-o", "glass.png", "--alpha", "--set", cases[i].setting);
        assert_int_equal(first_pixel("glass.png"), cases[i].rgba);
        KARAT(0, "compare", "glass.xml", "glass.png", "--set", cases[i].setting);
        KARAT(0, "compare", "glass.xml", "glass.png", "--exact", "--set", cases[i].setting);
    }
}

static void straightening_can_be_undone(void **state) {
    (void)state;
    random_source source = {13};
    for (int round = 0; round < 20000; round++) {
        const uint8_t alpha = (uint8_t)(1 + random_below(&source, 255));
        const uint8_t behind = (uint8_t)random_bits(&source), own = (uint8_t)random_bits(&source);
        const uint8_t mixed = (uint8_t)((own * alpha + behind * (255 - alpha) + 127) / 255);
        uint8_t pixel[4] = {mixed, 0, 0, alpha}, empty[4] = {behind};
        const kt_matte matte = {true, false, {(float)behind / 255, 0, 0}};
        kt_image image = {1, 1, 8, pixel, .matte = matte};
        kt_image_straighten(&image);
        assert_near(pixel[0], own, 0.5 + 127.5 / alpha);
        kt_image_mix_like(&image, &(kt_image){1, 1, 8, empty, .matte = matte});
        assert_int_equal(pixel[0], mixed);
    }
}

static void an_opaque_golden_still_checks_alpha(void **state) {
    (void)state;
    write_scene("solid/a.xml", "0 0 0 1", "");
    KARAT(0, "test", "solid", "--update");
    write_scene("solid/a.xml", "0 0 0 0", "");
    KARAT(1, "test", "solid");
    KARAT(1, "compare", "solid/a.xml", "solid/a.png");
    KARAT(1, "compare", "solid/a.xml", "solid/a.png", "--exact");
    KARAT(0, "approve", "solid", "a");
    KARAT(0, "test", "solid");
    KARAT(1, "test", "solid", "--set", "scene.background=0 0 0 1");
    // Any other file without alpha says nothing of it.
    KARAT(0, "render", "solid/a.xml", "-o", "solid/a.png");
    KARAT(0, "test", "solid");
}

static void goldens_of_version_1_are_checked_as_drawn(void **state) {
    (void)state;
    write_glass("old/b.xml", "0 0 0 0", "1 1 1 0.5");
    write_as_drawn("old/b.xml", "old/b.png", 1);
    KARAT(0, "test", "old");
    KARAT(0, "compare", "old/b.xml", "old/b.png");
    // Its straight colour is what the golden image holds.
    KARAT(1, "test", "old", "--set", "shape.material.color=0.5 0.5 0.5 0.5");
    assert_contains(KARAT(0, "test", "old", "--update").out, "1 written");
    assert_int_equal(first_pixel("old/b.png"), 0xFFFFFF80);
    KARAT(0, "test", "old");
}

static void a_backend_may_save_its_target_as_it_is(void **state) {
    (void)state;
    write_glass("port/c.xml", "0 0 0 0", "1 1 1 0.5");
    KARAT(0, "test", "port", "--update");
    write_as_drawn("port/c.xml", "raw/c.png", 0);
    assert_contains(KARAT(1, "compare", "port/c.xml", "raw/c.png").out, "premultiplied");
    KARAT(0, "test", "port", "--images", "raw");
    KARAT(0, "render", "port/c.xml", "-o", "raw/c.png", "--alpha");
    KARAT(0, "test", "port", "--images", "raw");
    KARAT(0, "render", "port/c.xml", "-o", "raw/c.png", "--alpha", "--set",
          "shape.material.color=0.9 0.9 0.9 0.5");
    KARAT(1, "test", "port", "--images", "raw");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_takes_the_background_out),
        cmocka_unit_test(straightening_can_be_undone),
        cmocka_unit_test(an_opaque_golden_still_checks_alpha),
        cmocka_unit_test(goldens_of_version_1_are_checked_as_drawn),
        cmocka_unit_test(a_backend_may_save_its_target_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
