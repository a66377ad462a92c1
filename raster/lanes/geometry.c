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

// With one sample: those of `lanes` whose bounds have at most 2x2 pixels, each outside an edge. Of
// a dense mesh, that is nearly half of the triangles that come so far.
KT_INLINE uint32_t slip_between_samples(const triangles *t, uint32_t lanes) {
    kt_int outside = ((t->right - t->left) | (t->bottom - t->top)) < 2;
    if (!(lanes & kt_mask_bits(outside))) {
        return 0;
    }
    const sides s = sides_of(t->x, t->y);
    outside &= are_short(s);
    const kt_int to_first = halves(t->left * KT_SUBPIXELS + KT_HALF_PIXEL - t->x[0],
                                   t->top * KT_SUBPIXELS + KT_HALF_PIXEL - t->y[0]);
    const kt_int first_steps = halves(-s.y1, s.x1), last_steps = halves(s.y2, -s.x2);
    const kt_uint area = (kt_uint)kt_dot_halves(halves(s.x1, s.y1), last_steps);
#pragma GCC unroll 4
    for (int pixel = 0; pixel < 4; pixel++) {
        const kt_int step =
            halves(kt_splat_int(pixel % 2 * KT_SUBPIXELS), kt_splat_int(pixel / 2 * KT_SUBPIXELS));
        const kt_int to_sample = (kt_int)((kt_uint16x2)to_first + (kt_uint16x2)step);
        const kt_uint first = (kt_uint)kt_dot_halves(first_steps, to_sample);
        const kt_uint last = (kt_uint)kt_dot_halves(last_steps, to_sample);
        outside &= (kt_int)(first | last | (area - first - last));
    }
    return kt_mask_bits(outside);
}

// A vector of primitives on its way.
typedef struct candidates {
    kt_float4 corners[3]; // x and y only if any lane is in pieces
    triangles t;
    triangle_records records;
    uint32_t lanes; // that may cover a sample, and need no clipping
} candidates;

// Which lanes are left cannot be predicted. So each step is taken for all of a cluster's vectors
// before the next, and the CPU does not wait for its long chains to know where to go on.
enum { CLUSTER_VECTORS = KT_FULL_OR_SMALL(KT_CLUSTER_TRIANGLES / KT_LANES, 4) };
enum { CLUSTER_LANES = CLUSTER_VECTORS * KT_LANES };
_Static_assert(CLUSTER_LANES <= 64 && KT_CLUSTER_TRIANGLES % CLUSTER_LANES == 0,
               "a word has a bit for each lane, and all lie in one cluster");

typedef struct cluster {
    candidates vectors[CLUSTER_VECTORS];
    uint32_t count;
    uint32_t live;      // a bit for each vector with lanes
    uint64_t in_pieces; // and for each lane of them all that needs clipping or is not solid
} cluster;

KT_INLINE void begin_cluster(cluster *own) {
    own->count = own->live = 0;
    own->in_pieces = 0;
}

KT_INLINE_UNLESS_SMALL void add_vector(const kt_pass_plan *plan, const kt_draw_plan *draw,
                                       bool may_clip, uint32_t lanes, const kt_float4 corners[3],
                                       cluster *to) {
    const kt_convention convention = plan->pass->convention;
    candidates *own = &to->vectors[to->count];
    kt_mask inside = kt_splat_int(-(int32_t)draw->is_solid);
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        own->corners[corner].z = corners[corner].z;
        own->corners[corner].w = corners[corner].w;
        inside &= is_inside(draw, convention, corners[corner]);
        project_place(draw, convention, corners[corner], &own->t, corner);
    }
    const uint32_t in_pieces = may_clip ? lanes & ~kt_mask_bits(inside) : 0;
    if (in_pieces) {
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            own->corners[corner].x = corners[corner].x;
            own->corners[corner].y = corners[corner].y;
        }
        to->in_pieces |= (uint64_t)(in_pieces & ~kt_mask_bits(is_beyond(draw, own->corners)))
                         << to->count * KT_LANES;
    }
    own->lanes = find_bounds(plan, draw, lanes & ~in_pieces, &own->t);
    to->live |= (uint32_t)(own->lanes != 0) << to->count++;
}

// Lane 0 of its first vector holds the primitive at `first`.
static void bin_cluster(const binner *out, kt_cursor first, cluster *from) {
    const kt_pass_plan *plan = out->plan;
    const kt_draw_plan *draw = &plan->draws[first.draw];
    uint32_t live = 0;
    uint64_t whole = 0;
    for (EACH_BIT(index, from->live)) {
        candidates *own = &from->vectors[index];
        own->lanes = find_faces(plan, draw, own->lanes, &own->t);
        if (plan->samples == 1 && !KT_IS_SMALL) {
            own->lanes &= ~slip_between_samples(&own->t, own->lanes);
        }
        live |= (uint32_t)(own->lanes != 0) << index;
        whole |= (uint64_t)own->lanes << index * KT_LANES;
    }
    for (EACH_BIT(index, live)) {
        candidates *own = &from->vectors[index];
        triangles t = own->t;
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            t.z[corner] = projected_depth(draw, plan->pass->convention, own->corners[corner]);
        }
        find_depths(plan, draw, own->lanes, &t);
        const int32_t primitive = (int32_t)(first.primitive + index * KT_LANES);
        own->records = records_of(&t, first.draw, primitive + KT_LANE_VALUES(KT_LANE_ITSELF));
    }
    for (EACH_BIT_64(at, whole | from->in_pieces)) {
        const candidates *own = &from->vectors[at / KT_LANES];
        if (!(whole >> at & 1)) {
            bin_lane_in_pieces(out, (kt_cursor){first.draw, first.primitive + (uint32_t)at},
                               own->corners, at % KT_LANES);
            continue;
        }
        kt_triangle *triangle = binner_take(out, sizeof *triangle);
        if (triangle) {
            store_triangle(&own->records, at % KT_LANES, triangle);
            bin_triangle(out, triangle);
        }
    }
}

KT_INLINE void add_packets(const kt_pass_plan *plan, kt_cursor start, uint32_t end, bool may_clip,
                           cluster *to) {
    const kt_draw_plan *draw = &plan->draws[start.draw];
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
        add_vector(plan, draw, may_clip, first_lanes(end - first) & ~skipped, corners, to);
        skipped = 0;
    }
}

// `start` and `end` lie within one cluster.
static void bin_packets(const binner *out, kt_cursor start, uint32_t end, bool may_clip) {
    cluster own;
    begin_cluster(&own);
    if (may_clip || KT_IS_SMALL) {
        add_packets(out->plan, start, end, true, &own);
    } else {
        add_packets(out->plan, start, end, false, &own);
    }
    bin_cluster(out, (kt_cursor){start.draw, start.primitive / KT_LANES * KT_LANES}, &own);
}

static void bin_clusters(const binner *out, kt_cursor start, uint32_t end) {
    const kt_draw_plan *draw = &out->plan->draws[start.draw];
    const kt_mesh *mesh = draw->draw->mesh;
    kt_frustum frustum;
    kt_placement whole = KT_ASTRIDE;
    const bool culls = end - start.primitive >= FEWEST_TO_CULL;
    if (culls) {
        frustum = kt_frustum_of(draw, out->plan->pass->convention);
        whole = kt_frustum_places(&frustum, &mesh->bounds);
    }
    for (uint32_t next; whole != KT_OUTSIDE && start.primitive < end; start.primitive = next) {
        const kt_box *bounds = &mesh->cluster_bounds[start.primitive / KT_CLUSTER_TRIANGLES];
        const kt_placement own =
            culls && whole == KT_ASTRIDE ? kt_frustum_places(&frustum, bounds) : whole;
        next = (start.primitive / CLUSTER_LANES + 1) * CLUSTER_LANES;
        if (own != KT_OUTSIDE) {
            bin_packets(out, start, next < end ? next : end, own != KT_WITHIN);
        }
    }
}

// For lines, points, positions with a w, and shaders that place their own vertices.
static void bin_indexed(const binner *out, kt_cursor start, uint32_t end) {
    const kt_draw_plan *draw = &out->plan->draws[start.draw];
    kt_vertex vertex;
    vertex.taps = NULL; // a rehearsal runs the code that has them
    begin_vertices(&vertex, draw, placing_attributes(draw));
    for (; start.primitive < end; start.primitive += CLUSTER_LANES) {
        cluster own;
        begin_cluster(&own);
        for (uint32_t first = start.primitive; first < end && own.count < CLUSTER_VECTORS;
             first += KT_LANES) {
            const uint32_t lanes = first_lanes(end - first);
            kt_float4 corners[3];
#pragma GCC unroll 3
            for (uint32_t corner = 0; corner < 3; corner++) {
                corners[corner] = corner_positions(draw, &vertex, first, lanes, corner);
            }
            add_vector(out->plan, draw, true, lanes, corners, &own);
        }
        bin_cluster(out, start, &own);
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
