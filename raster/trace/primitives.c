// Finds a draw's primitives that touch a pixel, with those that the pipeline would drop unseen.
#include "../frustum.h"
#include "../lanes/setup.h"
#include "history.h"

// The draw as if it had no cull and drew only the pixel, in a pass whose samples lie anywhere.
typedef struct search {
    kt_probe *probe;
    kt_chronicle *out;
    kt_offset pixel;
    const kt_draw_plan *real;
    kt_draw draw;
    kt_draw_plan *narrow; // the plan's entry, which the clipper finds by its index
    kt_pass_plan *plan;
} search;

static bool holds(kt_extent extent, kt_offset pixel) {
    return pixel.x >= extent.left && pixel.x <= extent.right && pixel.y >= extent.top &&
           pixel.y <= extent.bottom;
}

static bool enters_pixel(const kt_triangle *triangle, kt_offset pixel) {
    for (int side = 0; side < 3; side++) {
        const edge e = edge_at(triangle, side, pixel.x * KT_SUBPIXELS, pixel.y * KT_SUBPIXELS);
        if (e.value + (int64_t)(positive_part(e.x) + positive_part(e.y)) * KT_SUBPIXELS <= 0) {
            return false;
        }
    }
    return true;
}

static bool is_culled(const kt_draw_plan *draw, const kt_triangle *triangle) {
    const kt_cull side = triangle->flags & KT_TRIANGLE_BACK ? KT_CULL_BACK : KT_CULL_FRONT;
    return draw->corner_count == 3 && draw->draw->cull == side;
}

static void note(const search *self, kt_cursor source, const kt_triangle *triangle, kt_fate fate) {
    kt_probe_set_primitive(self->probe, source);
    kt_probe_set_triangle(self->probe, triangle);
    if (fate == KT_FATE_KEPT) {
        kt_probe_draw(self->probe, self->pixel);
    } else {
        kt_probe_cover(self->probe, self->pixel, fate);
    }
    kt_chronicle_add(self->out, &self->probe->fragment);
}

// Returns whether the triangle covers a sample.
static bool follow(const search *self, const kt_triangle *triangle) {
    if (!kt_covered_samples(self->plan, triangle, self->pixel)) {
        if (enters_pixel(triangle, self->pixel)) {
            note(self, triangle->source, triangle, KT_FATE_OUTSIDE);
        }
        return false;
    }
    note(self, triangle->source, triangle,
         is_culled(self->real, triangle)          ? KT_FATE_CULLED
         : holds(self->real->extent, self->pixel) ? KT_FATE_KEPT
                                                  : KT_FATE_SCISSORED);
    return true;
}

// Whether the line of sight through the pixel's centre meets the triangle in front of the eye, but
// outside the range of depths. It works before the division by w, so corners may lie anywhere.
static bool is_clipped_here(const search *self, const kt_vec4 clip[3]) {
    const kt_draw_plan *draw = self->narrow;
    const kt_convention convention = self->plan->pass->convention;
    const bool window_space = draw->draw->window_space;
    const double centre = convention == KT_D3D9 ? 0 : 0.5;
    double x = self->pixel.x + centre, y = self->pixel.y + centre, dx[3], dy[3], w[3];
    if (!window_space) {
        x = (x - (double)draw->origin.x) / (double)draw->half_size.x - 1;
        y = (y - (double)draw->origin.y) / (double)draw->half_size.y - 1;
        y = convention == KT_OPENGL || convention == KT_VULKAN ? y : -y;
    }
    for (int corner = 0; corner < 3; corner++) {
        w[corner] = window_space ? 1 : (double)clip[corner].w;
        dx[corner] = (double)clip[corner].x - x * w[corner];
        dy[corner] = (double)clip[corner].y - y * w[corner];
    }
    double weights[3], sum_w = 0, sum_z = 0;
    for (int corner = 0; corner < 3; corner++) {
        const int a = (corner + 1) % 3, b = (corner + 2) % 3;
        weights[corner] = dx[a] * dy[b] - dy[a] * dx[b];
        sum_w += weights[corner] * w[corner];
        sum_z += weights[corner] * (double)clip[corner].z;
    }
    const double z_near = convention == KT_OPENGL && !window_space ? -1 : 0;
    return sum_w != 0 && weights[0] / sum_w >= 0 && weights[1] / sum_w >= 0 &&
           weights[2] / sum_w >= 0 && (sum_z / sum_w < z_near || sum_z / sum_w > 1);
}

static void follow_pieces(const search *self, kt_cursor source, const kt_float4 lanes[3],
                          uint32_t lane) {
    const kt_vec4 clip[3] = {kt_lane_of(lanes[0], lane), kt_lane_of(lanes[1], lane),
                             kt_lane_of(lanes[2], lane)};
    kt_workspace *workspace = &self->plan->context->workspaces[0];
    kt_bin *bins = workspace->bins.data;
    kt_bin *bin = &bins[(uint32_t)self->pixel.y / KT_TILE_SIZE * self->plan->tile_columns +
                        (uint32_t)self->pixel.x / KT_TILE_SIZE];
    *bin = (kt_bin){0};
    kt_bin_pieces(&(binner){self->plan, &workspace->arena, bins}, source, clip);
    bool covers = false;
    for (uint32_t index = 0; bin->first && index < kt_chunk_count(bin, bin->first); index++) {
        covers |= follow(self, bin->first->triangles[index]);
    }
    if (!covers && self->real->corner_count == 3 && is_clipped_here(self, clip)) {
        note(self, source, NULL, KT_FATE_CLIPPED);
    }
}

// The lanes whose corners all lie within the pixel.
static uint32_t within_pixel(const triangles *t, kt_offset pixel) {
    kt_mask within = kt_splat_int(-1);
    for (int corner = 0; corner < 3; corner++) {
        within &= (t->x[corner] >> 8 == pixel.x) & (t->y[corner] >> 8 == pixel.y);
    }
    return kt_mask_bits(within);
}

static void search_lanes(const search *self, kt_vertex *vertex, kt_cursor first, uint32_t lanes) {
    const kt_draw_plan *draw = self->narrow;
    const kt_convention convention = self->plan->pass->convention;
    kt_mask inside = kt_splat_int(-(int32_t)draw->is_solid);
    kt_float4 clip[3];
    triangles t = {0};
    for (uint32_t corner = 0; corner < 3; corner++) {
        clip[corner] = corner_positions(draw, vertex, first.primitive, lanes, corner);
        inside &= is_inside(draw, convention, clip[corner]);
        project(draw, convention, clip[corner], &t, (int)corner);
    }
    const uint32_t unclipped = lanes & kt_mask_bits(inside);
    const uint32_t flat = within_pixel(&t, self->pixel) &
                          kt_mask_bits(signed_area(sides_of(t.x, t.y), unclipped) == 0.0f);
    const uint32_t whole = set_up(self->plan, draw, unclipped, &t);
    for (EACH_BIT(lane, lanes)) {
        const kt_cursor source = {first.draw, first.primitive + lane};
        if (!(unclipped >> lane & 1)) {
            follow_pieces(self, source, clip, lane);
        } else if (whole >> lane & 1) {
            kt_triangle triangle;
            const triangle_records records =
                records_of(&t, source.draw, kt_splat_int((int32_t)source.primitive));
            store_triangle(&records, lane, &triangle);
            (void)follow(self, &triangle);
        } else if (flat >> lane & 1) {
            note(self, source, NULL, KT_FATE_NO_AREA);
        }
    }
}

static void search_clusters(const search *self, uint32_t index) {
    const kt_mesh *mesh = self->draw.mesh;
    const bool has_bounds = !places_own_vertices(self->narrow) && mesh->packets;
    kt_frustum frustum =
        has_bounds ? kt_frustum_of(self->narrow, self->plan->pass->convention) : (kt_frustum){0};
    for (int column = 0; column < 4; column++) {
        frustum.planes[column][4] = frustum.planes[column][5] = 0; // the near and the far one
    }
    if (has_bounds && kt_frustum_places(&frustum, &mesh->bounds) == KT_OUTSIDE) {
        return;
    }
    kt_vertex vertex = {.taps = NULL};
    begin_vertices(&vertex, self->narrow, placing_attributes(self->narrow));
    const uint32_t end = self->real->last;
    for (uint32_t first = self->real->first, next; first < end; first = next) {
        const uint32_t cluster = first / KT_CLUSTER_TRIANGLES;
        next =
            (cluster + 1) * KT_CLUSTER_TRIANGLES < end ? (cluster + 1) * KT_CLUSTER_TRIANGLES : end;
        if (has_bounds &&
            kt_frustum_places(&frustum, &mesh->cluster_bounds[cluster]) == KT_OUTSIDE) {
            continue;
        }
        for (; first < next; first += KT_LANES) {
            search_lanes(self, &vertex, (kt_cursor){index, first}, first_lanes(next - first));
        }
    }
}

void kt_trace_draw(kt_probe *probe, uint32_t draw, kt_offset pixel, kt_chronicle *out) {
    kt_pass_plan *plan = probe->tile->plan;
    kt_draw_plan *entry = (kt_draw_plan *)plan->context->draw_plans.data + draw;
    const kt_draw_plan real = *entry;
    const kt_rect view = real.draw->viewport;
    if (real.first == real.last || real.extras->only_vertices) {
        return;
    }
    if (view.width && (pixel.x < view.x || pixel.x - view.x >= view.width || pixel.y < view.y ||
                       pixel.y - view.y >= view.height)) {
        return;
    }
    search self = {probe, out, pixel, &real, *real.draw, entry, plan};
    self.draw.cull = KT_CULL_NONE;
    entry->draw = &self.draw;
    entry->extent = (kt_extent){pixel.x, pixel.y, pixel.x, pixel.y};
    plan->sample_inset = 0;
    search_clusters(&self, draw);
    *entry = real;
}
