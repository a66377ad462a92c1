// Turns a fragment into the value that a view shows.
#ifndef KT_DEBUG_GAUGES_H
#define KT_DEBUG_GAUGES_H

#include "../trace/values.h"

// What stays the same over the fragments of a draw.
typedef struct kt_gauged_draw {
    const kt_draw *draw;
    kt_mat4 for_normals;
    kt_vec2 pixels_per_unit;
    float light;          // the index of the record that the selector asks for, or -1
    uint32_t part;        // the number of a scene's surface, or 0
    kt_vec4 to_eye_depth; // a plane in the mesh's space, if `orthographic`
    bool orthographic;
    bool skipped;
    bool solid; // nothing shows through it
} kt_gauged_draw;

// A view that needs no tap.
typedef struct kt_gauge {
    const char *name, *meaning;
    kt_view_style style;
    bool needs_shading, sums, sees_culled;
    // False if the fragment has no such value.
    bool (*read)(const kt_gauged_draw *draw, const kt_fragment *fragment, kt_named *out);
} kt_gauge;

// Ends with a NULL name.
extern const kt_gauge kt_gauges[];

// A tap, an input or a result. A vertex tap is interpolated.
bool kt_gauge_selected(const kt_selector *selector, const kt_gauged_draw *draw,
                       const kt_fragment *fragment, kt_named *out);

// A value without components takes away the pixel's. A place counts along the target's rows.
typedef void kt_variable_sink(void *user, size_t place, const kt_named *value);
// Gives each pixel's last value of a fragment shader's variable or uniform, if one has that name.
bool kt_read_variable(kt_tracer *tracer, uint32_t pass, const kt_selector *selector,
                      kt_variable_sink *put, void *user, bool *exists, kt_error *error);
// For a draw with GLSL.
void kt_gather_variable_names(const kt_draw *draw, kt_name_set *set);

// Counts the pixels of each kind, and picks the ends of the scale.
bool kt_view_measure(kt_view *view, kt_error *error);

// Adds what the shaders of every pass offer.
bool kt_gather_shader_names(kt_tracer *tracer, uint32_t threads, kt_name_set *set, kt_error *error);
// Adds the gauges and the passes.
void kt_gather_fixed_names(const kt_frame *frame, kt_name_set *set);

#endif
