// What the debugger, the views and the audit share: a fragment's values, found by name.
#ifndef KT_DEBUG_VALUES_H
#define KT_DEBUG_VALUES_H

#include "../trace/trace.h"

enum { KT_NAME_BYTES = 96, KT_MAX_FRAGMENT_VALUES = KT_MAX_VARYINGS + 5 };

// Such as "in." and "uv".
typedef struct kt_named {
    const char *prefix, *name;
    uint32_t components;
    float value[4];
} kt_named;

kt_named kt_named_step(const kt_step *step);
kt_named kt_named_vec4(const char *prefix, const char *name, kt_vec4 value);
bool kt_named_is_finite(const kt_named *named);
// Each returns how many it gave.
uint32_t kt_name_varyings(const kt_shader *shader, const float *varyings, uint32_t count,
                          kt_named *out);
// The shader's colour, and the blend at `sample`, as far as the fragment came.
uint32_t kt_name_results(const kt_draw *draw, const kt_fragment *fragment, uint32_t sample,
                         kt_named *out);

// NAME[.COMPONENT][:TIME][@WITHIN]
typedef struct kt_selector {
    char name[KT_NAME_BYTES]; // with the component, since a tap's own name may end like one
    size_t stem;              // its length without
    int component;            // or -1
    uint32_t time;            // from 1; 0 if not given
    char within[KT_NAME_BYTES];
} kt_selector;

bool kt_selector_parse(kt_selector *selector, const char *text, kt_error *error);
// Whether it names the value, which is then narrowed to the component.
bool kt_selector_picks(const kt_selector *selector, kt_named *named);

// Names without repeats, in the order of their arrival. Starts as zeros.
typedef struct kt_name_set {
    char **names;
    uint32_t count, room;
    bool out_of_memory;
} kt_name_set;

void kt_name_set_add(kt_name_set *set, const char *prefix, const char *name);
// Its inputs, taps and results.
void kt_name_set_add_fragment(kt_name_set *set, const kt_draw *draw, const kt_fragment *fragment);
const char *kt_name_set_nearest(const kt_name_set *set, const char *word);
void kt_name_set_free(kt_name_set *set);

// The last pass with colour and a depth test, or else the last with colour and draws.
uint32_t kt_main_pass(const kt_frame *frame);
// Half the viewport in pixels: what turns clip space, once divided, into pixels.
kt_vec2 kt_pixels_per_unit(const kt_draw *draw, kt_rect area);

#endif
