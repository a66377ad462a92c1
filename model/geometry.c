#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// Faces more than 80 degrees apart meet in a sharp edge: a box keeps its sides, and even an
// octahedron is smooth.
static const float CREASE_COSINE = 0.17364818f;
// Where more faces meet, no crease is looked for, which bounds the work.
enum { MAX_NEIGHBOURS = 256 };

bool kt_welder_init(kt_welder *welder, uint32_t floats, uint32_t capacity) {
    size_t slots = 4;
    while (slots < (size_t)capacity + capacity / 2) {
        slots *= 2;
    }
    *welder = (kt_welder){.vertices = calloc(capacity, floats * sizeof(float)),
                          .slots = calloc(slots, sizeof(uint32_t)),
                          .mask = slots - 1,
                          .floats = floats};
    return welder->vertices && welder->slots;
}

uint32_t kt_welder_add(kt_welder *welder, const float *vertex) {
    size_t size = welder->floats * sizeof(float);
    size_t slot = (size_t)XXH3_64bits(vertex, size) & welder->mask;
    for (; welder->slots[slot] != 0; slot = (slot + 1) & welder->mask) {
        uint32_t known = welder->slots[slot] - 1;
        if (memcmp((const char *)welder->vertices + known * size, vertex, size) == 0) {
            return known;
        }
    }
    memcpy((char *)welder->vertices + welder->count * size, vertex, size);
    welder->slots[slot] = ++welder->count;
    return welder->count - 1;
}

void kt_welder_free(kt_welder *welder) {
    free(welder->vertices);
    free(welder->slots);
}

// Areas are doubles, which hold the product of any two floats.
typedef struct face {
    kt_vec3 normal; // zero without a finite area
    double area;
} face;

static face face_along(double x, double y, double z) {
    double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0) || isinf(length)) {
        return (face){.area = 0};
    }
    return (face){{(float)(x / length), (float)(y / length), (float)(z / length)}, length};
}

static face face_of(const float *positions, const uint32_t corners[3]) {
    double a[3], b[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double origin = (double)positions[3 * (size_t)corners[0] + axis];
        a[axis] = (double)positions[3 * (size_t)corners[1] + axis] - origin;
        b[axis] = (double)positions[3 * (size_t)corners[2] + axis] - origin;
    }
    return face_along(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                      a[0] * b[1] - a[1] * b[0]);
}

// Moves to the front the corners that the first reaches without crossing a crease, and counts them.
static uint32_t gather_smooth(const face *faces, uint32_t *corners, uint32_t count) {
    uint32_t gathered = count > MAX_NEIGHBOURS ? count : 1;
    for (uint32_t i = 0; i < gathered; i++) {
        kt_vec3 normal = faces[corners[i] / 3].normal;
        for (uint32_t k = gathered; k < count; k++) {
            uint32_t corner = corners[k];
            if (kt_vec3_dot(normal, faces[corner / 3].normal) > CREASE_COSINE) {
                corners[k] = corners[gathered];
                corners[gathered++] = corner;
            }
        }
    }
    return gathered;
}

static void share_normal(const face *faces, const uint32_t *corners, uint32_t count,
                         kt_vec3 *normals) {
    double x = 0, y = 0, z = 0;
    for (uint32_t i = 0; i < count; i++) {
        const face *one = &faces[corners[i] / 3];
        x += (double)one->normal.x * one->area;
        y += (double)one->normal.y * one->area;
        z += (double)one->normal.z * one->area;
    }
    face sum = face_along(x, y, z);
    for (uint32_t i = 0; i < count; i++) {
        const face *own = &faces[corners[i] / 3];
        // A sum that faces away would light the triangle from behind.
        bool usable = kt_vec3_dot(sum.normal, own->normal) > 0;
        normals[corners[i]] = usable          ? sum.normal
                              : own->area > 0 ? own->normal
                                              : (kt_vec3){0, 1, 0};
    }
}

// `corners` are those at one position.
static void smooth_group(const face *faces, uint32_t *corners, uint32_t count, kt_vec3 *normals) {
    while (count > 0) {
        uint32_t gathered = gather_smooth(faces, corners, count);
        share_normal(faces, corners, gathered, normals);
        corners += gathered;
        count -= gathered;
    }
}

// A counting sort of the corners by place. `ends` starts as zeros, one more than there are places.
static void group_corners(const uint32_t *places, uint32_t place_count, const uint32_t *corners,
                          uint32_t corner_count, uint32_t *ends, uint32_t *groups) {
    for (uint32_t i = 0; i < corner_count; i++) {
        ends[places[corners[i]] + 1]++;
    }
    for (uint32_t i = 0; i < place_count; i++) {
        ends[i + 1] += ends[i];
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        groups[ends[places[corners[i]]]++] = i;
    }
}

// Gives equal positions one number. Returns how many there are, or 0 when out of memory.
static uint32_t number_places(const float *positions, uint32_t count, uint32_t *places) {
    kt_welder welder;
    bool ok = kt_welder_init(&welder, 3, count);
    for (uint32_t i = 0; ok && i < count; i++, positions += 3) {
        // Adding zero turns -0 into 0.
        const float position[3] = {positions[0] + 0.0f, positions[1] + 0.0f, positions[2] + 0.0f};
        places[i] = kt_welder_add(&welder, position);
    }
    kt_welder_free(&welder);
    return welder.count;
}

kt_vec3 *kt_smooth_normals(const float *positions, uint32_t position_count, const uint32_t *corners,
                           uint32_t corner_count) {
    uint32_t *places = calloc(position_count, sizeof *places);
    uint32_t place_count = places ? number_places(positions, position_count, places) : 0;
    uint32_t *ends = calloc(place_count + 1, sizeof *ends);
    uint32_t *groups = calloc(corner_count, sizeof *groups);
    face *faces = calloc(corner_count / 3, sizeof *faces);
    bool ok = place_count > 0 && ends && groups && faces;
    kt_vec3 *normals = ok ? calloc(corner_count, sizeof *normals) : NULL;
    if (normals) {
        for (uint32_t i = 0; i < corner_count; i += 3) {
            faces[i / 3] = face_of(positions, corners + i);
        }
        group_corners(places, place_count, corners, corner_count, ends, groups);
        for (uint32_t i = 0, start = 0; i < place_count; start = ends[i++]) {
            smooth_group(faces, groups + start, ends[i] - start, normals);
        }
    }
    free(places);
    free(ends);
    free(groups);
    free(faces);
    return normals;
}
