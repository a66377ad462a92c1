// Refuses the compiler options under which pixels would differ. <karat/raster.h> has -ffast-math.
#ifndef KARAT_SHADER_EXACT_H
#define KARAT_SHADER_EXACT_H

#include <float.h>

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Karat needs float arithmetic without excess precision: on x86, use -msse2 -mfpmath=sse"
#endif

#if __FINITE_MATH_ONLY__ || (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error "Karat's pixels depend on exact IEEE arithmetic: build without any part of -ffast-math"
#endif

// Clang has no macro for the other parts, but rejects this pragma under them.
#if defined(__clang__) && (defined(__x86_64__) || defined(__i386__))
#pragma float_control(except, on, push) // Karat: build without any part of -ffast-math
#pragma float_control(pop)
#endif

#if defined(__clang__) && defined(__arm__) && defined(__ARM_NEON)
#error "32-bit NEON flushes denormals, which changes Karat's pixels: use -mfpu=vfpv3-d16"
#endif

#endif
