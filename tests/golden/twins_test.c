// The GLSL twins of Karat's own stages, run on Karat's GLSL engine, against the C shaders.
#include "build_settings.h"
#include "support/testing.h"

#include "frames/gl/glsl.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { COMPARE_SLOT = 15, MOST_PROGRAMS = 2048 };

static kt_error error;

typedef struct cache {
    uint64_t hashes[MOST_PROGRAMS];
    const kt_shader *shaders[MOST_PROGRAMS];
    kt_glsl_program *programs[MOST_PROGRAMS];
    size_t count;
} cache;

static const kt_glsl_program *twin_of(cache *all, const kt_draw *draw, bool depth_only) {
    kt_gl_variant variant = kt_gl_variant_of(draw, depth_only, false);
    variant.window_space = false; // the pipeline sees to that
    if (draw->record_count > KT_GL_UNROLLED_RECORDS) {
        variant.block_texels = (uint32_t)kt_gl_record_texels(draw->shader) * draw->record_count;
    }
    const uint64_t hash = kt_gl_program_hash(draw, &variant);
    for (size_t i = 0; i < all->count; i++) {
        if (all->hashes[i] == hash && all->shaders[i] == draw->shader) {
            return all->programs[i];
        }
    }
    char names[COMPARE_SLOT][8];
    kt_glsl_binding slots[COMPARE_SLOT + 2] = {{"compare1", COMPARE_SLOT}};
    for (uint32_t slot = 0; slot < COMPARE_SLOT; slot++) {
        (void)snprintf(names[slot], sizeof *names, "slot%u", slot);
        slots[1 + slot] = (kt_glsl_binding){names[slot], slot};
    }
    char *vertex = kt_gl_draw_text(true, draw, &variant, NULL);
    char *fragment = kt_gl_draw_text(false, draw, &variant, NULL);
    const kt_glsl_desc desc = {.vertex = {.name = draw->shader->name, .data = vertex},
                               .fragment = {.name = draw->shader->name, .data = fragment},
                               .samplers = slots};
    assert_true(vertex && fragment && all->count < MOST_PROGRAMS);
    assert_succeeds(all->programs[all->count] = kt_glsl_compile(&desc, &error), error);
    free(vertex);
    free(fragment);
    all->hashes[all->count] = hash;
    all->shaders[all->count] = draw->shader;
    return all->programs[all->count++];
}

static void give(const kt_glsl_program *program, void *uniforms, const kt_layout *layout,
                 const void *values, int32_t record) {
    for (const kt_uniform *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        const kt_glsl_uniform *uniform =
            kt_glsl_find(program, kt_gl_uniform_name(field, record).text);
        if (uniform) {
            kt_glsl_set(uniforms, uniform, (const char *)values + field->offset, field->count);
        }
    }
}

static void give_records(const kt_glsl_program *program, void *uniforms, const kt_draw *draw) {
    const kt_glsl_uniform *words = kt_glsl_find(program, "record_words");
    for (uint32_t index = 0; !words && index < draw->record_count; index++) {
        give(program, uniforms, &draw->shader->record, kt_gl_record(draw->shader, draw, index),
             (int32_t)index);
    }
    if (words) {
        size_t size;
        void *packed = kt_gl_pack_records(draw, &size);
        assert_non_null(packed);
        kt_glsl_set(uniforms, words, packed, words->count);
        kt_glsl_set(uniforms, kt_glsl_find(program, "record_count"), &draw->record_count, 1);
        free(packed);
    }
}

// What a draw with its twin points to.
typedef struct belongings {
    kt_sampler more[COMPARE_SLOT + 1 - KT_MAX_SAMPLERS];
    void *uniforms;
} belongings;

static void use_twin(cache *all, kt_draw *draw, bool depth_only, belongings *own) {
    const kt_glsl_program *program = twin_of(all, draw, depth_only);
    kt_gl_placement placement = kt_gl_place(draw, KT_OPENGL, (kt_rect){0}, (kt_rect){0});
    placement.scale_offset = (kt_vec4){1, 1, 0, 0};
    own->uniforms = calloc(kt_glsl_describe(program)->size + 1, 1);
    assert_non_null(own->uniforms);
    give(program, own->uniforms, &kt_gl_placement_layout, &placement, -1);
    give(program, own->uniforms, &draw->shader->uniforms, draw->uniforms, -1);
    give_records(program, own->uniforms, draw);
    for (int slot = KT_MAX_SAMPLERS; slot < COMPARE_SLOT; slot++) {
        own->more[slot - KT_MAX_SAMPLERS] = *kt_draw_sampler(draw, slot);
    }
    const kt_texture *shadows = draw->samplers[KT_SLOT_DEPTH_SHADOWS].texture;
    own->more[COMPARE_SLOT - KT_MAX_SAMPLERS] = (kt_sampler){.texture = shadows,
                                                             .filter = KT_LINEAR,
                                                             .wrap_u = KT_CLAMP,
                                                             .wrap_v = KT_CLAMP,
                                                             .compare = KT_GREATER};
    draw->more_samplers = own->more;
    draw->more_sampler_count = COUNT_OF(own->more);
    draw->shader = kt_glsl_shader(program);
    draw->uniforms = own->uniforms;
    draw->record_count = 0;
}

typedef struct tally {
    uint64_t pixels, apart, draws;
} tally;

static void render_twins(cache *all, const kt_backend *cpu, const kt_frame *frame, kt_image *image,
                         tally *count) {
    size_t total = 1;
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        total += frame->passes[pass].draw_count;
    }
    kt_pass *passes = test_calloc(frame->pass_count + 1, sizeof *passes);
    kt_draw *draws = test_calloc(total, sizeof *draws), *next = draws;
    belongings *owned = test_calloc(total, sizeof *owned);
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        const kt_pass *pass = &frame->passes[index];
        passes[index] = *pass;
        passes[index].draws = next;
        for (uint32_t draw = 0; draw < pass->draw_count; draw++, next++) {
            *next = pass->draws[draw];
            const bool depth_only = kt_gl_is_depth_only(pass, next);
            if (kt_gl_shader_of(next, depth_only)) {
                use_twin(all, next, depth_only, &owned[next - draws]);
                count->draws++;
            }
        }
    }
    kt_frame twinned = *frame;
    twinned.passes = passes;
    assert_succeeds(kt_backend_render(cpu, NULL, &twinned, image, &error) == KT_RENDERED, error);
    for (size_t index = 0; index < total; index++) {
        free(owned[index].uniforms);
    }
    test_free(owned);
    test_free(draws);
    test_free(passes);
}

// Returns the share of its pixels that are within a level.
static double compare_input(cache *all, const kt_renderer *renderer, const char *path,
                            tally *count) {
    kt_input *input = kt_input_open(renderer, path, &error);
    kt_image own, twin;
    assert_succeeds(input && kt_input_render(input, &renderer->backend, NULL, &own, &error) ==
                                 KT_RENDERED,
                    error);
    render_twins(all, &renderer->backend, kt_input_frame(input, NULL, &error), &twin, count);
    const size_t pixels = (size_t)own.width * own.height;
    const uint8_t *a = own.pixels, *b = twin.pixels;
    size_t apart = 0;
    for (size_t at = 0; at < 4 * pixels; at += 4) {
        apart += abs(a[at] - b[at]) > 1 || abs(a[at + 1] - b[at + 1]) > 1 ||
                 abs(a[at + 2] - b[at + 2]) > 1 || abs(a[at + 3] - b[at + 3]) > 1;
    }
    count->pixels += pixels;
    count->apart += apart;
    kt_image_free(&own);
    kt_image_free(&twin);
    kt_input_close(input);
    return 1 - (double)apart / (double)pixels;
}

static void the_twins_match_the_c_shaders(void **state) {
    (void)state;
    static const char *const suite[] = {"golden/suite/*/*.xml", "golden/suite/*/*/frame.json",
                                        NULL};
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    kt_renderer renderer = {.context = kt_context_create(&(kt_context_desc){0}, &error)};
    assert_succeeds(renderer.context &&
                        kt_backend_open_cpu(&renderer.backend, renderer.context, &error),
                    error);
    cache *all = test_calloc(1, sizeof *all);
    tally count = {0};
    size_t inputs = 0, failures = 0;
    for (const char *const *pattern = suite; *pattern; pattern++) {
        glob_t found;
        assert_int_equal(glob(*pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++, inputs++) {
            const double share = compare_input(all, &renderer, found.gl_pathv[i], &count);
            failures += share < 0.99;
            if (share < 1) {
                print_message("%s: %.3f%%\n", found.gl_pathv[i], 100 * share);
            }
        }
        globfree(&found);
    }
    print_message("%zu inputs, %zu programs: %.5f%% of pixels are within 1 level\n", inputs,
                  all->count, 100 - 100 * (double)count.apart / (double)count.pixels);
    assert_true(count.draws >= inputs);
    assert_true(count.apart <= count.pixels / 1000);
    assert_int_equal(failures, 0);
    for (size_t i = 0; i < all->count; i++) {
        kt_glsl_destroy(all->programs[i]);
    }
    test_free(all);
    kt_backend_close(&renderer.backend);
    kt_context_destroy(renderer.context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_twins_match_the_c_shaders)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
