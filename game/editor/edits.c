// Every change to the scene. Each is made, tried by building the frame, and then kept or taken
// back.
#include "editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The open section stays open, if the selection has that component.
static kt_component_kind section_for(const kt_editor *editor) {
    const kt_entity *entity = editor->selected;
    if (!entity || editor->document.host->classic || editor->open == KT_COMPONENT_KIND_COUNT ||
        kt_entity_component(entity, editor->open)) {
        return editor->open;
    }
    return entity == kt_scene_root(editor->document.scene) ? KT_COMPONENT_SCENE
                                                           : KT_COMPONENT_TRANSFORM;
}

void kt_editor_select(kt_editor *editor, kt_entity *entity) {
    if (editor->selected != entity) {
        editor->selected = entity;
        editor->open = section_for(editor);
        editor->grip = KT_NO_GRIP;
        editor->refusal.message[0] = '\0';
        kt_host_redraw(editor->document.host);
    }
}

// A factory that fails has still had its turn, so a second call goes on to the next entity.
void kt_editor_bind(const kt_editor *editor) {
    size_t count = 0;
    const kt_factory *factories = editor->is_level ? kt_level_factories(&count) : NULL;
    for (size_t i = 0; i < count; i += kt_scene_bind(editor->document.scene, &factories[i], NULL)) {
    }
}

static kt_error *begin(kt_editor *editor) {
    kt_undo_begin(editor->document.undo);
    editor->stairs = editor->is_level ? kt_level_stairs(editor->document.scene) : KT_NOWHERE;
    return &editor->refusal;
}

// With `strict`, a file that cannot be loaded is refused even where others have stand-ins.
static bool refresh(kt_editor *editor, bool strict, kt_error *error) {
    const kt_frame *frame = kt_host_scene_frame(editor->document.host, error);
    if (!frame || !kt_frame_validate(frame, error)) {
        return false;
    }
    kt_error why;
    if (strict && kt_scene_stand_ins(editor->document.scene, &why) > editor->document.stand_ins) {
        return KT_FAIL(error, "%s", why.message);
    }
    kt_document_edited(&editor->document);
    kt_rig_attach(&editor->rig, editor->document.host, editor->document.scene);
    kt_host_redraw(editor->document.host);
    return true;
}

static bool finish(kt_editor *editor, bool made, const void *gesture) {
    kt_undo *undo = editor->document.undo;
    const uint64_t version = kt_undo_version(undo);
    made =
        made && (!editor->is_level || editor->document.host->classic ||
                 kt_level_follow_stairs(editor->document.scene, editor->stairs, &editor->refusal));
    if (!made || !refresh(editor, true, &editor->refusal)) {
        kt_undo_cancel(undo);
        refresh(editor, false, NULL);
        return false;
    }
    editor->refusal.message[0] = '\0';
    kt_undo_commit(undo, gesture && gesture == editor->gesture, &editor->refusal);
    editor->gesture = kt_undo_version(undo) != version ? gesture : editor->gesture;
    return true;
}

static bool is_valid(const kt_editor *editor) {
    return kt_scene_check(editor->document.scene, NULL);
}

// Some flags may be true on one entity only, as a camera's `active`. Raising one lowers the others.
static bool lower_other_flags(kt_editor *editor, kt_component_kind kind, const kt_property *flag) {
    bool lowered = true;
    for (kt_entity *e = kt_scene_first(editor->document.scene); e; e = kt_entity_next(e)) {
        kt_component *other = kt_entity_component(e, kind);
        if (other && e != editor->selected && kt_property_get(other, flag).integer) {
            lowered = lowered && kt_property_set(other, flag, (kt_value){0}, &editor->refusal);
        }
    }
    return lowered;
}

// A new component may not be valid as it is. Tries each optional property at its default, as a
// mesh's shape, and each flag lowered, as a second camera's `active`.
static void complete(const kt_editor *editor, kt_component *component) {
    const kt_component_type *type = kt_component_describe(component);
    for (uint32_t i = 0; i < type->property_count && !is_valid(editor); i++) {
        const kt_property *property = &type->properties[i];
        const bool is_flag = property->type == KT_PROPERTY_BOOL;
        const bool was_set = kt_property_is_set(component, property);
        const kt_value before = kt_property_get(component, property);
        if (!is_flag && (!property->optional || was_set)) {
            continue;
        }
        if (kt_property_set(component, property, is_flag ? (kt_value){0} : before, NULL) &&
            !is_valid(editor)) {
            (void)(was_set ? kt_property_set(component, property, before, NULL)
                           : kt_property_unset(component, property, NULL));
        }
    }
}

static bool assign(kt_component *component, const kt_property *property, const char *text,
                   const kt_value *value, kt_error *error) {
    return text    ? kt_property_parse(component, property, text, error)
           : value ? kt_property_set(component, property, *value, error)
                   : kt_property_unset(component, property, error);
}

// Followers of an unset property would take their own defaults, so these are never left unset.
static bool edit_setting(kt_editor *editor, const kt_property *property, const char *text,
                         const kt_value *value) {
    editor->refusal.message[0] = '\0';
    kt_host_redraw(editor->document.host);
    return assign(editor->overlay.settings, property, text, value ? value : &property->initial,
                  &editor->refusal);
}

bool kt_edit_property(kt_editor *editor, kt_component_kind kind, const kt_property *property,
                      const char *text, const kt_value *value) {
    if (!editor->selected) {
        return edit_setting(editor, property, text, value);
    }
    const bool is_new = !kt_entity_component(editor->selected, kind);
    if (is_new && !text && !value) {
        return true;
    }
    kt_error *error = begin(editor);
    kt_component *component = kt_entity_add(editor->selected, kind, error);
    bool made = component && assign(component, property, text, value, error);
    if (made && is_new) {
        complete(editor, component);
    } else if (made && property->type == KT_PROPERTY_BOOL && !is_valid(editor)) {
        made = lower_other_flags(editor, kind, property);
    }
    made = finish(editor, made, value ? property : NULL);
    if (made && editor->selected == kt_scene_camera(editor->document.scene) &&
        (kind == KT_COMPONENT_CAMERA || kind == KT_COMPONENT_TRANSFORM)) {
        kt_rig_release(&editor->rig, error);
    }
    return made;
}

bool kt_edit_add(kt_editor *editor, kt_component_kind kind) {
    kt_component *component = kt_entity_add(editor->selected, kind, begin(editor));
    if (component) {
        complete(editor, component);
    }
    return finish(editor, component, NULL);
}

bool kt_edit_remove(kt_editor *editor, kt_component_kind kind) {
    begin(editor);
    kt_entity_remove(editor->selected, kind);
    return finish(editor, true, NULL);
}

// Such as "lamp-3", with a number above any that the stem has in the scene.
static void new_name(const kt_scene *scene, const char *like, char name[96]) {
    const char *dash = strrchr(like, '-');
    const bool numbered = dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")];
    size_t stem = numbered ? (size_t)(dash - like) : strlen(like);
    if (stem > 64) {
        stem = strlen(like = "entity");
    }
    unsigned long highest = 0;
    for (const kt_entity *e = kt_scene_first(scene); e; e = kt_entity_next(e)) {
        const char *other = kt_entity_name(e);
        if (strncmp(other, like, stem) == 0 && (!other[stem] || other[stem] == '-')) {
            const unsigned long number = other[stem] ? strtoul(other + stem + 1, NULL, 10) : 1;
            highest = number > highest && number < 1000000000 ? number : highest;
        }
    }
    snprintf(name, 96, highest ? "%.*s-%lu" : "%.*s", (int)stem, like, highest + 1);
}

// What the entity looks at goes with it, and turns about it.
static bool shift(kt_entity *entity, kt_vec3 offset, float degrees, kt_error *error) {
    kt_vec3 position = {0}, look_at, rotation = {0};
    kt_transform_get(entity, "position", &position);
    kt_transform_get(entity, "rotation", &rotation);
    const kt_vec3 moved = kt_vec3_add(position, offset);
    if (!kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "position", moved, error)) {
        return false;
    }
    if (kt_transform_get(entity, "look-at", &look_at)) {
        const kt_vec3 ahead = kt_mat4_point(kt_mat4_rotation((kt_vec3){0, 1, 0}, degrees),
                                            kt_vec3_sub(look_at, position));
        return kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "look-at", kt_vec3_add(moved, ahead),
                             error);
    }
    rotation.y += degrees;
    return degrees == 0 ||
           kt_set_vector(entity, KT_COMPONENT_TRANSFORM, "rotation", rotation, error);
}

static bool finish_new(kt_editor *editor, kt_entity *entity, bool made) {
    made = finish(editor, made, NULL);
    if (made) {
        const kt_error warning = editor->refusal; // that the history is lost
        kt_editor_select(editor, entity);
        editor->refusal = warning;
    }
    return made;
}

bool kt_edit_spawn(kt_editor *editor) {
    const kt_factory *factory = kt_overlay_factory(&editor->overlay);
    char name[96];
    new_name(editor->document.scene, factory->type, name);
    kt_error *error = begin(editor);
    kt_entity *entity = kt_scene_spawn(editor->document.scene, factory, name, error);
    return finish_new(editor, entity, entity && shift(entity, editor->cursor, 0, error));
}

static bool copy_component(kt_editor *editor, kt_entity *to, kt_component_kind kind) {
    const kt_component *from = kt_entity_component(editor->selected, kind);
    kt_component *copy = from ? kt_entity_add(to, kind, &editor->refusal) : NULL;
    bool copied = !from || copy;
    for (uint32_t i = 0; copy && copied && i < kt_component_describe(from)->property_count; i++) {
        const kt_property *property = &kt_component_describe(from)->properties[i];
        copied = !kt_property_is_set(from, property) ||
                 kt_property_set(copy, property, kt_property_get(from, property), &editor->refusal);
    }
    if (copy && copied) {
        complete(editor, copy);
    }
    return copied;
}

static bool has_entity_selected(kt_editor *editor) {
    return (editor->selected && editor->selected != kt_scene_root(editor->document.scene)) ||
           KT_FAIL(&editor->refusal, "Select an entity first.");
}

bool kt_edit_duplicate(kt_editor *editor) {
    if (!has_entity_selected(editor)) {
        return false;
    }
    const char *like = kt_entity_name(editor->selected);
    char name[96];
    new_name(editor->document.scene, like, name);
    kt_error *error = begin(editor);
    kt_entity *copy = kt_entity_create(editor->document.scene, NULL, error);
    bool made = copy;
    for (int kind = 0; made && kind < KT_COMPONENT_KIND_COUNT; kind++) {
        made = copy_component(editor, copy, (kt_component_kind)kind);
    }
    made = made && (!*like || kt_entity_set(copy, KT_COMPONENT_ENTITY, "name", name, error)) &&
           (!kt_entity_component(copy, KT_COMPONENT_TRANSFORM) ||
            shift(copy, (kt_vec3){kt_cursor_step(editor), 0, 0}, 0, error));
    kt_editor_bind(editor);
    return finish_new(editor, copy, made);
}

bool kt_edit_delete(kt_editor *editor) {
    if (!has_entity_selected(editor)) {
        return false;
    }
    const kt_undo *undo = editor->document.undo;
    const uint64_t version = kt_undo_version(undo);
    begin(editor);
    kt_entity_destroy(editor->selected);
    const bool deleted = finish_new(editor, NULL, true);
    if (!deleted && kt_undo_version(undo) != version) { // the history is lost, and the entity too
        kt_editor_select(editor, NULL);
        kt_error_set(&editor->refusal, "out of memory: the entity cannot be put back");
    }
    return deleted;
}

bool kt_edit_move(kt_editor *editor, kt_vec3 offset, float degrees) {
    return has_entity_selected(editor) &&
           finish(editor, shift(editor->selected, offset, degrees, begin(editor)), &editor->grip);
}

bool kt_edit_turn(kt_editor *editor, kt_vec3 axis, float degrees) {
    kt_vec3 position = {0}, rotation = {0}, target = {0};
    const bool aimed = kt_transform_get(editor->selected, "look-at", &target);
    kt_transform_get(editor->selected, "position", &position);
    kt_transform_get(editor->selected, "rotation", &rotation);
    const kt_vec3 ahead =
        kt_mat4_point(kt_mat4_rotation(axis, degrees), kt_vec3_sub(target, position));
    const kt_vec3 value =
        aimed ? kt_vec3_add(position, ahead) : kt_vec3_add(rotation, kt_vec3_scale(axis, degrees));
    return finish(editor,
                  kt_set_vector(editor->selected, KT_COMPONENT_TRANSFORM,
                                aimed ? "look-at" : "rotation", value, begin(editor)),
                  &editor->grip);
}

bool kt_edit_scale(kt_editor *editor, kt_vec3 scale) {
    return finish(
        editor,
        kt_set_vector(editor->selected, KT_COMPONENT_TRANSFORM, "scale", scale, begin(editor)),
        &editor->grip);
}

bool kt_edit_paint(kt_editor *editor, kt_hex from, kt_hex to) {
    kt_error *error = begin(editor);
    bool painted = true;
    const int32_t length = kt_hex_distance(from, to), most = KT_LEVEL_COLUMNS + KT_LEVEL_ROWS;
    for (int32_t step = length > most ? length : 0; painted && step <= length; step++) {
        kt_hex cells[KT_MAX_BRUSH_CELLS];
        const size_t count =
            kt_brush_cells(&editor->overlay, kt_hex_line(from, to, step, false), cells);
        painted = kt_level_paint(editor->document.scene, cells, count,
                                 editor->tool == KT_PAINT_FLOOR, error);
    }
    return finish(editor, painted, &editor->grip);
}

bool kt_edit_store_view(kt_editor *editor) {
    return finish(editor, kt_rig_store(&editor->rig, begin(editor)), NULL) &&
           kt_rig_release(&editor->rig, &editor->refusal);
}

void kt_edit_undo(kt_editor *editor, bool redo) {
    const kt_scene *scene = editor->document.scene;
    editor->grip = KT_NO_GRIP;
    editor->gesture = NULL;
    editor->refusal.message[0] = '\0';
    if (!(redo ? kt_undo_forward : kt_undo_back)(editor->document.undo)) {
        kt_host_notify(editor->document.host, "Nothing to %s", redo ? "redo" : "undo");
        return;
    }
    kt_entity *entity = kt_scene_first(scene);
    while (entity && entity != editor->selected) {
        entity = kt_entity_next(entity);
    }
    if (editor->selected != kt_scene_root(scene)) {
        kt_editor_select(editor, entity);
    }
    refresh(editor, false, &editor->refusal);
}
