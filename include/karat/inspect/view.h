// One value of a frame at every pixel: a tap, a pass, depth and so on. See docs/debugging.md.
#ifndef KARAT_INSPECT_VIEW_H
#define KARAT_INSPECT_VIEW_H

#include <karat/scene.h>

typedef struct kt_view_request {
    // From kt_view_names(). Then, each optional: a component such as ".x" or ".a"; ":2" for the
    // second time that a tap runs; "@NAME" for the steps of one light, or for one draw.
    const char *name;
    const char *pass; // its name or number; NULL: the main pass, or else the last that has the name
} kt_view_request;

typedef enum kt_view_style {
    KT_VIEW_RAMP,   // one component along a scale of colours, or the first three as RGB
    KT_VIEW_LEVELS, // the same, with a range of whole numbers
    KT_VIEW_EDGES,  // the distance to an edge in pixels, as lines
    KT_VIEW_SIDES   // 0 for a front face and 1 for a back face
} kt_view_style;

typedef struct kt_view {
    char title[160];
    uint32_t pass, width, height;
    kt_view_style style;
    uint32_t components;
    float *values; // `components` for each pixel, top row first
    bool *touched; // false where the pixel has no such value

    uint32_t untouched_count, nan_count, infinite_count; // pixels
    float least, most;                                   // of the finite values
    float low, high; // the ends of the scale; change them before drawing, if you like
} kt_view;

// `scene` built the frame and may be NULL. This draws into the frame's textures, as kt_render()
// does. The error for an unknown name gives the nearest.
kt_view *kt_view_create(kt_context *context, const kt_frame *frame, const kt_scene *scene,
                        const kt_view_request *request, kt_error *error);
// Accepts NULL.
void kt_view_destroy(kt_view *view);

// The names on offer, one a line, for the caller to free. It runs every shader at every pixel.
char *kt_view_names(kt_context *context, const kt_frame *frame, kt_error *error);

// The caller frees these images.

// Opaque, and of the view's size.
bool kt_view_picture(const kt_view *view, kt_image *image, kt_error *error);
// A strip that is `width` wide, or wider if its text needs that.
bool kt_view_legend(const kt_view *view, uint32_t width, kt_image *image, kt_error *error);
// The picture above its legend.
bool kt_view_image(const kt_view *view, kt_image *image, kt_error *error);

// One channel, or the first three. Untouched pixels and missing channels are 0.
bool kt_view_write_pfm(const kt_view *view, const char *path, kt_error *error);

#endif
