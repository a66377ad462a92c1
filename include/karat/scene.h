// Scenes: entities, their files, and the frame that draws them.
#ifndef KARAT_SCENE_H
#define KARAT_SCENE_H

#include <karat/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "image.h"
#include "model.h"
#include "scene/eye.h"
#include "scene/hex.h"
#include "scene/lightmap.h"
#include "scene/property.h"
#include "scene/stage.h"
#include "scene/undo.h"
#include "scene/world.h"

#ifdef __cplusplus
}
#endif

#endif
