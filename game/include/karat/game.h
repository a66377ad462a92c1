// karat-play without its window: the dungeon, the editor, the viewer and their UI.
#ifndef KARAT_GAME_H
#define KARAT_GAME_H

#include "inspect/inspect.h"

#include "game/app.h"
#include "game/controls.h"
#include "game/hooks.h"
#include "game/level.h"
#include "game/mode.h"
#include "game/replay.h"
#include "game/ui.h"

#endif
