// Writes small glTF files. JSON is written with single quotes, and accessors are numbered from 0 in
// the order in which they are added.
#ifndef KT_TESTS_GLTF_SUPPORT_H
#define KT_TESTS_GLTF_SUPPORT_H

#include "model_support.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// Adds a view, and an accessor of it with `more` members, each after a comma.
void add_accessor(const char *shape, int type, const double *numbers, size_t count,
                  const char *more);
#define ADD(shape, type, more, ...)                          \
    add_accessor(shape, type, (const double[]){__VA_ARGS__}, \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double), more)
#define ADD_FLOATS(shape, ...) ADD(shape, FLOAT, "", __VA_ARGS__)
#define ADD_TRIANGLE() ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)
#define NORMALIZED ",'normalized':true"

// Adds a view, and returns its offset in the buffer.
size_t add_view(const void *data, size_t size, const char *more);
void add_accessor_text(const char *members);

// Writes a.gltf and a.bin, with these members too. The next accessor starts a new file.
test_path write_gltf(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The last file again.
test_path write_as_glb(void);

#define ONE_NODE "'nodes':[{'mesh':0}]"
#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define POSITIONS "'attributes':{'POSITION':0}"

#define GLTF_CASE(name) ((test_path){"tests/model/gltf/" name ".gltf"})

// A corner's position in the model's space.
kt_vec3 placed_corner(const kt_model *model, uint32_t part, uint32_t corner);

void check_floats(const void *actual, const double *expected, size_t count, const char *source,
                  int line);
// To within 1e-6.
#define assert_floats(actual, ...)                      \
    check_floats(actual, (const double[]){__VA_ARGS__}, \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double), __FILE__, __LINE__)
#define assert_corner(model, part, corner, ...) \
    assert_floats((kt_vec3[]){placed_corner(model, part, corner)}, __VA_ARGS__)

#endif
