// glslang has no limits of its own: a few lines of macros, or a huge array, can take all the memory
// there is. So its `new` comes here, as build.mk arranges, and is counted.
#include "front.h"

#include "build_settings.h"

#include <setjmp.h>

#if KT_HAVE_GLSLANG

enum { BUDGET = 1 << 30, CHARGE_FOR_A_CALL = 96 };

#if __SIZEOF_SIZE_T__ == 8
void *operator_new(size_t bytes) __asm__("_Znwm");
void *operator_new_array(size_t bytes) __asm__("_Znam");
#else
void *operator_new(size_t bytes) __asm__("_Znwj");
void *operator_new_array(size_t bytes) __asm__("_Znaj");
#endif

static _Thread_local struct account {
    jmp_buf spent;
    size_t left;
} * account;

static size_t charged(size_t bytes) {
    if (account && (bytes > BUDGET || bytes + CHARGE_FOR_A_CALL > account->left)) {
        longjmp(account->spent, 1);
    }
    if (account) {
        account->left -= bytes + CHARGE_FOR_A_CALL;
    }
    return bytes;
}

void *kt_glsl_new(size_t bytes);
void *kt_glsl_new(size_t bytes) {
    return operator_new(charged(bytes));
}

void *kt_glsl_new_array(size_t bytes);
void *kt_glsl_new_array(size_t bytes) {
    return operator_new_array(charged(bytes));
}

bool kt_glsl_within_budget(void (*work)(void *user), void *user) {
    struct account own = {.left = BUDGET};
    account = &own;
    if (setjmp(own.spent)) {
        account = NULL;
        return false;
    }
    work(user);
    account = NULL;
    return true;
}

#endif
