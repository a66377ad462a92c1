// What a stored image says about alpha.
#include "reference.h"

#include "base/base.h"

enum { FIRST_STRAIGHT_VERSION = 2 };

// A golden image has no alpha channel when it is opaque. Any other such file says nothing of alpha.
static bool vouches_for_alpha(const kt_image *stored) {
    return stored->alpha || stored->inputs_hash[0];
}

static bool is_straight(const kt_image *stored) {
    const bool old = stored->inputs_hash[0] && stored->rendering_version < FIRST_STRAIGHT_VERSION;
    return stored->alpha && !stored->matte.mixed && !old;
}

bool kt_rendering_like(kt_image *copy, const kt_image *rendering, const kt_image *stored,
                       kt_error *error) {
    if (!kt_image_copy(copy, rendering, error)) {
        return false;
    }
    if (is_straight(stored)) {
        kt_image_straighten(copy);
    } else if (!vouches_for_alpha(stored)) {
        for (size_t i = 0; i < (size_t)copy->width * copy->height; i++) {
            ((uint8_t *)copy->pixels)[4 * i + 3] = 255;
        }
        copy->alpha = false;
        copy->inputs_hash[0] = '\0';
    }
    return true;
}

bool kt_stored_as_drawn(kt_image *copy, const kt_image *stored, const kt_image *rendering,
                        kt_error *error) {
    if (!kt_image_narrow(copy, stored, error)) {
        return false;
    }
    if (is_straight(stored) && rendering->matte.mixed) {
        kt_image_mix_like(copy, rendering);
    }
    copy->alpha = vouches_for_alpha(stored);
    return true;
}

bool kt_image_narrow(kt_image *copy, const kt_image *image, kt_error *error) {
    if (image->bits == 8) {
        return kt_image_copy(copy, image, error);
    }
    if (!kt_image_create(copy, image->width, image->height, error)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++) {
        ((uint8_t *)copy->pixels)[i] = kt_narrow(((const uint16_t *)image->pixels)[i]);
    }
    copy->alpha = image->alpha;
    copy->matte = image->matte;
    return true;
}

bool kt_stored_is_premultiplied(const kt_image *stored, const kt_image *rendering) {
    kt_difference difference;
    return is_straight(stored) && kt_image_compare(stored, rendering, &difference) == KT_MATCH;
}
