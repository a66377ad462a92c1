// The pbr twin discards when DISCARDS is 1.
#include "pbr.glsl"
