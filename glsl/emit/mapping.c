#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include "emit.h"

#if defined(__linux__)

#include <string.h>
#include <sys/mman.h>

bool kt_glsl_map(kt_glsl_machine_code *code) {
    void *pages = code->size ? mmap(NULL, code->size, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                             : MAP_FAILED;
    if (pages == MAP_FAILED) {
        return false;
    }
    code->bytes = memcpy(pages, code->bytes, code->size);
    code->is_mapped = true;
    __builtin___clear_cache(pages, (char *)pages + code->size);
    if (mprotect(pages, code->size, PROT_READ | PROT_EXEC) != 0) {
        kt_glsl_unmap(code);
    }
    return code->is_mapped;
}

void kt_glsl_unmap(kt_glsl_machine_code *code) {
    if (code->is_mapped) {
        (void)munmap(code->bytes, code->size);
    }
    code->is_mapped = false;
}

#else

bool kt_glsl_map(kt_glsl_machine_code *code) {
    return code->is_mapped;
}

void kt_glsl_unmap(kt_glsl_machine_code *code) {
    (void)code;
}

#endif
