// Screenshots and replays with no window.
#include "play.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static bool draw(kt_app *app, kt_image *image, uint64_t *hash, kt_error *error) {
    const kt_point size = kt_app_window_size(app);
    if (image->width != (uint32_t)size.x || image->height != (uint32_t)size.y) {
        kt_image_free(image);
        if (!kt_image_create(image, (uint32_t)size.x, (uint32_t)size.y, error)) {
            return false;
        }
    }
    if (!kt_app_draw(app, &(kt_output){.pixels = image->pixels}, error)) {
        return false;
    }
    // A window has no alpha.
    const size_t bytes = (size_t)image->width * image->height * 4;
    for (size_t i = 3; i < bytes; i += 4) {
        ((uint8_t *)image->pixels)[i] = 255;
    }
    *hash = XXH3_64bits(image->pixels, bytes);
    return true;
}

static bool is_wanted(const kt_shots *shots, uint32_t frame, uint32_t last) {
    bool wanted = shots->frame_count == 0 && frame == last;
    for (size_t i = 0; i < shots->frame_count; i++) {
        wanted |= shots->frames[i] == frame;
    }
    return wanted && shots->path;
}

static bool write_shot(const kt_app *app, const kt_shots *shots, const kt_image *image,
                       uint32_t frame, kt_error *error) {
    char numbered[KT_PATH_BYTES];
    const char *dot = strrchr(kt_base_name(shots->path), '.');
    const int stem = dot ? (int)(dot - shots->path) : (int)strlen(shots->path);
    (void)snprintf(numbered, sizeof numbered, "%.*s-%u.png", stem, shots->path, frame);
    const char *path = shots->frame_count ? numbered : shots->path;
    return kt_output_is_safe(path, "the scene", kt_app_scene(app), error) &&
           kt_image_write_png(image, path, false, error);
}

bool kt_play_offscreen(kt_app *app, const kt_replay *replay, const kt_shots *shots,
                       kt_error *error) {
    const uint32_t last = replay ? kt_replay_length(replay) : 0;
    for (size_t i = 0; i < shots->frame_count; i++) {
        if (shots->frames[i] > last) {
            return KT_FAIL(error, "there is no frame %u; the last is %u", shots->frames[i], last);
        }
    }
    kt_image image = {0};
    uint64_t hash = 0;
    bool sound = true;
    for (uint32_t frame = 0; sound && frame <= last; frame++) {
        if (frame > 0) {
            kt_app_tick(app, kt_replay_tick(replay, frame - 1));
        }
        const bool wanted = is_wanted(shots, frame, last);
        if ((wanted || shots->hashes) && kt_app_needs_draw(app)) {
            sound = draw(app, &image, &hash, error);
        }
        // A scene that cannot be drawn has left its message.
        sound = sound &&
                (replay || !kt_app_scene_failed(app) || KT_FAIL(error, "%s", kt_app_message(app)));
        sound = sound && (!wanted || write_shot(app, shots, &image, frame, error));
        if (sound && shots->hashes) {
            printf("%u %016" PRIx64 "\n", frame, hash);
        }
    }
    kt_image_free(&image);
    return sound;
}
