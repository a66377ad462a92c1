// What the text needs once its first line says "#version 300 es".
#ifdef GL_ES
#if DEPTH_BIAS && defined(GL_EXT_clip_cull_distance)
#extension GL_EXT_clip_cull_distance : enable
#elif DEPTH_BIAS && defined(GL_ANGLE_clip_cull_distance)
#extension GL_ANGLE_clip_cull_distance : enable
#else
#define NO_CLIP_DISTANCES
#endif
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
precision highp isampler2D;
#endif
