// Runs a tree for one pixel at a time.
//
// A derivative needs the pixel's neighbours. So each pixel notes what it brings to each call, and
// the four of a quad run again and again, each time on the notes of the time before, until those
// no longer change.
#include "tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NOTES = 1 << 14 };

typedef struct notes {
    uint32_t count;
    struct note {
        uint64_t call; // a hash of the node, the calls around it and the turns of their loops
        word at[4];
    } list[MAX_NOTES];
} notes;

typedef struct pixel {
    const tree *t;
    word slots[MAX_SLOTS];
    value returned;
    uint64_t way;
    uint32_t loops; // that are running
    bool is_discarded, has_stopped;
    notes *own;
    const notes *quad;
} pixel;

// How a statement ends. A discarded pixel ESCAPES its if, switch or function.
typedef enum ending { GOES_ON, BREAKS, CONTINUES, RETURNS, ESCAPES } ending;

static value evaluate(pixel *p, const node *n);
static ending run(pixel *p, const node *first);

static uint64_t way_through(const pixel *p, const node *n, uint32_t turn) {
    const uint64_t way = (p->way + (uint64_t)(n - p->t->nodes) * 4096 + turn) * 0x9E3779B97F4A7C15;
    return way ^ way >> 29;
}

// --- Places --------------------------------------------------------------------------------------

// Where each number of a part lies in its whole.
typedef struct selection {
    uint32_t at[MAX_WORDS];
} selection;

static selection selected_by(pixel *p, const node *n) {
    const type *whole = n->parts[0]->type;
    uint32_t first = 0;
    if (n->kind == PART) {
        const int32_t index = n->parts[1] ? evaluate(p, n->parts[1]).at[0].i : n->number.i;
        const uint32_t inside = index < 0 ? 0 : (uint32_t)index;
        (void)part_of(whole, inside < whole->count ? inside : whole->count - 1, &first);
    }
    selection s = {{0}};
    for (uint32_t i = 0; i < n->type->size; i++) {
        s.at[i] = n->kind == PART ? first + i : n->number.u >> 2 * i & 3;
    }
    return s;
}

static selection slots_of(pixel *p, const node *n) {
    const selection whole = n->kind == VARIABLE ? (selection){{0}} : slots_of(p, n->parts[0]);
    selection s = n->kind == VARIABLE ? whole : selected_by(p, n);
    for (uint32_t i = 0; i < n->type->size; i++) {
        s.at[i] = n->kind == VARIABLE ? n->variable->slot + i : whole.at[s.at[i]];
    }
    return s;
}

static value load(const word *words, selection s, const type *t) {
    value v = {t, {{0}}};
    for (uint32_t i = 0; i < t->size; i++) {
        v.at[i] = words[s.at[i]];
    }
    return v;
}

static void store(pixel *p, selection s, const word *words, const type *t) {
    for (uint32_t i = 0; i < t->size; i++) {
        p->slots[s.at[i]] = words[i];
    }
}

// --- Expressions ---------------------------------------------------------------------------------

static value apply(const builtin *f, const type *result, const value in[3]) {
    value out = {result, {{0}}};
    if (f->whole) {
        f->whole(&out, in);
    }
    for (uint32_t i = 0; f->each && i < result->size; i++) {
        word own[3];
        for (int index = 0; index < 3; index++) {
            own[index] = in[index].at[in[index].type && in[index].type->size > 1 ? i : 0];
        }
        out.at[i] = f->each(own[0], own[1], own[2]);
    }
    return out;
}

static value call(pixel *p, const node *n) {
    const procedure *f = n->function;
    value arguments[MAX_ARGUMENTS] = {0};
    selection places[MAX_ARGUMENTS] = {0};
    word *kept = &p->slots[n->number.u];
    for (uint32_t i = 0; f->parameters[i]; i++) {
        const variable *v = f->parameters[i];
        places[i] = v->passing == BY_VALUE ? places[i] : slots_of(p, n->parts[i]);
        arguments[i] =
            v->passing == BY_VALUE ? evaluate(p, n->parts[i]) : load(p->slots, places[i], v->type);
    }
    memset(&p->slots[f->first_slot], 0, (f->end_slot - f->first_slot) * sizeof(word));
    for (uint32_t i = 0; f->parameters[i]; i++) {
        const variable *v = f->parameters[i];
        memcpy(&p->slots[v->slot],
               v->passing == OUT ? kept + v->slot - f->first_slot : arguments[i].at,
               v->type->size * sizeof(word));
    }
    const uint64_t way = p->way;
    p->way = way_through(p, n, 0);
    const value result = run(p, f->body) == RETURNS ? p->returned : (value){f->result, {{0}}};
    p->way = way;
    for (uint32_t i = 0; f->parameters[i]; i++) {
        const variable *v = f->parameters[i];
        if (v->passing != BY_VALUE) {
            store(p, places[i], &p->slots[v->slot], v->type);
            memcpy(kept + v->slot - f->first_slot, &p->slots[v->slot],
                   v->type->size * sizeof(word));
        }
    }
    return result;
}

static const word *note_of(const notes *all, uint64_t call) {
    for (const struct note *note = all->list; note < all->list + all->count; note++) {
        if (note->call == call) {
            return note->at;
        }
    }
    return NULL;
}

static value derive(pixel *p, const node *n) {
    const value x = evaluate(p, n->parts[0]);
    struct note own = {way_through(p, n, 0), {{0}}};
    for (uint32_t i = 0; i < n->type->size; i++) {
        own.at[i].f = isnan(x.at[i].f) ? NAN : x.at[i].f;
    }
    if (!p->has_stopped && p->own->count < MAX_NOTES) {
        p->own->list[p->own->count++] = own;
    }
    value change = {n->type, {{0}}};
    const uint32_t along = n->number.u == 0 ? 1 : 2, aside = 3 - along;
    for (uint32_t first = 0; first <= aside; first += aside) {
        const word *from = note_of(&p->quad[first], own.call);
        const word *to = note_of(&p->quad[first + along], own.call);
        if (from && to) {
            for (uint32_t i = 0; i < n->type->size; i++) {
                change.at[i].f = to[i].f - from[i].f;
            }
            break;
        }
    }
    return change;
}

static bool holds(pixel *p, const node *condition) {
    return evaluate(p, condition).at[0].u;
}

static value evaluate(pixel *p, const node *n) {
    value v = {n->type, {n->number}}, in[3] = {0};
    switch (n->kind) {
    case VARIABLE: memcpy(v.at, &p->slots[n->variable->slot], n->type->size * sizeof(word)); break;
    case PART:
    case SWIZZLE: v = evaluate(p, n->parts[0]); return load(v.at, selected_by(p, n), n->type);
    case CONSTRUCT:
        for (uint32_t i = 0, filled = 0; n->parts[i]; filled += n->parts[i++]->type->size) {
            const value part = evaluate(p, n->parts[i]);
            memcpy(v.at + filled, part.at, part.type->size * sizeof(word));
        }
        break;
    case BUILT_IN:
        for (int i = 0; i < 3 && n->parts[i]; i++) {
            in[i] = evaluate(p, n->parts[i]);
        }
        return apply(n->builtin, n->type, in);
    case CALL: return call(p, n);
    case CHOICE:
        if (n->number.u == TERNARY) {
            return evaluate(p, n->parts[holds(p, n->parts[0]) ? 1 : 2]);
        }
        v.at[0].u = n->number.u == LOGICAL_AND ? holds(p, n->parts[0]) && holds(p, n->parts[1])
                                               : holds(p, n->parts[0]) || holds(p, n->parts[1]);
        break;
    case FETCH:
        in[0] = evaluate(p, n->parts[0]);
        memcpy(v.at, p->t->texels[in[0].at[1].u % TREE_HEIGHT][in[0].at[0].u % TREE_WIDTH],
               4 * sizeof(word));
        break;
    case DERIVE: return derive(p, n);
    default: break;
    }
    return v;
}

// --- Statements ----------------------------------------------------------------------------------

static void assign(pixel *p, const node *n) {
    const type *t = n->parts[0]->type;
    const selection place = slots_of(p, n->parts[0]);
    value v = evaluate(p, n->parts[1]);
    if (n->builtin) {
        v = apply(n->builtin, t, (const value[3]){load(p->slots, place, t), v});
    }
    store(p, place, v.at, t);
}

static ending run_switch(pixel *p, const node *n) {
    const uint32_t selector = evaluate(p, n->parts[0]).at[0].u;
    const node *start = NULL;
    for (const node *label = n->parts[1]; label; label = label->next) {
        if ((label->kind == CASE && label->number.u == selector) ||
            (label->kind == DEFAULT && !start)) {
            start = label;
        }
    }
    const ending end = run(p, start);
    return end == BREAKS || end == ESCAPES ? GOES_ON : end;
}

static ending run_loop(pixel *p, const node *n) {
    const uint64_t way = p->way;
    ending end = GOES_ON;
    p->loops++;
    for (uint32_t turn = 0; end != BREAKS && end != RETURNS && !p->has_stopped; turn++) {
        p->way = way;
        p->way = way_through(p, n, turn);
        if (!(n->kind == DO && turn == 0) && !holds(p, n->parts[0])) {
            break;
        }
        end = run(p, n->parts[1]);
        if (end != BREAKS && end != RETURNS) {
            (void)run(p, n->parts[2]);
        }
    }
    p->loops--;
    p->way = way;
    return end == RETURNS ? RETURNS : GOES_ON;
}

static ending run_one(pixel *p, const node *n) {
    switch (n->kind) {
    case DECLARE:
        if (n->parts[0]) {
            const value v = evaluate(p, n->parts[0]);
            memcpy(&p->slots[n->variable->slot], v.at, v.type->size * sizeof(word));
        }
        return GOES_ON;
    case ASSIGN: assign(p, n); return GOES_ON;
    case IF: {
        const ending end = run(p, n->parts[holds(p, n->parts[0]) ? 1 : 2]);
        return end == ESCAPES ? GOES_ON : end;
    }
    case SWITCH: return run_switch(p, n);
    case FOR:
    case WHILE:
    case DO: return run_loop(p, n);
    case BREAK: return BREAKS;
    case CONTINUE: return CONTINUES;
    case RETURN: p->returned = n->parts[0] ? evaluate(p, n->parts[0]) : p->returned; return RETURNS;
    case DISCARD:
        p->is_discarded = true;
        p->has_stopped |= p->loops > 0;
        return ESCAPES;
    default: return GOES_ON;
    }
}

static ending run(pixel *p, const node *first) {
    ending end = GOES_ON;
    for (const node *n = first; n && end == GOES_ON && !p->has_stopped; n = n->next) {
        end = run_one(p, n);
    }
    return end;
}

// --- Quads ---------------------------------------------------------------------------------------

static naive_pixel shade(const tree *t, uint32_t x, uint32_t y, notes *own, const notes *quad) {
    pixel p = {.t = t, .own = own, .quad = quad};
    memcpy(p.slots, t->first_slots, t->slot_count * sizeof(word));
    p.slots[0].f = (float)x + 0.5f;
    p.slots[1].f = (float)y + 0.5f;
    own->count = 0;
    (void)run(&p, t->functions[t->function_count - 1].body);
    naive_pixel result = {p.is_discarded, {{0}}};
    memcpy(result.color, &p.slots[t->variables[t->output].slot], sizeof result.color);
    return result;
}

void naive_draw(const tree *t, naive_pixel pixels[TREE_HEIGHT][TREE_WIDTH]) {
    notes *both = malloc(8 * sizeof *both);
    for (uint32_t quad = 0; quad < TREE_WIDTH * TREE_HEIGHT / 4; quad++) {
        both[4].count = both[5].count = both[6].count = both[7].count = 0;
        bool changed = true;
        for (uint32_t time = 0; changed; time++) {
            notes *now = both + time % 2 * 4, *before = both + (time + 1) % 2 * 4;
            changed = false;
            for (uint32_t i = 0; i < 4; i++) {
                const uint32_t x = 2 * quad % TREE_WIDTH + i % 2;
                const uint32_t y = 2 * quad / TREE_WIDTH * 2 + i / 2;
                pixels[y][x] = shade(t, x, y, &now[i], before);
                changed |=
                    now[i].count != before[i].count ||
                    memcmp(now[i].list, before[i].list, now[i].count * sizeof(struct note)) != 0;
            }
        }
    }
    free(both);
}
