// The mode that looks into a scene, a model, a fragment shader or an exported frame.
#include "inspector.h"

#include <stdlib.h>
#include <string.h>

static void destroy(void *inspector) {
    kt_inspector *self = inspector;
    kt_worker_destroy(self->worker);
    kt_backstage_destroy(self->backstage);
    kt_answer_clear(&self->answer);
    kt_canvas_free(&self->canvas);
    free(self);
}

// A replay must not depend on how long an answer takes, and without a window nobody minds.
static bool is_patient(const kt_inspector *self) {
    return self->host->steady || !self->host->windowed;
}

// An input that soon fails is the mode's failure. A slow one opens behind a message.
static bool open_input(kt_inspector *self, const kt_mode_request *request, kt_error *error) {
    enum { SOON_MS = 400 };
    if (!(self->backstage = kt_backstage_create(self->host, request, error))) {
        return false;
    }
    memcpy(self->named.path, self->backstage->path, KT_PATH_BYTES);
    self->has_actual = *self->backstage->actual;
    self->tab = self->has_actual ? KT_PANE_PIXEL : KT_PANE_FRAME;
    self->opens = true;
    kt_inspector_show_offer(self, 0);
    if (is_patient(self)) {
        kt_inspector_pump(self, true);
    } else {
        kt_inspector_await(self, SOON_MS);
    }
    return self->task || self->answer.painting.texture ||
           KT_FAIL(error, "%s", self->is_open ? self->complaint.message : self->problem.message);
}

static void *create(kt_host *host, const kt_mode_request *request, kt_error *error) {
    kt_inspector *self = calloc(1, sizeof *self);
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    self->host = host;
    self->question.revision = 1;
    self->question.mark = (kt_mark){KT_WHOLE, KT_WHOLE};
    self->cursor_size = (kt_point){1, 1};
    self->plan = (kt_floor_plan){.view = {0, 0, 1, 1}, .scale = 1};
    if (!open_input(self, request, error)) {
        destroy(self);
        return NULL;
    }
    return self;
}

static bool tick(void *inspector, const kt_controls *controls, kt_error *error) {
    kt_inspector *self = inspector;
    (void)error;
    if (self->answer.painting.texture) {
        kt_inspector_steer(self, controls);
    }
    self->opens = !self->is_open && !self->task && kt_pressed(controls, KT_ACTION_CONFIRM);
    return true;
}

static void notes(const kt_inspector *self, kt_ui *ui) {
    const kt_rect view = self->plan.view;
    char text[160];
    if (kt_inspector_delay(self, text)) {
        const kt_rect badge = {view.x + 4, view.y + view.height - 19, kt_ui_text_width(text) + 10,
                               15};
        kt_ui_fill(ui, badge, KT_INK_SHADE);
        kt_ui_text(ui, badge.x + 5, badge.y + 4, KT_INK_ACCENT, text);
    }
    kt_document_show(&self->named, ui,
                     (kt_rect){view.x + 4, view.y + 4, view.width - 8, view.height / 2}, KT_INK_BAD,
                     *self->problem.message ? self->problem.message : self->complaint.message);
}

static bool describe(void *inspector, kt_ui *ui, kt_error *error) {
    kt_inspector *self = inspector;
    (void)error;
    kt_inspector_pump(self, is_patient(self));
    kt_inspector_lay_out(self, ui);
    if (!self->is_open && !self->task) {
        kt_ui_hint(ui, KT_ACTION_CONFIRM, "Try again");
    }
    if (!self->answer.painting.texture) {
        notes(self, ui);
        return true;
    }
    if (self->pane == KT_PANE_PICTURE) {
        kt_inspector_hints(self, ui);
    }
    kt_inspector_marks(self, ui);
    kt_inspector_panels(self, ui);
    notes(self, ui);
    return true;
}

static bool poll_files(void *inspector, kt_error *error) {
    kt_inspector *self = inspector;
    (void)error;
    self->polls = self->task != KT_TASK_FILES;
    kt_inspector_pump(self, is_patient(self));
    return true;
}

static bool set_side(kt_scene *scene, const char *name, int32_t pixels, kt_error *error) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", pixels);
    return kt_entity_set(kt_scene_root(scene), KT_COMPONENT_SCENE, name, text, error);
}

// To a new file, with the camera and the size that are on screen.
static bool save_view(void *inspector, const char *unused, kt_error *error) {
    kt_inspector *self = inspector;
    (void)unused;
    kt_document *document = &self->backstage->document;
    if (!self->scene) {
        return KT_FAIL(error, "only a scene or a model has a view to save");
    }
    if (kt_inspector_is_busy(self)) {
        return KT_FAIL(error, "the view can be saved once the present task ends");
    }
    char path[KT_PATH_BYTES];
    kt_rig rig = self->rig;
    rig.scene = document->scene;
    kt_undo_begin(document->undo);
    const bool saved = kt_document_new_path(document, "-view", path, error) &&
                       kt_rig_store(&rig, error) &&
                       set_side(document->scene, "width", self->answer.size.x, error) &&
                       set_side(document->scene, "height", self->answer.size.y, error) &&
                       kt_scene_save(document->scene, path, error);
    kt_undo_cancel(document->undo);
    self->question.revision++;
    if (saved) {
        kt_host_notify(self->host, "Saved the view as %s", kt_base_name(path));
    }
    return saved;
}

static bool snapshot(void *inspector, const char *path, bool to_play, kt_error *error) {
    kt_inspector *self = inspector;
    (void)to_play;
    kt_inspector_pause(self);
    return kt_scene_save(self->backstage->document.scene, path, error);
}

static kt_matter shows(const void *inspector) {
    const kt_inspector *self = inspector;
    return self->is_level ? KT_A_LEVEL : self->scene ? KT_A_SCENE : KT_ONLY_A_FRAME;
}

static bool is_busy(void *inspector) {
    return kt_inspector_is_busy(inspector);
}

static kt_scene *scene_of(void *inspector) {
    kt_inspector *self = inspector;
    kt_inspector_pause(self);
    return self->scene;
}

const kt_mode *kt_viewer_mode(void) {
    static const kt_mode mode = {.create = create,
                                 .destroy = destroy,
                                 .tick = tick,
                                 .ui = describe,
                                 .scene = scene_of,
                                 .frame = kt_canvas_frame,
                                 .poll = poll_files,
                                 .save = save_view,
                                 .snapshot = snapshot,
                                 .shows = shows,
                                 .is_busy = is_busy,
                                 .way_back = "Back to the inspector",
                                 .wants_room = true};
    return &mode;
}
