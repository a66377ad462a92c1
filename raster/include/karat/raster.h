// Karat's rasterizer: describe a frame as plain data, then execute it.
// docs/library.md is the guide, and docs/raster-rules.md defines every bit of the result.
#ifndef KARAT_RASTER_H
#define KARAT_RASTER_H

#ifdef __FAST_MATH__
#error "Karat's pixels depend on exact IEEE arithmetic: build without -ffast-math"
#endif

#ifdef __cplusplus
extern "C" {
#endif

#include "raster/context.h"
#include "raster/error.h"
#include "raster/frame.h"
#include "raster/math.h"
#include "raster/mesh.h"
#include "raster/pbr.h"
#include "raster/program.h"
#include "raster/small.h"
#include "raster/standard_mode.h"
#include "raster/stock.h"
#include "raster/texture.h"
#include "raster/trace.h"
#include "raster/version.h"

#ifdef __cplusplus
}
#endif

#endif
