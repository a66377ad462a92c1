// Each change holds the other state of one thing, so undoing it and redoing it are the same swap.
#include "world.h"

#include <stdlib.h>
#include <string.h>

typedef enum change_kind { VALUE, TABLE, COMPONENT, ENTITY } change_kind;

typedef struct change {
    change_kind kind;
    kt_entity *entity;
    bool absent; // the entity is out of the scene
    kt_component_kind slot;
    kt_component *component; // that has the value; or the slot's other content
    const kt_property *property;
    const kt_component_type *table; // of a <shader>, which changes with its name; or the value's
    kt_fields set;                  // of the whole component
    union {
        float numbers[16];
        float *many; // in place of more `numbers` than fit
        char *text;
        kt_numbers list;
    } value;
} change;

typedef struct step {
    struct step *before, *after;
    kt_array changes;
    uint64_t version;
} step;

struct kt_undo {
    kt_scene *scene;
    step start, *done; // the steps after `done` can be redone
    kt_array open;
    uint64_t versions;
    bool lost;
};

static size_t field_size(const kt_property *property) {
    if (property->type >= KT_PROPERTY_TEXT) {
        return sizeof(char *);
    }
    if (property->type == KT_PROPERTY_LIST) {
        return sizeof(kt_numbers);
    }
    return property->type <= KT_PROPERTY_INT ? sizeof(int32_t) : property->width * sizeof(float);
}

static bool is_long(const change *c) {
    return field_size(c->property) > sizeof c->value;
}

static void *held_value(change *c) {
    return is_long(c) ? (void *)c->value.many : &c->value;
}

static void swap_value(change *c) {
    const change old = *c;
    const size_t offset = c->property->offset;
    unsigned char *field = c->component->state + offset, *held = held_value(c);
    for (size_t i = 0; i < field_size(c->property); i++) {
        const unsigned char byte = field[i];
        field[i] = held[i];
        held[i] = byte;
    }
    c->set = c->component->set;
    kt_fields_put(&c->component->set, offset, kt_fields_have(&old.set, offset));
}

static void swap(change *c) {
    c->entity->scene->revision++;
    if (c->kind == VALUE) {
        swap_value(c);
    } else if (c->kind == TABLE) {
        const change old = *c;
        c->table = c->component->type;
        c->set = c->component->set;
        c->component->type = old.table;
        c->component->set = old.set;
    } else if (c->kind == COMPONENT) {
        kt_component *present = c->entity->components[c->slot];
        c->entity->components[c->slot] = c->component;
        c->component = present;
    } else {
        (c->absent ? kt_entity_link : kt_entity_unlink)(c->entity);
        c->absent = !c->absent;
    }
}

static void swap_backwards(const kt_array *changes) {
    for (uint32_t i = changes->count; i-- > 0;) {
        swap((change *)changes->items + i);
    }
}

static void release(change *c) {
    if (c->kind == COMPONENT) {
        kt_component_destroy(c->component);
    } else if (c->kind == ENTITY) {
        kt_entity_free(c->absent ? c->entity : NULL);
    } else if (c->kind == VALUE && c->property->type >= KT_PROPERTY_TEXT) {
        free(c->value.text);
    } else if (c->kind == VALUE && c->property->type == KT_PROPERTY_LIST) {
        free(c->value.list.values);
    } else if (c->kind == VALUE && is_long(c)) {
        free(c->value.many);
    }
}

static void release_all(kt_array *changes) {
    for (uint32_t i = 0; i < changes->count; i++) {
        release((change *)changes->items + i);
    }
    free(changes->items);
    *changes = (kt_array){0};
}

static void drop_after(step *last) {
    for (step *s = last->after, *next; s; s = next) {
        next = s->after;
        release_all(&s->changes);
        free(s);
    }
    last->after = NULL;
}

static void forget(kt_undo *undo) {
    release_all(&undo->open);
    drop_after(&undo->start);
    undo->done = &undo->start;
    undo->start.version = ++undo->versions;
    undo->lost = false;
}

kt_undo *kt_undo_create(kt_scene *scene, kt_error *error) {
    kt_undo *undo = calloc(1, sizeof *undo);
    if (!undo) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    undo->scene = scene;
    undo->done = &undo->start;
    return undo;
}

void kt_undo_destroy(kt_undo *undo) {
    if (undo) {
        undo->scene->recording = NULL;
        forget(undo);
        free(undo);
    }
}

static bool note(kt_undo *undo, change c) {
    change *slot = undo ? KT_PUSH(&undo->open, change, NULL) : NULL;
    if (slot) {
        *slot = c;
    } else if (undo) {
        undo->lost = true;
    }
    return slot;
}

// Replaces the value's pointer, if it has one, with a copy of what that points to.
static bool own_value(change *c) {
    if (c->property->type >= KT_PROPERTY_TEXT && c->value.text) {
        c->value.text = strdup(c->value.text);
        return c->value.text;
    }
    if (c->property->type == KT_PROPERTY_LIST && c->value.list.count) {
        const size_t size = c->value.list.count * sizeof(float);
        float *copy = malloc(size);
        c->value.list.values = copy ? memcpy(copy, c->value.list.values, size) : NULL;
        return copy;
    }
    return true;
}

void kt_undo_note_value(kt_component *component, const kt_property *property) {
    kt_undo *undo = component->entity->scene->recording;
    if (!undo) {
        return;
    }
    change c = {.kind = VALUE,
                .entity = component->entity,
                .component = component,
                .property = property,
                .table = component->type,
                .set = component->set};
    if (is_long(&c) && !(c.value.many = malloc(field_size(property)))) {
        undo->lost = true;
        return;
    }
    memcpy(held_value(&c), component->state + property->offset, field_size(property));
    if (!own_value(&c) || !note(undo, c)) {
        release(&c);
        undo->lost = true;
    }
}

void kt_undo_note_table(kt_component *component) {
    note(component->entity->scene->recording, (change){.kind = TABLE,
                                                       .entity = component->entity,
                                                       .component = component,
                                                       .table = component->type,
                                                       .set = component->set});
}

bool kt_undo_note_component(kt_entity *entity, kt_component_kind kind) {
    return note(entity->scene->recording, (change){.kind = COMPONENT,
                                                   .entity = entity,
                                                   .slot = kind,
                                                   .component = entity->components[kind]});
}

bool kt_undo_note_entity(kt_entity *entity, bool leaving) {
    return note(entity->scene->recording,
                (change){.kind = ENTITY, .entity = entity, .absent = leaving});
}

void kt_undo_begin(kt_undo *undo) {
    undo->scene->recording = undo;
}

void kt_undo_cancel(kt_undo *undo) {
    KT_STANDARD_MODE;
    undo->scene->recording = NULL;
    if (undo->lost) {
        forget(undo);
    }
    swap_backwards(&undo->open);
    release_all(&undo->open);
}

static bool holds_value(const kt_array *changes, const change *wanted) {
    const change *all = changes->items;
    for (uint32_t i = 0; wanted->kind == VALUE && i < changes->count; i++) {
        if (all[i].component == wanted->component && all[i].property == wanted->property) {
            return true;
        }
    }
    return false;
}

// Only the first value of each property matters, so a long drag takes no more room than a short
// one.
static bool move_changes(kt_array *from, kt_array *to) {
    bool moved = true;
    for (uint32_t i = 0; i < from->count; i++) {
        change *c = (change *)from->items + i, *slot = NULL;
        if (!holds_value(to, c)) {
            slot = KT_PUSH(to, change, NULL);
            moved = moved && slot;
        }
        if (slot) {
            *slot = *c;
        } else {
            release(c);
        }
    }
    from->count = 0;
    return moved;
}

static bool add_step(kt_undo *undo) {
    step *added = malloc(sizeof *added);
    if (added) {
        *added = (step){.before = undo->done, .changes = undo->open};
        undo->open = (kt_array){0};
        undo->done = undo->done->after = added;
    }
    return added;
}

bool kt_undo_commit(kt_undo *undo, bool join, kt_error *error) {
    undo->scene->recording = NULL;
    if (!undo->open.count && !undo->lost) {
        return true;
    }
    drop_after(undo->done);
    join = join && undo->done != &undo->start;
    if (undo->lost || !(join ? move_changes(&undo->open, &undo->done->changes) : add_step(undo))) {
        forget(undo);
        return KT_FAIL(error, "out of memory: the steps to undo are lost");
    }
    undo->done->version = ++undo->versions;
    return true;
}

bool kt_undo_back(kt_undo *undo) {
    KT_STANDARD_MODE;
    if (undo->done == &undo->start) {
        return false;
    }
    swap_backwards(&undo->done->changes);
    undo->done = undo->done->before;
    return true;
}

bool kt_undo_forward(kt_undo *undo) {
    KT_STANDARD_MODE;
    if (!undo->done->after) {
        return false;
    }
    undo->done = undo->done->after;
    for (uint32_t i = 0; i < undo->done->changes.count; i++) {
        swap((change *)undo->done->changes.items + i);
    }
    return true;
}

uint64_t kt_undo_version(const kt_undo *undo) {
    return undo->done->version;
}

bool kt_undo_has_steps(const kt_undo *undo) {
    return undo->start.after;
}

// Tells whether the table has a twin among the scene's new shaders, and with `moving` takes it.
static bool follow(const kt_scene *scene, const kt_component_type **table, bool moving) {
    const kt_component_type *twin = kt_shader_twin(scene, *table);
    *table = moving ? twin : *table;
    return twin;
}

static const kt_property *property_at(const kt_component_type *table, uint32_t offset) {
    const kt_property *property = table->properties;
    while (property->offset != offset) {
        property++;
    }
    return property;
}

// The scene itself has seen to the shaders that are in it.
static bool follow_change(const kt_scene *scene, change *c, bool moving) {
    if (c->kind == COMPONENT || c->kind == ENTITY) {
        kt_component *out = c->kind == COMPONENT ? c->component
                            : c->absent          ? c->entity->components[KT_COMPONENT_SHADER]
                                                 : NULL;
        return !out || out->kind != KT_COMPONENT_SHADER || follow(scene, &out->type, moving);
    }
    if (c->component->kind != KT_COMPONENT_SHADER) {
        return true;
    }
    const bool follows = follow(scene, &c->table, moving);
    if (moving && c->kind == VALUE) {
        c->property = property_at(c->table, c->property->offset);
    }
    return follows;
}

static bool follow_steps(kt_undo *undo, bool moving) {
    bool follows = true;
    for (const step *s = undo->start.after; follows && s; s = s->after) {
        for (uint32_t i = 0; follows && i < s->changes.count; i++) {
            follows = follow_change(undo->scene, (change *)s->changes.items + i, moving);
        }
    }
    return follows;
}

bool kt_undo_use_shaders(kt_undo *undo, const kt_shader_list *shaders, bool *kept,
                         kt_error *error) {
    kt_shader_type *old = undo->scene->shader_types;
    if (!kt_scene_swap_shaders(undo->scene, shaders, error)) {
        return false;
    }
    *kept = follow_steps(undo, false) && follow_steps(undo, true);
    if (!*kept) {
        forget(undo);
    }
    kt_shader_types_free(old);
    return true;
}
