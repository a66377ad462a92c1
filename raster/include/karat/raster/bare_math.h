// The calls of math.h that do arithmetic. Each has a bare form, kt_bare_NAME, which skips the
// change of float mode: that takes longer than most of them do. With KT_BARE_MATH defined, kt_NAME
// is the bare form. It is for code that runs inside KT_STANDARD_MODE, as all of Karat's does.
#ifndef KARAT_RASTER_BARE_MATH_H
#define KARAT_RASTER_BARE_MATH_H

// CALL(result, name, (parameters), arguments...)
#define KT_MATH_CALLS(CALL)                                                                       \
    CALL(float, sin_degrees, (float degrees), degrees)                                            \
    CALL(float, cos_degrees, (float degrees), degrees)                                            \
    CALL(float, tan_degrees, (float degrees), degrees)                                            \
    CALL(kt_vec3, vec3_add, (kt_vec3 a, kt_vec3 b), a, b)                                         \
    CALL(kt_vec3, vec3_sub, (kt_vec3 a, kt_vec3 b), a, b)                                         \
    CALL(kt_vec3, vec3_scale, (kt_vec3 v, float factor), v, factor)                               \
    CALL(kt_vec3, vec3_cross, (kt_vec3 a, kt_vec3 b), a, b)                                       \
    CALL(float, vec3_dot, (kt_vec3 a, kt_vec3 b), a, b)                                           \
    CALL(float, vec3_length, (kt_vec3 v), v)                                                      \
    CALL(kt_vec3, vec3_normalize, (kt_vec3 v), v)                                                 \
    CALL(kt_mat4, mat4_mul, (kt_mat4 a, kt_mat4 b), a, b)                                         \
    CALL(kt_vec4, mat4_apply, (kt_mat4 m, kt_vec4 v), m, v)                                       \
    CALL(kt_vec3, mat4_point, (kt_mat4 m, kt_vec3 point), m, point)                               \
    CALL(kt_mat4, mat4_rotation, (kt_vec3 axis, float degrees), axis, degrees)                    \
    CALL(bool, mat4_invert, (kt_mat4 m, kt_mat4 * inverse), m, inverse)                           \
    CALL(bool, mat4_mirrors, (kt_mat4 m), m)                                                      \
    CALL(kt_mat4, mat4_for_normals, (kt_mat4 m), m)                                               \
    CALL(kt_mat4, mat4_facing, (kt_vec3 eye, kt_vec3 target, kt_vec3 up), eye, target, up)        \
    CALL(kt_mat4, mat4_look_at, (kt_vec3 eye, kt_vec3 target, kt_vec3 up), eye, target, up)       \
    CALL(kt_mat4, mat4_perspective, (float fov_degrees, float aspect, float z_near, float z_far), \
         fov_degrees, aspect, z_near, z_far)                                                      \
    CALL(kt_mat4, mat4_orthographic, (float width, float height, float z_near, float z_far),      \
         width, height, z_near, z_far)                                                            \
    CALL(bool, box_is_empty, (kt_box box), box)                                                   \
    CALL(kt_box, box_include, (kt_box box, kt_vec3 point), box, point)                            \
    CALL(kt_box, box_union, (kt_box a, kt_box b), a, b)                                           \
    CALL(kt_box, box_transform, (kt_box box, kt_mat4 m), box, m)

#define KT_DECLARE_BARE(type, name, parameters, ...) type kt_bare_##name parameters;

#define KT_CALL_BARE(type, name, parameters, ...)                                    \
    static inline __attribute__((always_inline, unused)) type kt_##name parameters { \
        return kt_bare_##name(__VA_ARGS__);                                          \
    }

#endif
