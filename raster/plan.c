#include "plan.h"

#include "validate.h"

// A job is about this many primitives, and starting on a draw costs as much as a few.
enum { JOB_PRIMITIVES = 1024, DRAW_PRIMITIVES = 16 };

static const kt_pipeline *const pipelines[KT_ISA_COUNT] = {KT_FOR_EACH_ISA(kt_pipeline)};

// The window admits `count` differences, from `lowest` up.
#define ADMITTING(lowest, count) \
    { 0x80000000U - (uint32_t)(lowest), (int32_t)((int64_t)INT32_MIN + (count)) }
enum { BEYOND_ANY = 1 << 30 };

const kt_window kt_windows[KT_NEVER + 1] = {
    [KT_ALWAYS] = ADMITTING(-BEYOND_ANY, 1U << 31),
    [KT_LESS] = ADMITTING(-BEYOND_ANY, BEYOND_ANY),
    [KT_LESS_EQUAL] = ADMITTING(-BEYOND_ANY, BEYOND_ANY + 1),
    [KT_EQUAL] = ADMITTING(0, 1),
    [KT_GREATER_EQUAL] = ADMITTING(0, BEYOND_ANY),
    [KT_GREATER] = ADMITTING(1, BEYOND_ANY),
    [KT_NOT_EQUAL] = ADMITTING(1, UINT32_MAX),
    [KT_NEVER] = ADMITTING(0, 0),
};

static bool all_shaders_have(const kt_pass *pass, kt_isa isa) {
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_shader *shader = pass->draws[index].shader;
        if (shader && !shader->code[isa]) {
            return false;
        }
    }
    return true;
}

// The context's own choice if the shaders have it, or the best below it, or the best above it.
// The bits are the same either way.
static bool choose_isa(const kt_context *context, const kt_pass *pass, kt_isa *isa,
                       kt_error *error) {
    for (unsigned step = 0; step < KT_ISA_COUNT; step++) {
        *isa = (kt_isa)((context->isa + KT_ISA_COUNT - step) % KT_ISA_COUNT);
        if (kt_isa_available(*isa) && all_shaders_have(pass, *isa)) {
            return true;
        }
    }
    return KT_FAIL(error, "its shaders share no instruction set that this machine runs");
}

kt_extent kt_narrowed_extent(kt_extent extent, kt_rect rect) {
    const int64_t right = (int64_t)rect.x + rect.width - 1;
    const int64_t bottom = (int64_t)rect.y + rect.height - 1;
    return (kt_extent){
        rect.x > extent.left ? rect.x : extent.left, rect.y > extent.top ? rect.y : extent.top,
        right < extent.right ? (int32_t)(right < 0 ? -1 : right) : extent.right,
        bottom < extent.bottom ? (int32_t)(bottom < 0 ? -1 : bottom) : extent.bottom};
}

// A power of two, so that the test against it is exact.
static float guard_for(int32_t viewport_size) {
    int32_t guard = 2 * KT_GUARD_BAND;
    for (int32_t covered = 1; covered < viewport_size; covered *= 2) {
        guard /= 2;
    }
    return (float)guard;
}

static const kt_mat4 *transform_of(const kt_draw *draw) {
    static const kt_mat4 identity = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
    for (int entry = 0; entry < 16; entry++) {
        if (draw->transform.m[entry / 4][entry % 4] != 0) {
            return &draw->transform;
        }
    }
    return &identity;
}

// Returns a bit for each target that the draw writes, and tells whether it replaces all of them
// all.
static uint32_t colors_of(const kt_pass_plan *plan, const kt_draw *draw, bool *replaces) {
    const uint32_t given = draw->shader ? kt_shader_targets(draw->shader) : 0;
    uint32_t colors = 0;
    *replaces = (plan->colors & ~given) == 0;
    for (uint32_t rest = plan->colors & given; rest; rest &= rest - 1) {
        const uint32_t target = (uint32_t)__builtin_ctz(rest);
        const uint32_t masked = kt_masked_channels(draw, target);
        colors |= (uint32_t)(masked != KT_ALL_CHANNELS) << target;
        *replaces &= !masked && !kt_blends(plan, draw, target) &&
                     !(draw->extras && draw->extras->has_logic_op);
    }
    return colors;
}

static void plan_primitives(kt_draw_plan *plan) {
    const kt_draw *draw = plan->draw;
    const kt_mesh *mesh = draw->mesh;
    if (mesh) {
        plan->indices = mesh->desc.indices;
        plan->corner_count = mesh->corner_count;
        plan->attribute_bits = mesh->attribute_bits;
        plan->last = draw->count ? draw->first + draw->count : mesh->primitive_count;
    } else {
        kt_measure_streams(plan);
    }
    plan->is_solid =
        plan->corner_count == 3 && !plan->extras->front_fill && !plan->extras->back_fill;
    const kt_extent extent = plan->extent;
    const bool empty = extent.left > extent.right || extent.top > extent.bottom;
    plan->end = empty || plan->extras->only_vertices ? plan->first : plan->last;
}

static kt_depth_order depth_order_of(const kt_draw *draw) {
    switch (draw->stencil.enabled ? KT_ALWAYS : draw->depth.test) {
    case KT_LESS:
    case KT_LESS_EQUAL: return KT_NEARER_IS_LESS;
    case KT_GREATER:
    case KT_GREATER_EQUAL: return KT_NEARER_IS_GREATER;
    default: return KT_UNORDERED;
    }
}

static void plan_draw(const kt_pass_plan *plan, const kt_draw *draw, kt_isa isa,
                      kt_draw_plan *out) {
    static const kt_draw_extras no_extras;
    const kt_draw_extras *extras = draw->extras ? draw->extras : &no_extras;
    const kt_rect whole = {0, 0, plan->width, plan->height};
    const kt_rect view = draw->viewport.width ? draw->viewport : whole;
    kt_extent extent =
        kt_narrowed_extent((kt_extent){0, 0, plan->width - 1, plan->height - 1}, view);
    if (draw->scissor_test) {
        extent = kt_narrowed_extent(extent, draw->scissor);
    }
    bool replaces;
    const uint32_t colors = colors_of(plan, draw, &replaces);
    const kt_shader *shader = draw->shader;
    const kt_shader_code *code = shader ? shader->code[isa] : NULL;
    const bool writes_depth = shader && shader->writes_depth;
    const uint32_t clip_bits = kt_cutting_distances(draw);
    const bool unguarded =
        draw->skew && draw->skew->grids.clips_to_viewport && kt_draw_topology(draw) == KT_TRIANGLES;
    *out = (kt_draw_plan){
        .draw = draw,
        .transform = transform_of(draw),
        .code = code,
        .first = draw->first,
        .extras = extras,
        .extent = extent,
        .origin = {(float)view.x, (float)view.y},
        .half_size = {(float)view.width / 2, (float)view.height / 2},
        .guard = draw->window_space ? (kt_vec2){KT_GUARD_BAND, KT_GUARD_BAND}
                 : unguarded        ? (kt_vec2){1, 1}
                                    : (kt_vec2){guard_for(view.width), guard_for(view.height)},
        .tests = {kt_windows[draw->depth.test], draw->depth.write,
                  .stencil = draw->stencil.enabled ? &draw->stencil : NULL},
        .depth_order = writes_depth ? KT_UNORDERED : depth_order_of(draw),
        .uniforms = draw->uniforms,
        .route = !colors    ? KT_ROUTE_COLORLESS
                 : replaces ? KT_ROUTE_DEFERRED
                            : KT_ROUTE_FORWARD,
        .colors = (uint8_t)colors,
        .moves_depth = extras->maps_depth || extras->clamps_depth,
        .depth_test = (uint8_t)draw->depth.test,
        .clip_bits = (uint8_t)clip_bits,
        .tests_late =
            writes_depth || clip_bits || (code && (code->test || kt_covers_by_alpha(plan, extras))),
        .has_extras = writes_depth || clip_bits ||
                      (shader && (shader->reads_builtins || shader->flat || shader->noperspective ||
                                  shader->centroid)),
    };
    plan_primitives(out);
    // A full-screen pass hides nothing, so waiting would spare no shading.
    if (colors && plan->pass->draw_count == 1 && out->last - out->first <= 2 && !out->tests_late &&
        draw->depth.test == KT_ALWAYS) {
        out->route = KT_ROUTE_FORWARD;
    }
}

// Long draws are cut at multiples of JOB_PRIMITIVES, which keeps clusters whole.
static uint32_t cut_jobs(const kt_pass_plan *plan, kt_cursor *starts) {
    uint32_t count = 0, load = JOB_PRIMITIVES;
    for (uint32_t index = 0; index < plan->pass->draw_count; index++) {
        const kt_draw_plan *draw = &plan->draws[index];
        for (uint32_t first = draw->first, end; first < draw->end; first = end) {
            end = (first / JOB_PRIMITIVES + 1) * JOB_PRIMITIVES;
            end = end < draw->end ? end : draw->end;
            if (load >= JOB_PRIMITIVES) {
                starts[count++] = (kt_cursor){index, first};
                load = 0;
            }
            load += end - first + DRAW_PRIMITIVES;
        }
    }
    starts[count] = (kt_cursor){plan->pass->draw_count, 0};
    return count;
}

bool kt_plan_scratch(const kt_pass_plan *plan, size_t bytes) {
    for (uint32_t thread = 0; thread < plan->context->thread_count; thread++) {
        kt_workspace *workspace = &plan->context->workspaces[thread];
        workspace->scratch_draw = NULL;
        if (bytes > 0 && !kt_buffer_reserve(&workspace->scratch, bytes, 1)) {
            return false;
        }
    }
    return true;
}

static bool plan_draws(kt_pass_plan *plan, kt_isa isa) {
    const kt_pass *pass = plan->pass;
    kt_draw_plan *draws =
        kt_buffer_reserve(&plan->context->draw_plans, pass->draw_count, sizeof *draws);
    if (!draws) {
        return false;
    }
    size_t most_jobs = 1, scratch_bytes = 0;
    bool shades_vertices = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        plan_draw(plan, &pass->draws[index], isa, &draws[index]);
        most_jobs += (draws[index].end - draws[index].first) / JOB_PRIMITIVES + 2;
        plan->uses_stencil |= pass->draws[index].stencil.enabled;
        plan->tests_depth |= pass->draws[index].depth.test != KT_ALWAYS;
        plan->drawn |= draws[index].colors |
                       (uint32_t)pass->draws[index].depth.write << KT_DEPTH_TARGET |
                       (uint32_t)pass->draws[index].stencil.enabled << KT_STENCIL_TARGET;
        plan->defers |= draws[index].route == KT_ROUTE_DEFERRED;
        plan->counts_samples |= draws[index].extras->counts != NULL;
        shades_vertices |= kt_shades_vertices(&draws[index]);
        const kt_shader_code *code = draws[index].code;
        if (code) {
            scratch_bytes =
                code->scratch_bytes > scratch_bytes ? code->scratch_bytes : scratch_bytes;
        }
    }
    plan->draws = draws;
    kt_cursor *starts = kt_buffer_reserve(&plan->context->jobs, most_jobs, sizeof *starts);
    if (!starts) {
        return false;
    }
    plan->job_starts = starts;
    plan->job_count = cut_jobs(plan, starts);
    return kt_plan_scratch(plan, scratch_bytes) &&
           (!shades_vertices || kt_plan_vertices(plan, draws));
}

static void plan_samples(kt_pass_plan *plan) {
    // The standard patterns for 1, 2, 4 and 8 samples in a row, in sixteenths of a pixel.
    static const kt_offset patterns[] = {{8, 8},  {12, 12}, {4, 4}, {6, 2},   {14, 6},
                                         {2, 10}, {10, 14}, {9, 5}, {7, 11},  {13, 9},
                                         {5, 3},  {3, 13},  {1, 7}, {11, 15}, {15, 1}};
    plan->samples = plan->pass->samples ? plan->pass->samples : 1;
    const kt_skew *skew = plan->pass->draw_count ? plan->pass->draws[0].skew : NULL;
    const int32_t rightwards = skew && skew->mirrored_depths ? -1 : 1;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        const kt_offset position =
            patterns[plan->pass->centred_samples ? 0 : plan->samples - 1 + sample];
        plan->sample_positions[sample] = (kt_offset){position.x * 16, position.y * 16};
        plan->sample_steps[sample] =
            (kt_vec2){(float)(rightwards * (position.x * 16 - plan->sample_positions[0].x)),
                      (float)(position.y * 16 - plan->sample_positions[0].y)};
    }
    plan->sample_inset = KT_SUBPIXELS / 2 / (int32_t)plan->samples;
}

static bool prepare_counts(const kt_pass_plan *plan, kt_workspace *workspace) {
    const uint32_t count = plan->pass->draw_count;
    uint64_t *passed = kt_buffer_reserve(&workspace->passed_samples, count, sizeof *passed);
    return passed && memset(passed, 0, count * sizeof *passed);
}

static bool prepare_workspaces(const kt_pass_plan *plan) {
    kt_context *context = plan->context;
    const size_t tiles = (size_t)plan->tile_columns * plan->tile_rows;
    kt_slab_store_reset(&context->slabs);
    for (uint32_t thread = 0; thread < context->thread_count; thread++) {
        kt_workspace *workspace = &context->workspaces[thread];
        if (!kt_buffer_reserve(&workspace->bins, tiles, sizeof(kt_bin)) ||
            !kt_buffer_reserve(&workspace->tile, 1,
                               plan->pipeline->tile_bytes + kt_tile_color_bytes(plan)) ||
            (plan->counts_samples && !prepare_counts(plan, workspace))) {
            return false;
        }
        memset(workspace->bins.data, 0, tiles * sizeof(kt_bin));
        workspace->arena = (kt_arena){0};
    }
    return true;
}

bool kt_plan_pass(kt_pass_plan *plan, kt_context *context, const kt_frame *frame,
                  const kt_pass *pass, const kt_output *output, kt_error *error) {
    kt_isa isa;
    if (!choose_isa(context, pass, &isa, error)) {
        return false;
    }
    const kt_rect area = kt_pass_area(pass, frame->width, frame->height);
    *plan = (kt_pass_plan){
        .context = context,
        .pass = pass,
        .pipeline = pipelines[isa],
        .width = area.width,
        .height = area.height,
        .tile_columns = (uint32_t)(area.width + KT_TILE_SIZE - 1) / KT_TILE_SIZE,
        .tile_rows = (uint32_t)(area.height + KT_TILE_SIZE - 1) / KT_TILE_SIZE,
    };
    plan_samples(plan);
    kt_plan_targets(plan, frame, output);
    if (!plan_draws(plan, isa) || !prepare_workspaces(plan)) {
        return KT_FAIL(error, "out of memory");
    }
    if (!plan->uses_stencil) {
        plan->stored &= ~(1U << KT_STENCIL_TARGET);
    }
    if (plan->vertex_job_count > 0) {
        kt_pool_run(context->pool, plan->vertex_job_count, plan->pipeline->shade_vertices, plan);
    }
    return kt_plan_kept_going(plan, error);
}

void kt_plan_stop(kt_pass_plan *plan, const kt_draw_plan *draw, const char *message) {
    if (!__atomic_exchange_n(&plan->stopped, true, __ATOMIC_RELAXED)) {
        plan->failed_draw = (uint32_t)(draw - plan->draws);
        kt_error_set(&plan->failure, "%s", message);
    }
}

bool kt_plan_kept_going(const kt_pass_plan *plan, kt_error *error) {
    if (!plan->stopped) {
        return true;
    }
    kt_error_set(error, "%s", plan->failure.message);
    return kt_blame(error, "draw", plan->failed_draw, plan->pass->draws[plan->failed_draw].name);
}
