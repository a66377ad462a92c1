// The functions of math.c as a host program calls them: each sets the float mode for itself.
#undef KT_BARE_MATH
#include "float_mode.h"

#include <karat/raster.h>

// The volatile pointer keeps link-time optimisation from moving arithmetic out of the mode.
#define GUARD(type, name, parameters, ...)                          \
    type kt_bare_##name parameters;                                 \
    type kt_##name parameters {                                     \
        __typeof__(kt_bare_##name) *volatile bare = kt_bare_##name; \
        const kt_float_mode host_mode = kt_float_mode_enter();      \
        const type result = bare(__VA_ARGS__);                      \
        kt_float_mode_leave(&host_mode);                            \
        return result;                                              \
    }

GUARD(float, sin_degrees, (float degrees), degrees)
GUARD(float, cos_degrees, (float degrees), degrees)
GUARD(float, tan_degrees, (float degrees), degrees)
GUARD(kt_vec3, vec3_add, (kt_vec3 a, kt_vec3 b), a, b)
GUARD(kt_vec3, vec3_sub, (kt_vec3 a, kt_vec3 b), a, b)
GUARD(kt_vec3, vec3_scale, (kt_vec3 v, float factor), v, factor)
GUARD(kt_vec3, vec3_cross, (kt_vec3 a, kt_vec3 b), a, b)
GUARD(float, vec3_dot, (kt_vec3 a, kt_vec3 b), a, b)
GUARD(float, vec3_length, (kt_vec3 v), v)
GUARD(kt_vec3, vec3_normalize, (kt_vec3 v), v)
GUARD(kt_mat4, mat4_mul, (kt_mat4 a, kt_mat4 b), a, b)
GUARD(kt_vec4, mat4_apply, (kt_mat4 m, kt_vec4 v), m, v)
GUARD(kt_vec3, mat4_point, (kt_mat4 m, kt_vec3 point), m, point)
GUARD(kt_mat4, mat4_rotation, (kt_vec3 axis, float degrees), axis, degrees)
GUARD(bool, mat4_invert, (kt_mat4 m, kt_mat4 *inverse), m, inverse)
GUARD(bool, mat4_mirrors, (kt_mat4 m), m)
GUARD(kt_mat4, mat4_for_normals, (kt_mat4 m), m)
GUARD(kt_mat4, mat4_facing, (kt_vec3 eye, kt_vec3 target, kt_vec3 up), eye, target, up)
GUARD(kt_mat4, mat4_look_at, (kt_vec3 eye, kt_vec3 target, kt_vec3 up), eye, target, up)
GUARD(kt_mat4, mat4_perspective, (float fov_degrees, float aspect, float z_near, float z_far),
      fov_degrees, aspect, z_near, z_far)
GUARD(kt_mat4, mat4_orthographic, (float width, float height, float z_near, float z_far), width,
      height, z_near, z_far)
GUARD(bool, box_is_empty, (kt_box box), box)
GUARD(kt_box, box_include, (kt_box box, kt_vec3 point), box, point)
GUARD(kt_box, box_union, (kt_box a, kt_box b), a, b)
GUARD(kt_box, box_transform, (kt_box box, kt_mat4 m), box, m)
