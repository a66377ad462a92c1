// Floors and walls, merged into a few meshes for each block of cells.
#include "level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_COLUMNS = 6,
    BLOCK_ROWS = 7,
    BLOCKS_ACROSS = KT_LEVEL_COLUMNS / BLOCK_COLUMNS,
    BLOCKS = BLOCKS_ACROSS * (KT_LEVEL_ROWS / BLOCK_ROWS)
};

// The plan is a <fog-of-war> that is switched off, as that is the scene's map of hexes.
enum { FLOOR = KT_VISIBLE, CARPET = KT_VISITED, WALL = KT_UNSEEN };

typedef struct plan {
    uint8_t cells[KT_CELLS];
    int32_t stairs;
} plan;

typedef enum layer { STONE, BRICK, LAYERS } layer;

static int32_t block_of(int32_t cell) {
    return cell / KT_LEVEL_COLUMNS / BLOCK_ROWS * BLOCKS_ACROSS +
           cell % KT_LEVEL_COLUMNS / BLOCK_COLUMNS;
}

// From 0 to 1, and always the same for a cell.
static float whim(int32_t cell, uint32_t topic) {
    return (float)(kt_scramble((uint32_t)cell * 8 + topic) % 256) / 255;
}

static kt_corner from_above(kt_vec3 position, kt_vec3 color) {
    return (kt_corner){position, color, {position.x / 8, position.z / 8}};
}

// A hexagon at the height `top`, whose rim falls to the cell's border at `base`.
static void add_slab(kt_sketch *sketch, kt_vec3 center, float radius, float base, float top,
                     kt_vec3 color, const kt_vec3 rims[KT_HEX_SIDES]) {
    kt_corner inner[KT_HEX_SIDES];
    for (int i = 0; i < KT_HEX_SIDES; i++) {
        inner[i] = from_above(kt_cell_corner(center, i, radius, top), color);
    }
    for (int i = 0; i < KT_HEX_SIDES; i++) {
        if (i >= 2) {
            kt_sketch_triangle(sketch, inner[0], inner[i], inner[i - 1]);
        }
        kt_sketch_quad(sketch, from_above(inner[i].position, rims[i]),
                       from_above(inner[(i + 1) % KT_HEX_SIDES].position, rims[i]),
                       from_above(kt_cell_corner(center, i + 1, 1, base), rims[i]),
                       from_above(kt_cell_corner(center, i, 1, base), rims[i]));
    }
}

static void add_rubble(kt_sketch *sketch, int32_t cell, float y, kt_rgb color) {
    const int corner = (int)(whim(cell, 3) * 5.9f);
    for (int i = 0; i < 3; i++) {
        const float size = 0.3f - 0.08f * (float)i;
        const kt_vec3 heap = kt_cell_corner(kt_cell_center(cell), corner, 0.5f, y);
        const kt_piece stone = {.form = i == 1 ? KT_BLOCK : KT_ROD,
                                .color = color,
                                .foot = kt_cell_corner(heap, corner + 2 * i, 0.18f, y),
                                .size = {size, 0.4f * size, size},
                                .taper = 0.3f};
        kt_sketch_piece(sketch, &stone, 0, 0);
    }
}

static void add_floor(kt_sketch *sketch, const plan *p, int32_t cell) {
    const bool carpet = p->cells[cell] == CARPET;
    const float light = 0.6f + 0.2f * whim(cell, 0), warmth = 0.08f * whim(cell, 1);
    const kt_vec3 stone = {light * (0.86f + warmth), light * 0.87f, light * (0.9f - warmth)};
    const kt_vec3 color = carpet ? kt_rgb_color(0xB03844) : stone;
    kt_vec3 rims[KT_HEX_SIDES];
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const bool hem = carpet && p->cells[kt_cell_beside(cell, side)] != CARPET;
        const float shade = carpet ? 0.88f : side < 3 ? 0.42f : 0.66f;
        rims[side] = hem ? kt_rgb_color(0xF0C060) : kt_vec3_scale(color, shade);
    }
    add_slab(sketch, kt_cell_center(cell), carpet ? 0.88f : 0.94f, 0, 0, color, rims);
    const kt_vec3 motif = kt_vec3_add(kt_cell_center(cell), (kt_vec3){0, 0.01f, 0});
    for (int side = 0; carpet && side < KT_HEX_SIDES; side++) {
        kt_sketch_edge(sketch, motif, side, 0.36f, 0.44f, kt_rgb_color(0xC46848));
    }
    if (!carpet && whim(cell, 2) < 0.14f) {
        add_rubble(sketch, cell, 0, 0xA8A4A4);
    }
}

// Seen with `left` on the left. Bricks keep their size whatever its height.
static void add_panel(kt_sketch *sketch, kt_vec3 left, kt_vec3 right, float base, float u) {
    const kt_vec3 dim = {0.6f, 0.6f, 0.6f}, bright = {1, 1, 1};
    kt_sketch_quad(sketch, (kt_corner){{left.x, base, left.z}, dim, {u, -base / 2}},
                   (kt_corner){{right.x, base, right.z}, dim, {u + 0.5f, -base / 2}},
                   (kt_corner){right, bright, {u + 0.5f, -right.y / 2}},
                   (kt_corner){left, bright, {u, -left.y / 2}});
}

// A spiral of six steps in a shaft.
static void add_stairs(kt_sketch sketches[LAYERS], int32_t cell) {
    const kt_vec3 center = kt_cell_center(cell);
    for (int i = 0; i < KT_HEX_SIDES; i++) {
        const float y = -0.06f - 0.16f * (float)i;
        const kt_vec3 color = kt_vec3_scale((kt_vec3){1, 1, 1}, 1 - 0.15f * (float)i);
        const kt_vec3 hub = {center.x, y, center.z}, edge = kt_cell_corner(center, i + 1, 1, y);
        kt_sketch_triangle(&sketches[STONE], from_above(hub, color), from_above(edge, color),
                           from_above(kt_cell_corner(center, i, 1, y), color));
        add_panel(&sketches[BRICK], hub, edge, y - 0.16f, 0);
        add_panel(&sketches[BRICK], kt_cell_corner(center, i, 1, 0),
                  kt_cell_corner(center, i + 1, 1, 0), y, 0);
    }
}

// Deeper rock is not drawn.
static bool is_facing_wall(const plan *p, int32_t cell) {
    bool facing = false;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        facing |= p->cells[kt_cell_beside(cell, side)] != WALL;
    }
    return facing && p->cells[cell] == WALL;
}

// A cloth that ends in a point, with a gold lozenge.
static void add_banner(kt_sketch *sketch, kt_vec3 center, int side) {
    static const kt_vec2 shapes[2][5] = {
        {{0.5f, 0.16f}, {0.76f, 0.34f}, {0.76f, 0.98f}, {0.24f, 0.98f}, {0.24f, 0.34f}},
        {{0.5f, 0.44f}, {0.64f, 0.63f}, {0.5f, 0.82f}, {0.36f, 0.63f}}};
    for (int shape = 0; shape < 2; shape++) {
        const float radius = 1.03f + 0.01f * (float)shape;
        const kt_vec3 left = kt_cell_corner(center, side + 1, radius, 0);
        const kt_vec3 across = kt_vec3_sub(kt_cell_corner(center, side, radius, 0), left);
        kt_corner corners[5];
        for (int i = 0; i < 5 - shape; i++) {
            kt_vec3 at = kt_vec3_add(left, kt_vec3_scale(across, shapes[shape][i].x));
            at.y = shapes[shape][i].y;
            corners[i] = from_above(at, kt_rgb_color(shape ? 0xFFD060 : 0xD83038));
            if (i >= 2) {
                kt_sketch_triangle(sketch, corners[0], corners[i - 1], corners[i]);
            }
        }
    }
}

static void add_wall(kt_sketch sketches[LAYERS], const plan *p, int32_t cell) {
    const kt_vec3 center = kt_cell_center(cell);
    const kt_vec3 color = kt_vec3_scale((kt_vec3){0.9f, 0.92f, 1}, 0.36f + 0.12f * whim(cell, 0));
    kt_vec3 rims[KT_HEX_SIDES];
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const int32_t next = kt_cell_beside(cell, side);
        rims[side] = kt_vec3_scale(color, p->cells[next] == WALL ? 0.8f : 1.7f);
        if (p->cells[next] != WALL && whim(cell, 4) < 0.4f && (cell + side) % 3 == 0) {
            add_banner(&sketches[STONE], center, side);
        }
        if (!is_facing_wall(p, next)) {
            add_panel(&sketches[BRICK], kt_cell_corner(center, side + 1, 1, KT_WALL_HEIGHT),
                      kt_cell_corner(center, side, 1, KT_WALL_HEIGHT), 0, (float)(side % 2) / 2);
        }
    }
    add_slab(&sketches[STONE], center, 0.85f, KT_WALL_HEIGHT,
             KT_WALL_HEIGHT + 0.06f + 0.1f * whim(cell, 1), color, rims);
}

typedef struct block_name {
    char text[24];
} block_name;

static block_name name_of(int32_t block, int which) {
    block_name name;
    snprintf(name.text, sizeof name.text, "%s-%d", which == STONE ? "stone" : "brick", block);
    return name;
}

static bool build_block(kt_scene *scene, const plan *p, int32_t block, kt_error *error) {
    kt_sketch sketches[LAYERS] = {0};
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        if (block_of(cell) != block) {
            continue;
        }
        if (is_facing_wall(p, cell)) {
            add_wall(sketches, p, cell);
        } else if (p->cells[cell] != WALL && cell == p->stairs) {
            add_stairs(sketches, cell);
        } else if (p->cells[cell] != WALL) {
            add_floor(&sketches[STONE], p, cell);
        }
    }
    bool built = true;
    for (int i = 0; i < LAYERS; i++) {
        kt_entity *entity = built ? kt_scene_find(scene, name_of(block, i).text, error) : NULL;
        built = entity && kt_sketch_finish(&sketches[i], entity, true, error);
        free(sketches[i].triangles.items);
    }
    return built;
}

static bool store_plan(kt_entity *entity, plan *p, kt_error *error) {
    const kt_fog_map map = {KT_LEVEL_COLUMNS, KT_LEVEL_ROWS, p->cells};
    return kt_fog_set(kt_entity_component(entity, KT_COMPONENT_FOG), &map, error);
}

static bool add_block(kt_scene *scene, int32_t block, int32_t depth, kt_error *error) {
    static const char *const bricks[KT_LEVEL_COUNT] = {"0.95 0.82 0.68", "0.68 0.86 0.8",
                                                       "0.9 0.62 0.6"};
    const kt_setting settings[LAYERS][10] = {
        [STONE] = {{KT_COMPONENT_ENTITY, "type", "terrain"},
                   {KT_COMPONENT_MATERIAL, "shading", "cel"},
                   {KT_COMPONENT_MATERIAL, "filter", "linear"},
                   {KT_COMPONENT_PATTERN, "kind", "noise"},
                   {KT_COMPONENT_PATTERN, "color-b", "0.7 0.72 0.74"},
                   {KT_COMPONENT_PATTERN, "tiling", "16"}},
        [BRICK] = {{KT_COMPONENT_ENTITY, "type", "terrain"},
                   {KT_COMPONENT_MATERIAL, "shading", "cel"},
                   {KT_COMPONENT_PATTERN, "kind", "bricks"},
                   {KT_COMPONENT_PATTERN, "color-a", bricks[depth]},
                   {KT_COMPONENT_PATTERN, "color-b", "0.28 0.26 0.28"},
                   {KT_COMPONENT_PATTERN, "tiling", "4 8"},
                   {KT_COMPONENT_PATTERN, "gap", "0.14"},
                   {KT_COMPONENT_PATTERN, "variation", "0.35"},
                   {KT_COMPONENT_PATTERN, "size", "128"}}};
    return kt_create_with(scene, name_of(block, STONE).text, settings[STONE], error) &&
           kt_create_with(scene, name_of(block, BRICK).text, settings[BRICK], error);
}

bool kt_terrain_create(kt_scene *scene, const kt_map *level, int32_t depth, kt_error *error) {
    static const kt_setting settings[] = {{KT_COMPONENT_FOG, "enabled", "false"}, {0}};
    plan p = {.stairs = level->stairs};
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        const uint8_t tile = level->tiles[cell];
        p.cells[cell] = tile == KT_TILE_WALL ? WALL : tile == KT_TILE_CARPET ? CARPET : FLOOR;
    }
    kt_entity *entity = kt_create_with(scene, "plan", settings, error);
    bool built = entity && store_plan(entity, &p, error);
    for (int32_t block = 0; built && block < BLOCKS; block++) {
        built = add_block(scene, block, depth, error) && build_block(scene, &p, block, error);
    }
    return built;
}

int32_t kt_level_stairs(const kt_scene *scene) {
    const kt_entity *entity = kt_scene_find(scene, "stairs", NULL);
    for (const kt_entity *e = kt_scene_first(scene); e && !entity; e = kt_entity_next(e)) {
        entity = kt_prop_of(e) == KT_PROP_STAIRS ? e : NULL;
    }
    return entity ? kt_entity_cell(entity) : KT_NOWHERE;
}

// Returns the entity that holds it.
static kt_entity *read_plan(const kt_scene *scene, plan *p, kt_error *error) {
    kt_entity *entity = kt_scene_find(scene, "plan", NULL);
    const kt_component *cells = entity ? kt_entity_component(entity, KT_COMPONENT_FOG) : NULL;
    kt_fog_map map = {0};
    if (cells && !kt_fog_get(cells, &map, error)) {
        return NULL;
    }
    const bool fits = map.columns == KT_LEVEL_COLUMNS && map.rows == KT_LEVEL_ROWS;
    if (fits) {
        memcpy(p->cells, map.cells, KT_CELLS);
        p->stairs = kt_level_stairs(scene);
    } else {
        kt_error_set(error, "the scene has no \"plan\" of %d by %d cells", KT_LEVEL_COLUMNS,
                     KT_LEVEL_ROWS);
    }
    free(map.cells);
    return fits ? entity : NULL;
}

bool kt_terrain_read(const kt_scene *scene, kt_map *level, kt_error *error) {
    plan p;
    if (!read_plan(scene, &p, error)) {
        return false;
    }
    level->stairs = p.stairs;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        level->tiles[cell] = p.cells[cell] == WALL || !kt_cell_is_inner(cell) ? KT_TILE_WALL
                             : cell == p.stairs                               ? KT_TILE_STAIRS
                             : p.cells[cell] == CARPET                        ? KT_TILE_CARPET
                                                                              : KT_TILE_FLOOR;
    }
    return true;
}

bool kt_level_follow_stairs(kt_scene *scene, int32_t old, kt_error *error) {
    plan p;
    return !read_plan(scene, &p, NULL) || p.stairs == old ||
           (build_block(scene, &p, block_of(old), error) &&
            build_block(scene, &p, block_of(p.stairs), error));
}

bool kt_level_has_plan(const kt_scene *scene) {
    KT_STANDARD_MODE;
    plan p;
    return read_plan(scene, &p, NULL) != NULL;
}

bool kt_level_is_floor(const kt_scene *scene, kt_hex cell) {
    KT_STANDARD_MODE;
    plan p;
    return read_plan(scene, &p, NULL) && p.cells[kt_cell_at(cell)] != WALL;
}

bool kt_level_paint(kt_scene *scene, const kt_hex *cells, size_t count, bool floor,
                    kt_error *error) {
    KT_STANDARD_MODE;
    plan p;
    kt_entity *entity = read_plan(scene, &p, error);
    if (!entity) {
        return false;
    }
    bool stale[BLOCKS] = {0};
    for (size_t i = 0; i < count; i++) {
        const int32_t cell = kt_cell_at(cells[i]);
        if (kt_cell_is_inner(cell) && floor == (p.cells[cell] == WALL)) {
            p.cells[cell] = floor ? FLOOR : WALL;
            for (int32_t other = 0; other < KT_CELLS; other++) {
                stale[block_of(other)] |= kt_cell_distance(cell, other) <= 2;
            }
        }
    }
    bool built = store_plan(entity, &p, error);
    for (int32_t block = 0; built && block < BLOCKS; block++) {
        built = !stale[block] || build_block(scene, &p, block, error);
    }
    return built;
}
