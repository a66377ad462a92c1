// Linked with the small library, by `make test-small`.
#include "raster/agreement.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_LIMIT = 32 << 10 }; // as docs/small.md has it

static const recipe everything = {60, 100, 4, 10, EVERY_SHAPE, EVERY_FEATURE | DRIVER_FEATURES};

static struct {
    size_t made, live;
    size_t failing; // which allocation, from 1
} heap;

void *kt_small_allocate(size_t bytes) {
    assert_int_equal(bytes % 64, 0);
    if (++heap.made == heap.failing) {
        return NULL;
    }
    heap.live++;
    return memset(aligned_alloc(64, bytes), 0xFF, bytes);
}

void kt_small_free(void *memory) {
    heap.live -= memory != NULL;
    free(memory);
}

static kt_output output_of(const random_frame *f) {
    return (kt_output){f->block + f->output_offset, f->output_stride, f->output_format};
}

// The crowded recipes fill its short lists and queues.
static void agrees_with_the_oracle(void **state) {
    (void)state;
    kt_context *context = kt_context_create(NULL, NULL);
    const context_set set = {1, {{context, context, context}}};
    check_agreement(&set, everything);
    check_agreement(&set, (recipe){150, 20, 8, 6, SMALL | LARGE, SHADERS | PROGRAMS | EXTRAS});
    check_agreement(&set, (recipe){4, 40, 3, 4000, SMALL | SUB_PIXEL, DEPTH | BLENDING | SHADERS});
    check_agreement(&set, (recipe){3, 64, 4, 400, LARGE, DEPTH | SHADERS | MULTISAMPLING});
    kt_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

static bool draw_triangle(const kt_skew *skew, kt_error *error) {
    static const float corners[] = {-1, -1, 1, -1, 0, 1};
    static uint32_t pixels[40 * 40];
    kt_context *context = kt_context_create(NULL, error);
    kt_mesh *mesh =
        kt_mesh_create(&(kt_mesh_desc){KT_TRIANGLES, 3, {{corners, 2, 0}}, NULL, 0}, error);
    kt_texture *texture = kt_texture_create(&(kt_texture_desc){4, 4, .format = KT_RGB565}, error);
    const kt_surface_uniforms surface = kt_surface_uniforms_default();
    const kt_draw draw = {.mesh = mesh,
                          .shader = &kt_shader_surface,
                          .uniforms = &surface,
                          .samplers = {{.texture = texture}},
                          .skew = skew};
    const kt_pass pass = {.draws = &draw, .draw_count = 1};
    const bool drawn = context && mesh && texture &&
                       kt_render(context, &(kt_frame){40, 40, .passes = &pass, .pass_count = 1},
                                 &(kt_output){.pixels = pixels}, error);
    kt_texture_release(texture);
    kt_mesh_release(mesh);
    kt_context_destroy(context);
    return drawn;
}

static void survives_the_failure_of_each_allocation(void **state) {
    (void)state;
    heap.made = 0;
    assert_true(draw_triangle(NULL, NULL));
    const size_t count = heap.made;
    assert_true(count > 5);
    for (heap.failing = count; heap.failing > 0; heap.failing--) {
        kt_error error;
        heap.made = 0;
        assert_false(draw_triangle(NULL, &error));
        assert_non_null(strstr(error.message, "out of memory"));
        assert_int_equal(heap.live, 0);
    }
}

static void refuses_what_it_lacks(void **state) {
    (void)state;
    kt_error error;
    assert_null(kt_context_create(&(kt_context_desc){.threads = 2}, &error));
    assert_string_equal(error.message, "the small library has one thread, not 2");
    uint32_t sets = 0;
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        kt_context *context = kt_context_create(&(kt_context_desc){.isa = isa}, NULL);
        sets += context != NULL;
        kt_context_destroy(context);
    }
    assert_int_equal(sets, 1);
    assert_false(draw_triangle(&(kt_skew){0}, &error));
    assert_non_null(strstr(error.message, "takes no skew"));
    assert_int_equal(heap.live, 0);
}

typedef struct stack_trial {
    random_frame *f;
    uintptr_t top;
    bool drawn;
} stack_trial;

static void *draw_on_own_stack(void *user) {
    static const uint8_t texels[512 * 512 * 4];
    stack_trial *trial = user;
    trial->top = (uintptr_t)__builtin_frame_address(0);
    const kt_output output = output_of(trial->f);
    kt_context *context = kt_context_create(NULL, NULL);
    kt_texture *mipped = kt_texture_create(
        &(kt_texture_desc){trial->drawn ? 2 : 512, 512, KT_SRGBA8, .mips = true, .pixels = texels},
        NULL);
    trial->drawn = mipped && kt_render(context, &trial->f->frame, &output, NULL);
    kt_texture_release(mipped);
    kt_context_destroy(context);
    return NULL;
}

static void keeps_within_its_stack(void **state) {
    (void)state;
    enum { PAINT = 0xA5 };
    static _Alignas(4096) uint8_t stack[1 << 19];
    memset(stack, PAINT, sizeof stack);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, sizeof stack), 0);
    stack_trial trial = {0};
    for (uint32_t seed = 0; seed < everything.seeds; seed++) {
        pthread_t thread;
        trial.f = random_frame_create(&everything, seed);
        assert_int_equal(pthread_create(&thread, &attributes, draw_on_own_stack, &trial), 0);
        pthread_join(thread, NULL);
        assert_true(trial.drawn);
        random_frame_destroy(trial.f);
    }
    pthread_attr_destroy(&attributes);
    const uint8_t *deepest = stack;
    while (*deepest == PAINT) {
        deepest++;
    }
    print_message("%zu bytes of stack\n", (size_t)(trial.top - (uintptr_t)deepest));
    assert_in_range(trial.top - (uintptr_t)deepest, 4096, STACK_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_oracle),
        cmocka_unit_test(survives_the_failure_of_each_allocation),
        cmocka_unit_test(refuses_what_it_lacks),
        cmocka_unit_test(keeps_within_its_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
