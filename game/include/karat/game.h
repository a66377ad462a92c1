// karat-play without its window: the dungeon, the editor, the inspector and their UI.
#ifndef KARAT_GAME_H
#define KARAT_GAME_H

#include <karat/scene.h>

#include "game/app.h"
#include "game/controls.h"
#include "game/level.h"
#include "game/modes.h"
#include "game/replay.h"

#endif
