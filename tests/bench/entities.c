// The generated parts of the benchmark's scenes.
#include "rows.h"

// Spreads the integers evenly over -1 to 1, in another order for each axis.
static double scattered(int index, int axis) {
    static const uint32_t strides[] = {3518319155U, 2882110345U, 2360945575U};
    return (double)((uint32_t)index * strides[axis]) * 0x1p-31 - 1;
}

void bench_fog(FILE *scene, int count) {
    (void)count;
    (void)fputs("<entity name='fog'><transform position='-13 0 -6.3'/><fog-of-war height='12' "
                "cells='################ #ooooooooooo#### #ooooooooooo#### #......oo.oo#### "
                "#........ooooo## #......oo.oo#### #ooooooooooo#### #ooooooooooo#### "
                "################'/></entity>",
                scene);
}

void bench_lamps(FILE *scene, int count) {
    for (int index = 0; index < count; index++) {
        (void)fprintf(scene,
                      "<entity><transform position='%f %f %f'/>"
                      "<light color='%f 0.7 %f' radius='3'/></entity>",
                      12 * scattered(index, 0), 3 + 2.5 * scattered(index, 1),
                      4 * scattered(index, 2), 0.5 + index % 2 * 0.5, 1 - index % 3 * 0.3);
    }
}

// Textured quads that each fill the view, the farthest first.
static void print_layers(FILE *scene, int count, const char *material, const char *pattern) {
    for (int layer = 0; layer < count; layer++) {
        (void)fprintf(scene,
                      "<entity><transform position='0 0 %f' rotation='0 0 %d' scale='40'/>"
                      "<mesh shape='quad' uv-scale='3'/><material %s/><pattern %s/></entity>",
                      -0.1 * (count - layer), 17 * layer, material, pattern);
    }
}

void bench_blended_layers(FILE *scene, int count) {
    print_layers(scene, count, "shading='unlit' blend='alpha' color='1 1 1 0.3'", "kind='bricks'");
}

void bench_cutout_layers(FILE *scene, int count) {
    print_layers(scene, count, "shading='unlit' alpha-cutoff='0.5'",
                 "kind='dots' gap='0.3' color-a='0.2 0.7 0.2' variation='0.5' color-b='0 0 0 0'");
}

void bench_back_to_front(FILE *scene, int count) {
    print_layers(scene, count, "shading='lambert'", "kind='bricks'");
}

// Five spheres of `count` squared triangles each.
void bench_tiny_triangles(FILE *scene, int count) {
    for (int index = -2; index <= 2; index++) {
        (void)fprintf(scene,
                      "<entity><transform position='%f 0 0' scale='3.4'/>"
                      "<mesh shape='sphere' segments='%d'/></entity>",
                      3.5 * index, count);
    }
}

// Slanted cylinders whose faces are a thousand pixels long and under one wide.
void bench_slivers(FILE *scene, int count) {
    for (int index = 0; index < count; index++) {
        (void)fprintf(scene,
                      "<entity><transform position='%f 0 0' rotation='0 0 %d' scale='1.5 16 1.5'/>"
                      "<mesh shape='cylinder' segments='1024'/></entity>",
                      index - 5.5, index % 2 ? 40 : -50);
    }
}

static void print_scattered(FILE *scene, int count, const double reach[3], double centre_z,
                            double size, const char *mesh) {
    for (int index = 0; index < count; index++) {
        (void)fprintf(scene,
                      "<entity><transform position='%f %f %f' rotation='%d %d 0' scale='%f'/>"
                      "<mesh %s/><material color='%f 0.8 0.6'/></entity>",
                      reach[0] * scattered(index, 0), reach[1] * scattered(index, 1),
                      centre_z + reach[2] * scattered(index, 2), index % 90, index % 70, size, mesh,
                      index % 10 * 0.1);
    }
}

void bench_small_draws(FILE *scene, int count) {
    print_scattered(scene, count, (const double[]){10, 5.5, 1}, 0, 0.1, "shape='cube'");
}

// The camera is in the middle of it.
void bench_dense_cloud(FILE *scene, int count) {
    print_scattered(scene, count, (const double[]){4, 4, 4}, 10.2, 1,
                    "shape='torus' segments='32'");
}
