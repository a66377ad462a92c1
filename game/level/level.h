// The dungeon's models, and the scene that holds them.
#ifndef KT_GAME_LEVEL_H
#define KT_GAME_LEVEL_H

#include "game/rules/rules.h"
#include "properties.h"

#define KT_WALL_HEIGHT 1.0f
#define KT_LENS_DEGREES 34

// 0xRRGGBB.
typedef uint32_t kt_rgb;

typedef struct kt_corner {
    kt_vec3 position, color;
    kt_vec2 uv;
} kt_corner;

// A triangle list in the making. Running out of memory is reported when it is finished.
typedef struct kt_sketch {
    kt_array triangles; // of three corners each
    bool failed;
} kt_sketch;

typedef enum kt_form { KT_BLOCK, KT_ROD, KT_DRUM, KT_BALL, KT_CASK, KT_GEM } kt_form;

// A solid that stands on `foot` and tips about it.
typedef struct kt_piece {
    kt_form form;
    kt_rgb color;
    kt_vec3 foot, size;
    float taper;       // 0: as wide at the top as at the foot; 1: pointed
    float pitch, roll; // in degrees
} kt_piece;

// The first ones are the figures, in the order of kt_role. They face +Z.
typedef enum kt_prop {
    KT_PROP_STAIRS = KT_ROLE_COUNT, // these follow kt_tile
    KT_PROP_POTION,
    KT_PROP_CHEST,
    KT_PROP_BARREL,
    KT_PROP_CRATE,
    KT_PROP_TABLE,
    KT_PROP_BRAZIER,
    KT_PROP_CRYSTAL,
    KT_PROP_PILLAR,
    KT_PROP_TORCH,
    KT_PROP_COUNT
} kt_prop;

// sketch.c
kt_vec3 kt_rgb_color(kt_rgb rgb);
kt_vec3 kt_cell_center(int32_t cell);
// Side s of a cell runs from corner s to corner s + 1.
kt_vec3 kt_cell_corner(kt_vec3 center, int corner, float radius, float y);
// Counter-clockwise from the front.
void kt_sketch_triangle(kt_sketch *sketch, kt_corner a, kt_corner b, kt_corner c);
void kt_sketch_quad(kt_sketch *sketch, kt_corner a, kt_corner b, kt_corner c, kt_corner d);
// A strip along one side of a cell, facing up.
void kt_sketch_edge(kt_sketch *sketch, kt_vec3 center, int side, float inner, float outer,
                    kt_vec3 color);
// With an `outline`, it is a dark shell of that thickness, which shows only around the piece.
void kt_sketch_piece(kt_sketch *sketch, const kt_piece *piece, float lift, float outline);
// Makes it the entity's mesh, and frees it.
bool kt_sketch_finish(kt_sketch *sketch, kt_entity *entity, bool textured, kt_error *error);

// models.c: ends with a piece of no height.
const kt_piece *kt_prop_pieces(kt_prop prop);

// props.c
kt_entity *kt_prop_spawn(kt_scene *scene, kt_prop prop, kt_vec3 place, float yaw, kt_error *error);
// By its type; KT_PROP_COUNT for any other entity.
kt_prop kt_prop_of(const kt_entity *entity);
int32_t kt_entity_cell(const kt_entity *entity);

// terrain.c
// Fills in the floor, the walls and the stairs.
bool kt_terrain_read(const kt_scene *scene, kt_map *level, kt_error *error);
// The cell of the entity "stairs", or else of the first beacon, or else KT_NOWHERE.
int32_t kt_level_stairs(const kt_scene *scene);
// Moves their shaft there, from the cell `old`.
bool kt_level_follow_stairs(kt_scene *scene, int32_t old, kt_error *error);
bool kt_terrain_create(kt_scene *scene, const kt_map *level, int32_t depth, kt_error *error);

// lens.c: the camera, which circles a point on the floor.
typedef struct kt_lens {
    kt_vec3 focus;
    float yaw, pitch, distance;
} kt_lens;

kt_lens kt_lens_at(kt_vec3 focus);
// Gives the entity a <camera> with this lens.
bool kt_lens_fit(kt_entity *camera, kt_error *error);
// Places the camera, and the light whose shadow map follows it.
bool kt_lens_apply(const kt_lens *lens, kt_entity *camera, kt_entity *moon, kt_error *error);
// The way along the floor that shows as `right` and `up`.
kt_vec3 kt_lens_along(const kt_lens *lens, float right, float up);
kt_vec2 kt_lens_project(const kt_lens *lens, kt_vec2 screen_size, kt_vec3 point);
// Where the ray through a pixel is at the height `y`.
kt_vec3 kt_lens_pick(const kt_lens *lens, kt_vec2 screen_size, kt_vec2 pixel, float y);

// scenery.c
typedef struct kt_scenery {
    kt_scene *scene;
    kt_entity *camera, *moon, *fog;
    kt_entity *figures[KT_UNITS]; // NULL for those that had fallen
    kt_entity *loot[KT_CELLS];
} kt_scenery;

// The level as it stands, with the fog off.
bool kt_scenery_create(kt_scenery *scenery, kt_context *context, const kt_quest *quest,
                       const kt_lens *lens, kt_error *error);
// One room with the squad, a brazier and the stairs, to build on.
kt_scene *kt_level_blank(kt_context *context, kt_error *error);

// import.c: the game that an edited level describes, as the last of a dungeon. It changes nothing
// in the scene, and borrows it. `culprit` is the entity that a failure is about, or NULL.
bool kt_scenery_read(kt_scenery *scenery, kt_scene *scene, kt_quest *quest, kt_entity **culprit,
                     kt_error *error);

#endif
