// Every model, as a list of pieces: form, colour, foot, size, taper, pitch and roll.
#include "level.h"

enum {
    STEEL = 0xD4DCE8,
    IRON = 0x5C6070,
    GOLD = 0xFFC83C,
    SKIN = 0xFFCCA0,
    LEATHER = 0x7A4E2E,
    WOOD = 0xB47C48,
    DARK_WOOD = 0x744A2A,
    STONE = 0xB8B2AC,
    BLUE = 0x3C78F0,
    GREEN = 0x48B848,
    VIOLET = 0x9858E8,
    RED = 0xE0302C,
    WHITE = 0xFFFFFF,
    BLACK = 0x1C1820,
    // Lamps are unlit, and tinted by their light.
    SOOT = 0x38343C,
    SCORCHED = 0x6C6468,
    EMBER = 0xD0A0A0
};

// clang-format off
#define LEGS(color) \
    {KT_BLOCK, color, {-0.13f, 0, 0}, {0.17f, 0.36f, 0.22f}, 0.1f, 0, 0}, \
    {KT_BLOCK, color, {0.13f, 0, 0}, {0.17f, 0.36f, 0.22f}, 0.1f, 0, 0}
#define ARMS(color) \
    {KT_ROD, color, {-0.25f, 0.82f, 0}, {0.18f, 0.36f, 0.18f}, 0.15f, 135, 25}, \
    {KT_ROD, color, {0.25f, 0.82f, 0}, {0.18f, 0.36f, 0.18f}, 0.15f, 135, -25}
#define FACE \
    {KT_BALL, SKIN, {0, 0.86f, 0.02f}, {0.44f, 0.42f, 0.44f}, 0, 0, 0}, \
    {KT_BLOCK, BLACK, {-0.08f, 1.04f, 0.22f}, {0.05f, 0.08f, 0.03f}, 0, 0, 0}, \
    {KT_BLOCK, BLACK, {0.08f, 1.04f, 0.22f}, {0.05f, 0.08f, 0.03f}, 0, 0, 0}

static const kt_piece knight[] = {
    LEGS(IRON), ARMS(STEEL),
    {KT_DRUM, BLUE, {0, 0.3f, 0}, {0.52f, 0.58f, 0.42f}, -0.15f, 0, 0},
    {KT_BLOCK, BLUE, {0, 0.16f, -0.36f}, {0.62f, 0.74f, 0.05f}, 0.3f, 12, 0},
    {KT_BALL, STEEL, {-0.32f, 0.72f, 0}, {0.3f, 0.22f, 0.32f}, 0, 0, 0},
    {KT_BALL, STEEL, {0.32f, 0.72f, 0}, {0.3f, 0.22f, 0.32f}, 0, 0, 0},
    {KT_BALL, STEEL, {0, 0.86f, 0}, {0.48f, 0.46f, 0.48f}, 0, 0, 0},
    {KT_BLOCK, BLACK, {0, 1.06f, 0.21f}, {0.26f, 0.06f, 0.05f}, 0, 0, 0},
    {KT_GEM, BLUE, {0, 1.26f, 0.05f}, {0.13f, 0.42f, 0.26f}, 0, -40, 0},
    {KT_DRUM, GOLD, {0.36f, 0.56f, 0.24f}, {0.54f, 0.06f, 0.6f}, 0.05f, 75, -25},
    {KT_DRUM, BLUE, {0.38f, 0.57f, 0.29f}, {0.4f, 0.07f, 0.46f}, 0.4f, 75, -25},
    {KT_BLOCK, WHITE, {-0.42f, 0.62f, 0.26f}, {0.13f, 0.8f, 0.04f}, 0.55f, 22, 8},
    {KT_BLOCK, GOLD, {-0.42f, 0.6f, 0.25f}, {0.3f, 0.06f, 0.08f}, 0, 22, 8},
    {0}};

static const kt_piece archer[] = {
    LEGS(LEATHER), ARMS(GREEN), FACE,
    {KT_DRUM, GREEN, {0, 0.28f, 0}, {0.56f, 0.6f, 0.46f}, 0.25f, 0, 0},
    {KT_DRUM, LEATHER, {0, 0.48f, 0}, {0.54f, 0.08f, 0.45f}, 0, 0, 0},
    {KT_DRUM, GREEN, {0, 1.14f, 0}, {0.56f, 0.4f, 0.62f}, 1, -18, 0},
    {KT_GEM, GOLD, {0.14f, 1.24f, 0}, {0.06f, 0.42f, 0.14f}, 0, -35, -25},
    {KT_ROD, 0xE8742C, {0, 1.1f, -0.16f}, {0.26f, 0.42f, 0.2f}, 0.6f, -160, 0},
    {KT_ROD, LEATHER, {0.1f, 0.45f, -0.28f}, {0.18f, 0.55f, 0.18f}, 0, -8, 30},
    {KT_ROD, WOOD, {0.4f, 0.64f, 0.38f}, {0.09f, 0.58f, 0.09f}, 0.5f, -26, 0},
    {KT_ROD, WOOD, {0.4f, 0.66f, 0.38f}, {0.09f, 0.58f, 0.09f}, 0.5f, -154, 0},
    {KT_BLOCK, WHITE, {0.4f, 0.14f, 0.13f}, {0.015f, 1.02f, 0.015f}, 0, 0, 0},
    {0}};

static const kt_piece mage[] = {
    ARMS(VIOLET), FACE,
    {KT_DRUM, VIOLET, {0, 0, 0}, {0.76f, 0.9f, 0.68f}, 0.45f, 0, 0},
    {KT_DRUM, GOLD, {0, 0.02f, 0}, {0.79f, 0.08f, 0.71f}, 0.04f, 0, 0},
    {KT_ROD, WHITE, {0, 1, 0.16f}, {0.32f, 0.48f, 0.2f}, 1, 162, 0},
    {KT_DRUM, VIOLET, {0, 1.18f, -0.02f}, {0.78f, 0.05f, 0.78f}, 0.1f, -14, 0},
    {KT_DRUM, GOLD, {0, 1.22f, -0.03f}, {0.44f, 0.08f, 0.44f}, 0.1f, -14, 0},
    {KT_DRUM, VIOLET, {0, 1.27f, -0.04f}, {0.4f, 0.52f, 0.4f}, 1, -20, 0},
    {KT_ROD, DARK_WOOD, {-0.44f, 0, 0.26f}, {0.07f, 1.3f, 0.07f}, 0, 0, 0},
    {KT_GEM, 0x70F8FF, {-0.44f, 1.28f, 0.26f}, {0.22f, 0.34f, 0.22f}, 0, 0, 0},
    {0}};

static const kt_piece spearman[] = {
    LEGS(BLACK), ARMS(IRON), FACE,
    {KT_DRUM, RED, {0, 0.28f, 0}, {0.58f, 0.6f, 0.46f}, 0.1f, 0, 0},
    {KT_DRUM, BLACK, {0, 0.48f, 0}, {0.59f, 0.08f, 0.47f}, 0, 0, 0},
    {KT_DRUM, IRON, {0, 1.14f, 0}, {0.66f, 0.08f, 0.66f}, 0.3f, -8, 0},
    {KT_BALL, STEEL, {0, 1.12f, -0.01f}, {0.42f, 0.26f, 0.42f}, 0, -8, 0},
    {KT_ROD, WOOD, {-0.42f, 0.05f, 0.12f}, {0.06f, 1.4f, 0.06f}, 0, 12, 0},
    {KT_GEM, STEEL, {-0.42f, 1.38f, 0.4f}, {0.17f, 0.38f, 0.08f}, 0, 12, 0},
    {KT_BLOCK, RED, {0.36f, 0.86f, 0.28f}, {0.42f, 0.62f, 0.06f}, 0.45f, 172, 0},
    {0}};

static const kt_piece marksman[] = {
    LEGS(BLACK), ARMS(RED), FACE,
    {KT_DRUM, BLACK, {0, 0.26f, 0}, {0.54f, 0.6f, 0.44f}, 0.25f, 0, 0},
    {KT_DRUM, RED, {0, 0.68f, 0}, {0.72f, 0.26f, 0.62f}, 0.5f, 0, 0},
    {KT_GEM, RED, {0, 0.9f, -0.04f}, {0.56f, 0.66f, 0.52f}, 0, -18, 0},
    {KT_BLOCK, WOOD, {0, 0.64f, 0.2f}, {0.1f, 0.56f, 0.1f}, 0, 85, 0},
    {KT_BLOCK, STEEL, {0, 0.68f, 0.68f}, {0.06f, 0.38f, 0.07f}, 0.4f, -90, 65},
    {KT_BLOCK, STEEL, {0, 0.68f, 0.68f}, {0.06f, 0.38f, 0.07f}, 0.4f, -90, -65},
    {0}};

static const kt_piece warden[] = {
    LEGS(BLACK),
    {KT_DRUM, RED, {0, 0.2f, 0}, {0.76f, 0.3f, 0.62f}, 0.2f, 0, 0},
    {KT_CASK, IRON, {0, 0.44f, 0}, {0.76f, 0.66f, 0.62f}, -0.2f, 0, 0},
    {KT_BLOCK, RED, {0, 0.12f, -0.48f}, {0.84f, 0.98f, 0.05f}, 0.25f, 10, 0},
    {KT_BALL, RED, {-0.46f, 0.84f, 0}, {0.42f, 0.32f, 0.44f}, 0, 0, 0},
    {KT_BALL, RED, {0.46f, 0.84f, 0}, {0.42f, 0.32f, 0.44f}, 0, 0, 0},
    {KT_ROD, IRON, {-0.46f, 0.9f, 0}, {0.24f, 0.46f, 0.24f}, 0, 145, 10},
    {KT_ROD, IRON, {0.46f, 0.9f, 0}, {0.24f, 0.46f, 0.24f}, 0, 160, -10},
    {KT_CASK, IRON, {0, 1.06f, 0.04f}, {0.46f, 0.42f, 0.46f}, 0, 0, 0},
    {KT_BLOCK, GOLD, {0, 1.25f, 0.25f}, {0.24f, 0.06f, 0.05f}, 0, 0, 0},
    {KT_ROD, WHITE, {-0.17f, 1.34f, 0.04f}, {0.16f, 0.42f, 0.16f}, 1, 0, 42},
    {KT_ROD, WHITE, {0.17f, 1.34f, 0.04f}, {0.16f, 0.42f, 0.16f}, 1, 0, -42},
    {KT_ROD, DARK_WOOD, {-0.55f, 0.3f, 0.2f}, {0.08f, 0.9f, 0.08f}, 0, 20, 0},
    {KT_BLOCK, STEEL, {-0.55f, 1.06f, 0.48f}, {0.28f, 0.28f, 0.48f}, 0, 20, 0},
    {0}};

static const kt_piece stairs[] = {
    {KT_ROD, SCORCHED, {0, -1, 0}, {0.26f, 1.3f, 0.26f}, 0, 0, 0},
    {KT_GEM, WHITE, {0, 0.95f, 0}, {0.42f, 0.55f, 0.42f}, 0, 180, 0},
    {KT_BLOCK, WHITE, {0, 0.95f, 0}, {0.11f, 0.3f, 0.11f}, 0, 0, 0},
    {0}};

static const kt_piece potion[] = {
    {KT_BALL, 0xFF4070, {0, 0, 0}, {0.48f, 0.44f, 0.48f}, 0, 0, 0},
    {KT_ROD, STEEL, {0, 0.42f, 0}, {0.17f, 0.16f, 0.17f}, 0, 0, 0},
    {KT_ROD, WOOD, {0, 0.58f, 0}, {0.15f, 0.1f, 0.15f}, -0.3f, 0, 0},
    {0}};

static const kt_piece chest[] = {
    {KT_BLOCK, DARK_WOOD, {0, 0, 0}, {0.84f, 0.36f, 0.56f}, -0.08f, 0, 0},
    {KT_BLOCK, WOOD, {0, 0.36f, -0.3f}, {0.9f, 0.5f, 0.1f}, 0, -20, 0},
    {KT_BLOCK, GOLD, {-0.28f, 0, 0}, {0.09f, 0.38f, 0.6f}, -0.08f, 0, 0},
    {KT_BLOCK, GOLD, {0.28f, 0, 0}, {0.09f, 0.38f, 0.6f}, -0.08f, 0, 0},
    {KT_BALL, GOLD, {0, 0.24f, 0}, {0.76f, 0.3f, 0.5f}, 0, 0, 0},
    {0}};

static const kt_piece barrel[] = {
    {KT_CASK, WOOD, {-0.2f, 0, -0.1f}, {0.8f, 0.9f, 0.8f}, 0, 0, 0},
    {KT_DRUM, IRON, {-0.2f, 0.56f, -0.1f}, {0.83f, 0.08f, 0.83f}, 0, 0, 0},
    {KT_DRUM, IRON, {-0.2f, 0.26f, -0.1f}, {0.83f, 0.08f, 0.83f}, 0, 0, 0},
    {KT_DRUM, DARK_WOOD, {-0.2f, 0.9f, -0.1f}, {0.54f, 0.02f, 0.54f}, 0, 0, 0},
    {KT_BALL, 0xD8C498, {0.38f, 0, 0.3f}, {0.54f, 0.46f, 0.5f}, 0.15f, 0, 0},
    {KT_ROD, 0xD8C498, {0.38f, 0.44f, 0.3f}, {0.1f, 0.13f, 0.1f}, -1.2f, 0, 0},
    {0}};

static const kt_piece crate[] = {
    {KT_BLOCK, WOOD, {0, 0, 0}, {0.9f, 0.64f, 0.9f}, 0, 0, 0},
    {KT_BLOCK, DARK_WOOD, {-0.36f, 0, 0}, {0.12f, 0.67f, 0.96f}, 0, 0, 0},
    {KT_BLOCK, DARK_WOOD, {0.36f, 0, 0}, {0.12f, 0.67f, 0.96f}, 0, 0, 0},
    {KT_BLOCK, 0xD09C60, {0.04f, 0.64f, -0.12f}, {0.46f, 0.36f, 0.46f}, 0, 0, 0},
    {KT_BLOCK, IRON, {0.04f, 0.64f, -0.12f}, {0.5f, 0.38f, 0.08f}, 0, 0, 0},
    {0}};

static const kt_piece table[] = {
    {KT_BLOCK, DARK_WOOD, {-0.42f, 0, 0}, {0.12f, 0.5f, 0.62f}, 0.3f, 0, 0},
    {KT_BLOCK, DARK_WOOD, {0.42f, 0, 0}, {0.12f, 0.5f, 0.62f}, 0.3f, 0, 0},
    {KT_BLOCK, WOOD, {0, 0.5f, 0}, {1.25f, 0.09f, 0.78f}, 0, 0, 0},
    {KT_BLOCK, 0x9C2C38, {-0.28f, 0.59f, 0.05f}, {0.3f, 0.08f, 0.4f}, 0, 0, 0},
    {KT_DRUM, STEEL, {0.22f, 0.59f, 0.14f}, {0.28f, 0.03f, 0.28f}, -0.2f, 0, 0},
    {KT_GEM, 0x48A878, {0.38f, 0.59f, -0.2f}, {0.18f, 0.36f, 0.18f}, 0, 0, 0},
    {0}};

static const kt_piece brazier[] = {
    {KT_DRUM, SOOT, {0, 0, 0}, {0.66f, 0.32f, 0.66f}, 0.65f, 0, 0},
    {KT_DRUM, SCORCHED, {0, 0.3f, 0}, {0.36f, 0.26f, 0.36f}, -1.6f, 0, 0},
    {KT_DRUM, SOOT, {0, 0.56f, 0}, {0.98f, 0.06f, 0.98f}, 0, 0, 0},
    {KT_DRUM, EMBER, {0, 0.62f, 0}, {0.76f, 0.04f, 0.76f}, 0.2f, 0, 0},
    {KT_GEM, WHITE, {0, 0.62f, 0}, {0.44f, 0.66f, 0.44f}, 0, 0, 0},
    {KT_GEM, EMBER, {0.16f, 0.62f, 0.1f}, {0.24f, 0.44f, 0.24f}, 0, 10, -16},
    {KT_GEM, EMBER, {-0.18f, 0.62f, 0}, {0.24f, 0.48f, 0.24f}, 0, -6, 18},
    {0}};

static const kt_piece crystal[] = {
    {KT_BALL, SOOT, {0, -0.1f, 0}, {1.1f, 0.3f, 1}, 0, 0, 0},
    {KT_GEM, WHITE, {0, 0, 0}, {0.44f, 1.2f, 0.44f}, 0, 4, 5},
    {KT_GEM, 0xC0C0C0, {0.16f, 0, 0.1f}, {0.32f, 0.8f, 0.32f}, 0, 14, -28},
    {KT_GEM, 0xA0A0A0, {-0.16f, 0, 0.1f}, {0.3f, 0.7f, 0.3f}, 0, 20, 32},
    {KT_GEM, 0xB0B0B0, {0, 0, -0.18f}, {0.3f, 0.66f, 0.3f}, 0, -34, 0},
    {0}};

static const kt_piece pillar[] = {
    {KT_BLOCK, STONE, {0, 0, 0}, {1, 0.18f, 1}, 0.1f, 0, 0},
    {KT_DRUM, STONE, {0, 0.18f, 0}, {0.74f, 0.86f, 0.74f}, 0.1f, 0, 0},
    {KT_BLOCK, STONE, {0, 1.04f, 0}, {0.66f, 0.14f, 0.66f}, -0.2f, 0, 0},
    {KT_DRUM, 0x8C8884, {0, 1.18f, 0}, {0.66f, 0.08f, 0.66f}, 0.2f, 0, 0},
    {0}};

// Its wall is behind it, at z = -0.5.
static const kt_piece torch[] = {
    {KT_BLOCK, SOOT, {0, 0.36f, -0.48f}, {0.18f, 0.3f, 0.08f}, 0, 0, 0},
    {KT_ROD, SOOT, {0, 0.42f, -0.46f}, {0.08f, 0.4f, 0.08f}, -0.5f, 30, 0},
    {KT_ROD, SCORCHED, {0, 0.72f, -0.26f}, {0.16f, 0.12f, 0.16f}, -0.9f, 0, 0},
    {KT_GEM, WHITE, {0, 0.82f, -0.26f}, {0.27f, 0.46f, 0.27f}, 0, 0, 0},
    {KT_GEM, EMBER, {0.05f, 0.82f, -0.22f}, {0.15f, 0.32f, 0.15f}, 0, 12, -22},
    {0}};
// clang-format on

const kt_piece *kt_prop_pieces(kt_prop prop) {
    static const kt_piece *const models[KT_PROP_COUNT] = {
        knight, archer, mage,  spearman, marksman, warden,  stairs, potion,
        chest,  barrel, crate, table,    brazier,  crystal, pillar, torch};
    return models[prop];
}
