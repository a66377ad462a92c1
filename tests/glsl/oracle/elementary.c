#include "elementary.h"

#include <math.h>
#include <stddef.h>

#define SERIES(x, ...) \
    series(x, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

static float series(float x, const float *terms, size_t count) {
    return count == 1 ? terms[0] : terms[0] + x * series(x, terms + 1, count - 1);
}

static float turned_sine(float x, int quarter_turns) {
    if (!isfinite(x)) {
        return NAN;
    }
    const float turns = rintf(x * 0.636619772f);
    const float rest = x - turns * 0x1.92p0f - turns * 0x1.fb4p-12f - turns * 0x1.4442d2p-24f;
    const float r = rest > 1 ? 1 : rest > -1 ? rest : -1, r2 = r * r;
    const int quadrant = ((int)fmodf(turns, 4) + 4 + quarter_turns) % 4;
    const float size =
        quadrant % 2 ? SERIES(r2, 1, -0.5f, 1.0f / 24, -1.0f / 720, 1.0f / 40320)
                     : r + r * r2 * SERIES(r2, -1.0f / 6, 1.0f / 120, -1.0f / 5040, 1.0f / 362880);
    return quadrant < 2 ? size : -size;
}

float naive_sin(float x) {
    return turned_sine(x, 0);
}

float naive_cos(float x) {
    return turned_sine(x, 1);
}

float naive_exp2(float x) {
    if (isnan(x) || x < -126 || x > 128) {
        return x < 0 ? 0 : x * INFINITY;
    }
    const float whole = rintf(x);
    return ldexpf(SERIES(x - whole, 1, 0.693147188f, 0.240226508f, 0.0555035711f, 0.00961808256f,
                         0.00133908634f, 0.000154531629f),
                  (int)whole);
}

float naive_log2(float x) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    }
    int exponent;
    float mantissa = frexpf(x, &exponent);
    if (mantissa < 0x1.6a09e6p-1f) {
        mantissa *= 2;
        exponent--;
    }
    const float s = (mantissa - 1) / (mantissa + 1);
    return (float)exponent +
           s * SERIES(s * s, 2.88539008f, 0.961798839f, 0.576715117f, 0.43171958f);
}

float naive_exp(float x) {
    return naive_exp2(x * 1.44269504f);
}

float naive_log(float x) {
    return naive_log2(x) * 0.693147181f;
}

float naive_atan2(float y, float x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    const float pi = 3.14159265f;
    const float small = fminf(fabsf(x), fabsf(y)), large = fmaxf(fabsf(x), fabsf(y));
    float t = large == 0 ? 0 : small == large ? 1 : small / large, angle = 0;
    if (t > 0.414213562f) {
        t = (t - 1) / (t + 1);
        angle = pi / 4;
    }
    angle += t + t * (t * t) *
                     SERIES(t * t, -1.0f / 3, 1.0f / 5, -1.0f / 7, 1.0f / 9, -1.0f / 11, 1.0f / 13,
                            -1.0f / 15);
    angle = fabsf(y) > fabsf(x) ? pi / 2 - angle : angle;
    return copysignf(signbit(x) ? pi - angle : angle, y);
}
