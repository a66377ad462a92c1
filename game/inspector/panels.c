// Where the panels lie, and what each holds.
#include "inspector.h"

#include <string.h>

enum { WIDE = 900, TOOLBAR_HEIGHT = 44, LENS_HEIGHT = 58 };

static const char *const pane_names[KT_PANE_COUNT] = {"Picture", "Frame",     "Pixel", "Draw",
                                                      "Shader",  "Variables", "Show",  "Toolbar"};

// A wide window has a column for the frame, and a narrow one a tab.
static kt_floor_plan plan_for(const kt_inspector *self, kt_rect screen) {
    const int32_t width = screen.width,
                  height = kt_clamp_int(screen.height - KT_UI_HINTS, 1, INT32_MAX);
    if (self->hides_panels || !self->answer.painting.texture || width < 480 ||
        screen.height < 270) {
        return (kt_floor_plan){.view = {0, 0, kt_clamp_int(width, 1, INT32_MAX), height}};
    }
    const bool is_wide = width >= WIDE, has_code = self->tab == KT_PANE_SHADER;
    const int32_t left = is_wide ? kt_clamp_int(width * 18 / 100, 190, 300) : 0;
    const int32_t usual = kt_clamp_int(width * 30 / 100, is_wide ? 310 : width * 46 / 100, 480);
    const int32_t right = !has_code ? usual : is_wide ? width * 48 / 100 : width - 256;
    const int32_t variables = has_code && kt_has_shader(self) ? height * 27 / 100 : 0;
    const int32_t middle = width - left - right, thumbs = height >= 500   ? 76
                                                          : height >= 320 ? 46
                                                                          : 0;
    const int32_t below = height - LENS_HEIGHT - thumbs;
    return (kt_floor_plan){.frame = {0, 0, left, height},
                           .tabs = {width - right, 0, right, height - variables},
                           .variables = {width - right, height - variables, right, variables},
                           .toolbar = {left, 0, middle, TOOLBAR_HEIGHT},
                           .view = {left, TOOLBAR_HEIGHT, middle, below - TOOLBAR_HEIGHT},
                           .thumbs = {left, below, middle, thumbs},
                           .lens = {left, below + thumbs, middle, LENS_HEIGHT},
                           .tab_row = usual - 2 * KT_UI_MARGIN};
}

void kt_inspector_lay_out(kt_inspector *self, const kt_ui *ui) {
    kt_floor_plan plan = plan_for(self, kt_ui_screen(ui));
    plan.scale = kt_ui_scale(ui);
    if (memcmp(&plan, &self->plan, sizeof plan) != 0) {
        self->plan = plan;
        kt_host_redraw(self->host);
    }
    self->tab = plan.frame.width && self->tab == KT_PANE_FRAME ? KT_PANE_PIXEL : self->tab;
    // The keys cannot stay with a panel that is gone.
    const kt_pane pane = self->pane;
    const bool shows = pane == KT_PANE_TOOLBAR || pane == self->tab ||
                       (pane == KT_PANE_FRAME && plan.frame.width) ||
                       (pane == KT_PANE_VARIABLES && plan.variables.height);
    self->pane = plan.tabs.width && shows ? pane : KT_PANE_PICTURE;
}

static void begin(const kt_inspector *self, kt_ui *ui, kt_pane pane, const char *title,
                  kt_rect rect) {
    kt_ui_begin(ui, pane_names[pane], title, rect, self->pane == pane ? KT_PANEL_FOCUSED : 0);
    if (self->pane == pane) {
        kt_ui_hint(ui, KT_ACTION_UP,
                   pane == KT_PANE_SHADER    ? "Move and step"
                   : pane == KT_PANE_TOOLBAR ? "Move"
                                             : "Move and fold");
        kt_ui_hint(ui, KT_ACTION_CONFIRM, pane == KT_PANE_SHADER ? "Show a value" : "Choose");
        kt_ui_hint(ui, KT_ACTION_CANCEL, pane_names[KT_PANE_PICTURE]);
        kt_ui_hint(ui, KT_ACTION_OTHER, pane_names[kt_next_pane(self)]);
    }
}

static void end(kt_inspector *self, kt_ui *ui, kt_pane pane) {
    if (kt_ui_passes_on(ui)) {
        kt_inspector_enter(self, kt_next_pane(self));
    } else if (kt_ui_is_clicked(ui) && pane != KT_PANE_TOOLBAR) {
        self->pane = pane;
    }
    if (kt_ui_end(ui)) {
        self->pane = KT_PANE_PICTURE;
    }
}

// --- The toolbar ---------------------------------------------------------------------------------

static const char *shown_name(const kt_answer *answer) {
    const char *name = answer->shown.value;
    for (uint32_t index = 0; !*name && index < answer->thumbs.count; index++) {
        const kt_offer *offer = &answer->thumbs.items[index].offer;
        name = offer->number == answer->shown.offer ? offer->name : name;
    }
    return name;
}

// Steps through 0 to `count`, less one.
static void slice_choice(kt_ui *ui, const char *name, uint32_t now, uint32_t count,
                         int32_t *wanted) {
    float number = (float)now;
    if (count > 1 && kt_ui_part(ui, name, KT_INK_DIM, &number, 0, (float)(count - 1), 1)) {
        *wanted = (int32_t)number;
    }
}

static void zoom_button(kt_inspector *self, kt_ui *ui) {
    const kt_sheet_place place = kt_place_sheet(self);
    char label[32];
    (void)snprintf(label, sizeof label, self->zoom > 0 ? "%.0f%%" : "Fit %.0f%%",
                   (double)place.zoom * 100);
    const bool pressed = kt_ui_button(ui, label);
    if (pressed && place.zoom >= 32) {
        self->zoom = 0;
        kt_host_redraw(self->host);
    } else if (pressed) {
        kt_inspector_zoom(self, 1, place.origin);
        kt_inspector_centre(self, self->question.pixel);
    }
}

static void range_widgets(kt_inspector *self, kt_ui *ui) {
    kt_look *look = &self->question.look;
    const bool is_automatic = look->low == look->high;
    float low = is_automatic ? self->answer.painting.low : look->low;
    float high = is_automatic ? self->answer.painting.high : look->high;
    float step = 1e-9f;
    while (step < 1e9f && step * 300 < (high > low ? high - low : low - high)) {
        step *= 10;
    }
    const bool lowered = kt_ui_part(ui, "from", KT_INK_DIM, &low, -1e30f, 1e30f, step);
    if (kt_ui_part(ui, "to", KT_INK_DIM, &high, -1e30f, 1e30f, step) || lowered) {
        *look = (kt_look){look->channel, low, high};
    }
    if (is_automatic) {
        kt_ui_dim_next(ui);
    }
    if (kt_ui_button(ui, "Auto")) {
        look->low = look->high = 0;
    }
}

static void toolbar(kt_inspector *self, kt_ui *ui) {
    const kt_sheet *sheet = &self->answer.sheet;
    const char *channels[] = {"RGB", "R", "G", "B", "A", NULL};
    char label[KT_VALUE_BYTES + 16];
    channels[0] = sheet->components > 2 ? "RGB" : "All";
    channels[sheet->components > 1 ? sheet->components + 1 : 1] = NULL;
    (void)snprintf(label, sizeof label, "%s ▾", shown_name(&self->answer));
    begin(self, ui, KT_PANE_TOOLBAR, NULL, self->plan.toolbar);
    kt_ui_columns(ui, 2);
    if (kt_ui_button(ui, label)) {
        kt_inspector_enter(self, KT_PANE_SHOW);
    }
    int32_t channel =
        channels[self->question.look.channel ? 1 : 0] ? self->question.look.channel : 0;
    if (kt_ui_tabs(ui, &channel, channels)) {
        self->question.look.channel = channel;
    }
    kt_ui_columns(ui, 4 + (sheet->levels > 1) + (sheet->layers > 1));
    zoom_button(self, ui);
    slice_choice(ui, "mip", sheet->plate.slice.level, sheet->levels, &self->question.shown.level);
    slice_choice(ui, "layer", sheet->plate.slice.layer, sheet->layers, &self->question.shown.layer);
    range_widgets(self, ui);
    end(self, ui, KT_PANE_TOOLBAR);
}

// --- The tabs ------------------------------------------------------------------------------------

static void ways_on(const kt_inspector *self, kt_ui *ui) {
    kt_host *host = self->host;
    if (host->depth) {
        host->leaving = kt_ui_button(ui, kt_host_way_back(host)) ? KT_RETURNING : host->leaving;
    } else if (self->scene) {
        kt_ui_columns(ui, 1 + self->is_level);
        host->leaving = kt_ui_button(ui, "Edit") ? KT_EDITING : host->leaving;
        host->leaving = self->is_level && kt_ui_button(ui, "Play") ? KT_PLAYING : host->leaving;
    }
}

static void frame_pane(kt_inspector *self, kt_ui *ui) {
    ways_on(self, ui);
    kt_steering_widgets(self, ui);
    kt_ui_field(ui, "Filter", self->filter, sizeof self->filter);
    const char *filter = kt_ui_draft(ui, self->filter);
    kt_ui_pin(ui);
    kt_show_draws(self, ui, filter);
}

static void verdict(kt_inspector *self, kt_ui *ui) {
    static const char *const words[] = {"The image passes", "The image fails",
                                        "The image cannot be judged"};
    const kt_check_result *check = &self->answer.check;
    kt_ui_label(ui, check->verdict == KT_MATCH ? KT_INK_GOOD : KT_INK_BAD, "%s",
                words[check->verdict]);
    kt_ui_label(ui, KT_INK_TEXT, "%.2000s", check->text);
    if (check->has_worst && kt_ui_button(ui, "Go to the worst pixel")) {
        kt_inspector_go_to_worst(self);
    }
    kt_ui_heading(ui, "What Karat draws");
}

static void pixel_pane(kt_inspector *self, kt_ui *ui) {
    kt_ui_pin(ui);
    if (*self->answer.check.text) {
        verdict(self, ui);
    }
    if (!self->question.traces) {
        kt_ui_label(ui, KT_INK_DIM, "Click a pixel to see why it has its colour.");
    } else if (self->has_trace && !self->answer.pixel.count) {
        kt_ui_label(ui, KT_INK_DIM,
                    "No pass of this frame draws this image, so its pixels have no history.");
    } else {
        kt_show_tree(self, ui, &self->answer.pixel);
    }
}

static void draw_pane(kt_inspector *self, kt_ui *ui) {
    const kt_cover *cover = &self->answer.cover;
    kt_ui_pin(ui);
    if (self->answered.mark.pass == KT_WHOLE) {
        kt_ui_label(
            ui, KT_INK_DIM,
            "Choose a pass or a draw of the frame to see its state, uniforms and textures.");
    } else if (cover->count) {
        kt_ui_label(ui, KT_INK_DIM, "It covers %u pixel%s, before depth and stencil.", cover->count,
                    cover->count == 1 ? "" : "s");
    } else if (cover->sheet.width) {
        kt_ui_label(ui, KT_INK_BAD, "It covers no pixel: it is out of view, culled or discarded.");
    }
    kt_show_tree(self, ui, &self->answer.draw);
}

static void stage_tabs(kt_inspector *self, kt_ui *ui) {
    const kt_source_view *listing = &self->answer.listing;
    const char *names[5] = {0};
    for (uint32_t index = 0; index < listing->stages.count && index < 4; index++) {
        names[index] = listing->stages.nodes[index].title;
    }
    int32_t stage = (int32_t)listing->stage;
    if (names[1] && kt_ui_tabs(ui, &stage, names)) {
        kt_inspector_step(self, NULL, listing->stages.nodes[stage].link.index);
    }
}

static void shader_pane(kt_inspector *self, kt_ui *ui) {
    static const struct {
        const char *label, *command;
    } moves[] = {{"Start", NULL},    {"◂ Over", "back"}, {"◂ Into", "reverse-step"},
                 {"Into ▸", "step"}, {"Over ▸", "next"}, {"Out", "finish"},
                 {"End", NULL}};
    const kt_source_view *listing = &self->answer.listing;
    if (!kt_has_shader(self)) {
        kt_ui_label(ui, KT_INK_DIM, "%s",
                    !self->question.traces  ? "Click a pixel to step through its shader."
                    : listing->stages.count ? "This shader has no taps, so it has no steps."
                                            : "No shader runs at this pixel.");
        return;
    }
    kt_ui_columns(ui, (int32_t)(sizeof moves / sizeof *moves) + kt_is_long(listing));
    for (size_t index = 0; index < sizeof moves / sizeof *moves; index++) {
        if (kt_ui_button(ui, moves[index].label)) {
            kt_inspector_step(self, moves[index].command,
                              index ? listing->last_stop : listing->first_stop);
        }
    }
    if (kt_is_long(listing) && kt_ui_button(ui, self->shows_all_lines ? "Less" : "All")) {
        self->shows_all_lines = !self->shows_all_lines;
        self->reveals_line = KT_REVEALING_ROUNDS;
    }
    stage_tabs(self, ui);
    kt_ui_pin(ui);
    kt_show_source(self, ui);
}

static void show_pane(kt_inspector *self, kt_ui *ui) {
    const kt_answer *answer = &self->answer;
    const kt_shown *shown = &self->question.shown;
    char name[KT_VALUE_BYTES];
    memcpy(name, shown->value, sizeof name);
    if (kt_ui_field(ui, "A value by its name", name, sizeof name) &&
        strcmp(name, shown->value) != 0) {
        kt_inspector_show_value(self, name);
    }
    kt_ui_pin(ui);
    kt_ui_heading(ui, "Targets and textures");
    for (uint32_t index = 0; index < answer->thumbs.count; index++) {
        const kt_offer *offer = &answer->thumbs.items[index].offer;
        const kt_row row =
            kt_ui_row(ui, offer->name, 1,
                      offer->number == shown->offer && !*shown->value ? KT_INK_CHOSEN : 0);
        kt_ui_text(ui, row.rect.x + 9, row.rect.y + 3, KT_INK_LINK, offer->name);
        kt_ui_text(ui, row.rect.x + row.rect.width - kt_ui_text_width(offer->form), row.rect.y + 3,
                   KT_INK_DIM, offer->form);
        if (row.activated) {
            kt_inspector_show_offer(self, offer->number);
        }
    }
    kt_ui_space(ui, 2);
    kt_ui_heading(ui, "Values");
    kt_show_tree(self, ui, &answer->names);
}

static void tabs(kt_inspector *self, kt_ui *ui) {
    static const kt_pane all[] = {KT_PANE_FRAME, KT_PANE_PIXEL, KT_PANE_DRAW, KT_PANE_SHADER,
                                  KT_PANE_SHOW};
    static void (*const contents[])(kt_inspector *, kt_ui *) = {[KT_PANE_FRAME] = frame_pane,
                                                                [KT_PANE_PIXEL] = pixel_pane,
                                                                [KT_PANE_DRAW] = draw_pane,
                                                                [KT_PANE_SHADER] = shader_pane,
                                                                [KT_PANE_SHOW] = show_pane};
    const int32_t first = self->plan.frame.width > 0;
    const kt_pane tab = self->tab;
    const char *names[6] = {0};
    int32_t chosen = 0;
    for (int32_t index = first; index < 5; index++) {
        names[index - first] = pane_names[all[index]];
        chosen = all[index] == tab ? index - first : chosen;
    }
    begin(self, ui, tab, NULL, self->plan.tabs);
    kt_ui_narrow_next(ui, self->plan.tab_row);
    const bool switched = kt_ui_tabs(ui, &chosen, names);
    if (self->reveals_tabs) {
        kt_ui_reveal(ui);
    }
    contents[tab](self, ui);
    end(self, ui, tab);
    self->reveals_tabs = switched;
    if (switched) {
        self->pane = self->tab = all[first + chosen];
    }
}

void kt_inspector_panels(kt_inspector *self, kt_ui *ui) {
    const kt_floor_plan *plan = &self->plan;
    if (!plan->tabs.width) {
        return;
    }
    kt_inspector_lens(self, ui);
    toolbar(self, ui);
    if (plan->frame.width) {
        begin(self, ui, KT_PANE_FRAME, kt_base_name(self->named.path), plan->frame);
        frame_pane(self, ui);
        end(self, ui, KT_PANE_FRAME);
    }
    tabs(self, ui);
    if (plan->variables.height) {
        begin(self, ui, KT_PANE_VARIABLES, self->answer.listing.surface, plan->variables);
        kt_show_tree(self, ui, &self->answer.listing.variables);
        end(self, ui, KT_PANE_VARIABLES);
    }
}
