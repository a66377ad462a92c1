// From names to objects: section 2.3 and appendix D of ES 3.0. A program may pick any 32-bit name,
// so a table is a hash with linear probing. Fresh names count up, and are not used twice.
#include "context.h"

#include <stdlib.h>
#include <string.h>

static void clear_names(void *self) {
    name_table *table = self;
    for (uint32_t slot = 0; slot < table->capacity; slot++) {
        kt_drv_release(table->slots[slot]);
    }
    free(table->slots);
}

static uint32_t home_of(const name_table *table, GLuint name) {
    return (uint32_t)((uint64_t)(name * 0x9E3779B9U) * table->capacity >> 32);
}

// The slot that has the name, or the empty one where it would go.
static uint32_t slot_of(const name_table *table, GLuint name) {
    uint32_t slot = home_of(table, name);
    while (table->slots[slot] && table->slots[slot]->name != name) {
        slot = (slot + 1) & (table->capacity - 1);
    }
    return slot;
}

static bool grow(name_table *table) {
    const name_table old = *table;
    const uint32_t capacity = old.capacity ? 2 * old.capacity : 16;
    gl_object **slots = capacity ? calloc(capacity, sizeof(gl_object *)) : NULL;
    if (!slots) {
        return false;
    }
    table->slots = slots;
    table->capacity = capacity;
    for (uint32_t slot = 0; slot < old.capacity; slot++) {
        if (old.slots[slot]) {
            slots[slot_of(table, old.slots[slot]->name)] = old.slots[slot];
        }
    }
    free(old.slots);
    return true;
}

name_table *kt_drv_create_names(void) {
    name_table *table = kt_drv_create(sizeof *table, clear_names);
    if (table && !grow(table)) {
        kt_drv_release(table);
        return NULL;
    }
    return table;
}

static void clear_object(void *self) {
    gl_object *object = self;
    if (object->class->clear) {
        object->class->clear(object);
    }
    free(object->label);
}

void *kt_drv_create_object(const gl_class *class) {
    gl_object *object = kt_drv_create(class->size, clear_object);
    if (object && class->initial) {
        const resource counted = object->resource;
        memcpy(object, class->initial, class->size);
        object->resource = counted;
    }
    if (object) {
        object->class = class;
    }
    return object;
}

void *kt_drv_find(gl_context *gl, const gl_class *class, GLuint name) {
    const name_table *table = gl->names[class->space];
    gl_object *object = table->slots[slot_of(table, name)];
    return object && object->class == class ? object : NULL;
}

void *kt_drv_add_object(gl_context *gl, const gl_class *class, GLuint name) {
    name_table *table = gl->names[class->space];
    const bool has_room = table->count < table->capacity / 2 || grow(table);
    gl_object *object = has_room ? kt_drv_create_object(class) : NULL;
    if (!ALLOCATED(object)) {
        return NULL;
    }
    while (!name || table->slots[slot_of(table, name)]) {
        name = ++table->last_name;
    }
    object->name = name;
    table->count++;
    return table->slots[slot_of(table, name)] = object;
}

void kt_drv_forget(gl_context *gl, gl_object *object) {
    name_table *table = gl->names[object->class->space];
    const uint32_t mask = table->capacity - 1;
    uint32_t gap = slot_of(table, object->name);
    // Those that were pushed past the gap move back into it.
    for (uint32_t slot = (gap + 1) & mask; table->slots[slot]; slot = (slot + 1) & mask) {
        if (((slot - home_of(table, table->slots[slot]->name)) & mask) >= ((slot - gap) & mask)) {
            table->slots[gap] = table->slots[slot];
            gap = slot;
        }
    }
    table->slots[gap] = NULL;
    table->count--;
    kt_drv_release(object);
}

void *kt_drv_bindable(gl_context *gl, const gl_class *class, GLuint name) {
    gl_object *object = kt_drv_find(gl, class, name);
    if (!object && name &&
        ALLOWED(!is_core(gl), "there is no %s %u; the core profile takes only names from glGen",
                class->noun, name)) {
        object = kt_drv_add_object(gl, class, name);
    }
    if (object) {
        object->exists = true;
    }
    return object;
}

void *kt_drv_generated(gl_context *gl, const gl_class *class, GLuint name) {
    return ALLOWED(kt_drv_find(gl, class, name), "there is no %s %u", class->noun, name)
               ? kt_drv_bindable(gl, class, name)
               : NULL;
}

void kt_drv_generate(gl_context *gl, const gl_class *class, GLsizei count, GLuint *names) {
    if (NOT_NEGATIVE(count) && (count == 0 || GIVEN(names))) {
        for (GLsizei index = 0; index < count; index++) {
            names[index] = name_of(kt_drv_add_object(gl, class, 0));
        }
    }
}

void kt_drv_delete(gl_context *gl, const gl_class *class, GLsizei count, const GLuint *names) {
    if (!NOT_NEGATIVE(count) || (count > 0 && !GIVEN(names))) {
        return;
    }
    for (GLsizei index = 0; index < count; index++) {
        gl_object *object = kt_drv_find(gl, class, names[index]);
        if (object && class->unbind) {
            class->unbind(gl, object);
        }
        if (object) {
            kt_drv_forget(gl, object);
        }
    }
}

GLboolean kt_drv_exists(gl_context *gl, const gl_class *class, GLuint name) {
    const gl_object *object = kt_drv_find(gl, class, name);
    return object && object->exists;
}
