// Makes trees. Every loop has a counter, so each ends. What GLSL would call a constant expression
// is only ever a literal or made of them, since glslang works those out in its own way.
#include "tree.h"

#include "support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A node costs as many times as it may run.
enum { FUNCTION_NODES = 250, FUNCTION_COST = 600, MAIN_COST = 3000, MAX_NESTING = 5 };

typedef struct maker {
    const uint8_t *next, *end;
    tree *t;
    procedure *function;
    const variable *scope, *digest;
    uint32_t last_node, most_cost, repeats, nesting;
    bool derives, discards, in_loop, in_switch;
} maker;

static uint32_t below(maker *m, uint32_t limit) {
    return m->next < m->end ? *m->next++ % limit : 0;
}

static bool one_in(maker *m, uint32_t count) {
    return below(m, count) == count - 1;
}

static bool is_full(const maker *m) {
    return m->t->node_count > m->last_node || m->function->cost > m->most_cost ||
           m->t->variable_count > MAX_VARIABLES - 64 || m->t->slot_count > MAX_SLOTS - 1024;
}

static node *add(maker *m, node_kind kind, const type *t, const node *first, const node *second) {
    assert_true(m->t->node_count < MAX_NODES);
    node *n = &m->t->nodes[m->t->node_count++];
    *n = (node){kind, t, .parts = {first, second}};
    m->function->cost += m->repeats;
    return n;
}

static variable *declare(maker *m, const type *t) {
    variable *v = &m->t->variables[m->t->variable_count];
    *v = (variable){.type = t, .slot = m->t->slot_count, .earlier = m->scope};
    (void)snprintf(v->name, sizeof v->name, "v%u", m->t->variable_count++);
    m->t->slot_count += t->size;
    m->scope = v;
    return v;
}

#define SCALAR(base) type_of(base, 1, 1)

static const type *any_type(maker *m) {
    const uint32_t kind = below(m, 8);
    return kind < 4    ? type_of('f', 1, kind < 2 ? 1 : 2 + below(m, 3))
              : kind == 4 ? SCALAR('i')
                       : &tree_types[below(m, tree_type_count)];
}

static word any_number(maker *m, char base) {
    static const float odd[] = {0,     -0.0f,  1,     -1,      0.5f,    2,       0x1p-140f, 3e38f,
                                1e-7f, -1e10f, 65520, 0x1p31f, 0x1p23f, -126.5f, 127.9f,    1e5f};
    const uint32_t pick = below(m, 256);
    if (base == 'b') {
        return (word){.u = pick % 2};
    }
    if (base == 'f') {
        return (word){.f = one_in(m, 4) ? odd[pick % 2 ? pick / 2 % 6 : pick / 2 % COUNT_OF(odd)]
                                        : ((float)pick - 100) / 37};
    }
    return (word){.u = one_in(m, 8) ? (pick % 3 ? pick * 0x9E3779B1U : INT32_MAX) : pick % 11 - 2};
}

// --- Expressions ---------------------------------------------------------------------------------

static const node *expression(maker *m, const type *t, uint32_t depth);

static const node *whole_number(maker *m, char base, uint32_t number) {
    node *n = add(m, LITERAL, SCALAR(base), NULL, NULL);
    n->number.u = number;
    return n;
}

static const node *named(maker *m, const variable *v) {
    node *n = add(m, VARIABLE, v->type, NULL, NULL);
    n->variable = v;
    return n;
}

// The built-in with this format, and a signature that starts so.
static node *operation(maker *m, const char *format, const char *signature, const type *t,
                       const node *first, const node *second) {
    node *n = add(m, BUILT_IN, t, first, second);
    for (n->builtin = builtins;
         strcmp(n->builtin->format, format) != 0 || !strstr(n->builtin->signatures, signature);) {
        n->builtin++;
    }
    return n;
}

static bool is_constant(const node *n) {
    bool constant = n->kind != VARIABLE && n->kind != CALL && n->kind != FETCH;
    for (int i = 0; constant && n->parts[i]; i++) {
        constant = is_constant(n->parts[i]);
    }
    return constant;
}

static bool is_vector(const type *t) {
    return t->base && t->element && !t->element->count;
}

static bool contains(const type *whole, const type *part, bool writes) {
    bool found = whole == part || (is_vector(whole) && part->element == whole->element &&
                                   is_vector(part) && !(writes && part->size > whole->size));
    for (uint32_t i = 0; !found && i < whole->count; i++) {
        found = contains(part_of(whole, i, NULL), part, writes);
    }
    return found;
}

static const node *varying(maker *m, const type *t, uint32_t depth);

// No component comes twice in one that is written.
static const node *swizzle(maker *m, const node *whole, const type *t, bool writes) {
    node *n = add(m, SWIZZLE, t, whole, NULL);
    for (uint32_t i = 0, taken = 0; i < t->size; i++) {
        uint32_t pick = below(m, whole->type->size);
        while (writes && taken >> pick & 1) {
            pick = (pick + 1) % whole->type->size;
        }
        taken |= 1U << pick;
        n->number.u |= pick << 2 * i;
    }
    return n;
}

static const node *descend(maker *m, const node *whole, const type *t, bool writes,
                           uint32_t depth) {
    const type *own = whole->type;
    if (own == t) {
        return whole;
    }
    if (is_vector(own) && (t->count || !depth || !one_in(m, 4))) {
        return swizzle(m, whole, t, writes);
    }
    uint32_t index = below(m, own->count);
    while (!contains(part_of(own, index, NULL), t, writes)) {
        index = (index + 1) % own->count;
    }
    node *n = add(m, PART, part_of(own, index, NULL), whole, NULL);
    if (own->element) {
        n->parts[1] = depth && !one_in(m, 3) ? varying(m, SCALAR('i'), depth - 1)
                                             : whole_number(m, 'i', index);
    } else {
        n->number.u = index;
    }
    return descend(m, n, t, writes, depth);
}

static bool may_write(const maker *m, const variable *v) {
    return !v->is_read_only && (!m->function->is_pure || v->slot >= m->function->first_slot);
}

// A variable or a part of one, or NULL. Those declared last are likeliest.
static const node *place(maker *m, const type *t, bool writes, uint32_t depth) {
    const variable *found[MAX_VARIABLES];
    uint32_t count = 0;
    for (const variable *v = m->scope; v; v = v->earlier) {
        if (contains(v->type, t, writes) && (!writes || may_write(m, v))) {
            found[count++] = v;
        }
    }
    const uint32_t reach = count > 3 && one_in(m, 2) ? 3 : count;
    return count ? descend(m, named(m, found[below(m, reach)]), t, writes, depth) : NULL;
}

typedef const node *node_maker(maker *m, const type *t, uint32_t depth);

static const node *construct(maker *m, const type *t, uint32_t depth, node_maker *make_part) {
    node *n = add(m, CONSTRUCT, t, NULL, NULL);
    for (uint32_t i = 0, count = 0; i < t->count; count++) {
        const bool takes_two = is_vector(t) && i + 2 <= t->count && one_in(m, 4);
        n->parts[count] =
            make_part(m, takes_two ? type_of(t->base, 1, 2) : part_of(t, i, NULL), depth);
        i += takes_two ? 2 : 1;
    }
    return n;
}

static const node *constant(maker *m, const type *t, uint32_t depth) {
    return t->count ? construct(m, t, depth, constant)
                    : whole_number(m, t->base, any_number(m, t->base).u);
}

// Among the globals is a vector of each base.
static const node *simplest(maker *m, const type *t, uint32_t depth) {
    const node *n = place(m, t, false, depth);
    return n ? n : construct(m, t, 0, simplest);
}

static const node *varying(maker *m, const type *t, uint32_t depth) {
    const node *n = expression(m, t, depth);
    return is_constant(n) ? simplest(m, t, 0) : n;
}

typedef struct sizes {
    uint32_t rows, columns, inner;
    const type *any;
} sizes;

// NULL if the letter stands for no type at these sizes.
static const type *shape_of(char letter, sizes s) {
    switch (letter) {
    case 'A': return s.any;
    case 'X': return type_of('f', 1, s.rows); // and not constant
    case 'C': return s.rows > 1 ? type_of('b', 1, s.rows) : NULL;
    case 'V': return s.rows > 1 ? type_of('f', 1, s.rows) : NULL;
    case 'W': return type_of('f', 1, s.columns);
    case 'M': return type_of('f', s.columns, s.rows);
    case 'T': return s.rows > 1 ? type_of('f', s.rows, s.columns) : NULL;
    case 'Q': return s.rows > 1 ? type_of('f', s.rows, s.rows) : NULL;
    case 'L': return type_of('f', s.inner, s.rows);
    case 'R': return type_of('f', s.columns, s.inner);
    case '2':
    case '3': return type_of('f', 1, (uint32_t)(letter - '0'));
    default: return letter >= 'a' ? SCALAR(letter) : type_of((char)(letter - 'A' + 'a'), 1, s.rows);
    }
}

typedef struct overload {
    const builtin *builtin;
    const char *signature;
    sizes sizes;
} overload;

static bool fits(overload o, const type *t, bool is_compound) {
    bool fitting = shape_of(*o.signature, o.sizes) == t;
    for (const char *letter = o.signature; fitting && *letter > ' '; letter++) {
        fitting = shape_of(*letter, o.sizes);
    }
    const bool is_operator = strncmp(o.builtin->format, "($ ", 3) == 0;
    return fitting && (!is_compound ||
                       (is_operator && t->base != 'b' && shape_of(o.signature[1], o.sizes) == t));
}

// Half of the time it is one of the first few, which are the commonest in real shaders.
static overload any_overload(maker *m, const type *t, bool is_compound) {
    const bool is_matrix = t->count && !is_vector(t);
    sizes s = {is_matrix ? t->element->count : t->size, t->count, 0, NULL};
    s.columns = is_matrix ? s.columns : 2 + below(m, 3);
    s.inner = 2 + below(m, 3);
    s.any = any_type(m);
    const uint32_t free_rows = 1 + below(m, 4);
    overload found[256];
    uint32_t count = 0;
    for (const builtin *f = builtins; f < builtins + builtin_count; f++) {
        for (const char *at = f->signatures; *at; at += strcspn(at, " "), at += *at == ' ') {
            found[count] = (overload){f, at, s};
            found[count].sizes.rows = *at >= 'a' ? free_rows : s.rows;
            count += fits(found[count], t, is_compound);
        }
    }
    return count ? found[below(m, count > 12 && one_in(m, 2) ? 12 : count)] : (overload){0};
}

static const node *built_in(maker *m, const type *t, uint32_t depth) {
    const overload o = any_overload(m, t, false);
    if (!o.builtin) {
        return simplest(m, t, depth);
    }
    node *n = add(m, BUILT_IN, t, NULL, NULL);
    n->builtin = o.builtin;
    for (int i = 0; o.signature[i + 1] > ' '; i++) {
        const char letter = o.signature[i + 1];
        const bool must_vary = letter == 'X' || (o.signature[i + 2] <= ' ' && is_constant(n));
        n->parts[i] = (must_vary ? varying : expression)(m, shape_of(letter, o.sizes), depth);
    }
    return n;
}

// NULL if the function is too dear, or there is no place for a result.
static const node *call(maker *m, const procedure *f, uint32_t depth) {
    if (m->function->cost + f->cost * m->repeats > 2 * m->most_cost) {
        return NULL;
    }
    node *n = add(m, CALL, f->result, NULL, NULL);
    n->function = f;
    n->number.u = m->t->slot_count;
    m->function->cost += f->cost * m->repeats;
    for (int i = 0; f->parameters[i]; i++) {
        m->t->slot_count += f->is_pure ? 0 : f->parameters[i]->type->size;
    }
    for (int i = 0; f->parameters[i]; i++) {
        const variable *v = f->parameters[i];
        n->parts[i] =
            v->passing == BY_VALUE ? expression(m, v->type, depth) : place(m, v->type, true, 1);
        if (!n->parts[i]) {
            return NULL;
        }
    }
    return n;
}

static const procedure *any_function(maker *m) {
    const uint32_t count = (uint32_t)(m->function - m->t->functions);
    return count ? &m->t->functions[below(m, count)] : NULL;
}

static const node *choice(maker *m, const type *t, uint32_t depth) {
    node *n = add(m, CHOICE, t, varying(m, SCALAR('b'), depth), NULL);
    n->number.u = t == SCALAR('b') ? below(m, 3) : TERNARY;
    n->parts[1] = expression(m, t, depth);
    n->parts[2] = n->number.u == TERNARY ? expression(m, t, depth) : NULL;
    return n;
}

// Something larger, or NULL.
static const node *container(maker *m, const type *t, uint32_t depth) {
    const type *any = &tree_types[below(m, tree_type_count)], *texel = type_of('f', 1, 4);
    const procedure *f = any_function(m);
    if (f && f->is_pure && contains(f->result, t, false) && !one_in(m, 4)) {
        return call(m, f, depth);
    }
    if (contains(any, t, false)) {
        return (one_in(m, 2) ? constant : expression)(m, any, depth);
    }
    return contains(texel, t, false) && one_in(m, 2)
               ? add(m, FETCH, texel, expression(m, type_of('i', 1, 2), depth), NULL)
               : NULL;
}

static const node *expression(maker *m, const type *t, uint32_t depth) {
    if (depth == 0 || is_full(m)) {
        return one_in(m, 4) ? constant(m, t, 0) : simplest(m, t, 0);
    }
    const uint32_t kind = below(m, 16);
    if (kind < 2) {
        return simplest(m, t, depth);
    }
    if (kind == 2 && t->count) {
        return construct(m, t, depth - 1, expression);
    }
    if (kind == 3 && (t->base || !t->element)) {
        return choice(m, t, depth - 1);
    }
    if (kind == 4 && m->derives && t->base == 'f' && (is_vector(t) || !t->count)) {
        node *n = add(m, DERIVE, t, varying(m, t, depth - 1), NULL);
        n->number.u = below(m, 2);
        return n;
    }
    const node *whole = kind == 5 || kind == 6 ? container(m, t, depth - 1) : NULL;
    return whole     ? descend(m, whole, t, false, depth)
           : t->base ? built_in(m, t, depth - 1)
                     : expression(m, t, depth - 1);
}

// --- Statements ----------------------------------------------------------------------------------

typedef struct list {
    node *first, *last;
} list;

static node *append(list *l, node *n) {
    *(l->last ? &l->last->next : &l->first) = n;
    return l->last = n;
}

static void add_statements(maker *m, list *l, uint32_t count);

// Half of them part the pixels in large groups, so that whole vectors skip a branch.
static const node *condition(maker *m) {
    if (one_in(m, 2)) {
        return varying(m, SCALAR('b'), 2);
    }
    const node *at = swizzle(m, named(m, m->t->variables), SCALAR('f'), false);
    const node *edge = whole_number(m, 'f', (word){.f = (float)below(m, 12)}.u);
    return operation(m, one_in(m, 2) ? "($ < $)" : "($ > $)", "bff", SCALAR('b'), at, edge);
}

static const node *low_bits(maker *m, uint32_t mask) {
    const node *any = varying(m, SCALAR('i'), 2);
    return operation(m, "($ & $)", "III", SCALAR('i'), any, whole_number(m, 'i', mask));
}

static node *compound(maker *m, const char *format, const char *signature, const variable *v,
                      const node *operand) {
    node *n = operation(m, format, signature, NULL, named(m, v), operand);
    n->kind = ASSIGN;
    return n;
}

// Mixes a number into the digest, so that it reaches the output.
static void observe(maker *m, list *l, const node *n) {
    while (n->type->count) {
        n = descend(m, n, part_of(n->type, below(m, n->type->count), NULL), false, 0);
    }
    const bool is_float = n->type->base == 'f';
    n = n->type->base == 'u' ? n
                             : operation(m, is_float ? "floatBitsToUint($)" : "#($)",
                                         is_float ? "UF" : "UI", SCALAR('u'), n, NULL);
    append(l, compound(m, "($ * $)", "UUU", m->digest, whole_number(m, 'u', 0x9E3779B1)));
    append(l, compound(m, "($ + $)", "UUU", m->digest, n));
}

static void add_declaration(maker *m, list *l, const type *t, const node *first) {
    append(l, add(m, DECLARE, NULL, first, NULL))->variable = declare(m, t);
    if (!m->function->is_pure && one_in(m, 2)) {
        observe(m, l, named(m, m->scope));
    }
}

static void add_assignment(maker *m, list *l) {
    const type *t = any_type(m);
    const node *to = place(m, t, true, 2);
    if (!to) {
        add_declaration(m, l, t, one_in(m, 4) ? NULL : expression(m, t, 3));
        return;
    }
    const overload o = t->base && one_in(m, 2) ? any_overload(m, t, true) : (overload){0};
    const node *from = expression(m, o.builtin ? shape_of(o.signature[2], o.sizes) : t, 3);
    append(l, add(m, ASSIGN, NULL, to, from))->builtin = o.builtin;
}

// Two channels show the digest.
static void add_output(maker *m, list *l) {
    const type *pair = type_of('f', 1, 2);
    const node *halves = operation(m, "unpackUnorm2x16($)", "2u", pair, named(m, m->digest), NULL);
    const node *output = named(m, &m->t->variables[m->t->output]);
    const node *color = add(m, CONSTRUCT, output->type, halves, expression(m, pair, 1));
    append(l, add(m, ASSIGN, NULL, output, color));
}

static void add_jump(maker *m, list *l) {
    const uint32_t kind = below(m, 8);
    if (kind < 3 && (m->in_loop || m->in_switch)) {
        append(l, add(m, BREAK, NULL, NULL, NULL));
    } else if (kind < 5 && m->in_loop) {
        append(l, add(m, CONTINUE, NULL, NULL, NULL));
    } else if (kind > 5 && m->discards) {
        append(l, add(m, DISCARD, NULL, NULL, NULL));
    } else if (m->function->result || kind == 5) {
        const type *t = m->function->result;
        if (!t) {
            add_output(m, l);
        }
        append(l, add(m, RETURN, NULL, t ? expression(m, t, 2) : NULL, NULL));
    }
}

static void add_block(maker *m, list *l, bool jumps) {
    const variable *scope = m->scope;
    m->nesting++;
    add_statements(m, l, 1 + below(m, 3));
    if (jumps) {
        add_jump(m, l);
    }
    m->nesting--;
    m->scope = scope;
}

// One of its ways always goes on.
static void add_if(maker *m, list *l) {
    node *n = append(l, add(m, IF, NULL, condition(m), NULL));
    const uint32_t jumping = below(m, 4);
    for (uint32_t way = 1, count = 1 + below(m, 2); way <= count; way++) {
        list body = {0};
        add_block(m, &body, jumping == way || jumping == way + 2);
        n->parts[way] = body.first;
    }
}

static void add_switch(maker *m, list *l) {
    node *n = append(l, add(m, SWITCH, NULL, low_bits(m, 7), NULL));
    const bool in_switch = m->in_switch;
    m->in_switch = true;
    list body = {0};
    const uint32_t count = 1 + below(m, 4), first = below(m, 8), otherwise = below(m, 5);
    for (uint32_t i = 0; i < count; i++) {
        append(&body, add(m, i == otherwise ? DEFAULT : CASE, NULL, NULL, NULL))->number.u =
            (first + 3 * i) % 8;
        if (!one_in(m, 5)) {
            add_block(m, &body, i + 1 < count && one_in(m, 2));
        }
    }
    append(&body, add(m, BREAK, NULL, NULL, NULL));
    n->parts[1] = body.first;
    m->in_switch = in_switch;
}

// Some are short enough to be unrolled, some too long, and some end when each pixel says.
static void add_loop(maker *m, list *l) {
    const uint32_t kind = below(m, 4), repeats = m->repeats;
    const uint32_t turns = kind == 3 && repeats == 1 ? 35 : kind == 0 ? 1 + below(m, 3) : 3;
    node *start = append(l, add(m, DECLARE, NULL, whole_number(m, 'i', 0), NULL));
    variable *counter = declare(m, SCALAR('i'));
    counter->is_read_only = true;
    start->variable = counter;
    const bool in_loop = m->in_loop;
    m->repeats *= turns;
    const node *limit = kind == 1 || kind == 2 ? low_bits(m, 3) : whole_number(m, 'i', turns);
    node *goes_on = operation(m, "($ < $)", "bii", SCALAR('b'), named(m, counter), limit);
    if (one_in(m, 4)) {
        goes_on = add(m, CHOICE, SCALAR('b'), goes_on, condition(m));
        goes_on->number.u = LOGICAL_AND;
    }
    node *n = append(l, add(m, FOR + below(m, 3), NULL, goes_on, NULL));
    list body = {0}, step = {0};
    append(n->kind == FOR ? &step : &body,
           compound(m, "($ + $)", "III", counter, whole_number(m, 'i', 1)));
    m->in_loop = true;
    add_block(m, &body, false);
    if (one_in(m, 16)) {
        append(&body, add(m, BREAK + below(m, 2), NULL, NULL, NULL));
    }
    n->parts[1] = body.first;
    n->parts[2] = step.first;
    m->in_loop = in_loop;
    m->repeats = repeats;
}

// A function that writes outside itself is called only here, where the order of effects is plain.
static void add_call(maker *m, list *l) {
    const procedure *f = any_function(m);
    const node *n = f && (f->is_pure || !m->function->is_pure) ? call(m, f, 1) : NULL;
    if (n) {
        add_declaration(m, l, f->result, n);
    }
}

static void add_statements(maker *m, list *l, uint32_t count) {
    for (uint32_t i = 0; i < count && !is_full(m); i++) {
        const uint32_t kind = below(m, m->nesting < MAX_NESTING ? 16 : 8);
        const type *t = any_type(m);
        if (kind < 3) {
            add_assignment(m, l);
        } else if (kind < 5) {
            add_declaration(m, l, t, one_in(m, 6) ? NULL : expression(m, t, 3));
        } else if (kind < 7 && !m->function->is_pure) {
            observe(m, l, varying(m, t, 2));
        } else {
            (kind < 9 ? add_call : kind < 12 ? add_if : kind < 13 ? add_switch : add_loop)(m, l);
        }
    }
}

// --- Shaders -------------------------------------------------------------------------------------

static void begin_function(maker *m, uint32_t most_cost, uint32_t most_nodes) {
    m->function = &m->t->functions[m->t->function_count++];
    m->function->first_slot = m->t->slot_count;
    m->most_cost = most_cost;
    m->last_node = m->t->node_count + most_nodes;
    m->scope = &m->t->variables[m->t->global_end - 1];
}

static void add_function(maker *m) {
    begin_function(m, FUNCTION_COST, FUNCTION_NODES / 2);
    procedure *f = m->function;
    f->result = any_type(m);
    f->is_pure = one_in(m, 2);
    for (uint32_t i = 0, count = below(m, 4); i < count; i++) {
        variable *v = declare(m, any_type(m));
        v->passing = f->is_pure ? BY_VALUE : below(m, 3);
        f->parameters[i] = v;
    }
    list body = {0};
    add_statements(m, &body, 1 + below(m, 4));
    append(&body, add(m, RETURN, NULL, expression(m, f->result, 2), NULL));
    f->body = body.first;
    f->end_slot = m->t->slot_count;
}

// The four vectors among the globals start as the pixel's texel.
static void start_vectors(maker *m, list *l) {
    const variable *floats = m->digest + 1;
    const node *at =
        operation(m, "#($)", "IF", type_of('i', 1, 2), named(m, m->t->variables), NULL);
    append(l, add(m, ASSIGN, NULL, named(m, floats), add(m, FETCH, floats->type, at, NULL)));
    static const char *const conversions[][2] = {
        {"#($)", "IF"}, {"floatBitsToUint($)", "UF"}, {"#($)", "BI"}};
    for (int i = 0; i < 3; i++) {
        const node *converted = operation(m, conversions[i][0], conversions[i][1],
                                          floats[i + 1].type, named(m, floats + (i == 2)), NULL);
        append(l, add(m, ASSIGN, NULL, named(m, floats + i + 1), converted));
    }
}

static void add_main(maker *m) {
    begin_function(m, MAIN_COST, 2 * FUNCTION_NODES);
    list body = {0};
    start_vectors(m, &body);
    add_statements(m, &body, 4 + below(m, 8));
    for (const variable *v = m->scope; v != m->digest; v = v->earlier) {
        if (!one_in(m, 4)) {
            observe(m, &body, named(m, v));
        }
    }
    add_output(m, &body);
    m->function->body = body.first;
}

static void add_uniform(maker *m) {
    const type *t = any_type(m);
    const char base = (char)(t->base ? t->base : t->element ? t->element->base : 0);
    variable *v = declare(m, base ? t : SCALAR('f'));
    v->is_read_only = true;
    for (uint32_t i = 0; i < v->type->size; i++) {
        m->t->first_slots[v->slot + i] = any_number(m, (char)(base ? base : 'f'));
    }
}

static void add_globals(maker *m) {
    variable *place_of_pixel = declare(m, type_of('f', 1, 2));
    place_of_pixel->is_read_only = true;
    (void)snprintf(place_of_pixel->name, sizeof place_of_pixel->name, "gl_FragCoord.xy");
    for (uint32_t count = below(m, 4); count > 0; count--) {
        add_uniform(m);
    }
    m->t->output = m->t->variable_count;
    // It is out of scope, since glslang lets no variable index an output in ES, even a vector.
    m->scope = declare(m, type_of('f', 1, 4))->earlier;
    variable *digest = declare(m, SCALAR('u'));
    digest->is_read_only = true;
    m->digest = digest;
    for (const char *base = "fiub"; *base; base++) {
        (void)declare(m, type_of(*base, 1, 4));
    }
    for (uint32_t count = below(m, 3); count > 0; count--) {
        (void)declare(m, any_type(m));
    }
    m->t->global_end = m->t->variable_count;
}

static void fill_texels(tree *t, uint32_t seed) {
    random_source source = {seed};
    for (word *w = t->texels[0][0]; w < (word *)(t->texels + TREE_HEIGHT); w++) {
        const uint32_t kind = random_below(&source, 32);
        w->u = random_bits(&source);
        w->f = kind == 0   ? w->f
               : kind == 1 ? (w->u % 2 ? INFINITY : NAN)
               : kind < 8  ? (float)(w->u % 16) / 2 - 4
                           : random_between(&source, -2, 6);
    }
}

tree *tree_of_bytes(const uint8_t *bytes, size_t size) {
    maker m = {bytes, bytes + size, calloc(1, sizeof(tree)), .repeats = 1};
    m.t->is_desktop = one_in(&m, 4);
    m.derives = one_in(&m, 3);
    m.discards = one_in(&m, 3);
    fill_texels(m.t, below(&m, 256));
    add_globals(&m);
    for (uint32_t count = below(&m, MAX_FUNCTIONS); count > 0; count--) {
        add_function(&m);
    }
    add_main(&m);
    return m.t;
}

tree *tree_of_seed(uint32_t seed) {
    uint8_t bytes[8192];
    random_source source = {seed};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_below(&source, 256);
    }
    return tree_of_bytes(bytes, sizeof bytes);
}

bool tree_trim(node *n) {
    const variable *written = n->kind == ASSIGN ? n->parts[0]->variable : n->variable;
    if (n->kind < DECLARE || n->kind == CASE || n->kind == DEFAULT || n->kind == RETURN ||
        (written && written->is_read_only && written->type->base == 'i')) {
        return false;
    }
    n->kind = n->kind == DECLARE ? DECLARE : EMPTY;
    n->parts[0] = NULL;
    return true;
}
