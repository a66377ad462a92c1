#include "agreement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct expectation {
    oracle o;
    uint8_t *block;
    side_effects effects;
} expectation;

static uint8_t *copy_block(const random_frame *f) {
    return memcpy(allocate(f->block_size, 1), f->block, f->block_size);
}

static kt_output output_in(const random_frame *f, uint8_t *block) {
    return (kt_output){block + f->output_offset, f->output_stride, f->output_format};
}

static expectation expectation_create(random_frame *f, oracle_counts *counts) {
    expectation e = {.o = {.meshes = f->meshes, .mesh_count = f->mesh_count, .counts = counts},
                     .block = copy_block(f)};
    for (uint32_t i = 0; i < f->texture_count; i++) {
        oracle_add_texture(&e.o, f->textures[i].texture, &f->textures[i].desc);
        if (f->textures[i].supplied) {
            oracle_supply_levels(&e.o, f->textures[i].supplied);
        }
    }
    const kt_output output = output_in(f, e.block);
    oracle_render(&e.o, &f->frame, &output);
    e.effects = f->effects;
    memset(&f->effects, 0, sizeof f->effects);
    return e;
}

static void expectation_release(expectation *e) {
    oracle_release(&e->o);
    free(e->block);
}

static bool layer_agrees(const oracle_image *image, uint32_t n, uint32_t layer,
                         kt_error *difference) {
    const kt_level level = kt_texture_layer(image->original, n, layer);
    const oracle_level *expected = &image->levels[n];
    const texel *texels = &expected->texels[(int32_t)layer * expected->width * expected->height];
    assert_int_equal(level.width, expected->width);
    assert_int_equal(level.height, expected->height);
    const ptrdiff_t size = (ptrdiff_t)kt_format_bytes(image->format);
    for (int32_t i = 0; i < expected->width * expected->height; i++) {
        const int32_t x = i % expected->width, y = i / expected->width;
        const texel actual = oracle_unpack(image->format, (const uint8_t *)level.pixels +
                                                              y * level.stride + x * size);
        for (int k = 0; k < 4; k++) {
            if (actual.c[k] != texels[i].c[k]) {
                return KT_FAIL(difference,
                               "format %s, level %u (%ux%u), texel (%d, %d), channel %d is 0x%X; "
                               "the oracle has 0x%X",
                               kt_format_describe(image->own_format)->name, n, level.width,
                               level.height, x, y, k, actual.c[k], texels[i].c[k]);
            }
        }
    }
    return true;
}

static bool results_agree(const random_frame *f, const expectation *e, const uint8_t *block,
                          kt_error *difference) {
    for (uint32_t i = 0; i < e->o.image_count; i++) {
        const oracle_image *image = &e->o.images[i];
        assert_int_equal(kt_texture_level_count(image->original), image->level_count);
        for (uint32_t n = 0; n < image->level_count; n++) {
            assert_int_equal(kt_texture_layer_count(image->original, n), image->levels[n].layers);
            for (uint32_t layer = 0; layer < (uint32_t)image->levels[n].layers; layer++) {
                if (!layer_agrees(image, n, layer, difference)) {
                    return false;
                }
            }
        }
    }
    for (size_t i = 0; i < f->block_size; i++) {
        if (block[i] != e->block[i]) {
            return KT_FAIL(difference,
                           "byte %td of the output (%ux%u, format %d, stride %td, sRGB %d) is %d; "
                           "the oracle has %d",
                           (ptrdiff_t)(i - f->output_offset), f->frame.width, f->frame.height,
                           f->output_format, f->output_stride, f->frame.srgb, block[i],
                           e->block[i]);
        }
    }
    return true;
}

// Which NaN arithmetic makes depends on the CPU.
static bool effects_agree(const side_effects *actual, const side_effects *expected,
                          kt_error *difference) {
    for (size_t i = 0; i < COUNT_OF(actual->captured); i++) {
        const float a = actual->captured[i], b = expected->captured[i];
        if (isnan(a) ? !isnan(b) : a != b || signbit(a) != signbit(b)) {
            return KT_FAIL(difference, "captured float %zu is %a; the oracle has %a", i, (double)a,
                           (double)b);
        }
    }
    return memcmp(actual->counts, expected->counts, sizeof actual->counts) == 0 ||
           KT_FAIL(difference, "the counts differ");
}

static bool pipeline_agrees(kt_context *context, random_frame *f, const expectation *e,
                            kt_error *difference) {
    uint8_t *block = copy_block(f);
    const kt_output output = output_in(f, block);
    const bool agrees = kt_render(context, &f->frame, &output, difference) &&
                        results_agree(f, e, block, difference) &&
                        effects_agree(&f->effects, &e->effects, difference);
    free(block);
    random_frame_reset(f);
    return agrees;
}

// --- Explaining a difference ---------------------------------------------------------------------

typedef struct shrinker {
    kt_context *context;
    random_frame *f;
    kt_error difference;
} shrinker;

static bool still_differs(shrinker *s) {
    oracle_counts unused = {0};
    expectation e = expectation_create(s->f, &unused);
    const bool agrees = pipeline_agrees(s->context, s->f, &e, &s->difference);
    expectation_release(&e);
    return !agrees;
}

static void trim_primitives(shrinker *s, kt_draw *draw) {
    if (!draw->mesh) {
        return;
    }
    draw->count = draw->count ? draw->count : kt_mesh_primitive_count(draw->mesh) - draw->first;
    for (uint32_t step = draw->count / 2; step > 0; step /= 2) {
        for (uint32_t from_front = 0; from_front < 2; from_front++) {
            while (draw->count > step) {
                const kt_draw before = *draw;
                draw->first += from_front * step;
                draw->count -= step;
                if (!still_differs(s)) {
                    *draw = before;
                    break;
                }
            }
        }
    }
}

static void shrink_pass(shrinker *s, kt_pass *pass, kt_draw *draws) {
    for (uint32_t n = pass->draw_count; n-- > 0;) {
        const kt_draw removed = draws[n];
        const size_t tail = (--pass->draw_count - n) * sizeof *draws;
        memmove(draws + n, draws + n + 1, tail);
        if (!still_differs(s)) {
            memmove(draws + n + 1, draws + n, tail);
            draws[n] = removed;
            pass->draw_count++;
            trim_primitives(s, &draws[n]);
        }
    }
}

static void print_draw(const random_frame *f, const kt_draw *d) {
    if (!d->mesh) {
        print_message("  shader %s, streams of topology %d with %u indices, extras %d\n",
                      d->shader ? d->shader->name : "none", d->streams->topology, d->streams->count,
                      d->extras != NULL);
        return;
    }
    const oracle o = {.meshes = f->meshes, .mesh_count = f->mesh_count};
    const kt_mesh_desc *mesh = oracle_mesh_source(&o, d->mesh);
    print_message("  shader %s, topology %d, first %u, count %u, window space %d, transformed %d, "
                  "viewport width %d, scissor %d, cull %d\n"
                  "  depth test %d, write %d, bias %g; stencil %d; blend %d; masked %d\n",
                  d->shader ? d->shader->name : "none", mesh->topology, d->first, d->count,
                  d->window_space, d->transform.m[0][0] != 0, d->viewport.width, d->scissor_test,
                  d->cull, d->depth.test, d->depth.write, (double)d->depth.bias, d->stencil.enabled,
                  d->blend.enabled, d->masked_channels);
    const uint32_t corners = 3 - mesh->topology;
    for (uint32_t i = 0; i < corners * d->count && i < 6; i++) {
        const uint32_t index = oracle_index(mesh, corners * d->first + i);
        const rgba p = oracle_transform(d, oracle_attribute(mesh, KT_POSITION, index));
        print_message("    at (%.9g, %.9g, %.9g, %.9g)\n", (double)p.c[0], (double)p.c[1],
                      (double)p.c[2], (double)p.c[3]);
    }
}

static _Noreturn void explain(shrinker *s, uint32_t seed) {
    for (uint32_t index = 0; index < s->f->frame.pass_count; index++) {
        kt_pass *pass = &s->f->passes[index];
        shrink_pass(s, pass, s->f->draws[index]);
        print_message("pass %u: format %d, samples %u, convention %d, keeps colour %d, depth %d\n",
                      index, pass->color ? (int)kt_texture_format(pass->color) : -1, pass->samples,
                      pass->convention, pass->keep_color, pass->keep_depth);
        for (uint32_t n = 0; n < pass->draw_count; n++) {
            print_draw(s->f, &pass->draws[n]);
        }
    }
    random_frame_destroy(s->f);
    FAIL_TEST("seed %u, %s, %u threads: %s", seed, kt_isa_name(kt_context_isa(s->context)),
              kt_context_threads(s->context), s->difference.message);
}

oracle_counts check_agreement(const context_set *set, recipe r) {
    oracle_counts counts = {0};
    for (uint32_t seed = 0; seed < seed_count(r.seeds); seed++) {
        shrinker s = {.f = random_frame_create(&r, seed)};
        expectation e = expectation_create(s.f, &counts);
        bool agrees = true;
        for (uint32_t isa = 0; agrees && isa < set->isa_count; isa++) {
            s.context = set->contexts[isa][(seed + isa) % THREAD_CHOICES];
            agrees = pipeline_agrees(s.context, s.f, &e, &s.difference);
        }
        expectation_release(&e);
        if (!agrees) {
            explain(&s, seed);
        }
        random_frame_destroy(s.f);
    }
    return counts;
}
