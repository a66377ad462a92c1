// The properties of <fog-of-war>, and its cells to and from text.
#include "fog_component.h"

#include "table.h"

#include <stdlib.h>
#include <string.h>

static const char symbols[] = {[KT_VISIBLE] = '.', [KT_VISITED] = 'o', [KT_UNSEEN] = '#', '\0'};

// clang-format off
CHOICES(modes, "subtract", "multiply");

#define STATE kt_fog_state
static const kt_property properties[] = {
    {TEXT("cells", cells, "Rows of `.` (visible), `o` (visited) and `#` (unseen), with blanks between the rows."), .max = 2 * KT_MAX_FOG_SIDE * KT_MAX_FOG_SIDE},
    {FLOAT("radius", radius, 1, "From a cell's centre to its corners."), RANGE(1e-9f, 1e9f)},
    {FLOAT("base", base, -0.5f, "The y of the cages' bottoms. Keep it below the floor."), RANGE(-1e9f, 1e9f)},
    {FLOAT("height", height, 2.5f, "The y of the cages' tops. Keep it just above what they hide."), RANGE(-1e9f, 1e9f)},
    {FLOAT("margin", margin, 0.01f, "Moves outer walls outwards by this share of the radius, off any faces on the cells' borders."), RANGE(0, 0.25f)},
    {ENUM("mode", mode, KT_SUBTRACTED_FOG, modes, "How visited cells are darkened.")},
    {COLOR("color", color, "What `subtract` takes away.", 64.0f / 255, 64.0f / 255, 64.0f / 255, 1), .when = "mode=subtract"},
    {FLOAT("factor", factor, 191.0f / 255, "What `multiply` leaves, to the nearest 1/255."), RANGE(0, 1), .when = "mode=multiply"},
    {BOOL("enabled", enabled, true, "A scene has at most one that is enabled.")},
};
#undef STATE

const kt_component_type kt_fog_type = TYPE("fog-of-war", kt_fog_state, properties, false, "Hexagonal cages over the cells that are not visible. The first cell is at the entity's origin.");
// clang-format on

static bool check_size(size_t columns, size_t rows, kt_error *error) {
    return (columns <= KT_MAX_FOG_SIDE && rows <= KT_MAX_FOG_SIDE) ||
           KT_FAIL(error, "<fog-of-war> cells: past the limit of %d columns and rows",
                   KT_MAX_FOG_SIDE);
}

static bool measure(const char *text, kt_fog_map *map, kt_error *error) {
    *map = (kt_fog_map){0};
    while (text && *(text += strspn(text, KT_BLANKS))) {
        const size_t length = strspn(text, symbols);
        text += length;
        if (*text && !strchr(KT_BLANKS, *text)) {
            return KT_FAIL(error,
                           "<fog-of-war> cells: column %zu of row %u is none of . (visible), "
                           "o (visited) and # (unseen)",
                           length, map->rows);
        }
        if (!check_size(length, map->rows + 1, error)) {
            return false;
        }
        if (map->rows && length != map->columns) {
            return KT_FAIL(error, "<fog-of-war> cells: row %u has %zu cells, but row 0 has %u",
                           map->rows, length, map->columns);
        }
        map->columns = (uint32_t)length;
        map->rows++;
    }
    return true;
}

bool kt_check_fog(const kt_component *component, kt_error *error) {
    const kt_fog_state *state = (const void *)component->state;
    if (state->base >= state->height) {
        return KT_FAIL(error, "<fog-of-war> base (%g) must be less than height (%g)",
                       (double)state->base, (double)state->height);
    }
    kt_fog_map map;
    return measure(state->cells, &map, error);
}

static bool check_kind(const kt_component *component, kt_error *error) {
    return (component && component->kind == KT_COMPONENT_FOG) ||
           KT_FAIL(error, "the component is not a <fog-of-war>");
}

bool kt_fog_get(const kt_component *fog, kt_fog_map *map, kt_error *error) {
    *map = (kt_fog_map){0};
    if (!check_kind(fog, error)) {
        return false;
    }
    const char *text = ((const kt_fog_state *)(const void *)fog->state)->cells;
    kt_fog_map read;
    if (!measure(text, &read, error)) {
        return false;
    }
    const size_t count = (size_t)read.columns * read.rows;
    if (count && !(read.cells = malloc(count))) {
        return KT_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; text++) {
        const char *symbol = strchr(symbols, *text);
        if (symbol) {
            read.cells[i++] = (uint8_t)(symbol - symbols);
        }
    }
    *map = read;
    return true;
}

// Saving starts a line at each row, so that the file shows the map.
enum { ROW_INDENT = 7 };

static bool print_cells(char *text, const kt_fog_map *map, kt_error *error) {
    for (uint32_t i = 0; i < map->columns * map->rows; i++) {
        if (map->cells[i] > KT_UNSEEN) {
            return KT_FAIL(error, "column %u of row %u holds %d, which is no kt_sight",
                           i % map->columns, i / map->columns, map->cells[i]);
        }
        if (i % map->columns == 0) {
            const size_t blanks = ROW_INDENT + i / map->columns % 2;
            memset(text, ' ', blanks);
            text += blanks;
        }
        *text++ = symbols[map->cells[i]];
    }
    *text = '\0';
    return true;
}

bool kt_fog_set(kt_component *fog, const kt_fog_map *map, kt_error *error) {
    if (!check_kind(fog, error) || !check_size(map->columns, map->rows, error)) {
        return false;
    }
    char *text = malloc(((size_t)map->columns + ROW_INDENT + 1) * map->rows + 1);
    if (!text) {
        return KT_NO_MEMORY(error);
    }
    const bool set = print_cells(text, map, error) &&
                     kt_property_set(fog, &properties[0], (kt_value){.text = text}, error);
    free(text);
    return set;
}
