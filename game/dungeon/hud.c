// What the UI shows over the dungeon.
#include "dungeon.h"

#include <math.h>
#include <stdio.h>

enum { EDGE = 6, CARD_WIDTH = 96, CARD_HEIGHT = 34, PIP = 4 };

static const kt_ink squad_inks[KT_SQUAD] = {0x6C9CFFFF, 0x6CD46CFF, 0xB884FFFF};
static const char *const trades[KT_SQUAD] = {"sword", "bow", "spell"};
static const char *const places[KT_LEVEL_COUNT] = {"The Cellars", "The Drowned Halls",
                                                   "The Warden's Vault"};

static void centred_text(kt_ui *ui, int32_t x, int32_t y, int32_t size, kt_ink ink,
                         const char *text) {
    kt_ui_big_text(ui, x - size * kt_ui_text_width(text) / 2, y, size, ink, text);
}

static kt_point above(const kt_dungeon *dungeon, const kt_ui *ui, kt_vec3 place, float height) {
    const kt_point window = dungeon->host->size;
    const float scale = (float)kt_ui_scale(ui);
    const kt_vec2 size = {(float)window.x / scale, (float)window.y / scale};
    const kt_vec2 at = kt_lens_project(&dungeon->lens, size, (kt_vec3){place.x, height, place.z});
    return (kt_point){(int32_t)floorf(at.x), (int32_t)floorf(at.y)};
}

static float health_share(const kt_dungeon *dungeon, int32_t unit) {
    return (float)dungeon->actors[unit].health /
           (float)kt_traits_of(dungeon->quest.units[unit].role)->health;
}

static void show_health_bars(const kt_dungeon *dungeon, kt_ui *ui) {
    const kt_quest *quest = &dungeon->quest;
    for (int32_t i = 0; i < KT_UNITS && quest->phase != KT_EXPLORING; i++) {
        const kt_actor *actor = &dungeon->actors[i];
        if (actor->health > 0 &&
            quest->sight[kt_cell_at(kt_hex_at(actor->place, 1))] == KT_VISIBLE) {
            const int32_t width = 10 + kt_traits_of(quest->units[i].role)->health;
            const kt_point at = above(dungeon, ui, actor->place, 2.6f);
            const int32_t full = (int32_t)(health_share(dungeon, i) * (float)width);
            kt_ui_fill(ui, (kt_rect){at.x - width / 2 - 1, at.y - 1, width + 2, 4}, KT_INK_SHADE);
            kt_ui_fill(ui, (kt_rect){at.x - width / 2, at.y, full, 2},
                       i < KT_SQUAD ? KT_INK_GOOD : KT_INK_BAD);
        }
    }
}

static void show_notes(const kt_dungeon *dungeon, kt_ui *ui) {
    for (const kt_note *note = dungeon->notes; note < dungeon->notes + KT_NOTES; note++) {
        if (note->ticks_left > 0) {
            const kt_point at = above(dungeon, ui, kt_cell_center(note->cell), 2.6f);
            const int32_t rise = (KT_NOTE_TICKS - note->ticks_left) / 3;
            centred_text(ui, at.x, at.y - 18 - rise, 2, note->ink, note->text);
        }
    }
}

static void show_card(const kt_dungeon *dungeon, kt_ui *ui, int32_t i) {
    const kt_quest *quest = &dungeon->quest;
    const kt_unit *unit = &quest->units[i];
    const kt_traits *traits = kt_traits_of(unit->role);
    const int32_t health = dungeon->actors[i].health;
    const int32_t x = EDGE + 7, y = EDGE + i * (CARD_HEIGHT + 3), right = EDGE + CARD_WIDTH - 5;
    const bool leads = i == quest->leader && quest->phase <= KT_SQUAD_TURN;
    const kt_ink ink = !health || !unit->ready ? KT_INK_DIM : leads ? KT_INK_ACCENT : KT_INK_TEXT;
    kt_ui_fill(ui, (kt_rect){EDGE, y, CARD_WIDTH, CARD_HEIGHT}, leads ? 0x2C2C40E8 : KT_INK_SHADE);
    kt_ui_fill(ui, (kt_rect){EDGE, y, 3, CARD_HEIGHT}, squad_inks[i]);
    kt_ui_text(ui, x, y + 3, ink, traits->name);
    char text[32];
    snprintf(text, sizeof text, "%d/%d", health, traits->health);
    kt_ui_text(ui, right - kt_ui_text_width(text), y + 3, ink, text);
    kt_ui_meter(ui, (kt_rect){x, y + 14, right - x, 6}, health_share(dungeon, i),
                3 * health > traits->health ? KT_INK_GOOD : KT_INK_BAD);
    snprintf(text, sizeof text, "%s %d-%d", trades[i], traits->least_damage, traits->most_damage);
    kt_ui_text(ui, x, y + 22, KT_INK_DIM, health ? text : "fallen");
    for (int32_t move = 0; health && move < traits->moves; move++) {
        kt_ui_fill(ui, (kt_rect){right - (move + 1) * (PIP + 1) + 1, y + 25, PIP, PIP},
                   move < unit->moves ? 0x58B8FFFF : 0x3C4050FF);
    }
}

static void show_status(const kt_dungeon *dungeon, kt_ui *ui) {
    static const char *const phases[] = {"Find the stairs", "Your turn", "Guards' turn", "", ""};
    static const kt_ink inks[] = {KT_INK_DIM, KT_INK_GOOD, KT_INK_BAD, 0, 0};
    const kt_quest *quest = &dungeon->quest;
    const kt_rect screen = kt_ui_screen(ui);
    const int32_t x = screen.width - EDGE - CARD_WIDTH;
    char text[32];
    kt_ui_fill(ui, (kt_rect){x, EDGE, CARD_WIDTH, 3 * KT_UI_LINE + 6}, KT_INK_SHADE);
    snprintf(text, sizeof text, "Level %d of %d", quest->depth + 1, KT_LEVEL_COUNT);
    kt_ui_text(ui, x + 5, EDGE + 4, KT_INK_TEXT, dungeon->edited ? "Your level" : text);
    snprintf(text, sizeof text, "%d gold", quest->gold);
    kt_ui_text(ui, x + 5, EDGE + 4 + KT_UI_LINE, KT_INK_ACCENT, text);
    kt_ui_text(ui, x + 5, EDGE + 4 + 2 * KT_UI_LINE, inks[quest->phase], phases[quest->phase]);
    if (dungeon->banner_ticks > 0 && !dungeon->edited) {
        centred_text(ui, screen.width / 2, EDGE + 8, 2, KT_INK_TEXT, places[quest->depth]);
    }
}

static void show_target(const kt_dungeon *dungeon, kt_ui *ui) {
    const kt_unit *guard = &dungeon->quest.units[dungeon->cursor.route.target];
    const kt_traits *traits = kt_traits_of(guard->role);
    const kt_rect screen = kt_ui_screen(ui);
    char text[96];
    snprintf(text, sizeof text, "%s  %d/%d   hits for %d-%d   reach %d   moves %d", traits->name,
             guard->health, traits->health, traits->least_damage, traits->most_damage,
             traits->reach, traits->moves);
    const int32_t width = kt_ui_text_width(text) + 12, y = screen.height - KT_UI_HINTS - 19;
    kt_ui_fill(ui, (kt_rect){(screen.width - width) / 2, y, width, 15}, KT_INK_SHADE);
    centred_text(ui, screen.width / 2, y + 3, 1, KT_INK_BAD, text);
}

// NULL when the first button would do nothing.
static const char *order_name(const kt_dungeon *dungeon) {
    const kt_quest *quest = &dungeon->quest;
    const kt_cursor *cursor = &dungeon->cursor;
    if (cursor->route.strikes) {
        return "Attack";
    }
    if (cursor->route.walked == 0) {
        const bool own = cursor->cell == quest->units[quest->leader].cell;
        return own && quest->phase == KT_SQUAD_TURN ? "Wait" : NULL;
    }
    const uint8_t tile = quest->level.tiles[cursor->cell];
    return cursor->route.target >= 0                                ? "Close in"
           : tile == KT_TILE_STAIRS && quest->phase == KT_EXPLORING ? "Descend"
           : tile == KT_TILE_POTION                                 ? "Drink"
           : tile == KT_TILE_CHEST                                  ? "Loot"
                                                                    : "Go";
}

static void show_orders(kt_dungeon *dungeon, kt_ui *ui) {
    const bool fighting = dungeon->quest.phase == KT_SQUAD_TURN;
    if (dungeon->cursor.route.target >= 0) {
        show_target(dungeon, ui);
    }
    kt_ui_hint(ui, KT_ACTION_UP, "Cursor");
    if (order_name(dungeon)) {
        kt_ui_hint(ui, KT_ACTION_CONFIRM, order_name(dungeon));
    }
    kt_ui_hint(ui, KT_ACTION_CANCEL, "Switch");
    kt_ui_hint(ui, KT_ACTION_OTHER, fighting ? "Target, hold: camera" : "Explore, hold: camera");
    if (fighting) {
        const int32_t x = kt_ui_screen(ui).width - EDGE - CARD_WIDTH;
        kt_ui_begin(ui, "turn", NULL, (kt_rect){x, EDGE + 42, CARD_WIDTH, 40}, KT_PANEL_FIT);
        if (kt_ui_button(ui, "End turn")) {
            kt_quest_end_turn(&dungeon->quest);
            kt_host_stay_awake(dungeon->host);
        }
        kt_ui_end(ui);
    }
}

static void end_edited_level(kt_host *host, kt_ui *ui, const char *title, const char *text) {
    static const char *const answers[] = {"Back", "The same again", "Menu", NULL};
    const int32_t skipped = host->depth == 0,
                  answer = kt_ui_dialog(ui, title, text, answers + skipped);
    switch (answer < 0 ? answer : answer + skipped) {
    case 0: host->leaving = KT_RETURNING; break;
    case 1: kt_host_restart(host, &(kt_mode_request){host->start.seed, host->start.path}); break;
    case 2: kt_host_open_menu(host); break;
    default: break;
    }
}

static void end_dungeon(const kt_dungeon *dungeon, kt_ui *ui, const char *title, const char *text) {
    static const char *const answers[] = {"Load the save", "New dungeon", "The same again", "Menu",
                                          NULL};
    kt_host *host = dungeon->host;
    const uint32_t seed = dungeon->quest.seed;
    const int32_t skipped =
        dungeon->quest.phase == KT_WON || host->classic || !kt_host_has_saved_game(host);
    const int32_t answer = kt_ui_dialog(ui, title, text, answers + skipped);
    switch (answer < 0 ? answer : answer + skipped) {
    case 0: kt_host_restart(host, &(kt_mode_request){seed, host->save_path}); break;
    case 1: kt_host_restart(host, &(kt_mode_request){.seed = seed + 1}); break;
    case 2: kt_host_restart(host, &(kt_mode_request){.seed = seed}); break;
    case 3: kt_host_open_menu(host); break;
    default: break;
    }
}

static void show_ending(kt_dungeon *dungeon, kt_ui *ui) {
    const kt_quest *quest = &dungeon->quest;
    const bool won = quest->phase == KT_WON;
    char text[160];
    snprintf(text, sizeof text, "%s\nGuards beaten: %d\nGold: %d",
             won ? "The last stairs lead to daylight, and pay day." : "The squad has fallen.",
             quest->kills, quest->gold);
    if (dungeon->edited) {
        end_edited_level(dungeon->host, ui, won ? "Victory" : "Defeat", text);
    } else {
        end_dungeon(dungeon, ui, won ? "Victory" : "Defeat", text);
    }
}

void kt_hud(kt_dungeon *dungeon, kt_ui *ui) {
    show_health_bars(dungeon, ui);
    show_notes(dungeon, ui);
    for (int32_t i = 0; i < KT_SQUAD; i++) {
        if (!dungeon->edited || dungeon->scenery.figures[i]) {
            show_card(dungeon, ui, i);
        }
    }
    show_status(dungeon, ui);
    if (dungeon->quest.phase > KT_GUARD_TURN) {
        show_ending(dungeon, ui);
    } else if (kt_dungeon_is_idle(dungeon)) {
        show_orders(dungeon, ui);
    } else {
        if (dungeon->quest.goal != KT_NOWHERE) {
            kt_ui_hint(ui, KT_ACTION_CANCEL, "Stop");
        }
        kt_ui_hint(ui, KT_ACTION_OTHER, "Hold: camera");
    }
}
