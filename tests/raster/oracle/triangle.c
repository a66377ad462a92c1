// One snapped triangle: coverage, depth and varyings.
#include "rules.h"

// In sixteenths of a pixel. The pattern of N samples starts at entry N - 1.
static const int64_t sample_positions[15][2] = {{8, 8},  {12, 12}, {4, 4}, {6, 2},   {14, 6},
                                                {2, 10}, {10, 14}, {9, 5}, {7, 11},  {13, 9},
                                                {5, 3},  {3, 13},  {1, 7}, {11, 15}, {15, 1}};

typedef struct triangle {
    const window_vertex *v0, *v1, *v2;
    bool front;
    float l1x, l1y, l2x, l2y;
    float zx, zy, o, lo, hi;
} triangle;

static int64_t E(const window_vertex *A, const window_vertex *B, int64_t Px, int64_t Py) {
    return (B->X - A->X) * (Py - A->Y) - (B->Y - A->Y) * (Px - A->X);
}

static bool is_long(int64_t side) {
    return side < -16384 || side > 16383;
}

static bool covers(const triangle *t, int64_t Px, int64_t Py, oracle_counts *counts) {
    const window_vertex *ring[] = {t->v0, t->v1, t->v2, t->v0};
    bool tie = false, owned = true;
    for (int i = 0; i < 3; i++) {
        const window_vertex *A = ring[i], *B = ring[i + 1];
        const int64_t side = E(A, B, Px, Py);
        if (side < 0) {
            return false;
        }
        if (side == 0) {
            tie = true;
            owned &= B->Y < A->Y || (B->Y == A->Y && B->X > A->X);
        }
    }
    counts->ties_won += tie && owned;
    counts->ties_lost += !owned;
    return owned;
}

static void set_up(triangle *t, const kt_depth_state *depth) {
    const window_vertex *v0 = t->v0, *v1 = t->v1, *v2 = t->v2;
    const float r = 1 / (float)E(v0, v1, v2->X, v2->Y);
    t->l1x = (float)(v2->Y - v0->Y) * r;
    t->l1y = -(float)(v2->X - v0->X) * r;
    t->l2x = -(float)(v1->Y - v0->Y) * r;
    t->l2y = (float)(v1->X - v0->X) * r;
    t->zx = t->l1x * (v1->z - v0->z) + t->l2x * (v2->z - v0->z);
    t->zy = t->l1y * (v1->z - v0->z) + t->l2y * (v2->z - v0->z);
    const int64_t x1 = v1->X - v0->X, y1 = v1->Y - v0->Y, x2 = v2->X - v0->X, y2 = v2->Y - v0->Y;
    if (is_long(x1) || is_long(y1) || is_long(x2) || is_long(y2)) {
        const double d1 = (double)v1->z - (double)v0->z, d2 = (double)v2->z - (double)v0->z;
        const double wide_r = 1 / (double)E(v0, v1, v2->X, v2->Y);
        t->zx = (float)(((double)y2 * d1 - (double)y1 * d2) * wide_r);
        t->zy = (float)(((double)x1 * d2 - (double)x2 * d1) * wide_r);
    }
    t->o = depth->bias + depth->slope_bias * (max(fabsf(t->zx), fabsf(t->zy)) * 256);
    if (depth->bias_limit != 0) {
        t->o = clamp(t->o, -depth->bias_limit, depth->bias_limit);
    }
    t->lo = sat(min(min(v0->z, v1->z), v2->z) + t->o);
    t->hi = sat(max(max(v0->z, v1->z), v2->z) + t->o);
}

static float depth_at(const triangle *t, int64_t Px, int64_t Py) {
    const float dx = (float)(Px - t->v0->X), dy = (float)(Py - t->v0->Y);
    return clamp((t->v0->z + t->o) + t->zy * dy + t->zx * dx, t->lo, t->hi);
}

// Returns 1/w.
static float varyings_at(const drawing *d, const triangle *t, int64_t Px, int64_t Py, float *out) {
    const float dx = (float)(Px - t->v0->X), dy = (float)(Py - t->v0->Y);
    const float q0 = t->v0->q, q1 = t->v1->q, q2 = t->v2->q;
    const float qx = t->l1x * (q1 - q0) + t->l2x * (q2 - q0);
    const float qy = t->l1y * (q1 - q0) + t->l2y * (q2 - q0);
    const float q = q0 + qy * dy + qx * dx, w = 1 / q;
    const float b1 = clamp(((t->l1y * q1) * dy + (t->l1x * q1) * dx) * w, -0x1p24f, 0x1p24f);
    const float b2 = clamp(((t->l2y * q2) * dy + (t->l2x * q2) * dx) * w, -0x1p24f, 0x1p24f);
    const float *a0 = t->v0->varyings, *a1 = t->v1->varyings, *a2 = t->v2->varyings;
    for (int k = 0; k < d->twin->varying_count; k++) {
        if (d->draw->shader->flat >> k & 1) {
            memcpy(&out[k], &a0[k], sizeof *out);
        } else if (d->draw->shader->noperspective >> k & 1) {
            out[k] =
                a0[k] + (clamp(t->l1y * dy + t->l1x * dx, -0x1p24f, 0x1p24f) * (a1[k] - a0[k]) +
                         clamp(t->l2y * dy + t->l2x * dx, -0x1p24f, 0x1p24f) * (a2[k] - a0[k]));
        } else {
            out[k] = a0[k] + (b1 * (a1[k] - a0[k]) + b2 * (a2[k] - a0[k]));
        }
    }
    return q;
}

static void place_in_point(const drawing *d, const triangle *t, oracle_pixel *px) {
    px->point[0] = px->point[1] = 0;
    if (d->topology == KT_POINTS) {
        const float down = (float)(256 * px->y + 128 - t->v0->Y) / (float)(2 * d->R);
        px->point[0] = (float)(256 * px->x + 128 - t->v0->X) / (float)(2 * d->R);
        px->point[1] = d->pass->convention == KT_OPENGL ? 1 - down : down;
    }
}

static int64_t sample_at(const drawing *d, int32_t pixel, int32_t n, int axis) {
    return 256 * pixel + 16 * sample_positions[d->sample_count - 1 + n][axis];
}

static void take_centroids(const drawing *d, const triangle *t, uint32_t covered,
                           oracle_pixel *px) {
    if (!d->draw->shader->centroid || covered == (1U << d->sample_count) - 1) {
        return;
    }
    const int32_t n = __builtin_ctz(covered);
    float moved[ORACLE_MAX_VARYINGS];
    varyings_at(d, t, sample_at(d, px->x, n, 0), sample_at(d, px->y, n, 1), moved);
    for (int k = 0; k < d->twin->varying_count; k++) {
        if (d->draw->shader->centroid >> k & 1) {
            px->in[k] = moved[k];
        }
    }
    d->o->counts->centroids++;
}

static void shade(const drawing *d, const triangle *t, uint32_t covered, oracle_pixel *px) {
    const int64_t Px = 256 * px->x + 128, Py = 256 * px->y + 128;
    const int64_t left = Px - 256 * (px->x % 2), top = Py - 256 * (px->y % 2);
    px->o = d->o, px->draw = d->draw, px->front = t->front;
    px->depth = px->z = depth_at(t, Px, Py);
    place_in_point(d, t, px);
    px->inverse_w = varyings_at(d, t, Px, Py, px->in);
    take_centroids(d, t, covered, px);
    varyings_at(d, t, left, top, px->first);
    varyings_at(d, t, left + 256, top, px->right);
    varyings_at(d, t, left, top + 256, px->below);
    px->colors[0] = d->twin->pixel(px);
    d->o->counts->discarded += px->discarded;
}

static bool is_masked(const drawing *d, const oracle_pixel *px, int32_t n) {
    const bool by_alpha = d->twin && d->extras.alpha_to_coverage && d->sample_count > 1 &&
                          !(sat(px->colors[0].c[3]) * (float)d->sample_count > (float)n + 0.5f);
    d->o->counts->dropped_by_alpha += by_alpha;
    return by_alpha || d->extras.masked_samples >> n & 1;
}

static bool is_clipped(const drawing *d, const triangle *t, int64_t Px, int64_t Py) {
    if (!d->twin || d->draw->shader->clip_count == 0) {
        return false;
    }
    float in[ORACLE_MAX_VARYINGS];
    varyings_at(d, t, Px, Py, in);
    bool clipped = false;
    for (int k = 0; k < d->draw->shader->clip_count; k++) {
        clipped |=
            !(d->extras.idle_distances >> k & 1) && in[d->draw->shader->clip_distances[k]] < 0;
    }
    d->o->counts->clipped += clipped;
    return clipped;
}

static void draw_pixel(drawing *d, const triangle *t, int32_t i, int32_t j) {
    uint32_t covered = 0;
    for (int32_t n = 0; n < d->sample_count; n++) {
        covered |= (uint32_t)covers(t, sample_at(d, i, n, 0), sample_at(d, j, n, 1), d->o->counts)
                   << n;
    }
    d->covered |= covered != 0;
    oracle_pixel px;
    px.x = i, px.y = j, px.discarded = false;
    if (covered && d->twin) {
        shade(d, t, covered, &px);
    }
    const bool own_depth = d->twin && d->draw->shader->writes_depth;
    for (int32_t n = 0; n < d->sample_count && !px.discarded; n++) {
        const int64_t Px = sample_at(d, i, n, 0), Py = sample_at(d, j, n, 1);
        if (covered >> n & 1 && !is_masked(d, &px, n) && !is_clipped(d, t, Px, Py)) {
            d->o->counts->own_depths += own_depth;
            merge_sample(d, &d->samples[(j * d->width + i) * d->sample_count + n],
                         own_depth ? sat(px.depth) : depth_at(t, Px, Py), t->front, px.colors);
        }
    }
}

// The pixels from range[0] to range[1] hold everything between the three coordinates.
static void pixel_range(int64_t a, int64_t b, int64_t c, int32_t size, int32_t range[2]) {
    const int64_t low = a < b ? a : b, high = a < b ? b : a;
    range[0] = (int32_t)clamp_int((c < low ? c : low) / 256, 0, size);
    range[1] = (int32_t)clamp_int((c > high ? c : high) / 256, -1, size - 1);
}

void draw_triangle(drawing *d, const window_vertex *v0, const window_vertex *v1,
                   const window_vertex *v2, bool has_faces) {
    const kt_draw *draw = d->draw;
    const int64_t area = E(v0, v1, v2->X, v2->Y);
    if (area == 0) {
        d->o->counts->degenerate++;
        return;
    }
    const bool counter_clockwise = d->pass->convention == KT_OPENGL ? area > 0 : area < 0;
    const bool front = !has_faces || counter_clockwise != draw->clockwise;
    if (has_faces && draw->cull == (front ? KT_CULL_FRONT : KT_CULL_BACK)) {
        d->o->counts->culled++;
        return;
    }
    triangle t = {.v0 = v0, .v1 = area < 0 ? v2 : v1, .v2 = area < 0 ? v1 : v2, .front = front};
    set_up(&t, &draw->depth);

    int32_t columns[2], rows[2];
    pixel_range(v0->X, v1->X, v2->X, d->width, columns);
    pixel_range(v0->Y, v1->Y, v2->Y, d->height, rows);
    for (int32_t j = rows[0]; j <= rows[1]; j++) {
        for (int32_t i = columns[0]; i <= columns[1]; i++) {
            if (contains(d->viewport, i, j) &&
                (!draw->scissor_test || contains(draw->scissor, i, j))) {
                draw_pixel(d, &t, i, j);
            }
        }
    }
}
