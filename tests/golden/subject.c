#include "subject.h"

void draw_subject(subject *s) {
    kt_error error;
    kt_image_free(&s->image);
    assert_succeeds(kt_backend_render(&s->cpu, NULL, &s->variant.frame, &s->image, &error) ==
                        KT_RENDERED,
                    error);
    s->image.alpha = true;
}

void open_subject(subject *s, const char *path) {
    open_subject_with(s, path, (const char *[]){NULL});
}

void open_subject_with(subject *s, const char *path, const char *const *assignments) {
    kt_error error;
    *s = (subject){.context = kt_context_create(NULL, &error)};
    assert_succeeds(s->context && kt_backend_open_cpu(&s->cpu, s->context, &error) &&
                        (s->scene = kt_scene_open(s->context, path, &error)),
                    error);
    for (; *assignments; assignments++) {
        assert_succeeds(kt_scene_assign(s->scene, *assignments, &error), error);
    }
    assert_succeeds((s->frame = kt_scene_frame(s->scene, NULL, &error)) &&
                        kt_variant_create(&s->variant, s->frame, &error),
                    error);
    draw_subject(s);
}

void close_subject(subject *s) {
    kt_image_free(&s->image);
    kt_variant_destroy(&s->variant);
    kt_scene_destroy(s->scene);
    kt_backend_close(&s->cpu);
    kt_context_destroy(s->context);
}

kt_verdict judge_with(subject *s, kt_judge_desc desc) {
    desc.frame = s->frame;
    desc.actual = &s->image;
    const kt_verdict verdict = kt_judge(s->context, &desc, &s->judgement, &s->error);
    assert_succeeds(verdict != KT_TROUBLE || s->judgement.unjudged, s->error);
    return verdict;
}

const char *cause_of(subject *s) {
    return judge_with(s, (kt_judge_desc){0}) == KT_MATCH ? "none" : s->judgement.cause;
}

uint8_t *pixel_at(const kt_image *image, size_t x, size_t y) {
    return (uint8_t *)image->pixels + 4 * (y * image->width + x);
}

void scale_and_add(subject *s, const double gains[3], double offset) {
    uint8_t *bytes = s->image.pixels;
    for (size_t at = 0; at < 4 * (size_t)s->image.width * s->image.height; at++) {
        const double value = at % 4 == 3 ? bytes[at] : bytes[at] * gains[at % 4] + offset + 0.5;
        bytes[at] = (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
    }
}

void read_image(subject *s, const char *path) {
    kt_image_free(&s->image);
    assert_succeeds(kt_image_read_png(&s->image, path, &s->error), s->error);
}
