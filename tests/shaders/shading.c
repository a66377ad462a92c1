#include "shading.h"

#include <string.h>

kt_texture *float_texture(kt_format format, uint32_t width, uint32_t height, const void *texels) {
    kt_error error;
    kt_texture *texture =
        kt_texture_create(&(kt_texture_desc){width, height, format, .pixels = texels}, &error);
    assert_succeeds(texture, error);
    return texture;
}

static kt_mesh *row_mesh(float length) {
    const float positions[] = {0, 0, 0, 2, 2 * length, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    const kt_mesh_desc desc = {
        .vertex_count = 3,
        .attributes = {[KT_POSITION] = {positions, 2, 0}, [KT_NORMAL] = {normals, 3, 0}}};
    kt_error error;
    kt_mesh *mesh = kt_mesh_create(&desc, &error);
    assert_succeeds(mesh, error);
    return mesh;
}

static void render_on(kt_isa isa, const kt_pass *pass) {
    kt_error error;
    kt_context *context = kt_context_create(&(kt_context_desc){1, isa}, &error);
    assert_succeeds(context, error);
    const kt_frame frame = {.passes = pass, .pass_count = 1};
    assert_succeeds(kt_render(context, &frame, NULL, &error), error);
    kt_context_destroy(context);
}

void shade_row(kt_draw draw, uint32_t count, kt_vec4 *colors) {
    kt_mesh *mesh = row_mesh((float)count);
    kt_texture *target = float_texture(KT_RGBA32F, count, 1, NULL);
    draw.mesh = mesh;
    draw.transform = kt_mat4_orthographic(2, 2, -1, 1);
    draw.window_space = true;
    const kt_pass pass = {.color = target, .draws = &draw, .draw_count = 1};
    const void *pixels = kt_texture_level(target, 0).pixels;

    render_on(KT_ISA_PORTABLE, &pass);
    memcpy(colors, pixels, count * sizeof *colors);
    for (kt_isa isa = KT_ISA_PORTABLE + 1; isa < KT_ISA_COUNT; isa++) {
        if (kt_isa_available(isa)) {
            render_on(isa, &pass);
            assert_memory_equal(pixels, colors, count * sizeof *colors);
        }
    }
    kt_texture_release(target);
    kt_mesh_release(mesh);
}
