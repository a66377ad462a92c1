// The blend equation with its numbers.
#include "trace.h"

static void write_channels(kt_page *page, const json_t *sample, const char *key, bool alpha) {
    for (size_t channel = alpha ? 3 : 0; channel < (alpha ? 4 : 3); channel++) {
        KT_SAY(page, "%s", channel == 0 ? "(" : alpha ? "" : " ");
        kt_page_value(page, kt_item_at(sample, key, channel));
    }
    KT_SAY(page, "%s", alpha ? "" : ")");
}

static void write_equation(kt_page *page, const json_t *equation, const json_t *sample,
                           bool alpha) {
    const bool reversed = kt_is(equation, "op", "reverse_subtract");
    const bool picks = kt_is(equation, "op", "min") || kt_is(equation, "op", "max");
    KT_SAY(page, "      %s ", alpha ? "alpha" : "rgb  ");
    for (int term = 0; term < 2; term++) {
        const bool source = (term == 0) != reversed;
        if (term == 1) {
            KT_SAY(page, " %s ",
                   picks                          ? kt_text_at(equation, "op")
                   : kt_is(equation, "op", "add") ? "+"
                                                  : "-");
        }
        write_channels(page, sample, source ? "source" : "destination", alpha);
        if (!picks) {
            KT_SAY(page, " * ");
            write_channels(page, sample, source ? "source_factor" : "destination_factor", alpha);
        }
    }
    KT_SAY(page, " = ");
    write_channels(page, sample, "blended", alpha);
    KT_SAY(page, "\n");
}

// Once for each run of samples that met the same destination.
void kt_page_blends(kt_page *page, const json_t *fragment, bool every_run) {
    const json_t *blend = json_object_get(fragment, "blend"), *previous = NULL;
    for (size_t index = 0; json_is_object(blend) && index < kt_count_at(fragment, "samples");
         index++) {
        const json_t *sample = kt_item_at(fragment, "samples", index);
        const json_t *destination = json_object_get(sample, "destination");
        if (!destination || json_equal(destination, previous) || (previous && !every_run)) {
            continue;
        }
        previous = destination;
        kt_page_fill(page, "    blend               {op}({source}, {destination})",
                     json_object_get(blend, "color"));
        kt_page_fill(page, ", alpha {op}({source}, {destination})",
                     json_object_get(blend, "alpha"));
        KT_SAY(page, kt_count_at(fragment, "samples") > 1 ? ", sample %zu\n" : "\n", index);
        write_equation(page, json_object_get(blend, "color"), sample, false);
        write_equation(page, json_object_get(blend, "alpha"), sample, true);
    }
}
