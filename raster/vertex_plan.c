// Gives each draw that shades its vertices first its part of the pass's vertex buffer.
#include "plan.h"

enum { JOB_VERTICES = 1024, WIDEST_VECTOR = 16 };

typedef struct span {
    uint32_t first, end;
} span;

// A draw whose scissor leaves it nothing is shaded too, so that a trace can say so.
static span vertices_of(const kt_draw_plan *draw) {
    const kt_mesh *mesh = draw->draw->mesh;
    const uint32_t count = draw->last - draw->first;
    if (!kt_shades_vertices(draw) || count == 0) {
        return (span){0, 0};
    }
    if (!mesh) {
        return (span){0, draw->instance_vertices * kt_instances_of(draw->draw->streams)};
    }
    if (count == mesh->primitive_count) {
        return (span){mesh->lowest_index, mesh->highest_index + 1};
    }
    span used = {UINT32_MAX, 0};
    const uint32_t *first = &mesh->desc.indices[(size_t)draw->first * mesh->corner_count];
    for (const uint32_t *index = first; index < first + (size_t)count * mesh->corner_count;
         index++) {
        used.first = *index < used.first ? *index : used.first;
        used.end = *index >= used.end ? *index + 1 : used.end;
    }
    return used;
}

// The last vector of vertices is stored whole.
static uint64_t floats_for(const kt_draw_plan *draw, span used) {
    const uint64_t vectors = (used.end - used.first + WIDEST_VECTOR - 1) / WIDEST_VECTOR;
    return vectors * WIDEST_VECTOR * draw->shaded_floats;
}

static uint64_t corners_to_list(const kt_draw_plan *draw) {
    return draw->draw->streams ? (uint64_t)draw->last * draw->corner_count : 0;
}

bool kt_plan_vertices(kt_pass_plan *plan, kt_draw_plan *draws) {
    uint64_t floats = 0, corners = 0, job_count = 0;
    for (uint32_t index = 0; index < plan->pass->draw_count; index++) {
        const span used = vertices_of(&draws[index]);
        const kt_shader_code *code = draws[index].code;
        draws[index].shaded_floats =
            (kt_point_size_place(code) + (code && code->sizes_points) + 3) / 4 * 4;
        corners += corners_to_list(&draws[index]);
        floats += floats_for(&draws[index], used);
        job_count += (used.end - used.first + JOB_VERTICES - 1) / JOB_VERTICES;
    }
    if (floats + corners > KT_MAX_SHADED_BYTES / sizeof(float)) {
        return false;
    }
    float *next = kt_buffer_reserve(&plan->context->shaded_vertices, (size_t)floats, sizeof *next);
    kt_vertex_job *jobs =
        kt_buffer_reserve(&plan->context->vertex_jobs, (size_t)job_count, sizeof *jobs);
    uint32_t *indices =
        kt_buffer_reserve(&plan->context->indices, (size_t)corners, sizeof *indices);
    if (!next || !jobs || !indices) {
        return false;
    }
    plan->vertex_jobs = jobs;
    plan->vertex_job_count = (uint32_t)job_count;
    for (uint32_t index = 0; index < plan->pass->draw_count; index++) {
        const span used = vertices_of(&draws[index]);
        draws[index].shaded = used.end ? next : NULL;
        draws[index].first_vertex = used.first;
        next += floats_for(&draws[index], used);
        if (corners_to_list(&draws[index]) > 0) {
            draws[index].indices = indices;
            indices += corners_to_list(&draws[index]);
        }
        for (uint32_t first = used.first; first < used.end; first += JOB_VERTICES) {
            const uint32_t rest = used.end - first;
            *jobs++ = (kt_vertex_job){index, first, rest < JOB_VERTICES ? rest : JOB_VERTICES};
        }
    }
    return true;
}

static const float *corner_of(const kt_draw_plan *draw, size_t primitive, uint32_t corner) {
    const size_t vertex =
        draw->indices[primitive * draw->corner_count + corner] - draw->first_vertex;
    return &draw->shaded[vertex * draw->shaded_floats];
}

static bool is_gap(const kt_draw_plan *draw, uint32_t primitive) {
    uint32_t w = 0;
    if (draw->extras->has_gaps && draw->shaded) {
        memcpy(&w, &corner_of(draw, primitive, 0)[3], sizeof w);
    }
    return w == KT_GAP;
}

uint32_t kt_count_primitives(const kt_draw_plan *draw) {
    uint32_t count = draw->last - draw->first;
    for (uint32_t primitive = draw->first; draw->extras->has_gaps && primitive < draw->last;
         primitive++) {
        count -= is_gap(draw, primitive);
    }
    return count;
}

uint32_t kt_capture(const kt_draw_plan *draw) {
    const kt_feedback *first = draw->extras->feedback, *end = first + KT_MAX_FEEDBACK;
    size_t count = kt_has_feedback(draw->extras) ? kt_count_primitives(draw) : 0;
    for (const kt_feedback *own = first; own < end; own++) {
        const size_t room =
            own->data ? own->size / (sizeof(float) * own->count * draw->corner_count) : count;
        count = room < count ? room : count;
    }
    for (const kt_feedback *own = first; own < end; own++) {
        const size_t bytes = sizeof(float) * own->count;
        char *out = own->data;
        for (uint32_t primitive = draw->first, done = 0; out && done < count; primitive++) {
            if (is_gap(draw, primitive)) {
                continue;
            }
            for (uint32_t corner = 0; corner < draw->corner_count; corner++, out += bytes) {
                memcpy(out, corner_of(draw, primitive, corner) + own->first, bytes);
            }
            done++;
        }
    }
    return (uint32_t)count;
}
