// The elementary functions for one float, with a branch for each case. They must give the bits of
// those in <karat/shader/functions.h>, however those are arranged for speed.
#ifndef KT_TESTS_GLSL_ORACLE_ELEMENTARY_H
#define KT_TESTS_GLSL_ORACLE_ELEMENTARY_H

float naive_sin(float x);
float naive_cos(float x);
float naive_exp2(float x);
float naive_log2(float x);
float naive_exp(float x);
float naive_log(float x);
float naive_atan2(float y, float x);

#endif
