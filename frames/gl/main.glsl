// The entry points around a twin.
#if VERTEX
uniform mat4 u_placement_transform;
uniform vec4 u_placement_scale_offset;
uniform float u_placement_depth_bias, u_placement_near_plane, u_placement_point_size;

// A later draw may test for equal depth with another program.
invariant gl_Position;

void main() {
#ifdef DISPLACES
    vec4 clip = u_placement_transform * displaced();
#else
    vec4 clip = u_placement_transform * in_position;
#endif
    vec2 scale = u_placement_scale_offset.xy, offset = u_placement_scale_offset.zw;
#if WINDOW_SPACE
    clip.xyz = vec3(clip.xy * scale + offset, clip.z) * clip.w;
#else
    clip.xy = clip.xy * scale + offset * clip.w;
#endif
#if DEPTH_BIAS
#ifndef NO_CLIP_DISTANCES
    gl_ClipDistance[0] = clip.z - u_placement_near_plane * clip.w;
    gl_ClipDistance[1] = clip.w - clip.z;
#endif
    clip.z += u_placement_depth_bias * (1.0 - u_placement_near_plane) * clip.w;
#endif
#ifdef GL_ES
#ifndef CLIP_CONTROL
    clip.z = u_placement_near_plane == 0.0 ? 2.0 * clip.z - clip.w : clip.z;
#endif
    gl_PointSize = u_placement_point_size;
#endif
    gl_Position = clip;
#if HAS_SHADER
    vertex();
#endif
}

#elif DEPTH_ONLY
void main() {
#if HAS_SHADER
    pixel(); // for its discard
#endif
}

#else
out vec4 out_color;

void main() {
    out_color = pixel();
}
#endif
