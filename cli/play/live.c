// Ticks at a fixed step while something happens, and sleeps while nothing does.
#include "play.h"

#include <signal.h>
#include <time.h>

// A saved shader must show at once.
enum { POLL_MS = 20, MOST_TICKS_A_FRAME = 8 };
static const double tick_ms = 1000.0 / KT_TICKS_PER_SECOND;

typedef struct loop {
    kt_window *window;
    kt_app *app;
    kt_replay *recording;
    kt_event event;
    bool has_event; // that the app has yet to take
    double next_tick, next_poll;
} loop;

static volatile sig_atomic_t hung_up;

static void note_hangup(int number) {
    (void)number;
    hung_up = 1;
}

static bool has_event(loop *self) {
    self->has_event = self->has_event || kt_window_next_event(self->window, &self->event);
    return self->has_event;
}

static bool tick(loop *self, kt_error *error) {
    while (has_event(self) && kt_app_feed(self->app, &self->event)) {
        self->has_event = false;
    }
    const kt_tick input = kt_app_gather(self->app);
    kt_app_tick(self->app, &input);
    return !self->recording || kt_replay_add(self->recording, &input, error);
}

static bool frame(loop *self, kt_error *error) {
    const double early = self->next_tick - kt_now_ms();
    if (early > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(early * 1e6)}, NULL);
    }
    const double start = kt_now_ms();
    for (int count = 0; self->next_tick <= start && !kt_app_has_quit(self->app); count++) {
        if (!tick(self, error)) {
            return false;
        }
        // Beyond a few ticks the game slows down, instead of jumping.
        self->next_tick = (count + 1 < MOST_TICKS_A_FRAME ? self->next_tick : start) + tick_ms;
    }
    if (kt_app_needs_draw(self->app) && !kt_app_has_quit(self->app)) {
        if (!kt_window_show(self->window, self->app, error)) {
            return false;
        }
        kt_app_report_frame(self->app, kt_now_ms() - start);
    }
    return true;
}

bool kt_play_live(kt_window *window, kt_app *app, kt_replay *recording, kt_error *error) {
    loop self = {window, app, recording, .next_tick = kt_now_ms()};
    // Ending in good order lets the app keep unsaved edits. Under nohup it plays on.
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        (void)sigaction(
            SIGHUP, &(struct sigaction){.sa_handler = note_hangup, .sa_flags = SA_RESTART}, NULL);
    }
    while (!kt_app_has_quit(app) && !hung_up) {
        if (kt_now_ms() >= self.next_poll) {
            kt_app_poll(app);
            self.next_poll = kt_now_ms() + POLL_MS;
        }
        if (!kt_app_is_awake(app) && !has_event(&self)) {
            kt_window_wait(window, POLL_MS);
            const double now = kt_now_ms();
            self.next_tick = now > self.next_tick ? now : self.next_tick;
        } else if (!frame(&self, error)) {
            return false;
        }
    }
    return true;
}
