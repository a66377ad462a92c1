// With KT_BARE_MATH defined, the calls of math.h skip their own change of mode, which takes longer
// than most of them do. It is for code that runs inside KT_STANDARD_MODE, as all of Karat's does.
#ifndef KARAT_RASTER_BARE_MATH_H
#define KARAT_RASTER_BARE_MATH_H

#define kt_sin_degrees kt_bare_sin_degrees
#define kt_cos_degrees kt_bare_cos_degrees
#define kt_tan_degrees kt_bare_tan_degrees
#define kt_vec3_add kt_bare_vec3_add
#define kt_vec3_sub kt_bare_vec3_sub
#define kt_vec3_scale kt_bare_vec3_scale
#define kt_vec3_cross kt_bare_vec3_cross
#define kt_vec3_dot kt_bare_vec3_dot
#define kt_vec3_length kt_bare_vec3_length
#define kt_vec3_normalize kt_bare_vec3_normalize
#define kt_mat4_mul kt_bare_mat4_mul
#define kt_mat4_apply kt_bare_mat4_apply
#define kt_mat4_point kt_bare_mat4_point
#define kt_mat4_rotation kt_bare_mat4_rotation
#define kt_mat4_invert kt_bare_mat4_invert
#define kt_mat4_mirrors kt_bare_mat4_mirrors
#define kt_mat4_for_normals kt_bare_mat4_for_normals
#define kt_mat4_facing kt_bare_mat4_facing
#define kt_mat4_look_at kt_bare_mat4_look_at
#define kt_mat4_perspective kt_bare_mat4_perspective
#define kt_mat4_orthographic kt_bare_mat4_orthographic
#define kt_box_is_empty kt_bare_box_is_empty
#define kt_box_include kt_bare_box_include
#define kt_box_union kt_bare_box_union
#define kt_box_transform kt_bare_box_transform

#endif
