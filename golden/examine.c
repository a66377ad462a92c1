#include "examine.h"

#include "reference.h"

#include <stdlib.h>
#include <string.h>

static const char premultiplied[] =
    "The PNG's colours are premultiplied, but PNG's alpha is straight.";

static bool read_mask(const kt_exam *exam, kt_image *mask, kt_error *error) {
    const uint32_t width = exam->expected->width, height = exam->expected->height;
    if (!kt_image_read(mask, exam->mask, error)) {
        return false;
    }
    if (mask->width != width || mask->height != height) {
        return KT_FAIL(error, "%s: the mask is %ux%u, and the image %ux%u", exam->mask, mask->width,
                       mask->height, width, height);
    }
    // A paint program keeps any colour under what was erased.
    size_t compared = 0;
    for (uint8_t *rgba = mask->pixels, *end = rgba + (size_t)width * height * 4; rgba < end;
         rgba += 4) {
        if (rgba[3] == 0) {
            rgba[0] = rgba[1] = rgba[2] = 0;
        }
        compared += (rgba[0] | rgba[1] | rgba[2]) == 0;
    }
    return compared > 0 ||
           KT_FAIL(error, "%s: the mask hides every pixel; black ones are compared", exam->mask);
}

static kt_verdict decide(kt_context *context, const kt_exam *exam, const kt_leeway *leeway,
                         kt_comparison *comparison, kt_error *error) {
    *comparison = (kt_comparison){.judged = exam->frame != NULL};
    const kt_verdict by_value =
        kt_image_compare_with(exam->expected, exam->actual, leeway, &comparison->difference);
    if (!comparison->judged) {
        return by_value;
    }
    kt_image drawn = {0};
    if (!kt_difference_in_size(&comparison->difference) &&
        !kt_stored_as_drawn(&drawn, exam->actual, exam->rendering, error)) {
        return KT_TROUBLE;
    }
    const kt_judge_desc desc = {.frame = exam->frame,
                                .actual = drawn.pixels ? &drawn : exam->actual,
                                .profile = exam->profile,
                                .backend = exam->backend,
                                .ignore = leeway->ignore,
                                .picture = exam->picture,
                                .range = exam->range};
    const kt_verdict verdict = kt_judge(context, &desc, &comparison->judgement, error);
    kt_image_free(&drawn);
    return verdict;
}

// A PNG that was saved straight from a target is a fault of its writer, not of the drawing.
static void blame_premultiplying(const kt_exam *exam, kt_comparison *comparison) {
    comparison->premultiplied = kt_stored_is_premultiplied(exam->stored, exam->rendering);
    kt_judgement *judgement = &comparison->judgement;
    if (comparison->premultiplied && comparison->judged) {
        judgement->cause = "premultiplied-png";
        (void)snprintf(judgement->sentence, sizeof judgement->sentence, "%s", premultiplied);
        (void)snprintf(judgement->evidence, sizeof judgement->evidence,
                       "It holds just the values that drawing leaves in the target.");
    }
}

static bool draw(const kt_exam *exam, const kt_leeway *leeway, kt_verdict verdict,
                 kt_error *error) {
    if (!exam->picture || exam->picture->pixels || (verdict == KT_MATCH && !exam->draw_match)) {
        return true;
    }
    const kt_image *shown = verdict == KT_MATCH ? exam->expected : exam->actual;
    return kt_image_draw_difference_with(exam->expected, shown, leeway, exam->picture, error);
}

static void suggest_trace(const kt_exam *exam, kt_comparison *comparison) {
    const kt_judgement *judgement = comparison->judged ? &comparison->judgement : NULL;
    const kt_difference *difference = &comparison->difference;
    if ((judgement ? judgement->outside : difference->count) == 0) {
        return;
    }
    char *command = kt_trace_command(exam->scene, exam->overrides,
                                     judgement ? judgement->worst.x : difference->worst.x,
                                     judgement ? judgement->worst.y : difference->worst.y);
    if (command && strlen(command) < sizeof comparison->trace) {
        memcpy(comparison->trace, command, strlen(command) + 1);
    }
    free(command);
}

kt_verdict kt_examine(kt_context *context, const kt_exam *exam, kt_comparison *comparison,
                      kt_error *error) {
    kt_image mask = {0};
    const kt_leeway leeway = {exam->tolerance, exam->mask ? &mask : NULL};
    kt_verdict verdict = KT_TROUBLE;
    if (!exam->mask || read_mask(exam, &mask, error)) {
        verdict = decide(context, exam, &leeway, comparison, error);
    }
    if (verdict == KT_DIFFERENT && exam->rendering) {
        blame_premultiplying(exam, comparison);
    }
    if (verdict == KT_DIFFERENT && exam->scene) {
        suggest_trace(exam, comparison);
    }
    if (verdict != KT_TROUBLE && !draw(exam, &leeway, verdict, error)) {
        verdict = KT_TROUBLE;
    }
    kt_image_free(&mask);
    return verdict;
}

bool kt_input_reference(kt_input *input, kt_context *context, kt_image *image, kt_error *error) {
    *image = (kt_image){0};
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    if (!frame || !kt_input_is_complete(input, error) ||
        !kt_image_create(image, frame->width, frame->height, error) ||
        !kt_render(context, frame, &(kt_output){.pixels = image->pixels}, error)) {
        kt_image_free(image);
        return false;
    }
    kt_input_hash(input, image->inputs_hash);
    image->rendering_version = KT_RENDERING_VERSION;
    image->matte = kt_frame_matte(frame);
    return true;
}

void kt_comparison_describe(const kt_comparison *comparison, char *text, size_t size) {
    if (comparison->judged) {
        kt_judgement_describe(&comparison->judgement, text, size);
    } else if (comparison->premultiplied) {
        (void)snprintf(text, size, "%s Otherwise the images match.", premultiplied);
    } else {
        kt_difference_describe(&comparison->difference, text, size);
    }
}
