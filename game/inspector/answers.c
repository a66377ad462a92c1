// Hands backstage whatever the answer lacks, and takes what comes back.
#include "inspector.h"

#include <string.h>

// A tick waits for a young task a little less than its own length. An older one gets a message.
enum { PATIENCE_MS = 14, YOUNG_MS = 150 };

#define TAKE(part)                                                   \
    do {                                                             \
        const __typeof__(self->answer.part) old = self->answer.part; \
        self->answer.part = self->backstage->fresh.part;             \
        self->backstage->fresh.part = old;                           \
    } while (0)

static bool is_old(const kt_inspector *self) {
    return self->task && kt_now_ms() - self->task_start > YOUNG_MS;
}

static bool same_shown(const kt_shown *a, const kt_shown *b) {
    return a->offer == b->offer && a->level == b->level && a->layer == b->layer &&
           strcmp(a->value, b->value) == 0;
}

static kt_task next_task(const kt_inspector *self) {
    const kt_question *asked = &self->question, *known = &self->answered;
    const bool same_pixel = asked->pixel.x == known->pixel.x && asked->pixel.y == known->pixel.y;
    const bool same_look = asked->look.channel == known->look.channel &&
                           asked->look.low == known->look.low &&
                           asked->look.high == known->look.high;
    if (!self->is_open) {
        return self->opens ? KT_TASK_OPEN : KT_TASK_NONE;
    }
    if (!self->answer.painting.texture && !self->polls && asked->revision == known->revision) {
        return KT_TASK_NONE;
    }
    return self->polls                                         ? KT_TASK_FILES
           : asked->revision != known->revision                ? KT_TASK_FRAME
           : !kt_same_mark(asked->mark, known->mark)           ? KT_TASK_MARK
           : !same_shown(&asked->shown, &known->shown)         ? KT_TASK_SHEET
           : !same_look                                        ? KT_TASK_PAINT
           : asked->traces && !(self->has_trace && same_pixel) ? KT_TASK_TRACE
           : asked->steps != known->steps                      ? KT_TASK_STEP
           : self->has_actual && !self->has_check              ? KT_TASK_CHECK
           : self->tab == KT_PANE_SHOW && !self->has_names     ? KT_TASK_NAMES
                                                               : KT_TASK_NONE;
}

// The cursor stays at its place in an image of another size.
static void fit_cursor(kt_inspector *self) {
    const kt_point size = {(int32_t)self->answer.sheet.width, (int32_t)self->answer.sheet.height};
    const kt_point was = self->cursor_size;
    kt_point *pixel = &self->question.pixel;
    if (size.x != was.x || size.y != was.y) {
        *pixel = (kt_point){(2 * pixel->x + 1) * size.x / (2 * was.x),
                            (2 * pixel->y + 1) * size.y / (2 * was.y)};
        self->cursor_size = size;
        self->zoom = 0;
        self->hovers = self->has_trace = false;
    }
}

static void take_sheet(kt_inspector *self) {
    const kt_backstage *backstage = self->backstage;
    TAKE(sheet);
    TAKE(shown);
    fit_cursor(self);
    // A variable over the whole image leaves the debugger where it is.
    self->has_trace &= *self->answer.shown.value || *backstage->fresh.shown.value;
    if (same_shown(&self->question.shown, &backstage->question.shown)) {
        self->question.shown = self->answered.shown = self->answer.shown;
    }
}

static void take_picture(kt_inspector *self) {
    const kt_backstage *backstage = self->backstage;
    const kt_question *asked = &backstage->question;
    const kt_task task = backstage->task;
    self->answered.revision = asked->revision;
    self->answered.mark = asked->mark;
    self->answered.shown = asked->shown;
    self->answered.look = asked->look;
    self->complaint = backstage->succeeded ? backstage->complaint : backstage->error;
    if (!backstage->succeeded) {
        return;
    }
    if (task == KT_TASK_FRAME) {
        TAKE(list);
        TAKE(size);
        self->own_size = asked->size.x ? self->own_size : self->answer.size;
        self->animates = backstage->animates && !self->has_actual;
        if (!asked->moved && !self->rig.moved) {
            kt_inspector_attach(self);
        }
    }
    if (task <= KT_TASK_MARK) {
        TAKE(draw);
        TAKE(thumbs);
        TAKE(cover);
        self->has_trace = false;
    }
    if (task <= KT_TASK_SHEET) {
        take_sheet(self);
    }
    if (!self->answer.painting.texture) {
        kt_inspector_start_steering(self);
    }
    TAKE(painting);
    self->is_undrawn = true;
    kt_host_redraw(self->host);
}

static void take_step(kt_inspector *self) {
    const kt_backstage *backstage = self->backstage;
    if (backstage->task == KT_TASK_TRACE) {
        TAKE(pixel);
        self->answered.pixel = backstage->question.pixel;
        self->has_trace = true;
    }
    TAKE(listing);
    self->answered.steps = backstage->question.steps;
    self->reveals_line = KT_REVEALING_ROUNDS;
}

static void take_check(kt_inspector *self) {
    const bool is_first = !*self->answer.check.text;
    TAKE(check);
    self->has_check = true;
    self->answered.mark.draw = INT32_MIN; // there is more on offer
    if (is_first && self->answer.check.has_worst) {
        kt_inspector_go_to_worst(self);
    }
}

static void take_scene(kt_inspector *self) {
    self->scene = self->is_open ? self->backstage->document.scene : NULL;
    self->is_level = self->scene && kt_level_has_plan(self->scene);
}

static void take_files(kt_inspector *self) {
    kt_backstage *backstage = self->backstage;
    const kt_error *problem = &backstage->document.problem;
    if (strcmp(problem->message, self->problem.message) != 0) {
        self->problem = *problem;
        self->host->notice_ticks = 0;
        kt_host_stay_awake(self->host);
    }
    if (backstage->host.notice_ticks) {
        kt_host_notify(self->host, "%s", backstage->host.notice);
        backstage->host.notice_ticks = 0;
    }
    if (backstage->reloaded) {
        take_scene(self);
        self->has_names = self->has_check = false;
        self->question.revision++;
        kt_inspector_attach(self);
    }
}

static void take_input(kt_inspector *self) {
    const kt_backstage *backstage = self->backstage;
    self->is_open = backstage->succeeded;
    self->problem = self->is_open ? backstage->document.problem : backstage->error;
    self->is_frag = backstage->is_frag;
    take_scene(self);
}

static void take_answer(kt_inspector *self) {
    kt_backstage *backstage = self->backstage;
    switch (backstage->task) {
    case KT_TASK_TRACE:
    case KT_TASK_STEP: take_step(self); break;
    case KT_TASK_CHECK: take_check(self); break;
    case KT_TASK_FILES: take_files(self); break;
    case KT_TASK_OPEN: take_input(self); break;
    case KT_TASK_NAMES:
        TAKE(names);
        self->has_names = true;
        self->question.revision += !backstage->explorer;
        break;
    default: take_picture(self);
    }
    if (backstage->task > KT_TASK_PAINT && backstage->task != KT_TASK_OPEN) {
        kt_host_check(self->host, backstage->succeeded, &backstage->error);
    }
    if (backstage->task != KT_TASK_FILES || is_old(self)) {
        kt_host_stay_awake(self->host);
    }
    kt_answer_clear(&backstage->fresh);
    self->task = KT_TASK_NONE;
}

void kt_inspector_pause(kt_inspector *self) {
    if (self->task && kt_worker_wait(self->worker, -1)) {
        take_answer(self);
    }
}

bool kt_inspector_is_busy(kt_inspector *self) {
    if (self->task && kt_worker_wait(self->worker, is_old(self) ? 0 : YOUNG_MS)) {
        take_answer(self);
    }
    return self->task;
}

// Without a thread, the task is done by the time that this returns.
static void start(kt_inspector *self, kt_task task, bool patient) {
    kt_backstage *backstage = self->backstage;
    self->polls = self->opens = false;
    backstage->task = task;
    backstage->question = self->question;
    backstage->known = &self->answer;
    if (!patient && !self->worker) {
        self->worker = kt_worker_create(kt_backstage_work, backstage, NULL);
    }
    if (patient || !self->worker) {
        kt_backstage_work(backstage);
        take_answer(self);
    } else {
        self->task = task;
        self->task_start = kt_now_ms();
        kt_worker_start(self->worker);
    }
}

void kt_inspector_pump(kt_inspector *self, bool patient) {
    const double end = kt_now_ms() + PATIENCE_MS;
    for (;;) {
        const double left = is_old(self) ? 0 : end - kt_now_ms();
        if (self->task && !kt_worker_wait(self->worker, patient ? -1 : left > 0 ? left : 0)) {
            break;
        }
        if (self->task) {
            take_answer(self);
        }
        // Ticks that catch up would draw frames that nobody sees.
        const kt_task task = next_task(self);
        if (!task) {
            return;
        }
        if (!patient && ((task == KT_TASK_FRAME && self->is_undrawn) || self->host->leaving)) {
            break;
        }
        start(self, task, patient);
    }
    kt_host_stay_awake(self->host);
}

void kt_inspector_await(kt_inspector *self, double milliseconds) {
    const double end = kt_now_ms() + milliseconds;
    kt_inspector_pump(self, false);
    for (double left; self->task && (left = end - kt_now_ms()) > 0;) {
        (void)kt_worker_wait(self->worker, left);
        kt_inspector_pump(self, false);
    }
}

const char *kt_inspector_delay(const kt_inspector *self, char text[160]) {
    static const char *const doings[] = {
        [KT_TASK_TRACE] = "Tracing the pixel",     [KT_TASK_STEP] = "Stepping",
        [KT_TASK_CHECK] = "Checking the image",    [KT_TASK_NAMES] = "Finding the shaders' values",
        [KT_TASK_FILES] = "Loading and compiling", [KT_TASK_OPEN] = "Loading and compiling"};
    if (!is_old(self)) {
        return NULL;
    }
    const bool draws = self->task <= KT_TASK_PAINT;
    const char *value = self->question.shown.value;
    (void)snprintf(text, 160, "%s%s… %.1f s", draws ? "Drawing " : doings[self->task],
                   !draws   ? ""
                   : *value ? value
                            : "the frame",
                   (kt_now_ms() - self->task_start) / 1000);
    return text;
}
