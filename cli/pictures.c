#include "pictures.h"

#include <string.h>

typedef struct session {
    const kt_commission *job;
    kt_renderer renderer; // turned for the current picture
    uint32_t turn;
    json_t *files, *warnings;
    uint32_t width, height;
} session;

static bool append(json_t *list, json_t *value, kt_error *error) {
    return json_array_append_new(list, value) == 0 || KT_FAIL(error, "out of memory");
}

// "out.png" gives "out-07.png" on a turntable, and "out.depth.pfm" with that suffix.
static bool claim_path(session *self, const char *suffix, char path[KT_PATH_BYTES],
                       kt_error *error) {
    const kt_commission *job = self->job;
    const uint32_t turns = job->order->turns;
    const size_t tail = kt_path_ends_with(job->output, ".png") ? strlen(".png") : 0;
    const int stem = (int)(strlen(job->output) - tail);
    char number[16] = "";
    if (turns) {
        (void)snprintf(number, sizeof number, turns > 100 ? "-%04u" : "-%02u", self->turn);
    }
    if (snprintf(path, KT_PATH_BYTES, "%.*s%s%s", stem, job->output, number,
                 suffix ? suffix : job->output + stem) >= KT_PATH_BYTES) {
        return KT_FAIL(error, "%s: the name is too long", job->output);
    }
    return kt_input_allows_output(job->input, path, error) &&
           (!job->allows || job->allows(job->user, path, error)) &&
           append(self->files, kt_json_text(path), error);
}

static bool write_numbers(const kt_view *view, const char *path, kt_error *error) {
    kt_image image;
    if (!kt_image_create(&image, view->width, view->height, error)) {
        return false;
    }
    uint8_t *rgba = image.pixels;
    for (size_t i = 0; i < (size_t)view->width * view->height; i++, rgba += 4) {
        const uint32_t number = view->touched[i] ? (uint32_t)view->values[i] : 0;
        for (int c = 0; c < 3; c++) {
            rgba[c] = (uint8_t)(number >> 8 * c);
        }
    }
    const bool written = kt_image_write_png(&image, path, false, error);
    kt_image_free(&image);
    return written;
}

static bool write_data(session *self, kt_data data, kt_error *error) {
    static const struct {
        const char *view, *suffix;
        bool (*write)(const kt_view *view, const char *path, kt_error *error);
    } kinds[KT_DATA_COUNT] = {[KT_DATA_DEPTH] = {"eye-depth", ".depth.pfm", kt_view_write_pfm},
                              [KT_DATA_NORMALS] = {"normals", ".normals.pfm", kt_view_write_pfm},
                              [KT_DATA_PARTS] = {"parts", ".parts.png", write_numbers}};
    kt_input *input = self->job->input;
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    const kt_view_request request = {kinds[data].view, "scene"};
    kt_view *view = frame ? kt_view_create(self->renderer.context, frame, kt_input_scene(input),
                                           &request, error)
                          : NULL;
    char path[KT_PATH_BYTES];
    const bool written = view && claim_path(self, kinds[data].suffix, path, error) &&
                         kinds[data].write(view, path, error);
    kt_view_destroy(view);
    return written;
}

static bool write_picture(session *self, kt_error *error) {
    kt_input *input = self->job->input;
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    kt_image image;
    if (!frame ||
        kt_backend_render(&self->renderer.backend, NULL, frame, &image, error) != KT_RENDERED) {
        return false;
    }
    self->width = image.width;
    self->height = image.height;
    bool blank;
    char path[KT_PATH_BYTES];
    const bool alpha = self->renderer.overrides.arrangement.transparent;
    bool written = kt_input_shows(input, &self->renderer, &image, &blank, error) &&
                   claim_path(self, NULL, path, error) &&
                   kt_image_write_png_on(self->renderer.context, &image, path, alpha, error);
    kt_image_free(&image);
    if (written && blank) {
        kt_error warning;
        kt_error_set(&warning, "%s: " KT_NOTHING_SHOWS, path);
        written = append(self->warnings, kt_json_text(warning.message), error);
    }
    for (kt_data data = 0; written && data < KT_DATA_COUNT; data++) {
        written = !(self->job->order->data >> data & 1) || write_data(self, data, error);
    }
    return written;
}

static bool write_pictures(session *self, kt_error *error) {
    const kt_order *order = self->job->order;
    const char *path = kt_input_path(self->job->input);
    kt_scene *scene = kt_input_scene(self->job->input);
    if (order->turns && !kt_path_is_model(path)) {
        return KT_FAIL(error, "%s: --turntable is for a model", path);
    }
    if (order->data && !scene) {
        return KT_FAIL(error, "%s: --data is for a scene or a model", path);
    }
    bool written = write_picture(self, error);
    kt_overrides *overrides = &self->renderer.overrides;
    while (written && ++self->turn < order->turns) {
        overrides->arrangement.turn = 360.0f * (float)self->turn / (float)order->turns;
        written = kt_overrides_arrange(overrides, scene, error) && write_picture(self, error);
    }
    return written;
}

// In the order of drawing.
static json_t *parts_of(kt_input *input) {
    const kt_frame *frame = kt_input_frame(input, NULL, NULL);
    const kt_pass *pass = frame ? kt_frame_scene_pass(frame) : NULL;
    json_t *parts = pass ? json_array() : NULL;
    for (uint32_t i = 0; parts && i < pass->draw_count; i++) {
        kt_draw_origin origin;
        if (kt_scene_draw_origin(kt_input_scene(input), &pass->draws[i], &origin)) {
            parts = kt_json_append(parts,
                                   json_pack("{si so so so}", "number", (int)origin.number,
                                             "entity", kt_json_text(kt_entity_name(origin.entity)),
                                             "mesh", kt_json_text(origin.mesh), "material",
                                             kt_json_text(origin.material)));
        }
    }
    return parts;
}

static json_t *report_of(const session *self) {
    const kt_commission *job = self->job;
    const kt_scene *scene = kt_input_scene(job->input);
    json_t *warnings = kt_warnings_of(job->input);
    if (json_array_extend(warnings, self->warnings) != 0) {
        json_decref(warnings);
        return NULL;
    }
    json_t *report = json_pack(
        "{sO si si so sO so so}", "output", json_array_get(self->files, 0), "width",
        (int)self->width, "height", (int)self->height, "backend",
        kt_json_text(self->renderer.backend.name), "outputs", self->files, "ignored",
        kt_json_texts(scene ? kt_scene_ignored_names(scene) : NULL), "warnings", warnings);
    return job->order->data >> KT_DATA_PARTS & 1
               ? kt_json_insert(report, "parts", parts_of(job->input))
               : report;
}

json_t *kt_make_pictures(const kt_commission *job, kt_error *error) {
    session self = {job, *job->renderer, .files = json_array(), .warnings = json_array()};
    json_t *report = NULL;
    if (write_pictures(&self, error) && !(report = report_of(&self))) {
        kt_error_set(error, "out of memory");
    }
    json_decref(self.files);
    json_decref(self.warnings);
    return report;
}
