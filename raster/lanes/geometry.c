// Phase one: transforms a job's primitives, and bins those that may cover a sample.
#include "../frustum.h"
#include "phases.h"
#include "setup.h"

// Finding the frustum costs more than it can save on fewer triangles than this.
enum { FEWEST_TO_CULL = 32 };

enum { PACKETS_AHEAD = 4 };

// The lanes where the three corners lie beyond the same plane.
KT_INLINE kt_mask is_beyond(const kt_draw_plan *draw, const kt_float4 corners[3]) {
    kt_int shared = kt_splat_int(draw->extras->clamps_depth ? ~3 : -1);
    for (int corner = 0; corner < 3; corner++) {
        const kt_float4 p = corners[corner];
        const kt_float w = draw->draw->window_space ? kt_splat(1.0f) : p.w;
        const kt_float x_limit = draw->guard.x * w, y_limit = draw->guard.y * w;
        // Behind the near plane of every convention.
        shared &= (((p.z < 0.0f) & (p.z < -w)) & 1) | ((p.z > w) & 2) | ((p.x < -x_limit) & 4) |
                  ((p.x > x_limit) & 8) | ((p.y < -y_limit) & 16) | ((p.y > y_limit) & 32);
    }
    return shared != 0;
}

static void bin_lane_in_pieces(const binner *out, kt_cursor source, const kt_float4 corners[3],
                               uint32_t lane) {
    kt_vec4 own[3];
    for (int corner = 0; corner < 3; corner++) {
        const kt_float4 *p = &corners[corner];
        own[corner] = (kt_vec4){p->x[lane], p->y[lane], p->z[lane], p->w[lane]};
    }
    kt_bin_pieces(out, source, own);
}

// Lane 0 holds the primitive at `first`.
KT_INLINE_UNLESS_SMALL void bin_lanes(const binner *out, const kt_draw_plan *draw, kt_cursor first,
                                      uint32_t lanes, const kt_float4 corners[3]) {
    const kt_convention convention = out->plan->pass->convention;
    kt_mask inside = kt_splat_int(-(int32_t)draw->is_solid);
    triangles t;
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        inside &= is_inside(draw, convention, corners[corner]);
        project(draw, convention, corners[corner], &t, corner);
    }
    uint32_t in_pieces = lanes & ~kt_mask_bits(inside);
    const uint32_t whole = set_up(out->plan, draw, lanes & ~in_pieces, &t);
    if (in_pieces) {
        in_pieces &= ~kt_mask_bits(is_beyond(draw, corners));
    }
    triangle_records records;
    if (whole) {
        records =
            records_of(&t, first.draw, (int32_t)first.primitive + KT_LANE_VALUES(KT_LANE_ITSELF));
    }
    for (EACH_BIT(lane, whole | in_pieces)) {
        const kt_cursor source = {first.draw, first.primitive + lane};
        if (!(whole >> lane & 1)) {
            bin_lane_in_pieces(out, source, corners, lane);
            continue;
        }
        kt_triangle *triangle = binner_take(out, sizeof *triangle);
        if (triangle) {
            store_triangle(&records, lane, triangle);
            bin_triangle(out, triangle);
        }
    }
}

// `start` and `end` lie within one cluster.
static void bin_packets(const binner *out, kt_cursor start, uint32_t end) {
    const kt_draw_plan *draw = &out->plan->draws[start.draw];
    const kt_packet *packets = draw->draw->mesh->packets;
    uint32_t skipped = first_lanes(start.primitive % KT_LANES);
    for (uint32_t first = start.primitive / KT_LANES * KT_LANES; first < end; first += KT_LANES) {
        const kt_packet *packet = &packets[first / KT_PACKET_TRIANGLES];
        if (first % KT_PACKET_TRIANGLES == 0) {
            prefetch_bytes(packet, PACKETS_AHEAD * sizeof *packet, sizeof *packet);
        }
        kt_float4 corners[3];
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t at = first % KT_PACKET_TRIANGLES;
            const kt_float3 position = {*(const kt_float *)&packet->coordinates[corner][0][at],
                                        *(const kt_float *)&packet->coordinates[corner][1][at],
                                        *(const kt_float *)&packet->coordinates[corner][2][at]};
            corners[corner] = kt_transform_point(draw->transform, position);
        }
        bin_lanes(out, draw, (kt_cursor){start.draw, first}, first_lanes(end - first) & ~skipped,
                  corners);
        skipped = 0;
    }
}

static void bin_clusters(const binner *out, kt_cursor start, uint32_t end) {
    const kt_draw_plan *draw = &out->plan->draws[start.draw];
    if (end - start.primitive < FEWEST_TO_CULL) {
        bin_packets(out, start, end);
        return;
    }
    const kt_frustum frustum = kt_frustum_of(draw, out->plan->pass->convention);
    const kt_mesh *mesh = draw->draw->mesh;
    if (kt_frustum_excludes(&frustum, &mesh->bounds)) {
        return;
    }
    for (uint32_t next; start.primitive < end; start.primitive = next) {
        const uint32_t cluster = start.primitive / KT_CLUSTER_TRIANGLES;
        next = (cluster + 1) * KT_CLUSTER_TRIANGLES;
        if (!kt_frustum_excludes(&frustum, &mesh->cluster_bounds[cluster])) {
            bin_packets(out, start, next < end ? next : end);
        }
    }
}

// For lines, points, positions with a w, and shaders that place their own vertices.
static void bin_indexed(const binner *out, kt_cursor first, uint32_t end) {
    const kt_draw_plan *draw = &out->plan->draws[first.draw];
    kt_vertex vertex;
    vertex.taps = NULL; // a rehearsal runs the code that has them
    begin_vertices(&vertex, draw, placing_attributes(draw));
    for (; first.primitive < end; first.primitive += KT_LANES) {
        const uint32_t lanes = first_lanes(end - first.primitive);
        kt_float4 corners[3];
#pragma GCC unroll 3
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = corner_positions(draw, &vertex, first.primitive, lanes, corner);
        }
        bin_lanes(out, draw, first, lanes, corners);
    }
}

void kt_bin_primitives(void *user, uint32_t index, uint32_t thread) {
    kt_pass_plan *plan = user;
    kt_workspace *workspace = &plan->context->workspaces[thread];
    const binner out = {plan, &workspace->arena, workspace->bins.data};
    const kt_cursor start = plan->job_starts[index], stop = plan->job_starts[index + 1];
    for (uint32_t at = start.draw; at <= stop.draw && at < plan->pass->draw_count; at++) {
        const kt_draw_plan *draw = &plan->draws[at];
        const kt_cursor first = {at, at == start.draw ? start.primitive : draw->first};
        const uint32_t end = at == stop.draw ? stop.primitive : draw->end;
        if (first.primitive >= end || atomic_load(&plan->out_of_memory)) {
            continue;
        }
        if (!places_own_vertices(draw) && draw->draw->mesh->packets &&
            !draw->extras->clamps_depth) {
            bin_clusters(&out, first, end);
        } else {
            bin_indexed(&out, first, end);
        }
    }
}
