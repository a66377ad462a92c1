// Triangles of one colour are shaded once each, and must look as if each pixel had been.
#include "canvas.h"

#include <string.h>

enum { WIDTH = 90, HEIGHT = 70, MOST_TRIANGLES = 3000 };

// One in `sloped_every` has two colours.
static kt_mesh *random_triangles(random_source *source, uint32_t count, uint32_t sloped_every) {
    static corner corners[3 * MOST_TRIANGLES];
    const float reach = count > 100 ? 3 : 60;
    for (corner *own = corners; own < corners + 3 * (size_t)count; own += 3) {
        const point centre = {random_between(source, 0, WIDTH), random_between(source, 0, HEIGHT)};
        const kt_vec4 color = {random_between(source, -0.1f, 1.1f), random_between(source, 0, 1),
                               random_between(source, 0, 1), random_between(source, 0, 1)};
        for (int index = 0; index < 3; index++) {
            own[index] = (corner){{centre.x + random_between(source, -reach, reach),
                                   centre.y + random_between(source, -reach, reach),
                                   random_between(source, -0.1f, 1), 1},
                                  color,
                                  {color.y, color.z}};
        }
        own->color.y += random_below(source, sloped_every) == 0 ? 0.5f : 0;
    }
    return mesh_of(KT_TRIANGLES, corners, 3 * count);
}

static void check_seed(kt_context *context, uint64_t seed, const kt_texture *image) {
    static const kt_format formats[] = {KT_RGBA8,   KT_SRGBA8,  KT_RGB565,
                                        KT_RGBA16F, KT_RGBA32F, KT_R32F};
    random_source source = {seed};
    const uint32_t count = 1 + random_below(&source, seed % 2 ? MOST_TRIANGLES : 30);
    kt_mesh *mesh = random_triangles(&source, count, seed % 5 ? UINT32_MAX : count);
    const kt_texture_desc desc = {WIDTH, HEIGHT,
                                  .format = formats[random_below(&source, COUNT_OF(formats))]};
    const kt_surface_uniforms uniforms = {.color = {1, 0.9f, 0.8f, 1}, .translucent = seed % 3 > 0};
    const kt_draw_extras extras = {.alpha_to_one = seed % 7 == 0};
    kt_draw draw = {.mesh = mesh,
                    .window_space = true,
                    .uniforms = &uniforms,
                    .extras = &extras,
                    .samplers[KT_SLOT_COLOR].texture = random_below(&source, 2) ? image : NULL,
                    .depth = {.test = KT_LESS, .write = true}};
    kt_pass pass = {.samples = 1U << random_below(&source, 4),
                    .clear_depth = 1,
                    .draws = &draw,
                    .draw_count = 1};
    // The pipeline does not know that a copy of the stock shader ignores the pixel's place.
    const kt_shader copy = kt_shader_surface;
    kt_texture *targets[2];
    for (int way = 0; way < 2; way++) {
        draw.shader = way ? &copy : &kt_shader_surface;
        pass.color = targets[way] = texture_of(desc);
        render_pass(context, &pass, 0, 0, NULL);
    }
    const kt_level painted = kt_texture_level(targets[0], 0),
                   shaded = kt_texture_level(targets[1], 0);
    const size_t last_row = (size_t)painted.stride / (WIDTH + 2) * WIDTH;
    assert_memory_equal(painted.pixels, shaded.pixels,
                        (size_t)painted.stride * (HEIGHT - 1) + last_row);
    kt_texture_release(targets[0]);
    kt_texture_release(targets[1]);
    kt_mesh_release(mesh);
}

static void painting_gives_the_bits_of_shading(void **state) {
    static const uint8_t texels[16] = {9, 200, 90,  255, 250, 30, 60, 99,
                                       7, 77,  177, 50,  1,   2,  3,  4};
    kt_texture *image = texture_of((kt_texture_desc){2, 2, .mips = true, .pixels = texels});
    for (uint64_t seed = 0; seed < seed_count(200); seed++) {
        check_seed(context_for_seed(*state, seed), seed, image);
    }
    kt_texture_release(image);
}

// No varying changes across these triangles, but the occlusion under each pixel does.
static void occlusion_is_still_read_for_each_pixel(void **state) {
    static const uint8_t levels[4][4] = {{10}, {20}, {30}, {40}};
    kt_texture *occlusion = texture_of((kt_texture_desc){4, 1, .pixels = levels});
    canvas c;
    canvas_begin(&c, 4, 1);
    c.uniforms.shading = KT_LAMBERT;
    c.uniforms.ambient = (kt_vec3){1, 1, 1};
    c.uniforms.world = (kt_mat4){{{0}, {0}, {0}, {1, 1, 1, 1}}};
    kt_draw *draw =
        canvas_triangle(&c, (point){0, 0}, (point){20, 0}, (point){0, 20}, (kt_vec4){1, 1, 1, 1});
    draw->depth.test = KT_LESS;
    draw->samplers[KT_SLOT_OCCLUSION].texture = occlusion;
    canvas_finish(&c, *state);
    assert_channel(&c, 0, (const uint8_t[]){10, 20, 30, 40});
    kt_texture_release(occlusion);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(painting_gives_the_bits_of_shading),
        cmocka_unit_test(occlusion_is_still_read_for_each_pixel),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
