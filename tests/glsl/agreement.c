#include "agreement.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)TREE_WIDTH == RIG_WIDTH && (int)TREE_HEIGHT == RIG_HEIGHT, "one size");

kt_glsl_source spirv_of_tree(const tree *t) {
    need_glslang();
    char *text = tree_text(t);
    const kt_glsl_source spirv = spirv_of(&(kt_glsl_source){.data = text}, KT_GLSL_FRAGMENT);
    free(text);
    return spirv;
}

rig *rig_of_tree(const tree *t, const kt_glsl_desc *desc) {
    rig *r = rig_create(desc);
    for (const variable *v = t->variables + 1; v < t->variables + t->output; v++) {
        if (kt_glsl_find(r->program, v->name)) {
            rig_set(r, v->name, &t->first_slots[v->slot]);
        }
    }
    rig_bind(r, "data", &(kt_texture_desc){RIG_WIDTH, RIG_HEIGHT, KT_RGBA32F, .pixels = t->texels});
    return r;
}

typedef struct trial {
    rig *r;
    naive_pixel expected[TREE_HEIGHT][TREE_WIDTH];
    kt_error *difference;
} trial;

static bool draws_right(trial *t, kt_isa isa, const char *way) {
    kt_error error;
    assert_succeeds(rig_try(t->r, context_for(isa), &error), error);
    const kt_rect inside = t->r->draw.scissor;
    for (int32_t at = 0; at < RIG_WIDTH * RIG_HEIGHT * 4; at++) {
        const int32_t channel = at % 4, x = at / 4 % RIG_WIDTH, y = at / 4 / RIG_WIDTH;
        const bool is_drawn = x >= inside.x && y >= inside.y && x < inside.x + inside.width &&
                              y < inside.y + inside.height && !t->expected[y][x].is_discarded;
        const word want = is_drawn ? t->expected[y][x].color[channel] : (word){.f = CLEARED};
        const word got = ((const word *)&t->r->pixels[y][x])[channel];
        if (got.u != want.u && !(isnan(got.f) && isnan(want.f))) {
            return KT_FAIL(t->difference, "%s on %s, channel %d of pixel %d %d is %.9g, not %.9g",
                           way, kt_isa_name(isa), channel, x, y, (double)got.f, (double)want.f);
        }
    }
    return true;
}

static void ignore(void *user, const kt_glsl_moment *moment) {
    (void)user, (void)moment;
}

// Pixels outside it only help with derivatives, and rows of vectors are part-filled.
static kt_rect scissor_of(uint32_t seed) {
    random_source source = {seed};
    const int32_t x = (int32_t)random_below(&source, 8), y = (int32_t)random_below(&source, 4);
    const int32_t width = 1 + (int32_t)random_below(&source, 8);
    return seed % 4 == 3 ? (kt_rect){x, y, width, 3} : (kt_rect){0, 0, RIG_WIDTH, RIG_HEIGHT};
}

static bool draws_right_everywhere(trial *t, const char *way) {
    bool right = true;
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        right = right && (!context_for(isa) || draws_right(t, isa, way));
    }
    return right;
}

static bool is_watched_right(trial *t) {
    kt_error error;
    kt_glsl_watch *watch =
        kt_glsl_watch_create(t->r->program, KT_GLSL_EVERY_STEP, ignore, NULL, &error);
    assert_succeeds(watch, error);
    t->r->draw.shader = kt_glsl_watch_shader(watch);
    const bool right = draws_right(t, KT_ISA_BEST, "watched");
    kt_glsl_watch_destroy(watch);
    return right;
}

static bool agrees(const tree *shader, uint32_t seed, kt_error *difference) {
    trial t = {.difference = difference};
    naive_draw(shader, t.expected);
    kt_glsl_desc desc = {.fragment = spirv_of_tree(shader)};
    bool right = true;
    for (int emits = 0; right && emits < 2; emits++) {
        desc.interpreted = !emits;
        t.r = rig_of_tree(shader, &desc);
        t.r->draw.scissor_test = true;
        t.r->draw.scissor = scissor_of(seed);
        right = draws_right_everywhere(&t, emits ? "with machine code" : "interpreted") &&
                (emits || is_watched_right(&t));
        rig_destroy(t.r);
    }
    free((void *)desc.fragment.data);
    return right;
}

void assert_agrees(tree *t, uint32_t seed) {
    kt_error difference;
    if (agrees(t, seed, &difference)) {
        return;
    }
    for (node *n = t->nodes; n < t->nodes + t->node_count; n++) {
        const node whole = *n;
        if (tree_trim(n) && agrees(t, seed, &difference)) {
            *n = whole;
        }
    }
    (void)fputs(tree_text(t), stderr);
    FAIL_TEST("seed %u, cut down to the text above: %s", seed, difference.message);
}
