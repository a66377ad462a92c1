// For tests in contexts of desktop OpenGL.
#ifndef KT_TESTS_DESKTOP_TESTING_H
#define KT_TESTS_DESKTOP_TESTING_H

#include "../gl_testing.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

// Like GL_TEST, in a core context with a vertex array, and in one that asked for no version.
int begin_core_test(void **state);
int begin_old_test(void **state);
#define CORE_TEST(name) cmocka_unit_test_setup_teardown(name, begin_core_test, end_gl_test)
#define OLD_TEST(name) cmocka_unit_test_setup_teardown(name, begin_old_test, end_gl_test)

// Like try_program() and use_program(), with a geometry shader, which may be NULL.
GLuint try_stages(const char *vertex, const char *geometry, const char *fragment);
GLuint use_stages(const char *vertex, const char *geometry, const char *fragment);

#endif
