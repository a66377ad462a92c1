// A tree of bounding boxes, for finding lights, overlaps and shadow casters.
#include "geometry.h"

// Below SPLIT_DEPTH nodes are halved by count, which bounds the depth.
enum { LEAF_ITEMS = 4, SPLIT_DEPTH = KT_TREE_DEPTH - 34 };

typedef struct pending {
    uint32_t node, depth;
} pending;

bool kt_tree_reserve(kt_tree *tree, uint32_t capacity) {
    *tree =
        (kt_tree){KT_NEW(kt_tree_item, capacity), KT_NEW(kt_tree_node, 2 * (size_t)capacity), 0};
    return tree->items && tree->nodes;
}

void kt_tree_free(kt_tree *tree) {
    free(tree->items);
    free(tree->nodes);
    *tree = (kt_tree){0};
}

static float centre(const kt_tree_item *item, int axis) {
    return item->bounds.min[axis] / 2 + item->bounds.max[axis] / 2;
}

// Splits at the middle of the centres' longest side, and returns the size of the first part.
static uint32_t partition(kt_tree_item *items, uint32_t count) {
    float low[3], high[3];
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float at = centre(&items[i], axis);
            low[axis] = i ? kt_smaller(at, low[axis]) : at;
            high[axis] = i ? kt_larger(at, high[axis]) : at;
        }
    }
    int axis = high[1] - low[1] > high[0] - low[0];
    axis = high[2] - low[2] > high[axis] - low[axis] ? 2 : axis;
    const float middle = low[axis] / 2 + high[axis] / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (centre(&items[i], axis) < middle) {
            const kt_tree_item item = items[i];
            items[i] = items[below];
            items[below++] = item;
        }
    }
    return below > 0 && below < count ? below : count / 2;
}

static void fit_bounds(kt_tree *tree, uint32_t node_count) {
    for (uint32_t i = node_count; i-- > 0;) {
        kt_tree_node *node = &tree->nodes[i];
        node->bounds = node->count ? tree->items[node->first].bounds
                                   : kt_bounds_join(tree->nodes[node->first].bounds,
                                                    tree->nodes[node->first + 1].bounds);
        for (uint32_t item = 1; item < node->count; item++) {
            node->bounds = kt_bounds_join(node->bounds, tree->items[node->first + item].bounds);
        }
    }
}

uint32_t kt_tree_build(kt_tree *tree) {
    pending stack[KT_TREE_DEPTH];
    uint32_t top = tree->count > 0, node_count = top;
    stack[0] = (pending){0, 0};
    tree->nodes[0] = (kt_tree_node){.count = tree->count};
    while (top > 0) {
        const pending at = stack[--top];
        kt_tree_node *node = &tree->nodes[at.node];
        const uint32_t first = node->first, count = node->count;
        if (count > LEAF_ITEMS) {
            const uint32_t part =
                at.depth < SPLIT_DEPTH ? partition(tree->items + first, count) : count / 2;
            *node = (kt_tree_node){.first = node_count};
            tree->nodes[node_count] = (kt_tree_node){.first = first, .count = part};
            stack[top++] = (pending){node_count++, at.depth + 1};
            tree->nodes[node_count] = (kt_tree_node){.first = first + part, .count = count - part};
            stack[top++] = (pending){node_count++, at.depth + 1};
        }
    }
    fit_bounds(tree, node_count);
    return node_count;
}

static bool meet(const kt_bounds *a, const kt_bounds *b) {
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[1] <= b->max[1] &&
           b->min[1] <= a->max[1] && a->min[2] <= b->max[2] && b->min[2] <= a->max[2];
}

bool kt_tree_search(const kt_tree *tree, const kt_bounds *bounds, kt_tree_visitor *skips,
                    kt_tree_visitor *visit, void *user) {
    uint32_t stack[KT_TREE_DEPTH];
    stack[0] = 0;
    for (uint32_t top = tree->count > 0; top > 0;) {
        const kt_tree_node *node = &tree->nodes[stack[--top]];
        if (!meet(&node->bounds, bounds) || (skips && skips(user, stack[top]))) {
            continue;
        }
        if (node->count == 0) {
            stack[top++] = node->first;
            stack[top++] = node->first + 1;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            const kt_tree_item *item = &tree->items[node->first + i];
            if (meet(&item->bounds, bounds) && visit(user, item->id)) {
                return true;
            }
        }
    }
    return false;
}
