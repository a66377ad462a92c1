// The widgets of a property. All that they know of it comes from its row in the reflection table.
#include "editor.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 4, MOST_TYPED_NUMBERS = 192, WIDEST_SLIDER = 256 };

typedef struct row {
    kt_editor *editor;
    kt_ui *ui;
    const kt_property *property;
    kt_value value;
    bool edited; // so `value` may point to what is gone
} row;

void kt_editor_explain(kt_editor *editor, const kt_ui *ui, const char *name, const char *doc) {
    if (kt_ui_is_current(ui)) {
        snprintf(editor->help, sizeof editor->help, *doc ? "%s: %s" : "%s", name, doc);
    }
}

static void set(row *r, const char *text, const kt_value *value) {
    kt_edit_property(r->editor, r->editor->open, r->property, text, value);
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

// An empty entry unsets the property.
static void text_widget(row *r, const kt_component *component) {
    char text[KT_MAX_TEXT_BYTES + 1];
    const bool blank = r->property->optional && !kt_property_is_set(component, r->property);
    const bool is_long = r->value.count > MOST_TYPED_NUMBERS ||
                         (r->value.text && strlen(r->value.text) >= sizeof text);
    char *formatted = blank || is_long ? NULL : kt_property_format(component, r->property);
    snprintf(text, sizeof text, "%s", formatted ? formatted : is_long ? "(too long to show)" : "");
    free(formatted);
    if (kt_ui_field(r->ui, r->property->name, text, sizeof text)) {
        set(r, *text ? text : NULL, NULL);
    }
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
static void part_widgets(row *r) {
    const uint32_t count = r->value.count, shown = count > MOST_COLUMNS ? 1 : count;
    uint32_t first = 0;
    kt_ui_columns(r->ui, shown < count ? 2 : (int32_t)count);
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
        if (number_widget(r, NULL, &numbers[i]) && !r->edited) {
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
    const bool has_parts = p->type == KT_PROPERTY_LIST ? r->value.count > 0 : r->value.count > 1;
    if (has_parts && (is_set || !p->optional)) {
        part_widgets(r);
    }
}

void kt_property_rows(kt_editor *editor, kt_ui *ui, const kt_component *component) {
    // An edit can replace the table, as naming another shader does.
    for (uint32_t i = 0; i < kt_component_describe(component)->property_count; i++) {
        const kt_property *property = &kt_component_describe(component)->properties[i];
        property_row(&(row){editor, ui, property, kt_property_get(component, property), false},
                     component);
    }
}
