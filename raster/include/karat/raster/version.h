// Which Karat this is.
#ifndef KARAT_RASTER_VERSION_H
#define KARAT_RASTER_VERSION_H

#define KT_VERSION "0.2.0"

// Goes up with each release that draws any pixel differently from the same inputs. Golden images
// record it.
#define KT_RENDERING_VERSION 2

#endif
