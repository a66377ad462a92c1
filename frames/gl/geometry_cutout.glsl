// The geometry twin discards when DISCARDS is 1.
#include "geometry.glsl"
