// Cuts off ears: convex corners whose triangle holds no dent, which is a corner that is not convex.
// A cut changes only its two neighbours, so only they are tried again, and a k-d tree finds the
// dents near a triangle. Together that takes about n log n.
#include "polygons.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_SPOTS = 8 };
enum { BEFORE, AFTER };

// What a corner must be to be cut. Where a polygon touches itself, a cut can free a distant ear, so
// all corners get a few tries. One that crosses itself runs out of ears.
typedef enum demand { NO_AREA, EAR, CONVEX, ANYTHING } demand;

typedef struct point {
    double x, y;
} point;

typedef struct box {
    point low, high;
} box;

typedef struct kt_polygon_corner {
    point at;
    uint32_t ring[2], queue[2]; // a corner outside the queue links to itself
    bool dented;
} corner;

// A corner in the tree. The middle one of each range also holds the box of that range.
typedef struct kt_polygon_spot {
    point at;
    uint32_t corner;
    box around;
} spot;

typedef struct cutter {
    corner *corners;
    spot *spots;
    uint32_t count; // also the number of a spare corner, which heads the queue
    uint32_t left, survivor;
    uint32_t *out;
} cutter;

// Positive if the way from a through b to c turns left.
static double turn(point a, point b, point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool same(point a, point b) {
    return a.x == b.x && a.y == b.y;
}

static double turn_at(const corner *corners, uint32_t index) {
    const corner *own = &corners[index];
    return turn(corners[own->ring[BEFORE]].at, own->at, corners[own->ring[AFTER]].at);
}

static double coordinate(kt_vec3 p, int axis) {
    const float value = axis == 0 ? p.x : axis == 1 ? p.y : p.z;
    return isfinite(value) ? (double)value : 0;
}

static point seen_along(kt_vec3 p, int axis) {
    return (point){coordinate(p, (axis + 1) % 3), coordinate(p, (axis + 2) % 3)};
}

// Looks along the axis that shows the most area, from the side where it runs counter-clockwise.
static void flatten(const kt_polygon *polygon) {
    const kt_vec3 *points = polygon->points;
    const uint32_t count = polygon->count;
    double most = 0;
    int best = 0;
    for (int axis = 0; axis < 3; axis++) {
        double area = 0;
        for (uint32_t i = 2; i < count; i++) {
            area += turn(seen_along(points[0], axis), seen_along(points[i - 1], axis),
                         seen_along(points[i], axis));
        }
        best = fabs(area) > fabs(most) ? axis : best;
        most = best == axis ? area : most;
    }
    for (uint32_t i = 0; i < count; i++) {
        const point at = seen_along(points[i], best);
        polygon->corners[i] = (corner){.at = {at.x, most < 0 ? -at.y : at.y},
                                       .ring = {(i + count - 1) % count, (i + 1) % count},
                                       .queue = {i, i}};
    }
    polygon->corners[count] = (corner){.queue = {count, count}};
}

static box include(box b, point p) {
    return (box){{p.x < b.low.x ? p.x : b.low.x, p.y < b.low.y ? p.y : b.low.y},
                 {p.x > b.high.x ? p.x : b.high.x, p.y > b.high.y ? p.y : b.high.y}};
}

static int order(double a, double b, const spot *first, const spot *second) {
    return a < b ? -1 : a > b ? 1 : first->corner < second->corner ? -1 : 1;
}

static int by_x(const void *a, const void *b) {
    return order(((const spot *)a)->at.x, ((const spot *)b)->at.x, a, b);
}

static int by_y(const void *a, const void *b) {
    return order(((const spot *)a)->at.y, ((const spot *)b)->at.y, a, b);
}

static void plant_tree(spot *spots, uint32_t count) {
    if (count <= LEAF_SPOTS) {
        return;
    }
    box b = {spots->at, spots->at};
    for (uint32_t i = 1; i < count; i++) {
        b = include(b, spots[i].at);
    }
    qsort(spots, count, sizeof *spots, b.high.x - b.low.x > b.high.y - b.low.y ? by_x : by_y);
    const uint32_t middle = count / 2;
    spots[middle].around = b;
    plant_tree(spots, middle);
    plant_tree(spots + middle + 1, count - middle - 1);
}

// Edges count, but not the corners themselves, which a polygon with a hole passes twice.
static bool holds(const point t[3], point p) {
    return turn(t[0], t[1], p) >= 0 && turn(t[1], t[2], p) >= 0 && turn(t[2], t[0], p) >= 0 &&
           !same(p, t[0]) && !same(p, t[1]) && !same(p, t[2]);
}

static bool may_meet(const point t[3], box b) {
    const box own = include(include((box){t[0], t[0]}, t[1]), t[2]);
    bool meets = own.low.x <= b.high.x && own.high.x >= b.low.x && own.low.y <= b.high.y &&
                 own.high.y >= b.low.y;
    for (int i = 0; meets && i < 3; i++) {
        const point from = t[i], to = t[(i + 1) % 3];
        const point leftmost = {to.y > from.y ? b.low.x : b.high.x,
                                to.x > from.x ? b.high.y : b.low.y};
        meets = turn(from, to, leftmost) >= 0;
    }
    return meets && (!same(b.low, b.high) || holds(t, b.low));
}

// Whether the outline, where it passes the tip of the triangle again, leads into it.
static bool enters(const cutter *c, const point t[3], const corner *other) {
    int touching = 0;
    for (int side = BEFORE; side <= AFTER; side++) {
        const point end = c->corners[other->ring[side]].at;
        const double first = turn(t[0], t[1], end), second = turn(t[1], t[2], end);
        touching += first > 0 && second > 0 ? 2 : first >= 0 && second >= 0;
    }
    return touching >= 2;
}

static bool blocks(const cutter *c, const point t[3], const spot *one) {
    const corner *other = &c->corners[one->corner];
    return other->dented && (same(one->at, t[1]) ? enters(c, t, other) : holds(t, one->at));
}

static bool any_blocks(const cutter *c, const point t[3], const spot *spots, uint32_t count) {
    if (count <= LEAF_SPOTS) {
        while (count > 0 && !blocks(c, t, &spots[count - 1])) {
            count--;
        }
        return count > 0;
    }
    const uint32_t middle = count / 2;
    return may_meet(t, spots[middle].around) &&
           (blocks(c, t, &spots[middle]) || any_blocks(c, t, spots, middle) ||
            any_blocks(c, t, spots + middle + 1, count - middle - 1));
}

static bool may_cut(const cutter *c, uint32_t index, demand wanted) {
    const corner *own = &c->corners[index];
    const point t[3] = {c->corners[own->ring[BEFORE]].at, own->at, c->corners[own->ring[AFTER]].at};
    const double area = turn(t[0], t[1], t[2]);
    if (area > 0) {
        return wanted > EAR || (wanted == EAR && !any_blocks(c, t, c->spots, c->count));
    }
    // A repeated point or a spike goes. A corner on a straight edge stays, or a crack could open.
    const double onward =
        (t[1].x - t[0].x) * (t[2].x - t[1].x) + (t[1].y - t[0].y) * (t[2].y - t[1].y);
    return wanted == ANYTHING || (area == 0 && onward <= 0);
}

static void leave_queue(corner *corners, uint32_t index) {
    uint32_t *links = corners[index].queue;
    corners[links[BEFORE]].queue[AFTER] = links[AFTER];
    corners[links[AFTER]].queue[BEFORE] = links[BEFORE];
    links[BEFORE] = links[AFTER] = index;
}

// Going last keeps the triangles small.
static void queue_last(const cutter *c, uint32_t index) {
    leave_queue(c->corners, index);
    const uint32_t last = c->corners[c->count].queue[BEFORE];
    c->corners[index].queue[BEFORE] = last;
    c->corners[index].queue[AFTER] = c->count;
    c->corners[last].queue[AFTER] = c->corners[c->count].queue[BEFORE] = index;
}

static void cut(cutter *c, uint32_t index) {
    corner *own = &c->corners[index];
    *c->out++ = own->ring[BEFORE];
    *c->out++ = index;
    *c->out++ = c->survivor = own->ring[AFTER];
    c->left--;
    own->dented = false;
    for (int side = BEFORE; side <= AFTER; side++) {
        c->corners[own->ring[side]].ring[!side] = own->ring[!side];
    }
    for (int side = BEFORE; side <= AFTER; side++) {
        c->corners[own->ring[side]].dented = turn_at(c->corners, own->ring[side]) <= 0;
        queue_last(c, own->ring[side]);
    }
}

static void cut_round(cutter *c, demand wanted) {
    for (uint32_t i = 0, index = c->survivor; i < c->left; i++) {
        queue_last(c, index);
        index = c->corners[index].ring[AFTER];
    }
    for (uint32_t index; c->left > 2 && (index = c->corners[c->count].queue[AFTER]) != c->count;) {
        leave_queue(c->corners, index);
        if (may_cut(c, index, wanted)) {
            cut(c, index);
        }
    }
}

static void put_fan(uint32_t hub, uint32_t count, uint32_t *triangles) {
    for (uint32_t i = 1; i + 1 < count; i++) {
        *triangles++ = hub;
        *triangles++ = (hub + i) % count;
        *triangles++ = (hub + i + 1) % count;
    }
}

static double cosine_at(kt_vec3 at, kt_vec3 a, kt_vec3 b) {
    double dot = 0, a_square = 0, b_square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double u = coordinate(a, axis) - coordinate(at, axis);
        const double v = coordinate(b, axis) - coordinate(at, axis);
        dot += u * v;
        a_square += u * u;
        b_square += v * v;
    }
    return dot / sqrt(a_square * b_square);
}

// A quad need not be flat. It is split from its first corner, unless the angles on both sides of
// another's diagonal pass 180 degrees.
static uint32_t hub_of_quad(const kt_vec3 p[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        const kt_vec3 far = p[(i + 2) % 4];
        if (cosine_at(p[i], far, p[(i + 1) % 4]) + cosine_at(p[i], far, p[(i + 3) % 4]) < 0) {
            return i;
        }
    }
    return 0;
}

void kt_polygon_split(kt_polygon *polygon, uint32_t *triangles) {
    static const demand rounds[] = {NO_AREA, EAR, EAR, EAR, EAR, CONVEX, ANYTHING};
    const uint32_t count = polygon->count;
    if (count == 4) {
        put_fan(hub_of_quad(polygon->points), count, triangles);
        return;
    }
    flatten(polygon);
    cutter c = {polygon->corners, polygon->spots, .count = count, .left = count, .out = triangles};
    bool convex = true;
    for (uint32_t i = 0; i < count; i++) {
        c.spots[i] = (spot){.at = c.corners[i].at, .corner = i};
        c.corners[i].dented = turn_at(c.corners, i) <= 0;
        convex = convex && !c.corners[i].dented;
    }
    if (convex) {
        put_fan(count - 1, count, triangles);
        return;
    }
    plant_tree(c.spots, count);
    for (const demand *round = rounds; c.left > 2; round++) {
        cut_round(&c, *round);
    }
}

kt_vec3 *kt_polygon_start(kt_polygon *polygon, uint32_t count) {
    if (count > polygon->room) {
        kt_polygon_free(polygon);
        *polygon = (kt_polygon){calloc(count, sizeof(kt_vec3)), calloc(count + 1, sizeof(corner)),
                                calloc(count, sizeof(spot)), .room = count};
    }
    polygon->count = count;
    return polygon->corners && polygon->spots ? polygon->points : NULL;
}

void kt_polygon_free(kt_polygon *polygon) {
    free(polygon->points);
    free(polygon->corners);
    free(polygon->spots);
}
