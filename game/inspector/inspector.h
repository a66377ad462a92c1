// The inspector's state, for its files and its tests. The window only asks questions and shows the
// latest answers. All that touches the file or its frame happens backstage, on another thread.
#ifndef KT_GAME_INSPECTOR_H
#define KT_GAME_INSPECTOR_H

#include "game/document/document.h"
#include "game/ui/rows.h"
#include "inspect/inspect.h"

// A second image and its check are offered after the frame's own.
enum { KT_FIRST_EXHIBIT = KT_MAX_OFFERS, KT_MAX_THUMBS = KT_FIRST_EXHIBIT + KT_EXHIBIT_COUNT };
enum { KT_VALUE_BYTES = 96, KT_MAX_FOLDS = 256, KT_REVEALING_ROUNDS = 2 };

#define KT_INK_LINK 0x8CC4FFFFu
#define KT_INK_CHOSEN 0x3A4058FFu

// What the picture shows.
typedef struct kt_shown {
    uint32_t offer;
    int32_t level, layer;       // -1: the offer's own
    char value[KT_VALUE_BYTES]; // in its place, unless empty
} kt_shown;

typedef struct kt_question {
    uint32_t revision; // rises with each change of the files or of these:
    kt_point size;     // zeros: the input's own
    bool moved;
    kt_eye eye;
    uint32_t clock; // in ticks
    kt_vec4 mouse;

    kt_mark mark;
    kt_shown shown;
    kt_look look;

    bool traces;
    kt_point pixel;

    uint32_t steps; // rises with each of these:
    const char *command;
    uint32_t stop;
} kt_question;

typedef struct kt_thumb {
    kt_offer offer; // without its texture
    kt_texture *picture;
} kt_thumb;

typedef struct kt_thumbs {
    kt_thumb items[KT_MAX_THUMBS];
    uint32_t count;
} kt_thumbs;

typedef struct kt_cover {
    kt_sheet sheet;
    kt_rect box;
    uint32_t count;
} kt_cover;

typedef struct kt_check_result {
    kt_verdict verdict;
    char text[KT_DESCRIPTION_BYTES];
    bool has_worst;
    kt_point worst;
    kt_texture *exhibits[KT_EXHIBIT_COUNT];
    uint32_t channels; // that are judged
} kt_check_result;

typedef struct kt_answer {
    kt_text_tree list;
    kt_point size; // of the frame
    kt_text_tree draw;
    kt_thumbs thumbs;
    kt_cover cover;
    kt_sheet sheet;
    kt_shown shown;
    kt_painting painting;
    kt_text_tree pixel;
    kt_source_view listing;
    kt_text_tree names;
    kt_check_result check;
} kt_answer;

// Those up to KT_TASK_PAINT do the rest up to there too, and KT_TASK_TRACE does the next.
typedef enum kt_task {
    KT_TASK_NONE,
    KT_TASK_FRAME,
    KT_TASK_MARK,
    KT_TASK_SHEET,
    KT_TASK_PAINT,
    KT_TASK_TRACE,
    KT_TASK_STEP,
    KT_TASK_CHECK,
    KT_TASK_NAMES,
    KT_TASK_FILES,
    KT_TASK_OPEN
} kt_task;

// While a task runs, all this is the worker's, and it may read the inspector's answer.
typedef struct kt_backstage {
    kt_host host; // has a context of its own, and collects the document's notices
    kt_document document;
    char path[KT_PATH_BYTES];
    uint32_t seed;
    char actual[KT_PATH_BYTES]; // the second image, or empty
    kt_explorer *explorer;
    const kt_answer *known;

    kt_task task;
    kt_question question;
    kt_answer fresh;
    bool succeeded, reloaded, is_frag, animates;
    kt_error error, complaint; // the second about a value that cannot be shown
} kt_backstage;

typedef enum kt_steering { KT_AIM, KT_ORBIT, KT_FLY, KT_WATCH } kt_steering;

// What has the keys, in the order that the third button takes.
typedef enum kt_pane {
    KT_PANE_PICTURE,
    KT_PANE_FRAME,
    KT_PANE_PIXEL,
    KT_PANE_DRAW,
    KT_PANE_SHADER,
    KT_PANE_VARIABLES,
    KT_PANE_SHOW,
    KT_PANE_TOOLBAR,
    KT_PANE_COUNT
} kt_pane;

// In units. An empty rectangle is left out.
typedef struct kt_floor_plan {
    kt_rect frame, tabs, variables, toolbar, view, thumbs, lens;
    int32_t tab_row; // its width, which stays as the source widens the panel
    int32_t scale;
} kt_floor_plan;

typedef struct kt_canvas {
    kt_mesh *quad;
    kt_texture *outline;
    kt_surface_uniforms uniforms;
    kt_draw draws[KT_MAX_THUMBS + 2];
    kt_pass pass;
    kt_frame frame;
} kt_canvas;

typedef struct kt_inspector {
    kt_host *host;
    kt_document named; // has only its path, for messages
    kt_scene *scene;   // backstage's; NULL for a frame or a fragment shader
    bool has_actual, is_frag, is_level, is_open;

    kt_backstage *backstage;
    kt_worker *worker; // NULL until one is needed
    kt_task task;      // that it runs
    double task_start; // in milliseconds
    kt_question question, answered;
    kt_answer answer;
    bool has_trace, has_check, has_names, polls, opens;
    bool is_undrawn;             // the window has yet to show the latest picture
    kt_error problem, complaint; // of the files; of the picture
    kt_point cursor_size;        // of the sheet that the question's pixel counts in

    kt_point own_size; // of the input
    kt_rig rig;
    kt_steering steering;
    int32_t dragged;    // pixels since the button went down
    int32_t held_ticks; // the cursor speeds up
    int32_t rough_ticks;
    bool animates, paused, fills_view;

    float zoom;     // window pixels for each of the sheet's; 0: it fits
    kt_vec2 centre; // of the view, as shares of the sheet
    bool hovers;
    kt_point hovered;

    kt_floor_plan plan;
    kt_canvas canvas;
    kt_pane pane, tab;
    bool hides_panels, shows_all_lines, reveals_mark, reveals_tabs;
    int32_t reveals_line; // for so many rounds, since a new scroll bar changes how lines wrap
    char filter[64];
    uint64_t folds[KT_MAX_FOLDS]; // the keys of nodes that are not as they start
    uint32_t fold_count;
} kt_inspector;

static inline bool kt_same_mark(kt_mark a, kt_mark b) {
    return a.pass == b.pass && a.draw == b.draw;
}

static inline bool kt_has_shader(const kt_inspector *self) {
    return self->question.traces && self->answer.listing.lines.count;
}

// backstage.c
kt_backstage *kt_backstage_create(const kt_host *host, const kt_mode_request *request,
                                  kt_error *error);
// Accepts NULL.
void kt_backstage_destroy(kt_backstage *self);
// Does its task.
void kt_backstage_work(void *backstage);
void kt_answer_clear(kt_answer *answer);

// answers.c
// Starts tasks and takes their answers, for a moment or, if `patient`, until all are answered.
void kt_inspector_pump(kt_inspector *self, bool patient);
// Goes on with that for so long at most.
void kt_inspector_await(kt_inspector *self, double milliseconds);
// Waits until backstage is free.
void kt_inspector_pause(kt_inspector *self);
// The same, but only for a moment. Returns whether it is still not free.
bool kt_inspector_is_busy(kt_inspector *self);
// What takes so long, or NULL.
const char *kt_inspector_delay(const kt_inspector *self, char text[160]);

// choices.c
void kt_inspector_choose(kt_inspector *self, kt_mark mark);
void kt_inspector_show_offer(kt_inspector *self, uint32_t offer);
// The one that shows already gives way to the picture.
void kt_inspector_show_value(kt_inspector *self, const char *name);
void kt_inspector_pick(kt_inspector *self, kt_point pixel);
void kt_inspector_step(kt_inspector *self, const char *command, uint32_t stop);
void kt_inspector_follow(kt_inspector *self, const kt_node *node);
void kt_inspector_enter(kt_inspector *self, kt_pane pane);
// The pane that the third button leads to.
kt_pane kt_next_pane(const kt_inspector *self);
void kt_inspector_go_to_worst(kt_inspector *self);

// steering.c
void kt_inspector_steer(kt_inspector *self, const kt_controls *controls);
void kt_inspector_hints(const kt_inspector *self, kt_ui *ui);
// The camera's or the clock's, in a panel.
void kt_steering_widgets(kt_inspector *self, kt_ui *ui);
// For the first picture.
void kt_inspector_start_steering(kt_inspector *self);
// Takes the scene's camera and bounds. Backstage must be free.
void kt_inspector_attach(kt_inspector *self);

// canvas.c: these count in the window's pixels.
typedef struct kt_sheet_place {
    kt_rect view;
    kt_point origin;
    float zoom;
} kt_sheet_place;
kt_sheet_place kt_place_sheet(const kt_inspector *self);
// False outside the view or the sheet.
bool kt_pixel_under(const kt_inspector *self, kt_point pointer, kt_point *pixel);
void kt_inspector_pan(kt_inspector *self, kt_point by);
// By steps, and keeps what lies under `anchor` there.
void kt_inspector_zoom(kt_inspector *self, int32_t steps, kt_point anchor);
void kt_inspector_centre(kt_inspector *self, kt_point pixel);
// In units.
kt_rect kt_thumb_place(const kt_inspector *self, uint32_t index);
// Whether the picture has the chosen draw outlined.
bool kt_shows_cover(const kt_inspector *self);
const kt_frame *kt_canvas_frame(void *inspector, const kt_frame_options *options, kt_error *error);
void kt_canvas_free(kt_canvas *canvas);

// lens.c
// What lies over the picture and its thumbnails.
void kt_inspector_marks(const kt_inspector *self, kt_ui *ui);
void kt_inspector_lens(const kt_inspector *self, kt_ui *ui);

// panels.c
void kt_inspector_lay_out(kt_inspector *self, const kt_ui *ui);
void kt_inspector_panels(kt_inspector *self, kt_ui *ui);

// trees.c
void kt_show_tree(kt_inspector *self, kt_ui *ui, const kt_text_tree *tree);
// Its rows are one line each, and the keys choose as they move.
void kt_show_draws(kt_inspector *self, kt_ui *ui, const char *filter);

// source.c
// Whether it has so many lines that those far from any step are left out at first.
bool kt_is_long(const kt_source_view *listing);
// How much from `at` on should not be wrapped: all up to a space if that is near, else a name or a
// number.
size_t kt_unbroken_code(const char *line, const char *at);
void kt_show_source(kt_inspector *self, kt_ui *ui);
// A line of code, from `node` to its end, as a row. Returns the link that was taken, or NULL.
const kt_node *kt_show_code(kt_inspector *self, kt_ui *ui, const kt_text_tree *tree, uint32_t node,
                            kt_row *row);

#endif
