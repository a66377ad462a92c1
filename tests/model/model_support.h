// Loading models in tests.
#ifndef KT_TESTS_MODEL_SUPPORT_H
#define KT_TESTS_MODEL_SUPPORT_H

#include "support/testing.h"

#include "model/model.h"

// These skip the test where it needs a library that the build lacks.
kt_model *load_with(test_path path, kt_model_options options);
kt_model *load_model(test_path path);
// The message must name the file too.
void assert_model_refused(test_path path, const char *reason);
void assert_model_refused_with(test_path path, kt_model_options options, const char *reason);

// An attribute at a place in the part's list of indices.
const float *corner_of(const kt_model_part *part, uint32_t corner, kt_attribute attribute);
const kt_model_material *material_of(const kt_model *model, uint32_t part);
uint32_t count_triangles(const kt_model *model);
// For JSON that is written with single quotes.
void double_the_quotes(char *text);
// A PNG one pixel high.
test_path scratch_png(const char *relative, const uint8_t *rgba, uint32_t width);

void need_assimp(void);

#endif
