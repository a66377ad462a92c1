// The arithmetic of sliders and scroll bars.
#include "state.h"

static float saturated(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

float kt_track_value(int32_t start, int32_t length, int32_t thumb, int32_t grab, int32_t pointer) {
    return length > thumb ? saturated((float)(pointer - start - grab) / (float)(length - thumb))
                          : 0;
}

int32_t kt_thumb_length(int32_t length, int32_t view, int32_t content) {
    const int64_t share = content > view && content > 0 ? (int64_t)length * view / content : length;
    return length < 8 ? length : kt_clamp_int((int32_t)share, 8, length);
}

int32_t kt_thumb_offset(int32_t length, int32_t thumb, float value) {
    return (int32_t)(saturated(value) * (float)(length - thumb) + 0.5f);
}

float kt_ui_drag_thumb(kt_ui *ui, bool grabbed, kt_track track, int32_t pointer) {
    const int32_t scale = ui->setup.scale, thumb = track.thumb * scale;
    if (grabbed) {
        const int32_t within = pointer - (track.start + track.offset) * scale;
        ui->drag.moved = within < 0 || within >= thumb;
        ui->drag.grab = ui->drag.moved ? thumb / 2 : within;
    } else {
        ui->drag.moved |= ui->controls.motion.x || ui->controls.motion.y;
    }
    return kt_track_value(track.start * scale, track.length * scale, thumb, ui->drag.grab, pointer);
}
