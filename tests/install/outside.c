// A program from outside the project, which is valid as C and as C++.
// It draws the scene that it is given, and compares that with a PNG.
#include <karat/golden.h>

#include <stdio.h>

int main(int argc, char **argv) {
    static kt_image drawn, golden;
    static kt_output output;
    kt_error error = {"usage: outside SCENE PNG"};
    kt_context *context = argc == 3 ? kt_context_create(NULL, &error) : NULL;
    kt_scene *scene = context ? kt_scene_open(context, argv[1], &error) : NULL;
    const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
    bool ok = frame && kt_image_create(&drawn, frame->width, frame->height, &error);
    output.pixels = drawn.pixels;
    ok = ok && kt_render(context, frame, &output, &error) &&
         kt_image_read_png(&golden, argv[2], &error);

    kt_difference difference;
    ok = ok && (kt_image_compare(&golden, &drawn, &difference) == KT_MATCH ||
                KT_FAIL(&error, "the images differ"));
    // The program and a shared library must agree on where a shader is.
    ok = ok && (kt_stock_shaders()[0] == &kt_shader_surface ||
                KT_FAIL(&error, "the surface shader has two addresses"));
    puts(ok ? "match" : error.message);
    kt_image_free(&drawn);
    kt_image_free(&golden);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
    return !ok;
}
