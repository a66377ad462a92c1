// A dungeon level as an ordinary scene, for editors. docs/game.md names its entities.
#ifndef KARAT_GAME_LEVEL_H
#define KARAT_GAME_LEVEL_H

#include <karat/scene.h>

// Cells are kt_hex_in_row(column, row), of radius 1, and the floor is at y = 0.
enum { KT_LEVEL_COLUMNS = 30, KT_LEVEL_ROWS = 28, KT_LEVEL_COUNT = 3 };

// The level as the squad enters it, with its fog off. `depth` counts from 0.
kt_scene *kt_level_scene(kt_context *context, uint32_t seed, int32_t depth, kt_error *error);

// Torches, furniture, loot and figures. Each stands on the floor once its x and z are set.
const kt_factory *kt_level_factories(size_t *count);

// Whether the scene has a level's floor plan, as one that was saved from a level does.
bool kt_level_has_plan(const kt_scene *scene);
bool kt_level_is_floor(const kt_scene *scene, kt_hex cell);
// Turns cells into floor or wall, apart from the grid's border. It sets properties of the entity
// "plan" and of those whose type is "terrain", and neither creates nor destroys any.
bool kt_level_paint(kt_scene *scene, const kt_hex *cells, size_t count, bool floor,
                    kt_error *error);

#endif
