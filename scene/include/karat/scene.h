// Scenes: entities, their files, and the frame that draws them.
#ifndef KARAT_SCENE_H
#define KARAT_SCENE_H

#include <karat/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "scene/array.h"
#include "scene/eye.h"
#include "scene/file.h"
#include "scene/font.h"
#include "scene/hex.h"
#include "scene/image.h"
#include "scene/lightmap.h"
#include "scene/model.h"
#include "scene/property.h"
#include "scene/stage.h"
#include "scene/undo.h"
#include "scene/world.h"

#ifdef __cplusplus
}
#endif

#endif
