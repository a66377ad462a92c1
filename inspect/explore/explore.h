// Looks into a frame as a window does: as far as one draw, at one image, and at one of its pixels.
// The results are plain data, which outlast the explorer and the frame.
#ifndef KT_INSPECT_EXPLORE_H
#define KT_INSPECT_EXPLORE_H

#include "golden/golden.h"

#include <karat/inspect/view.h>

// A place in a frame: after a draw, after all of a pass, or after all of the frame.
enum { KT_WHOLE = -1 };
typedef struct kt_mark {
    int32_t pass, draw;
} kt_mark;

// --- Trees of text -------------------------------------------------------------------------------

typedef enum kt_tone {
    KT_TONE_PLAIN,
    KT_TONE_DIM,
    KT_TONE_BAD,
    KT_TONE_HEADING,
    KT_TONE_CODE,
    KT_TONE_CURRENT // the line of code that runs next
} kt_tone;

typedef enum kt_link_kind {
    KT_LINK_NONE,
    KT_LINK_MARK,
    KT_LINK_SLOT,    // the texture in slot `index`
    KT_LINK_VALUE,   // the node's `name`, as kt_view_create() takes it
    KT_LINK_MENTION, // the same, for `length` bytes from byte `index` of its parent's code
    KT_LINK_STOP     // of the debugger, number `index`
} kt_link_kind;

typedef struct kt_link {
    kt_link_kind kind;
    kt_mark mark;
    uint32_t index, length;
} kt_link;

typedef struct kt_node {
    const char *title, *text, *name; // never NULL
    uint32_t depth, end;             // `end` is the next node that is not below this one
    uint64_t key;                    // the same for its like in a later tree
    kt_tone tone;
    bool starts_open, has_swatch;
    kt_vec4 swatch;
    kt_link link;
} kt_node;

// Parents come before their children. Starts as zeros.
typedef struct kt_text_tree {
    kt_node *nodes;
    uint32_t count;
    char *strings;
} kt_text_tree;

void kt_text_tree_free(kt_text_tree *tree);

// --- Images --------------------------------------------------------------------------------------

// One level and layer of a texture, and where it came from.
typedef struct kt_plate {
    const kt_texture *texture;
    kt_slice slice;
    bool flipped; // its first row is the bottom one
    int32_t pass; // that drew it, or KT_NO_PASS
    uint32_t target;
} kt_plate;

typedef enum kt_sheet_kind {
    KT_SHEET_BYTES,
    KT_SHEET_FLOATS,
    KT_SHEET_INTS,
    KT_SHEET_UINTS
} kt_sheet_kind;

// The exact values of a plate or a view, top row first. Starts as zeros.
typedef struct kt_sheet {
    kt_sheet_kind kind;
    uint32_t width, height, components;
    void *values;  // four bytes for each pixel, or else for each of its components
    bool *touched; // NULL: every pixel has a value
    kt_view_style style;
    kt_plate plate; // without its texture
    uint32_t levels, layers;
} kt_sheet;

// It takes the nearest slice that exists. With `longest`, it skips texels to be no larger.
bool kt_sheet_of_plate(kt_sheet *sheet, kt_plate plate, uint32_t longest, kt_error *error);
void kt_sheet_free(kt_sheet *sheet);
enum { KT_NUMBER_BYTES = 32 };
// A component with every digit. False if the pixel has no value.
bool kt_sheet_print(const kt_sheet *sheet, uint32_t x, uint32_t y, uint32_t component,
                    char text[KT_NUMBER_BYTES]);

// Zeros show all channels, over a range that suits them.
typedef struct kt_look {
    int32_t channel; // from 1
    float low, high; // equal: automatic
} kt_look;

typedef struct kt_painting {
    kt_texture *texture; // with mips; the caller releases it
    float low, high;
    bool is_ramp; // one number runs along kt_scale_color()
    uint32_t nan_count, infinite_count;
} kt_painting;

bool kt_sheet_paint(const kt_sheet *sheet, kt_look look, kt_painting *painting, kt_error *error);

// --- The explorer --------------------------------------------------------------------------------

typedef struct kt_explorer kt_explorer;

// It borrows the frame, and the scene or the input that it is from; the other is NULL. It stands
// at the frame's end.
kt_explorer *kt_explorer_create(kt_context *context, const kt_frame *frame, const kt_scene *scene,
                                kt_input *input, kt_error *error);
// Accepts NULL. The frame may be gone already.
void kt_explorer_destroy(kt_explorer *explorer);
// All that follows is as if the frame ended there. A mark that the frame lacks stands for its end.
bool kt_explorer_go(kt_explorer *explorer, kt_mark mark, kt_error *error);
kt_mark kt_explorer_mark(const kt_explorer *explorer);

// The frame's passes and draws.
bool kt_explorer_list(const kt_explorer *explorer, kt_text_tree *tree, kt_error *error);
// The state, uniforms and textures at the mark.
bool kt_explorer_describe(const kt_explorer *explorer, kt_text_tree *tree, kt_error *error);

// An image at the mark. Targets are numbered as a pass's, and the draw's slots follow them. Without
// a draw, the targets of earlier passes do.
enum { KT_FIRST_SLOT_OFFER = KT_TARGET_COUNT, KT_MAX_OFFERS = KT_FIRST_SLOT_OFFER + KT_MAX_SLOTS };
typedef struct kt_offer {
    uint32_t number;
    char name[48], form[64]; // such as "Depth" and "640×360 depth24"
    kt_plate plate;          // its texture lasts until the explorer is used again
} kt_offer;

// Draws the frame up to the mark, unless it stands so. Returns their count, which is 0 for a
// failure.
uint32_t kt_explorer_offers(kt_explorer *explorer, kt_offer offers[KT_MAX_OFFERS], kt_error *error);
// A byte for each pixel of the pass, which is 1 where the draw covers it, hidden or not.
bool kt_explorer_cover(kt_explorer *explorer, kt_sheet *sheet, kt_error *error);
// These are kt_view_create() and kt_view_names(), as a sheet and a tree.
bool kt_explorer_view(kt_explorer *explorer, const char *name, kt_sheet *sheet, kt_error *error);
bool kt_explorer_names(kt_explorer *explorer, kt_text_tree *tree, kt_error *error);

// The short answer and the history of a sheet's pixel. Its surface's shader is then at its end.
bool kt_explorer_trace(kt_explorer *explorer, const kt_sheet *sheet, int32_t x, int32_t y,
                       kt_text_tree *tree, kt_error *error);

// Moves within the shader by one of the debugger's commands, or without one to a stop.
bool kt_explorer_step(kt_explorer *explorer, const char *command, uint32_t stop, kt_error *error);

// The shader of the traced pixel. All are empty if none runs there.
typedef struct kt_source_view {
    kt_text_tree stages;    // a link to the end of each
    kt_text_tree lines;     // of source, with their values and mentions below them
    kt_text_tree variables; // the calls, and what is in scope
    uint32_t stage, line;   // the nodes where it stands
    uint32_t first_stop, last_stop;
    char surface[256];
} kt_source_view;

bool kt_explorer_listing(kt_explorer *explorer, kt_source_view *listing, kt_error *error);
void kt_source_view_free(kt_source_view *listing);

#endif
