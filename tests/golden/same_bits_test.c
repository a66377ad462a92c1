// One image for each input, whatever the instruction set and the number of threads.
#include "build_settings.h"
#include "support/testing.h"

#include "golden/golden.h"

#include <glob.h>

static const uint32_t thread_counts[] = {1, 2, 7};

typedef struct renderers {
    kt_renderer each[KT_ISA_COUNT * COUNT_OF(thread_counts)];
    size_t count;
} renderers;

static int open_renderers(void **state) {
    renderers *all = *state = test_calloc(1, sizeof *all);
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        for (size_t i = 0; kt_isa_available(isa) && i < COUNT_OF(thread_counts); i++) {
            kt_renderer *renderer = &all->each[all->count++];
            kt_error error;
            renderer->context =
                kt_context_create(&(kt_context_desc){thread_counts[i], isa}, &error);
            assert_succeeds(renderer->context, error);
            assert_succeeds(kt_backend_open_cpu(&renderer->backend, renderer->context, &error),
                            error);
        }
    }
    return 0;
}

static int close_renderers(void **state) {
    renderers *all = *state;
    for (size_t i = 0; i < all->count; i++) {
        all->each[i].backend.close(all->each[i].backend.state);
        kt_context_destroy(all->each[i].context);
    }
    test_free(all);
    return 0;
}

static void print_failure(void *user, const kt_check *check) {
    if (check->verdict != KT_MATCH) {
        print_error("%s (%s): %s\n", check->name, (const char *)user, check->explanation.message);
    }
}

static void the_suite_matches_its_golden_images(void **state) {
    const renderers *all = *state;
    for (size_t i = 0; i < all->count; i++) {
        const kt_suite_desc desc = {.folder = "golden/suite",
                                    .failures = KT_BUILD_DIR "/failures",
                                    .report = print_failure,
                                    .user = (void *)all->each[i].backend.name};
        kt_suite_totals totals;
        kt_error error;
        assert_succeeds(kt_suite_run(&all->each[i], &desc, &totals, &error), error);
        assert_int_equal(totals.verdict, KT_MATCH);
    }
}

static bool is_blank(const kt_image *image) {
    const uint32_t *pixels = image->pixels;
    size_t unlike_corner = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        unlike_corner += pixels[i] != pixels[0];
    }
    return unlike_corner < (size_t)image->width * image->height / 20;
}

// The model is loaded once: loading it for every renderer would take most of the time.
static void check_model(const renderers *all, const char *path) {
    kt_renderer loader = all->each[all->count - 1];
    loader.overrides = (kt_overrides){.width = 200, .height = 113};
    kt_error error;
    kt_scene *scene = kt_renderer_open(&loader, path, &error);
    assert_succeeds(scene, error);
    kt_image first, image;
    assert_succeeds(kt_scene_render(scene, &all->each[0].backend, &first, &error), error);
    assert_false(is_blank(&first));
    for (size_t i = 1; i < all->count; i++) {
        assert_succeeds(kt_scene_render(scene, &all->each[i].backend, &image, &error), error);
        kt_difference difference;
        if (kt_image_compare(&first, &image, &difference) != KT_MATCH) {
            kt_difference_describe(&difference, error.message, sizeof error.message);
            FAIL_TEST("%s (%s): %s", path, all->each[i].backend.name, error.message);
        }
        kt_image_free(&image);
    }
    kt_image_free(&first);
    kt_scene_destroy(scene);
}

static void each_model_has_one_image(void **state) {
    static const char *const patterns[] = {"models/*/*.gl[bt]*", "models/*/*/*.gl[bt]*",
                                           "models/*/*.obj", "models/*/*.3ds"};
    if (!KT_HAVE_ASSIMP) {
        skip();
    }
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found;
        assert_int_equal(glob(asset_path(patterns[i]).text, 0, NULL, &found), 0);
        for (size_t model = 0; model < found.gl_pathc; model++) {
            check_model(*state, found.gl_pathv[model]);
        }
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_suite_matches_its_golden_images),
        cmocka_unit_test(each_model_has_one_image),
    };
    return cmocka_run_group_tests(tests, open_renderers, close_renderers);
}
