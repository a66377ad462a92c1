// Vectors and matrices that give the same bits on every CPU, in any float mode.
#ifndef KARAT_RASTER_MATH_H
#define KARAT_RASTER_MATH_H

#include "bare_math.h"

#include <stdbool.h>

typedef struct kt_vec2 {
    float x, y;
} kt_vec2;

typedef struct kt_vec3 {
    float x, y, z;
} kt_vec3;

typedef struct kt_vec4 {
    float x, y, z, w;
} kt_vec4;

// Column-major, as in GLSL: m[column][row], and m[3] is the translation.
typedef struct kt_mat4 {
    float m[4][4];
} kt_mat4;

// Empty when min.x > max.x.
typedef struct kt_box {
    kt_vec3 min, max;
} kt_box;

#ifdef KT_BARE_MATH
KT_MATH_CALLS(KT_DECLARE_BARE)
KT_MATH_CALLS(KT_CALL_BARE)
#endif

// Exact at multiples of 90 degrees, and within one unit in the last place elsewhere.
float kt_sin_degrees(float degrees);
float kt_cos_degrees(float degrees);
float kt_tan_degrees(float degrees);

kt_vec3 kt_vec3_add(kt_vec3 a, kt_vec3 b);
kt_vec3 kt_vec3_sub(kt_vec3 a, kt_vec3 b);
kt_vec3 kt_vec3_scale(kt_vec3 v, float factor);
kt_vec3 kt_vec3_cross(kt_vec3 a, kt_vec3 b);
float kt_vec3_dot(kt_vec3 a, kt_vec3 b);
// Neither overflows nor underflows on the way. A zero vector normalises to zero.
float kt_vec3_length(kt_vec3 v);
kt_vec3 kt_vec3_normalize(kt_vec3 v);

kt_mat4 kt_mat4_identity(void);
// The result applies `b` first.
kt_mat4 kt_mat4_mul(kt_mat4 a, kt_mat4 b);
kt_vec4 kt_mat4_apply(kt_mat4 m, kt_vec4 v);
// Applies an affine matrix to a point.
kt_vec3 kt_mat4_point(kt_mat4 m, kt_vec3 point);
kt_mat4 kt_mat4_translation(kt_vec3 offset);
kt_mat4 kt_mat4_scaling(kt_vec3 factors);
// Counter-clockwise, seen from the tip of `axis`.
kt_mat4 kt_mat4_rotation(kt_vec3 axis, float degrees);
// False, with `inverse` untouched, when `m` is singular.
bool kt_mat4_invert(kt_mat4 m, kt_mat4 *inverse);
// Whether `m` turns counter-clockwise faces into clockwise ones.
bool kt_mat4_mirrors(kt_mat4 m);
// Carries normals as `m` carries points, up to length. Defined for flattening matrices too.
kt_mat4 kt_mat4_for_normals(kt_mat4 m);

// Places an object at `eye` with its -Z towards `target`. Looking along `up`, it takes -Z as up.
kt_mat4 kt_mat4_facing(kt_vec3 eye, kt_vec3 target, kt_vec3 up);
// The view matrix of that placement.
kt_mat4 kt_mat4_look_at(kt_vec3 eye, kt_vec3 target, kt_vec3 up);
// Right-handed, looking along -Z, with depth 0 at `z_near` and 1 at `z_far`.
// Swap the two for reversed depth.
kt_mat4 kt_mat4_perspective(float fov_degrees, float aspect, float z_near, float z_far);
kt_mat4 kt_mat4_orthographic(float width, float height, float z_near, float z_far);

kt_box kt_box_empty(void);
bool kt_box_is_empty(kt_box box);
// Ignores a point that is not finite.
kt_box kt_box_include(kt_box box, kt_vec3 point);
kt_box kt_box_union(kt_box a, kt_box b);
// Bit 0, 1 and 2 of `corner` pick the maximum in x, y and z.
kt_vec3 kt_box_corner(kt_box box, int corner);
// The box around `box` moved by an affine matrix.
kt_box kt_box_transform(kt_box box, kt_mat4 m);

#endif
