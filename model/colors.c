// The colours of vertices and faces.
#define KT_PORTABLE
#include "draft.h"

#include <karat/shader.h>

#include <math.h>

static float light_of(const kt_import *import, float byte) {
    const float value = byte / 255;
    if (!import->options.srgb || !(value < 1)) {
        return value;
    }
    return value > 0.04045f ? kt_pow(kt_splat((value + 0.055f) / 1.055f), kt_splat(2.4f))[0]
                            : value / 12.92f;
}

kt_vec4 kt_color_of_bytes(const kt_import *import, kt_vec4 bytes) {
    return (kt_vec4){light_of(import, bytes.x), light_of(import, bytes.y),
                     light_of(import, bytes.z), bytes.w / 255};
}

// Colours from 0 to 1 may overshoot a little, and those of bytes may be means of several.
static bool are_bytes(const float *channels, size_t count) {
    const float most_overshoot = 16;
    bool whole = true, above_one = false, far_above = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_alpha = i % 4 == 3;
        if (!is_alpha && channels[i] > 255) {
            return false;
        }
        whole = whole && (is_alpha || channels[i] == floorf(channels[i]));
        above_one = above_one || channels[i] > 1;
        far_above = far_above || (!is_alpha && channels[i] > most_overshoot);
    }
    return whole ? above_one : far_above;
}

// Returns whether any is below 1. Writers that have no use for alpha leave it at 0, or at 1.
static bool settle_alphas(kt_vec4 *colors, size_t count) {
    float most = 0;
    for (size_t i = 0; i < count; i++) {
        most = colors[i].w > most ? colors[i].w : most;
    }
    bool translucent = false;
    for (size_t i = 0; i < count; i++) {
        colors[i].w = most > 0 && colors[i].w >= 0 ? colors[i].w / (most > 1 ? 255.0f : 1.0f) : 1;
        translucent = translucent || colors[i].w < 1;
    }
    return translucent;
}

void kt_draft_settle_colors(kt_draft *draft, bool bytes) {
    float *channels = draft->colors.data, table[256] = {0};
    const size_t count = draft->colors.size / sizeof *channels;
    bytes = count > 0 && (bytes || are_bytes(channels, count));
    for (int i = 0; bytes && i < 256; i++) {
        table[i] = light_of(draft->import, (float)i);
    }
    for (size_t i = 0; i < count; i += i % 4 == 2 ? 2 : 1) {
        const float value = channels[i];
        channels[i] = !(value >= 0) ? 1 : !bytes ? value : value < 255 ? table[(int)value] : 1;
    }
    kt_model_material *material = draft->import->model->materials;
    if (count == 0 && !kt_draft_look(draft, 0)->color.name) {
        material->color = (kt_vec4){KT_DEFAULT_GREY, KT_DEFAULT_GREY, KT_DEFAULT_GREY, 1};
    }
    if (settle_alphas(draft->colors.data, count / 4)) {
        material->alpha_mode = KT_ALPHA_BLEND;
    }
}
