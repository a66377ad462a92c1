// From a mesh's primitives to snapped triangles: positions, clipping, lines and points.
#include "rules.h"

enum { X, Y, Z, W, S, T, COORDINATES, MAX_POLYGON = 16 };

typedef struct clip_vertex {
    double c[COORDINATES];
} clip_vertex;

typedef struct polygon {
    int count;
    clip_vertex at[2 * MAX_POLYGON];
} polygon;

// Inside is where sign * coordinate + reach * w >= 0.
typedef struct plane {
    int coordinate;
    double sign, reach;
} plane;

typedef struct primitive {
    plane planes[ORACLE_PLANES];
    polygon shape;
    float varyings[3][ORACLE_MAX_VARYINGS], w[3];
    rgba positions[3];
    float size;
} primitive;

rgba oracle_transform(const kt_draw *draw, rgba position) {
    static const kt_mat4 identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    const kt_mat4 *matrix = &identity;
    for (int i = 0; i < 16; i++) {
        matrix = draw->transform.m[i / 4][i % 4] != 0 ? &draw->transform : matrix;
    }
    const float(*m)[4] = matrix->m, *p = position.c;
    rgba moved;
    for (int r = 0; r < 4; r++) {
        moved.c[r] = m[0][r] * p[X] + m[1][r] * p[Y] + m[2][r] * p[Z] + m[3][r] * p[W];
    }
    return moved;
}

static oracle_vertex read_vertex(const drawing *d, uint32_t index, uint32_t instance) {
    oracle_vertex vertex = {.draw = d->draw, .index = index, .instance = instance};
    for (kt_attribute a = 0; a < KT_ATTRIBUTE_COUNT; a++) {
        vertex.attributes[a] =
            d->mesh ? oracle_attribute(d->mesh, a, index) : stream_attribute(d, a, index, instance);
    }
    return vertex;
}

// False when the vertex drops its primitive.
static bool add_corner(const drawing *d, primitive *p, uint32_t index, uint32_t instance) {
    const oracle_vertex in = read_vertex(d, index, instance);
    const rgba position = d->twin && d->twin->position
                              ? d->twin->position(&in)
                              : oracle_transform(d->draw, in.attributes[KT_POSITION]);
    const int corner = p->shape.count++;
    double *c = p->shape.at[corner].c;
    bool finite = true;
    p->positions[corner] = position;
    for (int k = X; k <= W; k++) {
        finite &= isfinite(position.c[k]) != 0;
        c[k] = (double)position.c[k] * (d->draw->window_space && k < W ? (double)position.c[W] : 1);
    }
    c[S] = corner == 1;
    c[T] = corner == 2;
    p->w[corner] = position.c[W];
    p->size = d->draw->size == 0 ? 1 : d->draw->size;
    if (d->twin && d->twin->point_size && d->topology == KT_POINTS) {
        p->size = clamp(d->twin->point_size(&in), 1, 256);
        d->o->counts->own_sizes++;
    }
    if (d->twin) {
        d->twin->vertex(&in, p->varyings[corner]);
    }
    return finite && (!d->draw->window_space || c[W] > 0);
}

// --- Clipping ------------------------------------------------------------------------------------

static double guard_band(const drawing *d, int32_t viewport_size) {
    double G = d->draw->window_space ? 16384 : 32768;
    while (!d->draw->window_space && G * viewport_size / 2 > 16384) {
        G /= 2;
    }
    return G;
}

static void set_planes(const drawing *d, primitive *p) {
    const double Gx = guard_band(d, d->viewport.width), Gy = guard_band(d, d->viewport.height);
    const double near_reach = d->pass->convention == KT_OPENGL && !d->draw->window_space;
    const plane planes[ORACLE_PLANES] = {{Z, 1, near_reach}, {Z, -1, 1}, {X, 1, Gx},
                                         {X, -1, Gx},        {Y, 1, Gy}, {Y, -1, Gy}};
    memcpy(p->planes, planes, sizeof planes);
}

static double distance(plane by, clip_vertex v) {
    return by.reach * v.c[W] + by.sign * v.c[by.coordinate];
}

static bool inside(plane by, clip_vertex v) {
    return distance(by, v) >= 0;
}

// Just one of the two ends is inside.
static clip_vertex crossing(plane by, clip_vertex a, clip_vertex b) {
    const clip_vertex in = inside(by, a) ? a : b, out = inside(by, a) ? b : a;
    const double share = distance(by, in) / (distance(by, in) - distance(by, out));
    clip_vertex cut;
    for (int k = 0; k < COORDINATES; k++) {
        cut.c[k] = in.c[k] + (out.c[k] - in.c[k]) * share;
    }
    cut.c[by.coordinate] = by.reach == 0 ? 0 : -by.sign * by.reach * cut.c[W];
    return cut;
}

static void clip_polygon(plane by, polygon *shape) {
    const polygon old = *shape;
    shape->count = 0;
    for (int i = 0; i < old.count; i++) {
        const clip_vertex a = old.at[i], b = old.at[(i + 1) % old.count];
        if (inside(by, a)) {
            shape->at[shape->count++] = a;
        }
        if (inside(by, a) != inside(by, b)) {
            shape->at[shape->count++] = crossing(by, a, b);
        }
    }
    shape->count = shape->count > MAX_POLYGON ? 0 : shape->count;
}

// Returns a bit for each plane that cut the primitive.
static unsigned clip(primitive *p, kt_topology topology) {
    polygon *shape = &p->shape;
    unsigned cuts = 0;
    for (int n = 0; n < ORACLE_PLANES; n++) {
        const plane by = p->planes[n];
        int outside = 0;
        for (int i = 0; i < shape->count; i++) {
            outside += !inside(by, shape->at[i]);
        }
        cuts |= outside ? 1U << n : 0;
        if (outside == shape->count) {
            shape->count = 0;
        } else if (outside && topology == KT_LINES) {
            shape->at[inside(by, shape->at[0])] = crossing(by, shape->at[0], shape->at[1]);
        } else if (outside) {
            clip_polygon(by, shape);
        }
    }
    return cuts;
}

// --- To the window -------------------------------------------------------------------------------

static int64_t snap(const drawing *d, float coordinate) {
    return rne(clamp(coordinate, -65536, 65536) * 256) + (d->pass->convention == KT_D3D9 ? 128 : 0);
}

static window_vertex project(const drawing *d, clip_vertex v) {
    const float w = (float)v.c[W];
    const float Gx = (float)guard_band(d, d->viewport.width);
    const float Gy = (float)guard_band(d, d->viewport.height);
    if (d->draw->window_space) {
        return (window_vertex){.X = snap(d, clamp((float)(v.c[X] / v.c[W]), -Gx, Gx)),
                               .Y = snap(d, clamp((float)(v.c[Y] / v.c[W]), -Gy, Gy)),
                               .z = sat((float)(v.c[Z] / v.c[W])),
                               .q = 1 / w};
    }
    const float x = clamp((float)v.c[X], -Gx * w, Gx * w);
    const float y = clamp((float)v.c[Y], -Gy * w, Gy * w), z = (float)v.c[Z];
    const kt_convention convention = d->pass->convention;
    const float rows = convention == KT_OPENGL || convention == KT_VULKAN ? y / w + 1 : 1 - y / w;
    const kt_rect view = d->viewport;
    return (window_vertex){.X = snap(d, (x / w + 1) * ((float)view.width / 2) + (float)view.x),
                           .Y = snap(d, rows * ((float)view.height / 2) + (float)view.y),
                           .z = sat(convention == KT_OPENGL ? z / w * 0.5f + 0.5f : z / w),
                           .q = 1 / w};
}

static void weigh_varyings(const drawing *d, const primitive *p, clip_vertex v, float *out) {
    const int second = d->topology != KT_POINTS, third = d->topology == KT_TRIANGLES ? 2 : 0;
    const float *a0 = p->varyings[0], *a1 = p->varyings[second], *a2 = p->varyings[third];
    for (int k = 0; d->twin && k < d->twin->varying_count; k++) {
        float s = (float)v.c[S], t = (float)v.c[T];
        if (d->draw->shader->noperspective >> k & 1) {
            s = s * p->w[second] / (float)v.c[W];
            t = t * p->w[third] / (float)v.c[W];
        }
        out[k] = a0[k] + (s * (a1[k] - a0[k]) + t * (a2[k] - a0[k]));
    }
}

static void copy_flat_varyings(const drawing *d, const primitive *p, float *out) {
    const int last = d->topology == KT_TRIANGLES ? 2 : d->topology == KT_LINES;
    for (int k = 0; d->twin && k < d->twin->varying_count; k++) {
        if (d->draw->shader->flat >> k & 1) {
            memcpy(&out[k], &p->varyings[last][k], sizeof *out);
        }
    }
}

static window_vertex moved(window_vertex v, int64_t right, int64_t down) {
    v.X += right;
    v.Y += down;
    return v;
}

static void draw_widened(drawing *d, kt_topology topology, float size, const window_vertex *ends) {
    const int64_t R = d->R = rne(size * 128);
    const window_vertex P = ends[0], Q = ends[topology == KT_LINES];
    window_vertex A = moved(P, -R, -R), B = moved(P, R, -R), C = moved(P, R, R),
                  D = moved(P, -R, R);
    if (topology == KT_LINES) {
        const bool shallow = (Q.X - P.X) * (Q.X - P.X) >= (Q.Y - P.Y) * (Q.Y - P.Y);
        int64_t Ox = shallow ? 0 : R, Oy = shallow ? R : 0;
        const float dx = (float)(Q.X - P.X), dy = (float)(Q.Y - P.Y);
        if (d->extras.line_rectangles && (dx != 0 || dy != 0)) {
            const float k = (float)R / sqrtf(dx * dx + dy * dy);
            Ox = rne(-dy * k);
            Oy = rne(dx * k);
        }
        A = moved(P, -Ox, -Oy);
        B = moved(Q, -Ox, -Oy);
        C = moved(Q, Ox, Oy);
        D = moved(P, Ox, Oy);
    }
    draw_triangle(d, &A, &B, &C, false);
    draw_triangle(d, &A, &C, &D, false);
}

static void draw_primitive(drawing *d, primitive *p, kt_topology topology) {
    bool behind_eye = false;
    for (int i = 0; i < p->shape.count; i++) {
        behind_eye |= p->shape.at[i].c[W] <= 0;
    }
    const unsigned cuts = clip(p, topology);
    window_vertex corners[MAX_POLYGON];
    for (int i = 0; i < p->shape.count; i++) {
        if (!((float)p->shape.at[i].c[W] > 0)) {
            return;
        }
        corners[i] = project(d, p->shape.at[i]);
        if (d->extras.maps_depth) {
            const float n = d->extras.near_depth, f = d->extras.far_depth;
            corners[i].z = sat(n + corners[i].z * (f - n));
            d->o->counts->mapped_depths++;
        }
        if (cuts || topology != KT_TRIANGLES) {
            weigh_varyings(d, p, p->shape.at[i], corners[i].varyings);
        } else {
            memcpy(corners[i].varyings, p->varyings[i], sizeof corners[i].varyings);
        }
        copy_flat_varyings(d, p, corners[i].varyings);
    }

    if (topology != KT_TRIANGLES && p->shape.count > 0) {
        draw_widened(d, topology, p->size, corners);
    }
    for (int i = 1; i + 1 < p->shape.count; i++) {
        draw_triangle(d, &corners[0], &corners[i], &corners[i + 1], true);
    }
    oracle_counts *counts = d->o->counts;
    counts->visible[topology] += d->covered;
    counts->cut_without_perspective +=
        d->covered && cuts && d->twin && d->draw->shader->noperspective;
    counts->behind_eye += d->covered && behind_eye;
    for (int n = 0; n < ORACLE_PLANES; n++) {
        counts->cut_by[n] += d->covered && (cuts >> n & 1);
    }
}

static void capture(drawing *d, const primitive *p) {
    const size_t corners = (size_t)p->shape.count;
    bool wanted = false, fits = true;
    for (int n = 0; n < KT_MAX_FEEDBACK; n++) {
        const kt_feedback *to = &d->extras.feedback[n];
        wanted |= to->data != NULL;
        fits &= !to->data || (d->captured + 1) * corners * to->count * sizeof(float) <= to->size;
    }
    for (int n = 0; fits && n < KT_MAX_FEEDBACK; n++) {
        const kt_feedback *to = &d->extras.feedback[n];
        for (size_t at = 0; to->data && at < corners * to->count; at++) {
            const size_t corner = at / to->count, k = to->first + at % to->count;
            memcpy((char *)to->data + (d->captured * corners * to->count + at) * sizeof(float),
                   k < 4 ? &p->positions[corner].c[k] : &p->varyings[corner][k - 4], sizeof(float));
        }
    }
    d->captured += wanted && fits;
    d->o->counts->captured += wanted && fits;
    d->o->counts->not_captured += !fits;
    if (d->extras.counts) {
        d->extras.counts->primitives++;
        d->extras.counts->captured_primitives += wanted && fits;
    }
}

void draw_corners(drawing *d, const uint32_t *indices, uint32_t instance) {
    primitive p;
    p.shape.count = 0;
    memset(p.varyings, 0, sizeof p.varyings);
    set_planes(d, &p);
    bool usable = true;
    for (int i = 0; i < (d->topology == KT_TRIANGLES ? 3 : d->topology == KT_LINES ? 2 : 1); i++) {
        usable &= add_corner(d, &p, indices[i], instance);
    }
    capture(d, &p);
    oracle_counts *counts = d->o->counts;
    counts->primitives[d->topology]++;
    counts->unusable += !usable;
    d->covered = false;
    if (usable && !d->extras.only_vertices) {
        draw_primitive(d, &p, d->topology);
    }
    if (d->draw->streams) {
        counts->by_topology[d->draw->streams->topology] += d->covered;
        counts->later_instances += d->covered && instance > 0;
    }
}

void draw_mesh(drawing *d) {
    const kt_mesh_desc *mesh = d->mesh;
    d->topology = mesh->topology;
    const uint32_t corners = d->topology == KT_TRIANGLES ? 3 : d->topology == KT_LINES ? 2 : 1;
    const uint32_t total = (mesh->indices ? mesh->index_count : mesh->vertex_count) / corners;
    const uint32_t end = d->draw->count ? d->draw->first + d->draw->count : total;
    for (uint32_t n = d->draw->first; n < end; n++) {
        uint32_t indices[3] = {0};
        for (uint32_t i = 0; i < corners; i++) {
            indices[i] = oracle_index(mesh, n * corners + i);
        }
        draw_corners(d, indices, 0);
    }
}
