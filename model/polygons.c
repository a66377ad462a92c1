// Cuts off ears: convex corners whose triangle holds no dent, which is a corner that is not convex.
// A cut changes only its two neighbours, so only they are tried again, and a k-d tree finds the
// dents near a triangle. Together that takes about n log n.
#include "polygons.h"

#include <math.h>
#include <stdlib.h>

// Where a polygon touches itself, a cut can free a distant ear. So all corners get a few tries.
enum { LEAF_DENTS = 8, CAREFUL_ROUNDS = 4 };
enum { BEFORE, AFTER };

// What a corner must be to be cut. A polygon that crosses itself runs out of ears.
typedef enum demand { EAR, CONVEX, ANYTHING } demand;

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

// The middle one of each range also holds the box of that range.
typedef struct kt_polygon_dent {
    point at;
    uint32_t corner;
    box around;
} dent;

typedef struct cutter {
    corner *corners;
    dent *dents;
    uint32_t head; // of the queue: a spare corner
    uint32_t dent_count, left, survivor;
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

static int order(double a, double b, const dent *first, const dent *second) {
    return a < b ? -1 : a > b ? 1 : first->corner < second->corner ? -1 : 1;
}

static int by_x(const void *a, const void *b) {
    return order(((const dent *)a)->at.x, ((const dent *)b)->at.x, a, b);
}

static int by_y(const void *a, const void *b) {
    return order(((const dent *)a)->at.y, ((const dent *)b)->at.y, a, b);
}

static void plant_tree(dent *dents, uint32_t count) {
    if (count <= LEAF_DENTS) {
        return;
    }
    box b = {dents->at, dents->at};
    for (uint32_t i = 1; i < count; i++) {
        b = include(b, dents[i].at);
    }
    qsort(dents, count, sizeof *dents, b.high.x - b.low.x > b.high.y - b.low.y ? by_x : by_y);
    const uint32_t middle = count / 2;
    dents[middle].around = b;
    plant_tree(dents, middle);
    plant_tree(dents + middle + 1, count - middle - 1);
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

static bool blocks(const cutter *c, const point t[3], const dent *one) {
    return c->corners[one->corner].dented && holds(t, one->at);
}

static bool any_blocks(const cutter *c, const point t[3], const dent *dents, uint32_t count) {
    if (count <= LEAF_DENTS) {
        while (count > 0 && !blocks(c, t, &dents[count - 1])) {
            count--;
        }
        return count > 0;
    }
    const uint32_t middle = count / 2;
    return may_meet(t, dents[middle].around) &&
           (blocks(c, t, &dents[middle]) || any_blocks(c, t, dents, middle) ||
            any_blocks(c, t, dents + middle + 1, count - middle - 1));
}

static bool may_cut(const cutter *c, uint32_t index, demand wanted) {
    const corner *own = &c->corners[index];
    const point t[3] = {c->corners[own->ring[BEFORE]].at, own->at, c->corners[own->ring[AFTER]].at};
    const double area = turn(t[0], t[1], t[2]);
    if (area > 0) {
        return wanted != EAR || !any_blocks(c, t, c->dents, c->dent_count);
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
    const uint32_t last = c->corners[c->head].queue[BEFORE];
    c->corners[index].queue[BEFORE] = last;
    c->corners[index].queue[AFTER] = c->head;
    c->corners[last].queue[AFTER] = c->corners[c->head].queue[BEFORE] = index;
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
    for (uint32_t index; c->left > 2 && (index = c->corners[c->head].queue[AFTER]) != c->head;) {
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

// A quad is split from its first corner, unless it has one dent. A twisted one seems to have two.
static uint32_t hub_of_quad(const corner *corners) {
    uint32_t hub = 0, dents = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const bool dented = turn_at(corners, i) < 0;
        hub = dented ? i : hub;
        dents += dented;
    }
    return dents == 1 ? hub : 0;
}

void kt_polygon_split(kt_polygon *polygon, uint32_t *triangles) {
    const uint32_t count = polygon->count;
    flatten(polygon);
    if (count == 4) {
        put_fan(hub_of_quad(polygon->corners), count, triangles);
        return;
    }
    cutter c = {polygon->corners, polygon->dents, .head = count, .left = count, .out = triangles};
    for (uint32_t i = 0; i < count; i++) {
        // Of a repeated point one is cut, and the other may then prove to be a dent.
        c.corners[i].dented = turn_at(c.corners, i) <= 0;
        if (c.corners[i].dented) {
            c.dents[c.dent_count++] = (dent){.at = c.corners[i].at, .corner = i};
        }
    }
    if (c.dent_count == 0) {
        put_fan(count - 1, count, triangles);
        return;
    }
    plant_tree(c.dents, c.dent_count);
    for (int round = 0; c.left > 2; round++) {
        cut_round(&c, round < CAREFUL_ROUNDS ? EAR : round == CAREFUL_ROUNDS ? CONVEX : ANYTHING);
    }
}

kt_vec3 *kt_polygon_start(kt_polygon *polygon, uint32_t count) {
    if (count > polygon->room) {
        kt_polygon_free(polygon);
        *polygon = (kt_polygon){calloc(count, sizeof(kt_vec3)), calloc(count + 1, sizeof(corner)),
                                calloc(count, sizeof(dent)), .room = count};
    }
    polygon->count = count;
    return polygon->corners && polygon->dents ? polygon->points : NULL;
}

void kt_polygon_free(kt_polygon *polygon) {
    free(polygon->points);
    free(polygon->corners);
    free(polygon->dents);
}
