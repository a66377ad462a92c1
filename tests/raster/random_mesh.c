// Random geometry of the kinds that break rasterizers.
#include "random_frame.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { X, Y, Z, W };

typedef struct vertex {
    float attributes[KT_ATTRIBUTE_COUNT][4];
} vertex;

typedef struct builder {
    random_source *random;
    float width, height;
    bool window_space, perspective;
    float uv_per_pixel;
    float centre[3]; // of the current primitive, in pixels and depth
} builder;

bool one_in(random_source *random, uint32_t chances) {
    return random_below(random, chances) == 0;
}

uint32_t random_count(random_source *random, uint32_t limit) {
    return 1 + random_below(random, limit);
}

float random_extreme(random_source *random) {
    static const float sizes[] = {NAN, INFINITY, 0, 0x1p-149f, 0x1p-127f, 1e-30f, 1e30f, FLT_MAX};
    const float size = sizes[random_below(random, COUNT_OF(sizes))];
    return one_in(random, 2) ? size : -size;
}

static float spread(builder *b, float reach) {
    return random_between(b->random, -reach, reach);
}

static float power_of_two(builder *b, int lowest, int highest) {
    return ldexpf(1, lowest + (int)random_below(b->random, (uint32_t)(highest - lowest + 1)));
}

// In pixels. `before` is the previous corner of the same primitive, if it has one.
static void place(builder *b, uint32_t shape, const float *before, float *p) {
    const float side = fmaxf(b->width, b->height);
    const float reach = shape == SUB_PIXEL                           ? 0.8f
                        : shape == ENORMOUS                          ? power_of_two(b, 5, 40)
                        : shape & (LARGE | THROUGH_PLANES | SLIVERS) ? side
                                                                     : power_of_two(b, 1, 3);
    p[X] = b->centre[X] + spread(b, reach);
    p[Y] = b->centre[Y] + spread(b, reach);
    p[Z] = b->centre[Z] + spread(b, shape == THROUGH_PLANES ? 1.5f : 0.1f);
    p[W] = b->perspective ? random_between(b->random, 0.2f, 5) : 1;
    if (shape == ON_SAMPLES) {
        const float grid = one_in(b->random, 4) ? 16 : 2;
        p[X] = floorf(p[X] * grid) / grid;
        p[Y] = floorf(p[Y] * grid) / grid;
        p[Z] = floorf(b->centre[Z] * 5) / 4;
    } else if (shape == SLIVERS && before && one_in(b->random, 2)) {
        const float gap = power_of_two(b, -8, 0);
        p[X] = before[X] + spread(b, gap);
        p[Y] = before[Y] + spread(b, gap);
    } else if (shape == BROKEN && before && one_in(b->random, 4)) {
        memcpy(p, before, 2 * sizeof *p);
    }
}

static void to_clip_space(builder *b, uint32_t shape, float *p) {
    if (shape == THROUGH_PLANES && one_in(b->random, 3)) {
        p[W] = one_in(b->random, 4) ? 0 : -p[W];
        p[Z] = fabsf(p[Z]);
    }
    const float scale = p[W] == 0 ? 1 : p[W];
    p[X] = (2 * p[X] / b->width - 1) * scale;
    p[Y] = (1 - 2 * p[Y] / b->height) * scale;
    p[Z] *= scale;
}

static void finish(builder *b, uint32_t shape, vertex *v) {
    float *p = v->attributes[KT_POSITION];
    for (int i = 4; i < 4 * KT_ATTRIBUTE_COUNT; i++) {
        v->attributes[i / 4][i % 4] = random_between(b->random, -0.05f, 1.05f);
    }
    for (int k = X; k <= Y; k++) {
        v->attributes[KT_UV][k] = (p[k] - 20 + spread(b, 2)) * b->uv_per_pixel;
    }
    if (!b->window_space) {
        to_clip_space(b, shape, p);
    }
    if (shape == BROKEN && one_in(b->random, 3)) {
        float *spoiled = one_in(b->random, 4) ? v->attributes[KT_UV + one_in(b->random, 2)] : p;
        spoiled += random_below(b->random, 4);
        *spoiled = random_extreme(b->random);
    }
}

static uint32_t random_shape(random_source *random, uint32_t allowed) {
    for (;;) {
        const uint32_t shape = 1U << random_below(random, SHAPE_COUNT);
        // The shapes that fill the target would hide the others.
        const bool fills = shape & (LARGE | ENORMOUS | THROUGH_PLANES);
        if (shape & allowed && (!fills || one_in(random, 8))) {
            return shape;
        }
    }
}

static void move_centre(builder *b, uint32_t shape) {
    const float sizes[] = {b->width, b->height};
    for (int k = X; k <= Y; k++) {
        b->centre[k] = shape == STRIPS ? b->centre[k] + spread(b, 6)
                                       : random_between(b->random, -2, sizes[k] + 2);
    }
    b->centre[Z] = random_between(b->random, 0.1f, 0.9f);
}

// Returns the number of vertices.
static uint32_t build(builder *b, uint32_t shapes, uint32_t corners, uint32_t index_count,
                      vertex *vertices, uint32_t *indices) {
    uint32_t count = 0;
    move_centre(b, SMALL);
    for (uint32_t n = 0; n < index_count; n += corners) {
        const uint32_t shape = random_shape(b->random, shapes);
        const uint32_t shared = shape == STRIPS && n > 0 ? corners - 1 : 0;
        move_centre(b, shape);
        for (uint32_t i = 0; i < corners; i++) {
            indices[n + i] = count + i - shared;
        }
        const uint32_t first = count;
        for (uint32_t i = shared; i < corners; i++, count++) {
            const float *before = i > shared ? vertices[count - 1].attributes[KT_POSITION] : NULL;
            place(b, shape, before, vertices[count].attributes[KT_POSITION]);
        }
        for (uint32_t i = first; i < count; i++) {
            finish(b, shape, &vertices[i]);
        }
    }
    return count;
}

// Near the identity, so that the primitives stay in view; some shift them across its edge.
static kt_mat4 random_transform(builder *b) {
    kt_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        const int column = i / 4, row = i % 4;
        const float reach = b->window_space && row >= Z ? 0.002f : 0.3f;
        matrix.m[column][row] = (float)(column == row) + spread(b, reach);
    }
    matrix.m[W][Z] += 0.2f;
    matrix.m[W][X] += one_in(b->random, 4) ? spread(b, 2) : 0;
    return matrix;
}

// One attribute of all vertices, in memory of its own: tightly packed, or with gaps.
static kt_stream stream_of(const vertex *vertices, uint32_t count, int attribute,
                           uint32_t components) {
    const size_t gap = (count + (uint32_t)attribute) % 3, floats = components + gap;
    float *data = allocate(count, floats * sizeof *data);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&data[i * floats], vertices[i].attributes[attribute], components * sizeof *data);
    }
    return (kt_stream){data, components, gap ? floats * sizeof *data : 0};
}

oracle_mesh random_mesh(random_source *random, const recipe *r, kt_rect area, kt_draw *draw) {
    kt_mesh_desc desc = {0};
    desc.topology = r->features & LINES_AND_POINTS ? random_below(random, 3) : KT_TRIANGLES;
    const uint32_t corners = 3 - desc.topology;
    const uint32_t components = one_in(random, 8) ? 2 : one_in(random, 3) ? 3 : 4;
    builder b = {random, (float)area.width, (float)area.height, draw->window_space, false, 0, {0}};
    b.perspective = components == 4 && !one_in(random, 4);
    b.uv_per_pixel = power_of_two(&b, -7, 0);
    if (one_in(random, components == 4 ? 4 : 2)) {
        draw->transform = random_transform(&b);
    }

    desc.index_count = corners * random_count(random, r->primitives);
    vertex *vertices = allocate(desc.index_count, sizeof *vertices);
    uint32_t *indices = allocate(desc.index_count, sizeof *indices);
    const uint32_t shapes = r->shapes & STRIPS && one_in(random, 4) ? STRIPS : r->shapes;
    desc.vertex_count = build(&b, shapes, corners, desc.index_count, vertices, indices);
    if (desc.vertex_count < desc.index_count || one_in(random, 2)) {
        desc.indices = indices;
    } else {
        desc.index_count = 0;
        free(indices);
    }
    for (int a = 0; a < KT_ATTRIBUTE_COUNT; a++) {
        const bool usual = a == KT_UV || a == KT_COLOR;
        if (a == KT_POSITION || usual != one_in(random, 8)) {
            const uint32_t any = one_in(random, 6) ? random_count(random, 4) : 4;
            desc.attributes[a] =
                stream_of(vertices, desc.vertex_count, a, a == KT_POSITION ? components : any);
        }
    }
    kt_error error;
    kt_mesh *mesh = kt_mesh_create(&desc, &error);
    free(vertices);
    assert_succeeds(mesh, error);
    return (oracle_mesh){mesh, desc};
}

void random_mesh_destroy(const oracle_mesh *made) {
    kt_mesh_release(made->mesh);
    for (int a = 0; a < KT_ATTRIBUTE_COUNT; a++) {
        free((void *)made->desc.attributes[a].data);
    }
    free((void *)made->desc.indices);
}
