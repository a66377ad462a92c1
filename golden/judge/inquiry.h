// The search for a failure's cause. A fault is believed only when the reference, given that fault,
// comes out like the actual image.
#ifndef KT_JUDGE_INQUIRY_H
#define KT_JUDGE_INQUIRY_H

#include "trial.h"

#include "glsl/glsl.h"

typedef struct kt_inquiry {
    kt_trial *trial;
    kt_judgement *judgement; // holds the best cause so far
    uint64_t residual;       // of that cause
    const char *rival;       // another cause that fits as well, or NULL
    bool failed;             // a render did, and the trial's error says why
} kt_inquiry;

// Draws the variant into a spare image, and resets it.
uint8_t *kt_inquiry_render(kt_inquiry *inquiry, int spare);

// The same for one pixel of each pass of the image's size, with a watch for each GLSL shader.
bool kt_watch_pixel(kt_trial *trial, kt_glsl_interest interest, kt_glsl_watcher *watcher,
                    void *user, size_t pixel, uint8_t *image);

// These set the judgement's cause and words, whatever it held.
void kt_name_cause(kt_judgement *judgement, const char *cause, const char *sentence, ...)
    __attribute__((format(printf, 3, 4)));
void kt_give_evidence(kt_judgement *judgement, const char *evidence, ...)
    __attribute__((format(printf, 2, 3)));

// Takes the cause if `image` accounts for the error, and better than any before it. Returns the
// summed difference that is left between it and the actual image.
uint64_t kt_propose(kt_inquiry *inquiry, const uint8_t *image, const char *cause,
                    const char *sentence, ...) __attribute__((format(printf, 4, 5)));

void kt_propose_image_faults(kt_inquiry *inquiry);
void kt_propose_frame_faults(kt_inquiry *inquiry);
void kt_propose_shadow_faults(kt_inquiry *inquiry);
// These two are for when no fault fits. They name a line of GLSL whose result is undefined, or the
// smallest region that holds the error, if there is one.
void kt_propose_undefined(kt_inquiry *inquiry);
void kt_propose_regions(kt_inquiry *inquiry);

// These alter the variant, and say whether there was anything to alter.
typedef bool kt_draw_edit(kt_draw *draw, float amount);
typedef bool kt_light_edit(kt_light *light, float amount);
bool kt_edit_draws(kt_variant *variant, kt_draw_edit *edit, float amount);
// Only the lights that have a shadow map.
bool kt_edit_shadowed_lights(kt_variant *variant, kt_light_edit *edit, float amount);

kt_draw_edit kt_drop_depth_test, kt_drop_texture, kt_drop_occlusion, kt_drop_fxaa;
kt_light_edit kt_drop_shadow, kt_move_shadow_lookup;

bool kt_has_output_size(const kt_frame *frame, const kt_pass *pass);
// The last pass that draws the view with a depth test, or else the last that draws it at all, or
// else the number of passes.
uint32_t kt_main_pass_of(const kt_frame *frame);

static inline int kt_brightness(const uint8_t *image, size_t pixel) {
    return image[4 * pixel] + image[4 * pixel + 1] + image[4 * pixel + 2];
}

#endif
