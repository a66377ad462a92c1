// The properties of <lightmaps>.
#include "lightmap_component.h"

#include "table.h"

enum { DENSITY = 8, GUTTER = 2, ATLAS_SIZE = 1024, HEADROOM = 4, MEMORY_LIMIT = 256 };

const kt_lightmaps_state kt_lightmaps_defaults = {true,       DENSITY,  GUTTER,
                                                  ATLAS_SIZE, HEADROOM, MEMORY_LIMIT};

#define STATE kt_lightmaps_state
static const kt_property lightmaps[] = {
    {BOOL("enabled", enabled, true, "When false, baked lights are computed per pixel.")},
    {FLOAT("density", density, DENSITY,
           "Texels per unit. Left unset, it is raised for a tiny scene."),
     RANGE(1e-6f, 1e6f)},
    {INT("gutter", gutter, GUTTER, "Texels of padding around each chart."), RANGE(1, 16)},
    {INT("atlas-size", atlas_size, ATLAS_SIZE,
         "The side of a page. A larger mesh gets a page of its own."),
     RANGE(16, KT_MAX_SIZE)},
    {FLOAT("headroom", headroom, HEADROOM,
           "The brightest light that a texel holds. Left unset, it is raised to fit."),
     RANGE(1, KT_MOST_HEADROOM)},
    {INT("memory-limit", memory_limit, MEMORY_LIMIT,
         "MiB for all pages. Past it, the density is lowered."),
     RANGE(1, 16384)},
};
#undef STATE
const kt_component_type kt_lightmaps_type =
    TYPE("lightmaps", kt_lightmaps_state, lightmaps, true, "How baked lights are stored.");
