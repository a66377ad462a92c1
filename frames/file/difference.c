// Walks two frames in the order of drawing, to the first pass or draw in which they differ.
#include "contrast.h"

#include <stdlib.h>

static const char *name_or_blank(const char *name) {
    return name ? name : "";
}

static bool draws_differ(kt_contrast *self, const kt_draw *a, const kt_draw *b) {
    self->count = 0;
    kt_contrast_draws(self, a, b);
    return self->count > 0;
}

// Whether the longer list goes on as the shorter one does, once its surplus is left out.
static bool has_surplus_at(kt_contrast *self, const kt_pass *longer, const kt_pass *shorter,
                           uint32_t draw) {
    const uint32_t surplus = longer->draw_count - shorter->draw_count;
    return draw == shorter->draw_count ||
           (surplus > 0 &&
            !draws_differ(self, &longer->draws[draw + surplus], &shorter->draws[draw]));
}

static void tell_draw(kt_contrast *self, FILE *stream, const kt_pass *a, const kt_pass *b,
                      uint32_t draw) {
    const bool is_b_longer = b->draw_count > a->draw_count;
    const kt_pass *longer = is_b_longer ? b : a, *shorter = is_b_longer ? a : b;
    (void)fprintf(stream, "They first differ at draw %u \"%s\" of pass %u \"%s\"", draw,
                  name_or_blank(longer->draws[draw].name), self->pass, name_or_blank(a->name));
    if (has_surplus_at(self, longer, shorter, draw)) {
        (void)fprintf(stream, ", which only %s has.\n", is_b_longer ? "B" : "A");
    } else {
        (void)fputs(", in:\n", stream);
        self->stream = stream;
        (void)draws_differ(self, &a->draws[draw], &b->draws[draw]);
        self->stream = NULL;
    }
    if (a->draw_count != b->draw_count) {
        (void)fprintf(stream, "That pass has %u draws in A, and %u in B.\n", a->draw_count,
                      b->draw_count);
    }
}

static bool tell_pass(kt_contrast *self, FILE *stream) {
    const kt_pass *a = &self->frames[0]->passes[self->pass],
                  *b = &self->frames[1]->passes[self->pass];
    self->count = 0;
    kt_contrast_passes(self, a, b);
    if (self->count > 0) {
        (void)fprintf(stream, "They first differ at the start of pass %u \"%s\", in:\n", self->pass,
                      name_or_blank(a->name));
        self->count = 0;
        self->stream = stream;
        kt_contrast_passes(self, a, b);
        return true;
    }
    uint32_t draw = 0;
    while (draw < a->draw_count && draw < b->draw_count &&
           !draws_differ(self, &a->draws[draw], &b->draws[draw])) {
        draw++;
    }
    const bool differ = draw < a->draw_count || draw < b->draw_count;
    if (differ) {
        tell_draw(self, stream, a, b, draw);
    }
    return differ;
}

char *kt_frames_difference(const kt_frame *a, const kt_frame *b) {
    KT_STANDARD_MODE;
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NULL;
    }
    kt_contrast self = {.frames = {a, b}};
    bool is_told = false;
    // What earlier frames left is often drawn over, so it is blamed only if nothing else differs.
    for (int round = 0; !is_told && round < 2; round++) {
        self.heeds_carried = round > 0;
        for (self.pass = 0; !is_told && self.pass < a->pass_count && self.pass < b->pass_count;
             self.pass++) {
            is_told = tell_pass(&self, stream);
        }
    }
    if (a->pass_count != b->pass_count) {
        (void)fprintf(stream, "A has %u passes, and B %u.\n", a->pass_count, b->pass_count);
    }
    kt_names_free(&self.equal_textures);
    text = kt_text_finish(stream, &text);
    if (self.is_out_of_memory) {
        free(text);
        return NULL;
    }
    return text;
}
