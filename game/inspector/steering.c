// What the keys and the mouse do on the picture: aim at a pixel, move the camera, or run the clock.
#include "inspector.h"

#include <stdlib.h>

enum { CLICK_SLACK = 4, SETTLING_TICKS = 20, ROUGH_ROWS = 180 };

static const char *const names[] = {"Aim", "Orbit", "Fly", "Watch"};

static void take_eye(kt_inspector *self) {
    self->question.moved = self->rig.moved;
    self->question.eye = self->rig.eye;
    self->question.revision++;
}

void kt_inspector_attach(kt_inspector *self) {
    if (self->scene) {
        kt_rig_attach(&self->rig, self->host, self->scene);
        self->rig.scene = NULL;
        self->rig.movable &= !self->has_actual;
        self->question.eye = self->rig.eye;
    }
}

void kt_inspector_start_steering(kt_inspector *self) {
    self->steering = self->rig.movable                    ? KT_ORBIT
                     : self->is_frag && !self->has_actual ? KT_WATCH
                                                          : KT_AIM;
    self->question.size = self->scene ? (kt_point){0} : self->own_size;
}

static kt_steering next_steering(const kt_inspector *self) {
    return self->rig.movable ? (kt_steering)((self->steering + 1) % KT_WATCH)
           : self->is_frag && !self->has_actual && self->steering == KT_AIM ? KT_WATCH
                                                                            : KT_AIM;
}

static kt_point middle_of_view(const kt_inspector *self) {
    const kt_rect view = kt_place_sheet(self).view;
    return (kt_point){view.x + view.width / 2, view.y + view.height / 2};
}

static void aim_by_keys(kt_inspector *self, const kt_controls *controls) {
    const kt_vec2 held = kt_movement(controls->held), tapped = kt_movement(controls->pressed);
    self->held_ticks = held.x != 0 || held.y != 0 ? kt_clamp_int(self->held_ticks + 1, 0, 80) : 0;
    const int32_t speed = self->held_ticks / (self->zoom > 2 ? 25 : 10);
    const kt_point step = {(int32_t)tapped.x + (int32_t)held.x * speed,
                           (int32_t)tapped.y + (int32_t)held.y * speed};
    const int32_t zoom =
        kt_repeated(controls, KT_ACTION_ZOOM_IN) - kt_repeated(controls, KT_ACTION_ZOOM_OUT);
    kt_point *pixel = &self->question.pixel;
    if (zoom) {
        kt_inspector_zoom(self, zoom, middle_of_view(self));
    }
    if (step.x || step.y || zoom) {
        *pixel = (kt_point){kt_clamp_int(pixel->x + step.x, 0, self->cursor_size.x - 1),
                            kt_clamp_int(pixel->y - step.y, 0, self->cursor_size.y - 1)};
        kt_inspector_centre(self, *pixel);
    }
    if (kt_pressed(controls, KT_ACTION_CONFIRM)) {
        kt_inspector_pick(self, *pixel);
    }
}

static void move_by_keys(kt_inspector *self, const kt_controls *controls) {
    const kt_vec2 move = kt_movement(controls->held | controls->pressed);
    const bool shifted = kt_held(controls, KT_ACTION_CONFIRM);
    const float degrees = 1.5f, share = 0.015f;
    kt_rig *rig = &self->rig;
    if (self->steering == KT_FLY) {
        kt_rig_turn(rig, shifted ? (kt_vec2){0, move.y * degrees} : (kt_vec2){move.x * degrees, 0},
                    false);
        kt_rig_slide(rig,
                     shifted ? (kt_vec3){move.x * share, 0, 0} : (kt_vec3){0, 0, move.y * share});
    } else if (shifted) {
        kt_rig_zoom(rig, move.y * 2 * share);
        kt_rig_slide(rig, (kt_vec3){move.x * share, 0, 0});
    } else {
        kt_rig_turn(rig, (kt_vec2){-move.x * degrees, -move.y * degrees}, true);
    }
}

static void move_camera(kt_inspector *self, const kt_controls *controls, bool dragging,
                        bool panning) {
    const kt_eye before = self->rig.eye, *eye = &self->rig.eye;
    kt_rig_steer(&self->rig, controls, dragging, panning, self->steering != KT_FLY);
    move_by_keys(self, controls);
    if (kt_vec3_length(kt_vec3_sub(before.position, eye->position)) > 0 ||
        kt_vec3_length(kt_vec3_sub(before.look_at, eye->look_at)) > 0 ||
        before.ortho_height != eye->ortho_height) {
        take_eye(self);
        self->question.traces = false;
        self->rough_ticks = *self->question.shown.value ? SETTLING_TICKS : 0;
    }
}

// As Shadertoy has it: where the drag is, and where it began, which is negative once it has ended.
static void drag_mouse(kt_inspector *self, const kt_controls *controls, bool dragging) {
    kt_question *question = &self->question;
    const kt_vec4 was = question->mouse;
    kt_point pixel;
    if (dragging && kt_pixel_under(self, controls->pointer, &pixel)) {
        const float x = (float)pixel.x + 0.5f, y = (float)(self->answer.size.y - pixel.y) - 0.5f;
        question->mouse = was.z > 0 ? (kt_vec4){x, y, was.z, was.w} : (kt_vec4){x, y, x, -y};
    } else if (!dragging && was.z > 0) {
        question->mouse.z = -was.z;
    }
    question->revision +=
        question->mouse.x != was.x || question->mouse.y != was.y || question->mouse.z != was.z;
}

static void toggle_pause(kt_inspector *self) {
    self->paused = !self->paused;
    self->question.traces &= self->paused;
}

// Time stands still from when a pixel is looked into.
static void run_clock(kt_inspector *self) {
    self->paused |= self->question.traces;
    if (self->animates && !self->paused) {
        self->question.clock++;
        self->question.revision++;
        kt_host_stay_awake(self->host);
    }
}

// Tracing every pixel is slow, so a value makes do with a smaller frame while the camera moves.
static void choose_size(kt_inspector *self) {
    const kt_rect view = kt_place_sheet(self).view;
    kt_point size = self->fills_view ? (kt_point){view.width, view.height} : self->own_size;
    if (self->rough_ticks) {
        const int32_t divisor = size.y / (ROUGH_ROWS + 1) + 1;
        size = (kt_point){size.x / divisor + 1, size.y / divisor};
        self->rough_ticks--;
        kt_host_stay_awake(self->host);
    } else if (!self->fills_view && self->scene) {
        size = (kt_point){0};
    }
    self->question.revision += size.x != self->question.size.x || size.y != self->question.size.y;
    self->question.size = size;
}

static void click(kt_inspector *self, kt_point pointer) {
    const kt_point at = {pointer.x / self->plan.scale, pointer.y / self->plan.scale};
    kt_point pixel;
    if (kt_pixel_under(self, pointer, &pixel)) {
        kt_inspector_pick(self, pixel);
        self->pane = KT_PANE_PICTURE;
    }
    for (uint32_t index = 0; index < self->answer.thumbs.count; index++) {
        if (kt_rect_holds(kt_thumb_place(self, index), at)) {
            kt_inspector_show_offer(self, self->answer.thumbs.items[index].offer.number);
        }
    }
}

// The first button drags once the mouse has moved, and until then it may be a click.
void kt_inspector_steer(kt_inspector *self, const kt_controls *controls) {
    const bool down = kt_held(controls, KT_ACTION_CLICK);
    if (kt_pressed(controls, KT_ACTION_CLICK)) {
        self->dragged = 0;
    } else if (down && self->dragged <= CLICK_SLACK) {
        self->dragged += abs(controls->motion.x) + abs(controls->motion.y);
    }
    const bool dragging = down && self->dragged > CLICK_SLACK;
    const bool panning = controls->held & ~controls->pressed &
                         (1u << KT_ACTION_RIGHT_CLICK | 1u << KT_ACTION_MIDDLE_CLICK);
    if (self->steering == KT_ORBIT || self->steering == KT_FLY) {
        move_camera(self, controls, dragging, panning);
    } else {
        kt_inspector_pan(self, panning || (dragging && self->steering == KT_AIM) ? controls->motion
                                                                                 : (kt_point){0});
        kt_inspector_zoom(self, controls->wheel, controls->pointer);
    }
    if (self->steering == KT_AIM) {
        aim_by_keys(self, controls);
    } else if (self->steering == KT_WATCH) {
        drag_mouse(self, controls, dragging);
        if (kt_pressed(controls, KT_ACTION_CONFIRM)) {
            toggle_pause(self);
        }
    }
    if (kt_released(controls, KT_ACTION_CLICK) && controls->pointing &&
        self->dragged <= CLICK_SLACK) {
        self->dragged = CLICK_SLACK + 1;
        click(self, controls->pointer);
    }
    if (kt_pressed(controls, KT_ACTION_CANCEL)) {
        self->steering = next_steering(self);
    }
    if (kt_pressed(controls, KT_ACTION_OTHER)) {
        kt_inspector_enter(self, KT_PANE_FRAME);
    }
    self->hovers = controls->pointing && kt_pixel_under(self, controls->pointer, &self->hovered);
    run_clock(self);
    choose_size(self);
}

void kt_inspector_hints(const kt_inspector *self, kt_ui *ui) {
    static const char *const seconds[] = {"Trace", "Hold to zoom and pan",
                                          "Hold to tilt and sidestep"};
    if (self->steering != KT_WATCH) {
        kt_ui_hint(ui, KT_ACTION_UP, names[self->steering]);
        kt_ui_hint(ui, KT_ACTION_CONFIRM, seconds[self->steering]);
    } else if (self->animates) {
        kt_ui_hint(ui, KT_ACTION_CONFIRM, self->paused ? "Play" : "Pause");
    }
    if (next_steering(self) != self->steering) {
        kt_ui_hint(ui, KT_ACTION_CANCEL, names[next_steering(self)]);
    }
    kt_ui_hint(ui, KT_ACTION_OTHER, "Panels");
    kt_ui_hint(ui, KT_ACTION_CLICK, "Trace");
    if (self->steering == KT_AIM) {
        kt_ui_hint(ui, KT_ACTION_ZOOM_IN, "Zoom");
    }
}

static void camera_widgets(kt_inspector *self, kt_ui *ui) {
    int32_t chosen = (int32_t)self->steering;
    kt_ui_columns(ui, 2);
    if (kt_ui_tabs(ui, &chosen, (const char *const[]){names[0], names[1], names[2], NULL})) {
        self->steering = (kt_steering)chosen;
    }
    if (kt_ui_button(ui, "Reset view")) {
        self->rig.moved = false;
        take_eye(self);
    }
}

static void clock_widgets(kt_inspector *self, kt_ui *ui) {
    kt_ui_columns(ui, 3);
    if (kt_ui_button(ui, self->paused ? "Play" : "Pause")) {
        toggle_pause(self);
    }
    if (kt_ui_button(ui, "Rewind")) {
        self->question.clock = 0;
        self->question.revision++;
    }
    kt_ui_label(ui, KT_INK_TEXT, " %.2f s", (double)self->question.clock / KT_TICKS_PER_SECOND);
}

void kt_steering_widgets(kt_inspector *self, kt_ui *ui) {
    const bool resizes = (self->scene || self->is_frag) && !self->has_actual;
    if (self->rig.movable) {
        camera_widgets(self, ui);
    } else if (self->animates) {
        clock_widgets(self, ui);
    }
    kt_ui_columns(ui, 1 + resizes);
    if (resizes && kt_ui_button(ui, self->fills_view ? "Its own size" : "Fill the view")) {
        self->fills_view = !self->fills_view;
    }
    if (kt_ui_button(ui, "Hide panels")) {
        self->hides_panels = true;
        self->pane = KT_PANE_PICTURE;
    }
}
