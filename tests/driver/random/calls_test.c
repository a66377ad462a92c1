// No sequence of calls may crash the driver, or leave anything to chance.
#include "random_calls.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 1000, STEPS_BETWEEN_READS = 50 };

static const char *program;

static void look(sequence *self) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, random_below(&self->random, 2 * NAME_COUNT) / 2 % 6);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, self->answer);
    (void)glGetError();
    add_to_hash(self, self->answer, (size_t)4 * SIDE * SIDE);
}

static void play(sequence *self, uint32_t seed) {
    self->random = (random_source){seed};
    for (size_t at = 0; at < 4096; at++) {
        self->given[at] = (uint8_t)random_bits(&self->random);
    }
    const gl_rig rig = open_rig(EGL_NO_CONTEXT, seed % 4 ? 0 : 4, NULL);
    // Formatting each error's message would take most of the time.
    (seed % 8 ? glDisable : glEnable)(GL_DEBUG_OUTPUT);
    furnish_context(self);
    for (uint32_t step = 1; step <= STEPS; step++) {
        (one_in(self, 4) ? make_any_move : make_any_call)(self);
        if (self->is_hasty) {
            glFinish();
        }
        if (step % STEPS_BETWEEN_READS == 0) {
            look(self);
        }
        if (one_in(self, 200)) {
            assert_true(eglSwapBuffers(rig.display, rig.surface));
        }
    }
    close_rig(rig);
}

static sequence play_seeds(uint32_t count, bool is_hasty) {
    sequence self = {
        .is_hasty = is_hasty, .given = calloc(1, GIVEN_BYTES), .answer = calloc(1, ANSWER_BYTES)};
    assert_true(self.given && self.answer);
    choose_karat();
    forget_accepted_calls();
    for (uint32_t seed = 1; seed <= count; seed++) {
        play(&self, seed);
    }
    free(self.given);
    free(self.answer);
    return self;
}

static void random_calls_get_an_answer_or_an_error(void **state) {
    (void)state;
    const uint32_t count = seed_count(12);
    const sequence played = play_seeds(count, false);
    print_message("%u accepted, %u refused, %u draws from buffers\n", played.accepted,
                  played.refused, played.draws);
    assert_true(played.accepted > count * STEPS / 8 && played.refused > count * STEPS / 8);
    assert_true(played.draws > count * STEPS / 200);
}

static void drawing_late_changes_no_answer(void **state) {
    (void)state;
    const uint32_t count = seed_count(4);
    assert_int_equal(play_seeds(count, true).hash, play_seeds(count, false).hash);
}

static uint64_t hash_of_process(kt_isa isa, uint32_t threads, uint32_t seeds) {
    char command[1024], line[32] = "";
    (void)snprintf(command, sizeof command,
                   "KARAT_ISA=%s KARAT_THREADS=%u MALLOC_PERTURB_=%u %s %u", kt_isa_name(isa),
                   threads, 10 + isa, program, seeds);
    FILE *child = popen(command, "r"); // NOLINT(cert-env33-c)
    assert_true(child && fgets(line, sizeof line, child));
    assert_int_equal(pclose(child), 0);
    return strtoull(line, NULL, 16);
}

static void they_give_the_same_bits_on_every_instruction_set_and_thread_count(void **state) {
    (void)state;
    const uint32_t count = seed_count(2);
    const uint64_t expected = play_seeds(count, false).hash;
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        if (kt_isa_available(isa)) {
            assert_int_equal(hash_of_process(isa, 1 + 3 * isa % 7, count), expected);
        }
    }
}

// Given a number of seeds, it prints their hash.
int main(int argc, char **argv) {
    program = argv[0];
    if (argc > 1) {
        printf("%016" PRIx64 "\n", play_seeds((uint32_t)strtoul(argv[1], NULL, 10), false).hash);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_get_an_answer_or_an_error),
        cmocka_unit_test(drawing_late_changes_no_answer),
        cmocka_unit_test(they_give_the_same_bits_on_every_instruction_set_and_thread_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
