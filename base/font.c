#include "base.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SYMBOL = KT_GLYPH_MISSING + 1, FIRST_BORROWED = 128, BORROWED_WIDTH = 6 };

// All that is not drawn below. Each row's highest of six bits is on the left.
static const struct borrowed_glyph {
    uint16_t code;
    uint8_t rows[KT_GLYPH_HEIGHT - 1];
} borrowed[] = {
#include "font_fixed.inc"
};
enum { GLYPH_COUNT = FIRST_BORROWED + sizeof borrowed / sizeof *borrowed };
_Static_assert(GLYPH_COUNT <= KT_ATLAS_COLUMNS * KT_ATLAS_ROWS, "the atlas needs another row");

// In the order of their glyphs.
static const char *const symbols[] = {"◂", "▸", "✓", "°", "×", "·", "…", "→", "▾"};

// Rows from the top down, with a space between them.
static const char *const shapes[FIRST_BORROWED] = {
    [KT_GLYPH_SOLID] = "#",
    [KT_GLYPH_MISSING] = "#### #..# #..# #..# #..# #..# ####",
    "... ..# .## ### .## ..#",
    "... #.. ##. ### ##. #..",
    "..... ....# ...## #.##. ###.. .#...",
    ".#. #.# .#.",
    "... ... #.# .#. #.#",
    ". . . #",
    "..... ..... ..... ..... ..... ..... #.#.#",
    "..... ..#.. ...#. ##### ...#. ..#..",
    "..... ..... ##### .###. ..#..",
    [' '] = "...",
    ['!'] = "# # # # # . #",
    ['"'] = "#.# #.#",
    ['#'] = "..... .#.#. ##### .#.#. ##### .#.#.",
    ['$'] = "..#.. .#### #.#.. .###. ..#.# ####. ..#..",
    ['%'] = "##... ##..# ...#. ..#.. .#... #..## ...##",
    ['&'] = ".##.. #..#. .##.. .##.# #..#. #..#. .##.#",
    ['\''] = "# #",
    ['('] = "..# .#. #.. #.. #.. #.. .#. ..#",
    [')'] = "#.. .#. ..# ..# ..# ..# .#. #..",
    ['*'] = "..... ..#.. #.#.# .###. #.#.# ..#..",
    ['+'] = "..... ..#.. ..#.. ##### ..#.. ..#..",
    [','] = ".. .. .. .. .. .# .# #.",
    ['-'] = ".... .... .... ####",
    ['.'] = ". . . . . . #",
    ['/'] = "..# ..# .#. .#. .#. #.. #..",
    ['0'] = ".###. #...# #...# #.#.# #...# #...# .###.",
    ['1'] = "..#.. ###.. ..#.. ..#.. ..#.. ..#.. #####",
    ['2'] = ".###. #...# ....# ..##. .#... #.... #####",
    ['3'] = "####. ....# ....# .###. ....# ....# ####.",
    ['4'] = "..##. .#.#. #..#. #..#. ##### ...#. ...#.",
    ['5'] = "##### #.... #.... ####. ....# ....# ####.",
    ['6'] = ".###. #.... #.... ####. #...# #...# .###.",
    ['7'] = "##### ....# ...#. ...#. ..#.. ..#.. ..#..",
    ['8'] = ".###. #...# #...# .###. #...# #...# .###.",
    ['9'] = ".###. #...# #...# .#### ....# ....# .###.",
    [':'] = ". . # . . . #",
    [';'] = ".. .. .# .. .. .# .# #.",
    ['<'] = "... ..# .#. #.. .#. ..#",
    ['='] = ".... .... #### .... ####",
    ['>'] = "... #.. .#. ..# .#. #..",
    ['?'] = "###. ...# ...# ..#. .#.. .... .#..",
    ['@'] = ".###. #...# #.### #.#.# #.##. #.... .####",
    ['A'] = "..#.. .#.#. #...# #...# ##### #...# #...#",
    ['B'] = "###.. #..#. #..#. ####. #...# #...# ####.",
    ['C'] = "..### .#... #.... #.... #.... .#... ..###",
    ['D'] = "###.. #..#. #...# #...# #...# #..#. ###..",
    ['E'] = "##### #.... #.... ####. #.... #.... #####",
    ['F'] = "##### #.... #.... ####. #.... #.... #....",
    ['G'] = "..### .#... #.... #..## #...# .#..# ..###",
    ['H'] = "#...# #...# #...# ##### #...# #...# #...#",
    ['I'] = "### .#. .#. .#. .#. .#. ###",
    ['J'] = ".### ...# ...# ...# ...# #..# .##.",
    ['K'] = "#...# #..#. #.#.. ###.. #..#. #...# #...#",
    ['L'] = "#... #... #... #... #... #... ####",
    ['M'] = "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    ['N'] = "#...# ##..# ##..# #.#.# #..## #..## #...#",
    ['O'] = ".###. #...# #...# #...# #...# #...# .###.",
    ['P'] = "####. #...# #...# #...# ####. #.... #....",
    ['Q'] = ".###. #...# #...# #...# #...# #.#.# .###. ...##",
    ['R'] = "####. #...# #...# ####. #.#.. #..#. #...#",
    ['S'] = ".#### #.... #.... .###. ....# ....# ####.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#...# #...# #...# #...# #...# #...# .###.",
    ['V'] = "#...# #...# #...# .#.#. .#.#. ..#.. ..#..",
    ['W'] = "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    ['X'] = "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    ['Y'] = "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    ['Z'] = "##### ....# ...#. ..#.. .#... #.... #####",
    ['['] = "## #. #. #. #. #. #. ##",
    ['\\'] = "#.. #.. .#. .#. .#. ..# ..#",
    [']'] = "## .# .# .# .# .# .# ##",
    ['^'] = "..#.. .#.#. #...#",
    ['_'] = "..... ..... ..... ..... ..... ..... ..... #####",
    ['`'] = "#. .#",
    ['a'] = ".... .... .##. ...# .### #..# .###",
    ['b'] = "#... #... ###. #..# #..# #..# ###.",
    ['c'] = ".... .... .### #... #... #... .###",
    ['d'] = "...# ...# .### #..# #..# #..# .###",
    ['e'] = ".... .... .##. #..# #### #... .###",
    ['f'] = ".## #.. ### #.. #.. #.. #..",
    ['g'] = ".... .... .### #..# #..# #..# .### ...# .##.",
    ['h'] = "#... #... ###. #..# #..# #..# #..#",
    ['i'] = "# . # # # # #",
    ['j'] = ".# .. .# .# .# .# .# .# #.",
    ['k'] = "#... #... #..# #.#. ##.. #.#. #..#",
    ['l'] = "#. #. #. #. #. #. .#",
    ['m'] = "..... ..... ####. #.#.# #.#.# #.#.# #.#.#",
    ['n'] = ".... .... ###. #..# #..# #..# #..#",
    ['o'] = ".... .... .##. #..# #..# #..# .##.",
    ['p'] = ".... .... ###. #..# #..# #..# ###. #... #...",
    ['q'] = ".... .... .### #..# #..# #..# .### ...# ...#",
    ['r'] = "... ... #.# ##. #.. #.. #..",
    ['s'] = ".... .... .### #... .##. ...# ###.",
    ['t'] = "... .#. ### .#. .#. .#. ..#",
    ['u'] = ".... .... #..# #..# #..# #..# .###",
    ['v'] = "..... ..... #...# #...# .#.#. .#.#. ..#..",
    ['w'] = "..... ..... #...# #.#.# #.#.# #.#.# .#.#.",
    ['x'] = "..... ..... #...# .#.#. ..#.. .#.#. #...#",
    ['y'] = ".... .... #..# #..# #..# #..# .### ...# .##.",
    ['z'] = ".... .... #### ...# .##. #... ####",
    ['{'] = "..# .#. .#. #.. .#. .#. .#. ..#",
    ['|'] = "# # # # # # # #",
    ['}'] = "#.. .#. .#. ..# .#. .#. .#. #..",
    ['~'] = "..... ..... .#... #.#.# ...#.",
};

// 0 for damaged bytes.
static uint32_t next_code(const char **text) {
    const uint8_t *start = (const uint8_t *)*text;
    const uint32_t wanted = *start < 0xC0 ? 1 : *start < 0xE0 ? 2 : *start < 0xF0 ? 3 : 4;
    uint32_t code = *start & (0xFFu >> wanted), length = 1;
    while (length < wanted && (start[length] & 0xC0) == 0x80) {
        code = code << 6 | (start[length++] & 0x3F);
    }
    *text += length;
    return length == wanted && (*start < 0x80) == (wanted == 1) ? code : 0;
}

static int by_code(const void *code, const void *glyph) {
    return (int)*(const uint32_t *)code - ((const struct borrowed_glyph *)glyph)->code;
}

kt_glyph kt_glyph_next(const char **text) {
    const char *start = *text;
    const uint32_t code = next_code(text);
    for (const char *after = *text; *after & 0x80 && next_code(&after) - 0x300 < 0x70;) {
        *text = after;
    }
    if (code == '\t' || code == 0xA0 || (code >= ' ' && code <= '~')) {
        return code == '\t' || code == 0xA0 ? ' ' : (kt_glyph)code;
    }
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (strncmp(start, symbols[i], strlen(symbols[i])) == 0) {
            return (kt_glyph)(FIRST_SYMBOL + i);
        }
    }
    const struct borrowed_glyph *found =
        bsearch(&code, borrowed, GLYPH_COUNT - FIRST_BORROWED, sizeof *borrowed, by_code);
    return found ? (kt_glyph)(FIRST_BORROWED + (found - borrowed)) : KT_GLYPH_MISSING;
}

int32_t kt_glyph_width(kt_glyph glyph) {
    if (glyph < FIRST_BORROWED) {
        return shapes[glyph] ? (int32_t)strcspn(shapes[glyph], " ") : 0;
    }
    unsigned columns = 1u << (BORROWED_WIDTH - 1);
    for (size_t y = 0; y < sizeof borrowed->rows; y++) {
        columns |= borrowed[glyph - FIRST_BORROWED].rows[y];
    }
    return BORROWED_WIDTH - __builtin_ctz(columns);
}

bool kt_glyph_covers(kt_glyph glyph, int32_t x, int32_t y) {
    if (glyph >= FIRST_BORROWED) {
        return x < BORROWED_WIDTH && y < KT_GLYPH_HEIGHT - 1 &&
               borrowed[glyph - FIRST_BORROWED].rows[y] >> (BORROWED_WIDTH - 1 - x) & 1;
    }
    const int32_t width = kt_glyph_width(glyph), at = (y - KT_GLYPH_RISE) * (width + 1) + x;
    return x < width && at >= 0 && at < (int32_t)strlen(shapes[glyph]) && shapes[glyph][at] == '#';
}

enum {
    ATLAS_WIDTH = KT_ATLAS_COLUMNS * KT_GLYPH_WIDTH,
    ATLAS_HEIGHT = KT_ATLAS_ROWS * KT_GLYPH_HEIGHT
};
typedef uint8_t atlas_row[ATLAS_WIDTH][4];

// A shadow falls on a later row, so the glyph's own texels replace it.
static void stamp(atlas_row *rows, kt_glyph glyph) {
    static const uint8_t white[] = {255, 255, 255, 255}, shadow[] = {0, 0, 0, 150};
    const int32_t left = glyph % KT_ATLAS_COLUMNS * KT_GLYPH_WIDTH, width = kt_glyph_width(glyph),
                  top = glyph / KT_ATLAS_COLUMNS * KT_GLYPH_HEIGHT;
    for (int32_t y = 0; y < KT_GLYPH_HEIGHT - 1; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (kt_glyph_covers(glyph, x, y)) {
                memcpy(rows[top + y][left + x], white, 4);
                memcpy(rows[top + y + 1][left + x + 1], shadow, 4);
            }
        }
    }
}

kt_texture *kt_font_atlas(kt_error *error) {
    atlas_row *rows = calloc(ATLAS_HEIGHT, sizeof *rows);
    if (!rows) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        stamp(rows, (kt_glyph)glyph);
    }
    kt_texture *atlas = kt_texture_create(
        &(kt_texture_desc){ATLAS_WIDTH, ATLAS_HEIGHT, KT_RGBA8, .pixels = rows}, error);
    free(rows);
    return atlas;
}
