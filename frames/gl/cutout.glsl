// The surface twin discards when DISCARDS is 1.
#include "surface.glsl"
