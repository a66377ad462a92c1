// Finds a shader whose result for one pixel or vertex depends on the others in its lanes. The frame
// is drawn with a stand-in for each shader, which runs the real code of four lanes again with the
// other lanes changed.
#define KT_PORTABLE
#include "golden.h"

#include "base/base.h"
#include "glsl/glsl.h"

#include <karat/shader.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_LANE = KT_LANES - 1, MOST_INPUTS = 3 * KT_MAX_VARYINGS };

typedef struct search {
    kt_lane_fault fault;
    pthread_mutex_t lock;
} search;

// Takes the place of one draw's shader.
typedef struct stand_in {
    kt_shader shader;
    kt_shader_code code;
    const kt_shader_code *real;
    search *all;
    uint32_t pass, draw;
} stand_in;

static const stand_in *stand_in_of(const kt_draw *draw) {
    return (const stand_in *)draw->shader;
}

static uint64_t order_of(const kt_lane_fault *fault) {
    return (uint64_t)fault->draw << 32 | (uint64_t)(fault->y + 1) << 16 | (uint64_t)(fault->x + 1);
}

// Keeps the first, whichever thread comes to it.
static void note(const stand_in *self, int32_t x, int32_t y) {
    kt_lane_fault *first = &self->all->fault;
    pthread_mutex_lock(&self->all->lock);
    const kt_lane_fault found = {++first->count, self->pass, self->draw, x, y, self->shader.name};
    if (found.count == 1 || (found.pass == first->pass && order_of(&found) < order_of(first))) {
        *first = found;
    }
    pthread_mutex_unlock(&self->all->lock);
}

static bool differ(const kt_float *a, int a_lane, const kt_float *b, int b_lane, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const float one = a[i][a_lane], other = b[i][b_lane];
        if (one != other && !(__builtin_isnan(one) && __builtin_isnan(other))) {
            return true;
        }
    }
    return false;
}

// --- Vertices ------------------------------------------------------------------------------------

typedef void vertex_function(const stand_in *self, const kt_vertex *in, kt_float *out);

static void find_varyings(const stand_in *self, const kt_vertex *in, kt_float *out) {
    self->real->vertex(in, out);
}

static void find_position(const stand_in *self, const kt_vertex *in, kt_float *out) {
    self->real->position(in, (kt_float4 *)out);
}

static void try_vertices(vertex_function *run, const kt_vertex *in, kt_float *out, uint32_t count) {
    const stand_in *self = stand_in_of(in->draw);
    run(self, in, out);
    for (int lane = 0; lane < KT_LANES; lane++) {
        kt_vertex alone = *in;
        for (kt_float4 *each = alone.attributes; each < alone.attributes + KT_ATTRIBUTE_COUNT;
             each++) {
            *each = (kt_float4){kt_splat(each->x[lane]), kt_splat(each->y[lane]),
                                kt_splat(each->z[lane]), kt_splat(each->w[lane])};
        }
        kt_float again[KT_MAX_VARYINGS];
        run(self, &alone, again);
        if (differ(out, lane, again, LAST_LANE - lane, count)) {
            note(self, -1, -1);
        }
    }
}

static void vertex(const kt_vertex *in, kt_float *varyings) {
    try_vertices(find_varyings, in, varyings, stand_in_of(in->draw)->code.varying_count);
}

static void position(const kt_vertex *in, kt_float4 *placed) {
    try_vertices(find_position, in, (kt_float *)placed, 4);
}

// --- Pixels --------------------------------------------------------------------------------------

// One block in other company.
typedef struct retrial {
    kt_block block;
    kt_float inputs[MOST_INPUTS];
    kt_builtins builtins; // if the batch has any
    kt_float4 color;
} retrial;

typedef struct hearing {
    const kt_pixel_batch *batch;
    void (*run)(kt_pixel_batch *batch);
    uint32_t input_count, color_count;
} hearing;

static void rerun(const hearing *of, retrial *again) {
    kt_pixel_batch batch = *of->batch;
    batch.count = 1;
    batch.blocks = &again->block;
    batch.inputs = again->inputs;
    batch.colors = &again->color;
    if (batch.builtins) {
        again->builtins.depth = again->builtins.z;
        batch.builtins = &again->builtins;
    }
    of->run(&batch);
}

static bool changed(const hearing *of, uint32_t index, int lane, const retrial *again, int moved) {
    const kt_block *block = &of->batch->blocks[index];
    const uint32_t discarded = block->discarded >> lane & 1;
    const kt_builtins *builtins = of->batch->builtins;
    if (discarded || again->block.discarded >> moved & 1) {
        return discarded != (again->block.discarded >> moved & 1);
    }
    return (builtins && differ(&builtins[index].depth, lane, &again->builtins.depth, moved, 1)) ||
           differ((const kt_float *)&of->batch->colors[index], lane,
                  (const kt_float *)&again->color, moved, of->color_count);
}

// Gives some lanes of the retrial the inputs of one lane of a block.
static void seat(const hearing *of, uint32_t index, int lane, retrial *again, int first, int last) {
    const kt_pixel_batch *batch = of->batch;
    for (int to = first; to <= last; to++) {
        for (uint32_t i = 0; i < of->input_count; i++) {
            again->inputs[i][to] = batch->inputs[index * of->input_count + i][lane];
        }
        for (uint32_t i = 0; batch->builtins && i < KT_FLOATS_IN(kt_builtins); i++) {
            ((kt_float *)&again->builtins)[i][to] =
                ((const kt_float *)&batch->builtins[index])[i][lane];
        }
    }
}

// The pixel fills all lanes, and moves to the opposite one so that other places lie around it.
static bool changes_alone(const hearing *of, uint32_t index, int lane) {
    const kt_block *block = &of->batch->blocks[index];
    const int moved = block->x > 0 && block->y > 0 ? LAST_LANE - lane : lane;
    retrial again;
    again.block = (kt_block){.x = block->x + KT_LANE_COLUMN(lane) - KT_LANE_COLUMN(moved),
                             .y = block->y + KT_LANE_ROW(lane) - KT_LANE_ROW(moved),
                             .needed = KT_ALL_LANES,
                             .front_facing = block->front_facing >> lane & 1 ? KT_ALL_LANES : 0};
    seat(of, index, lane, &again, 0, LAST_LANE);
    rerun(of, &again);
    return changed(of, index, lane, &again, moved);
}

// Derivatives read three lanes of a quad, which leaves the last for a pixel of another block.
static uint32_t changes_beside(const hearing *of, uint32_t index, uint32_t other, int other_lane) {
    retrial again;
    again.block = of->batch->blocks[index];
    for (int lane = 0; lane < LAST_LANE; lane++) {
        seat(of, index, lane, &again, lane, lane);
    }
    seat(of, other, other_lane, &again, LAST_LANE, LAST_LANE);
    rerun(of, &again);
    uint32_t lanes = 0;
    for (int lane = 0; lane < LAST_LANE; lane++) {
        lanes |= changed(of, index, lane, &again, lane) ? 1U << lane : 0;
    }
    return lanes;
}

static void try_pixels(kt_pixel_batch *batch, bool colored) {
    const stand_in *self = stand_in_of(batch->draw);
    const kt_shader_code *real = self->real;
    const hearing of = {batch, colored ? real->shade : real->test,
                        kt_input_count(real->varying_count, real->derives), colored ? 4 : 0};
    const bool in_quads = real->derives == KT_DERIVES_ANYTHING;
    of.run(batch);
    for (uint32_t index = 0, count = batch->count; index < count; index++) {
        const kt_block *block = &batch->blocks[index];
        const uint32_t lanes =
            in_quads ? changes_beside(&of, index, index, 0) |
                           changes_beside(&of, index, (index + 1) % count, LAST_LANE) |
                           changes_beside(&of, index, (index + count / 2) % count, 0)
                     : 0;
        for (int lane = 0; lane < KT_LANES; lane++) {
            if (block->needed >> lane & 1 &&
                (in_quads ? lanes >> lane & 1 : changes_alone(&of, index, lane))) {
                note(self, block->x + KT_LANE_COLUMN(lane), block->y + KT_LANE_ROW(lane));
            }
        }
    }
}

static void shade(kt_pixel_batch *batch) {
    try_pixels(batch, true);
}

static void test(kt_pixel_batch *batch) {
    try_pixels(batch, false);
}

// --- Frames --------------------------------------------------------------------------------------

// The code of four lanes, if the shader is the user's own C.
static const kt_shader_code *code_to_try(const kt_shader *shader, const kt_renderer *renderer) {
    const kt_shader_list *list = renderer->shader_list;
    bool listed = false;
    for (uint32_t i = 0; list && i < list->count; i++) {
        listed |= list->items[i].shader == shader;
    }
    for (uint32_t i = 0; i < renderer->shaders.count; i++) {
        listed |= renderer->shaders.items[i].shader == shader;
    }
    if (!shader || !listed || kt_glsl_program_of(shader)) {
        return NULL;
    }
    const kt_shader_code *code =
        shader->code[KT_ISA_PORTABLE] ? shader->code[KT_ISA_PORTABLE] : shader->trace;
    // Code that takes whole batches of vertices finds its data through its own shader.
    return code && !code->shade_vertices ? code : NULL;
}

// A frame with stand-ins. Each of its arrays has an item for each pass or draw of the original.
typedef struct double_frame {
    kt_frame frame;
    kt_pass *passes;
    kt_draw *draws;
    stand_in *stand_ins;
    const stand_in *first; // NULL if there is nothing to try
} double_frame;

static void replace_shader(kt_draw *draw, stand_in *self) {
    self->code = *self->real;
    self->code.position = self->real->position ? position : NULL;
    self->code.vertex = vertex;
    self->code.shade = shade;
    self->code.test = self->real->test ? test : NULL;
    self->shader = *draw->shader;
    self->shader.code[KT_ISA_PORTABLE] = &self->code;
    draw->shader = &self->shader;
}

static bool make_double(double_frame *made, const kt_frame *frame, const kt_renderer *renderer,
                        search *all, kt_error *error) {
    size_t count = 1, at = 0;
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        count += frame->passes[pass].draw_count;
    }
    *made = (double_frame){*frame, calloc(frame->pass_count + 1, sizeof(kt_pass)),
                           calloc(count, sizeof(kt_draw)), calloc(count, sizeof(stand_in)), NULL};
    made->frame.passes = made->passes;
    if (!made->passes || !made->draws || !made->stand_ins) {
        return KT_FAIL(error, "out of memory");
    }
    bool runs = true;
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        made->passes[pass] = frame->passes[pass];
        made->passes[pass].draws = &made->draws[at];
        for (uint32_t draw = 0; draw < frame->passes[pass].draw_count; draw++, at++) {
            const kt_shader *shader = (made->draws[at] = frame->passes[pass].draws[draw]).shader;
            stand_in *self = &made->stand_ins[at];
            *self = (stand_in){
                .real = code_to_try(shader, renderer), .all = all, .pass = pass, .draw = draw};
            if (self->real) {
                replace_shader(&made->draws[at], self);
                made->first = made->first ? made->first : self;
            }
            runs &= self->real || !shader || shader->code[KT_ISA_PORTABLE];
        }
    }
    made->first = runs ? made->first : NULL;
    return true;
}

static bool draw_into(kt_image *image, kt_context *context, const kt_frame *frame,
                      kt_error *error) {
    return context && frame && kt_image_create(image, frame->width, frame->height, error) &&
           kt_render(context, frame, &(kt_output){.pixels = image->pixels}, error);
}

// Wider lanes may show what four cannot, though not which shader is to blame.
static bool draw_both(const double_frame *made, kt_input *input, const kt_renderer *renderer,
                      kt_lane_fault *fault, kt_error *error) {
    const kt_context_desc desc = {kt_context_threads(renderer->context), KT_ISA_PORTABLE};
    kt_context *context = kt_context_create(&desc, error);
    kt_image narrow = {0}, wide = {0};
    kt_difference difference;
    const bool drawn =
        draw_into(&narrow, context, &made->frame, error) &&
        draw_into(&wide, renderer->context, kt_input_frame(input, NULL, error), error);
    if (drawn && fault->count == 0 && kt_image_compare(&narrow, &wide, &difference) != KT_MATCH) {
        *fault = (kt_lane_fault){(uint32_t)difference.count,  made->first->pass,
                                 made->first->draw,           (int32_t)difference.worst.x,
                                 (int32_t)difference.worst.y, NULL};
    } else if (fault->count && fault->y >= 0 && made->passes[fault->pass].convention == KT_OPENGL) {
        // Shaders count its rows upwards.
        const kt_rect area = kt_pass_area(&made->passes[fault->pass], narrow.width, narrow.height);
        fault->y = area.height - 1 - fault->y;
    }
    kt_image_free(&narrow);
    kt_image_free(&wide);
    if (context) {
        kt_context_destroy(context);
    }
    return drawn;
}

bool kt_find_lane_fault(kt_input *input, const kt_renderer *renderer, kt_lane_fault *fault,
                        kt_error *error) {
    *fault = (kt_lane_fault){0};
    if (!renderer->shader_list && renderer->shaders.count == 0) {
        return true;
    }
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    search all = {.lock = PTHREAD_MUTEX_INITIALIZER};
    double_frame made = {0};
    const bool searched = frame && make_double(&made, frame, renderer, &all, error) &&
                          (!made.first || draw_both(&made, input, renderer, &all.fault, error));
    *fault = all.fault;
    free(made.passes);
    free(made.draws);
    free(made.stand_ins);
    pthread_mutex_destroy(&all.lock);
    return searched;
}

void kt_lane_fault_describe(const kt_lane_fault *fault, kt_error *message) {
    if (fault->count == 0) {
        return;
    }
    char place[64] = "for a vertex";
    if (fault->x >= 0) {
        (void)snprintf(place, sizeof place, "first at %d %d", fault->x, fault->y);
    }
    kt_error_set(
        message,
        "the result of %s%s%s depends on its neighbours in the lanes (%s), so the picture "
        "differs between CPUs: work that kt_any() or kt_any_needed() skips must change nothing",
        fault->shader ? "the shader \"" : "a shader", fault->shader ? fault->shader : "",
        fault->shader ? "\"" : "", place);
}
