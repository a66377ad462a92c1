// Fills a view from a pass's target or from its fragments.
#include "gauges.h"

#include <stdlib.h>
#include <string.h>

typedef struct survey {
    kt_context *context;
    const kt_frame *frame;
    const kt_scene *scene;
    kt_selector selector;
    const kt_gauge *gauge; // NULL: a tap, an input or a result
    kt_tracer *tracer;
    uint32_t target; // the colour that it follows
    kt_view *view;
    kt_gauged_draw *draws;
    // While a view is filled, each pixel has four values, and this tells how many it uses.
    uint8_t *components;
} survey;

static void free_pixels(survey *self) {
    free(self->view->values);
    free(self->view->touched);
    free(self->components);
}

static bool begin_pass(survey *self, uint32_t pass, kt_error *error) {
    kt_view *view = self->view;
    const kt_rect area = kt_tracer_area(self->tracer, pass);
    const size_t count = (size_t)area.width * (size_t)area.height;
    free_pixels(self);
    *view = (kt_view){.pass = pass,
                      .width = (uint32_t)area.width,
                      .height = (uint32_t)area.height,
                      .style = self->gauge ? self->gauge->style : KT_VIEW_RAMP,
                      .values = calloc(count, 4 * sizeof(float)),
                      .touched = calloc(count, sizeof(bool))};
    self->components = calloc(count, 1);
    return (view->values && view->touched && self->components) || KT_FAIL(error, "out of memory");
}

static size_t place_of(const survey *self, int32_t x, int32_t y) {
    return (size_t)kt_tracer_row(self->tracer, self->view->pass, y) * self->view->width + (size_t)x;
}

static void put(const survey *self, size_t place, const kt_named *named) {
    memcpy(&self->view->values[4 * place], named->value, named->components * sizeof(float));
    self->components[place] = (uint8_t)named->components;
}

// Packs the values. Returns whether any pixel has one.
static bool end_pass(const survey *self) {
    kt_view *view = self->view;
    const size_t count = (size_t)view->width * view->height;
    for (size_t i = 0; i < count; i++) {
        view->components =
            self->components[i] > view->components ? self->components[i] : view->components;
    }
    for (size_t i = 0; i < count; i++) {
        view->touched[i] = self->components[i] > 0;
        for (uint32_t c = 0; c < view->components; c++) {
            view->values[i * view->components + c] =
                c < self->components[i] ? view->values[4 * i + c] : 0;
        }
    }
    return view->components > 0;
}

// --- From a target -------------------------------------------------------------------------------

typedef struct reading {
    const survey *survey;
    const kt_texture *texture;
    kt_slice slice;
    uint32_t components;
} reading;

// sRGB stays encoded, and samples give their first.
static kt_named read_texel(const reading *self, uint32_t x, uint32_t y) {
    const kt_channel_type type = kt_format_describe(kt_texture_format(self->texture))->type;
    const kt_format format = type == KT_CHANNEL_SRGB   ? KT_SRGBA8
                             : type == KT_CHANNEL_INT  ? KT_RGBA32I
                             : type == KT_CHANNEL_UINT ? KT_RGBA32UI
                                                       : KT_RGBA32F;
    uint32_t words[4];
    const kt_region texel = {self->slice.level, x, y, self->slice.layer, 1, 1, 1};
    (void)kt_texture_read(self->texture, texel, words, (kt_texel_layout){.format = format});
    kt_named named = {"", "", self->components, {0}};
    for (int channel = 0; channel < 4; channel++) {
        named.value[channel] = type == KT_CHANNEL_SRGB
                                   ? (float)((const uint8_t *)words)[channel] / 255
                                   : kt_glsl_as_float(type == KT_CHANNEL_INT    ? KT_UNIFORM_INT
                                                      : type == KT_CHANNEL_UINT ? KT_UNIFORM_UINT
                                                                                : KT_UNIFORM_FLOAT,
                                                      words[channel]);
    }
    return named;
}

static void read_row(void *user, uint32_t y, uint32_t thread) {
    (void)thread;
    const reading *self = user;
    const kt_view *view = self->survey->view;
    const kt_pass *pass = &self->survey->frame->passes[view->pass];
    const int component = self->survey->selector.component;
    for (uint32_t x = 0; x < view->width; x++) {
        kt_named named = read_texel(self, x, y);
        named.components = component < 0 ? named.components : 1;
        named.value[0] = named.value[component < 0 ? 0 : component];
        if (!pass->depth_only || pass->keep_depth || named.value[0] != pass->clear_depth) {
            put(self->survey, place_of(self->survey, (int32_t)x, (int32_t)y), &named);
        }
    }
}

static bool show_target(survey *self, uint32_t pass, kt_error *error) {
    const kt_pass *own = &self->frame->passes[pass];
    const kt_texture *target = kt_tracer_target(self->tracer, pass, own->depth_only, error);
    if (!target || !begin_pass(self, pass, error)) {
        return false;
    }
    const uint8_t *bits = kt_format_describe(kt_texture_describe(target).format)->bits;
    reading rows = {self, target,
                    kt_pass_target(own, own->depth_only ? KT_DEPTH_TARGET : self->target).slice,
                    bits[3]   ? 4
                    : bits[2] ? 3
                    : bits[1] ? 2
                              : 1};
    if (self->selector.component >= (int)rows.components) {
        return KT_FAIL(error, "\"%s\": that target has only %u channels", self->selector.name,
                       rows.components);
    }
    kt_parallel_for(self->context, self->view->height, read_row, &rows);
    (void)end_pass(self);
    return true;
}

// --- From fragments ------------------------------------------------------------------------------

static void visit(void *user, const kt_fragment *fragment, uint32_t thread) {
    (void)thread;
    const survey *self = user;
    const kt_gauged_draw *draw = &self->draws[fragment->draw];
    const kt_gauge *gauge = self->gauge;
    const kt_fate fate = fragment->samples[0].fate;
    if (gauge && gauge->sums ? fate == KT_FATE_OUTSIDE : fate != KT_FATE_KEPT) {
        return;
    }
    const size_t place = place_of(self, fragment->x, fragment->y);
    kt_named named = {"", "", 0, {0}};
    if (draw->skipped || !(gauge ? gauge->read(draw, fragment, &named)
                                 : kt_gauge_selected(&self->selector, draw, fragment, &named))) {
        const bool hides = kt_draw_hides(draw->draw, &self->frame->passes[fragment->pass]);
        if (hides && !(gauge && (gauge->sums || !gauge->needs_shading))) {
            self->components[place] = 0;
        }
        return;
    }
    if (gauge) {
        named.name = gauge->name;
        named.components = kt_selector_picks(&self->selector, &named) ? named.components : 0;
        named.value[0] += gauge->sums ? self->view->values[4 * place] : 0;
    }
    const bool edge_shows_through = self->view->style == KT_VIEW_EDGES && !draw->solid &&
                                    self->components[place] &&
                                    self->view->values[4 * place] < named.value[0];
    if (!edge_shows_through) {
        put(self, place, &named);
    }
}

// The distance in front of the eye, as a plane in the space that `world` places.
static kt_vec4 depth_plane(const kt_eye *eye, const kt_mat4 *world) {
    const kt_mat4 to_eye =
        kt_mat4_mul(kt_mat4_look_at(eye->position, eye->look_at, eye->up), *world);
    return (kt_vec4){-to_eye.m[0][2], -to_eye.m[1][2], -to_eye.m[2][2], -to_eye.m[3][2]};
}

static kt_gauged_draw describe_draw(const survey *self, const kt_draw *draw, kt_rect area) {
    const char *within = self->selector.within;
    kt_draw_origin origin;
    const bool known = self->scene && kt_scene_draw_origin(self->scene, draw, &origin);
    kt_gauged_draw own = {
        .draw = draw,
        .for_normals = known ? kt_mat4_for_normals(origin.world) : kt_mat4_identity(),
        .pixels_per_unit = kt_pixels_per_unit(draw, area),
        .light = -1,
        .skipped = *within && !(draw->name && strcmp(draw->name, within) == 0),
        .solid = draw->depth.write || kt_draw_hides(draw, &self->frame->passes[self->view->pass])};
    kt_eye eye;
    own.part = known ? origin.number : 0;
    own.orthographic = known && kt_scene_eye(self->scene, &eye) && eye.orthographic;
    if (own.orthographic) {
        own.to_eye_depth = depth_plane(&eye, &origin.world);
    }
    const bool has_lights = known && kt_light_of(draw, 0);
    for (uint32_t index = 0; own.skipped && has_lights && index < draw->record_count; index++) {
        const char *name = kt_scene_light_name(self->scene, kt_light_of(draw, (float)index));
        if (name && strcmp(name, within) == 0) {
            own.light = (float)index;
            own.skipped = false;
        }
    }
    return own;
}

static bool survey_pass(survey *self, uint32_t index, kt_error *error) {
    const kt_pass *pass = &self->frame->passes[index];
    if (!begin_pass(self, index, error)) {
        return false;
    }
    self->draws = calloc(pass->draw_count + 1, sizeof *self->draws);
    if (!self->draws) {
        return KT_FAIL(error, "out of memory");
    }
    for (uint32_t draw = 0; draw < pass->draw_count; draw++) {
        self->draws[draw] =
            describe_draw(self, &pass->draws[draw], kt_tracer_area(self->tracer, index));
    }
    // GLSL is slow in a probe, and its fragment shaders' variables come another way.
    bool is_result = self->gauge || !strncmp(self->selector.name, "fetch", 5);
    for (const char *const *prefix = (const char *const[]){"in.", "out.", "blend.", NULL}; *prefix;
         prefix++) {
        is_result |= strncmp(self->selector.name, *prefix, strlen(*prefix)) == 0;
    }
    bool *in_c = is_result ? NULL : kt_draws_in_c(pass);
    const bool done = (is_result || in_c || KT_FAIL(error, "out of memory")) &&
                      kt_trace_chosen(self->tracer, index, in_c, NULL, visit, self, error);
    free(in_c);
    free(self->draws);
    return done;
}

// Traces a copy of the frame in which the pass writes no colour, so that no shader runs for it.
static bool survey_unshaded(survey *self, uint32_t index, kt_error *error) {
    const kt_pass *pass = &self->frame->passes[index];
    kt_pass *passes = malloc((index + 1) * sizeof *passes);
    kt_draw *draws = malloc((pass->draw_count + 1) * sizeof *draws);
    kt_frame copy = *self->frame;
    bool done = (passes && draws) || KT_FAIL(error, "out of memory");
    if (done) {
        copy.passes = memcpy(passes, self->frame->passes, (index + 1) * sizeof *passes);
        copy.pass_count = index + 1;
        passes[index].draws = draws;
        for (uint32_t draw = 0; draw < pass->draw_count; draw++) {
            draws[draw] = pass->draws[draw];
            draws[draw].masked_channels = KT_ALL_CHANNELS;
            draws[draw].cull = self->gauge->sees_culled ? KT_CULL_NONE : draws[draw].cull;
        }
        kt_tracer *whole = self->tracer;
        self->tracer = kt_tracer_create(self->context, &copy, error);
        done = self->tracer && survey_pass(self, index, error);
        kt_tracer_destroy(self->tracer);
        self->tracer = whole;
    }
    free(passes);
    free(draws);
    return done;
}

// --- From GLSL -----------------------------------------------------------------------------------

static void put_variable(void *user, size_t place, const kt_named *value) {
    const survey *self = user;
    const size_t width = self->view->width;
    put(self, place_of(self, (int32_t)(place % width), (int32_t)(place / width)), value);
}

static bool survey_variable(survey *self, uint32_t pass, bool *exists, kt_error *error) {
    *exists = false;
    return !kt_pass_has_glsl(&self->frame->passes[pass]) ||
           (begin_pass(self, pass, error) && kt_read_variable(self->tracer, pass, &self->selector,
                                                              put_variable, self, exists, error));
}

// Without depth, as in a .frag file, a gauge has nothing to tell, so a variable may have its name.
static bool prefers_variables(const survey *self, const kt_pass *pass) {
    bool has_depth = false;
    for (uint32_t draw = 0; draw < pass->draw_count; draw++) {
        has_depth |= pass->draws[draw].depth.write;
    }
    return !has_depth || *self->selector.within;
}

// --- Finding the name ----------------------------------------------------------------------------

static bool has_stem(const kt_selector *selector, const char *name) {
    return name && strlen(name) == selector->stem &&
           strncmp(name, selector->name, selector->stem) == 0;
}

static bool explain_absence(const survey *self, const kt_view_request *request, kt_error *error) {
    kt_name_set set = {0};
    kt_gather_fixed_names(self->frame, &set);
    if (kt_gather_shader_names(self->tracer, kt_context_threads(self->context), &set, error)) {
        const char *nearest = kt_name_set_nearest(&set, self->selector.name);
        if (strcmp(nearest, self->selector.name) == 0 || has_stem(&self->selector, nearest)) {
            kt_error_set(error, "\"%s\" exists, but no pixel%s has \"%s\"", nearest,
                         request->pass ? " of that pass" : "", request->name);
        } else {
            kt_error_set(error, "nothing in this frame is named \"%s\"; did you mean \"%s\"?",
                         self->selector.name, nearest);
        }
    }
    kt_name_set_free(&set);
    return false;
}

static bool show_selected(survey *self, const kt_view_request *request, uint32_t first,
                          kt_error *error) {
    const uint32_t count = self->frame->pass_count;
    for (uint32_t turn = 0; turn <= (request->pass ? 0 : count); turn++) {
        const uint32_t pass = turn ? count - turn : first;
        if (turn && (pass == first || self->frame->passes[pass].depth_only)) {
            continue;
        }
        bool exists;
        if (!survey_variable(self, pass, &exists, error) ||
            (!exists && !survey_pass(self, pass, error))) {
            return false;
        }
        if (end_pass(self)) {
            return true;
        }
    }
    return explain_absence(self, request, error);
}

static bool fill(survey *self, const kt_view_request *request, kt_error *error) {
    const kt_frame *frame = self->frame;
    uint32_t pass = kt_main_pass(frame);
    if (request->pass && !kt_find_target(frame, request->pass, &pass, &self->target, error)) {
        return false;
    }
    kt_tracer_follow(self->tracer, self->target);
    bool exists = false;
    if (prefers_variables(self, &frame->passes[pass]) &&
        !survey_variable(self, pass, &exists, error)) {
        return false;
    }
    if (exists) {
        return end_pass(self) || KT_FAIL(error, "no pixel sets \"%s\"", request->name);
    }
    for (const kt_gauge *gauge = kt_gauges; gauge->name; gauge++) {
        if (has_stem(&self->selector, gauge->name)) {
            self->gauge = gauge;
            return (gauge->needs_shading ? survey_pass : survey_unshaded)(self, pass, error) &&
                   (end_pass(self) || !(*self->selector.within || self->selector.component >= 0) ||
                    KT_FAIL(error, "no pixel has \"%s\"", request->name));
        }
    }
    for (uint32_t index = frame->pass_count; index-- > 0;) {
        if (has_stem(&self->selector, frame->passes[index].name)) {
            return show_target(self, index, error);
        }
    }
    return has_stem(&self->selector, "target") ? show_target(self, pass, error)
                                               : show_selected(self, request, pass, error);
}

kt_view *kt_view_create(kt_context *context, const kt_frame *frame, const kt_scene *scene,
                        const kt_view_request *request, kt_error *error) {
    KT_STANDARD_MODE;
    survey self = {.context = context, .frame = frame, .scene = scene};
    if (!kt_selector_parse(&self.selector, request->name, error)) {
        return NULL;
    }
    self.view = calloc(1, sizeof *self.view);
    self.tracer = kt_tracer_create(context, frame, error);
    const bool done = self.tracer && (self.view || KT_FAIL(error, "out of memory")) &&
                      (frame->pass_count || KT_FAIL(error, "the frame has no passes")) &&
                      fill(&self, request, error) && kt_view_measure(self.view, error);
    kt_tracer_destroy(self.tracer);
    free(self.components);
    if (!done) {
        kt_view_destroy(self.view);
        return NULL;
    }
    const char *pass = frame->passes[self.view->pass].name;
    (void)snprintf(self.view->title, sizeof self.view->title, "%s in pass %u%s%s", request->name,
                   self.view->pass, pass ? ", " : "", pass ? pass : "");
    return self.view;
}

void kt_view_destroy(kt_view *view) {
    if (view) {
        free(view->values);
        free(view->touched);
        free(view);
    }
}
