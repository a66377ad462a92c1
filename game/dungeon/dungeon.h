// The dungeon as a mode: the rules, and what shows them and takes the player's orders.
#ifndef KT_GAME_DUNGEON_H
#define KT_GAME_DUNGEON_H

#include "frames/frames.h"
#include "game/host/host.h"
#include "game/level/level.h"

enum { KT_NOTES = 6, KT_NOTE_TICKS = 50 };

// A unit as it is shown, which lags behind the rules while a deed plays.
typedef struct kt_actor {
    kt_vec3 place;
    int32_t from; // the cell where the deed found it
    int32_t health;
    float yaw, wanted_yaw;
} kt_actor;

// Words that rise from a cell.
typedef struct kt_note {
    char text[24];
    kt_ink ink;
    int32_t cell, ticks_left;
} kt_note;

typedef struct kt_cursor {
    int32_t cell;
    kt_route route;
    bool reachable;
    kt_point direction; // of the last step by keys
    float drift;        // how far such steps have strayed from that direction
    bool steered;       // the third button has moved the camera since it went down
} kt_cursor;

typedef struct kt_dungeon {
    kt_host *host;
    kt_quest quest, saved;
    kt_effects effects;
    kt_scenery scenery;
    kt_shader_file *shaders; // the user's, for an edited level
    kt_entity *markers, *bolt;
    kt_entity *ghost, *hidden_route; // NULL in a classic replay
    int32_t ghost_unit;
    bool edited; // the level comes from the editor, and is played alone
    kt_lens lens;
    kt_vec3 wanted_focus;
    kt_cursor cursor;
    kt_actor actors[KT_UNITS];
    kt_note notes[KT_NOTES];
    kt_deed deed;
    int32_t tick, ticks; // of the deed
    int32_t banner_ticks;
    bool stale; // the rules or the cursor changed since the markers were made
} kt_dungeon;

static inline bool kt_dungeon_is_idle(const kt_dungeon *dungeon) {
    return dungeon->deed.kind == KT_DEED_NONE && kt_quest_takes_orders(&dungeon->quest);
}

// show.c
// Replaces the scene with one of the quest's level. A failure keeps the old one.
bool kt_show_level(kt_dungeon *dungeon, kt_error *error);
// Readies the scene that kt_scenery_read() has taken.
bool kt_show_edited_level(kt_dungeon *dungeon, kt_error *error);
bool kt_show_effects(const kt_dungeon *dungeon, kt_error *error);
// Plays the rules' deeds for one tick.
bool kt_show_tick(kt_dungeon *dungeon, kt_error *error);

// actors.c
// Returns how many ticks the deed takes to show.
int32_t kt_actors_begin(kt_dungeon *dungeon);
// Sets `busy` if anything in sight moved.
bool kt_actors_pose(kt_dungeon *dungeon, bool *busy, kt_error *error);

// ghosts.c
bool kt_ghosts_create(kt_dungeon *dungeon, kt_error *error);
// After the actors have been posed.
bool kt_ghosts_follow(kt_dungeon *dungeon, kt_error *error);

// markers.c
bool kt_markers_update(kt_dungeon *dungeon, kt_error *error);

// cursor.c
void kt_cursor_place(kt_dungeon *dungeon, int32_t cell);
// Brings the cursor and the camera to the leader, after the rules or the player chose one.
void kt_cursor_attend(kt_dungeon *dungeon);
void kt_cursor_tick(kt_dungeon *dungeon, const kt_controls *controls);

// hud.c
void kt_hud(kt_dungeon *dungeon, kt_ui *ui);

#endif
