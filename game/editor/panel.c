// The side panel: the tools, the list of entities, and a section for each kind of component.
#include "editor.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { PAGE = 200 };

static bool is_classic(const kt_editor *editor) {
    return editor->document.host->classic;
}

int32_t kt_panel_width(const kt_editor *editor) {
    return is_classic(editor) ? 196 : 220;
}

static const char *label_of(const kt_editor *editor, const kt_entity *entity) {
    if (entity == kt_scene_root(editor->document.scene)) {
        return "The scene";
    }
    const char *name = kt_entity_name(entity), *type = kt_entity_type(entity);
    const kt_component *mesh = kt_entity_component(entity, KT_COMPONENT_MESH);
    const kt_property *shape = kt_property_find(KT_COMPONENT_MESH, "shape", NULL);
    if (*name || *type) {
        return *name ? name : type;
    }
    return mesh && kt_property_is_set(mesh, shape)
               ? shape->choices[kt_property_get(mesh, shape).integer]
               : "(no name)";
}

static void choose(kt_editor *editor, kt_entity *entity) {
    kt_editor_select(editor, entity);
    editor->listing = false;
    if (entity) {
        kt_cursor_visit(editor, entity);
    }
}

// By its label, its type or the name of one of its components.
static bool passes(const kt_editor *editor, const kt_entity *entity, const char *filter) {
    if (is_classic(editor)) {
        return strstr(label_of(editor, entity), editor->filter);
    }
    bool passed = kt_ui_matches(label_of(editor, entity), filter) ||
                  kt_ui_matches(kt_entity_type(entity), filter);
    for (kt_component_kind kind = 0; !passed && kind < KT_COMPONENT_KIND_COUNT; kind++) {
        passed = kt_entity_component(entity, kind) &&
                 strcasecmp(kt_component_type_of(kind)->name, filter) == 0;
    }
    return passed;
}

static void entity_list(kt_editor *editor, kt_ui *ui) {
    kt_entity *root = kt_scene_root(editor->document.scene);
    if (kt_ui_field(ui, "Find", editor->filter, sizeof editor->filter)) {
        editor->page = 0;
    }
    const char *filter = kt_ui_draft(ui, editor->filter);
    if (!is_classic(editor)) {
        editor->page = filter == editor->filter ? editor->page : 0;
        kt_editor_explain(editor, ui, "Find",
                          "A part of a name or a type, or a component such as light.");
        kt_ui_pin(ui);
    }
    if (kt_ui_item(ui, "The editor", !editor->selected)) {
        choose(editor, NULL);
    }
    if (kt_ui_item(ui, label_of(editor, root), editor->selected == root)) {
        choose(editor, root);
    }
    uint32_t count = 0;
    for (kt_entity *e = kt_scene_first(editor->document.scene); e; e = kt_entity_next(e)) {
        const char *label = label_of(editor, e);
        if (passes(editor, e, filter) && count++ / PAGE == editor->page &&
            kt_ui_item(ui, label, e == editor->selected)) {
            choose(editor, e);
        }
    }
    if ((count > PAGE || editor->page) && kt_ui_button(ui, "Next page")) {
        editor->page = (editor->page + 1) * PAGE < count ? editor->page + 1 : 0;
    }
}

// A component that the entity lacks shows its defaults, and editing one of them adds it.
static bool section_body(kt_editor *editor, kt_ui *ui, kt_component_kind kind, kt_error *error) {
    const kt_component *component = kt_entity_component(editor->selected, kind);
    if (component) {
        kt_property_rows(editor, ui, component);
    } else {
        kt_component *draft =
            kt_component_create(editor->overlay.self, kt_component_type_of(kind), error);
        if (!draft) {
            return false;
        }
        kt_property_rows(editor, ui, draft);
        kt_component_destroy(draft);
    }
    return true;
}

static bool section(kt_editor *editor, kt_ui *ui, kt_component_kind kind, kt_error *error) {
    const kt_component_type *type = kt_component_type_of(kind);
    const bool present = kt_entity_component(editor->selected, kind), open = editor->open == kind;
    const bool optional = kind != KT_COMPONENT_SCENE && kind != KT_COMPONENT_ENTITY;
    kt_ui_columns(ui, open && optional ? 2 : 1);
    if (!present) {
        kt_ui_dim_next(ui);
    }
    if (kt_ui_item(ui, type->name, open)) {
        editor->open = open ? KT_COMPONENT_KIND_COUNT : kind;
    }
    kt_editor_explain(editor, ui, type->name, type->doc);
    if (!is_classic(editor)) {
        const kt_rect place = kt_ui_place(ui);
        kt_ui_text(ui, place.x + place.width - 9, place.y + 4, KT_INK_DIM, open ? "▾" : "▸");
    }
    if (open && optional && kt_ui_button(ui, present ? "Remove" : "Add")) {
        (present ? kt_edit_remove : kt_edit_add)(editor, kind);
    }
    return !open || editor->open != kind || section_body(editor, ui, kind, error);
}

static bool sections(kt_editor *editor, kt_ui *ui, kt_error *error) {
    const bool is_root = editor->selected == kt_scene_root(editor->document.scene);
    bool shown = true;
    for (int kind = 0; shown && kind < KT_COMPONENT_KIND_COUNT; kind++) {
        shown = kt_component_type_of((kt_component_kind)kind)->scene_wide != is_root ||
                section(editor, ui, (kt_component_kind)kind, error);
    }
    return shown;
}

static bool commands(kt_editor *editor, kt_ui *ui, kt_error *error) {
    static const char *const all[] = {"Select", "Spawn", "Look", "Floor", "Wall", NULL};
    static const char *const few[] = {"Select", "Spawn", "Look", NULL};
    kt_host *host = editor->document.host;
    const char *const *tools = editor->is_level ? all : few;
    if (host->classic ? kt_ui_choice(ui, "Tool", &editor->tool, tools)
                      : kt_ui_tabs(ui, &editor->tool, tools)) {
        editor->grip = KT_NO_GRIP;
        if (editor->tool != KT_SELECT && editor->tool != KT_LOOK) {
            kt_editor_select(editor, NULL); // to show the type to spawn and the brush
        }
        editor->listing &= editor->tool == KT_SELECT;
        kt_host_redraw(host);
    }
    const bool plays = editor->is_level && !host->classic;
    kt_ui_columns(ui, 3 + plays);
    if (kt_ui_button(ui, "Undo")) {
        kt_edit_undo(editor, false);
    }
    if (kt_ui_button(ui, "Redo")) {
        kt_edit_undo(editor, true);
    }
    const bool saved = !kt_ui_button(ui, "Save") || kt_document_save(&editor->document, error);
    if (!saved) {
        kt_host_offer_save_as(host);
    }
    if (plays && kt_ui_button(ui, "Play")) {
        host->leaving = KT_PLAYING;
    }
    kt_ui_columns(ui, 3);
    editor->listing ^= kt_ui_button(ui, editor->listing ? "Properties" : "Entities");
    if (kt_ui_button(ui, "Duplicate") && kt_edit_duplicate(editor)) {
        kt_cursor_visit(editor, editor->selected);
    }
    if (kt_ui_button(ui, "Delete")) {
        kt_edit_delete(editor);
    }
    return saved;
}

static void gizmo_row(kt_editor *editor, kt_ui *ui) {
    static const char *const modes[] = {"Move", "Turn", "Scale", NULL};
    const kt_entity *entity = editor->selected;
    if (entity && entity != kt_scene_root(editor->document.scene) && editor->tool == KT_SELECT) {
        if (kt_ui_tabs(ui, &editor->gizmo.mode, modes)) {
            editor->gizmo.handle = KT_NO_HANDLE;
            kt_host_redraw(editor->document.host);
        }
        kt_editor_explain(editor, ui, "Gizmo", "What dragging its handles does.");
    }
}

bool kt_editor_panel(kt_editor *editor, kt_ui *ui, kt_error *error) {
    const kt_rect screen = kt_ui_screen(ui);
    const kt_rect rect = {screen.width - kt_panel_width(editor) - 4, 4, kt_panel_width(editor),
                          screen.height - KT_UI_HINTS - 8};
    const unsigned flags = KT_PANEL_FIT | (editor->in_panel ? KT_PANEL_FOCUSED : 0);
    char title[96];
    snprintf(title, sizeof title, "%s%s", kt_document_unsaved(&editor->document) ? "* " : "",
             kt_base_name(editor->document.path));
    if (editor->listing) {
        bool done = true;
        kt_ui_begin(ui, "entities", is_classic(editor) ? "Entities" : title, rect, flags);
        if (is_classic(editor)) {
            editor->listing = !kt_ui_button(ui, "Back");
        } else {
            done = commands(editor, ui, error);
        }
        entity_list(editor, ui);
        editor->listing &= !kt_ui_end(ui);
        return done;
    }
    kt_ui_begin(ui, "editor", title, rect, flags);
    bool done = commands(editor, ui, error);
    const bool offers_types = editor->tool == KT_SPAWN && !is_classic(editor);
    if (offers_types) {
        kt_ui_pin(ui);
        kt_overlay_choose_factory(&editor->overlay, ui);
    }
    kt_ui_heading(ui, editor->selected ? label_of(editor, editor->selected) : "The editor");
    if (!offers_types && !is_classic(editor)) {
        gizmo_row(editor, ui);
        kt_ui_pin(ui);
    }
    if (editor->selected) {
        done = done && sections(editor, ui, error);
    } else {
        kt_property_rows(editor, ui, editor->overlay.settings);
    }
    editor->in_panel &= !kt_ui_end(ui);
    return done;
}
