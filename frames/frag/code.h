// Questions about GLSL whose comments have been blanked.
#ifndef KT_FRAMES_CODE_H
#define KT_FRAMES_CODE_H

#include <stdbool.h>

// The first place where the word stands whole, or NULL.
const char *kt_code_find(const char *code, const char *word);
// Whether it defines or calls one of that name.
bool kt_code_has_function(const char *code, const char *name);
// Whether it declares the name with a qualifier such as "uniform".
bool kt_code_declares(const char *code, const char *qualifier, const char *name);

enum { KT_CODE_NAME_BYTES = 128 };

// The name of the first vec2 that it declares with that qualifier.
bool kt_code_find_vec2(const char *code, const char *qualifier, char name[KT_CODE_NAME_BYTES]);

#endif
