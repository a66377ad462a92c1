// docs/limits.md states the code's limits, and a file that passes one is refused unread.
#include "scenes.h"
#include "support/oversized.h"

#include <karat/glsl.h>

static void the_page_states_the_limits(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
#define LIMIT(name) {#name, name}
        LIMIT(KT_MAX_SIZE),           LIMIT(KT_MAX_PRIMITIVES),
        LIMIT(KT_MAX_VERTICES),       LIMIT(KT_MAX_SLOTS),
        LIMIT(KT_MAX_LAYERS),         LIMIT(KT_ATTRIBUTE_COUNT),
        LIMIT(KT_MAX_VARYINGS),       LIMIT(KT_MAX_SHADED_BYTES),
        LIMIT(KT_MAX_POINT_SIZE),     LIMIT(KT_MAX_COLORS),
        LIMIT(KT_MAX_FEEDBACK),       LIMIT(KT_MAX_ANISOTROPY),
        LIMIT(KT_MAX_THREADS),        LIMIT(KT_MAX_STEPS),
        LIMIT(KT_MAX_ASSIMP_SECONDS), LIMIT(KT_GLSL_MAX_INCLUDES),
        LIMIT(KT_MAX_ENTITIES),       LIMIT(KT_MAX_SCENE_DRAWS),
        LIMIT(KT_MAX_TEXT_BYTES),     LIMIT(KT_MAX_MODEL_PARTS),
        LIMIT(KT_MAX_MODEL_DEPTH),    LIMIT(KT_MAX_SCENE_BYTES),
        LIMIT(KT_MAX_MODEL_BYTES),    LIMIT(KT_MAX_IMAGE_BYTES),
        LIMIT(KT_MAX_MODEL_ZEROS),    LIMIT(KT_GLSL_MAX_BYTES),
        LIMIT(KT_GLSL_MAX_NESTING),   LIMIT(KT_GLSL_MAX_OPERATIONS),
        LIMIT(KT_GLSL_MAX_NUMBERS),   LIMIT(KT_GLSL_MAX_UNIFORM_BYTES),
        LIMIT(KT_GLSL_MAX_LOOP_WORK)};
    kt_bytes page;
    kt_error error;
    assert_succeeds(kt_file_read("docs/limits.md", 1 << 20, &page, &error), error);
    size_t rows = 0;
    for (const char *at = (char *)page.data; (at = strstr(at, "| `KT_")); at++) {
        rows++;
    }
    assert_int_equal(rows, COUNT_OF(limits));
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        char digits[32], cells[128] = "| ", *end = cells + 2;
        const int count =
            snprintf(digits, sizeof digits, "%llu", (unsigned long long)limits[i].value);
        for (int k = 0; k < count; k++) {
            end += sprintf(end, "%s%c", k > 0 && (count - k) % 3 == 0 ? "," : "", digits[k]);
        }
        sprintf(end, " | `%s` |", limits[i].name);
        assert_contains((char *)page.data, cells);
    }
    free(page.data);
}

static void scenes_are_refused_by_their_length_or_size(void **state) {
    const oversized files[] = {
        {"a.xml", HEAD("<scene/>"), KT_MAX_SCENE_BYTES + 1, "larger than the limit"},
        {"b.xml", HEAD("<scene width='16385'/>"), 0, "maximum of 16384"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        kt_error error;
        assert_null(kt_scene_open(*state, write_oversized(&files[i]).text, &error));
        assert_contains(error.message, files[i].reason);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_states_the_limits),
        cmocka_unit_test(scenes_are_refused_by_their_length_or_size),
    };
    return RUN_WITH_CONTEXT(tests);
}
