// Runs frames through Karat and through OpenGL, and measures how far they are apart.
#ifndef KT_TESTS_GL_SUPPORT_H
#define KT_TESTS_GL_SUPPORT_H

#include "support/testing.h"

#include "golden/golden.h"

// With KARAT_TEST_GPU set, the tests take the GPU instead.
bool tests_use_software(void);
// Skips the test where there is no driver, or fails it when KARAT_REQUIRE_GL is set.
kt_backend open_gl(kt_gl_desc desc);

// A cmocka group's state. Its backends open on first use.
typedef struct gl_pair {
    kt_context *context;
    kt_backend cpu, gl;
} gl_pair;

int gl_pair_setup(void **state);
int gl_pair_teardown(void **state);
gl_pair *gl_pair_of(void **state);

// The share of pixels in which some channel differs by more than `levels`.
double share_beyond(const kt_backend *a, const kt_backend *b, const kt_frame *frame, int levels);

// The driver's image is within the legal ranges.
void check_legality(void **state, const kt_frame *frame, const char *file, int line);
#define assert_legal(state, frame) check_legality(state, frame, __FILE__, __LINE__)

// At most `share` of the pixels differ by more than `levels`. Such bounds are llvmpipe's, so a GPU
// is held to the legal ranges instead.
void check_agreement(void **state, const kt_frame *frame, int levels, double share,
                     const char *file, int line);
#define assert_agrees(state, frame, levels, share) \
    check_agreement(state, frame, levels, share, __FILE__, __LINE__)
// The same for each scene file that the pattern matches.
void assert_scenes_agree(void **state, const char *pattern, int levels, double share);

// Seeded triangles, lines or points over -1.2..1.2, with depths in -0.1..1.1 and every attribute.
kt_mesh *random_mesh(kt_topology topology, uint32_t primitives, uint64_t seed);
// The square from -1 to 1 at z = 0.5, facing +Z, with UVs from 0 to 1.
kt_mesh *square_mesh(void);
// A smooth pattern with mips, which tiles.
kt_texture *wavy_texture(kt_format format);
kt_texture *blank_texture(kt_format format, uint32_t width, uint32_t height, bool mips);

#endif
