// A fragment's shadows in words.
#include "trace.h"

static const char *sentence_for(const json_t *shadow) {
    static const char *const sentences[][2] = {
        {"shadow", "a real shadow"},
        {"acne", "ACNE: the surface shadows itself, and nothing is in the way"},
        {"leak", "a LEAK: light arrives although something is in the way"},
        {"edge", "the edge of a shadow, which the map's texels or its filter have moved"},
        {"unmapped", "dark only because it lies outside the map"}};
    for (size_t index = 0; index < sizeof sentences / sizeof sentences[0]; index++) {
        if (kt_is(shadow, "verdict", sentences[index][0])) {
            return sentences[index][1];
        }
    }
    return "lit";
}

static void write_shadow(kt_page *page, const json_t *shadow, bool in_full) {
    kt_page_fill(page, kt_text_at(shadow, "light")[0] ? "  light \"{light}\"" : "  light {record}",
                 shadow);
    kt_page_fill(page, " ({filter}) gives {share}: ", shadow);
    KT_SAY(page, "%s\n", sentence_for(shadow));
    const json_t *ray = json_object_get(shadow, "ray"),
                 *passed = json_object_get(shadow, "ray_passes");
    if (json_is_object(passed)) {
        kt_page_fill(page, "    {label} is in the way, but casts no shadow\n", passed);
    }
    if (!in_full) {
        return;
    }
    kt_page_fill(page,
                 json_is_object(ray) ? "    an exact ray hits {label} after {distance}\n"
                                     : "    an exact ray reaches the light\n",
                 ray);
    const json_t *texel = json_object_get(shadow, "texel"),
                 *occluder = json_object_get(shadow, "occluder");
    kt_page_fill(page,
                 json_is_object(occluder) ? "    the map holds {label}"
                                          : "    the map holds nothing here",
                 occluder);
    kt_page_fill(page, json_is_object(texel) ? " (--pass {pass} at {x} {y})\n" : "\n", texel);
    kt_page_fill(
        page, json_is_object(occluder) ? "    in world units: gap {gap}, " : "    in world units: ",
        shadow);
    kt_page_fill(
        page,
        "bias {bias}, slope bias {slope_bias}, normal offset {normal_offset}, texel {texel_size}\n",
        shadow);
}

void kt_page_shadows(kt_page *page, const json_t *fragment, size_t room) {
    size_t written = 0, left_out = 0;
    for (int lit = 0; lit < 2; lit++) {
        for (size_t index = 0; index < kt_count_at(fragment, "shadows"); index++) {
            const json_t *shadow = kt_item_at(fragment, "shadows", index);
            if (kt_is(shadow, "verdict", "lit") != lit) {
                continue;
            }
            if (written++ < room) {
                write_shadow(page, shadow, !lit || room == SIZE_MAX);
            } else {
                left_out++;
            }
        }
    }
    if (left_out) {
        KT_SAY(page, "  ... %zu more lights with shadows (--steps)\n", left_out);
    }
}
