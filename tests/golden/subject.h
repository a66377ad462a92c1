// A scene on trial, with Karat itself playing the GPU.
#ifndef KT_TESTS_SUBJECT_H
#define KT_TESTS_SUBJECT_H

#include "gl_support.h"
#include "golden/judge/runs.h"

#define SUITE "golden/suite/"

typedef struct subject {
    kt_context *context;
    kt_backend cpu;
    kt_scene *scene;
    const kt_frame *frame;
    kt_variant variant;
    kt_image image; // of the variant, when it was last drawn
    kt_judgement judgement;
    kt_error error;
} subject;

// These draw the scene as it is. The assignments end with NULL.
void open_subject(subject *s, const char *path);
void open_subject_with(subject *s, const char *path, const char *const *assignments);
void close_subject(subject *s);

// These replace the image.
void draw_subject(subject *s);
void read_image(subject *s, const char *path);

// KT_TROUBLE only for an image that cannot be judged.
kt_verdict judge_with(subject *s, kt_judge_desc desc);
// "none" for a match.
const char *cause_of(subject *s);

uint8_t *pixel_at(const kt_image *image, size_t x, size_t y);
void scale_and_add(subject *s, const double gains[3], double offset);

#endif
