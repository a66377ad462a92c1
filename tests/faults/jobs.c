#include "jobs.h"

#include <string.h>

#define CAMERA                                                                    \
    "<entity name='camera'><transform position='2 4 5' look-at='0 0 0'/><camera " \
    "fov='40'/></entity>"
#define SUN "<entity name='sun'><transform position='-4 6 2' look-at='0 0 0'/>"
#define FLOOR \
    "<entity name='floor'><transform scale='6'/><mesh shape='plane'/><pattern size='2'/></entity>"

const char small_scene[] =
    "<scene width='16' height='12' tags='small'>" CAMERA SUN
    "<light kind='directional' shadow='hard' shadow-size='16'/></entity>" FLOOR
    "<!-- a comment --><entity name='cube'><transform position='0 0.5 0'/><mesh shape='cube'/>"
    "</entity></scene>";

const char full_scene[] =
    "<scene width='16' height='12' msaa='2'><lightmaps density='1'/><ssao/><fxaa/>" CAMERA SUN
    "<light kind='directional' shadow='esm' shadow-size='16'/></entity>" FLOOR
    "<entity name='torch'><transform position='1 2 1'/>"
    "<light radius='5' baked='true' shadow='pcf' shadow-size='16'/></entity>"
    "<entity><transform position='-1 3 -2' look-at='0 0 0'/>"
    "<light kind='spot' radius='9' shadow='vsm' shadow-size='16'/></entity>"
    "<entity><transform position='-2 0 -2'/><fog-of-war cells='o.# ..# o..'/></entity>"
    "<entity name='cube'><transform position='0 0.4 0'/><mesh shape='cube'/>"
    "<pattern kind='bricks' size='16'/></entity>"
    "<entity><transform position='1 0.5 0'/><mesh shape='sphere' segments='4' moving='true'/>"
    "<material color='1 1 1 0.5' blend='alpha' shading='pbr' texture-uvs='1'/></entity>"
    "<entity><mesh positions='0 1 0, 1 1 0, 0 2 0'/></entity></scene>";

kt_context *open_context(void) {
    kt_context *context;
    MUST(context = kt_context_create(&(kt_context_desc){.threads = 1}, &error));
    return context;
}

kt_scene *open_scene(kt_context *context, const char *path) {
    kt_scene *scene;
    MUST(scene = kt_scene_open(context, path, &error));
    return scene;
}

const kt_frame *build_frame(kt_scene *scene) {
    const kt_frame *frame;
    MUST(frame = kt_scene_frame(scene, NULL, &error));
    return frame;
}

void note_frame(kt_context *context, const kt_frame *frame) {
    static uint8_t pixels[128 * 128 * 4];
    const size_t size = (size_t)frame->width * frame->height * 4;
    assert_in_range(size, 1, sizeof pixels);
    memset(pixels, 0, size);
    MUST(kt_render(context, frame, &(kt_output){.pixels = pixels}, &error));
    note(pixels, size);
}

void note_image(kt_image *image) {
    note(image->pixels, (size_t)image->width * image->height * image->bits / 2);
    kt_image_free(image);
}
