// The tasks that answer the inspector's questions.
#include "inspector.h"

#include <stdlib.h>
#include <string.h>

enum { THUMB_SIDE = 104, SURVEY_ROWS = 180 };

void kt_answer_clear(kt_answer *answer) {
    kt_text_tree_free(&answer->list);
    kt_text_tree_free(&answer->draw);
    kt_text_tree_free(&answer->pixel);
    kt_text_tree_free(&answer->names);
    kt_source_view_free(&answer->listing);
    kt_sheet_free(&answer->sheet);
    kt_sheet_free(&answer->cover.sheet);
    kt_texture_release(answer->painting.texture);
    for (uint32_t index = 0; index < answer->thumbs.count; index++) {
        kt_texture_release(answer->thumbs.items[index].picture);
    }
    for (int index = 0; index < KT_EXHIBIT_COUNT; index++) {
        kt_texture_release(answer->check.exhibits[index]);
    }
    *answer = (kt_answer){0};
}

kt_backstage *kt_backstage_create(const kt_host *host, const kt_mode_request *request,
                                  kt_error *error) {
    kt_backstage *self = calloc(1, sizeof *self);
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    self->host = *host;
    self->host.notice_ticks = 0;
    self->host.context = kt_host_new_context(host, error);
    (void)snprintf(self->actual, sizeof self->actual, "%s", host->actual ? host->actual : "");
    (void)snprintf(self->path, sizeof self->path, "%s", request->path ? request->path : "");
    self->seed = request->seed;
    if (!self->host.context) {
        kt_backstage_destroy(self);
        return NULL;
    }
    return self;
}

static void drop_explorer(kt_backstage *self) {
    kt_explorer_destroy(self->explorer);
    self->explorer = NULL;
}

void kt_backstage_destroy(kt_backstage *self) {
    if (self) {
        drop_explorer(self);
        kt_answer_clear(&self->fresh);
        kt_document_close(&self->document);
        kt_context_destroy(self->host.context);
        free(self);
    }
}

// --- The picture ---------------------------------------------------------------------------------

static bool explore(kt_backstage *self, kt_point size) {
    const kt_question *question = &self->question;
    const kt_document *document = &self->document;
    drop_explorer(self);
    if (document->scene) {
        kt_scene_look_from(document->scene, question->moved ? &question->eye : NULL);
    } else if (self->is_frag) {
        self->animates = kt_input_pose(document->frag, (float)question->clock / KT_TICKS_PER_SECOND,
                                       question->mouse);
    }
    const kt_frame_options options = {.width = (uint32_t)size.x, .height = (uint32_t)size.y};
    const kt_frame *frame = kt_document_frame(document, &options, &self->error);
    if (frame) {
        self->fresh.size = (kt_point){(int32_t)frame->width, (int32_t)frame->height};
        self->explorer = kt_explorer_create(self->host.context, frame, document->scene,
                                            document->frag, &self->error);
    }
    return self->explorer;
}

static uint32_t list_offers(kt_backstage *self, kt_offer offers[KT_MAX_THUMBS]) {
    static const char *const names[KT_EXHIBIT_COUNT] = {"Actual", "Difference", "Lowest legal",
                                                        "Highest legal"};
    uint32_t count = kt_explorer_offers(self->explorer, offers, &self->error);
    for (uint32_t index = 0; count && index < KT_EXHIBIT_COUNT; index++) {
        const kt_texture *texture = self->known->check.exhibits[index];
        if (texture && kt_explorer_mark(self->explorer).pass == KT_WHOLE) {
            const kt_level own = kt_texture_level(texture, 0),
                           frames = kt_texture_level(offers->plate.texture, 0);
            const bool fits = own.width == frames.width && own.height == frames.height;
            kt_offer *offer = &offers[count++];
            *offer = (kt_offer){KT_FIRST_EXHIBIT + index,
                                .plate = {texture, .pass = fits ? offers->plate.pass : KT_NO_PASS}};
            (void)snprintf(offer->name, sizeof offer->name, "%s", names[index]);
            (void)snprintf(offer->form, sizeof offer->form, "%u×%u", own.width, own.height);
        }
    }
    return count;
}

static bool make_thumbs(kt_backstage *self) {
    kt_offer offers[KT_MAX_THUMBS];
    kt_thumbs *thumbs = &self->fresh.thumbs;
    const uint32_t count = list_offers(self, offers);
    bool made = count > 0;
    for (; made && thumbs->count < count; thumbs->count++) {
        kt_sheet small;
        kt_painting painting = {0};
        made = kt_sheet_of_plate(&small, offers[thumbs->count].plate, THUMB_SIDE, &self->error) &&
               kt_sheet_paint(&small, (kt_look){0}, &painting, &self->error);
        kt_sheet_free(&small);
        thumbs->items[thumbs->count] = (kt_thumb){offers[thumbs->count], painting.texture};
        thumbs->items[thumbs->count].offer.plate.texture = NULL;
    }
    return made;
}

static bool find_cover(kt_backstage *self) {
    kt_cover *cover = &self->fresh.cover;
    if (!kt_explorer_cover(self->explorer, &cover->sheet, &self->error)) {
        return false;
    }
    const int32_t width = (int32_t)cover->sheet.width;
    kt_corners box = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = 0; y < (int32_t)cover->sheet.height; y++) {
        const bool *row = cover->sheet.touched + (size_t)y * (size_t)width;
        const bool *first = memchr(row, true, (size_t)width);
        for (int32_t x = first ? (int32_t)(first - row) : width; x < width; x++) {
            if (row[x]) {
                box = (kt_corners){x < box.x0 ? x : box.x0, y < box.y0 ? y : box.y0,
                                   x < box.x1 ? box.x1 : x + 1, y + 1};
                cover->count++;
            }
        }
    }
    cover->box =
        cover->count ? (kt_rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0} : (kt_rect){0};
    return true;
}

// What cannot be shown gives way to the first image on offer.
static bool make_sheet(kt_backstage *self) {
    kt_shown *shown = &self->fresh.shown;
    *shown = self->question.shown;
    if (*shown->value &&
        kt_explorer_view(self->explorer, shown->value, &self->fresh.sheet, &self->complaint)) {
        self->complaint.message[0] = '\0';
        return true;
    }
    kt_offer offers[KT_MAX_THUMBS];
    uint32_t index = list_offers(self, offers);
    if (index == 0) {
        return false;
    }
    while (--index > 0 && offers[index].number != shown->offer) {
    }
    kt_plate plate = offers[index].plate;
    plate.slice.level = shown->level < 0 ? plate.slice.level : (uint32_t)shown->level;
    plate.slice.layer = shown->layer < 0 ? plate.slice.layer : (uint32_t)shown->layer;
    *shown = (kt_shown){offers[index].number, shown->level, shown->layer, ""};
    return kt_sheet_of_plate(&self->fresh.sheet, plate, 0, &self->error);
}

static bool make_picture(kt_backstage *self) {
    const kt_question *question = &self->question;
    kt_answer *fresh = &self->fresh;
    kt_error *error = &self->error;
    const kt_task task = self->task = self->explorer ? self->task : KT_TASK_FRAME;
    if (task == KT_TASK_FRAME &&
        !(explore(self, question->size) && kt_explorer_list(self->explorer, &fresh->list, error))) {
        return false;
    }
    if (task <= KT_TASK_MARK &&
        !(kt_explorer_go(self->explorer, question->mark, error) && make_thumbs(self) &&
          find_cover(self) && kt_explorer_describe(self->explorer, &fresh->draw, error))) {
        return false;
    }
    return (task > KT_TASK_SHEET || make_sheet(self)) &&
           kt_sheet_paint(task > KT_TASK_SHEET ? &self->known->sheet : &fresh->sheet,
                          question->look, &fresh->painting, error);
}

// --- The rest ------------------------------------------------------------------------------------

static bool step(kt_backstage *self) {
    const kt_question *question = &self->question;
    return !self->explorer ||
           ((self->task == KT_TASK_TRACE
                 ? kt_explorer_trace(self->explorer, &self->known->sheet, question->pixel.x,
                                     question->pixel.y, &self->fresh.pixel, &self->error)
                 : kt_explorer_step(self->explorer, question->command, question->stop,
                                    &self->error)) &&
            kt_explorer_listing(self->explorer, &self->fresh.listing, &self->error));
}

static bool check(kt_backstage *self) {
    const kt_document *document = &self->document;
    const kt_renderer renderer = kt_document_renderer(document);
    kt_check_result *result = &self->fresh.check;
    kt_comparison comparison;
    kt_image images[KT_EXHIBIT_COUNT];
    kt_error why;
    result->verdict = kt_compare_showing(
        &renderer, &(kt_comparison_desc){.expected = document->path, .actual = self->actual},
        &comparison, images, &why);
    if (result->verdict == KT_TROUBLE) {
        (void)snprintf(result->text, sizeof result->text, "%s", why.message);
    } else {
        kt_comparison_describe(&comparison, result->text, sizeof result->text);
        result->has_worst = comparison.judgement.outside > 0;
        result->worst = (kt_point){(int32_t)comparison.judgement.worst.x,
                                   (int32_t)comparison.judgement.worst.y};
    }
    result->channels = images[KT_EXHIBIT_LOW].alpha ? 4 : 3;
    bool made = true;
    for (int index = 0; index < KT_EXHIBIT_COUNT; index++) {
        const kt_image *image = &images[index];
        const kt_texture_desc desc = {image->width, image->height,
                                      image->bits == 16 ? KT_RGBA16 : KT_RGBA8,
                                      .pixels = image->pixels};
        made = made && (!image->pixels ||
                        (result->exhibits[index] = kt_texture_create(&desc, &self->error)));
        kt_image_free(&images[index]);
    }
    return made;
}

// That runs every shader in C at every pixel, so it makes do with a small frame where it can.
static bool survey_names(kt_backstage *self) {
    const kt_point size = self->known->size;
    const int32_t divisor = self->document.scene ? size.y / (SURVEY_ROWS + 1) + 1 : 1;
    const bool keeps = self->explorer && divisor == 1;
    const bool found =
        (keeps || explore(self, (kt_point){size.x / divisor + 1, size.y / divisor})) &&
        kt_explorer_names(self->explorer, &self->fresh.names, &self->error);
    if (!keeps) {
        drop_explorer(self);
    }
    return found;
}

static bool open_input(kt_backstage *self) {
    kt_document_close(&self->document);
    const kt_mode_request request = {self->seed, *self->path ? self->path : NULL};
    const bool opened = kt_document_open(&self->document, &self->host, &request, &self->error);
    self->is_frag = self->document.frag && !kt_path_is_frame(self->path);
    return opened;
}

static bool follow_files(kt_backstage *self) {
    self->reloaded = kt_document_poll(&self->document);
    if (self->reloaded) {
        drop_explorer(self);
    }
    return true;
}

void kt_backstage_work(void *backstage) {
    static bool (*const tasks[])(kt_backstage *) = {
        [KT_TASK_FRAME] = make_picture, [KT_TASK_MARK] = make_picture,
        [KT_TASK_SHEET] = make_picture, [KT_TASK_PAINT] = make_picture,
        [KT_TASK_TRACE] = step,         [KT_TASK_STEP] = step,
        [KT_TASK_CHECK] = check,        [KT_TASK_NAMES] = survey_names,
        [KT_TASK_FILES] = follow_files, [KT_TASK_OPEN] = open_input};
    kt_backstage *self = backstage;
    self->complaint.message[0] = '\0';
    self->succeeded = tasks[self->task](self);
    if (!self->succeeded && self->task <= KT_TASK_PAINT) {
        drop_explorer(self);
    }
}
