// The inside of a kt_explorer, and how its files grow their trees.
#ifndef KT_INSPECT_EXPLORER_H
#define KT_INSPECT_EXPLORER_H

#include "../debugger/debugger.h"

struct kt_explorer {
    kt_context *context;
    const kt_frame *whole;
    const kt_scene *scene;
    kt_input *input;
    kt_mark mark;

    kt_frame cut; // the frame up to the mark
    kt_texture *output;
    kt_texture *depth, *stencil; // for the last pass, where it stores none
    bool is_drawn;               // the textures are as the cut leaves them

    kt_tracer *tracer;
    bool tracer_is_spent; // something else has drawn, so it only keeps its histories alive
    kt_debugger *debugger;
    bool has_shader; // the debugger stands in one
    kt_pass passes[];
};

static inline const kt_pass *kt_last_pass(const kt_explorer *self) {
    return &self->passes[self->cut.pass_count - 1];
}

// NULL unless the mark is a draw's.
static inline const kt_draw *kt_marked_draw(const kt_explorer *self) {
    return self->mark.draw == KT_WHOLE ? NULL : &kt_last_pass(self)->draws[self->mark.draw];
}

// explorer.c
// Call it before anything draws. It gives the textures what they held when the frame began.
void kt_explorer_rewind(kt_explorer *self);
// The offer for a slot of the marked draw. False if it is empty.
bool kt_offer_slot(const kt_explorer *self, uint32_t slot, kt_offer *offer);

// listing.c
// The last stop of the shader that a stop is in or enters, or 0 if it does not run.
uint32_t kt_shader_end(const kt_visit *visit, uint32_t at);

// A tree while it is written.
typedef struct kt_grower {
    kt_page page;
    kt_array buds;
    bool failed;
    kt_node spare; // stands in when out of memory
} kt_grower;

// draws.c
void kt_grow_uniforms(kt_grower *out, const kt_draw *draw);

// tree.c
bool kt_grow_begin(kt_grower *self, kt_error *error);
// Replaces the tree.
bool kt_grow_end(kt_grower *self, kt_text_tree *tree, kt_error *error);
// What is then written to the page is the node's text. It lasts until the next node.
kt_node *kt_grow(kt_grower *self, uint32_t depth, const char *title, ...)
    __attribute__((format(printf, 3, 4)));
// Ends the last node's text, so that what is then written is its name.
void kt_grow_name(kt_grower *self);
// Each line that is then written becomes a node, by its indent.
void kt_grow_lines(kt_grower *self, uint32_t depth);
// With a swatch, if it is a colour or its name says so.
kt_node *kt_grow_value(kt_grower *self, uint32_t depth, const char *title, const json_t *value,
                       bool is_color);
// A node for each field that is not null, and for those within.
void kt_grow_fields(kt_grower *self, uint32_t depth, const json_t *object);

#endif
