// The widgets of a property. All that they know of it comes from its row in the reflection table.
#include "editor.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 4, MOST_TYPED_NUMBERS = 192, WIDEST_SLIDER = 256, SHORT_LABEL = 44 };

typedef struct row {
    kt_editor *editor;
    kt_ui *ui;
    const kt_property *property;
    kt_value value;
    bool classic;
    bool edited; // so `value` may point to what is gone
} row;

void kt_editor_explain(kt_editor *editor, const kt_ui *ui, const char *name, const char *doc) {
    if (kt_ui_is_current(ui)) {
        snprintf(editor->help, sizeof editor->help, *doc ? "%s: %s" : "%s", name, doc);
    }
}

static void set(row *r, const char *text, const kt_value *value) {
    if (!kt_edit_property(r->editor, r->editor->open, r->property, text, value)) {
        kt_ui_refuse(r->ui);
    }
    r->edited = true;
}

// A power of ten that suits the range, or else the default.
static float step_of(const kt_property *property) {
    const float span = property->max - property->min;
    const float initial = property->initial.count ? fabsf(property->initial.numbers[0]) : 0;
    const float scale = span <= WIDEST_SLIDER ? span / 100 : initial > 0 ? initial / 20 : 0.1f;
    double step = 100;
    while (step > (double)scale * 1.01 && step > 1e-12) {
        step /= 10;
    }
    return property->type == KT_PROPERTY_INT ? 1 : (float)step;
}

// Where the range starts off the steps, as at 0.001, a slider would give no round number.
static bool number_widget(const row *r, const char *label, float *number) {
    const kt_property *p = r->property;
    const bool slides = label && kt_overlay_has_sliders(&r->editor->overlay) && p->min >= 0 &&
                        p->min < p->max && p->max - p->min <= WIDEST_SLIDER &&
                        p->min == floorf(p->min);
    return (slides ? kt_ui_slider : kt_ui_number)(r->ui, label, number, p->min, p->max, step_of(p));
}

// The user's paths count from the file, wherever the scene's own do.
static void relocate(const row *r, char text[KT_MAX_TEXT_BYTES + 1], const char *from,
                     const char *to) {
    const bool moves = r->property->type == KT_PROPERTY_PATH && *text && kt_names_a_file(text) &&
                       strcmp(from, to) != 0;
    char *moved = moves ? kt_path_relocate(text, from, to, NULL) : NULL;
    if (moved) {
        snprintf(text, KT_MAX_TEXT_BYTES + 1, "%s", moved);
    }
    free(moved);
}

static const char *axes_of(const kt_property *property) {
    return property->axes ? property->axes : property->type == KT_PROPERTY_COLOR ? "rgba" : "xyzw";
}

static bool is_color(const row *r) {
    return !r->classic && *axes_of(r->property) == 'r';
}

static bool has_parts(const row *r, const kt_component *component) {
    const kt_property *p = r->property;
    return r->value.count > (p->type == KT_PROPERTY_LIST ? 0 : 1) &&
           (kt_property_is_set(component, p) || !p->optional);
}

// A short vector shares the row of its name.
static bool is_compact(const row *r, const kt_component *component) {
    const kt_property *p = r->property;
    return !r->classic && has_parts(r, component) && p->type != KT_PROPERTY_LIST && p->width <= 3 &&
           !is_color(r) && kt_ui_text_width(p->name) <= SHORT_LABEL;
}

// An empty entry unsets the property.
static void text_widget(row *r, const kt_component *component) {
    char text[KT_MAX_TEXT_BYTES + 1];
    const bool blank = r->property->optional && !kt_property_is_set(component, r->property);
    const bool is_long = r->value.count > MOST_TYPED_NUMBERS ||
                         (r->value.text && strlen(r->value.text) >= sizeof text);
    char *formatted = blank || is_long ? NULL : kt_property_format(component, r->property);
    snprintf(text, sizeof text, "%s", formatted ? formatted : is_long ? "(too long to show)" : "");
    free(formatted);
    const kt_document *document = &r->editor->document;
    relocate(r, text, document->base, document->path);
    if (is_compact(r, component) ? kt_ui_compact_field(r->ui, r->property->name, text, sizeof text,
                                                       SHORT_LABEL, (int32_t)r->value.count)
                                 : kt_ui_field(r->ui, r->property->name, text, sizeof text)) {
        relocate(r, text, document->path, document->base);
        set(r, *text ? text : NULL, NULL);
    }
}

// Between the label and its field.
static void swatch(const row *r) {
    const float *numbers = r->value.numbers;
    const kt_rect field = kt_ui_control(r->ui);
    kt_ui_swatch(
        r->ui, (kt_rect){field.x - 26, field.y + 1, 24, field.height - 2},
        (kt_vec4){numbers[0], numbers[1], numbers[2], r->value.count > 3 ? numbers[3] : 1});
}

static void set_one(row *r, uint32_t index, float number) {
    float *numbers = calloc(r->value.count + 1, sizeof *numbers);
    if (!numbers) {
        kt_error_set(&r->editor->refusal, "out of memory");
        return;
    }
    memcpy(numbers, r->value.numbers, r->value.count * sizeof *numbers);
    numbers[index] = number;
    set(r, NULL, &(kt_value){.numbers = numbers, .count = r->value.count});
    free(numbers);
}

// A few numbers stand side by side. Of many, one is chosen by its index.
static void part_widgets(row *r, bool in_row) {
    const uint32_t count = r->value.count, shown = count > MOST_COLUMNS ? 1 : count;
    uint32_t first = 0;
    if (!in_row) {
        kt_ui_columns(r->ui, shown < count ? 2 : (int32_t)count);
    }
    if (shown < count) {
        float index = (float)(r->editor->item < count ? r->editor->item : count - 1);
        if (kt_ui_number(r->ui, "index", &index, 0, (float)(count - 1), 1)) {
            r->editor->item = (uint32_t)index;
        }
        first = (uint32_t)index < count ? (uint32_t)index : count - 1;
    }
    float numbers[MOST_COLUMNS];
    memcpy(numbers, r->value.numbers + first, shown * sizeof *numbers);
    for (uint32_t i = 0; i < shown; i++) {
        const kt_property *p = r->property;
        const bool named = !r->classic && p->type != KT_PROPERTY_LIST && shown == count;
        const char name[] = {axes_of(p)[named ? i : 0], '\0'};
        const bool changed =
            named ? kt_ui_part(r->ui, name, kt_axis_ink(i), &numbers[i], p->min, p->max, step_of(p))
                  : number_widget(r, NULL, &numbers[i]);
        if (changed && !r->edited) {
            set_one(r, first + i, numbers[i]);
        }
        kt_editor_explain(r->editor, r->ui, r->property->name,
                          "Drag it, type it, or hold the third button and press left or right.");
    }
}

static void main_widget(row *r, const kt_component *component) {
    const kt_property *p = r->property;
    kt_value value = r->value;
    bool flag = value.integer;
    float number = value.count ? value.numbers[0] : (float)value.integer;
    if (p->type == KT_PROPERTY_BOOL) {
        if (kt_ui_toggle(r->ui, p->name, &flag)) {
            set(r, NULL, &(kt_value){.integer = flag});
        }
    } else if (p->type == KT_PROPERTY_ENUM) {
        if (kt_ui_choice(r->ui, p->name, &value.integer, p->choices)) {
            set(r, NULL, &value);
        }
    } else if (p->type == KT_PROPERTY_INT) {
        if (number_widget(r, p->name, &number)) {
            set(r, NULL, &(kt_value){.integer = (int32_t)number});
        }
    } else if (p->type == KT_PROPERTY_NUMBERS && p->width == 1) {
        if (number_widget(r, p->name, &number)) {
            set_one(r, 0, number);
        }
    } else {
        text_widget(r, component);
    }
}

static void property_row(row *r, const kt_component *component) {
    const kt_property *p = r->property;
    const bool is_set = kt_property_is_set(component, p);
    const bool compact = is_compact(r, component);
    if (!is_set) {
        kt_ui_dim_next(r->ui);
    }
    main_widget(r, component);
    kt_editor_explain(r->editor, r->ui, p->name, p->doc);
    // Setting the default matters where an unset property takes the model's value.
    if (kt_ui_other(r->ui) && !r->edited) {
        set(r, NULL, is_set ? NULL : &r->value);
    }
    r->value = kt_property_get(component, p);
    if (is_color(r)) {
        swatch(r);
    }
    // A compact row has no room left while its text is typed.
    if (has_parts(r, component) && (!compact || kt_ui_row_is_open(r->ui))) {
        part_widgets(r, compact);
    }
}

static bool is_shown(const kt_editor *editor, const kt_component *component,
                     const kt_property *property) {
    return kt_overlay_shows_all(&editor->overlay) || kt_property_is_set(component, property) ||
           kt_property_applies(component, property);
}

static void make_room_for_labels(const kt_editor *editor, kt_ui *ui,
                                 const kt_component *component) {
    const kt_component_type *type = kt_component_describe(component);
    int32_t room = 0;
    for (const kt_property *p = type->properties; p < type->properties + type->property_count;
         p++) {
        const int32_t width = kt_ui_text_width(p->name) + (*axes_of(p) == 'r' ? 30 : 4);
        room = width > room && is_shown(editor, component, p) ? width : room;
    }
    kt_ui_label_room(ui, room);
}

void kt_property_rows(kt_editor *editor, kt_ui *ui, const kt_component *component) {
    const bool classic = editor->document.host->classic;
    if (!classic) {
        make_room_for_labels(editor, ui, component);
    }
    // An edit can replace the table, as naming another shader does.
    for (uint32_t i = 0; i < kt_component_describe(component)->property_count; i++) {
        const kt_property *property = &kt_component_describe(component)->properties[i];
        if (is_shown(editor, component, property)) {
            property_row(
                &(row){editor, ui, property, kt_property_get(component, property), classic, false},
                component);
            kt_ui_columns(ui, 0);
        }
    }
}
