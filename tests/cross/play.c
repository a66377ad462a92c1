// Usage: play TAPE ISA
// Prints the instruction set, then a hash for each frame. It calls Karat as an awkward host would.
#include "tape.h"

#include <fenv.h>
#include <string.h>

static void enter_foreign_mode(void) {
#ifdef FE_UPWARD
    (void)fesetround(FE_UPWARD);
#endif
#if defined(__SSE2__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1U << 24);
#elif defined(__arm__)
    __builtin_arm_set_fpscr(__builtin_arm_get_fpscr() | 1U << 24);
#endif
}

// Shows the rounding mode, flushing and the exception flags, and then clears the flags.
static uint64_t mode_fingerprint(void) {
    const int raised = fetestexcept(FE_ALL_EXCEPT);
    volatile float one = 1, tiny = 0x1p-140f;
    volatile union {
        float results[2];
        uint64_t bits;
    } probe = {{one + 0x1p-30f, tiny * one}};
    (void)feclearexcept(FE_ALL_EXCEPT);
    return probe.bits + (uint64_t)raised;
}

static kt_isa isa_named(const char *name) {
    kt_isa isa = KT_ISA_BEST;
    while (isa < KT_ISA_COUNT && strcmp(kt_isa_name(isa), name) != 0) {
        isa++;
    }
    return isa;
}

// Its size in bytes wraps to a small one in 32 bits.
static void check_largest_texture(void) {
    const kt_texture_desc largest = {KT_MAX_SIZE, KT_MAX_SIZE, .format = KT_RGBA32F};
    if (sizeof(size_t) == 4 && kt_texture_create(&largest, NULL)) {
        give_up("a texture of 4 GiB", "was not refused");
    }
}

int main(int argc, char **argv) {
    FILE *tape = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!tape) {
        give_up("usage", "play TAPE ISA");
    }
    enter_foreign_mode();
    (void)feclearexcept(FE_ALL_EXCEPT);
    const uint64_t mode = mode_fingerprint();

    kt_error error;
    kt_context *context = kt_context_create(&(kt_context_desc){.isa = isa_named(argv[2])}, &error);
    if (!context) {
        give_up(argv[2], error.message);
    }
    (void)printf("%s %u\n", kt_isa_name(kt_context_isa(context)), kt_context_threads(context));
    check_largest_texture();
    print_hash("math", math_hash());
    for (take t; take_read(&t, tape); take_free(&t)) {
        print_hash(t.name, take_hash(&t, context));
    }
    kt_context_destroy(context);
    if (mode_fingerprint() != mode) {
        give_up("the float mode", "was not left as it was found");
    }
    return fclose(tape);
}
