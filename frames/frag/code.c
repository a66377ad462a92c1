// Just enough reading of GLSL to tell what must be put around it.
#include "code.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// `end` may be NULL.
static const char *find_before(const char *code, const char *end, const char *word) {
    const size_t length = strlen(word);
    while (*(code += strcspn(code, LETTERS)) && (!end || code < end)) {
        const size_t span = strspn(code, LETTERS);
        if (span == length && memcmp(code, word, length) == 0) {
            return code;
        }
        code += span;
    }
    return NULL;
}

const char *kt_code_find(const char *code, const char *word) {
    return find_before(code, NULL, word);
}

bool kt_code_has_function(const char *code, const char *name) {
    while ((code = kt_code_find(code, name))) {
        code += strlen(name);
        if (code[strspn(code, " \t\r\n")] == '(') {
            return true;
        }
    }
    return false;
}

// A parameter may be `in` too, but no semicolon follows it before the function's body.
bool kt_code_declares(const char *code, const char *qualifier, const char *name) {
    while ((code = kt_code_find(code, qualifier))) {
        const char *end = code + strcspn(code, ";{");
        if (*end == ';' && find_before(code, end, name)) {
            return true;
        }
        code = end;
    }
    return false;
}

bool kt_code_find_vec2(const char *code, const char *qualifier, char name[KT_CODE_NAME_BYTES]) {
    while ((code = kt_code_find(code, qualifier))) {
        const char *end = code + strcspn(code, ";{)"), *type = find_before(code, end, "vec2");
        if (*end == ';' && type && sscanf(type, "vec2 %127[" LETTERS "]", name) == 1) {
            return true;
        }
        code = end;
    }
    return false;
}
