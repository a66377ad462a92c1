// A random shader in a rig, and the check that Karat draws it as the naive evaluator does.
#ifndef KT_TESTS_GLSL_AGREEMENT_H
#define KT_TESTS_GLSL_AGREEMENT_H

#include "oracle/tree.h"
#include "rig.h"

// For free().
kt_glsl_source spirv_of_tree(const tree *t);
rig *rig_of_tree(const tree *t, const kt_glsl_desc *desc);
// On every instruction set, and in every way that a program can run. `seed` chooses a scissor.
// A tree that fails is cut down, and printed.
void assert_agrees(tree *t, uint32_t seed);

#endif
